"""Play invented cards through whole turns, saving and loading the position at every priority."""

from legalplay import agents

from ....stories import position
from ..boards import NO_CARDS, card, saved


def land(id, **keys):
    return card(id, "Basic Land — Forest", **keys)


def artifact(id, text="", **keys):
    return card(id, "Artifact", text, **keys)


def sorcery(id, text):
    return card(id, "Sorcery", text, "{0}")


def filler(player, zone, number):
    return [card(f"{player}-{zone}{each}".lower(), "Artifact", cost="{9}") for each in range(number)]


def game(*mine, theirs=(), hand=(), A=(), B=(), C=None, **keys):
    """Return A's main phase of turn 3. Everyone has cards to draw."""
    sides = {
        "A": {"battlefield": list(mine), "hand": list(hand), **dict(A)},
        "B": {"battlefield": list(theirs), **dict(B)},
    }
    sides |= {} if C is None else {"C": C}
    sides = {name: {"library": filler(name, "library", 9)} | side for name, side in sides.items()}
    return position(NO_CARDS, **sides, **{"turn": 3} | keys)


def nodes(start, answers=None):
    """Yield each node of idle play. `answers` gives the answer to a kind of choice, in place of the first option."""
    node = agents.start(start, until="game")
    for _ in range(3000):
        yield node
        if node.over:
            return
        if node.kind == "choice" and node.choice.kind in (answers or {}):
            node = node.after(answers[node.choice.kind])
        else:
            node = node.after(node.plays[0] if node.kind == "trigger" and node.plays else node.moves[0])
    raise AssertionError("the game does not get anywhere")


def reach(start, turn, phase, **answers):
    """Return the position at the first priority of a step with an empty stack."""
    for node in nodes(start, answers):
        assert not node.unknown
        now = node.position
        assert now.turn <= turn, f"{phase} of turn {turn} never came"
        if (node.kind, now.turn, now.phase) == ("priority", turn, phase) and not now.to_dict()["stack"]:
            return saved(now)
    raise AssertionError("the game ended")


def last(start, turns=3, **answers):
    """Return the node at which the game ends or is unknown, or the first of a later turn."""
    return next(node for node in nodes(start, answers) if node.over or node.position.turn >= start.turn + turns)


def steps_taken(start, turns=1):
    """Return the active player and step of each round of priority."""
    seen = []
    for node in nodes(start):
        assert not node.unknown
        now = node.position
        if now.turn >= start.turn + turns:
            return seen
        if node.kind == "priority" and seen[-1:] != [(now.turn, now.active, now.phase)]:
            seen.append((now.turn, now.active, now.phase))
    raise AssertionError("the game ended")


def takers(start, turns):
    return "".join(dict.fromkeys(f"{turn:02}{active}" for turn, active, _ in steps_taken(start, turns)))[2::3]


def first_choice(start, kind):
    return next(node for node in nodes(start) if node.kind == "choice" and node.choice.kind == kind)


def size_of(position, player, zone):
    return len(position.to_dict()["players"][player][zone])


def life(position, player):
    return position.describe(player)["life"]


def tapped(position, *ids):
    return [id for id in ids if position.describe(id)["tapped"]]
