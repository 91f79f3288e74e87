"""One complete declaration."""

import json
import re
from typing import Any, NamedTuple

from .records import EMPTY, Record

BARE_WORD = re.compile(r"[A-Za-z_][\w.'/+-]*")


class Head(NamedTuple):
    """Every choice but the targets and their shares. Many plays have one head in common."""

    source: str
    action: str
    face: str | None = None
    ability: int | None = None
    user: str | None = None
    modes: tuple[int, ...] = ()
    alternative: str | int | None = None
    additional: Record = EMPTY
    x: int | None = None
    replaces: tuple[str, ...] = ()


Targets = tuple[tuple[str, ...], ...]
Shares = tuple[int, tuple[int, ...]] | None


def _from_head(name: str) -> Any:
    return property(lambda play: getattr(play[0], name), doc=f"The play's `{name}`.")


class Play(tuple[Head, Targets, Shares]):
    """One complete declaration. Read it through its attributes or `to_dict()`.

    It is a tuple only so that itertools can make millions of them: a head, the sorted ids in each slot, and,
    where something is shared out among one or more targets, the slot and each target's share.
    """

    __slots__ = ()

    source: str = _from_head("source")
    action: str = _from_head("action")
    face: str | None = _from_head("face")
    ability: int | None = _from_head("ability")
    user: str | None = _from_head("user")
    modes: tuple[int, ...] = _from_head("modes")
    alternative: str | int | None = _from_head("alternative")
    additional: Record = _from_head("additional")
    x: int | None = _from_head("x")
    replaces: tuple[str, ...] = _from_head("replaces")

    @property
    def targets(self) -> Targets:
        return self[1]

    @property
    def distribution(self) -> Record:
        shares = self[2]
        return EMPTY if shares is None else Record(zip(self[1][shares[0]], shares[1], strict=True))

    def to_dict(self) -> dict[str, Any]:
        """Return the keys that apply, as plain JSON values."""
        keys: dict[str, Any] = {}
        for key, value in zip(Head._fields, self[0], strict=True):
            if value or value == 0:
                keys[key] = list(value) if type(value) is tuple else dict(value) if type(value) is Record else value
        if self[1]:
            keys["targets"] = [list(slot) for slot in self[1]]
        if self[2] is not None:
            keys["distribution"] = dict(self.distribution)
        return keys

    def __str__(self) -> str:
        """Return the notation that `check` and `apply` read: `cast arc x=3 -> [B:1, bear:2]`."""
        keys = self.to_dict()
        words = [keys.pop("action"), _word(keys.pop("source"))]
        words += [f"{key}={_word(value)}" for key, value in keys.items() if key in Head._fields]
        if self[1]:
            words.append("->")
        for number, slot in enumerate(self[1]):
            shares = self[2]
            amounts = [f":{n}" for n in shares[1]] if shares and shares[0] == number else [""] * len(slot)
            words.append(f"[{', '.join(_word(id) + amount for id, amount in zip(slot, amounts, strict=True))}]")
        return " ".join(words)

    def __repr__(self) -> str:
        return f"<Play {self}>"


def _word(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(_word, value))
    if isinstance(value, dict):
        return ",".join(f"{_word(key)}:{value[key]}" for key in sorted(value))
    if isinstance(value, str) and not (BARE_WORD.fullmatch(value) and not value.endswith("-")):
        return json.dumps(value, ensure_ascii=not value.isprintable())
    return str(value)
