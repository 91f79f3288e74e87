"""The `run` step of a scenario: play on, making some moves in order and idling between them."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ..model.edits import stack_of
from ..model.errors import InputError, NotUnderstoodError, suggestion
from ..model.formats.move_notation import is_move, read_move
from ..model.position import Position
from ..model.records import thaw
from ..solver.contract.execution import Choice, Chooser
from ..solver.turn.api import check
from ..solver.turn.rules import PRIORITY
from ..solver.turn.tree import PASS, Node, root
from .assertions import failure
from .scenarios import Json, Step

__tracebackhide__ = True

MOST_DECISIONS = 20_000
MOST_OPTIONS = 5000  # that are looked through for an answer


class Moment(NamedTuple):
    """When a decision is made. `stack` is the number of entries."""

    turn: int
    phase: str
    kind: str
    player: str | None
    stack: int

    @classmethod
    def of(cls, node: Node) -> "Moment":
        position = node.position
        return cls(position.turn, position.phase, node.kind, node.player, len(stack_of(position)))

    def is_at(self, to: Step) -> bool:
        wanted = {"kind": PRIORITY, "stack": 0} | {key: value for key, value in to.items() if value is not None}
        return all(getattr(self, key) == value for key, value in wanted.items() if key != "time")

    def as_stop(self, position: Position) -> Json:
        """Return the `to` of a run that ends here, without the keys that go without saying."""
        usual = {"kind": PRIORITY, "stack": 0, "player": position.active if self.kind == PRIORITY else self.player}
        return {key: value for key, value in self._asdict().items() if key not in usual or usual[key] != value}


def stop_at(node: Node, idled: Sequence[Moment]) -> Json:
    """Return the `to` of a run that ends at a node, given the moments that have gone by since its last move."""
    moment, position = Moment.of(node), node.position
    stop = (moment._replace(kind=PRIORITY, player=position.active) if node.over else moment).as_stop(position)
    earlier = sum(each.is_at(stop) for each in idled)
    return stop | ({"time": earlier + 1} if earlier and not node.over else {})


def begun(position: Position) -> Node:
    return root(Node, position, 0, "game", False)


def written(option: Any) -> Any:
    """Return a move, or an answer to a choice, as a file has it."""
    if hasattr(option, "to_dict"):
        return option.to_dict()
    return thaw(option) if isinstance(option, Mapping | tuple | str | int | None) else str(option)


def options_like(choice: Choice, answer: Any) -> Iterator[Any]:
    """Yield the options that an answer means. Ids may come in any order, unless that order is itself an option."""
    options = [(option, written(option)) for option in islice(choice.options, MOST_OPTIONS)]
    yield from (option for option, form in options if form == answer and type(form) is type(answer))
    if isinstance(answer, list):
        ids = sorted(map(str, answer))
        yield from (option for option, form in options if isinstance(form, list) and sorted(map(str, form)) == ids)


def answering(answers: deque[Any]) -> Chooser:
    """Return a chooser that uses up each answer at the first choice that it fits, and otherwise takes the default."""

    def chooser(choice: Choice) -> Any:
        for option in options_like(choice, answers[0]) if answers and choice.kind != "shuffle" else ():
            answers.popleft()
            return option
        return choice.options[0]

    return chooser


def is_answer(move: Any) -> bool:
    return isinstance(move, Mapping) and "answer" in move


def idle_move(node: Node) -> Any:
    """Pass, stay home, keep the Teams or take the first option. A trigger that can be declared is declared."""
    if node.kind == PRIORITY:
        return PASS
    return node.plays[0] if node.kind == "trigger" and node.plays else node.moves[0]


class Script:
    """The moves of a run that are still to be made, and where it stops."""

    def __init__(self, moves: Sequence[Any], to: Step, position: Position) -> None:
        phases = position.rulebook.schema.phases
        if to["phase"] not in phases:
            hint = suggestion(to["phase"], phases)
            raise InputError(f"to.phase: expected one of {', '.join(phases)}, got {to['phase']!r}{hint}")
        self.left, self.to = deque(moves), to
        self._times = 0
        self.obstacle = ""  # why the next move was last passed over

    def is_done(self, moment: Moment) -> bool:
        """Ask once at each decision: a moment may come several times, and `time` says which is meant."""
        self._times += not self.left and moment.is_at(self.to)
        return self._times >= (self.to.get("time") or 1)

    def is_overdue(self, node: Node) -> bool:
        return bool(node.position.turn > self.to["turn"])

    def next_move(self, node: Node) -> tuple[Any, Json | None]:
        """Return the move to make, and its payment if one is given."""
        for move in self._due(node, self.left[0]) if self.left else ():
            given, self.obstacle = self.left.popleft(), ""
            return move, given.get("payment") if isinstance(given, Mapping) else None
        return idle_move(node), None

    def _due(self, node: Node, given: Any) -> Iterator[Any]:
        """A play waits until it is legal; any other move is made at the first decision of its kind."""
        position = node.position
        if is_answer(given):
            yield from options_like(node.choice, given["answer"]) if node.choice else ()
            return
        move = {key: given[key] for key in given if key != "payment"} if isinstance(given, Mapping) else given
        if is_move(move, position.roster):
            action = move.split()[0] if isinstance(move, str) else move["action"]
            is_its_turn = node.kind == ("mulligan" if action == "keep" else action)
            if is_its_turn and (action != "damage" or check(position, move)):
                yield read_move(move, position.roster)
        elif node.kind in (PRIORITY, "trigger"):
            if move == PASS:
                yield from [PASS] * (PASS in node.moves)
                return
            try:
                verdict = check(position, move)
            except InputError as error:  # it may name a token that is yet to be made
                self.obstacle = str(error)
                return
            if verdict.status == "unknown":
                raise NotUnderstoodError(verdict.reasons[0].message.removeprefix("not understood: "))
            if verdict.play is not None and (node.kind == PRIORITY or verdict.play in node.plays):
                yield verdict.play
            elif verdict.reasons and (not self.obstacle or verdict.reasons[0].step != "source"):
                self.obstacle = str(verdict.reasons[0])


def played(node: Node, step: Step) -> Node:
    """Return the node at which a run stops, or the end of the game."""
    script = Script(step["run"], step["to"], node.position)
    for _ in range(MOST_DECISIONS):
        if node.unknown:
            raise NotUnderstoodError(node.unknown)
        if script.is_done(Moment.of(node)) or (node.over and not script.left):
            return node
        if node.over or script.is_overdue(node):
            break
        node = node.after(*script.next_move(node))
    if script.left:
        raise failure(f"the move {script.left[0]} was never made", filter(None, [script.obstacle]))
    raise failure(f"the game never came to {dict(step['to'])}")
