"""The ways to make a candidate smaller. A candidate need not be valid: the shrinker drops those that are not."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from ..model.edits import stack_of
from ..model.errors import LegalplayError
from ..model.formats.schema import ENTRY_KEYS
from ..model.position import Position
from ..solver.legality.api import plays
from ..solver.legality.space import blocks_of
from ..testing.layout import facts_of
from ..testing.runner import advanced
from ..testing.scenarios import Json

Item = TypeVar("Item")

_SCANNED = 100
_MOST_SIMPLER = 40
_FRAME = ("game", "active", "priority", "phase", "players")
_IDENTITY = ("id", "card", "controller")
_DECLARED = (*_IDENTITY, *[key for key in ENTRY_KEYS if key != "departed"])


class Candidate(NamedTuple):
    """A position file, the moves made from it, and the step to compare at the end. With none, the plays are."""

    document: Json
    moves: tuple[Json, ...]
    question: Json | None


def compact(position: Position) -> Json:
    """Return a position file with every id, but no empty zone and no default."""
    schema = position.rulebook.schema
    top = {"active": position.players[0], "priority": position.active, "phase": schema.default_phase}
    defaults: dict[str, Json] = {"position": top, "player": schema.player_defaults}

    def edit(keys: Json, role: str) -> Json:
        return {key: value for key, value in keys.items() if (key, value) not in defaults.get(role, {}).items()}

    return _rebuilt(position.to_dict(), position, edit)


def _rebuilt(document: Json, like: Position, edit: Callable[[Json, str], Json | None]) -> Json:
    """Copy a position file, editing the keys of its "position" and each "player", "object" and "entry"."""
    schema = like.rulebook.schema

    def piles(keys: Json, names: Collection[str], role: str) -> Json:
        edited = {name: [it for item in keys[name] if (it := edit(item, role))] for name in names if name in keys}
        return {key: value for key, value in (keys | edited).items() if value != [] and key != "version"}

    players = {name: edit(keys, "player") or {} for name, keys in document["players"].items()}
    top = piles(edit(document, "position") or {}, [schema.stack_word], "entry")
    return top | {"players": {name: piles(keys, schema.zones, "object") for name, keys in players.items()}}


def _runs(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """Yield the whole, then halves, quarters and so on, down to single items."""
    size = len(items)
    while size:
        yield from (items[start : start + size] for start in range(0, len(items), size))
        size = (size + 1) // 2 if size > 1 else 0


def _fewer_moves(candidate: Candidate, _: Position) -> Iterator[Candidate]:
    moves = candidate.moves
    for size in range(len(moves), 0, -1):
        for start in range(len(moves) - size + 1):
            yield candidate._replace(moves=moves[:start] + moves[start + size :])


def _later_start(candidate: Candidate, position: Position) -> Iterator[Candidate]:
    """Start after some of the moves, if the keys that every engine knows can say what came of them."""
    schema = position.rulebook.schema
    plain = {*_FRAME, *_DECLARED, "owner", schema.stack_word, *schema.zones, *facts_of(position.game).PLAIN_KEYS}
    later = []
    try:
        for number, move in enumerate(candidate.moves, 1):
            position = advanced(position, move)
            if any("departed" in entry.state for entry in stack_of(position)):
                continue
            document = _rebuilt(compact(position), position, lambda keys, _: {k: keys[k] for k in keys if k in plain})
            later.append(Candidate(document, candidate.moves[number:], candidate.question))
    except LegalplayError:
        pass
    yield from reversed(later)


def _fewer_objects(candidate: Candidate, position: Position) -> Iterator[Candidate]:
    objects = [piece for piece in position.pieces if piece.card is not None]
    zones = dict.fromkeys((piece.controller, piece.zone) for piece in objects)
    piles = [[piece.id for piece in objects if (piece.controller, piece.zone) == zone] for zone in zones]
    for ids in (*piles, *_runs([piece.id for piece in objects])):
        yield _without(candidate, position, set(ids))
    for name in position.players if len(position.players) > 2 else ():
        smaller = _without(candidate, position, {name, *[piece.id for piece in objects if piece.controller == name]})
        players = {other: keys for other, keys in smaller.document["players"].items() if other != name}
        yield smaller._replace(document=smaller.document | {"players": players})


def _without(candidate: Candidate, position: Position, ids: set[str]) -> Candidate:
    def edit(keys: Json, role: str) -> Json | None:
        if role == "position":
            nested = (*_FRAME, position.rulebook.schema.stack_word)
            return {key: value if key in nested else _unlisted(value, ids) for key, value in keys.items()}
        return None if role != "player" and keys["id"] in ids else keys

    def step_without(step: Json) -> Json:
        return {verb: _play_without(value, ids) if _is_play(verb) else value for verb, value in step.items()}

    moves = tuple(step_without(move) for move in candidate.moves if move.get("move", move.get("update")) not in ids)
    return Candidate(
        _rebuilt(candidate.document, position, edit), moves, candidate.question and step_without(candidate.question)
    )


def _is_play(verb: str) -> bool:
    return verb in ("play", "legal", "illegal", "unknown")


def _unlisted(value: Any, ids: set[str]) -> Any:
    if isinstance(value, list):
        return [_unlisted(item, ids) for item in value if not (isinstance(item, str) and item in ids)]
    return {key: _unlisted(item, ids) for key, item in value.items()} if isinstance(value, dict) else value


def _play_without(play: Json, ids: set[str]) -> Json:
    """Drop some targets, and give their shares to the target that has most."""
    smaller: Json = _unlisted(play, ids)
    shares = play.get("distribution", {})
    if kept := {id: share for id, share in shares.items() if id not in ids}:
        kept[max(kept, key=kept.__getitem__)] += sum(shares.values()) - sum(kept.values())
        smaller["distribution"] = kept
    return smaller


def _fewer_keys(candidate: Candidate, position: Position) -> Iterator[Candidate]:
    schema = position.rulebook.schema
    needed = {"game", "players", *_DECLARED, schema.stack_word, *schema.zones, *facts_of(position.game).STRUCTURAL_KEYS}
    needed |= {"phase"} if stack_of(position) else set()  # or an entry would stand in a phase that has none
    holders: list[Json] = []

    def note(keys: Json, _: str) -> Json:
        holders.append(keys)
        return keys

    _rebuilt(candidate.document, position, note)
    for holder in holders:
        for unwanted in [key for key in holder if key not in needed]:

            def edit(keys: Json, _: str, holder: Json = holder, unwanted: str = unwanted) -> Json:
                return {key: keys[key] for key in keys if key != unwanted} if keys is holder else keys

            yield candidate._replace(document=_rebuilt(candidate.document, position, edit))


def _simpler_plays(candidate: Candidate, position: Position) -> Iterator[Candidate]:
    """Replace a play that is made by one of the same source with fewer targets or a smaller X."""
    steps = (*candidate.moves, candidate.question or {})
    with suppress(LegalplayError):
        for number, step in enumerate(steps):
            if play := step.get("play"):
                named = {id for slot in play.get("targets", ()) for id in slot}
                some = (
                    each for block in blocks_of(plays(position, play["source"])) for each in islice(block, _SCANNED)
                )
                within = (each.to_dict() for each in some if named.issuperset(chain(*each.targets)))
                simpler = sorted((each for each in within if _size(each) < _size(play)), key=_size)
                for each in simpler[:_MOST_SIMPLER]:
                    changed = (*steps[:number], {"play": each}, *steps[number + 1 :])
                    yield Candidate(candidate.document, changed[:-1], changed[-1] or None)
            position = advanced(position, step) if number < len(candidate.moves) else position


def _size(play: Json) -> tuple[int, int, int]:
    return len(set(chain(*play.get("targets", ())))), play.get("x", 0), len(play)


# A play can be simplified only while it is still a step, so the start moves last.
WAYS_TO_SHRINK = (_fewer_moves, _simpler_plays, _fewer_objects, _fewer_keys, _later_start)
