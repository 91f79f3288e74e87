"""Find the games: each is a folder here whose `game` module has a `GAME`."""

import importlib
from functools import cache
from pathlib import Path
from typing import Any

from ...model.errors import InputError, suggestion
from ...solver.contract.game import Game


@cache
def game_names() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in Path(__file__).parents[1].glob("*/game.py")))


def game_named(name: str) -> Game:
    """Return a game, importing it on first use."""
    if name not in game_names():
        raise InputError(f"expected one of {', '.join(game_names())}, got {name!r}{suggestion(name, game_names())}")
    game: Game = part_of(name, "game").GAME
    return game


def part_of(game: str, module: str) -> Any:
    """Import a module that every game has, such as `dealing`. Tools load these only when they need them."""
    return importlib.import_module(f"..{game}.{module}", __package__)
