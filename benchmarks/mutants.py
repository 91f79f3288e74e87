"""Mutants of a Magic card: copies whose reading differs in one node."""

import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

import legalplay.games.magic.game  # noqa: F401 (it installs the grammar)
from legalplay.games.magic.language.compiled import read
from legalplay.model.abilities import Script
from legalplay.model.cards import Card
from legalplay.model.conditions import ALWAYS, Condition, Negation
from legalplay.model.effects import NOTHING, Effect, InOrder
from legalplay.model.expressions import Expression
from legalplay.model.filters import Not, Opponents, You

_NOT_RULES = ("text", "unread", "nouns", "other_nouns", "zones", "weight")
_OTHER_WORD = {
    ">=": ">", ">": ">=", "<=": "<", "<": "<=", "=": ">=", "!=": ">",
    "end_of_turn": "your_next_turn", "your_next_turn": "end_of_turn", "end_of_your_next_turn": "end_of_turn",
    "end_of_combat": "end_of_turn", "source_leaves": "end_of_turn",
    "hand": "graveyard", "graveyard": "exile", "exile": "graveyard", "top": "bottom", "bottom": "top",
    "upkeep": "end", "end": "upkeep", "begin_combat": "end", "+1/+1": "-1/-1", "-1/-1": "+1/+1",
    "power": "toughness", "toughness": "power", "mana_value": "power",
    "type:creature": "type:artifact", "type:artifact": "type:enchantment", "type:land": "type:creature",
    "type:enchantment": "type:artifact", "type:instant": "type:creature",
}  # fmt: skip


class Mutant(NamedTuple):
    operator: str
    place: str
    card: Card


def _changes(value: Any, place: str) -> Iterator[tuple[str, str, Any]]:
    """Yield an operator, where it was applied, and the value with that one change."""
    if isinstance(value, bool):
        yield "flag", place, not value
    elif isinstance(value, int):
        yield from (
            ("number", f"{place}={other}", other) for other in (value + 1, value - 1) if other >= 0 or value < 0
        )
    elif isinstance(value, str) and value in _OTHER_WORD:
        yield "word", f"{place}={_OTHER_WORD[value]}", _OTHER_WORD[value]
    elif type(value) is tuple:
        for number, item in enumerate(value):
            before, after = value[:number], value[number + 1 :]
            if not isinstance(item, Effect):
                yield "part dropped", f"{place}[{number}]", before + after
            yield from ((how, at, (*before, it, *after)) for how, at, it in _changes(item, f"{place}[{number}]"))
    elif isinstance(value, Expression):
        yield from _changes_of_node(value, f"{place} {type(value).__name__}")


def _changes_of_node(node: Expression, place: str) -> Iterator[tuple[str, str, Any]]:
    if isinstance(node, Effect) and not isinstance(node, InOrder):
        yield "effect dropped", place, NOTHING
    elif isinstance(node, Condition) and node != ALWAYS:
        yield "condition", f"{place} always", ALWAYS
        yield "condition", f"{place} negated", Negation(node)
    elif isinstance(node, Not):
        yield "condition", f"{place} negated", node.part
    elif isinstance(node, You | Opponents):
        yield "player", place, Opponents() if isinstance(node, You) else You()
    names = node.__struct_fields__
    if isinstance(node, Script) and not node.modes:  # its other fields are about modes
        names = ("main", "distinct_targets")[: 1 + (len(node.main.slots) > 1)]
    for name in names:
        for how, at, other in _changes(getattr(node, name), f"{place}.{name}") if name not in _NOT_RULES else ():
            yield how, at, replace(node, **{name: other})


def unchanged(card: Card) -> Card:
    """Return the control: a copy that is made as a mutant is, but with the same reading."""
    twin = Card(card.game, card.name, card.faces, card.layout, "m0")
    twin.reading = read(card)
    return twin


def mutants(card: Card) -> Iterator[Mutant]:
    """Each has an id of its own, so that no cache takes it for the card or for another mutant."""
    reading = read(card)
    for number, face in enumerate(reading.faces):
        for operator, place, abilities in _changes(face.abilities, f"face {number + 1}"):
            faces = (*reading.faces[:number], replace(face, abilities=abilities), *reading.faces[number + 1 :])
            twin = Card(card.game, card.name, card.faces, card.layout, f"m{zlib.crc32((operator + place).encode())}")
            twin.reading = replace(reading, faces=faces)
            yield Mutant(operator, place, twin)
