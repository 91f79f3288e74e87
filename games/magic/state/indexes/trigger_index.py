"""Which events abilities wait for or replace. Boards keep these as tags, so most events cost nothing."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from .....model.abilities import Script
from .....model.filters import This
from .....model.pool import MISSING_TEXT
from ...language.abilities import Ability, Keyword, Triggered, TriggerEvent, Unread
from ...language.tags import REPLACES_ENTERING, REPLACES_ITSELF
from ..abilities.keywords import (
    MEANINGS,
    NUMBERED_OF_COMBAT,
    OF_COMBAT,
    keyword_entrance,
    keyword_triggers,
    last_triggers,
)
from ..abilities.replacements import AsEnters, EntersAsCopy, Replacement
from ..abilities.trigger_conditions import (
    COMBAT_DAMAGE,
    PLAIN_VERBS,
    AtStep,
    Chapter,
    OnEvent,
    StateHolds,
    UnreadEvent,
    alternatives,
    hears_from,
    step_kind,
    unread_event,
)
from ..abilities.watching import WATCHES, watched_by
from ..facts.of_players import memory_tags
from .combat_index import MAY_RULE_COMBAT, roles_in_doubt

LISTENS = "hears:something"
# The events that a word in an unread replacement effect could stand for.
_REPLACED_BY_WORD = {
    r"enters?|entering|onto the battlefield": ("enter",),
    r"dies?|graveyards?|leaves?|exiled|would be put|returned": ("move",),
    r"destroy(ed)?|regenerated?|lethal": ("destroy",),
    r"damage|prevent(ed)?": ("damage",),
    r"gains?\b.* life|life total": ("gain_life",),
    r"(loses?|pays?)\b.* life|life total|loss of life": ("lose_life",),
    r"draws?": ("draw",),
    r"discards?": ("discard",),
    r"mills?": ("mill",),
    r"sacrificed?": ("sacrifice",),
    r"counters?|\{e\}": ("counters",),
    r"tokens?|would create": ("tokens",),
    r"untaps?|untapped": ("untap",),
    r"loses? the game|wins? the game": ("losing",),
    r"venture": ("venture",),
    r"legend rule": ("legend_rule",),
}
_OF_THE_TURN = re.compile(r"\b(untap steps?|skips? .*(step|turn|phase)|extra turn)\b")
# The turn-based actions and steps that a word in any unread clause could bear on.
_TURN_BY_WORD = {
    r"untap steps?|can't untap": ("untap_step",),
    r"phas(e|es) (in|out)|phasing": ("phasing",),
    r"(has|have|gains?|with) (echo|cumulative upkeep|vanishing|fading|suspend)|^(echo|cumulative|vanishing|fading)": (
        "upkeep",
    ),
    r"skips? .*upkeep|additional upkeep": ("upkeep",),
    r"skips? .*draw step|begin (your|their) draw step": ("draw_step",),
    r"skips? .*(phase|combat|end step)|additional (combat|beginning|main|end)": ("phase",),
    r"(skips?|begin) [^.]*turns?|turn order|controls? [^.]* during [^.]* turn": ("turn",),
    r"hand size": ("hand_size",),
    r"los(e|es|ing) unspent": ("unspent",),
    r"cleanup": ("cleanup",),
    r"^to solve": ("end_step",),
    r"opening hand|mulligan|starting player|before the game": ("opening",),
}
_TURN_EVENTS = frozenset(event for events in _TURN_BY_WORD.values() for event in events)
_ENTRANCE = re.compile(r"(as|you may have) [^,]* enters?\b|[^,]* (enters?|escapes) (the battlefield )?(with|tapped|as)")
_FULL_STOPS = (".", '."')  # a clause without one is a keyword
_CHAPTER = re.compile(r"^[IV]+\b[^.—]*—")
_TRIGGER_WORDS = re.compile(r"\b(?:when|whenever|at the beginning|at end)\b[^,]*")
_ABOUT_TRIGGERS = re.compile(r"\btrigger(s|ed)?\b")
_REPLACING_KEYWORDS = {"madness": "discard", "dredge": "draw"}


class _Guess(NamedTuple):
    """What a keyword that is not implemented could wait for and replace. The default is for one not heard of."""

    triggers: tuple[str, ...] = ("when anything happens",)
    replaces: tuple[str, ...] = ("enter", "move", "destroy", "damage", "counters", "untap", "discard")


_KEYWORD_GUESSES = {
    r"amplify|devour|tribute|read ahead|compleated|bloodthirst|modular": _Guess((), ("enter",)),
    r"cipher|epic|rebound|paradigm": _Guess((), ("move",)),
    r"absorb|protection": _Guess((), ("damage",)),
    r"ascend|storied|partner|hexproof": _Guess((), ()),
    r"start your engines": _Guess(("whenever an opponent loses life",), ()),
    r"vanishing|fading": _Guess(("at your upkeep",), ("enter",)),
    r"champion": _Guess(("when ~ enters", "when ~ leaves"), ()),
    r"haunt": _Guess(("when ~ dies",), ("move",)),
    r"recover": _Guess(("when a creature dies",), ()),
    r"ward": _Guess(("when ~ becomes the target",), ()),
    r"dredge": _Guess((), ("draw",)),
    r"riot|unleash|sunburst|daybound|nightbound": _Guess(("at your upkeep",), ("enter",)),
    **{rf"{name}\b": _Guess((when.replace("whenever", "when"),), ("enter",)) for name, (when, _) in MEANINGS.items()},
    # Ways to cast or use a card, which do their own work by what follows from that.
    r"(\w+ )?(cycling|offering)|\w*cycling|escape|flashback|disguise|(mega)?morph|craft|equip|splice|suspend|kicker"
    r"|crew|ninjutsu|bestow|emerge|entwine|buyback|affinity|plot|foretell|warp|mayhem|harmonize|enchant": _Guess(
        ("when ~ enters", "when you cast ~"), ("enter",)
    ),
}


def _guess_at_keyword(text: str) -> _Guess:
    return next((guess for names, guess in _KEYWORD_GUESSES.items() if re.match(names, text)), _Guess())


@lru_cache(maxsize=4096)
def listener_tags(abilities: tuple[Ability, ...], zone: str) -> frozenset[str]:
    tags = {REPLACES_ENTERING} if entrances_among(abilities) else set()
    tags.update(memory_tags(" ".join(ability.text for ability in abilities)))
    for trigger in triggers_among(abilities):
        for event in alternatives(trigger.event):
            if hears_from(event, trigger.zones, zone):
                tags.update(tag for kind in _kinds(event) for tag in (f"hears:{kind}", LISTENS))
    for watch in watched_by(abilities):
        tags.update(
            (WATCHES, LISTENS), (f"hears:{kind}" for each in alternatives(watch.event) for kind in _kinds(each))
        )
    for ability in abilities:
        if isinstance(ability, EntersAsCopy):
            tags.add(REPLACES_ITSELF)
        elif isinstance(ability, Keyword) and ability.name in _REPLACING_KEYWORDS:
            tags.add(f"{ability.name}_in:{zone}")
        elif zone in ability.zones and isinstance(ability, Replacement):
            tags.add(f"replaces:{ability.event}")
        elif zone in ability.zones and isinstance(ability, Unread):
            tags.update(f"may_replace:{event}" for event in events_in_doubt(ability))
            tags.update([MAY_RULE_COMBAT] if roles_in_doubt(ability) else ())
    return frozenset(tags)


def _kinds(event: TriggerEvent) -> tuple[str, ...]:
    if isinstance(event, OnEvent):
        return (event.kind,)
    if isinstance(event, AtStep):
        return tuple(map(step_kind, event.steps))
    if isinstance(event, UnreadEvent):
        return event.kinds
    return ("add_counters",) if isinstance(event, Chapter) else ("state",) if isinstance(event, StateHolds) else ()


@lru_cache(maxsize=4096)
def triggers_among(abilities: tuple[Ability, ...]) -> tuple[Triggered, ...]:
    """Return the triggered abilities in the order in which plays number them, with those that keywords stand for."""
    found: list[Triggered] = []
    for ability in abilities:
        if isinstance(ability, Triggered):
            found.append(ability)
        elif isinstance(ability, Keyword):
            is_repeat = ability.name == "evoke" and any(each.keyword == "evoke" for each in found)  # one cost is paid
            found += () if is_repeat else keyword_triggers(ability)
        elif isinstance(ability, Unread) and ("trigger" in ability.touches or _CHAPTER.match(ability.text)):
            found += _hidden_triggers(ability)
        elif isinstance(ability, Unread):
            found += _hidden_in_combat(ability)
    for ability in abilities:
        if isinstance(ability, Keyword):
            found += last_triggers(ability)
    return tuple(found)


def final_chapter(abilities: tuple[Ability, ...]) -> int:
    events = [trigger.event for trigger in triggers_among(abilities)]
    return max((number for event in events if isinstance(event, Chapter) for number in event.numbers), default=0)


def entrances_among(abilities: tuple[Ability, ...]) -> list[AsEnters]:
    """Return the abilities that say how their own object enters, with those that keywords stand for."""
    meant = [keyword_entrance(ability) if isinstance(ability, Keyword) else ability for ability in abilities]
    return [ability for ability in meant if isinstance(ability, AsEnters)]


def _is_keyword(clause: Unread) -> bool:
    """A keyword has no full stop, unless its cost or its number is in words."""
    return not clause.text.endswith(_FULL_STOPS) or bool(re.match(r"[\w ]{1,20}\w(—\S| X, where)", clause.text))


def _hidden_triggers(clause: Unread) -> list[Triggered]:
    """Return stand-ins for the triggered abilities that an unread clause might give to any object."""
    text = _CHAPTER.sub("when a counter is put on ~,", clause.text).lower()  # 714.2b
    if not _is_keyword(clause) and not _TRIGGER_WORDS.search(text):
        return []
    phrases = _TRIGGER_WORDS.findall(text) or _guess_at_keyword(text).triggers
    if "this way" in text:  # the event is one that the rest of the clause brings about
        phrases = [*phrases, f"when {_TRIGGER_WORDS.split(text)[0]}"]
    events = [unread_event(phrase.replace("'s", " 's").split()) for phrase in phrases]
    return [Triggered(event, Script(), unread=clause.text, text=clause.text, zones=clause.zones) for event in events]


def _hidden_in_combat(clause: Unread) -> list[Triggered]:
    """Return a stand-in for a keyword of combat whose number was not understood, as in "mobilize X"."""
    meanings = OF_COMBAT | NUMBERED_OF_COMBAT
    events = [
        unread_event(when.split()) for name, (when, _) in meanings.items() if clause.text.lower().startswith(name)
    ]
    return [Triggered(event, Script(), unread=clause.text, text=clause.text, zones=clause.zones) for event in events]


@lru_cache(maxsize=1024)
def events_in_doubt(clause: Unread) -> frozenset[str]:
    """Return the events that an unread clause might replace. "triggers" stands for abilities triggering."""
    text = clause.text.lower()
    events = {"triggers"} if "trigger" in clause.touches and _ABOUT_TRIGGERS.search(text) else set()
    events.update(_turn_events(text))
    if "replacement" not in clause.touches:
        return frozenset(events)
    if _is_keyword(clause) and clause.about == This():
        return frozenset({*_guess_at_keyword(text).replaces, *events})
    for number, sentence in enumerate(text.split(". ")):
        # A later sentence mostly goes on with what happens instead.
        if number == 0 or re.search(r"\b(would|can't|enters?)\b", sentence) or "would" not in text:
            events.update(_replaced_by(sentence))
    return frozenset(events)


def _turn_events(text: str) -> Iterable[str]:
    if text.startswith((MISSING_TEXT.lower(), "a text of more than")):
        return _TURN_EVENTS
    return [event for words, found in _TURN_BY_WORD.items() if re.search(rf"\b({words})", text) for event in found]


def _replaced_by(sentence: str) -> list[str]:
    if _ENTRANCE.match(sentence):
        return ["enter"]
    replaced = sentence.split(", ")[0] if re.match(r"(if|the next time) [^,]* would ", sentence) else sentence
    if "causes you to discard" in replaced:
        return ["discard"]
    if re.search(r"(?<!non)combat damage", replaced):
        return [COMBAT_DAMAGE]
    if _OF_THE_TURN.search(replaced):
        return []
    verbs = [verb for verb in (*PLAIN_VERBS, "copy") if f"would {verb}" in replaced]
    named = [found for words, found in _REPLACED_BY_WORD.items() if re.search(rf"(?<!\w)({words})(?!\w)", replaced)]
    return verbs + [event for found in named for event in found]
