"""Read a play that a user gave: a Play, a mapping, or the notation that `str(play)` writes."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ..errors import InputError
from ..plays import BARE_WORD, Play
from ..position import Roster
from ..records import Record
from .schema import LARGEST_NUMBER, Either, Fields, ListOf, MapOf, ObjectId, OneOf, Scope, Text, Whole

PlayLike = Play | Mapping[str, Any] | str

_WORD = re.compile(rf'\s*(->|"(?:[^"\\]|\\.)*"|-?\d{{1,18}}(?![\w-])|[][=:,]|\d[\w.-]*|{BARE_WORD.pattern}(?<!-))')
_NUMBER = Whole(-LARGEST_NUMBER)
_LISTS = ("modes", "replaces")
_EXAMPLE = "cast arc x=3 -> [B:1, bear:2]"


@lru_cache(maxsize=16)
def play_shape(actions: tuple[str, ...]) -> Fields:
    return Fields(
        {
            "source": ObjectId(),
            "action": OneOf(actions),
            "face": Text(),
            "ability": _NUMBER,
            "user": ObjectId(),
            "modes": ListOf(_NUMBER, unordered=True),
            "alternative": Either((_NUMBER, Text())),
            "additional": MapOf(Text(), _NUMBER, sparse=True),
            "x": _NUMBER,
            "targets": ListOf(ListOf(ObjectId(), unordered=True)),
            "distribution": MapOf(ObjectId(), _NUMBER),
            "replaces": ListOf(ObjectId(), unordered=True),
        },
        required=("source",),
    )


def read_play(play: PlayLike, roster: Roster, actions: tuple[str, ...]) -> Record:
    """Return the keys that were given. Raise InputError only for a wrong shape or an id that does not exist."""
    keys = play.to_dict() if isinstance(play, Play) else parse_notation(play) if isinstance(play, str) else play
    scope = Scope(roster.index, roster.players)
    read = play_shape(actions).read(keys, "play", scope)
    if scope.faults:
        raise InputError(*scope.faults)
    return Record({key: value for key, value in read.items() if value is not None})


class Tokens:
    """The words of some notation that are still to be read, last first."""

    def __init__(self, text: str, noun: str = "play", example: str = _EXAMPLE) -> None:
        self.text, self.noun, self.example = text, noun, example
        self.words: list[str] = []
        end = 0
        while match := _WORD.match(text, end):
            self.words.append(match[1])
            end = match.end()
        if text[end:].strip():
            raise self.fault(f"cannot read {text[end:].strip()[:20]!r}")
        self.words.reverse()

    def fault(self, cause: str) -> InputError:
        return InputError(f"{self.noun} {self.text[:200]!r}: {cause}; a {self.noun} looks like {self.example!r}")

    def skip(self, word: str) -> bool:
        found = self.words[-1:] == [word]
        if found:
            self.words.pop()
        return found

    def expect(self, word: str) -> None:
        if not self.skip(word):
            raise self.fault(f"expected {word!r} " + (f"before {self.words[-1]!r}" if self.words else "at the end"))

    def value(self) -> Any:
        if not self.words or self.words[-1] in ("->", *"[]=:,"):
            raise self.fault("a name or number is missing")
        word = self.words.pop()
        try:
            return json.loads(word) if word.startswith('"') else int(word) if word.lstrip("-").isdigit() else word
        except ValueError:
            raise self.fault(f"cannot read {word[:20]!r}") from None

    def pairs(self) -> list[tuple[Any, Any]]:
        """Read `a, b:2, c`."""
        found: list[tuple[Any, Any]] = []
        while not found or self.skip(","):
            found.append((self.value(), self.value() if self.skip(":") else None))
        return found


def parse_notation(text: str) -> dict[str, Any]:
    """Read `[action] source [key=value ...] [-> [id[:share], ...] ...]`."""
    words = Tokens(text)
    keys: dict[str, Any] = {"source": str(words.value())}
    if words.words and words.words[-1] != "->" and words.words[-2:-1] != ["="]:
        keys = {"action": keys["source"], "source": str(words.value())}
    while words.words and words.words[-1] != "->":
        key = str(words.value())
        words.expect("=")
        if key == "additional":
            keys[key] = {name: 1 if times is None else times for name, times in words.pairs()}
        else:
            keys[key] = [value for value, _ in words.pairs()] if key in _LISTS else words.value()
    if words.skip("->"):
        keys["targets"] = []
        while words.words:
            words.expect("[")
            slot = [] if words.words[-1:] == ["]"] else words.pairs()
            words.expect("]")
            keys["targets"].append([str(id) for id, _ in slot])
            if shares := {str(id): share for id, share in slot if share is not None}:
                keys["distribution"] = keys.get("distribution", {}) | shares
    return keys
