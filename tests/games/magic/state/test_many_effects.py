"""Many additive effects are applied as one, with the result of applying each in turn."""

import random

import pytest

from legalplay.games.magic.state.layers import ordering
from tests.games.magic.boards import creature, enchantment, size, table

ADDITIVE = [
    "Other Badger creatures you control get +1/+1.",
    "Creatures you control get +1/+0 and have vigilance.",
    "Tapped creatures get -0/-1.",
    "Other creatures have flying.",
]
OTHERS = [
    "Creatures with flying get +0/+2.",
    "Creatures with flying have trample.",
    "Tapped creatures lose all abilities.",
    'Creatures you control have "{T}: Draw a card."',
    "Creatures that frobnicate get +1/+1.",
]


def test_each_of_many_lords_gets_all_the_others():
    lords = [creature(f"lord-{n}", ADDITIVE[0]) for n in range(37)]
    position = table(*lords, creature("cub"), enchantment("flag", ADDITIVE[1]), theirs=[creature("foe")])
    assert [size(position, id) for id in ("lord-3", "cub", "foe")] == [(39, 38), (40, 39), (2, 2)]


@pytest.mark.parametrize("seed", range(12))
def test_the_result_is_that_of_one_effect_at_a_time(seed, monkeypatch):
    rng = random.Random(seed)
    texts = rng.choices(ADDITIVE, k=30) + rng.sample(OTHERS, seed % 3)
    rng.shuffle(texts)
    cards = [creature(f"c{n}", text, tapped=rng.random() < 0.2) for n, text in enumerate(texts)]

    def described():
        position = table(*cards[5:], theirs=cards[:5])
        found = [position.describe(card["id"]) for card in cards]
        return [keys | {"abilities": sorted(keys["abilities"])} for keys in found]

    monkeypatch.setattr(ordering, "_FEW_EFFECTS", 1)
    together = described()
    monkeypatch.setattr(ordering, "_FEW_EFFECTS", 100)
    assert together == described()
