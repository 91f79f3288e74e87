"""How a game proves that the text which it has compiled also works."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from msgspec.structs import replace

from ...model.cards import Card
from ...model.errors import NotUnderstoodError
from ...model.position import Position
from ...solver.contract.game import Clause


class Examiner(Protocol):
    stage: Mapping[str, Any]  # the file of a position, with cards in place of names

    def clauses(self, card: Card, stage: Position) -> list[Clause]:
        """Return a card's clauses. Those that fail when they are run have the reason as their unread effect."""


def fault_of(trial: Callable[[], object]) -> str:
    """Return the unknown or the exception that a trial ends in, if any."""
    try:
        trial()
    except NotUnderstoodError as error:
        return f"unknown when run: {error.text}"
    except Exception as error:
        return f"{type(error).__name__} when run: {error}"
    return ""


def with_faults(found: list[Clause], find: Callable[[], dict[str, str]]) -> list[Clause]:
    """Text that does not compile could stop the rest of its card from running, so such a card is not run."""
    if any(each.unread_declaration or each.unread_effect for each in found):
        return found
    faults = find()
    if faults and faults.keys().isdisjoint(each.text for each in found):
        faults = {found[0].text: next(iter(faults.values()))} if found else {}
    return [replace(each, unread_effect=(faults[each.text],)) if each.text in faults else each for each in found]
