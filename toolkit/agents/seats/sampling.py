"""A node that fits all that one player knows. A card that they have not seen has the same id in every sample."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count

from msgspec.structs import replace

from ...games.common.formats.decklists import SIDEBOARD
from ...games.common.observer import Observer
from ...model.cards import Card
from ...model.errors import InputError
from ...model.pool import CardPool
from ...model.position import STACK, Piece, Position
from ...model.records import words_in
from ...positions import load_position, slug
from ...solver.turn.history import UNANSWERED, Asked, History, Shown
from ...solver.turn.replay import Unit
from ...solver.turn.tree import Node, Walk
from .documents import objects_in, renamed_document, seen_order
from .guesses import Cards, left_of
from .knowledge import NOTHING, Knowledge, Report, Update, knowledge_of
from .renaming import is_ordered, matching_option, offered_ids, renamed_move

_NO_CARDS = CardPool.of(())
Lists = Mapping[str, Cards]


class Sampler:
    """At a question, the unit that asks it is dealt afresh from its start, and played up to the same question."""

    def __init__(
        self, node: Node, history: History, viewer: str, now: Knowledge, ids: Mapping[str, str], observer: Observer
    ) -> None:
        """`ids` has the viewer's id for every object that they can name now."""
        self._node, self._viewer, self._now, self._observer = node, viewer, now, observer
        self._record = history.record if node._unit else ()
        self._base = history.previous if node._unit and history.previous else history
        self._start = node._unit.start if node._unit else node.position
        self._then = knowledge_of(self._base, viewer, observer) if node._unit else now
        self._ids = {**self._then.masked, **self._then.identified, **ids}
        seen = {*self._then.identified, *now.identified}
        order = seen_order(self._start, self._then, observer)
        self._unseen = [piece for piece in order if piece.id not in seen and not _is_ability(piece)]

    def sample(self, rng: random.Random, lists: Lists, keep_answered: bool) -> Node:
        """With `keep_answered`, a card that was named in an earlier answer of the unit stays what it is."""
        answered = set(words_in(tuple([each.answer for each in self._asked() if each.kind != "shuffle"])))
        answered |= {getattr(self._node._unit and self._node._unit.move, "source", "")}
        fixed = {piece.id for piece in self._unseen if keep_answered and piece.id in answered}
        own_ids, cards = self._deal(rng, lists, fixed)
        position = self._position(own_ids, cards)
        history = self._history(position, own_ids)
        node = replace(
            self._node, position=position, events=(), _seed=rng.getrandbits(64), _history=history, _loop=(0, None)
        )
        node = replace(node, _is_origin=True)
        return node if node._unit is None else self._replayed(node, node._unit, own_ids, rng)

    def _asked(self) -> list[Asked]:
        return [each for each in self._record if isinstance(each, Asked) and each.answer is not UNANSWERED]

    def _deal(self, rng: random.Random, lists: Lists, fixed: set[str]) -> tuple[dict[str, str], dict[str, Card | None]]:
        """Return the id and the card of each object's place."""
        own_ids, cards = dict(self._ids), {piece.id: piece.card for piece in self._start.pieces}
        taken = {*own_ids.values(), *self._now.former.values(), *self._start.players}
        for owner in self._start.players:
            places = [piece for piece in self._unseen if piece.owner == owner]
            left = self._left(owner, places, lists.get(owner), rng)
            inside, outside = self._pool(places, left.inside + left.outside, taken), []
            for card in left.outside.elements():
                outside.append(inside.pop(max(n for n, (_, each) in enumerate(inside) if each == card)))
            for piece in sorted(places, key=lambda piece: (piece.id not in fixed, self._choosiness(piece))):
                pool = outside if SIDEBOARD in piece.state else inside
                if piece.id in fixed:
                    fitting = [n for n, (_, card) in enumerate(pool) if card == piece.card]
                elif piece.zone in self._observer.piled_zones:
                    fitting = []
                else:
                    fitting = [
                        n for n, (_, card) in enumerate(pool) if self._observer.could_be(card, piece.zone, piece.state)
                    ]
                id, cards[piece.id] = pool.pop(rng.choice(fitting or range(len(pool))))
                own_ids.setdefault(piece.id, id)
        for piece in self._start.pieces:
            if _is_ability(piece) and piece.id not in self._then.identified:
                cards[piece.id] = cards.get(piece.state["source"], piece.card)
        return own_ids, cards

    def _choosiness(self, piece: Piece) -> int:
        """Places that only some cards fit are dealt to first."""
        zone, observer = piece.zone, self._observer
        return 0 if zone not in observer.secret_zones else 3 if zone in observer.piled_zones else 1 + (zone == "hand")

    @cached_property
    def _first_outside(self) -> list[Piece]:
        link = self._base
        while link.previous:
            link = link.previous
        return [piece for piece in link.position.pieces if SIDEBOARD in piece.state]

    def _left(self, owner: str, places: Sequence[Piece], guess: Cards | None, rng: random.Random) -> Cards:
        """With no guess, the lists are those with which the game began: what has been fetched may be a secret."""
        cards = Counter([piece.card for piece in places if piece.card])
        sideboard = Counter([piece.card for piece in self._first_outside if piece.card and piece.owner == owner])
        if guess is None and not sideboard:
            return Cards(cards, Counter())
        unseen = {piece.id for piece in places}
        own = [piece for piece in self._start.pieces if piece.owner == owner and not _is_ability(piece)]
        seen = Cards.of([(piece.card, piece.state) for piece in own if piece.id not in unseen])
        guess = guess or Cards(cards + seen.inside + seen.outside - sideboard, sideboard)
        outside = sum(SIDEBOARD in piece.state for piece in places)
        return left_of(guess, seen, owner, len(places) - outside, outside, rng)

    def _pool(self, places: Sequence[Piece], cards: Counter[Card], taken: set[str]) -> list[tuple[str, Card]]:
        """Return a player's unseen cards in the order of their names, each with the id that it will have."""
        # A forgotten card that the position still refers to keeps the id by which the viewer knew it.
        former = self._then.former
        referred = former.keys() & words_in((self._start.state, *[piece.state for piece in self._start.pieces]))
        pool: list[tuple[str, Card]] = []
        for piece in sorted((piece for piece in places if piece.id in referred), key=lambda piece: former[piece.id]):
            if piece.card and cards[piece.card]:
                cards[piece.card] -= 1
                pool.append((former[piece.id], piece.card))
        for card in sorted(cards, key=lambda card: (card.name, card.id)):
            stem = slug(card.name)
            free = (id for n in count(self._now.numbers.get(stem, 0) + 1) if (id := f"{stem}-{n}") not in taken)
            for _ in range(cards[card]):
                pool.append((next(free), card))
                taken.add(pool[-1][0])
        return pool

    def _position(self, own_ids: Mapping[str, str], cards: Mapping[str, Card | None]) -> Position:
        start, unseen = self._start, {piece.id for piece in self._unseen}
        references = {**own_ids, **self._then.former, **self._ids}
        document = renamed_document(start, own_ids, references, self._observer)
        real = {id: real for real, id in own_ids.items() if real in start.roster.index}
        for _, keys in objects_in(document, start):
            keys["card"] = cards[real[keys["id"]]]
            for key in self._observer.telltale_keys if real[keys["id"]] in unseen else ():
                keys.pop(key, None)
        return load_position(document, _NO_CARDS)

    def _history(self, position: Position, own_ids: Mapping[str, str]) -> History:
        """Give the viewer what they know now, and each other player sight of the places that they have sight of."""
        history, then, observer = History(position), self._then, self._observer
        identified, masked = (
            {own_ids[real]: id for real, id in each.items()} for each in (then.identified, then.masked)
        )
        log = tuple(
            [event for each in self._now.log for event in (each.told() if isinstance(each, Report) else [each])]
        )
        former = {id: id for id in then.former.values() if id not in identified and id not in masked}
        history.knowledge = {self._viewer: Knowledge(identified, masked, former, then.numbers, log=log)}
        for other in position.players:
            if other != self._viewer:
                known = knowledge_of(self._base, other, observer).identified
                shown = Shown(tuple([own_ids[real] for real in known if real in own_ids]), other, True)
                history.knowledge[other] = Update(NOTHING, other, observer, History(position, None, [shown])).result()
        return history

    def _replayed(self, node: Node, unit: Unit, own_ids: Mapping[str, str], rng: random.Random) -> Node:
        asked, position = self._asked(), self._node.position
        scrambled = dict(own_ids) | self._scrambled(own_ids, rng)
        shuffles = tuple([renamed_move(each.answer, scrambled, True) for each in asked if each.kind == "shuffle"])
        move, payment = (renamed_move(each, own_ids) for each in (unit.move, unit.payment))
        walk = Walk(node)
        start, history = Unit(node.position, (), unit.kind, move, payment, shuffles), node._history
        node = walk.next_node(lambda: walk.run(start))
        for each in asked:
            if each.kind != "shuffle":
                if node.choice is None:
                    raise InputError("the question is not asked in this deal")
                ids = scrambled if offered_ids(each.options, position, self._observer) else {}
                answer = matching_option(renamed_move(each.answer, ids, is_ordered(each.options)), node.moves)
                node = node.after(answer)
        if node._history is not None and node._history.is_partial:
            node._history.previous = history  # without the marks of the answers, which would empty the log
        return replace(node, events=(), _is_origin=True)

    def _scrambled(self, own_ids: Mapping[str, str], rng: random.Random) -> dict[str, str]:
        """Swap the places to which this unit's shuffles took the cards that are still out of sight."""
        position, observer = self._node.position, self._observer
        shuffled = {
            id
            for each in self._asked()
            if each.kind == "shuffle"
            for id in offered_ids(each.options, position, observer)
        }
        swaps: dict[str, str] = {}
        for owner in position.players:
            own = [piece.id for piece in position.pieces if piece.owner == owner and piece.id in shuffled]
            ids = sorted(
                (id for id in own if id not in self._now.identified and id in own_ids), key=own_ids.__getitem__
            )
            swaps |= zip(ids, rng.sample([own_ids[id] for id in ids], len(ids)), strict=True)
        return swaps


def _is_ability(piece: Piece) -> bool:
    return piece.zone == STACK and "source" in piece.state
