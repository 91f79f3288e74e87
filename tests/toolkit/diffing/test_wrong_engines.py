"""`diff` catches every classic bug with the positions that it sends by default, and blames no right engine."""

import json
import re
import shlex
import sys
from copy import copy
from functools import cache
from itertools import tee

import pytest

import legalplay
from legalplay.cards.loading import starter_cards
from legalplay.cli.diff import DEALS
from legalplay.diffing import trials
from legalplay.diffing.reporting import as_dict
from legalplay.serving.session import Session
from legalplay.testing import load_scenarios, run_scenario

from .harness import command, compared, diff, scripted, starter
from .wrong_engines import BUGS

AS_PROCESSES = ("hexproof-ignored", "fizzled-spell-does-the-rest", "valid-ignored")


@cache
def default_trials(game):
    """What `diff --game GAME` sends, less the cases of effects. They are made once, and as far as is needed."""
    trial_sources = [trials.edge_cases(starter(game), starter_cards(), 0, False), trials.deals(starter(game), DEALS, 0)]
    return tee(trial for batch in trials.interleaved(trial_sources) for trial in batch.trials())[0]


def assert_small_and_true(difference, bug):
    assert difference["shrunk"] == "minimal"
    assert re.search(bug.sign, str(difference))
    position = legalplay.load_position(difference["scenario"]["position"])
    described = [position.describe(piece.id) for piece in position.pieces if piece.card]
    counted = [each for each in described if each["zone"] != "chakra" and "land" not in each.get("types", ())]
    assert len(counted) == difference["objects"] <= 6
    run_scenario(difference["scenario"])


@pytest.mark.parametrize("name", [name for name in BUGS if name not in AS_PROCESSES])
def test_a_bug_is_caught_and_shrunk(name):
    bug = BUGS[name]
    some = (trial for trial in copy(default_trials(bug.game)) if re.search(bug.where, f"{trial.origin} {trial.steps}"))
    run = compared(bug.session(), trials.TrialSource(1, [trials.Batch("", bug.game, lambda: some)]), stop_after=1)
    [difference] = as_dict(run)["differences"]
    assert_small_and_true(difference, bug)
    shrunk = difference["scenario"]["position"], difference["scenario"]["steps"]
    assert compared(bug.session(), scripted(shrunk), stop_after=1).differences
    assert not compared(Session(starter_cards()), scripted(shrunk)).differences


@pytest.mark.parametrize("name", AS_PROCESSES)
def test_a_bug_in_another_process_is_caught_and_shrunk(name, capsys, tmp_path):
    bug, saved = BUGS[name], tmp_path / "found.yaml"
    options = ["--game", bug.game, "--stop-after", 1, "--out", saved, "--json"]
    status, output, _ = diff(capsys, "--engine", command("wrong_engines.py", name), *options)
    [difference] = json.loads(output)["differences"]
    assert status == 1
    assert_small_and_true(difference, bug)
    assert load_scenarios(saved) == [difference["scenario"]]


def test_our_own_server_gets_a_clean_report(capsys):
    cards = ["Scatter Coals", "Step Behind the Curtain", "Undertow", "Raiden Bellringer"]
    serve = shlex.join([sys.executable, "-m", "legalplay", "serve"])
    status, output, _ = diff(capsys, *cards, "--engine", serve, "--edges", "--dealt", 4, "--exhaustive", 1, "--json")
    report = json.loads(output)
    assert (status, report["differences"], report["declined"], report["legalplay_errors"]) == (0, [], {}, [])
    assert min(report["answered"][operation] for operation in ("plays", "check", "apply", "resolve")) >= 10


def test_deals_of_all_the_starter_cards_get_a_clean_report():
    run = compared(Session(starter_cards()), trials.deals(list(starter_cards()), 5, seed=1))
    assert (run.differences, run.tally.declined, run.trials) == ([], {}, 40)
