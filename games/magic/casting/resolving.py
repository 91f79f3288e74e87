"""Effects that let a player play a card: while they resolve (608.2g), or for some time after."""

from collections.abc import Iterator
from typing import Any

from ....model.bits import members
from ....model.edits import change, change_state
from ....model.effects import Effect
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter
from ....model.plays import Play
from ....model.records import Record
from ....solver.declaring import legal_judgement, plays
from ....solver.running import Run
from ....solver.space import PlaySpace
from ..happenings.stage import Scene
from .committing import make
from .details import FREE_OF_COST, NOW


class PlaysOrNone:
    """Some plays, and last of all None, for declining."""

    def __init__(self, space: PlaySpace) -> None:
        self._space = space
        self.count = space.count + 1

    def __getitem__(self, index: int) -> Play | None:
        return None if index in (-1, self._space.count) else self._space[index]

    def __iter__(self) -> Iterator[Play | None]:
        yield from self._space
        yield None

    def __contains__(self, option: object) -> bool:
        return option is None or option in self._space


def cast_during(run: Run, among: int, player: int, free: bool, optional: bool, alternative: str = "") -> bool:
    """Have a player cast one of some cards now, whatever its timing, and say whether they did."""
    before = run.position
    now = Record(cards=before.roster.names(among), alternative=FREE_OF_COST if free else alternative)
    asked = change_state(before, {NOW: now, "priority": before.roster.ids[player]})
    space = plays(asked)
    if space.unknown:
        raise NotUnderstoodError(next(iter(space.unknown.values())))
    if not space:
        return False
    answer = run.choose(player, "cast", "Choose a spell to cast", PlaysOrNone(space) if optional else space)
    if answer is None:
        return False
    judgement, play = legal_judgement(asked, answer)
    scene = Scene(before, judgement.context.source, player, run.chooser)
    scene.events = run.events
    run.tell("cast", play.source, f"{before.roster.ids[player]} casts {before.board.label(scene.source)}.")
    make(scene, judgement.context, play)
    run.position = scene.position
    return True


class AllowPlay(Effect, frozen=True):
    """The controller may play some cards, from where they are, until some time."""

    cards: Filter
    until: str
    free: bool = False
    spells_only: bool = False

    def perform(self, run: Any) -> None:
        player = run.position.roster.ids[run.controller]
        grant = Record(player=player, until=self.until).merged({"free": self.free, "spells_only": self.spells_only})
        for index in members(run.affected(self.cards)):
            piece = run.position.pieces[index]
            if piece.zone not in ("exile", "graveyard"):
                raise NotUnderstoodError(f"leave to play a card in the {piece.zone}")
            grants = dict.fromkeys((*piece.state.get("playable", ()), grant))
            run.position = change(run.position, piece, {"playable": tuple(grants), "granted_play": True})
            run.tell("permission", piece.id, f"{player} may play {run.board.label(index)}.")

    def __str__(self) -> str:
        verb, cost = "cast" if self.spells_only else "play", " at no mana cost" * self.free
        return f"you may {verb} [{self.cards}]{cost} until {self.until.replace('_', ' ')}"
