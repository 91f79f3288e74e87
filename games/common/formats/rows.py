"""A card as a person typed it: any spelling of the keys, and values that are only roughly of the right kind."""

import datetime
import difflib
import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ....model.pool import MISSING_TEXT
from . import limits

# One card as its file has it, after where in the file that is.
Entry = tuple[str, Any]

NAME_KEYS = ("name", "cardname", "printedname", "card", "title", "cardtitle")
TYPE_KEYS = ("type", "typeline", "cardtype", "types")
DEFINITION = "keyword"  # the type of a record that defines one of a set's own keywords
_TEXT_BOXES = ("text", "oracletext", "rulestext", "ruletext", "cardtext", "effecttext", "textbox", "oracle", "rules")
TEXT_KEYS = (*_TEXT_BOXES, "abilities", "ability", "effect", "effects")
_IGNORED = re.compile(
    "flavou?r|note|comment|art|illus|image|design|author|status|number|count|quantity|price|year|date|release"
    "|cmc|manavalue|identity|keyword|tag|url|uri|id$|^no$|^$"
)
_BLANKS = frozenset({"", "-", "--", "—", "–", "none", "null"})
_PLACEHOLDERS = frozenset({"na", "n/a", "#n/a", "tbd", "todo", "?", "??", "???", "#name?", "#ref!", "#value!"})
_STRAIGHT = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "\r": "\n", "\v": "\n", "\u200b": "", "\ufeff": ""})
_BREAKS = re.compile(r"\n|\\n|<br ?/?>|_x000D_")


class BadCardError(Exception):
    """One card cannot be read. The rest of its file still can."""


class Cells(dict[str, Any]):
    """A row of a sheet. Unlike a YAML card it has every key of its file, so one that is absent was never given."""


class MaybeCut(str):
    """Unquoted text in YAML's braces, where the key after it may be the rest of it: `{text: 2, T: Draw a card.}`."""


def plain_key(key: object) -> str:
    return _plain_key(str(key)[:100])


@lru_cache(maxsize=1024)
def _plain_key(key: str) -> str:
    return re.sub("[^a-z0-9]", "", key.lower())


def value_under(record: Mapping[str, Any], keys: tuple[str, ...]) -> Any:
    """Return the value of the first of some keys that a record has, however it spells them."""
    values = {plain_key(key): value for key, value in record.items()}
    return next((values[key] for key in keys if key in values), None)


def spellings(**keys: tuple[str, ...]) -> dict[str, str]:
    """Map each spelling of a key, the best first, to the key. Name, type and text are spelt alike in every game."""
    every = {"name": NAME_KEYS, "type": TYPE_KEYS, "text": TEXT_KEYS} | keys
    return {spelling: key for key, others in every.items() for spelling in (plain_key(key), *others)}


class Row:
    """Typed access to a record. A key that looks like a misspelling of an absent one makes the card bad."""

    def __init__(self, record: Mapping[str, Any], keys: Mapping[str, str]) -> None:
        given = {plain_key(key): value for key, value in record.items()}
        self.values: dict[str, Any] = {}
        for spelling, key in keys.items():
            if spelling in given and self.values.get(key) in (None, ""):
                self.values[key] = given[spelling]
        texts = [key for key in given if key.rstrip("0123456789") in TEXT_KEYS]
        self._texts = [given[key] for key in texts]
        unknown = [key for key in given if key not in keys and key not in texts and not _IGNORED.search(key)]
        for before, key in pairwise(given):
            is_known = key in keys or key in texts or _IGNORED.match(key)
            if before in texts and isinstance(given[before], MaybeCut) and not is_known:
                raise BadCardError("its text may be cut short at a comma; put quotes around it")
        absent = tuple(spelling for spelling, key in keys.items() if key not in self.values)
        for key in unknown:
            if given[key] not in (None, "") and (meant := _nearest(key, absent)):
                raise BadCardError(f"unknown key {key!r}; did you mean {keys[meant]!r}?")
        self._may_hide_keys = isinstance(record, Cells) or bool(unknown)

    def lacks(self, key: str) -> bool:
        """Say whether a value is absent in a way that cannot be taken to mean that the card has none."""
        return key not in self.values and self._may_hide_keys

    def word(self, key: str) -> str:
        """Return a one-line value, or "" for a blank or a placeholder."""
        word = " ".join(_as_text(self.values.get(key), key).split())
        return "" if word.lower() in _BLANKS or word.lower() in _PLACEHOLDERS else word

    def words(self, key: str, separators: str = ",;/|") -> list[str]:
        items = re.split(f"[\n{separators}]", _as_text(self.values.get(key), key))
        return [word for item in items if (word := " ".join(item.split())).lower() not in _BLANKS | _PLACEHOLDERS]

    def text(self) -> str:
        """Return the rules text, from however many columns hold it, with one ability on each line."""
        if not self._texts and self._may_hide_keys:
            return MISSING_TEXT
        blocks = dict.fromkeys(_as_text(value, "text") for value in self._texts)
        lines = [" ".join(line.split()) for block in blocks for line in _BREAKS.split(block)]
        if len(lines) == 1 and lines[0].lower() in _BLANKS:
            return ""
        return "\n".join(MISSING_TEXT if line.lower() in _PLACEHOLDERS else line for line in lines if line)


@lru_cache(maxsize=1024)
def _nearest(key: str, absent: tuple[str, ...]) -> str:
    alike = [other for other in absent if abs(len(other) - len(key)) < 2]
    return "".join(difflib.get_close_matches(key, alike, n=1, cutoff=0.75))


def _as_text(value: Any, key: str, listed: bool = False) -> str:
    match value:
        case None:
            return ""
        case str() if len(value) > limits.TEXT_LENGTH:
            raise BadCardError(f"its {key} is longer than the limit of {limits.TEXT_LENGTH:,} characters")
        case str():
            return value.translate(_STRAIGHT)
        case float() if value.is_integer():
            return str(int(value))
        case int() | float():
            return str(value)
        case datetime.date():
            raise BadCardError(f"the spreadsheet turned its {key} into a date; format that column as text")
        case list() | tuple() if not listed:
            return "\n".join(_as_text(item, key, listed=True) for item in value)
        case dict() if len(value) == 1:
            # Unquoted, YAML takes `{G}` for a set and `Target: User` for a mapping.
            [(left, right)] = value.items()
            if right is None or isinstance(right, str):
                return f"{{{left}}}" if right is None else _as_text(f"{left}: {right}", key)
    raise BadCardError(f"its {key} should be text; put quotes around it")
