import json
import os
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import legalplay
from tests.paths import ROOT
from tests.stories import run_command

SHARED = ROOT.parent / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the real cards and reference cases are not part of a clone")
    return SHARED


@pytest.fixture(scope="session")
def magic_cards():
    path = Path(os.environ.get("LEGALPLAY_ORACLE_CARDS", SHARED / "data/magic/oracle-cards.jsonl.gz"))
    if not path.is_file():
        pytest.skip("set LEGALPLAY_ORACLE_CARDS to Scryfall's Oracle Cards file to test on real cards")
    return legalplay.load_cards(path)


@pytest.fixture(scope="session")
def naruto_cards(shared):
    return legalplay.load_cards(shared / "data/naruto/cards.jsonl", shared / "cases/naruto-extra-cards.jsonl")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keep every test away from the pools that the user has installed."""
    folder = tmp_path / "legalplay-data"
    monkeypatch.setenv("LEGALPLAY_DATA", str(folder))
    return folder


@pytest.fixture
def run(capsys):
    return partial(run_command, capsys)


@pytest.fixture
def write(tmp_path):
    """Save text, bytes or JSON. The name has no useful suffix, so the format must be told from the content."""

    def save(content, name="cards.dat"):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
