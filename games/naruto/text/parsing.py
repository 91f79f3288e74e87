"""Parse one phrase with the whole grammar."""

from functools import lru_cache
from typing import Any

from .grammar import grammar
from .phrases import actions, conditions, nouns, numbers, sentences, statements  # noqa: F401
from .tokens import tokenize

LONGEST_PHRASE = 120


@lru_cache(maxsize=2048)
def parse(symbol: str, text: str) -> Any:
    """Return the best reading of some cleaned text as a symbol, or None."""
    tokens = tokenize(text, grammar.words)
    return grammar.parse(symbol, tokens) if 0 < len(tokens) <= LONGEST_PHRASE else None
