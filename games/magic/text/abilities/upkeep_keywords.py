"""What the keywords that count upkeeps do: echo, cumulative upkeep, fading, vanishing, suspend and rebound."""

from collections.abc import Callable

from .....model.amounts import ONE, ZERO, Number, Stat
from .....model.conditions import Compare, Condition, Conjunction
from .....model.costs import Cost
from .....model.effects import Conditional, Effect, InOrder
from .....model.errors import NotUnderstoodError
from .....model.expressions import walk
from .....model.filters import Tagged, This, You
from ...costs.optional_payments import MayPay
from ...effects.chance import FlipCoin
from ...effects.counters import AddCounters, RemoveCounters
from ...effects.execution import MagicExecution
from ...effects.flow import ByPlayers, May, Repeat, Unless
from ...effects.moving import Sacrifice
from ...effects.tokens import CreateTokens
from ...effects.turns import MarkExiled
from ...effects.verbs import Verb
from ...events.triggers.announcements import announce
from ...language.abilities import Keyword
from ...language.cost_parts import InstructionCost, cost_words
from ...language.nouns import Placeholder
from ...language.tags import TYPE_CREATURE, ZONE_BATTLEFIELD, ZONE_EXILE
from ...plays.during_resolution import CastNow, cast_during, play_land_during
from ...plays.pricing import repeated
from ...state.abilities.mana_production import AddMana
from ...state.abilities.modifications import Grant
from ...state.abilities.play_limits import HasKey
from ...state.objects.queries import Fits
from ...state.schema.keys import ECHO_DUE, EXILED_BY
from ...state.timeline import durations

Meaning = tuple[Effect, Condition | None]

_IN_EXILE = Fits(This(), Tagged(ZONE_EXILE))
_TICK = RemoveCounters(This(), "time", ONE)


def is_always_possible(effect: Effect) -> bool:
    """Say whether nothing could keep an instruction from serving as a cost."""
    inner = effect.effect if isinstance(effect, ByPlayers) else effect
    return isinstance(inner, AddMana | FlipCoin | CreateTokens) and not any(
        isinstance(n, Placeholder) for n in walk(effect)
    )


class _PayForEachAge(Verb, frozen=True):
    """All of it is paid, or none (702.24a)."""

    cost: Cost

    def perform(self, run: MagicExecution) -> None:
        ages = run.value("counter:age", run.source) or 0
        match self.cost:
            case (InstructionCost(effect, gives_life=False),) if is_always_possible(effect):
                May(Repeat(effect, Number(ages))).perform(run)
            case _ if any(isinstance(part, InstructionCost) for part in self.cost) and ages > 1:
                raise NotUnderstoodError(f"whether this can be done {ages} times: {cost_words(self.cost)}")
            case _:
                MayPay(repeated(self.cost, ages)).perform(run)
        announce(run, "upkeep_paid" if run.bound["did"] else "upkeep_unpaid", run.source, player=run.actor)

    def __str__(self) -> str:
        return f"may pay ({cost_words(self.cost)}) for each age counter"


class _CastSuspended(Verb, frozen=True):
    def perform(self, run: MagicExecution) -> None:
        card = run.affected(This()) & run.zone("exile")
        if not card or play_land_during(run, card, run.controller):
            return
        if cast_during(run, card, run.controller, True, True) and run.board.having(TYPE_CREATURE, card):
            run.position = durations.add(run.position, run, card, (Grant(("haste",)),), "control_changes")

    def __str__(self) -> str:
        return "may cast this card at no mana cost, and as a creature it has haste"


def _has(counter: str) -> Condition:
    return Compare(Stat(f"counter:{counter}", This()), ">", ZERO)


def _cumulative_upkeep(keyword: Keyword) -> Meaning:
    upkeep = Unless(Sacrifice(This()), You(), _PayForEachAge(keyword.cost))
    return InOrder((AddCounters(This(), "age", ONE), upkeep)), Fits(This(), Tagged(ZONE_BATTLEFIELD))


UPKEEP_MEANINGS: dict[str, Callable[[Keyword], Meaning]] = {
    "echo": lambda keyword: (
        Unless(Sacrifice(This()), You(), MayPay(keyword.cost)),
        HasKey(ECHO_DUE, True, "it came under your control since your last upkeep"),
    ),
    "cumulative upkeep": _cumulative_upkeep,
    "fading": lambda _: (Conditional(_has("fade"), RemoveCounters(This(), "fade", ONE), Sacrifice(This())), None),
    "vanishing": lambda _: (_TICK, _has("time")),
    "vanishing ends": lambda _: (Sacrifice(This()), None),
    "suspend": lambda _: (_TICK, Conjunction((_IN_EXILE, _has("time")))),
    "suspend ends": lambda _: (_CastSuspended(), _IN_EXILE),
    "rebound": lambda _: (
        InOrder((MarkExiled(), CastNow(This(), free=True))),
        HasKey(EXILED_BY, "rebound", "it was exiled by rebound"),
    ),
}
