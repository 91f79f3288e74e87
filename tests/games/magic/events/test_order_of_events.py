"""Text that asks where an event stands among this turn's, and events that happen as one."""

import pytest

import legalplay
from tests.games.magic.happening_cards import (
    Table,
    aimed,
    ids,
    life,
    one_by_one,
    played_out,
    targets_of,
    waiting,
)
from tests.games.magic.turn.playing import nodes
from tests.stories import count, played, reloaded

table = Table(
    Doubt=("Instant", "Counter target spell that's the second spell cast this turn."),
    Clerk="When ~ enters, if it was the second spell you cast this turn, you gain 5 life.",
    Tutor="Whenever you cast a spell, if it's the first sorcery spell or the first Bear spell other than ~ you've cast"
    " this turn, you gain 5 life.",
    Haste=(
        "Enchantment",
        "You may play any number of lands on each of your turns.\nWhenever you play a land, if it"
        " wasn't the first land you played this turn, you lose 1 life.",
    ),
    Flayer="{0}: Each player mills two cards.\nWhenever a player mills one or more cards, you gain 1 life.",
    Feat=("Instant", "You can cast only one more spell this turn."),
    Stone=(
        "Artifact",
        "{0}: Each player mills two cards.\nWhenever one or more cards are milled, you gain that much life.",
    ),
    Shade=(
        "Enchantment",
        "Whenever you play a land or cast a spell from anywhere other than your hand, you gain 5 life.",
    ),
    Shelf=("Artifact", "{0}: Draw a card.\n{0}: Exile a card in your hand drawn this turn."),
    Seer=(
        "Enchantment",
        "{0}: Draw a card.\nReveal the first card you draw each turn. Whenever you reveal a land card this way, you"
        " gain 5 life.",
    ),
    Clock=("Artifact", "Whenever you untap one or more permanents during your untap step, you gain that much life."),
    Wake=("Instant", "Untap target permanent."),
    Sift=("Instant", "If you've cast a spell named Balm and a spell named Muster this turn, you gain 5 life."),
)


def test_the_second_spell_is_known_on_the_stack():
    stacked = table(A={"hand": ["3 Balm", "Doubt"]})
    for id in ("balm", "balm-2", "balm-3"):
        stacked = legalplay.apply(stacked, f"cast {id}")
    assert targets_of(reloaded(stacked, table.cards), "doubt") == ["balm-2"]


def test_a_rank_is_unknown_where_a_file_gives_only_the_total():
    start = table(A={"hand": ["Balm", "Doubt"], "this_turn": {"spells_cast": 1}})
    assert "doubt" in legalplay.plays(legalplay.apply(start, "cast balm")).unknown


@pytest.mark.parametrize(("before", "total"), [(0, 20), (1, 25), (2, 20)])
def test_a_permanent_keeps_the_rank_of_its_spell(before, total):
    plays = ["cast cub", "cast cub-2"][:before]
    assert life(one_by_one(table(A={"hand": ["2 Cub", "Clerk"]}), *plays, "cast clerk"), "A") == total


def test_each_kind_is_ranked_apart():
    start = table(A={"hand": ["Tutor", "2 Cub", "Muster"]})
    assert life(one_by_one(start, "cast tutor", "cast muster", "cast cub", "cast cub-2"), "A") == 25


def test_lands_are_ranked():
    start = table(A={"hand": ["3 Dirt"], "battlefield": ["Haste"]})
    assert life(one_by_one(start, "land dirt", "land dirt-2", "land dirt-3"), "A") == 18


def test_only_one_more_spell():
    limited = one_by_one(table(A={"hand": ["Feat", "3 Balm"]}), "cast balm", "cast feat")
    assert (count(limited), count(played(limited, "cast balm-2"))) == (2, 0)


def test_players_mill_at_one_time():
    after = played(
        table(A={"battlefield": ["Stone"], "library": ["2 Cub"]}, B={"library": ["2 Cub"]}), {"source": "stone"}
    )
    assert (waiting(after), life(played_out(after), "A")) == (["stone"], 24)


def test_a_place_goes_with_both_playing_and_casting():
    assert waiting(legalplay.apply(table(A={"hand": ["Dirt"], "battlefield": ["Shade"]}), "land dirt")) == []


def test_cards_drawn_this_turn_are_told_apart():
    start = table(A={"hand": ["Cub"], "battlefield": ["Shelf"], "library": ["Ogre"]})
    assert ids(one_by_one(start, *[{"source": "shelf", "ability": n} for n in (1, 2)]), "A", "exile") == ["ogre"]


def test_only_the_first_draw_is_revealed():
    start = table(A={"battlefield": ["Seer"], "library": ["2 Dirt"]})
    assert life(one_by_one(start, {"source": "seer"}, {"source": "seer"}), "A") == 25


def test_only_the_untap_step_counts_for_it():
    tapped = [{"card": "Dirt", "tapped": True}] * 3
    start = table(
        A={"hand": ["Wake"], "battlefield": ["Clock", *tapped], "library": ["2 Cub"]}, B={"library": ["2 Cub"]}
    )
    woken = played_out(start, aimed("wake", "dirt"))
    assert (
        life(next(it.position for it in nodes(woken) if (it.position.turn, it.position.phase) == (3, "draw")), "A")
        == 22
    )


@pytest.mark.parametrize(("plays", "total"), [(["cast balm"], 22), (["cast balm", "cast muster"], 27)])
def test_spells_of_two_names(plays, total):
    assert life(one_by_one(table(A={"hand": ["Balm", "Muster", "Sift"]}), *plays, "cast sift"), "A") == total


def test_a_player_who_mills_several_cards_counts_once_and_each_player_counts():
    start = table(A={"battlefield": ["Flayer"], "library": ["3 Cub"]}, B={"library": ["3 Cub"]})
    assert life(played_out(start, {"source": "flayer"}), "A") == 22
