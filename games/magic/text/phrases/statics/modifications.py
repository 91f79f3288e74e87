"""What is said of an object that an effect modifies: its size, abilities, types, colours and restrictions."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, ChosenX, Number
from ......model.filters import ANYTHING, Filter, Opponents, You, all_of
from .....common.parser import Tokens
from ....language.abilities import Keyword
from ....language.nouns import Description
from ....language.tokens import marked_subtype
from ....language.vocabulary import (
    BASIC_LAND_TYPES,
    CARD_TYPES,
    COLORS,
    CREATURE_TYPES,
    LAND_TYPES,
    SUBTYPES,
    SUPERTYPES,
    plural,
)
from ....state.abilities.modifications import (
    EVERY_CREATURE_TYPE,
    Boost,
    ChangeTypes,
    Grant,
    Lose,
    Modification,
    Restrict,
    SetBase,
    SetColors,
    SetName,
    retaining,
)
from ....state.abilities.special_modifications import Deny, GrantOne, Share, TargetingRule
from ....state.declaring.targeting import Declarer, TargetingRestriction
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as

Changes = tuple[Modification, ...]
Size = tuple[Amount, Amount]

_IS = "(is | are | becomes | become | 's)"
_HAS = "(has | have | gains | gain)"
_SIZE = re.compile(r"(\d{1,6}|x)/(\d{1,6}|x)")
_SIZE_CHANGE = re.compile(r"([+-](?:\d{1,6}|x))/([+-](?:\d{1,6}|x))")
_TYPE_WORDS = {form: word for word in (*SUPERTYPES, *CARD_TYPES, *SUBTYPES) for form in (plural(word), word)}


def _amount(text: str) -> Amount:
    if "x" not in text:
        return Number(int(text))
    return _times(Number(-1), ChosenX()) if text.startswith("-") else ChosenX()


def _times(factor: Amount, amount: Amount) -> Amount:
    return ZERO if factor == ZERO else amount if factor == ONE else Arithmetic("product", (factor, amount))


def _pair(pattern: re.Pattern[str], token: str) -> Size | None:
    match = pattern.fullmatch(token)
    return (_amount(match[1]), _amount(match[2])) if match else None


def _change(pattern: str, *modifications: Modification) -> None:
    GRAMMAR.table("one_change", {pattern: modifications})


GRAMMAR.terminal("printed_size", lambda token: _pair(_SIZE, token))
GRAMMAR.terminal("size_change", lambda token: _pair(_SIZE_CHANGE, token))
GRAMMAR.add("modification", "[each | also] <one_change>", lambda changes: changes)
GRAMMAR.add("modification", "<modification> (and | , | , and) <one_change>", lambda first, more: first + more)

# Size


@GRAMMAR.rule("boost", "[an additional] <size_change> [for each <for_each>]")
def _boost(size: Size, times: Amount | None) -> Changes:
    return (Boost(*size) if times is None else Boost(_times(size[0], times), _times(size[1], times)),)


GRAMMAR.add("one_change", "(gets | get) <boost> [and <boost>]", lambda first, second: first + (second or ()))
GRAMMAR.add("base_size", "base power and [base] toughness <printed_size>", lambda size: SetBase(*size))
GRAMMAR.add("base_size", "[base] power and [base] toughness each equal to <amount>", lambda both: SetBase(both, both))
GRAMMAR.add("base_size", "base power (<number> | equal to <amount>)", lambda n, amount: SetBase(n or amount, None))
GRAMMAR.add("base_size", "base toughness (<number> | equal to <amount>)", lambda n, amount: SetBase(None, n or amount))

# Abilities

GRAMMAR.add("thing_had", "<ability_text>", lambda text: Grant((text,)))
GRAMMAR.add("thing_had", "<base_size>", lambda size: size)
GRAMMAR.table("thing_had", {"all creature types": ChangeTypes((EVERY_CREATURE_TYPE,))})
GRAMMAR.add("things_had", "<thing_had>", lambda thing: (thing,))
GRAMMAR.add("one_change", f"{_HAS} <things_had>", lambda things: things)
GRAMMAR.add("ability_options", "<ability_text>", lambda text: (text,))
GRAMMAR.add("ability_options", "<ability_options> , <ability_text>", lambda before, text: (*before, text))


@GRAMMAR.rule("things_had", "<things_had> (, | and | , and) <thing_had>")
def _also_had(before: Changes, thing: Modification) -> Changes:
    last = before[-1]
    if isinstance(last, Grant) and isinstance(thing, Grant):
        return (*before[:-1], Grant(last.texts + thing.texts))
    return (*before, thing)


@GRAMMAR.rule("one_change", "(gains | gain) your choice of <ability_options> [,] or <ability_text>")
def _gains_one(before: tuple[str, ...], last: str) -> Changes:
    return (GrantOne((*before, last)),)


@GRAMMAR.rule("one_change", "(gains | gain) <keyword> or from the color of your choice")
def _gains_either_protection(keyword: Keyword) -> Changes | None:
    options = (keyword.text, *[f"protection from {color}" for color in COLORS])
    return (GrantOne(options),) if keyword.name == "protection" else None


@GRAMMAR.rule("one_change", "(loses | lose) <keywords>")
def _loses(keywords: tuple[Keyword, ...]) -> Changes | None:
    return None if any(each.quality for each in keywords) else (Lose(tuple([each.name for each in keywords])),)


@GRAMMAR.rule("modification", "<modification> (and | , | , and) [it] (loses | lose) all other {abilities | card types}")
def _loses_the_rest(before: Changes, what: str) -> Changes | None:
    return (Lose(), *before) if what == "abilities" else _only_those_types(before, "card")


def only_those_card_types(changes: Changes) -> Changes | None:
    return _only_those_types(changes, "card")


def _only_those_types(changes: Changes, *sets: str) -> Changes | None:
    typed = [each for each in changes if isinstance(each, ChangeTypes)]
    if len(typed) != 1:
        return None
    only = replace(typed[0], replaces=tuple(sorted({*typed[0].replaces, *sets})))
    return tuple([only if each is typed[0] else each for each in changes])


@GRAMMAR.rule(
    "modification",
    "<modification> [,] and [it] (loses | lose) all other (card types and abilities | abilities and card types)",
    "<modification> [,] and [it] (loses | lose) all other abilities , card types , and creature types",
)
def _loses_everything_else(before: Changes) -> Changes | None:
    return _only_those_types((Lose(), *before), "card", "creature")


@GRAMMAR.rule("one_change", "can't have [or gain] <keyword> [or <keyword>]")
def _denied(*keywords: Keyword | None) -> Changes:
    return (Deny(tuple([keyword.name for keyword in keywords if keyword])),)


GRAMMAR.add("one_change", f"{_HAS} all activated abilities of <objects>", lambda donors: (Share(donors),))
_change("(loses | lose) all abilities", Lose())
_change("(loses | lose) protection", Lose(("protection",)))
_change("(loses | lose) all creature types", ChangeTypes(replaces=("creature",)))
_change("(loses | lose) all land types", ChangeTypes(replaces=("land",)))
_change("(loses | lose) all land types and abilities", ChangeTypes(replaces=("land",)), Lose())

# Types and colours


class _Identity(NamedTuple):
    """What an object is said to be. `colors` is None when they are not given."""

    size: Size | None = None
    colors: tuple[str, ...] | None = None
    words: tuple[str, ...] = ()


GRAMMAR.terminal("type_word", lambda word: _TYPE_WORDS.get(word) or marked_subtype(word))
GRAMMAR.add("type_words", "<type_word>", lambda word: (word,))
GRAMMAR.add("type_words", "<type_words> [, | and | , and] <type_word>", lambda before, word: (*before, word))
GRAMMAR.add("color_words", "<color>", lambda color: (color,))
GRAMMAR.add("color_words", "<color_words> (, | and | , and) <color>", lambda before, color: (*before, color))
GRAMMAR.table("color_words", {"colorless": (), "all colors": tuple(COLORS.values())})
GRAMMAR.add(
    "color_words",
    "{the chosen color | the color of your choice | the color or colors of your choice}",
    lambda words: (words,),
)
GRAMMAR.table("color_words", {"that color": ("the chosen color",)})
GRAMMAR.add("identity", "<color_words>", lambda colors: _Identity(colors=colors))
GRAMMAR.table(
    "identity",
    {
        "every creature type | all creature types": _Identity(words=(EVERY_CREATURE_TYPE,)),
        "every non basic land type": _Identity(words=tuple(sorted(LAND_TYPES.difference(BASIC_LAND_TYPES)))),
        "that type": _Identity(words=("the chosen type",)),
        "every land type": _Identity(words=tuple(sorted(LAND_TYPES))),
        "every basic land type": _Identity(words=("plains", "island", "swamp", "mountain", "forest")),
        **{
            words: _Identity(words=(words,))
            for words in ("the chosen type", "the creature type of your choice", "the basic land type of your choice")
        },
    },
)


@GRAMMAR.rule("identity", "[a | an] [{legendary}] [<printed_size>] [<color_words>] <type_words>")
def _identity(legendary: str | None, size: Size | None, colors: tuple[str, ...] | None, words: Tokens) -> _Identity:
    return _Identity(size, colors, (legendary, *words) if legendary else words)


def _replaced_by(words: Tokens) -> tuple[str, ...]:
    """Return the sets of types that naming these replaces (205.1a-b)."""
    types = set(words).intersection(CARD_TYPES)
    replaces = ["card"] if types and types != {"artifact", "creature"} else []
    if not CREATURE_TYPES.isdisjoint(words) or "the creature type of your choice" in words:
        replaces.append("creature")
    if not LAND_TYPES.isdisjoint(words) or "the basic land type of your choice" in words:
        replaces.append("land")
    return (*replaces, "chosen") if "the chosen type" in words else tuple(replaces)


@GRAMMAR.rule("new_self", "<identity> [with <things_had>]")
def _new_self(identity: _Identity, things: Changes | None) -> Changes:
    parts = [
        ChangeTypes(identity.words, replaces=_replaced_by(identity.words)) if identity.words else None,
        None if identity.colors is None else SetColors(identity.colors),
        None if identity.size is None else SetBase(*identity.size),
    ]
    return (*[part for part in parts if part is not None], *(things or ()))


@GRAMMAR.rule(
    "new_self",
    "<new_self> in addition to (its | their) other"
    " {types | creature types | land types | card types | colors | colors and types | colors and creature types}"
    " [with <things_had>]",
)
def _in_addition(changes: Changes, what: str, things: Changes | None) -> Changes:
    if "colors" in what:
        changes = tuple([replace(each, keep=True) if isinstance(each, SetColors) else each for each in changes])
    return (retaining(changes) if "types" in what else changes) + (things or ())


@GRAMMAR.rule("new_self", "<new_self> (that's | that are | that is) still [a | an] <type_word>")
def _still(changes: Changes, _: str) -> Changes:
    return retaining(changes)


@GRAMMAR.rule("one_change", "(isn't | aren't | is no longer | are no longer | 's not | is not) [a | an] <type_word>")
def _is_not(word: str) -> Changes:
    return (ChangeTypes(remove=(word,)),)


GRAMMAR.add("one_change", f"{_IS} <new_self>", lambda changes: changes)
GRAMMAR.add("one_change", f"{_IS} also <new_self>", retaining)

# Rules of combat and untapping

_RESTRICTIONS = (
    "can't block | can't attack | can't be blocked | can block | can attack | must be blocked | can only attack"
    " | attacks each combat | attack each combat | blocks each combat | block each combat | attacks or blocks"
    " | assigns combat damage | assign combat damage | assigns no combat damage | doesn't untap during"
    " | don't untap during"
)
# Words after which a restriction may have ended, or that could hide a target, a cost or a duration.
_BEYOND_A_RESTRICTION = frozenset(
    {",", "and", "target", "targets", "turn", "until", "next", "combat", "activate", "activated", "cast", "crew"}
    | {"then", "where", "x", "for", "long", "if", "transform", "become", "be"}
)


@GRAMMAR.rule("restriction", f"{{{_RESTRICTIONS}}} [<some_words>] [{{if able}}]")
def _restriction(start: str, words: Tokens | None, ending: str | None) -> Restrict | None:
    if words and not _BEYOND_A_RESTRICTION.isdisjoint(words):
        return None
    return Restrict(spell_out((start, *(words or ()), *([ending] if ending else []))))


GRAMMAR.add("one_change", "<restriction>", lambda restriction: (restriction,))
_change(
    "can't block and can't be blocked | can't block or be blocked",
    Restrict("can't block"),
    Restrict("can't be blocked"),
)
GRAMMAR.add(
    "one_change",
    "can block an additional [<one_word>] {creature | creatures} each combat",
    lambda number, noun: (Restrict(" ".join(("can block an additional", *(number or ()), noun, "each combat"))),),
)
_change("attacks or blocks each combat if able", Restrict("attacks or blocks each combat if able"))
_change("(is | are) goaded", Restrict("is goaded"))

# Rules of targeting


@GRAMMAR.rule("one_change", "{can't be the | can be the} (target | targets) of <some_words>")
def _guard(start: str, rest: Tokens) -> Changes | None:
    words = (*start.split(), "target", "of", *rest)
    return (TargetingRule(spell_out(words)),) if read_as("barrier", words) else None


GRAMMAR.table("declarer", {"your opponents control": Declarer(Opponents()), "you control": Declarer(You())})
GRAMMAR.add("barred", "spells (or | and) abilities", lambda: TargetingRestriction(ANYTHING, ANYTHING))
GRAMMAR.add("barred", "abilities", lambda: TargetingRestriction(None, ANYTHING))


def _qualities_of(kind: Description, noun: str) -> Filter | None:
    return kind.qualities if kind.plural and noun in kind.nouns and not kind.other else None


@GRAMMAR.rule("barred", "<core>")
def _barred_spells(spells: Description) -> TargetingRestriction | None:
    quality = _qualities_of(spells, "spell")
    return None if quality is None or "ability" in spells.nouns else TargetingRestriction(quality, None)


@GRAMMAR.rule("barred", "[<core> [<declarer>] or] abilities from <core>")
def _barred_sources(
    spells: Description | None, whose: Filter | None, sources: Description
) -> TargetingRestriction | None:
    barred = _barred_spells(spells) if spells else TargetingRestriction(None, None)
    quality = _qualities_of(sources, "source")
    if barred is None or quality is None:
        return None
    return TargetingRestriction(barred.spells and all_of(barred.spells, whose), quality)


def _narrowed(barrier: TargetingRestriction, whose: Filter | None) -> TargetingRestriction:
    spells, abilities = (None if part is None else all_of(part, whose) for part in (barrier.spells, barrier.abilities))
    return TargetingRestriction(spells, abilities)


GRAMMAR.add("barrier", "can't be the target of <barred> [<declarer>]", _narrowed)


@GRAMMAR.rule("barrier", "can be the target of <barred> [<declarer>] as though (it | they) didn't have hexproof")
def _lifted(barrier: TargetingRestriction, whose: Filter | None) -> TargetingRestriction:
    return replace(_narrowed(barrier, whose), lifts_hexproof=True)


GRAMMAR.table("thing_had", {"all basic land types": ChangeTypes(tuple(BASIC_LAND_TYPES))})
GRAMMAR.add("ability_text", "{protection | hexproof} from that color", "{} from the chosen color".format)
_change("(has | have) no abilities", Lose())
GRAMMAR.add("new_self", "<new_self> named <card_name>", lambda changes, name: (*changes, SetName(name)))
