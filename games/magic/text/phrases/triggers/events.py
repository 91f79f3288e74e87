"""What follows "when", "whenever" and "at"."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from ......model.amounts import BoundNumber, Number
from ......model.conditions import Compare, Condition, Conjunction, Negation
from ......model.expressions import walk
from ......model.filters import (
    AllOf,
    Belonging,
    Bound,
    Filter,
    Named,
    Not,
    Opponents,
    Tagged,
    This,
    You,
    all_of,
    any_of,
)
from ....language.abilities import TriggerEvent
from ....language.nouns import CARDS, SPELLS, Description, Each, Other, Pronoun
from ....language.tags import COUNTER_ENERGY, STATE_TAPPED, STATE_TOKEN, ZONE_GRAVEYARD
from ....state.abilities.trigger_conditions import (
    AMOUNT,
    COMBAT_DAMAGE,
    OWN_DOOR,
    PLAYER,
    SUBJECT,
    TURN_BASED,
    Chapter,
    OnEvent,
    StateHolds,
    TimesEachTurn,
    alternatives,
    any_event,
)
from ....state.objects.queries import ActivePlayer, Fits, InPhase, Linked
from ...grammar import GRAMMAR


class Involved(NamedTuple):
    """The objects or players that an event may be about. They are `several` in "one or more".

    They are `bare` if they are permanents and nothing follows their noun.
    """

    filter: Filter
    nouns: tuple[str, ...] = ()
    several: bool = False
    bare: bool = False


# A verb phrase, said of something that is not yet known.
Doing = Callable[[Involved], TriggerEvent]
NOT_TOKEN = Not(Tagged(STATE_TOKEN))
_ORDINALS = {
    word: number for number, word in enumerate(("first", "second", "third", "fourth", "fifth", "sixth", "seventh"), 1)
} | {"tenth": 10, "twelfth": 12}
_A_STATE = re.compile(r"(there are|no |~ 's \w+ is|(you|~|an? \w+|the chosen player)( don't)? (has|have|controls?)) ?")
YOUR_TURN = Fits(You(), ActivePlayer())


def _same(value: Any) -> Any:
    return value


# Who or what


def _some(description: Description, several: bool = False) -> Involved | None:
    if description.couplings or (description.zone not in ("", "battlefield", "stack", "player")):
        return None
    # A card is still a card while it is a spell or a permanent.
    filter = all_of(NOT_TOKEN, description.anywhere) if description.place == CARDS else description.filter
    return Involved(filter, description.nouns, several, description.bare and description.zone == "battlefield")


def _either(first: Involved, second: Involved) -> Involved:
    """In "an Elf or another Druid you control", the last words are said of both."""
    shared = second.filter.parts if first.bare and isinstance(second.filter, AllOf) else ()
    whose = [part for part in shared if isinstance(part, Belonging)]
    either = any_of(all_of(first.filter, *whose) if whose else first.filter, second.filter)
    return Involved(either, first.nouns + second.nouns, first.several or second.several)


GRAMMAR.add("one_involved", "(a | an) <anyone>", _some)
GRAMMAR.add("one_involved", "one or more <anyone>", lambda found: _some(found, several=True))
GRAMMAR.add("one_involved", "<here> another <described>", lambda at, found: _some(replace(found, other=Other(at))))
GRAMMAR.add("one_involved", "<reference>", lambda found: None if isinstance(found, Each) else Involved(found))
GRAMMAR.table(
    "one_involved", {"one of your opponents | one or more of your opponents": Involved(Opponents(), ("player",))}
)
GRAMMAR.add("involved", "<one_involved>", _same)
GRAMMAR.add("involved", "<one_involved> or <one_involved>", _either)
GRAMMAR.add("involved", "<one_involved> and/or <one_involved>", lambda *both: _either(*both)._replace(several=True))
GRAMMAR.add("agent", "<player> | <some_player>", lambda one, some: None if isinstance(one, Each) else one or some)

GRAMMAR.terminal("ordinal", _ORDINALS.get)
GRAMMAR.table("graveyard", {"(a | its owner 's | a player 's) graveyard | graveyards": (None,)})
GRAMMAR.table("graveyard", {"your graveyard": (You(),), "an opponent 's graveyard": (Opponents(),)})
YOUR_OWN = Fits(Bound(SUBJECT), Belonging("owner", You()))  # only one's own cards are in one's zones (400.3)
GRAMMAR.table(
    "from_zone",
    {
        "from (their | a player 's) hand": "hand",
        "from (their | a) graveyard": "graveyard",
        "from (their | a) library": "library",
        "from exile": "exile",
        "from the battlefield": "battlefield",
        "from the command zone": "command",
    },
)
GRAMMAR.add("moved_from", "<from_zone>", lambda zone: {"needs": (f"from:{zone}",)})
GRAMMAR.add(
    "moved_from",
    "from your {hand | graveyard | library}",
    lambda zone: {"needs": (f"from:{zone}",), "condition": YOUR_OWN},
)
GRAMMAR.add("moved_from", "from anywhere", dict)
GRAMMAR.add(
    "moved_from",
    "from anywhere other than {your hand | their hand | the battlefield | exile}",
    lambda place: {"lacks": (f"from:{place.split()[-1]}",)},
)


def owned(filter: Filter, owner: tuple[Filter | None]) -> Filter:
    return all_of(filter, owner[0] and Belonging("owner", owner[0]))


# What happens to an object


def event_on(kind: str, who: Involved, **more: Any) -> OnEvent:
    keys: dict[str, Any] = {"subject": who.filter, "nouns": who.nouns, "batched": "all" * who.several}
    return OnEvent(kind, **keys | more)


def _doing(pattern: str, build: Callable[..., TriggerEvent]) -> None:
    """Add a verb phrase. `build` takes its subject, then the pattern's values."""
    GRAMMAR.add("doing", pattern, lambda *values: lambda who: build(who, *values))


def _plainly(pattern: str, kind: str, *needs: str) -> None:
    _doing(pattern, lambda who: event_on(kind, who, needs=needs))


def _entering(who: Involved, state: str | None, controller: Filter | None, origin: dict[str, Any] | None) -> OnEvent:
    tapped = Tagged(STATE_TAPPED)
    manner = None if state is None else tapped if state == "tapped" else Not(tapped)
    event = event_on("enter", who, player=controller, **origin or {})
    if manner is None:
        return event
    so = Fits(Bound(SUBJECT), manner)
    return replace(event, condition=Conjunction((event.condition, so)) if event.condition else so)


def _to_graveyard(who: Involved, owner: tuple[Filter | None], origin: dict[str, Any] | None) -> OnEvent:
    needs = (origin or {}).get("needs", ())
    died = needs == ("from:battlefield",) or (origin is None and "card" not in who.nouns)
    more = (origin or {}) | {"needs": (*needs, "to:graveyard"), "subject": owned(who.filter, owner)}
    more |= {"condition": None} if owner == (You(),) else {}
    return event_on("leave" if died else "arrive", who, **more)


def _to_exile(who: Involved, origin: dict[str, Any] | None) -> TriggerEvent:
    needs = (origin or {}).get("needs", ())
    if "card" in who.nouns and Tagged(ZONE_GRAVEYARD) in walk(who.filter):  # it says where they were
        return any_event(*[event_on(kind, who, needs=("to:exile",)) for kind in ("leave", "depart")])
    is_permanent = needs == ("from:battlefield",) or (origin is None and "card" not in who.nouns)
    return event_on("leave" if is_permanent else "arrive", who, **(origin or {}) | {"needs": (*needs, "to:exile")})


def _dealing(who: Involved, recipient: Involved | None) -> OnEvent:
    if recipient is None:
        return event_on("damage", who, batched="all" if who.several else "subject")
    aimed = [node.to for node in walk(who.filter) if isinstance(node, Linked) and node.attribute == "targets"]
    if aimed and isinstance(recipient.filter, Pronoun):  # "that creature" is the one that the spell targets
        recipient = Involved(all_of(Named("targets", Bound(SUBJECT)), aimed[0]), (recipient.filter.noun,))
    batched = "all" if recipient.several else "other" * who.several
    return event_on("damage", who, other=recipient.filter, other_nouns=recipient.nouns, batched=batched)


def _dealt(whom: Involved, kind: dict[str, Any]) -> OnEvent:
    batched = "all" if whom.several else "other"
    return OnEvent("damage", other=whom.filter, other_nouns=whom.nouns, batched=batched, **kind)


def _targeted(who: Involved, by: Involved) -> OnEvent:
    return event_on("target", who, other=by.filter, other_nouns=by.nouns)


def _counters(event: str, how_many: str, kind: str | None, who: Involved) -> OnEvent:
    needs = (*([f"counter:{kind}"] if kind else []), *(["last"] if how_many == "the last" else []))
    return event_on(event, who, needs=needs, each_point=how_many in ("a", "an"))


GRAMMAR.table("under", {"under your control": You(), "under an opponent 's control": Opponents()})
_IS = "(is | are)"
_doing("(enters | enter) [{tapped | untapped}] [<under>] [<moved_from>]", _entering)
_plainly("dies | die", "leave", "to:graveyard")
_plainly("(leaves | leave) the battlefield", "leave")
_doing("(leaves | leave) the battlefield without dying", lambda who: event_on("leave", who, lacks=("to:graveyard",)))
_doing(f"{_IS} put into <graveyard> [<moved_from>]", _to_graveyard)
_plainly(f"{_IS} exiled from the battlefield", "leave", "to:exile")
_plainly(f"{_IS} returned to (its owner 's | a player 's) hand [from the battlefield]", "leave", "to:hand")
_doing(
    "(leaves | leave) <graveyard>",
    lambda who, owner: event_on("depart", who, subject=owned(who.filter, owner), needs=("from:graveyard",)),
)
_plainly(f"{_IS} sacrificed", "sacrifice")
_plainly("(becomes | become) tapped", "tap")
_plainly("(becomes | become) untapped", "untap")
_plainly(f"{_IS} turned face up", "turn_face_up")
_plainly("becomes monstrous", "monstrous")
_plainly("explores", "explore")
_plainly("connives", "connive")
_plainly("phases in", "phase", "in")
_plainly("phases out", "phase", "out")
_plainly("mutates", "mutate")
_plainly("evolves", "evolve")
_plainly(f"{_IS} dealt excess damage", "excess")
_doing(f"{_IS} dealt excess non combat damage", lambda who: event_on("excess", who, lacks=(COMBAT_DAMAGE,)))
_doing(
    "{crews | saddles} <involved>",
    lambda who, verb, what: event_on(verb[:-1], who, other=what.filter, other_nouns=what.nouns),
)
_doing(
    f"{_IS} put into your hand from the battlefield",
    lambda who: event_on("leave", who, subject=owned(who.filter, (You(),)), needs=("to:hand",)),
)
_doing(f"{_IS} put into exile [<moved_from>]", _to_exile)
_plainly("becomes plotted", "plot")
_plainly(f"{_IS} milled", "mill")

_doing("explores <involved>", lambda who, card: event_on("explore", who, other=card.filter, other_nouns=card.nouns))
_doing("exploits <involved>", lambda who, prey: event_on("exploit", who, other=prey.filter, other_nouns=prey.nouns))
_doing(
    "becomes attached to <involved>",
    lambda who, host: event_on("attach", who, other=host.filter, other_nouns=host.nouns),
)
_doing(
    f"{_IS} returned to your hand from the battlefield",
    lambda who: event_on("leave", who, subject=owned(who.filter, (You(),)), needs=("to:hand",)),
)
_doing(
    f"{_IS} put into your hand from your graveyard",
    lambda who: event_on("depart", who, subject=owned(who.filter, (You(),)), needs=("from:graveyard", "to:hand")),
)
_doing(
    "(enters | enter) [<under>] without being played",
    lambda who, controller: event_on("enter", who, player=controller, lacks=("played",)),
)
_doing(
    "transforms into <involved>", lambda who, what: event_on("transform", who, subject=all_of(who.filter, what.filter))
)
_plainly("transforms [into ~]", "transform")
_doing("exploits a creature", lambda who: event_on("exploit", who, other_nouns=("creature",)))
_doing("(becomes | become) the target of <involved>", _targeted)
GRAMMAR.table(
    "damage_dealt",
    {
        "damage": {"needs": ()},
        "combat damage": {"needs": (COMBAT_DAMAGE,)},
        "non combat damage": {"lacks": (COMBAT_DAMAGE,)},
    },
)
_doing("(deals | deal) <damage_dealt> [to <involved>]", lambda who, kind, whom: replace(_dealing(who, whom), **kind))
_doing(f"{_IS} dealt <damage_dealt>", _dealt)
GRAMMAR.add("event", "<damage_dealt> is dealt to <involved>", lambda kind, whom: _dealt(whom, kind))

GRAMMAR.add("event", "<involved> <doings>", lambda who, doings: any_event(*[doing(who) for doing in doings]))
GRAMMAR.add("doings", "<doing>", lambda doing: (doing,))
GRAMMAR.add("doings", "<doing> [,] or <doing>", lambda *doings: doings)
GRAMMAR.add("doings", "<doing> , <doings>", lambda first, rest: (first, *rest) if len(rest) > 1 else None)
GRAMMAR.add("event", "you're dealt <damage_dealt>", lambda kind: _dealt(Involved(You()), kind))
_COUNTERS = "{a | an | one or more | the last} [<counter_kind>] (counter | counters)"
GRAMMAR.add("event", f"{_COUNTERS} {_IS} put on <involved>", lambda *parts: _counters("add_counters", *parts))
GRAMMAR.add("event", f"{_COUNTERS} {_IS} removed from <involved>", lambda *parts: _counters("remove_counters", *parts))
GRAMMAR.add(
    "event",
    f"you put {_COUNTERS} on <involved>",
    lambda *parts: replace(_counters("add_counters", *parts), player=You()),
)

GRAMMAR.add(
    "event",
    "the <ordinal> <counter_kind> counter is put on ~",
    lambda number, kind: Chapter((number,), kind),
)
GRAMMAR.add("event", "~ becomes level <count>", lambda level: OnEvent("level", This(), condition=amounting(level)))
GRAMMAR.table(
    "event",
    {
        "a spell or ability an opponent controls causes you to discard ~": OnEvent(
            "discard", This(), needs=("forced",)
        ),
        "the ring tempts you": OnEvent("tempt", player=You()),
        "players finish voting": OnEvent("vote"),
        "you unlock this door": OnEvent("unlock", This(), needs=(OWN_DOOR,)),
        "you fully unlock a room": OnEvent("unlock", player=You(), needs=("fully",), nouns=("room",)),
        "you get one or more <energy_symbol>": OnEvent("add_counters", You(), needs=(COUNTER_ENERGY,)),
        "a spell or ability you control counters a spell": OnEvent("counter", SPELLS, You(), nouns=("spell",)),
    },
)


def amounting(number: int) -> Condition:
    return Compare(BoundNumber(AMOUNT), "=", Number(number))


@GRAMMAR.rule("event", "<event> for the first time each turn")
def _first_time(event: TriggerEvent) -> TriggerEvent | None:
    return (
        replace(event, first_each_turn=True) if isinstance(event, OnEvent) and event.player in (None, You()) else None
    )


GRAMMAR.add("event", "<event> or <event>", any_event)
GRAMMAR.add("dealt_by", "by <involved>", _same)
GRAMMAR.add("dealt_by", "<dealt_by> or by <involved>", _either)
_doing(
    f"{_IS} dealt <damage_dealt> <dealt_by>",
    lambda whom, kind, source: replace(_dealt(whom, kind), subject=source.filter, nouns=source.nouns, batched=""),
)
_BY_AN_OPPONENT = "a spell or ability an opponent controls"


@GRAMMAR.rule("event", f"{_BY_AN_OPPONENT} causes <involved> to be put into your graveyard from the battlefield")
def _buried_by_an_opponent(what: Involved) -> OnEvent:
    return event_on("leave", what, subject=owned(what.filter, (You(),)), needs=("to:graveyard", "forced"))


GRAMMAR.add(
    "event",
    f"{_BY_AN_OPPONENT} destroys <involved>",
    lambda what: event_on("leave", what, needs=("by:destroy", "forced")),
)
GRAMMAR.add(
    "event",
    f"{_BY_AN_OPPONENT} causes you to discard <involved>",
    lambda what: event_on("discard", what, player=You(), needs=("forced",)),
)
GRAMMAR.add("event", "<involved> is cast", lambda what: event_on("cast", what))


@GRAMMAR.rule("event", "<event> except the first one they draw in each of their draw steps")
def _but_for_the_turn(event: TriggerEvent) -> TriggerEvent | None:
    return (
        replace(event, lacks=(*event.lacks, TURN_BASED))
        if isinstance(event, OnEvent) and event.kind == "draw"
        else None
    )


# When it happens

GRAMMAR.table(
    "meanwhile",
    {
        "during your turn": YOUR_TURN,
        "during (an | each) opponent 's turn": Negation(YOUR_TURN),
        "during your main phase": Conjunction((YOUR_TURN, InPhase(("main1", "main2")))),
    },
)
GRAMMAR.add("meanwhile", "while <condition>", _same)


@GRAMMAR.rule("event", "<event> <meanwhile>")
def _only_then(event: TriggerEvent, condition: Condition) -> TriggerEvent | None:
    if not isinstance(event, OnEvent):
        parts = [part for part in alternatives(event) if isinstance(part, OnEvent)]
        # With two subjects, the words might be said of the second alone.
        is_one_clause = len(parts) == len(alternatives(event)) and len({(it.subject, it.player) for it in parts}) == 1
        return any_event(*filter(None, [_only_then(part, condition) for part in parts])) if is_one_clause else None
    both = condition if event.condition is None else Conjunction((event.condition, condition))
    return replace(event, condition=both)


# Whole triggers, and states

GRAMMAR.terminal("word", lambda word: None if word in (",", ".", ":", "—") else word)
GRAMMAR.add("words", "<word>", _same)
GRAMMAR.add("words", "<words> <word>", lambda words, word: f"{words} {word}" if words.count(" ") < 24 else None)


GRAMMAR.add("trigger", "(when | whenever) <event>", _same)
GRAMMAR.add("trigger", "<trigger> (and | or) <trigger>", lambda *events: any_event(*events))


@GRAMMAR.rule("trigger", "(when | whenever) <words>", fallback=True)
def _state(words: str) -> TriggerEvent | None:
    condition = GRAMMAR.parse("condition", words.split()) if _A_STATE.match(words) else None
    return None if condition is None else StateHolds(condition)


GRAMMAR.add(
    "limit",
    "this ability triggers only {once | twice} each turn",
    lambda times: (TimesEachTurn(1 if times == "once" else 2),),
)


_plainly(f"{_IS} tapped for mana", "tap", "for mana")
_plainly("fights | fight", "fight")
_plainly("becomes crewed", "crewed")
_plainly("becomes saddled", "saddled")
_doing(f"{_IS} put into a library from anywhere", lambda who: event_on("arrive", who, needs=("to:library",)))
_doing(
    f"{_IS} returned to your hand",
    lambda who: event_on("leave", who, subject=owned(who.filter, (You(),)), needs=("to:hand",)),
)
_doing(
    "(deals | deal) <comparison> <damage_dealt> to <involved>",
    lambda who, how, kind, whom: replace(_dealing(who, whom), condition=Compare(BoundNumber(AMOUNT), *how), **kind),
)
GRAMMAR.table("meanwhile", {"during their turn": Fits(Bound(PLAYER), ActivePlayer())})


_doing(
    f"{_IS} exiled under your opponents ' control",
    lambda who: event_on(
        "leave", who, subject=all_of(who.filter, Belonging("controller", Opponents())), needs=("to:exile",)
    ),
)
