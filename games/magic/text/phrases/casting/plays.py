"""Phrases for kinds of play: "noncreature spells you cast from exile", "activated abilities of artifacts"."""

from msgspec.structs import replace

from ......model.conditions import Where
from ......model.filters import ANYTHING, AllOf, Belonging, Filter, Not, Tagged, This, You, all_of, any_of
from ....language.nouns import SPELLS, Description
from ....language.tags import (
    TYPE_ARTIFACT,
    TYPE_CREATURE,
    TYPE_INSTANT,
    TYPE_SORCERY,
    ZONE_BATTLEFIELD,
    ZONE_COMMAND,
    ZONE_GRAVEYARD,
    ZONE_HAND,
    ZONE_LIBRARY,
)
from ....language.vocabulary import LAND_TYPES
from ....state.abilities.cast_conditions import CastOutOf, NthSpell
from ....state.abilities.play_limits import During
from ....state.abilities.play_statics import LIBRARY_TOPS, Plays
from ....state.objects.queries import ActivePlayer, Linked, Sharing
from ...grammar import GRAMMAR
from ..nouns.keywords import read_as

_ORDINALS = {"first": 0, "second": 1, "third": 2}
_OWN_HAND = Tagged(ZONE_HAND)
_FROM_OWN_HAND = all_of(_OWN_HAND, Belonging("owner", You()))

# Where a card is played from

GRAMMAR.add("origin", "<place>", lambda place: all_of(place[1]))
GRAMMAR.add(
    "origin", "among [the] <description>", lambda cards: cards.filter if cards.zone in ("exile", "graveyard") else None
)
GRAMMAR.add("origin", "<origin> (or | and) [from] <origin>", any_of)
GRAMMAR.table(
    "origin",
    {
        "the top of your library": all_of(LIBRARY_TOPS, Belonging("owner", You())),
        "anywhere other than (your | their | a) (hand | hands)": Not(_OWN_HAND),
        "libraries": Tagged(ZONE_LIBRARY),
        "graveyards": Tagged(ZONE_GRAVEYARD),
        "the command zone": Tagged(ZONE_COMMAND),
    },
)


def _narrowed(plays: Plays, quality: Filter) -> Plays | None:
    """Add to what the spell must be. What it must target is kept apart, since that is chosen later."""
    for part in quality.parts if isinstance(quality, AllOf) else (quality,):
        if isinstance(part, Linked) and part.attribute == "targets" and plays.targeting is None:
            plays = replace(plays, targeting=part.to)
        elif "targets" in str(part):
            return None
        else:
            plays = replace(plays, objects=all_of(plays.objects, part))
    return plays


GRAMMAR.table("quality", {"that (aren't | isn't) on the battlefield": Not(Tagged(ZONE_BATTLEFIELD))})

# Spells

GRAMMAR.add("feature", "{even | odd} mana values", lambda word: read_as("feature", (word, "mana", "value")))


@GRAMMAR.rule("spells", "[a | an | each] <description>")
def _spells(what: Description) -> Plays | None:
    return _narrowed(Plays("cast"), what.anywhere) if what.place == SPELLS else None


@GRAMMAR.rule("spells", "<spells> <holder> (cast | casts)")
def _cast_by(plays: Plays, players: Filter) -> Plays | None:
    return replace(plays, players=players) if plays.players == ANYTHING else None


@GRAMMAR.rule("spells", "<spells> <quality>")
def _later_quality(plays: Plays, quality: Filter) -> Plays | None:
    return None if plays.players == ANYTHING else _narrowed(plays, quality)


GRAMMAR.add("spells", "<spells> from <origin>", lambda plays, origin: replace(plays, origin=origin))
GRAMMAR.add("spells", "<spells> <window>", lambda plays, window: _narrowed(plays, Where(window)))


@GRAMMAR.rule("spells", "<spells> (and | or) <spells>")
def _either(first: Plays, second: Plays) -> Plays | None:
    if replace(first, objects=second.objects) != second:
        return None
    return replace(first, objects=any_of(first.objects, second.objects))


def spell_filter(plays: Plays) -> Filter | None:
    """Return the spells on the stack that some plays make, if only what they are, who casts them and whence count."""
    origins = [ANYTHING, *[Tagged(f"zone:{zone}") for zone in ("exile", "graveyard")], _FROM_OWN_HAND]
    if plays.after:
        kind = spell_filter(replace(plays, after="", earlier=(0, None)))
        return kind and all_of(kind, NthSpell(plays.after, plays.earlier[0] + 1))
    if plays != Plays("cast", plays.objects, plays.players, plays.origin) or plays.origin not in origins:
        return None
    zone = "hand" if plays.origin == _FROM_OWN_HAND else getattr(plays.origin, "tag", "").removeprefix("zone:")
    return all_of(SPELLS, Belonging("controller", plays.players), plays.objects, CastOutOf(zone) if zone else None)


def counted(plays: Plays, earlier: tuple[int, int | None]) -> Plays | None:
    """Tie spells to how many of their kind were cast earlier this turn, if the history records that kind."""
    facts: dict[Filter, str] = {
        ANYTHING: "spells_cast",
        Not(Tagged(TYPE_CREATURE)): "cast:noncreature",
        Not(Tagged(TYPE_ARTIFACT)): "cast:nonartifact",
        any_of(Tagged(TYPE_INSTANT), Tagged(TYPE_SORCERY)): "cast:instant_or_sorcery",
    }
    kind = plays.objects
    if isinstance(kind, Tagged) and kind.tag.startswith("type:"):
        facts[kind] = kind.tag.replace("type:", "cast:")
    if kind not in facts or plays.origin != ANYTHING or plays.targeting is not None:
        return None
    return replace(plays, after=facts[kind], earlier=earlier)


@GRAMMAR.rule("spells", f"the {{{' | '.join(_ORDINALS)}}} <spells> {{each turn | during each of your turns}}")
def _nth(ordinal: str, plays: Plays, turns: str) -> Plays | None:
    nth = counted(plays, (_ORDINALS[ordinal], _ORDINALS[ordinal]))
    return _narrowed(nth, Where(During(turn="your"))) if nth and "your" in turns else nth


# Lands


@GRAMMAR.rule("lands", "[a] <description> [from <origin>]")
def _lands(what: Description, origin: Filter | None) -> Plays | None:
    if what.place == SPELLS or what.zone not in ("", "battlefield") or _is_any_card(what):
        return None
    return Plays("land", what.anywhere, origin=origin or ANYTHING)


def _is_any_card(what: Description) -> bool:
    return "card" in what.nouns and "land" not in what.nouns and LAND_TYPES.isdisjoint(what.nouns)


@GRAMMAR.rule("deeds", "play [a | an] <core> from <origin>")
def _cards_from(what: Description, origin: Filter) -> tuple[Plays, ...] | None:
    """701.18b."""
    return (
        tuple(Plays(action, what.anywhere, origin=origin) for action in ("cast", "land"))
        if _is_any_card(what)
        else None
    )


# Abilities

GRAMMAR.table("ability_kind", {"activated": "", "power-up": "power-up"})
GRAMMAR.add("ability_kind", "{equip | loyalty | cycling | ninjutsu | exhaust | boast | crew}", lambda keyword: keyword)
GRAMMAR.add("abilities", "[<ability_kind>] (abilities | costs)", lambda kind: Plays("activate", keyword=kind or ""))


@GRAMMAR.rule("abilities", "<whose> <ability_kind> (ability | abilities)")
def _its_abilities(whose: Filter, kind: str) -> Plays:
    return Plays("activate", whose, keyword=kind)


@GRAMMAR.rule("abilities", "<abilities> of <objects>")
def _abilities_of(plays: Plays, sources: Filter) -> Plays | None:
    return replace(plays, objects=sources) if plays.objects == ANYTHING else None


@GRAMMAR.rule("abilities", "<abilities> of sources <quality>")
def _of_sources(plays: Plays, quality: Filter) -> Plays | None:
    return _abilities_of(plays, quality)


GRAMMAR.add("abilities", "<abilities> <holder> (activate | pay)", lambda plays, who: replace(plays, players=who))
GRAMMAR.add("abilities", "<abilities> that target <something>", lambda plays, what: replace(plays, targeting=what))
GRAMMAR.add("abilities", "<abilities> that aren't mana abilities", lambda plays: replace(plays, mana_abilities=False))


@GRAMMAR.rule("abilities", "the first {equip | power-up} ability you activate {each turn | during each of your turns}")
@GRAMMAR.rule("abilities", "the first card you {cycle} {each turn}")
def _first_activation(word: str, turns: str) -> Plays:
    keyword = "cycling" if word == "cycle" else word
    players = all_of(You(), ActivePlayer()) if "your" in turns else You()
    return Plays("activate", players=players, keyword=keyword, after=f"activated:{keyword}", earlier=(0, 0))


# Doing them

GRAMMAR.table("deeds", {"cycle cards": (Plays("activate", keyword="cycling"),)})
GRAMMAR.add("deeds", "cast <spells>", lambda plays: (plays,))
GRAMMAR.add(
    "deeds",
    "cast <spells> if it shares a <shareable> with <something>",
    lambda plays, what, other: (replace(plays, objects=all_of(plays.objects, Sharing(what, other))),),
)
GRAMMAR.add("deeds", "play <lands>", lambda plays: (plays,))
GRAMMAR.add("deeds", "activate <abilities>", lambda plays: (plays,))


@GRAMMAR.rule("deeds", "<deeds> (or | and) <deeds>")
def _several(first: tuple[Plays, ...], last: tuple[Plays, ...]) -> tuple[Plays, ...]:
    """In "play lands and cast spells from exile", the place goes with both."""
    shared = last[-1].origin
    return (*[replace(each, origin=shared) if each.origin == ANYTHING else each for each in first], *last)


@GRAMMAR.rule("deeds", "cast more than <count> <spells> each turn")
def _beyond(count: int, plays: Plays) -> tuple[Plays, ...] | None:
    later = counted(plays, (count, None))
    return (later,) if later else None


@GRAMMAR.rule("deeds", "{cast | play} ~ from <origin>")
def _itself(verb: str, origin: Filter) -> tuple[Plays, ...]:
    return tuple(Plays(action, This(), origin=origin) for action in ("cast", "land")[: 1 + (verb == "play")])


@GRAMMAR.rule("deeds", "{cast | play} <description>")
def _cards(verb: str, cards: Description) -> tuple[Plays, ...] | None:
    plays = tuple(Plays(action, origin=cards.filter) for action in ("cast", "land")[: 1 + (verb == "play")])
    return plays if cards.zone == "exile" and cards.nouns == ("card",) and cards.choices in ((), ("card",)) else None
