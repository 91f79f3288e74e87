"""Effects that let a player play a card: while they resolve (608.2g), or for some time after."""

from collections.abc import Iterator
from typing import Any

from ....model.bits import members
from ....model.edits import change, change_state
from ....model.effects import Effect
from ....model.errors import NotUnderstoodError
from ....model.filters import ANYTHING, Filter, all_of
from ....model.plays import Play
from ....model.records import Record
from ....solver.contract.execution import Execution
from ....solver.legality.api import legal_validation, plays
from ....solver.legality.space import PlaySpace
from ..events.execution import RuleExecution
from ..language.tags import ZONE_STACK
from ..state.declaring.offer_details import FREE_OF_COST
from ..state.schema.keys import CASTING_NOW, GRANTED_PLAY, PLAYABLE, THEN_EXILED
from .committing import make

_THEN_EXILED = "; it goes to exile in place of a graveyard"


class PlaysOrNone:
    """Some plays, and last of all None, for declining."""

    def __init__(self, space: PlaySpace) -> None:
        self.space = space
        self.count = space.count + 1

    def __getitem__(self, index: int) -> Play | None:
        return None if index in (-1, self.space.count) else self.space[index]

    def __iter__(self) -> Iterator[Play | None]:
        yield from self.space
        yield None

    def __contains__(self, option: object) -> bool:
        return option is None or option in self.space


def cast_during(run: Execution, among: int, player: int, free: bool, optional: bool, alternative: str = "") -> bool:
    """Have a player cast one of some cards now, whatever its timing, and say whether they did."""
    before = run.position
    now = Record(cards=before.roster.names(among), alternative=FREE_OF_COST if free else alternative)
    asked = change_state(before, {CASTING_NOW: now, "priority": before.roster.ids[player]})
    space = plays(asked)
    if space.unknown:
        raise NotUnderstoodError(next(iter(space.unknown.values())))
    if not space:
        return False
    answer = run.choose(player, "cast", "Choose a spell to cast", PlaysOrNone(space) if optional else space)
    if answer is None:
        return False
    validation, play = legal_validation(asked, answer)
    execution = RuleExecution(before, validation.context.source, player, run.chooser)
    execution.events = run.events
    run.tell("cast", play.source, f"{before.roster.ids[player]} casts {before.board.label(execution.source)}.")
    validation.context.chooser = run.chooser
    make(execution, validation.context, play)
    run.position = execution.position
    return True


class CastNow(Effect, frozen=True):
    """The controller may cast some cards: `most` of them, or with None any number. The spells must fit `spells`.

    With `by_actor`, it is the player of whom the sentence speaks who may.
    """

    cards: Filter
    free: bool
    most: int | None = None
    spells: Filter = ANYTHING
    then_exiled: bool = False
    by_actor: bool = False

    def perform(self, run: Any) -> None:
        among, cast = run.affected(self.cards), 0
        if self.spells != ANYTHING:
            among = self._fitting(run, among)
        player = run.actor if self.by_actor else run.controller
        while among and cast.bit_count() != self.most and cast_during(run, among, player, self.free, True):
            cast |= among & run.board.tags[ZONE_STACK]
            among &= ~cast
        for index in members(cast * self.then_exiled):
            run.position = change(run.position, run.position.pieces[index], {THEN_EXILED: True})
        # A card that was cast is a new object, and no longer among "the rest".
        run.stale |= cast
        run.bind("taken", run.bound.get("taken", 0) | cast)
        run.bind("did", int(bool(cast)))

    def _fitting(self, run: Execution, among: int) -> int:
        for index in members(among):
            card = run.position.pieces[index].card
            if card is not None and (len(card.faces) > 1 or ("{X}" in card.faces[0].cost and not self.free)):
                raise NotUnderstoodError(f"which ways of casting {card.name} fit [{self.spells}]")
        return self.spells.select(run, among)

    def __str__(self) -> str:
        cards = all_of(self.cards, self.spells)
        terms = " at no mana cost" * self.free + _THEN_EXILED * self.then_exiled
        return f"{'you ' * (not self.by_actor)}may cast {self.most or 'any'} of [{cards}]{terms}"


class AllowPlay(Effect, frozen=True):
    """The controller, or else the acting player, may play some cards, from where they are, until some time."""

    cards: Filter
    until: str
    free: bool = False
    spells_only: bool = False
    any_mana: str = ""
    then_exiled: bool = False
    by_actor: bool = False

    def perform(self, run: Any) -> None:
        player = run.position.roster.ids[run.actor if self.by_actor else run.controller]
        grant = Record(player=player, until=self.until).merged(
            {
                "free": self.free,
                "spells_only": self.spells_only,
                "any_mana": self.any_mana,
                "then_exiled": self.then_exiled,
            }
        )
        for index in members(run.affected(self.cards)):
            piece = run.position.pieces[index]
            if piece.zone not in ("exile", "graveyard"):
                raise NotUnderstoodError(f"leave to play a card in the {piece.zone}")
            grants = dict.fromkeys((*piece.state.get(PLAYABLE, ()), grant))
            run.position = change(run.position, piece, {PLAYABLE: tuple(grants), GRANTED_PLAY: True})
            run.tell("permission", piece.id, f"{player} may play {run.board.label(index)}.")

    def __str__(self) -> str:
        verb, cost = "cast" if self.spells_only else "play", " at no mana cost" * self.free
        cost += self.any_mana and f" with mana of any {self.any_mana}"
        terms = f"{cost} until {self.until.replace('_', ' ')}{_THEN_EXILED * self.then_exiled}"
        return f"{'you ' * (not self.by_actor)}may {verb} [{self.cards}]{terms}"
