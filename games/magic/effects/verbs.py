"""The bases of Magic's one-shot effects."""

from typing import ClassVar

from ....model.effects import Effect, InOrder
from ....model.expressions import walk
from ....model.filters import Bound, Filter, Named, Target, This
from ..events.zone_changes import parts_of
from ..state.schema.keys import TRIGGER
from .execution import MagicExecution
from .selections import Top, Whole, can_pick, pick


class Verb(Effect, frozen=True):
    def possible(self, run: MagicExecution) -> bool:
        """Say whether it can be done in full. A player may not choose to do what cannot be (608.2d)."""
        return True

    def left_undone(self, run: MagicExecution) -> None:
        """Set any number that later text reads, for the case that this is not done."""


class OnObjects(Verb, frozen=True):
    """Something done to objects. Several players all pick before any acts, and `at_once` act as one (608.2e).

    `verb` is also the kind of the choice. Later text finds the objects under `participle`.
    """

    verb: ClassVar[str]
    participle: ClassVar[str] = ""
    at_once: ClassVar[bool] = False
    objects: Filter

    def reach(self, run: MagicExecution) -> int:
        """Return the objects to which this could be done."""
        return run.zone("battlefield")

    def act(self, run: MagicExecution, objects: int) -> int:
        """Do it, and return the objects to which it was really done."""
        raise NotImplementedError

    def pick(self, run: MagicExecution) -> int:
        return pick(run, self.objects, self.reach(run), self.verb)

    def note(self, run: MagicExecution, done: int) -> None:
        if self.participle:
            run.record(self.participle, done)
            # In "whenever ~ deals damage, sacrifice it and draw that many", it is not the one object that is counted.
            if TRIGGER not in run.entry.state or not isinstance(self.objects, This | Target | Bound | Named):
                run.count(done.bit_count())

    def perform(self, run: MagicExecution) -> None:
        objects = self.pick(run)
        self.note(run, self.act(run, objects) if objects else 0)

    def possible(self, run: MagicExecution) -> bool:
        return can_pick(run, self.objects, self.reach(run))

    def __str__(self) -> str:
        return f"{self.verb} [{self.objects}]"


class ZoneChange(OnObjects, frozen=True):
    """Moves objects. They leave last known information, and are no longer among "the rest"."""

    at_once: ClassVar[bool] = True

    def reach(self, run: MagicExecution) -> int:
        return run.board.everything & ~run.zone("player")

    def pick(self, run: MagicExecution) -> int:
        objects = pick(run, self.objects, self.reach(run), self.verb)
        if isinstance(self.objects, This | Bound) and run.entry.state.get(TRIGGER):
            parts = parts_of(run, objects & ~run.zone("battlefield"))
            objects |= parts
            if isinstance(self.objects, Bound):
                run.record(self.objects.name, parts)
                run.record("parts", parts)
        run.remember(objects)
        # Cards that are set aside stay so when they all move together, before any is singled out.
        together = isinstance(self.objects, Bound | Top | Whole) and objects == run.bound.get("intact")
        if "taken" in run.bound and not together and not isinstance(self.objects, Top):
            run.bound["taken"] |= objects
        return objects

    def left_undone(self, run: MagicExecution) -> None:
        run.record("buried", 0)

    def note(self, run: MagicExecution, done: int) -> None:
        super().note(run, done)
        run.record("buried", done & run.zone("graveyard"))


def steps_of(effect: Effect) -> tuple[Effect, ...]:
    return effect.steps if isinstance(effect, InOrder) else (effect,)


def in_order(*effects: Effect) -> Effect:
    """Return the flattened sequence of some effects."""
    steps = tuple([step for effect in effects for part in steps_of(effect) for step in steps_of(part)])
    return steps[0] if len(steps) == 1 else InOrder(steps)


def possible(run: MagicExecution, effect: Effect) -> bool:
    """Say whether an effect can be done, leaving out the steps that depend on how the first turns out."""
    first, *later = steps_of(effect) or (effect,)
    costly = [step for step in later if isinstance(step, ZoneChange) and step.verb in ("sacrifice", "discard")]
    steps = [first, *[step for step in costly if not any(isinstance(node, Bound) for node in walk(step))]]
    return all(step.possible(run) for step in steps if isinstance(step, Verb))


def pass_over(run: MagicExecution, effect: Effect) -> None:
    """Leave an effect undone, so that later text which refers to what it did finds nothing."""
    for node in walk(effect):
        for mention in getattr(node, "mentions", tuple)():
            run.bound[mention.reference.name] = 0
        if isinstance(node, Verb):
            node.left_undone(run)
        if isinstance(node, Top) and node.until is not None:
            run.set_aside(0)
        if participle := getattr(node, "participle", ""):
            run.record(participle, 0)
            run.bound.setdefault("that much", 0)
    run.bound.setdefault("taken", 0)
