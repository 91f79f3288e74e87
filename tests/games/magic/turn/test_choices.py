"""Choices outside a resolution, commanders, and games that go on after a loss."""

import legalplay
from legalplay import agents

from ....stories import count, played, zone
from ..boards import card, creature, enchantment, instant, saved
from .playing import artifact, game, land, last, life, reach, size_of, takers


def after(start, *moves):
    node = agents.start(start, until="game")
    for move in moves:
        node = node.after(move)
    return node


def legend(id):
    return card("spire", "Legendary Land") | {"id": id}


def test_a_land_asks_as_it_enters():
    vent = card("vent", "Land", "As this land enters, you may pay 2 life. If you don't, it enters tapped.")
    node = after(game(hand=[vent]), "land vent")
    assert node.choice.kind == "pay"
    assert (life(node.after(True).position, "A"), node.after(False).position.describe("vent")["tapped"]) == (18, True)


def test_the_legend_rule_asks_after_a_land_is_played():
    node = after(game(legend("old"), hand=[legend("new")]), "land new")
    assert [zone(node.after(kept).position, "old") for kept in ("old", "new")] == ["battlefield", "graveyard"]


def test_replacement_effects_on_a_payment_are_ordered_by_the_player():
    urn = artifact(
        "urn",
        "Sacrifice this artifact: Draw a card.\n"
        "If this artifact would be put into a graveyard from anywhere, put it on top of its owner's library instead.",
    )
    void = enchantment("void", "If a card would be put into a graveyard from anywhere, exile it instead.")
    node = after(game(urn, void), "activate urn")
    assert {zone(node.after(move).position, "urn") for move in node.moves} == {"exile", "library"}


def test_the_instances_of_one_ability_are_ordered_by_its_controller():
    priest = enchantment("priest", "Whenever a creature dies, you gain life equal to its toughness.")
    start = game(
        priest,
        creature("small", size="1/1"),
        creature("big", size="3/3"),
        hand=[instant("doom", "Destroy all creatures.")],
    )
    node = after(played(start, "cast doom"), "trigger priest")
    ends = [node.after(move).after("trigger priest").after("pass").after("pass") for move in node.moves]
    assert sorted(life(end.position, "A") for end in ends) == [21, 23]


def test_a_commander_may_go_back_to_the_command_zone():
    for text, elsewhere in [
        ("Destroy target creature.", "graveyard"),
        ("Return target creature to its owner's hand.", "hand"),
    ]:
        start = game(hand=[instant("spell", text)], theirs=[creature("chief", commander=True)])
        node = after(start, "cast spell -> [chief]", "pass", "pass")
        assert node.player == "B"
        assert [zone(saved(node.after(answer).position), "chief") for answer in (True, False)] == ["command", elsewhere]


def test_a_deck_with_a_commander_starts_at_forty_life():
    decks = {player: {"main": ["pebble"], "commander": ["chief"]} for player in "AB"}
    document = game().rulebook.turn_rules.set_up(decks, "A", False, None)
    assert (document["starting_life"], document["players"]["B"]["life"]) == (40, 40)
    assert document["players"]["A"]["command"] == [{"card": "chief", "commander": True}]


def test_twenty_one_damage_from_one_commander_loses():
    assert last(game(B={"commander_damage": {"chief": 21}})).losers == ("B",)
    assert not last(game(B={"commander_damage": {"chief": 20, "other": 20}})).losers


def test_text_reads_the_starting_life_total():
    start = game(hand=[instant("reset", "Your life total becomes your starting life total.")], starting_life=40)
    assert life(played(start, "cast reset"), "A") == 40


def killing_b(*mine, hand=(), **keys):
    return game(*mine, hand=[instant("doom", "Target player loses 20 life."), *hand], C={}, **keys)


def test_a_player_who_loses_leaves_with_all_they_own_and_has_no_more_turns():
    start = killing_b(
        land("loan", owner="B"),
        theirs=[land("theirs"), land("stolen", owner="C")],
        hand=[instant("poke", "Target player loses 1 life.")],
    )
    left = saved(played(start, "cast doom -> [B]"))
    assert [size_of(left, *where) for where in [("A", "battlefield"), ("B", "library"), ("B", "exile")]] == [0, 0, 0]
    assert zone(left, "stolen") == "exile"
    assert legalplay.plays(left, "poke").targets == {"A", "C"}
    assert takers(left, 4) == "ACAC"


def test_the_turn_of_a_player_who_leaves_goes_on_without_them():
    start = killing_b(active="B", priority="A", monarch="B")
    node = after(start, "cast doom -> [B]", "pass", "pass", "pass")
    assert (node.player, node.losers, node.position.to_dict()["monarch"]) == ("C", ("B",), "C")
    assert reach(node.position, 4, "main1").active == "C"


def test_what_a_leaver_had_exiled_returns_and_others_see_their_permanents_leave():
    watcher = enchantment("watcher", "Whenever an artifact leaves the battlefield, you gain 1 life.")
    start = killing_b(watcher, theirs=[artifact("jail")], A={"exile": [land("prisoner", exiled_until="jail")]})
    end = reach(played(start, "cast doom -> [B]"), 3, "end")
    assert (zone(end, "prisoner"), life(end, "A")) == ("battlefield", 21)


def test_an_effect_lasts_until_a_leavers_turn_would_have_begun():
    hush = {"until": "your_next_turn", "player": "B", "rule": "Players can't cast spells."}
    start = game(hand=[instant("spark", "Draw a card.")], B={"life": 0}, C={}, timeline=[hush])
    assert [count(reach(start, *when).with_priority("A"), "spark") for when in ((3, "end"), (4, "upkeep"))] == [0, 1]
