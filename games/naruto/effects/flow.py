"""Effects that decide whether, how often and by whom other effects are carried out."""

from typing import ClassVar

from ....model.amounts import Amount
from ....model.bits import members
from ....model.conditions import ALWAYS, Condition
from ....model.effects import NOTHING, Effect, InOrder
from ....model.errors import NotUnderstoodError
from ....model.expressions import Expression
from ....model.filters import Filter
from ....solver.contract.execution import Listed
from ..events.actions import NarutoExecution
from .choosing import can_pick

MOST_REPEATS = 1_000
_HANDLED = tuple(f"{how} cards" for how in ("revealed", "seen", "selected", "discarded", "removed", "moved", "drawn"))


def in_order(*steps: Effect) -> Effect:
    """Return the flattened sequence of some effects."""
    flat = [part for step in steps for part in steps_of(step)]
    return flat[0] if len(flat) == 1 else InOrder(tuple(flat))


def steps_of(effect: Effect) -> tuple[Effect, ...]:
    return effect.steps if isinstance(effect, InOrder) else (effect,)


class Instruction(Effect, frozen=True):
    """One instruction. Whether it was carried out in full is what a later "in that case" asks."""

    summed: ClassVar[tuple[str, ...]] = ()  # its tallies that add up when it is done for each of some objects

    def perform(self, run: NarutoExecution) -> None:
        run.fell_short = False
        done = self.act(run)
        run.set_done(bool(done) and not run.fell_short)

    def act(self, run: NarutoExecution) -> int:
        """Do it, and return the objects affected, or else whether anything was done."""
        raise NotImplementedError

    def possible(self, run: NarutoExecution) -> bool:
        """Say whether it could be carried out in full, without asking anybody anything."""
        return can_pick(run, self)


def can_be_done(effect: Effect, run: NarutoExecution) -> bool:
    return not isinstance(effect, Instruction) or effect.possible(run)


class If(Effect, frozen=True):
    condition: Condition
    then: Effect
    otherwise: Effect = NOTHING

    def perform(self, run: NarutoExecution) -> None:
        holds = self.condition.holds(run)
        run.set_done(holds)
        (self.then if holds else self.otherwise).perform(run)

    def __str__(self) -> str:
        otherwise = "" if self.otherwise == NOTHING else f", otherwise ({self.otherwise})"
        return f"if {self.condition}, ({self.then}){otherwise}"


def _is_discard(effect: Effect) -> bool:
    return getattr(effect, "zone", "") == "discard"


class May(Effect, frozen=True):
    """If later text follows on from it, the answer is kept under a `note`."""

    effect: Effect
    note: str = ""

    def perform(self, run: NarutoExecution) -> None:
        first, *rest = steps_of(self.effect)
        # "Discard a card and pay (1)" is one price.
        due = [first, *(step for step in rest[:1] if getattr(step, "price", None) and _is_discard(first))]
        possible = all(can_be_done(step, run) for step in due)
        if possible and run.choose(run.actor, "optional", f"Do this: {self.effect}?", Listed((True, False))):
            run.bind(f"#{self.note}", bool(self.note))
            self.effect.perform(run)
        else:
            run.set_done(False)

    def __str__(self) -> str:
        return f"optionally ({self.effect})"


class IfAccepted(Effect, frozen=True):
    """What follows on from an optional instruction, and is skipped with it."""

    note: str
    effect: Effect

    def perform(self, run: NarutoExecution) -> None:
        if f"#{self.note}" in run.bound:
            self.effect.perform(run)
        else:
            run.set_done(False)

    def __str__(self) -> str:
        return f"unless declined, ({self.effect})"


class By(Effect, frozen=True):
    """Each of some players carries an effect out, the Attacker first. With `as_own`, "you" means that player."""

    players: Filter
    effect: Effect
    as_own: bool = False

    def perform(self, run: NarutoExecution) -> None:
        outer, controller = run.bound.get("actor", 0), run.controller
        active = run.position.roster.index[run.position.active]
        players = self.players.find(run) & 0b11
        noted, earlier = run.bound, dict[str, int]()
        for player in sorted(members(players), key=lambda player: player != active):
            # What one player has handled is hidden from the other's part, and seen again by later text.
            earlier = {name: run.bound.get(name, 0) for name in _HANDLED if run.bound.get(name) != noted.get(name)}
            run.bound = run.bound.merged({name: noted.get(name) for name in earlier})
            run.bind("actor", 1 << player)
            if players == 0b11 and all(f"#named by {one}" in run.bound for one in (0, 1)):
                run.bind("named", run.bound[f"#named by {player}"])
            run.controller = player if self.as_own else controller
            self.effect.perform(run)
        for name, cards in earlier.items():
            run.note(name, cards)
        run.bind("actor", outer)
        run.controller = controller

    def __str__(self) -> str:
        return f"{self.players}: ({self.effect})"


class ForEach(Effect, frozen=True):
    """An effect on each of some objects in turn, which it refers to under a name."""

    objects: Filter
    name: str
    effect: Effect

    def perform(self, run: NarutoExecution) -> None:
        roster, done = run.position.roster, False
        # Later text asks about all the flips, not the last.
        flips = {name: 0 for step in steps_of(self.effect) if isinstance(step, Instruction) for name in step.summed}
        for id in roster.names(self.objects.find(run)):
            run.bind(self.name, 1 << roster.index[id])
            self.effect.perform(run)
            done |= run.done
            flips = {side: count + run.bound.get(side, 0) for side, count in flips.items()}
        for side, count in flips.items():
            run.bind(side, count)
        run.set_done(done)

    def __str__(self) -> str:
        return f"for each of [{self.objects}] (the {self.name}): ({self.effect})"


class Repeat(Effect, frozen=True):
    times: Amount
    effect: Effect

    def perform(self, run: NarutoExecution) -> None:
        times = self.times.evaluate(run)
        if times > MOST_REPEATS:
            raise NotUnderstoodError(f"an effect repeated more than {MOST_REPEATS} times")
        for _ in range(times):
            self.effect.perform(run)

    def __str__(self) -> str:
        return f"{self.times} times: ({self.effect})"


class Option(Expression, frozen=True):
    condition: Condition
    effect: Effect

    def __str__(self) -> str:
        return str(self.effect) if self.condition == ALWAYS else f"if {self.condition}, {self.effect}"


class OneOption(Effect, frozen=True):
    """The acting player chooses, on resolution, one of the options whose condition holds. The last is the default.

    What is `owed` cannot be dodged by choosing an option that cannot be carried out, if another can.
    """

    options: tuple[Option, ...]
    owed: bool = False

    def perform(self, run: NarutoExecution) -> None:
        numbers = [number for number, option in enumerate(self.options, 1) if option.condition.holds(run)]
        if self.owed:
            numbers = [number for number in numbers if can_be_done(self.options[number - 1].effect, run)] or numbers
        if not numbers:
            run.set_done(False)
            return
        number = run.choose(run.actor, "option", f"Choose {self}", Listed(numbers[::-1]))
        self.options[number - 1].effect.perform(run)

    def __str__(self) -> str:
        return f"one of{' those possible' * self.owed}: " + "; ".join(
            f"{number}) {option}" for number, option in enumerate(self.options, 1)
        )


class ChosenModes(Effect, frozen=True):
    """The place in a card's text where the modes declared for it are carried out."""

    def perform(self, run: NarutoExecution) -> None:
        for mode, first_slot in run.script.parts(run.modes)[1:]:
            run.first_slot = first_slot
            mode.effect.perform(run)
        run.first_slot = 0

    def __str__(self) -> str:
        return "the chosen modes"
