"""What mana may be spent on, and what was spent."""

from msgspec.structs import replace

from ......model.amounts import ZERO, BoundNumber, Number
from ......model.conditions import Compare, Condition, Conjunction, Disjunction, Negation
from ......model.effects import Effect
from ......model.filters import ANYTHING, Belonging, Filter, Tagged, This, You, all_of, any_of
from ....costs.optional_payments import MANA_PAID, JoinForces
from ....costs.receipts import PARTICIPLES
from ....events.linked_exile import ExiledEarlier
from ....language.abilities import Ability
from ....language.mana import ManaCost
from ....language.nouns import Description
from ....language.tags import STATE_COMMANDER, ZONE_COMMAND
from ....state.abilities.mana_production import AnyMana, Purpose, SpendOnly
from ....state.objects.printed_forms import FACE_DOWN_COSTS
from ....state.objects.receipts import CountersRemoved, ManaFrom, ManaSpent, SpentStat, SpentWas
from ...grammar import GRAMMAR

_COMMANDERS = any_of(Tagged(STATE_COMMANDER), Tagged(ZONE_COMMAND))
_TURNING_UP = tuple(Purpose("special", keyword=keyword) for keyword in (*FACE_DOWN_COSTS, "manifest"))

# What mana may be spent on


@GRAMMAR.rule("some", "[a | an] <description>")
def _some(found: Description) -> Filter | None:
    if found.couplings:
        return None
    return found.anywhere if found.zone in ("", "stack", "battlefield") else None


GRAMMAR.add("some", "<some> (or | and) (a | an) <description>", lambda first, found: any_of(first, found.anywhere))
GRAMMAR.table("some", {"~": This()})
GRAMMAR.add("purpose", "cast <some>", lambda spells: Purpose("cast", None if spells == ANYTHING else spells))
GRAMMAR.add(
    "purpose",
    "<purpose> from <origin>",
    lambda to, origin: replace(to, origin=origin) if to.purpose == "cast" else None,
)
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
        "cast (a kicked spell | kicked spells)": Purpose("cast", kicked=True),
        "cast your commander": Purpose("cast", origin=all_of(Belonging("owner", You()), _COMMANDERS)),
        "pay a disturb cost": Purpose("cast", keyword="disturb"),
        "pay cumulative upkeep costs": Purpose("resolve", keyword="cumulative upkeep"),
        "unlock (a door | doors)": Purpose("special", keyword="unlock"),
        "foretell (a card from your hand | cards)": Purpose("special", keyword="foretell"),
    },
)


@GRAMMAR.rule("symbol_in_cost", "<mana_symbol>")
def _symbol_in_cost(mana: ManaCost) -> Purpose | None:
    return None if mana.generic else Purpose(symbol=mana.pips[0] if mana.pips else "X")


GRAMMAR.add("kindred_purposes", "<purpose>", lambda purpose: (purpose,))
GRAMMAR.table("kindred_purposes", {"turn (a permanent | permanents | creatures) face up": _TURNING_UP})
GRAMMAR.add("purposes", "<kindred_purposes>", lambda purposes: purposes)
GRAMMAR.add("purposes", "<purposes> (, | [,] or | [,] and) [to] <kindred_purposes>", lambda before, last: before + last)
GRAMMAR.add("purposes", "<purposes> or a kicked spell", lambda before: (*before, Purpose("cast", kicked=True)))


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


# What was spent

_ELSE = {"exiled": ExiledEarlier()}


def _stat(attribute: str, participle: str) -> SpentStat:
    return SpentStat(attribute, participle, _ELSE.get(participle))


GRAMMAR.table("spent", {word: word for word in PARTICIPLES.values()})
GRAMMAR.add("the_spent", "the <spent> <core>", lambda participle, _: participle)
GRAMMAR.add("measure", "<the_spent> ('s | ') [total] <statistic>", lambda spent, what: _stat(what, spent))
GRAMMAR.add("measure", "the [total] <statistic> of <the_spent>", _stat)
GRAMMAR.add("countable", "[<counter_kind>] (counter | counters) removed this way", lambda _: CountersRemoved())


@GRAMMAR.rule("condition", "<the_spent> {was | wasn't} (<adjectives> | (a | an) <description>)")
def _spent_was(participle: str, verb: str, adjective: Filter | None, found: Description) -> Condition:
    was = SpentWas(participle, adjective or found.anywhere, _ELSE.get(participle))
    return was if verb == "was" else Negation(was)


GRAMMAR.add("to_cast_it", "to cast <object>", lambda spell: spell)
GRAMMAR.add("countable", "(color | colors) of mana spent <to_cast_it>", lambda spell: ManaSpent(spell, colors=True))
GRAMMAR.add("countable", "mana spent <to_cast_it>", ManaSpent)
GRAMMAR.add("measure", "the amount of mana spent <to_cast_it>", ManaSpent)
GRAMMAR.add("mana_type", "<color>", lambda letter: letter)
GRAMMAR.table("mana_type", {"colorless": "C"})
GRAMMAR.add("statement", "no mana was spent <to_cast_it>", lambda spell: Compare(ManaSpent(spell), "=", ZERO))


@GRAMMAR.rule("condition", "<letters> {was | wasn't} spent <to_cast_it>")
def _was_spent(letters: str, verb: str, spell: Filter) -> Condition:
    each = [Compare(ManaSpent(spell, letter), ">=", Number(letters.count(letter))) for letter in dict.fromkeys(letters)]
    spent = each[0] if len(each) == 1 else Conjunction(tuple(each))
    return spent if verb == "was" else Negation(spent)


@GRAMMAR.rule("condition", "(at least <count> | <count> or more) [<mana_type>] mana was spent <to_cast_it>")
def _enough_was_spent(least: int | None, or_more: int, letter: str | None, spell: Filter) -> Condition:
    return Compare(ManaSpent(spell, letter or ""), ">=", Number(least or or_more))


GRAMMAR.add(
    "statement",
    "at least <count> mana of the same color was spent <to_cast_it>",
    lambda least, spell: Disjunction(tuple([Compare(ManaSpent(spell, it), ">=", Number(least)) for it in "WUBRG"])),
)
GRAMMAR.add(
    "statement",
    "no colored mana was spent <to_cast_it>",
    lambda spell: Compare(ManaSpent(spell, colors=True), "=", ZERO),
)
GRAMMAR.add(
    "statement",
    "<how_much> colors of mana were spent <to_cast_it>",
    lambda how, spell: Compare(ManaSpent(spell, colors=True), *how),
)
GRAMMAR.add(
    "statement",
    "<how_much> <mana_from> was spent <to_cast_it>",
    lambda how, makers, spell: Compare(ManaFrom(spell, makers), *how),
)
GRAMMAR.add("mana_maker", "<description>", lambda kind: kind.anywhere if kind.plural else None)
GRAMMAR.add("countable", "<mana_from> that was spent <to_cast_it>", lambda makers, spell: ManaFrom(spell, makers))


GRAMMAR.add("effect", "you can't spend this mana to <purposes>", lambda purposes: SpendOnly(purposes, never=True))
GRAMMAR.table("purpose", {"pay the activation costs of ~ 's abilities": Purpose("activate", This())})
GRAMMAR.add(
    "static",
    "mana of any {color | type} can be spent to <purposes>",
    lambda kind, purposes: _any_mana(You(), kind, purposes) if purposes == (Purpose("activate", This()),) else None,
)

# Paying any amount
_ANY_AMOUNT = "may pay any amount of mana"
GRAMMAR.table(
    "effect",
    {
        f"starting with you , each player {_ANY_AMOUNT} | each player starting with you {_ANY_AMOUNT}": JoinForces(),
    },
)
GRAMMAR.table("measure", {"the total amount of mana paid this way": BoundNumber(MANA_PAID)})


GRAMMAR.table("purpose", {"gain a class level": Purpose("activate", keyword="class level")})
