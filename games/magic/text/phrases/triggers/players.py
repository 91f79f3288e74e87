"""Trigger events in which a player does something."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ......model.amounts import Number
from ......model.conditions import Compare, Conjunction, Exists, Negation
from ......model.filters import Bound, Filter, Not, Opponents, Tagged, This, any_of
from ....events.stack_entries import LoyaltyAbility
from ....language.abilities import TriggerEvent
from ....language.nouns import PLAYERS
from ....state.abilities.trigger_conditions import OTHER, PLAYER, OnEvent, alternatives, any_event
from ....state.objects.history import ThisTurn
from ...grammar import GRAMMAR
from .events import YOUR_TURN, Involved, amounting, event_on

GRAMMAR.table(
    "player_verb",
    {
        "cast | casts": "cast",
        "copy | copies": "copy",
        "discard | discards": "discard",
        "cycle | cycles": "cycle",
        "sacrifice | sacrifices": "sacrifice",
        "draw | draws": "draw",
        "mill | mills": "mill",
        "create | creates": "create",
    },
)
GRAMMAR.table(
    "player_act",
    {
        "(gain | gains) life": ("gain_life",),
        "(lose | loses) life": ("lose_life",),
        "gain or lose life": ("gain_life", "lose_life"),
        "scry | scries": ("scry",),
        "surveil | surveils": ("surveil",),
        "scry or surveil": ("scry", "surveil"),
        "proliferate": ("proliferate",),
        "investigate": ("investigate",),
        "(commit | commits) a crime": ("crime",),
        "(search | searches) (your | their) library": ("search",),
        "(shuffle | shuffles) (your | their) library": ("shuffle",),
        "(roll | rolls) (one or more dice | a die)": ("roll",),
        "clash": ("clash",),
        "collect evidence": ("evidence",),
        "(pay | pays) life": ("pay_life",),
        "discover": ("discover",),
        "foretell a card": ("foretell",),
        "(become | becomes) the monarch": ("monarch",),
        "loses the game": ("lose_game",),
    },
)


def _acting(pattern: str, build: Callable[..., TriggerEvent]) -> None:
    """Add a verb phrase. `build` takes the player, then the pattern's values."""
    GRAMMAR.add("acting", pattern, lambda *values: lambda who: build(who, *values))


def _verbs(who: Filter, verb: str, second: str | None, what: Involved, origin: dict[str, Any] | None) -> TriggerEvent:
    # A card that is cycled is discarded too, and "cycle or discard" triggers only once for it (CR 702.29d).
    verbs = ["discard"] if {verb, second} == {"cycle", "discard"} else [verb, *([second] if second else [])]
    return any_event(*[event_on(each, what, player=who, **origin or {}) for each in verbs])


def _plays(who: Filter, what: Involved, origin: dict[str, Any] | None) -> TriggerEvent:
    """To play a card is to play it as a land or to cast it."""
    kinds = ("play_land",) if "land" in what.nouns or "card" not in what.nouns else ("play_land", "cast")
    return any_event(*[event_on(kind, what, player=who, **origin or {}) for kind in kinds])


def _nth_spell(who: Filter, number: int, fact: str, turn: str) -> OnEvent:
    kind = fact.partition(":")[2]
    types = [Tagged(f"type:{name}") for name in kind.removeprefix("non").split("_or_")]
    spell = None if not kind else Not(types[0]) if kind.startswith("non") else any_of(*types)
    counted = Compare(ThisTurn(fact, Bound(PLAYER)), "=", Number(number))
    condition = Conjunction((counted, Negation(YOUR_TURN))) if "opponent" in turn else counted
    return OnEvent("cast", spell, who, nouns=("spell",), condition=condition)


_acting("<player_verb> [or <player_verb>] <involved> [<moved_from>]", _verbs)
_acting("<player_act>", lambda who, kinds: any_event(*[OnEvent(kind, player=who) for kind in kinds]))
_acting(
    "{gain | gains | lose | loses} life for the first time each turn",
    lambda who, verb: OnEvent(f"{verb[:4]}_life", player=who, needs=("nth:1",)),
)
_acting(
    "(draw | draws) (your | their) <ordinal> card (each | in a) turn",
    lambda who, number: OnEvent("draw", player=who, needs=(f"nth:{number}",), nouns=("card",)),
)
_acting(
    "(cast | casts) (your | their) <ordinal> <spell_fact> {each turn | in a turn | during each opponent 's turn}",
    _nth_spell,
)
_acting(
    "(cast | casts) a kicked spell", lambda who: OnEvent("cast", None, who, needs=("paid:kicker",), nouns=("spell",))
)
_acting(
    "{win | wins | lose | loses} a coin flip",
    lambda who, verb: OnEvent("flip", player=who, condition=amounting(int(verb.startswith("win")))),
)
_acting("(play | plays) a land", lambda who: OnEvent("play_land", player=who, nouns=("land",)))
_acting("(play | plays) <involved> [<moved_from>]", _plays)
_acting(
    "draw ~ as your first card this turn", lambda who: OnEvent("draw", This(), who, needs=("nth:1",), nouns=("card",))
)
_acting(
    "(remove | removes) the last <counter_kind> counter from <involved>",
    lambda who, kind, what: event_on("remove_counters", what, player=who, needs=(f"counter:{kind}", "last")),
)
_acting("(tap | taps) an untapped <described>", lambda who, kind: OnEvent("tap", kind.filter, who, nouns=kind.nouns))
_acting("(tap | taps) <involved> for mana", lambda who, what: event_on("tap", what, player=who, needs=("for mana",)))
_acting(
    "(activate | activates) an ability [of <involved>] that isn't a mana ability",
    lambda who, of: OnEvent("activate", of and of.filter, who, other_nouns=("ability",), nouns=of.nouns if of else ()),
)
GRAMMAR.add("event", "<agent> <acting>", lambda who, acting: acting(who))
GRAMMAR.add("event", "<agent> <acting> or <acting>", lambda who, one, other: any_event(one(who), other(who)))


@GRAMMAR.rule("event", "one or more {players | opponents} <acting>")
def _any_of_them(who: str, acting: Callable[[Filter], TriggerEvent]) -> TriggerEvent:
    events = alternatives(acting(PLAYERS if who == "players" else Opponents()))
    return any_event(*[replace(event, batched="all") for event in events if isinstance(event, OnEvent)])


@GRAMMAR.rule("acting", "(activate | activates) (an | a {loyalty}) ability [of <involved>]")
def _activates(loyalty: str | None, of: Involved | None) -> Callable[[Filter], TriggerEvent]:
    keys: dict[str, Any] = {"subject": of and of.filter, "nouns": of.nouns if of else (), "other_nouns": ("ability",)}
    if loyalty:
        return lambda who: OnEvent("activate", player=who, other=LoyaltyAbility(), **keys)
    return lambda who: any_event(*[OnEvent(kind, player=who, **keys) for kind in ("activate", "activate_mana")])


GRAMMAR.add("event", "an ability of <involved> is activated", lambda of: _activates(None, of)(PLAYERS))
GRAMMAR.table("statement", {"(it isn't | it's not) a mana ability": Exists(Bound(OTHER))})
GRAMMAR.add(
    "event",
    "<agent> <acting> , <acting> , or <acting>",
    lambda who, *actings: any_event(*[acting(who) for acting in actings]),
)
