"""The objects that an instruction names: those referred to, those to be chosen, and cards in hidden zones."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Number
from ......model.expressions import walk
from ......model.filters import ANYTHING, AnyOf, Belonging, Bound, Filter, Named, Not, Tagged, This, all_of, any_of
from ....effects.choosing import PILE
from ....effects.selections import REST, Actor, Done, Several, Some, SomeExiled, SomeOfEach, They, Top, Whole
from ....language.nouns import CARDS, PLAYERS, Description, Each, Pronoun, Quantity
from ....language.vocabulary import BASIC_LAND_TYPES, PERMANENT_TYPES
from ....state.objects.queries import Topmost
from ...completing import that_word
from ...grammar import GRAMMAR
from ..nouns.descriptions import zone_of
from .instructions import halved

Bounds = tuple[Amount, Amount | None]

GRAMMAR.add("whose_zone", "<possessor>", lambda players: players)
GRAMMAR.add("whose_zone", "<here> its {owner | controller} 's", lambda at, relation: Named(relation, Pronoun(at)))
GRAMMAR.table("their", {"their | his or her": Actor()})
GRAMMAR.add("own", "<their>", lambda actor: actor)
GRAMMAR.add("own", "<whose_zone>", lambda players: players)

GRAMMAR.add("top_cards", "the {top | bottom} card of <own> library", lambda end, who: Top(who, bottom=end != "top"))
GRAMMAR.add("top_cards", "the top <many> cards of <own> library", lambda count, who: Top(who, count))
GRAMMAR.add("top_cards", "<many> cards from the top of <own> library", lambda count, who: Top(who, count))
GRAMMAR.add("top_cards", "[a number of] cards from the top of <own> library equal to <amount>", Top)
GRAMMAR.add(
    "top_cards",
    "[a number of] cards equal to <amount> from the top of <own> library",
    lambda count, who: Top(who, count),
)


@GRAMMAR.rule("top_cards", "cards from the top of <own> library until (you | they) (reveal | exile) <quantity>")
def _until(players: Filter, wanted: Quantity) -> Top | None:
    return Top(players, wanted.least, wanted.description.anywhere) if wanted.least == wanted.most else None


GRAMMAR.add("top_cards", "cards from the top of <own> library until <quantity> (is | are) (revealed | exiled)", _until)


@GRAMMAR.rule(
    "zone_cards", "[(all | all the | the) cards (in | from)] <own> {hand | graveyard | library | hands | graveyards}"
)
def _whole_zone(players: Filter, zone: str) -> Filter:
    return Whole(zone.removesuffix("s"), players)


GRAMMAR.add("zone_cards", "[all cards from] all {graveyards | hands}", lambda zone: Whole(zone[:-1], PLAYERS))
GRAMMAR.table(
    "zone_cards",
    {"all cards from all hands and graveyards": Several((Whole("hand", PLAYERS), Whole("graveyard", PLAYERS)))},
)
GRAMMAR.add(
    "zone_cards",
    "[all cards from] <own> {hand and graveyard | graveyard and hand}",
    lambda players, _: Several((Whole("hand", players), Whole("graveyard", players))),
)


def some(description: Description, bounds: Bounds, among: Filter | None = None) -> Some:
    return Some(among or description.filter, *bounds, description.nouns, couplings=description.couplings)


GRAMMAR.table(
    "among_them",
    {
        "from among (them | those cards | the (revealed | milled | exiled) cards)": REST,
        "from among [the] cards (revealed | milled | exiled) this way | from it": REST,
    },
)


@GRAMMAR.rule("chosen", "<how_many> <description> <among_them> [<quality>]")
def _from_among(bounds: Bounds, description: Description, pool: Filter, quality: Filter | None) -> Some | None:
    return (
        some(description, bounds, all_of(pool, description.anywhere, quality)) if description.place == CARDS else None
    )


@GRAMMAR.rule("chosen", "<how_many> <core> from each graveyard")
def _from_each(bounds: Bounds, kind: Description) -> Some:
    return SomeOfEach(kind.within("graveyard"), *bounds, kind.nouns)


@GRAMMAR.rule("two_zones", "from <own> {hand | graveyard} (or | and/or) [from] [your] {hand | graveyard}")
def _two_zones(players: Filter, *zones: str) -> Filter:
    return any_of(*[zone_of(players, zone)[1] for zone in zones])


@GRAMMAR.rule("chosen", "<how_many> <description> <two_zones>")
def _from_two_zones(bounds: Bounds, description: Description, zones: Filter) -> Some | None:
    return _from_among(bounds, description, zones, None)


@GRAMMAR.rule("chosen", "<how_many> <core> {and | and/or} <how_many> <core> from <place>")
def _two_from(
    bounds: Bounds, first: Description, joint: str, more: Bounds, second: Description, place: tuple[str, Filter]
) -> Filter | None:
    return _two_from_among(bounds, first, joint, more, second, place[1]) if first.place == CARDS else None


@GRAMMAR.rule("chosen", "<how_many> <description>")
def _coupled(bounds: Bounds, description: Description) -> Some | None:
    return some(description, bounds) if description.couplings else None


@GRAMMAR.rule("chosen", "<fraction> the <description> [of their choice] [, rounded {up | down}]")
def _fraction_of(parts: int, description: Description, way: str | None) -> Some | None:
    share = halved(Count(description.filter), way, parts)
    return some(description, (share, share)) if description.plural else None


@GRAMMAR.rule("chosen", "<how_many> <description> {and | and/or} <how_many> <description> <among_them>")
def _two_from_among(
    bounds: Bounds, first: Description, joint: str, more: Bounds, second: Description, pool: Filter
) -> Filter:
    parts = ((bounds, first), (more, second))
    return Several(
        tuple(
            [
                some(kind, (ZERO, most) if "or" in joint else (least, most), all_of(pool, kind.anywhere))
                for (least, most), kind in parts
            ]
        )
    )


GRAMMAR.add("chosen", "<how_many> of the exiled cards", lambda bounds: SomeExiled(REST, *bounds))
GRAMMAR.add(
    "chosen",
    "(<how_many> of | any number of) (them | those cards | the (revealed | exiled | milled) cards)",
    lambda bounds: Some(REST, *(bounds or (ZERO, None))),
)


@GRAMMAR.rule("chosen", "<how_many> of <here> those <core>")
def _some_of_those(bounds: Bounds, place: int, kind: Description) -> Some:
    group = REST if kind.place == CARDS else Pronoun(place, kind.nouns[-1], True)
    return some(kind, bounds, all_of(group, kind.anywhere))


GRAMMAR.add("chosen", "<quantity> [of their choice]", lambda found: some(found.description, (found.least, found.most)))
GRAMMAR.add("chosen", "<chosen> [chosen] at random", lambda found: _at_random(found))
GRAMMAR.add(
    "chosen",
    "<how_many> <core> at random (from | in) <place>",
    lambda bounds, kind, place: _at_random(some(kind, bounds, all_of(place[1], kind.anywhere))),
)


@GRAMMAR.rule("chosen", "<how_many> <core> of their choice <quality>")
def _chosen_with(bounds: Bounds, kind: Description, quality: Filter) -> Some:
    return some(kind.narrowed(quality), bounds)


def _at_random(found: Filter) -> Filter | None:
    return replace(found, at_random=True) if isinstance(found, Some) and found.least == found.most else None


GRAMMAR.add("chosen_list", "<chosen>", lambda found: (found,))
GRAMMAR.add("chosen_list", "<chosen_list> , <chosen>", lambda before, found: (*before, found))

GRAMMAR.add("cards_named", "<top_cards>", lambda cards: cards)
GRAMMAR.add("cards_named", "<zone_cards>", lambda cards: cards)
GRAMMAR.table(
    "cards_named",
    {
        "the (rest | other | others | other card | other cards | remaining cards) [of the [revealed] cards]": REST,
        "the other pile": REST,
        "that pile | the chosen pile": PILE,
        "the rest of the (exiled cards | cards revealed this way) | the other one": REST,
        "the rest of those cards | all other cards revealed this way | all other revealed cards": REST,
        "all cards revealed this way that weren't put onto the battlefield": REST,
    },
)
GRAMMAR.add("cards_named", "all <description> <among_them>", lambda kind, pool: all_of(pool, kind.anywhere))
GRAMMAR.add("cards_named", "all of them <quality>", lambda quality: all_of(REST, quality))
GRAMMAR.add("cards_named", "<objects>", lambda found: None if isinstance(found, Topmost) else found)
GRAMMAR.add("cards_named", "<chosen>", lambda found: found)
GRAMMAR.add("cards_named", "<chosen_list> [,] and <chosen>", lambda before, last: Several((*before, last)))
GRAMMAR.add("cards_named", "<object> and <zone_cards>", lambda *both: Several(both) if both[0] == This() else None)
GRAMMAR.add("cards_named", "<object> and <chosen>", lambda first, second: Several((first, second)))


def _lacks_a_zone(found: Filter) -> bool:
    """Say whether a phrase names cards without saying where they are, as only "discard" may."""
    if isinstance(found, AnyOf | Several):
        return any(map(_lacks_a_zone, found.parts))
    filter = (
        found.description.filter if isinstance(found, Each) else found.among if isinstance(found, Some) else ANYTHING
    )
    nodes = list(walk(filter))
    return CARDS in nodes[:2] and not any(isinstance(node, Bound | Done) for node in nodes)


@GRAMMAR.rule("described", "<described> [that (was | were)] put into <place> this way")
def _buried(kind: Description, place: tuple[str, Filter]) -> Description | None:
    buried = all_of(Bound("buried"), place[1])
    return replace(kind, zone="", place=buried, bare=False) if place[0] == "graveyard" and kind.place == CARDS else None


@GRAMMAR.rule("described", "<described> <player> controlled that (was | were) <done> this way")
def _controlled(kind: Description, players: Filter, verb: str) -> Description | None:
    place = all_of(Bound(verb), Belonging("controller", players))
    return replace(kind, zone="", place=place, bare=False) if kind.zone == "battlefield" else None


@GRAMMAR.rule("described", "<core> they {exiled | discarded | revealed | milled} this way")
def _done_by_each(kind: Description, verb: str) -> Description | None:
    place = all_of(Bound(verb), Belonging("owner", They()))
    return replace(kind, zone="", place=place, bare=False) if kind.place == CARDS else None


GRAMMAR.add("pick", "<cards_named>", lambda found: None if _lacks_a_zone(found) else found)


@GRAMMAR.rule("described", "<described> except for <objects>")
def _except_for(kind: Description, others: Filter) -> Description | None:
    return kind.narrowed(Not(others)) if isinstance(others, Each | AnyOf | This) else None


GRAMMAR.add("feature", "that name", lambda: that_word("name"))
GRAMMAR.add("quality", "of that {color | type | creature type}", that_word)
GRAMMAR.add("quality", "of the {color | creature type} of your choice", lambda noun: that_word(noun, to_choose=True))


GRAMMAR.add(
    "top_cards",
    "the top half of <own> library , rounded {up | down}",
    lambda who, way: Top(who, halved(Count(zone_of(who, "library")[1]), way)),
)


GRAMMAR.table(
    "family",
    {
        "permanent type": tuple([Tagged(f"type:{word}") for word in sorted(PERMANENT_TYPES)]),
        "basic land type": tuple([Tagged(f"subtype:{word}") for word in BASIC_LAND_TYPES]),
    },
)
GRAMMAR.add("cards_named", "each of <chosen>", lambda found: found)
GRAMMAR.add("chosen", "<chosen> of their choice", lambda found: found, fallback=True)
GRAMMAR.add(
    "cards_named",
    "<here> any of them <quality>",
    lambda place, quality: all_of(Pronoun(place, "", True), quality),
)
GRAMMAR.table("cards_named", {"all revealed cards not cast this way": REST})


@GRAMMAR.rule("chosen", "a number of <core> from <place> equal to <amount>")
def _so_many_from(kind: Description, place: tuple[str, Filter], count: Amount) -> Some | None:
    return some(kind, (count, count), all_of(place[1], kind.anywhere)) if kind.place == CARDS else None


@GRAMMAR.rule("chosen", "all but <count> of them")
def _all_but(spared: int) -> Some:
    count = Arithmetic("difference", (Count(REST), Number(spared)))
    return Some(REST, count, count)


@GRAMMAR.rule("chosen", "(a | an) <description> or (a | an) <description> (<among_them> | from <place>)")
def _either_from(
    first: Description, second: Description, pool: Filter | None, place: tuple[str, Filter]
) -> Some | None:
    either = all_of(pool or place[1], any_of(first.anywhere, second.anywhere))
    return Some(either, nouns=first.nouns + second.nouns) if first.place == second.place == CARDS else None


@GRAMMAR.rule("chosen", "<one_of_each> , and/or (a | an) <core> <among_them>")
def _any_of_each(before: tuple[Description, ...], last: Description, pool: Filter) -> Filter:
    return Several(tuple([some(kind, (ZERO, ONE), all_of(pool, kind.anywhere)) for kind in (*before, last)]))
