"""Instructions that share out cards, move counters, and change how cards are drawn or enter."""

import pytest

import legalplay
from tests.games.magic.happening_cards import (
    Table,
    aimed,
    answering,
    ids,
    life,
    one_by_one,
)
from tests.games.magic.turn.playing import nodes
from tests.stories import played, reloaded, zone

table = Table(
    Brook="{0}: Move a counter of each kind not on ~ from another target creature onto ~.",
    Rex="As ~ enters, discard any number of creature cards. It enters with a flying counter on it if a card discarded"
    " this way has flying. The same is true for trample and haste.",
    Kite="Flying, haste",
    Truth=(
        "Instant",
        "Look at the top three cards of your library. Put one of those cards into your hand and the rest on"
        " the bottom of your library in any order. If you control a creature, put each of those cards into your"
        " hand instead.",
    ),
    Vault=(
        "Instant",
        "Return a creature card from your graveyard to the battlefield and put the rest on the bottom of your library.",
    ),
    River=("Enchantment", "You draw cards from the bottom of your library rather than the top."),
    Gust=(
        "Instant",
        "Each player discards their hand, then draws cards equal to the greatest number of cards a player discarded"
        " this way.",
    ),
    Study=("Instant", "Draw two cards."),
    Almoner="If an opponent would draw two or more cards, instead you and that player each draw a card.",
    Mimic="As ~ enters, choose a creature type.\n~ is the chosen type in addition to its other types.",
    Captain="Each other Warrior creature you control enters with an additional +1/+1 counter on it.",
    Mirage=(
        "Instant",
        "Choose target creature. The next time one or more creatures enter this turn, they enter as copies of the"
        " chosen creature.",
    ),
    Minion=(
        "Creature — Horror",
        "As ~ enters, pay any amount of life.\n~'s power and toughness are each equal to the life paid as it entered.",
        {"pt": "*/*"},
    ),
    Warden="If a black or red permanent, spell, or card not on the battlefield would be put into a graveyard, exile"
    " it instead.",
    Imp=("Creature — Imp", "", {"colors": ["B"]}),
    Herd=(
        "Instant",
        "Create two 1/1 white Ox creature tokens. For each of those tokens, you may put an Aura card from your hand"
        " onto the battlefield attached to it.",
    ),
    Halter=("Enchantment — Aura", "Enchant creature"),
    Fence=("Enchantment — Aura", "Enchant land"),
    Anchor="{0}: Until your next upkeep, ~ can't phase out.\nPhasing",
    Worm=(
        "Instant",
        'Create a 1/1 blue Fish creature token with "Sacrifice ~: Create a 6/6 blue Whale creature token with'
        " 'Sacrifice ~: You gain 9 life.'\"",
    ),
    Siege=("Battle — Siege", "When ~ enters, you gain 1 life."),
)


def test_a_counter_of_each_missing_kind_is_moved():
    holders = [{"card": "Brook", "counters": {"oil": 1}}, {"card": "Cub", "counters": {"oil": 2, "ice": 2}}]
    assert played(table(A={"battlefield": holders}), aimed("brook", "cub")).describe("brook")["counters"] == {
        "ice": 1,
        "oil": 1,
    }


def test_the_same_is_true_for_other_keywords():
    assert played(table(A={"hand": ["Rex", "Kite"]}), "cast rex").describe("rex")["counters"] == {
        "flying": 1,
        "haste": 1,
    }


@pytest.mark.parametrize(("permanents", "cards"), [([], 1), (["Cub"], 3)])
def test_all_the_cards_instead_of_one(permanents, cards):
    after = played(table(A={"hand": ["Truth"], "battlefield": permanents, "library": ["4 Dirt"]}), "cast truth")
    assert len(ids(after, "A", "hand")) == cards


def test_the_rest_are_those_that_could_have_been_picked():
    after = played(table(A={"hand": ["Vault"], "graveyard": ["Cub", "Ogre", "Dirt"]}), "cast vault")
    assert [zone(after, id) for id in ("cub", "ogre", "dirt")] == ["battlefield", "library", "graveyard"]


def test_drawing_from_the_bottom():
    after = played(
        table(A={"hand": ["Study"], "battlefield": ["River"], "library": ["Cub", "Ogre", "Dirt"]}), "cast study"
    )
    assert ids(after, "A", "hand") == ["dirt", "ogre"]


def test_drawing_several_cards_is_one_event():
    start = table(A={"hand": ["Study"], "library": ["2 Cub"]}, B={"battlefield": ["Almoner"], "library": ["2 Ogre"]})
    assert [ids(played(start, "cast study"), player, "hand") for player in "AB"] == [["cub"], ["ogre"]]


@pytest.mark.parametrize(("kind", "power"), [("warrior", 3), ("elf", 2)])
def test_a_chosen_type_settles_how_it_enters(kind, power):
    after = played(table(A={"hand": ["Mimic"], "battlefield": ["Captain"]}), "cast mimic", answering(kind))
    assert after.describe("mimic")["power"] == power


def test_only_the_next_creatures_enter_as_copies():
    start = table(A={"hand": ["Mirage", "Muster", "Cub"], "battlefield": ["Ogre"]})
    after = one_by_one(start, aimed("mirage", "ogre"), "cast muster", "cast cub")
    assert sorted(after.describe(id)["power"] for id in ids(after, "A", "battlefield")) == [2, 4, 4, 4]


def test_life_paid_on_entering_is_remembered():
    after = reloaded(played(table(A={"hand": ["Minion"]}), "cast minion", answering(7)), table.cards)
    assert (after.describe("minion")["power"], life(after, "A")) == (7, 13)


def test_a_colour_goes_with_every_item_of_a_list():
    after = played(table(A={"hand": ["Purge"], "battlefield": ["Warden", "Imp"]}), "cast purge")
    assert ids(after, "A", "exile") == ["imp"]


def test_an_aura_enters_attached_only_to_what_it_could_enchant():
    after = played(table(A={"hand": ["Herd", "Halter", "Fence"]}), "cast herd", answering(True, ("halter",)))
    assert (after.describe("halter")["attached_to"], zone(after, "fence")) == ("ox-token", "hand")


def test_an_effect_until_the_next_upkeep_outlasts_the_untap_step():
    start = table(A={"battlefield": ["Anchor"], "library": ["3 Dirt"]}, B={"library": ["3 Dirt"]})
    upkeep = next(it.position for it in nodes(played(start, {"source": "anchor"})) if it.position.turn == 3).to_dict()
    assert "phased_out" not in upkeep["players"]["A"]["battlefield"][0]
    assert not upkeep.get("timeline")


def test_a_quotation_within_a_quotation():
    after = one_by_one(table(A={"hand": ["Worm"]}), "cast worm", {"source": "fish-token"}, {"source": "whale-token"})
    assert life(after, "A") == 29


def test_a_battle_with_no_defense_in_its_file_is_unknown():
    assert "defense" in str(legalplay.resolve(legalplay.apply(table(A={"hand": ["Siege"]}), "cast siege")).unknown)


def test_each_player_draws_the_most_that_any_discarded():
    start = table(A={"hand": ["Gust"], "library": ["3 Cub"]}, B={"hand": ["2 Dirt"], "library": ["3 Ogre"]})
    assert [len(ids(played(start, "cast gust"), player, "hand")) for player in "AB"] == [2, 2]
