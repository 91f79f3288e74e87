import io
import json
import re
import subprocess
import sys

import pytest

import legalplay
from legalplay.cards.loading import starter_cards
from legalplay.cli import main
from legalplay.games.common.formats.limits import DOCUMENT_BYTES
from legalplay.serving import lines, session
from tests.toolkit.agents.boards import ROOT, example

SERVE = [sys.executable, "-m", "legalplay", "serve"]
MAGIC = str(ROOT / "examples/magic.yaml")
PROTOCOL = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")


@pytest.fixture
def ask():
    """Send one request to a session that holds the Magic example as p1."""
    own = session.Session(starter_cards())

    def ask(op, **keys):
        replies = io.BytesIO()
        lines.serve(own, io.BytesIO(json.dumps({"op": op, **keys}).encode()), replies)
        reply = json.loads(replies.getvalue())
        return reply["result"] if reply["ok"] else reply["error"]

    assert ask("load", path=MAGIC)["handle"] == "p1"
    return ask


def test_the_process_answers_each_line_as_it_comes_and_outlives_bad_ones():
    bad = [
        (b"not json", "bad_line"),
        (b"[1, 2]", "bad_line"),
        (b'{"op": "\xff\xfe"}', "bad_line"),
        (b'{"op": "hello", "id": [1]}', "bad_line"),
        (b"[" * 100_000, "bad_line"),
        (b" " * DOCUMENT_BYTES + b'{"op": "hello"}', "bad_line"),
        (b"{}", "unknown_op"),
        (b'{"op": 7}', "unknown_op"),
        (b'{"op": "hello", "protocol": 2}', "unsupported_protocol"),
        (b'{"op": "plays"}', "bad_input"),
        (b'{"op": "plays", "position": "p9"}', "bad_input"),
        (b'{"op": "plays", "position": {"game": "chess"}}', "bad_input"),
        (b'{"op": "load", "path": "no such file.yaml"}', "bad_input"),
        (b'{"op": "load", "path": "a\\u0000b"}', "bad_input"),
        (b'{"op": "load", "text": "a: [b"}', "bad_input"),
        (b'{"op": "card", "name": "Stray Sprak"}', "bad_input"),
    ]
    with subprocess.Popen(SERVE, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:

        def exchange(line):
            process.stdin.write(line + b"\r\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        assert [exchange(line)["error"]["code"] for line, _ in bad] == [code for _, code in bad]
        last = exchange(b'\n\n{"id": "last", "op": "hello"}')
        assert (last["id"], last["protocol"], last["result"]["games"]) == ("last", 1, ["magic", "naruto"])
        assert process.communicate() == (b"", b"")
    assert process.returncode == 0


def test_the_manual_is_true():
    request, reply = re.search(r"\$ echo '(.*)' \| legalplay serve\n(.*)\n", PROTOCOL).groups()
    replies = io.BytesIO()
    lines.serve(session.Session(starter_cards()), io.BytesIO(request.encode()), replies)
    assert replies.getvalue().decode() == reply + "\n"
    for name, operation in session.OPERATIONS.items():
        keys = re.search(rf"^\| `{name}` \|([^|]*)\|", PROTOCOL, re.MULTILINE)[1]
        assert set(re.findall(r"`(\w+)`", keys)) == set(operation.request.__struct_fields__) - {"priority"}


def test_pages_join_up_to_the_whole_list(ask):
    listed, offset = [], 0
    while offset is not None:
        page = ask("plays", position="p1", offset=offset, limit=17)
        listed, offset = listed + page["plays"], page["next_offset"]
    assert listed == [play.to_dict() for play in legalplay.plays(example("magic"))]
    assert page["count"] == len(listed)


def test_a_count_beyond_64_bits_is_exact_and_can_be_paged(ask):
    players = {
        "A": {"hand": ["Hail of Rivets"], "battlefield": ["43 Mountain"]},
        "B": {"battlefield": ["40 Ditch Adder"]},
    }
    position = {"game": "magic", "players": players}
    count = ask("plays", position=position, limit=0)["count_text"]
    page = ask("plays", position=position, offset=str(int(count) - 1))
    assert (page["count"] > 2**64, len(page["plays"]), page["next_offset"]) == (True, 1, None)


def test_the_command_line_gives_the_same_answers(ask, capsys):
    def printed(*arguments):
        with pytest.raises(SystemExit):
            main([arguments[0], MAGIC, *arguments[1:], "--json"])
        return json.loads(capsys.readouterr().out)

    assert printed("plays", "--limit", "5").items() <= ask("plays", position="p1", limit=5).items()
    for op, play in [("check", "spark -> [lynx]"), ("resolve", "spark -> [B]"), ("threats", "spark -> [sentry]")]:
        assert printed(op, play).items() <= ask(op, position="p1", play=play).items()


def test_an_illegal_play_is_refused_with_the_nearest_legal_one(ask):
    error = ask("apply", position="p1", play="spark -> [lynx]")
    assert (error["code"], error["reasons"][0]["step"]) == ("illegal", "targets")
    assert ask("check", position="p1", play=error["nearest"])["status"] == "legal"


def test_a_payment_and_answers_can_be_chosen(ask):
    ways = ask("payments", position="p1", play="spark -> [drake]")["payments"]
    springs = next(way for way in ways if "kettle-springs" in json.dumps(way))
    cast = ask("apply", position="p1", play="spark -> [drake]", payment=springs)["handle"]
    assert ask("describe", position=cast, object="kettle-springs")["tapped"]
    paid, unpaid = (ask("resolve", position=cast, play="trigger drake", answers=[index]) for index in (0, 1))
    assert [len(each["position"]["stack"]) for each in (paid, unpaid)] == [1, 0]
    assert ask("resolve", position=cast, play="trigger drake", answers=[2])["code"] == "bad_input"


def test_a_misspelt_key_or_operation_gets_a_suggestion(ask):
    assert "did you mean 'limit'" in ask("plays", position="p1", limt=3)["message"]
    assert "did you mean 'plays'" in ask("play")["message"]


def test_only_the_handles_least_recently_used_are_forgotten(ask, monkeypatch):
    monkeypatch.setattr(session, "KEPT_POSITIONS", 2)
    handles = [ask("apply", position="p1", play="land forest")["handle"] for _ in range(2)]
    assert ["count" in ask("plays", position=handle) for handle in ("p1", *handles)] == [True, False, True]


def test_a_bug_is_an_error_line_too(ask, monkeypatch):
    monkeypatch.setattr(session, "check", None)
    assert ask("check", position="p1", play="land forest")["code"] == "internal"
    assert ask("hello")["engine"] == "legalplay"
