"""A resolution in progress: the position as it changes, what happened, and the choices made on the way."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import Any, Protocol

from msgspec import Struct

from ...model.board import Board, Characteristics
from ...model.context import Context
from ...model.errors import InputError
from ...model.position import Piece, Position
from ...model.records import Record
from ..space.subsets import Subsets

_RARER_KEYS = frozenset({"user", "modes", "alternative", "additional", "x", "distribution"})


class Options(Protocol):
    """A space of legal answers, which need not be listed. A PlaySpace is one."""

    @property
    def count(self) -> int: ...
    def __getitem__(self, index: int, /) -> Any: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __contains__(self, option: object, /) -> bool: ...


class Choice(Struct, frozen=True):
    """A question for one player during resolution. `kind` is a stable word; the first option is the default.

    `position` is as far as the resolution has come.
    """

    player: str
    kind: str
    prompt: str
    options: Options
    position: Position


Chooser = Callable[[Choice], Any]
CHANCE = ("chance", "shuffle")  # the kinds of choice that no player makes


class Spectator(ABC):
    """A chooser that is also told whenever hidden cards are shown."""

    @abstractmethod
    def __call__(self, choice: Choice) -> Any: ...

    @abstractmethod
    def show(self, ids: tuple[str, ...], viewer: str | None, in_place: bool) -> None: ...


class Event(Struct, frozen=True, gc=False):
    """Something that happened. `kind` is a stable word, and `subject` an id."""

    kind: str
    subject: str
    message: str

    def to_dict(self) -> dict[str, str]:
        return {"kind": self.kind, "subject": self.subject, "message": self.message}

    def __str__(self) -> str:
        return self.message


class Listed:
    """A few options, given outright."""

    def __init__(self, options: Sequence[Any]) -> None:
        self._options = options
        self.count = len(options)

    def __getitem__(self, index: int) -> Any:
        return self._options[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._options)

    def __contains__(self, option: object) -> bool:
        return option in self._options

    def index(self, option: Any) -> int:
        return self._options.index(option)


class Execution(Context):
    """The context of a stack entry, as declared. Effects assign to `position`, and `board` follows it.

    Indexes hold only until a piece ceases to exist, so games remove tokens and entries last.
    """

    def __init__(self, position: Position, entry: Piece, chooser: Chooser | None = None) -> None:
        roster, state = position.roster, entry.state
        self.position = position
        self.entry = entry
        self.chooser = chooser
        self.events: list[Event] = []
        self.source = roster.index.get(state.get("source", entry.id), -1)
        self.controller = roster.index[entry.controller]
        self.targets = tuple(map(roster.mask, state.get("targets", ())))
        if not _RARER_KEYS.isdisjoint(state):
            self._take_up(state)

    def _take_up(self, state: Record) -> None:
        if "user" in state:
            self.user = self.position.roster.index.get(state["user"], -1)
        for key in ("modes", "alternative", "additional", "x"):
            if key in state:
                setattr(self, key, state[key])
        if "distribution" in state:
            self.shares = state["distribution"]

    board: Board = property(attrgetter("position.board"))  # type: ignore[assignment]

    def characteristics_of(self, index: int, attribute: str) -> Characteristics:
        """Return an object as `having` would find it, to read several tags of one attribute at once."""
        board = self.position.board
        if board.uncertainties:
            board.require_known(attribute, 1 << index)
        return board.characteristics[index]

    def tell(self, kind: str, subject: str, message: str) -> None:
        self.events.append(Event(kind, subject, message))

    def show(self, cards: int, viewer: int | None = None, in_place: bool = True) -> None:
        """Let one player, or all, see some cards and, unless they are only searched through, where each lies."""
        if cards and isinstance(self.chooser, Spectator):
            roster = self.position.roster
            self.chooser.show(roster.names(cards), None if viewer is None else roster.ids[viewer], in_place)

    def choose(self, player: int, kind: str, prompt: str, options: Options) -> Any:
        """Ask a player, unless there is only one answer. Chance, such as a coin flip, is asked as a choice too."""
        if self.chooser is None or options.count == 1:
            return options[0]
        answer = self.chooser(Choice(self.position.roster.ids[player], kind, prompt, options, self.position))
        if isinstance(answer, list | set | frozenset):
            answer = tuple(answer if isinstance(answer, list) else sorted(answer))
        if answer not in options:
            raise InputError(f"{answer!r} is not a legal answer to: {prompt}")
        return answer

    def choose_objects(self, player: int, kind: str, prompt: str, among: int, least: int, most: int) -> int:
        """Ask for some of these objects, or as many as there are. An answer is a tuple of ids; the most come first."""
        roster = self.position.roster
        ids = roster.names(among)
        sizes = range(min(most, len(ids)), min(least, len(ids)) - 1, -1)
        return roster.mask(self.choose(player, kind, prompt, Subsets(ids, sizes)))
