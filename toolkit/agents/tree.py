"""The game tree of one phase: plays, passes, triggers and the choices made during resolutions."""

import random
from collections.abc import Hashable, Iterator, Mapping
from functools import cache, cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..games.common.registry import part_of
from ..model.errors import InputError, NotUnderstoodError
from ..model.position import Position
from ..model.records import freeze
from ..operations import stack_size
from ..solver.contract.execution import Choice, Event, Listed, Options
from ..solver.legality.api import apply, check, game_of, plays
from ..solver.legality.space import PlaySpace, blocks_of
from ..solver.resolution.resolver import resolve
from ..solver.turn.rules import Playbook

PASS = "pass"
_DECISIVE_LEAD = 10
_NO_PLAYS = PlaySpace((), {})


@cache
def playbook_of(game: str) -> Playbook:
    playbook: Playbook = part_of(game, "turn.priority").PLAYBOOK
    return playbook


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


class _Resolving(Struct, frozen=True):
    """A resolution that has stopped at a question. It goes on by starting again with one more answer."""

    start: Position
    answers: tuple[Any, ...] = ()


class _UnansweredError(Exception):
    def __init__(self, choice: Choice) -> None:
        self.choice = choice


class Node(Struct, frozen=True, eq=False, dict=True):
    """One decision, or the end. `start` makes the first, and `after` the next.

    `kind` is "priority", "trigger" (one waits to be declared), "choice" (a resolution asks a player), "chance"
    (it asks nobody, and all moves are equally likely) or "over". During a resolution, `choice` is its question and
    `position` is as far as it has come. `events` are those of the resolutions that the last move completed.
    `unknown` holds the unread text at which the tree ends early. `passes` is how many have passed in a row.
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
    _resolving: _Resolving | None = None

    @property
    def over(self) -> bool:
        return self.kind == "over"

    @property
    def player(self) -> str | None:
        """Who moves. Nobody does at a chance node or at the end."""
        if self.kind in ("chance", "over"):
            return None
        return self.position.priority if self.choice is None else self.choice.player

    @cached_property
    def plays(self) -> PlaySpace:
        """The plays among the moves. Its `unknown` names the sources that may have more."""
        if self.kind not in ("priority", "trigger"):
            return _NO_PLAYS
        space = plays(self.position)
        if self.kind == "priority":
            return space
        return PlaySpace([block for block in blocks_of(space) if block.head.action == "trigger"], space.unknown)

    @cached_property
    def moves(self) -> Options:
        """PASS and the plays, or the answers to the choice. Like a play space, it is lazy and has a `count`."""
        if self.choice is not None:
            return self.choice.options
        return Listed(()) if self.over else Moves(self.plays, self._may_pass())

    def _may_pass(self) -> bool:
        return self.kind == "priority" or self.plays.by_source().keys().isdisjoint(self._obliged())

    def _obliged(self) -> list[str]:
        """Return the sources whose triggers have to be declared now, if they can be."""
        position, playbook = self.position, self._playbook
        return [each["source"] for each in playbook.due(position) if not playbook.is_optional(position, each)]

    def random_move(self, rng: random.Random) -> Any:
        """Return a move at random. A play's source is drawn first, so that one with many plays drowns no other."""
        if self.over:
            raise InputError("the game tree ends here, so there is no move")
        if self.choice is not None:
            return self.moves[rng.randrange(self.moves.count)]
        sources = len(self.plays.by_source())
        passing = rng.randrange(sources + self._may_pass()) == sources
        return PASS if passing else self.plays.sample(rng, source_first=True)

    def after(self, move: Any, payment: Mapping[str, Any] | None = None) -> "Node":
        """Return the node that a move leads to. A play may also be a mapping or notation."""
        if self.over:
            raise InputError("the game tree ends here, so there is no move")
        node = replace(self, events=()) if self.events else self
        try:
            if self._resolving is not None:
                answer = tuple(sorted(move)) if isinstance(move, set | frozenset) else move
                answer = freeze(answer) if type(answer) in (list, dict) else answer
                return node._resolved(replace(self._resolving, answers=(*self._resolving.answers, answer)))
            return node._passed() if move == PASS else node._played(move, payment)
        except NotUnderstoodError as error:
            return node._stopped(error.text)

    def supposing(self, position: Position, seed: int = 0) -> "Node":
        """Return this decision in another position, such as a filled view. Whoever has passed has still passed."""
        if self.kind not in ("priority", "trigger"):
            raise InputError("only a decision between resolutions can be moved to another position")
        if game_of(position) is not game_of(self.position) or position.players != self.position.players:
            raise InputError("the other position must have the same game and players")
        return replace(self, position=_with_priority(position, self.position.priority), events=(), _seed=seed)

    @property
    def _playbook(self) -> Playbook:
        return playbook_of(self.position.game)

    def _played(self, play: Any, payment: Mapping[str, Any] | None) -> "Node":
        if self.kind == "trigger" and (whole := check(self.position, play).play) and whole not in self.plays:
            raise InputError(f"{self.player} must first declare a waiting trigger, or decline it by passing")
        return replace(self, position=apply(self.position, play, payment), passes=0)._carried_on()

    def _passed(self) -> "Node":
        position = self.position
        if not self._may_pass():
            raise InputError(f"{self.player} cannot pass while a trigger waits to be declared")
        if self.kind == "trigger":
            return replace(self, position=self._playbook.decline(position))._carried_on()
        node = replace(self, passes=self.passes + 1)
        if node.passes < len(position.players):
            return replace(node, position=position.with_priority(_next_seat(position, position.priority)))
        return node._resolved(_Resolving(position)) if stack_size(position) else replace(node, kind="over")

    def _carried_on(self) -> "Node":
        """Return the next decision, now that a play, a resolution or a declined trigger has changed the position."""
        position, playbook = self.position, self._playbook
        if losers := game_of(position).losers(position):
            return replace(self, kind="over", losers=losers)
        if due := playbook.due(position):
            position = _with_priority(position, due[0]["controller"])
            return replace(self, position=position, kind="trigger")._unless_stuck()
        if self.passes and stack_size(position):
            return self._resolved(_Resolving(position))
        player = playbook.next_to_act(position, self._opener)
        return replace(self, position=_with_priority(position, player), kind="priority", passes=0)

    def _unless_stuck(self) -> "Node":
        """End the tree if passing would skip a trigger only because its text was not understood."""
        unread = [self.plays.unknown[id] for id in self._obliged() if id in self.plays.unknown]
        return self._stopped(unread[0]) if unread and self._may_pass() else self

    def _stopped(self, unread: str) -> "Node":
        return replace(self, kind="over", unknown=unread or "unread text", choice=None, _resolving=None)

    def _resolved(self, resolving: _Resolving) -> "Node":
        rng, answers = random.Random(self._seed), iter(resolving.answers)

        def replay(choice: Choice) -> Any:
            if choice.kind == "shuffle":
                return choice.options[rng.randrange(choice.options.count)]
            for answer in answers:
                return answer
            raise _UnansweredError(choice)

        try:
            resolution = resolve(resolving.start, replay)
        except _UnansweredError as asked:
            choice = asked.choice
            kind = "chance" if choice.kind == "chance" else "choice"
            return replace(self, position=choice.position, kind=kind, choice=choice, _resolving=resolving)
        node = replace(self, position=resolution.position, choice=None, _resolving=None, _seed=rng.getrandbits(64))
        if resolution.outcome == "unknown":
            return node._stopped(resolution.unknown)
        node = replace(node, events=(*self.events, *resolution.events))
        if not self._playbook.resolves_in_one_go:
            node = replace(node, passes=0)
        elif not stack_size(node.position):
            node = replace(node, passes=0, _opener=_next_seat(node.position, self._opener))
        return node._carried_on()

    def _key(self) -> Hashable:
        return self.position, self.kind, self.passes, self._opener, self._resolving, self.unknown

    def __eq__(self, other: object) -> bool:
        """Nodes are equal when the same moves lead on from them, however later shuffles will fall."""
        return isinstance(other, Node) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"<Node {self.kind}{f' for {self.player}' if self.player else ''}, {self.moves.count:,} moves>"


def start(position: Position, seed: int = 0) -> Node:
    """Return the root of a position's tree, where nobody has passed yet. `seed` decides every shuffle."""
    game_of(position)
    fresh = playbook_of(position.game).resolves_in_one_go and not stack_size(position)
    root = Node(position, "priority", _seed=seed, _opener=position.priority if fresh else position.active)
    try:
        node = root._carried_on()
    except NotUnderstoodError as error:
        return root._stopped(error.text)
    return root if node.kind == "priority" else node


def score(node: Node, player: str) -> float:
    """Return 1 for a win, -1 for a loss, 0 if all have lost, and otherwise a rough estimate that lies between."""
    position = node.position
    require_player(position, player)
    rivals = [name for name in position.players if name != player and name not in node.losers]
    if player in node.losers or not rivals:
        return float(not rivals) - (player in node.losers)
    standing = playbook_of(position.game).standing
    lead = standing(position, player) - max(standing(position, rival) for rival in rivals)
    return lead / (abs(lead) + _DECISIVE_LEAD)


def require_player(position: Position, player: str) -> None:
    game_of(position)
    if player not in position.players:
        raise InputError(f"player: expected one of {', '.join(position.players)}, got {player!r}")


def _next_seat(position: Position, player: str) -> str:
    seats = position.players
    return seats[(seats.index(player) + 1) % len(seats)]


def _with_priority(position: Position, player: str) -> Position:
    return position if position.priority == player else position.with_priority(player)
