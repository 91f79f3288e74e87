"""The operations that the command line, `serve` and MCP share. Each answers with plain JSON values."""

import random
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from .model.errors import InputError
from .model.formats.notation import PlayLike
from .model.plays import Play
from .model.position import Position
from .model.records import thaw
from .solver.contract.execution import CHANCE, Choice
from .solver.legality.api import apply, plays, why_no_plays
from .solver.legality.space import PlaySpace
from .solver.resolution.resolver import Resolution, resolve

MOST_LISTED = 100_000
OPTIONS_SHOWN = 20


def page(space: PlaySpace, offset: int = 0, limit: int | None = None) -> list[Play]:
    """Return a run of plays, never more than MOST_LISTED unless a `limit` asks for more."""
    if offset < 0 or (limit or 0) < 0:
        raise InputError("an offset or a limit cannot be negative")
    size = max(min(MOST_LISTED if limit is None else limit, space.count - offset), 0)
    return [space[offset + n] for n in range(size)] if offset else list(islice(space, size))


def sampled(space: PlaySpace, size: int, seed: int | None) -> list[Play]:
    """Return independent uniform samples, so a play may come twice."""
    rng = random.Random(seed)
    return [space.sample(rng) for _ in range(size if space else 0)]


def list_plays(
    position: Position,
    source: str | None = None,
    offset: int = 0,
    limit: int | None = None,
    sample: int | None = None,
    seed: int | None = None,
) -> dict[str, Any]:
    """Return `count`, `plays` and `unknown`; for one source with no plays, also the `reasons`."""
    space = plays(position, source)
    listed = page(space, offset, limit) if sample is None else sampled(space, sample, seed)[:limit]
    answer = {"count": space.count, "plays": [play.to_dict() for play in listed], "unknown": dict(space.unknown)}
    if source is not None and not space:
        answer["reasons"] = [reason.to_dict() for reason in why_no_plays(position, source)]
    return answer


def resolve_top(
    position: Position, play: PlayLike | None = None, seed: int | None = None, answers: Sequence[int] = ()
) -> Resolution:
    """Make a play, if one is given, and resolve the top item.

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
    if stack_size(after) == stack_size(position):  # a land, a deployment or a charge is complete already
        return Resolution("resolved", (), (), after)
    return resolve(after, chooser)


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
    return {"count": count, "count_text": str(count)}


def _choice_dict(choice: Choice, answer: Any) -> dict[str, Any]:
    options = [_plain(option) for option in islice(choice.options, OPTIONS_SHOWN)]
    about = {"player": choice.player, "kind": choice.kind, "prompt": choice.prompt}
    return about | counted(choice.options.count) | {"options": options, "answer": _plain(answer)}


def _plain(option: Any) -> Any:
    if isinstance(option, Play):
        return option.to_dict()
    return thaw(option) if isinstance(option, Mapping | tuple | str | int | None) else str(option)
