"""For programs that play: plays made step by step, a game tree, players' views and a PettingZoo environment."""

from ..model.errors import TooLargeError
from ..solver.analysis.builder import Declaration, Option
from ..solver.analysis.merging import MergedPlays
from .bots import Bot, bot
from .counting import Perft, perft
from .declaring import declare, merged_plays
from .making import env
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
    "load_node",
    "match",
    "merged_plays",
    "new_game",
    "perft",
    "score",
    "start",
    "view",
]
