"""Any event that a trigger could wait for, said in the past tense of this turn: "if a Desert left the battlefield"."""

from ......model.amounts import Amount, ChosenX, Number
from ......model.conditions import Compare, Condition
from ......model.expressions import walk
from ......model.filters import Bound
from .....common.parser import Tokens
from ....language.abilities import TriggerEvent
from ....language.nouns import Placeholder
from ....state.abilities.trigger_conditions import OnEvent, alternatives
from ....state.abilities.watching import Watched
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as

_PRESENT = {
    "died": "dies", "left": "leaves", "entered": "enters", "was": "is", "were": "are", "became": "becomes",
    "dealt": "deals", "attacked": "attacks", "blocked": "blocks", "controlled": "control", "you've": "you",
    "played": "play", "sacrificed": "sacrifice", "discarded": "discard", "created": "create", "cycled": "cycle",
    "milled": "mill", "surveilled": "surveil", "scried": "scry", "activated": "activate", "rolled": "roll",
    "tapped": "tap", "exploited": "exploits", "explored": "explores", "gained": "gain", "lost": "lose",
}  # fmt: skip
_BEFORE_A_PARTICIPLE = frozenset({"was", "were", "became", "a", "an", "another", "with"})


def _in_the_present(words: Tokens) -> Tokens:
    present = []
    for before, word, after in zip(("", *words), words, (*words[1:], ""), strict=False):
        if word not in ("have", "has") or not (after in _PRESENT or after in ("cast", "put")):
            present.append(word if before in _BEFORE_A_PARTICIPLE else _PRESENT.get(word, word))
    return tuple(present)


def _watched(words: Tokens) -> Watched | None:
    present = _in_the_present(words)
    event: TriggerEvent | None = read_as("event", present) if present != words or "cast" in words else None
    if event is None or any(isinstance(node, Placeholder | Bound | ChosenX) for node in walk(event)):
        return None
    return Watched(event, spell_out(words)) if all(isinstance(each, OnEvent) for each in alternatives(event)) else None


@GRAMMAR.rule("statement", "<some_words> this turn", fallback=True)
def _has_happened(words: Tokens) -> Condition | None:
    least = 1
    for at in range(len(words) - 2):
        if words[at + 1 : at + 3] == ("or", "more") and (number := read_as("count", words[at : at + 1])):
            least, words = number, (*words[:at], "one", *words[at + 1 :])
            break
    watched = _watched(words)
    return None if watched is None else Compare(watched, ">=", Number(least))


@GRAMMAR.rule("countable", "<some_words> this turn", fallback=True)
def _how_often(words: Tokens) -> Amount | None:
    """Read "Zubera that died", and "artifact you've sacrificed"."""
    if "that" in words:
        at = words.index("that")
        return _watched(("one", "or", "more", *words[:at], *words[at + 1 :]))
    if len(words) > 2 and words[-2] in ("you", "you've"):
        return _watched((*words[-2:], "one", "or", "more", *words[:-2]))
    return None
