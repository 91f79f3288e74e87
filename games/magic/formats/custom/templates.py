"""A keyword's definition, with gaps for the number and the cost that each use of it gives."""

import re
from typing import NamedTuple

from ...language.vocabulary import NUMBERS

_NUMBER_GAP, _COST_GAP = "\x01", "\x02"
_WORDS = {value: word for word, value in NUMBERS.items()}
_NOUN = r"(?:card|counter|token|time|(?:creature|land|artifact|permanent)(?!s? (?:creature|card|token)))"
_COUNTED = rf" (?!life\b|damage\b|or |mana\b)((?:[^\s.,:]+ ){{0,7}}?{_NOUN})s?\b"
_ALONE = r"(?<![\w/{{+-]){}(?![\w/}}])"
# What a definition may call its gaps, and a use that nobody would print, from which they are found again.
_PLACEHOLDERS = {
    r"(?i:[{<\[](?:mana[ _]?)?cost[}>\]])|\bCOST\b": "{9998}",
    r"\{N\}": "{9999}",
    r"(?i:[{<\[](?:n|number|amount)[}>\]])|\bN\b|#": "9999",
}


class Arguments(NamedTuple):
    number: str = ""
    cost: str = ""


def with_sample_arguments(text: str) -> str:
    for placeholder, sample in _PLACEHOLDERS.items():
        text = re.sub(placeholder, sample, text)
    return text


class Template(NamedTuple):
    """`example` are the arguments that it was written for. One that has no gap cannot be changed."""

    text: str
    example: Arguments

    @classmethod
    def of(cls, text: str, example: Arguments) -> "Template":
        if example.cost:
            text = re.sub(rf"(?i){re.escape(example.cost)}(?!\{{)", _COST_GAP, text, count=1)
        return cls(_with_number_gaps(text, example.number) if example.number else text, example)

    @property
    def rank(self) -> tuple[int, bool]:
        """Of several examples, the best has the most gaps, and a number that is not mistaken for an article."""
        return (_NUMBER_GAP in self.text) + (_COST_GAP in self.text), self.example.number != "1"

    def filled(self, given: Arguments) -> str | None:
        for gap, own, other in zip((_NUMBER_GAP, _COST_GAP), self.example, given, strict=True):
            if bool(own) != bool(other) or (own != other and gap not in self.text):
                return None

        def counted(phrase: re.Match[str]) -> str:
            if given.number == "1":
                return f"{'an' if phrase[1][0].lower() in 'aeiou' else 'a'} {phrase[1]}"
            return f"{_WORDS.get(int(given.number), given.number) if given.number.isdigit() else 'X'} {phrase[1]}s"

        text = re.sub(rf"(?<![\w/{{+-]){_NUMBER_GAP}{_COUNTED}", counted, self.text)
        return text.replace(_NUMBER_GAP, given.number).replace(_COST_GAP, given.cost)


def _with_number_gaps(text: str, number: str) -> str:
    """Take the number where it stands alone. Failing that, take it in a size, in a cost, or as an article."""
    spelt = f"(?:{number}|{_WORDS[int(number)]})" if number.isdigit() and int(number) in _WORDS else number
    places = [_ALONE.format(spelt), rf"(?<=[-+/ ]){number}(?=/)|(?<=[-+/]){number}\b", rf"(?<=\{{){number}(?=\}})"]
    if number in ("X", "9999"):
        places = [rf"\b{number}\b"]
    elif number == "1":
        places[0] += r"(?! or more| of | mana)"
        articles = re.findall(rf"\b(?i:put|draws?|create|mills?|discards?) an?(?={_COUNTED})", text)
        if len(articles) == 1 and not re.search(places[0], text):
            return re.sub(rf"\b((?i:put|draws?|create|mills?|discards?)) an?(?={_COUNTED})", rf"\1 {_NUMBER_GAP}", text)
    return next((re.sub(place, _NUMBER_GAP, text) for place in places if re.search(place, text)), text)
