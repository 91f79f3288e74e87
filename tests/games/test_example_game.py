"""A game from outside the package works from Python and from the command line."""

import subprocess
import sys

import legalplay
from legalplay import agents
from tests.paths import ROOT
from tests.walks import regatta_installed

FOLDER = ROOT / "examples/regatta"
POSITION = FOLDER / "position.yaml"


def test_plays_check_graph_and_the_tree(run):
    with regatta_installed():
        position = legalplay.load_position(POSITION)
        # Two small boats for the Whirlpool; one leak on either of two boats, or two shared in three ways.
        assert legalplay.plays(position).count == 2 + 2 + 3
        assert legalplay.check(position, "whirlpool -> [smuggler]").reasons[0].code == "targets.fogbound"
        watch = legalplay.Watch(position, "whirlpool -> [sloop]")
        assert watch.recheck(watch.position.update("sloop", leaks=0)).outcome == "failed"
        sent = agents.start(position).after("hailstorm x=2 -> [sloop:2]")
        assert sent.after(agents.PASS).after(agents.PASS).position.describe("sloop")["zone"] == "wrecks"
        assert run("check", POSITION, "launch barque")[0] == 1
        assert "size" in run("graph", POSITION, "whirlpool -> [sloop]")[1]


def test_the_script_is_the_command_line_with_one_more_game():
    command = [sys.executable, FOLDER / "regatta.py", "plays", POSITION, "--count"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "7\n"
    assert len((FOLDER / "regatta.py").read_text(encoding="utf-8").splitlines()) < 300
