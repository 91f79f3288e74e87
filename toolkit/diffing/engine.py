"""A client of the protocol in docs/protocol.md, for an engine that may misbehave."""

import json
import time
from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol, TypeVar

import msgspec
from msgspec import Struct

from ..serving.lines import PROTOCOL
from ..testing.scenarios import Json
from .fitting.capabilities import EVERYTHING, Accepts
from .process import CRASH, FLOOD, HANG, RUBBISH, FaultError

START_FACTOR = 6  # starting may take this many timeouts
_MOST_IDLE_LINES = 1000

Shape = TypeVar("Shape")


class Channel(Protocol):
    """A running engine. `process.Process` is one."""

    def send(self, line: bytes) -> None: ...
    def receive(self, deadline: float) -> bytes | None: ...
    def end(self, *, gently: bool = False) -> None: ...


class RefusedError(Exception):
    """The engine answered with an error, as the protocol allows."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message[:300])
        self.code = code


class ShapeError(FaultError):
    """The engine replied, but its result lacks a key or has one of the wrong type. It need not be restarted."""

    def __init__(self, message: str, details: Sequence[str] = ()) -> None:
        super().__init__(RUBBISH, message, details)


# The least that each reply must hold. Other keys are ignored.


class Hello(Struct):
    engine: str = ""
    games: list[str] | None = None
    operations: list[str] | None = None
    accepts: Accepts = EVERYTHING


class Plays(Struct):
    plays: list[Json]
    count: int | float | None = None
    count_text: str | None = None
    unknown: dict[str, Any] | None = None


class Verdict(Struct):
    status: Literal["legal", "illegal", "unknown"]
    reasons: list[Json] | None = None


class Held(Struct):
    position: Json
    handle: str | None = None


class Resolved(Struct):
    outcome: Literal["resolved", "partial", "failed", "unknown"] | None
    position: Json = {}
    handle: str | None = None


class Advanced(Struct):
    handle: str
    position: Json
    kind: Literal["priority", "trigger", "attack", "block", "damage", "organize", "over"]
    player: str | None = None
    losers: list[str] = []


class _Error(Struct):
    code: str
    message: str = ""


class _Reply(Struct):
    id: Any
    ok: bool
    result: Any = None
    error: _Error | None = None


class Engine:
    """Starts the engine when it is first asked, and again after each fault."""

    def __init__(self, start: Callable[[], Channel], timeout: float) -> None:
        self._start = start
        self._timeout = timeout
        self._channel: Channel | None = None
        self._unknown_operations: set[str] = set()
        self.about = Hello()
        self.requests = 0

    def offers(self, operation: str) -> bool:
        listed = self.about.operations
        return operation not in self._unknown_operations and (listed is None or operation in listed)

    def plays_game(self, game: str) -> bool:
        return self.about.games is None or game in self.about.games

    def wake(self) -> None:
        """Start the engine, unless it is running, and learn what it offers."""
        if self._channel is None:
            self._channel = self._start()
            try:
                self.about = self._exchange("hello", Hello, {})
            except RefusedError:
                self.about = Hello()

    def ask(self, operation: str, shape: type[Shape], **keys: Any) -> Shape:
        """Return the result of one request, or raise RefusedError or FaultError."""
        self.wake()
        return self._exchange(operation, shape, keys)

    def close(self, *, gently: bool = False) -> None:
        channel, self._channel = self._channel, None
        if channel is not None:
            channel.end(gently=gently)

    def _exchange(self, operation: str, shape: type[Shape], keys: Json) -> Shape:
        assert self._channel is not None
        self.requests += 1
        self._channel.send(json.dumps({"id": self.requests, "protocol": PROTOCOL, "op": operation, **keys}).encode())
        try:
            return self._result(operation, shape, self._line(self._channel, starting=operation == "hello"))
        except msgspec.ValidationError as error:
            if operation == "hello":
                self.close()
            raise ShapeError(f"the result of `{operation}` has the wrong shape", [str(error)[:300]]) from None
        except FaultError as fault:
            self.close()
            raise FaultError(fault.kind, f"{fault}, in answer to `{operation}`", fault.details) from None

    def _line(self, channel: Channel, starting: bool) -> bytes:
        """Skip blank lines and, before the first reply, the banners that build tools print."""
        seconds = self._timeout * (START_FACTOR if starting else 1)
        deadline, skipped = time.monotonic() + seconds, b""
        for _ in range(_MOST_IDLE_LINES):
            line = channel.receive(deadline)
            if line is None:
                seen = [f"its last line: {_excerpt(skipped)}"] if skipped else []
                raise FaultError(HANG, f"the engine was silent for {seconds:g} s", seen)
            line = line.strip().removeprefix(b"\xef\xbb\xbf")
            if line and (not starting or line.startswith(b"{")):
                return line
            skipped = line or skipped
        raise FaultError(FLOOD, f"the engine printed {_MOST_IDLE_LINES:,} lines and no reply")

    def _result(self, operation: str, shape: type[Shape], line: bytes) -> Shape:
        try:
            reply = msgspec.json.decode(line, type=_Reply)
            if reply.id != self.requests:
                raise ValueError(f"the id should be {self.requests}")
            if not reply.ok and reply.error is None:
                raise ValueError("`ok` is false, but there is no `error`")
        except (ValueError, RecursionError) as error:
            details = [str(error)[:300], f"the line: {_excerpt(line)}"]
            raise FaultError(RUBBISH, "the engine printed a line that is not the reply", details) from None
        if reply.ok or reply.error is None:
            return msgspec.convert(reply.result, shape)
        if reply.error.code == "internal":
            raise FaultError(CRASH, "the engine reported an internal error", [reply.error.message[:300]])
        if reply.error.code == "unknown_op":
            self._unknown_operations.add(operation)
        raise RefusedError(reply.error.code, reply.error.message)


def _excerpt(line: bytes) -> str:
    return line[:200].decode(errors="replace") + "..." * (len(line) > 200)
