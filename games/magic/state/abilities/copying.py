"""Copy effects: an object's copiable values, and the exceptions that become part of them (707)."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from .....model.amounts import Amount, Number
from .....model.bits import members
from .....model.cards import Card, Face
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.filters import ANYTHING, Filter
from .....model.records import Record
from .....solver.contract.execution import Execution
from ...language.tags import STATE_FACE_DOWN
from ...language.tokens import own_names, with_tildes
from ...language.vocabulary import CARD_TYPES, SUPERTYPES, split_type_line
from ..objects.board import MagicCharacteristics, board_of
from ..objects.form import NO_WORDS, Form
from ..objects.last_known import COPIED, face_as_copied
from ..objects.printed_forms import as_prototype, face_form, face_number, room_form
from ..objects.stored_faces import card_showing, face_keys
from ..schema.keys import DISGUISED, FACE, PROTOTYPED
from .modifications import CHARACTERISTICS, ChangeTypes, Grant, Layer, Modification, SetBase, SetColors

THIS_ABILITY = "this ability"  # among granted texts, until the paragraph's own words take its place
_FACE_DOWN = Face("", "", "Creature", "", Record(power="2", toughness="2", colors=()))
_DEFINES_SIZE = re.compile(r"^.*'s (power|toughness) (is|and toughness are each) equal to.*\n?", re.MULTILINE)
_DEFINES_COLOR = re.compile(r"^Devoid\b.*\n?", re.MULTILINE)
_WHOLE_CARDS = ("transform", "modal_dfc", "flip", "split")


class CopyException(Modification, frozen=True):
    """A change that only a copy effect can make."""

    layer = Layer.COPY
    attributes = CHARACTERISTICS

    def made_to(self, face: Face) -> Face:
        return face


class Rename(CopyException, frozen=True):
    """With no `name`, it keeps the one that it has."""

    name: str = ""

    def fixed(self, context: Context) -> Modification:
        return self if self.name else Rename(context.value("name", context.source) or "")

    def made_to(self, face: Face) -> Face:
        return replace(_nameless(face), name=self.name)

    def __str__(self) -> str:
        return f"is named {self.name}" if self.name else "keeps its name"


class Costless(CopyException, frozen=True):
    def made_to(self, face: Face) -> Face:
        return replace(face, cost="")

    def __str__(self) -> str:
        return "has no mana cost"


class StartingLoyalty(CopyException, frozen=True):
    amount: Amount

    def fixed(self, context: Context) -> Modification:
        return StartingLoyalty(Number(self.amount.evaluate(context)))

    def made_to(self, face: Face) -> Face:
        return replace(face, fields=Record(face.fields | {"loyalty": str(self.amount)}))

    def __str__(self) -> str:
        return f"has starting loyalty {self.amount}"


class EntersWithCounters(CopyException, frozen=True):
    """Counters for a copy that has some `quality`. They are no part of its copiable values (707.9e)."""

    counters: tuple[tuple[str, Amount], ...]
    quality: Filter = ANYTHING

    def __str__(self) -> str:
        counters = " and ".join(f"{amount} {kind} counters" for kind, amount in self.counters)
        return f"enters with {counters}" + f" if it is [{self.quality}]" * (self.quality != ANYTHING)


class BecomeCopy(Modification, frozen=True):
    """A copy of an object. Once fixed it holds the `face` that is copied, and a Room's other `door`."""

    layer = Layer.COPY
    attributes = CHARACTERISTICS
    of: Filter | None = None
    face: Face | None = None
    door: Face | None = None
    exceptions: tuple[Modification, ...] = ()

    def fixed(self, context: Context) -> Modification:
        if self.of is None:
            return self
        originals = members(self.of.find(context))
        return copy_of(context, originals[0], self.exceptions) if originals else BecomeCopy()

    def apply(self, form: Form) -> Form:
        if self.face is None or form.card is None:  # being face down overrides a copy effect (708.10)
            return form
        card = card_showing(self.face, self.door)
        copied = face_form(card, 0) if self.door is None else room_form(card, form.unlocked)
        return replace(copied, granted_abilities=form.granted_abilities, unlocked=form.unlocked)

    def stored(self) -> dict[str, Any]:
        return {"copy": self.face and face_keys(self.face), "copy_door": self.door and face_keys(self.door)}

    def overwrites(self) -> bool:
        return True

    def __str__(self) -> str:
        exceptions = "".join(f", except that it {each}" for each in self.exceptions)
        return f"is a copy of {self.face.name if self.face else self.of}{exceptions}"


def copy_of(context: Context, index: int, exceptions: Sequence[Modification] = ()) -> BecomeCopy:
    """Return the effect by which a permanent copies an object."""
    card, number = copiable(context, index, exceptions)
    if card.layout == "split":
        return BecomeCopy(face=card.faces[0], door=card.faces[1])
    return BecomeCopy(face=card.faces[number])


def copiable(context: Context, index: int, exceptions: Sequence[Modification] = ()) -> tuple[Card, int]:
    """Return the copiable values of an object as it is, or last was (707.2): a card, and the face that shows."""
    card, number = _showing(context, index)
    if card.layout not in _WHOLE_CARDS:
        card, number = card_showing(card.faces[number]), 0
    if not exceptions:
        return card, number
    changes = [each.decided(context).fixed(context) for each in exceptions]
    faces = tuple([excepting(face, changes) for face in card.faces])
    return Card("magic", " // ".join(face.name for face in faces), faces, card.layout, inline=True), number


def _showing(context: Context, index: int) -> tuple[Card, int]:
    board = board_of(context)
    if isinstance(context, Execution):
        known = context.characteristics_of(index, "name")
    else:
        board.require_known("name", 1 << index)
        known = board.characteristics[index]
    values, printed = known.values, board.pieces[index].card
    if printed is None or STATE_FACE_DOWN in known.tags:
        return card_showing(replace(_FACE_DOWN, text="Ward {2}" * bool(values.get(DISGUISED)))), 0
    form = known.form if isinstance(known, MagicCharacteristics) else None
    if form is not None and form.card is not None and form.card != printed:
        return form.card, form.face
    if COPIED in values:
        return card_showing(face_as_copied(values[COPIED])), 0
    if values.get(PROTOTYPED) or values.get("alternative") == "prototype":
        small = as_prototype(face_form(printed, 0), printed.faces[0].text)
        sizes = {"power": str(small.power), "toughness": str(small.toughness), "colors": _in_order(small.colors)}
        return card_showing(replace(printed.faces[0], cost=small.cost, fields=Record(sizes))), 0
    return printed, 0 if printed.layout == "flip" else face_number(printed, values.get(FACE))


def _in_order(colors: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(colors, key="WUBRG".index))


def _nameless(face: Face) -> Face:
    names = own_names(face.name, "Legendary" in face.type_line) if face.name else ()
    return replace(face, text=with_tildes(face.text, names))


def type_line(words: Iterable[str]) -> str:
    words = tuple(words)
    main = [word for word in words if word in SUPERTYPES] + [word for word in words if word in CARD_TYPES]
    subtypes = [word for word in words if word not in main]
    return " — ".join(" ".join(part).title() for part in (main, subtypes) if part)


def as_lines(texts: Iterable[str]) -> str:
    return "\n".join(text[:1].upper() + text[1:] for text in texts if text)


def excepting(face: Face, exceptions: Sequence[Modification]) -> Face:
    """Return a face with some fixed changes. An ability that defined what is changed is not copied (707.9d)."""
    for change in exceptions:
        if isinstance(change, CopyException):
            face = change.made_to(face)
        elif isinstance(change, Grant):
            face = replace(face, text=as_lines((face.text, *change.texts)))
        elif isinstance(change, ChangeTypes):
            printed = Form(None, 0, (), "", 0, NO_WORDS, *split_type_line(face.type_line))
            form = change.apply(printed)
            words = (*sorted(form.supertypes), *sorted(form.types), *sorted(form.subtypes))
            face = replace(_nameless(face) if change.remove else face, type_line=type_line(words))
        elif isinstance(change, SetColors):
            colors = {*change.colors, *(face.fields.get("colors", ()) if change.keep else ())}
            fields = Record(face.fields | {"colors": _in_order(colors)})
            face = replace(face, fields=fields, text=_DEFINES_COLOR.sub("", face.text))
        elif isinstance(change, SetBase) and change.power is not None and change.toughness is not None:
            fields = Record(face.fields | {"power": str(change.power), "toughness": str(change.toughness)})
            face = replace(face, fields=fields, text=_DEFINES_SIZE.sub("", face.text))
        else:
            raise NotUnderstoodError(f"a copy of {face.name} that {change}")
    return face


def is_copiable(change: Modification) -> bool:
    return isinstance(change, CopyException | Grant | ChangeTypes | SetBase | SetColors)


def merged_face(top: Face, under: Face) -> Face:
    """Return what a merged permanent is: its top card, with the abilities of all (702.140e)."""
    return replace(top, text=as_lines((top.text, _DEFINES_COLOR.sub("", _nameless(under).text))))
