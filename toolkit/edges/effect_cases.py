"""Play an experiment through, and write down each step with the answers that came of it."""

import json
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from ..games.common.fixtures.experiments import Act, Counting, Experiment, Experimenter, Fighting, Playing, Waiting
from ..games.common.fixtures.fixture import SOURCE, other_player
from ..games.common.fixtures.preconditions import Step
from ..model import moves
from ..model.edits import stack_of
from ..model.errors import InputError, LegalplayError, NotUnderstoodError
from ..model.plays import Play
from ..model.position import Position
from ..solver.contract.execution import Choice
from ..solver.legality.api import apply, check, game_of, plays
from ..solver.resolution.resolver import resolve
from ..solver.turn.rules import PRIORITY, turn_rules_of
from ..solver.turn.spaces import MoveSpace
from ..solver.turn.tree import Node
from ..testing.runs import Moment, begun, idle_move, stop_at, written
from .cases import COVERED, NOT_FOUND
from .collector import CaseCollector, plain
from .observer import Observer
from .search import count_steps

LONGEST = 90  # steps
_SCANNED = 60
_OTHER_CHOICES = "with the other choices"


class EffectCases:
    def __init__(self, experimenter: Experimenter, collector: CaseCollector) -> None:
        self.experimenter, self._collector = experimenter, collector
        self._names: dict[str, str] = {}  # of the cases so far, by their content

    def add(self, experiment: Experiment, suffix: str = "") -> None:
        """If the experiment asks for choices, a second case takes the last option of each."""
        is_per_variant = not experiment.goal.startswith("condition")
        goal = experiment.goal + suffix * is_per_variant
        if self._collector.is_covered(goal):
            return
        if self._tried(experiment, goal, contrary=False) and experiment.goal.startswith(
            ("effect: amid o", "trigger: ")
        ):
            self._tried(experiment._replace(optional=True), f"{goal}, {_OTHER_CHOICES}", contrary=True)

    def _tried(self, experiment: Experiment, goal: str, contrary: bool) -> bool:
        """File the case, and say whether it had choices."""
        builder, collector = self.experimenter.builder, self._collector
        try:
            if experiment.fixture is None:
                raise InputError("no such position could be built")
            document = builder.document(experiment.fixture)
            trial = _Trial(self.experimenter, builder.load(document), contrary)
            trial.carry_out(experiment.acts)
            if experiment.triggers and not trial.has_triggered:
                raise InputError("it did not trigger in the position that was built")
        except LegalplayError as error:
            note = f"not understood: {error.text}" if isinstance(error, NotUnderstoodError) else str(error)
            if not experiment.optional:
                collector.file(goal, NOT_FOUND, note)
            return False
        content = json.dumps(plain([document, trial.steps]))
        if content not in self._names:
            words = goal.partition(": ")[2]
            why = f"{words[0].upper()}{words[1:]}."
            rules = [experiment.rule or builder.resolving_rule]
            self._names[content] = collector.add(goal, "effect", why, document, trial.steps, rules)
        elif not experiment.optional:
            collector.file(goal, COVERED, self._names[content])
        return trial.has_chosen


class _Trial:
    def __init__(self, experimenter: Experimenter, position: Position, contrary: bool) -> None:
        self.position, self.steps = position, list[Step]()
        self.has_triggered = self.has_chosen = False
        self._experimenter, self._contrary = experimenter, contrary
        self._observer = Observer(experimenter, position)
        self._is_eventful = True  # since things were last observed

    def carry_out(self, acts: Iterable[Act]) -> None:
        for act in acts:
            if turn_rules_of(self.position).losers(self.position) or len(self.steps) > LONGEST:
                break
            match act:
                case Playing():
                    self._play(act)
                case Counting(player, ids):
                    self._give_priority(player)
                    self.steps += [step for id in ids if id in self.position.roster.index for step in self._count(id)]
                case Fighting():
                    self._fight(act)
                case Waiting(turns) if not self._observer.is_shuffled:  # or the draws would be left to chance
                    self._wait(turns)
        if self._is_eventful:
            self._observe()
        if losers := turn_rules_of(self.position).losers(self.position):
            self.steps.append({"losers": list(losers)})
        elif game_of(self.position).triggers_wait(self.position) or stack_of(self.position):
            raise InputError("what it sets off does not come to an end")
        else:
            self.steps.append({"waiting": 0})

    def _count(self, id: str) -> list[Step]:
        return count_steps(self.position, id)[:1]

    def _observe(self) -> None:
        self.steps += self._observer.steps(self.position, self._is_eventful)
        self._is_eventful = False

    def _give_priority(self, player: str) -> None:
        if self.position.priority != player:
            self.steps.append({"priority": player})
            self.position = self.position.with_priority(player)

    def _choose(self, choice: Choice) -> Any:
        self._observer.is_shuffled |= choice.kind == "shuffle"
        self.has_chosen |= choice.kind != "shuffle"
        return choice.options[choice.options.count - 1 if self._contrary and choice.kind != "shuffle" else 0]

    def _asking(self, asked: list[tuple[Choice, Any]]) -> Callable[[Choice], Any]:
        def chooser(choice: Choice) -> Any:
            asked.append((choice, self._choose(choice)))
            return asked[-1][1]

        return chooser

    def _make(self, play: Play) -> None:
        asked: list[tuple[Choice, Any]] = []
        self.position = apply(self.position, play, chooser=self._asking(asked))
        self.steps.append({"play": play.to_dict(), **_answers(asked)})
        self._is_eventful = True

    def _play(self, act: Playing) -> None:
        self._give_priority(act.player)
        source = act.keys["source"]
        play = check(self.position, act.keys).play if source in self.position.roster.index else None
        if play is None and "targets" not in act.keys and source in self.position.roster.index:
            play = next(iter(plays(self.position, source)), None)
        if play is None and act.must:
            raise InputError("the play was not legal in the position that was built")
        if play is None:
            self.steps += self._count(source) if source in self.position.roster.index else []
        else:
            self._make(play)
            self._settle()
            self._observe()

    def _settle(self) -> None:
        """Declare every trigger and resolve everything."""
        game = game_of(self.position)
        while len(self.steps) <= LONGEST and not turn_rules_of(self.position).losers(self.position):
            if game.triggers_wait(self.position):
                space = plays(self.position)
                if space.unknown or not space:
                    raise NotUnderstoodError(next(iter(space.unknown.values()), "a trigger that cannot be declared"))
                play = max(islice(space, _SCANNED), key=_aptness)
                self.has_triggered |= play.source == SOURCE
                self.steps += count_steps(self.position, play.source) if play.targets or play.modes else []
                self._make(play)
            elif stack_of(self.position):
                asked: list[tuple[Choice, Any]] = []
                resolution = resolve(self.position, self._asking(asked))
                if resolution.outcome == "unknown":
                    raise NotUnderstoodError(resolution.unknown)
                self.position = resolution.position
                sizes = [{"kind": it.kind, "player": it.player, "count": it.options.count} for it, _ in asked]
                self.steps.append({"resolve": resolution.outcome, "choices": sizes, **_answers(asked)})
            else:
                return

    def _wait(self, turns: int) -> None:
        turn, main = self.position.turn, self.position.rulebook.schema.default_phase
        for stop in [(turn, "end"), *[(turn + n, main) for n in range(1, turns + 1)]]:
            if len(self.steps) < LONGEST and not self._observer.is_shuffled:
                self._go(lambda position, stop=stop: self._is_at(position, *stop), lambda _: None)  # type: ignore[misc]
                self._observe()

    def _is_at(self, position: Position, turn: int, phase: str) -> bool:
        phases = position.rulebook.schema.phases
        return (position.turn, phases.index(position.phase)) >= (turn, phases.index(phase))

    def _fight(self, act: Fighting) -> None:
        position, after = self.position, self._experimenter.after_combat
        is_due = position.active == act.player and not self._is_at(position, position.turn, after)
        turn = position.turn + (0 if is_due else 1 + (position.active == act.player))

        def declaration(node: Node) -> moves.Move | None:
            there, space = node.position.roster.index, node.moves
            if isinstance(space, MoveSpace) and space.unknown:
                raise NotUnderstoodError(next(iter(space.unknown.values())))
            if node.position.turn != turn or not isinstance(space, MoveSpace) or node.kind not in ("attack", "block"):
                return None
            attack = moves.attack({id: other_player(act.player) for id in act.attackers if id in there})
            block = moves.block({id: ids for id, ids in act.blockers.items() if there.keys() >= {id, *ids}})
            wanted = attack if node.kind == "attack" else block
            return wanted if wanted in space else space.nearest(wanted)

        self._go(lambda now: self._is_at(now, turn, after), declaration)
        self._is_eventful = True
        self._observe()

    def _go(self, is_there: Callable[[Position], bool], declaration: Callable[[Node], moves.Move | None]) -> None:
        """Play on. A run is broken off for each trigger, and to count the attacks or blocks before one is made."""
        node, made, idled, has_moved = begun(self.position), list[Any](), list[Moment](), False
        while True:
            if node.unknown:
                raise NotUnderstoodError(node.unknown)
            is_busy = node.kind == "trigger" or (node.kind == PRIORITY and bool(stack_of(node.position)))
            is_over = node.over or (node.kind == PRIORITY and not is_busy and is_there(node.position))
            move = None if is_busy or is_over else declaration(node)
            if has_moved and (is_busy or is_over or move):
                self.steps.append({"run": made, "to": stop_at(node, idled)})
                self.position, made, idled, has_moved = node.position, [], [], False
                node = node if node.over else begun(self.position)
            if is_over:
                return
            if is_busy:
                if len(self.steps) > LONGEST:
                    raise InputError("what it sets off does not come to an end")
                self._settle()
                node = begun(self.position)
                continue
            if move is not None:
                self.steps.append({f"{node.kind}s": node.moves.count})
            elif node.choice is not None:
                move = self._choose(node.choice)
            if move is not None or node.choice is not None or node.kind == "damage":
                move = idle_move(node) if node.kind == "damage" else move
                made, idled = [*made, {"answer": written(move)} if node.choice else written(move)], []
            else:
                move = idle_move(node)
                idled.append(Moment.of(node))
            node, has_moved = node.after(move), True


def _answers(asked: list[tuple[Choice, Any]]) -> Step:
    answers = [written(answer) for choice, answer in asked if choice.kind != "shuffle"]
    return {"answers": answers} if answers else {}


def _aptness(play: Play) -> tuple[int, int]:
    """Prefer the targets that were staged for a trigger, and then an opponent."""
    targets = [id for slot in play.targets for id in slot]
    return sum(id.startswith("target") for id in targets), sum(id == "B" for id in targets) - (SOURCE in targets)
