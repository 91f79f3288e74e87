"""Write cases as JSON Lines or as a pytest file, and coverage as a report."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from .cases import COVERED, NOT_FOUND, UNREACHABLE, Case, Edges

_PYTEST_HEAD = '''"""Written by `legalplay edges`. To test another engine, replace `run_scenario` with your own."""

import json

import pytest
from legalplay.testing import cards_for, run_scenario

CARD_FILES = {files!a}
LINES = ['''
_PYTEST_TAIL = """]
CASES = [json.loads(line) for line in LINES]


@pytest.fixture(scope="module")
def cards():
    return cards_for(CARD_FILES)


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case, cards):
    run_scenario(case, cards)"""


def json_lines(cases: Iterable[Case]) -> Iterator[str]:
    return (json.dumps(case.to_dict()) for case in cases)


def pytest_lines(cases: Iterable[Case], card_files: Sequence[Path]) -> Iterator[str]:
    """Yield the lines of a test module. A card's text enters it only inside string literals."""
    yield _PYTEST_HEAD.format(files=[str(path.resolve()) for path in card_files])
    yield from (f"    {line!a}," for line in json_lines(cases))
    yield _PYTEST_TAIL


def report(found: Edges) -> Iterator[str]:
    """Yield the lines of a coverage report: the totals, then each way to play the card with its goals."""
    tally = Counter(entry.status for entry in found.coverage)
    totals = ", ".join(f"{tally[status]} {status}" for status in (COVERED, UNREACHABLE, NOT_FOUND))
    yield f"{found.card}: {len(found.cases)} cases; goals: {totals}"
    order = list(dict.fromkeys(entry.play for entry in found.coverage))
    for play, entries in groupby(
        sorted(found.coverage, key=lambda entry: order.index(entry.play)), key=lambda entry: entry.play
    ):
        yield f"\n{play}"
        for entry in entries:
            yield f"  {entry.status:<12} {entry.goal}" + f" ({entry.note})" * (entry.status != COVERED)
