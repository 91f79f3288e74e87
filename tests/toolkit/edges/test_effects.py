"""Cases on both sides of the boundaries inside effects. Each must tell a card from one that is misprinted."""

import pytest

import legalplay
from benchmarks.edge_mutations import is_caught
from benchmarks.mutants import mutants, unchanged
from legalplay.cards.loading import starter_cards
from legalplay.edges import edges
from legalplay.testing import run_scenario

CREATURE = "Creature — Elk"
REVOLT = (
    "Destroy target creature if it has mana value 1 or less.\nDestroy that creature if it has mana value 5 or less "
    "instead if a permanent left the battlefield under your control this turn."
)
LANDFALL = (
    "You gain 2 life.\nIf you had a land enter the battlefield under your control this turn, you gain 5 life instead."
)
TUTOR = "Search your library for an Elk card, reveal it, put it into your hand, then shuffle."
REDIRECT = "Change a target of target spell or ability to ~"
MORE_LIFE = "If you would gain life, you gain that much life plus 1 instead."


def pool_of(text, type="Instant"):
    return legalplay.load_cards(
        {"name": "Trial", "cost": "1", "type": type, "text": text, "pt": "2/2" * (type == CREATURE)}
    )


def effect_cases(pool):
    return [case for case in edges(next(iter(pool))).cases if case.kind == "effect"]


def failures(cases, pool):
    for case in cases:
        try:
            run_scenario(case.to_dict(), pool)
        except (AssertionError, legalplay.LegalplayError):
            yield case.covers[0]


@pytest.mark.parametrize(
    ("type", "text", "right", "wrong", "goal"),
    [
        ("Instant", REVOLT, "5 or less", "4 or less", "condition: it is true"),
        ("Instant", REVOLT, "5 or less", "6 or less", "condition: it is false"),
        ("Instant", LANDFALL, "a land", "a creature", "effect: "),
        ("Instant", LANDFALL, "gain 2", "gain 3", "condition: it is false"),
        ("Instant", "You gain 1 life for each Elk you control.", " you control", " on the battlefield", "amount: "),
        ("Instant", "Target creature gets +1/+1 until end of turn.", "end of turn", "your next turn", "duration: "),
        ("Instant", "You may draw a card.", "You may draw", "Draw", "other choices"),
        ("Instant", TUTOR, "an Elk", "a creature", "near misses alone"),
        (CREATURE, f"{{1}}: {REDIRECT}.", REDIRECT, "Counter target spell or ability", "targets a creature"),
        (CREATURE, "Whenever another creature you control dies, draw a card.", " you control", "", "trigger: what it"),
        (CREATURE, "At the beginning of your upkeep, you gain 1 life.", "your upkeep", "each upkeep", "trigger: "),
        (CREATURE, "~ can't be blocked by creatures with power 2 or less.", "2 or", "3 or", "combat: it attacks"),
        (CREATURE, "{T}: Add {G}.", "{G}", "{G}{G}", "mana: "),
        ("Enchantment", MORE_LIFE, "plus 1", "plus 2", "replacement: life"),
        ("Enchantment", "Artifact spells you cast cost {1} less to cast.", " you cast", "", "an opponent's"),
    ],
)  # fmt: skip
def test_a_misprint_is_noticed_by_the_case_for_that_boundary(type, text, right, wrong, goal):
    cases = effect_cases(pool_of(text, type))
    assert list(failures(cases, pool_of(text, type))) == []
    assert goal in " ".join(failures(cases, pool_of(text.replace(right, wrong), type)))


def test_a_ninjas_text_is_tried_in_battle_and_the_cases_hold():
    cards = [card for card in starter_cards() if card.game == "naruto" and card.faces[0].text][::6]
    cases = [case for card in cards for case in edges(card).cases if case.kind == "effect"]
    assert any("combat: " in case.covers[0] for case in cases)
    assert list(failures(cases, starter_cards())) == []


def test_unread_text_gives_no_case_and_is_reported():
    found = edges(next(iter(pool_of("You gain 1 life.\nHum a tune backwards."))))
    assert not [case for case in found.cases if case.kind == "effect"]
    assert any(entry.goal.startswith("effect") and "not understood" in entry.note for entry in found.coverage)


def test_the_measure_tells_a_mutant_from_the_card():
    card = starter_cards().find("magic", "Sudden Bark")
    cases = edges(card).cases
    assert not is_caught(cases, unchanged(card))
    boosts = [mutant.card for mutant in mutants(card) if mutant.operator == "number" and "Boost" in mutant.place]
    assert [is_caught(cases, mutant) for mutant in boosts] == [True] * 4


@pytest.mark.parametrize(
    ("name", "goal"),
    [
        ("Fatal Push", "false that the number of permanents that left"),
        ("Searing Blaze", "false that the number of land permanents that entered"),
        ("Spellskite", "on a spell that targets a creature"),
        ("Cryptic Command", 'one target leaves for "target permanent"'),
    ],
)
def test_real_cards_get_the_cases_that_engines_get_wrong(magic_cards, name, goal):
    [case] = [case for case in edges(magic_cards.find("magic", name)).cases if goal in case.covers[0]]
    run_scenario(case.to_dict(), magic_cards)
