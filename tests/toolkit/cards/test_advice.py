"""Unread text has its first failing word marked, and a wording offered that is understood."""

import json

import pytest


@pytest.mark.parametrize(
    ("text", "word", "nearest"),
    [
        ("Destory target creature.", "Destory", "Destroy target creature."),
        ("Flyng, haste", "Flyng", "Flying, haste"),
        ("Whenever you gain life draw a card.", "draw", "Whenever you gain life, draw a card."),
        ("Whenever a player frobnicates, draw a card.", "frobnicates", None),
        ("{T}, Wiggle a creature: Draw a card.", "Wiggle", None),
        ("Effect: Give 1 Damage to teh target Ninja.", "teh", None),
    ],
)
def test_the_word_and_the_wording(run, text, word, nearest):
    [advice] = json.loads(run("cards", "show", "--text", text, "--json")[1])["advice"]
    assert advice["word"] == word == advice["line"][advice["start"] :][: len(word)]
    assert nearest in (None, advice["nearest"])
    assert not advice["nearest"] or "NOT UNDERSTOOD" not in run("cards", "show", "--text", advice["nearest"])[1]


def test_a_wording_is_borrowed_from_a_loaded_card(run, write):
    known = "Target creature gets +7/+7 and gains menace until end of turn."
    cards = write([{"name": "Surge", "cost": "G", "type": "Instant", "text": known}])
    typed = "Target creature gets +7/+7 and gains menace roughly speaking."
    printed = run("cards", "show", "--text", typed, "--cards", cards)[1]
    assert f"understood: {known}" in printed
    assert "^^^ first unread word: roughly" in printed


def test_a_line_is_tried_on_a_card_of_a_fitting_or_a_given_type(run):
    assert "trigger:" in run("cards", "show", "--text", "ETB: Draw 2.")[1]
    assert "Sorcery" in run("cards", "show", "--text", "Draw 2.", "--type", "sorcery")[1]
    assert run("cards", "show")[0] == 2
