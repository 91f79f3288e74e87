import pytest

import legalplay

from ...boards import card, creature, instant
from ..playing import game, land, life, sorcery
from .fighting import codes, fought, is_legal, resolved, walker


def facing(attackers, *defenders, **keys):
    attacking = [each | {"attacking": "B", "tapped": True} for each in attackers]
    return game(*attacking, theirs=defenders, phase="declare_attackers", **keys)


def blocks(position):
    space = legalplay.blocks(position)
    assert not space.unknown
    return [str(move).removeprefix("block").strip() for move in space]


WOULD_BE_BLOCKERS = (
    creature("plain"),
    creature("flier", "Flying", cost="{W}"),
    creature("spider", "Reach", size="1/4"),
    creature("shade", "Shadow", cost="{B}"),
    creature("rider", "Horsemanship", size="3/3", cost="{R}"),
    card("golem", "Artifact Creature — Wall", size="0/4"),
)


@pytest.mark.parametrize(
    ("text", "able"),
    [
        ("", "plain flier spider rider golem"),
        ("Flying", "flier spider"),
        ("Shadow", "shade"),
        ("Horsemanship", "rider"),
        ("Fear", "golem"),
        ("Intimidate", "plain spider golem"),
        ("Skulk", "plain flier spider golem"),
        ("Protection from green", "flier rider golem"),
        ("Forestwalk", ""),
        ("Islandwalk", "plain flier spider rider golem"),
        ("Nonbasic landwalk", "plain flier spider rider golem"),
        ("Flying, intimidate", "spider"),
        ("~ can't be blocked.", ""),
        ("~ can't be blocked except by Walls.", "golem"),
        ("~ can't be blocked by creatures with power 2 or less.", "rider"),
        ("~ can't be blocked by creatures with greater power.", "plain flier spider golem"),
        ("Creatures with power less than ~'s power can't block it.", "plain flier rider"),
    ],
)
def test_evasion(text, able):
    start = facing([creature("a", text)], *WOULD_BE_BLOCKERS, land("wood"))
    assert " ".join(each["id"] for each in WOULD_BE_BLOCKERS if is_legal(start, f"block {each['id']} -> [a]")) == able
    assert legalplay.blocks(start).count == 2 ** len(able.split())


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Menace", 1 + 3 + 1),
        ("~ can't be blocked by more than one creature.", 1 + 3),
        ("Menace\n~ can't be blocked by more than one creature.", 1),
        ("~ can't be blocked except by three or more creatures.", 2),
        ("~ must be blocked if able.", 7),
        ("Menace\n~ must be blocked if able.", 4),
        ("All creatures able to block ~ do so.", 1),
    ],
)
def test_how_many_may_or_must_block(text, count):
    assert legalplay.blocks(facing([creature("a", text)], *map(creature, "xyz"))).count == count


def test_a_creature_that_must_block_drags_another_in_against_menace():
    start = facing([creature("a", "Menace")], creature("x", "~ blocks each combat if able."), creature("y"))
    assert blocks(start) == ["x -> [a], y -> [a]"]
    assert codes(start, "block x -> [a]") == ["blockers.menace"]
    assert codes(start, "block") == ["requirements.block"]


def test_blocking_several():
    wide = creature("x", "~ can block an additional creature each combat.")
    start = facing(list(map(creature, "abc")), wide)
    assert legalplay.blocks(start).count == 1 + 3 + 3
    assert codes(start, "block x -> [a, b, c]") == ["blockers.too_many"]


def test_a_tax_on_blocking():
    bully = creature("a", "Creatures can't block unless their controller pays {1} for each of those creatures.")
    assert blocks(facing([bully], creature("x"), creature("y"), land("wood"))) == ["", "y -> [a]", "x -> [a]"]


def test_provoke_untaps_a_creature_and_makes_it_block():
    start = game(creature("a", "Provoke"), creature("b"), theirs=[creature("x", tapped=True)])
    assert blocks(fought(start, "attack a -> B, b -> B", to="declare_attackers")) == ["x -> [a]"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [("can't block it this turn", ["", "x -> [b]"]), ("blocks it this turn if able", ["x -> [a]"])],
)
def test_it_is_the_attacker_and_not_the_blocker(words, expected):
    text = f"Whenever ~ attacks, target creature defending player controls {words}."
    start = game(creature("a", text), creature("b"), theirs=[creature("x")])
    assert blocks(fought(start, "attack a -> B, b -> B", to="declare_attackers")) == expected


def test_a_rule_about_one_creature_ends_when_that_becomes_a_new_object():
    start = game(creature("a", "Haste\n{0}: Target creature can't block ~ this turn."), theirs=[creature("x")])
    after = resolved(start, "a -> [x]")
    assert blocks(legalplay.apply(after, "attack a -> B")) == [""]
    assert blocks(legalplay.apply(after.move("a", "hand").move("a", "battlefield"), "attack a -> B")) == [
        "",
        "x -> [a]",
    ]


def test_a_rule_on_a_group_covers_those_who_join_it_and_ends_with_the_turn():
    quake = sorcery("quake", "Creatures without flying can't block this turn.")
    start = game(creature("a"), hand=[quake], theirs=[creature("y", "Flying")], B={"hand": [creature("x")]})
    after = resolved(start, "quake").move("x", "battlefield")
    assert blocks(legalplay.apply(after, "attack a -> B")) == ["", "y -> [a]"]
    assert len(blocks(fought(after, "attack", "attack", "attack a -> B", to="declare_attackers"))) == 4


def test_each_defender_blocks_in_turn_and_only_what_attacks_them():
    start = game(
        creature("a"), creature("b"), theirs=[creature("x")], C={"battlefield": [creature("y"), walker("fenn")]}
    )
    attacked = legalplay.apply(start, "attack a -> B, b -> fenn")
    assert [str(move) for move in legalplay.blocks(attacked, player="C")] == ["block", "block y -> [b]"]
    assert codes(attacked, "block x -> [b]") == ["blockers.wrong_target"]
    with pytest.raises(legalplay.LegalplayError, match="B and C"):
        legalplay.blocks(attacked)
    after = fought(attacked, "block", "block y -> [b]")
    assert (life(after, "B"), after.describe("fenn")["counters"]) == (18, {"loyalty": 3})


def test_an_attacker_whose_planeswalker_left_can_be_blocked_and_hurts_nobody():
    start = facing(
        [], C={"battlefield": [creature("y"), walker("fenn")]}, A={"battlefield": [creature("a", attacking="fenn")]}
    )
    after = start.move("fenn", "graveyard")
    assert blocks(after) == ["", "y -> [a]"]
    assert life(fought(after), "C") == 20


@pytest.mark.parametrize("text", ["~ can't be blocked by the unworthy.", "Protection from the unworthy", "Moonwalk"])
def test_unread_evasion_leaves_only_that_attacker_unknown(text):
    start = facing([creature("a", text), creature("b")], creature("x"))
    assert [legalplay.check(start, f"block x -> [{id}]").status for id in "ab"] == ["unknown", "legal"]


def test_a_blocked_attacker_stays_blocked_when_its_blocker_changes_sides():
    seize = instant("seize", "Gain control of target creature until end of turn.")
    start = game(
        creature("a", attacking="B"), hand=[seize], theirs=[creature("x", blocking=["a"])], phase="declare_blockers"
    )
    after = fought(resolved(start, "seize -> [x]"))
    assert (life(after, "B"), after.describe("x")["damage"]) == (20, 0)


def test_a_tapped_creature_blocks_only_if_text_allows_and_then_untaps_as_usual():
    rule = card("rule", "Enchantment", "Tapped creatures you control can block as though they were untapped.")
    assert blocks(facing([creature("a")], creature("x", tapped=True))) == [""]
    start = facing([creature("a", size="0/9")], creature("x", tapped=True), rule)
    assert not fought(start, "block x -> [a]", to="upkeep").describe("x")["tapped"]


def test_blocks_go_by_when_every_attacker_has_left():
    text = "Whenever ~ attacks, return ~ to its owner's hand. Draw a card at the beginning of the next end step."
    after = fought(game(creature("a", text)), "attack a -> B", to="declare_blockers")
    assert after.describe("a")["zone"] == "hand"


def test_what_it_cannot_block_or_be_blocked_by_is_said_once():
    timid = creature("timid", "This creature can't block or be blocked by creatures with power 3 or greater.")
    assert [len(blocks(facing([creature("foe", size=size)], timid))) for size in ("2/2", "3/3")] == [2, 1]
