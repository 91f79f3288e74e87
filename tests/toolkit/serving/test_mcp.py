import json
import os
import subprocess
import sys

import anyio
import jsonschema
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from tests.toolkit.agents.boards import ROOT


async def converse(client):
    await client.initialize()
    tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    called = set()

    async def call(tool, /, refused=False, **arguments):
        result = await client.call_tool(tool, arguments)
        assert result.is_error == refused, result.content
        if refused:
            assert result.structured_content is None
            return json.loads(result.content[0].text)
        jsonschema.validate(arguments, tools[tool].input_schema)
        jsonschema.validate(result.structured_content, tools[tool].output_schema)
        called.add(tool)
        return result.structured_content

    for game, play in [("naruto", "flick user=hotaru -> [minoru]"), ("magic", "spark -> [sentry]")]:
        position = (await call("load", text=(ROOT / f"examples/{game}.yaml").read_text(encoding="utf-8")))["handle"]
        page = await call("plays", position=position, limit=3)
        assert (len(page["plays"]), page["next_offset"], page["count"] > 3) == (3, 3, True)
        assert (await call("check", position=position, play=play))["status"] == "legal"
        assert (await call("payments", position=position, play=play))["payments"]
        assert (await call("threats", position=position, play=play))["threats"]
        cast = (await call("apply", position=position, play=play))["handle"]
        resolution = await call("resolve", position=cast)
        assert resolution["outcome"] == "resolved"
    assert (await call("describe", position=resolution["handle"], object="sentry"))["zone"] == "graveyard"
    assert (await call("card", name="stray spark"))["faces"][0]["cost"] == "{R}"
    assert (await call("plays", position=position, source="notes"))["reasons"]
    assert called == {name for name, tool in tools.items() if tool.output_schema}

    error = (await call("apply", refused=True, position=position, play="spark -> [lynx]"))["error"]
    assert "hexproof" in error["message"]
    assert "the nearest legal play is: cast spark" in error["message"]
    await call("apply", position=position, play=error["nearest"])
    assert "did you mean" in (await call("card", refused=True, name="Stray Sprak"))["error"]["message"]
    assert (await call("plays", refused=True, position=3))["error"]["code"] == "bad_input"
    assert (await call("shuffle", refused=True))["error"]["code"] == "unknown_op"


def test_the_sdks_client_uses_every_tool_and_recovers_from_refusals():
    async def over_stdio():
        server = StdioServerParameters(command=sys.executable, args=["-m", "legalplay", "mcp"], env=dict(os.environ))
        with anyio.fail_after(120):
            async with stdio_client(server, errlog=sys.__stderr__) as streams, ClientSession(*streams) as client:
                await converse(client)

    anyio.run(over_stdio)


def test_broken_lines_are_answered_and_the_server_goes_on():
    lines = b'{"jsonrpc": "2.0", "id": 1, "method": "ping"\nhello\n"\xff"\n\n[]\n'
    lines += b'{"jsonrpc": "2.0", "id": 2, "method": "ping"}\n'
    with subprocess.Popen(
        [sys.executable, "-m", "legalplay", "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        server.stdin.write(lines)
        server.stdin.flush()
        replies = [json.loads(server.stdout.readline()) for _ in range(5)]
    codes = [(reply["id"], reply.get("error", {}).get("code")) for reply in replies]
    assert codes == [(None, -32700)] * 3 + [(None, -32600), (2, None)]


def test_without_the_extra_the_command_says_how_to_install_it():
    code = "import sys; sys.modules['mcp'] = None; from legalplay.cli import main; main(['mcp'])"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.returncode == 2
    assert result.stderr.endswith('pip install "legalplay[mcp]"\n')
    assert "Traceback" not in result.stderr
