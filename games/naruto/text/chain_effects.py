"""Read activated and triggered effects, with tags as late sets print them or in the prose of early ones."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from ....model.amounts import ChosenX
from ....model.conditions import ALWAYS, Condition
from ....model.effects import NOTHING, Effect, UnreadEffect
from ....model.expressions import choices_read, walk
from ....model.filters import ANYTHING, Filter, Named, Not, Opponents, Tagged, This, You, all_of
from ....model.position import STACK
from ..effects.cards import JoinTeam, Move
from ..effects.changing import POWER_EVENTS
from ..effects.choosing import Pick
from ..effects.flow import If, May, in_order, steps_of
from ..effects.lasting import CreateLasting
from ..effects.players import Pay
from ..language.abilities import Activated, Alternative, Grant, Triggered
from ..language.costs import ActionCost
from ..language.facts import THAT_MANY, Coins, Done, InPhase, Is
from ..language.filters import (
    ACTOR,
    BATTLEFIELD,
    IN_PLAY,
    JUTSU,
    OPPONENT,
    PLAYERS,
    THIS,
    YOU,
    CausedBy,
    Happened,
    Noted,
    Several,
    TeamOf,
    Teamwise,
    includes_this,
)
from ..language.history import Watched
from ..language.tags import BATTLE_OPPOSED, SIDE_ATTACKING, SIDE_BLOCKING
from ..language.vocabulary import (
    EVERYWHERE,
    FOR_GOOD,
    LEAVING_EVENTS,
    PHASES,
    PLAY_AREAS,
    SIZED_EVENTS,
    STATE_HOLDS,
    SUBJECT,
)
from .binding.antecedents import Scope, noun_of
from .binding.binder import Binder
from .binding.placeholders import (
    Continuous,
    Delayed,
    Event,
    It,
    Otherwise,
    TrailingIf,
    UnreadableError,
    has,
    is_this,
    replaced,
    swapped,
)
from .composing import Composer, is_payable
from .finishing import refuse_placeholders
from .lasting import with_teams_as_they_were
from .normalize import Sentence
from .parsing import parse
from .phrases.instructions.costs import cost_of
from .phrases.things.references import counts
from .phrases.timing.events import is_of_battle
from .recovery import unread_condition, unread_cost, with_head_read
from .sentences import folded, parse_block
from .statics import both, bound_alone, read_continuous, stray_candidate, unread_statics, zones_named
from .tokens import PRICE
from .unread import guessed_events, works_elsewhere

_WINDOW_INSIDE = re.compile(
    r"^(?!during)((?:(?:if|while) [^,.«]*, )*[^,.«]*?) (during (?:your|the) [\w' ]*?(?:Mission Phase|Exchange of "
    r"Jutsu)|during your(?: opponent's)? turn(?= to ))",
    re.I,
)
_ONCE_A_TURN = re.compile(r"^Once (?:per|a|each) turn,? |,? once (?:per|a|each) turn(?=, you)")
_WINDOW_SECOND = re.compile(r"^((?:if|while) [^,]*), (during [^,]*?(?:Phase|Jutsu))(?: of th\w+ turn)?, ", re.I)
_IN_BATTLE = (*map(Tagged, (SIDE_ATTACKING, SIDE_BLOCKING, BATTLE_OPPOSED)), BATTLEFIELD)
_COUNTED_EVENTS = (*SIZED_EVENTS, "moves")
_BY_ITSELF_AN_EVENT = re.compile(r"\b(?:wins?|receives?|is (?:discarded|removed|put in play|deployed))\b")
_PLAYERS_EVENTS = re.compile(r"starts|ends|wins rewards$|draws$|flips|turn marker|sends|searches|shuffles")
_Usable = TypeVar("_Usable", Activated, Triggered)
_BEFALLEN = {
    "discarded cards": {"is discarded", "is discarded by damage", "is discarded in the showdown"},
    "removed cards": {"leaves play", "leaves play in the showdown", "moves to removed"},
    "healed cards": {"is healed"},
}
_COINS_MOVED = re.compile(
    r"move (?:all (?:of )?)?(?:the )?(\S+(?<!the)(?<!all) coins) (?:that were )?on (it|th\w+ Ninja) (?:on)?to ([^.]*)$"
)
_WHILE_PENDING = re.compile(r"while this effect is on the chain, (.*)", re.IGNORECASE)


def _playable(composer: Composer, steps: Sequence[Sentence], text: str) -> dict[str, object]:
    waiting = [found[1] for line, _ in steps if (found := _WHILE_PENDING.fullmatch(line))]
    pending = [
        static
        for line in waiting
        for static in read_continuous(line, composer.binder.scope, ()) or unread_statics(line, composer.binder.scope)
    ]
    stated = [(line, area) for line, _ in steps if (area := parse("used_from", line))]
    others = {line for line, _ in stated}
    script = composer.script(
        [step for step in steps if not _WHILE_PENDING.fullmatch(step[0]) and step[0] not in others]
    )
    moved = [node for _, step in steps for node in walk(step) if isinstance(node, Move | JoinTeam)]
    zones = tuple(area for _, area in stated) or zones_named((composer.costs[0], *moved)) or PLAY_AREAS
    return {
        "text": text,
        "script": script,
        "pending": tuple(pending),
        "costs": tuple(composer.costs),
        "unread": "; ".join(composer.unread),
        "zones": zones,
    }


def read_activated(text: str, tags: str, rest: str, scope: Scope) -> Activated:
    phases = tuple(phase for phase in ("mission", "eoj") if phase in tags) or ("mission", "eoj")
    turns = [turn for turn in ("attacker", "blocker") if turn in tags]
    blank = Activated(text=text, valid="valid" in tags, phases=phases, turn=turns[0] if len(turns) == 1 else "")
    cost_text, colon, body = rest.partition(":")
    costs = parse("costs", cost_text) if colon and body.strip(" .") else None
    if costs is None:
        return _unread_activated(blank, cost_text)
    action_cost = re.sub(rf"^\s*{PRICE},", "", cost_text, flags=re.IGNORECASE).strip()
    ways = [
        Alternative(tuple(replace(p, text=action_cost) if isinstance(p, ActionCost) else p for p in cost_of(cost)))
        for cost in costs
    ]
    composer = Composer(scope, ways)
    ability = replace(
        blank, **_playable(composer, _under_one_condition(parse_block(body.strip())), text), uses=composer.uses
    )
    return _unread_activated(blank, ability.unread) if ability.unread else _placed(composer.limited(ability))


def _under_one_condition(steps: list[Sentence]) -> list[Sentence]:
    """An effect that is "If A, B. Then, C" does nothing unless A."""
    match steps:
        case [(text, If(condition, then, otherwise)), (line, last)] if otherwise == NOTHING and line.startswith("Then"):
            return (
                [(f"{text}. {line}", If(condition, in_order(then, last)))] if not has(last, UnreadEffect, If) else steps
            )
    return steps


def _placed(ability: _Usable) -> _Usable:
    """An effect that puts its own card in play, from nowhere that it names, is used from where the card waits."""
    own = [node for node in walk((ability.costs, ability.script)) if isinstance(node, Move) and is_this(node.objects)]
    enters = bool(own) and own[0].zone == "village" and own[0].side == ACTOR and ability.zones == PLAY_AREAS
    return replace(ability, zones=("hand", "reinforcements")) if enters else ability


def _unread_activated(blank: Activated, unread: str) -> Activated:
    return replace(
        blank,
        unread=unread,
        uses=None if "times" in blank.text else blank.uses,
        zones=EVERYWHERE[:-1] if works_elsewhere(blank.text) else PLAY_AREAS,
    )


def _leading_condition(steps: list[Sentence], binder: Binder) -> tuple[Condition, list[Sentence]]:
    """Take off the front of an ability a condition that the whole of it depends on."""
    steps = folded(steps)
    text, first = steps[0]
    rivals = any(line.startswith(("Otherwise", "If you have", "If your", "If this")) for line, _ in steps[1:])
    if not isinstance(first, If) or first.otherwise != NOTHING or rivals:
        return ALWAYS, steps
    try:
        condition = binder.bind(first.condition)
        refuse_placeholders(condition)
    except UnreadableError:
        return ALWAYS, steps
    if choices_read(condition) or stray_candidate(condition):
        return ALWAYS, steps
    inner, steps = _leading_condition([(text, first.then), *steps[1:]], binder)
    return condition if inner == ALWAYS else both(condition, inner), steps


def _paid_first(steps: list[Sentence], scope: Scope, only_chakra: bool) -> tuple[Alternative, list[Sentence]]:
    """Read "you can A. In that case, B" as the cost A and the effect B."""
    flat = [(text, step) for text, effect in steps for step in steps_of(effect)]
    match flat:
        case [(text, May(cost)), (line, If(Done(), then, otherwise)), *rest] if otherwise == NOTHING and not any(
            has(s, Otherwise) for _, s in rest
        ):
            if isinstance(cost, Pay) or (not only_chakra and is_payable(cost, scope)):
                parts = tuple(
                    replace(part, text=text) if isinstance(part, ActionCost) else part for part in cost_of(cost)
                )
                return Alternative(parts), [(line, then), *rest]
    return Alternative(()), steps


def read_early_activated(text: str, scope: Scope) -> Activated:
    """Read an optional effect from before tags were printed. With no phase named, it fits both."""
    plain = _ONCE_A_TURN.sub("", text)
    opening, _, rest = _WINDOW_INSIDE.sub(r"\2, \1", _WINDOW_SECOND.sub(r"\2, \1, ", plain)).partition(", ")
    window = parse("window", opening)
    blank = Activated(text=text)
    if window:
        blank = replace(blank, phases=window[0] or blank.phases, turn=window[1])
    steps = with_head_read(parse_block(rest if window else plain))
    if not window and isinstance(steps[0][1], UnreadEffect):
        return _unread_activated(replace(blank, phases=PHASES) if "during" in opening.lower() else blank, steps[0][0])
    binder = Binder(scope, static=True)
    condition, steps = _leading_condition(steps, binder)
    if unread := unread_condition(steps) or unread_cost(steps):
        return _unread_activated(blank, unread)
    cost, steps = _paid_first(steps, scope, only_chakra=False)
    if not cost.cost:
        first, *later = steps_of(steps[0][1])
        # Using the effect says yes to it. But where several cards are a price, there must be enough of them.
        priced = has(tuple(step for _, step in steps), Done) and any(
            counts(node) for node in walk(first) if isinstance(node, Pick)
        )
        steps[0] = (steps[0][0], in_order(first.effect if isinstance(first, May) and not priced else first, *later))
    composer = Composer(scope, [cost])
    composer.binder.continue_from(binder)
    ability = replace(blank, **_playable(composer, steps, text), uses=composer.uses, condition=condition)
    ability = replace(ability, zones=zones_named(condition) or ability.zones)
    return _unread_activated(blank, ability.unread) if ability.unread else _placed(composer.limited(ability))


def read_triggered(text: str, scope: Scope, guess: bool) -> Triggered | None:
    """Return the trigger that a paragraph is. With `guess`, it is known to be one even if its event cannot be read."""
    for event, steps in _openings(text):
        try:
            return _triggered_by(event, text, steps, scope)
        except UnreadableError:
            if event.objects != It("their"):  # the words after the comma may say whose turn that is
                break
    return _guessed_trigger(text, scope) if guess else None


def _openings(text: str) -> Iterator[tuple[Event, list[Sentence]]]:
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
    if isinstance(first, Delayed) and not first.during:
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
    if event == Event(("starts a turn",), YOU):
        condition = re.sub(r"\b(?:their|your opponent's) (?:last|previous) turn", "the previous turn", condition)
    if LEAVING_EVENTS.issuperset(event.events) and parse("condition", condition) is None:
        condition = re.sub(r"^(it|th(?:at|is) Ninja) was\b(?!.* turn)", r"\1 is", condition)
    if event.events[0].startswith("ends a") and not re.search(r"\bturn\b", condition):
        past = parse("condition", condition) is None and parse("sentence", body) is None
        condition += " this turn" * past
    return f"if {condition}{body[found.end() :]}"


def read_state_trigger(text: str, scope: Scope) -> Triggered | None:
    """Read "if you have no Leaf Ninjas, discard this Client". Only its own leaving makes plain how often it fires."""
    (line, first), *rest = parse_block(
        re.sub(r"\b[Ww]hen(?:ever)? ", "if ", text.replace(" reaches ", " is "), count=1)
    )
    first = If(first.condition, first.then) if isinstance(first, TrailingIf) and not has(first.condition, It) else first
    if not isinstance(first, If) or first.otherwise != NOTHING or scope.kind == "jutsu":
        return None
    move = steps_of(first.then)[0]
    if not isinstance(move, Move) or move.zone in PLAY_AREAS or has(first.condition, Happened, Watched, InPhase):
        return None
    with suppress(UnreadableError):
        trigger = _triggered_by(Event((STATE_HOLDS,), THIS), text, [(line, first), *rest], scope)
        done = steps_of(trigger.script.main.effect)[0]
        if isinstance(done, Move) and done.objects == THIS and trigger.zones == PLAY_AREAS and not trigger.unread:
            return trigger
    return None


def _is_moment(event: Event, text: str) -> bool:
    """ "If A, you can B at the start of the Battle Phase" is a trigger, unless it says when it is used."""
    if event.events == ("ends a turn",) and not re.search(r"\b(?:can|may)\b", text):
        return True
    return event.events[0].startswith(("starts a ", "ends a ")) and not re.search(r"\bduring\b|\bthis turn", text, re.I)


def _narrowest_guess(opening: str, scope: Scope) -> tuple[tuple[str, ...], Filter] | None:
    """Return the event that an unread opening begins with, if the rest of its words can only narrow that."""
    for cut in reversed(
        list(re.finditer(r" (?=before|while|during|due to|by|with|whose|that|for|if|in|as)\b", opening))
    ):
        event = (
            None if re.search(r"\b(?:or|and)\b", opening[cut.start() :]) else parse("trigger", opening[: cut.start()])
        )
        if event and not event.would and (objects := bound_alone(event.objects, scope)):
            return event.events, objects
    return None


def _guessed_trigger(text: str, scope: Scope) -> Triggered:
    found = re.match(
        r"(?:(?:while|if|as long as|during) [^,]*, (?=when|at the|each time|every time))?([^,]*)", text, re.IGNORECASE
    )
    opening = found[1] if found else text
    own = re.match(
        r"when this (?:ninja|card|jutsu|mission|client)(?: card)? (?!or\b)(?:is|re|be|at|bl|wi)", opening, re.IGNORECASE
    )
    elsewhere = (own and re.search(r"hand|deck|chakra|played|charged|negated|pile", opening, re.I)) or works_elsewhere(
        text
    )
    events = guessed_events(opening)
    objects: Filter = THIS if own else ANYTHING
    if events and (narrowest := _narrowest_guess(opening, scope)):
        events, objects = narrowest
    return Triggered(
        text=text,
        events=events,
        objects=objects,
        certain=False,
        unread=opening,
        zones=EVERYWHERE if elsewhere else PLAY_AREAS,
    )


def _as_it_was(trigger: Triggered, gone: Filter) -> Triggered:
    """A card that has left play has no Team and no coins, so those are noted as the trigger fires."""
    script = trigger.script if gone == THIS else with_teams_as_they_were(trigger.script, gone)
    counts = {node for node in walk(script) if isinstance(node, Coins) and node.on == gone}
    if (
        not counts
        or has(script, JoinTeam)
        or any(isinstance(node, Move) and node.zone == "village" for node in walk(script))
    ):
        return replace(trigger, script=script)
    if len(counts) > 1 or has((script, trigger.costs), ChosenX, CreateLasting):
        raise UnreadableError
    (count,) = counts
    return replace(trigger, script=swapped(script, count, ChosenX()), x=count)


def _kept_for_good(one: Continuous) -> Effect:
    """Text that a Ninja gains as it arrives is its own from then on, unless a duration is given."""
    return replace(one, during=one.during or FOR_GOOD) if isinstance(one.continuous, Grant) else one


def _triggered_by(event: Event, text: str, steps: list[Sentence], scope: Scope) -> Triggered:
    binder = Binder(scope, static=True)
    objects = binder.bind(event.objects)
    refuse_placeholders(objects)
    if choices_read(objects) or event.would:
        raise UnreadableError
    if isinstance(objects, Noted) and objects.name.startswith("target") and event.events == ("is put in play",):
        raise UnreadableError  # a card is forgotten when it leaves play, so this could never fire
    own = is_this(objects)
    if own and scope.kind == "jutsu" and event.events == ("is discarded",) and not re.search("attach", text, re.I):
        event, objects = replace(event, events=("moves to discard",)), swapped(objects, IN_PLAY, ANYTHING)
    binder.mentions = []
    binder.befallen = set() if own else {name for name, said in _BEFALLEN.items() if said.issuperset(event.events)}
    binder.caused |= {*event.events} <= {"uses a jutsu", "resolves a jutsu"}
    subject: Filter = THIS if own else Noted(SUBJECT)
    if has(objects, Teamwise):
        subject = TeamOf(subject)
    if _PLAYERS_EVENTS.match(event.events[0]) and "it battled" not in event.events[0]:
        binder.players = [subject]
    else:
        binder.mention(subject, scope.kind if own else "card" if includes_this(objects) else noun_of(objects))
        binder.meet(THIS, objects if own else ANYTHING)
        binder.players = (
            [Named("controller", subject)]
            if PLAYERS in walk(objects) or not has(objects, You, Opponents, This)
            else binder.players
        )
    nearest = binder.mentions[-1:]
    condition, steps = _leading_condition(with_head_read(steps), binder)
    if (
        not own
        and binder.mentions[-1:] == [(THIS, scope.kind)]
        and re.match(r"(?:While|If|When) this [^,]*, (?!if|it\b|you)", text)
        and not zones_named(condition)
    ):
        binder.mentions += nearest  # the condition was printed before the event, so "it" looks back to the event
    if own and {*event.events} <= {"is put in play", "is deployed"}:
        steps = [(line, replaced(step, Continuous, _kept_for_good)) for line, step in steps]
    if event.events == ("ends a showdown",) and any(
        isinstance(node, Event) and is_of_battle(node.events[0]) for _, step in steps for node in walk(step)
    ):
        raise UnreadableError  # it would wait for what is over
    if event.events == ("ends a turn",) and any(
        isinstance(node, Is) and node.description in _IN_BATTLE for node in walk(condition)
    ):
        raise UnreadableError  # every Ninja is home by then
    price = unread_cost(steps)
    uncertainty = unread_condition(steps) or (price if re.search(r"\bpay\b", price) else "")
    cost, steps = _paid_first(steps, scope, only_chakra=True)
    composer = Composer(scope, [cost])
    composer.binder.continue_from(binder)
    counts_power = len(event.events) == 1 and event.events[0] in POWER_EVENTS
    if counts_power or all(name.startswith(_COUNTED_EVENTS) for name in event.events):
        composer.binder.made.add(THAT_MANY.name)
    once = bool(
        re.match(
            r"[^,]*\b(?:(?:1|one) or more\b|(?:discard|move)s? (?:any cards\b|(?:any )?card\(s\))|any cards are)", text
        )
    )
    if once and event.events == ("uses a jutsu",):
        # "If this Ninja uses 1 or more Jutsus" is about the whole turn.
        if objects != all_of(THIS, CausedBy(JUTSU, resolving=False)):
            raise UnreadableError
        objects = all_of(THIS, Not(Happened(event.events)))
    ability = Triggered(events=event.events, objects=objects, condition=condition, once=once)
    ability = composer.limited(replace(ability, **_playable(composer, steps, text)))
    if LEAVING_EVENTS.issuperset(event.events):
        ability = _as_it_was(ability, subject)
    if has(objects, Several) and Noted(SUBJECT) in walk(ability.script):
        raise UnreadableError  # it would be only one of them
    if uncertainty:
        ability = replace(ability, certain=False, unread=uncertainty)
    on_chain = own and {"is played", "is negated"}.intersection(event.events)
    usual = PLAY_AREAS if includes_this(objects) else _placed(ability).zones
    zones = zones_named(condition) or (
        (STACK,) if on_chain else ("chakra",) if own and event.events == ("is charged",) else usual
    )
    arrives = includes_this(objects) and any(name.startswith("moves") for name in event.events)
    return replace(ability, zones=EVERYWHERE if arrives else zones)
