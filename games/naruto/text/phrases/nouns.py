"""Noun phrases: kinds of card, what narrows them, and how many are meant."""

from msgspec.structs import replace

from .....model.abilities import Slot
from .....model.amounts import ONE, ZERO, Amount, Stat
from .....model.conditions import Compare, Where
from .....model.couplings import WholeGroup
from .....model.filters import ANYTHING, Belonging, Candidate, Filter, Named, Not, Tagged, all_of, any_of
from ...effects.choosing import Pick, PickTeam
from ...language.facts import Coins
from ...language.filters import (
    ACTOR,
    BATTLEFIELD,
    IN_PLAY,
    INJURED,
    JUTSU,
    NINJA,
    ON_CHAIN,
    OPPONENT,
    PLAYERS,
    THIS,
    USER,
    YOU,
    AsNamed,
    Called,
    DeckEnd,
    Linked,
    Measured,
    NameIncludes,
    Noted,
    Sharing,
    TeamOf,
    area,
)
from ...vocabulary import GROWTH_COIN, RANKS, SYMBOLS
from ..drafts import (
    Fighter,
    It,
    Mention,
    NewTarget,
    Other,
    SameTeam,
    TheTarget,
    Usual,
    anywhere,
    described,
    has,
    joined,
    located,
)
from ..grammar import grammar
from .numbers import Bound, stat_or_amount

NINJAS = all_of(IN_PLAY, NINJA)
OPPOSED = Tagged("battle:opposed")
Quantity = tuple[Amount, Amount | None]

# Names and symbols

grammar.terminal("name", lambda token: token[1:] if token[0] == '"' else None)
grammar.terminal("title", lambda token: Tagged(f"title:{token[1:]}") if token[0] == "[" else None)
grammar.table("symbol", {symbol: symbol for symbol in SYMBOLS})
grammar.add("any_symbol", "<name>", lambda name: name if name in SYMBOLS else None)
grammar.same("any_symbol", "<symbol>")
grammar.table("keyword", {word: word for word in ("permanent", "counter", "growth", "ambush", "surge", "senjutsu")})
grammar.table("keyword", {word: word for word in ("platoon", "squad", "mastery", "reinforcement", "revitalize")})
grammar.same("coin_kind", "<coin_size>")
grammar.add("coin_kind", "<name>", str.title)
grammar.table("coin_kind", {"growth": GROWTH_COIN})


@grammar.rule("called", "<name>", "<keyword>")
def called(word: str) -> Filter:
    return any_of(Called(word), Tagged(f"symbol:{word}")) if word in SYMBOLS else Called(word)


@grammar.rule("called", "<name> or {higher | lower | above | below} [rank]", "rank of <name> or {higher | lower}")
def rank(name: str, way: str) -> Filter | None:
    if name not in RANKS:
        return None
    sign = 1 if way in ("higher", "above") else -1
    return any_of(*(Tagged(f"trait:{other}") for other in RANKS if (RANKS[other] - RANKS[name]) * sign >= 0))


grammar.add("called", "<name> rank", lambda name: Tagged(f"trait:{name}"))
grammar.add("called", "<symbol>", lambda symbol: Tagged(f"symbol:{symbol}"))
grammar.same("called", "<title>")
grammar.add("names", "<name>", lambda name: (name,))
grammar.add("names", "<names> (or | , | and/or) <name>", lambda names, name: (*names, name))

# Players and areas

grammar.table(
    "player",
    {
        "you": YOU,
        "(your | the | a) opponent": OPPONENT,
        "[each | both | all | every] player": PLAYERS,
        "they | that player": It("player"),
    },
)
grammar.add("player", "<owner> [original] {controller | owner}", lambda objects, role: Named(role, objects))
grammar.add("player", "the {controller | owner} of <reference>", Named)
grammar.table(
    "whose", {"your [own]": YOU, "their [own] | his or her": It("their"), "(either | any | a) player": PLAYERS}
)
grammar.add("whose", "<player>", lambda players: None if players == YOU else players)
grammar.table(
    "zone",
    {
        "hand": "hand",
        "deck": "deck",
        "chakra [area]": "chakra",
        "discard [pile]": "discard",
        "village": "village",
        "battle reward [area]": "rewards",
        "reinforcement deck": "reinforcements",
    },
)
grammar.add("zones", "<zone>", lambda zone: (zone,))
grammar.add("zones", "<zones> (or | and | and/or | ,) <zone>", lambda zones, zone: (*zones, zone))


@grammar.rule("place", "(<whose> | the | any | all | a | either | both) <zones>")
def place(players: Filter | None, zones: tuple[str, ...]) -> Filter:
    return all_of(any_of(*map(area, zones)), players and Belonging("controller", players))


grammar.add("place", "<place> (or | and | and/or | ,) [from | in] <place>", any_of)

# Kinds of card

grammar.table(
    "card_type",
    {
        "ninja": all_of(Usual("play"), NINJA),
        "client": all_of(Usual("play"), Tagged("type:client")),
        "mission": all_of(Usual("mission"), Tagged("type:mission")),
        "jutsu": all_of(Usual("chain"), JUTSU),
    },
)
grammar.same("noun", "<card_type>")
grammar.table(
    "noun",
    {
        "ninja card": all_of(Usual("card"), NINJA),
        "client card": all_of(Usual("card"), Tagged("type:client")),
        "card": Usual("card"),
        "chakra [card]": all_of(Usual("chakra"), area("chakra")),
        "battle reward": area("rewards"),
        "activated effect": all_of(ON_CHAIN, Tagged("action:activate")),
        "activated ninja effect": all_of(ON_CHAIN, Tagged("action:activate"), Tagged("origin:ninja")),
        "triggered effect": all_of(ON_CHAIN, Tagged("action:trigger")),
        "ninja effect": all_of(ON_CHAIN, Tagged("origin:ninja")),
    },
)
grammar.same("noun", "<card_type> card")
grammar.add("noun", "<card_type> (or | and | and/or | ,) <noun>", any_of)
grammar.same("adjective", "<called>")
grammar.table(
    "adjective",
    {
        "injured": INJURED,
        "healthy": Tagged("status:healthy"),
        "standby": Tagged("zone:village"),
        "head": Tagged("place:head"),
        "back": Tagged("place:back"),
        "battling": OPPOSED,
        "opposed | blocked": OPPOSED,
        "unopposed | unblocked": all_of(BATTLEFIELD, Not(OPPOSED)),
        "attacking": Tagged("side:attacking"),
        "blocking": Tagged("side:blocking"),
        "opposing": TeamOf(Fighter(), opposing=True),
        "other": Not(Other()),
        "tracked": Tagged("mark:tracked"),
    },
)
grammar.add("adjective", "non <adjective>", lambda word: Not(anywhere(word)))
grammar.add("adjective", "non <card_type>", lambda word: Not(anywhere(word)))
grammar.add("adjective", "<adjective> (or | and/or | and | ,) <adjective>", any_of)
grammar.same("head", "<noun>")
grammar.add("head", "<adjective> <head>", lambda adjective, noun: all_of(noun, adjective))
grammar.add("head", "in play <head>", lambda noun: located(noun, IN_PLAY))
grammar.add("head", "<names>", lambda names: all_of(Usual("play"), any_of(*map(Called, names))))
grammar.add("head", "<name> <title>", lambda name, title: all_of(Usual("play"), Called(name), title))
grammar.add("head", "copy of <reference>", lambda original: all_of(Usual("card"), Sharing("name", original)))
grammar.add("head", "<head> or <head>", any_of, fallback=True)

grammar.same("group", "<head>")
grammar.add("group", "<whose> <head>", lambda players, noun: all_of(noun, Belonging("controller", players)))
grammar.add("group", "<group> [(that | which | who) is] <where>", located)
grammar.add("group", "<group> <modifier>", all_of)

grammar.same("where", "(in | from) <place>")
grammar.table(
    "where",
    {
        "[still] in play": IN_PLAY,
        "(on | in) the battlefield | [being] sent out to battle | in battle": BATTLEFIELD,
        "on the chain | being (played | used)": ON_CHAIN,
        "being deployed": all_of(IN_PLAY, Tagged("arrived:this turn")),
    },
)
grammar.add("where", "being (used | played) by <some>", lambda users: all_of(ON_CHAIN, Linked("user", users)))
grammar.add("where", "<reference> is using", lambda users: all_of(ON_CHAIN, Linked("user", users)))
grammar.same("where", "(among | from among | of) <earlier>", "(in | among | from) <deck_end>")
grammar.add("where", "(you | they | <player>) <handled> [<thereby>]", lambda _, noted, __: noted)
grammar.add("where", "[(that | which) was] <handled> [<thereby>]", lambda noted, _: noted)
grammar.table(
    "handled",
    {
        "discarded": Noted("discarded cards"),
        "removed [from [the] game]": Noted("removed cards"),
        "revealed": Noted("revealed cards"),
        "moved | returned | put in play": Noted("moved cards"),
        "selected | chosen": Noted("selected cards"),
        "drawn": Noted("drawn cards"),
    },
)

# What narrows a noun

grammar.same("modifier", "(with | (that | which | who) have) <qualities>", "[(that | which | who) is] <situation>")
grammar.same("modifier", "(that | which | who) is [a] <adjective>")
grammar.add("modifier", "(without | (that | which) do not have) <qualities>", Not)
grammar.add("modifier", "<player> control", lambda players: Belonging("controller", players))
grammar.add("modifier", "<player> own", lambda players: Belonging("owner", players))
grammar.add("modifier", "named <names>", lambda names: any_of(*(Tagged(f"name:{name}") for name in names)))
grammar.add("modifier", "[,] (besides | other than | except [for] | excluding) <some>", Not)
grammar.add("modifier", ", including this ninja ,", lambda: ANYTHING)
grammar.add("modifier", "used by <some>", lambda users: Linked("user", users))
grammar.add("modifier", "[that] <reference> use", lambda users: Linked("user", users))
grammar.add("modifier", "((that | which) target | targeting) <some>", lambda targets: Linked("targets", targets))
grammar.add("modifier", "(that | which) share (a | at least 1 | 1 or more) {name | symbol} with <some>", Sharing)
grammar.add("modifier", "(that | which) include <name> in (its | their) name", NameIncludes)
grammar.add(
    "modifier", "(that | which) do not include <name> in (its | their) name", lambda word: Not(NameIncludes(word))
)
grammar.add("modifier", "(that | which) require <bound> jutsu cost", lambda bound: measured("cost", bound))

grammar.add("modifier", "whose <stat> [is] <bound>", lambda stat, bound: measured(stat, bound))
grammar.table("modifier", {"that was (put in play | deployed) [during] this turn": Tagged("arrived:this turn")})

grammar.add(
    "situation", "(battling [against] | opposing | opposed by) <some>", lambda ninjas: TeamOf(ninjas, opposing=True)
)
grammar.same("situation", "(in | of) <team>")
grammar.add("situation", "in the same team (as | with) <some>", TeamOf)
grammar.add("situation", "<situation> (or | and) <situation>", joined)
grammar.table(
    "situation",
    {
        "in the same team": SameTeam(),
        "in a team (by itself | with only 1 ninja)": Tagged("team:alone"),
        "battling as (a | the) attacker": all_of(OPPOSED, Tagged("side:attacking")),
        "battling as (a | the) blocker": Tagged("side:blocking"),
    },
)


@grammar.rule("quality", "[a | the] <stat> [of | that is] <bound>")
def measured(stat: str, bound: Bound) -> Filter:
    return Measured(stat, bound[0] or "=", bound[1])


@grammar.rule("quality", "[a] <stat> [that is] <comparison> <compared>")
def compared(stat: str, comparison: str, other: Amount | Filter) -> Filter:
    return Measured(stat, comparison, stat_or_amount(stat, other))


@grammar.rule("quality", "<how_many> [<coin_kind>] (coin | counter) [on (it | them)]")
def with_coins(bound: Bound, kind: str | None) -> Filter:
    return Where(Compare(Coins(kind or "", Candidate()), *bound))


@grammar.rule("quality", "the {lowest | highest} <stat> in its team")
def extreme_in_team(end: str, stat: str) -> Filter:
    extreme = Stat(stat, TeamOf(Candidate()), "least" if end == "lowest" else "greatest")
    return Where(Compare(Stat(stat, Candidate()), "=", extreme))


grammar.add("quality", "<bound> <stat>", lambda bound, stat: measured(stat, bound))
grammar.add(
    "quality", "[a] <less> <stat> (than | then) <compared>", lambda less, stat, other: compared(stat, less, other)
)
grammar.add("quality", "the same <stat> as <compared>", lambda stat, other: compared(stat, "=", other))
grammar.add(
    "quality", "[a | the] <names> [combat] attribute", lambda names: any_of(*(Tagged(f"attribute:{n}") for n in names))
)
grammar.add("quality", "[a] non <name> [combat] attribute", lambda name: Not(Tagged(f"attribute:{name}")))
grammar.add("quality", "[a | the] <any_symbol> symbol", lambda symbol: Tagged(f"symbol:{symbol}"))
grammar.add("quality", "<name> in (its | their) name", NameIncludes)
grammar.add("quality", "requirement : <name>", lambda name: Tagged(f"requires:{name}"))
grammar.add("quality", "<name> in (its | their) requirement", lambda name: Tagged(f"requires:{name}"))
grammar.same("quality", "[a | the] <called> [characteristic]")
grammar.add("quality", "<how_many> symbol", lambda bound: Measured("symbols", *bound))
grammar.add(
    "quality",
    "[<how_many>] specific symbol in (its | their) [jutsu] cost",
    lambda bound: Measured("cost_symbols", *(bound or (">=", ONE))),
)
grammar.add("quality", "the same {name | symbol} as <some>", Sharing)
grammar.table(
    "quality",
    {
        "[a] effect text": Not(Tagged("text:none")),
        "no effect text": Tagged("text:none"),
        "negated effect text": Tagged("text:negated"),
        "the (named | selected | chosen | designated) symbol": AsNamed("symbol"),
        "target : user": Tagged("aim:user"),
        "mental power": Measured("mental", ">", ZERO),
    },
)
grammar.same("qualities", "<quality>")
grammar.add("qualities", "<qualities> (or | and/or) <quality>", any_of)
grammar.add("qualities", "<qualities> (and | +) <quality>", all_of)

# One of a Jutsu's Requirements

grammar.same("requirement", "<quality>", "[a | 1] <adjective>")
grammar.add("requirement", "[a | 1] <group>", anywhere)

# Particular cards

grammar.add("reference", "[the] target <label>", TheTarget)
grammar.add("reference", "[the] target <label> and [target] <label>", lambda *numbers: any_of(*map(TheTarget, numbers)))
grammar.table(
    "reference",
    {
        "[the | both | both [of] the] target": TheTarget(),
        "[the] user [of this (jutsu | jutsu card | card)]": USER,
        "this [in play] (ninja | jutsu | mission | client) [card] | this card | itself": THIS,
        "the attached ninja": Named("attached_to", THIS),
        "it | them": It(),
    },
)
grammar.add(
    "reference",
    "(that | those) [<adjective>] {ninja | jutsu | mission | client | card} [card]",
    lambda _, noun: It(noun),
)
grammar.add("reference", "the {ninja | card}", It)
grammar.add("reference", "that <name>", lambda _: It("ninja"))
grammar.add("reference", "the (selected | chosen) player", lambda: Noted("selected cards"))
grammar.add("reference", "the head ninja <situation>", lambda situation: all_of(situation, Tagged("place:head")))
grammar.add("reference", "the user of <reference>", lambda plays: None if plays == THIS else Named("user", plays))
grammar.add("reference", "the <handled> (card | ninja | ninja card)", lambda noted: noted)
grammar.add("reference", "the (card | ninja) (you | that was) <handled> [<thereby>]", lambda noted, _: noted)
grammar.add("reference", "the ninja you {injured | healed}", lambda verb: Noted(f"{verb} cards"))
grammar.add("reference", "the head ninja (of | in) <team>", lambda team: all_of(team, Tagged("place:head")))
grammar.add("earlier", "<reference>", lambda objects: objects if isinstance(objects, It | Noted | TheTarget) else None)
grammar.table("earlier", {"those | these": It()})

grammar.add("team", "<owner> team", TeamOf)
grammar.add("team", "the team (including | of | with) <reference>", TeamOf)
grammar.add(
    "team",
    "(the | a | 1 | your opponent) team [that is] (battling [against] | opposing) <some>",
    lambda ninjas: TeamOf(ninjas, True),
)
grammar.add("team", "<team> (or | and) <team>", joined)
grammar.table("team", {"the opposing team": TeamOf(Fighter(), opposing=True), "that team": TeamOf(It())})
grammar.add("team", "(1 | a | any) [of] [the] <teams>", PickTeam)
grammar.same("team", "(every | all | each) [of] [the] <teams>")
grammar.add(
    "teams",
    "[<whose>] [<adjective>] team",
    lambda players, word: all_of(NINJAS, players and Belonging("controller", players), word),
)
grammar.add("teams", "<teams> [that is] <where>", all_of)
grammar.add("teams", "<teams> <situation>", all_of)
grammar.add(
    "teams",
    "<teams> with all <group>",
    lambda teams, kind: all_of(teams, Not(TeamOf(all_of(NINJAS, Not(anywhere(kind)))))),
)
grammar.add(
    "teams",
    "<teams> (with | that (have | include)) [a | 1 or more] <group>",
    lambda teams, kind: all_of(teams, TeamOf(kind)),
)


@grammar.rule("deck_end", "[the] {top | bottom} [<number>] card (of | from | in) <whose> deck")
def deck_end(end: str, count: Amount | None, players: Filter) -> Filter:
    return DeckEnd(players, count or ONE, end == "bottom")


@grammar.rule("deck_end", "<number> card (from | on | at | off) [the] {top | bottom} of <whose> deck")
def from_deck_end(count: Amount, end: str, players: Filter) -> Filter:
    return deck_end(end, count, players)


# How many

grammar.add("quantity", "<number>", lambda count: (count, count))
grammar.add("quantity", "up to <number>", lambda count: (ZERO, count))
grammar.add("quantity", "<figure> or <figure>", lambda least, most: (least, most))
grammar.add("quantity", "<figure> or more", lambda least: (least, None))
grammar.table("quantity", {"any number of": (ZERO, None), "any [1]": (ONE, ONE)})

grammar.same("things", "<reference>", "<deck_end>", "<team>")
grammar.add(
    "things", "<quantity> <head> at random <where>", lambda count, noun, place: Pick(located(noun, place), *count, True)
)

grammar.add("things", "any of <earlier>", lambda cards: Pick(cards, ZERO, None))
grammar.add("things", "<quantity> of <earlier>", lambda count, cards: Pick(cards, *count))
grammar.add("things", "(all | each) of <earlier>", lambda cards: cards)
grammar.add("things", "another [1 of] <group>", lambda group: Pick(all_of(group, Not(Other()))))
grammar.add("things", "card equal to <amount> <where>", lambda count, place: Pick(place, count, count))
grammar.add("things", "<whose> hand", lambda players: area("hand", players))
grammar.table(
    "things",
    {
        "the (rest | other | remaining) [card | target | ninja] [of [the] (them | card | revealed card)]": It("rest"),
        "the named card": AsNamed("name"),
    },
)


@grammar.rule("things", "<quantity> [of] [the] [{random}] <group> [{at random | randomly}]")
def some_of(count: Quantity, before: str | None, group: Filter, after: str | None) -> Filter | None:
    return None if has(group, PickTeam) else Pick(group, *count, random=bool(before or after))


@grammar.rule("things", "(every | all | each) [of] [the] <group>", "[the] <group>")
def every(group: Filter) -> Filter:
    return group


def slot_for(objects: Filter, text: str = "") -> Slot:
    """Return the target slot that a phrase describes. Even "up to" needs one target."""
    if isinstance(objects, Pick):
        return Slot(objects.among, ONE if objects.least == ZERO else objects.least, objects.most, text=text)
    teams = [part for part in getattr(objects, "parts", (objects,)) if isinstance(part, PickTeam)]
    if teams:
        rest = [part for part in getattr(objects, "parts", ()) if part not in teams]
        return Slot(all_of(*rest, teams[0].among), most=None, couplings=(WholeGroup("team"),), text=text)
    return Slot(objects, most=None, every=True, text=text)


@grammar.rule("things", "[<quantity>] target <group>")
def targets(count: Quantity | None, group: Filter) -> Filter:
    return NewTarget(slot_for(Pick(group, *(count or (ONE, ONE)))))


grammar.add("things", "another target <group>", lambda group: targets(None, all_of(group, Not(Other()))))
grammar.add("things", "target <teams>", lambda teams: NewTarget(slot_for(PickTeam(teams))))
grammar.add("things", "target <head> team", lambda group: TeamOf(targets(None, group)))
grammar.add("objects", "<things> [of (your | their) choice]", Mention)
grammar.add("objects", "<objects> and <things>", lambda one, other: Mention(any_of(one.part, other)))
grammar.add("some", "<things>", lambda things: None if has(things, NewTarget) else described(things))
grammar.add(
    "some", "<some> or <things>", lambda one, other: None if has(other, NewTarget) else any_of(one, described(other))
)


def at_random(objects: Filter) -> Filter | None:
    if isinstance(objects, Mention) and isinstance(objects.part, Pick):
        return Mention(replace(objects.part, random=True))
    return None


def own_by_default(objects: Filter) -> Filter | None:
    """Return where a card that is discarded or paid comes from, when the text does not say."""
    return None if has(objects, Belonging) or not has(objects, Pick) else Belonging("controller", ACTOR)
