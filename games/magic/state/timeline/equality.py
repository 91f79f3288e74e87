"""What a rule could tell about a position's order of things. The rest does not count toward equality."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache

from .....model.cards import Card
from .....model.edits import piece_of
from .....model.position import Position
from .....model.records import Record
from ...language.abilities import Keyword
from ..abilities.modifications import Continuous, Control, Grant, Layer, Modification
from ..abilities.stored_effects import modifications_of
from ..layers.characteristics import base_characteristics
from ..schema.keys import TIMELINE
from .durations import Item, timeline_of

_READS_GRAVEYARD_ORDER = re.compile(
    r"\b(top|bottom)( \w+){0,3} cards? of [\w' ]{1,20} graveyard|\b(above|below) (it|this)\b|\bdirectly (above|below)\b"
)
_ANY_OBJECT = ""


def ordered_zones(position: Position) -> tuple[str, ...]:
    cards = {piece.card for piece in position.pieces if piece.card is not None}
    return ("library", "graveyard") if any(map(_reads_graveyard_order, cards)) else ("library",)


@lru_cache(maxsize=4096)
def _reads_graveyard_order(card: Card) -> bool:
    return any(_READS_GRAVEYARD_ORDER.search(face.text) for face in card.faces)


def essential_state(position: Position) -> Record:
    """Return the position's state with the timeline reduced to its effects and the orders that matter."""
    timeline = timeline_of(position)
    if not timeline:
        return position.state
    totals: Counter[Hashable] = Counter()
    for item in timeline:
        for atom, number in () if isinstance(item, str) else _atoms(item):
            totals[atom] += number
    effects = frozenset([(atom, number) for atom, number in totals.items() if number])
    return position.state.merged({TIMELINE: effects | frozenset(_orders(position))})


def _atoms(effect: Record) -> Iterator[tuple[Hashable, int]]:
    """Split an effect by object and key, so that it does not matter how its parts were grouped."""
    duration = tuple(map(effect.get, ("until", "player", "source", "whose_turn")))
    for id in effect.get("objects", (_ANY_OBJECT,)):
        for key in effect.keys() - {"objects", "until", "player", "source", "whose_turn"}:
            if key in ("power", "toughness"):
                yield (id, duration, key), effect[key]
            else:
                for value in effect[key] if key in ("gains", "restrictions") else (effect[key],):
                    yield (id, duration, key, value), 1


def _orders(position: Position) -> Iterator[Hashable]:
    """Yield, for each layer and object, the sequence of its effects if another order could give another result."""
    changes = [(item, each) for item in timeline_of(position) for each in _modifications(position, item)]
    for layer in set(Layer) - {Layer.BOOST}:
        in_layer = [(item, each) for item, each in changes if each.layer is layer]
        named = {id for item, _ in in_layer if not isinstance(item, str) for id in item.get("objects", ())}
        for id in named | {_ANY_OBJECT}:
            met = [(item, each) for item, each in in_layer if isinstance(item, str) or id in item.get("objects", ())]
            alike = len({each for _, each in met}) < 2 and layer is not Layer.CONTROL
            if len({item for item, _ in met}) > 1 and not alike and any(_is_ordered(each) for _, each in met):
                yield layer, id, tuple([(_without_objects(item), each) for item, each in met])


def _without_objects(item: Item) -> Item:
    return item if isinstance(item, str) else Record({key: item[key] for key in item if key != "objects"})


def _modifications(position: Position, item: Item) -> list[Modification]:
    if not isinstance(item, str):
        return [*modifications_of(item), *([Control()] if "control" in item else [])]
    statics = base_characteristics(piece_of(position, item)).statics
    return [each for ability in statics if isinstance(ability, Continuous) for each in ability.modifications]


def _is_ordered(modification: Modification) -> bool:
    if isinstance(modification, Grant):  # granted abilities are numbered in the order of their timestamps
        return not all(isinstance(ability, Keyword) for ability in modification.abilities)
    return modification.overwrites()
