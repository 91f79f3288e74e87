"""Targets that are chosen only if some cost is paid (601.2c)."""

import re
from typing import NamedTuple

from .....model.conditions import Condition
from .....model.errors import NotUnderstoodError
from .....model.expressions import walk
from ...language.nouns import Targeted
from ...state.abilities.cast_conditions import CastWith, Paid
from ..sentences import Sentence

_ABOUT_COSTS = re.compile(r"\b(kicked|paid|bargained|promised|was cast|you cast|evidence|beheld|revealed)\b")
_ANOTHERS_COST = re.compile(r"\btarget [^.]*spell\b.* if it was\b")


class Proviso(NamedTuple):
    """The condition for choosing a target, perhaps `instead` of the one before it."""

    condition: Condition
    instead: bool


def asks_how_a_target_was_cast(sentence: Sentence) -> bool:
    """The grammar would take "it was kicked" to be about this card."""
    return bool(_ANOTHERS_COST.search(sentence.text))


def proviso_on(target: Targeted, sentence: Sentence, follows_a_target: bool) -> Proviso | None:
    """Raise NotUnderstoodError if whether the target is chosen might depend on something that is not read."""
    tokens, at = sentence.tokens, target.span[0] - sentence.origin
    instead = follows_a_target and "instead" in tokens and "would" not in tokens
    conjunctions = [index for index, word in enumerate(tokens) if word in ("if", "unless")]
    for index in [] if asks_how_a_target_was_cast(sentence) else conjunctions:
        clause = sentence.part(index + 1, (*tokens, ",").index(",", index))
        condition = clause.parse("condition")
        if any(isinstance(node, Paid | CastWith) for node in walk(condition)):
            if tokens[index] == "unless" or (index > at and "and" in tokens):
                raise NotUnderstoodError(sentence.text)
            return Proviso(condition, instead)
        if condition is None and index < at and _ABOUT_COSTS.search(clause.text) and not clause.parse("proviso"):
            raise NotUnderstoodError(sentence.text)
    if instead or tokens[0] == "otherwise":
        raise NotUnderstoodError(sentence.text)
    return None
