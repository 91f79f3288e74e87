"""Numbers that text describes: "the number of ...", "its power", and what follows "for each"."""

from collections.abc import Callable

from ......model.amounts import ZERO, Amount, Arithmetic, BoundNumber, Count, Number, Stat
from ......model.conditions import Compare, Condition, Exists, IfElse, Negation, Where
from ......model.filters import Belonging, Bound, Candidate, Filter, Not, You, all_of
from ......model.formats.schema import LARGEST_NUMBER
from ....language.nouns import BATTLEFIELD, CARDS, PLAYERS, Description, Each, Pronoun, WhereX
from ....language.tags import COUNTER_ENERGY
from ....language.vocabulary import BASIC_LAND_TYPES, PERMANENT_TYPES
from ....plays.pricing import CommanderCasts
from ....state.objects.designations import StartingLife
from ....state.objects.measures import Greatest, ManaSymbols, MostAlike, PartySize, Variety
from ...completing import TIMES_RESOLVED
from ...grammar import GRAMMAR
from .descriptions import tagged

STARTING_LIFE = StartingLife()
_HAS_A_COST = Where(Compare(ManaSymbols("WUBRGCSX0123456789", Candidate()), ">", ZERO))


def _amount(pattern: str, build: Callable[..., Amount | None]) -> None:
    GRAMMAR.add("measure", pattern, build)


def _countable(pattern: str, build: Callable[..., Amount | None]) -> None:
    """Add something that follows both "for each" and "the number of"."""
    GRAMMAR.add("countable", pattern, build)


def _sum(*terms: Amount) -> Amount:
    return Arithmetic("sum", terms)


def _permanents(players: Filter) -> Filter:
    return all_of(BATTLEFIELD, Belonging("controller", players))


def party_of(players: Filter) -> Amount:
    return PartySize(all_of(_permanents(players), tagged("type", "creature")))


def _counters(kind: str | None, holders: Filter) -> Amount:
    return Stat(f"counter:{kind}" if kind else "counter_total", holders)


@GRAMMAR.rule("countable", "<anyone>")
def _how_many(description: Description) -> Amount | None:
    # "The number of cards" alone is the start of some longer phrase.
    return None if description.couplings or description.place == CARDS else Count(description.filter)


_countable(
    "of <here> (them | those <core>)",
    lambda place, found: Count(Pronoun(place, found.nouns[-1] if found else "", True)),
)
_countable("[<counter_kind>] (counter | counters) (on | among) <object>", _counters)
_countable("[<counter_kind>] (counter | counters) <player> (have | has)", _counters)
_countable("(creature | creatures) in <possessor> party", party_of)
_countable(
    "basic land (type | types) among <object>", lambda lands: Variety("subtypes", lands, tuple(BASIC_LAND_TYPES))
)
GRAMMAR.table(
    "attribute",
    {
        "color | colors": "colors",
        "card (type | types)": "types",
        "creature (type | types)": "creature_types",
        "mana (value | values)": "mana_value",
        "power | powers": "power",
        "name | names": "name",
    },
)
_countable("[different] <attribute> among <object>", Variety)
_countable("permanent (type | types) among <object>", lambda cards: Variety("types", cards, PERMANENT_TYPES))
_countable("of <whose> colors", lambda whose: Variety("colors", whose))
_countable("differently named <description>", lambda description: Variety("name", description.filter))
_countable("<color> mana (symbol | symbols) in the mana (cost | costs) of <object>", ManaSymbols)
_countable("<color> mana (symbol | symbols) in <whose> mana cost", ManaSymbols)
GRAMMAR.add("for_each", "<countable>", lambda amount: amount)
GRAMMAR.add("for_each", "<countable> and [for] each <countable>", _sum)
GRAMMAR.add(
    "for_each",
    "<count> <countable>",
    lambda size, amount: Arithmetic("quotient rounded down", (amount, Number(size))) if size else None,
)

_amount("the [total] number of <countable>", lambda amount: amount)
# The numbers of what was paid as a cost have rules of their own.
GRAMMAR.add(
    "measure",
    "<whose> [total] <statistic>",
    lambda whose, what: None if isinstance(whose, Each) and not whose.description.plural else Stat(what, whose),
    fallback=True,
)
GRAMMAR.add("measure", "the [total] <statistic> of <object>", Stat, fallback=True)
_amount("the (greatest | highest) <statistic> among <objects>", lambda what, among: Stat(what, among, "greatest"))
_amount("the (least | lowest) <statistic> among <object>", lambda what, among: Stat(what, among, "least"))
_amount("<possessor> (life total | life)", lambda whose: Stat("life", whose))
_amount(
    "the {highest | lowest} life total among [all] <player>",
    lambda word, who: Stat("life", who, "greatest" if word == "highest" else "least"),
)
_amount("(your | their) starting life total", lambda: STARTING_LIFE)
_amount(
    "half (your | their) starting life total", lambda: Arithmetic("quotient rounded down", (STARTING_LIFE, Number(2)))
)
_amount("<possessor> speed", lambda whose: Stat("speed", whose))
_amount(
    "<possessor> devotion to <color> [and <color>]", lambda whose, a, b: ManaSymbols(a + (b or ""), _permanents(whose))
)
_amount("that (much | many)", lambda: BoundNumber("that much"))
_amount("the [amount of] {damage dealt | damage prevented | life lost | life gained} this way", BoundNumber)
_amount("the result", lambda: BoundNumber("result"))
GRAMMAR.add(
    "countable",
    "[<counter_kind>] (counter | counters) removed this way",
    lambda _: BoundNumber("counters removed"),
    fallback=True,
)
_amount("<number>", lambda number: number)
_amount("twice <measure>", lambda amount: Arithmetic("product", (Number(2), amount)))
_amount("<count> times <measure>", lambda times, amount: Arithmetic("product", (Number(times), amount)))
_amount(
    "half [of] <measure> , rounded {up | down}",
    lambda amount, way: Arithmetic(f"quotient rounded {way}", (amount, Number(2))),
)

GRAMMAR.add("amount", "<measure>", lambda amount: amount)
GRAMMAR.add("amount", "<measure> plus <measure>", _sum)
GRAMMAR.add(
    "amount", "<measure> minus <measure>", lambda a, b: Arithmetic("greatest", (ZERO, Arithmetic("difference", (a, b))))
)

GRAMMAR.add("effect", "<effect> , where x is <amount>", WhereX)


@GRAMMAR.rule("comparison", "<relation> <whose> <statistic>")
def _than_each(relation: str, each: Filter, attribute: str) -> tuple[str, Amount] | None:
    if not isinstance(each, Each) or each.description.plural or each.description.other or relation == "=":
        return None
    if relation.startswith("<"):
        return relation, IfElse(Exists(each), Stat(attribute, each, "least"), Number(LARGEST_NUMBER))
    return relation, IfElse(Exists(each), Stat(attribute, each, "greatest"), Number(-LARGEST_NUMBER))


@GRAMMAR.rule("statement", "<whose> <statistic> is <relation> each other <described> 's <statistic>")
def _than_each_other(first: Filter, own: str, relation: str, kind: Description, attribute: str) -> Condition:
    rivals = Where(Negation(Compare(Stat(own, first), relation, Stat(attribute, Candidate()))))
    return Negation(Exists(all_of(kind.filter, Not(first), rivals)))


GRAMMAR.add(
    "amount",
    "<measure> or <measure> , whichever is {greater | less}",
    lambda one, other, way: Arithmetic("greatest" if way == "greater" else "least", (one, other)),
)
_countable("different mana (cost | costs) among <object>", lambda cards: Variety("cost", all_of(cards, _HAS_A_COST)))
_countable(
    "[different] (kind | kinds) of (counter | counters) (on | among) <object>", lambda of: Variety("counters", of)
)
_countable("(time | times) <object> has mutated", lambda creature: Stat("mutations", creature))
_countable("(card | cards) you put on top of your library", lambda: BoundNumber("left on top"))


# What a triggering event, or the instruction before, measured

_THAT_MUCH = BoundNumber("that much")
GRAMMAR.table(
    "measure",
    {
        "that [amount of] damage | the damage [dealt] | the amount of life you (gained | lost)": _THAT_MUCH,
        "the amount of damage (it | ~ | those creatures) dealt to that player": _THAT_MUCH,
    },
)
GRAMMAR.table(
    "countable",
    {
        "1 life (you | they) (gained | lost) | 1 damage dealt to them": _THAT_MUCH,
        "(card | cards) looked at while scrying this way": _THAT_MUCH,
        "1 life lost this way": BoundNumber("life lost"),
    },
)

_countable("colors <object> (is | was)", lambda subject: Variety("colors", subject))
_countable("card types <object> has", lambda subject: Variety("types", subject))
_countable("[<counter_kind>] counters <object> had on it", _counters)
_countable(
    "(time | times) you've cast (a | your) commander from the command zone this game", lambda: CommanderCasts(True)
)
_countable("times it's been cast from the command zone this game", CommanderCasts)
_countable("times this ability has resolved this turn", lambda: TIMES_RESOLVED)
_countable(
    "of <here> those <core> <quality>",
    lambda at, kind, quality: Count(all_of(Pronoun(at, kind.nouns[-1], True), quality)),
)
_amount("the amount of <energy_symbol> you have", lambda _: Stat(COUNTER_ENERGY, You()))
_amount(
    "the greatest number of <description> <some_player> controls",
    lambda kind, who: Greatest(all_of(PLAYERS, who), Count(all_of(kind.filter, Belonging("controller", Candidate())))),
)
_amount(
    "the greatest number of cards <some_player> discarded this way",
    lambda who: Greatest(all_of(PLAYERS, who), Count(all_of(Bound("discarded"), Belonging("owner", Candidate())))),
)
_amount(
    "the greatest number of <description> that have a creature type in common",
    lambda kind: MostAlike("creature_types", kind.filter),
)
_amount(
    "the greatest <statistic> and/or <statistic> among <objects>",
    lambda one, other, among: Arithmetic("greatest", (Stat(one, among, "greatest"), Stat(other, among, "greatest"))),
)


def difference(*sides: Amount) -> Amount:
    return Arithmetic("difference", (Arithmetic("greatest", sides), Arithmetic("least", sides)))


_amount("the difference between <measure> and <measure>", difference)
_amount(
    "the difference between <whose> power and [its] toughness",
    lambda whose: difference(Stat("power", whose), Stat("toughness", whose)),
)
