"""The rules of the house."""

import ast
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.paths import ROOT

LAYERS = ["model", "solver", "games", "toolkit"]
GAME_ROOMS = "language state events effects costs plays turn text formats tools game"
ROOMS = {
    "solver": "space contract search legality resolution analysis turn",
    "games/magic": GAME_ROOMS,
    "games/naruto": GAME_ROOMS,
    "games/magic/state": "schema objects abilities facts indexes layers timeline declaring",
}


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


@pytest.mark.parametrize(("folder", "rooms"), ROOMS.items())
def test_a_room_imports_only_from_those_before_it(folder, rooms):
    rooms, place = rooms.split(), tuple(folder.split("/"))
    present = {path.stem for path in (ROOT / folder).iterdir() if path.suffix == ".py" or any(path.glob("*.py"))}
    assert present - {"__init__"} == set(rooms)
    wrong = []
    for path in (ROOT / folder).rglob("*.py"):
        own = Path(path.relative_to(ROOT / folder).parts[0]).stem
        for module in imports(path):
            if module[: len(place)] == place and module[len(place)] in rooms[rooms.index(own) + 1 :]:
                wrong.append((str(path.relative_to(ROOT)), ".".join(module)))
    assert wrong == []


def sources(*layers):
    return [path for layer in layers for path in sorted((ROOT / layer).rglob("*.py"))]


def test_only_a_games_own_file_and_the_toolkit_import_inside_a_function():
    """A slow library may wait too, since no circle can run through one."""
    late = []
    for path in sources("model", "solver", "games"):
        functions = [each for each in ast.walk(ast.parse(path.read_bytes())) if isinstance(each, ast.FunctionDef)]
        inner = [each for function in functions for each in ast.walk(function) if isinstance(each, ast.ImportFrom)]
        late += [path.name for each in inner if each.level and path.name != "game.py"]
    assert late == []


def test_only_the_registry_and_the_extras_import_by_name():
    by_name = re.compile(r"import_module|resolve_name|__import__")
    found = {path.name for path in sources(*LAYERS) if by_name.search(path.read_text(encoding="utf-8"))}
    assert found <= {"registry.py", "extras.py", "players.py"}  # the last finds a user's own `module:function`


def test_no_folder_has_grown_past_about_twenty_files():
    sizes = Counter(path.parent for path in sources(*LAYERS) if path.name != "__init__.py")
    assert [str(folder.relative_to(ROOT)) for folder, size in sizes.items() if size > 24] == []


def test_what_the_games_share_imports_no_game():
    modules = [module for path in sources("games/common") for module in imports(path)]
    assert [module for module in modules if module[0] == "games" and module[1] != "common"] == []


@pytest.mark.parametrize(("game", "other"), [("magic", "naruto"), ("naruto", "magic")])
def test_one_game_never_imports_another(game, other):
    modules = [module for path in (ROOT / "games" / game).rglob("*.py") for module in imports(path)]
    assert [module for module in modules if module[:2] == ("games", other)] == []


@pytest.mark.parametrize("layer", ["model", "solver"])
def test_the_core_names_no_game(layer):
    words = re.compile(r"\b(magic|naruto|mana|chakra|jutsu|ninja)\b", re.IGNORECASE)
    assert [path.name for path in (ROOT / layer).rglob("*.py") if words.search(path.read_text(encoding="utf-8"))] == []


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
