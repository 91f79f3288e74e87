"""A play as the state of a stack entry."""

from functools import lru_cache

from ...model.plays import Head, Play
from ...model.records import Record

_KEYS = Head._fields[1:]


@lru_cache(maxsize=1024)
def _head_keys(choices: tuple[object, ...]) -> Record:
    return Record({key: value for key, value in zip(_KEYS, choices, strict=True) if value})


def entry_state(play: Play) -> Record:
    """Return a play's keys, less its source and whatever is zero or empty."""
    state = _head_keys(play.head[1:])
    if play.shares is not None:
        return Record(state, targets=play.targets, distribution=play.distribution)
    return state if play.last_slot is None else Record(state, targets=play.targets)
