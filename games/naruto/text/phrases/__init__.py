"""The rules of the grammar. Each module adds its own as it is imported, and earlier rules win, so the order matters."""

# isort: off
from ..grammar import grammar
from . import (  # noqa: F401
    nouns,
    references,
    numbers,
    qualities,
    moves,
    actions,
    prohibitions,
    predicates,
    statements,
    events,
    players,
    battles,
    conditions,
    history,
    sentences,
    costs,
    entering,
    chain,
    changes,
    targets,
    permissions,
)

__all__ = ["grammar"]
