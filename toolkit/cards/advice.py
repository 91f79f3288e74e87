"""For text that was not understood: the first word that failed, and the nearest wording that is understood."""

import heapq
import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher, get_close_matches
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from ..games.common.diagnosis import Diagnoser, Failure
from ..games.common.registry import game_named, package_of
from ..model.cards import Card, Face
from ..model.pool import MISSING_TEXT
from ..solver.contract.game import Clause

_MOST_EXPECTED = 40
_LINES_TRIED = 8
_LEAST_LIKENESS = 0.6
_LONGEST_LINE = 600
_WORD = re.compile(r"[\w'+/-]+|\S")


class Advice(NamedTuple):
    """`word` starts at `start` in `line`, the printed line that holds the unread `text`. Any but `text` may be ""."""

    text: str
    line: str = ""
    word: str = ""
    start: int = 0
    nearest: str = ""


class Adviser:
    """Takes wordings from the grammar, and from the understood lines of some cards of one game."""

    def __init__(self, game: str, cards: Iterable[Card]) -> None:
        self._game, self._cards = game_named(game), cards
        self._diagnoser: Diagnoser | None = package_of(game).diagnoser()

    def advise(self, card: Card, clause: Clause, text: str) -> Advice:
        if self._diagnoser is None or MISSING_TEXT in text or len(text) > _LONGEST_LINE:
            return Advice(text)
        wanted = _words(text)
        face, line = max(
            ((face, line) for face in card.faces for line in face.text.split("\n")),
            key=lambda each: (len(wanted & _words(each[1])), each[1] in clause.text, -len(each[1])),
        )
        failure = self._diagnoser.failure(text, card)
        span = _place_of(failure, line)
        edits = list(self._edits(failure, line, span)) if span else []
        if len(line) > _LONGEST_LINE:
            return Advice(text)
        works = (each for each in edits if self._is_read(card, face, line, each))
        nearest = next(works, "") or self._borrowed(card, face, line)
        return Advice(text, line, line[span[0] : span[1]] if span else "", span[0] if span else 0, nearest)

    def _edits(self, failure: Failure, line: str, span: tuple[int, int]) -> Iterator[str]:
        """Yield the line with the word spelt otherwise, then with a word put before it, then with another for it."""
        assert self._diagnoser is not None
        before, word, after = line[: span[0]], line[span[0] : span[1]], line[span[1] :]
        if not self._diagnoser.knows(failure.word):
            spellings = get_close_matches(word.lower(), self._spellings, n=3, cutoff=0.7)
            yield from (before + (each.capitalize() if word[0].isupper() else each) + after for each in spellings)
        expected = sorted(failure.expected, key=lambda each: (-SequenceMatcher(None, each, word).ratio(), each))
        expected = expected[:_MOST_EXPECTED] if before else []
        yield f"{before.rstrip()}, {word}{after}"
        yield from (f"{before}{each} {word}{after}" for each in expected if each.isalpha())
        yield from (before + each + after for each in expected if each.isalpha())

    @cached_property
    def _spellings(self) -> list[str]:
        assert self._diagnoser is not None
        return sorted(self._diagnoser.grammar.vocabulary().union(*self._lines.values()))

    @cached_property
    def _lines(self) -> dict[str, frozenset[str]]:
        faces = (face for card in self._cards if card.game == self._game.name for face in card.faces)
        texts = (re.sub(r" ?\([a-zA-Z][^()]{12,}\)", "", face.text.replace(face.name, "~")) for face in faces)
        return {line: _words(line) for line in dict.fromkeys(line for text in texts for line in text.split("\n"))}

    def _borrowed(self, card: Card, face: Face, line: str) -> str:
        own = line.replace(face.name, "~")
        wanted = _words(own)
        lines = self._lines
        alike = heapq.nlargest(
            4 * _LINES_TRIED, lines, key=lambda other: len(wanted & lines[other]) / len(wanted | lines[other] | {""})
        )
        words = _WORD.findall(own.lower())
        rated = [(SequenceMatcher(None, words, _WORD.findall(other.lower())).ratio(), other) for other in alike]
        rated.sort(reverse=True)
        near = (other for likeness, other in rated[:_LINES_TRIED] if likeness >= _LEAST_LIKENESS and other != own)
        return next((other for other in near if self._is_read(card, face, line, other)), "")

    def _is_read(self, card: Card, face: Face, line: str, wording: str) -> bool:
        """Say whether a wording in a line's place leaves the card with less unread text, and with none that is new."""

        def unread(text: str) -> set[str]:
            clauses = self._game.clauses(Card(card.game, face.name, (replace(face, text=text),)))
            return {each for clause in clauses for each in (*clause.unread_declaration, *clause.unread_effect)}

        return unread(face.text.replace(line, wording, 1)) < unread(face.text)


def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


def _place_of(failure: Failure, line: str) -> tuple[int, int] | None:
    """Find a token in the line that it came from, where it may have capitals or an ending."""
    word = rf"(?<![\w'])({re.escape(failure.word.strip(chr(34)))}\w*)" if failure.word[:1].isalnum() else ""
    word = word or f"({re.escape(failure.word)})"
    patterns = [rf"{re.escape(failure.previous)}\w*\W*?{word}", word] if failure.word else []
    return next((found.span(1) for each in patterns if (found := re.search(each, line, re.IGNORECASE))), None)
