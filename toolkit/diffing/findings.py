"""What a comparison finds, and the tally of what it asked."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct, field

from ..solver.contract.rules import Reason
from ..testing.scenarios import Json
from .process import CRASH, FLOOD, HANG, RUBBISH

MISSING, EXTRA, COUNT = "missing", "extra", "count"
VERDICT, APPLICATION, RESOLUTION, TURN = "verdict", "application", "resolution", "turn"
SHAPE = "shape"  # the cause of rubbish that is a reply, but of the wrong shape
FAULTS = (HANG, CRASH, FLOOD, RUBBISH)
MINIMAL, PARTLY, UNREPEATED = "minimal", "partly", "unrepeated"


class Finding(Struct, frozen=True):
    """One disagreement about one question.

    `source` is the id of the object whose play it concerns. `cause` is a few stable words that findings with one
    bug behind them tend to share. `expected` holds the scenario steps that state our answer.
    """

    kind: str
    message: str
    details: tuple[str, ...] = ()
    source: str = ""
    cause: str = ""
    expected: tuple[Json, ...] = ()


class Difference(Struct):
    """A finding, shrunk. `scenario` shows it, with `objects` objects besides those that only pay costs.

    `shrunk` is MINIMAL when no one deletion keeps it, PARTLY when time ran out, and UNREPEATED when asking
    again did not show it. `times` counts the findings like it, of which this was the first.
    """

    kind: str
    message: str
    details: tuple[str, ...]
    origin: str
    card: str = ""
    cause: str = ""
    scenario: Json | None = None
    objects: int = 0
    shrunk: str = UNREPEATED
    times: int = 1


class Tally(Struct):
    """`answered` counts by operation what both engines answered, and `declined` by reason what only we did.

    `turns` counts those of whole games that were played in step, and `resumptions` how often the engines parted.
    """

    answered: Counter[str] = field(default_factory=Counter)
    declined: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = {}  # for a reason, the first of the cards or ids that were left out of it
    unknown_to_us: int = 0
    turns: int = 0
    resumptions: int = 0


def reason_lines(reasons: Iterable[Reason]) -> tuple[str, ...]:
    return tuple(f"legalplay: {reason}" for reason in reasons)


def codes_of(reasons: Iterable[Reason]) -> str:
    return ", ".join(sorted({reason.code for reason in reasons}))
