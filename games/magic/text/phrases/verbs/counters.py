"""Instructions that put, remove and move counters."""

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Number, Stat
from ......model.effects import Effect
from ......model.filters import Filter, You, any_of
from ....effects.counters import (
    AddCounters,
    AdjustCounters,
    CopyCounters,
    Distribute,
    DoubleCounters,
    MoveEachKind,
    PayAny,
    RemoveCounters,
)
from ....effects.flow import Either
from ....effects.moving import Counters, Exile
from ....effects.selections import PICKED, Actor, Selection, Some
from ....effects.verbs import in_order
from ....language.nouns import Pronoun, divided
from ...completing import THOSE_COUNTERS
from ...grammar import GRAMMAR
from .instructions import action, acts


def _add_counters(counters: Counters, objects: Filter) -> Effect | None:
    if len(counters) > 1 and isinstance(objects, Selection):
        return None
    return in_order(*[AddCounters(objects, kind, amount) for kind, amount in counters])


GRAMMAR.add("counters_placed", "<counter_lots> on <pick>", _add_counters)
GRAMMAR.add(
    "counters_placed", "another <counter_kind> counter on <pick>", lambda kind, objects: AddCounters(objects, kind, ONE)
)
GRAMMAR.add("counters_placed", "<counters_placed> (, | and | , and) <counters_placed>", in_order)
action("put* <counters_placed>", lambda effect: effect)
action(
    "put* [a number of] <counter_kind> counters on <pick> equal to <amount>",
    lambda kind, objects, amount: AddCounters(objects, kind, amount),
)
action(
    "put* a number of <counter_kind> counters equal to <amount> on <pick>",
    lambda kind, amount, objects: AddCounters(objects, kind, amount),
)
action("get* <energy_symbols>", lambda count: AddCounters(Actor(), "energy", Number(count)))
action("get* an amount of <energy_symbol> equal to <amount>", lambda _, count: AddCounters(Actor(), "energy", count))
action("get* <many> <energy_symbol>", lambda count, _: AddCounters(Actor(), "energy", count))
action("get* <counter_lot>", lambda lot: _add_counters(lot, Actor()))


@acts("put* [your choice of] <counter_lot> [, <counter_lot> ,] or <counter_lot> on <object>")
def _either_counter(first: Counters, second: Counters | None, last: Counters, objects: Filter) -> Effect:
    return Either(tuple([AddCounters(objects, *lot[0]) for lot in (first, second, last) if lot]))


action(
    "move* one or more [<counter_kind>] counters from <object> onto <object>",
    lambda kind, source, onto: RemoveCounters(source, kind or "", None, onto, up_to=True, least=1),
)
action(
    "move* a counter of each kind [not on <object>] from <object> onto <object>",
    lambda lacking, source, onto: MoveEachKind(source, onto, lacking or any_of()),
)


@acts("distribute* <many> <counter_kind> counters among <recipients>")
def _distribute(amount: Amount, kind: str, recipients: Filter) -> Effect | None:
    shared = divided(recipients, amount)
    return None if shared is None else AddCounters(shared, kind, None)


@acts("remove* ([{up to}] <many> | all) [<counter_kind>] (counter | counters) from <pick>")
def _remove_counters(up_to: str | None, amount: Amount | None, kind: str | None, objects: Filter) -> Effect:
    return RemoveCounters(objects, kind or "", amount, up_to=bool(up_to))


@acts("move* (<many> | all) [<counter_kind>] (counter | counters) from <object> onto <object>")
def _move_counters(amount: Amount | None, kind: str | None, source: Filter, onto: Filter) -> Effect:
    return RemoveCounters(source, kind or "", amount, onto)


action(
    "double* the number of (<counter_kind> counters | each kind of counter) on <objects>",
    lambda kind, objects: DoubleCounters(objects, kind or ""),
)

action("lose* all [<counter_kind>] counters", lambda kind: RemoveCounters(Actor(), kind or "", None))
action("put* <whose> counters on <object>", lambda model, objects: CopyCounters(objects, model))
action(
    "remove* any number of [<counter_kind>] counters from <object>",
    lambda kind, objects: RemoveCounters(objects, kind or "", None, up_to=True),
)
action(
    "move* any number of [<counter_kind>] counters from <object> onto <object>",
    lambda kind, source, onto: RemoveCounters(source, kind or "", None, onto, up_to=True),
)
action(
    "put* a <counter_kind> counter on <object> or remove* one from it",
    lambda kind, objects: Either((AddCounters(objects, kind, ONE), RemoveCounters(objects, kind, ONE))),
)
action(
    "pay* {any amount of | one or more} (<energy_symbol> | life)",
    lambda words, energy: PayAny("energy" if energy else "life", int(words == "one or more")),
)


GRAMMAR.add("bare", "give <players> <counter_lot>", lambda players, lot: _add_counters(lot, players))


action("lose* <counter_lot>", lambda lot: RemoveCounters(Actor(), *lot[0]))


action("remove* (those counters | them [all] | all of them)", lambda: RemoveCounters(THOSE_COUNTERS, "", None))
action(
    "put* <here> those counters on <object>", lambda at, objects: CopyCounters(objects, Pronoun(at, "role departed"))
)
action(
    "put* <whose> <counter_kind> counters on <object>",
    lambda model, kind, objects: AddCounters(objects, kind, Stat(f"counter:{kind}", model)),
)
action(
    "remove* a number of <counter_kind> counters equal to <amount> from <object>",
    lambda kind, amount, objects: RemoveCounters(objects, kind, amount),
)
action(
    "distribute* <many> <counter_kind> counters among any number of <description>",
    lambda amount, kind, among: Distribute(among.filter, kind, amount),
)
GRAMMAR.add(
    "effect",
    "for each kind of counter on <targeted> , give that permanent or player another counter of that kind",
    AdjustCounters,
)
GRAMMAR.add(
    "effect",
    "for each kind of counter on <targeted> , put another counter of that kind on it or remove one from it",
    lambda objects: AdjustCounters(objects, (1, -1)),
)


# One of several kinds

GRAMMAR.add("counter_kinds", "<counter_kind> , <counter_kind>", lambda *kinds: kinds)
GRAMMAR.add("counter_kinds", "<counter_kinds> , <counter_kind>", lambda before, kind: (*before, kind))


@acts("put* [your choice of] a <counter_kinds> , or <counter_kind> counter on <object>")
def _one_kind(before: tuple[str, ...], last: str, objects: Filter) -> Effect:
    return Either(tuple([AddCounters(objects, kind, ONE) for kind in (*before, last)]))


@acts("put* <counter_lot> and a counter from among <counter_kinds> , or <counter_kind> on <object>")
def _and_one_kind(lot: Counters, before: tuple[str, ...], last: str, objects: Filter) -> Effect:
    return in_order(AddCounters(objects, *lot[0]), _one_kind(before, last, objects))


action(
    "distribute* a number of <counter_kind> counters equal to <amount> among any number of <description>",
    lambda kind, amount, among: Distribute(among.filter, kind, amount),
)
action("remove* all of them from <object>", lambda _: RemoveCounters(THOSE_COUNTERS, "", None))
action(
    "remove* all but <count> <counter_kind> (counter | counters) from <object>",
    lambda kept, kind, holder: RemoveCounters(
        holder,
        kind,
        Arithmetic("greatest", (ZERO, Arithmetic("difference", (Stat(f"counter:{kind}", holder), Number(kept))))),
    ),
)
action("double* the number of each kind of counter you have", lambda: DoubleCounters(You()))


@acts("exile* <chosen> with a number of <counter_kind> counters on it equal to its <statistic>")
def _exiled_with_its_number(card: Filter, kind: str, what: str) -> Effect | None:
    return Exile(card, ((kind, Stat(what, PICKED)),)) if isinstance(card, Some) and card.most == ONE else None
