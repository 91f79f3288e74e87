"""The real cards."""

import random

from legalplay.cards.coverage import coverage
from tests.games.naruto.hiding import compare, gaps
from tests.games.naruto.scenes import unread
from tests.games.naruto.sweeping import ZONES, exercise, try_everywhere


def test_most_of_the_pool_is_read(naruto_cards):
    cards = coverage(naruto_cards)["naruto"].cards
    assert cards.declarations >= 0.97 * cards.total
    assert cards.effects >= 0.9 * cards.total


def test_every_card_can_be_asked_about_played_and_resolved(naruto_cards):
    """Each card is tried in the hand, on the Battlefield and, to keep this quick, in one other area by turns."""
    others = [zone for zone in ZONES if zone not in ("hand", "battlefield")]
    for number, card in enumerate(naruto_cards):
        assert try_everywhere(card, ("hand", "battlefield", others[number % len(others)])), card.id


def test_every_effect_that_counts_as_read_can_be_carried_out(naruto_cards):
    outcomes = [outcome for card in naruto_cards if not unread(card) for outcome in exercise(card)]
    assert len(outcomes) > 300
    assert set(outcomes) == {"carried out"}


def test_hiding_a_sentence_of_a_real_card_changes_no_answer_except_to_unknown(naruto_cards):
    rng = random.Random(0)
    cards = rng.sample([card for card in naruto_cards if not unread(card) and gaps(card.faces[0].text)], 12)
    assert sum(compare(card, rng.choice(gaps(card.faces[0].text))) for card in cards) > 100
