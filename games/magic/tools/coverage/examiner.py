"""Find the clauses of a card that compile and yet do not work."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from .....model.cards import Card
from .....model.position import Position
from .....solver.contract.game import Clause
from ...text.clauses import clauses
from .accounting import unaccounted
from .running import failures
from .stage import STAGE


class MagicExaminer:
    stage: Mapping[str, Any] = STAGE

    def clauses(self, card: Card, stage: Position) -> list[Clause]:
        """Text that does not compile could stop the rest of its card from running, so such a card is not run."""
        found = clauses(card)
        if any(each.unread_declaration or each.unread_effect for each in found):
            return found
        faults = dict(unaccounted(card)) or dict(failures(card, stage))
        if faults and faults.keys().isdisjoint(each.text for each in found):
            faults = {found[0].text: next(iter(faults.values()))} if found else {}
        return [replace(each, unread_effect=(faults[each.text],)) if each.text in faults else each for each in found]
