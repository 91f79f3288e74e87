"""Permissions, prices and mana that hold only for some plays."""

import pytest

import legalplay
from tests.games.magic.fact_cards import OTHERS, later, start
from tests.games.magic.happening_cards import (
    Table,
    aimed,
    ids,
    listed,
    one_by_one,
    played_out,
)
from tests.stories import reloaded

EXILING = "{0}: Exile the top two cards of your library. "


@pytest.mark.parametrize(
    ("text", "plays", "left"),
    [
        ("Until end of turn, you may play one of those cards.", [], 2),
        ("Until end of turn, you may play one of those cards.", ["cast balm"], 0),
        ("You may play those cards for as long as you control ~.", ["cast balm"], 1),
        ("You may play those cards for as long as you control ~.", [aimed("slay", "it")], 0),
        ("You may play those cards this turn. A spell cast this way costs {1} more to cast.", [], 2),
        ("You may play those cards this turn. A spell cast this way costs {1} more to cast.", ["cast balm"], 0),
        ("During any turn you attacked with a Bear, you may play those cards.", [], 0),
    ],
)
def test_leave_to_play_cards_can_be_narrowed(text, plays, left):
    before = start(EXILING + text, A={"library": ["2 Balm"], "hand": ["Slay"], "battlefield": ["Dirt"]})
    after = one_by_one(before, {"source": "it"}, *plays)
    assert sum("balm" in play for play in listed(after)) == left


def test_leave_holds_in_a_turn_with_the_right_attack():
    before = start(
        EXILING + "During any turn you attacked with a Bear, you may play those cards.", A={"library": ["6 Balm"]}
    )
    assert "cast balm" in listed(later(played_out(before, {"source": "it"}), 3, "main2", attacking=[3]))


def test_an_activated_ability_runs_out_of_modes():
    before = start("{0}: Choose one that hasn't been chosen this turn —\n• You gain 1 life.\n• Scry 1.")
    after = played_out(before, {"source": "it", "modes": [1]})
    assert ([play.modes for play in legalplay.plays(after)], len(listed(later(after, 3))) >= 2) == ([(2,)], True)


@pytest.mark.parametrize(
    ("text", "can_pay"),
    [
        ("Whenever you tap a land for {C}, add an additional {C}.", True),
        ("Whenever you tap a land for {G}, add an additional {G}.", False),
        ("Whenever you tap a land for mana while you're the monarch, add an additional {G}.", False),
    ],
)
def test_more_mana(text, can_pay):
    pricey = {
        "id": "pricey",
        "card": {"name": "Pricey", "faces": [{"name": "Pricey", "cost": "{2}", "type": "Artifact"}]},
    }
    assert ("cast pricey" in listed(start(text, "Artifact", A={"battlefield": ["Dirt"], "hand": [pricey]}))) == can_pay


def test_mana_from_a_trigger_keeps_its_restriction():
    text = "When ~ enters, add {G}. You can't spend this mana to cast spells."
    assert listed(played_out(start(text, zone="hand", A={"hand": ["Dear"]}), "cast it")) == []


@pytest.mark.parametrize(
    ("text", "plays", "can_pay"),
    [
        ("{0}: The next spell you cast this turn has convoke.", [{"source": "it"}], True),
        ("{0}: The next spell you cast this turn has convoke.", [{"source": "it"}, "cast balm"], False),
        ("The first creature spell you cast each turn has convoke.", ["cast balm"], True),
        ("The first spell you cast each turn has convoke.", ["cast balm"], False),
        ("Each player can't cast more than one non-Elf spell each turn.\nSpells you cast have convoke.", [], True),
        (
            "Each player can't cast more than one non-Elf spell each turn.\nSpells you cast have convoke.",
            ["cast balm"],
            False,
        ),
    ],
)
def test_rules_for_one_spell(text, plays, can_pay):
    after = one_by_one(start(text, A={"hand": ["Balm", "Dear"]}), *plays)
    assert ("cast dear" in listed(reloaded(after, Table(It=text, **OTHERS).cards))) == can_pay


@pytest.mark.parametrize(("cost", "lands", "stays"), [("1", ["Dirt"], True), ("2", ["Dirt"], False), ("", [], False)])
def test_a_mana_cost_is_a_price(cost, lands, stays):
    table = Table(
        It=("Artifact", "At the beginning of your upkeep, sacrifice ~ unless you pay its mana cost.", {"cost": cost})
    )
    before = table(A={"battlefield": ["It", *lands], "library": ["3 Zap"]}, B={"library": ["3 Zap"]})
    assert ("it" in ids(later(before, 3), "A", "battlefield")) == stays


@pytest.mark.parametrize(("exiled", "can_pay"), [("Cub", True), ("Zap", False)])
def test_a_discount_for_each_shared_type(exiled, can_pay):
    text = "Spells you cast cost {1} less to cast for each card type they share with cards exiled with ~."
    before = start(text, A={"hand": ["Dear"], "exile": [{"card": exiled, "exiled_with": "it"}]})
    assert ("cast dear" in listed(before)) == can_pay
