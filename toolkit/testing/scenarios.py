"""The shape of a scenario, which is a position and steps, and reading files of them."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from ..games.common.formats import limits
from ..games.common.formats.documents import parse_document
from ..games.common.formats.source import FilePath, Source
from ..model.errors import InputError, suggestion
from ..model.formats.schema import Fields, Kind, ListOf, MapOf, OneOf, Scope, Text, Whole
from ..positions import MOST_FAULTS
from ..solver.contract.rules import STEPS

Json = dict[str, Any]
Step = Mapping[str, Any]


class _Any(Kind, frozen=True):
    """A value that is read further only when the scenario runs, because that needs its cards."""

    wanted: str
    types: tuple[type, ...]

    def read(self, value: Any, place: str, scope: Scope) -> Any:
        if not isinstance(value, self.types):
            scope.refuse(place, self.wanted, value)


class _Count(Kind, frozen=True):
    def read(self, value: Any, place: str, scope: Scope) -> Any:
        if type(value) is not int or value < 0:
            scope.refuse(place, "a whole number", value)


_MAPPING = _Any("a mapping", (Mapping,))
_PLAY = _Any("a play, as a mapping or notation", (Mapping, str))
_TEXTS = ListOf(Text())
_ANSWERS = ListOf(_Any("an answer", (object,)))
_CHOICES = ListOf(Fields({"kind": Text(), "player": Text(), "count": _Count()}))
_FAULTY_STEPS = (*STEPS, "attackers", "blockers", "teams", "requirements")
_DECISIONS = ("priority", "trigger", "attack", "block", "damage", "organize", "mulligan")
_STOP = Fields(
    {
        "turn": Whole(1),
        "phase": Text(),
        "kind": OneOf(_DECISIONS),
        "player": Text(),
        "stack": Whole(),
        "time": Whole(1),
    },
    ("turn", "phase"),
)
VERDICTS = ("legal", "illegal", "unknown")
SPACES = {"attacks": "attack", "blocks": "block", "formations": "organize"}  # a step, and the moves that it counts
_STEPS = {
    "count": Fields({"count": Text(), "is": _Count(), "action": Text()}, ("count", "is")),
    "targets": Fields({"targets": Text(), "are": _TEXTS}, ("targets", "are")),
    "legal": Fields({"legal": _PLAY}, ("legal",)),
    "illegal": Fields({"illegal": _PLAY, "step": OneOf(_FAULTY_STEPS), "code": Text(), "rule": Text()}, ("illegal",)),
    "unknown": Fields({"unknown": _PLAY}, ("unknown",)),
    "priority": Fields({"priority": Text()}, ("priority",)),
    "play": Fields({"play": _PLAY, "payment": _MAPPING, "answers": _ANSWERS}, ("play",)),
    "move": Fields({"move": Text(), "to": Text(), "controller": Text()}, ("move", "to")),
    "update": Fields({"update": Text(), "with": MapOf(Text(), _Any("a value", (object,)))}, ("update", "with")),
    "resolve": Fields(
        {
            "resolve": OneOf(("resolved", "partial", "failed", "unknown")),
            "failing": _TEXTS,
            "answers": _ANSWERS,
            "choices": _CHOICES,
        },
        ("resolve",),
    ),
    "zones": Fields({"zones": MapOf(Text(), _Any("a zone, or null for none", (str, type(None))))}, ("zones",)),
    "objects": Fields({"objects": MapOf(Text(), _MAPPING)}, ("objects",)),
    "players": Fields({"players": MapOf(Text(), _MAPPING)}, ("players",)),
    "described": Fields({"described": MapOf(Text(), _MAPPING)}, ("described",)),
    "attacks": Fields({"attacks": _Count()}, ("attacks",)),
    "blocks": Fields({"blocks": _Count(), "player": Text()}, ("blocks",)),
    "formations": Fields({"formations": _Count()}, ("formations",)),
    "run": Fields(
        {"run": ListOf(_Any("a move, as a mapping or notation", (Mapping, str))), "to": _STOP}, ("run", "to")
    ),
    "waiting": Fields({"waiting": _Count()}, ("waiting",)),
    "losers": Fields({"losers": _TEXTS}, ("losers",)),
}


def verb_of(step: Step) -> str:
    """Return the key that says what a well-formed step does."""
    return next(key for key in step if key in _STEPS)


class _Step(Kind, frozen=True):
    def read(self, value: Any, place: str, scope: Scope) -> Any:
        if not isinstance(value, Mapping):
            scope.refuse(place, "a mapping such as {count: bolt, is: 4}", value)
        elif len(verbs := [key for key in value if key in _STEPS]) == 1:
            _STEPS[verbs[0]].read(value, place, scope)
        elif verbs:
            scope.faults.append(f"{place}: a step does one thing, but this has {' and '.join(map(repr, verbs))}")
        else:
            hint = suggestion(next(iter(value), ""), _STEPS)
            scope.faults.append(f"{place}: expected one of the keys {', '.join(_STEPS)}{hint}")


_ABOUT: dict[str, Kind] = {**dict.fromkeys(("name", "kind", "why", "from"), Text()), "rules": _TEXTS, "covers": _TEXTS}
_SCENARIO = Fields({**_ABOUT, "position": _MAPPING, "steps": ListOf(_Step())}, ("position", "steps"))


def faults_of(scenario: Any) -> list[str]:
    """Return a sentence for each fault in a scenario's shape."""
    scope = Scope({}, ())
    _SCENARIO.read(scenario, "scenario", scope)
    if not scope.faults and not scenario["steps"]:
        scope.faults.append("steps: there are none, so nothing would be tested")
    return [fault.removeprefix("scenario.").removeprefix("scenario: ") for fault in scope.faults]


def entries_of(path: FilePath) -> Iterator[tuple[str, Any]]:
    """Yield each entry of a YAML or JSON list or of a JSON Lines file, after its place. A lone mapping is one entry."""
    source = Source(path).only_member()
    if not source.head:
        raise source.error("the file is empty")
    if _is_json_lines(source):
        with source.open_text() as stream:
            for number, line in enumerate(iter(lambda: stream.readline(limits.DOCUMENT_BYTES + 1), ""), 1):
                if line.strip():
                    yield f"{source}, line {number}", _read_line(line, f"{source}, line {number}")
        return
    document = parse_document(source.text(limits.DOCUMENT_BYTES), str(source))
    if not isinstance(document, list | dict) or not document:
        raise source.error("expected a list of scenarios, each with a 'position' and 'steps'")
    for number, entry in enumerate(document if isinstance(document, list) else [document], 1):
        name = entry.get("name") if isinstance(entry, dict) else None
        yield f"{source}, scenario {number}" + (f" ({name[:80]})" if isinstance(name, str) else ""), entry


def _is_json_lines(source: Source) -> bool:
    try:
        return ".jsonl" in source.path.suffixes or isinstance(json.loads(source.head.partition("\n")[0]), dict)
    except (ValueError, RecursionError):
        return False


def _read_line(line: str, place: str) -> Any:
    if len(line) > limits.DOCUMENT_BYTES:
        raise InputError(f"{place}: longer than the limit of {limits.DOCUMENT_BYTES // limits.MEGABYTE} MB")
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place}: not JSON ({getattr(error, 'msg', 'too deep or too long')})") from None


def load_scenarios(path: FilePath) -> list[Json]:
    """Read a YAML or JSON list of scenarios, or one a line. InputError names the file and place of every fault."""
    scenarios: list[Json] = []
    faults: list[str] = []
    for place, entry in entries_of(path):
        scenarios.append(entry)
        faults += [f"{place}: {fault}" for fault in faults_of(entry)]
    if len(faults) > MOST_FAULTS:
        faults[MOST_FAULTS:] = [f"and {len(faults) - MOST_FAULTS} more faults"]
    if faults:
        raise InputError(*faults)
    return scenarios
