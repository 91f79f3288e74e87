import pytest

from legalplay.games.magic.state.abilities.keywords import NUMBERED_OF_COMBAT, OF_COMBAT

from ...boards import creature, enchantment, instant, size
from ..playing import game, land, life, size_of
from .fighting import dead, fought, played, resolved, walker

TOUGH = "1/9"


@pytest.mark.parametrize(
    ("event", "times"),
    [
        ("a creature you control attacks", 4),
        ("one or more creatures you control attack", 1),
        ("you attack", 1),
        ("you attack with two or more creatures", 1),
        ("you attack with five or more creatures", 0),
        ("a creature attacks a player", 3),
        ("a creature you control attacks alone", 0),
        ("a creature attacks and isn't blocked", 3),
        ("a creature blocks", 2),
        ("a creature becomes blocked", 1),
        ("a creature you control becomes blocked by a creature", 2),
        ("a creature blocks or becomes blocked", 3),
        ("a creature you control deals combat damage to a player", 2),
        ("one or more creatures you control deal combat damage to a player", 1),
        ("a creature you control deals combat damage to a player or planeswalker", 3),
        ("a creature you control deals combat damage", 4),
        ("a creature you control is dealt combat damage", 1),
        ("a source you control deals noncombat damage to an opponent", 0),
    ],
)
def test_how_often_an_event_of_combat_triggers(event, times):
    mine = [creature(id, size=TOUGH) for id in "abcd"]
    theirs = [creature("x", size=TOUGH), creature("y", size=TOUGH), walker("fenn")]
    start = game(*mine, enchantment("ear", f"Whenever {event}, you gain 1 life."), theirs=theirs)
    after = fought(start, "attack a -> B, b -> B, c -> B, d -> fenn", "block x -> [a], y -> [a]")
    assert life(after, "A") == 20 + times


@pytest.mark.parametrize(
    ("keyword", "moves", "sizes"),
    [
        ("Exalted", ["attack b -> B"], {"a": (2, 9), "b": (2, 10)}),
        ("Exalted", ["attack a -> B, b -> B"], {"a": (2, 9), "b": (1, 9)}),
        ("Battle cry", ["attack a -> B, b -> B"], {"a": (2, 9), "b": (2, 9)}),
        ("Flanking", ["attack a -> B", "block x -> [a], y -> [a]"], {"x": (0, 8), "y": (1, 9)}),
        ("Bushido 2", ["attack a -> B", "block x -> [a], y -> [a]"], {"a": (4, 11)}),
        ("Rampage 3", ["attack a -> B", "block x -> [a], y -> [a]"], {"a": (5, 12)}),
        ("Frenzy 2", ["attack a -> B"], {"a": (4, 9)}),
        ("Melee", ["attack a -> B"], {"a": (3, 10)}),
        ("Mentor", ["attack a -> B, b -> B, c -> B"], {"b": (2, 10), "c": (3, 9)}),
        ("Training", ["attack a -> B, c -> B"], {"a": (3, 10)}),
        ("Training", ["attack a -> B, b -> B"], {"a": (2, 9)}),
        ("Dethrone", ["attack a -> B"], {"a": (3, 10)}),
        ("Renown 2, double strike", ["attack a -> B"], {"a": (4, 11)}),
        ("Enlist", ["attack a -> B"], {"a": (5, 9)}),
    ],
)
def test_keywords_that_change_sizes(keyword, moves, sizes):
    mine = creature("a", keyword, "2/9"), creature("b", size=TOUGH), creature("c", size="3/9")
    start = game(*mine, theirs=[creature("x", size=TOUGH), creature("y", "Flanking", TOUGH)])
    after = fought(start, *moves, enlist="c")
    assert {id: size(after, id) for id in sizes} == sizes


def test_keywords_that_hurt_the_defender():
    def after(keyword, *block):
        start = game(creature("a", keyword), theirs=[creature("x", size="0/9"), land("v"), land("w")])
        return fought(start, "attack a -> B", *block)

    assert life(after("Afflict 3", "block x -> [a]"), "B") == 17
    assert [len(dead(after(f"Annihilator {n}"))) for n in (1, 2)] == [1, 2]
    assert [after(f"Poisonous {n}").describe("B")["counters"] for n in (1, 2)] == [{"poison": 1}, {"poison": 2}]
    assert size_of(after("Ingest"), "B", "exile") == 1
    assert (dead(after("Decayed")), life(after("Decayed"), "B")) == (["a"], 18)


def test_firebending_mana_lasts_until_the_end_of_combat():
    start = game(creature("a", "Firebending 2"))
    pools = [fought(start, "attack a -> B", to=step).describe("A")["mana_pool"] for step in ("end_combat", "main2")]
    assert pools == ["{R}{R}", ""]


def test_myriad_attacks_the_other_opponents_with_copies_that_then_go():
    after = fought(game(creature("a", "Myriad"), C={}), "attack a -> B")
    assert (life(after, "B"), life(after, "C"), size_of(after, "A", "battlefield")) == (18, 18, 1)


def test_every_combat_keyword_but_double_team_is_played_out():
    keywords = [*OF_COMBAT, *[f"{name} 1" for name in NUMBERED_OF_COMBAT]]
    starts = {each: game(creature("a", each.capitalize()), theirs=[land("v"), creature("x")]) for each in keywords}
    for block in ("block x -> [a]", "block"):
        unknown = [
            each
            for each, start in starts.items()
            if each != "provoke" and played(start, "attack a -> B", block).unknown
        ]
        assert unknown == ["double team"]


def test_that_player_and_defending_player_among_three():
    text = "Whenever a creature you control attacks, defending player loses 1 life."
    thief = creature("b", "Whenever ~ deals combat damage to a player, that player mills that many cards.")
    after = fought(game(creature("a", text), thief, C={}), "attack a -> B, b -> C")
    assert (life(after, "B"), life(after, "C"), size_of(after, "C", "graveyard")) == (17, 17, 2)


def test_a_delayed_ability_hears_combat():
    spur = instant("spur", "Whenever a creature attacks this turn, it gets +2/+0 until end of turn.")
    assert life(fought(resolved(game(creature("a"), hand=[spur]), "spur"), "attack a -> B"), "B") == 16


def test_a_creature_that_dies_of_the_exchange_still_triggers():
    text = "Whenever ~ deals combat damage to a creature, destroy that creature."
    start = game(creature("a", text, "1/1"), theirs=[creature("x", size="5/5")])
    assert dead(fought(start, "attack a -> B", "block x -> [a]")) == ["a", "x"]


def test_the_ring_gains_its_abilities():
    call = instant("call", "The Ring tempts you.")
    start = resolved(game(creature("a"), hand=[call], A={"temptations": 3}, theirs=[creature("x", size="3/3")]), "call")
    after = fought(start, "attack a -> B")
    assert (life(after, "B"), size_of(after, "A", "library")) == (15, 8)


@pytest.mark.parametrize(
    "text", ["Whenever ~ attacks in good faith, draw a card.", "Mobilize X, where X is your mood."]
)
def test_an_unread_event_of_combat_is_unknown_only_when_it_might_have_happened(text):
    start = game(creature("a", text), creature("b"))
    assert not played(start, "attack b -> B").unknown
    assert played(start, "attack a -> B").unknown
