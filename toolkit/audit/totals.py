"""The sum of the results so far. It does not depend on their order, nor grow with the number of positions."""

from collections import Counter
from collections.abc import Mapping

from msgspec import json

from .plan import Finding, Result


class Totals:
    def __init__(self) -> None:
        self._sum = Result()
        self.rows = self._sum.rows
        self.errors = self._sum.errors
        self.examples = self._sum.examples
        self.findings: dict[tuple[str, str, str], Finding] = {}

    def add(self, result: Result) -> None:
        for card, measures in result.counts.items():
            for measure, values in measures.items():
                for value, times in values.items():
                    self._sum.count(card, measure, value, times)
        self.add_games(result)
        self.rows.update(result.rows)
        for card, error in result.errors.items():
            self.errors[card] = min(error, self.errors.get(card, error))
        for finding in result.findings:
            key = (finding.kind, finding.card, finding.part)
            self.findings[key] = max(self.findings.get(key, finding), finding, key=_strength)

    def add_games(self, other: "Result | Totals") -> None:
        result = other._sum if isinstance(other, Totals) else other
        for name, values in result.tallies.items():
            for value, times in values.items():
                self._sum.tally(name, value, times)
        for name, game in result.examples.items():
            self._sum.example(name, game)

    def tally(self, name: str) -> Counter[str]:
        return Counter(self._sum.tallies.get(name, {}))

    def tallies(self, prefix: str) -> list[tuple[str, Counter[str]]]:
        """Return those whose names begin alike, each under the rest of its name."""
        names = sorted(name for name in self._sum.tallies if name.startswith(prefix))
        return [(name.removeprefix(prefix), self.tally(name)) for name in names]

    def values(self, card: int, measure: str) -> Mapping[str, int]:
        return self._sum.counts.get(card, {}).get(measure, {})


def _strength(finding: Finding) -> tuple[int, bytes]:
    return finding.score, json.encode(finding, order="sorted")
