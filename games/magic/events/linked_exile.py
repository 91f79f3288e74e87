"""The link between an object and the cards that its abilities have exiled (607.2a)."""

from __future__ import annotations

import re
from typing import Any, ClassVar

from ....model.bits import mask_of, members
from ....model.board import Board
from ....model.context import Context
from ....model.effects import Effect
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter, This
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution
from ..language.tags import READS_LINKS, STATE_GRANTED_PLAY, STATE_TOKEN, ZONE_BATTLEFIELD, ZONE_EXILE
from ..state.objects.trigger_instances import live_instances
from ..state.schema.keys import (
    EXILED_WITH,
    GRANTED_PLAY,
    LAST_KNOWN,
    LINKS_KNOWN,
    PHASED_OUT,
    PLAYABLE,
    TOKEN,
    TRIGGER,
    WAS_EXILED_WITH,
)
from .execution import update

_LINKED = "linked cards"
WHILE_THE_SOURCE_STAYS = ("source_leaves", "source_changes_control")
_LINKING_WORDS = re.compile(
    r"exiled (with|card|creature)|card you exiled|exile another card with|hideaway|champion", re.IGNORECASE
)


class ExiledWithThis(Filter, frozen=True):
    """A file need not state the link, so finding none is certain only if no card in exile lacks one."""

    def select(self, context: Context, within: int) -> int:
        board = context.board
        exiled = {index: board.pieces[index].state for index in members(board.tags.get(ZONE_EXILE, 0))}
        key, id = _key(context), board.roster.ids[context.source] if context.source >= 0 else ""
        linked = mask_of(index for index, state in exiled.items() if state.get(key) == id)
        unlinked = _unlinked(board)
        is_sure = linked or (context.source >= 0 and context.value(LINKS_KNOWN, context.source))
        if not is_sure and (doubtful := unlinked & within & ~(1 << max(context.source, 0))):
            raise NotUnderstoodError("which cards were exiled with it", doubtful)
        return linked & within

    def __str__(self) -> str:
        return "exiled with this card"


class ExiledEarlier(Filter, frozen=True):
    """The cards that the cost exiled, or else those that another ability of the source did."""

    any_will_do: ClassVar[bool] = True  # to meet a condition, where there are several (607.3)

    def select(self, context: Context, within: int) -> int:
        paid: int = context.bound.get("exiled", 0) & ~This().find(context)
        if paid or not isinstance(context, Execution):
            return paid & within if paid else ExiledWithThis().select(context, within)
        # They are still "the exiled cards" once this resolution has moved them.
        if _LINKED not in context.bound:
            context.bound = context.bound | {_LINKED: ExiledWithThis().find(context)}  # type: ignore[assignment]
        found: int = context.bound[_LINKED] & within
        return found

    def __str__(self) -> str:
        return "the exiled card"


def _unlinked(board: Board) -> int:
    exiled = members(board.tags.get(ZONE_EXILE, 0))
    return mask_of(i for i in exiled if not board.pieces[i].state.keys() & {EXILED_WITH, WAS_EXILED_WITH, TOKEN})


def vouch_for_links(run: Execution, before: Board) -> None:
    """Note, as cards first reach an exile that left no doubt, that the permanents which ask know their own."""
    asking = before.tags.get(READS_LINKS, 0) & run.board.tags.get(ZONE_BATTLEFIELD, 0)
    if asking and not _unlinked(before):
        for index in members(asking):
            update(run, index, {LINKS_KNOWN: True})


def _key(context: Context) -> str:
    """An ability whose source has left speaks of the object that it was."""
    here = context.source >= 0 and context.board.pieces[context.source].zone in ("battlefield", "stack")
    return (
        EXILED_WITH
        if here and not (isinstance(context, Execution) and LAST_KNOWN in context.entry.state)
        else WAS_EXILED_WITH
    )


def link(run: Execution, cards: int, exiler: Context | None = None) -> None:
    """Mark cards that have just been exiled, if the text of what exiled them could ask."""
    by = run if exiler is None else exiler
    source = run.position.pieces[by.source] if by.source >= 0 else None
    if source is None or source.card is None or not cards:
        return
    texts = [face.text for face in source.card.faces] + [run.entry.state.get(TRIGGER, EMPTY).get("granted", "")]
    if run.board.tags.get(READS_LINKS, 0) >> by.source & 1 or any(map(_LINKING_WORDS.search, texts)):
        here = source.zone in ("battlefield", "stack") and (by is not run or LAST_KNOWN not in run.entry.state)
        for index in members(cards):
            update(run, index, {EXILED_WITH if here else WAS_EXILED_WITH: source.id})


def detach_links(run: Execution, leaving: tuple[str, ...]) -> None:
    """Keep the links of permanents that leave apart from those that they will make if they return."""
    for index in members(run.board.tags.get(ZONE_EXILE, 0)):
        if (id := run.position.pieces[index].state.get(EXILED_WITH)) in leaving:
            update(run, index, {EXILED_WITH: None, WAS_EXILED_WITH: id})
    if run.board.tags.get(STATE_GRANTED_PLAY):
        _end_grants(run, leaving)


def _end_grants(run: Execution, leaving: tuple[str, ...] = ()) -> None:
    """End the leave to play cards that lasts while a permanent stays, or stays under its player's control."""
    pieces, index_of = run.position.pieces, run.position.roster.index

    def is_over(grant: Record) -> bool:
        source = pieces[index_of[grant["source"]]] if grant["source"] in index_of else None
        if source is None or source.id in leaving or source.zone != "battlefield" or PHASED_OUT in source.state:
            return True
        return bool(grant["until"] == "source_changes_control" and source.controller != grant["player"])

    for index in members(run.board.tags[STATE_GRANTED_PLAY]):
        grants = pieces[index].state.get(PLAYABLE, ())
        left = tuple([grant for grant in grants if "source" not in grant or not is_over(grant)])
        if left != grants:
            update(run, index, {PLAYABLE: left, GRANTED_PLAY: bool(left)})


def forget_links(run: Execution) -> None:
    """Drop the links that no permanent and no pending ability could still follow."""
    if run.board.tags.get(STATE_GRANTED_PLAY):
        _end_grants(run)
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


class Crafted(Effect, frozen=True):
    """The return of a card with craft. It finds the cards that paid for that as if it had exiled them (702.167c)."""

    returning: Effect

    def perform(self, run: Any) -> None:
        materials = run.bound.get("exiled", 0) & run.board.tags.get(ZONE_EXILE, 0) & ~(1 << run.source)
        self.returning.perform(run)
        if run.board.tags.get(READS_LINKS, 0) >> run.source & 1:
            for index in members(materials & ~run.board.tags.get(STATE_TOKEN, 0)):
                update(run, index, {EXILED_WITH: run.position.roster.ids[run.source], WAS_EXILED_WITH: None})

    def __str__(self) -> str:
        return str(self.returning)
