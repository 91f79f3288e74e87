"""No request makes a huge reply, or makes a session grow without end."""

import json

from legalplay.cards.loading import starter_cards
from legalplay.games.magic.language.compiled import read_abilities
from legalplay.serving import session

CROWD = {"hand": ["Hail of Rivets"], "battlefield": ["20 Mountain", "30 Bramble Badger"]}
POSITION = {"game": "magic", "players": {"A": CROWD, "B": {}}}


def test_a_page_ends_when_it_is_full_and_the_next_begins_there(monkeypatch):
    monkeypatch.setattr(session, "PAGE_BYTES", 5000)
    client = session.Session(starter_cards())

    def ask(op, **keys):
        return client.answer(op, {"position": POSITION, "limit": 1_000_000, **keys})["result"]

    page = ask("plays")
    assert 5000 <= len(json.dumps(page["plays"])) < 7000
    assert page["next_offset"] == len(page["plays"])
    assert ask("plays", offset=page["next_offset"] - 1)["plays"][0] == page["plays"][-1]
    assert len(ask("plays", sample=True)["plays"]) < 100


def test_large_positions_are_forgotten_sooner(monkeypatch):
    monkeypatch.setattr(session, "KEPT_OBJECTS", 120)
    client = session.Session(starter_cards())
    handles = [client.answer("load", {"position": POSITION})["result"]["handle"] for _ in range(3)]
    kept = ["result" in client.answer("describe", {"position": handle, "object": "A"}) for handle in handles]
    assert kept == [False, True, True]


def test_compiled_text_is_dropped_once_clients_have_brought_much_of_it(monkeypatch):
    monkeypatch.setattr(session, "CACHED_TEXT", 1000)
    client, sizes = session.Session(starter_cards()), []
    for number in [*range(30), *[0] * 30]:
        face = {"name": "Sip", "cost": "{0}", "type": "Instant", "text": f"You gain {number} life."}
        players = {"A": {"hand": [{"card": {"name": "Sip", "faces": [face]}}]}, "B": {}}
        assert client.answer("plays", {"position": {"game": "magic", "players": players}})["result"]["count"] == 1
        sizes.append(read_abilities.cache_info().currsize)
    assert max(sizes[15:]) < 15
    assert len(set(sizes[31:])) == 1
