"""The one grammar that every family of phrases adds to."""

import importlib
import pkgutil
from functools import cache

from ...parsing import Grammar
from . import phrases

GRAMMAR = Grammar()


@cache
def whole_grammar() -> Grammar:
    """Return the grammar with every family's rules in it."""
    for family in sorted(module.name for module in pkgutil.iter_modules(phrases.__path__)):
        importlib.import_module(f"{phrases.__name__}.{family}")
    return GRAMMAR
