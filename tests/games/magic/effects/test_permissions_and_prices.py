"""Effects on who may play what, at which targets and for which price."""

import pytest

import legalplay
from tests.games.magic.happening_cards import (
    Table,
    aimed,
    answering,
    ids,
    life,
    one_by_one,
    played_out,
    resolved,
    targets_of,
)
from tests.games.magic.turn.playing import nodes
from tests.stories import count, played, reloaded, zone

table = Table(
    Oath=(
        "Enchantment",
        "At the beginning of each player's upkeep, that player chooses target player who has more life"
        " than they do and is their opponent. The first player gains 2 life and the second player loses 1 life.",
    ),
    Preach=("Instant", "Destroy target creature of an opponent's choice they control."),
    Draug="You may cast spells from among cards in exile with ice counters on them, and you may spend mana from snow"
    " sources as though it were mana of any color to cast those spells.",
    Frost=("Snow Land", "{T}: Add {C}.", {"cost": ""}),
    Elf=("Creature — Elf", "", {"cost": "G"}),
    Defiler="As an additional cost to cast green permanent spells, you may pay 2 life. Those spells cost {G} less"
    " to cast"
    " if you paid life this way. This effect reduces only the amount of green mana you pay.",
    Cull=("Instant", "~ costs 9 life more to cast for each target.\nDestroy any number of target creatures."),
    Chief="Once during each of your turns, you may cast a creature spell from your graveyard.",
    Baron="Once during each of your turns, you may cast an Elf spell from your graveyard.",
    Digger="During each of your turns, you may play a land and cast a spell from your graveyard.",
    Amulet=(
        "Artifact",
        "{0}: Exile the top card of your library. You may play it until you exile another card with ~.",
    ),
    Bouncer=(
        "Instant",
        "Return target creature to its owner's hand. That creature's owner can't cast spells with the"
        " same name as that creature until your next turn.",
    ),
    Halo=("Enchantment", "As ~ enters, choose a card name.\nYou have protection from the chosen card name."),
    Leash=(
        "Enchantment — Aura",
        "Enchant permanent\nYou can't choose an untapped permanent as this spell's target as you cast it.",
    ),
    Steed="Foretelling cards from your hand costs {2} less and can be done on any player's turn.",
    Omen=("Instant", "Scry 1.\nForetell {0}"),
    Thief=(
        "Instant",
        "You may cast target creature card from a graveyard, and mana of any type can be spent to cast that spell.",
    ),
    Glove=(
        "Artifact",
        "Whenever a land is tapped for mana of the chosen color, its controller adds an additional one mana of that"
        " color.",
    ),
    Grove=("Land", "{T}: Add {G}."),
    Pair=("Creature — Elf", "", {"cost": "2"}),
    Lamp="Once each turn, you may cast a spell from the top of your library if it shares a card type with a card in"
    " your graveyard.",
    Deal=("Artifact", "{X}: You gain 1 life. X is the number of cards in an opponent's hand."),
)


def test_a_target_that_another_player_has_no_choice_of():
    start = table(A={"battlefield": ["Oath"], "life": 25}, B={"library": ["Cub"]})
    after = next(it.position for it in nodes(start) if (it.position.turn, it.position.phase) == (2, "draw"))
    assert (life(after, "A"), life(after, "B")) == (24, 22)


def test_a_target_is_unknown_where_another_player_has_a_choice():
    assert targets_of(table(A={"hand": ["Preach"], "battlefield": ["Ogre"]}, B={"battlefield": ["Cub"]}), "preach") == [
        "cub"
    ]
    assert legalplay.plays(table(A={"hand": ["Preach"]}, B={"battlefield": ["2 Cub"]})).unknown


@pytest.mark.parametrize(("land", "plays"), [("Frost", 1), ("Dirt", 0)])
def test_snow_mana_as_any_colour(land, plays):
    assert (
        count(table(A={"battlefield": ["Draug", land]}, B={"exile": [{"card": "Elf", "counters": {"ice": 1}}]}), "elf")
        == plays
    )


def test_life_takes_a_symbol_off():
    assert life(played(table(A={"hand": ["Elf"], "battlefield": ["Defiler"]}), "cast elf"), "A") == 18


def test_life_for_each_target():
    assert count(table(A={"hand": ["Cull"]}, B={"battlefield": ["3 Cub"]})) == 1 + 3 + 3


@pytest.mark.parametrize(("used", "plays"), [("baron", 1), ("chief", 0)])
def test_a_player_chooses_which_permission_to_use_up(used, plays):
    start = table(A={"battlefield": ["Chief", "Baron", "Grove"], "graveyard": ["Elf", "Cub"]})
    assert count(resolved(legalplay.apply(start, "cast elf", chooser=answering(used))), "cub") == plays


def test_one_land_and_one_spell():
    start = table(A={"battlefield": ["Digger"], "graveyard": ["2 Cub", "Dirt"]})
    assert [str(play) for play in legalplay.plays(played(start, "cast cub"))] == ["land dirt"]


def test_leave_ends_when_another_card_is_exiled():
    after = one_by_one(table(A={"battlefield": ["Amulet"], "library": ["Cub", "Ogre"]}), *[{"source": "amulet"}] * 2)
    assert (count(after, "cub"), count(after, "ogre")) == (0, 1)


def test_a_name_is_barred():
    after = played(table(A={"hand": ["Bouncer", "Cub", "Ogre"], "battlefield": ["Cub"]}), aimed("bouncer", "cub-2"))
    assert [str(play) for play in legalplay.plays(reloaded(after, table.cards))] == ["cast ogre"]


@pytest.mark.parametrize(("name", "targets"), [("Zap", ["B"]), ("(another name)", ["A", "B"])])
def test_protection_from_a_name(name, targets):
    assert targets_of(played(table(A={"hand": ["Halo", "Zap"]}), "cast halo", answering(name)), "zap") == targets


def test_a_limit_that_holds_only_as_an_aura_is_cast():
    start = table(A={"hand": ["Leash"], "battlefield": ["Cub", {"card": "Ogre", "tapped": True}]})
    untapped = legalplay.apply(start, aimed("leash", "ogre")).update("ogre", tapped=False)
    assert (targets_of(start, "leash"), zone(resolved(untapped), "leash")) == (["ogre"], "battlefield")


def test_foretelling_out_of_turn():
    start = table(A={"hand": ["Omen"], "battlefield": ["Steed"]}, active="B", priority="A")
    assert [play.action for play in legalplay.plays(start)] == ["cast", "special"]


def test_any_mana_for_a_spell_cast_during_resolution():
    start = table(A={"hand": ["Thief"], "battlefield": ["Dirt"]}, B={"graveyard": ["Elf"]})
    assert "elf" in ids(played_out(start, aimed("thief", "elf")), "A", "battlefield")


@pytest.mark.parametrize(("land", "plays"), [("Grove", 1), ("Dirt", 0)])
def test_more_mana_of_the_chosen_colour(land, plays):
    assert (
        count(table(A={"hand": ["Pair"], "battlefield": [{"card": "Glove", "chosen": {"color": "G"}}, land]})) == plays
    )


@pytest.mark.parametrize(("buried", "plays"), [("Ogre", 1), ("Balm", 0)])
def test_a_permission_can_ask_what_a_spell_shares(buried, plays):
    assert count(table(A={"battlefield": ["Lamp"], "library": ["Cub"], "graveyard": [buried]})) == plays


def test_an_opponent_is_the_only_one_or_unknown():
    sides = {"A": {"battlefield": ["Deal", "3 Dirt"]}, "B": {"hand": ["2 Cub"]}}
    assert [play.x for play in legalplay.plays(table(**sides))] == [2]
    assert legalplay.plays(table(**sides, C={})).unknown


def test_each_of_several_exiled_cards_goes_its_own_way():
    text = (
        "{0}: You may put the exiled card onto the battlefield if it's a creature card."
        " If you don't put it onto the battlefield, put it into its owner's hand."
    )
    exile = [{"card": name, "exiled_with": "urn"} for name in ("Cub", "Zap")]
    after = played_out(Table(Urn=("Artifact", text))(A={"battlefield": ["Urn"], "exile": exile}), {"source": "urn"})
    assert (ids(after, "A", "battlefield"), ids(after, "A", "hand")) == (["cub", "urn"], ["zap"])


def test_life_may_be_paid_where_no_symbol_is_left():
    start = table(A={"hand": ["Elf"], "battlefield": ["2 Defiler"]})
    assert {life(legalplay.apply(start, "cast elf", each), "A") for each in legalplay.payments(start, "cast elf")} == {
        16,
        18,
    }
