"""What narrows an event: where things came from, how many there were, and an "if" that only the event can settle."""

from typing import Any

from msgspec.structs import replace

from ......model.amounts import ONE, Arithmetic, Count, Number, Stat
from ......model.conditions import Compare, Condition, Conjunction, Disjunction, Exists, Negation, Where
from ......model.expressions import walk
from ......model.filters import Belonging, Bound, Candidate, Filter, Not, Opponents, Tagged, This, You, all_of
from ....costs.optional_payments import MayPay
from ....effects.flow import Unless
from ....effects.moving import Sacrifice
from ....language.abilities import TriggerEvent
from ....language.cost_parts import ManaCostOf
from ....language.nouns import BATTLEFIELD, PLAYERS, SPELLS, Description, Pronoun, or_their_planeswalker
from ....language.tags import STATE_ATTACKING, STATE_TRANSFORMED
from ....state.abilities.cast_conditions import CastFrom
from ....state.abilities.trigger_conditions import (
    BY_TAPPING,
    COMBAT_DAMAGE,
    PLAYER,
    SUBJECT,
    TURN_BASED,
    OnEvent,
    any_event,
)
from ....state.abilities.watching import Concerned, Underwent, Watched
from ....state.objects.history import ThisTurn
from ....state.objects.queries import ActivePlayer, CameFrom, Fits, InPhase, Linked
from ...grammar import GRAMMAR
from ..combat.events import RICHEST
from .events import NOT_TOKEN, YOUR_TURN, Doing, Involved, event_on, owned
from .players import Acting, spells_of

_THEM = Bound(SUBJECT)

# Several places, and several things at a time
GRAMMAR.table(
    "left_place",
    {
        "graveyards": ("graveyard", None),
        "the battlefield": ("battlefield", None),
        **{f"your {zone}": (zone, You()) for zone in ("hand", "library", "graveyard")},
    },
)
GRAMMAR.add("left_places", "<left_place> (or | and/or) <left_place>", lambda *places: places)
GRAMMAR.add(
    "left_places",
    "your {hand | library} or {hand | library}",
    lambda *zones: tuple([(zone, You()) for zone in zones]),
)
GRAMMAR.table("put_into", {"exile": ("exile", None), "your graveyard": ("graveyard", You())})


@GRAMMAR.rule("doing", "(is | are) put into <put_into> from <left_places>")
def _put_from_either(to: tuple[str, Filter | None], places: tuple[tuple[str, Filter | None], ...]) -> Doing:
    def event(who: Involved, zone: str, owner: Filter | None) -> OnEvent:
        subject = owned(who.filter, (owner or to[1],))
        kind = {"battlefield": "leave", "graveyard": "depart"}.get(zone, "arrive")  # these two look back (603.10a)
        return event_on(kind, who, subject=subject, needs=(f"from:{zone}", f"to:{to[0]}"))

    return lambda who: any_event(*[event(who, *place) for place in places])


def _plainly(pattern: str, kind: str, *needs: str) -> None:
    GRAMMAR.add("doing", pattern, lambda: lambda who: event_on(kind, who, needs=needs))


_plainly("phase out", "phase", "out")
_plainly("are returned to hand", "leave", "to:hand")
_plainly("is put into the command zone from anywhere", "arrive", "to:command")
GRAMMAR.add(
    "doing",
    "dies or is put into the command zone",
    lambda: lambda who: any_event(*[event_on("leave", who, needs=(f"to:{to}",)) for to in ("graveyard", "command")]),
)
GRAMMAR.add("event", "<event> , or <event> , or <event>", any_event)
GRAMMAR.add(
    "doing",
    "enters transformed",
    lambda: lambda who: event_on("enter", who, condition=Fits(_THEM, Tagged(STATE_TRANSFORMED))),
)
GRAMMAR.add(
    "doing",
    "attacks or enters attacking",
    lambda: (
        lambda who: any_event(
            event_on("attack", who), event_on("enter", who, condition=Fits(_THEM, Tagged(STATE_ATTACKING)))
        )
    ),
)
GRAMMAR.add(
    "event",
    "one or more <counter_kind> counters are put on <description>",
    lambda kind, group: (
        OnEvent("add_counters", group.filter, needs=(f"counter:{kind}",), batched="all", nouns=group.nouns)
        if group.plural
        else None
    ),
    fallback=True,
)
GRAMMAR.add(
    "event",
    "your opponents are dealt <damage_dealt>",
    lambda kind: OnEvent("damage", other=Opponents(), batched="all", **kind),
)
GRAMMAR.add(
    "acting",
    "(tap | taps) one or more untapped <described>",
    lambda kind: lambda who: OnEvent("tap", kind.filter, who, batched="all", nouns=kind.nouns),
)

# So much damage
GRAMMAR.add(
    "doing",
    "deals <count> or more <damage_dealt>",
    lambda least, kind: lambda who: event_on("damage", who, batched="subject", at_least=least, **kind),
)


@GRAMMAR.rule("doing", "is dealt <count> or more <damage_dealt> [{by a single source}]")
def _dealt_so_much(least: int, kind: dict[str, Any], single: str | None) -> Doing:
    batched = "" if single else "other"
    return lambda whom: OnEvent(
        "damage", other=whom.filter, other_nouns=whom.nouns, batched=batched, at_least=least, **kind
    )


# Spells by their place in the turn


@GRAMMAR.rule(
    "acting",
    "(cast | casts) (a | an) <spell_fact> other than (your | the) first <spell_fact> [they cast | that player casts]"
    " each turn",
)
def _after_the_first(fact: str, again: str) -> Acting | None:
    later = Compare(ThisTurn(fact, Bound(PLAYER)), ">", ONE)
    return (
        (lambda who: OnEvent("cast", spells_of(fact), who, nouns=("spell",), condition=later))
        if fact == again
        else None
    )


GRAMMAR.add(
    "event",
    "you cast a spell during your turn other than your first spell that turn",
    lambda: OnEvent(
        "cast",
        None,
        You(),
        nouns=("spell",),
        condition=Conjunction((YOUR_TURN, Compare(ThisTurn("spells_cast", You()), ">", ONE))),
    ),
)
GRAMMAR.add(
    "event",
    "the <ordinal> <spell_fact> of a turn is cast",
    lambda n, fact: OnEvent(
        "cast", spells_of(fact), PLAYERS, nouns=("spell",), condition=Compare(ThisTurn(fact, PLAYERS), "=", Number(n))
    ),
)
GRAMMAR.add(
    "acting",
    "cast a spell using teamwork",
    lambda: lambda who: OnEvent("cast", None, who, needs=("paid:teamwork",), nouns=("spell",)),
)
GRAMMAR.add(
    "acting",
    "draws their <ordinal> card during their turn",
    lambda n: (
        lambda who: OnEvent(
            "draw", player=who, needs=(f"nth:{n}",), nouns=("card",), condition=Fits(Bound(PLAYER), ActivePlayer())
        )
    ),
)

# Abilities that are activated
_KEYWORD = "{eternalize | embalm | outlast | equip | unearth}"


def _activation(who: Filter, **keys: Any) -> OnEvent:
    return OnEvent("activate", player=who, other_nouns=("ability",), **keys)


GRAMMAR.add(
    "acting",
    f"activate (a | an) {_KEYWORD} or {_KEYWORD} ability",
    lambda *names: lambda who: any_event(*[_activation(who, needs=(f"keyword:{name}",)) for name in names]),
)
GRAMMAR.add(
    "acting",
    f"activate ~ 's {_KEYWORD} ability",
    lambda name: lambda who: _activation(who, subject=This(), needs=(f"keyword:{name}",)),
)


@GRAMMAR.rule("acting", "activate an ability <quality>")
def _aimed_activation(quality: Filter) -> Acting | None:
    is_of_targets = any(isinstance(node, Linked) and node.attribute == "targets" for node in walk(quality))
    return (lambda who: _activation(who, other=quality)) if is_of_targets else None


# Upkeep costs
GRAMMAR.table(
    "event",
    {
        "you pay ~ 's cumulative upkeep": OnEvent("upkeep_paid", This(), You()),
        "a player doesn't pay ~ 's cumulative upkeep": OnEvent("upkeep_unpaid", This(), PLAYERS),
    },
)

# Attacking
_YOUR_ATTACKERS = all_of(BATTLEFIELD, Tagged(STATE_ATTACKING), Belonging("controller", You()))
GRAMMAR.add(
    "event",
    "you attack with creatures with total <statistic> <comparison>",
    lambda what, how: OnEvent(
        "attack", Belonging("controller", You()), batched="all", condition=Compare(Stat(what, _YOUR_ATTACKERS), *how)
    ),
)
GRAMMAR.add(
    "event",
    "you attack with ~ and another <described>",
    lambda kind: OnEvent("attack", This(), condition=Exists(all_of(_YOUR_ATTACKERS, kind.filter, Not(This())))),
)
_AT_YOU = Linked("attacking", or_their_planeswalker(You()))
GRAMMAR.add(
    "statement",
    "<how_much> of those creatures are attacking you and/or planeswalkers you control",
    lambda how: Compare(Count(all_of(_THEM, _AT_YOU)), *how),
)
GRAMMAR.add(
    "statement",
    "<being> attacking the player with the most life or tied for most life",
    lambda it: Fits(it, Linked("attacking", RICHEST)),
)

# An "if" that is part of the event. One that gives a word rules out the events that have such a note.
GRAMMAR.table("leave_declared", {"it didn't die": "to:graveyard", "it wasn't sacrificed": "by:sacrifice"})
GRAMMAR.table("tap_declared", {"it isn't being declared as an attacker": "to attack"})


def _first_time(event: OnEvent, words: str) -> Condition:
    return Negation(Fits(_THEM, Underwent(Watched(event, words), words)))


@GRAMMAR.rule(
    "add_counters_declared", "it's the first time [<counter_kind>] counters have been put on that <noun> this turn"
)
def _first_counters(kind: str | None, _: object) -> Condition:
    event = OnEvent("add_counters", Concerned(), needs=(f"counter:{kind}",) * bool(kind))
    return _first_time(event, " ".join(filter(None, ("got", kind, "counters"))))


GRAMMAR.add(
    "tap_declared",
    "it's the first time that <noun> has become tapped this turn",
    lambda _: _first_time(OnEvent("tap", Concerned()), "became tapped"),
)


@GRAMMAR.rule(
    "statement", "one or more of <objects> entered from {a graveyard | exile} or was cast from {a graveyard | exile}"
)
def _came_from(them: Filter, place: str, again: str) -> Condition | None:
    zones = (place.removeprefix("a "),)
    came = Disjunction((Exists(all_of(them, CameFrom("came_from", zones))), CastFrom(zones, them)))
    return came if place == again else None


# Totals of this turn
GRAMMAR.add(
    "deed",
    "(was | were) dealt <how_much> combat damage this turn",
    lambda how: (
        lambda who: Compare(
            Watched(OnEvent("damage", other=You(), needs=(COMBAT_DAMAGE,)), "combat damage taken", who, total=True),
            *how,
        )
    ),
)
GRAMMAR.add(
    "deed",
    "had <how_much> cards put into (your | their) graveyard from anywhere this turn",
    lambda how: (
        lambda who: Compare(
            Watched(OnEvent("arrive", owned(NOT_TOKEN, (You(),)), needs=("to:graveyard",)), "cards buried", who), *how
        )
    ),
)
GRAMMAR.add(
    "statement",
    "a <counter_kind> counter was put on (a | an) <core> under your control this turn",
    lambda kind, what: Compare(
        Watched(
            OnEvent("add_counters", all_of(what.filter, Belonging("controller", You())), needs=(f"counter:{kind}",)),
            f"{kind} counters on [{what.filter}]",
        ),
        ">=",
        ONE,
    ),
)


GRAMMAR.add(
    "effect",
    "sacrifice ~ unless you pay its mana cost",
    lambda: Unless(Sacrifice(This()), You(), MayPay((ManaCostOf(This()),))),
)
GRAMMAR.add(
    "statement",
    "<how_much> damage was dealt to <here> it this turn",
    lambda how, at: Compare(
        Arithmetic(
            "greatest",
            (Watched(OnEvent("damage", other=Pronoun(at)), "damage to it", total=True), Stat("damage", Pronoun(at))),
        ),
        *how,
    ),
)
GRAMMAR.table(
    "statement",
    {
        "you cast it during your main phase": Conjunction((CastFrom(), YOUR_TURN, InPhase(("main1", "main2")))),
    },
)


@GRAMMAR.rule("statement", "you control each <description> with the greatest <statistic>")
def _controls_all_the_greatest(kind: Description, what: str) -> Condition:
    greatest = Where(Compare(Stat(what, Candidate()), "=", Stat(what, kind.filter, "greatest")))
    return Fits(all_of(kind.filter, greatest), Belonging("controller", You()))


GRAMMAR.add(
    "attack_declared",
    "(a | an) <core> and (a | an) <core> attacked this combat",
    lambda *kinds: Conjunction(tuple([Exists(all_of(Tagged(STATE_ATTACKING), kind.filter)) for kind in kinds])),
)
GRAMMAR.table(
    "event",
    {
        "a spell you've cast is countered": OnEvent(
            "counter", all_of(SPELLS, NOT_TOKEN, Belonging("controller", You())), nouns=("spell",)
        ),
        "a spell or ability causes a player to shuffle their library": OnEvent("shuffle", player=PLAYERS),
        "you solve a case": OnEvent("solved", player=You()),
        "you draw your first card during each of your draw steps": OnEvent(
            "draw", player=You(), needs=(TURN_BASED,), nouns=("card",)
        ),
        "an opponent attacks another one of your opponents": OnEvent(
            "attack_with", player=Opponents(), other=Opponents(), batched="other", other_nouns=("player",)
        ),
    },
)
GRAMMAR.add(
    "event",
    "the final chapter ability of (a | an) <description> resolves",
    lambda sagas: OnEvent("final_chapter", sagas.filter, nouns=sagas.nouns),
)


@GRAMMAR.rule("event", "<event> for the first time during each of your turns")
def _first_in_your_turn(event: TriggerEvent) -> TriggerEvent | None:
    if not isinstance(event, OnEvent) or event.subject != This() or event.condition:
        return None
    return replace(event, first_each_turn=True, condition=YOUR_TURN)


GRAMMAR.add("tapless_ability", "(a | an) <core> 's ability", lambda kind: Involved(kind.filter, kind.nouns))
GRAMMAR.add("tapless_ability", "an ability of <involved>", lambda source: source)


@GRAMMAR.rule("acting", "activates <tapless_ability> without <tap_symbol> in its activation cost")
def _activates_without_tapping(source: Involved, _: bool) -> Acting:
    kinds = ("activate", "activate_mana")
    return lambda who: any_event(*[event_on(kind, source, player=who, lacks=(BY_TAPPING,)) for kind in kinds])


GRAMMAR.add(
    "doing",
    "becomes unattached from a permanent",
    lambda: lambda who: event_on("unattach", who, other_nouns=("permanent",)),
)
