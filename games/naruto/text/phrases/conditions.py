"""Conditions, and the events that triggers wait for."""

from .....model.amounts import ONE, ZERO, Amount, Count, Number, Stat
from .....model.conditions import Compare, Condition, Conjunction, Disjunction, Exists, Negation
from .....model.expressions import walk
from .....model.filters import ANYTHING, AnyOf, Belonging, Filter, Not, Tagged, all_of
from ...language.facts import Done, Is, Moment, Tally, Uses, Variety
from ...language.filters import IN_PLAY, JUTSU, ON_CHAIN, OPPONENT, PLAYERS, THIS, YOU, Called, Noted, TeamOf
from ..drafts import Event, HigherCost, Mention, anywhere, described, has, settled, theirs
from ..grammar import grammar
from .numbers import Bound, stat_or_amount

PAID = Noted("chakra paid")
_FORGOTTEN = ("zone:", "status:", "place:", "side:", "battle:")

grammar.same("description", "<adjective>", "<situation>", "<where>", "[in] <adjective> status")
grammar.add("description", "[a | the] <group>", anywhere)
grammar.add("description", "<description> or <description>", lambda *either: AnyOf(either))
grammar.table("description", {"attached": IN_PLAY})
grammar.add("description", "played from (your | the) <zone>", lambda zone: Tagged(f"played from:{zone}"))
grammar.add("topic", "<reference>", Mention)


@grammar.rule("fact", "<topic> was [{not}] <description>")
def fitted(objects: Filter, denied: str | None, description: Filter) -> Condition | None:
    """A position does not remember where a card has been, nor its status or place there."""
    past = [node.tag for node in walk(description) if isinstance(node, Tagged)]
    forgotten = has(description, TeamOf) or any(tag.startswith(_FORGOTTEN) for tag in past)
    return None if forgotten else fits(objects, denied, description)


@grammar.rule("fact", "<topic> (is | remain | still remain) [{not}] <description>")
def fits(objects: Filter, denied: str | None, description: Filter) -> Condition:
    return Negation(Is(objects, description)) if denied else Is(objects, description)


@grammar.rule("fact", "<topic> [{do not | did not}] have <qualities>")
def has_quality(objects: Filter, denied: str | None, quality: Filter) -> Condition:
    return fits(objects, denied, quality)


@grammar.rule("fact", "<team> is [{not}] <description>")
def team_fits(team: Filter, denied: str | None, description: Filter) -> Condition:
    return fits(described(team), denied, description)


def _as_topic(amount: Amount) -> Amount:
    """Let a later pronoun mean the card whose number a condition is about."""
    about_card = isinstance(amount, Stat) and amount.attribute != "turn_marker"
    return Stat(amount.attribute, Mention(amount.of)) if isinstance(amount, Stat) and about_card else amount


def _held(players: Filter, group: Filter) -> Filter:
    group = theirs(group, players)
    return all_of(
        settled(group, lambda place: IN_PLAY if place in ("mission", "card") else None),
        Belonging("controller", players),
    )


@grammar.rule("fact", "<player> (have | control) [<how_many>] <group>")
def holds_cards(players: Filter, bound: Bound | None, group: Filter) -> Condition | None:
    return None if players == PLAYERS else Compare(Count(_held(players, group)), *(bound or (">=", ONE)))


@grammar.rule("fact", "<player> (have | control) <less> <group> than <player> [do]")
def holds_more(players: Filter, less: str, group: Filter, others: Filter) -> Condition | None:
    if any(isinstance(part, Belonging) for part in getattr(group, "parts", ())):
        return None
    return Compare(Count(_held(players, group)), less, Count(_held(others, group)))


@grammar.rule("fact", "<player> (have | control) another <head>")
def holds_another(players: Filter, group: Filter) -> Condition:
    return Compare(Count(all_of(_held(players, group), Not(THIS))), ">=", ONE)


@grammar.rule("fact", "<amount> (is | was) <comparison> <compared>")
def compares(amount: Amount, comparison: str, other: Amount | Filter) -> Condition | None:
    if isinstance(other, Filter) and not isinstance(amount, Stat):
        return None
    return Compare(
        _as_topic(amount), comparison, stat_or_amount(amount.attribute if isinstance(amount, Stat) else "", other)
    )


@grammar.rule("fact", "<topic> have a <less> <stat> than <reference>")
def has_more(objects: Filter, less: str, stat: str, others: Filter) -> Condition:
    return Compare(Stat(stat, objects), less, Stat(stat, others))


@grammar.rule("fact", "<names> and <name> is <situation>")
def both_fit(names: tuple[str, ...], last: str, situation: Filter) -> Condition:
    return Conjunction(tuple(Exists(all_of(situation, Called(name))) for name in (*names, last)))


@grammar.rule("fact", "<whose> turn marker is {odd | even}")
def parity(players: Filter, word: str) -> Condition:
    return Is(players, Tagged(f"mark:{word} turn marker"))


@grammar.rule("fact", "1 of <whose> ninja have (become the user of | used) a jutsu [card] [during] this turn")
def used_a_jutsu(players: Filter) -> Condition:
    on_chain = Exists(all_of(ON_CHAIN, JUTSU, Belonging("controller", players)))
    return Disjunction((Compare(Stat("jutsus_played", players), ">", ZERO), on_chain))


@grammar.rule(
    "fact",
    "[a] <any_symbol> [chakra | card | symbol] was (used | discarded) to pay for this (jutsu | card) [card]",
    "you paid (the [jutsu] cost of | for) this (jutsu | card) [card] with a <any_symbol> (chakra | card | symbol)",
    "the (card | chakra) [that was] used to pay for this (jutsu | card) have a <any_symbol> symbol",
)
def paid_with(symbol: str) -> Condition:
    return Is(PAID, Tagged(f"symbol:{symbol}"))


@grammar.rule("fact", "you paid the [jutsu] cost of this (jutsu | card) with <figure> [or more] different symbol")
def paid_variously(count: Amount) -> Condition:
    return Conjunction((Compare(Variety("symbol", PAID), ">=", count), Compare(Count(PAID), ">=", count)))


@grammar.rule("fact", "<player> [have | did] [{not}] (deployed | deploy) [a ninja] [during] this turn")
def deployed(players: Filter, denied: str | None) -> Condition:
    return Compare(Stat("ninjas_deployed", players), "=" if denied else ">", ZERO)


grammar.add(
    "fact",
    "<amount> (is | was | become) <bound>",
    lambda amount, bound: Compare(_as_topic(amount), bound[0] or "=", bound[1]),
)
grammar.add(
    "fact",
    "<player> do not (have | control) [a | any] <group>",
    lambda who, group: holds_cards(who, ("=", ZERO), group),
)
grammar.add("fact", "there is <how_many> <group>", lambda bound, group: Compare(Count(group), *bound))
grammar.add(
    "fact",
    "<team> (have | include | contain) <how_many> <group>",
    lambda team, bound, group: Compare(Count(all_of(described(team), group)), *bound),
)
grammar.add(
    "fact",
    "<topic> is opposed by a team that (have | include) <how_many> <group>",
    lambda ninja, bound, group: Compare(Count(all_of(TeamOf(ninja, True), group)), *bound),
)
grammar.add(
    "fact",
    "all [of] <group> (have <qualities> | is <description>)",
    lambda group, one, other: Negation(Is(group, Not(one or other))),
)
grammar.add(
    "fact",
    "<player> won <how_many> battle reward [during] this turn",
    lambda who, bound: Compare(Stat("rewards_won", who), *bound),
)
grammar.add(
    "fact",
    "you <handled> <bound> <head> [<thereby>]",
    lambda noted, bound, noun, _: Compare(Count(all_of(noted, anywhere(noun))), bound[0] or "=", bound[1]),
)
grammar.add(
    "fact", "you removed <how_many> [<coin_kind>] coin", lambda bound, _: Compare(Tally("coins removed"), *bound)
)
grammar.add(
    "fact",
    "the {higher | lower} cost [of this (jutsu | card) [card]] (was | is) paid",
    lambda word: HigherCost(word == "higher"),
)
grammar.add("fact", "[(it | the result) [is] [a]] {heads | tails}", lambda side: Compare(Tally(side), ">", ZERO))
grammar.add(
    "fact", "you (get | got | flip) [a] {heads | tails} [at least once]", lambda side: Compare(Tally(side), ">", ZERO)
)
grammar.add(
    "fact", "you (get | got) {heads | tails} (both times | twice)", lambda side: Compare(Tally(side), ">=", Number(2))
)
grammar.add("fact", "you (get | got) <how_many> {heads | tails}", lambda bound, side: Compare(Tally(side), *bound))
grammar.add("fact", "this effect was used <repeats> [during] this turn", lambda count: Compare(Uses(), ">=", count))
grammar.add("fact", "it is <whose> turn", Moment)
grammar.add(
    "fact",
    "<group> have a (combined | total) <stat> of <bound>",
    lambda group, stat, bound: Compare(Stat(stat, group), bound[0] or "=", bound[1]),
)

grammar.table(
    "fact",
    {
        "(you | they) do [so]": Done(),
        "(you | they) (do not | cannot)": Negation(Done()),
        "you is the attacker": Moment(YOU),
        "you is the blocker": Moment(OPPONENT),
    },
)
grammar.same("condition", "<fact>")
grammar.add("condition", "<condition> and [if] <fact>", lambda *both: Conjunction(both))
grammar.add("condition", "<condition> or [if] <fact>", lambda *either: Disjunction(either))

# Events. Those of battles and of the turn's structure are understood, but no play or resolution causes them.

grammar.table(
    "happening",
    {
        "is (put | placed) (in | into) play | (come into | enter) play": ("is put in play",),
        "is deployed": ("is deployed",),
        "is removed from play | leave play": ("leaves play",),
        "is discarded [from play]": ("is discarded",),
        "receive [any] damage": ("receives damage",),
        "(is | become) injured": ("is injured",),
        "is healed": ("is healed",),
        "is negated": ("is negated",),
        "is (played | used)": ("is played",),
        "is charged": ("is charged",),
        "is surged": ("is surged",),
        "become a standby ninja": ("stands by",),
        "(become the user of | use) a jutsu [card]": ("uses a jutsu",),
        "attack | is sent [out] to attack": ("attacks",),
        "block | is sent [out] to block": ("blocks",),
        "battle | is sent [out] to battle": ("attacks", "blocks"),
        "is opposed | is blocked | [is sent [out] to] attack and [is] opposed": ("is opposed",),
        "win (a | any) victory": ("wins a victory", "wins an outstanding victory"),
        "win (a | any) outstanding victory": ("wins an outstanding victory",),
        "win (a | any) victory (or | ,) [a] outstanding victory": ("wins a victory", "wins an outstanding victory"),
        "win (a | any) [normal | outstanding] battle reward": ("wins rewards in battle",),
        "win (a | any) victory or battle reward": (
            "wins a victory",
            "wins an outstanding victory",
            "wins rewards in battle",
        ),
        "(suffer | receive) (a | any) [complete] defeat [or [a] complete defeat] | is defeated": ("is defeated",),
    },
)
grammar.add("happening", "<happening> or <happening>", lambda one, other: one + other)
grammar.table(
    "doing",
    {
        "(win | get | win or get) (a | any | 1 or more) battle reward": ("wins rewards",),
        "draw (a | any | 1 or more) card": ("draws",),
        "send [out] a team [out] to battle": ("sends out a team",),
    },
)
grammar.table(
    "period",
    {
        "turn": "turn",
        "mission phase": "mission phase",
        "battle phase": "battle phase",
        "end phase": "end phase",
        "exchange of jutsu": "exchange of jutsu",
        "showdown": "showdown",
    },
)


@grammar.rule("event", "<some> <happening>")
def happens(objects: Filter, events: tuple[str, ...]) -> Event:
    return Event(
        events,
        settled(objects, lambda place: ON_CHAIN if "is played" in events else None if place == "play" else ANYTHING),
    )


@grammar.rule("event", "<player> {play | use | deploy | put in play} <some>")
def player_causes(players: Filter, verb: str, objects: Filter) -> Event:
    event = {"deploy": "is deployed", "put in play": "is put in play"}.get(verb, "is played")
    return Event((event,), all_of(anywhere(objects), Belonging("controller", players)))


@grammar.rule(
    "moment",
    "at the {beginning | start | end} of [<whose> | the | this | each | that] [{next}] <period> [of this turn]",
)
def moment(edge: str, players: Filter | None, following: str | None, period: str) -> Event:
    when = f"{'ends' if edge == 'end' else 'starts'} {'the next' if following else 'a'} {period}"
    return Event((when,), players or PLAYERS)


grammar.add(
    "event",
    "<player> put <some> (in | into) play",
    lambda players, objects: player_causes(players, "put in play", objects),
)
grammar.add("event", "<player> <doing>", lambda players, events: Event(events, players))
grammar.add("event", "<whose> turn marker is moved", lambda players: Event(("turn marker moves",), players))
grammar.add(
    "event",
    "a jutsu [card] (that <reference> used | used by <reference>) (is resolved | resolve)",
    lambda one, other: Event(("resolves a jutsu",), one or other),
)
grammar.same("trigger", "(when | whenever | (each | every) time) <event>", "<moment>")

grammar.add("event", "<some> is sent out to battle and [is] opposed", lambda objects: Event(("is opposed",), objects))


@grammar.rule("event", "<some> is (moved | sent | returned) to [the {bottom} of] <whose> <zone>")
def arrives(objects: Filter, bottom: str | None, players: Filter, zone: str) -> Event | None:
    event = f"moves to {'the bottom of a ' * bool(bottom)}{zone}"
    return None if zone == "village" else Event((event,), all_of(anywhere(objects), Belonging("controller", players)))
