"""Adding mana, restrictions on spending it, abilities that change it, and what was spent."""

from itertools import combinations

from msgspec.structs import replace

from .....model.amounts import ONE, ZERO, Amount, Arithmetic, BoundNumber, Number
from .....model.conditions import Compare, Condition, Conjunction, Negation
from .....model.effects import Effect, InOrder
from .....model.filters import ANYTHING, Belonging, Filter, Named, Not, This, You, all_of, any_of
from ...abilities import Ability
from ...paying.mana import COLORS, TYPES, ManaCost
from ...paying.production import (
    AddMana,
    AnyMana,
    ChangedMana,
    ChosenColor,
    ColorsOf,
    CommanderColors,
    CouldProduce,
    ExtraMana,
    KeepMana,
    Purpose,
    SpendOnly,
)
from ...paying.receipts import PARTICIPLES, CountersRemoved, ManaSpent, SpentStat, SpentWas
from ..grammar import GRAMMAR
from ..nouns import BATTLEFIELD, Description, Quantity

_ANY_COLOR = tuple(COLORS)


@GRAMMAR.rule("letters", "<mana>")
def _letters(mana: ManaCost) -> str | None:
    return "".join(mana.pips) if mana.pips and mana == ManaCost(0, mana.pips) and set(mana.pips) <= {*TYPES} else None


GRAMMAR.add("letter_list", "<letters>", lambda letters: (letters,))
GRAMMAR.add("letter_list", "<letter_list> , <letters>", lambda before, letters: (*before, letters))
GRAMMAR.add("letter_options", "<letters>", lambda letters: (letters,))
GRAMMAR.add("letter_options", "<letter_list> [,] (or | and/or) <letters>", lambda before, last: (*before, last))

# What follows "one mana", as the effect of adding one.
GRAMMAR.table(
    "palette",
    {
        "of any [one] color": AddMana(_ANY_COLOR),
        "of any [one] type": AddMana(tuple(TYPES)),
        "in any combination of colors": AddMana(_ANY_COLOR, mixed=True),
        "of the chosen color": AddMana((), palette=ChosenColor()),
        "of any color in your commander 's color identity": AddMana((), palette=CommanderColors()),
    },
)
GRAMMAR.add("palette", "in any combination of <letter_options>", lambda options: AddMana(options, mixed=True))
GRAMMAR.add("palette", "of any color among <objects>", lambda among: AddMana((), palette=ColorsOf(among)))
GRAMMAR.add("palette", "of any of <whose> colors", lambda whose: AddMana((), palette=ColorsOf(whose)))
GRAMMAR.add(
    "palette", "in any combination of <whose> colors", lambda whose: AddMana((), mixed=True, palette=ColorsOf(whose))
)


@GRAMMAR.rule("palette", "of any {color | type} [that] (<quantity> | <object>) could produce")
def _could_produce(kind: str, some: Quantity | None, named: Filter) -> AddMana:
    return AddMana((), palette=CouldProduce(some.filter if some else named, COLORS if kind == "color" else TYPES))


GRAMMAR.add("mana_count", "<number>", lambda number: number)
GRAMMAR.add("mana_count", "that much", lambda: BoundNumber("that much"))
GRAMMAR.add("added", "<letter_options>", AddMana)
GRAMMAR.add("added", "<mana_count> <letters>", lambda amount, letters: AddMana((letters,), amount))
GRAMMAR.add("added", "<mana_count> mana <palette>", lambda amount, adding: replace(adding, amount=amount))
GRAMMAR.add("added", "an amount of <letters> equal to <amount>", lambda letters, amount: AddMana((letters,), amount))
GRAMMAR.add("added", "[an amount of] mana <palette> equal to <amount>", lambda a, amount: replace(a, amount=amount))
GRAMMAR.add("added", "<letters> equal to <amount>", lambda letters, amount: AddMana((letters,), amount))
GRAMMAR.add("added", "<letters> or one mana <palette>", lambda first, a: replace(a, options=(first, *a.options)))
GRAMMAR.table("added", {"two mana of different colors": AddMana(tuple(map("".join, combinations(COLORS, 2))))})


@GRAMMAR.rule("added", "<mana_count> <letters> or <mana_count> <letters>")
def _so_much_of_either(amount: Amount, first: str, again: Amount, second: str) -> AddMana | None:
    return AddMana((first, second), amount) if amount == again else None


@GRAMMAR.rule("added", "<added> for each <for_each>")
def _for_each(adding: AddMana, times: Amount) -> AddMana | None:
    if adding.amount == ONE:
        return replace(adding, amount=times, mixed=len(adding.options) > 1)
    return replace(adding, amount=Arithmetic("product", (adding.amount, times))) if len(adding.options) == 1 else None


for _symbol, _verb in (("bare", "add"), ("third", "adds")):
    GRAMMAR.add(_symbol, f"{_verb} [an additional] <added>", lambda adding: adding)
    GRAMMAR.add(_symbol, f"{_verb} <added> and <added>", lambda *both: InOrder(both))
GRAMMAR.add(
    "effect",
    "for each color among <objects> , add one mana of that color",
    lambda among: AddMana((), palette=ColorsOf(among, every=True)),
)
GRAMMAR.add(
    "effect",
    "choose a color . add (an amount of | one) mana of that color (equal to <amount> | for each <for_each>)",
    lambda amount, times: AddMana(_ANY_COLOR, amount or times),
)
GRAMMAR.table(
    "effect",
    {"[until end of (turn | combat) ,] (you | they) don't lose this mana as steps [and phases] end": KeepMana()},
)

# What mana may be spent on


@GRAMMAR.rule("some", "[a | an] <description>")
def _some(found: Description) -> Filter | None:
    if found.couplings:
        return None
    return found.anywhere if found.zone in ("", "stack", "battlefield") else None


GRAMMAR.add("some", "<some> (or | and) (a | an) <description>", lambda first, found: any_of(first, found.anywhere))
GRAMMAR.table("some", {"~": This()})
GRAMMAR.add("purpose", "cast <some>", lambda spells: Purpose("cast", None if spells == ANYTHING else spells))
GRAMMAR.add("purpose", "activate (an ability | abilities) [of <some>]", lambda sources: Purpose("activate", sources))
GRAMMAR.add("purpose", "activate <some> abilities", lambda sources: Purpose("activate", sources))
GRAMMAR.add("purpose", "activate ~ 's abilities", lambda: Purpose("activate", This()))
GRAMMAR.add(
    "purpose", "activate [an] {equip | power-up} (ability | abilities)", lambda word: Purpose("activate", None, word)
)
GRAMMAR.add("purpose", "(pay a cost that contains | pay costs that contain) <symbol_in_cost>", lambda purpose: purpose)
GRAMMAR.table(
    "purpose",
    {
        "pay cumulative upkeep costs": Purpose("resolve", keyword="cumulative upkeep"),
        "unlock (a door | doors)": Purpose("special", keyword="unlock"),
        "foretell (a card from your hand | cards)": Purpose("special", keyword="foretell"),
    },
)


@GRAMMAR.rule("symbol_in_cost", "<mana_symbol>")
def _symbol_in_cost(mana: ManaCost) -> Purpose | None:
    return None if mana.generic else Purpose(symbol=mana.pips[0] if mana.pips else "X")


GRAMMAR.add("purposes", "<purpose>", lambda purpose: (purpose,))
GRAMMAR.add("purposes", "<purposes> (, | [,] or | [,] and) [to] <purpose>", lambda before, last: (*before, last))


@GRAMMAR.rule("effect", "spend this mana only to <purposes> [{, and that spell can't be countered}]")
def _spend_only(purposes: tuple[Purpose, ...], rider: str | None) -> Effect:
    return SpendOnly(purposes, uncounterable=bool(rider))


GRAMMAR.add("effect", "spend this mana only on costs that contain <symbol_in_cost>", lambda only: SpendOnly((only,)))
GRAMMAR.add("effect", "this mana can't be spent to <purposes>", lambda purposes: SpendOnly(purposes, never=True))


@GRAMMAR.rule(
    "static",
    "<players> (may | can) spend mana as though it were mana of any {color | type} [to <purposes>]",
    "<players> (may | can) spend mana of any {color | type} to <purposes>",
)
def _any_mana(players: Filter, kind: str, purposes: tuple[Purpose, ...] | None) -> tuple[Ability, ...] | None:
    if any(purpose.purpose == "cast" and purpose.objects == This() for purpose in purposes or ()):
        return None
    return (AnyMana(players, kind, purposes or (Purpose(),)),)


# Tapping for mana


@GRAMMAR.rule("tapped_for", "{you tap | a player taps | an opponent taps} <quantity> for")
def _someone_taps(who: str, found: Quantity) -> Filter:
    yours = Belonging("controller", You())
    return all_of(found.filter, yours if who == "you tap" else Not(yours) if "opponent" in who else None)


GRAMMAR.add("tapped_for", "<quantity> is tapped for", lambda found: found.filter)
GRAMMAR.add("tapped_for", "enchanted <noun> is tapped for", lambda _: all_of(BATTLEFIELD, Named("attached_to", This())))

_TAPPER_ADDS = "(add | (its controller | that player) adds) [an additional]"
GRAMMAR.add(
    "static", f"whenever <tapped_for> mana , {_TAPPER_ADDS} <added>", lambda objects, adds: (ExtraMana(objects, adds),)
)
GRAMMAR.add(
    "static",
    f"whenever <tapped_for> mana , {_TAPPER_ADDS} one [additional] mana of any type that <noun> produced",
    lambda objects, _: (ExtraMana(objects),),
)


@GRAMMAR.rule("static", "if <tapped_for> mana , it produces (twice | <count> times) as much of that mana instead")
def _multiplied(objects: Filter, times: int | None) -> tuple[Ability, ...]:
    return (ChangedMana(objects, times or 2),)


@GRAMMAR.rule(
    "static", "if <tapped_for> [<count> or more] mana , it produces <letters> instead of any other type and amount"
)
def _replaced(objects: Filter, least: int | None, letters: str) -> tuple[Ability, ...]:
    return (ChangedMana(objects, becomes=letters, least=least or 1),)


# What was spent

GRAMMAR.table("spent", {word: word for word in PARTICIPLES.values()})
GRAMMAR.add("the_spent", "the <spent> <core>", lambda participle, _: participle)
GRAMMAR.add("measure", "<the_spent> ('s | ') [total] <statistic>", lambda spent, what: SpentStat(what, spent))
GRAMMAR.add("measure", "the [total] <statistic> of <the_spent>", SpentStat)
GRAMMAR.add("countable", "[<counter_kind>] (counter | counters) removed this way", lambda _: CountersRemoved())


@GRAMMAR.rule("condition", "<the_spent> {was | wasn't} (<adjectives> | (a | an) <description>)")
def _spent_was(participle: str, verb: str, adjective: Filter | None, found: Description) -> Condition:
    was = SpentWas(participle, adjective or found.anywhere)
    return was if verb == "was" else Negation(was)


GRAMMAR.add("to_cast_it", "to cast <object>", lambda spell: spell)
GRAMMAR.add("countable", "(color | colors) of mana spent <to_cast_it>", lambda spell: ManaSpent(spell, colors=True))
GRAMMAR.add("countable", "mana spent <to_cast_it>", ManaSpent)
GRAMMAR.add("measure", "the amount of mana spent <to_cast_it>", ManaSpent)
GRAMMAR.add("mana_type", "<color>", lambda letter: letter)
GRAMMAR.table("mana_type", {"colorless": "C"})
GRAMMAR.add("condition", "no mana was spent <to_cast_it>", lambda spell: Compare(ManaSpent(spell), "=", ZERO))


@GRAMMAR.rule("condition", "<letters> {was | wasn't} spent <to_cast_it>")
def _was_spent(letters: str, verb: str, spell: Filter) -> Condition:
    each = [Compare(ManaSpent(spell, letter), ">=", Number(letters.count(letter))) for letter in dict.fromkeys(letters)]
    spent = each[0] if len(each) == 1 else Conjunction(tuple(each))
    return spent if verb == "was" else Negation(spent)


@GRAMMAR.rule("condition", "(at least <count> | <count> or more) [<mana_type>] mana was spent <to_cast_it>")
def _enough_was_spent(least: int | None, or_more: int, letter: str | None, spell: Filter) -> Condition:
    return Compare(ManaSpent(spell, letter or ""), ">=", Number(least or or_more))
