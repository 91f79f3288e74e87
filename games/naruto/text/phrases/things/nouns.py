"""Nouns and adjectives: names, players, areas and kinds of card."""

from msgspec.structs import replace

from ......model.abilities import Slot
from ......model.amounts import Amount, Count, Stat
from ......model.conditions import Where
from ......model.expressions import walk
from ......model.filters import AllOf, AnyOf, Belonging, Candidate, Filter, Named, Not, Tagged, all_of, any_of
from ....effects.choosing import Pick
from ....effects.tracking import Tracked
from ....language.facts import InPhase
from ....language.filters import (
    BATTLEFIELD,
    IN_PLAY,
    INJURED,
    JUTSU,
    NINJA,
    ON_CHAIN,
    OPPONENT,
    PLAYERS,
    YOU,
    Called,
    Linked,
    Measured,
    Noted,
    Sharing,
    TeamOf,
    area,
)
from ....language.tags import (
    ACTION_ACTIVATE,
    ACTION_TRIGGER,
    ARRIVED_THIS_TURN,
    BATTLE_OPPOSED,
    FACING_UP,
    MARK_TRACKED,
    ORIGIN_NINJA,
    PLACE_BACK,
    PLACE_HEAD,
    SIDE_ATTACKING,
    SIDE_BLOCKING,
    STATUS_HEALTHY,
    TRAIT_PERMANENT_X,
    TYPE_CLIENT,
    TYPE_EFFECT,
    TYPE_MISSION,
    ZONE_VILLAGE,
)
from ....language.vocabulary import GROWTH_COIN, RANKS, SYMBOLS
from ...binding.placeholders import (
    DefaultArea,
    ImpliedNinja,
    It,
    NewTarget,
    Other,
    TheTarget,
    anywhere,
    has,
    lies_in_a_pile,
    located,
    replaced,
    theirs,
)
from ...grammar import grammar

NINJAS = all_of(IN_PLAY, NINJA)
THEM = It(many=True)
OPPOSED = Tagged(BATTLE_OPPOSED)
ONE_PLAYER = AnyOf((PLAYERS,))  # "a player": any in a description, and the one chosen in an instruction
_VILLAGES = ("leaf", "sand", "sound", "mist", "cloud", "stone", "rain", "grass", "waterfall")
_RIVALS = (("male", "female"), tuple(RANKS), _VILLAGES)
Quantity = tuple[Amount, Amount | None]

# Names and symbols

grammar.terminal("name", lambda token: token[1:] if token[0] == '"' and token[1:] else None)
grammar.terminal("title", lambda token: Tagged(f"title:{token[1:]}") if token[0] == "[" else None)
grammar.table("symbol", {symbol: symbol for symbol in SYMBOLS})
grammar.add("any_symbol", "<name>", lambda name: name if name in SYMBOLS else None)
grammar.same("any_symbol", "<symbol>")
grammar.table("keyword", {word: word for word in ("permanent", "counter", "growth", "ambush", "surge", "senjutsu")})
grammar.table("keyword", {word: word for word in ("platoon", "squad", "mastery", "reinforcement", "revitalize")})
grammar.table("keyword", {word: word for word in ("burst", "inherit", "desperation", "tracking", "flashpoint")})
grammar.same("coin_kind", "<coin_size>")
grammar.add("coin_kind", "<name>", str.title)
grammar.table("coin_kind", {"growth": GROWTH_COIN, "poison": "Poison"})


@grammar.rule("called", "<name>", "<keyword>")
def called(word: str) -> Filter:
    if " + " in word:
        return all_of(*(called(part.strip("'")) for part in word.split(" + ")))
    return any_of(Called(word), Tagged(f"symbol:{word}")) if word in SYMBOLS else Called(word)


@grammar.rule("called", "<name> or {higher | lower | above | below} [rank]", "rank of <name> or {higher | lower}")
def rank(name: str, way: str) -> Filter | None:
    if name not in RANKS:
        return None
    sign = 1 if way in ("higher", "above") else -1
    return any_of(*(Tagged(f"trait:{other}") for other in RANKS if (RANKS[other] - RANKS[name]) * sign >= 0))


grammar.add("called", "<name> rank", lambda name: Tagged(f"trait:{name}"))
grammar.add("called", "<symbol>", lambda symbol: Tagged(f"symbol:{symbol}"))
grammar.same("called", "<title> [effect]")
grammar.add("called", "<names> effect", lambda names: any_of(*(Tagged(f"title:{name}") for name in names)))
grammar.add("names", "<name>", lambda name: (name,))
grammar.add("names", "<names> (or | , | and/or) <name>", lambda names, name: (*names, name))

# Players and areas

grammar.table(
    "player",
    {
        "you": YOU,
        "(your | the | a) opponent": OPPONENT,
        "[each | both | all | every] player": PLAYERS,
        "they | that player | he or she": It("player"),
        "the (attacker | turn player) [(for | of) (the | that) turn]": Where(InPhase(Candidate())),
    },
)
grammar.add("player", "<owner> [original] {controller | owner}", lambda objects, role: Named(role, objects))
grammar.add("player", "the {controller | owner} of <reference>", Named)
grammar.add(
    "player", "the player (controlling | (that | who) control) <reference>", lambda card: Named("controller", card)
)
grammar.table(
    "player", {"target player": NewTarget(Slot(PLAYERS)), "target opponent": NewTarget(Slot(all_of(PLAYERS, OPPONENT)))}
)
grammar.add("player", "the target", TheTarget, fallback=True)
grammar.add("player", "the opponent of <player>", lambda players: all_of(PLAYERS, Not(players)))
grammar.table("whose", {"your [own]": YOU, "their [own]": It("their"), "(either | any | a | 1) player": ONE_PLAYER})
grammar.add("whose", "<player>", lambda players: None if players in (YOU, TheTarget()) else players)
grammar.add("whose", "the [original] {owner | controller}", lambda role: Named(role, It()))
grammar.table(
    "zone",
    {
        "hand": "hand",
        "deck": "deck",
        "chakra [area]": "chakra",
        "discard [pile]": "discard",
        "village": "village",
        "removed area": "removed",
        "battle reward [area]": "rewards",
        "(reinforcement | squad) deck": "reinforcements",
    },
)
grammar.add("zones", "<zone>", lambda zone: (zone,))
grammar.add("zones", "<zones> (or | and | and/or | ,) <zone>", lambda zones, zone: (*zones, zone))


def chosen(players: Filter) -> Filter:
    return Pick(PLAYERS) if players == ONE_PLAYER else players


grammar.add("place", "(a | 1 | either | a single) <zone>", lambda zone: area(zone, ONE_PLAYER))


@grammar.rule("place", "(<whose> | the | any | all | a | either | both) <zones>")
def place(players: Filter | None, zones: tuple[str, ...]) -> Filter:
    return all_of(any_of(*map(area, zones)), players and Belonging("controller", players))


grammar.add("place", "<place> (or | and | and/or | ,) [from | in] <place>", any_of)

# Kinds of card

grammar.table(
    "card_type",
    {
        "ninja": all_of(DefaultArea("play"), NINJA),
        "client": all_of(DefaultArea("play"), Tagged(TYPE_CLIENT)),
        "mission": all_of(DefaultArea("mission"), Tagged(TYPE_MISSION)),
        "jutsu": all_of(DefaultArea("chain"), JUTSU),
    },
)
grammar.same("noun", "<card_type>")
grammar.table(
    "noun",
    {
        "ninja card": all_of(DefaultArea("card"), NINJA),
        "client card": all_of(DefaultArea("card"), Tagged(TYPE_CLIENT)),
        "card": DefaultArea("card"),
        "chakra [card]": all_of(DefaultArea("chakra"), area("chakra")),
        "battle reward": area("rewards"),
        "activated effect": all_of(ON_CHAIN, Tagged(ACTION_ACTIVATE)),
        "activated ninja effect | ninja activated effect": all_of(
            ON_CHAIN, Tagged(ACTION_ACTIVATE), Tagged(ORIGIN_NINJA)
        ),
        "triggered effect": all_of(ON_CHAIN, Tagged(ACTION_TRIGGER)),
        "ninja effect": all_of(ON_CHAIN, Tagged(ORIGIN_NINJA)),
    },
)


@grammar.rule("noun", "<card_type> card")
def _as_card(kind: Filter) -> Filter:
    return replaced(kind, DefaultArea, lambda usual: replace(usual, card=usual.place != "play"))


def _is_a_card(noun: Filter) -> bool:
    """In "Jutsu or Mission card", both are cards."""
    return any(isinstance(node, DefaultArea) and node.card for node in walk(noun))


grammar.add(
    "noun",
    "<card_type> (or | and | and/or | ,) [a] <noun>",
    lambda one, other: None if one == other else any_of(_as_card(one) if _is_a_card(other) else one, other),
)
grammar.add(
    "noun",
    "<card_type> or effect",
    lambda kind: any_of(kind, all_of(ON_CHAIN, Tagged(TYPE_EFFECT))) if JUTSU in walk(kind) else None,
)
grammar.same("adjective", "<called>")
grammar.table(
    "adjective",
    {
        "injured": INJURED,
        "healthy": Tagged(STATUS_HEALTHY),
        "standby": Tagged(ZONE_VILLAGE),
        "head": Tagged(PLACE_HEAD),
        "back": Tagged(PLACE_BACK),
        "battling": OPPOSED,
        "opposed": OPPOSED,
        "blocked": all_of(Tagged(SIDE_ATTACKING), OPPOSED),
        "unopposed": all_of(BATTLEFIELD, Not(OPPOSED)),
        "unblocked": all_of(Tagged(SIDE_ATTACKING), Not(OPPOSED)),
        "attacking": Tagged(SIDE_ATTACKING),
        "blocking": Tagged(SIDE_BLOCKING),
        "opposing": TeamOf(ImpliedNinja(), opposing=True),
        "other": Not(Other()),
        "tracked": any_of(Tracked(), Tagged(MARK_TRACKED)),
        "face up": Tagged(FACING_UP),
        "face down": Not(Tagged(FACING_UP)),
    },
)
grammar.add("adjective", "<adjective> + <adjective>", all_of)
grammar.add("adjective", "permanent <icons>", lambda icons: Tagged(TRAIT_PERMANENT_X) if icons.xs else None)

grammar.add("adjective", "non <card_type>", lambda word: Not(anywhere(word)))


@grammar.rule("adjective", "<name> only")
def only(word: str) -> Filter | None:
    """A Platoon may have two sexes, ranks or villages."""
    rivals = next((words for words in _RIVALS if word in words), ())
    return all_of(Called(word), *(Not(Called(other)) for other in rivals if other != word)) if rivals else None


@grammar.rule("adjective", "non <adjective>")
def non(word: Filter) -> Filter | None:
    return (
        None if isinstance(word, AnyOf | AllOf) and any(isinstance(p, Not) for p in word.parts) else Not(anywhere(word))
    )


def _state_told_by(adjective: Filter) -> str:
    kind = adjective.tag.partition(":")[0] if isinstance(adjective, Tagged) else ""
    return kind if kind in ("status", "place", "battle", "side", "zone") else ""


@grammar.rule("adjective", "<adjective> {or | and/or | and | ,} <adjective>")
def either_adjective(one: Filter, joint: str, other: Filter) -> Filter | None:
    """ "Leaf and Sand Ninjas" are both kinds, but "non-Leaf and non-Sand Ninjas" are neither."""
    if joint in ("and", ",") and _state_told_by(one) != _state_told_by(other):
        return all_of(one, other) if joint == "," else None  # "a healthy, Leaf Ninja" is one kind
    neither = isinstance(other, Not) and isinstance(one, Not | AllOf) and joint in ("and", ",")
    return all_of(one, other) if neither else any_of(one, other)


grammar.same("head", "<noun>")


@grammar.rule("head", "<adjective> <head>")
def qualified(adjective: Filter, noun: Filter) -> Filter | None:
    """In "a Leaf Ninja or Sand Ninja", each has its own name."""
    named_anew = isinstance(noun, AnyOf) and has(noun.parts[-1], Called) and has(adjective, Called)
    if isinstance(noun, AnyOf) and adjective in (Called("permanent"), Called("counter")):
        # Only a Mission can be those.
        return AnyOf(tuple(all_of(one, adjective) if Tagged(TYPE_MISSION) in walk(one) else one for one in noun.parts))
    of_ninjas = isinstance(adjective, Tagged) and adjective.tag.startswith(("status:", "place:", "battle:", "side:"))
    if (
        isinstance(noun, AnyOf)
        and (of_ninjas or adjective == Tagged(ZONE_VILLAGE))
        and any(map(lies_in_a_pile, noun.parts))
    ):
        return AnyOf(tuple(one if lies_in_a_pile(one) else all_of(one, adjective) for one in noun.parts))
    return None if named_anew else all_of(noun, adjective)


grammar.add("head", "in play <head>", lambda noun: located(noun, IN_PLAY))
grammar.add(
    "head",
    "<names>",
    lambda names: all_of(DefaultArea("play"), any_of(*(called(one) if " + " in one else Called(one) for one in names))),
)
grammar.add(
    "head",
    "<names> and <name>",
    lambda names, last: all_of(DefaultArea("play"), any_of(*map(Called, (*names, last)))),
    fallback=True,
)
grammar.add("head", "<name> <title>", lambda name, title: all_of(DefaultArea("play"), Called(name), title))
grammar.add("head", "copy of <reference>", lambda original: all_of(DefaultArea("card"), Sharing("name", original)))
grammar.add("head", "<head> or <head>", any_of, fallback=True)

grammar.same("group", "<head>")
grammar.add("group", "opponent <head>", lambda noun: all_of(noun, Belonging("controller", OPPONENT)), fallback=True)
grammar.add("group", "<whose> <head>", lambda players, noun: all_of(noun, Belonging("controller", players)))


def _is_extreme(group: Filter) -> bool:
    """What follows "with the lowest cost" narrows the cards that are compared, which another rule sees to."""
    parts = getattr(group, "parts", ())
    return any(
        isinstance(node, Stat) and node.operation in ("least", "greatest")
        for part in parts
        if isinstance(part, Measured)
        for node in walk(part)
    )


def _ends_in_a_bare_count(group: Filter) -> bool:
    """What follows "a cost below the number of Ninjas" says which Ninjas are counted."""
    last = next((part for part in getattr(group, "parts", ())[::-1] if part != Not(Other())), group)
    counted = [node for node in walk(last) if isinstance(node, Count)] if isinstance(last, Measured) else []
    return any(has(one, DefaultArea) and not has(one, Belonging, TeamOf) for one in counted)


def _own(place: Filter, group: Filter) -> Filter:
    """In "your opponent's cards in their hand", the hand is the opponent's."""
    owners = [part.players for part in getattr(group, "parts", ()) if isinstance(part, Belonging)]
    return theirs(place, OPPONENT) if owners == [OPPONENT] else place


@grammar.rule("group", "<group> [(that | which | who) is] <where>")
def group_in(group: Filter, place: Filter) -> Filter | None:
    return None if _is_extreme(group) or _ends_in_a_bare_count(group) else located(group, _own(place, group))


@grammar.rule("group", "<group> <modifier>")
def narrowed(group: Filter, modifier: Filter) -> Filter | None:
    return None if _is_extreme(group) or _ends_in_a_bare_count(group) else all_of(group, modifier)


grammar.same("where", "(in | from) <place>")
grammar.table(
    "where",
    {
        "[still] in play": IN_PLAY,
        "(on | in) the battlefield | [being] sent out to battle | in battle": BATTLEFIELD,
        "on the chain | being (played | used | activated)": ON_CHAIN,
        "being deployed": all_of(IN_PLAY, Tagged(ARRIVED_THIS_TURN)),
    },
)
grammar.add("where", "being (used | played) by <some>", lambda users: all_of(ON_CHAIN, Linked("user", users)))
grammar.add(
    "where",
    "being (used | played | activated) by <player>",
    lambda players: all_of(ON_CHAIN, Belonging("controller", players)) if players in (YOU, OPPONENT) else None,
)
grammar.add("where", "<reference> is using", lambda users: all_of(ON_CHAIN, Linked("user", users)))
grammar.add("where", "(among | from among) <earlier>", lambda cards: It("pool") if cards == THEM else cards)
grammar.same("where", "of <earlier>", "(in | among | from) <deck_end>")
grammar.add("where", "[that] (you | they) <handled> [<thereby>]", lambda noted, _: noted)
grammar.add("where", "[that] you {healed | injured} [<thereby>]", lambda verb, _: Noted(f"{verb} cards"))
grammar.add("where", "[(that | which) was] {healed | injured} <thereby>", lambda verb, _: Noted(f"{verb} cards"))
grammar.add("where", "[(that | which) was] <handled> [<thereby>]", lambda noted, _: noted)
grammar.table(
    "handled",
    {
        "discarded": Noted("discarded cards"),
        "removed [from [the] game]": Noted("removed cards"),
        "revealed": Noted("revealed cards"),
        "moved | returned | put in play | shuffled": Noted("moved cards"),
        "selected | chosen | searched": Noted("selected cards"),
        "turned face (up | down)": Noted("turned cards"),
        "drawn": Noted("drawn cards"),
    },
)


grammar.table("called", {"sacrifice": Called("sacrifice")})
grammar.table("whose", {"their opponent": all_of(PLAYERS, Not(It("their")))})
grammar.add("head", "revealed <head>", lambda noun: located(noun, Noted("revealed cards")), fallback=True)
