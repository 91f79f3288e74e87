"""Read triggered effects."""

import re
from contextlib import suppress

from msgspec.structs import replace

from .....model.abilities import Script
from .....model.amounts import Amount, ChosenX, Stat
from .....model.effects import NOTHING, Effect
from .....model.expressions import choices_read, walk
from .....model.filters import ANYTHING, AllOf, Filter, Named, Not, Opponents, Tagged, This, You, all_of
from .....model.position import STACK
from ...effects.cards import JoinTeam, Move
from ...effects.changing import POWER_EVENTS
from ...effects.flow import If, steps_of
from ...effects.lasting import CreateLasting
from ...language.abilities import Grant, Triggered
from ...language.continuous import POWER, Protection
from ...language.facts import THAT_MANY, Coins, InPhase, Is
from ...language.filters import (
    BATTLEFIELD,
    IN_PLAY,
    JUTSU,
    PLAYERS,
    THIS,
    CausedBy,
    Happened,
    Noted,
    TeamOf,
    Teamwise,
    includes_this,
)
from ...language.history import Watched
from ...language.occasions import Several
from ...language.tags import BATTLE_OPPOSED, SIDE_ATTACKING, SIDE_BLOCKING
from ...language.vocabulary import (
    EVERYWHERE,
    FOR_GOOD,
    LEAVING_EVENTS,
    PLAY_AREAS,
    RESULT_EVENTS,
    SIZED_EVENTS,
    STATE_HOLDS,
    SUBJECT,
    THIS_TURN,
)
from ..agreement import refuse_unclear_pronoun
from ..binding.antecedents import Scope, noun_of
from ..binding.binder import Binder
from ..binding.placeholders import (
    Continuous,
    Event,
    It,
    TrailingIf,
    UnreadableError,
    has,
    is_this,
    replaced,
    swapped,
)
from ..chain_effects import leading_condition, paid_first, placed, playable
from ..composing import Composer
from ..finishing import refuse_placeholders
from ..lasting import once_home, with_teams_as_they_were
from ..normalize import NAMES_A_DURATION, Sentence, while_in_play
from ..parsing import parse
from ..phrases.timing.events import is_of_battle
from ..recovery import unread_condition, unread_cost, with_head_read
from ..sentences import parse_block
from ..statics import bound_alone, zones_named
from ..unread import guessed_events, works_elsewhere
from .openings import openings

_IN_BATTLE = (*map(Tagged, (SIDE_ATTACKING, SIDE_BLOCKING, BATTLE_OPPOSED)), BATTLEFIELD)
_COUNTED_EVENTS = (*SIZED_EVENTS, "moves")
_PLAYERS_EVENTS = re.compile(r"starts|ends|wins rewards$|draws$|flips|turn marker|sends|searches|shuffles")
_BEFALLEN = {
    "discarded cards": {"is discarded", "is discarded by damage", "is discarded in the showdown"},
    "removed cards": {"leaves play", "leaves play in the showdown", "moves to removed"},
    "healed cards": {"is healed"},
}


def read_triggered(text: str, scope: Scope, guess: bool) -> Triggered | None:
    """Return the trigger that a paragraph is. With `guess`, it is known to be one even if its event cannot be read."""
    for event, steps in openings(text):
        try:
            return _triggered_by(event, text, steps, scope)
        except UnreadableError:
            if event.objects != It("their"):  # the words after the comma may say whose turn that is
                break
    return _guessed_trigger(text, scope) if guess else None


def read_state_trigger(text: str, scope: Scope) -> Triggered | None:
    """Read "if you have no Leaf Ninjas, discard this Client". Only a card's leaving makes plain how often it fires."""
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
        tested = [node for node in walk(trigger.condition) if node == Noted("target 1")]
        done = steps_of(trigger.script.main.effect)[0]
        if (
            isinstance(done, Move)
            and done.objects in (THIS, *tested)
            and trigger.zones == PLAY_AREAS
            and not trigger.unread
        ):
            return trigger
    return None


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
        r"(?:(?:while|if|as long as|during|when you are) [^,]*, (?=when|at the|each time|every time))?([^,]*)",
        text,
        re.IGNORECASE,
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
    """A card that has left play has no Team, coins or changes in Power, so those are noted as the trigger fires."""
    script = trigger.script if gone == THIS else with_teams_as_they_were(trigger.script, gone)
    counts: set[Amount] = {node for node in walk(script) if isinstance(node, Coins) and node.on == gone}
    numbers = {node for node in walk(script) if isinstance(node, Stat) and node.of == gone and node.attribute in POWER}
    if not counts and len(numbers) == 1 and not has((script, trigger.costs), ChosenX, CreateLasting):
        counts |= numbers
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


def _spares_damage(script: Script) -> bool:
    left = tuple(node for node in walk(script) if isinstance(node, CreateLasting) and node.during == THIS_TURN)
    return any(isinstance(node, Protection) and node.harm == "damaged" for node in walk(left))


def _kept_for_good(one: Continuous) -> Effect:
    """Text that a Ninja gains as it arrives is its own from then on, unless a duration is given."""
    return replace(one, during=one.during or FOR_GOOD) if isinstance(one.continuous, Grant) else one


def _triggered_by(event: Event, text: str, steps: list[Sentence], scope: Scope) -> Triggered:
    binder = Binder(scope, static=True)
    objects = binder.bind(event.objects)
    refuse_placeholders(objects)
    refuse_unclear_pronoun(text)
    if choices_read(objects) or event.would:
        raise UnreadableError
    if isinstance(objects, Noted) and objects.name.startswith("target") and event.events == ("is put in play",):
        raise UnreadableError  # a card is forgotten when it leaves play, so this could never fire
    if event.events == ("is attached",) and ", it " in text:
        raise UnreadableError  # either card, and "when" may be "while"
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
    condition, steps = leading_condition(with_head_read(steps), binder)
    if (
        not own
        and binder.mentions[-1:] == [(THIS, scope.kind)]
        and re.match(r"(?:While|If|When) this [^,]*, (?!if|it\b|you)", text)
        and not zones_named(condition)
    ):
        binder.mentions += nearest  # the condition was printed before the event, so "it" looks back to the event
    if own and {*event.events} <= {"is put in play", "is deployed"}:
        steps = [(line, replaced(step, Continuous, _kept_for_good)) for line, step in steps]
        if scope.kind == "mission" and not NAMES_A_DURATION.search(text):
            steps = [(line, while_in_play(step)) for line, step in steps]
    if event.events == ("ends a showdown",) and any(
        isinstance(node, Event) and is_of_battle(node.events[0]) for _, step in steps for node in walk(step)
    ):
        raise UnreadableError  # it would wait for what is over
    if event.events == ("ends a turn",) and any(
        part in _IN_BATTLE
        for node in walk(condition)
        if isinstance(node, Is)
        for part in (node.description.parts if isinstance(node.description, AllOf) else (node.description,))
    ):
        raise UnreadableError  # every Ninja is home by then
    price = unread_cost(steps)
    uncertainty = unread_condition(steps) or (price if re.search(r"\bpay\b", price) else "")
    cost, steps = paid_first(steps, scope, only_chakra=True)
    composer = Composer(scope, [cost])
    composer.binder.continue_from(binder)
    counts_power = len(event.events) == 1 and event.events[0] in POWER_EVENTS
    if counts_power or all(name.startswith(_COUNTED_EVENTS) for name in event.events):
        composer.binder.made.add(THAT_MANY.name)
    once = bool(
        re.match(
            r"[^,]*\b(?:(?<!with )(?<!has )(?:1|one) or more\b"
            r"|(?:discard|move)s? (?:any cards\b|(?:any )?card\(s\))|any cards are)",
            text,
        )
    )
    if once and event.events == ("uses a jutsu",):
        # "If this Ninja uses 1 or more Jutsus" is about the whole turn.
        if objects != all_of(THIS, CausedBy(JUTSU, resolving=False)):
            raise UnreadableError
        objects = all_of(THIS, Not(Happened(event.events)))
    ability = Triggered(events=event.events, objects=objects, condition=condition, once=once)
    ability = composer.limited(replace(ability, **playable(composer, steps, text)))
    if LEAVING_EVENTS.issuperset(event.events):
        ability = _as_it_was(ability, subject)
    if set(RESULT_EVENTS).issuperset(event.events) and _spares_damage(ability.script):
        raise UnreadableError  # the Damage has been given by then
    if event.events == ("ends a turn",):
        ability = replace(ability, script=once_home(ability.script))
    if has(objects, Several) and Noted(SUBJECT) in walk(ability.script):
        raise UnreadableError  # it would be only one of them
    if uncertainty:
        ability = replace(ability, certain=False, unread=uncertainty)
    on_chain = own and {"is played", "is negated"}.intersection(event.events)
    usual = PLAY_AREAS if includes_this(objects) else placed(ability).zones
    zones = zones_named(condition) or (
        (STACK,) if on_chain else ("chakra",) if own and event.events == ("is charged",) else usual
    )
    arrives = includes_this(objects) and any(name.startswith("moves") for name in event.events)
    return replace(ability, zones=EVERYWHERE if arrives else zones)
