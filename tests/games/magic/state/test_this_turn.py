"""Text that asks what has happened this turn."""

import pytest

import legalplay
from tests.games.magic.boards import NO_CARDS, card, creature, instant, saved, table
from tests.stories import count, played, position


def gate(condition):
    return card("gate", "Artifact", f"{{0}}: Draw a card. Activate only if {condition}.")


def status(position):
    return legalplay.check(position, {"source": "gate"}).status


def after_casting(text, *permanents, **keys):
    return played(table(*permanents, hand=[instant("spell", text)], **keys), {"source": "spell"})


@pytest.mark.parametrize(("made", "answer"), [("Elf", "legal"), ("Rat", "illegal")])
def test_what_entered_is_examined_while_it_is_there(made, answer):
    door = gate("an Elf entered the battlefield under your control this turn")
    assert status(table(door)) == "illegal"
    assert status(after_casting(f"Create a 1/1 green {made} creature token.", door)) == answer


def test_what_has_gone_is_unknown_unless_it_was_seen_to_go():
    door = gate("you've sacrificed a Food this turn")
    assert status(table(door, creature("meal"))) == "illegal"
    assert status(after_casting("Sacrifice a creature.", door, creature("meal"))) == "illegal"
    assert status(after_casting("Sacrifice a Food.", door, card("meal", "Artifact — Food", ""))) == "legal"
    stated = table(door).to_dict()
    stated["players"]["A"]["this_turn"] = {"permanents_sacrificed": 1}
    assert status(legalplay.load_position(stated, NO_CARDS)) == "unknown"


def test_too_few_of_any_kind_settles_it():
    door = gate("you've sacrificed two or more Foods this turn")
    assert status(after_casting("Sacrifice a creature.", door, creature("meal"))) == "illegal"


@pytest.mark.parametrize(("attackers", "answer"), [(1, "illegal"), (2, "legal")])
def test_attackers_are_counted(attackers, answer):
    door = gate("you attacked with two or more creatures this turn")
    army = [creature(f"cub{number}", attacking="B") for number in range(attackers)]
    assert status(table(door, *army, phase="declare_blockers")) == answer


def test_an_attacker_that_has_died_still_attacked():
    door = gate("you attacked this turn")
    after = after_casting("Destroy all creatures.", door, creature("cub", attacking="B"), phase="declare_blockers")
    assert status(after) == "legal"


def test_cards_put_into_a_graveyard_this_turn():
    back = instant("back", "Exile target card in your graveyard that was put there from the battlefield this turn.")
    start = table(creature("new"), graveyard=[creature("old")], hand=[instant("spell", "Destroy all creatures."), back])
    assert count(start, "back") == 0
    assert set(legalplay.plays(saved(played(start, {"source": "spell"})), "back").targets) == {"new"}


def test_where_a_card_came_from_is_not_kept_unless_a_card_asks():
    assert "came_from" not in after_casting("Destroy all creatures.", creature("cub")).describe("cub")


def test_last_turn_is_as_the_file_says():
    a = {"battlefield": [gate("an opponent lost life last turn")]}
    assert status(position(NO_CARDS, A=a, B={"this_turn": {"life_lost": 2}})) == "illegal"
    assert status(position(NO_CARDS, A=a, B={"last_turn": {"life_lost": 2}})) == "legal"


def test_a_spell_cast_from_a_graveyard():
    stack = [
        instant("plain", "Draw a card.", controller="B"),
        instant("again", "Draw a card.", controller="B", cast_from="graveyard"),
    ]
    start = table(hand=[instant("no", "Counter target spell cast from a graveyard.")], stack=stack)
    assert set(legalplay.plays(start, "no").targets) == {"again"}


@pytest.mark.parametrize(("phrase", "ids"), [("dealt damage", {"pest"}), ("dealt damage to you", set())])
def test_what_dealt_damage(phrase, ids):
    pest = creature("pest", "{0}: ~ deals 1 damage to each opponent.")
    start = table(pest, creature("idler"), hand=[instant("spell", f"Destroy target creature that {phrase} this turn.")])
    assert count(start, "spell") == 0
    assert set(legalplay.plays(played(start, {"source": "pest"}), "spell").targets) == ids


def test_a_search_is_remembered():
    door = gate("you searched your library this turn")
    assert status(table(door)) == "illegal"
    assert status(after_casting("Search your library for a Forest card, exile it, then shuffle.", door)) == "legal"
