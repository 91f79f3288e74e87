"""The steps of a scenario that count combat's moves, and that play on."""

import pytest
import yaml

import legalplay
from legalplay.testing import load_scenarios, run_scenario

POSITION = yaml.safe_load("""
game: magic
players:
  A:
    hand: [{id: spark, card: Stray Spark}, 8 Island]
    battlefield: [Mountain, {id: ox, card: Millpond Ox}]
  B: {life: 5, battlefield: [{id: badger, card: Bramble Badger}], library: [Forest]}
""")
FIGHT = "attack ox -> B, 'block badger -> [ox]'"


def run(steps):
    return run_scenario({"position": POSITION, "steps": yaml.safe_load(f"[{steps}]")})


@pytest.mark.parametrize(
    "steps",
    [
        "{attacks: 2}, {illegal: attack badger -> B, step: attackers}, {play: attack ox -> B}, {blocks: 2, player: B}",
        f"{{run: [{FIGHT}], to: {{turn: 1, phase: main2}}}}, {{players: {{B: {{life: 2}}}}}}, {{losers: []}}",
        f"{{run: [{FIGHT}], to: {{turn: 1, phase: combat_damage, kind: damage}}}},{{legal: 'damage ox -> [badger:5]'}}",
        "{run: [attack ox -> B], to: {turn: 9, phase: end}}, {losers: [B]}",
        "{run: ['spark -> [B]'], to: {turn: 1, phase: main1, stack: 1, player: B}}, {zones: {spark: stack}}",
        "{run: [{answer: [spark, island-3]}], to: {turn: 2, phase: draw}}, {zones: {spark: graveyard}}",
        "{update: ox, with: {counters: {+1/+1: 1}}}, {described: {ox: {power: 6, keywords: [trample]}}}",
    ],
)
def test_steps_that_hold(steps):
    assert run(steps).game == "magic"


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ("{attacks: 3}", "expected 3 attacks, but found 2"),
        ("{losers: [B]}", r"expected the losers to be \['B'\]"),
        ("{described: {ox: {power: 4}}}", "ox.power: expected 4, found 5"),
        ("{run: ['spark -> [mountain]'], to: {turn: 1, phase: end}}", "never made\n  targets: "),
        ("{run: [attack badger -> B], to: {turn: 1, phase: end}}", "not legal"),
        ("{run: [], to: {turn: 1, phase: combat_damage}}", "never came to"),
        ("{run: [], to: {turn: 1, phase: main2, time: 3}}", "never came to"),
        ("{play: 'spark -> [B]'}, {resolve: resolved, answers: [true]}", "fits no choice"),
    ],
)
def test_steps_that_fail_say_why(steps, told):
    with pytest.raises(AssertionError, match=told):
        run(steps)


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ("{run: []}", "'to' is missing"),
        ("{run: [], to: {turn: 1, phase: mian2}}", "main2"),
        ("{blocks: many}", "whole"),
    ],
)
def test_a_malformed_step_is_bad_input(steps, told):
    with pytest.raises(legalplay.LegalplayError, match=told):
        run(steps)


def test_the_shared_naruto_games_pass(shared, naruto_cards):
    scenarios = load_scenarios(shared / "cases/naruto-games.yaml")
    assert sum("run" in step for scenario in scenarios for step in scenario["steps"]) > 5
    for scenario in scenarios:
        run_scenario(scenario, naruto_cards)
