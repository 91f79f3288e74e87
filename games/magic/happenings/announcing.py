"""Happenings that need no action of their own here: plays, and keyword actions."""

from ....model.bits import members
from ....model.records import EMPTY, Record
from ..board.board import board_of
from ..board.history import count
from .events import EARLIER_SPELLS, Happening
from .stage import Stage, note
from .triggering import is_heard, occur


def announce(stage: Stage, kind: str, subject: int = -1, *, player: int | None = None, amount: int = 0) -> None:
    """Say that a player did something that an ability could be waiting for."""
    if is_heard(board_of(stage), kind):
        occur(stage, [Happening(kind, subject, stage.controller if player is None else player, amount=amount)])


def announce_play(stage: Stage, entry: int) -> None:
    """Say that a spell has been cast, or an ability put on the stack, and what it targets."""
    board = board_of(stage)
    piece, roster = board.pieces[entry], board.roster
    state, player = piece.state, roster.index[piece.controller]
    action = state.get("action", "cast")
    happenings = []
    if action == "cast" and is_heard(board, "cast"):
        notes = (f"from:{state.get('cast_from', 'hand')}", *(f"paid:{name}" for name in state.get("additional", EMPTY)))
        earlier = sum(count(board, each, "spells_cast") for each in range(len(roster.players))) - 1
        happenings.append(Happening("cast", entry, player, notes=notes, numbers=Record({EARLIER_SPELLS: earlier})))
    elif action == "activate" and is_heard(board, "activate"):
        happenings.append(Happening("activate", roster.index.get(state["source"], -1), player, entry))
    if "targets" in state:
        targets = roster.mask(tuple(id for slot in state["targets"] for id in slot))
        if is_heard(board, "target"):
            happenings += [Happening("target", target, player, entry) for target in members(targets)]
        if any(_is_victim(stage, target, piece.controller) for target in members(targets)):
            note(stage, piece.controller, "crimes")
            happenings += [Happening("crime", entry, player)] if is_heard(board, "crime") else []
    if happenings:
        occur(stage, happenings)


def _is_victim(stage: Stage, target: int, player: str) -> bool:
    piece = stage.position.pieces[target]
    return piece.controller != player and piece.zone in ("player", "battlefield", "stack", "graveyard")
