"""Tokens that are made instead of others enter as the later sentence says."""

import pytest

from ..happening_cards import Table, played_out


@pytest.mark.parametrize(("others", "made"), [("", [False]), ("Cub", [True, True])])
def test_those_tokens_enter_as_the_later_sentence_says(others, made):
    text = (
        "Create a 1/1 red Goblin creature token."
        " If you control a Bear, instead create two of those tokens that are tapped and attacking."
    )
    now = Table(Levy=("Sorcery", text))(A=f"hand: [Levy], battlefield: [{others}]")
    field = played_out(now, "cast levy").to_dict()["players"]["A"]["battlefield"]
    assert [each.get("tapped", False) for each in field if each["id"] != "cub"] == made
