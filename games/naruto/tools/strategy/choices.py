"""Answers to the questions that an effect or a rule asks."""

from itertools import islice
from typing import Any, cast

from .....model.bits import members
from .....model.edits import top_entry
from .....model.effects import Effect
from .....model.expressions import walk
from .....solver.contract.execution import Choice
from .....solver.space.subsets import Subsets
from ....common.strategy import Rank, move_words
from ...effects.cards import Attach, Exchange, JoinTeam, Look, Move
from ...effects.choosing import Pick, PickTeam
from ...effects.flow import Instruction
from ...effects.lasting import Modify
from ...effects.ninjas import PlaceCoins, SetStatus
from ...language.tags import ZONE_PLAY
from ...language.vocabulary import GROWTH_COIN, PLAY_AREAS
from ...state.board import NarutoBoard, ability_of
from .values import cards_in, worth_in_hand, worth_in_play


def _helps(instruction: Effect, in_play: bool) -> bool:
    """Say whether an instruction is good for the controller of the cards that it is done to."""
    if isinstance(instruction, Move):
        return instruction.zone == "village" or (instruction.zone == "hand" and not in_play)
    if isinstance(instruction, SetStatus):
        return not instruction.injured
    if isinstance(instruction, PlaceCoins):
        return instruction.kind.startswith("+") or instruction.kind == GROWTH_COIN
    if isinstance(instruction, Modify):
        return all(change.how == "add" and not str(change.value).startswith("-") for change in instruction.changes)
    return isinstance(instruction, JoinTeam | Attach | Look | Exchange)


def _asking(choice: Choice) -> Effect | None:
    """Return the instruction that the chosen cards are for: the one that picks them or, after a search, the next."""
    entry, board = top_entry(choice.position), cast(NarutoBoard, choice.position.board)
    ability = entry and ability_of(board, board.roster.index[entry.id])
    instructions = [node for node in walk(ability) if isinstance(node, Instruction)]
    for number, instruction in enumerate(instructions):
        if any(isinstance(node, Pick | PickTeam) and choice.prompt == f"Choose {node}" for node in walk(instruction)):
            return next((one for one in instructions[number:] if not isinstance(one, Look)), instruction)
    return None


def _cards(choice: Choice, options: Subsets, rank: Rank) -> tuple[str, ...]:
    board, instruction = choice.position.board, _asking(choice)

    def gain(id: str) -> float:
        index = board.roster.index[id]
        piece, one = board.pieces[index], board.characteristics[index]
        own, in_play = piece.controller == choice.player, piece.zone in PLAY_AREAS
        seen = piece.card is not None and (piece.zone != "rewards" if own else piece.zone in ("chakra", "discard"))
        worth = worth_in_play(one) if in_play else worth_in_hand(board, piece.controller, index) if seen else 0.5
        return worth if own == (instruction is not None and _helps(instruction, in_play)) else -worth

    gains = {id: gain(id) for id in options.ids}
    best = sorted(gains, key=lambda id: (-round(gains[id], 6), rank(id)))
    size = max(min(sum(value > 0 for value in gains.values()), len(options[0])), len(options[options.count - 1]))
    return tuple(sorted(best[:size]))


def answer(choice: Choice, rank: Rank) -> Any:
    options, board = choice.options, choice.position.board
    if isinstance(options, Subsets):
        return _cards(choice, options, rank)
    if choice.kind == "name":
        other = next(player for player in choice.position.players if player != choice.player)
        seen = [board.characteristics[index] for index in members(cards_in(board, other, ZONE_PLAY))]
        return max(
            [(worth_in_play(one), name) for one in seen for name in one.values["name"]],
            default=(0, options[options.count - 1]),
        )[1]
    if choice.kind in ("battle", "order", "replacement", "payment", "mastery"):
        return max(islice(options, 50), key=lambda option: (bool(option), move_words(option, rank)))
    return options[0]  # the defaults take the most, say yes, and go first
