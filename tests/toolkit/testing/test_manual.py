"""The examples of docs/testing.md and docs/scenarios.md do what they say."""

import re
import shlex
import sys

import pytest

from ...test_architecture import ROOT
from ..diffing.harness import diff
from .test_plugin import pytest_in

MANUAL = "".join((ROOT / f"docs/{name}.md").read_text(encoding="utf-8") for name in ("testing", "scenarios"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name, text in re.findall(r"^```\w+ file=(\S+)\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL):
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_command_prints_what_is_shown(folder, capsys):
    [(command, shown)] = re.findall(
        r"^```console\n\$ legalplay diff (.*?)\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL
    )
    arguments = [word.replace("python", shlex.quote(sys.executable)) for word in shlex.split(command)]
    assert diff(capsys, *arguments) == (1, shown, "")


def test_the_scenario_and_the_property_pass(folder):
    assert "2 passed" in pytest_in(folder, {}, "--hypothesis-seed=0", "-p", "_hypothesis_pytestplugin")
