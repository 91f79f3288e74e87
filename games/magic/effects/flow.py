"""Effects that say who carries out others, whether, and how often."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Any

from ....model.amounts import Amount
from ....model.bits import mask_of
from ....model.conditions import Condition
from ....model.context import Context
from ....model.effects import NOTHING, Effect
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import Filter, Named, Target, You
from ....solver.contract.execution import Listed
from ..events.drawing import put_milled
from ..events.execution import YES_OR_NO
from ..state.objects.measures import Greatest
from .cards import Mill
from .execution import MagicExecution
from .moving import PutOntoBattlefield
from .selections import EACH_IN_TURN, Some
from .verbs import OnObjects, Verb, pass_over, possible, steps_of

_NUMBERS = frozenset(
    {"that much", "damage dealt", "life lost", "life gained", "counters removed", "result", "excess damage"}
)
_DEEDS = ("discarded", "sacrificed", "exiled", "milled", "drawn", "revealed")
MOST_REPEATS = 10_000


class Happened(Condition, frozen=True):
    """How an earlier instruction turned out: "did" for "if you do", "won" for a coin flip or a clash."""

    name: str = "did"

    def holds(self, context: Context) -> bool:
        if self.name not in context.bound:
            raise NotUnderstoodError(f"whether {self}")
        return bool(context.bound[self.name])

    def __str__(self) -> str:
        return "that was done" if self.name == "did" else f"the player {self.name}"


class Attempt(Verb, frozen=True):
    """An instruction on whose success later text depends (118.12)."""

    effect: Effect

    def perform(self, run: MagicExecution) -> None:
        done = self.effect != NOTHING and possible(run, self.effect)
        self.effect.perform(run)
        run.bound["did"] = done

    def __str__(self) -> str:
        return str(self.effect)


class May(Verb, frozen=True):
    effect: Effect

    def accepted(self, run: MagicExecution) -> bool:
        prompt = f"{self.effect}?"
        agreed = possible(run, self.effect) and bool(run.choose(run.actor, "may", prompt, YES_OR_NO))
        if not agreed:
            pass_over(run, self.effect)
        run.bound["did"] = agreed
        return agreed

    def perform(self, run: MagicExecution) -> None:
        if self.accepted(run):
            self.effect.perform(run)
            run.bound["did"] = True

    def __str__(self) -> str:
        return f"may ({self.effect})"


class ByPlayers(Verb, frozen=True):
    """Players other than the controller, or several, carry out an effect."""

    players: Filter
    effect: Effect
    from_you: bool = False  # the order starts with the controller, and not with the active player

    def perform(self, run: MagicExecution) -> None:
        if isinstance(self.players, Named) and self._is_for_each(run, self.players.of):
            ForEach(self.players.of, self).perform(run)
            return
        if isinstance(self.players, Some):
            found = run.choose_objects(run.actor, "player", "Choose a player", self.players.among.find(run), 1, 1)
        else:
            found = self.players.find(run)
        players = run.in_turn_order(found)
        if self.from_you:
            players.sort(key=lambda player: (player - run.controller) % len(run.position.players))
        outer = run.actor
        if len(players) > 1:
            _EachPlayer(run, players).perform(self.effect)
        elif players:
            run.actor = players[0]
            if not isinstance(self.players, Target | You | Named):
                run.bound["that player"] = 1 << run.actor
            self.effect.perform(run)
            if "did" in run.bound:
                _note_doers(run, 1 << run.actor, run.bound["did"] << run.actor)
        else:
            pass_over(run, self.effect)
            run.bound["did"] = False
            _note_doers(run, 0, 0)
        run.actor = outer

    def _is_for_each(self, run: MagicExecution, objects: Filter) -> bool:
        """Say whether it is like "the controller of each of them gains life equal to its power"."""
        return objects.find(run).bit_count() > 1 and objects in walk(self.effect)

    def __str__(self) -> str:
        return f"[{self.players}]{', starting with you' * self.from_you}: ({self.effect})"


def _note_doers(run: MagicExecution, players: int, doers: int) -> None:
    run.bound |= {"doers": doers, "others": players & ~doers}


class _EachPlayer:
    """Several players following the same instructions, each with their own "it" and "that many".

    For each instruction they choose in turn order, and only then is it carried out (101.4).
    """

    def __init__(self, run: MagicExecution, players: list[int]) -> None:
        self.run = run
        self.names = {player: run.bound | {"that player": 1 << player} for player in players}

    def perform(self, effect: Effect) -> None:
        before = self.run.bound
        self._follow(effect, list(self.names))
        self.run.bound = _merged(before, list(self.names.values()))
        if any("did" in names for names in self.names.values()):
            doers = sum(bool(names.get("did")) << player for player, names in self.names.items())
            _note_doers(self.run, sum(1 << player for player in self.names), doers)

    def _each(self, players: list[int], task: Callable[[MagicExecution], Any]) -> dict[int, Any]:
        results = {}
        for player in players:
            self.run.actor, self.run.bound = player, self.names[player]
            results[player] = task(self.run)
        return results

    def _follow(self, effect: Effect, players: list[int]) -> None:
        for step in steps_of(effect):
            if isinstance(step, May):
                willing = self._each(players, step.accepted)
                self._follow(step.effect, [player for player in players if willing[player]])
            elif isinstance(step, Attempt):
                able = self._each(players, lambda run, step=step: possible(run, step.effect))  # type: ignore[misc]
                self._follow(step.effect, players)
                for player in players:
                    self.names[player]["did"] = able[player]
            elif any(isinstance(node, Greatest) for node in walk(step)):
                self._share_deeds()
                self._each(players, step.perform)
            elif isinstance(step, Mill):
                self._mill(step, players)
            else:
                with self.run.entering_together():
                    self._act(step, players) if isinstance(step, OnObjects) else self._each(players, step.perform)

    def _share_deeds(self) -> None:
        """Let each player's names cover what all have done, for text that compares them."""
        merged = _merged({}, list(self.names.values()))
        for names in self.names.values():
            names.update({name: merged[name] for name in _DEEDS if name in merged})

    def _mill(self, verb: Mill, players: list[int]) -> None:
        tops = self._each(players, verb.top)
        milled = put_milled(self.run, [card for top in tops.values() for card in top])
        self._each(players, lambda run: verb.note(run, milled & mask_of(tops[run.actor])))

    def _act(self, verb: OnObjects, players: list[int]) -> None:
        picked = self._each(players, verb.pick)
        if isinstance(verb, PutOntoBattlefield) and len(players) > 1 == len(set(picked.values())):
            # "Those players put the exiled cards onto the battlefield": each puts their own.
            tags, ids = self.run.board.tags, self.run.position.roster.ids
            picked = {player: cards & tags.get(f"owner:{ids[player]}", 0) for player, cards in picked.items()}
        if verb.at_once and any(picked.values()):
            done = verb.act(self.run, reduce(or_, picked.values()))
            self._each(players, lambda run: verb.note(run, done & picked[run.actor]))
        else:
            self._each(players, lambda run: verb.note(run, picked[run.actor] and verb.act(run, picked[run.actor])))


def _merged(before: dict[str, Any], turns: list[dict[str, Any]]) -> dict[str, Any]:
    """Return the names as they stand after several separate runs of one effect, where no one "did" is true of all."""
    merged = dict(before)
    for name in dict.fromkeys(name for names in turns for name in names):
        values = [names[name] for names in turns if name in names]
        if any(value != before.get(name) for value in values):
            merged[name] = _together(name, values)
    merged.pop("did", None)
    return merged


def _together(name: str, values: list[Any]) -> Any:
    if not isinstance(values[0], int):
        return values[0] if len(set(values)) == 1 else None
    return sum(values) if name in _NUMBERS else reduce(or_, values)


class Unless(Verb, frozen=True):
    """An effect that some player can avoid by doing something else, such as paying (118.12a)."""

    effect: Effect
    players: Filter
    offer: Effect

    def perform(self, run: MagicExecution) -> None:
        outer, avoided = run.actor, False
        for player in run.in_turn_order(self.players.find(run)):
            run.actor = player
            self.offer.perform(run)
            if avoided := run.bound["did"]:
                break
        run.actor = outer
        if avoided:
            pass_over(run, self.effect)
        else:
            self.effect.perform(run)
        run.bound["did"] = avoided

    def __str__(self) -> str:
        return f"({self.effect}) unless [{self.players}] chooses to: {self.offer}"


class Either(Verb, frozen=True):
    """One of several effects, as the acting player chooses. An answer is the number of an option, from 1."""

    options: tuple[Effect, ...]

    def _open(self, run: MagicExecution) -> list[int]:
        return [number for number, option in enumerate(self.options, 1) if possible(run, option)]

    def possible(self, run: MagicExecution) -> bool:
        return bool(self._open(run))

    def perform(self, run: MagicExecution) -> None:
        number = run.choose(run.actor, "option", str(self), Listed(self._open(run) or [1]))
        self.options[number - 1].perform(run)

    def __str__(self) -> str:
        return " or ".join(f"({number}) {option}" for number, option in enumerate(self.options, 1))


class Repeat(Verb, frozen=True):
    effect: Effect
    times: Amount

    def perform(self, run: MagicExecution) -> None:
        times = self.times.evaluate(run)
        if times > MOST_REPEATS:
            raise NotUnderstoodError(f"doing something {times:,} times, which is more than {MOST_REPEATS:,}")
        if times <= 0:
            pass_over(run, self.effect)
        for _ in range(times):
            self.effect.perform(run)

    def __str__(self) -> str:
        return f"({self.effect}) {self.times} times"


class ForEach(Verb, frozen=True):
    """An effect for each of some objects or players, during which the phrase and its pronouns mean that one."""

    objects: Filter
    effect: Effect

    def perform(self, run: MagicExecution) -> None:
        found, roster = self.objects.find(run), run.position.roster
        players = run.in_turn_order(found)
        objects = [roster.index[id] for id in roster.names(found) if roster.index[id] not in players]
        turns = []
        with run.entering_together():
            for index in players + objects:
                with run.singling_out(self.objects, index):
                    run.bound = run.bound | {EACH_IN_TURN if index in players else "it": 1 << index}
                    self.effect.perform(run)
                    turns.append(run.bound)
        if not found:
            pass_over(run, self.effect)
        run.bound = _merged(run.bound, turns)
        run.bound.pop(EACH_IN_TURN, None)

    def __str__(self) -> str:
        return f"for each of [{self.objects}], ({self.effect})"
