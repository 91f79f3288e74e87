"""Keep each source's plays for as long as nothing that their listing read has changed.

A source is listed on a stand-in for the board, which notes every look-up. Rules reach the position in no other way.
"""

from collections.abc import Mapping
from typing import Any

from ....solver.contract.hints import Lister, Listing
from ..language.tags import ZONE_HAND
from ..state.board import NarutoBoard
from ..state.keys import WAITING

_KEPT_LISTINGS = 4  # of one source, since a search tries several moves from a position and comes back to it


class _Noting:
    """A mapping or sequence that can only be looked up in."""

    __slots__ = ("_real", "seen")

    def __init__(self, real: Any) -> None:
        self._real = real
        self.seen: dict[Any, Any] = {}

    def __len__(self) -> int:
        return len(self._real)

    def __getitem__(self, key: Any) -> Any:
        found = self.seen[key] = self._real[key]
        return found

    def __contains__(self, key: Any) -> bool:
        return self.get(key) is not None

    def get(self, key: Any, default: Any = None) -> Any:
        found = self.seen[key] = self._real.get(key)
        return default if found is None else found


class _NotingBoard(NarutoBoard):
    __slots__ = ("_real", "values")

    def __init__(self, real: NarutoBoard) -> None:
        self._real, self.roster, self.everything, self.uncertainties = real, real.roster, real.everything, ()
        self.values: dict[tuple[int, str], Any] = {}
        self.memo = None
        for name in ("tags", "state", "statics", "granted", "pieces", "characteristics"):
            setattr(self, name, _Noting(getattr(real, name)))

    def value(self, attribute: str, index: int) -> Any:
        found = self.values[index, attribute] = self._real.value(attribute, index)
        return found


class _Kept:
    """One source's plays, and what was read to find them."""

    __slots__ = ("characteristics", "listing", "lookups", "pieces", "values")

    def __init__(self, board: Any, listing: Listing) -> None:
        self.listing = listing
        self.lookups = [
            (tuple(seen), list(seen.values()))
            for seen in (board.tags.seen, board.state.seen, board.statics.seen, board.granted.seen)
        ]
        self.pieces, self.characteristics = tuple(board.pieces.seen.items()), tuple(board.characteristics.seen.items())
        self.values = tuple(board.values.items())

    def holds_on(self, board: NarutoBoard) -> bool:
        mappings: tuple[Mapping[Any, Any], ...] = board.tags, board.state, board.statics, board.granted
        for mapping, (keys, found) in zip(mappings, self.lookups, strict=True):
            if list(map(mapping.get, keys)) != found:
                return False
        pieces, characteristics = board.pieces, board.characteristics
        for index, piece in self.pieces:
            if pieces[index] != piece:
                return False
        for index, one in self.characteristics:
            if characteristics[index] is not one:
                return False
        return all(characteristics[index].values.get(attribute) == value for (index, attribute), value in self.values)


def listing(lister: Lister, board: NarutoBoard, player: int, sources: int) -> Listing:
    """Cards in hand are worth keeping only as Jutsus: otherwise they are listed as quickly as they could be checked."""
    tags = board.tags
    if (
        board.uncertainties
        or WAITING in board.state
        or (board.state["phase"] != "eoj" and not sources & ~tags.get(ZONE_HAND, 0))
    ):
        return lister(board, player, sources)
    blocks: list[Any] = []
    unknown: dict[str, str] = {}
    kept_plays, index_of = board.kept_plays, board.roster.index
    for id in board.roster.names(sources):
        source = index_of[id]
        key = source, player, board.characteristics[source]
        earlier = kept_plays.get(key, ())
        for kept in earlier:
            if kept.holds_on(board):
                break
        else:
            noting = _NotingBoard(board)
            kept = _Kept(noting, lister(noting, player, 1 << source))
            kept_plays.store(key, (kept, *earlier)[:_KEPT_LISTINGS])
        blocks += kept.listing[0]
        unknown |= kept.listing[1]
    return blocks, unknown
