"""What an ability knows of the events around it, and of those earlier in the turn."""

import legalplay
from tests.games.magic.happening_cards import Table, aimed, ids, life, played_out, waiting
from tests.stories import played, zone

table = Table(
    Kart=("Artifact", ""),
    Dirge=("Instant", "If an artifact left the battlefield this turn, you gain 6 life."),
    Snap=("Instant", "Destroy target artifact."),
    Cleric="Whenever another creature dies, return ~ to the battlefield under your control.",
    Flinch="Whenever you lose life, you gain 5 life.",
    Riot=("Instant", "Each creature deals 1 damage to its controller."),
    Thief="When ~ enters, target opponent reveals their hand and you choose a card from it. Exile that card until ~"
    " leaves the battlefield.",
    Fickle="Whenever you gain life, choose one that hasn't been chosen —\n• Draw a card.\n• Scry 1.",
)


def test_any_event_can_be_asked_about_later_in_the_turn():
    start = table(A={"hand": ["Dirge", "Snap", "Slay"], "battlefield": ["Kart", "Cub"]})
    ends = [played_out(played_out(start, play), "cast dirge") for play in (aimed("snap", "kart"), aimed("slay", "cub"))]
    assert [life(end, "A") for end in ends] == [26, 20]


def test_an_ability_cannot_find_a_source_that_died_along_with_what_it_watched():
    after = played_out(table(A={"hand": ["Purge"], "battlefield": ["Cleric", "Cub"]}), "cast purge")
    assert ids(after, "A", "battlefield") == []


def test_simultaneous_damage_is_one_loss_of_life():
    assert waiting(played(table(A={"hand": ["Riot"], "battlefield": ["Flinch", "Cub"]}), "cast riot")) == ["flinch"]


def test_a_card_exiled_for_a_while_returns_to_the_zone_that_it_came_from():
    after = played_out(table(A={"hand": ["Thief", "Slay"]}, B={"hand": ["Cub"]}), "cast thief")
    assert (zone(after, "cub"), zone(played_out(after, aimed("slay", "thief")), "cub")) == ("exile", "hand")


def test_a_mode_that_has_been_chosen_is_not_offered_again():
    start = table(A={"hand": ["2 Balm"], "battlefield": ["Fickle"], "library": ["3 Cub"]})
    again = played(played_out(start, "cast balm"), "cast balm-2")
    assert [play.to_dict()["modes"] for play in legalplay.plays(again)] == [[2]]
