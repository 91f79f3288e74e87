"""`legalplay plays` and `legalplay check`."""

from typing import Annotated

import typer

from .. import operations
from ..cards.commands import CardsOption, JsonOption
from ..model.errors import InputError
from ..model.formats.move_notation import is_move
from ..model.position import Position
from ..solver.contract.rules import STEPS
from ..solver.legality import api
from ..solver.legality.space import PlaySpace
from ..solver.legality.verdict import Verdict
from ..solver.turn import api as moves_api
from ..solver.turn.spaces import MoveSpace
from ..terminal import echo, echo_json, warn
from .options import STATUS, PlayArgument, PositionArgument, SeedOption, play_from, position_from

SHOWN_PER_SOURCE = 8
SHOWN_MOVES = 40
_NOUNS = {"attack": "attack", "block": "block", "damage": "assignment", "organize": "formation", "mulligan": "choice"}


def plays(
    path: PositionArgument,
    source: Annotated[str | None, typer.Option(help="Only the plays of the object with this id.")] = None,
    count: Annotated[bool, typer.Option("--count", help="Print only the number of plays.")] = False,
    limit: Annotated[int | None, typer.Option(min=0, help="List this many plays. The count stays whole.")] = None,
    sample: Annotated[int | None, typer.Option(min=0, help="List this many uniformly random plays.")] = None,
    attacks: Annotated[bool, typer.Option("--attacks", help="List the declarations of attackers.")] = False,
    blocks: Annotated[bool, typer.Option("--blocks", help="List the declarations of blockers.")] = False,
    damage: Annotated[bool, typer.Option("--damage", help="List the assignments of combat damage.")] = False,
    formations: Annotated[bool, typer.Option("--formations", help="List the ways to organize Teams.")] = False,
    player: Annotated[str | None, typer.Option(help="Who blocks, where several players defend.")] = None,
    seed: SeedOption = None,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """List every legal play of the player with priority, or every attack, block or formation."""
    asked = [kind for kind, flag in zip(_NOUNS, (attacks, blocks, damage, formations), strict=False) if flag]
    if len(asked) > 1:
        raise InputError("give only one of --attacks, --blocks, --damage and --formations")
    position = position_from(path, cards)
    kind = asked[0] if asked else operations.kind_due(position, source)
    space = operations.space_of(position, kind, source, player)
    limit = 0 if count else limit
    size = sample if limit is None or sample is None else min(sample, limit)
    moves = operations.page(space, 0, limit) if size is None else operations.sampled(space, size, seed)
    if as_json:
        listed = [move.to_dict() for move in moves]
        echo_json(operations.listing(position, space, source, listed))
        if limit is None and sample is None and len(listed) < space.count:
            warn(f"only the first {len(listed):,} plays are listed; --limit asks for more")
    elif count:
        echo(str(space.count))
    elif sample is not None:
        for move in moves:
            echo(move)
    elif isinstance(space, MoveSpace):
        _print_moves(position, space, _NOUNS[kind], limit)
    else:
        _print_table(position, space, source, limit)
    if not as_json:
        doubt = "may have more plays" if kind == "play" else "may change this"
        for id, text in space.unknown.items():
            warn(f"unknown: {_label(position, id)} {doubt}; not understood: {text}")
    raise typer.Exit(STATUS["unknown"] if space.unknown else 0)


def _print_heading(position: Position, player: str, space: operations.Space, noun: str) -> None:
    number = f"{'at least ' if space.unknown else ''}{space.count:,} legal {noun}{'' if space.count == 1 else 's'}"
    echo(f"{player} has {number} ({position.game}, {position.active}'s {position.phase})")


def _print_moves(position: Position, space: MoveSpace, noun: str, limit: int | None) -> None:
    if not space.is_lower_bound:
        echo(f"No {noun} of {space.player} is known to be legal, since unread text may demand something")
        return
    _print_heading(position, space.player, space, noun)
    shown = list(operations.page(space, 0, SHOWN_MOVES if limit is None else limit))
    echo("\n".join(["", *map(str, shown)]))
    if len(shown) < space.count:
        echo(f"... and {space.count - len(shown):,} more")


def _label(position: Position, id: str) -> str:
    return position.board.label(position.roster.index[id])


def _print_table(position: Position, space: PlaySpace, source: str | None, limit: int | None) -> None:
    _print_heading(position, position.priority, space, "play")
    by_source = space.by_source()
    labels = {id: _label(position, id) for id in by_source}
    wide, digits = max(map(len, labels.values()), default=0), len(f"{space.count:,}")
    left = limit
    for id, own in by_source.items():
        shown = list(operations.page(own, 0, SHOWN_PER_SOURCE if left is None else left))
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
    """Say whether one play, attack, block or formation is legal, step by step."""
    position, given = position_from(path, cards), play_from(play)
    verdict = moves_api.check(position, given)
    if as_json:
        echo_json(verdict.to_dict())
    else:
        _print_steps(verdict, is_move(given, position.roster))
    raise typer.Exit(STATUS[verdict.status])


def _print_steps(verdict: Verdict, is_move: bool) -> None:
    mark = "?" if verdict.status == "unknown" else "✗"
    reached = dict.fromkeys([*verdict.passed, *(reason.step for reason in verdict.reasons)])
    for step in reached if is_move else STEPS:
        reasons = [reason for reason in verdict.reasons if reason.step == step]
        for reason in reasons:
            echo(f"{mark} {step:<12}  {reason.message} [{reason.code}, {reason.rule}]")
        if not reasons:
            echo(f"✓ {step}" if step in verdict.passed else f"- {step:<12}  not reached")
    echo(f"{verdict.status}: {verdict.play}" if verdict.play else verdict.status)
    if verdict.nearest is not None:
        echo(f"nearest legal {'move' if is_move else 'play'}: {verdict.nearest}")
