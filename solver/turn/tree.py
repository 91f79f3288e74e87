"""The game tree: decisions, and the loop of priority that leads from each to the next."""

import random
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cached_property
from typing import Any, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from ...model.errors import InputError, NotUnderstoodError
from ...model.formats.move_notation import is_move, read_move
from ...model.plays import Play
from ...model.position import Position
from ...model.records import freeze
from ..contract.execution import Choice, Event, Listed, Options
from ..legality.api import apply, check, game_of, plays
from ..legality.space import PlaySpace, blocks_of
from .api import read_payment, require_legal
from .history import History, Taken
from .replay import Replay, UnansweredError, Unit
from .rules import AUTOMATIC, PRIORITY, TurnRules, turn_rules_of
from .spaces import MoveSpace

PASS = "pass"
HORIZONS = ("phase", "turn", "game")
MOST_MANDATORY = 2000  # resolutions in a row, with no choice between them and no position repeated
_FIRST_CHECKPOINT = 8  # shorter runs of resolutions are ordinary, and are spared the comparison of positions
_NO_PLAYS = PlaySpace((), {})
_NO_LOOP: tuple[int, Hashable] = (0, None)


class Moves:
    """PASS, where it is allowed, and then some plays."""

    def __init__(self, space: PlaySpace, may_pass: bool) -> None:
        self._space, self._first = space, (PASS,) * may_pass
        self.count = space.count + may_pass

    def __getitem__(self, index: int) -> Any:
        if not -self.count <= index < self.count:
            raise IndexError(f"there are {self.count} moves, so none has the index {index}")
        index = index % self.count - len(self._first)
        return PASS if index < 0 else self._space[index]

    def __iter__(self) -> Iterator[Any]:
        yield from self._first
        yield from self._space

    def __contains__(self, move: object) -> bool:
        return move in self._first or move in self._space


class Node(Struct, frozen=True, eq=False, dict=True):
    """One decision, or the end. `start` or `new_game` makes the first, and `after` the next.

    `kind` is "priority", "trigger" (one waits to be declared), "mulligan", "attack", "block", "damage", "organize",
    "choice" (any other question), "chance" (nobody is asked, and all moves are equally likely) or "over". At a
    choice or chance, `choice` is the question and `position` is as far as the action that asks has come. `events`
    are what the last move led to. `unknown` says why the tree ends early. `passes` is how many have passed in a row.
    """

    position: Position
    kind: str
    choice: Choice | None = None
    losers: tuple[str, ...] = ()
    unknown: str = ""
    events: tuple[Event, ...] = ()
    passes: int = 0
    _seed: int = 0
    _opener: str = ""
    _unit: Unit | None = None
    _until: str = "phase"
    _last_turn: int = 0
    _skip: bool = False
    _loop: tuple[int, Hashable] = _NO_LOOP
    _history: History | None = None
    _is_origin: bool = True  # it was made from a position, and not by a move

    @property
    def over(self) -> bool:
        return self.kind == "over"

    @property
    def player(self) -> str | None:
        """Who moves. Nobody does at a chance node or at the end."""
        if self.kind in ("chance", "over"):
            return None
        return self.position.priority if self.choice is None else self.choice.player

    @property
    def winner(self) -> str | None:
        """The one player who has not lost, if there is just one."""
        left = [player for player in self.position.players if player not in self.losers]
        return left[0] if len(left) == 1 else None

    @cached_property
    def plays(self) -> PlaySpace:
        """The plays among the moves. Its `unknown` names the sources that may have more."""
        if self.kind == PRIORITY:
            return plays(self.position)
        if self.kind != "trigger":
            return _NO_PLAYS
        space = plays(self.position)
        return PlaySpace([block for block in blocks_of(space) if block.head.action == "trigger"], space.unknown)

    @cached_property
    def moves(self) -> Options:
        """The legal moves or answers. Like a play space, it is lazy and has a `count`."""
        if self.choice is not None:
            return self.choice.options
        if self.kind in (PRIORITY, "trigger"):
            return Moves(self.plays, self._may_pass())
        return Listed(()) if self.over else turn_rules_of(self.position).space(self.position, self.kind)

    def _may_pass(self) -> bool:
        return self.kind == PRIORITY or self.plays.by_source().keys().isdisjoint(self._obliged())

    def _obliged(self) -> list[str]:
        """Return the sources whose triggers have to be declared now, if they can be."""
        position, rules = self.position, turn_rules_of(self.position)
        return [each["source"] for each in rules.due(position) if not rules.is_optional(position, each)]

    def random_move(self, rng: random.Random) -> Any:
        """Return a move at random. A play's source is drawn first, so that one with many plays drowns no other."""
        if self.over:
            raise InputError("the game tree ends here, so there is no move")
        if self.kind not in (PRIORITY, "trigger"):
            moves = self.moves
            return moves.random_move(rng) if isinstance(moves, MoveSpace) else moves[rng.randrange(moves.count)]
        sources = len(self.plays.by_source())
        passing = rng.randrange(sources + self._may_pass()) == sources
        return PASS if passing else self.plays.sample(rng, source_first=True)

    def after(self, move: Any, payment: Mapping[str, Any] | None = None) -> Self:
        """Return the node that a move leads to. It may also be a mapping or notation."""
        if self.over:
            raise InputError("the game tree ends here, so there is no move")
        walk = Walk(self)
        origin = replace(self, _history=None) if self._is_origin else None
        walk.history, walk.is_origin = walk.history.after_move(Taken(self.player, move, payment, origin)), False
        return cast(Self, walk.next_node(lambda: walk.take(self, move, payment)))

    def supposing(self, position: Position, seed: int = 0) -> Self:
        """Return this decision in another position, such as a filled view. Whoever has passed has still passed."""
        if self.choice is not None or self.over:
            raise InputError("only a decision between resolutions can be moved to another position")
        if game_of(position) is not game_of(self.position) or position.players != self.position.players:
            raise InputError("the other position must have the same game and players")
        position, history = _with_priority(position, self.position.priority), self._history
        same = history is not None and position.roster.index.keys() == self.position.roster.index.keys()
        history = History(position, history if same else None)
        return replace(self, position=position, events=(), _seed=seed, _history=history, _is_origin=True)

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def _key(self) -> Hashable:
        horizon = self._until, self._last_turn, self._skip
        return self.position, self.kind, self.passes, self._opener, self._unit, self.unknown, horizon

    def __eq__(self, other: object) -> bool:
        """Nodes are equal when the same moves lead on from them, however later shuffles will fall."""
        return isinstance(other, Node) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        moves = "" if isinstance(self.moves, MoveSpace) else f", {self.moves.count:,} moves"
        return f"<Node {self.kind}{f' for {self.player}' if self.player else ''}{moves}>"


N = TypeVar("N", bound=Node)


class Walk:
    """The way from one node to the next, through whatever needs no decision."""

    def __init__(self, node: Node) -> None:
        self.origin, self.is_origin = node, True
        self.position, self.passes, self.opener = node.position, node.passes, node._opener
        self.seed, self.loop, self.losers = node._seed, node._loop, node.losers
        self.whole = node._until != "phase"
        self.rules: TurnRules = turn_rules_of(node.position)
        self.events: list[Event] = []
        self.unit: Unit | None = None
        self.replay: Replay | None = None
        history = node._history or History(node._unit.start if node._unit else node.position)
        self.history = history.previous if history.is_partial and history.previous else history
        self.priority_is_given = node.kind == PRIORITY  # by the node or by a pass, and not to be worked out

    def next_node(self, begin: Callable[[], Node | None]) -> Node:
        try:
            return begin() or self._go_on()
        except UnansweredError as asked:
            assert self.replay is not None
            self.position = asked.choice.position
            self.history = History(self.position, self.history, self.replay.record, is_partial=True)
            return self._node("chance" if asked.choice.kind == "chance" else "choice", asked.choice)
        except NotUnderstoodError as error:
            return self._node("over", unknown=error.text or "unread text")

    def _node(self, kind: str, choice: Choice | None = None, unknown: str = "") -> Node:
        origin, unit = self.origin, None if choice is None else self.unit
        return type(origin)(
            self.position, kind, choice, self.losers, unknown, tuple(self.events), self.passes, self.seed, self.opener,
            unit, origin._until, origin._last_turn, origin._skip, self.loop, self.history, self.is_origin,
        )  # fmt: skip

    def take(self, node: Node, move: Any, payment: Mapping[str, Any] | None) -> Node | None:
        """Make one move. Return a node only if that ends the tree."""
        if node._unit is not None:
            answer = tuple(sorted(move)) if isinstance(move, set | frozenset) else move
            answer = freeze(answer) if type(answer) in (list, dict) else answer
            self.loop = _NO_LOOP
            self.run(replace(node._unit, answers=(*node._unit.answers, answer)))
        elif node.kind not in (PRIORITY, "trigger"):
            self._make(node, move, payment)
        elif move != PASS:
            self._play(node, move, payment)
        elif node.kind == PRIORITY:
            return self._pass()
        elif node._may_pass():
            self.loop = _NO_LOOP if node.plays else self.loop
            self.run(Unit(self.position, (), "decline"))
        else:
            raise InputError(f"{node.player} cannot pass while a trigger waits to be declared")
        return None

    def _make(self, node: Node, given: Any, payment: Mapping[str, Any] | None, begun: Unit | None = None) -> None:
        space, roster = node.moves, self.position.roster
        assert isinstance(space, MoveSpace)
        move = read_move(given, roster) if is_move(given, roster) else None
        if move is None or node.kind != ("mulligan" if move.action == "keep" else move.action):
            raise InputError(f"{node.player} must now make a move of the kind {node.kind!r}, such as {space[0]}")
        require_legal(space, move)
        self.run(begun or Unit(self.position, (), "make", move, read_payment(payment)))

    def _play(self, node: Node, play: Any, payment: Mapping[str, Any] | None) -> None:
        position = self.position
        if is_move(play, position.roster):
            raise InputError(f"{node.player} must now make a play or pass; that move is not due")
        unlisted = node.kind == "trigger" and not (type(play) is Play and play in node.plays)
        if unlisted and (whole := check(position, play).play) and whole not in node.plays:
            raise InputError(f"{node.player} must first declare a waiting trigger, or decline it by passing")
        if not self.whole:
            self.position, self.passes, self.priority_is_given = apply(position, play, payment), 0, False
            self.history = History(self.position, self.history)
            return
        if self.loop[0] and (node.kind == PRIORITY or node.moves.count > len(node._obliged())):
            self.loop = _NO_LOOP
        self.run(Unit(position, (), "play", freeze(play) if isinstance(play, dict) else play, read_payment(payment)))

    def _pass(self) -> Node | None:
        position = self.position
        self.passes += 1
        if self.passes < len(position.players) - len(self.losers):
            self.position = position.with_priority(self._next_seat(position.priority))
            return None
        return self._all_have_passed(position, position.priority)

    def _all_have_passed(self, position: Position, last: str) -> Node | None:
        if _has_stack(position):
            self.run(Unit(_with_priority(position, last)))
        elif self.whole:
            self.run(Unit(_with_priority(position, position.active), (), "advance"))
        else:
            self.position = _with_priority(position, last)
            return self._node("over")
        return None

    def resume(self, unit: Unit) -> None:
        """Take up a unit that was read from a file, and so may not be one that is due."""
        position, rules = unit.start, self.rules
        pending = rules.pending(position) if self.whole else PRIORITY
        if unit.kind == "make" and pending not in (PRIORITY, AUTOMATIC):
            self._make(self._node(pending), unit.move, unit.payment, unit)
        elif (pending == PRIORITY and unit.kind != "make") or (pending == AUTOMATIC and unit.kind == "advance"):
            self.run(unit)
        else:
            raise InputError(f"unit: nothing of the kind {unit.kind!r} is due in this position")

    def run(self, unit: Unit) -> None:
        if unit.kind == "decline" and not self.whole:
            self.position = self.rules.decline(unit.start, None)
            self.history = History(self.position, self.history)
            return
        self.unit, self.position, replay = unit, unit.start, Replay(unit, self.seed)
        self.replay = replay
        self.position, events = replay.run(self.rules)
        if events or replay.record or self.position.pieces is not self.history.position.pieces:
            self.history = History(self.position, self.history, replay.record, events)
            self.events += events
        if replay.has_shuffled or not self.whole:
            self.seed = replay.rng.getrandbits(64)
        if unit.kind == "resolve":
            self._after_resolution()
        elif unit.kind == "play":
            self.passes = 0
        elif unit.kind != "decline":
            self.passes, self.opener, self.loop = 0, self.position.active, _NO_LOOP
        self.priority_is_given = False

    def _after_resolution(self) -> None:
        if not self.rules.resolves_in_one_go:
            self.passes = 0
        elif not _has_stack(self.position):
            self.passes, self.opener = 0, self._next_seat(self.opener)
        if self.whole:
            self._watch_for_loop()

    def _watch_for_loop(self) -> None:
        """A position that recurs with no choice made is a draw. Brent's method keeps one earlier position."""
        length, checkpoint = self.loop[0] + 1, self.loop[1]
        if length >= _FIRST_CHECKPOINT:
            key = self.rules.loop_key(self.position)
            if key == checkpoint:
                self.events.append(Event("draw", self.position.active, "mandatory actions repeat: the game is a draw"))
                self.losers = self.position.players
            elif length > MOST_MANDATORY:
                raise NotUnderstoodError(f"whether a run of more than {MOST_MANDATORY:,} mandatory actions ends")
            elif not length & length - 1:
                checkpoint = key
        self.loop = length, checkpoint

    def _go_on(self) -> Node:
        """Go on to the next decision that is to be shown."""
        rules, origin = self.rules, self.origin
        while True:
            position, players = self.position, len(self.position.players)
            if self.losers != position.players:
                self.losers = rules.losers(position)
            if self.losers and (not self.whole or len(self.losers) >= players - 1):
                return self._node("over")
            if origin._until == "turn" and position.turn > origin._last_turn:
                return self._node("over")
            pending = rules.pending(position) if self.whole else PRIORITY
            if pending == AUTOMATIC:
                self.run(Unit(position, (), "advance"))
            elif node := self._priority() if pending == PRIORITY else self._decision(pending):
                return node

    def _decision(self, kind: str) -> Node | None:
        node = self._node(kind)
        space = node.moves
        assert isinstance(space, MoveSpace)
        if space.unknown and not (space.is_lower_bound and space):
            raise NotUnderstoodError(next(iter(space.unknown.values())))
        if not self.origin._skip or space.unknown or not space.is_forced():
            return node
        self.run(Unit(self.position, (), "make", space[0]))
        return None

    def _priority(self) -> Node | None:
        position, rules = self.position, self.rules
        if due := rules.due(position):
            self.position, self.priority_is_given = _with_priority(position, due[0]["controller"]), False
            return self._trigger(self._node("trigger"))
        if self.passes and not self.priority_is_given and _has_stack(position):
            self.run(Unit(position))
            return None
        if not self.priority_is_given:
            player = rules.next_to_act(position, self.opener)
            player = self._next_seat(player) if player in self.losers else player
            self.position, self.passes, self.priority_is_given = _with_priority(position, player), 0, True
        if not self.origin._skip:
            return self._node(PRIORITY)
        return self._pass_while_idle()

    def _pass_while_idle(self) -> Node | None:
        """Pass for each player in turn who has no play. One board serves for all, until someone might have one."""
        position = self.position
        board, player, may_have_play = position.board, position.priority, game_of(position).hints.may_have_play
        others = len(position.players) - len(self.losers) - 1
        while True:
            if may_have_play(board, board.roster.index[player]):
                self.position = _with_priority(position, player)
                node = self._node(PRIORITY)
                if node.plays or node.plays.unknown:
                    return node
            if self.passes >= others:
                self.passes += 1
                return self._all_have_passed(position, player)
            self.passes += 1
            player = self._next_seat(player)

    def _trigger(self, node: Node) -> Node | None:
        unread = [node.plays.unknown[id] for id in node._obliged() if id in node.plays.unknown]
        if unread and node._may_pass():  # passing would skip a trigger only because its text was not understood
            raise NotUnderstoodError(unread[0])
        if self.origin._skip and node.moves.count == 1 and not unread:
            return self.take(node, node.moves[0], None)
        return node

    def _next_seat(self, player: str) -> str:
        seats = self.position.players
        seat = seats.index(player)
        if not self.losers:
            return seats[(seat + 1) % len(seats)]
        return next((name for name in (*seats[seat + 1 :], *seats[:seat]) if name not in self.losers), player)


def root(kind: type[N], position: Position, seed: int, until: str, skip: bool) -> N:
    """Return the first decision of a position's tree, where nobody has passed yet."""
    rules = turn_rules_of(position)
    if until not in HORIZONS:
        raise InputError(f"until: expected one of {', '.join(HORIZONS)}, got {until!r}")
    opener = position.priority if rules.resolves_in_one_go and not _has_stack(position) else position.active
    last_turn = position.turn if until == "turn" else 0
    walk = Walk(kind(position, PRIORITY, _seed=seed, _opener=opener, _until=until, _last_turn=last_turn, _skip=skip))
    return cast(N, walk.next_node(lambda: None))


def _has_stack(position: Position) -> bool:
    return bool(position.board.tags.get("zone:stack"))


def _with_priority(position: Position, player: str) -> Position:
    return position if position.priority == player else position.with_priority(player)
