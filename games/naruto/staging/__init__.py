"""Build Naruto positions to order, for edge cases and exhaustive enumeration."""

from .areas import areas, moments
from .stager import NarutoStager as STAGER

__all__ = ["STAGER", "areas", "moments"]
