"""The one grammar that every family of phrases adds to."""

from collections.abc import Callable, Sequence
from typing import Any

from ....model.caches import Cache
from ...common.parser import Grammar, Match, Parse

_HERE = "here"


class PlacedGrammar(Grammar):
    """A grammar in which `<here>` matches nothing, anywhere, and gives the place that has been reached."""

    def __init__(self) -> None:
        super().__init__()
        self._beginnings: Cache[str, dict[str, bool]] = Cache(5000)

    def add(self, symbol: str, pattern: str, build: Callable[..., Any], *, fallback: bool = False) -> None:
        self._beginnings.clear()
        super().add(symbol, pattern, build, fallback=fallback)

    def parse(self, symbol: str, tokens: Sequence[str]) -> Any:
        return next(PlacedParse(self, tokens).readings(symbol), None)

    def beginnings(self, token: str) -> dict[str, bool]:
        """Return what is known so far of which symbols can begin with a token."""
        known = self._beginnings.get(token)
        return self._beginnings.store(token, {}) if known is None else known

    def can_begin(self, symbol: str, token: str, known: dict[str, bool]) -> bool:
        if symbol not in known:
            read = self.terminals.get(symbol)
            root = self.roots.get(symbol) or self.root(symbol)
            is_terminal = bool(read and token and read(token) is not None)
            known[symbol] = is_terminal or self._leads_on(root, symbol, token, known)
        return known[symbol]

    def _leads_on(self, node: Any, symbol: str, token: str, known: dict[str, bool]) -> bool:
        node.expand()
        return bool(node.done or token in node.words) or any(
            self._leads_on(after, symbol, token, known) if first == _HERE else self.can_begin(first, token, known)
            for first, after in node.symbols.items()
            if first != symbol
        )


class PlacedParse(Parse):
    """A parse whose first token is at the place `origin`. It tries only the symbols that can begin with a token."""

    def __init__(self, grammar: PlacedGrammar, tokens: Sequence[str], origin: int = 0) -> None:
        super().__init__(grammar, tokens)
        self._origin = origin
        self._can_begin = grammar.can_begin
        self._known = [grammar.beginnings(token) for token in self._tokens]

    def _match(self, symbol: str, start: int) -> list[Match]:
        known = self._known[start]
        possible = known.get(symbol)
        if possible is False:
            return []
        if symbol == _HERE:
            return [(start, self._origin + start)]
        if possible or self._can_begin(symbol, self._tokens[start], known):
            return Parse._match(self, symbol, start)
        return []


GRAMMAR = PlacedGrammar()
