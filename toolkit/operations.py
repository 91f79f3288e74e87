"""The operations that the command line, `serve` and MCP share. Each answers with plain JSON values."""

import random
import sys
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any

from msgspec.structs import replace

from .model.errors import InputError, NotUnderstoodError
from .model.formats.notation import PlayLike
from .model.moves import Move
from .model.plays import Play
from .model.position import Position
from .model.records import thaw
from .solver.contract.execution import CHANCE, Choice, Chooser, Event
from .solver.legality.api import plays, why_no_plays
from .solver.legality.space import PlaySpace, blocks_of
from .solver.resolution.resolver import Resolution, resolve
from .solver.turn.api import apply, blocks
from .solver.turn.rules import turn_rules_of
from .solver.turn.spaces import MoveSpace

MOST_LISTED = 100_000
OPTIONS_SHOWN = 20
_MOST_TRIGGERS = 2000
MOVE_KINDS = ("attack", "block", "damage", "organize", "mulligan")

Space = PlaySpace | MoveSpace


def kind_due(position: Position, source: str | None = None) -> str:
    """Name the kind of move that a position waits for. Unless it was saved in a game's midst, that is "play"."""
    pending = turn_rules_of(position).pending(position)
    return pending if pending in MOVE_KINDS and (source is None or pending == "damage") else "play"


def space_of(position: Position, kind: str, source: str | None = None, player: str | None = None) -> Space:
    """Return the moves of a kind: a `source` narrows plays or damage, and a `player` is the one who blocks."""
    if player is not None and kind != "block":
        raise InputError("player: only blocks are asked for by player")
    if source is not None and kind not in ("play", "damage"):
        raise InputError("source: only plays and assignments of damage have one")
    if kind == "play":
        return plays(position, source)
    if source is not None:
        position.roster.find(source)
    return blocks(position, player) if kind == "block" else turn_rules_of(position).space(position, kind, source)


def page(space: Space, offset: int = 0, limit: int | None = None) -> Iterator[Play | Move]:
    """Yield a run of moves, never more than MOST_LISTED unless a `limit` asks for more."""
    if offset < 0 or (limit or 0) < 0:
        raise InputError("an offset or a limit cannot be negative")
    size = max(min(MOST_LISTED if limit is None else limit, space.count - offset, sys.maxsize), 0)
    return (space[offset + n] for n in range(size)) if offset else islice(space, size)


def sampled(space: Space, size: int, seed: int | None) -> Iterator[Play | Move]:
    """Yield independent uniform samples, so a move may come twice."""
    rng = random.Random(seed)
    return (space.sample(rng) for _ in range(size if space else 0))


def listing(position: Position, space: Space, source: str | None, listed: list[dict[str, Any]]) -> dict[str, Any]:
    """Return `count`, `plays` and `unknown`; for one source with no plays, also the `reasons`."""
    answer: dict[str, Any] = {"count": space.count, "plays": listed, "unknown": dict(space.unknown)}
    if isinstance(space, MoveSpace):
        answer |= {"player": space.player, "is_lower_bound": space.is_lower_bound}
    elif source is not None and not space:
        answer["reasons"] = [reason.to_dict() for reason in why_no_plays(position, source)]
    return answer


def resolve_top(
    position: Position, play: PlayLike | None = None, seed: int | None = None, answers: Sequence[int] = ()
) -> Resolution:
    """Make a play, if one is given, and resolve it after whatever it triggers. Or else resolve the top item.

    `answers` holds the index of an option for each of the first choices. The rest take their first option,
    except that a seed settles coins and shuffles at random.
    """
    rng, given = random.Random(seed), iter(answers)

    def chooser(choice: Choice) -> Any:
        count, index = choice.options.count, next(given, None)
        if index is None:
            index = rng.randrange(count) if seed is not None and choice.kind in CHANCE else 0
        if not 0 <= index < count:
            raise InputError(f"answers: expected an index from 0 to {count - 1} for {choice.prompt!r}, got {index}")
        return choice.options[index]

    if play is None:
        return resolve(position, chooser)
    after = apply(position, play)
    if stack_size(after) == stack_size(position):  # a land, a deployment, a charge or an attack is complete already
        return Resolution("resolved", (), (), after)
    return _resolve_under_triggers(after, chooser)


def _resolve_under_triggers(position: Position, chooser: Chooser) -> Resolution:
    """Declare and resolve what a play has triggered, which goes above it, and then the play if it is still there."""
    rules, depth, start = turn_rules_of(position), stack_size(position), position
    events: list[Event] = []
    choices: list[tuple[Choice, Any]] = []
    for _ in range(_MOST_TRIGGERS):
        if due := rules.due(position):
            position = _declared(position.with_priority(due[0]["controller"]), chooser, choices)
            continue
        if stack_size(position) < depth or (events and rules.losers(position)):
            return Resolution("failed", (), tuple(events), position, choices=tuple(choices))
        is_the_play = stack_size(position) == depth
        resolution = resolve(position, chooser)
        events += resolution.events
        choices += resolution.choices
        if is_the_play or resolution.outcome == "unknown":
            stays = start if resolution.outcome == "unknown" else resolution.position
            return replace(resolution, events=tuple(events), position=stays, choices=tuple(choices))
        position = resolution.position
    raise NotUnderstoodError(f"whether a run of more than {_MOST_TRIGGERS:,} triggers ends")


def _declared(position: Position, chooser: Chooser, choices: list[tuple[Choice, Any]]) -> Position:
    space = plays(position)
    triggers = PlaySpace([block for block in blocks_of(space) if block.head.action == "trigger"], {})
    if not triggers:
        if space.unknown:
            raise NotUnderstoodError(next(iter(space.unknown.values())))
        return turn_rules_of(position).decline(position, chooser)
    if triggers.count == 1:
        return apply(position, triggers[0])
    choice = Choice(position.priority, "trigger", "Declare a triggered ability", triggers, position)
    choices.append((choice, chooser(choice)))
    return apply(position, choices[-1][1])


def stack_size(position: Position) -> int:
    return position.board.tags.get("zone:stack", 0).bit_count()


def resolution_dict(resolution: Resolution) -> dict[str, Any]:
    return {
        "outcome": resolution.outcome,
        "checks": [check.to_dict() for check in resolution.checks],
        "events": [event.to_dict() for event in resolution.events],
        "choices": [_choice_dict(choice, answer) for choice, answer in resolution.choices],
        "unknown": resolution.unknown or None,
        "position": resolution.position.to_dict(),
    }


def counted(count: int) -> dict[str, Any]:
    """Give a count in digits as well, for JSON readers whose numbers stop at 2**53 or 2**64."""
    return {"count": count, "count_text": str(Decimal(count))}


def _choice_dict(choice: Choice, answer: Any) -> dict[str, Any]:
    options = [_plain(option) for option in islice(choice.options, 1 if choice.kind == "shuffle" else OPTIONS_SHOWN)]
    about = {"player": choice.player, "kind": choice.kind, "prompt": choice.prompt}
    return about | counted(choice.options.count) | {"options": options, "answer": _plain(answer)}


def _plain(option: Any) -> Any:
    if isinstance(option, Play):
        return option.to_dict()
    return thaw(option) if isinstance(option, Mapping | tuple | str | int | None) else str(option)
