"""The pytest plugin, in a pytest of its own, and the optional libraries."""

import json
import os
import re
import subprocess
import sys
import tomllib

import yaml

from ...test_architecture import ROOT
from .test_scenarios import scenario

PLUGIN = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["entry-points"]["pytest11"]["legalplay"]


def python(folder, *arguments):
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COLUMNS": "200"}
    done = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    return done.stdout + done.stderr


def pytest_in(folder, files, *arguments):
    for name, text in files.items():
        (folder / name).write_text(text if isinstance(text, str) else yaml.dump(text))
    return python(folder, "-m", "pytest", "-p", PLUGIN, "-rA", "--continue-on-collection-errors", *arguments)


def test_scenario_files_become_tests_and_other_files_are_left_alone(tmp_path):
    right, wrong = scenario("{count: spark, is: 3}", name="right"), scenario("{legal: 'spark -> [lynx]'}", name="wrong")
    mine = {"game": "magic", "players": {"A": {"hand": ["Mine"]}, "B": {}}}
    files = {
        "burn.scenarios.yaml": [right, wrong, right, scenario("{count: nobody, is: 1}")],
        "test_own.jsonl": json.dumps({"name": "own", "position": mine, "steps": [{"count": "mine", "is": 1}]}),
        "test_slip.yml": yaml.dump([right]).replace("count:", "cuont:"),
        "data.yaml": [wrong],
        "test_api.yaml": "steps: [{position: 3}]",
        "test_broken.yaml": "{{ template",
        "cards.yaml": [{"name": "Mine", "cost": "0", "type": "Artifact"}],
        "pytest.ini": "[pytest]\nlegalplay_cards = cards.yaml",
        "test_fixture.py": "def test_pool(legalplay_cards):\n    assert legalplay_cards.find('magic', 'Mine')",
    }
    output = pytest_in(tmp_path, files)
    assert sorted(re.findall(r"^(PASSED|FAILED|ERROR) (\S+)", output, re.MULTILINE)) == [
        ("ERROR", "test_slip.yml"),
        ("FAILED", "burn.scenarios.yaml::scenario-4"),
        ("FAILED", "burn.scenarios.yaml::wrong"),
        ("PASSED", "burn.scenarios.yaml::right"),
        ("PASSED", "burn.scenarios.yaml::right-3"),
        ("PASSED", "test_fixture.py::test_pool"),
        ("PASSED", "test_own.jsonl::own"),
    ]
    assert "Fernshade Lynx (lynx) has hexproof (702.11b)" in output
    assert "test_slip.yml, scenario 1 (right): steps[1]: expected one of the keys" in output
    assert "burn.scenarios.yaml: scenario-4: steps[1]: no object or player has the id 'nobody'" in output
    assert "running.py" not in output


def test_a_file_on_the_command_line_is_collected_and_a_bad_card_file_is_explained(tmp_path):
    files = {"cases.yaml": [scenario("{count: spark, is: 3}")]}
    output = pytest_in(tmp_path, files, "cases.yaml", "--legalplay-cards=absent.json")
    assert "1 failed" in output
    assert "absent.json: no such file" in output
    assert "plugin.py" not in output


def test_loading_the_plugin_reads_no_game_and_no_slow_library(tmp_path):
    slow = ["legalplay.games.magic", "legalplay.games.naruto", "hypothesis", "networkx", "rich", "typer"]
    assert python(tmp_path, "-c", f"import sys, {PLUGIN}; print(set(sys.modules) & set({slow}))") == "set()\n"


def test_the_runner_needs_neither_pytest_nor_hypothesis(tmp_path):
    code = f"""
import sys
sys.modules["pytest"] = sys.modules["hypothesis"] = None
import legalplay
assert not any(name.startswith(("legalplay.testing", "legalplay.diffing")) for name in sys.modules)
from legalplay.testing import run_scenario
print(run_scenario({scenario("{count: spark, is: 3}")}))
try:
    import legalplay.testing.strategies
except ImportError as error:
    print(error)
"""
    ran, told = python(tmp_path, "-c", code).splitlines()
    assert ran.startswith("<Position magic")
    assert told.endswith('pip install "legalplay[testing]"')
