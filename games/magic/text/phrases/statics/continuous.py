"""Static abilities that modify objects, and the conditions on any static ability."""

from msgspec.structs import replace

from ......model.amounts import ONE, Amount, Arithmetic, ChosenX, Count, Number
from ......model.conditions import Compare, Condition, Conjunction, Exists, Negation, Where
from ......model.expressions import Expression, rewrite, walk
from ......model.filters import AllOf, Belonging, Candidate, Filter, Named, Not, Tagged, This, You, all_of, any_of
from ....events.linked_exile import ExiledWithThis
from ....language.abilities import Ability, Keyword, Static
from ....language.nouns import BATTLEFIELD, CARDS, PLAYERS, Description, Each, Other, Pronoun, Targeted
from ....language.tags import SUBTYPE_AURA, SUBTYPE_EQUIPMENT, TYPE_CREATURE, TYPE_ENCHANTMENT, ZONE_EXILE
from ....language.vocabulary import CARD_TYPES, SUPERTYPES
from ....state.abilities.modifications import (
    ChangeTypes,
    Continuous,
    Control,
    Grant,
    Modification,
    Restrict,
    SetBase,
    SetColors,
    retaining,
)
from ....state.abilities.special_modifications import GrantOne, Modified
from ....state.declaring.targeting import StaysAttached, Unattachable
from ....state.facts.of_objects import Goaded
from ....state.objects.designations import HasCitysBlessing, Monarch
from ....state.objects.queries import ActivePlayer, Fits, Linked, Sharing
from ...binding.defined_x import with_x
from ...grammar import GRAMMAR

Abilities = tuple[Ability, ...]
Changes = tuple[Modification, ...]

EVERYWHERE = ("battlefield", "stack", "hand", "graveyard", "library", "exile", "command")
_ATTACHMENTS = frozenset(map(Tagged, (TYPE_ENCHANTMENT, SUBTYPE_AURA, SUBTYPE_EQUIPMENT)))
_YOUR_TURN = Fits(You(), ActivePlayer())


def _is_it(node: Expression) -> bool:
    return isinstance(node, Pronoun) and node.noun in ("", "creature")


def _of_the_member(node: Expression) -> Expression:
    """In text about a group, "it" and "other" go by whichever member is being modified."""
    return Modified() if _is_it(node) else Not(Modified()) if isinstance(node, Other) else node


def _other_attachments(node: Expression) -> Expression:
    """On an Aura or Equipment, "other" enchantments or Equipment are other than itself, not than its host."""
    if isinstance(node, AllOf) and not _ATTACHMENTS.isdisjoint(node.parts):
        return AllOf(tuple([Not(This()) if isinstance(part, Other) else part for part in node.parts]))
    return node


def _is_group(objects: Filter) -> bool:
    return any(isinstance(node, Each) for node in walk(objects))


def _defines(objects: Filter, changes: Changes) -> bool:
    """Say whether an ability defines its own object's colours or subtypes, and so works in every zone (604.3)."""
    if objects != This() or len(changes) != 1 or "chosen" in str(changes[0]):
        return False
    change = changes[0]
    if isinstance(change, ChangeTypes):
        return not change.remove and set(change.add).isdisjoint((*CARD_TYPES, *SUPERTYPES))
    return isinstance(change, SetColors)


@GRAMMAR.rule("continuous", "<recipients> <modification>")
def _continuous(objects: Filter, changes: Changes) -> Continuous | None:
    if any(isinstance(node, Targeted | GrantOne) for node in walk((objects, changes))):
        return None
    if Goaded() in walk((objects, changes)):
        return None  # that is settled only once the layers have run
    if Restrict("can't block it") in changes:
        return None  # the words alone would not say which creature that is
    if isinstance(objects, Pronoun) and objects.noun == "they":
        objects = Pronoun(objects.place, "", True)
    if _is_group(objects):
        changes = rewrite(changes, _of_the_member)
    elif isinstance(objects, Named):
        changes = rewrite(changes, _other_attachments)
    if _defines(objects, changes):
        return Continuous(objects, changes, defines=True, zones=EVERYWHERE)
    return Continuous(objects, changes)


@GRAMMAR.rule("continuous", "<here> {it's | they're | he's | she's} <new_self>")
def _it_is(place: int, word: str, changes: Changes) -> Continuous:
    return Continuous(Pronoun(place, "", word == "they're") if word[0] in "it" else This(), changes)


@GRAMMAR.rule("continuous", "<here> it's not [a | an] <type_word>")
def _it_is_not(place: int, word: str) -> Continuous:
    return Continuous(Pronoun(place), (ChangeTypes(remove=(word,)),))


@GRAMMAR.rule("continuous", "<continuous> [,] and [it | they] <modification>")
def _and_more(first: Continuous, more: Changes) -> Continuous | None:
    rest = _continuous(first.objects, more)
    return rest and Continuous(first.objects, first.modifications + rest.modifications)


@GRAMMAR.rule("static", "<continuous> [,] and <continuous>", fallback=True)
def _two_subjects(first: Continuous, second: Continuous) -> Abilities | None:
    return None if isinstance(second.objects, Pronoun) else (first, second)


GRAMMAR.add(
    "continuous",
    "all cards that aren't on the battlefield , spells , and permanents <modification>",
    lambda changes: Continuous(any_of(*[Tagged(f"kind:{kind}") for kind in ("card", "spell", "permanent")]), changes),
)
GRAMMAR.add("continuous", "you control <objects>", lambda objects: Continuous(objects, (Control(),)))
GRAMMAR.add("static", "<continuous>", lambda ability: (ability,))


@GRAMMAR.rule("static", "<static> . (it's | they're | he's | she's) still [a | an] <type_word>")
def _still(abilities: Abilities, _: str) -> Abilities | None:
    last = abilities[-1]
    if not isinstance(last, Continuous):
        return None
    return (*abilities[:-1], replace(last, modifications=retaining(last.modifications)))


@GRAMMAR.rule(
    "static",
    "<continuous> . the same is true for <description> and <description> you own that aren't on the battlefield",
)
def _everywhere_else(ability: Continuous, spells: Description, cards: Description) -> Abilities:
    owned = all_of(Not(BATTLEFIELD), cards.filter, Belonging("owner", You()))
    return (replace(ability, objects=any_of(ability.objects, spells.filter, owned)),)


@GRAMMAR.rule("static", "<static> . the same is true for <keywords>")
def _likewise(abilities: Abilities, keywords: tuple[Keyword, ...]) -> Abilities | None:
    """Repeat an ability that grants a keyword on a condition about that keyword."""
    first = abilities[0]
    if len(abilities) > 1 or not isinstance(first, Continuous) or len(first.modifications) > 1:
        return None
    grant = first.modifications[0]
    if not isinstance(grant, Grant) or any(keyword.quality for keyword in keywords):
        return None
    tag = Tagged(f"keyword:{grant.texts[0]}")

    def with_keyword(keyword: Keyword) -> Continuous:
        swaps: dict[Expression, Expression] = {tag: Tagged(f"keyword:{keyword.name}"), grant: Grant((keyword.text,))}
        return rewrite(first, lambda node: swaps.get(node, node))

    return (first, *map(with_keyword, keywords)) if tag in walk(first) else None


GRAMMAR.add("static", "<static> . this effect doesn't remove ~", lambda abilities: (*abilities, StaysAttached()))
GRAMMAR.add("static", "<static> . this ability doesn't affect its color identity", lambda abilities: abilities)


@GRAMMAR.rule("static", "<static> , where x is <amount>")
def _with_x(abilities: Abilities, amount: Amount) -> Abilities | None:
    defined = tuple([with_x(each, _as_read_by(each, amount)) for each in abilities])
    return None if defined == abilities else defined


def _as_read_by(ability: Ability, amount: Amount) -> Amount:
    if isinstance(ability, Continuous) and _is_group(ability.objects) and ChosenX() not in walk(ability.objects):
        return rewrite(amount, _of_the_member)
    return amount


_PARTNER = any_of(Named("paired_with", This()), Linked("paired_with", This()))


@GRAMMAR.rule(
    "static", "as long as ~ is paired with another creature , (both creatures | each of those creatures) <modification>"
)
def _soulbond(changes: Changes) -> Abilities:
    partner = all_of(BATTLEFIELD, _PARTNER, Tagged(TYPE_CREATURE), Belonging("controller", You()))
    return (Continuous(any_of(This(), partner), changes, condition=Exists(partner)),)


GRAMMAR.add(
    "static",
    "if <condition> , (~ | it) has split second",
    lambda condition: (Continuous(This(), (Grant(("split second",)),), condition=condition, zones=("stack",)),),
)

# What can be attached to what

GRAMMAR.table("attaching", {"can't be equipped": Tagged(SUBTYPE_EQUIPMENT)})
GRAMMAR.table("attaching", {"can't be enchanted by other auras": all_of(Tagged(SUBTYPE_AURA), Not(This()))})
GRAMMAR.add("static", "<objects> <attaching>", lambda hosts, attachments: (Unattachable(attachments, hosts),))
GRAMMAR.add("static", "<continuous> and <attaching>", lambda first, kind: (first, Unattachable(kind, first.objects)))
GRAMMAR.add(
    "static", "~ can be attached only to (a | an) <description>", lambda host: (Unattachable(This(), Not(host.filter)),)
)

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


# Designations

GRAMMAR.table("adjective", {word: Tagged(f"state:{word}") for word in ("monstrous", "renowned", "transformed")})
GRAMMAR.add("quality", "that (shares | share) at least one <shareable> with <something>", Sharing)
GRAMMAR.table("statement", {"you have the city 's blessing": HasCitysBlessing(), "you're the monarch": Monarch()})
GRAMMAR.add("predicate", "is the monarch", lambda: Monarch)
GRAMMAR.table("statement", {"there is no monarch": Negation(Monarch(PLAYERS))})


@GRAMMAR.rule("described", "<described> exiled with (~ | it)")
def _exiled_with_it(cards: Description) -> Description | None:
    exiled = replace(cards.narrowed(ExiledWithThis()), zone="exile", place=Tagged(ZONE_EXILE), bare=False)
    return exiled if cards.place == CARDS else None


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
        if about_itself and len(zones) > 1 and isinstance(part, Fits) and not any(isinstance(n, Not) for n in nodes):
            return tuple([zone for zone in EVERYWHERE if zone in zones])
    return ()


def _conditional(ability: Static, condition: Condition) -> Static:
    zones = _zones_named(condition)
    if isinstance(ability, Continuous):
        ability = replace(ability, defines=False, zones=("battlefield",)) if ability.defines else ability
        if _is_group(ability.objects) and any(map(_is_it, walk(condition))) and This() not in walk(condition):
            own = rewrite(condition, lambda node: Candidate() if _is_it(node) else node)
            return replace(ability, objects=all_of(ability.objects, Where(own)))
    both = condition if ability.condition is None else Conjunction((condition, ability.condition))
    return replace(ability, condition=both, zones=zones or ability.zones)


@GRAMMAR.rule("static", "<while> , <static>", fallback=True)
def while_true(condition: Condition, abilities: Abilities) -> Abilities | None:
    if not all(isinstance(ability, Static) for ability in abilities) or Goaded() in walk(condition):
        return None
    return tuple([_conditional(ability, condition) for ability in abilities if isinstance(ability, Static)])


@GRAMMAR.rule("static", "<static> <while>", fallback=True)
def _static_while(abilities: Abilities, condition: Condition) -> Abilities | None:
    return while_true(condition, abilities) if len(abilities) == 1 else None


@GRAMMAR.rule("static", "<continuous> unless <condition>")
def _unless(ability: Continuous, condition: Condition) -> Abilities | None:
    return while_true(Negation(condition), (ability,)) if len(ability.modifications) == 1 else None


@GRAMMAR.rule("static", "<continuous> if <condition>")
def _if(ability: Continuous, condition: Condition) -> Abilities | None:
    return while_true(condition, (ability,)) if len(ability.modifications) == 1 else None


@GRAMMAR.rule("static", "<continuous> . it <modification> [{instead}] <while>")
def _more_while(first: Continuous, changes: Changes, instead: str | None, condition: Condition) -> Abilities | None:
    second = _continuous(first.objects, changes)
    if second is None or _is_group(first.objects):
        return None
    if instead and [type(each) for each in first.modifications] != [type(each) for each in changes]:
        return None  # only a part of it is replaced
    return _conditional(first, Negation(condition)) if instead else first, _conditional(second, condition)


@GRAMMAR.rule(
    "static", "<continuous> . (if | as long as) <condition> , (it | that creature) <modification> [{instead}]"
)
def _more_if(first: Continuous, condition: Condition, changes: Changes, instead: str | None) -> Abilities | None:
    return _more_while(first, changes, instead, condition)


GRAMMAR.add("when_true", "<while> | if <condition>", lambda first, second: first or second)
GRAMMAR.add("listed_change", "<one_change> | <ability_text>", lambda changes, text: changes or (Grant((text,)),))


@GRAMMAR.rule("static", "<static> (, | , and | and) <listed_change> <when_true>")
def _each_on_its_condition(abilities: Abilities, changes: Changes, condition: Condition) -> Abilities | None:
    last = abilities[-1]
    if not isinstance(last, Continuous) or last.condition is None or _is_group(last.objects):
        return None
    more = _continuous(last.objects, changes)
    return None if more is None else (*abilities, _conditional(more, condition))


@GRAMMAR.rule("static", "<static> . otherwise , <continuous>")
def _otherwise(abilities: Abilities, other: Continuous) -> Abilities | None:
    first = abilities[-1]
    if not isinstance(first, Continuous) or first.condition is None or other.condition is not None:
        return None
    objects = first.objects if isinstance(other.objects, Pronoun) else other.objects
    return (*abilities, replace(other, objects=objects, condition=Negation(first.condition)))


_LIVING_METAL = Continuous(This(), (ChangeTypes(("artifact", "creature")),), condition=_YOUR_TURN)
GRAMMAR.table("keyword_ability", {"living metal": (Keyword("living metal"), _LIVING_METAL)})


@GRAMMAR.rule("static", "as long as you control exactly one <description> , that <noun> <modification>")
def _the_only_one(kind: Description, _: object, changes: Changes) -> Abilities:
    own = all_of(kind.filter, Belonging("controller", You()))
    return (Continuous(own, changes, condition=Compare(Count(own), "=", ONE)),)
