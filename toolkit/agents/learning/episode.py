"""A whole game as a run of numbered actions. An episode never changes, so a clone costs nothing."""

import operator
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ...games.common.registry import package_of
from ...model.bits import members
from ...model.errors import InputError
from ...model.moves import Move
from ...model.plays import Play
from ...solver.analysis.move_steps import SIGNS, CompleteMove, PartialMove, SubAction
from ...solver.turn.spaces import MoveSpace
from ..bots import strategy_of
from ..referee import Game
from ..seats.seat import Seat
from .steps import first_step, payment_step

MORE = len(SIGNS)  # the action that shows the next page of options
FIRST_OPTION, OPTIONS, ENTITIES = MORE + 1, 15, 60
FIRST_ENTITY = FIRST_OPTION + OPTIONS
ACTIONS = FIRST_ENTITY + ENTITIES
ACTION_NAMES = (
    *[sign.value for sign in SIGNS], "more", *[f"option {n + 1}" for n in range(OPTIONS)],
    *[f"entity {n + 1}" for n in range(ENTITIES)],
)  # fmt: skip
_SIGNS = {sign: number for number, sign in enumerate(SIGNS)}
Others = Callable[[Game], Game]


class Settings(NamedTuple):
    """With `payments`, the last step of a play is its payment. If `canonical`, the steps of an attack or a block come
    in the order of the seat's own ids, and so are the same in every sample.
    """

    payments: bool = False
    canonical: bool = False


def entities_of(seat: Seat) -> list[int]:
    """Return the indexes of what a seat sees, by importance: players, the stack, and then zone by zone.

    Those past the limit are left out. The order rests on nothing that the viewer does not know.
    """
    position, known, observer = seat._node.position, seat._knowledge, seat._observer
    board, players, pieces = position.board, position.players, position.pieces
    own = players.index(seat.viewer)
    found = [*range(own, len(players)), *range(own)]
    sides = [board.tags.get(f"controller:{players[side]}", 0) for side in found]
    if stack := board.tags.get("zone:stack", 0):
        found += board.in_order(stack)[::-1]
    secret: dict[str, list[int]] = {zone: [] for zone in observer.secret_zones}
    index = position.roster.index
    for id in known.identified:
        if id in index and (piece := pieces[index[id]]).zone in secret:
            secret[piece.zone].append(index[id])
    for zone in observer.zones_by_importance:
        if zone not in secret:
            if held := board.tags.get(f"zone:{zone}", 0):
                for side in sides:
                    found += sorted(members(held & side), key=lambda each: -pieces[each].order)
        elif secret[zone]:
            found += sorted(
                secret[zone],
                key=lambda each: (pieces[each].controller != seat.viewer, known.identified[pieces[each].id]),
            )
    return found[:ENTITIES]


class Sight:
    """One player's entities at one node, with the action of each."""

    def __init__(self, seat: Seat) -> None:
        self.seat, self.entities = seat, entities_of(seat)
        ids = seat._node.position.roster.ids
        self.actions = {ids[index]: action for action, index in enumerate(self.entities, FIRST_ENTITY)}
        self.encoded: Any = None  # kept for the encoder, since the steps of one move share it

    def rank(self, id: str) -> int:
        return self.actions.get(id, ACTIONS)


class Episode:
    """`actions` maps each legal action to its step. `move` is set while only its payment remains to be chosen."""

    player: str | None
    sight: Sight

    def __init__(self, game: Game, settings: Settings, others: Others | None = None) -> None:
        """Stand at the next step that has more than one action. `others` makes the moves of those who are bots."""
        self.settings, self.taken, self.page = settings, tuple[int, ...](), 0
        self.move: Play | Move | None = None
        self.step: PartialMove | None = None
        while not (game := others(game) if others else game).ending:
            self._stand_at(game)
            step = self._unforced(
                first_step(self.sight.seat, package_of(game.node.position.game).observer, self.sight.rank)
            )
            if isinstance(step, PartialMove):
                self.step = step
                return
            game = step
        self.game, self.player = game, None

    def _stand_at(self, game: Game) -> None:
        node = game.node
        assert node.player is not None
        self.game, self.move = game, None
        self.player = node.player
        self._real = seat = Seat(node, node.player)
        if self.settings.canonical and node.choice is None and isinstance(node.moves, MoveSpace):
            seat = Seat(seat.sample(), node.player)
        self.sight = Sight(seat)

    def _unforced(self, step: PartialMove | CompleteMove) -> PartialMove | Game:
        """Go on to a step with a choice in it, or else to the game after this move."""
        chosen = step.chosen if isinstance(step, PartialMove) else self.step.chosen if self.step else ()
        while isinstance(step, PartialMove) and len(step.picks) == 1:
            step = step.after(*step.picks)
        if isinstance(step, PartialMove):
            return step
        if self.move is not None:
            return self.game.after(self.move, step.move)
        node, move = self.game.node, step.move
        move = move if self.sight.seat is self._real else self._real.real(move)
        if node.choice is not None or not isinstance(move, Play | Move) or node.kind in ("trigger", "mulligan"):
            return self.game.after(move)
        if not self.settings.payments:
            return self.game.after(move, strategy_of(node.position.game).payment(node, move, self._real._rank))
        self.move = move
        return self._unforced(payment_step(node.position, move, chosen))

    @cached_property
    def options(self) -> Sequence[SubAction]:
        """The steps that are neither a sign nor an entity."""
        picks, rows = self.step.picks if self.step else (), self.sight.actions if self.step else {}
        words = [pick for pick in picks if pick.kind not in ("sign", "object")]
        objects = [pick for pick in picks if pick.kind == "object" and pick.value not in rows]
        return words + sorted(objects, key=lambda pick: self.sight.seat._rank(pick.value)) if objects else words

    @cached_property
    def actions(self) -> dict[int, SubAction | None]:
        if self.step is None:
            return {}
        rows, found = self.sight.actions, dict[int, SubAction | None]()
        for pick in self.step.picks:
            if pick.kind == "sign":
                found[_SIGNS[pick]] = pick
            elif pick.kind == "object" and pick.value in rows:
                found[rows[pick.value]] = pick
        if len(found) < len(self.step.picks):
            left = self.options[self.page * OPTIONS :]
            found.update(enumerate(left[:OPTIONS], FIRST_OPTION))
            found.update({MORE: None} if len(left) > OPTIONS else {})
        return found

    def after(self, action: Any, others: Others | None = None) -> "Episode":
        try:
            number = operator.index(action)
            pick = self.actions[number]
        except (TypeError, KeyError):
            allowed = ", ".join(f"{each} ({self.describe(each)})" for each in sorted(self.actions)) or "none"
            raise InputError(f"the action {action!r} is not legal; the mask allows {allowed}") from None
        assert self.step is not None
        following = object.__new__(Episode)
        following.__dict__ = {key: value for key, value in vars(self).items() if key not in ("actions", "options")}
        following.taken, following.page = (*self.taken, number), 0 if pick else self.page + 1
        if pick is not None:
            step = following._unforced(self.step.after(pick))
            if isinstance(step, Game):
                return Episode(step, self.settings, others)
            following.step = step
        return following

    def describe(self, action: int) -> str:
        """Say what a legal action does, in the seat's ids."""
        pick, seat = self.actions.get(action), self.sight.seat if self.step else None
        if pick is None or seat is None or self.step is None:
            return ACTION_NAMES[action]
        if pick.kind == "payment":
            return " ".join(f"{verb} {_in_words(paid, seat)}" for verb, paid in sorted(self.step.picks[pick].items()))
        if pick.kind == "option":
            return _in_words(self.step.picks[pick], seat)
        return (
            seat._rank(pick.value)
            if pick.kind == "object"
            else str(pick.value)
            if pick.kind in ("sign", "word")
            else f"{pick.kind} {pick.value}"
        )

    def text(self, player: str) -> str:
        """Say what a player sees and, if it is their move, what they are asked."""
        if player != self.player or self.step is None:
            return str(Seat(self.game.node, player))
        seat, step = self.sight.seat, self.step
        made = [
            f"{each.step} {_in_words(each.subject or '', seat)} {_in_words(each.value, seat)}" for each in step.chosen
        ]
        asked = seat.question[1] if seat.question else f"{seat.kind}: {step.step} {_in_words(step.subject or '', seat)}"
        listed = [f"{action}: {self.describe(action)}" for action in sorted(self.actions)]
        return "\n".join([str(seat), *made, asked.strip(), *listed])

    def __deepcopy__(self, memo: Any) -> "Episode":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """A step holds closures, so a copy takes the same actions again."""
        return resumed, (self.game, self.settings, self.taken)


def resumed(game: Game, settings: Settings, taken: Sequence[int]) -> Episode:
    episode = Episode(game, settings)
    for action in taken:
        episode = episode.after(action)
    return episode


def _in_words(value: Any, seat: Seat) -> str:
    if isinstance(value, tuple):
        return f"[{' '.join(sorted([_in_words(each, seat) for each in value]))}]"
    if isinstance(value, dict):
        return _in_words(tuple(value.items()), seat)
    return seat._rank(value) if isinstance(value, str) else str(value)
