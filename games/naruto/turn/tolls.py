"""What a player must discard to send Teams out."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import cast

from ....model.board import Board
from ....solver.turn.combat.rules import Restriction, Tally
from ..events.actions import NarutoExecution
from ..language.battles import BE_BLOCKED, Toll
from ..language.vocabulary import AREA_NAMES
from ..state.board import NarutoBoard, board_of
from ..state.sending import in_force

_ZONES = ("chakra", "hand")


def _dues(board: Board, teams: Sequence[int], act: str, zone: str) -> list[int]:
    tolls = [(toll, ninjas) for toll, ninjas, _ in in_force(board, Toll) if act in toll.acts and toll.zone == zone]
    return [sum(toll.count for toll, ninjas in tolls if ninjas & team) for team in teams]


def _held(board: Board, player: str, zone: str) -> int:
    return board.tags.get(f"zone:{zone}", 0) & board.tags[f"controller:{player}"]


def affordable(
    board: Board, teams: Sequence[int], rivals: Mapping[int, int], player: str, act: str, targets: int
) -> Iterator[Restriction]:
    """`rivals` are the Teams that could be blocked, by their Heads."""
    for zone in _ZONES if Toll in cast(NarutoBoard, board).statics else ():
        payers = [(team, targets) for team in teams] + [(sum(teams), 1 << head) for head in rivals]
        each = _dues(board, teams, act, zone) + _dues(board, list(rivals.values()), BE_BLOCKED, zone)
        dues = [(Tally(*payer), due) for payer, due in zip(payers, each, strict=True) if due]
        held = _held(board, player, zone).bit_count()
        if sum(each) > held:
            yield Restriction(
                f"{act}ers.cost",
                "Rule book, Battle Phase",
                f"{player} has {held} in the {AREA_NAMES[zone]}, which is too few to pay for these Teams",
                [tally for tally, _ in dues],
                partial(_within, tuple(due for _, due in dues), held),
                1,
            )


def _within(dues: tuple[int, ...], held: int, *sent: int) -> bool:
    return sum(due for due, went in zip(dues, sent, strict=True) if went) <= held


def pay_tolls(run: NarutoExecution, heads: Sequence[str], blocked: Sequence[str], act: str) -> None:
    board = board_of(run)
    if not heads or Toll not in board.statics:
        return
    teams, rivals = (
        [board.tags[f"team:{board.value('team', board.roster.index[id])}"] for id in ids] for ids in (heads, blocked)
    )
    player = board.pieces[board.roster.index[heads[0]]].controller
    for zone in _ZONES:
        if due := sum(_dues(board, teams, act, zone) + _dues(board, rivals, BE_BLOCKED, zone)):
            prompt, cards = f"Discard {due} to {act}", _held(board, player, zone)
            run.send(run.choose_objects(board.roster.index[player], "objects", prompt, cards, due, due), "discard")
