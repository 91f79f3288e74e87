"""Sentences that do again, or do otherwise, what an earlier one said."""

from typing import Any

from msgspec.structs import replace

from ......model.amounts import ZERO, Amount, Number
from ......model.conditions import Condition, IfElse
from ......model.effects import NOTHING, Conditional, Effect
from ......model.expressions import rewrite, walk
from ......model.filters import AllOf, AnyOf, Filter, Not, Tagged, You, all_of
from ....effects.cards import Draw
from ....effects.damage import Damage, GainLife, LoseLife
from ....effects.flow import ByPlayers, Either, Happened, May, Repeat
from ....effects.modifiers import Again, Instead, OfTheWholeText, Otherwise
from ....effects.moving import Discard, Put
from ....effects.permanents import Modify
from ....effects.recurring import WHAT_FOLLOWS, Loop, Note
from ....effects.selections import Some
from ....effects.verbs import OnObjects, ZoneChange, in_order, steps_of
from ....language.nouns import CARDS, Description, Each, Pronoun, Targeted
from ....state.objects.queries import Fits
from ...grammar import GRAMMAR
from ..nouns.descriptions import Terms
from ..statics.modifications import Changes
from .damage import Blow
from .instructions import SUBJECT, action, said_of
from .picks import Bounds

_AGAIN = "goes on"


# "Repeat this process"


class _AgainAfter(Again, frozen=True):
    """The process is repeated if a condition holds, after one more `step`."""

    step: Effect = NOTHING

    def amend(self, earlier: Effect) -> Effect | None:
        assert self.condition is not None
        ending = Conditional(self.condition, in_order(self.step, Note(_AGAIN, True)), Note(_AGAIN, False))
        return Loop(in_order(earlier, ending), Happened(_AGAIN))


class _OnceMore(Again, frozen=True):
    def amend(self, earlier: Effect) -> Effect | None:
        assert self.condition is not None
        return in_order(earlier, Conditional(self.condition, earlier))


GRAMMAR.add(
    "effect",
    "if <proviso> , <bares> and repeat this process",
    lambda condition, step: _AgainAfter(condition=condition, step=step),
)
GRAMMAR.add("effect", "if <proviso> , repeat this process once", lambda condition: _OnceMore(condition=condition))
GRAMMAR.add("effect", "repeat the following process <times>", lambda times: Repeat(WHAT_FOLLOWS, times))

# "Do the same for"

GRAMMAR.add("other_kinds", "[a | an] <terms>", lambda terms: (terms,))
GRAMMAR.add("other_kinds", "<other_kinds> (, | and | , and) [a | an] <terms>", lambda before, last: (*before, last))


def _is_of_type(part: Filter) -> bool:
    leaves = [node for node in walk(part) if not isinstance(node, AllOf | AnyOf | Not)]
    return bool(leaves) and all(isinstance(it, Tagged) and it.tag.startswith(("type:", "subtype:")) for it in leaves)


def _retyped(old: Filter, terms: Terms) -> Filter | None:
    parts = old.parts if isinstance(old, AllOf) else (old,)
    kept = [part for part in parts if not _is_of_type(part)]
    return all_of(*kept, *[term.filter for term in terms]) if len(kept) < len(parts) else None


def _for_another_kind(effect: Effect, terms: Terms) -> Effect | None:
    """Return an instruction with the types of the one group or choice that it names changed."""
    named = [node.objects for node in walk(effect) if isinstance(node, OnObjects)]
    old = named[0] if len(named) == 1 else None
    new: Filter | None = None
    if isinstance(old, Some):
        among = _retyped(old.among, terms)
        new = among and replace(old, among=among)
    elif isinstance(old, Each):
        qualities = _retyped(old.description.qualities, terms)
        new = qualities and replace(old, description=replace(old.description, qualities=qualities))
    return None if new is None else rewrite(effect, lambda node: new if node == old else node)


def _likewise(model: Effect, kinds: tuple[Terms, ...]) -> Effect | None:
    more = [each for terms in kinds if (each := _for_another_kind(model, terms))]
    return in_order(*more) if len(more) == len(kinds) else None


def _and_the_same(earlier: Effect, kinds: tuple[Terms, ...]) -> Effect | None:
    more = _likewise(steps_of(earlier)[-1], kinds)
    return more and in_order(earlier, more)


GRAMMAR.add("bares", "<bares> , then do the same for <other_kinds>", _and_the_same)
GRAMMAR.add("thirds", "<thirds> , then repeats this process for <other_kinds>", _and_the_same)


class _AgainFor(OfTheWholeText, frozen=True):
    kinds: tuple[Terms, ...]

    def amend(self, earlier: Effect) -> Effect | None:
        more = _likewise(earlier, self.kinds)
        return more and in_order(earlier, more)

    def __str__(self) -> str:
        return "repeat this process for other types"


GRAMMAR.add("effect", "repeat this process for <other_kinds>", _AgainFor)

# "Instead of"


class _MoreOfThem(OfTheWholeText, frozen=True):
    """On a condition, the one optional choice of so many cards of a `kind` is of up to `most` instead."""

    condition: Condition
    most: Amount
    kind: Filter
    usual: Amount

    def amend(self, earlier: Effect) -> Effect | None:
        optional = [*walk(tuple([node for node in walk(earlier) if isinstance(node, May)]))]
        choices = [node for node in walk(earlier) if isinstance(node, Some) and node.most == self.usual]
        choices = [each for each in choices if self.kind in (each.among, *getattr(each.among, "parts", ()))]
        if len(choices) != 1 or not (choices[0].least == ZERO or choices[0] in optional):
            return None
        more = replace(choices[0], most=IfElse(self.condition, self.most, self.usual))
        return rewrite(earlier, lambda node: more if node == choices[0] else node)

    def __str__(self) -> str:
        return f"if {self.condition}, {self.most} of [{self.kind}] instead of {self.usual}"


@GRAMMAR.rule(
    "effect",
    "if <proviso> , (search your library for | [you may] put) <how_many> <core>"
    " [from among the revealed cards] [into your hand | onto the battlefield] instead of <count>",
)
def _more_of_them(condition: Condition, bounds: Bounds, kind: Description, usual: int) -> Effect | None:
    return None if bounds[1] is None else _MoreOfThem(condition, bounds[1], kind.anywhere, Number(usual))


class _Elsewhere(OfTheWholeText, frozen=True):
    """On a condition, the cards that the text puts into a hand go, or `may` go, somewhere else."""

    condition: Condition
    move: ZoneChange
    may: bool

    def amend(self, earlier: Effect) -> Effect | None:
        moves = [node for node in walk(earlier) if isinstance(node, Put) and node.zone == "hand"]
        if len(moves) != 1 or not isinstance(moves[0].objects, Pronoun):
            return None
        new: Effect = replace(self.move, objects=moves[0].objects)
        new = Conditional(self.condition, Either((new, moves[0])) if self.may else new, moves[0])
        return rewrite(earlier, lambda node: new if node == moves[0] else node)

    def __str__(self) -> str:
        return f"if {self.condition}, {self.move} instead"


_NOT_TO_HAND = "[{you may}] put (that card | those cards) <arrival> instead of putting (it | them) into your hand"
GRAMMAR.add("effect", f"if <proviso> , {_NOT_TO_HAND}", lambda test, may, move: _Elsewhere(test, move, bool(may)))
GRAMMAR.add("effect", f"{_NOT_TO_HAND} if <proviso>", lambda may, move, test: _Elsewhere(test, move, bool(may)))
GRAMMAR.add(
    "effect", "if <proviso> , instead only you <bares>", lambda test, effect: Instead(test, ByPlayers(You(), effect))
)
GRAMMAR.add(
    "effect",
    "if <proviso> , instead only <objects> <verb_phrases>",
    lambda test, subject, effect: Instead(test, said_of(subject, effect)),
)


class _IfItDoesNot(Otherwise, frozen=True):
    def amend(self, earlier: Effect) -> Effect | None:
        last = (steps_of(earlier) or (earlier,))[-1]
        is_asked = isinstance(last, Conditional) and isinstance(last.condition, Fits) and last.otherwise == NOTHING
        return super().amend(earlier) if is_asked else None


GRAMMAR.add("effect", "if it doesn't , <effect>", _IfItDoesNot)

# Alternatives, and clauses that leave out their verb


@GRAMMAR.rule("effect", "<effect> [,] or <effect>", fallback=True)
def _one_or_the_other(first: Effect, second: Effect) -> Effect | None:
    """Only two plain instructions, so that no condition or duration could be meant for just one of them."""
    if not all(isinstance(each, Damage | OnObjects) for each in (first, *getattr(second, "options", (second,)))):
        return None
    is_in_doubt = isinstance(first, Modify) or any(isinstance(node, Targeted) for node in walk(second))
    return None if is_in_doubt else Either((first, second))


def _each_if(*parts: Any) -> Effect:
    return in_order(*[Conditional(test, effect) for effect, test in zip(parts[::2], parts[1::2], strict=True)])


action(
    "gain* <life> if <condition> and <life> if <condition>",
    lambda first, one, second, other: _each_if(GainLife(first), one, GainLife(second), other),
)
GRAMMAR.add("bare", "put <counters_placed> if <condition> and <counters_placed> if <condition>", _each_if)


@GRAMMAR.rule("effect", "<object> deals <blow> if <condition> and <blow> if <condition>")
def _blows_if(source: Filter, first: Blow, one: Condition, second: Blow, other: Condition) -> Effect | None:
    if first[0] is None or second[0] is None:
        return None
    return Damage(source, IfElse(one, first[0], ZERO), first[1], ((IfElse(other, second[0], ZERO), second[1]),))


def _of_one(subject: Filter, effect: Effect) -> Effect | None:
    return said_of(subject, effect) if isinstance(subject, Pronoun) and subject.plural is False else None


@GRAMMAR.rule("effect", "<object> gains <things_had> if <condition> and <things_had> if <condition>")
def _gains_if(subject: Filter, first: Changes, one: Condition, second: Changes, other: Condition) -> Effect | None:
    return _of_one(subject, _each_if(Modify(SUBJECT, first), one, Modify(SUBJECT, second), other))


@GRAMMAR.rule("effect", "<object> <verb_phrase> , <verb_phrase> if <condition> , and <verb_phrase> if <condition>")
def _changes_if(subject: Filter, always: Effect, *parts: Any) -> Effect | None:
    return _of_one(subject, in_order(always, _each_if(*parts)))


action("gain* life and draw* cards equal to <amount>", lambda count: in_order(GainLife(count), Draw(count)))
action(
    "lose* life and discard* cards equal to <amount>",
    lambda count: in_order(LoseLife(count), Discard(Some(CARDS, count, count))),
)
GRAMMAR.add("option", "choose to <option>", lambda option: option)
GRAMMAR.add("option", "each <bares>", May)
