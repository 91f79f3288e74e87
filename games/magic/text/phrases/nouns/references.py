"""Whole noun phrases: targets, groups, pronouns, players and things to be chosen."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, BoundNumber, Number
from ......model.expressions import rewrite, walk
from ......model.filters import AllOf, Bound, Filter, Named, Not, Opponents, This, You, all_of, any_of
from ....language.nouns import BATTLEFIELD, PERSONS, PLAYERS, Description, Each, Other, Pronoun, Quantity, Targeted
from ....language.vocabulary import plural
from ....state.abilities.cast_conditions import KICKERS, Paid
from ....state.objects.designations import TheMonarch
from ....state.objects.queries import ActivePlayer, Chosen, DefendingPlayer, Topmost
from ...grammar import GRAMMAR
from .descriptions import EACH_GRAVEYARD, Term, tagged, zone_of

Bounds = tuple[Amount, Amount | None]

_WIDE_NOUNS = ("permanent", "card", "spell", *PERSONS)
_ANY_TARGET = Description(
    ("creature", "planeswalker", "battle", "permanent", "player"),
    any_of(PLAYERS, tagged("type", "creature", "planeswalker", "battle")),
    zone="",
    place=any_of(PLAYERS, BATTLEFIELD),
)

GRAMMAR.add("how_many", "<number>", lambda number: (number, number))
GRAMMAR.add("how_many", "up to <number>", lambda number: (ZERO, number))
GRAMMAR.add("how_many", "up to twice <number>", lambda number: (ZERO, Arithmetic("product", (Number(2), number))))
GRAMMAR.add("how_many", "<number> or more", lambda number: (number, None))
GRAMMAR.table(
    "how_many",
    {
        "any number of": (ZERO, None),
        "one or two": (ONE, Number(2)),
        "one , two , or three": (ONE, Number(3)),
        "that many": (BoundNumber("that much"), BoundNumber("that much")),
        "up to that many": (ZERO, BoundNumber("that much")),
    },
)


def _agrees(bounds: Bounds, description: Description) -> bool:
    """Say whether the noun's number fits the count. Some nouns are their own plurals."""
    return description.plural == (bounds[1] != ONE) or any(plural(noun) == noun for noun in description.nouns)


# Targets


@GRAMMAR.rule("targeted", "<here> [<how_many>] [{other | another | second | third}] target <anyone> <here>")
def _target(start: int, bounds: Bounds | None, other: str | None, found: Description, end: int) -> Targeted | None:
    bounds = bounds or (ONE, ONE)
    is_chosen_later = found.plural and any(getattr(node, "to_choose", False) for node in walk(found))
    if not _agrees(bounds, found) or is_chosen_later or (found.is_joint and bounds[1] == ONE):
        return None
    if found.place == EACH_GRAVEYARD:
        return None
    return Targeted((start, end), replace(found, other=Other(start)) if other else found, *bounds)


@GRAMMAR.rule("targeted", "<here> [<how_many>] target <core> (or | and/or) <here> other <core> <here>")
def _or_other(
    start: int, bounds: Bounds | None, first: Description, at: int, last: Description, end: int
) -> Targeted | None:
    """In "target lands and/or other artifacts", only the artifacts are other than this card."""
    if first.place != last.place or first.plural != last.plural or not {*last.nouns}.isdisjoint(_WIDE_NOUNS):
        return None  # "target land or other permanent" may only mean one that is no land
    either = any_of(first.qualities, all_of(last.qualities, Other(at)))
    both = replace(first, nouns=first.nouns + last.nouns, qualities=either, choices=first.choices + last.choices)
    return _target(start, bounds, None, both, end)


@GRAMMAR.rule("targeted", "<here> [<how_many>] {any | any other | another | other | third} target [<quality>] <here>")
def _any_target(start: int, bounds: Bounds | None, word: str, quality: Filter | None, end: int) -> Targeted | None:
    description = _ANY_TARGET.narrowed(quality) if quality else _ANY_TARGET
    if bounds and bounds[1] != ONE:
        return None
    return _target(start, bounds, word.removeprefix("any"), description, end)


@GRAMMAR.rule("targeted", "<here> <how_many> [{other}] {target | targets} <here>")
def _any_targets(start: int, bounds: Bounds, other: str | None, word: str, end: int) -> Targeted | None:
    return _target(start, bounds, other, replace(_ANY_TARGET, plural=word == "targets"), end)


@GRAMMAR.rule("targeted", "<targeted> for each time ~ was kicked")
def _for_each_kick(target: Targeted) -> Targeted | None:
    return replace(target, least=Paid(KICKERS), most=Paid(KICKERS)) if target.least == target.most == ONE else None


GRAMMAR.add("simple_reference", "[each of] <targeted>", lambda targeted: targeted)
GRAMMAR.add("simple_reference", "<targeted> each", lambda targeted: targeted if targeted.most != ONE else None)

# Groups. "Enchanted Equipment" could be one, so the host comes first.


@GRAMMAR.rule("simple_reference", "{enchanted | equipped | fortified} [artifact | creature | instant] <noun>")
def _host(_: str, term: Term) -> Filter | None:
    host = Named("attached_to", This())
    return None if term.plural else all_of(PLAYERS, host) if term.noun in PERSONS else host


@GRAMMAR.rule("simple_reference", "<here> [{all | each | each of the | all the}] <anyone> <here>")
def _group(start: int, word: str | None, found: Description, end: int) -> Each | None:
    fits = _agrees((ONE, ONE if word == "each" else None), found)
    if found.zone == "player" and found.other:
        found = replace(found, other=None, qualities=all_of(found.qualities, Not(Pronoun(start, "speaker"))))
    return Each((start, end), found) if fits and not found.couplings else None


_OPPONENTS = Description(("opponent",), Opponents(), "player", PLAYERS, plural=True)
GRAMMAR.add(
    "simple_reference", "<here> [each of] your opponents <here>", lambda start, end: Each((start, end), _OPPONENTS)
)

# One thing, or things already spoken of

GRAMMAR.table(
    "simple_reference",
    {
        "~ | he | she | him | her | himself | herself": This(),
        "you | your team | yourself": You(),
        "[the] defending player": DefendingPlayer(),
        "the active player | [the] attacking player": ActivePlayer(),
        "the chosen (player | opponent)": Chosen("player"),
    },
)
GRAMMAR.add("simple_reference", "<here> (it | itself)", Pronoun)
GRAMMAR.add(
    "simple_reference",
    "<here> (they [each] | [each of | both of] them | he or she | him or her)",
    lambda at: Pronoun(at, "they", None),
)
GRAMMAR.add(
    "simple_reference", "the top card of <place>", lambda place: Topmost(place[1]) if place[0] == "library" else None
)


@GRAMMAR.rule("simple_reference", "<here> the [chosen] <noun> {you control | you don't control | an opponent controls}")
def _the_one_controlled(place: int, term: Term, whose: str) -> Pronoun | None:
    return None if term.plural else Pronoun(place, f"{'yours' if whose == 'you control' else 'theirs'} {term.noun}")


@GRAMMAR.rule("simple_reference", "<here> {that | those | each of those | both | these} <core> [{each}]")
def _that(place: int, word: str, found: Description, each: str | None) -> Pronoun | None:
    if each and not found.plural:
        return None
    if len(found.choices) > 1:
        noun = "anything" if PERSONS.intersection(found.nouns) else "ability" * ("ability" in found.nouns)
    else:
        noun = "player" if found.zone == "player" else found.nouns[-1]
    return Pronoun(place, noun, word != "that")


@GRAMMAR.rule("simple_reference", "<here> the <noun>")
def _the(place: int, term: Term) -> Pronoun:
    return Pronoun(place, "player" if term.noun in PERSONS else term.noun, term.plural)


GRAMMAR.add("simple_reference", "<here> (the | that) copy", lambda place: Pronoun(place, "copy"))
GRAMMAR.add("simple_reference", "<here> (the | those) copies", lambda place: Pronoun(place, "copy", True))


@GRAMMAR.rule("simple_reference", "<here> (the | that | those) <done> <core>")
def _the_one_done(place: int, verb: str, found: Description) -> Filter | None:
    picks_out_some = found.nouns[:-1] if found.plural else any(isinstance(node, Not) for node in walk(found.qualities))
    if found.zone == "player" or picks_out_some:
        return None
    return Pronoun(place, f"{verb} {found.nouns[-1]}", found.plural)


# A symbol may begin with itself, but not by way of another. So what begins with <object> is not a <simple_reference>.
GRAMMAR.add("reference", "<simple_reference>", lambda found: found)
GRAMMAR.add("whose", "<here> its", Pronoun)
GRAMMAR.add("whose", "<here> their", lambda place: Pronoun(place, "", True))
GRAMMAR.table("whose", {"his | her": This()})
GRAMMAR.add("whose", "<object> ('s | ')", lambda found: found)


@GRAMMAR.rule("reference", "<whose> {controller | controllers | owner | owners}")
def _holder(whose: Filter, relation: str) -> Filter:
    return Named(relation.removesuffix("s"), whose)


GRAMMAR.add("simple_reference", "the {controller | owner} of <object>", Named)


@GRAMMAR.rule("simple_reference", "<here> that (player | opponent) or that <noun> 's controller")
def _player_or_controller(place: int, _: Term) -> Filter:
    return Named("controller", Pronoun(place, "anything"))


GRAMMAR.add(
    "simple_reference",
    "<here> that <noun> 's controller or that (player | opponent)",
    lambda place, _: Named("controller", Pronoun(place, "anything")),
)


def _sorts(found: Filter) -> tuple[bool, bool]:
    """Say whether a reference can be only objects, and whether it can be only players."""
    if isinstance(found, Targeted | Each):
        return not PERSONS.intersection(found.description.nouns), found.description.zone == "player"
    if isinstance(found, Pronoun):
        return found.noun not in ("player", "anything"), found.noun in ("player", "they")
    if isinstance(found, AllOf) and isinstance(found.parts[0], Pronoun):
        return _sorts(found.parts[0])
    objects = isinstance(found, This | Topmost) or (isinstance(found, Named) and found.attribute == "attached_to")
    return objects, not objects


@GRAMMAR.rule("object", "<simple_reference>")
def _object(found: Filter) -> Filter | None:
    if isinstance(found, Pronoun) and found.noun == "they":
        return Pronoun(found.place, "", True)
    return found if _sorts(found)[0] else None


@GRAMMAR.rule("player", "<reference>")
def _player(found: Filter) -> Filter | None:
    if isinstance(found, Pronoun) and found.noun == "they":
        return Pronoun(found.place, "player", None)
    return found if _sorts(found)[1] else None


@GRAMMAR.rule("object", "<targeted>")
def _any_target_as_object(found: Targeted) -> Filter | None:
    return found if found.description.zone == "" else None


def _both(first: Filter, joint: str, second: Filter) -> Filter | None:
    """In "each opponent and each land they control", the pronoun means all of those players."""
    if joint == "and/or" and isinstance(first, Targeted) and isinstance(second, Each):
        return None  # the word "target" is said of both
    if not (isinstance(first, Each) and first.description.zone == "player" and isinstance(second, Each)):
        return any_of(first, second)
    players = first.description.filter
    return any_of(
        first, rewrite(second, lambda node: players if isinstance(node, Pronoun) and node.noun == "player" else node)
    )


for _one, _several in (("object", "objects"), ("player", "players"), ("reference", "recipients")):
    GRAMMAR.add(_several, f"<{_one}>", lambda found: found)
    GRAMMAR.add(_several, f"<{_one}> {{and | and/or}} <{_one}> [each | both]", _both)
    GRAMMAR.add(_several, f"<{_one}> , <{_several}_ending> [each]", any_of)
    GRAMMAR.add(f"{_several}_ending", f"<{_one}> , (and | and/or) <{_one}>", any_of)
    GRAMMAR.add(f"{_several}_ending", f"<{_one}> , <{_several}_ending>", any_of)

GRAMMAR.table("possessor", {"your": You()})
GRAMMAR.add("possessor", "<here> (their | his or her)", lambda place: Pronoun(place, "player", None))
GRAMMAR.add("possessor", "<player> ('s | ')", lambda players: players)

# Chosen on resolution or in payment


@GRAMMAR.rule("quantity", "<how_many> <description>")
def _quantity(bounds: Bounds, description: Description) -> Quantity | None:
    if description.place == EACH_GRAVEYARD:
        return None
    return Quantity(description, *bounds) if _agrees(bounds, description) and not description.couplings else None


@GRAMMAR.rule("quantity", "<here> another <description>")
def _another(place: int, description: Description) -> Quantity | None:
    return None if description.plural else Quantity(replace(description, other=Other(place)))


@GRAMMAR.rule("quantity", "(a | an) <description> or (a | an) <description>")
def _one_or_the_other(first: Description, second: Description) -> Quantity | None:
    if first.place != second.place or first.plural or second.plural or not (first.bare and second.bare):
        return None
    nouns = tuple(dict.fromkeys(first.nouns + second.nouns))
    return Quantity(replace(first, nouns=nouns, qualities=any_of(first.anywhere, second.anywhere), other=None))


# Named by the part that they play

GRAMMAR.add(
    "simple_reference",
    "<here> the {blocking | attacking | other} creature",
    lambda at, role: Pronoun(at, f"role {role}"),
)
GRAMMAR.add("simple_reference", "<here> the (amassed army | army you amassed)", lambda at: Pronoun(at, "army"))
GRAMMAR.add("attacker", "<here> it's", Pronoun)
GRAMMAR.add("attacker", "<object> is", lambda attacker: attacker)
GRAMMAR.add("simple_reference", "the player or planeswalker <attacker> attacking", lambda it: Named("attacking", it))
GRAMMAR.add("simple_reference", "the monarch", TheMonarch)
GRAMMAR.table("simple_reference", {"the player whose turn it is": ActivePlayer()})


@GRAMMAR.rule("simple_reference", "<here> each of <possessor> opponents <here>")
def _their_opponents(start: int, player: Filter, end: int) -> Each | None:
    return None if player == You() else Each((start, end), replace(_OPPONENTS, qualities=Not(player)))


@GRAMMAR.rule("simple_reference", "<here> (each of those | any of those) <core> <quality>")
def _some_of_those(place: int, kind: Description, quality: Filter) -> Filter | None:
    is_plain = len(kind.choices) == 1 and kind.zone != "player"
    return all_of(Pronoun(place, kind.nouns[-1], True), quality) if is_plain else None


@GRAMMAR.rule("simple_reference", "<here> (a | an) <described> <here>")
def _whatever_was_damaged(start: int, kind: Description, end: int) -> Each | None:
    return Each((start, end), kind) if kind.place == Bound("dealt damage") else None


GRAMMAR.add("simple_reference", "<here> the creature that died", lambda at: Pronoun(at, "role departed"))
GRAMMAR.add("simple_reference", "<here> the targeted <noun>", lambda at, term: Pronoun(at, term.noun, term.plural))
GRAMMAR.add("object", "<here> that target", lambda at: Pronoun(at, "anything"))
GRAMMAR.add("simple_reference", "<here> the permanent or player", lambda at: Pronoun(at, "anything"))
GRAMMAR.add("simple_reference", "<here> the card you exiled", lambda at: Pronoun(at, "exiled card"))
GRAMMAR.add("place", "<here> that {graveyard | library}", lambda at, zone: zone_of(Pronoun(at, "player"), zone))
