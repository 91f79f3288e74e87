"""Collect the cases of one card, and what became of each goal."""

import re
from collections.abc import Iterable
from typing import Any

from ..games.common.fixtures.preconditions import Step
from ..model.cards import Card
from ..model.formats.saving import card_reference
from .cases import COVERED, NOT_FOUND, UNREACHABLE, Case, Coverage, Edges

LONGEST_NAME = 110
_WORST_FIRST = (UNREACHABLE, NOT_FOUND, COVERED)


class CaseCollector:
    """`play` names the way to play the card that goals are now being filed under."""

    def __init__(self, card: Card) -> None:
        self.card, self.play = card, ""
        self._cases: dict[str, Case] = {}
        self._coverage: dict[tuple[str, str], Coverage] = {}

    def is_covered(self, goal: str) -> bool:
        known = self._coverage.get((self.play, goal))
        return known is not None and known.status == COVERED

    def file(self, goal: str, status: str, note: str) -> None:
        """Of a goal's results in several variants, keep the most hopeful: it is unreachable only if it is in all."""
        known = self._coverage.get((self.play, goal))
        if known is None or _WORST_FIRST.index(status) > _WORST_FIRST.index(known.status):
            self._coverage[self.play, goal] = Coverage(self.play, goal, status, note)

    def add(
        self, goal: str, kind: str, why: str, document: dict[str, Any], steps: Iterable[Step], rules: Iterable[str]
    ) -> str:
        """Add a case that covers a goal, and return its name."""
        words = re.findall(r"[^\W_]+", f"{self.card.name} {self.play} {goal}".lower())
        name = stem = "-".join(words)[:LONGEST_NAME].rstrip("-")
        number = 1
        while name in self._cases:
            number += 1
            name = f"{stem}-{number}"
        covers = (f"{self.play}: {goal}",)
        self._cases[name] = Case(name, kind, why, plain(document), tuple(map(plain, steps)), tuple(rules), covers)
        self.file(goal, COVERED, name)
        return name

    def edges(self) -> Edges:
        return Edges(self.card.name, tuple(self._cases.values()), tuple(self._coverage.values()))


def plain(value: Any) -> Any:
    """Return JSON values. A card becomes its name or, if it is invented, all that is printed on it."""
    if type(value) is str:
        return value
    if isinstance(value, Card):
        reference = card_reference(value)
        if isinstance(reference, str):
            return reference
        faces = [{key: printed for key, printed in face.items() if printed} for face in reference["faces"]]
        return {"name": value.name, "faces": faces}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return list(map(plain, value)) if isinstance(value, list | tuple) else value
