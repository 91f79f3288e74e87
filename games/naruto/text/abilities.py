"""Read the text that works while a card is in play: activated, triggered and continuous effects."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ....model.conditions import ALWAYS, Condition
from ....model.effects import NOTHING, UnreadEffect, unread_effects
from ....model.expressions import choices_read
from ....model.filters import ANYTHING, AnyOf
from ....model.position import STACK
from ..effects.cards import Move
from ..effects.flow import If, May, in_order, steps_of
from ..effects.players import Pay
from ..language.abilities import Ability, Activated, Alternative, Static, Triggered
from ..language.costs import Deed
from ..language.facts import Done
from ..language.filters import THIS, Noted, includes_this
from ..vocabulary import EVERYWHERE, PHASES, PLAY_AREAS, SUBJECT
from .binding import Binder, Scope, refuse_drafts
from .composing import Composer, Step, draft, folded, is_payable
from .doubts import guessed_events, unread_laws
from .drafts import Event, Otherwise, UnreadableError, has
from .parsing import parse
from .phrases.sentences import cost_of
from .statics import read_statics, zones_named
from .tokens import sentences

_TAG = r"(?:valid|attacker|blocker|mission|eoj)"
TAGGED = re.compile(rf"((?:\[\s*{_TAG}(?:\s*[|,/]\s*{_TAG})*\s*\]\s*)+)(.*)", re.IGNORECASE)
_TRIGGER = re.compile(r"(?:when(?:ever)?|at the|(?:each|every) time)\b", re.IGNORECASE)
_OPTIONAL = re.compile(
    r"(?:(?:during|once|while|if) [^,]*, )*(?:you|this ninja) (?:can|may)\b(?! only)|during [^,]*(?:phase|jutsu),",
    re.IGNORECASE,
)
_CONTINUES = re.compile(
    r"(?:in that case|then|otherwise|additionally|in addition|[xy] =|if (?:it|you do|they do)|the same is)\b|[xy] =",
    re.IGNORECASE,
)
_DELAYED = re.compile(
    r"at the end of (?:the|this|that) turn|at the \w+ of [\w' ]*\bnext\b|.*\bthis turn,", re.IGNORECASE
)
_WINDOW_INSIDE = re.compile(r"^([^,.]*?) (during (?:your|the) [\w' ]*?(?:Mission Phase|Exchange of Jutsu))", re.I)
_WHILE_PENDING = re.compile(r"while this effect is on the chain, (.*)", re.IGNORECASE)
_LIKEWISE = re.compile(r"(.*?)(\"[^\"]*\")(.*)\. The same is true for (.*)")


def paragraphs(text: str) -> list[str]:
    """Split a block where a new ability begins."""
    if TAGGED.match(text) or re.search(r"\bfollowing\b[^«]*[:.] *\(?\w+\+?[):] ", text):
        return [text]
    found: list[str] = []
    for sentence in sentences(text):
        acts = bool(found and (_TRIGGER.match(found[-1]) or _OPTIONAL.match(found[-1])))
        opens = (_TRIGGER.match(sentence) and not _DELAYED.match(sentence)) or re.match(
            "during [^,]*(phase|jutsu),", sentence, re.I
        )
        if found and (_CONTINUES.match(sentence) or (acts and not opens)):
            found[-1] += f". {sentence}"
        else:
            found.append(sentence)
    return found


def read_abilities(text: str, scope: Scope, x_stats: tuple[str, ...] = ()) -> Iterator[Ability]:
    """Yield the abilities in one cleaned block."""
    text, valid = re.subn(r"^(?:valid:|\[valid\](?! *[\[(]))\s*", "", text, flags=re.IGNORECASE)
    for paragraph in paragraphs(re.sub(r"^effects?:\s*", "", text, flags=re.IGNORECASE)):
        for ability in read_paragraph(paragraph, scope, x_stats) or _unread(paragraph):
            yield replace(ability, valid=True) if valid else ability


def read_paragraph(text: str, scope: Scope, x_stats: tuple[str, ...] = ()) -> Sequence[Ability] | None:
    """Return the abilities that a paragraph is, or None if it is not recognisably any."""
    if tagged := TAGGED.match(text):
        return [_activated(text, tagged[1].lower(), tagged[2], scope)]
    statics = _continuous(text, scope, x_stats)
    if statics or re.match(r"(?:when|if) [^,]*\bwould\b", text, re.IGNORECASE):
        return statics
    if _TRIGGER.match(text):
        trigger = _triggered(text, scope)
        # Some early text words a replacement as a trigger, and what it replaces must not be taken to happen.
        replaces = any(re.search("instead|reduce the damage|prevent", one, re.I) for one in unread_effects(trigger))
        return None if replaces else [trigger]
    is_permission = re.search(
        r"\b(?:can|may) (?:also )?(?:play|deploy|use|be|become|block|attack|have|send|charge chakra)\b",
        sentences(text)[0],
    )
    return [_early_activated(text, scope)] if _OPTIONAL.match(text) and not is_permission else None


def _unread(text: str) -> list[Static]:
    elsewhere = re.search(
        r"this (?:\w+ )?card\b|this ninja (?:cannot|can) (?:only )?be (?:deployed|put)|in your (?:hand|chakra|"
        r"discard)\b.*\bthis ninja",
        text,
        re.I,
    )
    laws = unread_laws(text)
    return [
        Static(
            text=text,
            law=law,
            zones=EVERYWHERE if elsewhere and (law.objects == THIS or " is in " in text) else PLAY_AREAS,
        )
        for law in laws
    ]


def _continuous(text: str, scope: Scope, x_stats: tuple[str, ...]) -> list[Static] | None:
    if likewise := _LIKEWISE.fullmatch(text):
        copies = [likewise[1] + name + likewise[3] for name in (likewise[2], *re.findall('"[^"]*"', likewise[4]))]
        found = [_continuous(re.sub('(?<=\\w),"', '"', copy), scope, x_stats) for copy in copies]
        return [static for statics in found for static in statics or ()] if all(found) else None
    steps = draft(text)
    if has(steps[0][1], UnreadEffect):
        # Early sets write "when" for a state as well as for an event.
        steps = draft(re.sub("^When ", "While ", text))
    return read_statics(in_order(*(effect for _, effect in folded(steps))), scope, text, x_stats)


def _playable(composer: Composer, steps: Sequence[Step], text: str) -> dict[str, object]:
    waiting = [found[1] for line, _ in steps if (found := _WHILE_PENDING.fullmatch(line))]
    pending = [static for line in waiting for static in _continuous(line, composer.binder.scope, ()) or _unread(line)]
    script = composer.script([step for step in steps if not _WHILE_PENDING.fullmatch(step[0])])
    own = (composer.costs[0], *(step for _, step in steps if isinstance(step, Move)))
    zones = zones_named(own) or PLAY_AREAS
    return {
        "text": text,
        "script": script,
        "pending": tuple(pending),
        "costs": tuple(composer.costs),
        "unread": "; ".join(composer.unread),
        "zones": zones,
    }


def _activated(text: str, tags: str, rest: str, scope: Scope) -> Activated:
    phases = tuple(phase for phase in ("mission", "eoj") if phase in tags) or ("mission", "eoj")
    turns = [turn for turn in ("attacker", "blocker") if turn in tags]
    blank = Activated(text=text, valid="valid" in tags, phases=phases, turn=turns[0] if len(turns) == 1 else "")
    cost_text, colon, body = rest.partition(":")
    costs = parse("costs", cost_text) if colon else None
    if costs is None:
        return _unread_activated(blank, cost_text)
    ways = [
        Alternative(tuple(replace(p, text=cost_text.strip()) if isinstance(p, Deed) else p for p in cost_of(cost)))
        for cost in costs
    ]
    composer = Composer(scope, ways)
    ability = replace(blank, **_playable(composer, draft(body.strip()), text), uses=composer.uses)
    return _unread_activated(blank, ability.unread) if ability.unread else ability


def _unread_activated(blank: Activated, unread: str) -> Activated:
    elsewhere = re.search(r"this (?:\w+ )?card\b", blank.text, re.IGNORECASE)
    return replace(
        blank,
        unread=unread,
        uses=None if "times" in blank.text else blank.uses,
        zones=EVERYWHERE[:-1] if elsewhere else PLAY_AREAS,
    )


def _gate(steps: list[Step], binder: Binder) -> tuple[Condition, list[Step]]:
    """Take off the front of an ability a condition that the whole of it depends on."""
    text, first = steps[0]
    if (
        not isinstance(first, If)
        or first.otherwise != NOTHING
        or any(line.lower().startswith(("otherwise", "if")) for line, _ in steps[1:])
    ):
        return ALWAYS, steps
    try:
        condition = binder.bind(first.condition)
        refuse_drafts(condition)
    except UnreadableError:
        return ALWAYS, steps
    return (ALWAYS, steps) if choices_read(condition) else (condition, [(text, first.then), *steps[1:]])


def _paid_first(steps: list[Step], scope: Scope, only_chakra: bool) -> tuple[Alternative, list[Step]]:
    """Read "you can A. In that case, B" as the cost A and the effect B."""
    flat = [(text, step) for text, effect in steps for step in steps_of(effect)]
    match flat:
        case [(text, May(cost)), (line, If(Done(), then, otherwise)), *rest] if otherwise == NOTHING and not any(
            has(s, Otherwise) for _, s in rest
        ):
            if isinstance(cost, Pay) or (not only_chakra and is_payable(cost, scope)):
                parts = tuple(replace(part, text=text) if isinstance(part, Deed) else part for part in cost_of(cost))
                return Alternative(parts), [(line, then), *rest]
    return Alternative(()), steps


def _early_activated(text: str, scope: Scope) -> Activated:
    """Read an optional effect from before tags were printed. With no phase named, it fits both."""
    opening, _, rest = _WINDOW_INSIDE.sub(r"\2, \1", text).partition(", ")
    window = parse("window", opening)
    blank = Activated(text=text, phases=window[0], turn=window[1]) if window else Activated(text=text)
    steps = draft(rest if window else text)
    if has(steps[0][1], UnreadEffect) and (
        not window or re.match("if|while", rest, re.I) or "In that case" in text or " to " in rest.split(".")[0]
    ):
        return _unread_activated(
            blank if window or not opening.lower().startswith("during") else replace(blank, phases=PHASES), steps[0][0]
        )
    binder = Binder(scope, static=True)
    condition, steps = _gate(steps, binder)
    cost, steps = _paid_first(steps, scope, only_chakra=False)
    if not cost.cost:
        first, *later = steps_of(steps[0][1])
        steps[0] = (steps[0][0], in_order(first.effect if isinstance(first, May) else first, *later))
    composer = Composer(scope, [cost])
    composer.binder.mentions = binder.mentions
    ability = replace(blank, **_playable(composer, steps, text), uses=composer.uses, condition=condition)
    ability = replace(ability, zones=zones_named(condition) or ability.zones)
    return _unread_activated(blank, ability.unread) if ability.unread else ability


def _triggered(text: str, scope: Scope) -> Triggered:
    for comma in re.finditer(", ", text):
        event = parse("trigger", text[: comma.start()])
        if event is not None:
            try:
                return _triggered_by(event, text, text[comma.end() :], scope)
            except UnreadableError:
                break
    opening = text.partition(", ")[0]
    own = re.match(
        r"when this (?:ninja|card|jutsu|mission|client)(?: card)? (?!or\b)(?:is|re|be)", opening, re.IGNORECASE
    )
    elsewhere = own and re.search(r"hand|deck|chakra|played", opening, re.IGNORECASE)
    events, objects = guessed_events(opening), THIS if own else ANYTHING
    return Triggered(
        text=text,
        events=events,
        objects=objects,
        certain=False,
        unread=opening,
        zones=EVERYWHERE if elsewhere else PLAY_AREAS,
    )


def _triggered_by(event: Event, text: str, body: str, scope: Scope) -> Triggered:
    binder = Binder(scope, static=True)
    objects = binder.bind(event.objects)
    refuse_drafts(objects)
    if choices_read(objects):
        raise UnreadableError
    binder.mentions, subject = [], THIS if includes_this(objects) and not isinstance(objects, AnyOf) else Noted(SUBJECT)
    if (
        event.events[0].startswith(("starts", "ends", "wins rewards", "draws", "turn marker", "sends"))
        and "battle" not in event.events[0][-6:]
    ):
        binder.players = [subject]
    else:
        binder.mention(subject, scope.kind if objects == THIS else "card")
    condition, steps = _gate(draft(body), binder)
    cost, steps = _paid_first(steps, scope, only_chakra=True)
    composer = Composer(scope, [cost])
    composer.binder.mentions, composer.binder.players = binder.mentions, binder.players
    ability = Triggered(
        events=event.events, objects=objects, condition=condition, once="or more" in text.removesuffix(body)
    )
    ability = replace(ability, **_playable(composer, steps, text))
    on_chain = objects == THIS and {"is played", "is negated"}.intersection(event.events)
    zones = zones_named(condition) or (
        (STACK,) if on_chain else ("chakra",) if objects == THIS and event.events == ("is charged",) else PLAY_AREAS
    )
    arrives = includes_this(objects) and event.events[0].startswith("moves to")
    return replace(ability, zones=EVERYWHERE if arrives else zones)
