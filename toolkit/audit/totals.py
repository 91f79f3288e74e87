"""The sum of the results so far. It does not depend on their order, nor grow with the number of positions."""

from collections.abc import Mapping

from msgspec import json

from .plan import Finding, Result


class Totals:
    def __init__(self) -> None:
        self._sum = Result()
        self.rows = self._sum.rows
        self.errors = self._sum.errors
        self.findings: dict[tuple[str, str, str], Finding] = {}

    def add(self, result: Result) -> None:
        for card, measures in result.counts.items():
            for measure, values in measures.items():
                for value, times in values.items():
                    self._sum.count(card, measure, value, times)
        self.rows.update(result.rows)
        for card, error in result.errors.items():
            self.errors[card] = min(error, self.errors.get(card, error))
        for finding in result.findings:
            key = (finding.kind, finding.card, finding.part)
            self.findings[key] = max(self.findings.get(key, finding), finding, key=_strength)

    def values(self, card: int, measure: str) -> Mapping[str, int]:
        return self._sum.counts.get(card, {}).get(measure, {})


def _strength(finding: Finding) -> tuple[int, bytes]:
    return finding.score, json.encode(finding, order="sorted")
