"""`legalplay serve`: one JSON request a line in, one JSON reply a line out. docs/protocol.md is its contract."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import msgspec

from ..games.common.formats.limits import DOCUMENT_BYTES
from .session import Json, Session, refusal

PROTOCOL = 1


def serve(session: Session, requests: BinaryIO, replies: BinaryIO) -> None:
    """Answer every line that is not blank, in order, until the input ends."""
    for line in bounded_lines(requests):
        id, body = _reply(session, line)
        reply = {"id": id, "protocol": PROTOCOL, "ok": "result" in body} | body
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


def bounded_lines(stream: BinaryIO) -> Iterator[bytes | None]:
    """Yield each line, or None for one that is too long to keep."""
    while line := stream.readline(DOCUMENT_BYTES + 1):
        if len(line) > DOCUMENT_BYTES:
            while line and not line.endswith(b"\n"):
                line = stream.readline(DOCUMENT_BYTES)
            yield None
        elif line.strip():
            yield line.removeprefix(b"\xef\xbb\xbf")


def _reply(session: Session, line: bytes | None) -> tuple[Any, Json]:
    if line is None:
        return None, refusal("bad_line", f"a line may hold at most {DOCUMENT_BYTES:,} bytes")
    try:
        request = msgspec.json.decode(line)
    except (ValueError, RecursionError) as error:
        return None, refusal("bad_line", str(error))
    if not isinstance(request, dict):
        return None, refusal("bad_line", 'a request is a JSON object, such as {"id": 1, "op": "hello"}')
    id, protocol, name = request.pop("id", None), request.pop("protocol", PROTOCOL), request.pop("op", "")
    if isinstance(id, dict | list):
        return None, refusal("bad_line", "id: expected text or a number")
    if type(protocol) is not int or protocol != PROTOCOL:
        return id, refusal("unsupported_protocol", f"this engine speaks protocol {PROTOCOL}")
    return id, session.answer(name if isinstance(name, str) else "", request)
