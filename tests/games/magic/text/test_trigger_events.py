"""Each wording of what an ability waits for, and of what it remembers."""

import pytest

import legalplay
from legalplay.games.magic.game import GAME

from ....stories import position, reloaded
from ..happening_cards import Table, life, listed, played_out

SPELLS = {
    "Trifle": ("Instant", "Scry 1.", {"cost": "1"}),
    "Bauble": ("Artifact", "Exhaust — {0}: Scry 1.", {"cost": "2"}),
    "Cart": ("Artifact — Vehicle", "Crew 1", {"pt": "3/3"}),
    "Nibble": ("Instant", "You may forage."),
}
HAND = ["Trifle", "Bauble", "Zap", "Balm", "Nibble"]


def gained(text, *plays):
    table = Table(Watcher=text, **SPELLS)
    mine = {"battlefield": ["Watcher", "Cart", "5 Dirt"], "hand": HAND, "graveyard": ["3 Cub"]}
    now = table(A=mine, B={"battlefield": ["Ogre"]})
    for play in plays:
        now = reloaded(played_out(now, play), table.cards)
    return life(now, "B") - 20


@pytest.mark.parametrize(
    ("event", "plays", "times"),
    [
        ("you expend 3", ["cast bauble"], 0),
        ("you expend 2", ["cast trifle", "cast bauble"], 1),
        ("you expend 2", ["cast bauble", "cast trifle"], 1),
        ("you cast your first colorless artifact spell each turn", ["cast trifle", "cast bauble"], 1),
        ("you cast your second instant spell during each of your turns", ["cast bauble", "cast trifle"], 0),
        ("you cast a spell, if it's the first instant spell you've cast this turn", ["cast balm", "cast trifle"], 1),
        ("you activate an exhaust ability", ["cast bauble", "activate bauble"], 1),
        ("a Vehicle becomes crewed", ["activate cart"], 1),
        ("you gain or lose life during your turn", ["cast balm"], 1),
        ("you forage", ["cast nibble"], 1),
        ("a source deals 3 or more damage to a creature", ["cast zap -> [ogre]"], 1),
        ("a source deals 4 or more damage to a creature", ["cast zap -> [ogre]"], 0),
    ],
)
def test_an_event_triggers_so_often(event, plays, times):
    assert gained(f"Whenever {event}, each opponent gains 1 life.", *plays) == times


def test_a_creature_keeps_a_note_of_what_was_done_to_it():
    text = "{0}: Each opponent gains 1 life for each creature that was dealt noncombat damage this turn."
    assert [gained(text, *before, "activate watcher") for before in ([], ["cast zap -> [ogre]"])] == [0, 1]


def test_modes_are_chosen_after_the_payment():
    text = "{0}: You may pay {1}. When you do, choose one —\n• Each opponent gains 2 life.\n• Destroy target creature."
    assert gained(text, "activate watcher") == 2


def test_it_goes_on_meaning_the_creature_that_got_the_counter():
    text = (
        "Whenever you cast a spell, put a +1/+1 counter on ~ and it deals damage equal to its power to each opponent."
    )
    assert gained(text, "cast trifle") == -3


TUTOR = {
    "name": "Tutor // Lesson",
    "layout": "prepare",
    "card_faces": [
        {"name": "Tutor", "mana_cost": "{0}", "type_line": "Creature — Owl", "power": "1", "toughness": "1"}
        | {"oracle_text": "This creature enters prepared."},
        {"name": "Lesson", "mana_cost": "{0}", "type_line": "Sorcery", "oracle_text": "You gain 3 life."},
    ],
}


def test_a_prepared_creature_lends_its_spell_once_and_only_while_it_stays():
    cards = Table().cards + legalplay.load_cards(TUTOR)
    start = position(cards, A={"hand": [{"id": "tutor", "card": "Tutor"}, "Slay"]})
    prepared = reloaded(played_out(start, "cast tutor"), cards)
    spent = played_out(prepared, "cast tutor-spell")
    assert (life(spent, "A"), listed(spent)) == (23, ["cast slay -> [tutor]"])
    assert listed(played_out(prepared, "cast slay -> [tutor]")) == []


def test_a_payment_is_made_as_often_as_it_can_be():
    text = "{0}: You may pay {2} any number of times. When you pay this cost one or more times, each opponent gains"
    assert gained(f"{text} that much life.", "activate watcher") == 2


def test_an_anchor_word_gives_only_its_own_ability():
    text = "As this enchantment enters, choose Dawn or Dusk.\n• Dawn — Bears get +1/+0.\n• Dusk — Bears get +3/+0."
    table = Table(Vigil=("Enchantment", text))
    end = played_out(table(A={"hand": ["Vigil"], "battlefield": ["Cub"]}), "cast vigil", lambda _: "dusk")
    assert end.describe("cub")["power"] == 5


def test_only_the_first_spell_of_a_kind_is_cheaper():
    table = Table(
        Patron="The first Bear spell you cast each turn costs {1} less to cast.",
        Yearling=("Creature — Bear", "", {"cost": "1"}),
    )
    start = table(A={"battlefield": ["Patron"], "hand": [{"id": id, "card": "Yearling"} for id in ("one", "two")]})
    assert (listed(start), listed(played_out(start, "cast one"))) == (["cast one", "cast two"], [])


def test_a_given_ability_spends_the_equipment_that_gives_it():
    table = Table(Flask=("Artifact — Equipment", 'Equipped creature has "Sacrifice Flask: You gain 2 life."'))
    end = played_out(table(A={"battlefield": ["Cub", {"card": "Flask", "attached_to": "cub"}]}), "activate cub")
    assert (life(end, "A"), end.describe("flask")["zone"]) == (22, "graveyard")


@pytest.mark.parametrize(("whose", "times"), [("they own", 1), ("they don't own", 0)])
def test_they_are_whoever_acts_in_the_event(whose, times):
    assert gained(f"Whenever a player casts a spell {whose}, each opponent gains 1 life.", "cast trifle") == times


def test_a_player_of_whom_only_another_ability_speaks_is_unread():
    (card,) = legalplay.load_cards(
        {"name": "Leech", "type": "Artifact", "text": "When ~ dies, that player gains 1 life."}
    )
    assert [clause.unread_effect for clause in GAME.clauses(card)] == [("that player gains 1 life",)]


@pytest.mark.parametrize(("place", "times"), [("battlefield", 1), ("graveyard", 1), ("hand", 0)])
def test_an_ability_that_names_two_zones_works_in_both(place, times):
    where = "if Watcher is in your graveyard or on the battlefield"
    table = Table(Watcher=f"Whenever you cast a spell, {where}, each opponent gains 1 life.", **SPELLS)
    mine = {"battlefield": ["5 Dirt"], "hand": ["Trifle"], "graveyard": []}
    mine[place].append("Watcher")
    assert life(played_out(table(A=mine, B={}), "cast trifle"), "B") == 20 + times
