"""`legalplay mcp`: the session's operations as tools of the Model Context Protocol."""

import inspect
import json
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from importlib.metadata import version
from typing import Any, BinaryIO, cast

import anyio
import msgspec
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage

from .lines import bounded_lines
from .results import Report
from .session import OPERATIONS, Operation, Session

_INSTRUCTIONS = (
    "A rules engine for Magic: The Gathering and the Naruto CCG. Call `load` with a position, then pass the handle "
    "that it returns as `position` to the other tools. Positions never change: `apply` and `resolve` return new "
    "handles. 'unknown' means that some card text was not understood; it never means illegal. "
    "`plays` with a `kind` lists attacks, blocks or formations, which `check` and `apply` take too. "
    "To play a whole game, call `new_game`, and then `act` with the number of a listed move until it is over."
)


def server_for(session: Session) -> Server[Any]:
    tools = [_tool(name, operation) for name, operation in OPERATIONS.items() if name not in ("hello", "advance")]

    async def list_tools(_context: Any, _page: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(_context: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        body = session.answer(call.name, call.arguments or {})
        in_words = "result" in body and OPERATIONS[call.name].result is Report
        text = body["result"]["text"] if in_words else json.dumps(body.get("result", body))
        content: list[types.ContentBlock] = [types.TextContent(type="text", text=text)]
        # A refusal is a result and no protocol error, so that the model sees it and can try again. It is text alone,
        # since clients hold any structured content to the tool's output schema.
        if "error" in body or in_words:
            return types.CallToolResult(content=content, is_error=not in_words)
        return types.CallToolResult(content=content, structured_content=json.loads(text), is_error=False)

    return Server(
        "legalplay",
        version=version("legalplay"),
        instructions=_INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _tool(name: str, operation: Operation) -> types.Tool:
    return types.Tool(
        name=name,
        description=inspect.getdoc(operation.request),
        input_schema=_schema(operation.request),
        output_schema=None if operation.result is Report else _schema(operation.result),
        annotations=types.ToolAnnotations(read_only_hint=operation.result is not Report, open_world_hint=False),
    )


def _schema(shape: type) -> dict[str, Any]:
    """Return a JSON Schema with the object itself at its root, as MCP requires."""
    whole = msgspec.json.schema(shape)
    parts = whole["$defs"]
    root: dict[str, Any] = parts.pop(whole["$ref"].rpartition("/")[2])
    root.pop("description", None)
    return root | ({"$defs": parts} if parts else {})


def run(session: Session) -> None:
    """Serve one client over stdin and stdout."""
    server = server_for(session)

    async def over_stdio() -> None:
        lines = _JsonLines(sys.stdin.buffer)
        async with stdio_server(stdin=cast("anyio.AsyncFile[str]", lines)) as (incoming, outgoing):
            lines.reply = outgoing.send
            await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(over_stdio)


class _JsonLines:
    """The lines of input that are JSON. The SDK passes over the others in silence, and JSON-RPC wants an answer."""

    reply: Callable[[SessionMessage], Awaitable[None]]

    def __init__(self, stream: BinaryIO) -> None:
        self._lines = bounded_lines(stream)

    async def __aiter__(self) -> AsyncIterator[str]:
        while (line := await anyio.to_thread.run_sync(next, self._lines, b"", abandon_on_cancel=True)) != b"":
            if line is None:
                await self._refuse(types.PARSE_ERROR, "Parse error: the line is too long")
                continue
            try:
                msgspec.json.decode(line, type=msgspec.Raw)
                text = line.decode()
            except (ValueError, RecursionError) as error:
                await self._refuse(types.PARSE_ERROR, f"Parse error: {error}")
                continue
            if text.lstrip().startswith("{"):
                yield text
            else:
                await self._refuse(types.INVALID_REQUEST, "Invalid request: a message is one JSON object")

    async def _refuse(self, code: int, message: str) -> None:
        error = types.ErrorData(code=code, message=message)
        await self.reply(SessionMessage(types.JSONRPCError(jsonrpc="2.0", id=None, error=error)))
