"""Flipping coins, under the text that changes how they fall."""

from ....solver.contract.execution import Listed
from ..events.actions import NarutoExecution
from ..language.continuous import FlipRule
from ..state.board import Application, applications, board_of
from .flow import can_be_done, steps_of

_SIDES = ("heads", "tails")


def flipped(run: NarutoExecution, count: int, sides: tuple[str, str]) -> list[str]:
    """Flip some coins together, and return the sides that they count as."""
    flips = [_flip(run, sides) for _ in range(count)]
    if flips and FlipRule in board_of(run).statics:
        rules = list(applications(run, FlipRule, 1 << run.actor))
        # A result that holds whatever was flipped has the last word.
        for rule, application in sorted(rules, key=lambda found: not found[0].optional):
            _apply(run, rule, application, flips)
    for side in flips:
        run.fire(f"gets {side}", 1 << run.actor)
    return flips


def _flip(run: NarutoExecution, sides: tuple[str, str]) -> str:
    side: str = run.choose(run.actor, "chance", "Flip a coin", Listed(sides))
    run.report("flip", run.actor, f"flips {side}")
    return side


def _apply(run: NarutoExecution, rule: FlipRule, application: Application, flips: list[str]) -> None:
    source, player = application.active_static.source, application.active_static.controller
    spent = f"#flip changed by {run.position.roster.ids[source]}"
    numbers = [0] if rule.which == "first" else list(range(len(flips)))
    if rule.which == "one" and not rule.optional and flips[1:]:
        numbers = [run.choose(player, "number", f"Which of {', '.join(flips)}?", Listed(range(1, len(flips) + 1))) - 1]
    for number in numbers:
        if (rule.which != "each" and spent in run.bound) or rule.event not in ("flip", flips[number]):
            continue
        if rule.optional and not _accepted(run, rule, application, flips[number]):
            continue
        run.bind(spent, True)
        if rule.how == "again":
            flips[number] = _flip(run, ("heads", "tails"))
        else:
            sides = Listed(_SIDES if rule.how == "chosen" else (rule.how,))
            flips[number] = run.choose(player, "side", "Which side does the flip count as?", sides)
            run.report("flip", run.actor, f"has the flip count as {flips[number]}")


def _accepted(run: NarutoExecution, rule: FlipRule, application: Application, side: str) -> bool:
    """Offer a change, and take its price. Each limited use leaves its card a mark."""
    source, player = application.active_static.source, application.active_static.controller
    marks = [f"changed flip {use}" for use in range(1, (rule.uses or 0) + 1)]
    unused = [mark for mark in marks if not run.having(f"mark:{mark}", 1 << source)]
    if side == rule.how or (marks and not unused) or not _still_applies(run, application):
        return False
    with run.on_behalf_of(application, run.actor, 1):
        payable = all(can_be_done(step, run) for step in steps_of(rule.effect))
        prompt = f"The flip is {side}. Apply {application.cause}?"
        accepted = payable and bool(run.choose(player, "optional", prompt, Listed((False, True))))
        if accepted:
            rule.effect.perform(run)
    if accepted and unused:
        run.mark(source, unused[0])
    return accepted


def _still_applies(run: NarutoExecution, application: Application) -> bool:
    """An earlier price may have been the card itself."""
    working = board_of(run).statics.get(FlipRule, ())
    return any(one[:2] == application.active_static[:2] for one in working)
