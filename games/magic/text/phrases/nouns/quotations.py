"""Abilities in quotation marks."""

from ....language.compiled import read_abilities
from ...grammar import GRAMMAR

GRAMMAR.add("quoted", "<quoted_text>", read_abilities)
