from pathlib import Path

import pytest

from .rulings import build, by_rule, summary

RULINGS = by_rule(Path(__file__).with_name("casting_rulings.txt").read_text(encoding="utf-8"))


def in_order(plays):
    return sorted(plays.rstrip("?").split(", ")), plays.endswith("?")


@pytest.mark.parametrize("rule", RULINGS)
def test_the_rulings_of_one_rule_on_real_cards(magic_cards, rule):
    found = {position: in_order(summary(build(position, magic_cards), magic_cards)) for position, _ in RULINGS[rule]}
    assert found == {position: in_order(plays) for position, plays in RULINGS[rule]}
