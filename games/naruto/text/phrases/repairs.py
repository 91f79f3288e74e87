"""Error repair: small edits that keep the meaning, tried at the place where a parse stopped.

A paraphrase turns one wording into one other. A repair lets every rule of the grammar take a word's synonyms, and do
with or without the words that printers leave out.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ....common.parser import Trace
from ..grammar import grammar
from .paraphrases import single_paraphrases
from .tenses import in_the_present
from .transformations import transformed

_MOST_EDITS = 3
_BEAM = 2
_REACH = 4  # how far before the place where the parse stopped the fault may lie
_MOST_TRIES = 60
_NOUN = "card|ninja|jutsu|mission|client|chakra|coin|team|reward|effect"
_SYNONYMS = (
    "put | place | move | send | return",
    "put | placed | moved | sent | returned",
    "select | choose | pick",
    "selected | chosen | picked",
    "name | designate | declare",
    "named | designated | declared",
    "reveal | show",
    "revealed | shown",
    "get | gain | receive | obtain | acquire",
    "give | deal | inflict",
    "given | dealt | inflicted",
    "play | use",
    "played | used",
    "use | activate",
    "used | activated",
    "switch | swap | exchange",
    "switched | swapped | exchanged",
    "reduce | decrease | lower",
    "reduced | decreased | lowered",
    "increase | raise",
    "increased | raised",
    "become | is changed to | is changed into",
    "considered to be | considered | considered as | considered be | treated as | regarded as",
    "include | contain | have",
    "with | that have | that include | having",
    "without | that do not have | with no",
    "must | have to | need to",
    "each | every | all | each of | all of | all the | all of the | each of the",
    "due to | by | as a result of | as the result of | because of | through",
    "except | except for | other than | excluding | besides",
    "regardless of | ignoring",
    "higher | greater | more | larger | bigger",
    "lower | less | fewer | smaller",
    "additional | extra | more",
    "the same as | equal to",
    "number of | amount of",
    "beginning | start",
    "that | which | who",
    "those | these",
    "while | as long as | for as long as",
    "when | whenever | each time | every time | any time",
    "battling against | opposing",
    "the game | game",
    "your | your own",
    "their | their own",
    "owner | original owner",
    "at random | randomly",
    "as though | as if",
    "effect text | text",
    "per turn | each turn | in a turn | during a turn | every turn",
    "during this turn | this turn | during the turn | during that turn | for this turn",
    "a | 1",
    "it | them",
    "its | their",
    "is | be",
    "you | your",
)
# What is printed, what it may stand for, and a pattern for the word before it. These hold one way only.
_ONE_WAY = (
    ("add", "put | place", ""),
    ("designate", "select", ""),
    ("designated", "selected", ""),
    ("1 or more", "any | a", ""),
    ("any | a", "1 or more", "win|get|draw|use|play|receive|include|have"),
    ("by", "from", "damage"),
    ("from", "by", "damage"),
    ("in", "into | to | on | at", ""),
    ("into | onto", "to | on", ""),
    ("on", "in | to", ""),
    ("in | at | on", "during", ""),
    ("from", "in | of", _NOUN),
    ("in", "from", _NOUN),
    ("effect", "effect text", "its|their|ninja|target|user"),
    ("it is", "its", ""),
    ("but", "and", ""),
    ("they like", "you like", "order|way"),
    ("face down", "", "it|them"),
    ("then", "than", "more|less|higher|lower|greater|fewer"),
    ("again", "", "activated|used|played"),
    ("", "the | is | be | to be | that is | to | in | it | as | than | area | value | status", ""),
    ("", "of | the effect of", "effect|top|bottom|number|end|beginning|by|to|regardless|instead"),
    ("", "card", "ninja|jutsu|mission|client"),
    ("", "that", f"{_NOUN}|turn"),
    ("", "for", "search"),
    ("value | status | own | always | just | actually | already | as usual | as normal", "", ""),
    ("card", "", "ninja|jutsu|mission|client|chakra"),
    ("that | which | that is", "", f"{_NOUN}|turn|time|phase"),
    ("each", "", f"{_NOUN}|player|they"),
    ("in play", "", "this|that|those"),
    ("either", "", "it|them|card"),
    ("in battle | in the battle", "", "victory|defeat|reward"),
    ("the effect of", "", "by|to|with"),
    ("effect", "", 'growth|ambush|platoon|squad|".*'),
    ("the value of | the number of", "", "^$|is|if|and|,"),
)
# A verb that begins another instruction may have lost the comma before it.
_VERBS = frozenset(("show", "reveal", "place", "put", "move", "shuffle", "discard", "draw", "return", "then", "you"))
_ADVERBIALS = re.compile(r"(?:(?:during|for) )?(?:this|the|that) turn|instead|if possible|at random|face (?:up|down)")
_CLAUSE_BREAKS = frozenset((",", "and", "then", "or", "if", "when", "while", "unless", "that", "which", "who", "where"))
Words = tuple[str, ...]


class _Edit(NamedTuple):
    printed: Words
    meant: Words
    after: re.Pattern[str] | None


def _phrases(alternatives: str) -> list[Words]:
    return [tuple(phrase.split()) for phrase in alternatives.split("|")]


def _edits_by_first_word() -> dict[str, list[_Edit]]:
    found: dict[str, list[_Edit]] = {}
    for printed, meant, after in (*((words, words, "") for words in _SYNONYMS), *_ONE_WAY):
        for one in _phrases(printed):
            grammar.words.update(one)
            edits = [_Edit(one, other, re.compile(after) if after else None) for other in _phrases(meant)]
            found.setdefault(one[0] if one else "", []).extend(edit for edit in edits if edit.meant != one)
    return found


_EDITS = _edits_by_first_word()


def repaired(symbol: str, tokens: list[str]) -> Any:
    """Return the reading that the fewest edits give. Each edit but the last must let the parse get further."""
    seen, frontier = {tuple(tokens)}, [_traced(symbol, tokens)]
    for _ in range(_MOST_EDITS):
        further = []
        for current, trace in frontier:
            untried = [words for words in dict.fromkeys(map(tuple, _edited(current, trace))) if words not in seen]
            for words in untried[:_MOST_TRIES]:
                seen.add(words)
                edited = _traced(symbol, list(words))
                if (reading := next(edited[1].readings(symbol), None)) is not None:
                    return reading
                if _left_over(edited) < _left_over((current, trace)) - 1:
                    further.append(edited)
        frontier = sorted(further, key=_left_over)[:_BEAM]
    return None


def _traced(symbol: str, tokens: list[str]) -> tuple[list[str], Trace]:
    trace = Trace(grammar, tokens)
    trace.matches(symbol, 0)
    return tokens, trace


def _left_over(traced: tuple[list[str], Trace]) -> int:
    return len(traced[0]) - traced[1].furthest


def _edited(tokens: list[str], trace: Trace) -> Iterator[list[str]]:
    places = range(trace.furthest, max(trace.furthest - _REACH, 0) - 1, -1)
    yield from single_paraphrases(tokens)
    yield from in_the_present(tokens)
    yield from transformed(tokens)
    for inserting in (False, True):
        for at in places:
            before, word = "".join(tokens[at - 1 : at] if at else ()), "".join(tokens[at : at + 1])
            if inserting and word in _VERBS and trace.expects(",", at):
                yield [*tokens[:at], ",", *tokens[at:]]
            for printed, meant, after in _EDITS.get("" if inserting else word or " ", ()):
                fits = tuple(tokens[at : at + len(printed)]) == printed and (not after or after.fullmatch(before))
                if fits and (meant, word) != (("the",), "target") and (not meant or trace.expects(meant[0], at)):
                    yield [*tokens[:at], *meant, *tokens[at + len(printed) :]]
    for at in places:
        yield from _with_adverbial_last(tokens, at)


def _with_adverbial_last(tokens: list[str], at: int) -> Iterator[list[str]]:
    """Move a phrase such as "during this turn" to the end of its own clause."""
    for end in range(at + 1, min(at + 4, len(tokens))):
        if _ADVERBIALS.fullmatch(" ".join(tokens[at:end])):
            last = next((n for n in range(end, len(tokens)) if tokens[n] in _CLAUSE_BREAKS), len(tokens))
            if _CLAUSE_BREAKS.isdisjoint(tokens[max(at - 6, 0) : at]) or "," in tokens[max(at - 6, 0) : at]:
                yield [*tokens[:at], *tokens[end:last], *tokens[at:end], *tokens[last:]]
