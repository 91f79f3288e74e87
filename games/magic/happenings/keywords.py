"""The triggered abilities that keywords stand for."""

from ..abilities import Keyword, Triggered


def keyword_triggers(keyword: Keyword) -> tuple[Triggered, ...]:
    return ()


def keyword_entrance(keyword: Keyword) -> None:
    return None
