"""Numbers that are worked out from other numbers."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, ChosenX, Count, Number, Stat
from ......model.conditions import Compare, Condition, Conjunction, Exists, Where
from ......model.couplings import Different
from ......model.effects import Effect
from ......model.expressions import rewrite, walk
from ......model.filters import Belonging, Candidate, Not, This, You, all_of
from ....language.nouns import PLAYERS, Pronoun, Targeted
from ....state.objects.chosen_words import ChosenNumber
from ....state.objects.measures import ManaSymbols, MostAlike
from ....state.objects.receipts import CountersRemoved
from ...grammar import GRAMMAR


def _excess(amount: Amount, mark: Amount) -> Amount:
    return Arithmetic("greatest", (ZERO, Arithmetic("difference", (amount, mark))))


def _has_parity(amount: Amount, word: str) -> Condition:
    up, down = (Arithmetic(f"quotient rounded {way}", (amount, Number(2))) for way in ("up", "down"))
    return Compare(up, "=" if word == "even" else "!=", down)


GRAMMAR.table("count", {"one hundred": 100})
GRAMMAR.table("how_much", {"no more": ("=", ZERO)})
GRAMMAR.table("fraction", {"a tenth of": 10})
GRAMMAR.add("for_each", "<countable> (beyond | other than) the first", lambda amount: _excess(amount, ONE))
GRAMMAR.add(
    "for_each", "card fewer than <count> in <place>", lambda mark, place: _excess(Number(mark), Count(place[1]))
)
GRAMMAR.add("amount", "<measure> in excess of <measure>", _excess)
GRAMMAR.add("amount", "<measure> as this ability resolves", lambda amount: amount)
GRAMMAR.add("statement", "<amount> is {odd | even}", _has_parity)
GRAMMAR.add(
    "feature",
    "an {odd | even} number of counters on it",
    lambda word: Where(_has_parity(Stat("counter_total", Candidate()), word)),
)
GRAMMAR.add("countable", "<counter_kind> counters among players", lambda kind: Stat(f"counter:{kind}", PLAYERS))
GRAMMAR.add("countable", "counter removed", CountersRemoved)
GRAMMAR.add("countable", "<color> mana (symbol | symbols) in <whose> mana costs", ManaSymbols)
GRAMMAR.add(
    "measure",
    "the difference between <possessor> life totals",
    lambda players: Arithmetic("difference", (Stat("life", players, "greatest"), Stat("life", players, "least"))),
)
GRAMMAR.table("measure", {"the chosen number": ChosenNumber()})


@GRAMMAR.rule("effect", "<effect> , where x is <amount> as you activate this ability")
def _settled_on_activation(effect: Effect, _: Amount) -> Effect | None:
    """The number is not kept, so it may bear only on how many targets there are and on what they share."""
    rest = rewrite(effect, lambda node: node.description if isinstance(node, Targeted) else node)
    return effect if ChosenX() in walk(effect) and ChosenX() not in walk(rest) else None


GRAMMAR.add("countable", "of <here> the exiled cards", lambda at: Count(Pronoun(at, "exiled card", True)))
GRAMMAR.add(
    "counted",
    "<core> with <how_much> different mana values",
    lambda kind, how: (how, replace(kind, couplings=(Different("mana_value"),))),
)
GRAMMAR.add(
    "statement",
    "<count> or more of <here> those cards have the same name",
    lambda least, at: Compare(MostAlike("name", Pronoun(at, "card", True)), ">=", Number(least)),
)
GRAMMAR.add(
    "kind", "another <core>", lambda kind: all_of(kind.anywhere, Not(This())) if kind.zone == "battlefield" else None
)
GRAMMAR.add(
    "holding_of_each",
    "(a | an) <core> of each <family>",
    lambda kind, family: tuple([all_of(kind.filter, it) for it in family]),
)
GRAMMAR.add("holding_of_each", "<holding_of_each> and <holding_of_each>", lambda first, second: first + second)
GRAMMAR.add(
    "statement",
    "you control <holding_of_each>",
    lambda kinds: Conjunction(tuple([Exists(all_of(kind, Belonging("controller", You()))) for kind in kinds])),
)
