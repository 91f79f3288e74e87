"""Derive the edge cases of a card, or enumerate every small position."""

from .cases import Case, Coverage, Edges
from .derivation import edges
from .exhaustive import SmallPositions, small_positions

__all__ = ["Case", "Coverage", "Edges", "SmallPositions", "edges", "small_positions"]
