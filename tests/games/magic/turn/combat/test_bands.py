"""Banding, and what creatures remember of their blocks."""

import pytest

from legalplay import agents

from ...boards import creature, instant, keywords
from ..playing import game, life, reach, tapped
from .fighting import dead, fought, played, resolved

KIN = 'Badgers you control have "bands with other Badgers."'
ALL = "attack a -> B, b -> B, c -> B"


def attackers(*texts):
    return [creature(id, text) for id, text in zip("abc", texts, strict=True)]


@pytest.mark.parametrize(
    ("texts", "options"),
    [
        (("Banding", "", ""), [(), ("b",), ("c",)]),
        (("", "Banding", ""), [(), ("b",)]),
        (("", "Banding", "Banding"), [(), ("b",), ("c",), ("b", "c")]),
        (("", "", "Bands with other Badgers"), [(), ("c",), ("b", "c")]),
        (("", "", KIN), [(), ("b",), ("c",), ("b", "c")]),
    ],
)
def test_the_bands_that_a_creature_may_be_in(texts, options):
    start = game(*attackers(*texts))
    node = agents.start(start, until="game")
    while node.kind != "attack":
        node = node.after(node.moves[0])
    node = node.after(ALL)
    assert (node.choice.kind, list(node.moves)) == ("band", options)


def test_a_block_of_one_blocks_the_band_and_the_attacker_shares_out_the_damage():
    start = game(*attackers("Banding", "Flying", ""), theirs=[creature("wall", size="2/4")])
    after = fought(start, ALL, "block wall -> a", "damage wall -> [a:1, b:1]", band=[("b",)])
    assert (dead(after), life(after, "B"), after.describe("b")["damage"]) == (["wall"], 18, 1)
    assert "band" not in after.to_dict()["players"]["A"]["battlefield"][0]


def damage_is_assigned_by(start, *moves, **answers):
    node = agents.start(played(start, *moves, to="declare_blockers", **answers).position, until="game")
    while node.kind != "damage":
        node = node.after(node.moves[0])
    return node.player


@pytest.mark.parametrize(
    ("text", "player"),
    [("", "A"), ("Banding", "B"), ("Bands with other Badgers", "B"), ("Bands with other Elves", "A")],
)
def test_who_assigns_an_attackers_damage(text, player):
    start = game(creature("a"), theirs=[creature("x", text), creature("y")])
    assert damage_is_assigned_by(start, "attack a -> B", "block x -> a, y -> a") == player


def test_the_attacker_assigns_the_damage_of_what_blocks_a_band():
    start = game(*attackers("Banding", "", ""), theirs=[creature("wall")])
    assert damage_is_assigned_by(start, ALL, "block wall -> b", band=[("b",)]) == "A"


def test_effects_on_a_band():
    leader = "Banding\nWhenever ~ attacks, all creatures banded with it gain trample until end of turn."
    start = game(*attackers(leader, "", ""), hand=[instant("fog", "Target attacking creature becomes blocked.")])
    now = played(start, ALL, to="declare_blockers", band=[("b",)]).position
    assert [id for id in "abc" if "trample" in keywords(now, id)] == ["b"]
    assert life(fought(resolved(now, "cast fog -> [a]")), "B") == 16  # b tramples, and c is unblocked


@pytest.mark.parametrize(("lost", "left"), [("banding", []), ('all "bands with other" abilities', ["banding"])])
def test_losing_banding(lost, left):
    spell = instant("part", f"Target creature loses {lost} until end of turn.")
    start = game(creature("a", "Banding\nBands with other Badgers"), hand=[spell])
    assert keywords(resolved(start, "cast part -> [a]"), "a") == left


def blocked(text, *more):
    theirs = [creature("x", size="0/2"), creature("y", size="0/9"), creature("z", size="0/9")]
    start = game(*attackers("", "", ""), theirs=theirs, hand=[instant("spell", text), *more])
    return played(start, ALL, "block x -> a, y -> a, z -> b", to="declare_blockers").position


LATER = "Choose target creature. At this turn's next end of combat, destroy all creatures that "


@pytest.mark.parametrize(
    ("text", "target", "buried"),
    [
        (LATER + "were blocked by it this turn.", "x", ["a", "x"]),
        (LATER + "were blocked by it this turn.", "a", ["x"]),
        (LATER + "blocked or were blocked by it this turn.", "b", ["x", "z"]),
        ("Destroy target creature. Destroy all creatures that were blocked by it this combat.", "z", ["b", "x", "z"]),
    ],
)
def test_a_block_is_remembered(text, target, buried):
    after = fought(resolved(blocked(text), f"cast spell -> [{target}]"))
    assert dead(after) == sorted([*buried, "spell"])


@pytest.mark.parametrize(("span", "buried"), [("turn", ["b"]), ("combat", [])])
def test_a_block_after_combat(span, buried):
    after = fought(blocked(f"Destroy all creatures that target creature blocked this {span}."))
    assert dead(resolved(after, "cast spell -> [z]")) == sorted([*buried, "spell", "x"])


def test_a_creature_that_has_returned_has_blocked_nothing():
    blink = instant("blink", "Exile target creature, then return it to the battlefield under its owner's control.")
    now = resolved(blocked("Destroy all creatures that target creature blocked this turn.", blink), "cast blink -> [z]")
    assert dead(resolved(now, "cast spell -> [z]")) == ["blink", "spell"]


def test_what_was_blocked_stays_tapped():
    text = (
        "Untap target creature. At this turn's next end of combat, tap each creature that was blocked by it this turn"
        " and it doesn't untap during its controller's next untap step."
    )
    after = fought(resolved(blocked(text), "cast spell -> [z]"))
    assert tapped(reach(after, 5, "upkeep"), "a", "b", "c") == ["b"]


def test_a_number_in_two_words():
    giant = creature("x", "~ has reach and can block an additional forty-two creatures each combat.", "0/9")
    assert life(fought(game(*attackers("", "", ""), theirs=[giant]), ALL, "block x -> [a, b, c]"), "B") == 20


def test_a_blocker_that_died_still_knows_what_it_blocked():
    husk = creature("x", "When ~ dies, it deals 2 damage to each creature it blocked this combat.", "0/1")
    assert dead(fought(game(*attackers("", "", ""), theirs=[husk]), ALL, "block x -> b")) == ["b", "x"]
