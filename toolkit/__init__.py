"""List, count, check and resolve every legal play in trading card games."""

from .cards.loading import load_cards
from .model.pool import CardPool

__all__ = ["CardPool", "load_cards"]
