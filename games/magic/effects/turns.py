"""Effects on later steps and turns, on phasing, and on day and night."""

from msgspec.structs import replace

from ....model.bits import members
from ....model.edits import change_state
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter, This, You
from ....model.position import STACK
from ..events import actions
from ..events.day_and_night import set_time_of_day
from ..events.execution import update
from ..events.phasing import phase_out
from ..language.mana import parse_mana
from ..language.tags import STATE_ATTACKING, STATE_BLOCKING
from ..state.abilities.modifications import Grant
from ..state.abilities.play_limits import MAIN_PHASES
from ..state.objects.board import MagicCharacteristics, board_of
from ..state.objects.queries import COMBAT
from ..state.schema.keys import EXILED_BY, EXILED_THIS_TURN, IN_CLEANUP, PENDING, WAITING
from ..state.timeline import durations, zones
from ..state.timeline.schedule import DOES_NOT_UNTAP, add_phases, schedule
from .execution import MagicExecution
from .moving import send
from .verbs import OnObjects, Verb


class Schedule(Verb, frozen=True):
    """Stores, on permanents or players, something that matters only in a later step or turn."""

    words: str
    subjects: Filter = You()

    def perform(self, run: MagicExecution) -> None:
        found = run.affected(self.subjects)
        for index in (*run.in_turn_order(found), *members(found & run.zone("battlefield"))):
            run.position = schedule(run.position, index, self.words)
            run.tell("scheduled", run.position.roster.ids[index], f"{run.labels(1 << index)}: {self.words}.")

    def __str__(self) -> str:
        return f"[{self.subjects}]: {self.words}"


class HoldTapped(Verb, frozen=True):
    """A rule for some players' next untap steps. It also holds the permanents that arrive later (611.2c)."""

    types: tuple[str, ...]
    players: Filter

    def perform(self, run: MagicExecution) -> None:
        for card_type in self.types:
            Schedule(DOES_NOT_UNTAP + card_type, self.players).perform(run)

    def __str__(self) -> str:
        return f"in the next untap step of [{self.players}], no {' or '.join(self.types)} of theirs untaps"


class AddPhases(Verb, frozen=True):
    """Adds phases, named by their first steps, after this one. With `after`, only if this is that kind of phase."""

    phases: tuple[str, ...]
    after: str = ""

    def perform(self, run: MagicExecution) -> None:
        if not self.after or run.position.phase in (MAIN_PHASES if self.after == "main" else COMBAT):
            run.position = add_phases(run.position, self.phases)
            run.tell("scheduled", run.position.active, f"{run.position.active}: {self}.")

    def __str__(self) -> str:
        phases = " and ".join("a combat phase" if step in COMBAT else "a main phase" for step in self.phases)
        return f"after this {self.after and f'{self.after} '}phase, add {phases}"


class EndTurn(Verb, frozen=True):
    """724.1. The game goes on with the cleanup step."""

    def perform(self, run: MagicExecution) -> None:
        run.position = change_state(run.position, {WAITING: None})
        send(run, run.zone(STACK), "exile")
        for index in members(run.board.tags.get(STATE_ATTACKING, 0) | run.board.tags.get(STATE_BLOCKING, 0)):
            run.position = zones.leave_combat(run.position, index)
        run.position = change_state(run.position, {"phase": "end", PENDING: "cleanup", IN_CLEANUP: None})
        run.report("turn", "ends the turn")

    def __str__(self) -> str:
        return "end the turn"


class PhaseOut(OnObjects, frozen=True):
    verb = "phase out"
    at_once = True

    def act(self, run: MagicExecution, objects: int) -> int:
        return phase_out(run, objects)


class SetTimeOfDay(Verb, frozen=True):
    time: str

    def perform(self, run: MagicExecution) -> None:
        set_time_of_day(run, self.time)

    def __str__(self) -> str:
        return f"it becomes {self.time}"


class MarkExiled(Verb, frozen=True):
    """Notes on the source, which is in exile, the keyword by which it may be cast from there, or that there is none."""

    keyword: str = ""

    def perform(self, run: MagicExecution) -> None:
        for index in members(run.affected(This()) & run.zone("exile")):
            update(run, index, {EXILED_BY: self.keyword, EXILED_THIS_TURN: bool(self.keyword)})

    def __str__(self) -> str:
        return "it may be cast from exile in a later turn" if self.keyword else "this happens only once"


class LayAway(OnObjects, frozen=True):
    """Cards in exile become plotted (702.170c), or foretold for their mana cost `less` some generic mana (702.143d)."""

    verb = "lay away"
    keyword: str
    less: int | None = None

    def reach(self, run: MagicExecution) -> int:
        return run.zone("exile")

    def act(self, run: MagicExecution, objects: int) -> int:
        for index in members(objects):
            update(run, index, {EXILED_BY: self.keyword, EXILED_THIS_TURN: True})
            if text := self._ability(board_of(run).characteristics[index]):
                run.position = durations.add(run.position, run, 1 << index, (Grant((text,)),), "forever")
            if self.keyword == "plot":
                actions.announce(run, "plot", index)
        return objects

    def _ability(self, card: MagicCharacteristics) -> str:
        if self.keyword == "plot":
            return "" if card.keywords("plot") else "plot {0}"
        if card.form.card is not None and len(card.form.card.faces) > 1:
            raise NotUnderstoodError(f"the foretell cost of each face of {card.form.name}")
        cost = parse_mana(card.form.cost) if card.form.cost and self.less is not None else None
        return "" if cost is None else f"foretell {replace(cost, generic=max(cost.generic - (self.less or 0), 0))}"

    def __str__(self) -> str:
        cost = "" if self.less is None else f", to be cast for {self.less} less than its mana cost"
        return f"[{self.objects}] becomes {'plotted' if self.keyword == 'plot' else 'foretold'}{cost}"
