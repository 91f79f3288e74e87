"""The X that text defines, with "where X is", in place of a cost."""

import re
from collections.abc import Sequence
from typing import TypeVar

from .....model.abilities import Script
from .....model.amounts import ZERO, Amount, Arithmetic, BoundNumber, ChosenX, Stat
from .....model.effects import Effect, InOrder, UnreadEffect
from .....model.expressions import Expression, rewrite, walk
from .....model.filters import Bound
from ...language.nouns import WhereX
from ..sentences import Sentence

T = TypeVar("T")

_ENDS_A_DEFINITION = re.compile(r"$|,|as you (cast ~|activate this ability)")


def with_x(tree: T, amount: Amount) -> T:
    """Put an amount in the place of X."""
    return rewrite(tree, lambda node: amount if isinstance(node, ChosenX) else node)


def not_below_zero(amount: Amount) -> Amount:
    """A negative X counts as 0 (107.1b)."""
    signed = any(isinstance(node, Stat) and node.attribute in ("power", "toughness", "life") for node in walk(amount))
    return Arithmetic("greatest", (ZERO, amount)) if signed else amount


def definitions_of_x(sentences: Sequence[Sentence]) -> tuple[Amount | None, ...]:
    """Return the amount after each "where X is", or None for one that is unread."""
    places = [(sentence, _after_where_x_is(sentence.tokens)) for sentence in sentences]
    return tuple([_definition(sentence, start) for sentence, start in places if start])


def _after_where_x_is(tokens: Sequence[str]) -> int:
    return next((at + 3 for at in range(len(tokens)) if tuple(tokens[at : at + 3]) == ("where", "x", "is")), 0)


def _definition(sentence: Sentence, start: int) -> Amount | None:
    tokens = sentence.tokens
    matches = sentence.matches("amount", start)
    whole = [match for match in matches if _ENDS_A_DEFINITION.match(" ".join(tokens[match[0] :]))]
    amount: Amount | None = max(whole, key=lambda match: match[0], default=(0, None))[1]
    return amount


def settle_x(effect: Effect, sentences: Sequence[Sentence]) -> Effect:
    """Make a definition hold for every X in the text, whichever clause it was parsed with."""
    defining = next((sentence for sentence in sentences if "where" in sentence.tokens), None)
    amounts = {node.amount for node in walk(effect) if isinstance(node, WhereX)} if defining else set()
    if defining is None or not amounts:
        return effect
    in_mana = any("{x}" in sentence.tokens for sentence in sentences)
    if len(amounts) > 1:
        apart = rewrite(effect, _substituted)
        return UnreadEffect(defining.text) if in_mana or _uses_of_x(apart) else apart
    (amount,) = amounts
    plain = rewrite(effect, _without_definition)
    is_later = any(isinstance(node, Script) and _defines(node) for node in walk(effect))
    if is_later or any(isinstance(node, Bound | BoundNumber) for node in walk(amount)):
        # It cannot be worked out ahead of the clause that uses it.
        if in_mana:
            return UnreadEffect(defining.text) if _uses_of_x(plain) > 1 else effect
        return with_x(plain, not_below_zero(amount))
    if _uses_of_x(plain) == 1 and not in_mana:
        return with_x(plain, not_below_zero(amount))
    steps = effect.steps if isinstance(effect, InOrder) else (effect,)
    first = next(number for number, step in enumerate(steps) if _uses_of_x(step) or _defines(step))
    steps = rewrite(steps, _without_definition)
    return InOrder((*steps[:first], WhereX(steps[first], amount), *steps[first + 1 :]))


def _uses_of_x(tree: object) -> int:
    return sum(isinstance(node, ChosenX) for node in walk(tree))


def _defines(tree: object) -> bool:
    return any(isinstance(node, WhereX) for node in walk(tree))


def _without_definition(node: Expression) -> Expression:
    return node.effect if isinstance(node, WhereX) else node


def _substituted(node: Expression) -> Expression:
    return with_x(node.effect, not_below_zero(node.amount)) if isinstance(node, WhereX) else node
