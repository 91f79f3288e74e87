"""Amounts and filters about a player's mana, and about turns before this one."""

import re
from collections.abc import Mapping
from typing import Any

from .....model.amounts import Amount
from .....model.bits import mask_of, members
from .....model.conditions import Condition
from .....model.context import Context
from .....model.filters import Filter
from .....model.records import EMPTY
from ...language.mana import braced, unbraced
from ..schema.keys import LAST_ATTACKED, MANA_POOL, MARKED_MANA, REGULAR_TURN, TURNS_TAKEN

# What earlier turns leave behind is kept only in positions that hold a card which asks.
READS_LAST_ATTACKS = "ability:reads_last_attacks"
READS_TURNS_TAKEN = "ability:reads_turns_taken"
READS_OWN_DAMAGE = "ability:reads_own_damage"
_ASKING = {
    READS_LAST_ATTACKS: re.compile(r"\battacked (you )?during [\w' ]+ last turn"),
    READS_TURNS_TAKEN: re.compile(r"\bturns? of the game"),
    READS_OWN_DAMAGE: re.compile(r"\bdealt damage yet"),
}


def memory_tags(text: str) -> list[str]:
    return [tag for tag, words in _ASKING.items() if words.search(text)]


class UnspentMana(Amount, frozen=True):
    """The mana of one type, or of any, in your pool."""

    letter: str = ""

    def evaluate(self, context: Context) -> int:
        state = context.board.pieces[context.controller].state
        letters = unbraced("".join((state.get(MANA_POOL, ""), *state.get(MARKED_MANA, EMPTY).values())))
        return letters.count(self.letter) if self.letter else len(letters)

    def __str__(self) -> str:
        return f"the amount of your unspent {braced(self.letter) or 'mana'}"


def turns_taken(state: Mapping[str, Any], players: tuple[str, ...], player: str) -> int:
    """Count the turns that a player has begun. Where a position does not say, they have taken turns in order."""
    if TURNS_TAKEN in state:
        return int(state[TURNS_TAKEN].get(player, 0))
    behind = (players.index(state["active"]) - players.index(player)) % len(players)
    return int(state.get("turn", 1) - 1 - behind) // len(players) + 1


class TurnsTaken(Amount, frozen=True):
    def evaluate(self, context: Context) -> int:
        board = context.board
        return turns_taken(board.state, board.roster.players, board.roster.ids[context.controller])

    def __str__(self) -> str:
        return "the number of turns you have begun"


class AttackedYouLastTurn(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        board = context.board
        players = members(within & (1 << len(board.roster.players)) - 1)
        you = board.roster.ids[context.controller]
        return mask_of(player for player in players if you in board.pieces[player].state.get(LAST_ATTACKED, ()))

    def __str__(self) -> str:
        return "who attacked you during their last turn"


class InExtraTurn(Condition, frozen=True):
    def holds(self, context: Context) -> bool:
        return REGULAR_TURN in context.board.state

    def __str__(self) -> str:
        return "it is an extra turn"
