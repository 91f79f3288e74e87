"""Noun phrases without a determiner: adjectives and nouns, lists of them, and the place they are in."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from ......model.amounts import Number, Stat
from ......model.conditions import Compare, Where
from ......model.couplings import Coupling, Same
from ......model.expressions import walk
from ......model.filters import (
    ANYTHING,
    Belonging,
    Bound,
    Candidate,
    Filter,
    Named,
    Not,
    Opponents,
    Tagged,
    You,
    all_of,
    any_of,
)
from ....effects.selections import Done
from ....effects.tokens import CreatedWithThis
from ....language.nouns import BATTLEFIELD, CARDS, PLAYERS, SPELLS, Description, Other
from ....language.tags import KIND_ABILITY
from ....language.tokens import marked_subtype
from ....language.vocabulary import (
    BASIC_LAND_TYPES,
    CARD_TYPES,
    COLORS,
    CREATURE_TYPES,
    PERMANENT_TYPES,
    SUBTYPES,
    SUPERTYPES,
    plural,
)
from ....state.objects.measures import Variety
from ....state.objects.queries import COMBAT, Fits, InPhase, Sharing, SoleOpponent
from ...grammar import GRAMMAR


class Term(NamedTuple):
    """An adjective, or a noun (which is then named)."""

    filter: Filter
    noun: str = ""
    plural: bool = False


Terms = tuple[Term, ...]


def tagged(attribute: str, *values: str) -> Filter:
    return any_of(*[Tagged(f"{attribute}:{value}") for value in values])


def _carrying(attachments: Filter) -> Filter:
    return Named("attached_to", all_of(BATTLEFIELD, attachments))


def color_count(comparison: str, number: int) -> Filter:
    return Where(Compare(Variety("colors", Candidate()), comparison, Number(number)))


def measuring(attribute: str, comparison: str, number: int) -> Filter:
    return Where(Compare(Stat(attribute, Candidate()), comparison, Number(number)))


_ATTACKING = tagged("state", "attacking")
SUSPENDED = all_of(tagged("keyword", "suspend"), tagged("counter", "time"))
_ABILITIES = Tagged(KIND_ABILITY)
_COLORED = tagged("color", *COLORS.values())
_AURAS_OF_ITS_CONTROLLER = all_of(tagged("subtype", "aura"), Sharing("controller", Candidate()))
_OWN_AURA = Where(Fits(Candidate(), _carrying(_AURAS_OF_ITS_CONTROLLER)))
ADJECTIVES: dict[str, Filter] = {
    **{word: tagged("color", letter) for word, letter in COLORS.items()},
    **{word: tagged("supertype", word) for word in SUPERTYPES},
    **{word: tagged("state", word) for word in ("tapped", "attacking", "blocking", "blocked", "saddled", "suspected")},
    "untapped": Not(tagged("state", "tapped")),
    "unblocked": all_of(_ATTACKING, Not(tagged("state", "blocked")), Where(InPhase(COMBAT[2:]))),
    "face-down": tagged("state", "face_down"),
    "face-up": Not(tagged("state", "face_down")),
    "colorless": Not(_COLORED),
    "monocolored": color_count("=", 1),
    "multicolored": color_count(">", 1),
    "historic": any_of(tagged("type", "artifact"), tagged("supertype", "legendary"), tagged("subtype", "saga")),
    "enchanted": _carrying(tagged("subtype", "aura")),
    "equipped": _carrying(tagged("subtype", "equipment")),
    "modified": any_of(measuring("counter_total", ">", 0), _carrying(tagged("subtype", "equipment")), _OWN_AURA),
}
NOUNS: dict[str, Filter] = {
    **{word: tagged("subtype", word) for word in SUBTYPES},
    **{word: tagged("type", word) for word in CARD_TYPES},
    **dict.fromkeys(("card", "spell", "source", "player"), ANYTHING),
    "permanent": tagged("type", *PERMANENT_TYPES),
    "token": tagged("state", "token"),
    "commander": tagged("state", "commander"),
    "outlaw": tagged("subtype", "assassin", "mercenary", "pirate", "rogue", "warlock"),
    "opponent": Opponents(),
}
# The nouns that say where an object is. Any other means a permanent.
_HOMES: dict[str, tuple[str, Filter]] = {
    "card": ("", CARDS),
    "spell": ("stack", SPELLS),
    "ability": ("stack", _ABILITIES),
    "source": ("", ANYTHING),
    "player": ("player", PLAYERS),
    "opponent": ("player", PLAYERS),
}
_SHARED_NOUNS = ("card", "spell", "source", "permanent")
_TERMS = {
    **{plural(noun): Term(filter, noun, plural=True) for noun, filter in NOUNS.items()},
    **{noun: Term(filter, noun) for noun, filter in NOUNS.items()},
}
_SIZE = re.compile(r"([0-9]{1,3})/([0-9]{1,3})")


def _adjective(word: str) -> Filter | None:
    if size := _SIZE.fullmatch(word):
        power, toughness = measuring("power", "=", int(size[1])), measuring("toughness", "=", int(size[2]))
        return all_of(tagged("type", "creature"), power, toughness)
    return ADJECTIVES.get(word)


def _noun(word: str) -> Term | None:
    if not (subtype := marked_subtype(word)):
        return _TERMS.get(word)
    if word.startswith("«"):
        return Term(tagged("subtype", subtype), subtype, word.endswith("s"))
    return Term(any_of(tagged("subtype", subtype), tagged("keyword", "changeling")), subtype, word.endswith("s"))


GRAMMAR.terminal("noun", _noun)
GRAMMAR.terminal("adjective", _adjective)
GRAMMAR.add(
    "noun", "time {lord | lords}", lambda word: Term(tagged("subtype", "time lord"), "creature", word != "lord")
)
GRAMMAR.add("adjective", "non <adjective>", Not)
GRAMMAR.add("adjective", "non <noun>", lambda term: None if term.noun in _HOMES else Not(term.filter))
GRAMMAR.table("adjective", {"face down": ADJECTIVES["face-down"], "face up": ADJECTIVES["face-up"]})

GRAMMAR.add("adjective_list", "<adjective> , <adjective>", any_of)
GRAMMAR.add("adjective_list", "<adjective_list> , <adjective>", any_of)
GRAMMAR.add("adjectives", "<adjective>", lambda adjective: adjective)
GRAMMAR.add(
    "adjectives",
    "(<adjective> | <adjective_list> ,) (or | and/or) <adjective>",
    lambda one, more, last: any_of(one or more, last),
)


@GRAMMAR.rule(
    "noun", "[{activated | triggered | activated or triggered | activated and triggered}] {ability | abilities}"
)
def _ability(kind: str | None, word: str) -> Term:
    return Term(tagged("kind", kind) if kind in ("activated", "triggered") else ANYTHING, "ability", word != "ability")


GRAMMAR.add("terms", "<noun>", lambda noun: (noun,))
GRAMMAR.add("terms", "<adjectives> <terms>", lambda adjective, rest: (Term(adjective), *rest))


@GRAMMAR.rule("terms", "<adjective> , <terms>")
def _several_exclusions(first: Filter, rest: Terms) -> Terms | None:
    return (Term(first), *rest) if isinstance(first, Not) and isinstance(rest[0].filter, Not) else None


@GRAMMAR.rule("terms", "<adjective> (or | and/or) <noun> <terms>", fallback=True)
def _adjective_or_noun(first: Filter, second: Term, rest: Terms) -> Terms | None:
    """Read "legendary or Rat card"."""
    return (Term(any_of(first, second.filter)), *rest) if _compound(second, rest) else None


@GRAMMAR.rule("terms", "<noun> <terms>")
def _compound(first: Term, rest: Terms) -> Terms | None:
    return None if first.plural or first.noun in _HOMES or not rest[0].noun else (first, *rest)


GRAMMAR.add("terms_list", "<terms>", lambda terms: (terms,))
GRAMMAR.add("terms_list", "<terms_list> , <terms>", lambda before, terms: (*before, terms))
GRAMMAR.add("core", "<terms>", lambda terms: _describe([terms]))


@GRAMMAR.rule("core", "<terms_list> [{,}] {or | and/or | and} <terms>")
def _alternatives(before: tuple[Terms, ...], comma: str | None, joint: str, last: Terms) -> Description | None:
    if bool(comma) != (len(before) > 1):
        return None
    choices = _share_adjectives(_share_nouns([*before, last]))
    numbers = {terms[-1].plural for terms in choices if plural(terms[-1].noun) != terms[-1].noun}
    repeated = len(last) == 1 and last[0].noun != "ability" and any(terms[-1].noun == last[0].noun for terms in before)
    return None if len(numbers) > 1 or repeated else replace(_describe(choices), is_joint=joint == "and")


def _is_subtype(noun: str) -> bool:
    return noun in SUBTYPES or noun not in (*NOUNS, "", "ability")


def _share_nouns(choices: list[Terms]) -> list[Terms]:
    """Read "artifact or creature card" as "artifact card or creature card"."""
    last = choices[-1]
    if len(last) == 1:
        return choices
    ending = last[-1:] if last[-1].noun in _SHARED_NOUNS else ()
    subtypes = [term for term in last if _is_subtype(term.noun)]
    after_subtypes = last[last.index(subtypes[-1]) + 1 :] if subtypes else ()
    shared = []
    for terms in choices[:-1]:
        head = terms[-1]
        if head.noun in _HOMES or head.plural:
            shared.append(terms)
        else:
            shared.append(terms + ((after_subtypes or ending) if _is_subtype(head.noun) else ending))
    return [*shared, last]


def _share_adjectives(choices: list[Terms]) -> list[Terms]:
    """Read "tapped artifact or creature" as "tapped artifact or tapped creature"."""
    first, *rest = choices
    if first[0].noun or any(not terms[0].noun for terms in rest):
        return choices

    names_only_places = all(term.noun in ("", *_SHARED_NOUNS) for terms in choices for term in terms)

    def reaches(adjective: Term, terms: Terms) -> bool:
        if adjective.filter == ADJECTIVES["basic"]:
            return terms[0].noun in BASIC_LAND_TYPES
        if {term for term in first if term.noun} <= set(terms):
            return False  # "enchanted creature or artifact creature" names the creature twice
        is_alike = _home(terms) == _home(first) or (len(rest) > 1 and names_only_places)
        return is_alike and all(adjective.filter != Not(term.filter) for term in terms)

    return [first, *[(*[term for term in first if not term.noun and reaches(term, terms)], *terms) for terms in rest]]


def _home(terms: Terms) -> tuple[str, Filter]:
    return _HOMES.get(terms[-1].noun, ("battlefield", BATTLEFIELD))


def _qualities(terms: Terms) -> Filter:
    # Whatever is on the battlefield is a permanent, even with no card type.
    return all_of(*[term.filter for term in (terms[:-1] if terms[-1].noun == "permanent" else terms)])


def _describe(choices: list[Terms]) -> Description:
    homes = list(dict.fromkeys(map(_home, choices)))
    zones = {zone for zone, _ in homes}
    qualities = [all_of(_home(terms)[1] if len(homes) > 1 else None, _qualities(terms)) for terms in choices]
    heads = [[term.noun for term in terms if term.noun and term.noun not in _SHARED_NOUNS] for terms in choices]
    return Description(
        nouns=tuple(dict.fromkeys(term.noun for terms in choices for term in terms if term.noun)),
        qualities=any_of(*qualities),
        zone=zones.pop() if len(zones) == 1 else "",
        place=any_of(*[place for _, place in homes]),
        plural=choices[-1][-1].plural,
        choices=tuple((nouns or [terms[-1].noun])[-1] for nouns, terms in zip(heads, choices, strict=True)),
    )


GRAMMAR.add("described", "<core>", lambda core: core)


@GRAMMAR.rule("described", "<described> but don't own")
def _borrowed(kind: Description) -> Description | None:
    holders = [node.players for node in walk(kind.qualities) if isinstance(node, Belonging)]
    return kind.narrowed(Not(Belonging("owner", holders[0]))) if len(holders) == 1 else None


@GRAMMAR.rule("described", "<described> <quality>")
def _with_quality(described: Description, quality: Filter) -> Description | None:
    if described.zone == "player":
        return None
    # "Exile target card in your graveyard with a counter on it" says how it is exiled.
    if described.zone in ("graveyard", "hand", "library") and any(map(_counts_counters, walk(quality))):
        return None
    return described.narrowed(any_of(*_exempt(described, quality), quality))


def _exempt(described: Description, quality: Filter) -> list[Filter]:
    """Return the alternatives that a quality is not about: "artifact or creature with flying" is any artifact."""
    *earlier, last = described.choices
    exempt: list[Filter] = [PLAYERS] if {"player", "opponent"}.intersection(described.choices) else []
    if last == "card" and quality == Not(BATTLEFIELD):  # "permanent, spell, or card not on the battlefield"
        exempt += [BATTLEFIELD] * ("permanent" in earlier)
    if earlier and (last == "creature" or last in CREATURE_TYPES) and any(map(_is_creatures_own, walk(quality))):
        others = [noun for noun in earlier if noun in NOUNS and noun != "creature" and noun not in CREATURE_TYPES]
        exempt += [NOUNS[noun] for noun in others if noun not in _HOMES]
    return exempt


def _counts_counters(node: object) -> bool:
    return isinstance(node, Stat) and node.attribute.startswith("counter") and node.of == Candidate()


def _is_creatures_own(node: object) -> bool:
    if isinstance(node, Stat):
        return node.attribute in ("power", "toughness") and node.of == Candidate()
    return isinstance(node, Tagged) and node.tag.startswith("keyword:")


@GRAMMAR.rule("described", "<described> <player_quality>")
def _with_player_quality(described: Description, quality: Filter) -> Description | None:
    return described.narrowed(quality) if described.zone == "player" else None


@GRAMMAR.rule("described", "<described> [each] <coupling>")
def _with_coupling(described: Description, coupling: Coupling) -> Description | None:
    return replace(described, couplings=(*described.couplings, coupling), bare=False) if described.plural else None


@GRAMMAR.rule("described", "<described> (in | from) <place>")
def _in_place(described: Description, place: tuple[str, Filter]) -> Description | None:
    return replace(described, zone=place[0], place=place[1], bare=False) if described.place == CARDS else None


@GRAMMAR.rule("described", "<described> (in | from) {a single | the same | a player 's | an opponent 's} graveyard")
def _in_one_graveyard(described: Description, whose: str) -> Description | None:
    place = zone_of(Opponents() if "opponent" in whose else None, "graveyard")
    placed = _in_place(described, place) if described.plural else None
    return placed and replace(placed, couplings=(*placed.couplings, Same("owner")))


@GRAMMAR.rule("described", "<described> (on | from) the battlefield")
def _on_battlefield(described: Description) -> Description | None:
    return replace(described, bare=False) if described.zone == "battlefield" else None


@GRAMMAR.rule("described", "exiled <core>")
def _exiled(described: Description) -> Description | None:
    return _in_place(described, zone_of(None, "exile"))


@GRAMMAR.rule("described", "face-up exiled <core>")
def _face_up_exiled(described: Description) -> Description | None:
    exiled = _exiled(described)
    return exiled and exiled.narrowed(ADJECTIVES["face-up"])


@GRAMMAR.rule("described", "<described> you own in exile and in your graveyard")
def _exiled_or_buried(cards: Description) -> Description | None:
    return _in_place(cards, ("", all_of(tagged("zone", "exile", "graveyard"), Belonging("owner", You()))))


@GRAMMAR.rule("described", "suspended <core>")
def _suspended(described: Description) -> Description | None:
    exiled = _exiled(described)
    return exiled and exiled.narrowed(SUSPENDED)


def zone_of(whose: Filter | None, zone: str) -> tuple[str, Filter]:
    return zone, all_of(Tagged(f"zone:{zone}"), whose and Belonging("owner", whose))


# The same cards as in any graveyard, but kept apart: a number of them is not a number in all.
EACH_GRAVEYARD = zone_of(PLAYERS, "graveyard")[1]


@GRAMMAR.rule("place", "<possessor> {graveyard | graveyards | hand | hands | library | libraries}")
def _own_zone(whose: Filter, zone: str) -> tuple[str, Filter]:
    return zone_of(whose, zone.replace("ies", "y").removesuffix("s"))


GRAMMAR.table(
    "place",
    {
        "(a | any) graveyard | [all] graveyards": zone_of(None, "graveyard"),
        "each graveyard": ("graveyard", EACH_GRAVEYARD),
        "an opponent 's graveyard": zone_of(Opponents(), "graveyard"),
        "an opponent 's hand": zone_of(SoleOpponent(), "hand"),
        "all players ' hands": zone_of(None, "hand"),
        "exile": zone_of(None, "exile"),
        "the command zone": zone_of(None, "command"),
        "outside the game": zone_of(None, "sideboard"),
    },
)

# <anyone> may describe players too. <description> never does.
GRAMMAR.add("anyone", "<described>", lambda described: described)


@GRAMMAR.rule("anyone", "<here> other <described>")
def _other(place: int, described: Description) -> Description | None:
    """Of the cards "exiled this way", it is not this card that the others are other than."""
    if CreatedWithThis() in walk(described):  # they are other than those that it has just created
        return described.narrowed(Not(Done("created")))
    is_of_a_lot = isinstance(described.place, Bound) and "card" in described.nouns
    return None if is_of_a_lot else replace(described, other=Other(place))


GRAMMAR.add("description", "<anyone>", lambda found: None if {"player", "opponent"} & {*found.nouns} else found)


@GRAMMAR.rule("anyone", "<described> (or | and/or) <described>")
def _either(first: Description, second: Description) -> Description | None:
    """Join two whole descriptions. Each must end in its own words, or the last words might be meant for both."""
    if (
        (first.bare and not (first.zone == "battlefield" and second.zone == "exile"))
        or first.plural != second.plural
        or first.couplings
        or second.couplings
    ):
        return None
    if _names_a_controller(second) and not _names_a_controller(first) and first.zone == second.zone:
        return None
    if first.place == CARDS and second.place != CARDS:
        return None
    return _union(first, second)


@GRAMMAR.rule("anyone", "<described> , <described> , or <described>", fallback=True)
def _one_of_three(*three: Description) -> Description | None:
    """The last words are meant for the last alone if the one before has words of its own, or is in another zone."""
    _, second, last = three
    if any(each.plural or each.couplings or each.place == CARDS or len(each.choices) != 1 for each in three):
        return None
    shares_words = second.bare and second.zone == last.zone
    return None if shares_words or (_names_a_controller(last) and not _names_a_controller(second)) else _union(*three)


def _union(*choices: Description) -> Description:
    same = len({each.place for each in choices}) == 1
    return Description(
        tuple(dict.fromkeys(noun for each in choices for noun in each.nouns)),
        any_of(*[each.qualities if same else each.filter for each in choices]),
        choices[0].zone if len({each.zone for each in choices}) == 1 else "",
        any_of(*[each.place for each in choices]),
        choices[0].plural,
        bare=False,
    )


def _names_a_controller(described: Description) -> bool:
    return any(isinstance(node, Belonging) for node in walk(described.qualities))


@GRAMMAR.rule("place", "<possessor> {hand | graveyard | library} (and | or | and/or) {graveyard | library | hand}")
def _two_own_zones(whose: Filter, *zones: str) -> tuple[str, Filter]:
    return "", all_of(tagged("zone", *zones), Belonging("owner", whose))
