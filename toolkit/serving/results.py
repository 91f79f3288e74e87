"""What each operation returns. These shapes become the output schemas of the MCP tools."""

from typing import Any, Literal, NotRequired, TypedDict

from ..solver.contract.checks import CheckResult
from ..solver.contract.execution import Event
from ..solver.contract.game import Clause
from ..solver.contract.rules import Reason


class Play(TypedDict):
    """A play has a `source`. The last three keys are those of an attack, a block and a formation."""

    source: NotRequired[str]
    action: str
    face: NotRequired[str]
    ability: NotRequired[int]
    user: NotRequired[str]
    modes: NotRequired[list[int]]
    alternative: NotRequired[str | int]
    additional: NotRequired[dict[str, int]]
    x: NotRequired[int]
    replaces: NotRequired[list[str]]
    targets: NotRequired[list[list[str]]]
    distribution: NotRequired[dict[str, int]]
    attackers: NotRequired[dict[str, str]]
    blockers: NotRequired[dict[str, list[str]]]
    teams: NotRequired[list[list[str]]]


class Counted(TypedDict):
    count: int
    count_text: str


class Hello(TypedDict):
    engine: str
    version: str
    games: list[str]
    operations: list[str]


class Held(TypedDict):
    handle: str
    position: dict[str, Any]


class Plays(Counted):
    plays: list[Play]
    unknown: dict[str, str]
    next_offset: int | None
    reasons: NotRequired[list[Reason]]
    player: NotRequired[str]
    is_lower_bound: NotRequired[bool]


class Verdict(TypedDict):
    status: Literal["legal", "illegal", "unknown"]
    reasons: list[Reason]
    play: Play | None
    nearest: Play | None


class Payments(TypedDict):
    payments: list[dict[str, Any]]
    more: bool


class Choice(Counted):
    player: str
    kind: str
    prompt: str
    options: list[Any]
    answer: Any


class Resolution(Held):
    outcome: Literal["resolved", "partial", "failed", "unknown"]
    checks: list[CheckResult]
    events: list[Event]
    choices: list[Choice]
    unknown: str | None


class Advanced(Held):
    kind: Literal["priority", "trigger", "attack", "block", "damage", "organize", "mulligan", "over"]
    player: str | None
    losers: list[str]


class Threat(TypedDict):
    play: Play
    player: str
    outcome: Literal["failed", "partial"]
    breaks: list[str]
    certain: bool
    payment: dict[str, Any] | None
    first: NotRequired[Play | None]
    first_player: NotRequired[str | None]
    answers: NotRequired[list[Play]]


class Weakness(TypedDict):
    check: str
    change: str


class Threats(TypedDict):
    threats: list[Threat]
    weaknesses: list[Weakness]
    sure_to_fail: bool
    unknown: dict[str, str]


class Description(TypedDict):
    id: str
    zone: str
    controller: str


class Face(TypedDict):
    name: str
    cost: str
    type_line: str
    text: str
    fields: dict[str, Any]


class Card(TypedDict):
    game: str
    name: str
    id: str
    layout: str
    rarity: str
    sets: dict[str, str]
    faces: list[Face]
    clauses: list[Clause]


class Report(TypedDict):
    """Over MCP the reply is the `text` alone."""

    seat: str
    player: str
    to_move: bool
    over: bool
    winner: str | None
    text: str
