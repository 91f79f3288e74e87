"""A user or a Turn Marker that is taken to be something else, but only for making a play."""

from typing import cast

from msgspec.structs import replace

from ......model.amounts import ZERO, Amount, Arithmetic, Stat
from ......model.effects import Effect
from ......model.filters import AnyOf, Filter, Not, all_of
from ....language.continuous import (
    Permission,
    Prohibition,
)
from ....language.filters import (
    JUTSU,
    OPPONENT,
    YOU,
    Linked,
    Measured,
)
from ....language.plays import RequiringRank, WouldQualify
from ....state.keys import TURN_MARKER
from ...binding.placeholders import (
    Continuous,
    anywhere,
    has,
    replaced,
    zone_of,
)
from ...grammar import grammar
from ..standing.players import played_by
from ..templates import CARD_PLAYS, HOLE
from .waivers import kind_of, may_use, next_of

# A Ninja that is something more, but only as a user
grammar.add(
    "pretence",
    "is [also] (considered to [also] (be | have) | treated as [having]) [a | the] <name> [and <name>] [ninja | "
    "rank | [combat] attribute | characteristic | symbol]",
    lambda *words: tuple(filter(None, words)),
)
grammar.table(
    "as_a_user",
    {
        "(when | while) (it | they) (use | become the user of | is the user of) [a] jutsu [card] | when using [a] "
        "jutsu [card]": True,
        "for [the (purpose | sake) of] [meeting] [the] [jutsu [card]] requirement [of [a] jutsu [card]]": True,
    },
)


def _as_user(ninjas: Filter, words: tuple[str, ...]) -> Effect:
    return Continuous(Permission(all_of(JUTSU, Linked("user", ninjas), WouldQualify(words)), "requirements"))


grammar.add("predicate", "<pretence> <as_a_user>", lambda words, _: _as_user(HOLE, words))
grammar.add(
    "predicate",
    "can (use | (be | become) the user of) jutsu [card] as (if | though) it (was | have) [a | the] <name> [ninja | "
    "[combat] attribute]",
    lambda word: _as_user(HOLE, (word,)),
)


@grammar.rule(
    "marker_seen",
    "[the value of] <whose> turn marker is (considered [to be] | treated as) (<figure> <less> | {reduced | "
    "increased} by <figure>)",
)
def marker_seen(
    players: Filter, size: Amount | None, less: str | None, way: str | None, by: Amount | None
) -> tuple[Filter, Amount, bool]:
    return players, cast(Amount, size or by), less == ">" or way == "increased"


def _against_marker(seen: tuple[Filter, Amount, bool], cards: Filter) -> Effect | None:
    players, size, higher = seen
    if players not in (YOU, OPPONENT) or kind_of(cards) in ("", "jutsu"):
        return None
    marker = Arithmetic(
        "greatest", (Arithmetic("sum" if higher else "difference", (Stat(TURN_MARKER, players), size)), ZERO)
    )
    plays = all_of(played_by(players, cards), Measured("entrance", "<=" if higher else ">", marker))
    return Continuous(Permission(plays, "entrance") if higher else Prohibition(plays, CARD_PLAYS))


grammar.add(
    "claim",
    "<marker_seen> when <player> (deploy | play | use) <some>",
    lambda seen, _, cards: _against_marker(seen, cards),
)
grammar.add(
    "claim",
    "when <player> (deploy | play | use) <some> , <marker_seen>",
    lambda _, cards, seen: _against_marker(seen, cards),
)
grammar.add(
    "predicate",
    "can (use | (be | become) the user of) <playables> as (if | though) it (was | have) [a | the] <name> [ninja | "
    "[combat] attribute]",
    lambda cards, word: (
        Continuous(Permission(all_of(anywhere(cards), Linked("user", HOLE), WouldQualify((word,))), "requirements"))
        if kind_of(cards) == "jutsu" and not zone_of(cards)
        else None
    ),
)


def _requiring_rank(ranks: Filter) -> Filter | None:
    is_ranks = isinstance(ranks, AnyOf) and all(getattr(one, "tag", "").startswith("trait:") for one in ranks.parts)
    return RequiringRank(ranks) if is_ranks else None


grammar.add("quality", "requirement : <called>", _requiring_rank)
grammar.add("modifier", "(that | which) require [a] <called>", _requiring_rank)
grammar.add(
    "predicate",
    "can (use | (be | become) the user of) <playables>",
    lambda cards: may_use(cards, None, (Permission(HOLE, "requirements"),)) if has(cards, RequiringRank) else None,
)
grammar.add("modifier", "[,] (except [for] | other than) those <modifier>", Not)


@grammar.rule(
    "claim",
    "you can (deploy | play) [{1 | a}] <head> with a entrance cost (of up to | up to | [that is]) <figure> (higher "
    "| more) than your turn marker",
)
def above_the_marker(one: str | None, cards: Filter, size: Amount) -> Effect | None:
    effect = _against_marker((YOU, size, True), cards)
    return effect and (
        replaced(effect, Permission, lambda leave: replace(leave, objects=next_of(leave.objects))) if one else effect
    )
