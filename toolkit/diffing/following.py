"""Follow the engine: of the ways in which a move may go, find the one that it took."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from ..model.bits import mask_of
from ..model.position import Position
from ..model.records import freeze, words_in
from ..solver.contract.execution import Choice, Chooser
from ..solver.turn.tree import Node
from ..testing.layout import facts_of
from ..testing.runs import MOST_OPTIONS, written
from ..testing.scenarios import Json
from .queries import Queries, Reference
from .states import Mismatch, State

MOST_WAYS = 300
_MOST_DESCRIBED = 8

Result = TypeVar("Result")


class Way(NamedTuple):
    """Where a move may lead, and the steps or decisions that lead there.

    `is_shuffled` says that a library's order was left to chance, and `is_chosen` that it may have been to a player.
    `mismatches` are those that its position does not show.
    """

    position: Position
    path: tuple[Any, ...]
    is_shuffled: bool = False
    is_chosen: bool = False
    node: Node | None = None
    mismatches: tuple[Mismatch, ...] = ()


class Match(NamedTuple):
    """The nearest way. With no mismatch, `theirs` is the engine's reference, unless other ways look the same."""

    way: Way
    mismatches: list[Mismatch]
    theirs: Reference | None = None


class Follower:
    """The position that the engine returned, after a move in the position of `queries`."""

    def __init__(self, queries: Queries, document: Json, handle: str | None, more_keys: Sequence[str] = ()) -> None:
        self._queries, self._keys, self._held = queries, more_keys, handle or document
        self._theirs = State(queries.in_our_ids(document), queries.position, more_keys)
        self._last: tuple[Position, State] | None = None
        self.is_doubtful = False  # some way was not tried, or is not known

    @cached_property
    def _changed(self) -> set[str]:
        return self._theirs.changed_from(self._state(self._queries.position))

    def _state(self, position: Position) -> State:
        if self._last is None or position is not self._last[0]:
            self._last = position, State(position.to_dict(), self._queries.position, self._keys)
        return self._last[1]

    def mismatches(self, position: Position) -> list[Mismatch]:
        return self._state(position).mismatches(self._theirs)

    def likely_first(self, options: Iterable[Result]) -> list[Result]:
        """Put first the payments or answers that name the fewest objects which the engine left alone."""
        listed, index = list(islice(options, MOST_OPTIONS)), self._queries.position.roster.index
        idle = [len({*words_in(freeze(written(option)))} & index.keys() - self._changed) for option in listed]
        self.is_doubtful |= len(listed) == MOST_OPTIONS or idle.count(min(idle, default=0)) > MOST_WAYS
        return [listed[number] for number in sorted(range(len(listed)), key=idle.__getitem__)[:MOST_WAYS]]

    def every_way(self, act: Callable[[Chooser], Result]) -> Iterator[tuple[Result, list[tuple[Choice, Any]]]]:
        """Yield an action's result for every sequence of answers, with those answers. A shuffle is taken as it is."""
        path: list[list[Any]] = []  # for each choice so far, the answers still to try
        asked: list[tuple[Choice, Any]] = []

        def chooser(choice: Choice) -> Any:
            if len(asked) == len(path):
                path.append([choice.options[0]] if choice.kind == "shuffle" else self.likely_first(choice.options))
            asked.append((choice, path[len(asked)][0]))
            return asked[-1][1]

        while True:
            asked.clear()
            yield act(chooser), list(asked)
            while path and len(path[-1]) == 1:
                path.pop()
            if not path:
                return
            del path[-1][0]

    def nearest(self, groups: Iterable[Iterable[Way]]) -> Match | None:
        """Return the engine's way, or else the nearest if it is surely none. There is a group for each payment."""
        nearest, is_shuffled = None, False
        for group in groups:
            same = []
            for number, way in enumerate(islice(group, MOST_WAYS), 1):
                mismatches = [*way.mismatches, *self.mismatches(way.position)]
                is_shuffled |= way.is_shuffled
                self.is_doubtful |= number == MOST_WAYS
                if not mismatches:
                    same.append(way)
                elif nearest is None or _distance(Match(way, mismatches)) < _distance(nearest):
                    nearest = Match(way, mismatches)
            if same:
                return self._among(same)
        library = facts_of(self._queries.position.game).LIBRARY
        by_chance = is_shuffled and nearest and any(library in (it.ours, it.theirs) for it in nearest.mismatches)
        return None if self.is_doubtful or by_chance else nearest

    def _among(self, same: list[Way]) -> Match:
        ordered = [self._in_their_order(way) for way in same]
        exact = [way for way, other in zip(same, ordered, strict=True) if way is other]
        matches = [self._described(way) for way in exact or ordered]
        alike = [match for match in matches if not match.mismatches]
        if len({match.way.position for match in alike}) > 1:
            return alike[0]._replace(theirs=None)
        return (alike or matches)[0]

    def _in_their_order(self, way: Way) -> Way:
        position, pieces, moved = way.position, list(way.position.pieces), []
        for ids in self._theirs.libraries.values() if way.is_chosen or way.is_shuffled else ():
            cards = [position.roster.index[id] for id in ids if id in position.roster.index]
            for card, order in zip(cards, sorted(pieces[card].order for card in cards), strict=True):
                if pieces[card].order != order:
                    pieces[card] = replace(pieces[card], order=order)
                    moved.append(card)
        if not moved:
            return way
        position = position.successor(tuple(pieces), position.state, mask_of(moved), position.roster)
        node = way.node.supposing(position) if way.node and not way.node.over else way.node
        return way._replace(position=position, node=node)

    def _described(self, way: Way) -> Match:
        """Compare the numbers that effects change, of the objects that are targets or whose numbers changed."""
        old, after = self._queries, way.position
        pairs = {id: other for id, other in old.to_theirs.items() if id in after.roster.index}
        pairs |= {id: old.to_theirs.get(it, it) for id, it in self._state(after).pairs(self._theirs).items()}
        theirs = Reference(self._held, {id: other for id, other in pairs.items() if id != other})
        queries, keys = Queries(old.engine, old.tally, after, theirs), facts_of(after.game).DESCRIBED_KEYS
        mismatches = []
        for ours in islice(_telling(old.position, after), _MOST_DESCRIBED * old.engine.offers("describe")):
            said: dict[str, Any] = queries.ask("describe", dict[str, Any], object=ours["id"]) or {}
            differing = [key for key in keys if key in said and said[key] != ours.get(key) and not said.get("unknown")]
            mismatches += [Mismatch(ours["id"], key, ours.get(key), said[key]) for key in differing]
        return Match(way, mismatches, None if mismatches else theirs)


def _distance(match: Match) -> tuple[int, int]:
    return len(match.way.mismatches), len(match.mismatches)


def _telling(before: Position, after: Position) -> Iterator[Json]:
    facts, index = facts_of(before.game), before.roster.index
    ended = [piece for piece in before.pieces if "targets" in piece.state and piece not in after.pieces]
    named = {id for piece in ended for id in words_in(piece.state)}
    for number, piece in enumerate(after.pieces):
        if piece.zone not in facts.PLAY_ZONES:
            continue
        now = after.board.characteristics[number].values
        if piece.id in named or piece.id not in index or now != before.board.characteristics[index[piece.id]].values:
            ours = after.describe(piece.id)
            if not ours.get("unknown") and any(ours.get(key) is not None for key in facts.DESCRIBED_KEYS):
                yield ours
