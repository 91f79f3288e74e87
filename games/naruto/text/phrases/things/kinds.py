"""Further ways to name players, cards and Teams."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Arithmetic, Count, Number, Stat
from ......model.conditions import Compare, Condition, Conjunction, Negation, Where
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Candidate, Filter, Named, Not, Tagged, all_of, any_of
from ....effects.choosing import Pick, PickTeam, PickUnlike, UpTo
from ....language.facts import DistinctCount, InPhase, Is
from ....language.filters import (
    IN_PLAY,
    JUTSU,
    NINJA,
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
    Noted,
    Ranked,
    Sharing,
    TeamOf,
    area,
)
from ....language.likeness import Requiring
from ....language.printed import CARD_TYPES
from ....language.tags import PLACE_BACK, PLACE_HEAD, SIDE_ATTACKING, SIDE_BLOCKING, TEAM_ALONE
from ....language.vocabulary import RANKS, SYMBOLS
from ...binding.placeholders import (
    Alike,
    DefaultArea,
    ImpliedNinja,
    It,
    Mention,
    SameTeam,
    TheTarget,
    anywhere,
    described,
    has,
    joined,
    located,
    zone_of,
)
from ...grammar import grammar
from .nouns import NINJAS, THEM, Quantity, chosen, place
from .qualities import lacking
from .references import by_chance

grammar.table(
    "player",
    {
        "the (selected | chosen) player": It("player"),
        "the (blocker | blocking player)": Where(Negation(InPhase(Candidate()))),
        "the attacking player": Where(InPhase(Candidate())),
    },
)
grammar.table(
    "requirement",
    {"(attacker | the attacker) ninja": Tagged(SIDE_ATTACKING), "blocker ninja": Tagged(SIDE_BLOCKING)},
)
grammar.add("where", "in <zones>", lambda zones: place(None, zones) if zones == ("discard",) else None, fallback=True)
grammar.add(
    "things",
    "<whose> [entire] {discard pile | chakra area}",
    lambda players, zone: area(zone.split()[0], chosen(players)),
    fallback=True,
)
grammar.add(
    "reference",
    "this {standby | battling | injured | healthy} ninja [card]",
    lambda word: all_of(THIS, grammar.parse("adjective", [word])),
)
grammar.add(
    "reference",
    "(those | these) <called> <called> (ninja | card) [card]",
    lambda one, other: all_of(THEM, one, other),
)
grammar.table("things", {"both [of] [the | those] ninja": It("both", many=True)})
grammar.add("things", "all [of] (the | those) ninja", lambda: It("ninja", many=True), fallback=True)
grammar.add("things", "both of <earlier>", lambda cards: cards)
grammar.add("things", "(either | any 1) of <earlier>", Pick)


@grammar.rule("objects", "[{up to}] 1 (of each | each of) <names> and <name> [<noun>] [<where>]")
def one_of_each(
    up_to: str | None, names: tuple[str, ...], last: str, noun: Filter | None, where: Filter | None
) -> Filter:
    kinds = [all_of(noun or DefaultArea("play"), Called(name)) for name in (*names, last)]
    return Mention(any_of(*(Pick(located(one, where) if where else one, ZERO if up_to else ONE) for one in kinds)))


@grammar.rule("objects", "<quantity> [of] <group> (with | that have | each with a) different name [<where>]")
def differently_named(count: Quantity, group: Filter, where: Filter | None) -> Filter:
    return Mention(PickUnlike(located(group, where) if where else group, *count))


@grammar.rule("things", "half [of] [the] (<group> | <whose> hand) [,] rounded {up | down}")
def half_of(group: Filter | None, players: Filter | None, way: str) -> Filter | None:
    cards = group or area("hand", players)
    half = Arithmetic(f"quotient rounded {way}", (Count(cards), Number(2)))
    return Pick(cards, half, half) if has(cards, Belonging) else None


grammar.add(
    "teams",
    "<teams> (that | which) (have | include | contain) only <group>",
    lambda teams, kind: all_of(teams, Not(TeamOf(all_of(NINJAS, Not(anywhere(kind)))))),
)
grammar.add(
    "teams",
    "<teams> (with | that (have | include)) <less> ninja than <team>",
    lambda teams, less, other: all_of(teams, Where(Compare(Count(TeamOf(Candidate())), less, Count(described(other))))),
)
grammar.add(
    "teams",
    "<teams> (with | that have) [a] <less> <team_number> than [that of] <team>",
    lambda teams, less, mental, other: all_of(
        teams,
        Where(
            Compare(
                Stat(stat := "mental" if mental else "power", TeamOf(Candidate())), less, Stat(stat, described(other))
            )
        ),
    ),
)


def mixed(ninjas: Filter) -> Condition:
    """A Ninja with several symbols counts as whichever suits its player, so some Ninja must lack each symbol."""
    return Conjunction(tuple(Is(ninjas, Not(Tagged(f"symbol:{symbol}"))) for symbol in SYMBOLS))


grammar.add(
    "teams",
    "<teams> (with | that (have | include)) 2 or more [ninja with] different symbol",
    lambda teams: all_of(teams, Where(mixed(TeamOf(Candidate())))),
)
grammar.add(
    "fact",
    "(all | every | each) [of] [the] <group> (share (a | the same) | have the same) symbol",
    lambda group: Negation(mixed(Mention(group, group=True))),
)
grammar.add(
    "quality", "a <less> <stat>", lambda less, stat: Measured(stat, less, Stat(stat, ImpliedNinja())), fallback=True
)
grammar.add(
    "quality",
    "[a] <stat> (between | from | of) <figure> (and | to) <figure>",
    lambda stat, least, most: all_of(Measured(stat, ">=", least), Measured(stat, "<=", most)),
)
grammar.add(
    "quality",
    "only [a | the] <any_symbol> symbol",
    lambda one: all_of(Tagged(f"symbol:{one}"), Measured("symbols", "=", ONE)),
)
grammar.add("quality", "no <quality>", lacking, fallback=True)
grammar.add(
    "modifier", "(that | which | who) do not share (a | any) <feature> with <some>", lambda *both: Not(Sharing(*both))
)
grammar.add(
    "modifier", "not <situation>", lambda where: None if has(where, PickTeam, SameTeam) else Not(where), fallback=True
)
grammar.add("modifier", "owned by <player>", lambda players: Belonging("owner", players))
grammar.add(
    "modifier", "with the name <names>", lambda names: any_of(*(Called(name, name_only=True) for name in names))
)
grammar.table("modifier", {"[,] including (the user | this ninja | itself) [,]": ANYTHING})
grammar.table("player", {"their opponent | the other player": all_of(PLAYERS, Not(It("player")))})
grammar.add("counted", "symbol among <some>", lambda cards: DistinctCount("symbol", cards))


@grammar.rule("objects", "<things> and/or <things>")
def one_or_both(one: Filter, other: Filter) -> Filter | None:
    picks = [pick for pick in (one, other) if type(pick) is Pick and pick.most == ONE]
    return Mention(any_of(*(replace(pick, least=ZERO) for pick in picks))) if picks[1:] else None


@grammar.rule("group", "<group> with the {lowest | highest} <stat> [value] among <some>")
def extreme_among(group: Filter, end: str, stat: str, rivals: Filter) -> Filter:
    return all_of(group, rivals, Measured(stat, "=", Stat(stat, rivals, "least" if end == "lowest" else "greatest")))


grammar.add("team", "both [battling] team", lambda: joined(TeamOf(ImpliedNinja()), TeamOf(ImpliedNinja(), True)))
grammar.add("reference", "the <noun> [that] you searched for", lambda _: Noted("selected cards"))
grammar.add("things", "the <figure> card", lambda _: THEM, fallback=True)
grammar.add("things", "the <figure> <handled> card", lambda _, noted: noted, fallback=True)
grammar.add(
    "things",
    "(any number of | as many) card [as] [you like] (from | off) the {top | bottom} of <whose> deck",
    lambda end, players: (
        DeckEnd(players, UpTo(Count(area("deck", players))), end == "bottom") if players in (YOU, OPPONENT) else None
    ),
)
grammar.add(
    "deck_end",
    "the {top | bottom} half of <whose> deck rounded {up | down}",
    lambda end, players, way: DeckEnd(
        players, Arithmetic(f"quotient rounded {way}", (Count(area("deck", players)), Number(2))), end == "bottom"
    ),
)
grammar.add("place", "<whose> in play card", lambda players: area("play", players))
grammar.add("group", "<whose> discarded <noun>", lambda players, noun: located(noun, area("discard", players)))
grammar.add("where", "in <earlier>", lambda cards: cards if cards == TheTarget() else None, fallback=True)
grammar.table("noun", {"ninja and ninja card | ninja card and ninja": NINJA})
grammar.add("head", "<name> + <quality>", lambda name, quality: all_of(DefaultArea("play"), Called(name), quality))
grammar.add("adjective", "<name> + <quality>", lambda name, quality: all_of(Called(name), quality), fallback=True)
grammar.add(
    "head",
    "[copy of] the (designated | named | declared) <noun>",
    lambda noun: all_of(noun, AsNamed("name")),
    fallback=True,
)
grammar.add(
    "modifier",
    "of the (<nameable> | [card] type) [that] (you | they) (selected | named | chose | designated)",
    lambda what: AsNamed(what or "type"),
)
grammar.add("description", "<modifier>", lambda words: words if isinstance(words, AsNamed) else None, fallback=True)
grammar.table("description", {"the only ninja in (its | their | the) team": Tagged(TEAM_ALONE)})
grammar.add("team", "(a | the | any) team (that | which) (include | have | contain) <reference>", TeamOf)
grammar.add(
    "where", "attached to <some>", lambda hosts: all_of(IN_PLAY, Where(Is(Named("attached_to", Candidate()), hosts)))
)
grammar.add(
    "reference",
    "the ninja [card] [that] (you | they | your opponent) (deployed | put in play | sacrificed)",
    lambda: It("ninja"),
    fallback=True,
)
grammar.table(
    "quality", {"no hand cost": Measured("hand_cost", "=", ZERO), "[a] hand cost": Measured("hand_cost", ">", ZERO)}
)
grammar.add("outranking", "[a] <less> rank than [that of] <reference>", Ranked)
grammar.add("outranking", "[a] rank [that is] <comparison> [that of] <reference> [rank]", Ranked)
grammar.add("outranking", "the same rank as [that of] <reference>", lambda ninja: Ranked("=", ninja))
grammar.add(
    "outranking", "the same or [a] <less> rank (than | as) <reference>", lambda less, ninja: Ranked(f"{less}=", ninja)
)
grammar.same("quality", "<outranking>")
grammar.same("modifier", "of <outranking>", "whose rank is <rank_compared>")
grammar.add("rank_compared", "<comparison> [that of] <reference> [rank]", Ranked)


@grammar.rule("group", "<group> (with | of) the {highest | lowest} rank [[that is] <where> | <modifier>]")
def extreme_rank(group: Filter, end: str, where: Filter | None, modifier: Filter | None) -> Filter:
    group = all_of(located(group, where) if where else group, modifier)
    return all_of(group, Ranked(">=" if end == "highest" else "<=", group))


grammar.add(
    "things", "(each | every | any | all [of] [the]) target <modifier>", lambda words: all_of(TheTarget(), words)
)
grammar.add(
    "things",
    "this (ninja | jutsu | mission | client) card <where>",
    lambda where: all_of(THIS, where) if zone_of(where) not in ("", "play") else None,
    fallback=True,
)
grammar.add("reference", "(its | their) head ninja", lambda: all_of(TeamOf(It()), Tagged(PLACE_HEAD)))
grammar.add(
    "reference", "the head ninja of <earlier>", lambda team: all_of(TeamOf(team), Tagged(PLACE_HEAD)), fallback=True
)
grammar.add("group", "its back ninja", lambda: all_of(NINJAS, TeamOf(It()), Tagged(PLACE_BACK)))
grammar.table(
    "quality",
    {
        "[a] rank": any_of(*(Tagged(f"trait:{rank}") for rank in RANKS)),
        "[a | any] requirement": Tagged("label:requirements"),
    },
)
grammar.add(
    "modifier",
    "((that | which) target | targeting) only (1 | a | a single) <head>",
    lambda kind: all_of(Linked("targets", kind), Where(Compare(Count(Named("targets", Candidate())), "=", ONE))),
)
grammar.add(
    "where",
    "[(that | which) was] <handled> from <place> <thereby>",
    lambda noted, place, _: all_of(
        noted, *(Belonging("owner", one.players) for one in walk(place) if isinstance(one, Belonging))
    ),
)


grammar.add(
    "things", "<quantity> of <earlier> (at random | randomly)", lambda count, cards: by_chance(Pick(cards, *count))
)
grammar.add(
    "things",
    "<quantity> of (them | those) <modifier>",
    lambda count, words: None if has(words, Alike) else Pick(all_of(THEM, words), *count),
    fallback=True,
)
grammar.add("reference", "that effect", lambda: It("jutsu"), fallback=True)
grammar.table("compared", {"its own": ImpliedNinja()})
grammar.add("modifier", "((that | which) (include | have) | with) <owner> name in (its | their) requirement", Requiring)
grammar.add("modifier", "whose requirement include <owner> name", Requiring)
grammar.add("modifier", "(that | which) require <reference>", Requiring)


grammar.add(
    "group",
    "<reference> jutsu [card]",
    lambda ninja: all_of(DefaultArea("chain"), JUTSU, Linked("user", ninja)) if ninja in (THIS, USER) else None,
    fallback=True,
)
grammar.add("things", "both", lambda: THEM, fallback=True)
grammar.add(
    "things",
    "(the | each | every) {head | back} target",
    lambda word: all_of(TheTarget(), grammar.parse("adjective", [word])),
)
grammar.add("player", "that player opponent", lambda: all_of(PLAYERS, Not(It("player"))))
grammar.add(
    "teams",
    "<whose> other <adjective> team",
    lambda players, word: all_of(NINJAS, Belonging("controller", players), Not(TeamOf(ImpliedNinja())), word),
)
grammar.add(
    "things",
    "the (target | 1) with the {lower | higher} <stat>",
    lambda way, stat: all_of(
        TheTarget(),
        Measured(
            stat, "<" if way == "lower" else ">", Stat(stat, TheTarget(), "greatest" if way == "lower" else "least")
        ),
    ),
)
grammar.add(
    "objects",
    "1 card of each [card] type [<where>]",
    lambda where: Mention(
        any_of(*(Pick(all_of(where or DefaultArea("card"), Tagged(f"type:{kind}"))) for kind in CARD_TYPES))
    ),
)
