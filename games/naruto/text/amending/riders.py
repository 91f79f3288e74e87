"""Sentences that change the one before them, in a way that their own grammar rule says."""

import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from .....model.amounts import ONE, Amount, Arithmetic, Count, Number
from .....model.effects import Effect, UnreadEffect
from .....model.expressions import walk
from .....model.filters import Filter
from ...effects.flow import ForEach, If, Instruction, May, Repeat, in_order
from ...effects.players import Flip
from ...language.continuous import CostChange, FlipRule
from ...language.filters import Noted
from ..binding.placeholders import Continuous, Hole, TheTarget, UseLimit, has, swapped


class Rider(Effect, frozen=True):
    """`change` gives what the sentence before becomes, or None if this cannot be about it."""

    change: Callable[[Effect], Effect | None]
    unsettled: Filter = Hole()  # so that a rider which changes nothing is left unread


def amended(before: Effect, text: str, after: Effect) -> Effect | None:
    """Return the one effect that two sentences make, if the second is a rider or bears on flips."""
    if isinstance(after, Rider):
        return after.change(before)
    if isinstance(after, UseLimit) and after.period == "turn" and isinstance(after.uses, Number):
        return on_flip_rule(before, uses=after.uses.value) or (once_a_turn(before) if after.uses == ONE else None)
    match before:
        case Repeat(Count(cards), Flip() as flip) if re.search(r"\bthat got (?:heads|tails)", text):
            card = Noted("one that is flipped for")
            return ForEach(cards, card.name, in_order(flip, swapped(after, TheTarget(), card)))
        case Repeat(count, Flip(Amount() as each)) if not has(after, If, UnreadEffect, Flip):
            # What follows counts all the flips.
            return in_order(Flip(count if each == ONE else Arithmetic("product", (count, each))), after)
    return None


def on_flip_rule(effect: Effect, **terms: Any) -> Effect | None:
    if not isinstance(effect, Continuous) or not isinstance(effect.continuous, FlipRule):
        return None
    counted = effect.continuous.optional or "uses" not in terms
    return replace(effect, continuous=replace(effect.continuous, **terms)) if counted else None


def once_a_turn(effect: Effect) -> Effect | None:
    """Limit a change that makes Jutsus cheaper, if that is all that the effect is."""
    rules = [node.continuous for node in walk(effect) if isinstance(node, Continuous)]
    prices = [rule for rule in rules if isinstance(rule, CostChange) and rule.how not in ("more", "only", "fixed")]
    if len(rules) != 1 or not prices or has(effect, Instruction, May):
        return None
    return swapped(effect, prices[0], replace(prices[0], once=True))
