"""Which way a bystander's unread text could push an answer, as far as its words show."""

import re

from ....model.board import Board
from ....model.errors import NotUnderstoodError

_ALLOWS = re.compile(r"\b(may|can|has|have|gains?)\b(?!')", re.IGNORECASE)
HASTENS = re.compile(r"\bflash\b|any time you could|any player's turn", re.IGNORECASE)
MORE_LANDS = re.compile(r"additional land|number of lands|more lands", re.IGNORECASE)
MORE_USES = re.compile(r"\b(may|can)\b(?!').*\b(activate|boast)", re.IGNORECASE)
# The words that text needs if it is to let a card be played from a zone.
OPENS = {
    zone: re.compile(rf"^(?=.*\b(may|can|has|have|gains?)\b(?!'))(?=.*({words}|anywhere))", re.IGNORECASE | re.DOTALL)
    for zone, words in {
        "graveyard": "graveyard", "library": "librar", "exile": "exile", "command": "command", "hand": "hand",
    }.items()
}  # fmt: skip
FORBIDS = re.compile(r"can't|\bonly\b|\bno\b|\bmust\b|\bunless\b", re.IGNORECASE)
CHEAPENS = re.compile(r"\b(less|rather|without|may|can|has|have|gains?)\b(?!')", re.IGNORECASE)
OTHER_COSTS = re.compile(r"rather than|without paying|\b(has|have|gains?)\b", re.IGNORECASE)
_KNOWN = (_ALLOWS, FORBIDS, re.compile(r"\b(more|less|additional|rather)\b", re.IGNORECASE))


def could(words: re.Pattern[str], text: str) -> bool:
    """Say whether text has some words, or is so unusual that their absence shows nothing."""
    return bool(words.search(text)) or not any(known.search(text) for known in _KNOWN)


def distrust(board: Board, fact: str, index: int, words: re.Pattern[str]) -> None:
    """Raise NotUnderstoodError if unread text with such words might change a fact about an object."""
    for doubt in board.doubts:
        if doubt.attribute == fact and doubt.about >> index & 1 and could(words, doubt.text):
            raise NotUnderstoodError(doubt.text)
