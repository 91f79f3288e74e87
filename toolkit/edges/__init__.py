"""Derive the edge cases of a card, or enumerate every small position."""

from .cases import Case, Coverage, Edges

__all__ = ["Case", "Coverage", "Edges"]
