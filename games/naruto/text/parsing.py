"""Parse one phrase with the whole grammar."""

from functools import lru_cache
from typing import Any

from ....model.filters import Filter, all_of, any_of
from .phrases import grammar
from .tokens import tokenize

LONGEST_PHRASE = 120
_OPEN_ENDS = ("more", "less", "higher", "lower", "greater", "fewer", "above", "below", "equal")


@lru_cache(maxsize=2048)
def parse(symbol: str, text: str) -> Any:
    """Return the best reading of some cleaned text as a symbol, or None."""
    tokens = tokenize(text, grammar.words)
    return grammar.parse(symbol, tokens) if 0 < len(tokens) <= LONGEST_PHRASE else None


def parse_requirements(text: str) -> Filter | None:
    """Read alternatives, parted by "or" or commas, each of which is one or more requirements joined by "+"."""
    tokens = tokenize(text, grammar.words)[: LONGEST_PHRASE + 1]
    alternatives: list[list[list[str]]] = [[[]]]
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if token in ("or", ",") and following not in _OPEN_ENDS:
            alternatives.append([[]])
        elif token == "+":
            alternatives[-1].append([])
        else:
            alternatives[-1][-1].append(token)
    read = [[grammar.parse("requirement", part) for part in parts] for parts in alternatives]
    if len(tokens) > LONGEST_PHRASE or any(None in parts for parts in read):
        return None
    return any_of(*(all_of(*parts) for parts in read))
