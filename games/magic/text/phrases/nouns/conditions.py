"""What follows "if", "unless" and "as long as"."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ......model.amounts import ONE, Amount, Arithmetic, Count, Number, Stat
from ......model.conditions import Compare, Condition, Conjunction, Disjunction, Exists, Negation, Where
from ......model.couplings import Different, Same
from ......model.expressions import walk
from ......model.filters import (
    Belonging,
    Bound,
    Candidate,
    Filter,
    Named,
    Not,
    Opponents,
    Tagged,
    This,
    You,
    all_of,
    any_of,
)
from ....language.nouns import BATTLEFIELD, CARDS, PLAYERS, Description, Each, Other, Pronoun
from ....language.tags import COUNTER_POISON, ZONE_EXILE, ZONE_STACK
from ....language.vocabulary import COLORS
from ....state.abilities.cast_conditions import CastFrom, WhileDeclaring
from ....state.objects.designations import Monarch
from ....state.objects.measures import Greatest, MostAlike, Variety
from ....state.objects.queries import (
    COMBAT,
    ActivePlayer,
    CameFrom,
    DefendingPlayer,
    Fits,
    InPhase,
    Linked,
    Sharing,
    SomePlayer,
)
from ...grammar import GRAMMAR
from .amounts import STARTING_LIFE, party_of
from .descriptions import SUSPENDED, tagged, zone_of
from .qualities import Comparison

# A <predicate> is said of a player who is not yet known.
Predicate = Callable[[Filter], Condition]
_SOME: Comparison = (">=", ONE)


def _condition(pattern: str, build: Callable[..., Condition | None]) -> None:
    GRAMMAR.add("statement", pattern, build)


def _predicate(pattern: str, build: Callable[..., Condition]) -> None:
    """Add a predicate. `build` takes the player, then the pattern's values."""
    GRAMMAR.add("predicate", pattern, lambda *values: lambda who: build(who, *values))


def _number_of(how: Comparison, objects: Filter, description: Description) -> Condition:
    for coupling in description.couplings:
        measure = Variety if isinstance(coupling, Different) else MostAlike
        return Compare(measure(coupling.attribute, objects), *how)
    return Exists(objects) if how == _SOME else Compare(Count(objects), *how)


# "Two or more artifacts", "another Elf", "no lands": a comparison and what it counts.


@GRAMMAR.rule("counted", "[<how_much>] <description>")
def _counted(how: Comparison | None, description: Description) -> tuple[Comparison, Description] | None:
    countable = len(description.couplings) <= 1 and all(
        isinstance(each, Different | Same) for each in description.couplings
    )
    if description.is_joint and not (how and description.plural):
        return None  # it asks for some of each
    return (how or _SOME, description) if countable and (how or description.plural) else None


GRAMMAR.add("counted", "<here> another <description>", lambda at, found: (_SOME, replace(found, other=Other(at))))
Counted = tuple[Comparison, Description]


def _controls(who: Filter, counted: Counted) -> Condition:
    how, description = counted
    return _number_of(how, all_of(description.filter, Belonging("controller", who)), description)


def _life(comparison: str, amount: Amount) -> Condition:
    return Compare(Stat("life", Candidate()), comparison, amount)


def _in_hand(who: Filter) -> Amount:
    return Count(zone_of(who, "hand")[1])


def _possessing(who: Filter, counted: Counted, zone: str) -> Condition:
    how, description = counted
    return _number_of(how, all_of(zone_of(who, zone)[1], description.anywhere), description)


_CONTROL, _HAVE = "(control | controls)", "(have | has)"
_predicate(f"{_CONTROL} <counted>", _controls)
_predicate("(don't | doesn't) control <counted>", lambda who, counted: Negation(_controls(who, counted)))
_predicate(f"{_CONTROL} <counted> and <counted>", lambda who, a, b: Conjunction((_controls(who, a), _controls(who, b))))
_predicate(f"{_CONTROL} <counted> or <counted>", lambda who, a, b: Disjunction((_controls(who, a), _controls(who, b))))
_predicate(f"{_CONTROL} ~", lambda who: Exists(all_of(This(), BATTLEFIELD, Belonging("controller", who))))
_predicate(
    f"{_CONTROL} your commander",
    lambda who: Exists(
        all_of(BATTLEFIELD, tagged("state", "commander"), Belonging("owner", who), Belonging("controller", who))
    ),
)
_predicate(f"{_HAVE} <counted> in {{hand}}", _possessing)
_predicate(
    "(own | owns) <counted>",
    lambda who, counted: _number_of(counted[0], all_of(counted[1].filter, Belonging("owner", who)), counted[1]),
)
_predicate(f"{_HAVE} <counted> in (your | their) {{graveyard | hand | library}}", _possessing)
_predicate(f"{_HAVE} <how_much> life", lambda who, how: Compare(Stat("life", who), *how))
_predicate(
    f"{_HAVE} at least <count> life more than (your | their) starting life total",
    lambda who, more: Compare(Stat("life", who), ">=", Arithmetic("sum", (STARTING_LIFE, Number(more)))),
)
_predicate(
    f"{_HAVE} <how_much> <counter_kind> (counter | counters)",
    lambda who, how, kind: Compare(Stat(f"counter:{kind}", who), *how),
)
_predicate("is poisoned", lambda who: Compare(Stat(COUNTER_POISON, who), *_SOME))
_predicate(f"{_HAVE} a full party", lambda who: Compare(party_of(who), "=", Number(4)))
_predicate(f"{_HAVE} <how_much> opponents", lambda who, how: Compare(Count(all_of(PLAYERS, Not(who))), *how))

# Comparisons between players

GRAMMAR.table("rival", {"you [do]": You()})
GRAMMAR.add("rival", "<player> [do | does]", lambda who: None if isinstance(who, Each) else who)
GRAMMAR.table("edge", {"more": (">", 0), "fewer | less": ("<", 0)})
GRAMMAR.add("edge", "at least <count> {more | fewer}", lambda by, way: (">=", by) if way == "more" else ("<=", -by))


GRAMMAR.table("the_most", {"the most": ">=", "the (fewest | least)": "<="})
GRAMMAR.table("or_tied", {"or [is | are] tied for [the] (most | fewest) [life]": True})


def _add_rivalry(pattern: str, measure: Callable[..., Amount]) -> None:
    """Add a predicate that compares a measure of the player with another player's."""

    def against_one(who: Filter, edge: tuple[str, int], *rest: Any) -> Condition:
        theirs = measure(rest[-1], *rest[:-1])
        mark = Arithmetic("sum", (theirs, Number(edge[1]))) if edge[1] else theirs
        return Compare(measure(who, *rest[:-1]), edge[0], mark)

    def against_opponents(edge: tuple[str, int], *rest: Any) -> Condition:
        return SomePlayer(Opponents(), against_one(You(), edge, *rest[:-1], Candidate()), every=rest[-1] == "each")

    def against_all(who: Filter, edge: tuple[str, int], *rest: Any) -> Condition:
        best = Greatest(all_of(PLAYERS, Not(who)), measure(Candidate(), *rest), least=edge[0].startswith("<"))
        return Compare(measure(who, *rest), edge[0], Arithmetic("sum", (best, Number(edge[1]))) if edge[1] else best)

    def foremost(who: Filter, relation: str, *rest: Any) -> Condition:
        return against_all(who, (relation, 0), *rest)

    _predicate(f"{pattern} than <rival>", against_one)
    _predicate(f"{pattern} than each other player", against_all)
    _predicate(pattern.replace("<edge>", "<the_most>") + " [<or_tied>]", lambda *values: foremost(*values[:-1]))
    _condition(f"you {pattern} than {{an | each}} opponent", against_opponents)


_add_rivalry(f"{_HAVE} <edge> life", lambda who: Stat("life", who))
_add_rivalry(f"{_HAVE} <edge> cards in [their] hand", _in_hand)
_add_rivalry(
    f"{_CONTROL} <edge> <description>", lambda who, found: Count(all_of(found.filter, Belonging("controller", who)))
)
_add_rivalry(
    f"{_HAVE} <edge> <description> in (their | your) graveyard",
    lambda who, found: Count(all_of(zone_of(who, "graveyard")[1], found.anywhere)),
)

# Who it is said of

_condition("<some_player> <predicate>", lambda players, said: SomePlayer(players, said(Candidate())))
_condition("no opponent <predicate>", lambda said: Negation(SomePlayer(Opponents(), said(Candidate()))))
_condition("no player <predicate>", lambda said: Negation(SomePlayer(PLAYERS, said(Candidate()))))
_condition("<some_player> 's life total is <comparison>", lambda who, how: SomePlayer(who, _life(*how)))
_condition("your opponents control <counted>", lambda counted: _controls(Opponents(), counted))
GRAMMAR.add(
    "player_quality",
    "who <predicate> [{as you activate this ability | as you cast ~}]",
    lambda said, once: WhileDeclaring(Where(said(Candidate()))) if once else Where(said(Candidate())),
)


@GRAMMAR.rule("statement", "<player> <predicate>")
def _of_a_player(who: Filter, said: Predicate) -> Condition | None:
    if isinstance(who, Each):
        return None if who.description.plural else SomePlayer(who.description.filter, said(Candidate()), every=True)
    return said(who)


# What there is


@GRAMMAR.rule("statement", "(there (is | are) | there's) <counted>", "<counted> (is | are) on the battlefield")
def _there_is(counted: Counted) -> Condition | None:
    how, description = counted
    return None if description.place == CARDS else _number_of(how, description.filter, description)


@GRAMMAR.rule("statement", "<counted> (is | are) in <place>")
def _there_is_in(counted: Counted, place: tuple[str, Filter]) -> Condition:
    how, description = counted
    return _number_of(how, all_of(place[1], description.anywhere), description)


@GRAMMAR.rule("statement", "<counted> (is | are | was | were) <done> this way")
def _was_done(counted: Counted, verb: str) -> Condition:
    how, description = counted
    return _number_of(how, all_of(Bound(verb), description.anywhere), description)


def _one_zone_has(zone: str, how: Comparison) -> Condition:
    return SomePlayer(PLAYERS, Compare(Count(zone_of(Candidate(), zone)[1]), *how))


_condition("(there (is | are) | there's) <how_much> <countable>", lambda how, amount: Compare(amount, *how))
_condition("a {graveyard | library} has <how_much> cards in it", _one_zone_has)
_condition("there are <how_much> cards in a single graveyard", lambda how: _one_zone_has("graveyard", how))
_condition("<place> has <how_much> cards in it", lambda place, how: Compare(Count(place[1]), *how))
_condition("<amount> (is | was) <comparison>", lambda amount, how: Compare(amount, *how))
_condition(
    "<object> have total <statistic> <comparison>", lambda objects, what, how: Compare(Stat(what, objects), *how)
)

# What something is

GRAMMAR.add("being", "<object> (is | are | was | were | remains)", lambda subject: subject)
GRAMMAR.add("being", "<here> it's", Pronoun)
GRAMMAR.add("being", "<here> they're", lambda place: Pronoun(place, "", True))
GRAMMAR.add("being", "he's | she's | ~ 's", This)
GRAMMAR.add("state", "<kind>", lambda quality: quality)
GRAMMAR.add("state", "in <place>", lambda place: place[1])
GRAMMAR.table(
    "state", {"on the battlefield": BATTLEFIELD, "on the stack": Tagged(ZONE_STACK), "exiled": Tagged(ZONE_EXILE)}
)
GRAMMAR.table("state", {"suspended": all_of(Tagged(ZONE_EXILE), SUSPENDED)})
GRAMMAR.add("state", "exiled with <feature>", lambda feature: all_of(Tagged(ZONE_EXILE), feature))
GRAMMAR.add("state", "<state> or <state>", any_of)
_condition("<being> <state>", lambda it, state: Fits(it, state, isinstance(it, Pronoun) and bool(it.plural)))
_condition("<being> not <state>", lambda subject, state: Fits(subject, Not(state)))
_condition("<object> (isn't | aren't | wasn't) <state>", lambda subject, state: Fits(subject, Not(state)))
_condition("<object> (has | have | had) <features>", Fits)
GRAMMAR.add(
    "statement",
    "(a | an) <description> has <keyword_name>",
    lambda kind, keyword: None if kind.place == CARDS else Exists(all_of(kind.filter, keyword)),
    fallback=True,
)
_condition("<object> (doesn't | didn't) have <features>", lambda subject, features: Fits(subject, Not(features)))
_condition(
    "<object> shares a <shareable> with <something>", lambda subject, what, other: Fits(subject, Sharing(what, other))
)
_condition(
    "you {control | controlled} <here> (it | that <core>)",
    lambda _, place, found: Fits(Pronoun(place, found.nouns[-1] if found else ""), Belonging("controller", You())),
)


@GRAMMAR.rule("statement", "<counted> (is | are) <kind>")
def _some_are(counted: Counted, kind: Filter) -> Condition | None:
    how, description = counted
    return _number_of(how, all_of(description.filter, kind), description) if description.zone == "battlefield" else None


# When it is

_YOUR_TURN = Fits(You(), ActivePlayer())
GRAMMAR.table(
    "statement",
    {
        "it's your turn": _YOUR_TURN,
        "it's not your turn | it isn't your turn | it's an opponent 's turn": Negation(_YOUR_TURN),
        "it's your main phase": Conjunction((_YOUR_TURN, InPhase(("main1", "main2")))),
    },
)

_condition("(it's not | it isn't) <possessor> turn", lambda who: Negation(Fits(who, ActivePlayer())))

GRAMMAR.add("condition", "<statement>", lambda statement: statement)
GRAMMAR.add("condition", "<statement> and [if] <statement>", lambda *parts: Conjunction(parts))
GRAMMAR.add("condition", "<statement> or [if] <statement>", lambda *parts: Disjunction(parts))


@GRAMMAR.rule("statement", "<whose> <statistic> (is | was) <relation> <whose>")
def _than_anothers(first: Filter, attribute: str, relation: str, second: Filter) -> Condition:
    return Compare(Stat(attribute, first), relation, Stat(attribute, second))


_condition("<object> entered <under>", lambda subject, who: Fits(subject, Belonging("controller", who)))
_condition(
    "<object> entered from <place>",
    lambda subject, place: Fits(
        subject, all_of(CameFrom("came_from", (place[0],)), *[n for n in walk(place[1]) if isinstance(n, Belonging)])
    ),
)
_condition(
    "<some_player> controls <object>",
    lambda who, subject: None if isinstance(subject, Each) else Fits(subject, Belonging("controller", who)),
)
_condition(
    "you control {enchanted | equipped} <noun>",
    lambda *_: Fits(Named("attached_to", This()), Belonging("controller", You())),
)
GRAMMAR.add("statement", "none of <objects> were cast", lambda objects: Negation(CastFrom((), objects)))


GRAMMAR.add("condition", "<condition> and <statement>", lambda *parts: Conjunction(parts), fallback=True)
GRAMMAR.add(
    "predicate", "<predicate> and <predicate>", lambda a, b: lambda who: Conjunction((a(who), b(who))), fallback=True
)
_predicate(
    f"{_CONTROL} <core> named <card_name> and <card_name>",
    lambda who, kind, *names: Conjunction(
        tuple([_controls(who, (_SOME, kind.narrowed(tagged("name", name.lower())))) for name in names])
    ),
)
_predicate(
    f"{_HAVE} exactly <count> or [exactly] <count> cards in hand",
    lambda who, *sizes: Disjunction(tuple([Compare(_in_hand(who), "=", Number(size)) for size in sizes])),
)
GRAMMAR.add(
    "comparison", "at least <count> greater than <measure>", lambda by, n: (">=", Arithmetic("sum", (n, Number(by))))
)
_condition("<player> is (you | {your opponent})", lambda who, other: Fits(who, Opponents() if other else You()))
_condition("you're the defending player", lambda: Fits(You(), DefendingPlayer()))
_condition("you're not the monarch", lambda: Negation(Monarch()))
_condition(
    "(it's not | it isn't) your main phase", lambda: Negation(Conjunction((_YOUR_TURN, InPhase(("main1", "main2")))))
)
_condition("it's your combat phase", lambda: Conjunction((_YOUR_TURN, InPhase(COMBAT))))
_condition("<object> (is | are) still <state>", Fits)
_condition("<object> targets <something>", lambda spell, what: Fits(spell, Linked("targets", what)))
_condition("you don't control <here> it", lambda at: Fits(Pronoun(at), Not(Belonging("controller", You()))))


@GRAMMAR.rule(
    "statement", "you control the <core> with the greatest <statistic> or tied for [the] greatest <statistic>"
)
def _controls_the_greatest(kind: Description, what: str, again: str) -> Condition | None:
    greatest = Where(Compare(Stat(what, Candidate()), "=", Stat(what, kind.filter, "greatest")))
    return _controls(You(), (_SOME, kind.narrowed(greatest))) if what == again else None


@GRAMMAR.rule("statement", "<counted> (has | have) <features>")
def _some_have(counted: Counted, features: Filter) -> Condition | None:
    how, kind = counted
    return _number_of(how, all_of(kind.filter, features), kind) if kind.zone in ("battlefield", "exile") else None


@GRAMMAR.rule(
    "statement", "<counted> and <counted> are in <place>", "there (is | are) <counted> and <counted> in <place>"
)
def _both_are_in(first: Counted, second: Counted, place: tuple[str, Filter]) -> Condition | None:
    are_cards = first[1].place == second[1].place == CARDS
    return Conjunction((_there_is_in(first, place), _there_is_in(second, place))) if are_cards else None


def _is_most_common(color: str) -> Condition:
    counts = {letter: Count(all_of(BATTLEFIELD, tagged("color", letter))) for letter in COLORS.values()}
    return Compare(counts[color], ">=", Arithmetic("greatest", (ONE, *counts.values())))


_condition("<color> is the most common color among all permanents or is tied for most common", _is_most_common)
GRAMMAR.table(
    "commonest_color",
    {
        "the most common color among all permanents or a color tied for most common": any_of(
            *[all_of(tagged("color", letter), Where(_is_most_common(letter))) for letter in COLORS.values()]
        )
    },
)
_condition("<object> shares a color with <commonest_color>", Fits)

# Players, by what they have

GRAMMAR.add("player_quality", "with <counted> in {hand}", lambda *parts: Where(_possessing(Candidate(), *parts)))
GRAMMAR.add(
    "player_quality",
    "with <how_much> <counter_kind> counters",
    lambda how, kind: Where(Compare(Stat(f"counter:{kind}", Candidate()), *how)),
)
GRAMMAR.add("player_quality", "whose life total is <comparison>", lambda how: Where(_life(*how)))
GRAMMAR.table(
    "player_quality",
    {
        "with the most life or tied for most life": Where(_life(">=", Stat("life", PLAYERS, "greatest"))),
        "being attacked": Named("attacking", all_of(BATTLEFIELD, tagged("state", "attacking"))),
    },
)
GRAMMAR.add(
    "countable", "[of] your opponents <player_quality>", lambda which: Count(all_of(PLAYERS, Opponents(), which))
)
