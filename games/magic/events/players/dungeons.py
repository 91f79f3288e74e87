"""Venturing into dungeons (701.49), completing them (309.7), and taking the initiative (726)."""

from typing import Any

from .....model.bits import members
from .....model.cards import Card
from .....model.edits import change_state, fresh_id
from .....model.effects import Effect
from .....model.errors import NotUnderstoodError
from .....model.position import Piece
from .....model.records import Record
from .....solver.contract.execution import Execution, Listed
from ...language.tags import ZONE_COMMAND
from ...state.abilities.dungeons import TYPE_DUNGEON, Rooms, rooms_of
from ...state.abilities.trigger_conditions import GameEvent
from ...state.objects.board import MagicBoard, board_of
from ...state.objects.history import count
from ...state.objects.stored_faces import card_showing, stored_face
from ...state.objects.trigger_instances import live_instances
from ...state.schema.keys import COMPLETED, DUNGEONS, INITIATIVE, ROOM, TOKEN
from ...state.timeline import zones
from ..execution import narrate, note, report_unread, update
from ..replacements import check_unread_replacements, exempt
from ..triggers.announcements import announce
from ..triggers.triggering import emit, trigger_inherent

_ON_TAKING = "Whenever you take the initiative, venture into Undercity."  # 726.2
_EACH_UPKEEP = "At the beginning of your upkeep, venture into Undercity."
_ON_BEING_HIT = "Whenever one or more creatures deal combat damage to you, the active player takes the initiative."


class Venture(Effect, frozen=True):
    """With a `quality`, a new dungeon must be of that type."""

    quality: str = ""

    def perform(self, run: Any) -> None:
        venture(run, run.actor, self.quality)

    def __str__(self) -> str:
        return f"venture into {self.quality or 'the dungeon'}"


class TakeInitiative(Effect, frozen=True):
    def perform(self, run: Any) -> None:
        take_initiative(run, run.actor)

    def __str__(self) -> str:
        return "take the initiative"


def venture(run: Execution, player: int, quality: str) -> None:
    board, name = board_of(run), run.position.roster.ids[player]
    check_unread_replacements(run, "venture", 1 << player)
    if count(board, player, "ventured") and exempt(board, "second_venture", 1 << player):
        return
    note(run, name, "ventured")
    own = _dungeons(board) & board.tags.get(f"owner:{name}", 0)
    onward = _onward(board.pieces[members(own)[0]]) if own else ()
    if onward:
        index, room = members(own)[0], run.choose(player, "room", "Choose the next room", Listed(onward))
        update(run, index, {ROOM: room})
    else:
        for index in members(own):
            _complete(run, index)
        card = _new_dungeon(run, player, quality)
        index, room = len(run.position.pieces), _rooms(card).arrows[0][0]
        run.position = zones.create(run.position, Piece(fresh_id(run.position, "dungeon"), card, "command", name, name))
    narrate(run, "ventured", player, f"ventures into {room}")
    emit(run, [GameEvent("room", index, player, notes=(f"room:{room}",))])
    announce(run, "venture", player=player)


def _dungeons(board: MagicBoard) -> int:
    return board.tags.get(TYPE_DUNGEON, 0) & board.tags.get(ZONE_COMMAND, 0)


def _rooms(card: Card | None) -> Rooms:
    rooms = rooms_of(card)
    if rooms is None:
        raise NotUnderstoodError(f"how the rooms of {card and card.name} are joined")
    return rooms


def _onward(dungeon: Piece) -> tuple[str, ...]:
    arrows = _rooms(dungeon.card).arrows
    return dict(arrows)[dungeon.state.get(ROOM, arrows[0][0])]


def _new_dungeon(run: Execution, player: int, quality: str) -> Card:
    cards = {}
    for card in [card_showing(stored_face(keys)) for keys in run.position.state.get(DUNGEONS, ())]:
        is_of_the_kind = not quality or quality in card.faces[0].type_line.lower().split()
        if is_of_the_kind and _rooms(card).only_by in ("", quality):
            cards[card.name] = card
    if not cards:
        raise NotUnderstoodError(f"the rooms of {quality.title() or 'a dungeon'}, which is not among the cards loaded")
    return cards[run.choose(player, "dungeon", "Choose a dungeon", Listed(sorted(cards)))]


def _complete(run: Execution, index: int) -> None:
    """The card becomes as a token in exile, which no rule sees and which ceases once no trigger needs it."""
    piece = run.position.pieces[index]
    assert piece.card is not None
    player, name = run.position.roster.index[piece.owner], piece.card.faces[0].name
    run.position = zones.move(run.position, piece, "exile", state=Record({TOKEN: True}))
    update(run, player, {COMPLETED: tuple(sorted({*run.position.pieces[player].state.get(COMPLETED, ()), name}))})
    narrate(run, "completed", player, f"completes {name}")
    announce(run, "complete", player=player)


def complete_dungeons(run: Execution) -> bool:
    """Remove those whose last room has had its effect (704.5t), and say if there were any."""
    board = board_of(run)
    busy = {instance["source"] for instance in live_instances(run.position) if "ability" in instance}
    idle = [index for index in members(_dungeons(board)) if board.roster.ids[index] not in busy]
    finished = [index for index in idle if rooms_of(board.pieces[index].card) and not _onward(board.pieces[index])]
    for index in finished:
        _complete(run, index)
    return bool(finished)


def take_initiative(run: Execution, player: int) -> None:
    run.position = change_state(run.position, {INITIATIVE: run.position.roster.ids[player]})
    narrate(run, "initiative", player, "takes the initiative")
    trigger_inherent(run, player, 4, _ON_TAKING)
    announce(run, "initiative", player=player)


def venture_at_upkeep(run: Execution, player: int) -> None:
    trigger_inherent(run, player, 5, _EACH_UPKEEP)


def contest_initiative(run: Execution, player: int, dealers: int) -> None:
    """Some creatures have dealt combat damage to the player who has the initiative."""
    board = board_of(run)
    if any(board.controller_of(dealer) != board.active for dealer in members(dealers)):
        report_unread(run, "who takes the initiative, where a blocker's damage is dealt to a player")
    trigger_inherent(run, player, 6, _ON_BEING_HIT)
