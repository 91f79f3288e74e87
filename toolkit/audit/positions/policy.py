"""Making plays with a purpose, and following them until the stack is empty."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from math import inf
from typing import Any

from ...games.common.auditing import HELPER
from ...model.edits import stack_of
from ...model.errors import NotUnderstoodError
from ...model.plays import Play
from ...model.position import Position
from ...model.records import Record
from ...solver.contract.execution import Choice
from ...solver.legality.api import apply, game_of, plays
from ...solver.legality.nearest import nearest_play
from ...solver.legality.space import PlaySpace, blocks_of
from ...solver.resolution.resolver import resolve
from ...solver.space.blocks import Block

_OPTIONS_READ = 60
_LONGEST_CHAIN = 40


def aimed_plays(space: PlaySpace, aims: Sequence[str], most_x: float = inf) -> Iterator[tuple[Hashable, Play, bool]]:
    """Yield one play for each way of using a source, and whether it targets the first of the `aims`.

    It targets the aims where it can, with the greatest X up to `most_x`, and as few other targets as it may have.
    """
    best: dict[Hashable, tuple[tuple[bool, bool, int, int], Block]] = {}
    for block in blocks_of(space):
        head, support, x = block.head, block.selection.support(), block.head.x or 0
        way: Hashable = (
            head.source,
            head.action,
            head.face,
            head.ability,
            head.modes,
            head.alternative,
            head.additional,
        )
        reaches = bool(aims) and any(aims[0] in ids for ids in support)
        rank = (reaches, head.user == HELPER, x if x <= most_x else -x, -sum(block.selection.counts))
        if way not in best or rank > best[way][0]:
            best[way] = rank, block
    for way, (rank, block) in best.items():
        play = nearest_play([block], Record(targets=(tuple(aims),) * len(block.selection.counts)))
        assert play is not None
        yield way, play, rank[0]


class AimingPolicy:
    """Makes both players' choices: `player` goes for the `aims`, and the other keeps the first of them from harm.

    Where that does not settle a choice it takes the first option, or if `contrary` the last, and notes that it guessed.
    """

    def __init__(self, player: str, aims: Sequence[str] = (), contrary: bool = False) -> None:
        self.player, self.aims, self.contrary = player, aims, contrary
        self.guessed = self.gambled = self.targeted = self.was_resisted = False

    def __call__(self, choice: Choice) -> Any:
        if choice.kind == "shuffle":
            return choice.options[0]
        options = list(islice(choice.options, _OPTIONS_READ))
        aim = self.aims[0] if self.aims else None
        naming = [one for one in options if one == aim or (type(one) is tuple and aim in one)]
        self.gambled |= choice.kind == "chance"
        if choice.player != self.player and choice.kind != "chance":
            self.was_resisted = True
            sparing = [one for one in options if one not in naming] or options
            return sparing[-self.contrary]
        self.guessed |= not naming
        return naming[0] if naming else options[-self.contrary]

    def declare_triggers(self, position: Position) -> Position:
        """Put the triggers that wait on the stack. Raise NotUnderstoodError if one of them is not understood."""
        game = game_of(position)
        for _ in range(_LONGEST_CHAIN):
            if not game.triggers_wait(position):
                return position
            space = plays(position)
            if not space and not space.unknown:
                position = position.with_priority(next(each for each in position.players if each != position.priority))
                space = plays(position)
            if space.unknown or not space:
                raise NotUnderstoodError(next(iter(space.unknown.values()), "a trigger that waits"))
            aimed = list(aimed_plays(space, self.aims if position.priority == self.player else ()))
            _, play, targeted = max(aimed, key=lambda one: one[2])
            self.targeted |= targeted
            position = apply(position, play)
        raise NotUnderstoodError("a chain of triggers that does not end")

    def resolve_stack(self, position: Position, until: str | None = None) -> Position:
        """Resolve the stack until it is empty, or until one entry is on top or gone."""
        for _ in range(_LONGEST_CHAIN):
            position = self.declare_triggers(position)
            stack = [entry.id for entry in stack_of(position)]
            if not stack or (until is not None and until not in stack[:-1]):
                return position
            position = self.resolve_top(position)
        raise NotUnderstoodError("a chain of triggers that does not end")

    def resolve_top(self, position: Position) -> Position:
        resolution = resolve(position, self)
        if resolution.outcome == "unknown":
            raise NotUnderstoodError(resolution.unknown)
        return resolution.position
