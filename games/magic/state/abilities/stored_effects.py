"""Read the modifications of a temporary effect back from the keys that hold them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from .....model.amounts import Number
from .....model.records import EMPTY
from ..objects.stored_faces import stored_face
from .copying import BecomeCopy
from .modifications import (
    ALL_ABILITIES,
    Boost,
    ChangeTypes,
    Grant,
    Lose,
    Modification,
    Restrict,
    SetBase,
    SetColors,
    SetName,
    Switch,
)
from .special_modifications import Deny, TargetingRule


@lru_cache(maxsize=1024)
def modifications_of(effect: Mapping[str, Any]) -> tuple[Modification, ...]:
    """Return the fixed modifications that a temporary effect stores, less any change of control."""
    found: list[Modification] = []
    if copy := effect.get("copy"):
        door = effect.get("copy_door")
        found.append(BecomeCopy(face=stored_face(copy), door=stored_face(door) if door else None))
    types = [effect.get(key, ()) for key in ("adds_types", "removes_types", "replaces_types")]
    base = [Number(effect[key]) if key in effect else None for key in ("base_power", "base_toughness")]
    boost = [effect.get(key, 0) for key in ("power", "toughness")]
    loses = effect.get("loses", ())
    candidates: list[tuple[object, Modification]] = [
        ("name" in effect, SetName(effect.get("name", ""))),
        (any(types), ChangeTypes(*types)),
        ("colors" in effect, SetColors(effect.get("colors", ()))),
        ("adds_colors" in effect, SetColors(effect.get("adds_colors", ()), keep=True)),
        (loses, Lose(() if ALL_ABILITIES in loses else loses)),
        ("gains" in effect, Grant(effect.get("gains", ()))),
        (effect.get("denied"), Deny(effect.get("denied", ()))),
        (base != [None, None], SetBase(*base)),
        (any(boost), Boost(*map(Number, boost))),
        (effect.get("switch"), Switch()),
    ]
    found += [modification for present, modification in candidates if present]
    if "guard" in effect:
        found.append(TargetingRule(**effect["guard"]))
    return (*found, *[Restrict(words, **effect.get("refers", EMPTY)) for words in effect.get("restrictions", ())])
