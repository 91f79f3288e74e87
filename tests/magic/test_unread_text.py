"""Text that is not understood makes unknown what it could change, and only that."""

import pytest

import legalplay

from ..stories import count
from .boards import creature, enchantment, instant, table

ZAP = instant("zap", "Destroy target creature with power 2 or less.")


def plays_of(text):
    return legalplay.plays(table(creature("mine"), theirs=[creature("theirs")], hand=[instant("spell", text)]), "spell")


@pytest.mark.parametrize(
    ("text", "plays"),
    [
        ("Bamboozle target creature you control.", 1),
        ("Bamboozle up to two target creatures until the moon sets.", 4),
        ("Bamboozle target creature. When you do, destroy target creature.", 2),
        ('Bamboozle target creature with "{T}: Tap target land."', None),
        ('Until the moon sets, creatures you control gain "{T}: Tap target land."', 1),
    ],
)
def test_targets_are_read_when_the_effect_is_not(text, plays):
    found = plays_of(text)
    assert (None if found.unknown else found.count) == plays


@pytest.mark.parametrize(
    "text",
    [
        "Destroy target creature that hums.",
        "Destroy target creature with a hat.",
        "Destroy target creature or gizmo.",
        "Destroy target creature, gizmo, or land.",
        "Destroy target grumpy creature.",
        "Destroy target creature of an opponent's choice.",
        "Destroy target creature chosen at random.",
        "Destroy up to umpteen target creatures.",
        "Destroy a dozen target creatures.",
        "Bamboozle target creature card.",
        "For each hat you own, destroy target creature.",
        "Destroy target creature. If the moon is full, destroy target land instead.",
        "Destroy up to X target creatures, where X is the number of hats you own.",
        "Cast this spell only while humming.\nDestroy target creature.",
        "This spell costs {1} more to cast for each hat you own.\nDestroy target creature.",
        "Destroy target creature. Spend only moonlight on this spell.",
        "Moonwalk {2}\nDestroy target creature.",
        "Choose one at random —\n• Draw a card.\n• You gain 1 life.",
    ],
)
def test_no_restriction_is_dropped(text):
    assert "spell" in plays_of(text).unknown


@pytest.mark.parametrize(
    "text",
    [
        "Creatures can't attack unless their controller hums.",
        "Whenever you hum, draw a card.",
        "If you would draw a card, hum instead.",
        "Lands you control have a hat.",
        "Artifact spells cost {1} more to cast for each hat you own.",
    ],
)
def test_a_bystander_that_could_not_matter(text):
    assert count(table(enchantment("odd", text), theirs=[creature("theirs")], hand=[ZAP]), "zap") == 1


@pytest.mark.parametrize(
    "text",
    [
        "Creatures get +1/+1 for each hat you own.",
        "Creatures your opponents control can't be the targets of humming spells.",
        "Spells cost {1} more to cast for each hat you own.",
        "Players can't cast spells while humming.",
        "The moon rules all.",
    ],
)
def test_a_bystander_that_could_matter(text):
    start = table(enchantment("odd", text), theirs=[creature("theirs")], hand=[ZAP])
    assert "zap" in legalplay.plays(start, "zap").unknown
