"""Static abilities that modify objects, and the conditions on any static ability."""

from msgspec.structs import replace

from .....model.amounts import Amount, Arithmetic, Number
from .....model.conditions import Condition, Conjunction, Negation, Where
from .....model.expressions import Expression, rewrite, walk
from .....model.filters import Candidate, Filter, Not, Tagged, This, You, all_of
from ...abilities import Ability, Keyword, Static
from ...board.modifications import (
    ChangeTypes,
    Continuous,
    Control,
    GrantOne,
    Modification,
    SetBase,
    SetColors,
    retaining,
)
from ...queries import ActivePlayer, Fits
from ..grammar import GRAMMAR
from ..nouns import Each, Pronoun, Targeted

Abilities = tuple[Ability, ...]
Changes = tuple[Modification, ...]

EVERYWHERE = ("battlefield", "stack", "hand", "graveyard", "library", "exile", "command")
_YOUR_TURN = Fits(You(), ActivePlayer())


def _each_its_own(node: Expression) -> Expression:
    """In text about a group, "it" is whichever member is being modified."""
    return Candidate() if isinstance(node, Pronoun) and node.noun in ("", "creature") else node


def _speaks_of_it(tree: object) -> bool:
    return any(_each_its_own(node) is not node for node in walk(tree))


def _is_group(objects: Filter) -> bool:
    return any(isinstance(node, Each) for node in walk(objects))


def _defines(objects: Filter, changes: Changes) -> bool:
    """Say whether an ability defines its own object's colours or subtypes, and so works in every zone (604.3)."""
    if objects != This() or len(changes) != 1 or "chosen" in str(changes[0]):
        return False
    return isinstance(changes[0], SetColors) or (isinstance(changes[0], ChangeTypes) and not changes[0].remove)


@GRAMMAR.rule("continuous", "<recipients> <modification>")
def _continuous(objects: Filter, changes: Changes) -> Continuous | None:
    if any(isinstance(node, Targeted | GrantOne) for node in walk((objects, changes))):
        return None
    if _is_group(objects) and _speaks_of_it(changes):
        if any(isinstance(node, Where) and _speaks_of_it(node) for node in walk(changes)):
            return None  # there, the candidate is another object
        changes = rewrite(changes, _each_its_own)
    if _defines(objects, changes):
        return Continuous(objects, changes, defines=True, zones=EVERYWHERE)
    return Continuous(objects, changes)


@GRAMMAR.rule("continuous", "<here> {it's | they're | he's | she's} <new_self>")
def _it_is(place: int, word: str, changes: Changes) -> Continuous:
    return Continuous(Pronoun(place, "", word == "they're") if word[0] in "it" else This(), changes)


@GRAMMAR.rule("continuous", "<here> it's not [a | an] <type_word>")
def _it_is_not(place: int, word: str) -> Continuous:
    return Continuous(Pronoun(place), (ChangeTypes(remove=(word,)),))


@GRAMMAR.rule("continuous", "<continuous> [,] and [it] <modification>")
def _and_more(first: Continuous, more: Changes) -> Continuous | None:
    simple = isinstance(first.objects, Pronoun) and first.condition is None
    return replace(first, modifications=first.modifications + more) if simple else None


GRAMMAR.add("continuous", "you control <objects>", lambda objects: Continuous(objects, (Control(),)))
GRAMMAR.add("static", "<continuous>", lambda ability: (ability,))
GRAMMAR.add("static", "<continuous> [,] and <continuous>", lambda first, second: (first, second), fallback=True)


@GRAMMAR.rule("static", "<static> . (it's | they're | he's | she's) still [a | an] <type_word>")
def _still(abilities: Abilities, _: str) -> Abilities | None:
    last = abilities[-1]
    if not isinstance(last, Continuous):
        return None
    return (*abilities[:-1], replace(last, modifications=retaining(last.modifications)))


# Sizes that an ability defines


def _sized(objects: Filter, power: Amount | None, toughness: Amount | None) -> Abilities | None:
    if objects != This():
        return None
    return (Continuous(objects, (SetBase(power, toughness),), defines=True, zones=EVERYWHERE),)


GRAMMAR.add("static", "<whose> power and toughness are each equal to <amount>", lambda it, n: _sized(it, n, n))
GRAMMAR.add("static", "<whose> power is equal to <amount> [[,] and its toughness is equal to <amount>]", _sized)
GRAMMAR.add("static", "<whose> toughness is equal to <amount>", lambda it, n: _sized(it, None, n))


@GRAMMAR.rule("static", "<whose> power is equal to <amount> [,] and its toughness is equal to that number plus <count>")
def _tougher(objects: Filter, power: Amount, more: int) -> Abilities | None:
    return _sized(objects, power, Arithmetic("sum", (power, Number(more))))


# Conditions

GRAMMAR.add("while", "[for] as long as <condition>", lambda condition: condition)
GRAMMAR.table("while", {"during your turn": _YOUR_TURN, "during turns other than yours": Negation(_YOUR_TURN)})


def _zones_named(condition: Condition) -> tuple[str, ...]:
    """Return the zones that a condition puts the ability's own card in, since that is where it works (113.6)."""
    parts = condition.parts if isinstance(condition, Conjunction) else (condition,)
    for part in parts:
        negated = isinstance(part, Negation)
        nodes = list(walk(part))
        zones = [node.tag[5:] for node in nodes if isinstance(node, Tagged) and node.tag.startswith("zone:")]
        about_itself = next((node for node in nodes if isinstance(node, Filter)), None) == This()
        if about_itself and len(zones) == 1 and zones[0] in EVERYWHERE and isinstance(nodes[negated], Fits):
            negated = negated or any(node == Not(Tagged(f"zone:{zones[0]}")) for node in nodes)
            return tuple([zone for zone in EVERYWHERE if (zone == zones[0]) != negated])
    return ()


def _conditional(ability: Static, condition: Condition) -> Static:
    zones = _zones_named(condition)
    if isinstance(ability, Continuous):
        ability = replace(ability, defines=False, zones=("battlefield",)) if ability.defines else ability
        if _is_group(ability.objects) and _speaks_of_it(condition) and not any(n == This() for n in walk(condition)):
            return replace(ability, objects=all_of(ability.objects, Where(rewrite(condition, _each_its_own))))
    both = condition if ability.condition is None else Conjunction((condition, ability.condition))
    return replace(ability, condition=both, zones=zones or ability.zones)


@GRAMMAR.rule("static", "<while> , <static>", fallback=True)
def _while(condition: Condition, abilities: Abilities) -> Abilities | None:
    if not all(isinstance(ability, Static) for ability in abilities):
        return None
    return tuple([_conditional(ability, condition) for ability in abilities if isinstance(ability, Static)])


@GRAMMAR.rule("static", "<static> <while>", fallback=True)
def _static_while(abilities: Abilities, condition: Condition) -> Abilities | None:
    return _while(condition, abilities) if len(abilities) == 1 else None


@GRAMMAR.rule("static", "<continuous> unless <condition>")
def _unless(ability: Continuous, condition: Condition) -> Abilities | None:
    return _while(Negation(condition), (ability,)) if len(ability.modifications) == 1 else None


@GRAMMAR.rule("static", "<continuous> if <condition>")
def _if(ability: Continuous, condition: Condition) -> Abilities | None:
    return _while(condition, (ability,)) if len(ability.modifications) == 1 else None


@GRAMMAR.rule("static", "<static> . otherwise , <continuous>")
def _otherwise(abilities: Abilities, other: Continuous) -> Abilities | None:
    first = abilities[-1]
    if not isinstance(first, Continuous) or first.condition is None or other.condition is not None:
        return None
    objects = first.objects if isinstance(other.objects, Pronoun) else other.objects
    return (*abilities, replace(other, objects=objects, condition=Negation(first.condition)))


_LIVING_METAL = Continuous(This(), (ChangeTypes(("artifact", "creature")),), condition=_YOUR_TURN)
GRAMMAR.table("keyword_ability", {"living metal": (Keyword("living metal"), _LIVING_METAL)})
