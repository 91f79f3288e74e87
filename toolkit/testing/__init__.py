"""Test with legalplay: assertions that show their reasons, and scenario files. docs/scenarios.md is the manual.

Nothing here needs pytest or Hypothesis, except the modules `plugin` and `strategies`.
"""

from ..cards.loading import cards_for
from .assertions import assert_count, assert_illegal, assert_legal, assert_resolves, assert_targets
from .runner import run_scenario
from .scenarios import load_scenarios

__all__ = [
    "assert_count",
    "assert_illegal",
    "assert_legal",
    "assert_resolves",
    "assert_targets",
    "cards_for",
    "load_scenarios",
    "run_scenario",
]
