"""Build Magic positions to order, for edge cases and exhaustive enumeration."""

from .areas import areas, moments
from .stager import MagicStager as STAGER

__all__ = ["STAGER", "areas", "moments"]
