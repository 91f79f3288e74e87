"""Forge's puzzle files. The `[state]` section alone is also what its developer mode loads as a game state.

A puzzle has no assertions, so its description says what to do and what must come of it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .....model.formats.notation import read_play
from .....model.position import PLAYER, Piece, Position
from .....solver.legality.api import game_of
from .....solver.turn.api import check
from ....common.exporting import Story, Taken, UnsuitableError
from ...language.mana import unbraced
from .naming import card_name

_PHASES = {
    "upkeep": "UPKEEP", "draw": "DRAW", "main1": "MAIN1", "begin_combat": "COMBAT_BEGIN",
    "declare_attackers": "COMBAT_DECLARE_ATTACKERS", "end_combat": "COMBAT_END", "main2": "MAIN2", "end": "END_OF_TURN",
}  # fmt: skip
_ZONES = ("hand", "battlefield", "graveyard", "library", "exile")
_SEATS = ("human", "ai")
_FLAGS = {"tapped": "Tapped", "summoning_sick": "SummonSick", "monstrous": "Monstrous", "renowned": "Renowned"}
_TURNS = 9  # the puzzle is lost at the end of the last
_TOLD = ("controller", "tapped", "damage", "counters", "power", "toughness", "keywords", "life")


class Forge:
    accepts: Mapping[str, Any] = {
        "keys": [*_FLAGS, "damage", "counters", "attached_to", "attacking", "owner", "lands_played", "mana_pool"],
        "zones": _ZONES,
        "phases": list(_PHASES),
    }
    suffix, is_one_file = ".pzl", False

    def case(self, story: Story) -> str:
        sentences = [story.why, *[each for taken in story.steps for each in _instructions(taken)]]
        sentences += _outcome(story.start, story.steps[-1].after)
        sentences.append(f"Rules: {', '.join(story.rules)}.")
        description = "\\n".join(" ".join(sentence.split()) for sentence in sentences)
        about = {"Name": story.name, "Goal": "Win", "Turns": _TURNS, "Difficulty": "Easy", "HumanControl": "true"}
        metadata = [f"{key}:{value}" for key, value in (about | {"Description": description}).items()]
        return "\n".join(["[metadata]", *metadata, "[state]", *_state(story.start)])

    def file(self, stem: str, cases: Sequence[str]) -> str:
        return cases[0] + "\n"


def _state(position: Position) -> Iterator[str]:
    seats = dict(zip(position.players, _SEATS, strict=True))
    yield from (
        f"turn={position.turn}",
        f"activeplayer={seats[position.active]}",
        f"activephase={_PHASES[position.phase]}",
    )
    for player in position.pieces[:2]:
        seat, state = seats[player.id], player.state
        yield f"{seat}life={state.get('life', 0)}"
        yield f"{seat}landsplayed={state.get('lands_played', 0)}"
        yield from [f"{seat}manapool={' '.join(unbraced(state.get('mana_pool', '')))}"] * ("mana_pool" in state)
        yield from [f"{seat}counters={_counters(player)}"] if "counters" in state else []
        for zone in _ZONES:
            pile = [piece for piece in position.pieces if (piece.zone, piece.controller) == (zone, player.id)]
            cards = (_card(position, piece, seats) for piece in sorted(pile, key=lambda piece: piece.order))
            yield f"{seat}{zone}={';'.join(cards)}"


def _counters(piece: Piece) -> str:
    def name(kind: str) -> str:
        return re.sub(r"\W", "", kind.replace("+", "P").replace("-", "M")).upper()

    return ",".join(f"{name(kind)}={number}" for kind, number in piece.state["counters"].items() if number)


def _card(position: Position, piece: Piece, seats: dict[str, str]) -> str:
    state, index = piece.state, position.roster.index
    parts = [card_name(piece, forbidden=";|"), f"Id:{index[piece.id]}"]
    parts += [word for key, word in _FLAGS.items() if state.get(key)]
    parts += [f"Damage:{state.get('damage')}"] * ("damage" in state)
    parts += [f"Counters:{_counters(piece)}"] if any(state.get("counters", {}).values()) else []
    parts += [f"Owner:{seats[piece.owner].upper()}"] * (piece.owner != piece.controller)
    if host := state.get("attached_to"):
        parts.append(f"EnchantingPlayer:{seats[host].upper()}" if host in seats else f"AttachedTo:{index[host]}")
    if defender := state.get("attacking"):
        if position.phase != "declare_attackers":
            raise UnsuitableError("the format has attackers only as they are declared")
        parts.append("Attacking" if defender in seats else f"Attacking:{index[defender]}")
    return "|".join(parts + ["NoETBTrigs"] * (piece.zone == "battlefield"))


def _noun(position: Position, id: str) -> str:
    if id not in position.roster.index:
        return id
    piece = position.pieces[position.roster.index[id]]
    if piece.card is None:
        return ("you", "the opponent")[position.players.index(id)]
    alike = [
        it.id
        for it in position.pieces
        if (it.card, it.controller, it.zone) == (piece.card, piece.controller, piece.zone)
    ]
    whose = ("your", "the opponent's")[position.players.index(piece.controller)]
    return f"{whose} {piece.card.name}" + f" no. {alike.index(id) + 1}" * (len(alike) > 1)


def _play(position: Position, play: Any) -> str:
    if isinstance(play, dict) and play.get("action") in ("attack", "block", "damage"):
        pairs = play.get("attackers") or play.get("blockers") or play.get("distribution") or {}
        told = [f"{_noun(position, id)} ({_nouns(position, other)})" for id, other in pairs.items()]
        return f"{play['action']}: {', '.join(told) or 'none'}"
    if isinstance(play, dict) and "answer" in play:
        return f"choose {_nouns(position, play['answer'])}"
    keys: dict[str, Any] = dict(read_play(play, position.roster, game_of(position).actions))
    words = f"{keys.pop('action', None) or 'play'} {_noun(position, keys.pop('source'))}"
    return words + "".join(f", {key} {_nouns(position, value)}" for key, value in keys.items() if value or value == 0)


def _nouns(position: Position, value: object) -> str:
    if isinstance(value, dict):
        return " and ".join(f"{_nouns(position, key)}: {_nouns(position, item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return " and ".join(_nouns(position, item) for item in value) or "nothing"
    return _noun(position, value) if isinstance(value, str) else str(value)


def _instructions(taken: Taken) -> Iterator[str]:
    step, position = taken.step, taken.before
    actor = _noun(position, position.priority).capitalize()
    choosing = f", choosing {_nouns(position, step['answers'])}" if step.get("answers") else ""
    if "legal" in step:
        yield f"{actor} must be able to {_play(position, step['legal'])}."
    elif "illegal" in step:
        reason = check(position, step["illegal"]).reasons[0]
        yield f"{actor} must not be able to {_play(position, step['illegal'])} ({reason.rule})."
    elif "play" in step:
        yield f"{actor}: {_play(position, step['play'])}{choosing}."
    elif "resolve" in step:
        yield f"Let the top of the stack resolve{choosing}."
    elif "run" in step:
        yield from (f"When it is due, {_play(taken.after, move)}." for move in step["run"])
        yield f"Go on to turn {taken.after.turn}, {_PHASES.get(taken.after.phase, taken.after.phase)}."


def _outcome(start: Position, end: Position) -> Iterator[str]:
    for piece in end.pieces:
        now = end.describe(piece.id)
        old = start.describe(piece.id) if piece.id in start.roster.index else {}
        changed = [key for key in _TOLD if (now.get(key) or None) != (old.get(key) or None)]
        is_paid = changed == ["tapped"] and "land" in now.get("types", ())
        shown = [key for key in changed if piece.zone in (PLAYER, "battlefield") and not is_paid]
        facts = [f"in {piece.zone}"] * (piece.zone != old.get("zone")) + [
            f"{key} {_nouns(end, now.get(key))}" for key in shown
        ]
        if facts:
            yield f"Expect {_noun(start if old else end, piece.id)}: {', '.join(facts)}."
    yield from ["Expect nothing else to have changed, but for the lands that paid."] * (end is not start)
