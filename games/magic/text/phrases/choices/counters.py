"""Counters "of that kind"."""

from ......model.amounts import ZERO, BoundNumber, Stat
from ......model.conditions import Compare
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import Filter
from ....effects.choices.counters import ChangeThatKind, ChooseCounter, ForEachKind, WithThatKind
from ....effects.counters import AddCounters
from ....effects.flow import Either
from ....language.nouns import Pronoun
from ...grammar import GRAMMAR
from ..verbs.instructions import action

_ONE_OF_THAT_KIND = "((a | an additional | another) counter of that kind | another of those counters)"

action("choose* a [kind of] counter on <pick>", ChooseCounter)
action("choose* a [kind of] counter on <targeted>", ChooseCounter)
GRAMMAR.add("counters_placed", f"{_ONE_OF_THAT_KIND} on <pick>", ChangeThatKind)
GRAMMAR.add("bare", f"give <recipients> {_ONE_OF_THAT_KIND}", ChangeThatKind)
action("remove* that counter from <object>", lambda holder: ChangeThatKind(holder, removes=True))
action(
    f"put* your choice of <counter_lot> or {_ONE_OF_THAT_KIND} on <object>",
    lambda lot, holder: Either((AddCounters(holder, *lot[0]), ChangeThatKind(holder))),
)
GRAMMAR.add("feature", "a counter of that kind on it", WithThatKind)


@GRAMMAR.rule("effect", "for each kind of counter (on | among) <objects> , <effect>", fallback=True)
def _for_each_kind(holders: Filter, effect: Effect) -> Effect | None:
    return ForEachKind(holders, effect) if any(isinstance(node, ChangeThatKind) for node in walk(effect)) else None


GRAMMAR.add(
    "with_counters",
    "with a number of <counter_kind> counters on it equal to <amount>",
    lambda kind, count: None if any(isinstance(node, Pronoun) for node in walk(count)) else ((kind, count),),
    fallback=True,
)
GRAMMAR.add(
    "predicate",
    "(don't | doesn't) have any <counter_kind> counters",
    lambda kind: lambda who: Compare(Stat(f"counter:{kind}", who), "=", ZERO),
)
GRAMMAR.add(
    "proviso",
    "<how_much> counters were removed this way",
    lambda how: Compare(BoundNumber("counters removed"), *how),
    fallback=True,
)
