import pytest

import legalplay
from legalplay import agents

from ...boards import aura, card, creature, enchantment, instant
from ..playing import game, land, life, sorcery, steps_taken, tapped
from .fighting import codes, fought, is_legal, played, resolved, siege, walker

TOLL = (
    "Creatures can't attack you unless their controller pays {2} for each creature they control that's attacking you."
)


def attacks(position):
    space = legalplay.attacks(position)
    assert not space.unknown
    return [str(move).removeprefix("attack").strip() for move in space]


def test_each_able_creature_stays_home_or_attacks_a_player_planeswalker_or_battle():
    able = creature("a"), creature("b", "Haste", summoning_sick=True)
    unable = creature("c", tapped=True), creature("d", summoning_sick=True), creature("e", "Defender")
    start = game(*able, *unable, siege("mine"), walker("own"), theirs=[walker("fenn"), siege("theirs")])
    assert legalplay.attacks(start).count == 4**2
    assert [
        target for target in ("B", "fenn", "mine", "own", "theirs", "A") if is_legal(start, f"attack a -> {target}")
    ] == [
        "B",
        "fenn",
        "mine",
    ]
    verdict = legalplay.check(start, "attack a -> B, c -> B, d -> B, e -> B")
    assert [reason.code for reason in verdict.reasons] == [
        "attackers.tapped",
        "attackers.summoning_sick",
        "attackers.defender",
    ]
    assert str(verdict.nearest) == "attack a -> B"


def test_attacking_taps_all_but_the_vigilant_and_combat_is_forgotten_afterwards():
    after = fought(game(creature("a"), creature("b", "Vigilance")), "attack a -> B, b -> B")
    assert (tapped(after, "a", "b"), life(after, "B")) == (["a"], 16)
    assert "attacking" not in after.describe("a")


def test_blocks_and_damage_are_skipped_when_nothing_attacks():
    assert [step for _, _, step in steps_taken(game(creature("a")))][1:4] == [
        "begin_combat",
        "declare_attackers",
        "end_combat",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("~ can't attack alone.", ["", "b -> B", "a -> B, b -> B"]),
        ("~ can only attack alone.", ["", "b -> B", "a -> B"]),
        ("~ attacks each combat if able.", ["a -> B", "a -> B, b -> B"]),
        ("~ attacks each combat if able.\n~ can't attack alone.", ["a -> B, b -> B"]),
        ("No more than one creature can attack each combat.", ["", "b -> B", "a -> B"]),
        ("~ can't attack unless defending player controls an Island.", ["", "b -> B"]),
        ("~ can't attack unless defending player controls a Forest.", ["", "b -> B", "a -> B", "a -> B, b -> B"]),
        ("~ can't attack unless a creature with greater power also attacks.", ["", "b -> B", "a -> B, b -> B"]),
        ("Other creatures you control can't attack.", ["", "a -> B"]),
    ],
)
def test_restrictions_and_requirements(text, expected):
    start = game(creature("a", text), creature("b", size="3/3"), theirs=[land("wood")])
    assert attacks(start) == expected


def test_the_creature_under_more_requirements_is_the_one_that_attacks():
    must = "~ attacks each combat if able."
    rage = aura("rage", "Enchanted creature attacks each combat if able.", "b")
    limit = enchantment("limit", "No more than one creature can attack each combat.")
    start = game(creature("a", must), creature("b", must), rage, limit)
    assert attacks(start) == ["b -> B"]
    assert codes(start, "attack a -> B") == ["requirements.attack"]


def test_a_goaded_creature_attacks_someone_else_if_it_can():
    def goaded(**more):
        start = game(creature("a"), B={"hand": [instant("jeer", "Goad target creature.")]}, priority="B", **more)
        return resolved(start, "jeer -> [a]")

    assert attacks(goaded(C={"battlefield": [walker("fenn")]})) == ["a -> C"]
    assert attacks(goaded()) == ["a -> B"]


def test_you_in_a_rule_is_the_controller_of_its_source():
    vow = aura("vow", "Enchanted creature can't attack you or planeswalkers you control.", "a")
    assert attacks(game(creature("a"), theirs=[vow, walker("fenn")], C={})) == ["", "a -> C"]


def test_an_effect_can_name_whom_to_attack():
    taunt = sorcery("taunt", "Target creature attacks target opponent this turn if able.")
    assert attacks(resolved(game(creature("a"), hand=[taunt], C={}), "taunt -> [a] [C]")) == ["a -> C"]


def test_a_tax_is_paid_for_all_attackers_together():
    start = game(*map(creature, "abc"), *map(land, "vwxyz"), theirs=[enchantment("toll", TOLL), walker("fenn")])
    assert legalplay.attacks(start).count == 3**3 - 1
    assert codes(start, "attack a -> B, b -> B, c -> B") == ["cost.unpayable"]
    assert len(tapped(legalplay.apply(start, "attack a -> B, b -> B, c -> fenn"), *"vwxyz")) == 4


def test_an_attacker_cannot_also_tap_for_its_tax():
    elf = creature("elf", "{T}: Add {G}.")
    assert attacks(game(creature("a"), elf, land("x"), theirs=[enchantment("toll", TOLL)])) == ["", "a -> B"]


def test_nobody_has_to_pay_to_obey_a_requirement():
    eager = creature("a", "~ attacks each combat if able.")
    assert attacks(game(eager, land("x"), land("y"), theirs=[enchantment("toll", TOLL)])) == ["", "a -> B"]


def test_a_tax_that_a_spell_lays_down_lasts_as_long_as_it_says():
    truce = instant(
        "truce",
        "Until your next turn, creatures can't attack you"
        " unless their controller pays {2} for each of those creatures.",
    )
    start = resolved(game(creature("a"), B={"hand": [truce]}, priority="B"), "truce")
    assert attacks(start) == [""]
    assert life(fought(fought(start, to="upkeep"), "attack", "attack a -> B"), "B") == 18


def test_exerting_is_a_choice_that_triggers_and_costs_an_untap():
    text = "You may exert ~ as it attacks. When you do, it deals 2 damage to target creature an opponent controls."
    start = game(creature("a", text), theirs=[creature("x")])
    assert fought(start, "attack a -> B").describe("x")["zone"] == "battlefield"
    after = fought(start, "attack a -> B", exert=True)
    assert after.describe("x")["zone"] == "graveyard"
    assert tapped(fought(after, "attack", "attack"), "a") == ["a"]


def test_ninjutsu_attacks_what_the_returned_creature_did():
    ninja = creature("ninja", "Ninjutsu {G}\nWhenever ~ attacks, you gain 5 life.", size="3/1", cost="{9}")
    start = game(creature("a"), land("x"), hand=[ninja], theirs=[walker("fenn", 5)])
    after = fought(resolved(fought(start, "attack a -> fenn", to="declare_blockers"), "ninja"))
    assert (after.describe("fenn")["counters"], life(after, "B"), life(after, "A")) == ({"loyalty": 2}, 20, 20)


def test_each_token_that_enters_attacking_has_its_own_defender():
    start = game(creature("a", "Mobilize 2"), C={})
    after = fought(start, "attack a -> B", defender=["B", "C"])
    assert (life(after, "B"), life(after, "C")) == (17, 19)
    assert len(fought(after, to="upkeep").to_dict()["players"]["A"]["battlefield"]) == 1


@pytest.mark.parametrize(
    ("text", "count"),
    [("Banding by moonlight", 2), ("~ can't attack while the moon is full.", 2), ("~ attacks at dawn if able.", None)],
)
def test_unread_text_that_could_matter_makes_an_attack_unknown(text, count):
    start = game(creature("a", text), creature("b"))
    space = legalplay.attacks(start)
    assert list(space.unknown) == ["a"]
    assert legalplay.check(start, "attack a -> B").status == "unknown"
    assert legalplay.check(start, "attack b -> B").status == ("legal" if count else "unknown")
    assert (space.count == count) if count else (not space.is_lower_bound and played(start).unknown)


def test_unread_text_that_could_not_matter_leaves_an_attack_known():
    moody = creature("a", "~ can't attack while the moon is full.", tapped=True)
    shy = creature("b", "~ can't block while the moon is full.")
    assert attacks(game(moody, shy, card("c", "Artifact", "Whenever the moon rises, draw a card."))) == ["", "b -> B"]


def test_the_builder_has_no_dead_end():
    start = game(creature("a", "~ can't attack alone."), creature("b"))
    first = agents.declare(legalplay.attacks(start))
    assert [(option.value, option.count) for option in first.options] == [(None, 2), ("B", 1)]
    assert str(first.choose("B").play) == "attack a -> B, b -> B"


@pytest.mark.parametrize("text", ["You can't be attacked by the unworthy.", "The unworthy can't attack you."])
def test_unread_text_that_shields_a_defender_makes_an_attack_unknown(text):
    assert legalplay.check(game(creature("a"), theirs=[enchantment("ward", text)]), "attack a -> B").status == "unknown"
