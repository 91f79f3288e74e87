"""The rules of the grammar. Each module adds its own as it is imported, and earlier rules win, so the order matters."""

# ruff: noqa: F401
# isort: off
from ..grammar import grammar
from .things import nouns, references, numbers, qualities
from .things import contests
from .instructions import moves, actions
from .standing import prohibitions, predicates, statements
from .timing import verbs, events, moments
from .standing import players, battles
from .timing import holdings, conditions, outcomes, history
from .instructions import sentences, costs, entering, chain
from .standing import changes
from .things import targets
from .standing import permissions
from .things import kinds, comparisons, likeness
from .instructions import handling, amendments
from .standing import aspects, restrictions, showdown
from .timing import deeds, encounters, past
from .standing import turns
from .terms import waivers, entries, pretences, prices, means, limits, next_plays, flips, power, words
from .teams import naming, facts, comparing, results, deciding, damage, totals, organizing, moving, sending, periods
from .teams import intervening
from .timing import movements, causes, replacements, spans, counts, contrasts

__all__ = ["grammar"]
