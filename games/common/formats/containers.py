"""Finding the cards in JSON, JSON Lines, YAML and sheets, however they are wrapped."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count, islice
from typing import IO, Any

import ijson
import msgspec

from . import limits
from .documents import parse_document
from .rows import DEFINITION, NAME_KEYS, TEXT_KEYS, TYPE_KEYS, BadCardError, Entry, plain_key, value_under
from .sheets import is_workbook, sheet_entries
from .source import Source

_CARD_LISTS = frozenset({"cards", "data", "tokens", "mainboard", "sideboard", "commander"})
_CARD_KEYS = frozenset({*NAME_KEYS, *TYPE_KEYS})
_INHERITED = ("set", "game")
_REMARKS = ("#", "//", "```")
_STREAM_CHUNK = 8192
_HEAD_EVENTS = 2000
_MOST_SET_KEYS = 50
# Brackets are counted without regard to strings, where a few are unmatched.
_STRAY_BRACKETS = 2000
NOT_CARDS = "not a card file: expected JSON, YAML, Cockatrice XML, an MSE set, or a sheet with name and type columns"


def container_entries(source: Source) -> Iterator[Entry]:
    """Yield each card of a file as a mapping, or as the BadCardError that took its place."""
    if not is_workbook(source):
        if not source.head:
            raise source.error("the file is empty")
        if _is_json_lines(source.head):
            return _json_lines(source)
        if re.match(r"\{|\[\s*[{\[\]]", source.head):
            return _numbered(_json_cards(source))
        if _is_yaml_list(source.head):
            return _numbered(_document_cards(source))
    if (rows := sheet_entries(source, TYPE_KEYS)) is not None:
        return rows
    if re.search(r"^[^,;\t\n]{1,300}:\s*(#.*)?$|\A(?i:name):", source.head, re.MULTILINE):
        return _numbered(_document_cards(source))
    raise source.error(NOT_CARDS)


def _is_yaml_list(head: str) -> bool:
    return bool(re.search(r"^ *- +\{? *[\"']?\w[\w ]{0,30}[\"']?: ", head, re.MULTILINE))


def _is_json_lines(head: str) -> bool:
    lines = [line.rstrip() for line in head.split("\n") if line.strip() and not line.startswith(_REMARKS)][:3]
    if len(lines) < 2 or not lines[0].startswith("{") or lines[0].endswith(("{", "[")):
        return False
    return any(line.startswith("{") for line in lines[1:])


def _json_lines(source: Source) -> Iterator[Entry]:
    decode = msgspec.json.Decoder().decode
    with source.open_text() as stream:
        for number, line in enumerate(source.lines(stream), 1):
            if (line := line.strip("\ufeff\x1a\t\n ,")) and not line.startswith(_REMARKS):
                try:
                    yield f"line {number}", decode(line)
                except (msgspec.DecodeError, RecursionError) as error:
                    yield f"line {number}", BadCardError(f"broken JSON ({error})")


class _Definition(dict[str, Any]):
    """A keyword or token from a section of its own, which is not counted among the cards."""


def _numbered(cards: Iterator[Any]) -> Iterator[Entry]:
    numbers = count(1)
    return (("definitions" if isinstance(card, _Definition) else f"card {next(numbers)}", card) for card in cards)


def _document_cards(source: Source) -> Iterator[Any]:
    document = parse_document(source.text(limits.DOCUMENT_BYTES), str(source), of_cards=True)
    if not isinstance(document, list | dict):
        raise source.error(NOT_CARDS)
    return _cards_in(document)


def _json_cards(source: Source) -> Iterator[Any]:
    with source.open_bytes() as stream:
        is_small = len(stream.read(limits.DOCUMENT_BYTES)) < limits.DOCUMENT_BYTES
    return _document_cards(source) if is_small else _streamed_cards(source)


def _streamed_cards(source: Source) -> Iterator[Any]:
    path, is_list = "", source.head[0] == "["
    # The start of the file is cut off, so it ends in an error.
    with suppress(ijson.JSONError):
        for prefix, event, _ in islice(ijson.parse(source.head.encode(errors="replace"), buf_size=256), _HEAD_EVENTS):
            if prefix in ("data", "cards") and event in ("start_map", "start_array"):
                path, is_list = prefix, event == "start_array"
                break
    with source.open_text() as text:
        stream = _ShallowBytes(source, text)
        try:
            if is_list:
                yield from ijson.items(stream, f"{path}.item".lstrip("."), use_float=True, buf_size=_STREAM_CHUNK)
                return
            yield from _cards_among(ijson.kvitems(stream, path, use_float=True, buf_size=_STREAM_CHUNK))
        except ijson.JSONError as error:
            cause = str(error).partition("\n")[0]
            raise source.error(f"the JSON is cut off or broken ({cause})", f"near line {stream.line}") from None


def _cards_among(pairs: Iterable[tuple[str, Any]]) -> Iterator[Any]:
    """Unwrap a mapping as it streams by. Beside a list of cards, keys such as a set's `booster` hold no cards."""
    others: dict[str, Any] = {}
    has_list = False
    for key, value in pairs:
        if not isinstance(value, dict | list):
            continue
        if key[:1].islower() and plain_key(key) not in _CARD_LISTS and len(others) < _MOST_SET_KEYS:
            others[key] = value
        else:
            has_list |= plain_key(key) in _CARD_LISTS
            yield from _cards_in({key: value})
    yield from () if has_list else _cards_in(others)


class _ShallowBytes:
    """Text as UTF-8 for ijson, whose memory grows with the square of the nesting."""

    def __init__(self, source: Source, text: IO[str]) -> None:
        self._source = source
        self._text = text
        self._depth = 0
        self.line = 1

    def read(self, size: int) -> bytes:
        data = self._text.read(size).encode(errors="replace")
        self.line += data.count(b"\n")
        self._depth += data.count(b"[") + data.count(b"{") - data.count(b"]") - data.count(b"}")
        if self._depth > limits.NESTING + _STRAY_BRACKETS:
            raise self._source.error(f"nested deeper than the limit of {limits.NESTING} levels")
        return data


def _cards_in(value: Any, depth: int = 0) -> Iterator[Any]:
    """Unwrap `{cards: [...]}`, `{sheet: [...]}`, `{name: {...}}` and the like."""
    if isinstance(value, list):
        yield from value
    elif isinstance(value, dict) and depth < limits.NESTING:
        keys = {plain_key(key): item for key, item in value.items()}
        if any(key in _CARD_LISTS and isinstance(item, dict | list) for key, item in keys.items()):
            yield from _definitions(keys.get("keywords") or keys.get("mechanics"), "")
            if isinstance(tokens := keys.get("tokens"), dict | list):
                yield from _definitions(tokens, " token")
                keys["tokens"] = [_as_token(token) for token in _cards_in(tokens, depth + 1)]
            lists = [item for key, item in keys.items() if key in _CARD_LISTS and isinstance(item, dict | list)]
            shared = {key: keys[key] for key in _INHERITED if isinstance(keys.get(key), str)}
            if isinstance(keys.get("code"), str):
                shared.setdefault("set", keys["code"])
            for card in (card for item in lists for card in _cards_in(item, depth + 1)):
                yield shared | card if shared and isinstance(card, dict) else card
        elif any(isinstance(keys.get(key), str) for key in _CARD_KEYS):
            yield value
        else:
            for label, item in value.items():
                yield from (_named(card, label) if card is item else card for card in _cards_in(item, depth + 1))


def _definitions(section: Any, suffix: str) -> Iterator[Any]:
    """Yield a record for each of `{name: text}`, and in a list of keywords for each `{name: ..., text: ...}`."""
    for item in section if isinstance(section, list) else [section]:
        if not isinstance(item, dict):
            continue
        name = value_under(item, (*NAME_KEYS, "keyword"))
        for heading, text in item.items() if name is None else [] if suffix else [(name, item)]:
            if isinstance(text, dict) and not suffix:
                text = value_under(text, (*TEXT_KEYS, "reminder", "remindertext", "definition", "means"))
            if not isinstance(text, dict):
                yield _Definition(name=f"{heading}{suffix}", type=DEFINITION, text=text)


def _as_token(record: Any) -> Any:
    return {"layout": "token"} | record if isinstance(record, dict) else record


def _named(card: Mapping[str, Any], name: object) -> Mapping[str, Any]:
    return card if any(plain_key(key) in NAME_KEYS for key in card) else {"name": name, **card}
