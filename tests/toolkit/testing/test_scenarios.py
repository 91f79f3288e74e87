"""The scenario runner and the assertions: each can fail, and says why."""

import gzip
import json

import pytest
import yaml

import legalplay
from legalplay.testing import assert_count, assert_legal, assert_resolves, load_scenarios, run_scenario

POSITION = yaml.safe_load("""
game: magic
players:
  A:
    hand: [{id: spark, card: Stray Spark}, {id: ox, card: Millpond Ox}]
    battlefield: [{id: mountain, card: Mountain}]
  B:
    battlefield: [{id: badger, card: Bramble Badger}, {id: lynx, card: Fernshade Lynx}]
""")
CAST = "{play: 'spark -> [badger]'}"


def scenario(steps, **keys):
    return {"position": POSITION, "steps": yaml.safe_load(f"[{steps}]"), **keys}


def test_every_kind_of_step_can_pass():
    steps = f"""
        {{count: spark, is: 3}}, {{count: spark, is: 0, action: land}}, {{targets: spark, are: [badger, B, A]}},
        {{legal: {{source: spark, targets: [[B]]}}}}, {{illegal: ox, step: cost, code: cost.unpayable}},
        {CAST}, {{priority: B}}, {{zones: {{spark: stack, gone: null}}}}, {{update: lynx, with: {{tapped: true}}}},
        {{move: badger, to: hand}}, {{move: badger, to: battlefield, controller: A}},
        {{resolve: failed, failing: [target.stayed]}},
        {{objects: {{lynx: {{tapped: true, damage: 0}}, badger: {{controller: A, tapped: false}}}}}},
        {{players: {{A: {{life: 20, hand: 1, graveyard: 1, lands_played: 0}}}}}}
    """
    assert run_scenario(scenario(steps)).describe("spark")["zone"] == "graveyard"


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ("{count: spark, is: 4}", "expected 4 plays of spark, but found 3\n  cast spark -> [A]"),
        ("{count: ox, is: 1}", "costs {3}{G}{G}"),
        ("{count: spark, is: 3, action: activate}", "expected 3 activate plays"),
        ("{targets: spark, are: [A, B, badger, lynx]}", "lynx cannot: targets: Fernshade Lynx (lynx) has hexproof"),
        ("{targets: spark, are: [A, B]}", "badger can be a target"),
        ("{legal: 'spark -> [lynx]'}", "has hexproof (702.11b)"),
        ("{play: 'spark -> [lynx]'}", "the nearest legal play: cast spark"),
        ("{illegal: 'spark -> [B]'}", "but it is legal"),
        ("{illegal: 'spark -> [lynx]', step: cost}", "at the step 'cost'"),
        ("{illegal: 'spark -> [lynx]', code: targets.number}", "with the code 'targets.number'"),
        ("{unknown: 'spark -> [B]'}", "to be unknown, but it is legal"),
        (CAST + ", {move: badger, to: hand}, {resolve: resolved}", "failed: target.stayed on badger"),
        (CAST + ", {move: badger, to: hand}, {resolve: failed, failing: [target.targetable]}", "targetable to fail"),
        ("{zones: {spark: graveyard}}", "spark: expected 'graveyard', found 'hand'"),
        ("{objects: {lynx: {tapped: true}}}", "lynx.tapped: expected True"),
        (CAST + ", {objects: {mountain: {tapped: false}}}", "mountain.tapped: expected False, found True"),
        ("{players: {A: {hand: 1}}}", "A.hand: expected 1, found 2"),
    ],
)
def test_a_wrong_expectation_fails_with_its_step_and_reasons(steps, told):
    wrong = scenario(steps, name="mine", why="because")
    with pytest.raises(AssertionError) as failure:
        run_scenario(wrong)
    assert str(failure.value).startswith(f"mine, step {len(wrong['steps'])}: ")
    assert told in str(failure.value)
    assert str(failure.value).endswith("why: because")


def test_unknown_passes_for_nothing_else():
    cards = legalplay.load_cards({"name": "Odd", "cost": "0", "type": "Instant", "text": "Target gribbly dances."})
    position = {"game": "magic", "players": {"A": {"hand": ["Odd"]}, "B": {}}}
    run_scenario({"position": position, "steps": [{"unknown": "odd -> [B]"}]}, cards)
    for step in ({"legal": "odd -> [B]"}, {"illegal": "odd -> [B]"}, {"count": "odd", "is": 0}):
        with pytest.raises(AssertionError, match="gribbly"):
            run_scenario({"position": position, "steps": [step]}, cards)


def test_the_assertions_return_what_they_found():
    position = legalplay.load_position(POSITION)
    assert_count(position, 3)
    play = assert_legal(position, "spark -> [B]")
    assert assert_resolves(legalplay.apply(position, play)).position.describe("B")["life"] == 18


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ("", "steps: there are none"),
        ("{cuont: spark, is: 1}", "did you mean 'count'?"),
        ("{count: spark}", "steps[1]: the key 'is' is missing"),
        ("{count: spark, is: many}", "steps[1].is: expected a whole number"),
        ("{count: spark, is: 0, action: csat}", "did you mean 'cast'?"),
        ("{count: sprak, is: 0}", "steps[1]: no object or player has the id 'sprak'"),
        ("{legal: ox, priority: B}", "a step does one thing"),
        ("{illegal: ox, step: mana}", "steps[1].step: expected one of"),
        ("resolve", "steps[1]: expected a mapping"),
        ("{priority: B}, {resolve: resolved}", "steps[2]: there is nothing to resolve"),
        ("{objects: {lynx: {taped: false}}}", "unknown key 'taped'; did you mean 'tapped'?"),
        ("{players: {lynx: {life: 0}}}", "'lynx' is not one of the players"),
        ("{update: lynx, with: {taped: true}}", "did you mean 'tapped'?"),
    ],
)
def test_a_malformed_step_is_bad_input_and_never_passes(steps, told):
    with pytest.raises(legalplay.InputError) as error:
        run_scenario(scenario(steps))
    assert told in str(error.value)


def test_files_may_be_yaml_json_or_json_lines(tmp_path):
    two = [scenario("{count: spark, is: 3}", name=name) for name in "ab"]
    lines = "\n\n".join(map(json.dumps, two)).encode()
    texts = {"a.yaml": yaml.dump(two).encode(), "a.json": json.dumps(two).encode(), "a.jsonl.gz": gzip.compress(lines)}
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text)
        assert load_scenarios(tmp_path / name) == two


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("a.yaml", "", ["a.yaml: the file is empty"]),
        ("a.yaml", "just words", ["a.yaml: expected a list of scenarios"]),
        ("a.yaml", "- name: a\n  steps: [\n", ["a.yaml, line 3"]),
        ("a.yaml", "- !!python/object:os.system x", ["a.yaml, line 1: the tag"]),
        (
            "a.yaml",
            "- {name: a, postion: {}, steps: [{legal: 3}]}\n- 4",
            ["1 (a): unknown key", "scenario 2: expected"],
        ),
        ("a.jsonl", '{"position": {}, "steps": [{"priority": "B"}]}\n{"position":', ["a.jsonl, line 2: not JSON"]),
    ],
)
def test_a_bad_file_is_explained_with_its_place(tmp_path, name, text, told):
    (tmp_path / name).write_text(text)
    with pytest.raises(legalplay.InputError) as error:
        load_scenarios(tmp_path / name)
    assert all(words in str(error.value) for words in told)


def test_the_shared_naruto_cases_pass(shared, naruto_cards):
    cases = load_scenarios(shared / "cases/naruto.yaml")
    assert len([run_scenario(case, naruto_cards) for case in cases]) > 50
