"""Adding mana, and abilities that change what is added."""

from itertools import combinations

from msgspec.structs import replace

from ......model.amounts import ONE, Amount, Arithmetic, BoundNumber, Number
from ......model.effects import Effect, InOrder
from ......model.filters import Belonging, Filter, Named, Not, This, You, all_of
from ....costs.mana_types import ChosenColor, ColorsOf, CommanderColors, CouldProduce, Devotions, OneType, Producing
from ....effects.choosing import ChooseWord
from ....effects.modifiers import Modifier
from ....events.linked_exile import ExiledWithThis
from ....language.abilities import Ability
from ....language.mana import COLORS, TYPES, ManaCost
from ....language.nouns import BATTLEFIELD, Quantity
from ....state.abilities.mana_production import AddMana, ChangedMana, ExtraMana, KeepMana
from ...grammar import GRAMMAR

_ANY_COLOR = tuple(COLORS)
_IMPRINTED = ExiledWithThis()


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
GRAMMAR.table("palette", {"of any of the exiled (card 's | cards ') colors": AddMana((), palette=ColorsOf(_IMPRINTED))})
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


class _OfThatColor(Modifier, frozen=True):
    """Choosing a colour and adding mana of it are one choice."""

    adding: AddMana

    def amend(self, earlier: Effect) -> Effect | None:
        return self.adding if earlier == ChooseWord("color") else None

    def __str__(self) -> str:
        return str(self.adding)


GRAMMAR.add(
    "effect",
    "add an amount of mana of that color equal to your devotion to that color",
    lambda: _OfThatColor(AddMana((), palette=Devotions())),
)
GRAMMAR.add(
    "effect",
    "add (an amount of | one) mana of that color (equal to <amount> | for each <for_each>)",
    lambda amount, times: _OfThatColor(AddMana(_ANY_COLOR, amount or times)),
)
GRAMMAR.add(
    "effect",
    "[until end of {turn | combat} ,] (you | they) don't lose this mana as steps [and phases] end",
    lambda end: KeepMana(f"end_of_{end or 'turn'}"),
)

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
GRAMMAR.add(
    "static",
    f"whenever <tapped_for> mana of the chosen color , {_TAPPER_ADDS} one mana of that color",
    lambda objects: (ExtraMana(objects, of_type=ChosenColor()),),
)


@GRAMMAR.rule("static", "if <tapped_for> mana , it produces (twice | <count> times) as much of that mana instead")
def _multiplied(objects: Filter, times: int | None) -> tuple[Ability, ...]:
    return (ChangedMana(objects, times or 2),)


@GRAMMAR.rule(
    "static", "if <tapped_for> [<count> or more] mana , it produces <letters> instead of any other type and amount"
)
def _replaced(objects: Filter, least: int | None, letters: str) -> tuple[Ability, ...]:
    return (ChangedMana(objects, becomes=letters, least=least or 1),)


@GRAMMAR.rule("static", "if <tapped_for> mana , it produces (<letters> | colorless mana) instead of any other type")
def _recolored(objects: Filter, letter: str | None) -> tuple[Ability, ...]:
    return (ChangedMana(objects, becomes=letter or "C", same_amount=True),)


GRAMMAR.add("mana_count", "twice that much", lambda: Arithmetic("product", (Number(2), BoundNumber("that much"))))
GRAMMAR.table("palette", {"of any one color they choose": AddMana(_ANY_COLOR)})
GRAMMAR.add(
    "static",
    f"whenever <tapped_for> mana , {_TAPPER_ADDS} one mana of any type that <noun> token produced",
    lambda objects, _: (ExtraMana(objects),),
)
GRAMMAR.add(
    "static",
    f"whenever <tapped_for> mana while <condition> , {_TAPPER_ADDS} <added>",
    lambda objects, condition, adds: (ExtraMana(objects, adds, condition=condition),),
)


@GRAMMAR.rule("static", f"whenever <tapped_for> <letters> , {_TAPPER_ADDS} <letters>")
def _more_of_the_same(objects: Filter, made: str, more: str) -> tuple[Ability, ...] | None:
    return (ExtraMana(objects, of_type=OneType(made)),) if made == more and len(made) == 1 else None


@GRAMMAR.rule("quality", "that could produce <letters>")
def _able_to_produce(letter: str) -> Filter | None:
    return Producing(letter) if len(letter) == 1 else None
