"""What a player sees of a game's positions, in words and as numbers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from ...model.board import Board, Characteristics
from ...model.cards import Card, Face
from ...model.position import Piece, Position
from ...solver.analysis.move_steps import MoveSteps, answer_steps
from ...solver.contract.execution import Options


class Observer(ABC):
    def answering(self, position: Position, options: Options) -> MoveSteps:
        """Break the answers to a resolution's question into small steps."""
        return answer_steps(position, options, self.words)

    @abstractmethod
    def standing(self, position: Position, player: str) -> float:
        """Estimate from public facts how well a player is doing. About ten points decide a game."""

    @abstractmethod
    def status(self, characteristics: Characteristics) -> Sequence[str]:
        """Say in a few words what a player would see of an object's state."""

    shown_keys: tuple[str, ...] = ()  # the keys of an object, ids or counts, that are shown beside its status

    zones_in_view: tuple[str, ...] = ()  # those that a picture of the board lays out, where the others are piles

    def printed(self, face: Face) -> str:
        """Say in one line what is printed on a card."""
        numbers = [f"{key} {value}" for key, value in face.fields.items() if type(value) in (int, str) and value != ""]
        return " | ".join(
            filter(
                None,
                [
                    f"{face.name} {face.cost}".strip(),
                    face.type_line,
                    ", ".join(numbers),
                    " ".join(face.text.split("\n")),
                ],
            )
        )

    def player_status(self, position: Position, player: Piece) -> Sequence[str]:
        """Say in a few words what all can see of a player."""
        numbers: dict[str, Any] = {**dict.fromkeys(position.rulebook.schema.player_defaults, 0), **player.state}
        return [
            f"{key.replace('_', ' ')} {value}" for key, value in sorted(numbers.items()) if type(value) in (int, str)
        ]

    # Hidden information

    secret_zones: tuple[str, ...]  # some player sees only how many cards these hold
    searchable_zones: tuple[str, ...]  # those of them whose cards are shown to a player who must choose among them
    piled_zones: tuple[str, ...] = ()  # those of them from which cards are taken by their place, as from a library
    masking_zones: tuple[str, ...] = ()  # here the traits of an unseen card are those that everyone sees
    word_keys: frozenset[str]  # the keys of a position file that hold text but never an id
    id_maps: frozenset[str]  # the keys that hold a mapping from ids
    telltale_keys: tuple[str, ...] = ()  # the keys of an unseen object that would give its card away

    @abstractmethod
    def sees(self, position: Position, viewer: str, piece: Piece) -> bool:
        """Say whether a player may know which card a piece is."""

    def could_be(self, card: Card, zone: str, keys: Mapping[str, Any]) -> bool:
        """Say whether an unseen object with these keys could be this card."""
        return True

    # Numbers for learning. Trained agents rely on the order of each of these, so add only at the end.

    room: Mapping[str, int]  # by default, the most objects that a player can see in each zone
    words: tuple[str, ...]  # the actions, costs and answers that have an action number of their own
    features: tuple[str, ...]  # tags, and names of values
    links: tuple[str, ...]  # the ways in which one object points to another
    zones_by_importance: tuple[str, ...] = ()  # where there is no room for every object, the last are left out

    def linking(self, board: Board) -> int:
        """Return at least the objects that point to another."""
        return board.everything

    def measure(self, characteristics: Characteristics, feature: str) -> int:
        value = characteristics.values.get(feature)
        return value if isinstance(value, int) else feature in characteristics.tags

    def linked(self, board: Board, index: int, link: str) -> str | None:
        """Return the id that an object points to, or the first of several."""
        value = board.characteristics[index].values.get(link)
        found: str | None = value[0] if value and isinstance(value, tuple) else value or None
        return found
