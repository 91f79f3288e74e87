"""`legalplay mcp`: the session's operations as tools of the Model Context Protocol."""

import inspect
import json
from importlib.metadata import version
from typing import Any

import anyio
import msgspec
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from .session import OPERATIONS, Operation, Session

_INSTRUCTIONS = (
    "A rules engine for Magic: The Gathering and the Naruto CCG. Call `load` with a position, then pass the handle "
    "that it returns as `position` to the other tools. Positions never change: `apply` and `resolve` return new "
    "handles. 'unknown' means that some card text was not understood; it never means illegal. "
    "Turns and combat are not played out."
)


def server_for(session: Session) -> Server[Any]:
    tools = [_tool(name, operation) for name, operation in OPERATIONS.items() if name != "hello"]

    async def list_tools(_context: Any, _page: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(_context: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        body = session.answer(call.name, call.arguments or {})
        text = json.dumps(body.get("result", body))
        # A refusal is a result and no protocol error, so that the model sees it and can try again.
        return types.CallToolResult(
            content=[types.TextContent(type="text", text=text)],
            structured_content=json.loads(text),
            is_error="error" in body,
        )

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
        output_schema=_schema(operation.result),
        annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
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
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(over_stdio)
