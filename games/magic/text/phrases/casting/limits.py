"""When, how often and by whom: "activate only ...", "cast ~ only ...", and what a card says about its X."""

from typing import Any

from msgspec.structs import replace

from ......model.amounts import ONE, Amount, ChosenX, Count, Number, Stat
from ......model.conditions import Compare, Condition, Conjunction, Exists, Negation
from ......model.effects import Effect
from ......model.errors import NotUnderstoodError
from ......model.filters import ANYTHING, Filter, Named, Opponents, This, You, all_of
from ......model.formats.schema import LARGEST_NUMBER
from ......solver.contract.execution import Listed
from ....effects.counters import AddCounters
from ....effects.modifiers import Modifier
from ....language.abilities import Ability, Limit
from ....language.nouns import BATTLEFIELD, PLAYERS
from ....state.abilities.play_limits import (
    COMBAT,
    MAIN_PHASES,
    ONCE,
    ONCE_A_TURN,
    PHASES,
    SORCERY_SPEED,
    Activators,
    CastLimit,
    ColoredX,
    DefinedX,
    During,
    GreatestX,
    HasKey,
    InstantSpeed,
    LeastX,
    OnlyIf,
    Uses,
)
from ....state.objects.queries import Linked
from ....state.schema.keys import SUMMONING_SICK
from ...grammar import GRAMMAR

Limits = tuple[Limit, ...]

# Parts of a turn

GRAMMAR.table(
    "turn_part",
    {
        "turn | turns": PHASES,
        "upkeep [step]": ("upkeep",),
        "draw step": ("draw",),
        "main phase": MAIN_PHASES,
        "(precombat | first) main phase": ("main1",),
        "(postcombat | second) main phase": ("main2",),
        "combat [phase]": COMBAT,
        "beginning of combat step": ("begin_combat",),
        "declare attackers step": ("declare_attackers",),
        "declare blockers step": ("declare_blockers",),
        "combat damage step": ("combat_damage",),
        "end of combat step": ("end_combat",),
        "end step": ("end",),
    },
)
GRAMMAR.table(
    "whose_turn", {"your | each of your": "your", "(an | each) opponent 's": "opponent's", "the | any | a | each": ""}
)
GRAMMAR.add("window", "during [<whose_turn>] <turn_part>", lambda turn, phases: During(phases, turn or ""))
GRAMMAR.add("window", "before [the] <turn_part>", lambda phases: During(PHASES[: PHASES.index(phases[0])]))
GRAMMAR.add("window", "after [the | their] <turn_part>", lambda phases: During(PHASES[PHASES.index(phases[-1]) + 1 :]))
# Attackers and blockers are declared as their step begins, before anyone has priority (508.1, 509.1).
GRAMMAR.table(
    "window",
    {
        "before attackers are declared": During(PHASES[:4]),
        "before blockers are declared": During(PHASES[:5]),
        "after blockers are declared": During(PHASES[5:]),
    },
)
GRAMMAR.add("window", "<window> on <whose_turn> turn", lambda window, turn: During(window.phases, turn))


@GRAMMAR.rule("window", "<window> [,] <window>")
def _both(first: During, second: During) -> During:
    return During(tuple(phase for phase in first.phases if phase in second.phases), first.turn or second.turn)


@GRAMMAR.rule("window", "<window> or <window>")
def _either(first: During, second: During) -> During | None:
    phases = tuple(phase for phase in PHASES if phase in first.phases + second.phases)
    return During(phases, first.turn) if first.turn == second.turn else None


_ATTACKED = Conjunction((During(("declare_attackers",)), Exists(all_of(BATTLEFIELD, Linked("attacking", You())))))
GRAMMAR.table("condition", {"you've been attacked this step": _ATTACKED})
GRAMMAR.table(
    "condition",
    {
        "you've controlled ~ continuously since the beginning of your most recent turn": HasKey(
            SUMMONING_SICK, None, "you have controlled it since your turn began"
        )
    },
)
GRAMMAR.table("condition", {"(you've | you) played a land this turn": Compare(Stat("lands_played", You()), ">=", ONE)})

# One limit, and lists of them

GRAMMAR.table(
    "one_limit",
    {
        "only (as a sorcery | any time you could cast a sorcery)": SORCERY_SPEED,
        "only (as an instant | any time you could cast an instant)": InstantSpeed(),
        "only once each turn": ONCE_A_TURN,
        "only once": ONCE,
        "(no more than | only) twice each turn": Uses(Number(2)),
    },
)
GRAMMAR.add("one_limit", "(no more than | only) <number> times each turn", Uses)
GRAMMAR.add("one_limit", "no more times each turn than <amount>", Uses)
GRAMMAR.add("one_limit", "only <window>", OnlyIf)
GRAMMAR.add("one_limit", "only (if | while) <condition>", OnlyIf)
GRAMMAR.add("limit_list", "<one_limit>", lambda limit: (limit,))
GRAMMAR.add("limit_list", "<limit_list> (, | and | , and) <one_limit>", lambda before, last: (*before, last))
GRAMMAR.table(
    "activators",
    {
        "any player": ANYTHING,
        "only your opponents": Opponents(),
        "only (~ 's | this creatures) owner": Named("owner", This()),
        "only the player ~ is attacking": Named("attacking", This()),
    },
)
GRAMMAR.add("limit", "activate [this ability] <limit_list>", lambda limits: limits)
GRAMMAR.add("limit", "you can't activate this ability <window>", lambda window: (OnlyIf(Negation(window)),))


@GRAMMAR.rule("limit", "<activators> may activate this ability [(but | and) <limit_list>]")
def _shared(who: Filter, limits: Limits | None) -> Limits:
    return (Activators(who), *(limits or ()))


GRAMMAR.table("whose_turn", {"their": "your"})

# X

GRAMMAR.add("x_limit", "x can't be 0", lambda: LeastX(1))
GRAMMAR.add("x_limit", "x can't be greater than <amount>", GreatestX)
GRAMMAR.table("x_limit", {"x can't be greater than the number of players in the game": GreatestX(Count(PLAYERS))})
GRAMMAR.add("x_limit", "spend only <color> [(and/or | or) <color>] mana on x", lambda a, b: ColoredX(a + (b or "")))
GRAMMAR.add("limit", "<x_limit>", lambda limit: (limit,))


@GRAMMAR.rule("limit", "x is <amount>")
def _defined(amount: Amount) -> Limits:
    return (DefinedX(amount),)


# Spells


def _on_casting(*limits: Limit) -> tuple[Ability, ...]:
    return (CastLimit(limits, zones=()),)


GRAMMAR.add("static", "<x_limit>", _on_casting)
GRAMMAR.add("static", "(cast | play) ~ <limit_list>", lambda limits: _on_casting(*limits))


@GRAMMAR.rule("static", "you can't (cast | play) ~ {if | unless} <condition>")
def _barred(word: str, condition: Condition) -> tuple[Ability, ...]:
    return _on_casting(OnlyIf(Negation(condition) if word == "if" else condition))


# A limit on the counters that an ability leaves


class _TopUp(Effect, frozen=True):
    """Put up to so many counters on the source, but none beyond a `total`."""

    kind: str
    most: Amount
    total: int = LARGEST_NUMBER

    def perform(self, run: Any) -> None:
        room = self.total - Stat(f"counter:{self.kind}", This()).evaluate(run)
        numbers = Listed(range(max(min(self.most.evaluate(run), room), 0), -1, -1))
        AddCounters(This(), self.kind, Number(run.choose(run.actor, "number", "How many?", numbers))).perform(run)
        if Stat(f"counter:{self.kind}", This()).evaluate(run) > max(self.total, self.total - room):
            raise NotUnderstoodError(f"an effect that adds counters, where it may only {self}")

    def __str__(self) -> str:
        total = f", to at most {self.total} in all" * (self.total < LARGEST_NUMBER)
        return f"put up to {self.most} {self.kind} counters on this card{total}"


class _InAll(Modifier, frozen=True):
    kind: str
    total: int

    def amend(self, earlier: Effect) -> Effect | None:
        return replace(earlier, total=self.total) if isinstance(earlier, _TopUp) and earlier.kind == self.kind else None

    def __str__(self) -> str:
        return f"it leaves at most {self.total} {self.kind} counters"


GRAMMAR.add("effect", "put up to x <counter_kind> counters on ~", lambda kind: _TopUp(kind, ChosenX()))
GRAMMAR.add(
    "effect",
    "this ability can't cause the total number of <counter_kind> counters on ~ to be greater than <count>",
    _InAll,
)
