"""`legalplay resolve`, `legalplay graph` and `legalplay threats`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from .. import drawing, operations
from ..cards.commands import CardsOption, JsonOption
from ..cards.loading import cards_for
from ..games.common.formats.documents import parse_document
from ..games.common.formats.limits import DOCUMENT_BYTES
from ..model.errors import InputError, suggestion
from ..model.pool import CardPool
from ..model.position import Position
from ..positions import load_position
from ..solver.analysis import threats as threat_search
from ..solver.turn.api import dependencies
from ..terminal import echo, echo_json, warn
from ..writing import require_writable, write_atomically
from .options import PLAY_HELP, STATUS, PlayArgument, PositionArgument, SeedOption, play_from, position_from

SHOWN_THREATS = 40
_SUFFIXES = {".dot": "dot", ".gv": "dot", ".mmd": "mermaid", ".json": "json", ".svg": "svg"}


def resolve(
    path: PositionArgument,
    play: Annotated[str | None, typer.Argument(metavar="[PLAY]", help=f"A play to make first. {PLAY_HELP}")] = None,
    out: Annotated[Path | None, typer.Option(help="Write the new position here, as JSON or YAML.")] = None,
    seed: SeedOption = None,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Resolve the top of the stack or chain. Choices take their first option."""
    if out is not None:
        require_writable(out, [path, *(cards or ())])
    pool = cards_for(cards)
    resolution = operations.resolve_top(load_position(path, pool), None if play is None else play_from(play), seed)
    if out is not None and resolution.outcome != "unknown":
        _save(resolution.position, out, pool)
    if as_json:
        echo_json(operations.resolution_dict(resolution))
    else:
        for check in resolution.checks:
            mark = {True: "✓", False: "✗", None: "?"}[check.passed]
            echo(f"{mark} {check.name:<23}  {check.message}")
        echo(f"unknown; not understood: {resolution.unknown}" if resolution.unknown else resolution.outcome)
        for choice, answer in resolution.choices:
            echo(f"  choice for {choice.player}: {choice.prompt} -> {answer}")
        for event in resolution.events:
            echo(f"  {event}")
    if resolution.outcome == "unknown":
        if out is not None:
            warn(f"{out} was not written, because the new position is not known")
        raise typer.Exit(STATUS["unknown"])


def _save(position: Position, out: Path, cards: CardPool) -> None:
    import yaml

    keys = position.to_dict()
    as_yaml = out.suffix.lower() in (".yaml", ".yml")
    text = yaml.safe_dump(keys, sort_keys=False, default_flow_style=None) if as_yaml else json.dumps(keys, indent=2)
    if len(text) > DOCUMENT_BYTES:
        text = json.dumps(keys, separators=(",", ":"))
    try:
        load_position(parse_document(text, "the new position"), cards)
    except InputError as error:
        raise InputError(f"{out} was not written, because it could not be loaded again:", *error.faults[:3]) from None
    write_atomically(out, text.encode())


def graph(
    path: PositionArgument,
    play: PlayArgument,
    form: Annotated[str | None, typer.Option("--format", help=f"One of {', '.join(drawing.FORMATS)}.")] = None,
    out: Annotated[Path | None, typer.Option(help="Write to this file; its suffix sets the format.")] = None,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show which resolution checks each choice of a play affects."""
    form = form or ("json" if as_json else _SUFFIXES.get(out.suffix.lower() if out else "", "tree"))
    if form not in drawing.FORMATS:
        hint = suggestion(form, drawing.FORMATS)
        raise InputError(f"--format: expected one of {', '.join(drawing.FORMATS)}, got {form!r}{hint}")
    if out is not None:
        require_writable(out, [path, *(cards or ())])
    text = drawing.FORMATS[form](dependencies(position_from(path, cards), play_from(play)))
    if out is None:
        echo(text)
    else:
        write_atomically(out, f"{text}\n".encode())


def threats(
    path: PositionArgument,
    play: PlayArgument,
    depth: Annotated[
        int, typer.Option(min=1, max=2, help="With 2, also pairs of responses, and the caster's answer to each threat.")
    ] = 1,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the responses that make a play fail, and what would break it in the abstract."""
    found = threat_search.threats(position_from(path, cards), play_from(play), depth=depth)
    if as_json:
        echo_json(found.to_dict())
    else:
        _print_threats(found)
    raise typer.Exit(STATUS["unknown"] if found.unknown else 0)


def _print_threats(found: threat_search.Threats) -> None:
    if found.sure_to_fail:
        echo("This play is legal but sure to fail: paying for it breaks one of its checks.")
    pairs = sum(threat.first is not None for threat in found)
    singles = len(found) - pairs
    paired = f" and {pairs:,} pair{'s' * (pairs != 1)} of responses" * bool(pairs)
    echo(f"{singles:,} response{'s' * (singles != 1)}{paired} can make it fail, wholly or in part")
    for threat in found[:SHOWN_THREATS]:
        verb = {"failed": "fails", "partial": "partly fails"}[threat.outcome]
        paying = "" if threat.payment is None else f" (paying: {threat.payment})"
        unsure = "" if threat.certain else ", depending on choices"
        first = "" if threat.first is None else f"{threat.first_player}: {threat.first}, then "
        echo(f"  {first}{threat.player}: {threat.play}{paying}: {verb}{unsure} ({', '.join(threat.breaks)})")
        if threat.answers is not None:
            lacking = "no answer is known" if found.unknown else "no answer"
            echo(f"    answer: {' or '.join(map(str, threat.answers))}" if threat.answers else f"    {lacking}")
    if len(found) > SHOWN_THREATS:
        echo(f"  ... and {len(found) - SHOWN_THREATS:,} more; --json lists them all")
    if found.weaknesses:
        echo("It would break if:")
    for name, sentence in found.weaknesses:
        echo(f"  {sentence} ({name})")
    for id, text in found.unknown.items():
        warn(f"unknown: the responses of {id}: {text}")
