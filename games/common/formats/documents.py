"""Whole YAML and JSON documents, as plain data and within limits."""

import json
from typing import Any

from . import limits
from .safe_yaml import parse_yaml
from .source import FilePath, Source


def read_document(path: FilePath) -> Any:
    """Read a YAML or JSON file, or raise InputError naming the file, the line and the cause."""
    source = Source(path)
    if not source.head:
        raise source.error("the file is empty")
    return parse_document(source.text(limits.DOCUMENT_BYTES), str(source))


def parse_document(text: str, origin: str, of_cards: bool = False) -> Any:
    """Parse YAML or JSON text. Errors call it `origin`. A document `of_cards` is mostly text, quoted or not."""
    try:
        document = json.loads(text, object_pairs_hook=_unique, parse_int=_short_int)
        if _is_shallow(document):
            return document
    except (ValueError, RecursionError):
        pass  # YAML takes in JSON, and can say on which line a fault is.
    return parse_yaml(text, origin, of_cards)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError("a key is repeated")
    return mapping


def _short_int(digits: str) -> int:
    """Reading takes time that grows with the square of the digits, and the command line lifts Python's own limit."""
    if len(digits) > limits.DIGITS:
        raise ValueError("too many digits")
    return int(digits)


def _is_shallow(document: Any) -> bool:
    level = [document]
    for _ in range(limits.NESTING + 1):
        nested = [value for value in level if isinstance(value, dict | list)]
        if not nested:
            return True
        level = [item for value in nested for item in (value.values() if isinstance(value, dict) else value)]
    return False
