"""Another program, spoken to in lines. Whatever it does, no call waits or stores without limit."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from ..games.common.formats.limits import DOCUMENT_BYTES, MEGABYTE
from ..model.errors import InputError

HANG, CRASH, FLOOD, RUBBISH = "hang", "crash", "flood", "rubbish"

_STDERR_KEPT = 2000
_GRACE = 1.0  # seconds for a program to leave by itself


class FaultError(Exception):
    """The engine did not give a well-formed answer. `kind` is HANG, CRASH, FLOOD or RUBBISH."""

    def __init__(self, kind: str, message: str, details: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.kind, self.details = kind, details


class LaunchError(InputError):
    """The command cannot be run."""


class Process:
    """Each pipe has a thread, since a program can block any of the three."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            # In a session of its own, a launcher script can be ended together with what it launched.
            self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
        except (OSError, ValueError) as error:
            cause = (getattr(error, "strerror", None) or str(error)).lower()
            raise LaunchError(f"--engine: cannot run {command[0]!r}: {cause} (no shell reads the command)") from None
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies: queue.Queue[bytes] = queue.Queue(maxsize=1)
        self._stderr = b""
        self._ended = False
        self._threads = [threading.Thread(target=job, daemon=True) for job in (self._write, self._read, self._listen)]
        for thread in self._threads:
            thread.start()

    def send(self, line: bytes) -> None:
        self._requests.put(line + b"\n")

    def receive(self, deadline: float) -> bytes | None:
        """Return the next line, or None once the `time.monotonic` deadline has passed."""
        left = deadline - time.monotonic()
        try:
            line = self._replies.get(timeout=min(left, threading.TIMEOUT_MAX)) if left > 0 else None
        except queue.Empty:
            return None
        if line == b"":
            raise self._crash()
        if line is not None and len(line) > DOCUMENT_BYTES:
            raise FaultError(FLOOD, f"the engine printed a line of more than {DOCUMENT_BYTES // MEGABYTE} MiB")
        return line

    def end(self, *, gently: bool = False) -> None:
        """End the program and its children. `gently` first lets it see the end of its input."""
        if self._ended:
            return
        self._ended = True
        self._requests.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(_GRACE if gently else 0)
        if sys.platform == "win32":
            # Windows has no process groups to signal, but taskkill follows a living process to its children.
            with suppress(OSError):
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self._child.pid)], capture_output=True, check=False)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        self._child.wait()
        with suppress(queue.Empty):
            self._replies.get_nowait()  # frees the reader, if it waits for room

    def _crash(self) -> FaultError:
        try:
            status = self._child.wait(_GRACE)
            what = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
        except subprocess.TimeoutExpired:
            what = "closed its output"
        self.end()
        self._threads[-1].join(_GRACE)
        last_words = [line for line in self._stderr.decode(errors="replace").splitlines() if line.strip()][-6:]
        return FaultError(CRASH, f"the engine {what}", [f"stderr: {line[:300]}" for line in last_words])

    def _write(self) -> None:
        assert self._child.stdin is not None
        with suppress(OSError), self._child.stdin as stream:
            while (line := self._requests.get()) is not None:
                stream.write(line)
                stream.flush()

    def _read(self) -> None:
        assert self._child.stdout is not None
        with self._child.stdout as stream:
            while line := stream.readline(DOCUMENT_BYTES + 1):
                self._replies.put(line)
                if self._ended:
                    return
        if not self._ended:
            self._replies.put(b"")

    def _listen(self) -> None:
        assert self._child.stderr is not None
        with self._child.stderr as stream:
            while data := os.read(stream.fileno(), 65536):
                self._stderr = (self._stderr + data)[-_STDERR_KEPT:]
