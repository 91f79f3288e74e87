"""One run of `legalplay diff`: compare every trial, and shrink the first finding of each sort."""

from collections import Counter
from collections.abc import Iterable

from ..model.pool import CardPool
from ..model.position import Position
from ..solver.legality.api import check
from ..solver.resolution.resolver import resolve
from ..testing.layout import facts_of, laid_out
from ..testing.runner import advanced
from ..testing.scenarios import Json, verb_of
from .engine import Engine
from .findings import FAULTS, UNREPEATED, Difference, Tally
from .process import FaultError, LaunchError
from .queries import expectation
from .replay import VERDICTS, Replayer, Reproduction
from .shrinking import Shrunk, shrink
from .trials import Batch, Trial

MOST_STARTS = 3
MOST_FAULTS_IN_A_ROW = 5


class _StopError(Exception):
    """The run cannot, or need not, go on."""


class Run:
    """`stopped` says why the run ended early, if it did. `own_errors` are bugs of ours, never the engine's."""

    def __init__(self, engine: Engine, cards: CardPool, stop_after: int | None = None) -> None:
        self.engine = engine
        self.tally = Tally()
        self.differences: list[Difference] = []
        self.trials = 0
        self.left_out: Counter[str] = Counter()
        self.own_errors: list[str] = []
        self.stopped = ""
        self._cards, self._stop_after = cards, stop_after
        self._sorts: dict[tuple[str, ...], Difference] = {}
        self._faults_in_a_row = 0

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
        self.trials += 1
        # Shrinking may restart the engine, which would void its handles, so it waits for the end of the trial.
        sightings = list(Replayer(self.engine, self.tally, trial.position).compare_all(trial.steps))
        for reproduction in sightings:
            self._record(trial, reproduction)
        faulty = any(reproduction.finding.kind in FAULTS for reproduction in sightings)
        self._faults_in_a_row = self._faults_in_a_row + 1 if faulty else 0
        if self._faults_in_a_row >= MOST_FAULTS_IN_A_ROW:
            self._give_up_if_hopeless(trial.position)

    def _give_up_if_hopeless(self, like: Position) -> None:
        empty = laid_out(like.game, (), like.phase, "A")
        if any(each.finding.kind in FAULTS for each in Replayer(self.engine, Tally(), empty).compare(None)):
            raise _StopError("the engine cannot even list the plays of an empty position")
        self._faults_in_a_row = 0

    def _record(self, trial: Trial, reproduction: Reproduction) -> None:
        finding = reproduction.finding
        sort: tuple[str, ...] = (finding.kind, trial.position.game, _card_of(reproduction), finding.cause)
        if finding.kind in FAULTS:
            sort = self._sort_of_fault(finding.message, _names(trial.position))
        if sort in self._sorts:
            self._sorts[sort].times += 1
            return
        shrunk = shrink(self.engine, self._cards, trial.position, reproduction)
        if finding.kind in FAULTS:
            sort = (finding.message, *([UNREPEATED] if shrunk.state == UNREPEATED else sorted(_names(shrunk.start))))
        self._count_or_add(sort, _difference(shrunk, trial.origin))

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


def _names(position: Position) -> set[str]:
    return {piece.card.name for piece in position.pieces if piece.card is not None}


def _card_of(reproduction: Reproduction) -> str:
    index = reproduction.position.roster.index.get(reproduction.finding.source)
    card = None if index is None else reproduction.position.pieces[index].card
    return "" if card is None else card.name


def _difference(shrunk: Shrunk, origin: str) -> Difference:
    finding, start, card = shrunk.reproduction.finding, shrunk.start, _card_of(shrunk.reproduction)
    is_resource = facts_of(start.game).is_resource
    objects = sum(piece.card is not None and not is_resource(piece.card, piece.zone) for piece in start.pieces)
    scenario = {
        "name": f"{finding.kind}: {card}" if card else finding.kind,
        "kind": finding.kind,
        "why": finding.message,
        "position": shrunk.candidate.document,
        "steps": _steps(shrunk),
    }
    return Difference(
        finding.kind, finding.message, finding.details, origin, card, finding.cause, scenario, objects, shrunk.state
    )


def _steps(shrunk: Shrunk) -> list[Json]:
    """Write the moves and the question as steps that hold our answers, so that the scenario passes as it stands."""
    candidate, expected = shrunk.candidate, shrunk.reproduction.finding.expected
    position, steps = shrunk.start, []
    for step in (*candidate.moves, *([candidate.question] if candidate.question and not expected else [])):
        verb = verb_of(step)
        if verb == "resolve":
            step = {"resolve": resolve(position).outcome}
        elif verb in VERDICTS:
            step = expectation(step[verb], check(position, step[verb]))
        steps.append(step)
        position = advanced(position, step)
    # A scenario needs a step, and `diff` lists the plays before and after any.
    return [*steps, *expected] or [{"priority": position.priority}]
