"""What one player knows: which cards they can identify, and their own ids for them.

A player's id for a card is its name and a number, given in the order in which the player met it. A card that goes out
of sight stays known while its place is: in a hand, or at some depth of a library. It is forgotten when it is shuffled,
or when another player makes a choice in secret that might have moved it.
"""

from collections.abc import Iterable, Sequence
from itertools import compress, count
from operator import is_not
from typing import NamedTuple

from ...games.common.formats.decklists import SIDEBOARD
from ...games.common.observer import Observer
from ...model.position import STACK, Piece, Position
from ...positions import slug
from ...solver.contract.execution import Event
from ...solver.turn.history import Asked, History, Shown
from .renaming import Ids, censored, offered_ids


class Report(NamedTuple):
    """The events of one unit, with what is needed to tell them to the viewer if they are ever asked for."""

    events: Sequence[Event]
    before: Position
    after: Position
    identified: Sequence[Ids]
    masked: Ids

    def told(self) -> list[Event]:
        ids = {real: id for each in self.identified for real, id in each.items()}
        named = {**self.masked, **ids, **{player: player for player in self.after.players}}
        return [
            Event(kind, named.get(subject, ""), censored(message, self.after, ids, self.masked, self.before))
            for kind, subject, message in ((event.kind, event.subject, event.message) for event in self.events)
        ]


class Knowledge(NamedTuple):
    """Each mapping is from real ids to the viewer's.

    `masked` are the objects that are in view but face down. `former` are those that are gone or forgotten, which the
    position may still refer to. `searched` are seen for now, but not their places. `log` is all since the last move.
    """

    identified: Ids
    masked: Ids
    former: Ids
    numbers: dict[str, int]
    searched: frozenset[str] = frozenset()
    log: tuple[Report | Event, ...] = ()


NOTHING = Knowledge({}, {}, {}, {})


def knowledge_of(history: History, viewer: str, observer: Observer) -> Knowledge:
    unread, link = [], history
    while not (link.knowledge and viewer in link.knowledge):
        unread.append(link)
        if link.previous is None:
            known = NOTHING
            break
        link = link.previous
    else:
        known = link.knowledge[viewer]
    for link in reversed(unread):
        if link.taken is None and not (link.previous and _is_idle(link, link.previous)):
            known = Update(known, viewer, observer, link).result()
        elif link.taken and link.taken.player == viewer and known.log:
            known = known._replace(log=())
        if link is history or link is history.previous:
            link.knowledge = {**(link.knowledge or {}), viewer: known}
    return known


def _is_idle(link: History, previous: History) -> bool:
    return link.position.pieces is previous.position.pieces and not link.record and not link.events


class Update:
    """The change in a player's knowledge over one unit of play."""

    def __init__(self, known: Knowledge, viewer: str, observer: Observer, link: History) -> None:
        self._known, self._viewer, self._observer, self._link = known, viewer, observer, link
        self._after = link.position
        self._before = link.previous.position if link.previous else None
        # Most units change nobody's knowledge, so these are copied only by `_own`.
        self._identified, self._masked, self._former = known.identified, known.masked, known.former
        self._numbers, self._is_own = known.numbers, False
        self._shown: dict[str, str] = {}
        self._shuffled: list[Piece] = []
        self._public: set[str] = set()
        self._searched: set[str] = set()

    def result(self) -> Knowledge:
        link, before = self._link, self._before
        chosen_among = [id for each in link.record for id in self._note(each)]
        for id in chosen_among:
            if (piece := self._piece(id)) and (id not in self._public or piece.zone in self._observer.piled_zones):
                self._forget(id)
        changes = self._changes()
        changes += [(None, piece) for piece in self._shuffled]
        for old, new in changes:
            self._note_secret_move(old, new)
        for old, new in sorted(changes, key=lambda pair: _listing_order(pair[1])):
            self._note_change(old, new)
        if before is not None and before.roster is not self._after.roster:
            for id in before.roster.index.keys() - self._after.roster.index.keys():
                self._retire(id)
        if not link.is_partial:
            for id in self._searched:
                if (piece := self._piece(id)) and piece.zone in self._observer.piled_zones:
                    self._forget(id)
        log = self._known.log
        if link.events and before is not None:
            identified = self._known.identified, self._shown, self._identified
            log = (*log, Report(link.events, before, self._after, identified, {**self._known.masked, **self._masked}))
        searched = frozenset(self._searched if link.is_partial else ())
        return Knowledge(self._identified, self._masked, self._former, self._numbers, searched, log)

    def _piece(self, id: str) -> Piece | None:
        index = self._after.roster.index.get(id)
        return None if index is None else self._after.pieces[index]

    def _sees(self, piece: Piece) -> bool:
        if piece.zone == STACK and piece.state.get("source") in self._masked:
            return False
        return self._observer.sees(self._after, self._viewer, piece)

    def _changes(self) -> list[tuple[Piece | None, Piece]]:
        before, after = self._before, self._after
        if before is None:
            return [(None, piece) for piece in after.pieces if piece.card]
        if before.roster is after.roster:
            places = compress(count(), map(is_not, before.pieces, after.pieces))
            return [(before.pieces[place], after.pieces[place]) for place in places if after.pieces[place].card]
        old = dict(zip(before.roster.ids, before.pieces, strict=True))
        return [(old.get(new.id), new) for new in after.pieces if new.card and old.get(new.id) is not new]

    def _note(self, seen: Asked | Shown) -> Sequence[str]:
        """Take in one showing or question. Return the cards in a pile that another player chose among in secret."""
        if isinstance(seen, Shown):
            if seen.viewer in (None, self._viewer):
                self._show(seen.ids, seen.in_place)
                self._public.update(seen.ids if seen.viewer is None else ())
            return ()
        observer = self._observer
        ids = offered_ids(seen.options, self._after, observer)
        if seen.kind == "shuffle":
            for id in self._identified.keys() & ids:
                piece = self._piece(id)
                self._searched.discard(id)
                put_on_top = piece is not None and id in self._shown and piece.order <= -seen.clock
                if piece and not put_on_top and (piece.zone in observer.secret_zones or not self._sees(piece)):
                    self._retire(id)  # if it was then drawn, it is met anew
                    self._shuffled.append(piece)
        elif seen.player == self._viewer and seen.kind != "chance":
            offered = [id for id in ids if id not in self._identified and self._was_in(id, observer.searchable_zones)]
            self._show(offered, in_place=False)
        elif len(ids) > 1:
            return [id for id in ids if id in self._identified and self._was_in(id, observer.piled_zones)]
        return ()

    def _was_in(self, id: str, zones: Sequence[str]) -> bool:
        holders = [each for each in (self._before, self._after) if each and id in each.roster.index]
        return any(each.pieces[each.roster.index[id]].zone in zones for each in holders)

    def _show(self, ids: Iterable[str], in_place: bool) -> None:
        pieces = [piece for piece in map(self._piece, ids) if piece and piece.card]
        for piece in sorted(pieces, key=lambda piece: (piece.card and piece.card.name, *_listing_order(piece))):
            if piece.id not in self._identified:
                self._identify(piece)
                self._searched.update(() if in_place else (piece.id,))
            elif in_place:
                self._searched.discard(piece.id)
            self._shown[piece.id] = self._identified[piece.id]

    def _note_secret_move(self, old: Piece | None, new: Piece) -> None:
        """A card that leaves a hand unseen could be any of those that were known to be there."""
        observer = self._observer
        if old is None or old.zone == new.zone or old.zone in observer.piled_zones or new.id in self._shown:
            return
        if old.zone in observer.secret_zones and not self._sees(old) and not self._sees(new):
            for id in (new.id, *[other.id for other in self._known_beside(old)]):
                self._forget(id)

    def _known_beside(self, old: Piece) -> list[Piece]:
        pieces = filter(None, map(self._piece, self._identified))
        return [piece for piece in pieces if (piece.zone, piece.controller) == (old.zone, old.controller)]

    def _note_change(self, old: Piece | None, new: Piece) -> None:
        observer, id = self._observer, new.id
        if old is not None and old.card is not new.card and old.card != new.card:
            self._retire(id)
        if id in self._identified:
            return
        leaves_masking = id in self._masked and old and old.zone in observer.masking_zones and old.zone != new.zone
        if self._sees(new) or (leaves_masking and new.zone in observer.secret_zones):
            self._identify(new, old)
        elif new.zone in observer.secret_zones or SIDEBOARD in new.state:
            self._retire(id)
        elif id not in self._masked:
            self._own()[1][id] = self._next_id("face-down")

    def _identify(self, piece: Piece, old: Piece | None = None) -> None:
        assert piece.card is not None
        identified, masked, former = self._own()
        former.pop(piece.id, None)
        if piece.id in masked:
            identified[piece.id] = masked.pop(piece.id)
            return
        observer = self._observer
        if old and old.zone in observer.secret_zones and old.zone not in observer.piled_zones and not self._sees(old):
            # Nobody can tell whether it is the copy that was known to be in that hand, so it is taken to be.
            copies = [other.id for other in self._known_beside(old) if other.card == piece.card]
            if copies:
                identified[piece.id] = identified.pop(min(copies, key=identified.__getitem__))
                return
        stem = slug(piece.card.name)
        if piece.zone == STACK and "source" in piece.state:
            identified[piece.id] = self._next_id(f"{stem}-ability")
        elif self._before is not None and piece.id not in self._before.roster.index and self._is_free(stem):
            identified[piece.id] = stem  # as a sample would call a token that it makes
        else:
            identified[piece.id] = self._next_id(stem)

    def _is_free(self, id: str) -> bool:
        return id not in self._after.players and id not in self._identified.values()

    def _next_id(self, stem: str) -> str:
        self._own()
        while True:
            self._numbers[stem] = number = self._numbers.get(stem, 0) + 1
            if self._is_free(id := f"{stem}-{number}"):
                return id

    def _forget(self, id: str) -> None:
        piece = self._piece(id)
        if id in self._identified and not (piece and self._sees(piece)):
            self._retire(id)

    def _retire(self, id: str) -> None:
        if id in self._identified or id in self._masked:
            identified, masked, former = self._own()
            former[id] = (identified if id in identified else masked).pop(id)

    def _own(self) -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
        if not self._is_own:
            self._identified, self._masked, self._former = map(dict, (self._identified, self._masked, self._former))
            self._numbers, self._is_own = dict(self._numbers), True
        return self._identified, self._masked, self._former  # type: ignore[return-value]


def _listing_order(piece: Piece) -> tuple[bool, str, str, int]:
    return piece.zone == STACK, piece.zone, piece.controller, piece.order


def with_shown(known: Knowledge, position: Position, ids: Sequence[str], viewer: str, observer: Observer) -> Knowledge:
    """Return the knowledge with some more cards in view, such as one that may be played from the top of a library."""
    link = History(position, History(position), [Shown(tuple(ids), viewer, True)], is_partial=True)
    return Update(known, viewer, observer, link).result()
