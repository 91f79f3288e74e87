"""The rules of one moment of a game: what may be declared, and how it resolves."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from ...model.abilities import Script
from ...model.board import Board
from ...model.cards import Card
from ...model.context import Context
from ...model.costs import Payment
from ...model.plays import Play
from ...model.position import Piece, Position, PositionRules
from .checks import Check
from .execution import Chooser, Execution
from .hints import SpeedHints
from .offers import Offer
from .rules import Reason


class Clause(Struct, frozen=True):
    """How one spell or ability of a card was understood.

    `kind` groups it in coverage reports. `meaning` is a few lines of plain words. The other two hold the text
    that was not read, of its declaration (for a static ability, all of it) and of its effect.
    """

    kind: str
    text: str
    meaning: tuple[str, ...]
    unread_declaration: tuple[str, ...] = ()
    unread_effect: tuple[str, ...] = ()


class Game(PositionRules):
    """One game's rules. There is one instance of each, and `__reduce__` should return its global name."""

    actions: tuple[str, ...]
    # The rule to cite for each step of declaration ("modes", "x", ...) and each check on a target ("target.stayed").
    citations: Mapping[str, str]
    stopped_word = "countered"  # for a play that a response keeps from resolving at all
    shielded_words = "can no longer be targeted"

    @cached_property
    def hints(self) -> SpeedHints:
        return _NoHints(self)

    # Cards

    @abstractmethod
    def clauses(self, card: Card) -> Sequence[Clause]:
        """Say how each part of a card's text was understood."""

    def tag_words(self, tag: str) -> str:
        """Say what an object with this tag is, to follow "it is"."""
        attribute, _, value = tag.partition(":")
        return {"zone": f"in the {value}", "controller": f"controlled by {value}"}.get(attribute, value)

    def attribute_words(self, attribute: str) -> str:
        """Name an attribute of an object, to follow "its"."""
        return attribute.replace("_", " ")

    # Declaring

    @abstractmethod
    def sources(self, board: Board, player: int) -> int:
        """Return the objects that could have a play, or an unknown one, for this player."""

    @abstractmethod
    def offers(self, board: Board, source: int, player: int) -> Sequence[Offer]:
        """Return every offer of any object, in printed order, even those whose zone or owner is wrong."""

    @abstractmethod
    def targetable(self, context: Context, within: int) -> int:
        """Return those of the objects that nothing forbids this play to target. It may read the user."""

    @abstractmethod
    def why_untargetable(self, context: Context, index: int) -> Reason:
        """Name what forbids targeting an object."""

    @abstractmethod
    def spending_limit(self, context: Context) -> int:
        """Return a number that no payable X exceeds, nor the times a repeatable extra cost can be paid."""

    @abstractmethod
    def payments(self, context: Context) -> Iterator[Payment]:
        """Yield lazily every way to pay for a legal declaration, the default first."""

    @abstractmethod
    def commit(self, position: Position, context: Context, play: Play, payment: Payment | None) -> Position:
        """Pay for a legal play and put it on the stack, or complete it. Raise InputError for a wrong payment.

        Any choice on the way is put to `context.chooser`, if there is one.
        """

    # Resolving

    @abstractmethod
    def begin(self, position: Position, entry: Piece, chooser: Chooser | None) -> Execution:
        """Return the context in which a stack entry is checked and resolved. Change nothing."""

    @abstractmethod
    def script_of(self, run: Execution) -> Script:
        """Return the text that a stack entry follows, or raise NotUnderstoodError."""

    def checks(self, run: Execution) -> Sequence[Check]:
        """Return the checks on the user and source that apply to a stack entry."""
        return ()

    @abstractmethod
    def finish(self, run: Execution, script: Script, failed: bool) -> None:
        """Perform the script unless it failed, send the entry where it goes, and do whatever follows a resolution.

        `run.targets` holds only the legal targets. Raise NotUnderstoodError if the result is not certain.
        """

    def outlasts_targets(self, run: Execution) -> bool:
        """Say whether a stack entry resolves even when all its targets are illegal."""
        return False

    def is_stopped(self, entry: Piece) -> bool:
        """Say whether an entry that is still on the stack will do nothing."""
        return False

    def triggers_wait(self, position: Position) -> bool:
        """Say whether a triggered ability has to be declared before anything else is done."""
        return "waiting" in position.state


class _NoHints(SpeedHints):
    def __init__(self, game: Game) -> None:
        self._game = game

    def candidate_offers(self, board: Board, source: int, player: int) -> Sequence[Offer]:
        return self._game.offers(board, source, player)
