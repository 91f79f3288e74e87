"""A play as the state of a stack entry."""

from ..model.plays import Head, Play
from ..model.records import Record

_KEYS = Head._fields[1:]


def entry_state(play: Play) -> Record:
    """Return a play's keys, less its source and whatever is zero or empty."""
    state: dict[str, object] = {key: value for key, value in zip(_KEYS, play.head[1:], strict=True) if value}
    if play.targets:
        state["targets"] = play.targets
    if play.shares is not None:
        state["distribution"] = play.distribution
    return Record(state)
