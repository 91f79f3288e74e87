"""A player's view as numbers: a header, then one row for each place that an object can hold."""

import zlib
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..games.common.observer import Observer
from ..games.common.registry import game_named
from ..model.board import Characteristics
from ..model.edits import stack_of
from ..solver.analysis.move_steps import ANSWER, PartialMove
from .layout import Layout, Table
from .tree import Node

Numbers = NDArray[np.float32]

_KINDS = ("priority", "trigger", "choice", "over")
_STEPS = (
    "source", "action", "face", "ability", "user", "modes", "alternative", "replaces", "additional", "x", "targets",
    "distribution", ANSWER,
)  # fmt: skip
_SO_FAR = ("action", "face", "ability", "modes", "alternative", "additional", "x")
_MARKS = ("source", "user", "replaces", "targets", "distribution", ANSWER)
_COLUMNS = (
    "present", "hidden", "card", "side", "targeted_by", "used_by", "subject", *(f"chosen:{step}" for step in _MARKS),
)  # fmt: skip
_EXACT = 2**24  # float32 holds every whole number up to this


def code_of(word: str) -> int:
    """Return a number from 1 that stands for a word in every run, for use as a key of an embedding."""
    return zlib.crc32(word.encode(errors="replace")) % (_EXACT - 1) + 1


class ObservationEncoder:
    """`header` and `columns` name the numbers. The rows follow the order of the actions that choose objects."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.header = (
            "own_turn", "to_act", "passes", "question", "slot",
            *(f"phase:{phase}" for phase in game_named(layout.game).schema.phases),
            *(f"kind:{kind}" for kind in _KINDS),
            *(f"step:{step}" for step in _STEPS),
            *(f"chosen:{step}" for step in _SO_FAR),
            *(f"{layout.side_name(side)} {zone}" for side in range(layout.seats) for zone in layout.zones),
        )  # fmt: skip
        self.columns = (*_COLUMNS, *layout.observer.links, *layout.observer.features)
        self.size = len(self.header) + (len(layout.names) - layout.first_object) * len(self.columns)
        self._place = {name: place for place, name in enumerate(self.header)}
        self._column = {name: place for place, name in enumerate(self.columns)}

    def observe(self, node: Node, table: Table | None, stage: PartialMove | None) -> Numbers:
        """`stage` is the viewer's move so far, if it is theirs. A position that has outgrown the rows has no table."""
        numbers = np.zeros(self.size, np.float32)
        numbers[self._place[f"kind:{node.kind if table else 'over'}"]] = 1
        if table is None:
            return numbers
        for name, value in (*self._facts(node, table), *(self._progress(node, stage) if stage else ())):
            numbers[self._place[name]] += value
        rows = numbers[len(self.header) :].reshape(-1, len(self.columns))
        self._fill(rows, table)
        for id, column, value in (*self._relations(table), *(_marks(stage) if stage else ())):
            if id in table.rows:
                rows[table.rows[id], self._column[column]] += value
        return numbers

    def _facts(self, node: Node, table: Table) -> Iterator[tuple[str, int]]:
        position = table.position
        yield from (("own_turn", position.active == table.viewer), ("passes", node.passes))
        yield f"phase:{position.phase}", 1
        for (player, zone), size in Counter((piece.controller, piece.zone) for piece in position.pieces).items():
            if zone in self._layout.zones:
                yield f"{self._layout.side_name(table.sides[player])} {zone}", size

    def _progress(self, node: Node, stage: PartialMove) -> Iterator[tuple[str, int]]:
        yield from (("to_act", 1), (f"step:{stage.step}", 1))
        yield "question", code_of(node.choice.kind) if node.choice else 0
        yield "slot", stage.subject if isinstance(stage.subject, int) else 0
        for step, _, value in stage.chosen:
            if step in _SO_FAR and value is not None:
                number = value if isinstance(value, int) else 1 if step == "additional" else code_of(value)
                yield f"chosen:{step}", 4 ** (number - 1) if step == "modes" else number

    def _fill(self, rows: Numbers, table: Table) -> None:
        observer, board = self._layout.observer, table.position.board
        first_feature = len(self.columns) - len(observer.features)
        for id, number in table.rows.items():
            index, row, hidden = board.roster.index[id], rows[number], id in table.hidden
            piece = board.pieces[index]
            card = 0 if hidden or piece.card is None else code_of(piece.card.id or piece.card.name)
            row[:4] = 1, hidden, card, table.sides[piece.controller]
            if not hidden or piece.zone in observer.masking_zones:
                row[first_feature:] = _measured(observer, board.characteristics[index])
                for link in observer.links:
                    if (other := observer.linked(board, index, link)) in table.rows:
                        row[self._column[link]] = table.rows[other] + 1

    def _relations(self, table: Table) -> Iterator[tuple[str, str, int]]:
        """Give each object the place, from 1 at the top, of the first stack entry that targets it or that uses it."""
        found: dict[tuple[str, str], int] = {}
        for place, entry in enumerate(reversed(stack_of(table.position)), 1):
            state = entry.state
            for id in {id for slot in state.get("targets", ()) for id in slot}.difference(state.get("departed", ())):
                found.setdefault((id, "targeted_by"), place)
            for id in filter(None, map(state.get, ("source", "user"))):
                found.setdefault((id, "used_by"), place)
        return ((id, column, place) for (id, column), place in found.items())


def _marks(stage: PartialMove) -> Iterator[tuple[str, str, int]]:
    if isinstance(stage.subject, str):
        yield stage.subject, "subject", 1
    for order, (step, subject, value) in enumerate(stage.chosen, 1):
        if step == "distribution":
            yield str(subject), "chosen:distribution", value
        elif step in _MARKS and isinstance(value, str):
            slot_bit = 2 ** (subject - 1) if isinstance(subject, int) else 1
            yield value, f"chosen:{step}", order if step == ANSWER else slot_bit


@lru_cache(maxsize=8192)
def _measured(observer: Observer, characteristics: Characteristics) -> Numbers:
    return np.array([observer.measure(characteristics, feature) for feature in observer.features], np.float32)
