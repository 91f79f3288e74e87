"""Near misses: illegal plays that are one small change away from a legal one."""

from collections.abc import Iterator
from typing import Any

from ..model.moves import Move
from ..model.plays import Play
from ..model.position import Position
from ..solver.contract.rules import Reason
from ..solver.legality.api import check
from .layout import facts_of
from .scenarios import Json


def flaw_of(position: Position, play: Json) -> Reason | None:
    """Return why a play is illegal, if it is and all its faults lie in one step."""
    verdict = check(position, play)
    near = verdict.status == "illegal" and len({reason.step for reason in verdict.reasons}) == 1
    return verdict.reasons[0] if near and verdict.reasons[0].code != "source.ambiguous" else None


def variations(position: Position, play: Play) -> list[list[Json]]:
    """Return small changes to a play, grouped by kind so that no kind crowds out another. Some may be legal."""
    keys = play.to_dict()
    groups = [*_of_targets(position, keys), *_of_shares(position, keys), *_of_choices(position, keys)]
    return [[keys | change for change in group] for group in groups if group]


def move_variations(position: Position, player: str, move: Move) -> list[Json]:
    """Return small changes to a player's attack, block, assignment of damage or formation. Some may be legal."""
    keys, facts = move.to_dict(), facts_of(position.game)
    in_play = [piece for piece in position.pieces if piece.zone in facts.PLAY_ZONES]
    fighters = [it for it in in_play if position.describe(it.id).get(facts.DESCRIBED_KEYS[0]) is not None]
    own, others = ([it.id for it in fighters if (it.controller == player) == mine] for mine in (True, False))
    opponents = [name for name in position.players if name != player]
    if move.action == "organize":
        teams = keys["teams"]
        joined = [[[*teams[0], *team], *[it for it in teams[1:] if it != team]] for team in teams[1:]]
        return [keys | {"teams": each} for each in (teams[1:], *joined)]
    if move.action == "damage":
        shares = keys["distribution"]
        pairs = [(giver, taker) for giver in shares for taker in (*others, *opponents) if taker != giver]
        moved = [shares | {giver: shares[giver] - 1, taker: shares.get(taker, 0) + 1} for giver, taker in pairs]
        return [keys | {"distribution": each} for each in moved]
    if move.action not in ("attack", "block"):
        return []
    key, aims = ("attackers", opponents) if move.action == "attack" else ("blockers", [[id] for id in others])
    fewer = [{other: aim for other, aim in keys[key].items() if other != id} for id in keys[key]]
    return [keys | {key: each} for each in (*fewer, *[keys[key] | {id: aim} for id in own for aim in aims])]


def _others(position: Position, id: str, *, beside: bool = True) -> list[str]:
    """Return the other ids in an object's zone, or those in the other zones."""
    zone = position.pieces[position.roster.index[id]].zone
    return sorted(piece.id for piece in position.pieces if piece.id != id and (piece.zone == zone) == beside)


def _with_slot(keys: Json, number: int, ids: list[str]) -> Json:
    """Refill a slot. If it shares something out, the total stays and so do as many of the shares as can."""
    slots, shares = list(keys["targets"]), keys.get("distribution", {})
    old, slots[number] = slots[number], ids
    if not shares or set(old) != set(shares):
        return {"targets": slots}
    kept = dict(zip(dict.fromkeys(ids), [*[shares[id] for id in old], 1], strict=False))
    if kept:
        kept[max(kept, key=kept.__getitem__)] += sum(shares.values()) - sum(kept.values())
    return {"targets": slots, "distribution": kept}


def _of_targets(position: Position, keys: Json) -> Iterator[list[Json]]:
    chosen = [id for slot in keys.get("targets", ()) for id in slot]
    for number, slot in enumerate(keys.get("targets", ())):
        if slot:
            near, far = (_others(position, slot[0], beside=beside) for beside in (True, False))
            for ids in (near, far):
                yield [_with_slot(keys, number, [id, *slot[1:]]) for id in ids if id not in chosen]
            yield [_with_slot(keys, number, [*slot, id]) for id in near if id not in chosen]
            yield [_with_slot(keys, number, [id, *slot[1:]]) for id in chosen if id != slot[0]]
            yield [_with_slot(keys, number, [*slot, slot[0]]), _with_slot(keys, number, slot[1:])]


def _of_shares(position: Position, keys: Json) -> Iterator[list[Json]]:
    shares: dict[str, int] = keys.get("distribution", {})
    if shares:
        first, *rest = shares
        yield [{"distribution": shares | {first: shares[first] + change}} for change in (1, -1)]
        yield [{"distribution": shares | {first: shares[first] + shares[id], id: 0}} for id in rest]
        yield [{"distribution": shares | {id: 0}} for id in _others(position, first)[:1] if id not in shares]


def _of_choices(position: Position, keys: Json) -> Iterator[list[dict[str, Any]]]:
    if "x" in keys:
        yield [{"x": x} for x in dict.fromkeys((keys["x"] + 1, keys["x"] - 1, 0, -1))]
    if modes := keys.get("modes"):
        yield [{"modes": modes[1:]}, {"modes": [*modes, modes[-1] + 1]}]
        # Which slots belong to which mode is not known here, so each likely layout is offered.
        layouts = [[], *[[slot] * max(len(modes), 2) for slot in keys.get("targets", ())]]
        yield [{"modes": [mode] * max(len(modes), 2), "targets": slots} for mode in modes for slots in layouts]
    extras = keys.get("additional", {})
    yield [{"additional": extras | {name: times + 1}} for name, times in extras.items()]
    for key in ("user", "source"):
        if key in keys:
            yield [{key: id} for id in _others(position, keys[key])]
