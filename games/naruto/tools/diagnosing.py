"""Where the Naruto CCG's grammar gives up on some text."""

from collections.abc import Sequence

from ....model.cards import Card
from ...common.diagnosis import Diagnoser
from ..text.phrases import grammar
from ..text.tokens import tokenize


class NarutoDiagnoser(Diagnoser):
    grammar = grammar
    symbols = ("sentence", "trigger", "window", "costs", "target_line", "requirement", "condition")

    def tokens(self, text: str, card: Card) -> Sequence[str]:
        return tokenize(text, grammar.words)

    def sample_card(self, text: str) -> dict[str, str]:
        if "effect:" in text.lower():
            return {"type": "Jutsu", "symbols": "Fire", "cost": "1"}
        return {"type": "Ninja", "symbols": "Fire", "cost": "1/0", "healthy": "1/1", "injured": "0/0"}
