"""Find the first word at which a grammar gives up on some text."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...model.cards import Card
from .parser import Grammar, Parse

_NONSENSE = "zqxzqx"
_MOST_TOKENS = 120


class TracedParse(Parse):
    """A parse that notes how far it got, and which words would have let it go on."""

    furthest = 0
    expected: frozenset[str] = frozenset()

    def _walk(self, node: Any, at: int, values: tuple[Any, ...], ends: list[Any], skip: str | None) -> None:
        super()._walk(node, at, values, ends, skip)
        if at >= self.furthest:
            self.expected = frozenset(node.words).union(self.expected if at == self.furthest else ())
            self.furthest = at


class Failure(NamedTuple):
    """`word` is the token that could not be read, after `previous`. It is "" if each word fits, but not the whole."""

    word: str
    previous: str
    expected: frozenset[str]


class Diagnoser(ABC):
    """`symbols` are those that a piece of unread text may have been meant as."""

    grammar: Grammar
    symbols: tuple[str, ...]

    @abstractmethod
    def tokens(self, text: str, card: Card) -> Sequence[str]: ...

    @abstractmethod
    def sample_card(self, text: str) -> dict[str, str]:
        """Return the keys of a card that could have some text, as in a designer's file."""

    def parse(self, tokens: Sequence[str]) -> TracedParse:
        return TracedParse(self.grammar, tokens)

    def knows(self, token: str) -> bool:
        """Say whether a token means anything. A terminal that takes any word at all does not count."""
        terminals = self.grammar.terminals.values()
        return token in self.grammar.vocabulary() or any(
            read(token) is not None and read(_NONSENSE) is None for read in terminals
        )

    def failure(self, text: str, card: Card) -> Failure:
        tokens = self.tokens(text, card)[:_MOST_TOKENS]
        parse = self._traced(tokens)
        # A stray word may have been taken for a name, such as a counter's, so that the parse fails just after it.
        end = parse.furthest
        if end and not self.knows(tokens[end - 1]) and tokens[end - 1].isalpha():
            end -= 1
            parse = self._traced(tokens[:end])
        return Failure("".join(tokens[end : end + 1]), "".join(tokens[:end][-1:]), parse.expected)

    def _traced(self, tokens: Sequence[str]) -> TracedParse:
        parse = self.parse(tokens)
        for symbol in self.symbols:
            parse.matches(symbol, 0)
        return parse
