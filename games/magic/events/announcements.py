"""Happenings that need no action of their own here: plays, and keyword actions."""

from ....model.bits import members
from ....model.edits import piece_of
from ....model.position import Piece, Position
from ....model.records import EMPTY, Record
from ..state.abilities.trigger_conditions import EARLIER_SPELLS, Happening
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.history import count
from .execution import Stage, note_each
from .replacements import be_sure
from .triggering import is_anything_heard, is_heard, occur

_SCENES_OF_CRIME = ("player", "battlefield", "stack", "graveyard")


def announce(stage: Stage, kind: str, subject: int = -1, *, player: int | None = None, amount: int = 0) -> None:
    """Say that a player did something that an ability could be waiting for."""
    player = stage.controller if player is None else player
    be_sure(stage, kind, 1 << player, subject)
    if is_heard(board_of(stage), kind):
        notes = doors_opened(stage.entry.state, stage.position.pieces[subject].state) if kind == "unlock" else ()
        occur(stage, [Happening(kind, subject, player, amount=amount, notes=notes)])
    if kind == "copy" and (targeted := _targeting(board_of(stage), subject)):
        occur(stage, targeted)


def doors_opened(before: Record, after: Record) -> tuple[str, ...]:
    """Return the notes of an unlocking, given a Room's state before and after it."""
    doors = after.get("unlocked", ())
    return (
        *[f"door:{door}" for door in doors if door not in before.get("unlocked", ())],
        *["fully"] * (len(doors) > 1),
    )


def announce_play(stage: Stage, entry: int, facts: tuple[str, ...] = ()) -> None:
    """Say that a spell has been cast, or an ability put on the stack, and what it targets.

    `facts` join its controller's history.
    """
    piece, roster = stage.position.pieces[entry], stage.position.roster
    state, player = piece.state, roster.index[piece.controller]
    is_crime = "targets" in state and _has_victim(stage.position, piece)
    note_each(stage, piece.controller, (*facts, "crimes") if is_crime else facts)
    board = board_of(stage)
    if not is_anything_heard(board):
        return
    action = state.get("action", "cast")
    happenings = []
    if action == "cast" and is_heard(board, "cast"):
        notes = (f"from:{state.get('cast_from', 'hand')}", *(f"paid:{name}" for name in state.get("additional", EMPTY)))
        earlier = sum(count(board, each, "spells_cast") for each in range(len(roster.players))) - 1
        happenings.append(Happening("cast", entry, player, notes=notes, numbers=Record({EARLIER_SPELLS: earlier})))
    elif action == "activate" and is_heard(board, "activate"):
        happenings.append(Happening("activate", roster.index.get(state["source"], -1), player, entry))
    if "targets" in state:
        happenings += _targeting(board, entry)
    if is_crime and is_heard(board, "crime"):
        happenings.append(Happening("crime", entry, player))
    if happenings:
        occur(stage, happenings)


def _targets(board: MagicBoard, entry: int) -> list[int]:
    slots = board.pieces[entry].state.get("targets", ())
    return members(board.roster.mask(tuple(id for slot in slots for id in slot)))


def _targeting(board: MagicBoard, entry: int) -> list[Happening]:
    targets = _targets(board, entry) if is_heard(board, "target") else []
    return [Happening("target", target, board.controller_of(entry), entry) for target in targets]


def _has_victim(position: Position, entry: Piece) -> bool:
    """Say whether an entry targets an opponent or something of theirs (700.13)."""
    for slot in entry.state["targets"]:
        for id in slot:
            if id in position.roster.index:
                target = piece_of(position, id)
                if target.controller != entry.controller and target.zone in _SCENES_OF_CRIME:
                    return True
    return False
