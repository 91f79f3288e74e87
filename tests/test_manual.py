"""The manual is true: its examples run, and what it points to exists."""

import doctest
import re
import shlex
from contextlib import suppress

import pytest
import yaml

import legalplay
from legalplay.cli import main
from tests.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def in_the_clone(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("name", ["README.md", "docs/python.md", "docs/magic-combat.md"])
def test_the_python_examples(name):
    examples = doctest.DocTestParser().get_doctest("".join(blocks(ROOT / name, "pycon")), {}, name, name, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 5
    assert result.failed == 0


@pytest.mark.parametrize("name", ["README.md", "docs/command-line.md"])
def test_the_commands_print_what_is_shown(name, capsys):
    sessions = re.split(r"^\$ legalplay ", "".join(blocks(ROOT / name, "console")), flags=re.MULTILINE)[1:]
    assert sessions
    for session in sessions:
        command, _, shown = session.partition("\n")
        with suppress(SystemExit):
            main(shlex.split(command))
        printed = capsys.readouterr().out
        assert doctest.OutputChecker().check_output(shown.strip(), printed.strip(), doctest.ELLIPSIS), printed


def test_the_positions_shown_load_and_have_the_plays_meant():
    shown = [legalplay.load_position(yaml.safe_load(it)) for it in blocks(ROOT / "docs/positions.md", "yaml")]
    assert [str(play) for play in legalplay.plays(shown[0])] == ["cast refusal -> [damp]"]
    assert shown[1].describe("whim")["zone"] == "hand"


def test_ci_runs_the_readme_s_test_command():
    (command,) = [block.split("&&")[-1].strip() for block in blocks(ROOT / "README.md", "sh") if "pytest" in block]
    assert command in (ROOT / ".ci/run").read_text().splitlines()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_tests_exist(page):
    text = page.read_text(encoding="utf-8")
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists()
        assert not heading or f"# {heading.replace('-', ' ')}\n" in linked.read_text("utf-8").lower().replace(",", "")
    tests = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("*.py"))
    assert [name for name in re.findall(r"`(test_\w+)`", text) if f"def {name}(" not in tests] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_named_files_exist(page):
    named = re.findall(
        r"`((?:model|solver|games|toolkit|tests|benchmarks|examples)/[\w/.-]*)`", page.read_text("utf-8")
    )
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_every_public_name_is_documented():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    functions = [name for name in legalplay.__all__ if name.islower()]
    assert [name for name in functions if f"{name}(" not in manual] == []
