"""`cards fetch`, against a server on the loopback address."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from legalplay.cards import fetching
from legalplay.model.errors import InputError
from tests.games.common.formats.invented import json_lines, scryfall

from .test_installing import run, text_of

FILE = gzip.compress(json_lines(scryfall(), scryfall("Other")).encode())


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.headers)
        status, headers, body = self.server.replies.pop(0)
        self.send_response(status)
        for key, value in ({"Content-Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(key, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.address = f"http://127.0.0.1:{server.server_port}/"
        server.record = 200, {}, json.dumps({"jsonl_download_uri": server.address + "file"}).encode()
        server.requests, server.waits = [], []
        monkeypatch.setattr(fetching.time, "sleep", server.waits.append)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def fetch(server, *replies):
    server.replies = list(replies)
    return run("fetch", "magic", "--address", server.address)


def test_it_waits_as_long_as_a_busy_server_asks(server):
    result = fetch(server, (429, {"Retry-After": "7"}, b""), server.record, (200, {}, FILE))
    assert (result.stdout, server.waits) == ("Installed scryfall: 2 magic cards.\n", [7])
    assert all(request["User-Agent"].startswith("legalplay/") and request["Accept"] for request in server.requests)


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([(429, {"Retry-After": "3600"}, b"")], "429.*try again in 3600 s"),
        ([(429, {}, b"")] * 3, "429.*try again in 30 s"),
        ([(404, {}, b"")], "answered 404"),
        ([(200, {}, b"<html>")], "not JSON"),
        ([(200, {}, b'{"object": "bulk_data"}')], "no jsonl_download_uri"),
        ([(200, {}, b'{"jsonl_download_uri": "file:cards.jsonl"}')], "not an https address"),
        (["record", (200, {"Content-Length": len(FILE)}, FILE[:50])], "cut off after 50"),
        (["record", (200, {"Content-Length": None}, FILE[:-9])], "cut off or damaged"),
        (["record", (200, {}, b'{"a": 1}\n{"a": 2}\n')], "no card could be read"),
    ],
)
def test_a_failed_fetch_keeps_the_installed_pool(server, replies, cause):
    fetch(server, server.record, (200, {}, FILE))
    with pytest.raises(InputError, match=cause):
        fetch(server, *(server.record if reply == "record" else reply for reply in replies))
    assert text_of("Pond Flare") == "Draw a card."
