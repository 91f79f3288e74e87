"""A user's own player, found by its name."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from .model.errors import InputError


def player_named(name: str) -> Callable[[Any], Any]:
    """Return the function that "module:function" names. The module may also be in the working directory."""
    module, _, function = name.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        found = getattr(import_module(module.removesuffix(".py")), function)
    except (ImportError, AttributeError, ValueError, TypeError) as error:
        raise InputError(f"the player {name!r} cannot be loaded ({error})") from None
    if not callable(found):
        raise InputError(f"the player {name!r} is not a function from a seat to a move")
    return found  # type: ignore[no-any-return]
