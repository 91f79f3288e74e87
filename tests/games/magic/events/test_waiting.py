"""Triggers that wait, and unread text that a legal play meets."""

import pytest

import legalplay
from tests.games.magic.happening_cards import Table, life, listed, played_out, resolved, waiting
from tests.stories import played, reloaded, zone

table = Table(
    Sniper="When ~ enters, it deals 2 damage to target creature an opponent controls.",
    Heckler="Whenever a player casts a spell, that player loses 1 life.",
    Riddle="Whenever a creature dies under a gibbous moon, you gain 1 life.",
    Fen=("Land", "~ enters tapped unless it is raining."),
    Crypt=("Enchantment", "If a creature would die, embalm it in honey instead."),
    Altar=("Artifact", "Sacrifice a creature: You gain 1 life."),
)


def test_a_what_if_edit_does_not_strand_a_trigger():
    entered = played(table(A="hand: [Sniper, Balm]", B="battlefield: [Cub, Ogre]"), "cast sniper")
    assert listed(entered.move("cub", "hand")) == ["trigger sniper ability=1 -> [ogre]"]
    assert listed(entered.move("cub", "hand").move("ogre", "hand")) == ["cast balm"]


def test_resolving_says_that_a_trigger_still_waits():
    resolution = legalplay.resolve(legalplay.apply(table(A="hand: [Balm]", B="battlefield: [Heckler]"), "cast balm"))
    assert (resolution.outcome, resolution.events[0].kind) == ("resolved", "waiting")
    assert (life(resolution.position, "A"), waiting(resolution.position)) == (22, ["heckler"])
    assert life(played_out(resolution.position), "A") == 21


def test_an_unread_trigger_can_be_dismissed():
    stuck = played(table(A="hand: [Slay, Balm]", B="battlefield: [Riddle, Cub]"), "cast slay -> [cub]")
    assert (stuck.priority, list(legalplay.plays(stuck).unknown)) == ("B", ["riddle"])
    assert listed(stuck.update("riddle", waiting=False)) == ["cast balm"]
    with pytest.raises(legalplay.LegalplayError, match="expected false"):
        stuck.update("riddle", waiting=True)


def test_a_land_with_an_unread_replacement_is_played_and_leaves_a_doubt():
    after = legalplay.apply(table(A="hand: [Fen, Balm]"), "land fen")
    assert zone(after, "fen") == "battlefield"
    assert "raining" in legalplay.plays(after).unknown["fen"]
    assert legalplay.check(after, "cast balm").status == "unknown"
    assert reloaded(after, table.cards) == after
    assert listed(after.update("fen", tapped=True, waiting=False)) == ["cast balm"]


def test_a_cost_that_meets_an_unread_replacement_makes_the_resolution_unknown():
    paid = legalplay.apply(table(A="battlefield: [Altar, Cub, Crypt]"), "activate altar")
    assert "honey" in legalplay.resolve(paid).unknown
    assert life(resolved(paid.update("altar", waiting=False)), "A") == 21
