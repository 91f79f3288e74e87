"""Take a scenario's steps, or play a game, in both engines.

The engine goes on from its own positions for as long as they agree with ours, so its own memory of the game is
tested: what has changed zones, which effects last. Otherwise it is sent ours, in the long form, if it can load that.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ..model.errors import IllegalPlayError, InputError, NotUnderstoodError
from ..model.formats.move_notation import is_move, read_move
from ..model.formats.notation import read_play
from ..model.position import Position
from ..model.records import thaw
from ..operations import kind_due
from ..solver.legality.api import game_of, plays
from ..solver.turn.api import check
from ..solver.turn.rules import PRIORITY
from ..solver.turn.tree import Node
from ..testing.runner import advanced
from ..testing.runs import MOST_DECISIONS, Moment, Script, begun, idle_move, is_answer
from ..testing.scenarios import SPACES, VERDICTS, Json, Step, verb_of
from .combat import compare_moves
from .engine import Engine, ShapeError
from .findings import SHAPE, Finding, Tally
from .process import FaultError
from .queries import Queries, compare_verdicts
from .spaces import compare_plays
from .successors import Successor, compare_application, compare_resolution
from .turns import LEFT_TO_THE_ENGINE, Decision, advance_alone, compare_advance, runs_of

MOVES = ("priority", "play", "move", "update", "resolve")


class Reproduction(NamedTuple):
    """A finding in `position`, and the step that showed it. With no step, listing the moves or playing on did.

    From `start`, the `steps` lead on as they were asked, and `taken` as they fell out. Then `path` leads to `end`.
    """

    finding: Finding
    position: Position
    question: Json | None
    start: Position
    steps: tuple[Json, ...]
    taken: tuple[Json, ...]
    path: tuple[Decision, ...] = ()
    end: Node | None = None

    def moves(self, *, exact: bool = False) -> tuple[Json, ...]:
        runs = [] if self.end is None else runs_of(self.path, self.end, exact=exact)
        return (*(self.taken if exact else self.steps), *runs)


class Replayer:
    """With `listing` off, the moves of the positions on the way are not compared."""

    def __init__(self, engine: Engine, tally: Tally, position: Position, listing: bool = True) -> None:
        self._engine, self._tally, self._start, self._listing = engine, tally, position, listing
        self._asker = Queries(engine, tally, position)
        self._steps: tuple[Json, ...] = ()
        self._taken: tuple[Json, ...] = ()
        self._path: list[Decision] = []
        self.node: Node | None = None  # where runs have come to
        self.ended = False  # by a fault of the engine's, by an answer that we do not know, or by losing the engine
        self.has_strayed = False  # the engine chose otherwise than the steps suppose, so the rest cannot be taken

    def compare_all(self, steps: Sequence[Step]) -> Iterator[Reproduction]:
        """Compare every step, and the moves of every position on the way. Expected answers are not read."""
        yield from self.compare(None)
        for step in steps:
            if not self.ended and verb_of(step) in (*VERDICTS, *MOVES, *SPACES, "run"):
                yield from self.compare(step)
            if not self.ended and verb_of(step) in MOVES:
                yield from self.compare(None)

    def compare(self, step: Step | None) -> list[Reproduction]:
        """Take one step or, with None, compare the moves."""
        if step is not None and "run" in step:
            return self._run(step)
        if step is not None and not self._can_take(step):
            return []
        if step is not None and verb_of(step) in MOVES:
            self._leave_run()
        question = None if step is None else _spelt_out(self._asker.position, step)
        return self._found(question, self._listed if question is None else lambda: self._take(question))

    def _found(self, question: Json | None, findings: Callable[[], Iterable[Finding]]) -> list[Reproduction]:
        before, found = (self._asker.position, question, self._start, self._steps, self._taken), []
        try:
            for finding in findings():
                found.append(finding)
        except FaultError as fault:
            self.ended, cause = True, SHAPE * isinstance(fault, ShapeError)
            found.append(Finding(fault.kind, str(fault), tuple(fault.details), cause=cause))
        except (NotUnderstoodError, IllegalPlayError) as error:
            if isinstance(error, IllegalPlayError) and getattr(error.verdict, "status", "") != "unknown":
                raise
            self.ended = True
            self._tally.unknown_to_us += 1
        return [Reproduction(finding, *before, tuple(self._path), self.node) for finding in found]

    def _listed(self) -> Iterator[Finding]:
        kind = kind_due(self._asker.position)
        return compare_plays(self._asker) if kind == "play" else compare_moves(self._asker, kind)

    def _can_take(self, step: Step) -> bool:
        """The engine may have declared a trigger already, or made a choice after which a step has no sense."""
        position, verb = self._asker.position, verb_of(step)
        if self._steps == self._taken and not self._path:
            return True
        is_waiting = game_of(position).triggers_wait(position)
        try:
            if verb in (*VERDICTS, "play"):
                if _spelt_out(position, step)[verb].get("action") == "trigger" and not is_waiting:
                    return False
                self.has_strayed = verb == "play" and check(position, step[verb]).status == "illegal"
            elif verb in MOVES:
                self.has_strayed = is_waiting and verb == "resolve"
                advanced(position, {key: step[key] for key in step if key != "answers"})
        except InputError:
            self.has_strayed = True
        self.ended = self.has_strayed
        return not self.ended

    def _take(self, step: Json) -> Iterator[Finding]:
        queries, verb = self._asker, verb_of(step)
        if verb in VERDICTS:
            yield from compare_verdicts(queries, step[verb])
            return
        if verb in SPACES:
            yield from compare_moves(queries, SPACES[verb], step.get("player"))
            return
        if verb == "play":
            successor = compare_application(queries, step["play"])
        elif verb == "resolve":
            successor = compare_resolution(queries)
        else:  # the protocol has no what-if edit but that of priority
            successor = Successor(
                advanced(queries.position, step), [step], queries.theirs if verb == "priority" else None
            )
        yield from successor.findings
        self.ended = successor.position is None or _may_have_triggered(successor.position)
        if successor.position is not None:
            self._asker = Queries(self._engine, self._tally, successor.position, successor.theirs)
            self._steps, self._taken = (*self._steps, step), (*self._taken, *successor.steps)
            self.ended |= bool(successor.findings and self._asker.obstacle)

    def _leave_run(self) -> None:
        if self.node is not None:
            self._steps += tuple(runs_of(self._path, self.node, exact=False))
            self._taken += tuple(runs_of(self._path, self.node, exact=True))
            self._path, self.node = [], None

    def _run(self, step: Step) -> list[Reproduction]:
        """Plays are compared only where it stops, since most of a run is passing."""
        moves = [move for move in step["run"] if not is_answer(move)]
        script, found = Script(moves, step["to"], self._asker.position), []
        node = start = self.enter_run()
        for _ in range(MOST_DECISIONS):
            if self.ended or node.over or script.is_overdue(node) or script.is_done(Moment.of(node)):
                break
            made = len(self._path) + 1
            try:
                found += self.advance(script.next_move(node)[0], with_plays=False)
            except (InputError, IllegalPlayError, NotUnderstoodError):
                self.ended = self.has_strayed = True
            node = self.enter_run()
            if any(_is_passed(script, decision) for decision in self._path[made:]):
                break
        self.ended |= node.over
        is_unlisted = self._listing and node.kind == PRIORITY and node is not start and not self.ended
        return found + self.compare(None) if is_unlisted else found

    def enter_run(self) -> Node:
        """Return the decision at which the game stands."""
        if self.node is None:
            self.node = begun(self._asker.position)
        return self.node

    def advance(self, move: Any, with_plays: bool = True) -> list[Reproduction]:
        """Make one move of a whole game, and compare the next decision."""
        found = self._found(None, lambda: self._advance(move))
        if self._listing and not self.ended and (with_plays or self.enter_run().kind != PRIORITY):
            found += self.compare(None)
        return found

    def _advance(self, move: Any) -> Iterator[Finding]:
        node, is_offered = self.enter_run(), self._engine.offers("advance")
        try:
            advance = compare_advance(self._asker, node, move) if is_offered else advance_alone(node, move)
        except FaultError:
            path, self.node, *_ = advance_alone(node, move)
            self._path += path
            raise
        self._path += advance.path
        self.node = advance.node
        self._asker = Queries(self._engine, self._tally, advance.node.position, advance.theirs)
        # A position does not say who has passed, so the engine cannot be sent one in the midst of a run.
        self.ended = (is_offered and advance.theirs is None) or not advance.path or advance.node.over
        self._tally.unknown_to_us += bool(advance.node.unknown)
        yield from advance.findings


def _is_passed(script: Script, decision: Decision) -> bool:
    """Take note of a decision that the engine made by itself, and say whether the run was to stop at it."""
    node = decision.node
    move = script.left[0] if script.left else None
    if node.kind in LEFT_TO_THE_ENGINE and isinstance(move, dict) and move.get("action") == node.kind:
        script.left.popleft()
    return script.is_done(Moment.of(node)) and decision.move == idle_move(node)


def _may_have_triggered(position: Position) -> bool:
    """An engine that knows whether unread text triggered is in a position that we cannot follow."""
    return game_of(position).triggers_wait(position) and bool(plays(position).unknown)


def _spelt_out(position: Position, step: Step) -> Json:
    """Give a step's play as a mapping, with every key if it is legal: an engine need not read notation or guess."""
    verb = verb_of(step)
    if verb == "resolve":
        return {key: step[key] for key in step if key != "answers"}
    if verb not in (*VERDICTS, "play"):
        return dict(step)
    if is_move(step[verb], position.roster):
        return {verb: read_move(step[verb], position.roster).to_dict()}
    whole = check(position, step[verb]).play
    given = read_play(step[verb], position.roster, game_of(position).actions)
    return {verb: {"source": given["source"]} | thaw(given) if whole is None else whole.to_dict()}
