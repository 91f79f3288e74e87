"""Play invented cards through a combat, saving and loading the position between decisions."""

import legalplay
from legalplay import agents

from ...boards import card, face, saved


def walker(id, loyalty=3, **keys):
    made = face(id.title(), "Planeswalker — Fenn", loyalty=str(loyalty))
    return {"id": id, "card": {"name": id.title(), "faces": [made]}, **keys}


def siege(id, defense=4, **keys):
    return card(id, "Battle — Siege", counters={"defense": defense}, **keys)


def is_legal(position, move):
    verdict = legalplay.check(position, move)
    assert verdict.status != "unknown", verdict.reasons
    return verdict.status == "legal"


def codes(position, move):
    return [reason.code for reason in legalplay.check(position, move).reasons]


def resolved(position, play):
    resolution = legalplay.resolve(legalplay.apply(position, play))
    assert resolution.outcome == "resolved"
    return saved(resolution.position)


def played(start, *moves, to="main2", **answers):
    """Make each move at the first decision of its kind, and otherwise the default, up to a step's first priority."""
    node, moves = agents.start(start, until="game"), list(moves)
    while not node.over:
        now = node.position
        if node.kind == "priority" and now.phase == to and not moves and not now.to_dict()["stack"]:
            break
        assert now.turn <= start.turn + 2, f"{moves} were never due"
        if node.kind in ("attack", "block", "damage"):
            node = agents.start(saved(now), until="game")
        if moves and moves[0].split()[0] == node.kind:
            node = node.after(moves.pop(0))
        elif node.kind == "choice" and node.choice.kind in answers:
            answer = answers[node.choice.kind]
            node = node.after(answer.pop(0) if isinstance(answer, list) else answer)
        else:
            node = node.after(node.plays[0] if node.kind == "trigger" and node.plays else node.moves[0])
    return node


def fought(start, *moves, **more):
    node = played(start, *moves, **more)
    assert not node.unknown
    return saved(node.position)


def dead(position):
    return sorted(each["id"] for side in position.to_dict()["players"].values() for each in side["graveyard"])
