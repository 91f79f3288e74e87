"""What else unread text might be, besides the kind of ability that its place on the card suggests."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ....model.effects import unread_effects
from ....model.filters import ANYTHING
from ..language.abilities import Ability, Activated, Playable, Spell, Static, Triggered
from ..language.continuous import UnreadContinuous
from ..language.filters import THIS, includes_this
from ..language.vocabulary import EVERYWHERE, PLAY_AREAS
from .binding.antecedents import Scope
from .recovery import DEED, OFFERED, QUOTED
from .statics import unread_statics
from .tokens import sentences
from .unread import guessed_events, is_replacement

_INSTRUCTION = re.compile(
    rf"(?:^|[,.;] |\band )(?:(?:you|your opponent|they|(?:that|each) player) (?:\w+ ){{0,2}})?{DEED}s? "
    r"|(?<!that )(?<!cannot )\b(?:(?:is|are) (?:discarded|removed|moved|returned|healed)|receives? (?:\d|x) damage)"
    r"(?![^,.]*,)"
)
_OPENING = re.compile(
    r"\b(?:when(?:ever)?|(?:each|every|first) time|if|after|once|that (?=\w+ed\b)|at "
    r"(?!least|most|random|all))\b[^,.;]*"
)
_TIMED = re.compile(r"\b(?:when(?:ever)?|(?:each|every) time|while|at (?:\w+ ){0,2}(?:start|beginning|end))\b")
_DONE_ONCE = re.compile(rf"(?:then, )?(?!negate|give|reduce|make|change|have){DEED}\b")
_OPTIONAL = re.compile(r"\byou (?:\w+ )?(?:can|may)\b")
_NON_UNIQUE = re.compile(r"this\b.*\beven\b.*\bsame name")
_DEPENDENT = re.compile(
    r"^(?:in that case|then|otherwise|it|its|they|if (?:it|they|you do|so|not|heads|tails))\b|^[xy] ="
    r"|\b(?:(?:this|the|that|next) turn|th[eo]se|this (?:effect|way)|that (?:ninja|card|player|team|jutsu)|\d\))"
)
_STANDS = re.compile(r"\b(?:gets?|gains?|loses?|cannot|can only|must|is considered|are considered)\b")
_ON_RESOLVING = re.compile(r"[^,]*\bthis\b[^,]*\b(?:appli|resolv|played|attach)")
_FROM_OUTSIDE = re.compile(
    r"\b(?:put|place|deploy|play|return|move|reveal|show|discard|remove)(?: \w+){0,2} this\b(?! turn| effect)"
    r"(?: (?!to\b|and\b|at\b|from (?:the |\w+ )?(?:game|play))\w+){0,4} (?:in|into|from) (?!(?:the |\w+ )?game)"
    r"|\bthis (?:\w+ ){1,3}is in (?:\w+ ){1,2}(?:hand|deck|chakra|discard)"
)
# A word for an event, and words with which what follows might change that event and not come after it.
_CHANGES_ITS_EVENT = {
    "receives damage": r"(?:additional|more|less|extra|the|that|this|no|any) (?:\w+ )?damage",
    "uses a jutsu": r"\bcost\b|\brequirement",
    "is played": r"(?:jutsu|hand) (?:\w+ )?cost|\bits (?:\w+ )?cost",
    "wins rewards": r"\b(?:additional|more|less|extra|only|double)\b",
    "draws": r"\b(?:additional|more|less|extra|only|double)\b",
    **dict.fromkeys(("flips", "gets heads", "gets tails"), r"\bresult|\bagain\b|\btreat|\bconsider"),
}


def with_doubts(spell: Spell, abilities: tuple[Ability, ...], scope: Scope, stays: bool) -> tuple[Ability, ...]:
    """Return a card's abilities, and after them those that its unread text might also be. It `stays` if Permanent."""
    doubts = [doubt for ability in abilities for doubt in _doubts(ability, scope)]
    for text in unread_effects(spell) if stays else ():
        if _TIMED.search(text.lower()) or not (_DONE_ONCE.match(text.lower()) or _DEPENDENT.search(text.lower())):
            doubts += _of_any_kind(text, scope)
    return (*map(_from_anywhere, abilities), *(one for one in dict.fromkeys(doubts) if one not in abilities))


def _doubts(ability: Ability, scope: Scope) -> Iterator[Ability]:
    text, words = ability.text, ability.text.lower()
    if isinstance(ability, Static) and isinstance(ability.continuous, UnreadContinuous):
        if ability.zones == PLAY_AREAS:
            yield from _valid_like(ability, _as_trigger(text))
            if scope.kind == "mission" and _INSTRUCTION.search(words):
                yield _on_resolving(text)
            if _INSTRUCTION.search(words) and _OPTIONAL.search(words) and not is_replacement(text):
                yield replace(ability, continuous=UnreadContinuous(THIS, text, ("abilities",)))
            if _NON_UNIQUE.match(words):
                yield replace(ability, continuous=UnreadContinuous(THIS, text, ("trait",)), zones=EVERYWHERE)
    elif isinstance(ability, Triggered) and not ability.certain:
        if scope.kind == "mission" and _ON_RESOLVING.match(words):
            yield _on_resolving(text)
        means_while = _STANDS.search(words) and not _INSTRUCTION.search(words) and "turn" not in words
        if means_while or _changes_its_event(ability, words.partition(", ")[2]):
            yield from _valid_like(ability, unread_statics(text, scope))
    elif isinstance(ability, Activated) and ability.unread and not text.startswith("["):
        if "«" in text or "following" in words or not OFFERED.search(words):
            yield from _valid_like(ability, unread_statics(text, scope))
        if re.search(r"\b(?:when|that \w+ed|at (?:\w+ ){0,2}(?:start|beginning|end))\b", words.partition(". ")[0]):
            yield from _valid_like(ability, _as_trigger(text))
    if isinstance(ability, Activated | Triggered):
        for unread in unread_effects(ability):
            if _changes_its_event(ability, words.partition(", ")[2]):
                yield from _valid_like(ability, unread_statics(text, scope))
            elif unread in sentences(text)[1:] and not text.startswith("[") and not _DEPENDENT.search(unread.lower()):
                yield from _valid_like(ability, _of_any_kind(unread, scope, unless_done_once=True))


def _changes_its_event(ability: Playable, words: str) -> bool:
    events = ability.events if isinstance(ability, Triggered) else ()
    return any(
        event.startswith(name) and re.search(pattern, words)
        for event in events
        for name, pattern in _CHANGES_ITS_EVENT.items()
    )


def _of_any_kind(text: str, scope: Scope, unless_done_once: bool = False) -> list[Ability]:
    words = text.lower()
    if _DONE_ONCE.match(words) or (unless_done_once and _INSTRUCTION.search(words)):
        return _as_trigger(text) if _TIMED.search(words) else []
    return [*unread_statics(text, scope), *(_as_trigger(text) if _TIMED.search(words) else [])]


def _as_trigger(text: str) -> list[Ability]:
    """Text that tells someone to do something fires on the events that it names, or if it names none, on all."""
    words = QUOTED.sub("name", text.lower())
    if not _INSTRUCTION.search(words) or is_replacement(text):
        return []
    events = [event for opening in _OPENING.findall(words) or [""] for event in guessed_events(opening)]
    zones = EVERYWHERE if _FROM_OUTSIDE.search(words) else PLAY_AREAS
    unique = tuple(dict.fromkeys(events))
    return [Triggered(text=text, events=unique, objects=ANYTHING, certain=False, unread=text, zones=zones)]


def _on_resolving(text: str) -> Static:
    return Static(text=text, continuous=UnreadContinuous(THIS, text, ("resolving",)), zones=EVERYWHERE)


def _valid_like(ability: Ability, doubts: Iterable[Ability]) -> Iterator[Ability]:
    return (replace(doubt, valid=ability.valid or doubt.valid) for doubt in doubts)


def _from_anywhere(ability: Ability) -> Ability:
    """Unread words that take the card from somewhere may say where its effect is used from."""
    if not isinstance(ability, Activated | Triggered) or ability.zones != PLAY_AREAS:
        return ability
    found = next((text for text in unread_effects(ability) if _FROM_OUTSIDE.search(text.lower())), None)
    if found is None or (isinstance(ability, Triggered) and includes_this(ability.objects)):
        return ability
    ability = replace(ability, certain=False) if isinstance(ability, Triggered) else ability
    return replace(ability, unread=ability.unread or found, zones=EVERYWHERE[:-1])
