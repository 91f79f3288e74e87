"""`legalplay plays` and `legalplay check`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from .. import operations
from ..cards.commands import CardsOption, JsonOption
from ..model.plays import Play
from ..model.position import Position
from ..solver.contract.rules import STEPS
from ..solver.legality import api
from ..solver.legality.space import PlaySpace
from ..solver.legality.verdict import Verdict
from ..terminal import echo, echo_json, warn
from .options import STATUS, PlayArgument, PositionArgument, SeedOption, play_from, position_from

SHOWN_PER_SOURCE = 8


def plays(
    path: PositionArgument,
    source: Annotated[str | None, typer.Option(help="Only the plays of the object with this id.")] = None,
    count: Annotated[bool, typer.Option("--count", help="Print only the number of plays.")] = False,
    limit: Annotated[int | None, typer.Option(min=0, help="List this many plays. The count stays whole.")] = None,
    sample: Annotated[int | None, typer.Option(min=0, help="List this many uniformly random plays.")] = None,
    seed: SeedOption = None,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """List every legal play of the player with priority."""
    position = position_from(path, cards)
    space = api.plays(position, source)
    if as_json:
        answer = operations.list_plays(position, source, 0, 0 if count else limit, sample, seed)
        echo_json(answer)
        if not count and limit is None and sample is None and len(answer["plays"]) < space.count:
            warn(f"only the first {len(answer['plays']):,} plays are listed; --limit asks for more")
    elif count:
        echo(str(space.count))
    elif sample is not None:
        for play in operations.sampled(space, sample, seed)[:limit]:
            echo(str(play))
    else:
        _print_table(position, space, source, limit)
    if not as_json:
        for id, text in space.unknown.items():
            warn(f"unknown: {_label(position, id)} may have more plays; not understood: {text}")
    raise typer.Exit(STATUS["unknown"] if space.unknown else 0)


def _label(position: Position, id: str) -> str:
    return position.board.label(position.roster.index[id])


def _print_table(position: Position, space: PlaySpace, source: str | None, limit: int | None) -> None:
    number = f"{'at least ' if space.unknown else ''}{space.count:,} legal play{'' if space.count == 1 else 's'}"
    echo(f"{position.priority} has {number} ({position.game}, {position.active}'s {position.phase})")
    by_source = space.by_source()
    labels = {id: _label(position, id) for id in by_source}
    wide, digits = max(map(len, labels.values()), default=0), len(f"{space.count:,}")
    left = limit
    for id, own in by_source.items():
        shown: Sequence[Play] = operations.page(own, 0, SHOWN_PER_SOURCE if left is None else left)
        left = None if left is None else left - len(shown)
        rows = [str(play) for play in shown] + [f"... and {own.count - len(shown):,} more"] * (len(shown) < own.count)
        echo("")
        for number_in_source, row in enumerate(rows):
            label, size = (labels[id], f"{own.count:,}") if number_in_source == 0 else ("", "")
            echo(f"{label:<{wide}}  {size:>{digits}}  {row}")
    board = position.board
    hand = board.tags.get("zone:hand", 0) & board.tags.get(f"controller:{position.priority}", 0)
    asked = position.roster.names(hand) if source is None else (source,)
    stuck = [id for id in asked if id not in by_source and id not in space.unknown]
    if stuck:
        echo("\nNo legal play:")
    for id in stuck:
        for reason in api.why_no_plays(position, id):
            echo(f"  {id}: {reason.message} ({reason.rule})")


def check(path: PositionArgument, play: PlayArgument, cards: CardsOption = None, as_json: JsonOption = False) -> None:
    """Say whether one play is legal, step by step."""
    verdict = api.check(position_from(path, cards), play_from(play))
    if as_json:
        echo_json(verdict.to_dict())
    else:
        _print_steps(verdict)
    raise typer.Exit(STATUS[verdict.status])


def _print_steps(verdict: Verdict) -> None:
    mark = "?" if verdict.status == "unknown" else "✗"
    for step in STEPS:
        reasons = [reason for reason in verdict.reasons if reason.step == step]
        for reason in reasons:
            echo(f"{mark} {step:<12}  {reason.message} [{reason.code}, {reason.rule}]")
        if not reasons:
            echo(f"✓ {step}" if step in verdict.passed else f"- {step:<12}  not reached")
    echo(f"{verdict.status}: {verdict.play}" if verdict.play else verdict.status)
    if verdict.nearest is not None:
        echo(f"nearest legal play: {verdict.nearest}")
