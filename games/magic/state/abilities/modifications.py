"""The changes that continuous effects make to objects, each in its layer (613)."""

import re
from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache
from typing import Any, ClassVar

from msgspec.structs import replace

from .....model.amounts import Amount, Number
from .....model.bits import members
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.expressions import Expression
from .....model.filters import Filter, You
from .....model.records import EMPTY
from ...language.abilities import Ability, Keyword, Static
from ...language.compiled import read_abilities
from ...language.tokens import tokenize
from ...language.vocabulary import BASIC_LAND_TYPES, CARD_TYPES, CREATURE_TYPES, SUBTYPES, SUBTYPES_OF, SUPERTYPES
from ...language.vocabulary import COLORS as COLOR_LETTERS
from ..objects.chosen_words import COLOR_NAMES, with_choices_asked, with_choices_made
from ..objects.form import ABILITIES_LOST, NO_WORDS, Form
from ..objects.printed_forms import land_abilities

EVERY_CREATURE_TYPE = "every creature type"
ALL_ABILITIES = "all abilities"
# In a granted ability, the object that grants it (201.5a). As it is granted, that object's id is added.
GIVER = "the giver known as"
UNKNOWN_GIVER = f"{GIVER} such"
# With a mana cost, a restriction by which the controller of an effect may end it as a special action (116.2c).
ENDS_FOR = "stays so until you pay "
_QUALIFIED = ("protection from", "hexproof from")


class Layer(IntEnum):
    COPY = 1
    CONTROL = 2
    TEXT = 3
    TYPE = 4
    COLOR = 5
    ABILITY = 6
    BASE = 7
    BOOST = 8


class Modification(Expression, frozen=True, cache_hash=True):
    """One change to one object. `attributes` are those that it can alter."""

    layer: ClassVar[Layer]
    attributes: ClassVar[tuple[str, ...]]

    def fixed(self, context: Context) -> "Modification":
        """Return it with every amount and choice worked out. The affected object is the context's candidate."""
        return self.reworded(lambda words: with_choices_made(words, context))

    def decided(self, context: Context) -> "Modification":
        """Return it with the choices made that its controller makes on resolution."""
        return self.reworded(lambda words: with_choices_asked(words, context))

    def reworded(self, change: Callable[[str], str]) -> "Modification":
        """Return it with a change made to those of its words that could stand for a choice."""
        return self

    def apply(self, form: Form) -> Form:
        """Apply a modification that has been fixed."""
        raise NotImplementedError

    def stored(self) -> dict[str, Any]:
        """Return the keys that hold a fixed modification in a temporary effect."""
        raise NotImplementedError

    def could_change(self) -> tuple[str, ...]:
        """Return the attributes that are in doubt when it is not known whether, or how, it applies."""
        return self.attributes

    def overwrites(self) -> bool:
        """Say whether its order within its layer could matter."""
        return False


SIZE = ("power", "toughness", "base_power", "base_toughness")
ABILITIES = ("keyword", "guard", "granted")
TYPES = ("type", "subtype", "supertype", "types", "subtypes", "supertypes", "creature_types")
COLORS = ("color", "colors")
CHARACTERISTICS = (*SIZE, *ABILITIES, *TYPES, *COLORS, "name", "names", "mana_value", "cost", ABILITIES_LOST)


def _number(amount: Amount | None, context: Context) -> Any:
    return amount if amount is None or type(amount) is Number else Number(amount.evaluate(context))


def _value(amount: Amount | None, otherwise: Any = None) -> Any:
    return amount.value if isinstance(amount, Number) else otherwise


class Boost(Modification, frozen=True):
    layer = Layer.BOOST
    attributes = ("power", "toughness")
    power: Amount
    toughness: Amount

    def fixed(self, context: Context) -> Modification:
        if type(self.power) is Number and type(self.toughness) is Number:
            return self
        return Boost(_number(self.power, context), _number(self.toughness, context))

    def apply(self, form: Form) -> Form:
        return replace(form, boost=(form.boost[0] + _value(self.power), form.boost[1] + _value(self.toughness)))

    def stored(self) -> dict[str, Any]:
        return {"power": _value(self.power) or None, "toughness": _value(self.toughness) or None}

    def __str__(self) -> str:
        if type(self.power) is Number and type(self.toughness) is Number:
            return f"gets {self.power.value:+}/{self.toughness.value:+}"
        if self.power == self.toughness:
            return f"has its power and toughness changed by {self.power}"
        parts = {"power": self.power, "toughness": self.toughness}
        return "has " + " and ".join(f"its {word} changed by {by}" for word, by in parts.items() if by != Number(0))


class SetBase(Modification, frozen=True):
    layer = Layer.BASE
    attributes = SIZE
    power: Amount | None
    toughness: Amount | None

    def fixed(self, context: Context) -> Modification:
        return SetBase(_number(self.power, context), _number(self.toughness, context))

    def apply(self, form: Form) -> Form:
        return replace(form, power=_value(self.power, form.power), toughness=_value(self.toughness, form.toughness))

    def stored(self) -> dict[str, Any]:
        return {"base_power": _value(self.power), "base_toughness": _value(self.toughness)}

    def overwrites(self) -> bool:
        return True

    def __str__(self) -> str:
        if self.power == self.toughness:
            return f"has base power and toughness each {self.power}"
        parts = {"power": self.power, "toughness": self.toughness}
        return "has base " + " and ".join(f"{word} {value}" for word, value in parts.items() if value is not None)


class Switch(Modification, frozen=True):
    layer = Layer.BOOST
    attributes = ("power", "toughness")

    def apply(self, form: Form) -> Form:
        return replace(form, switched=not form.switched)

    def stored(self) -> dict[str, Any]:
        return {"switch": True}

    def __str__(self) -> str:
        return "has its power and toughness switched"


class Grant(Modification, frozen=True):
    """Abilities, as rules text: a keyword, or what was between quotation marks."""

    layer = Layer.ABILITY
    attributes = ABILITIES
    texts: tuple[str, ...]

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return tuple([ability for text in self.texts for ability in read_abilities(text)])

    def could_change(self) -> tuple[str, ...]:
        if all(text.startswith(_QUALIFIED) for text in self.texts):
            return ("guard",)
        return ("keyword", "guard") if all(isinstance(each, Keyword) for each in self.abilities) else ABILITIES

    def reworded(self, change: Callable[[str], str]) -> Modification:
        return Grant(tuple([change(text) if text.startswith(_QUALIFIED) else text for text in self.texts]))

    def fixed(self, context: Context) -> Modification:
        if not any(UNKNOWN_GIVER in text for text in self.texts):
            return Modification.fixed(self, context)
        id = context.board.roster.ids[context.source]
        if tokenize(id) != (id,):
            raise NotUnderstoodError(f"an ability that names {id!r}, an id that is not one word in lower case")
        return Grant(tuple([text.replace(UNKNOWN_GIVER, f"{GIVER} {id}") for text in self.texts])).fixed(context)

    def apply(self, form: Form) -> Form:
        return replace(form, granted_abilities=form.granted_abilities + self.abilities)

    def stored(self) -> dict[str, Any]:
        return {"gains": self.texts}

    def __str__(self) -> str:
        return "has " + ", ".join(text if text.islower() else f'"{text}"' for text in self.texts)


class Lose(Modification, frozen=True):
    """The loss of some keywords, by name, or of other abilities, by their text. With none, of every ability."""

    layer = Layer.ABILITY
    attributes = ABILITIES
    keywords: tuple[str, ...] = ()

    def apply(self, form: Form) -> Form:
        printed, land, granted = map(self._kept, (form.printed_abilities, form.land_abilities, form.granted_abilities))
        return replace(form, printed_abilities=printed, land_abilities=land, granted_abilities=granted)

    def could_change(self) -> tuple[str, ...]:
        return ABILITIES if self.keywords else (*ABILITIES, ABILITIES_LOST)

    def _kept(self, abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
        return tuple([a for a in abilities if self.keywords and _names_of(a).isdisjoint(self.keywords)])

    def stored(self) -> dict[str, Any]:
        return {"loses": tuple(sorted(self.keywords)) or (ALL_ABILITIES,)}

    def overwrites(self) -> bool:
        return True

    def __str__(self) -> str:
        return f"loses {', '.join(it if it.islower() else f'“{it}”' for it in self.keywords) or ALL_ABILITIES}"


def _names_of(ability: Ability) -> set[str]:
    return (
        {ability.name, ability.family}
        if isinstance(ability, Keyword)
        else {getattr(ability, "keyword", ""), ability.text}
    )


class ChangeTypes(Modification, frozen=True):
    """`add` and `remove` are supertypes, card types and subtypes.

    `replaces` names the sets that are emptied first: "card" for card types, or a card type for its subtypes.
    Until a type has been chosen, "chosen" stands for the set that it belongs to.
    """

    layer = Layer.TYPE
    attributes = (*TYPES, *SIZE)
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()

    def reworded(self, change: Callable[[str], str]) -> Modification:
        add = tuple(map(change, self.add))
        if add == self.add:
            return self
        kind = "land" if BASIC_LAND_TYPES.keys() & add else "card" if set(add) & set(CARD_TYPES) else "creature"
        return replace(self, add=add, replaces=tuple([kind if word == "chosen" else word for word in self.replaces]))

    def apply(self, form: Form) -> Form:
        added = set(self.add)
        if EVERY_CREATURE_TYPE in added:
            added = added - {EVERY_CREATURE_TYPE} | CREATURE_TYPES
        kept = form.types & {"instant", "sorcery"} if "card" in self.replaces else form.types
        types = kept.union(added.intersection(CARD_TYPES)).difference(self.remove)
        lost = _subtypes_of(form.types - types) - _subtypes_of(types) | _subtypes_of(frozenset(self.replaces))
        gained = added.difference(CARD_TYPES, SUPERTYPES, _subtypes_of(frozenset(CARD_TYPES)) - _subtypes_of(types))
        subtypes = form.subtypes.difference(lost, self.remove) | gained
        # A land that is set to a basic land type loses the abilities in its text (305.7).
        reset = "land" in self.replaces and not added.isdisjoint(BASIC_LAND_TYPES)
        return replace(
            form,
            supertypes=form.supertypes.union(added & SUPERTYPES).difference(self.remove),
            types=types,
            subtypes=subtypes,
            printed_abilities=() if reset else form.printed_abilities,
            land_abilities=land_abilities(types, subtypes),
        )

    def stored(self) -> dict[str, Any]:
        parts = {"adds_types": self.add, "removes_types": self.remove, "replaces_types": self.replaces}
        return {key: tuple(sorted(words)) for key, words in parts.items() if words}

    def could_change(self) -> tuple[str, ...]:
        of_lands = "land" in self.replaces or any(word in BASIC_LAND_TYPES or "chosen" in word for word in self.add)
        if of_lands:  # land types bring abilities and take them away
            return (*self.attributes, *ABILITIES, *([ABILITIES_LOST] if self.replaces else []))
        return self.attributes

    def overwrites(self) -> bool:
        return True  # even adding a type changes what other effects apply to

    def __str__(self) -> str:
        parts = [f"loses its {kind} types" for kind in self.replaces] + [f"is not {word}" for word in self.remove]
        added = " ".join(word.title() if word in SUBTYPES else word for word in self.add)
        return ", ".join([*parts, f"is {'' if self.replaces else 'also '}{added}"] if self.add else parts)


@lru_cache(maxsize=256)
def _subtypes_of(types: frozenset[str]) -> frozenset[str]:
    return NO_WORDS.union(*[SUBTYPES_OF.get(card_type, NO_WORDS) for card_type in types])


class SetColors(Modification, frozen=True):
    """With `keep`, in addition to its other colours."""

    layer = Layer.COLOR
    attributes = COLORS
    colors: tuple[str, ...]
    keep: bool = False

    def reworded(self, change: Callable[[str], str]) -> Modification:
        words = [word for words in self.colors for word in change(words).split(" and ")]
        return replace(self, colors=tuple([COLOR_LETTERS.get(word, word) for word in words]))

    def apply(self, form: Form) -> Form:
        return replace(form, colors=(form.colors if self.keep else NO_WORDS).union(self.colors))

    def stored(self) -> dict[str, Any]:
        return {"adds_colors" if self.keep else "colors": tuple(sorted(self.colors))}

    def overwrites(self) -> bool:
        return not self.keep

    def __str__(self) -> str:
        return f"is {'also ' * self.keep}{' and '.join(COLOR_NAMES.get(c, c) for c in self.colors) or 'colorless'}"


class SetName(Modification, frozen=True):
    layer = Layer.TEXT
    attributes = ("name", "names")
    name: str

    def apply(self, form: Form) -> Form:
        return replace(form, names=(self.name,))

    def stored(self) -> dict[str, Any]:
        return {"name": self.name}

    def overwrites(self) -> bool:
        return True

    def __str__(self) -> str:
        return f"is named {self.name}"


class Control(Modification, frozen=True):
    """A change of control. It is kept in the pieces themselves by `durations.refresh`, so it changes no form."""

    layer = Layer.CONTROL
    attributes = ("controller",)
    player: Filter = You()

    def player_id(self, context: Context) -> str | None:
        players = context.board.roster.players
        found = members(self.player.select(context, (1 << len(players)) - 1))
        if len(found) > 1:
            raise NotUnderstoodError(f"which one player is {self.player}")
        return players[found[0]] if found else None

    def overwrites(self) -> bool:
        return True

    def __str__(self) -> str:
        return f"is controlled by {self.player}"


# Words that mean something only from the standpoint of the text that says them.
REFERS = re.compile(r"~|\b(you|your|you've|opponents?|goaded|enchanted|equipped|chosen)\b")
_NAMES_SOURCE = re.compile(r"~|\b(enchanted|equipped|chosen)\b")


class Restrict(Modification, frozen=True):
    """A rule of combat or of untapping, in words. It is not an ability, and no play or resolution depends on it.

    Once fixed, it has the ids that the words mean by `you`, by ~ and by `that` object, which `referent` finds.
    """

    layer = Layer.BOOST
    attributes = ("restriction",)
    words: str
    you: str = ""
    source: str = ""
    that: str = ""
    referent: Filter | None = None

    def fixed(self, context: Context) -> Modification:
        if self.you or not (self.referent or REFERS.search(self.words)):
            return self
        ids, entry = context.board.roster.ids, getattr(context, "entry", None)
        left = () if entry is None else entry.state.get("departed", ())
        source = ids[context.source] if context.source >= 0 and _NAMES_SOURCE.search(self.words) else ""
        found = () if self.referent is None else context.board.roster.names(self.referent.find(context))
        if len(found) > 1:
            raise NotUnderstoodError(self.words)
        source, that = ("" if id in left else id for id in (source, "".join(found)))
        return Restrict(self.words, ids[context.controller], source, that)

    def apply(self, form: Form) -> Form:
        references = sorted((*form.references, (self.words, self.you, self.source, self.that)))
        return replace(form, restrictions=tuple(sorted({*form.restrictions, self.words})), references=tuple(references))

    def stored(self) -> dict[str, Any]:
        refers = EMPTY.merged({"you": self.you, "source": self.source, "that": self.that})
        return {"restrictions": (self.words,), "refers": refers or None}

    def __str__(self) -> str:
        return self.words


def retaining(modifications: tuple[Modification, ...]) -> tuple[Modification, ...]:
    """Return the modifications as they are when the text adds that the object is "still" what it was (205.1b)."""
    return tuple([replace(each, replaces=()) if isinstance(each, ChangeTypes) else each for each in modifications])


class Continuous(Static, frozen=True):
    """A static ability that modifies objects. One that `defines` a characteristic comes first in its layer."""

    objects: Filter
    modifications: tuple[Modification, ...]
    defines: bool = False

    def __str__(self) -> str:
        condition = "" if self.condition is None else f"while {self.condition}, "
        return f"{condition}[{self.objects}] {' and '.join(map(str, self.modifications))}"
