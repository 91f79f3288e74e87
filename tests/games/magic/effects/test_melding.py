"""Meld pairs (712.4)."""

import legalplay
from tests.games.magic.happening_cards import (
    aimed,
    ids,
    life,
    played_out,
)
from tests.stories import position, reloaded, zone


def record(name, cost, size, text=""):
    keys = {"name": name, "mana_cost": cost, "type_line": "Creature — Ox", "oracle_text": text, "layout": "meld"}
    return keys | {"object": "card", "power": size, "toughness": size, "colors": []}


PAIR = (
    record(
        "Yoke",
        "{1}",
        "1",
        "{0}: If you both own and control Yoke and a creature named Plough, exile them, then meld them into Team,"
        " Unbound.",
    ),
    record("Plough", "{3}", "2"),
)
BACK = record("Team, Unbound", "", "9", "When this creature enters, you gain 5 life.")
GUST = {"name": "Gust", "cost": "0", "type": "Instant", "text": "Return target creature to its owner's hand."}
CARDS = legalplay.load_cards(*PAIR, BACK, GUST)


def start(*battlefield, cards=CARDS):
    return position(cards, A={"battlefield": list(battlefield), "hand": ["Gust"]})


def test_two_cards_become_one_permanent_and_leave_as_two():
    melded = reloaded(played_out(start("Yoke", "Plough"), {"source": "yoke"}), CARDS)
    team = melded.describe("yoke")
    assert (team["name"], team["power"], team["mana_value"], life(melded, "A")) == ("Team, Unbound", 9, 4, 25)
    assert ids(played_out(melded, aimed("gust", "yoke")), "A", "hand") == ["plough", "yoke"]


def test_a_token_is_only_exiled():
    after = played_out(start("Yoke", {"card": "Plough", "token": True}), {"source": "yoke"})
    assert (ids(after, "A", "battlefield"), zone(after, "yoke")) == ([], "exile")


def test_nothing_happens_without_the_other_half():
    assert zone(played_out(start("Yoke"), {"source": "yoke"}), "yoke") == "battlefield"


def test_it_is_unknown_without_the_back_face():
    stacked = legalplay.apply(start("Yoke", "Plough", cards=legalplay.load_cards(*PAIR, GUST)), {"source": "yoke"})
    assert "not among the cards loaded" in str(legalplay.resolve(stacked).unknown)
