"""Play on from a scene, as a story about a turn."""

import legalplay
from legalplay import agents
from legalplay.model.pool import CardPool
from tests.games.naruto.scenes import card, obj, scene


def fighter(id, power="3/2", text="", team=None, traits="Leaf, Genin, Male", **keys):
    """Return a Ninja named after its id, which is 1/1 when injured."""
    printed = card(id.title(), "Ninja", text, "0/0", "Fire", healthy=power, injured="1/1", characteristics=traits)
    return obj(id, printed, **keys, **({"team": team} if team else {}))


def client(text, id="client"):
    return obj(id, card(id.title(), "Client", text, "0/0", "Fire", characteristics="Male"))


def villages(ours=(), theirs=(), **keys):
    """Return A's Organization Phase of turn 9, with the Teams already formed."""
    return scene({"village": list(ours)}, {"village": list(theirs)}, **{"phase": "organization", "turn": 9} | keys)


def attacking(ours, theirs=()):
    return scene({"battlefield": list(ours)}, {"village": list(theirs)}, phase="attack", turn=9)


def battle(ours, theirs=(), A=None, B=None):
    """Return an Exchange of Jutsu between the Teams a1 and b1. Ninjas that name no Team are in those."""
    A = {"battlefield": [{"team": "a1"} | one for one in ours]} | (A or {})
    B = {"battlefield": [{"team": "b1"} | one for one in theirs]} | (B or {})
    return scene(A, B, phase="eoj", turn=9, battles=[["a1", "b1"]] * bool(theirs))


def attack(*heads, defender="B"):
    return {"action": "attack", "attackers": dict.fromkeys(heads, defender)}


def block(**blockers):
    return {"action": "block", "blockers": {head: attackers.split() for head, attackers in blockers.items()}}


def organize(*teams):
    return {"action": "organize", "teams": [team.split() for team in teams]}


def decisions(position, *moves, **answers):
    """Yield each node. A move is made when it first can be; otherwise triggers are declared and defaults taken."""
    node, moves = agents.start(position, until="game"), list(moves)
    while True:
        yield node
        if node.over:
            return
        if moves and _fits(node, moves[0]):
            move = moves.pop(0)
        elif node.kind == "trigger" and node.plays:
            move = node.plays[0]
        else:
            move = answers.get(node.choice and node.choice.kind, node.moves[0])
        node = node.after(move)


def _fits(node, move):
    if move["action"] in ("attack", "block", "organize"):
        return node.kind == move["action"]
    return node.kind == "priority" and legalplay.check(node.position, move).status == "legal"


def node_at(position, *moves, turn=None, phase="mission", **answers):
    """Return the first priority of a phase, by default the next turn's Mission Phase, or else the game's end."""
    stop = "priority", turn or position.turn + 1, phase
    return next(
        node
        for node in decisions(position, *moves, **answers)
        if node.over or (node.kind, node.position.turn, node.position.phase) == stop
    )


def later(position, *moves, **keys):
    """Return the position at `node_at`, after saving and loading it."""
    node = node_at(position, *moves, **keys)
    assert not node.over, node.unknown or node.losers
    cards = CardPool.of({piece.card for piece in position.pieces if piece.card})
    assert legalplay.load_position(node.position.to_dict(), cards) == node.position
    return node.position


def fates(position, *ids):
    """Return, for each Ninja, "healthy", "injured" or the area that it has gone to."""
    found = [position.describe(id) for id in ids]
    return [("injured" if one["injured"] else "healthy") if one["zone"] == "village" else one["zone"] for one in found]
