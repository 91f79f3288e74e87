"""The ways to make a candidate smaller. A candidate need not be valid: the shrinker drops those that are not."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from ..model.edits import stack_of
from ..model.errors import LegalplayError
from ..model.position import Position
from ..solver.legality.api import plays
from ..solver.legality.space import blocks_of
from ..testing.assertions import ExpectationError
from ..testing.layout import facts_of
from ..testing.runner import advanced
from ..testing.scenarios import Json
from .documents import FRAME, IDENTITY, rebuilt, with_only
from .fitting.capabilities import DECLARATION
from .games import is_between_plays
from .replay import Reproduction
from .turns import runs_of

Item = TypeVar("Item")

_SCANNED = 100
_MOST_SIMPLER = 40
_DECLARED = (*IDENTITY, *DECLARATION)
_CHECKPOINTS = 6


class Candidate(NamedTuple):
    """A position file, the moves made from it, and the step to compare at the end. With none, the plays are."""

    document: Json
    moves: tuple[Json, ...]
    question: Json | None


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
    for number, move in enumerate(moves):
        for run in _plainer_runs(move.get("run", [])):
            yield candidate._replace(moves=(*moves[:number], move | {"run": run}, *moves[number + 1 :]))


def _plainer_runs(run: list[Any]) -> Iterator[list[Any]]:
    for number, move in enumerate(run):
        yield run[:number] + run[number + 1 :]
        for key in [key for key in ("attackers", "blockers") if isinstance(move, dict) and len(move.get(key, ())) > 1]:
            for id in move[key]:
                yield [*run[:number], move | {key: _unlisted(move[key], {id}, as_keys=True)}, *run[number + 1 :]]


def checkpoints(reproduction: Reproduction) -> Iterator[Candidate]:
    """Start a game at one of its last decisions, or with one of its last turns, and with only the plain keys."""
    path, end = reproduction.path, reproduction.end
    if end is None:
        return
    nodes = [*[decision.node for decision in path], end]
    places = [n for n in reversed(range(1, len(nodes))) if is_between_plays(nodes[n])]
    turns = list({nodes[n].position.turn: n for n in places}.values())
    for place in dict.fromkeys([*places[:_CHECKPOINTS], *turns[:_CHECKPOINTS]]):
        moves = tuple(runs_of(path[place:], end, exact=False))
        yield Candidate(_plain(nodes[place].position), moves, reproduction.question)


def _plain(position: Position) -> Json:
    stack_word = position.rulebook.schema.stack_word
    return with_only(position, {*_DECLARED, "owner", stack_word, *facts_of(position.game).PLAIN_KEYS})


def _earlier_turn(candidate: Candidate, position: Position) -> Iterator[Candidate]:
    for turn in [turn for turn in (1, 2) if turn < position.turn]:
        moves = [
            move | {"to": move["to"] | {"turn": max(move["to"]["turn"] - position.turn, 0) + turn}}
            if "run" in move
            else move
            for move in candidate.moves
        ]
        yield Candidate(candidate.document | {"turn": turn}, tuple(moves), candidate.question)


def _later_start(candidate: Candidate, position: Position) -> Iterator[Candidate]:
    """Start after some of the moves, if the keys that every engine knows can say what came of them."""
    later = []
    with suppress(LegalplayError, ExpectationError):
        for number, move in enumerate(candidate.moves, 1):
            if "run" in move:  # `checkpoints` has those
                break
            position = advanced(position, move)
            if not any("departed" in entry.state for entry in stack_of(position)):
                later.append(Candidate(_plain(position), candidate.moves[number:], candidate.question))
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
            nested = (*FRAME, position.rulebook.schema.stack_word)
            return {key: value if key in nested else _unlisted(value, ids) for key, value in keys.items()}
        return None if role != "player" and keys["id"] in ids else keys

    def step_without(step: Json) -> Json:
        if "run" in step:
            kept = [move for move in step["run"] if isinstance(move, dict) and move.get("source") not in ids]
            return step | {"run": [_play_without(move, ids) for move in kept]}
        return {verb: _play_without(value, ids) if _is_play(verb) else value for verb, value in step.items()}

    moves = tuple(step_without(move) for move in candidate.moves if move.get("move", move.get("update")) not in ids)
    return Candidate(
        rebuilt(candidate.document, position, edit), moves, candidate.question and step_without(candidate.question)
    )


def _is_play(verb: str) -> bool:
    return verb in ("play", "legal", "illegal", "unknown")


def _unlisted(value: Any, ids: set[str], as_keys: bool = False) -> Any:
    if as_keys:
        kept = {key: _unlisted(item, ids) for key, item in value.items() if key not in ids}
        return {key: item for key, item in kept.items() if item and not (isinstance(item, str) and item in ids)}
    if isinstance(value, list):
        return [_unlisted(item, ids) for item in value if not (isinstance(item, str) and item in ids)]
    return {key: _unlisted(item, ids) for key, item in value.items()} if isinstance(value, dict) else value


def _play_without(play: Json, ids: set[str]) -> Json:
    """Drop some targets, and give their shares to the target that has most."""
    smaller: Json = _unlisted(play, ids)
    smaller |= {key: _unlisted(play[key], ids, as_keys=True) for key in ("attackers", "blockers") if key in play}
    shares = play.get("distribution", {})
    if kept := {id: share for id, share in shares.items() if id not in ids}:
        kept[max(kept, key=kept.__getitem__)] += sum(shares.values()) - sum(kept.values())
        smaller["distribution"] = kept
    return smaller


def _fewer_keys(candidate: Candidate, position: Position) -> Iterator[Candidate]:
    schema = position.rulebook.schema
    needed = {
        "game",
        "players",
        "turn",
        *_DECLARED,
        schema.stack_word,
        *schema.zones,
        *facts_of(position.game).STRUCTURAL_KEYS,
    }
    needed |= {"phase"} if stack_of(position) else set()  # or an entry would stand in a phase that has none
    needed |= {"phase", "active"} if any("run" in move for move in candidate.moves) else set()
    holders: list[Json] = []

    def note(keys: Json, _: str) -> Json:
        holders.append(keys)
        return keys

    rebuilt(candidate.document, position, note)
    for holder in holders:
        for unwanted in [key for key in holder if key not in needed]:

            def edit(keys: Json, _: str, holder: Json = holder, unwanted: str = unwanted) -> Json:
                return {key: keys[key] for key in keys if key != unwanted} if keys is holder else keys

            yield candidate._replace(document=rebuilt(candidate.document, position, edit))


def _simpler_plays(candidate: Candidate, position: Position) -> Iterator[Candidate]:
    """Replace a play that is made by one of the same source with fewer targets or a smaller X."""
    steps = (*candidate.moves, candidate.question or {})
    with suppress(LegalplayError):
        for number, step in enumerate(steps):
            if "run" in step:
                break
            if "source" in (play := step.get("play", {})):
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
WAYS_TO_SHRINK = (_fewer_moves, _simpler_plays, _fewer_objects, _fewer_keys, _earlier_turn, _later_start)
