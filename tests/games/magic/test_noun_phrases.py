"""Target phrases, amounts and conditions, asked of one table of invented cards."""

import pytest

import legalplay

from ...stories import count, position
from .boards import NO_CARDS, card, creature, instant

MINE = [
    creature("badger", counters={"+1/+1": 1}),
    card("heron", "Legendary Creature — Bird Wizard", "Flying", "{2}{W}{U}", "4/4", tapped=True),
    card("lamp", "Artifact", cost="{1}"),
    card("moor", "Basic Land — Swamp"),
]
THEIRS = [
    card("golem", "Artifact Creature — Golem", cost="{3}", size="1/5", damage=1),
    card("wisp", "Creature — Spirit", "Flying", "{B}", "1/1", token=True),
    card("shrine", "Enchantment", cost="{1}{W}"),
    card("arch", "Land — Gate"),
]
GRAVEYARD = [creature("mole"), instant("spark", "Draw a card.", "{R}"), card("fen", "Basic Land — Swamp")]


def holding(text, cost="{0}"):
    a = {"battlefield": MINE, "graveyard": GRAVEYARD, "hand": [instant("spell", text, cost)]}
    return position(NO_CARDS, A=a, B={"battlefield": THEIRS, "graveyard": [creature("newt")], "life": 12})


@pytest.mark.parametrize(
    ("phrase", "ids"),
    [
        ("nonblack, nonartifact creature", "badger heron"),
        ("white or black creature", "heron wisp"),
        ("artifact creature or enchantment", "golem shrine"),
        ("artifact, enchantment, or creature with flying", "golem heron lamp shrine wisp"),
        ("artifact or creature you control", "badger heron lamp"),
        ("untapped artifact or creature", "badger golem lamp wisp"),
        ("basic land or Gate", "arch moor"),
        ("nontoken creature an opponent controls", "golem"),
        ("creature with power 3 or greater", "badger heron"),
        ("creature with power or toughness 5 or greater", "golem"),
        ("creature without flying", "badger golem"),
        ("creature with a +1/+1 counter on it", "badger"),
        ("creature that was dealt damage this turn", "golem"),
        ("creature that isn't a Bird or Spirit", "badger golem"),
        ("multicolored permanent", "heron"),
        ("historic permanent you don't control", "golem"),
        ("permanent with mana value less than the number of lands on the battlefield", "arch badger lamp moor wisp"),
        ("creature with the greatest power", "heron"),
        ("permanent named Lamp", "lamp"),
        ("instant or land card from your graveyard", "fen spark"),
        ("permanent card from a graveyard", "fen mole newt"),
        ("creature card from an opponent's graveyard", "newt"),
        ("legendary or Spirit creature", "heron wisp"),
        ("Gate, creature with flying, or enchantment", "arch heron shrine wisp"),
        ("creature that's a Bird, a Golem, or a Spirit", "golem heron wisp"),
        ("creature with no abilities", "badger golem"),
        ("creature with mana value less than the number of cards in its controller's graveyard", "badger"),
        ("player who has at least two fewer cards in their graveyard than you do", "B"),
        ("player who has at least three fewer cards in their graveyard than you do", ""),
        ("enchantment or player", "A B shrine"),
        ("player who has less life than you do", "B"),
    ],
)
def test_a_target_phrase_picks_exactly_its_objects(phrase, ids):
    plays = legalplay.plays(holding(f"Choose target {phrase}."), "spell")
    assert not plays.unknown
    assert sorted(plays.targets) == ids.split()


@pytest.mark.parametrize(
    ("phrase", "plays"),
    [
        ("two target creatures", 6),
        ("up to two target creatures", 1 + 4 + 6),
        ("one or two target lands", 3),
        ("any number of target creatures", 16),
        ("target creature and target creature", 16),
        ("target creature and another target creature", 12),
        ("two target creatures controlled by the same player", 2),
        ("two target creatures controlled by different players", 4),
        ("two target cards from a single graveyard", 3),
        ("two target creatures with total mana value 4 or less", 3),
    ],
)
def test_counts_and_couplings(phrase, plays):
    assert count(holding(f"Choose {phrase}."), "spell") == plays


def test_x_targets_follow_x():
    assert count(holding("Tap X target creatures.", "{X}"), "spell") == 1 + 4


def test_x_that_the_text_defines_counts_targets():
    text = "Tap up to X target creatures, where X is the number of artifacts on the battlefield."
    assert count(holding(text), "spell") == 1 + 4 + 6


def test_each_target_of_a_division_gets_at_least_one():
    text = "~ deals 2 damage divided as you choose among any number of target creatures."
    assert count(holding(text), "spell") == 1 + 4 + 6


def test_one_target_for_each_opponent():
    assert count(holding("For each opponent, tap up to one target land that player controls."), "spell") == 2


def test_a_later_slot_reads_an_earlier_one():
    text = "Target player shuffles target creature card from their graveyard into their library."
    assert {play.targets for play in legalplay.plays(holding(text), "spell")} == {
        (("A",), ("mole",)),
        (("B",), ("newt",)),
    }


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("you control two or more creatures", True),
        ("you control an artifact and an enchantment", False),
        ("you control no Islands", True),
        ("an opponent controls a creature with flying", True),
        ("an opponent has 10 or less life", False),
        ("you have more life than each opponent", True),
        ("there are three or more card types among cards in your graveyard", True),
        ("there are four or more cards in your graveyard", False),
        ("creatures you control have total power 7 or greater", True),
        ("your devotion to white and blue is less than two", False),
        ("a creature died this turn", False),
        ("it's your turn and you control a Wizard", True),
    ],
)
def test_conditions(condition, holds):
    assert count(holding(f"Cast this spell only if {condition}.\nDraw a card."), "spell") == holds


@pytest.mark.parametrize(("x", "share", "answer"), [(1, 1, "legal"), (2, 4, "legal"), (2, 2, "illegal")])
def test_a_later_sentence_may_change_what_is_divided(x, share, answer):
    text = (
        "~ deals X damage divided as you choose among up to two target creatures."
        " If X is 2 or more, ~ deals twice X damage divided as you choose among them instead."
    )
    start = position(NO_CARDS, A={"battlefield": MINE, "hand": [instant("spell", text, "{X}")], "mana_pool": "{B}{B}"})
    play = {"source": "spell", "x": x, "targets": [["heron"]], "distribution": {"heron": share}}
    assert legalplay.check(start, play).status == answer
