"""`legalplay audit`."""

from pathlib import Path
from typing import Annotated

import typer

from ..cards.commands import CardsOption, JsonOption
from ..cards.loading import cards_for
from ..model.errors import InputError, suggestion
from ..terminal import echo, echo_json, warn
from .options import INTERRUPTED, STATUS
from .progress import progress_bar

_FAIL_ON = (
    "Exit with 1 on a finding of this kind: loop, too-strong, too-weak, dead-card, no-user, dead-mode, "
    "unanswered, zero-cost, outclassed, explosion, any, or new (since --compare). With `unread`, exit with 3 if "
    "some text is not understood. Repeatable."
)


def audit(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="CARDS", help="A set, a cube or some decks. Default, with --set: the installed cards."),
    ] = None,
    games: Annotated[int, typer.Option(min=0, help="Have the bot play this many games, for win rates.")] = 0,
    decks: Annotated[
        list[Path] | None,
        typer.Option("--deck", metavar="FILE", help="Play with this deck, and build none. Repeatable."),
    ] = None,
    set_code: Annotated[str | None, typer.Option("--set", metavar="CODE", help="Audit only this set.")] = None,
    against: Annotated[Path | None, typer.Option(metavar="OTHER", help="Take the opposing cards from here.")] = None,
    against_set: Annotated[
        str | None, typer.Option(metavar="CODE", help="The opposing set, in OTHER or CARDS.")
    ] = None,
    compare: Annotated[
        Path | None, typer.Option(metavar="OLD", help="Show what changed since these cards, or this audit.json.")
    ] = None,
    fail_on: Annotated[list[str] | None, typer.Option(metavar="KIND", help=_FAIL_ON)] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write report.html, cards.csv and audit.json.")
    ] = None,
    positions: Annotated[int | None, typer.Option(min=1, help="Positions a turn for each card.")] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes to use. Default: one a core.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    seed: Annotated[int | None, typer.Option(help="Seed for positions and games. Default: 0, or that of OLD.")] = None,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Audit a set, cube or deck for balance: what wins, what removes what, and what is broken."""
    from ..audit import audit as run_audit
    from ..audit.kinds import KINDS
    from ..audit.report.files import require_own_folder
    from ..audit.report.summary import echo_summary
    from ..audit.runner import is_interrupted

    gates = [kind.strip().lower() for given in fail_on or () for kind in given.split(",")]
    known = [*KINDS, "any", "new", "unread"]
    for kind in gates:
        if kind not in known:
            raise InputError(f"--fail-on: expected one of {', '.join(known)}, got {kind!r}{suggestion(kind, known)}")
    if "new" in gates and compare is None:
        raise InputError("--fail-on new: this needs --compare OLD")
    if not paths and not set_code:
        raise InputError("CARDS: name a file to audit, or one of the installed sets with --set CODE")
    if out is not None:
        require_own_folder(out, [*(paths or ()), against, compare, *(cards or ()), *(decks or ())])
    try:
        known_cards = cards_for(cards)
        with progress_bar() as progress:
            report = run_audit(
                paths or known_cards, set_code=set_code, against=against, against_set=against_set, compare=compare,
                cards=known_cards, out=out, seed=seed, positions=positions, workers=workers, scheduler=scheduler,
                progress=progress, games=games, decks=decks or (),
            )  # fmt: skip
    except KeyboardInterrupt:
        warn("Interrupted. Run the same command to resume.")
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        echo_json(report)
    else:
        echo_summary(report)
        echo(
            f"\nThe report is {out / 'report.html'}" if out else "\n--out DIR writes the whole report, with witnesses."
        )
    if is_interrupted(report):
        warn("Interrupted. The report has the games played so far; run the same command to resume.")
        raise typer.Exit(INTERRUPTED)
    failing = [finding for finding in report["findings"] if "any" in gates or finding["kind"] in gates]
    failing += report["comparison"]["new_findings"] if "new" in gates else []
    if failing:
        warn(f"--fail-on: findings of {', '.join(dict.fromkeys(finding['kind'] for finding in failing))}")
        raise typer.Exit(STATUS["illegal"])
    if "unread" in gates and (
        report["problems"] or report["faults"] or not all(card["understood"] for card in report["cards"])
    ):
        warn("--fail-on: some cards were not understood")
        raise typer.Exit(STATUS["unknown"])
