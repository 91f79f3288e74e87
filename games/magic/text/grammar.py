"""The one grammar that every family of phrases adds to."""

import importlib
import pkgutil
from collections.abc import Sequence
from functools import cache
from typing import Any

from ...parsing import Grammar, Parse
from . import phrases


class PlacedParse(Parse):
    """A parse in which `<here>` matches nothing, anywhere, and gives the place: the token's index plus `origin`."""

    def __init__(self, grammar: Grammar, tokens: Sequence[str], origin: int = 0) -> None:
        super().__init__(grammar, tokens)
        self._memo.update({("here", at): [(at, origin + at)] for at in range(len(tokens) + 1)})


class PlacedGrammar(Grammar):
    def parse(self, symbol: str, tokens: Sequence[str]) -> Any:
        return next(PlacedParse(self, tokens).readings(symbol), None)


GRAMMAR = PlacedGrammar()


@cache
def whole_grammar() -> Grammar:
    """Return the grammar with every family's rules in it."""
    for family in sorted(module.name for module in pkgutil.iter_modules(phrases.__path__)):
        importlib.import_module(f"{phrases.__name__}.{family}")
    return GRAMMAR
