"""What `legalplay edges --format` needs of another engine's file format."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from ...model.position import Position


class UnsuitableError(Exception):
    """A format cannot say what a case needs. The message names what that is."""


class Taken(NamedTuple):
    """A step of a scenario, with the positions on either side of it."""

    step: Mapping[str, Any]
    before: Position
    after: Position


class Story(NamedTuple):
    """A case as it went with real cards. Its expected answers are to be read from the positions."""

    name: str
    why: str
    rules: Sequence[str]
    start: Position
    steps: Sequence[Taken]


class Exporter(Protocol):
    accepts: Mapping[str, Any]  # what the format can hold, as an engine would declare it in its reply to `hello`
    suffix: str
    is_one_file: bool  # or else a folder, with a file for each case

    def case(self, story: Story) -> str:
        """Return the text of one case, or raise UnsuitableError."""

    def file(self, stem: str, cases: Sequence[str]) -> str:
        """Return a file of some cases. `stem` is its name without the suffix."""
