"""The games that are known, by name. A game is imported only when it is first used."""

import pkgutil
from pathlib import Path
from typing import NamedTuple

from ...model.errors import InputError, suggestion
from ...solver.turn.rules import TurnBasedGame
from .formats.card_reader import CardReader
from .package import GamePackage


class _Registration(NamedTuple):
    package: GamePackage | str
    reader: type[CardReader] | str | None
    starter_cards: Path | None


_games: dict[str, _Registration] = {}


def register(
    name: str,
    package: GamePackage | str,
    *,
    reader: type[CardReader] | str | None = None,
    starter_cards: Path | None = None,
) -> None:
    """Make a game known. The package and the reader of its card files may be named as "module:attribute"."""
    if name in _games or name != name.lower():
        raise InputError(f"a game needs a name in lower case that is not taken, not {name!r}")
    _games[name] = _Registration(package, reader, starter_cards)


def game_names() -> tuple[str, ...]:
    return tuple(sorted(_games))


def package_of(name: str) -> GamePackage:
    if name not in _games:
        raise InputError(f"expected one of {', '.join(game_names())}, got {name!r}{suggestion(name, game_names())}")
    package = _games[name].package
    if isinstance(package, str):
        loaded: GamePackage = pkgutil.resolve_name(package)
        _games[name] = _games[name]._replace(package=loaded)
        return loaded
    return package


def game_named(name: str) -> TurnBasedGame:
    return package_of(name).rules


def card_readers() -> list[type[CardReader]]:
    readers = (game.reader for game in _games.values() if game.reader is not None)
    return [pkgutil.resolve_name(reader) if isinstance(reader, str) else reader for reader in readers]


def starter_files() -> tuple[Path, ...]:
    return tuple(game.starter_cards for game in _games.values() if game.starter_cards is not None)
