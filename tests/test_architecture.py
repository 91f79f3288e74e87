"""The rules of the house."""

import ast
import os
import re
import subprocess
import sys

import pytest

from tests.paths import ROOT

LAYERS = ["model", "solver", "games", "toolkit"]


def imports(path):
    """Yield each module of the package that a file imports, as its parts below `legalplay`."""
    parts = path.relative_to(ROOT).parts[:-1]
    package = parts[1:] if parts[0] == "toolkit" else parts
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = (*package[: len(package) - node.level + 1], *(node.module.split(".") if node.module else ()))
            yield from ((*base, alias.name) for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_run_one_way(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    found = [(path.name, module) for path in (ROOT / layer).rglob("*.py") for module in imports(path)]
    assert found
    assert [pair for pair in found if pair[1][0] not in allowed] == []


@pytest.mark.parametrize(("game", "other"), [("magic", "naruto"), ("naruto", "magic")])
def test_one_game_never_imports_another(game, other):
    modules = [module for path in (ROOT / "games" / game).rglob("*.py") for module in imports(path)]
    assert [module for module in modules if module[:2] == ("games", other)] == []


@pytest.mark.parametrize("layer", ["model", "solver"])
def test_the_core_names_no_game(layer):
    words = re.compile(r"\b(magic|naruto|mana|chakra|jutsu|ninja)\b", re.IGNORECASE)
    assert [path.name for path in (ROOT / layer).glob("*.py") if words.search(path.read_text(encoding="utf-8"))] == []


def run(code, **environment):
    command = [sys.executable, "-c", f"import legalplay\nposition = legalplay.load_position('magic.yaml')\n{code}"]
    return subprocess.run(command, cwd=ROOT / "examples", env=os.environ | environment, capture_output=True, text=True)


def test_listing_fails_when_python_constraint_is_broken():
    broken = run("import constraint\nconstraint.Problem.getSolutions = None\nlist(legalplay.plays(position))")
    assert "TypeError" in broken.stderr
    assert "csp.py" in broken.stderr


def test_the_order_of_plays_does_not_depend_on_the_hash_seed():
    code = "for path in ('magic.yaml', 'naruto.yaml'): print(list(legalplay.plays(legalplay.load_position(path))))"
    first, second = (run(code, PYTHONHASHSEED=seed).stdout for seed in "12")
    assert "Play" in first
    assert first == second


def test_listing_imports_no_slow_library():
    listed = run(
        "import sys\nlegalplay.plays(position)\nprint({'networkx', 'rich', 'typer', 'numpy'} & set(sys.modules))"
    )
    assert listed.stdout.strip() == "set()"
