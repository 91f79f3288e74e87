"""A Ninja that has no Ninja card: a Ninja coin, or another kind of card that stands in a Team.

Its `guise` key holds what a card would have printed on it. Its own card only says whose text made it.
"""

from ....model.records import Record
from .continuous import POWER
from .faces import Printed
from .tags import TEXT_NONE, TEXT_REPLACED, TYPE_NINJA

NINJA_COIN = "guise:coin"
_WORDS = {"names": "name", "characteristics": "trait", "attributes": "attribute", "symbols": "symbol"}
_NUMBERS = (*POWER, "mental", "entrance", "hand_cost")


def face_of(token_face: Record) -> Printed:
    tags = {f"{kind}:{word}" for key, kind in _WORDS.items() for word in token_face.get(key, ())}
    tags |= {TYPE_NINJA, TEXT_REPLACED, *[TEXT_NONE] * (not token_face.get("has_text"))}
    tags |= {NINJA_COIN} if token_face.get("coin") else set()
    numbers = {name: token_face.get(name, 0) for name in _NUMBERS}
    injured = {stat: token_face.get(f"injured_{stat}", 0) for stat in POWER}
    return Printed("ninja", frozenset(token_face["names"]), (), frozenset(tags), numbers, injured, (), ())


def token_keys(face: Printed) -> dict[str, object]:
    """Return the keys of a token face that looks like a card."""
    words = {
        key: tuple(sorted(tag.partition(":")[2] for tag in face.tags if tag.startswith(f"{kind}:")))
        for key, kind in _WORDS.items()
    }
    numbers = {name: face.numbers.get(name) for name in _NUMBERS}
    return {**words, **numbers, **{f"injured_{stat}": face.injured[stat] for stat in POWER}}
