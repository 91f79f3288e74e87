"""Trigger events in which a player does something."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ......model.amounts import Amount, Arithmetic, BoundNumber, Number
from ......model.conditions import ALWAYS, Compare, Condition, Conjunction, Disjunction, Exists, Negation
from ......model.expressions import walk
from ......model.filters import Bound, Filter, Not, Opponents, Tagged, You, any_of
from .....common.parser import Tokens
from ....events.stack_entries import LoyaltyAbility
from ....language.abilities import TriggerEvent
from ....language.nouns import PLAYERS, Placeholder
from ....state.abilities.trigger_conditions import AMOUNT, OTHER, PLAYER, SUBJECT, OnEvent, alternatives, any_event
from ....state.abilities.watching import Watched
from ....state.objects.history import ThisTurn
from ....state.objects.queries import ActivePlayer, Fits
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as
from .events import YOUR_TURN, Involved, amounting, event_on

Acting = Callable[[Filter], TriggerEvent]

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
        "give a gift": ("gift",),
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
    keys = {"player": who, "batched": "player" * what.several, **(origin or {})}
    return any_event(*[event_on(each, what, **keys) for each in verbs])


def _plays(who: Filter, what: Involved, origin: dict[str, Any] | None) -> TriggerEvent:
    """To play a card is to play it as a land or to cast it."""
    kinds = ("play_land",) if "land" in what.nouns or "card" not in what.nouns else ("play_land", "cast")
    return any_event(*[event_on(kind, what, player=who, **origin or {}) for kind in kinds])


def spells_of(fact: str) -> Filter | None:
    """Return what a spell must be to add to one of this turn's counts."""
    kind = fact.partition(":")[2]
    if kind in tuple("WUBRG"):
        return Tagged(f"color:{kind}")
    types = [Tagged(f"type:{name}") for name in kind.removeprefix("non").split("_or_")]
    return None if not kind else Not(types[0]) if kind.startswith("non") else any_of(*types)


def _nth_spell(who: Filter, number: int, fact: str, turn: str) -> OnEvent:
    spell = spells_of(fact)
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
_acting("(cast | casts) a kicked spell", lambda who: OnEvent("cast", None, who, needs=("kicked",), nouns=("spell",)))
_acting(
    "{win | wins | lose | loses} a coin flip",
    lambda who, verb: OnEvent("flip", player=who, condition=amounting(int(verb.startswith("win")))),
)
_acting("(play | plays) a land", lambda who: OnEvent("play_land", player=who, nouns=("land",)))
_acting("(play | plays) <involved> [<moved_from>]", _plays)
_acting(
    "draw <involved> as your first card this turn",
    lambda who, card: OnEvent("draw", card.filter, who, needs=("nth:1",), nouns=card.nouns or ("card",)),
)
_acting(
    "(remove | removes) the last <counter_kind> counter from <involved>",
    lambda who, kind, what: event_on("remove_counters", what, player=who, needs=(f"counter:{kind}", "last")),
)
_acting("(untap | untaps) <involved>", lambda who, what: event_on("untap", what, player=who))
_acting("(tap | taps) an untapped <described>", lambda who, kind: OnEvent("tap", kind.filter, who, nouns=kind.nouns))
_acting("(tap | taps) <involved> for mana", lambda who, what: event_on("tap", what, player=who, needs=("for mana",)))
_acting(
    "(activate | activates) an ability [of <involved>] that isn't a mana ability",
    lambda who, of: OnEvent("activate", of and of.filter, who, other_nouns=("ability",), nouns=of.nouns if of else ()),
)
GRAMMAR.add("event", "<agent> <acting>", lambda who, acting: acting(who))


@GRAMMAR.rule("event", "<agent> <acting> or <acting>")
def _either_act(who: Filter, one: Acting, other: Acting) -> TriggerEvent:
    """In "play a land or cast a spell from exile", the place goes with both."""
    first, last = one(who), other(who)
    if isinstance(first, OnEvent) and isinstance(last, OnEvent) and (first.kind, last.kind) == ("play_land", "cast"):
        needs, lacks = ([note for note in notes if note.startswith("from:")] for notes in (last.needs, last.lacks))
        if not (first.needs or first.lacks):
            whose = first.condition or (last.condition if needs else None)
            first = replace(first, needs=tuple(needs), lacks=tuple(lacks), condition=whose)
    return any_event(first, last)


@GRAMMAR.rule("event", "one or more {players | opponents} <acting>")
def _any_of_them(who: str, acting: Acting) -> TriggerEvent:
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


GRAMMAR.table(
    "player_act",
    {"forage": ("forage",), "give a gift": ("gift",), "manifest dread": ("manifest dread",), "airbend": ("airbend",)},
)
_acting("(win a clash | clash and win)", lambda who: OnEvent("clash", player=who, condition=amounting(1)))
_acting("(kick | kicks) a spell", lambda who: OnEvent("cast", None, who, needs=("paid:kicker",), nouns=("spell",)))
_acting("(put | puts) <involved> onto the battlefield", lambda who, what: event_on("enter", what, player=who))
_acting("(turn | turns) <involved> face up", lambda who, what: event_on("turn_face_up", what, player=who))
_acting(
    "(draw | draws) (your | their) <ordinal> or <ordinal> card each turn",
    lambda who, *numbers: any_event(
        *[OnEvent("draw", None, who, needs=(f"nth:{n}",), nouns=("card",)) for n in numbers]
    ),
)
_acting(
    "{gain | gains | lose | loses} life for the first time during each of (your | their) turns",
    lambda who, verb: OnEvent(
        f"{verb[:4]}_life", player=who, needs=("nth:1",), condition=Fits(Bound(PLAYER), ActivePlayer())
    ),
)
_acting(
    "(activate | activates) (a | an) {boast | exhaust | ninjutsu | power-up} ability",
    lambda who, keyword: OnEvent("activate", player=who, needs=(f"keyword:{keyword}",), other_nouns=("ability",)),
)


@GRAMMAR.rule("acting", "expend <count>")
def _expend(total: int) -> Callable[[Filter], TriggerEvent]:
    """700.14."""
    before = Watched(OnEvent("spend", player=You()), "spent mana to cast spells", total=True)
    after = Arithmetic("sum", (before, BoundNumber(AMOUNT)))
    passing = Conjunction((Compare(before, "<", Number(total)), Compare(after, ">=", Number(total))))
    return lambda who: OnEvent("spend", player=who, condition=passing)


GRAMMAR.table("each_turn", {"each turn": ALWAYS})
GRAMMAR.table("each_turn", {"during (each of your turns | their turn)": Fits(Bound(PLAYER), ActivePlayer())})


def _earlier_spells(words: Tokens) -> tuple[OnEvent, Amount] | None:
    """Return the casting of a kind of spell, and how many of that kind its player had cast before it this turn."""
    event = read_as("event", ("you", "cast", "a", *words))
    if not isinstance(event, OnEvent) or any(isinstance(node, Placeholder) for node in walk(event)):
        return None
    return event, Watched(event, f"cast {spell_out(words)}", Bound(PLAYER))


@GRAMMAR.rule("acting", "(cast | casts) (your | their) <ordinal> <some_words> <each_turn>")
def _nth_of_any_kind(number: int, words: Tokens, when: Condition) -> Callable[[Filter], TriggerEvent] | None:
    if (found := _earlier_spells(words)) is None:
        return None
    event, earlier = found
    counted = Compare(earlier, "=", Number(number - 1))
    return lambda who: replace(event, player=who, condition=counted if when == ALWAYS else Conjunction((counted, when)))


@GRAMMAR.rule("nth_spell", "the <ordinal> <some_words>")
def _is_nth(number: int, words: Tokens) -> Condition | None:
    found = None if "," in words else _earlier_spells(words)
    if found is None or found[0].subject is None or found[0].needs or found[0].lacks:
        return None
    return Conjunction((Fits(Bound(SUBJECT), found[0].subject), Compare(found[1], "=", Number(number - 1))))


GRAMMAR.add("nth_spells", "<nth_spell>", lambda condition: condition)
GRAMMAR.add("nth_spells", "<nth_spells> , [or] <nth_spell>", lambda *parts: Disjunction(parts))
GRAMMAR.add("cast_declared", "(it's | it was) <nth_spells> (you've | you) cast this turn", lambda condition: condition)
