"""What a dungeon card says of its rooms (309), and what other text asks about dungeons and the initiative (726)."""

from .....model.amounts import Amount
from .....model.cards import Card
from .....model.conditions import Condition
from .....model.context import Context
from .....model.filters import Filter
from ...language.abilities import Ability
from ...language.compiled import read
from ..schema.keys import COMPLETED, INITIATIVE

TYPE_DUNGEON = "subtype:dungeon"  # no card in a deck has the type, so a type line files it with the subtypes


class Rooms(Ability, frozen=True):
    """Each room, topmost first, with those that it leads to. Only a venture into `only_by` enters, if that is given."""

    arrows: tuple[tuple[str, tuple[str, ...]], ...]
    only_by: str = ""

    def __str__(self) -> str:
        rooms = "; ".join(f"{room} leads to {' or '.join(onward)}" for room, onward in self.arrows if onward)
        return rooms + (self.only_by and f"; it is entered only by venturing into {self.only_by}")


def rooms_of(card: Card | None) -> Rooms | None:
    return next((each for each in read(card).faces[0].abilities if isinstance(each, Rooms)), None) if card else None


class HasCompleted(Condition, frozen=True):
    """You have completed a dungeon of this `name`, or any."""

    name: str = ""

    def holds(self, context: Context) -> bool:
        completed = context.board.pieces[context.controller].state.get(COMPLETED, ())
        return self.name in map(str.lower, completed) if self.name else bool(completed)

    def __str__(self) -> str:
        return f"you have completed {self.name or 'a dungeon'}"


class WithTheInitiative(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        return within & context.board.roster.mask((context.board.state.get(INITIATIVE, ""),))

    def __str__(self) -> str:
        return "the player with the initiative"


class DungeonsCompleted(Amount, frozen=True):
    def evaluate(self, context: Context) -> int:
        return len(context.board.pieces[context.controller].state.get(COMPLETED, ()))

    def __str__(self) -> str:
        return "the number of different dungeons you have completed"
