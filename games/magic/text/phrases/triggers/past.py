"""Any event that a trigger could wait for, said in the past tense of this turn: "if a Desert left the battlefield"."""

from collections.abc import Callable
from typing import Any

from ......model.amounts import ONE, ZERO, Amount, ChosenX, Number
from ......model.conditions import ALWAYS, Compare, Condition, Conjunction
from ......model.expressions import rewrite, walk
from ......model.filters import ANYTHING, Belonging, Bound, Filter, Named, Opponents, You, all_of, any_of
from .....common.parser import Tokens
from ....language.abilities import TriggerEvent
from ....language.nouns import BATTLEFIELD, Each, Placeholder
from ....state.abilities.trigger_conditions import AtStep, OnEvent, alternatives, any_event
from ....state.abilities.watching import Concerned, Underwent, Watched
from ....state.objects.history import ATTACKED, ATTACKS
from ....state.objects.queries import COMBAT, ActivePlayer, Fits, InPhase, Linked
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as
from .events import YOUR_OWN, Involved

_PRESENT = {
    "died": "dies", "left": "leaves", "entered": "enters", "was": "is", "were": "are", "became": "becomes",
    "dealt": "deals", "attacked": "attacks", "blocked": "blocks", "controlled": "control", "you've": "you",
    "played": "play", "sacrificed": "sacrifice", "discarded": "discard", "created": "create", "cycled": "cycle",
    "milled": "mill", "surveilled": "surveil", "scried": "scry", "activated": "activate", "rolled": "roll",
    "tapped": "tap", "exploited": "exploits", "fought": "fights", "explored": "explores",
    "gained": "gain", "lost": "lose",
}  # fmt: skip
# After these an object is still the same one.
_KEPT_ON_OBJECTS = ("attack", "block", "blocked", "damage", "excess", "fight", "turn_face_up")
_NOUNS = frozenset({"card", "cards", "creature", "creatures", "permanent", "permanents"})
_BEFORE_A_PARTICIPLE = frozenset({"was", "were", "became", "a", "an", "another", "with"})


def _in_the_present(words: Tokens) -> Tokens:
    present = []
    for before, word, after in zip(("", *words), words, (*words[1:], ""), strict=False):
        if word not in ("have", "has") or not (after in _PRESENT or after in ("cast", "put")):
            present.append(word if before in _BEFORE_A_PARTICIPLE else _PRESENT.get(word, word))
    return tuple(present)


def _watched(words: Tokens) -> Watched | None:
    present = _in_the_present(words)
    event: TriggerEvent | None = read_as("event", present) if present != words or {"cast", "put"} & {*words} else None
    return Watched(event, spell_out(words)) if event and _can_be_watched(event) else None


def _can_be_watched(event: TriggerEvent | None) -> bool:
    plain = rewrite(event, lambda node: ALWAYS if node == YOUR_OWN else node)  # that asks only of the event itself
    if event is None or any(isinstance(node, Placeholder | Bound | ChosenX) for node in walk(plain)):
        return False
    return all(isinstance(each, OnEvent) and not each.at_least for each in alternatives(event))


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
def _how_many(words: Tokens) -> Amount | None:
    """Events stand for a number of objects only if they cannot happen to one object twice."""
    watched = _how_often(words)
    kinds = {getattr(each, "kind", "") for each in alternatives(watched.event)} if watched else set()
    return watched if kinds.isdisjoint((*_KEPT_ON_OBJECTS, "attack_with", "tap", "untap", "add_counters")) else None


def _how_often(words: Tokens) -> Watched | None:
    """Read "Zubera that died", and "artifact you've sacrificed"."""
    if "that" in words:
        at = words.index("that")
        return _watched(("one", "or", "more", *words[:at], *words[at + 1 :]))
    if len(words) > 2 and words[-2] in ("you", "you've"):
        return _watched((*words[-2:], "one", "or", "more", *words[:-2]))
    if "put" in words and words[words.index("put") - 1] in _NOUNS:
        at = words.index("put")
        return _watched(("one", "or", "more", *words[:at], "were", *words[at:]))
    return None


@GRAMMAR.rule("countable", "<some_words> this turn from <some_words>", fallback=True)
def _cast_from(words: Tokens, origin: Tokens) -> Amount | None:
    is_cast = words[-2:] == ("you've", "cast")
    return _watched(("you've", "cast", "one", "or", "more", *words[:-2], "from", *origin)) if is_cast else None


@GRAMMAR.rule("predicate", "(haven't | hasn't | didn't) <some_words> this turn", fallback=True)
def _has_not(words: Tokens) -> Callable[[Filter], Condition] | None:
    event = read_as("event", ("you", *_in_the_present(words)))
    if not _can_be_watched(event):
        return None
    return lambda who: Compare(Watched(event, spell_out(("you", *words)), who), "=", ZERO)


@GRAMMAR.rule("statement", "it's the first combat phase of {the | your} turn")
def _first_combat(whose: str) -> Condition:
    first = Compare(Watched(AtStep(("begin_combat",)), "combat began"), "<=", ONE)
    return Conjunction((InPhase(COMBAT), first, *[Fits(You(), ActivePlayer())] * (whose == "your")))


@GRAMMAR.rule("measure", "the [total] amount of <damage_dealt> dealt to your opponents this turn")
def _damage_so_far(kind: dict[str, Any]) -> Amount:
    event = OnEvent("damage", other=Opponents(), **kind)
    return Watched(event, str(event), total=True)


# What an object or a player did, or had done to it


def _underwent(words: Tokens, span: str = "") -> Filter | None:
    doings = read_as("doings", _in_the_present(words)) if words[0] in _PRESENT else None
    events: list[Any] = [
        each for doing in doings or () for each in alternatives(doing(Involved(Concerned(), ("creature",))))
    ]
    if not events or not all(_can_be_watched(each) and each.kind in _KEPT_ON_OBJECTS for each in events):
        return None
    return any_of(
        Underwent(Watched(any_event(*events), spell_out(words) + span), spell_out(words) + span),
        *[ATTACKS if span and each == ATTACKED else each for each in map(_in_progress, events) if each],
    )


def _in_progress(event: OnEvent) -> Filter | None:
    """A position in combat shows who has attacked and blocked, whether or not it has notes of that."""
    foes = event.other or ANYTHING
    if event.kind == "attack" and event.other is None:
        return ATTACKED
    links = {"attack": Linked("attacking", foes), "block": Linked("blocking", foes)}
    return Named("blocking", all_of(BATTLEFIELD, foes)) if event.kind == "blocked" else links.get(event.kind)


@GRAMMAR.rule("statement", "<object> <some_words> this turn", fallback=True)
def _it_underwent(subject: Filter, words: Tokens) -> Condition | None:
    quality = None if isinstance(subject, Each) else _underwent(words)
    return None if quality is None else Fits(subject, quality)


@GRAMMAR.rule("statement", "<object> <some_words> this combat", fallback=True)
def _it_underwent_in_combat(subject: Filter, words: Tokens) -> Condition | None:
    quality = None if isinstance(subject, Each) else _underwent(words, " this combat")
    return None if quality is None else Fits(subject, quality)


GRAMMAR.add("quality", "that <some_words> this combat", lambda words: _underwent(words, " this combat"), fallback=True)
GRAMMAR.add("quality", "that <some_words> this turn", _underwent, fallback=True)
GRAMMAR.add(
    "player_quality",
    "who <some_words> this turn",
    lambda words: _underwent(words) if words[0] in ("was", "were") else None,
    fallback=True,
)


GRAMMAR.add(
    "player_quality",
    "that (was | were) <some_words> this turn",
    lambda words: _underwent(("were", *words)),
    fallback=True,
)
_ATTACKED_BY_YOU = OnEvent("attack", Belonging("controller", You()), other=Concerned())
GRAMMAR.table(
    "player_quality",
    {"you attacked this turn": Underwent(Watched(_ATTACKED_BY_YOU, "was attacked"), "you attacked")},
)
