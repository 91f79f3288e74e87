"""One complete declaration."""

import json
import re
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import Struct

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
    return property(attrgetter(f"head.{name}"), doc=f"The play's `{name}`.")


class Play(Struct, frozen=True, gc=False):
    """One complete declaration. Read it through `to_dict()`, or the attributes named after its keys.

    Its fields are no part of the public interface. They are laid out so that millions are cheap to make: the last
    slot, which varies fastest, is apart from the earlier ones, which many plays share. A play holds no cycle, so the
    collector need not track it.
    """

    head: Head
    earlier_slots: Targets
    last_slot: tuple[str, ...] | None
    shares: Shares  # the slot that shares something out, and each target's share

    @classmethod
    def of(cls, head: Head, targets: Targets, shares: Shares) -> "Play":
        return cls(head, targets[:-1], targets[-1] if targets else None, shares)

    source = _from_head("source")
    action = _from_head("action")
    face = _from_head("face")
    ability = _from_head("ability")
    user = _from_head("user")
    modes = _from_head("modes")
    alternative = _from_head("alternative")
    additional = _from_head("additional")
    x = _from_head("x")
    replaces = _from_head("replaces")

    @property
    def targets(self) -> Targets:
        """The sorted ids in each slot."""
        return () if self.last_slot is None else (*self.earlier_slots, self.last_slot)

    @property
    def distribution(self) -> Record:
        shares = self.shares
        return EMPTY if shares is None else Record(zip(self.targets[shares[0]], shares[1], strict=True))

    def to_dict(self) -> dict[str, Any]:
        """Return the keys that apply, as plain JSON values."""
        keys: dict[str, Any] = {}
        for key, value in zip(Head._fields, self.head, strict=True):
            if value or value == 0:
                keys[key] = list(value) if type(value) is tuple else dict(value) if type(value) is Record else value
        if self.targets:
            keys["targets"] = [list(slot) for slot in self.targets]
        if self.shares is not None:
            keys["distribution"] = dict(self.distribution)
        return keys

    def __str__(self) -> str:
        """Return the notation that `check` and `apply` read: `cast arc x=3 -> [B:1, bear:2]`."""
        keys = self.to_dict()
        words = [keys.pop("action"), word(keys.pop("source"))]
        words += [f"{key}={word(value)}" for key, value in keys.items() if key in Head._fields]
        if self.targets:
            words.append("->")
        for number, slot in enumerate(self.targets):
            shares = self.shares
            amounts = [f":{n}" for n in shares[1]] if shares and shares[0] == number else [""] * len(slot)
            words.append(f"[{', '.join(word(id) + amount for id, amount in zip(slot, amounts, strict=True))}]")
        return " ".join(words)

    def __repr__(self) -> str:
        return f"<Play {self}>"


def word(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(word, value))
    if isinstance(value, dict):
        return ",".join(f"{word(key)}:{value[key]}" for key in sorted(value))
    if isinstance(value, str) and not (BARE_WORD.fullmatch(value) and not value.endswith("-")):
        return json.dumps(value, ensure_ascii=not value.isprintable())
    return str(value)
