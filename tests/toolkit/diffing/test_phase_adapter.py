"""The reference adapter, against phase-python itself. The cards are invented, and it reads their text."""

import importlib.util
import json
import shlex
import sys

import pytest

from tests.paths import ROOT

from .harness import diff
from .test_comparing import magic

pytestmark = pytest.mark.skipif(not importlib.util.find_spec("phase"), reason="phase-python is in the bench extra")

ADAPTER = shlex.join([sys.executable, str(ROOT / "examples/phase_adapter")])
RESPONSE = {
    "position": magic(
        {"hand": ["Stray Spark"], "battlefield": ["Mountain"]},
        {"hand": ["Sudden Bark"], "battlefield": ["2 Forest", "Bramble Badger"]},
    ),
    "steps": [
        {"illegal": "stray-spark -> [mountain]"},
        {"play": "stray-spark -> [bramble-badger]"},
        {"priority": "B"},
        {"play": "sudden-bark -> [bramble-badger]"},
        {"resolve": "resolved"},
        {"resolve": "resolved"},
    ],
}
TRAMPLE = {
    "position": magic({"battlefield": ["Millpond Ox"]}, {"battlefield": ["Bramble Badger"], "library": ["Forest"]}),
    "steps": [
        {
            "run": [
                "attack millpond-ox -> B",
                "block bramble-badger -> [millpond-ox]",
                "damage millpond-ox -> [bramble-badger:3, B:2]",
            ],
            "to": {"turn": 2, "phase": "main1"},
        }
    ],
}
IDLE_COMBAT = {
    "position": magic({"hand": ["Stray Spark"], "battlefield": ["Mountain"]}),
    "steps": [{"run": [], "to": {"turn": 1, "phase": "main2"}}],
}


def test_it_agrees_on_a_response_and_a_combat_and_a_real_fault_shows(capsys, write):
    path = write([RESPONSE, TRAMPLE, IDLE_COMBAT], "cases.json")
    status, output, _ = diff(capsys, "--engine", ADAPTER, "--positions", path, "--json")
    report = json.loads(output)
    assert (status, report["scenarios_compared"], report["resolutions_compared"]) == (1, 3, 2)
    assert report["answered"]["advance"] > 15
    # 508.2 gives priority in the declare attackers step, whether or not anything attacks.
    assert [each["cause"] for each in report["differences"]] == ["declare_attackers, priority skipped"]
