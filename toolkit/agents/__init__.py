"""For programs that play: whole games, seats, bots, matches, moves made step by step, and environments."""

from ..model.errors import TooLargeError
from ..solver.analysis.builder import Declaration, Option
from ..solver.analysis.merging import MergedPlays
from .bots import Bot, bot
from .counting import Perft, perft
from .declaring import declare, merged_plays
from .making import env, game_env, gym_env
from .matches import match
from .seats.seat import Seat
from .tree import PASS, Node, load_node, new_game, score, start
from .views import View, view

__all__ = [
    "PASS",
    "Bot",
    "Declaration",
    "MergedPlays",
    "Node",
    "Option",
    "Perft",
    "Seat",
    "TooLargeError",
    "View",
    "bot",
    "declare",
    "env",
    "game_env",
    "gym_env",
    "load_node",
    "match",
    "merged_plays",
    "new_game",
    "perft",
    "score",
    "start",
    "view",
]
