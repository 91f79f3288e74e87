"""An edge case is a scenario: a position and steps with their expected answers, all as plain JSON values."""

from typing import Any

from msgspec import Struct, to_builtins

Step = dict[str, Any]

COVERED, UNREACHABLE, NOT_FOUND = "covered", "unreachable", "not found"


class Case(Struct, frozen=True):
    """One scenario. `covers` names the goals that it meets, and `rules` cites the rules behind its answers."""

    name: str
    kind: str
    why: str
    position: dict[str, Any]
    steps: tuple[Step, ...]
    rules: tuple[str, ...] = ()
    covers: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        plain: dict[str, Any] = to_builtins(self)
        return plain | {key: list(plain[key]) for key in ("steps", "rules", "covers")}


class Coverage(Struct, frozen=True):
    """What became of one constraint or check of one way to play the card.

    `status` is COVERED, UNREACHABLE (no position can break it alone) or NOT_FOUND (the search found none).
    `note` is the name of the first case that covers it, or else why there is none.
    """

    play: str
    goal: str
    status: str
    note: str


class Edges(Struct, frozen=True):
    """The edge cases of one card."""

    card: str
    cases: tuple[Case, ...]
    coverage: tuple[Coverage, ...]
