"""Read the modifications of a temporary effect back from the keys that hold them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from .....model.amounts import Number
from .....model.cards import Face
from .....model.records import EMPTY, Record
from .modifications import (
    ALL_ABILITIES,
    BecomeCopy,
    Boost,
    ChangeTypes,
    Grant,
    Lose,
    Modification,
    Restrict,
    SetBase,
    SetColors,
    Switch,
)
from .special_modifications import Deny, TargetingRule


@lru_cache(maxsize=1024)
def modifications_of(effect: Mapping[str, Any]) -> tuple[Modification, ...]:
    """Return the fixed modifications that a temporary effect stores, less any change of control."""
    found: list[Modification] = []
    if copy := effect.get("copy"):
        words = [copy.get(key) or "" for key in ("name", "cost", "type", "text")]
        found.append(
            BecomeCopy(
                face=Face(
                    words[0],
                    words[1],
                    words[2],
                    words[3],
                    Record({key: value for key, value in (copy.get("fields") or EMPTY).items() if value is not None}),
                )
            )
        )
    types = [effect.get(key, ()) for key in ("adds_types", "removes_types", "replaces_types")]
    base = [Number(effect[key]) if key in effect else None for key in ("base_power", "base_toughness")]
    boost = [effect.get(key, 0) for key in ("power", "toughness")]
    loses = effect.get("loses", ())
    candidates: list[tuple[object, Modification]] = [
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
