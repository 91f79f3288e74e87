"""Compiled text in plain words."""

import re
from string import capwords
from typing import cast

from ....model.abilities import Mode, Script, Slot
from ....model.amounts import ONE, ZERO, Amount, Arithmetic, Number, Stat
from ....model.conditions import ALWAYS, Compare, Where
from ....model.effects import NOTHING, UnreadEffect
from ....model.expressions import Expression
from ....model.filters import ANYTHING, AllOf, AnyOf, Belonging, Filter, Not, Tagged, Target, This
from ..effects.choosing import Pick, PickAlike, PickEnd, PickPile, PickUnlike, PickWithin
from ..language.abilities import Ability
from ..language.continuous import UnreadContinuous
from ..language.costs import ActionCost, ChakraCost
from ..language.facts import Is
from ..language.filters import PLAYERS, USER, Called, Linked, MainTarget, Measured, Noted, Noting, TeamOf
from ..language.tags import (
    ACTION_ACTIVATE,
    ACTION_TRIGGER,
    ARRIVED_THIS_TURN,
    BATTLE_OPPOSED,
    FACING_UP,
    MARK_TRACKED,
    PLACE_BACK,
    PLACE_HEAD,
    SIDE_ATTACKING,
    SIDE_BLOCKING,
    STATUS_HEALTHY,
    STATUS_INJURED,
    TEAM_ALONE,
    TEXT_NEGATED,
    TEXT_NONE,
    ZONE_BATTLEFIELD,
    ZONE_PLAY,
    ZONE_STACK,
)
from ..language.vocabulary import AREA_NAMES

_ADJECTIVES = {
    STATUS_INJURED: "injured",
    STATUS_HEALTHY: "healthy",
    PLACE_HEAD: "Head",
    PLACE_BACK: "Back",
    SIDE_ATTACKING: "attacking",
    SIDE_BLOCKING: "blocking",
    BATTLE_OPPOSED: "Battling",
    FACING_UP: "face-up",
    MARK_TRACKED: "Tracked",
    ACTION_ACTIVATE: "activated",
    ACTION_TRIGGER: "triggered",
}
_STATES = {
    ZONE_PLAY: "in play",
    ZONE_BATTLEFIELD: "on the Battlefield",
    ZONE_STACK: "on the chain",
    TEAM_ALONE: "alone in its Team",
    ARRIVED_THIS_TURN: "put in play this turn",
    TEXT_NONE: "without effect text",
    TEXT_NEGATED: "with negated text",
}
_STATE_OF_KIND = {
    "attribute": 'with the "{}" Combat Attribute',
    "name": "named {}",
    "title": "with the effect ⟦{}⟧",
    "requires": 'requiring "{}"',
    "aim": 'with the Target line "{}"',
    "origin": "of a {}",
    "played from": "played from the {}",
    "mark": "at an {}",
}
_BOUNDS = {"=": "{}", "<": "less than {}", "<=": "{} or less", ">": "more than {}", ">=": "{} or more"}
_NUMBERS = {
    "mental": "Mental Power",
    "entrance": "Entrance cost",
    "hand_cost": "Hand cost",
    "cost": "total cost",
    "cost_symbols": "number of symbols in the cost",
    "symbols": "number of symbols",
    "opposing": "opposing Team",
}
_NOUN_OF_TAG = {"type": "{}", "trait": '"{}"', "symbol": "{}"}


class _Words(Filter, frozen=True):
    """Stands in a tree for a part that has been put in words."""

    text: str

    def __str__(self) -> str:
        return self.text


def attribute_words(attribute: str) -> str:
    plain = attribute.removeprefix("printed_")
    return "printed " * (plain != attribute) + _NUMBERS.get(plain, plain.replace("_", " ").title())


def tag_words(tag: str) -> str:
    """Say what an object with a tag is, to follow "it is"."""
    kind, _, value = tag.partition(":")
    if kind in ("controller", "owner", "team"):
        return {"controller": "controlled by {}", "owner": "owned by {}", "team": "in {}"}[kind].format(value)
    if kind in _NOUN_OF_TAG or kind == "place":
        words = _adjective(Tagged(tag)) + {"type": "", "place": " Ninja"}.get(kind, " card")
        return f"{'an' if value[0] in 'aeiou' else 'a'} {words}"
    words = _ADJECTIVES.get(tag) or _state(Tagged(tag))
    return f"a card {words}" if words.startswith(("with", "requiring")) else words


def in_words(node: Expression) -> str:
    # The language's own `str` puts brackets round every filter.
    return re.sub(r"[][]", "", _worded(node)).replace("⟦", "[").replace("⟧", "]")


def _worded(node: Expression) -> str:
    match node:
        case PickEnd() | PickPile():
            return str(node)
        case Slot(instead=(condition, slot)):
            return f"if {_worded(condition)}, {_worded(slot)}"
        case Slot(objects, least, most, every):
            counted = f"all {_noun(objects)}" if every else _counted(least, most, objects)
            shares = [f"sharing {_worded(node.divides)}"] if node.divides else []
            return ", ".join([counted, *map(str, node.couplings), *shares])
        case PickWithin(among, least, most, _, limit):
            return f"{_counted(least, most, among)}, with a total Entrance cost of {_worded(limit)} or less"
        case PickAlike(among, least, most, _, attribute, alike):
            return f"{_counted(least, most, among)}, with {'the same' if alike else 'a different'} {attribute}"
        case PickUnlike(among, least, most):
            return f"{_counted(least, most, among)}, with different names"
        case Pick(among, least, most, random):
            return f"{_counted(least, most, among)}{' at random' * random}"
        case UnreadEffect() | UnreadContinuous() | ActionCost():
            return str(node).replace("[", "⟦").replace("]", "⟧")
        case Noting(name, part):
            return f"{_worded(part)} (called the {name})"
        case Is(objects, description):
            return f"{_worded(objects)} is {_description(description)}"
        case Compare(left, comparison, right) if comparison in _BOUNDS:
            return f"{_worded(left)} is {_BOUNDS[comparison].format(_worded(right))}"
        case Stat(attribute, objects, operation):
            return f"the {f'{operation} ' * (operation != 'sum')}{attribute_words(attribute)} of {_worded(objects)}"
        case Arithmetic("product", (Number(-1), size)):
            return f"minus {_worded(size)}"
        case AnyOf(parts) if not _is_description(node):
            return " and ".join(map(_worded, parts))
        case Filter() if _is_description(node):
            return _noun(node)
    return str(_with_words(node))


def _with_words(node: Expression) -> Expression:
    def stand_in(child: object) -> object:
        if type(child) is tuple:
            return tuple(map(stand_in, child))
        plain = (
            not isinstance(child, Expression) or isinstance(child, Number | ChakraCost) or child in (NOTHING, ALWAYS)
        )
        if plain or isinstance(child, Ability | Script | Mode):
            return _with_words(child) if isinstance(child, Ability | Script | Mode) else child
        return _Words(_worded(cast(Expression, child)))

    return type(node)(**{name: stand_in(getattr(node, name)) for name in node.__struct_fields__})


def _is_description(objects: Filter) -> bool:
    if isinstance(objects, AnyOf):
        return objects != AnyOf((PLAYERS,)) and all(map(_is_description, objects.parts))
    return isinstance(objects, AllOf | Tagged | Not | Called | Belonging | Measured | TeamOf | Where | Linked)


def _counted(least: Amount, most: Amount | None, among: Filter) -> str:
    if most == ONE and among == USER:
        return "the user"
    low, high = _worded(least), most and _worded(most)
    number = low if least == most else f"up to {high}" if high and least == ZERO else f"{low} to {high}"
    number = number if high else "any number of" if least == ZERO else f"{low} or more"
    if not _is_description(among):
        return f"{number.removesuffix(' of')} of {_worded(among)}"
    return f"{number} {_noun(among, plural=most != ONE)}"


def _kinds(objects: Filter) -> list[str]:
    """Return the nouns that a filter stands for, if that is all that it says."""
    if isinstance(objects, AnyOf):
        each = [_kinds(part) for part in objects.parts]
        return [noun for nouns in each for noun in nouns] if all(each) else []
    if objects == PLAYERS:
        return ["player"]
    return [objects.tag[5:].title()] if isinstance(objects, Tagged) and objects.tag.startswith("type:") else []


def _noun(objects: Filter, plural: bool = True) -> str:
    parts = objects.parts if isinstance(objects, AllOf) else (objects,)
    if isinstance(objects, AnyOf) and not _kinds(objects) and not _adjective(objects):
        return " or ".join(_noun(part, plural) for part in objects.parts)
    kinds = next((found for part in parts if (found := _kinds(part))), [])
    particular = next((part for part in parts if isinstance(part, This | Target | MainTarget | Noted)), None)
    rest = [part for part in parts if not _kinds(part) and part not in (particular, ANYTHING)]
    default = "Ninja" if any(isinstance(part, TeamOf) for part in parts) else "card"
    noun = " or ".join(kind + "s" * plural for kind in kinds or [default])
    before = [word for part in rest if (word := _adjective(part))]
    after = [_state(part) for part in rest if not _adjective(part)]
    if particular is not None and not kinds and not before:
        return " ".join([str(particular), *after])
    return " ".join([*before, noun, *after, *([f"among {particular}"] if particular else [])])


def _adjective(part: Filter) -> str:
    match part:
        case Called(word):
            return f'"{capwords(word)}"'
        case Tagged(tag):
            kind, _, value = tag.partition(":")
            return _ADJECTIVES.get(tag) or (_NOUN_OF_TAG[kind].format(capwords(value)) if kind in _NOUN_OF_TAG else "")
        case Not(inner) if not isinstance(inner, AnyOf) and _adjective(inner):
            return f"non-{_adjective(inner)}"
        case AnyOf(parts) if all(map(_adjective, parts)):
            return " or ".join(map(_adjective, parts))
    return ""


def _state(part: Filter) -> str:
    match part:
        case Tagged(tag) if tag in _STATES:
            return _STATES[tag]
        case Tagged(tag):
            kind, _, value = tag.partition(":")
            if kind == "zone":
                return f"in the {AREA_NAMES[value]}"
            return _STATE_OF_KIND.get(kind, "{}").format(capwords(value))
        case Measured(attribute, comparison, amount):
            return f"with {attribute_words(attribute)} {_BOUNDS[comparison].format(_worded(amount))}"
        case Not(inner):
            return f"that is not {_description(inner)}" if _is_description(inner) else f"other than {_worded(inner)}"
        case AllOf() | AnyOf():
            return f"({_description(part)})"
        case Noted() | Target() | MainTarget() | Pick() | Noting() | This():
            return f"among {_worded(part)}"
    return str(_with_words(part))


def _description(part: Filter) -> str:
    """Say what an object must be, to follow "is"."""
    if isinstance(part, AllOf | AnyOf):
        words = [
            f"({_description(one)})" if isinstance(one, AllOf | AnyOf) else _description(one) for one in part.parts
        ]
        return " and ".join(words) if isinstance(part, AllOf) else " or ".join(words)
    if isinstance(part, Not):
        return (
            f"not ({_description(part.part)})"
            if isinstance(part.part, AllOf | AnyOf)
            else f"not {_description(part.part)}"
        )
    if isinstance(part, Tagged) and part.tag.startswith("type:"):
        return tag_words(part.tag)
    return _adjective(part) or _state(part)


def requirement_words(requirements: Filter) -> str:
    return in_words(_Words(_description(requirements)))
