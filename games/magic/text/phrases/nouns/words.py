"""Single words, and the numbers that are made of them."""

import re

from ......model.amounts import ONE, ChosenX, Number
from ....language.tokens import NAMED, QUOTED
from ....language.vocabulary import CARD_TYPES, COLORS, NUMBERS, SUBTYPES, SUPERTYPES, plural
from ...grammar import GRAMMAR

_DIGITS = re.compile(r"[0-9]{1,6}|[0-9]{1,3},[0-9]{3}")
_COUNTER = re.compile(r"[+-]\d/[+-]\d|[a-z]{3,}(?:-[a-z]+)?|ki")
_NOT_COUNTERS = frozenset(
    {"the", "that", "those", "these", "all", "any", "each", "more", "many", "additional", "another", "other", "and"}
    | {"its", "their", "your", "you", "then", "may", "with", "without", "has", "have", "had", "fewer", "same", "this"}
    | {"chosen", "target", "such", "put", "remove", "get", "gets", "from", "for", "move", "last", "most", "kind"}
).union(NUMBERS)


def _count(word: str) -> int | None:
    return int(word.replace(",", "")) if _DIGITS.fullmatch(word) else NUMBERS.get(word)


def _counter_kind(word: str) -> str | None:
    return word if _COUNTER.fullmatch(word) and word not in _NOT_COUNTERS else None


GRAMMAR.terminal("count", _count)
GRAMMAR.terminal("color", COLORS.get)
GRAMMAR.terminal("supertype", {word: word for word in SUPERTYPES}.get)
GRAMMAR.terminal("card_type", {word: word for word in CARD_TYPES}.get)
GRAMMAR.terminal("subtype", {word: word for word in SUBTYPES}.get)
GRAMMAR.terminal("subtypes", {plural(word): word for word in SUBTYPES}.get)
GRAMMAR.table("subtype", {"time lord": "time lord"})
GRAMMAR.terminal("counter_kind", _counter_kind)
GRAMMAR.table("counter_kind", {"first strike": "first strike", "double strike": "double strike"})
GRAMMAR.terminal("card_name", lambda word: word.removeprefix(NAMED) if word.startswith(NAMED) else None)
GRAMMAR.terminal("quoted_text", lambda word: word.removeprefix(QUOTED) if word.startswith(QUOTED) else None)

GRAMMAR.add("number", "<count>", Number)
GRAMMAR.table("number", {"a | an | a single": ONE, "x": ChosenX()})
