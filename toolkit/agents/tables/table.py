"""One game, the bots in it, and what each other player has been told so far."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ...model.cards import Card
from ...model.errors import InputError, suggestion
from ...model.moves import Move
from ...model.plays import Play
from ...solver.turn.api import check
from ...solver.turn.tree import PASS
from ..bots import strategy_of
from ..matches import Player, decision_of
from ..referee import Game
from ..seats.seat import Seat
from .menu import Menu, told

_UNTOLD = frozenset(
    {
        "tapped",
        "untapped",
        "mana",
        "ceased",
        "resolves",
        "entered",
        "attacks",
        "blocks",
        "turn",
        "deal",
        "organize",
        "shuffle",
    }
)
_LABEL = re.compile(r"\(([^()\s]+)\)")
_MOST_TOLD = 40


class Table:
    """`conceded` is who gave up, if anyone has. `waits` holds each player's standing order to pass."""

    def __init__(self, game: Game, bots: Mapping[str, Player]) -> None:
        self.game, self.conceded, self._bots = game.settled(), "", bots
        self.waits: dict[str, tuple[str, int, str]] = {}  # the moment, and the turn and phase of the order
        self._news: dict[str, list[str]] = {player: [] for player in game.node.position.players if player not in bots}
        self._heard = dict.fromkeys(self._news, 0)
        self._met: dict[str, set[Card]] = {player: set() for player in self._news}
        self.go_on()

    @property
    def over(self) -> bool:
        return bool(self.conceded or self.game.ending)

    @property
    def winner(self) -> str | None:
        players = self.game.node.position.players
        if self.conceded:
            return next(player for player in players if player != self.conceded)
        return self.game.node.winner if self.game.ending == "won" else None

    def is_open(self, player: str) -> bool:
        return player not in self._bots

    def make(self, move: Any, payment: Mapping[str, Any] | None = None, settle: bool = True) -> None:
        """Make a move in the real ids, and note what each player sees of it."""
        before, mover = self.game.node, self.game.node.player
        if isinstance(move, Mapping) and before.choice is None:
            move = check(before.position, move).play
        self.game = self.game.after(move, payment) if settle else self.game.step(move, payment)
        for player, news in self._news.items():
            seat = Seat(self.game.node, player)
            if player != mover and isinstance(move, Play | Move) and move.to_dict().get("attackers") != {}:
                news.append(f"{mover}: {told(move, seat)}")
            events = seat.events
            fresh = events[0 if player == mover else self._heard[player] :]
            news += [_shortened(event.message, seat) for event in fresh if event.kind not in _UNTOLD]
            self._heard[player] = len(events)

    def go_on(self) -> None:
        """Let the bots move, and pass for whoever has said to."""
        while not self.over:
            node = self.game.node
            player = node.player or ""
            if player in self._bots:
                self.make(*decision_of(self._bots[player], node))
            elif player in self.waits and self._still_waits(player):
                self.make(PASS)
            else:
                self.waits.pop(player, None)
                return

    def _still_waits(self, player: str) -> bool:
        node, (moment, turn, phase) = self.game.node, self.waits[player]
        position, board = node.position, node.position.board
        if node.kind != "priority":
            return False
        if stack := board.in_order(board.tags.get("zone:stack", 0)):
            return board.pieces[stack[-1]].controller == player
        phases = position.rulebook.schema.phases
        now = position.turn, phases.index(position.phase)
        if moment == "resolved":
            return False
        if moment == "turn":
            main = phases.index(position.rulebook.schema.default_phase)
            return not (position.active == player and position.turn > turn and now[1] >= main)
        return now < (turn + (phases.index(moment) <= phases.index(phase)), phases.index(moment))

    def _seat_to_move(self, player: str) -> Seat:
        if self.over:
            raise InputError("the game is over")
        if self.game.node.player != player:
            raise InputError(f"it is {self.game.node.player}'s move; observe again later")
        return Seat(self.game.node, player)

    def act(
        self,
        player: str,
        given: int | str | Mapping[str, Any],
        payment: Mapping[str, Any] | None = None,
        hold: bool = False,
    ) -> None:
        """Make a player's move. Unless they `hold` priority, they then pass until their own play has resolved."""
        seat = self._seat_to_move(player)
        node, move = self.game.node, seat.real(Menu(seat).read(given))
        if payment is not None:
            payment = seat.real(payment)
        elif isinstance(move, Play) and node.choice is None:
            payment = strategy_of(seat.game).payment(node, move, seat._rank)
        self.make(move, payment)
        if not hold:
            self.waits[player] = "resolved", seat.turn, seat.phase
        self.go_on()

    def pass_until(self, player: str, moment: str) -> None:
        """Pass until a phase or the player's next turn, or until an opponent plays or another decision comes."""
        seat = self._seat_to_move(player)
        moments = ("turn", *self.game.node.position.rulebook.schema.phases)
        if moment not in moments:
            raise InputError(
                f"moment: expected one of {', '.join(moments)}, got {moment[:80]!r}{suggestion(moment, moments)}"
            )
        if seat.kind != "priority":
            raise InputError(f"this is a decision of the kind {seat.kind!r}, which cannot be passed")
        self.make(PASS)
        self.waits[player] = moment, seat.turn, seat.phase
        self.go_on()

    def concede(self, player: str) -> None:
        if self.over:
            raise InputError("the game is over")
        self.conceded = player

    def report(self, player: str) -> str:
        """Say what has happened since the last report, the text of cards not met before, the board and the moves."""
        seat, news = Seat(self.game.node, player), self._news[player]
        lines = [f"({len(news) - _MOST_TOLD} earlier events)"] * (len(news) > _MOST_TOLD) + news[-_MOST_TOLD:]
        news.clear()
        lines += [*self._new_cards(seat), str(seat)]
        if self.over:
            cause = f"{self.conceded} conceded" if self.conceded else self.game.ending
            lines += [f"over: {self.winner or 'nobody'} wins ({cause})"] * (not seat.over)
        else:
            lines += Menu(seat).lines() if seat.player == player else [f"waiting for {seat.player}"]
        return "\n".join(lines)

    def _new_cards(self, seat: Seat) -> Iterator[str]:
        met, known = self._met[seat.viewer], seat._knowledge.identified
        cards = {piece.card for piece in seat._node.position.pieces if piece.card and piece.id in known} - met
        met |= cards
        for card in sorted(cards, key=lambda card: (card.name, card.id)):
            yield "* " + " // ".join(seat._observer.printed(face) for face in card.faces)


def _shortened(message: str, seat: Seat) -> str:
    """An id already says its card's name."""
    for piece in seat._node.position.pieces if _LABEL.search(message) else ():
        if piece.card and (id := seat._ids.get(piece.id)):
            message = message.replace(f"{piece.card.name} ({id})", id)
    return message
