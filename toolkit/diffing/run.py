"""One run of `legalplay diff`: compare every trial, and shrink the first finding of each sort."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from ..model.errors import LegalplayError
from ..model.pool import CardPool
from ..model.position import Position
from ..solver.resolution.resolver import resolve
from ..solver.turn.api import check
from ..testing.assertions import ExpectationError
from ..testing.layout import facts_of, laid_out
from ..testing.runner import run_scenario
from ..testing.scenarios import VERDICTS, Json, Step, verb_of
from .engine import Engine
from .findings import FAULTS, SHAPE, UNREPEATED, Difference, Tally
from .fitting.fitter import Fitter
from .games import compare_game
from .process import FaultError, LaunchError
from .queries import expectation
from .replay import Replayer, Reproduction
from .shrinking import Shrunk, shrink
from .trials import Batch, Trial
from .turns import condensed

MOST_STARTS = 3
MOST_FAULTS_IN_A_ROW = 5


class _StopError(Exception):
    """The run cannot, or need not, go on."""


class Run:
    """`stopped` says why the run ended early, if it did. `own_errors` are bugs of ours, never the engine's.

    Of the "scenarios", "resolutions" and "games", `wanted` counts all, and `compared` those compared in full.
    `obstacles` counts the scenarios that were not, by the first cause. `unlisted` counts cards that the engine lacks.
    """

    def __init__(self, engine: Engine, cards: CardPool, stop_after: int | None = None) -> None:
        self.engine = engine
        self.tally = Tally()
        self.differences: list[Difference] = []
        self.wanted: Counter[str] = Counter()
        self.compared: Counter[str] = Counter()
        self.obstacles: Counter[str] = Counter()
        self.unlisted = 0
        self.left_out: Counter[str] = Counter()
        self.own_errors: list[str] = []
        self.stopped = ""
        self._cards, self._stop_after = cards, stop_after
        self._sorts: dict[tuple[str, ...], Difference] = {}
        self._faults_in_a_row = 0

    @property
    def trials(self) -> int:
        return self.wanted["scenarios"]

    @cached_property
    def _fitter(self) -> Fitter:
        return Fitter(self.engine.about.accepts, self._cards)

    def compare(self, batches: Iterable[Batch]) -> None:
        """Go through the batches and close the engine. An interrupt keeps what has been found."""
        try:
            self._wake()
            for batch in batches:
                self._compare_batch(batch)
        except _StopError as stop:
            self.stopped = str(stop)
        except KeyboardInterrupt:
            self.stopped = "interrupted"
        finally:
            self.engine.close(gently=True)

    def _wake(self) -> None:
        for _ in range(MOST_STARTS):
            try:
                self.engine.wake()
                return
            except FaultError as fault:
                first = Difference(fault.kind, str(fault), tuple(fault.details), origin="starting the engine")
                self._count_or_add((str(fault), UNREPEATED), first)
        raise _StopError(f"the engine did not start in {MOST_STARTS} tries")

    def _compare_batch(self, batch: Batch) -> None:
        if not self.engine.plays_game(batch.game):
            self.left_out[batch.game] += 1
            return
        try:
            for trial in batch.trials():
                self._compare_trial(trial)
        except _StopError:
            raise
        except LaunchError as error:  # it ran before, so a build has probably removed it
            raise _StopError(str(error)) from None
        except Exception as error:
            self.own_errors.append(f"{batch.origin}: {type(error).__name__}: {error}")

    def _compare_trial(self, trial: Trial) -> None:
        self._wake()
        # Shrinking may restart the engine, which would void its handles, so findings come when those are done with.
        faulty = False
        for reproduction in self._compare_scenario(trial) if trial.seed is None else self._compare_game(trial):
            self._record(trial, reproduction)
            faulty |= reproduction.finding.kind in FAULTS
        self._faults_in_a_row = self._faults_in_a_row + 1 if faulty else 0
        if self._faults_in_a_row >= MOST_FAULTS_IN_A_ROW:
            self._give_up_if_hopeless(trial.position)

    def _compare_game(self, trial: Trial) -> Iterable[Reproduction]:
        if not self.engine.offers("advance"):
            self.tally.declined["not sent: the engine does not offer `advance`, which whole games need"] += 1
            return []
        self.wanted["games"] += 1
        return compare_game(self.engine, self.tally, trial.position, self._cards, random.Random(trial.seed))

    def _compare_scenario(self, trial: Trial) -> list[Reproduction]:
        position, steps = self._fitter.fitted(trial.position, trial.steps, trial.is_generated)
        own = Tally(examples=self.tally.examples)
        replayer = Replayer(self.engine, own, position)
        sightings = list(replayer.compare_all(steps))
        self.tally.answered += own.answered
        self.tally.declined += own.declined
        self.tally.unknown_to_us += own.unknown_to_us
        # The resolutions that only lead up to a scenario's own do not count towards the share.
        wanted, sent = (sum("resolve" in step for step in some) for some in (trial.steps, steps))
        self.wanted.update(scenarios=1, resolutions=wanted)
        self.compared["resolutions"] += max(own.answered["resolve"] - (sent - wanted), 0)
        if obstacle := next(_obstacles(own, replayer, sightings), ""):
            self.obstacles[obstacle] += 1
        else:
            self.compared["scenarios"] += 1
        return sightings

    def _give_up_if_hopeless(self, like: Position) -> None:
        empty = laid_out(like.game, (), like.phase, "A")
        if any(each.finding.kind in FAULTS for each in Replayer(self.engine, Tally(), empty).compare(None)):
            raise _StopError("the engine cannot even list the plays of an empty position")
        self._faults_in_a_row = 0

    def _record(self, trial: Trial, reproduction: Reproduction) -> None:
        finding = reproduction.finding
        sort: tuple[str, ...] = (finding.kind, trial.position.game, _card_of(reproduction), finding.cause)
        if finding.cause == SHAPE:  # whatever the cards, it is one mistake
            sort = (SHAPE, finding.message)
        elif finding.kind in FAULTS:
            sort = self._sort_of_fault(finding.message, _names(reproduction.start))
        if sort in self._sorts:
            self._sorts[sort].times += 1
            return
        shrunk = shrink(self.engine, self._cards, reproduction)
        if finding.kind in FAULTS and finding.cause != SHAPE:
            sort = (finding.message, *([UNREPEATED] if shrunk.state == UNREPEATED else sorted(_names(shrunk.start))))
        self._count_or_add(sort, _difference(shrunk, trial.origin, self._cards))

    def _sort_of_fault(self, message: str, names: set[str]) -> tuple[str, ...]:
        """A fault names no card. It is like an earlier one if it has all the cards that that one shrank to."""
        return next((sort for sort in self._sorts if sort[0] == message and names.issuperset(sort[1:])), ())

    def _count_or_add(self, sort: tuple[str, ...], difference: Difference) -> None:
        if sort in self._sorts:
            self._sorts[sort].times += 1
            return
        self._sorts[sort] = difference
        self.differences.append(difference)
        if len(self.differences) == self._stop_after:
            raise _StopError("as many differences were found as --stop-after asks")


def _obstacles(tally: Tally, replayer: Replayer, sightings: list[Reproduction]) -> Iterator[str]:
    """Yield why a scenario was not compared in full. One that ends at a difference has served its purpose."""
    yield from tally.declined
    if any(each.finding.kind in FAULTS for each in sightings):
        yield "the engine gave no usable reply"
    if replayer.has_strayed and not sightings:
        yield "the engine made a choice that rules out the next step"
    if tally.unknown_to_us:
        yield "legalplay does not know the answer"
    if not tally.answered:
        yield "the engine offers no operation that it needs"


def _names(position: Position) -> set[str]:
    return {piece.card.name for piece in position.pieces if piece.card is not None}


def _card_of(reproduction: Reproduction) -> str:
    index = reproduction.position.roster.index.get(reproduction.finding.source)
    card = None if index is None else reproduction.position.pieces[index].card
    return "" if card is None else card.name


def _difference(shrunk: Shrunk, origin: str, cards: CardPool) -> Difference:
    finding, start, card = shrunk.reproduction.finding, shrunk.start, _card_of(shrunk.reproduction)
    is_resource = facts_of(start.game).is_resource
    objects = sum(piece.card is not None and not is_resource(piece.card, piece.zone) for piece in start.pieces)
    scenario = {
        "name": f"{finding.kind}: {card}" if card else finding.kind,
        "kind": finding.kind,
        "why": finding.message,
        "position": shrunk.candidate.document,
        "steps": _steps(shrunk, cards),
    }
    return Difference(
        finding.kind, finding.message, finding.details, origin, card, finding.cause, scenario, objects, shrunk.state
    )


def _steps(shrunk: Shrunk, cards: CardPool) -> list[Json]:
    """Write the moves and the question as steps that hold our answers, so that the scenario passes as it stands."""
    reproduction, document = shrunk.reproduction, shrunk.candidate.document
    steps = [*condensed(shrunk.start, reproduction.moves(exact=True)), *reproduction.finding.expected]
    if reproduction.question and not reproduction.finding.expected:
        steps.append(_answered(reproduction.position, reproduction.question))
    while steps:  # what follows a shuffle may not come out as it did
        try:
            run_scenario({"position": document, "steps": steps}, cards)
            return steps
        except (LegalplayError, ExpectationError):
            steps.pop()
    # A scenario needs a step, and `diff` lists the plays before and after any.
    return [{"priority": shrunk.start.priority}]


def _answered(position: Position, step: Step) -> Json:
    verb = verb_of(step)
    if verb == "resolve":
        return {"resolve": resolve(position).outcome}
    return expectation(step[verb], check(position, step[verb])) if verb in VERDICTS else dict(step)
