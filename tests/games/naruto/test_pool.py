"""The real cards."""

from legalplay.cards.coverage import coverage
from tests.games.naruto.sweeping import ZONES, try_everywhere


def test_most_of_the_pool_is_read(naruto_cards):
    cards = coverage(naruto_cards)["naruto"].cards
    assert cards.declarations >= 0.97 * cards.total
    assert cards.effects >= 0.9 * cards.total


def test_every_card_can_be_asked_about_played_and_resolved(naruto_cards):
    """Each card is tried in the hand, on the Battlefield and, to keep this quick, in one other area by turns."""
    others = [zone for zone in ZONES if zone not in ("hand", "battlefield")]
    for number, card in enumerate(naruto_cards):
        assert try_everywhere(card, ("hand", "battlefield", others[number % len(others)])), card.id
