"""The link between an object and the cards that its abilities have exiled (607.2a)."""

from __future__ import annotations

from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter
from ....solver.contract.execution import Execution
from ..language.tags import ZONE_EXILE
from ..state.objects.trigger_instances import live_instances
from ..state.schema.keys import EXILED_WITH, LAST_KNOWN, WAS_EXILED_WITH
from .execution import update

_LINKING_WORDS = ("exiled with", "the exiled card")


class ExiledWithThis(Filter, frozen=True):
    """A file need not state the link, so finding none is certain only if no card in exile lacks one."""

    def select(self, context: Context, within: int) -> int:
        board = context.board
        exiled = {index: board.pieces[index].state for index in members(board.tags.get(ZONE_EXILE, 0))}
        key, id = _key(context), board.roster.ids[context.source] if context.source >= 0 else ""
        linked = mask_of(index for index, state in exiled.items() if state.get(key) == id)
        unlinked = mask_of(
            index for index, state in exiled.items() if not state.keys() & {EXILED_WITH, WAS_EXILED_WITH, "token"}
        )
        if not linked and (doubtful := unlinked & within & ~(1 << max(context.source, 0))):
            raise NotUnderstoodError("which cards were exiled with it", doubtful)
        return linked & within

    def __str__(self) -> str:
        return "exiled with this card"


def _key(context: Context) -> str:
    """An ability whose source has left speaks of the object that it was."""
    here = context.source >= 0 and context.board.pieces[context.source].zone in ("battlefield", "stack")
    return (
        EXILED_WITH
        if here and not (isinstance(context, Execution) and LAST_KNOWN in context.entry.state)
        else WAS_EXILED_WITH
    )


def link(run: Execution, cards: int) -> None:
    """Mark cards that have just been exiled, if the text of what exiled them could ask."""
    source = run.position.pieces[run.source] if run.source >= 0 else None
    if source is None or source.card is None:
        return
    if any(words in face.text.lower() for face in source.card.faces for words in _LINKING_WORDS):
        for index in members(cards & ~(1 << run.source)):
            update(run, index, {_key(run): source.id})


def detach_links(run: Execution, leaving: tuple[str, ...]) -> None:
    """Keep the links of permanents that leave apart from those that they will make if they return."""
    for index in members(run.board.tags.get(ZONE_EXILE, 0)):
        if (id := run.position.pieces[index].state.get(EXILED_WITH)) in leaving:
            update(run, index, {EXILED_WITH: None, WAS_EXILED_WITH: id})


def forget_links(run: Execution) -> None:
    """Drop the links that no permanent and no pending ability could still follow."""
    pieces, index_of = run.position.pieces, run.position.roster.index
    for index in members(run.board.tags.get(ZONE_EXILE, 0)):
        state = pieces[index].state
        if EXILED_WITH in state:
            holder = index_of.get(state[EXILED_WITH])
            if holder is None or pieces[holder].zone not in ("battlefield", "stack"):
                update(run, index, {EXILED_WITH: None})
        elif WAS_EXILED_WITH in state:
            pending = (*live_instances(run.position), *[piece.state for piece in pieces if piece.zone == "stack"])
            if all(each.get("source") != state[WAS_EXILED_WITH] for each in pending):
                update(run, index, {WAS_EXILED_WITH: None})
