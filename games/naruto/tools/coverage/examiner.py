"""Find the clauses of a card that compile and yet do not work."""

from collections.abc import Mapping
from typing import Any

from .....model.cards import Card
from .....model.position import Position
from .....solver.contract.game import Clause
from ....common.examining import with_faults
from ...text.describing import clauses
from .running import failures
from .stage import STAGE


class NarutoExaminer:
    stage: Mapping[str, Any] = STAGE

    def clauses(self, card: Card, stage: Position) -> list[Clause]:
        return with_faults(clauses(card), lambda: dict(failures(card, stage)))
