"""Take a scenario's steps in both engines.

The engine goes on from its own positions for as long as they agree with ours, so its own memory of the game is
tested: what has changed zones, which effects last. Otherwise it is sent ours, in the long form.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..model.errors import IllegalPlayError, NotUnderstoodError
from ..model.formats.notation import read_play
from ..model.position import Position
from ..model.records import thaw
from ..solver.legality.api import check, game_of, plays
from ..testing.runner import advanced
from ..testing.scenarios import Json, Step, verb_of
from .engine import Engine
from .findings import Finding, Tally
from .process import FaultError
from .queries import Queries, compare_verdicts
from .spaces import compare_plays
from .successors import Successor, compare_application, compare_resolution

VERDICTS = ("legal", "illegal", "unknown")
MOVES = ("priority", "play", "move", "update", "resolve")


class Reproduction(NamedTuple):
    """A finding, the moves that led to it, and the step that showed it. With no step, listing the plays did."""

    finding: Finding
    moves: tuple[Json, ...]
    question: Json | None
    position: Position


class Replayer:
    def __init__(self, engine: Engine, tally: Tally, position: Position) -> None:
        self._engine, self._tally = engine, tally
        self._asker = Queries(engine, tally, position)
        self.moves: tuple[Json, ...] = ()
        self.ended = False  # by a fault of the engine's, or by an answer that we do not know

    def compare_all(self, steps: Sequence[Step]) -> Iterator[Reproduction]:
        """Compare every step, and the plays of every position on the way. Expected answers are not read."""
        yield from self.compare(None)
        for step in steps:
            if not self.ended and verb_of(step) in (*VERDICTS, *MOVES):
                yield from self.compare(step)
            if not self.ended and verb_of(step) in MOVES:
                yield from self.compare(None)

    def compare(self, step: Step | None) -> list[Reproduction]:
        """Take one step or, with None, compare the plays."""
        position, moves = self._asker.position, self.moves
        question = None if step is None else _spelt_out(position, step)
        findings: list[Finding] = []
        try:
            for finding in compare_plays(self._asker) if question is None else self._take(question):
                findings.append(finding)
        except FaultError as fault:
            self.ended = True
            self._engine.close()
            findings.append(Finding(fault.kind, str(fault), tuple(fault.details)))
        except (NotUnderstoodError, IllegalPlayError) as error:
            if isinstance(error, IllegalPlayError) and getattr(error.verdict, "status", "") != "unknown":
                raise
            self.ended = True
            self._tally.unknown_to_us += 1
        return [Reproduction(finding, moves, question, position) for finding in findings]

    def _take(self, step: Json) -> Iterator[Finding]:
        queries, verb = self._asker, verb_of(step)
        if verb in VERDICTS:
            yield from compare_verdicts(queries, step[verb])
            return
        if verb == "play":
            successor = compare_application(queries, step["play"])
        elif verb == "resolve":
            successor = compare_resolution(queries)
        else:  # the protocol has no what-if edit but that of priority
            successor = Successor(advanced(queries.position, step), queries.theirs if verb == "priority" else None)
        yield from successor.findings
        self.ended = successor.position is None or _may_have_triggered(successor.position)
        if successor.position is not None:
            self._asker = Queries(self._engine, self._tally, successor.position, successor.theirs)
            self.moves += (step,)


def _may_have_triggered(position: Position) -> bool:
    """An engine that knows whether unread text triggered is in a position that we cannot follow."""
    return game_of(position).triggers_wait(position) and bool(plays(position).unknown)


def _spelt_out(position: Position, step: Step) -> Json:
    """Give a step's play as a mapping, with every key if it is legal: an engine need not read notation or guess."""
    verb = verb_of(step)
    if verb not in (*VERDICTS, "play"):
        return dict(step)
    whole = check(position, step[verb]).play
    given = read_play(step[verb], position.roster, game_of(position).actions)
    return {verb: {"source": given["source"]} | thaw(given) if whole is None else whole.to_dict()}
