"""Text that is not understood makes unknown what it could change, and only that."""

import pytest

import legalplay

from ...stories import count
from .boards import aura, card, creature, enchantment, instant, size, table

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
        "Kicker {2}. It is more while humming.\nDestroy target creature.",
        "If this spell is the first that you hummed, you may cast it for a song.\nDestroy target creature.",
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


@pytest.mark.parametrize(
    "text",
    [
        "Activated abilities of humming permanents can't be activated.",
        "Activated abilities of the chosen permanent can't be activated.",
        "Creatures you control have reach and hum abilities you activate cost {1} more to activate.",
        "Creatures you control hum and artifacts can't be activated.",
    ],
)
def test_a_bystander_that_could_reach_an_ability(text):
    start = table(enchantment("odd", text), card("lamp", "Artifact", "{0}: Draw a card."))
    assert "lamp" in legalplay.plays(start, "lamp").unknown


def test_a_rule_about_crewing_is_not_taken_for_one_of_combat():
    cart = card("cart", "Artifact — Vehicle", "Crew 1", size="3/3")
    start = table(cart, creature("driver"), aura("rope", "Enchanted creature can't hum or crew Vehicles.", "driver"))
    assert "cart" in legalplay.plays(start, "cart").unknown


def test_an_unread_sentence_after_a_keyword_does_not_hide_the_keyword():
    start = table(card("axe", "Artifact — Equipment", "Equip {0}. This costs more while humming."), creature("mine"))
    assert "axe" in legalplay.plays(start, "axe").unknown


def test_a_size_that_is_chosen_on_entering_is_unknown():
    start = table(creature("clay", "As ~ enters, it becomes your choice of a 3/3 or a hat.", size="*/*"))
    assert start.describe("clay")["unknown"]


class TestAbilitiesThatMayBeLost:
    HUSH = aura("hush", "Enchanted creature loses all abilities and hums.", "victim")

    def test_a_boost_that_it_gives(self):
        lord = creature("victim", "Other creatures you control get +1/+1.")
        assert size(table(lord, creature("pupil")), "pupil") == (3, 3)
        assert table(lord, creature("pupil"), self.HUSH).describe("pupil")["unknown"]

    @pytest.mark.parametrize("rule", ["Instant spells cost {1} more to cast.", "Players can't cast instant spells."])
    def test_a_rule_that_it_makes(self, rule):
        hand = [instant("spell", "Draw a card.")]
        assert count(table(creature("victim", rule), hand=hand), "spell") == 0
        assert "spell" in legalplay.plays(table(creature("victim", rule), self.HUSH, hand=hand), "spell").unknown

    def test_a_change_of_type_comes_first_and_stays(self):
        start = table(creature("victim", "Lands you control are artifacts."), card("moor", "Land"), self.HUSH)
        assert not start.describe("moor")["unknown"]


def test_a_type_that_was_chosen_but_not_given_is_unknown():
    text = (
        "Creatures you control are the chosen type in addition to their other types. The same is true for creature"
        " spells you control and creature cards you own that aren't on the battlefield."
    )
    tax = enchantment("tax", "Elf spells cost {1} more to cast.")
    start = table(enchantment("ley", text), tax, hand=[creature("cub", cost="{0}")])
    assert "cub" in legalplay.plays(start).unknown
    assert legalplay.check(start, {"source": "cub"}).status == "unknown"


def test_a_spell_that_may_be_proof_against_countering():
    proof = instant("proof", "Draw a card. If the moon hums, ~ can't be countered.", controller="B")
    start = table(hand=[instant("no", "Counter target spell.")], stack=[proof])
    assert legalplay.resolve(legalplay.apply(start, {"source": "no", "targets": [["proof"]]})).outcome == "unknown"
