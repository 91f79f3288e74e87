"""One player's place at a game."""

import random
from collections.abc import Hashable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from ...games.common.registry import package_of
from ...model.errors import InputError, LegalplayError
from ...model.formats.move_notation import is_move, read_move
from ...model.formats.notation import parse_notation
from ...model.moves import Move
from ...model.plays import Play
from ...model.position import Roster
from ...model.records import freeze
from ...solver.contract.execution import Event, Listed, Options
from ...solver.turn.history import History
from ...solver.turn.spaces import MoveSpace
from ...solver.turn.tree import PASS, Node
from .documents import Json, hidden_ids, seen_document, seen_order
from .guesses import deck_lists
from .knowledge import Knowledge, Report, knowledge_of, with_shown
from .moves import MOST_SORTED, SeatMoves, renamed_answers, sorted_moves
from .renaming import censored, is_ordered, matching_option, offered_ids, renamed_move, renamed_state
from .sampling import Sampler
from .text import seat_text

if TYPE_CHECKING:
    from ..tree import Node as PublicNode

_DEALS = 12  # in which to meet the same question, before the cards that were chosen in secret are left as they are


class Seat:
    """All that one player has seen in a game, and nothing else. Nodes that they cannot tell apart give equal seats.

    `kind`, `player`, `turn`, `phase` and `losers` are the node's. Its ids are its own; `real` turns a move back.
    """

    def __init__(self, node: Node, viewer: str) -> None:
        position = node.position
        self.viewer, self.kind, self.player = viewer, node.kind, node.player
        self.game, self.turn, self.phase, self.losers = position.game, position.turn, position.phase, node.losers
        self._node, self._observer = node, package_of(position.game).observer

    @property
    def over(self) -> bool:
        return self.kind == "over"

    @cached_property
    def _history(self) -> History:
        node = self._node
        if node._history is None and node._unit is not None:
            return History(node.position, History(node._unit.start), is_partial=True)
        return node._history or History(node.position)

    @cached_property
    def _knowledge(self) -> Knowledge:
        node, known = self._node, knowledge_of(self._history, self.viewer, self._observer)
        if self.player == self.viewer and (unseen := node.plays.by_source().keys() - known.identified.keys()):
            return with_shown(
                known, node.position, [id for id in unseen if id not in known.masked], self.viewer, self._observer
            )
        return known

    @cached_property
    def _offered(self) -> tuple[str, ...]:
        choice = self._node.choice
        return offered_ids(choice.options, choice.position, self._observer) if choice else ()

    @cached_property
    def _ids(self) -> Mapping[str, str]:
        """The seat's id for each real one that a move may name."""
        known = self._knowledge
        ids = {**known.masked, **known.identified} if known.masked else known.identified
        blind = {*self._offered} - ids.keys() - {*self._node.position.players} if self.player == self.viewer else ()
        if not blind:
            return ids
        hidden = hidden_ids(seen_order(self._node.position, known, self._observer), known)
        return {**ids, **{id: hidden[id] for id in blind if id in hidden}}

    def _rank(self, id: str) -> str:
        return self._ids.get(id, id)

    @cached_property
    def _real_ids(self) -> dict[str, str]:
        return {id: real for real, id in self._ids.items()}

    @property
    def events(self) -> tuple[Event, ...]:
        """What has happened since the viewer's last move."""
        log = self._knowledge.log
        return tuple([event for each in log for event in (each.told() if isinstance(each, Report) else [each])])

    @property
    def question(self) -> tuple[str, str] | None:
        """The kind and the prompt of the choice, if it is the viewer's."""
        choice, known = self._node.choice, self._knowledge
        if choice is None or self.player != self.viewer:
            return None
        return choice.kind, censored(choice.prompt, choice.position, known.identified, known.masked, choice.position)

    @cached_property
    def moves(self) -> SeatMoves:
        """The viewer's moves, of which there are none unless the decision is theirs."""
        if self.player != self.viewer:
            return SeatMoves(Listed(()), lambda _: False)
        return SeatMoves(self._options(), lambda move: self.real(move) in self._node.moves)

    def _options(self) -> Options:
        node, options = self._node, self._node.moves
        if node.choice is not None:
            if node.choice.kind == "name":
                return Listed([name for name in options if str(name).casefold() not in self._unseen_names()])
            return renamed_answers(options, self._ids) if self._offered else options
        if (isinstance(options, MoveSpace) and not options.is_quick()) or options.count > MOST_SORTED:
            return self.sample().moves
        return sorted_moves([renamed_move(move, self._ids) for move in options])

    def _unseen_names(self) -> set[str]:
        names: list[set[str]] = [set(), set()]
        for piece in self._node.position.pieces:
            for name in [piece.card.name, *[face.name for face in piece.card.faces]] if piece.card else ():
                names[piece.id in self._knowledge.identified].add(name.casefold())
        return names[0] - names[1]

    def real(self, move: Any) -> Any:
        """Turn one of the seat's moves, or a payment, into the real node's. It may also be a mapping or notation."""
        node, ids = self._node, self._real_ids
        if node.choice is not None:
            return self._real_answer(move, node.choice.options)
        if isinstance(move, Play | Move):
            return renamed_move(move, _Strict(ids, node))
        if move == PASS:
            return move
        if isinstance(move, str) and not is_move(move, node.position.roster):
            move = parse_notation(move)
        if is_move(move, node.position.roster):
            return self.real(read_move(move, Roster((*node.position.players, *ids), node.position.players)))
        if not isinstance(move, Mapping):
            raise InputError(f"expected one of the seat's moves, got {str(move)[:80]!r}")
        keys = {key: value for key, value in move.items() if key not in ("face", "additional")}
        return {**move, **renamed_state(_thawed(keys), _Strict(ids, node), self._observer)}

    def _real_answer(self, answer: Any, options: Options) -> Any:
        if self._node.choice and self._node.choice.kind == "name" and isinstance(answer, str) and answer not in options:
            return options[options.count - 1]  # it stands for every name that no card in the game has
        if not self._offered:
            return answer
        if isinstance(answer, Mapping) and "source" in answer:
            return renamed_state(_thawed(answer), self._real_ids, self._observer)
        return matching_option(renamed_move(answer, _Strict(self._real_ids, self._node), is_ordered(options)), options)

    def sample(self, seed: int = 0, decks: Mapping[str, Any] | None = None) -> "PublicNode":
        """Return a node that fits all that the viewer knows, in the seat's ids.

        The cards that they have not seen are dealt anew, or from a guess at some players' `decks`.
        """
        node, rng = self._node, random.Random(seed)
        lists = deck_lists(decks, node.position)
        if node.choice is None:
            return cast("PublicNode", self._sampler.sample(rng, lists, False))
        for deal in range(2 * _DEALS):
            try:
                guess = self._sampler.sample(rng, lists, deal >= _DEALS)
            except InputError as error:
                if str(error).startswith("decks:"):
                    raise
                continue
            except LegalplayError:
                continue
            if Seat(guess, self.viewer)._is_asked_alike(self):
                return cast("PublicNode", guess)
        raise InputError("no deal of the unseen cards was found that leads to this question")

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self._node, self._history, self.viewer, self._knowledge, self._ids, self._observer)

    def _is_asked_alike(self, other: "Seat") -> bool:
        asked = [(seat.kind, seat.player, seat._node.choice and seat._node.choice.kind) for seat in (self, other)]
        return asked[0] == asked[1] and self._document["players"] == other._document["players"]

    @cached_property
    def _document(self) -> Json:
        node, question = self._node, self.question
        about: Json = {"viewer": self.viewer, "kind": self.kind, "player": self.player, "passes": node.passes}
        about |= {"question": question and {"kind": question[0], "prompt": question[1]}, "losers": list(self.losers)}
        about |= {"events": [event.to_dict() for event in self.events]}
        return seen_document(node.position, self._knowledge, self._observer) | {"seat": about}

    def to_dict(self) -> Json:
        """Return the position file, in which a card that is not known is None, and the decision under `seat`."""
        copy: Json = _thawed(self._document)
        return copy

    @cached_property
    def _key(self) -> Hashable:
        key: Hashable = freeze(self._document)
        return key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Seat) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds a sample, so that it carries no secret to another process."""
        return Seat, (self.sample(), self.viewer)

    def __str__(self) -> str:
        return seat_text(self._node, self.viewer, self._knowledge, self._observer)

    def __repr__(self) -> str:
        return f"<Seat of {self.viewer}: {self.kind}{f' for {self.player}' if self.player else ''}>"


class _Strict(dict[str, str]):
    """The seat's ids, which refuse any other that the real position has: a lucky guess would tell that it is there."""

    def __init__(self, ids: Mapping[str, str], node: Node) -> None:
        super().__init__(ids)
        self._position = node.position

    def get(self, id: str, default: Any = None) -> Any:
        if id in self:
            return self[id]
        return f"{id}?" if id in self._position.roster.index and id not in self._position.players else default


def _thawed(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _thawed(item) for key, item in value.items()}
    return [*map(_thawed, value)] if isinstance(value, list | tuple) else value
