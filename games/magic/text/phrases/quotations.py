"""Abilities in quotation marks."""

from ..grammar import GRAMMAR
from ..reading import read_abilities

GRAMMAR.add("quoted", "<quoted_text>", read_abilities)
