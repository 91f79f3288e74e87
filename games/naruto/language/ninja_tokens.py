"""A Ninja that has no Ninja card: a Ninja coin, or another kind of card that stands in a Team.

Its `guise` key holds what a card would have printed on it. Its own card only says whose text made it.
"""

from ....model.position import Piece
from ....model.records import Record
from .continuous import POWER
from .faces import Printed

_WORDS = {"names": "name", "characteristics": "trait", "attributes": "attribute", "symbols": "symbol"}
_NUMBERS = (*POWER, "mental", "entrance", "hand_cost")


def is_coin(piece: Piece) -> bool:
    return "guise" in piece.state and bool(piece.state["guise"].get("coin"))


def face_of(guise: Record) -> Printed:
    tags = {f"{kind}:{word}" for key, kind in _WORDS.items() for word in guise.get(key, ())}
    tags |= {"type:ninja", "text:replaced", *["text:none"] * (not guise.get("has_text"))}
    numbers = {name: guise.get(name, 0) for name in _NUMBERS}
    injured = {stat: guise.get(f"injured_{stat}", 0) for stat in POWER}
    return Printed("ninja", frozenset(guise["names"]), (), frozenset(tags), numbers, injured, (), ())


def likeness(face: Printed) -> dict[str, object]:
    """Return the keys of a guise that looks like a card."""
    words = {
        key: tuple(sorted(tag.partition(":")[2] for tag in face.tags if tag.startswith(f"{kind}:")))
        for key, kind in _WORDS.items()
    }
    numbers = {name: face.numbers.get(name) for name in _NUMBERS}
    return {**words, **numbers, **{f"injured_{stat}": face.injured[stat] for stat in POWER}}
