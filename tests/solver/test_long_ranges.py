"""A long run of values of X is kept as a range."""

import random

import pytest

import legalplay
from legalplay.agents import TooLargeError
from legalplay.solver.search import encoding
from tests.agreement import assert_space_is_consistent
from tests.stories import position

PAY = "As an additional cost to cast this spell, pay X life."
SHRINK = "Up to two target creatures each get -X/-X until end of turn."


def paying(life, text):
    card = {"name": "Pact", "faces": [{"name": "Pact", "cost": "{R}", "type": "Sorcery", "text": f"{PAY}\n{text}"}]}
    return position(None, A={"life": life, "hand": [{"card": card}], "battlefield": ["Mountain", "2 Ditch Adder"]})


def test_a_billion_values_are_counted_indexed_sampled_and_checked():
    start = paying(10**9, SHRINK)
    plays = legalplay.plays(start)
    assert (plays.count, plays.targets) == (4 * (10**9 + 1), {"ditch-adder", "ditch-adder-2"})
    assert str(plays[-1]) == "cast pact x=1000000000 -> [ditch-adder, ditch-adder-2]"
    assert plays.index("pact x=77777777 -> [ditch-adder]") == 4 * 77777777 + 1
    play = plays.sample(random.Random(0))
    assert legalplay.apply(start, play).describe("A")["life"] == 10**9 - play.x
    assert legalplay.check(start, "pact x=123456789 -> [B]").nearest.x == 123456789


def test_a_range_has_the_plays_that_its_values_have_one_by_one(monkeypatch):
    one_by_one = list(legalplay.plays(paying(9, SHRINK)))
    monkeypatch.setattr(encoding, "_FEW_XS", 2)
    plays = legalplay.plays(paying(9, SHRINK))
    assert list(plays) == one_by_one
    assert_space_is_consistent(plays)


@pytest.mark.parametrize(
    "text",
    [
        "Destroy target creature with power X or less.",
        "Pact deals X damage divided as you choose among any number of targets.",
    ],
)
def test_too_many_values_that_each_have_their_own_targets_are_refused(text):
    with pytest.raises(TooLargeError, match="values of X"):
        legalplay.plays(paying(10**9, text))
