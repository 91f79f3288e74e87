"""Temporary prevention and redirection of damage."""

import pytest

import legalplay
from tests.games.magic.happening_cards import Table, life, resolved
from tests.stories import played, reloaded, zone

table = Table(
    Pest="{0}: ~ deals 3 damage to any target.",
    Quake="{0}: ~ deals 1 damage to each player.",
    Parry=("Instant", "The next time a source of your choice would deal damage to you this turn, prevent that damage."),
    Gag=("Instant", "Prevent all damage a creature of your choice would deal this turn."),
    Cork=("Instant", "Prevent the next 4 damage that would be dealt by target creature this turn."),
    Decoy=("Instant", "The next 2 damage that would be dealt to you this turn is dealt to target creature instead."),
    Truce=("Instant", "Until your next turn, prevent all damage that would be dealt to you."),
    Hush=("Instant", "The next time target creature would deal damage this turn, prevent that damage."),
)
PING = "activate pest -> [A]"


def shielded(spell, play="", source="pest"):
    start = table(A=f"hand: [{spell}, Zap], battlefield: [Ogre, Pest, Quake]")
    return reloaded(played(start, f"cast {spell.lower()}{play}", lambda choice: source), table.cards)


@pytest.mark.parametrize(
    ("spell", "play", "totals"),
    [
        ("Parry", "", [20, 17, 14]),
        ("Gag", "", [20, 20, 20]),
        ("Cork", " -> [pest]", [20, 18, 15]),
        ("Truce", "", [20, 20, 20]),
        ("Decoy", " -> [ogre]", [19, 16, 13]),
    ],
)
def test_how_long_a_shield_holds(spell, play, totals):
    position = shielded(spell, play)
    for total in totals:
        position = reloaded(played(position, PING), table.cards)
        assert life(position, "A") == total


def test_a_shield_ignores_other_sources():
    zapped = played(shielded("Parry"), "cast zap -> [A]")
    assert (life(zapped, "A"), life(played(zapped, PING), "A")) == (17, 17)


def test_a_chosen_source_stays_chosen_after_it_has_left():
    pinging = legalplay.apply(shielded("Parry"), PING).move("pest", "graveyard")
    assert life(resolved(pinging), "A") == 20


def test_the_next_time_covers_all_the_damage_of_one_event():
    once = played(shielded("Hush", " -> [quake]"), "activate quake")
    assert [life(each, name) for each in (once, played(once, "activate quake")) for name in "AB"] == [20, 20, 19, 19]


def test_part_of_the_damage_is_redirected():
    after = played(shielded("Decoy", " -> [ogre]"), PING)
    assert (after.describe("ogre")["damage"], zone(after, "ogre")) == (2, "battlefield")
