"""Lasting leave to play a card, on a condition that is asked whenever it would be played."""

from msgspec.structs import replace

from ......model.effects import Effect, UnreadEffect
from ......model.expressions import walk
from ......model.filters import This
from .....common.parser import Tokens
from ....language.nouns import Placeholder
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as
from .effects import Leave, allowing


@GRAMMAR.rule("effect", "<leave_ends> , you may <leave_for> [<for_nothing>] if <some_words>")
def _whenever_it_holds(until: str, leave: Leave, free: bool | None, words: Tokens) -> Effect | None:
    allowed, condition = allowing(leave, free, until), read_as("condition", words)
    if allowed is None or condition is None or any(isinstance(node, Placeholder) for node in walk(condition)):
        return None
    if "~" in words or This() in walk(condition):  # the leave does not keep its source
        return UnreadEffect(f"if {spell_out(words)}")
    return replace(allowed, during=spell_out(words))
