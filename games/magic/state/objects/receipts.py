"""What a payment leaves on record for later text to read: the mana spent, and the objects as they last were."""

import re
from typing import Any

from .....model.amounts import Amount, Stat
from .....model.bits import members
from .....model.conditions import Condition
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.filters import Bound, Filter
from .....model.position import STACK, Piece, Position
from .....model.records import EMPTY, Record
from ...language.abilities import Ability
from ...language.mana import COLORS, braced, unbraced
from ...language.tags import KIND_SPELL
from ..schema.keys import RECEIPT, TOKEN, TRIGGER
from .last_known import recall, snapshot

READS_MANA = re.compile(r"\bspent\b|\bsunburst\b|\busing mana\b|\bcompleated\b", re.IGNORECASE)
MANA_MAKERS = "mana from"  # among a receipt's objects: the source of each mana


def spent_objects(position: Position, entry: Piece) -> dict[str, int]:
    """Return the objects that paid for a stack entry and still exist, under "sacrificed", "exiled" and so on."""
    objects = entry.state.get(RECEIPT, EMPTY).get("objects", EMPTY)
    return {verb: position.roster.mask(tuple([each["id"] for each in objects[verb]])) for verb in objects}


def _receipt(context: Context) -> Record:
    entry: Piece | None = getattr(context, "entry", None)
    receipt: Record = EMPTY if entry is None else entry.state.get(RECEIPT, EMPTY)
    return receipt


class _AsSpent(Context):
    """A context in which one object, whatever its index, is what a receipt says that it was."""

    def __init__(self, context: Context, known: Record) -> None:
        super().__init__(context.board, context.source, context.controller)
        self._characteristics = recall(known["was"])

    def having(self, tag: str, within: int) -> int:
        self._trust(tag.partition(":")[0])
        return within if tag in self._characteristics.tags else 0

    def value(self, attribute: str, index: int) -> Any:
        self._trust(attribute)
        return self._characteristics.values.get(attribute)

    def _trust(self, attribute: str) -> None:
        if f"doubt:{attribute}" in self._characteristics.tags:
            raise NotUnderstoodError(f"the last known {attribute} of what was paid")


def _as_spent(context: Context, participle: str) -> list[Context] | None:
    """Return a view of each object so spent, or None if the word is about the effect and not the cost."""
    objects = _receipt(context).get("objects", EMPTY)
    if participle not in objects:
        return None
    views: list[Context] = []
    for known in objects[participle]:
        index = context.board.roster.index.get(known["id"])
        if participle == "tapped" and index is not None and context.board.pieces[index].zone == "battlefield":
            known = Record(was=snapshot(context.board, index))
        views.append(_AsSpent(context, known))
    return views


class SpentStat(Amount, frozen=True):
    """The total of an attribute over "the sacrificed creature" or the like."""

    attribute: str
    participle: str
    otherwise: Filter | None = None  # what the words mean if the cost spent nothing

    def evaluate(self, context: Context) -> int:
        views = _as_spent(context, self.participle)
        if views is None:
            return Stat(self.attribute, self.otherwise or Bound(self.participle)).evaluate(context)
        return sum(view.value(self.attribute, 0) or 0 for view in views)

    def __str__(self) -> str:
        return f"the {self.attribute.replace('_', ' ')} of what was {self.participle}"


class SpentWas(Condition, frozen=True):
    participle: str
    quality: Filter
    otherwise: Filter | None = None

    def holds(self, context: Context) -> bool:
        views = _as_spent(context, self.participle)
        if views is None:
            return bool(self.quality.select(context, (self.otherwise or Bound(self.participle)).find(context)))
        return any(self.quality.select(view, 1) for view in views)

    def __str__(self) -> str:
        return f"what was {self.participle} was [{self.quality}]"


class CountersRemoved(Amount, frozen=True):
    def evaluate(self, context: Context) -> int:
        count: int | None = context.bound.get("counters removed", _receipt(context).get("counters"))
        if count is None:
            raise NotUnderstoodError("how many counters were removed")
        return count

    def __str__(self) -> str:
        return "the number of counters removed"


class ManaSpent(Amount, frozen=True):
    """How much mana of a type (any, if "") was spent to cast a spell, or with `colors` how many colours."""

    spell: Filter
    letter: str = ""
    colors: bool = False

    def evaluate(self, context: Context) -> int:
        found = members(self.spell.find(context))
        piece = context.board.pieces[found[0]] if len(found) == 1 else None
        entry: Piece | None = getattr(context, "entry", None)
        state = EMPTY if piece is None else entry.state if entry is not None and entry.id == piece.id else piece.state
        if TOKEN in state or (piece is None and entry is not None and TOKEN in entry.state):
            return 0
        if piece is not None and piece.zone not in ("battlefield", STACK) and state is piece.state:
            was_in_play = context.having("kind:permanent", 1 << found[0]) | context.having(KIND_SPELL, 1 << found[0])
            if not was_in_play and TRIGGER not in (EMPTY if entry is None else entry.state):
                return 0  # it is about to enter without being cast
        if "mana" not in state.get(RECEIPT, EMPTY):
            raise NotUnderstoodError(str(self))
        letters = unbraced(state[RECEIPT]["mana"])
        if self.colors:
            return len(set(letters).intersection(COLORS))
        return letters.count(self.letter) if self.letter else len(letters)

    def __str__(self) -> str:
        what = "number of colours of mana" if self.colors else f"amount of {braced(self.letter) or 'mana'}"
        return f"the {what} spent to cast [{self.spell}]"


def reads_receipt(abilities: tuple[Ability, ...]) -> bool:
    """Say whether a permanent with these abilities must remember what was spent to cast it."""
    return any(READS_MANA.search(ability.text) for ability in abilities)


class ManaFrom(Amount, frozen=True):
    """How much of the mana that was spent to cast a spell came from sources that fit."""

    spell: Filter
    sources: Filter

    def evaluate(self, context: Context) -> int:
        total, entry = 0, getattr(context, "entry", None)
        for index in members(self.spell.find(context)):
            piece = context.board.pieces[index]
            receipt = (entry if entry is not None and entry.id == piece.id else piece).state.get(RECEIPT, EMPTY)
            if "mana" not in receipt and TOKEN not in piece.state:
                raise NotUnderstoodError(str(self))
            makers = receipt.get("objects", EMPTY).get(MANA_MAKERS, ())
            if len(makers) < len(unbraced(receipt.get("mana", ""))):
                raise NotUnderstoodError("which sources made the mana in the pool")
            for known in makers:
                stand_in = context.board.roster.index.get(known["id"], 0)
                total += bool(self.sources.select(_AsSpent(context, known), 1 << stand_in))
        return total

    def __str__(self) -> str:
        return f"the amount of mana from [{self.sources}] spent to cast [{self.spell}]"
