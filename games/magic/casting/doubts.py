"""Which way a bystander's unread text could push an answer, as far as its words show."""

import re

from ....model.board import Board
from ....model.errors import NotUnderstoodError

ALLOWS = re.compile(r"\b(may|can|has|have|gains?)\b(?!')", re.IGNORECASE)
HASTENS = re.compile(r"\bflash\b|any time|\binstant\b|as though", re.IGNORECASE)
FORBIDS = re.compile(r"can't|\bonly\b|\bno\b|\bmust\b|\bunless\b", re.IGNORECASE)
CHEAPENS = re.compile(r"\b(less|rather|without|may|can|has|have|gains?)\b(?!')", re.IGNORECASE)
OTHER_COSTS = re.compile(r"rather than|without paying|\b(has|have|gains?)\b", re.IGNORECASE)
_KNOWN = (ALLOWS, FORBIDS, re.compile(r"\b(more|less|additional|rather)\b", re.IGNORECASE))


def could(words: re.Pattern[str], text: str) -> bool:
    """Say whether text has some words, or is so unusual that their absence shows nothing."""
    return bool(words.search(text)) or not any(known.search(text) for known in _KNOWN)


def distrust(board: Board, fact: str, index: int, words: re.Pattern[str]) -> None:
    """Raise NotUnderstoodError if unread text with such words might change a fact about an object."""
    for doubt in board.doubts:
        if doubt.attribute == fact and doubt.about >> index & 1 and could(words, doubt.text):
            raise NotUnderstoodError(doubt.text)
