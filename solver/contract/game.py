"""All that the solver and the toolkit know about a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from ...model.abilities import Script
from ...model.board import Board
from ...model.cards import Card
from ...model.context import Context
from ...model.costs import Payment
from ...model.edits import change
from ...model.plays import Play
from ...model.position import Piece, Position
from ...model.records import Record
from ...model.schema import Schema
from .checks import Check
from .execution import Chooser, Execution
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


class Game(ABC):
    """One game's rules. There is one instance of each, and `__reduce__` should return its global name."""

    name: str
    schema: Schema
    actions: tuple[str, ...]
    # The rule to cite for each step of declaration ("modes", "x", ...) and each check on a target ("target.stayed").
    citations: Mapping[str, str]
    stopped_word = "countered"  # for a play that a response keeps from resolving at all
    shielded_words = "can no longer be targeted"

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

    # Positions

    @abstractmethod
    def derive_board(self, position: Position, previous: Board | None, changed: int) -> Board:
        """Apply continuous effects. `previous` is the board of a position that differs in the `changed` pieces
        (an index may be past the end of either) and perhaps in its own state.
        """

    @abstractmethod
    def describe(self, position: Position, index: int) -> dict[str, Any]:
        """Return what an object or player is now, as plain JSON values."""

    @abstractmethod
    def move(self, position: Position, piece: Piece, zone: str, controller: str | None) -> Position:
        """Change an object's zone or controller, with no triggers and no state-based actions."""

    def update(self, position: Position, piece: Piece, changes: Record) -> Position:
        """Change keys of a piece that the schema has accepted."""
        return change(position, piece, changes)

    @abstractmethod
    def ordered_zones(self, position: Position) -> tuple[str, ...]:
        """Return the zones whose order a rule could tell."""

    def essential_state(self, position: Position) -> Record:
        """Return the position's own state, less whatever no rule could tell."""
        return position.state

    def implied_keys(self, card: Card, name: str, zone: str) -> dict[str, Any]:
        """Return the keys that follow from the name by which a file calls a card of several faces."""
        return {}

    def read_object(self, card: Card, zone: str, keys: dict[str, Any]) -> dict[str, Any]:
        """Fill in defaults that depend on the card. `keys` are as the file gave them, zeros included."""
        return keys

    def write_object(self, piece: Piece, keys: dict[str, Any]) -> dict[str, Any]:
        """Add whatever stops `read_object` from filling in a default that no longer holds."""
        return keys

    def prepare(self, position: Position) -> Position:
        """Bring a freshly read position to its one stored form, or raise InputError with all its faults."""
        return position

    # Declaring

    @abstractmethod
    def sources(self, board: Board, player: int) -> int:
        """Return the objects that could have a play, or an unknown one, for this player."""

    @abstractmethod
    def offers(self, board: Board, source: int, player: int) -> Sequence[Offer]:
        """Return every offer of any object, in printed order, even those whose zone or owner is wrong."""

    def candidate_offers(self, board: Board, source: int, player: int) -> Sequence[Offer]:
        """Return the offers, in the same order, less any that are sure to fail. This only saves time."""
        return self.offers(board, source, player)

    def board_flags(self, board: Board, player: int) -> int:
        """Return a few flags of the game's own, each a fact that settles some rule for every offer on this board."""
        return 0

    @abstractmethod
    def targetable(self, context: Context, within: int) -> int:
        """Return those of the objects that nothing forbids this play to target. It may read the user."""

    @abstractmethod
    def why_untargetable(self, context: Context, index: int) -> Reason:
        """Name what forbids targeting an object."""

    def targeting_reads_x(self, context: Context) -> bool:
        """Say whether `targetable` depends on X on this board."""
        return False

    @abstractmethod
    def spending_limit(self, context: Context) -> int:
        """Return a number that no payable X exceeds, nor the times a repeatable extra cost can be paid."""

    @abstractmethod
    def payments(self, context: Context) -> Iterator[Payment]:
        """Yield lazily every way to pay for a legal declaration, the default first."""

    @abstractmethod
    def commit(self, position: Position, context: Context, play: Play, payment: Payment | None) -> Position:
        """Pay for a legal play and put it on the stack, or complete it. Raise InputError for a wrong payment."""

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

    def interacting_objects(self, board: Board) -> int:
        """Return the objects whose static or triggered abilities could tie one object's fate to another's."""
        return board.everything

    @abstractmethod
    def losers(self, position: Position) -> tuple[str, ...]:
        """Return the players who have lost."""
