"""Conditions on what a player has."""

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Stat
from ......model.conditions import Compare, Condition, Conjunction, Disjunction, Exists, Negation, Where
from ......model.filters import Belonging, Filter, Not, Tagged, all_of, any_of
from ....language.facts import Coins, Is, Teams
from ....language.filters import (
    IN_PLAY,
    OPPONENT,
    PLAYERS,
    YOU,
    Called,
    area,
)
from ....language.printed import CARD_TYPES
from ....language.vocabulary import SYMBOLS
from ....state.keys import TURN_MARKER
from ...binding.placeholders import (
    Ambiguous,
    Hole,
    It,
    Mention,
    Other,
    TheTarget,
    has,
    located,
    settled,
    swapped,
    theirs,
)
from ...grammar import grammar
from ..things.nouns import NINJAS
from ..things.numbers import Bound


def held_by(players: Filter, group: Filter) -> Filter:
    group = theirs(group, players)
    return all_of(
        settled(group, lambda place: IN_PLAY if place in ("mission", "card") else None),
        Belonging("controller", players),
    )


@grammar.rule("holding", "(have | control) [both | all of] <names> and <name> [<where> | <situation>]")
def holds_each(names: tuple[str, ...], last: str, place: Filter | None, situation: Filter | None) -> Condition:
    kinds = [all_of(place or IN_PLAY, situation, Called(name)) for name in (*names, last)]
    return Conjunction(tuple(Exists(held_by(Hole(), kind)) for kind in kinds))


@grammar.rule("holding", "(have | control) [<how_many> | the | either [or both]] <group>")
def holds_cards(bound: Bound | None, group: Filter) -> Condition:
    return Compare(Count(Mention(held_by(Hole(), group), group=True)), *(bound or (">=", ONE)))


@grammar.rule("fact", "<player> <holding> [{and | or | but} <holding>]")
def player_holds(players: Filter, one: Condition, joint: str | None, other: Condition | None) -> Condition | None:
    whole = one if other is None else (Disjunction if joint == "or" else Conjunction)((one, other))
    return (
        None
        if players == PLAYERS or (players == TheTarget() and has(whole, Coins))
        else swapped(whole, Hole(), players)
    )


grammar.add(
    "holding",
    "(have | control) <group> with a (combined | total) <stat> of <bound>",
    lambda group, stat, bound: Compare(Stat(stat, held_by(Hole(), group)), bound[0] or "=", bound[1]),
)
grammar.add(
    "holding",
    "(have | control) <how_many> <teams>",
    lambda bound, teams: Compare(Teams(held_by(Hole(), teams)), *bound),
)
grammar.add(
    "holding",
    "(have | control) <how_many> <coins>",
    lambda bound, kind: Compare(Coins(kind, area("play", Hole())), *bound),
)
grammar.add("holding", "do not (have | control) <name> and <name> [in play]", lambda *_: Exists(Ambiguous()))
grammar.add("holding", "do not (have | control) [a | any | the] <group>", lambda group: holds_cards(("=", ZERO), group))
grammar.add(
    "holding", "(have | control) another <group>", lambda group: holds_cards(None, all_of(group, Not(Other(held=True))))
)


@grammar.rule("fact", "<player> (have | control) <less> <group> than <player> [do]")
def holds_more(players: Filter, less: str, group: Filter, others: Filter) -> Condition | None:
    own = [Belonging("controller", one) for one in (players, It("their"))]
    group = all_of(*(part for part in getattr(group, "parts", (group,)) if part not in own))
    if any(isinstance(part, Belonging) for part in getattr(group, "parts", ())):
        return None
    return Compare(Count(held_by(players, group)), less, Count(held_by(others, group)))


@grammar.rule("fact", "<player> (have | control) <figure> or more <group> than <player> [do]")
def holds_more_by(players: Filter, lead: Amount, group: Filter, others: Filter) -> Condition | None:
    more = holds_more(players, ">", group, others)
    return Compare(Arithmetic("difference", (more.left, more.right)), ">=", lead) if isinstance(more, Compare) else None


@grammar.rule("holding", "((have | control) only | only (have | control)) <adjective> ninja [in play]")
def holds_only(kind: Filter) -> Condition:
    ninjas = all_of(NINJAS, Belonging("controller", Hole()))
    return Conjunction((Exists(ninjas), Negation(Is(ninjas, Not(kind)))))


@grammar.rule("holding", "(have | control) both <name> and <name> <noun> [<where>]")
def holds_both(one: str, other: str, noun: Filter, place: Filter | None) -> Condition:
    kind = located(noun, place) if place else noun
    return Conjunction(tuple(Exists(held_by(Hole(), all_of(kind, Called(name)))) for name in (one, other)))


grammar.add(
    "holding",
    "do not (have | control) (another | any other) <group>",
    lambda group: holds_cards(("=", ZERO), all_of(group, Not(Other(held=True)))),
)
grammar.add(
    "holding",
    "(have | control) <how_many> <group> (with | that have | that share) (the same | a) symbol",
    lambda bound, group: (
        Disjunction(tuple(holds_cards(bound, all_of(group, Tagged(f"symbol:{one}"))) for one in SYMBOLS))
        if bound[0] == ">="
        else None
    ),
)


@grammar.rule("fact", "<player> have <less> <head> <where> than <where>")
def holds_more_in(players: Filter, less: str, noun: Filter, here: Filter, there: Filter) -> Condition:
    one, other = (
        Count(held_by(players, located(noun, place)) if place == IN_PLAY else theirs(located(noun, place), players))
        for place in (here, there)
    )
    return Compare(one, less, other)


@grammar.rule(
    "fact",
    "<player> (have | control) (the same [number | amount] | a equal [number | amount]) or <less> [of] <group> "
    "(than | as) <player> [do]",
)
def holds_as_many_or(players: Filter, less: str, group: Filter, others: Filter) -> Condition | None:
    return holds_more(players, f"{less}=", group, others)


grammar.add(
    "fact",
    "<player> (have | control) the same (number | amount) of <group> as <player> [do]",
    lambda players, group, others: holds_more(players, "=", group, others),
)
grammar.add(
    "holding",
    "is {attacking | blocking} with <how_many> team",
    lambda side, bound: Compare(Teams(held_by(Hole(), Tagged(f"side:{side}"))), *bound),
)
grammar.add(
    "holding",
    "(have | control) <how_many> <head> (of | with) the same [card] type [<where>]",
    lambda bound, noun, place: (
        Disjunction(
            tuple(
                holds_cards(bound, all_of(located(noun, place) if place else noun, Tagged(f"type:{kind}")))
                for kind in CARD_TYPES
            )
        )
        if bound[0] == ">="
        else None
    ),
)


def _leader(less: str, group: Filter) -> Filter | None:
    """If the players tie, it is neither."""
    tests = [(one, holds_more(one, less, group, other)) for one, other in ((YOU, OPPONENT), (OPPONENT, YOU))]
    return any_of(*(all_of(one, Where(test)) for one, test in tests if test)) if tests[0][1] else None


grammar.same("most_or_fewest", "[the] <less>")
grammar.table("most_or_fewest", {"the (most | highest | greatest)": ">", "the (fewest | least | lowest)": "<"})
grammar.add("player", "the player (with | (who | that) (have | control)) <most_or_fewest> [number of] <group>", _leader)
grammar.add(
    "player",
    "the player (with | (who | that) have) [a] <most_or_fewest> turn marker",
    lambda less: any_of(
        *(
            all_of(one, Where(Compare(Stat(TURN_MARKER, one), less, Stat(TURN_MARKER, other))))
            for one, other in ((YOU, OPPONENT), (OPPONENT, YOU))
        )
    ),
)
grammar.add(
    "fact",
    "{you | your opponent} (have | control) the (most | {fewest | least}) <group>",
    lambda who, fewest, group: holds_more(
        YOU if who == "you" else OPPONENT, "<" if fewest else ">", group, OPPONENT if who == "you" else YOU
    ),
)
grammar.add(
    "player",
    "(each | any | every) player (with | (who | that) (have | control)) <how_many> <group>",
    lambda bound, group: any_of(
        *(all_of(one, Where(Compare(Count(held_by(one, group)), *bound))) for one in (YOU, OPPONENT))
    ),
)
grammar.add(
    "fact",
    "(neither | no) player (have | control) [a | any] <group>",
    lambda group: Conjunction(tuple(Negation(Exists(held_by(one, group))) for one in (YOU, OPPONENT))),
)
grammar.add(
    "fact",
    "{either | any | both | each} player (have | control) <how_many> <group>",
    lambda which, bound, group: (Conjunction if which in ("both", "each") else Disjunction)(
        tuple(Compare(Count(held_by(one, group)), *bound) for one in (YOU, OPPONENT))
    ),
)


@grammar.rule(
    "fact", "<whose> <zone> ((have | contain | include) [<how_many> | the] | {do not have} [a | any]) <group>"
)
def area_holds(players: Filter, zone: str, bound: Bound | None, denied: str | None, group: Filter) -> Condition | None:
    if players not in (YOU, OPPONENT):
        return None
    cards = Mention(located(group, area(zone, players)), group=True)
    return Compare(Count(cards), *(bound or ("=", ZERO) if denied or bound else (">=", ONE)))


grammar.add(
    "fact",
    "<player> [{do not}] control <earlier>",
    lambda players, denied, card: Is(
        card, Not(Belonging("controller", players)) if denied else Belonging("controller", players)
    ),
    fallback=True,
)
