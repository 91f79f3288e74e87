"""The grammar that the modules in `phrases` add their rules to."""

import re
from collections.abc import Callable
from typing import Any

from ...common.parser import Grammar


class WordedGrammar(Grammar):
    """A grammar that knows its own words, so that names can be told from them and plurals brought back to them."""

    def __init__(self) -> None:
        super().__init__()
        self.words: set[str] = set()

    def add(
        self, symbol: str, pattern: str, build: Callable[..., Any], *, fallback: bool = False, preferred: bool = False
    ) -> None:
        self.words.update(re.findall(r"[a-z][a-z/-]*", re.sub(r"<\w+>", " ", pattern)))
        super().add(symbol, pattern, build, fallback=fallback)
        if preferred:  # it wins over every other rule, as a fallback loses
            self._patterns[symbol][-1] = (self._added - 10**6, pattern, build)

    def same(self, symbol: str, *patterns: str) -> None:
        """Add rules whose value is that of their one symbol."""
        for pattern in patterns:
            self.add(symbol, pattern, lambda value: value)


grammar = WordedGrammar()
