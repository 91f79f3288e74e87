"""Where Magic's grammar gives up on some text."""

import re
from collections.abc import Sequence

from ....model.cards import Card
from ...common.diagnosis import Diagnoser, TracedParse
from ...common.parser import Match
from ..language.tokens import own_names, tokenize
from ..text.grammar import GRAMMAR, PlacedParse

_OF_A_PERMANENT = re.compile(r'(?im)^(?:when|at|as long|other|equip|~ (?!deals))|^[^."]*:|\b(?:have|has)\b|^[\w ,]*$')


class _Parse(TracedParse, PlacedParse):
    def _match(self, symbol: str, start: int) -> list[Match]:
        """A name may be any words at all, so following one says nothing of where the text went wrong."""
        return [] if symbol in ("word", "one_word") else super()._match(symbol, start)


class MagicDiagnoser(Diagnoser):
    grammar = GRAMMAR
    symbols = ("effect", "static", "trigger", "cost", "limit", "keyword_ability", "modal", "proviso")

    def tokens(self, text: str, card: Card) -> Sequence[str]:
        names = [short for face in card.faces for short in own_names(face.name, "Legendary" in face.type_line)]
        tokens = tokenize(text.removeprefix("the cost "), names)
        return tokens[:-1] if tokens[-1:] == (".",) else tokens

    def parse(self, tokens: Sequence[str]) -> TracedParse:
        return _Parse(GRAMMAR, tokens)

    def sample_card(self, text: str) -> dict[str, str]:
        cost = "{X}{1}" if re.search(r"\bX\b(?!.*where X)", text) else "{1}"
        if re.search(r"(?im)^enchant", text):
            return {"cost": cost, "type": "Enchantment — Aura"}
        if re.search(r"(?im)^equip", text):
            return {"cost": cost, "type": "Artifact — Equipment"}
        if re.search(r"(?m)^[-+−]\w+:", text):
            return {"cost": cost, "type": "Planeswalker", "loyalty": "3"}
        is_instruction = re.match(r"(?i)(?:target|draw|destroy|exile|counter|deal|create|return|you|tap [^:]*$)", text)
        is_permanent = _OF_A_PERMANENT.search(text) and not is_instruction and not text.lower().startswith("choose")
        return {"cost": cost} | ({"type": "Creature", "pt": "1/1"} if is_permanent else {"type": "Instant"})
