"""Split a paragraph into sentences, and parse them. Each token has a place that is unique in its ability."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from ...common.parser import Match, Tokens
from ..language.tokens import NAMED, QUOTED
from .grammar import GRAMMAR, PlacedParse

PLACES_PER_SENTENCE = 1000
_MOST_TOKENS = 120
_BEFORE_A_MARK = re.compile(r" (?=[.,:;](?: |$)|'s\b|'(?: |$))|(?<=\}) (?=\{)|(?<=\bnon) ")


class Sentence(NamedTuple):
    """Tokens without their full stop. The first is at the place `origin`."""

    tokens: Tokens
    origin: int = 0

    @property
    def text(self) -> str:
        return spell_out(self.tokens)

    def holds(self, place: float) -> bool:
        return self.origin <= place < self.origin + PLACES_PER_SENTENCE

    def parse(self, symbol: str) -> Any:
        """Return the best reading of the whole sentence as a symbol, or None."""
        return _best_reading(symbol, self)

    def matches(self, symbol: str, start: int) -> list[Match]:
        """Return the index after, and the value of, each phrase that begins at an index."""
        return _parse_of(self).matches(symbol, start) if start <= len(self.tokens) else []

    def longest(self, symbol: str, start: int, before: Tokens) -> Match:
        """Return the longest match that one of some tokens follows ("" is the end), or one of no value."""
        whole = [match for match in self.matches(symbol, start) if self.word(match[0]) in before]
        return max(whole, key=lambda match: match[0], default=(start, None))

    def word(self, index: int) -> str:
        return self.tokens[index] if 0 <= index < len(self.tokens) else ""

    def cut(self, index: int) -> tuple["Sentence", "Sentence"]:
        """Return what comes before and after one token."""
        return self.part(0, index), self.part(index + 1)

    def followed_by(self, other: "Sentence") -> "Sentence":
        return Sentence((*self.tokens, ".", *other.tokens), self.origin)

    def part(self, start: int, end: int | None = None) -> "Sentence":
        return Sentence(self.tokens[start:end], self.origin + start)


class Paragraph(NamedTuple):
    """A printed line, with the modes that are listed under it. `names` are what it calls its card."""

    text: str
    tokens: Tokens
    bullets: tuple[str, ...] = ()
    names: tuple[str, ...] = ()

    def only(self, sentence: Sentence) -> "Paragraph":
        return Paragraph(sentence.text, sentence.tokens, (), self.names)


@lru_cache(maxsize=8)
def _parse_of(sentence: Sentence) -> PlacedParse:
    # Nothing matches a sentence that is far longer than any that is printed.
    tokens = sentence.tokens if len(sentence.tokens) <= _MOST_TOKENS else ("",) * len(sentence.tokens)
    return PlacedParse(GRAMMAR, tokens, sentence.origin)


@lru_cache(maxsize=20_000)
def _best_reading(symbol: str, sentence: Sentence) -> Any:
    return next(_parse_of(sentence).readings(symbol), None)


def split(tokens: Tokens, first: int = 1) -> list[Sentence]:
    """Return a paragraph's sentences, numbered from `first`."""
    return [Sentence(words, (first + number) * PLACES_PER_SENTENCE) for number, words in enumerate(_runs(tokens))]


def _runs(tokens: Tokens) -> Iterator[Tokens]:
    start = 0
    for end, token in enumerate((*tokens, ".")):
        if token == ".":
            if end > start:
                yield tokens[start:end]
            start = end + 1


def spell_out(tokens: Tokens) -> str:
    """Return tokens as text that gives the same tokens again."""
    words = [
        f'"{token.removeprefix(QUOTED)}"' if token.startswith(QUOTED) else token.removeprefix(NAMED) for token in tokens
    ]
    return _BEFORE_A_MARK.sub(lambda gap: "-" if gap.string.endswith("non", 0, gap.start()) else "", " ".join(words))
