"""Phrases that look back at what earlier instructions did: "if you discarded a land card this way"."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from ......model.abilities import Mode, Script
from ......model.amounts import ZERO, Amount, Arithmetic, BoundNumber, Count, Number
from ......model.conditions import Compare, Condition, Disjunction, Exists, Negation
from ......model.effects import Conditional, Effect
from ......model.expressions import rewrite, walk
from ......model.filters import Belonging, Bound, Filter, Not, Tagged, You, all_of
from ....effects.choices.numbers import CountUp
from ....effects.flow import ByPlayers, Happened
from ....effects.modifiers import THAT_MUCH, Modifier
from ....effects.selections import Actor, Done, Some
from ....effects.verbs import in_order
from ....events.linked_exile import ExiledWithThis
from ....events.triggers.delayed import Reflexive
from ....language.nouns import CARDS, PLAYERS, Description, Each, Other, Targeted
from ....language.tags import ZONE_BATTLEFIELD, ZONE_EXILE, ZONE_HAND
from ....state.objects.measures import Variety
from ....state.objects.queries import SourceOf
from ...grammar import GRAMMAR
from ..nouns.qualities import Comparison
from .instructions import about, product, provided

Counted = tuple[Comparison, Description]

_DIED = all_of(Bound("destroyed"), Bound("buried"))
_PAID = BoundNumber("the amount paid")
_LEFT_IN_EXILE = all_of(Bound("exiled"), Tagged(ZONE_EXILE))


class _Outcome(NamedTuple):
    """That something was done to some `objects`, which go by some `nouns`."""

    condition: Condition
    objects: Filter
    nouns: tuple[str, ...]

    def then(self, effect: Effect) -> Effect | None:
        """In "if you sacrificed a land this way, return another land card", "another" is other than that one."""
        if not any(isinstance(node, Targeted) for node in walk(effect)):
            others = Not(self.objects)
            effect = rewrite(effect, lambda node: _other_than(node, others) if isinstance(node, Some) else node)
        return provided(self.condition, about(effect, self.objects, self.nouns))


def _outcome(counted: Counted, done: Filter) -> _Outcome | None:
    how, kind = counted
    if kind.couplings or kind.zone not in ("", "battlefield", "stack", "player"):
        return None
    objects = all_of(done, kind.place if kind.zone == "player" else None, kind.anywhere)
    return _Outcome(Compare(Count(objects), *how), objects, kind.nouns[-1:])


_IN_HAND = all_of(Done("returned"), Tagged(ZONE_HAND))
GRAMMAR.table(
    "arrived",
    {
        "(onto | to) the battlefield": all_of(Done("returned"), Tagged(ZONE_BATTLEFIELD)),
        "(into | to) your hand": all_of(_IN_HAND, Belonging("owner", You())),
        "(into | to) (its owner 's hand | their owners ' hands)": _IN_HAND,
    },
)
GRAMMAR.table(
    "own_deed",
    {
        "discard | discards | discarded": ("discarded", "owner"),
        "sacrifice | sacrifices | sacrificed": ("sacrificed", "controller"),
        "draw | draws | drew": ("drawn", "owner"),
        "mill | mills | milled": ("milled", "owner"),
    },
)
GRAMMAR.table("any_deed", {"exile | exiles | exiled": "exiled", "reveal | reveals | revealed": "revealed"})
_MOVED = "(put | puts | return | returns | returned)"


@GRAMMAR.rule("outcome", "<agent> <own_deed> <counted> this way")
def _own_deed(player: Filter, deed: tuple[str, str], counted: Counted) -> _Outcome | None:
    return _outcome(counted, all_of(Bound(deed[0]), Belonging(deed[1], player)))


GRAMMAR.add("outcome", "you <any_deed> <counted> this way", lambda deed, counted: _outcome(counted, Bound(deed)))
GRAMMAR.add("outcome", f"you {_MOVED} <counted> <arrived> this way", _outcome)
GRAMMAR.add("outcome", "<counted> (is | are | was | were) (put | returned) <arrived> this way", _outcome)
GRAMMAR.add(
    "outcome", "<counted> (is | are | was | were) <done> this way", lambda counted, verb: _outcome(counted, Bound(verb))
)
GRAMMAR.add("outcome", "<counted> (dies | die | died) this way", lambda counted: _outcome(counted, _DIED))
GRAMMAR.add("proviso", "<outcome>", lambda outcome: outcome.condition)


def _other_than(chosen: Some, others: Filter) -> Some:
    return rewrite(chosen, lambda node: others if isinstance(node, Other) else node)


@GRAMMAR.rule("effect", "when <outcome> , <effect>")
def _when_so(outcome: _Outcome, effect: Effect) -> Effect | None:
    said = outcome.then(effect)
    if not isinstance(said, Conditional):
        return None
    later = replace(said, then=Reflexive(Script(Mode(effect=said.then))))
    if THAT_MUCH not in walk(effect) or Bound("dealt damage") in walk(outcome.objects):
        return later
    return in_order(CountUp(Count(outcome.objects)), later)  # "that many" leaves out what was of another kind


GRAMMAR.add(
    "proviso",
    "you (don't | didn't) put (it | a card | the card | that card | the revealed card) <arrived> [this way]",
    lambda moved: Negation(Exists(moved)),
)
GRAMMAR.add("proviso", "<object> (dies | died) this way", lambda objects: Exists(all_of(objects, _DIED)))
GRAMMAR.add("proviso", "<object> is <done> this way", lambda objects, verb: Exists(all_of(objects, Bound(verb))))
GRAMMAR.add("proviso", "you (search | searched) (your | a) library this way", lambda: Exists(Done("searched")))


def _among(kind: Description, done: Filter) -> Description | None:
    return replace(kind, zone="", place=done, bare=False) if kind.zone in ("", "battlefield") else None


GRAMMAR.add("described", "<described> [that was | that were | you] (put | returned) <arrived> this way", _among)
GRAMMAR.add("described", "<described> that died this way", lambda kind: _among(kind, _DIED))
GRAMMAR.add(
    "described",
    "<described> exiled from (their | your) hand this way",
    lambda kind: _among(kind, Done("exiled from a hand")) if kind.place == CARDS else None,
)
GRAMMAR.table("quality", {"(not | that weren't | that wasn't) chosen this way": Not(Bound("chosen"))})


@GRAMMAR.rule("simple_reference", "<here> the <described> <here>")
def _the_ones(start: int, kind: Description, end: int) -> Filter | None:
    is_linked = kind.plural and ExiledWithThis() in walk(kind)
    return Each((start, end), kind) if isinstance(kind.place, Bound) or is_linked else None


GRAMMAR.table(
    "cards_named",
    {"(the exiled cards | all cards exiled this way) (not | that weren't) cast [this way]": _LEFT_IN_EXILE},
)
GRAMMAR.table("countable", {"(<energy_symbol> | 1 life) paid this way": _PAID})
GRAMMAR.table("measure", {"the amount of (<energy_symbol> | life) paid this way": _PAID})


GRAMMAR.add(
    "proviso", "<object> is put into a graveyard this way", lambda objects: Exists(all_of(objects, Bound("buried")))
)
GRAMMAR.add("proviso", "you (lost | lose) life this way", lambda: Compare(BoundNumber("life lost"), ">", ZERO))
GRAMMAR.add(
    "described",
    "<described> [that was | that were] put into a graveyard this way",
    lambda kind: _among(kind, Bound("buried")) if kind.zone == "battlefield" else None,
)


# What each player did


@GRAMMAR.rule("predicate", "[{didn't | don't | doesn't}] <own_deed> <counted> this way")
def _did_so(negated: str | None, deed: tuple[str, str], counted: Counted) -> Callable[[Filter], Condition] | None:
    def said(player: Filter) -> Condition:
        outcome = _outcome(counted, all_of(Done(deed[0]), Belonging(deed[1], player)))
        assert outcome is not None
        return Negation(outcome.condition) if negated else outcome.condition

    return said if _outcome(counted, Done(deed[0])) else None


_DAMAGED_PLAYERS = all_of(Bound("dealt damage"), PLAYERS)
GRAMMAR.table(
    "outcome", {"a player is dealt damage this way": _Outcome(Exists(_DAMAGED_PLAYERS), _DAMAGED_PLAYERS, ("player",))}
)
GRAMMAR.table("proviso", {"(it | ~) deals damage to you this way": Exists(all_of(Bound("dealt damage"), You()))})
GRAMMAR.table("proviso", {"you didn't create a token this way": Negation(Exists(Done("created")))})
GRAMMAR.add(
    "outcome", "<counted> (is | are) put into exile this way", lambda counted: _outcome(counted, Bound("exiled"))
)


@GRAMMAR.rule("proviso", f"<condition> or {_MOVED} <counted> <arrived> this way")
def _or_so(condition: Condition, counted: Counted, moved: Filter) -> Condition | None:
    outcome = _outcome(counted, moved)
    return outcome and Disjunction((condition, outcome.condition))


GRAMMAR.table(
    "proviso",
    {"you don't cast (it | that card) this way": Negation(Exists(Done("cast")))},
)
GRAMMAR.table("condition", {"it wasn't cast this way": Negation(Exists(Done("cast")))})
GRAMMAR.add(
    "proviso",
    "you (can't | don't) sacrifice <counted>",
    lambda counted: (outcome := _outcome(counted, Done("sacrificed"))) and Negation(outcome.condition),
)
GRAMMAR.add(
    "proviso",
    "<how_much> [<counter_kind>] counters are moved this way",
    lambda how, _: Compare(BoundNumber("counters removed"), *how),
)
GRAMMAR.add("proviso", "<how_much> <energy_symbol> was paid this way", lambda how, _: Compare(_PAID, *how))
GRAMMAR.add("proviso", "<object> is returned <arrived> this way", lambda card, moved: Exists(all_of(card, moved)))
GRAMMAR.add(
    "outcome",
    "<counted> (is | are) put into a graveyard this way",
    lambda counted: _outcome(counted, all_of(Bound("buried"), counted[1].place if counted[1].place == CARDS else None)),
)
GRAMMAR.table(
    "quality", {"(not | that weren't) chosen (by any player this way | this way by any player)": Not(Bound("chosen"))}
)


def _reflexive(condition: Condition, effect: Effect) -> Effect | None:
    return None if isinstance(effect, Modifier) else Conditional(condition, Reflexive(Script(Mode(effect=effect))))


GRAMMAR.add("effect", "when it connives this way , <effect>", lambda effect: _reflexive(Happened(), effect))
GRAMMAR.add(
    "effect",
    "when you search your library this way , <effect>",
    lambda effect: _reflexive(Exists(Done("searched")), effect),
)


@GRAMMAR.rule("outcome", "(a permanent 's ability | an ability of (a | an) <core>) is countered this way")
def _source_of_the_countered(kind: Description | None) -> _Outcome:
    sources = all_of(SourceOf(Bound("countered")), kind.anywhere if kind else None)
    return _Outcome(Exists(sources), sources, ("permanent",))


def _drawn_by(players: Filter) -> Amount:
    return Count(all_of(Done("drawn"), Belonging("owner", players)))


GRAMMAR.add("countable", "cards <player> drew this way", _drawn_by)
GRAMMAR.add(
    "card_count",
    "as many cards as <player> discarded this way",
    lambda players: Count(all_of(Bound("discarded"), Belonging("owner", players))),
)


@GRAMMAR.rule("effect", "for each card less than <count> a player draws this way , that player <third>")
def _for_the_shortfall(most: int, effect: Effect) -> Effect | None:
    shortfall = Arithmetic("greatest", (ZERO, Arithmetic("difference", (Number(most), _drawn_by(Actor())))))
    amount = getattr(effect, "amount", None)
    return amount and ByPlayers(PLAYERS, replace(effect, amount=product(amount, shortfall)))


GRAMMAR.add(
    "outcome",
    "you (return | returned) <counted> this way",
    lambda counted: _outcome(counted, Done("returned")),
    fallback=True,
)
GRAMMAR.add(
    "outcome",
    "you put <counted> into your graveyard this way",
    lambda counted: _outcome(counted, all_of(Bound("buried"), Belonging("owner", You()))),
    fallback=True,
)


@GRAMMAR.rule("proviso", "<counted> or <counted> (is | was) <done> this way", fallback=True)
def _either_was_done(first: Counted, second: Counted, verb: str) -> Condition | None:
    one, other = _outcome(first, Bound(verb)), _outcome(second, Bound(verb))
    return one and other and Disjunction((one.condition, other.condition))


GRAMMAR.add(
    "proviso",
    "you reveal <count> cards with different names",
    lambda count: Compare(Variety("name", Bound("revealed")), ">=", Number(count)),
)
