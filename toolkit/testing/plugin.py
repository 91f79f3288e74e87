"""The pytest plugin: scenario files become tests. It loads in every pytest run, so it reads nothing until it must."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from ..cards.loading import cards_for
from ..model.errors import LegalplayError
from ..model.pool import CardPool
from ..terminal import plain
from .assertions import ExpectationError
from .runner import run_scenario
from .scenarios import load_scenarios

_SUFFIXES = (".yaml", ".yml", ".jsonl")
_TELLTALES = (
    rb"""\bposition["']?\s*:""",
    rb"""\bgame["']?\s*:""",
    rb"""\bplayers["']?\s*:""",
    rb"""\bsteps["']?\s*:""",
)
_SNIFFED_BYTES = 256 * 1024
_CARDS = pytest.StashKey[CardPool | LegalplayError]()


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "card files for legalplay's scenarios and its legalplay_cards fixture"
    parser.addini("legalplay_cards", about, type="paths")
    parser.getgroup("legalplay").addoption("--legalplay-cards", action="append", metavar="FILE", help=about)


def _cards(config: pytest.Config) -> CardPool:
    """Load the cards once. A failure is kept too, so that a large bad file is not read again for every test."""
    if _CARDS not in config.stash:
        given = [config.invocation_params.dir / name for name in config.getoption("legalplay_cards") or ()]
        try:
            config.stash[_CARDS] = cards_for([*config.getini("legalplay_cards"), *given])
        except LegalplayError as error:
            config.stash[_CARDS] = error
    cards = config.stash[_CARDS]
    if isinstance(cards, LegalplayError):
        pytest.fail(plain(cards), pytrace=False)
    return cards


@pytest.fixture(scope="session")
def legalplay_cards(pytestconfig: pytest.Config) -> CardPool:
    """legalplay's default cards, overridden by the files of the legalplay_cards setting and of --legalplay-cards."""
    return _cards(pytestconfig)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> "ScenarioFile | None":
    """Take `*.scenarios.yaml`, and a file that is named like a test or on the command line if it holds scenarios."""
    if file_path.suffix not in _SUFFIXES:
        return None
    offered = file_path.name.startswith("test_") or parent.session.isinitpath(file_path)
    if file_path.stem.endswith(".scenarios") or (offered and _holds_scenarios(file_path)):
        return ScenarioFile.from_parent(parent, path=file_path)
    return None


def _holds_scenarios(path: Path) -> bool:
    """Look at the text without parsing it, so that a scenario file with a slip in it is reported, not passed over."""
    try:
        with path.open("rb") as stream:
            head = stream.read(_SNIFFED_BYTES)
    except OSError:
        return False
    return all(re.search(telltale, head) for telltale in _TELLTALES)


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            scenarios = load_scenarios(self.path)
        except LegalplayError as error:
            raise self.CollectError(plain(error)) from None
        names: set[str] = set()
        for number, scenario in enumerate(scenarios, 1):
            name = " ".join(plain(scenario.get("name") or "").split()) or f"scenario-{number}"
            name = f"{name}-{number}" if name in names else name
            names.add(name)
            yield ScenarioItem.from_parent(self, name=name, scenario=scenario)


class ScenarioItem(pytest.Item):
    def __init__(self, *, scenario: dict[str, Any], **keys: Any) -> None:
        super().__init__(**keys)
        self.scenario = scenario
        self.extra_keyword_matches.update(filter(None, [scenario.get("kind")]))

    def runtest(self) -> None:
        run_scenario(self.scenario, _cards(self.config))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, ExpectationError):
            return f"{self.path}: {excinfo.value}"
        if isinstance(excinfo.value, LegalplayError):
            return "\n".join(plain(f"{self.path}: {self.name}: {line}") for line in str(excinfo.value).splitlines())
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
