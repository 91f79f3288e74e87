"""Installed pools: one JSON Lines file each in the user's data folder, with an index that can always be rebuilt."""

import itertools
import os
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from ..games.common.registry import game_named
from ..model.cards import Card, Face
from ..model.errors import InputError, suggestion
from ..model.pool import CardPool, Listing
from ..model.records import freeze
from ..writing import PARTIAL_SUFFIX, write_atomically
from . import compiled

FORMAT = 1
COMPILED_AT_ONCE = 1000  # the cards of a larger pool are compiled as they are first used
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
_LOCK_SECONDS = 120
_Index = dict[str, tuple[int, ...]]


class PoolInfo(Struct, frozen=True):
    """The first line of a pool's file. Pools with a higher `order` override the others."""

    name: str
    origin: str
    order: int
    cards: dict[str, int]
    checksum: int
    format: int


class _Versioned(Struct):
    format: int


class _Line(Struct, array_like=True, gc=False, omit_defaults=True):
    game: str
    name: str
    identities: tuple[str, ...]
    aliases: tuple[str, ...]
    printings: dict[str, str]
    complete: bool
    card: Raw
    legalities: dict[str, str] | None = None


_decode_line = msgspec.json.Decoder(_Line).decode


def data_folder() -> Path:
    if folder := os.environ.get("LEGALPLAY_DATA"):
        return Path(folder)
    import platformdirs

    return platformdirs.user_data_path("legalplay", appauthor=False)


def pool_files() -> list[Path]:
    return sorted((data_folder() / "pools").glob("*.jsonl"))


def installed() -> tuple[list[PoolInfo], list[str]]:
    """Return the pools in their order, and a sentence for each that cannot be used."""
    pools, problems = [], []
    for path in pool_files():
        try:
            pools.append(StoredShelf(path).info)
        except InputError as error:
            problems.append(str(error))
    return sorted(pools, key=lambda info: info.order), problems


def install(cards: CardPool, origin: str, name: str | None = None) -> PoolInfo:
    """Store a pool. It takes the place of one with the given name or, with no name given, the same origin."""
    if name is not None and _RESERVED.fullmatch(name):
        raise InputError(f"{name!r} cannot name a pool, since Windows keeps that name for a device")
    if name is not None and not _NAME.fullmatch(name):
        raise InputError(f"{name!r} cannot name a pool; use lower-case letters, digits, - and _")
    try:
        body = b"".join(_encode(listing) + b"\n" for listing in cards.listings)
    except UnicodeEncodeError as error:
        raise InputError(f"{origin}: {error.object[:100]!r} holds half of a character") from None
    counts = dict(Counter(listing.game for listing in cards.listings))
    with _locked() as folder:
        pools, _ = installed()
        name = name or next((info.name for info in pools if info.origin == origin), _free_name(origin))
        order = next((info.order for info in pools if info.name == name), pools[-1].order + 1 if pools else 1)
        info = PoolInfo(name, origin, order, counts, zlib.crc32(body), FORMAT)
        path = folder / f"{name}.jsonl"
        write_atomically(path, msgspec.json.encode(info) + b"\n" + body)
        compiled.forget(path)
        shelf = StoredShelf(path)  # Builds the index now, so that the next command need not.
    for listing in shelf if sum(counts.values()) <= COMPILED_AT_ONCE else ():
        game_named(listing.game).clauses(listing.card)
    return info


def remove(name: str) -> None:
    with _locked():
        paths = {path.stem: path for path in pool_files()}
        if name not in paths:
            raise InputError(f"no pool called {name!r} is installed{suggestion(name, paths)}")
        paths[name].unlink()
        paths[name].with_suffix(".index").unlink(missing_ok=True)
        compiled.forget(paths[name])


class StoredShelf:
    """An installed pool. Its bytes are read at once, so a later install cannot change them, and decoded on demand."""

    def __init__(self, path: Path) -> None:
        with _explained(), path.open("rb") as stream:
            self.info = _info(path, stream.readline())
            self._body = stream.read()
        if zlib.crc32(self._body) != self.info.checksum:
            raise _unusable(path, "is damaged")
        self._path = path
        self.games = frozenset(self.info.cards)
        self._listings: dict[int, Listing] = {}
        self._index = self._load_index(path.with_suffix(".index"))

    def lookup(self, game: str, key: str) -> Sequence[Listing]:
        return [listing for listing in map(self._at, self._index.get(key, ())) if listing.game == game]

    def __iter__(self) -> Iterator[Listing]:
        return map(self._at, self._offsets())

    def _offsets(self) -> Iterator[int]:
        offset = 0
        while offset < len(self._body):
            yield offset
            offset = self._body.index(b"\n", offset) + 1

    def _at(self, offset: int) -> Listing:
        if offset not in self._listings:
            line = _decode_line(self._body[offset : self._body.index(b"\n", offset)])
            build = partial(
                _decode_card, line.game, line.name, bytes(line.card), (self._path, self.info.checksum, offset)
            )
            listing = Listing(line.game, line.name, line.identities, line.aliases, line.printings, build, line.complete)
            listing.legalities = line.legalities
            self._listings[offset] = listing
        return self._listings[offset]

    def _load_index(self, path: Path) -> _Index:
        """An index starts with a checksum that covers both it and its pool, so a stale one fails like a damaged one."""
        with suppress(OSError, msgspec.DecodeError):
            data = path.read_bytes()
            if data[:4] == self._seal(data[4:]):
                return msgspec.msgpack.decode(data[4:], type=_Index)
        index: _Index = {}
        for offset in self._offsets():
            listing = self._at(offset)
            for key in dict.fromkeys(listing.identities + listing.aliases):
                index[key] = (*index.get(key, ()), offset)
        data = msgspec.msgpack.encode(index)
        with suppress(InputError):  # A read-only folder only costs time.
            write_atomically(path, self._seal(data) + data)
        return index

    def _seal(self, index: bytes) -> bytes:
        return zlib.crc32(index, self.info.checksum).to_bytes(4)


def _encode(listing: Listing) -> bytes:
    card = listing.card
    faces = [(face.name, face.cost, face.type_line, face.text, dict(face.fields)) for face in card.faces]
    rest = Raw(msgspec.json.encode((faces, card.layout, card.id, card.set, card.rarity)))
    keys = listing.identities, listing.aliases
    legalities = None if listing.legalities is None else dict(listing.legalities)
    line = _Line(card.game, card.name, *keys, listing.printings, listing.complete, rest, legalities)
    return msgspec.json.encode(line)


def _decode_card(game: str, name: str, data: bytes, place: tuple[Path, int, int]) -> Card:
    faces, *rest = msgspec.json.decode(data)
    card = Card(game, name, tuple(Face(*freeze(face)) for face in faces), *rest)
    card.store = compiled.CompiledCard(*place, game)
    return card


def _info(path: Path, line: bytes) -> PoolInfo:
    try:
        if (version := msgspec.json.decode(line, type=_Versioned).format) != FORMAT:
            raise _unusable(path, f"is in format {version}, and this version of legalplay reads format {FORMAT}")
        return msgspec.json.decode(line, type=PoolInfo)
    except (msgspec.DecodeError, UnicodeError):
        raise _unusable(path, "is damaged") from None


def _unusable(path: Path, cause: str) -> InputError:
    return InputError(f"{path}: the installed pool {cause}; run `legalplay cards remove {path.stem}` and add it again")


def _free_name(origin: str) -> str:
    stem = re.sub("[^a-z0-9]+", "-", Path(origin).name.partition(".")[0].lower()).strip("-")[:50] or "cards"
    taken = {path.stem for path in pool_files()}
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(name for name in names if name not in taken and not _RESERVED.fullmatch(name))


@contextmanager
def _locked() -> Iterator[Path]:
    """Let one writer at a time into the folder, and clear away what a killed one left."""
    from filelock import FileLock

    folder = data_folder() / "pools"
    with _explained():
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock", timeout=_LOCK_SECONDS):
            for leftover in folder.glob(f"*{PARTIAL_SUFFIX}"):
                with suppress(OSError):
                    leftover.unlink()
            yield folder


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise InputError(f"{data_folder()}: {cause}; LEGALPLAY_DATA chooses another folder for pools") from None
