from pathlib import Path

import pytest

from .rulings import build, lines, summary

RULINGS = lines(Path(__file__).with_name("casting_rulings.txt").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("position", "plays"), RULINGS)
def test_a_ruling_on_real_cards(magic_cards, position, plays):
    found = summary(build(position, magic_cards), magic_cards)
    assert found.endswith("?") == plays.endswith("?")
    assert sorted(found.rstrip("?").split(", ")) == sorted(plays.rstrip("?").split(", "))
