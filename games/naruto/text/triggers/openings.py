"""Part a paragraph into the event that it opens with and what follows from that."""

import re
from collections.abc import Iterator

from .....model.effects import NOTHING
from ...effects.flow import If
from ...language.filters import (
    OPPONENT,
    CausedBy,
)
from ...language.vocabulary import (
    LEAVING_EVENTS,
)
from ..binding.placeholders import (
    Delayed,
    Event,
    has,
)
from ..normalize import Sentence
from ..parsing import parse
from ..phrases.timing.events import is_of_battle
from ..sentences import parse_block

_BY_ITSELF_AN_EVENT = re.compile(r"\b(?:wins?|receives?|is (?:discarded|removed|put in play|deployed))\b")
_EVENT_AT_A_MOMENT = re.compile(r"When [^,]* at the (?:end|start|beginning) of [^,]*, ")
# The commas round an aside on the effect's subject do not end the event.
_ASIDE = re.compile(r", (?:including|excluding|except|other than) ")
_PREDICATE = re.compile(r"(?:gets?|gains?|cannot|can|must|receives?|becomes?|is|are) ")
_COINS_MOVED = re.compile(
    r"move (?:all (?:of )?)?(?:the )?(\S+(?<!the)(?<!all) coins) (?:that were )?on (it|th\w+ Ninja) (?:on)?to ([^.]*)$"
)


def openings(text: str) -> Iterator[tuple[Event, list[Sentence]]]:
    """Yield ways to part a paragraph into an event and what follows from it."""
    text = _with_state_first(text)
    gated = re.fullmatch(
        r"(?:while|if|as long as|when(?= you are)) ([^,]*), (.*)|(during [^,]*), (.*)", text, re.IGNORECASE
    )
    if gated and gated[1] and parse("condition", gated[1]) is None and parse("event", gated[1]):
        gated = None
    for whole, gate in [(text, None), *([(gated[2] or gated[4], gated)] if gated else [])]:
        for comma in reversed(list(re.finditer(", (?!or )", whole.partition(". ")[0]))):
            opening, body = whole[: comma.start()], whole[comma.end() :]
            if _ASIDE.match(whole, comma.start()) or (_ASIDE.search(opening) and _PREDICATE.match(body)):
                continue
            if gate and opening.startswith("if ") and _BY_ITSELF_AN_EVENT.search(opening):
                opening = f"when {opening[3:]}"
            if event := parse("trigger", f"{opening} {gate[3]}" if gate and gate[3] else opening):
                body = _in_its_time(body, event)
                yield event, parse_block(f"if {gate[1]}, {body}" if gate and gate[1] else body)
    for comma in reversed(list(re.finditer(", ", text.partition(". ")[0]))) if text.startswith("If ") else ():
        event = parse("event", text[3 : comma.start()])
        if event and "is injured" not in event.events:  # that is a status
            yield event, parse_block(text[comma.end() :])
    (line, first), *rest = parse_block(text)
    if isinstance(first, Delayed) and not first.during and not _EVENT_AT_A_MOMENT.match(text):
        yield first.event, [(line, first.effect), *rest]
    match first:
        case If(condition, Delayed(event, effect, ""), otherwise) if otherwise == NOTHING and (
            _is_moment(event, text) or (is_of_battle(event.events[0]) and text.startswith("While "))
        ):
            yield event, [(line, If(condition, effect)), *rest]


def _with_state_first(text: str) -> str:
    """Reword an opening whose "when" is about a state, or about a state and then an event."""
    opening = re.match(r"(?:When|If) ([^,]*), ", text)
    if opening is None or parse("trigger", f"When {opening[1]}"):
        return text
    if parse("condition", opening[1]):
        return re.sub("^When ", "While ", text)
    for joint in re.finditer(" and | when ", opening[1]):
        state, event = opening[1][: joint.start()], opening[1][joint.end() :]
        if parse("condition", state) and not parse("event", state) and parse("trigger", f"When {event}"):
            return f"While {state}, when {event}, {text[opening.end() :]}"
    return text


def _in_its_time(body: str, event: Event) -> str:
    """A Ninja that leaves play is tested as it does so, and the past that a turn's end asks about is that turn."""
    if LEAVING_EVENTS.issuperset(event.events):
        body = _COINS_MOVED.sub(r"place X \1 on \3. X = the number of \1 on \2", body)
        body = re.sub(r"(?<=coins) that were (?=on (?:it|this|that)\b)", " ", body)
    if event.events == ("resolves a jutsu",) and has(event, CausedBy):
        body = re.sub(r"^((?:you (?:can|may) )?(?:move|return)) it (?=to )", r"\1 that Jutsu card ", body)
    found = re.match(r"if ([^,]*)(?=, )", body)
    if found is None:
        return body
    condition = found[1]
    if event.objects == OPPONENT:
        condition = re.sub(r"^(?:they|that player)\b", "your opponent", condition)
    if LEAVING_EVENTS.issuperset(event.events) and parse("condition", condition) is None:
        condition = re.sub(r"^(it|th(?:at|is) Ninja) was\b(?!.* turn)", r"\1 is", condition)
    if event.events[0].startswith("ends a"):
        condition = re.sub(
            r"^(this Ninja (?!is |has )\w+ed(?: a Jutsu(?: card)?)?) and (?=is )", r"\1 this turn and it ", condition
        )
    if event.events[0].startswith("ends a") and not re.search(r"\bturn\b", condition):
        past = parse("condition", condition) is None and parse("sentence", body) is None
        condition += " this turn" * past
    return f"if {condition}{body[found.end() :]}"


def _is_moment(event: Event, text: str) -> bool:
    """ "If A, you can B at the start of the Battle Phase" is a trigger, unless it says when it is used."""
    if event.events == ("ends a turn",) and not re.search(r"\b(?:can|may)\b", text):
        return True
    return event.events[0].startswith(("starts a ", "ends a ")) and not re.search(r"\bduring\b|\bthis turn", text, re.I)
