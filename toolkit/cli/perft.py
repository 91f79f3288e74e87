"""`legalplay perft`."""

from typing import Annotated

import msgspec
import typer

from ..cards.commands import CardsOption, JsonOption
from ..terminal import echo, echo_json, echo_table, warn
from .options import STATUS, PositionArgument, position_from


def perft(
    path: PositionArgument,
    depth: Annotated[
        int, typer.Option(help="How many moves: plays, passes, attacks, blocks and answers to choices.")
    ] = 2,
    seed: Annotated[int, typer.Option("--seed", help="Seed for shuffles.")] = 0,
    until: Annotated[str, typer.Option(help="Where lines end: with the phase, turn or game.")] = "phase",
    skip: Annotated[bool, typer.Option("--skip", help="Do not count a decision that has one answer.")] = False,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Count every line of play to a depth, by first move."""
    from .. import agents

    result = agents.perft(agents.start(position_from(path, cards), seed, until=until, skip=skip), depth)
    if as_json:
        echo_json(msgspec.to_builtins(result))
    else:
        echo_table([(f"{count:,}", move) for move, count in result.by_move.items()], "><")
        least = "at least " * bool(result.unknown)
        echo(f"depth {depth}: {least}{result.count:,} lines, and {result.ended:,} that end sooner")
        for text in result.unknown:
            warn(f"not understood: {text}")
    raise typer.Exit(STATUS["unknown"] if result.unknown else 0)
