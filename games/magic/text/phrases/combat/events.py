"""Trigger events of combat: attacking and blocking (508.3, 509.3)."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ......model.amounts import Count, Number, Stat
from ......model.conditions import Compare, Condition, Conjunction, Where
from ......model.filters import (
    Belonging,
    Bound,
    Candidate,
    Filter,
    Named,
    Not,
    Opponents,
    Tagged,
    You,
    all_of,
)
from ....language.abilities import Keyword, TriggerEvent
from ....language.nouns import BATTLEFIELD, PERSONS, Description, Pronoun
from ....language.tags import STATE_ATTACKING, STATE_COMMANDER, ZONE_PLAYER
from ....state.abilities.trigger_conditions import OTHER, SUBJECT, OnEvent, any_event
from ....state.objects.queries import COMBAT, Fits, InPhase, Linked
from ...grammar import GRAMMAR
from ..triggers.events import Involved, event_on

_ATTACKERS = all_of(BATTLEFIELD, Tagged(STATE_ATTACKING))
_PLAYERS = Tagged(ZONE_PLAYER)
RICHEST = all_of(
    _PLAYERS,
    Where(
        Compare(Stat("life", Candidate()), ">=", Stat("life", all_of(_PLAYERS, Not(Tagged("state:lost"))), "greatest"))
    ),
)


def _doing(pattern: str, build: Callable[..., TriggerEvent]) -> None:
    """Add a verb phrase. `build` takes its subject, then the pattern's values."""
    GRAMMAR.add("doing", pattern, lambda *values: lambda who: build(who, *values))


def _between(kind: str, who: Involved, other: Involved | None, **more: Any) -> OnEvent:
    """An event that happens to each pair. It triggers once for each creature, unless the words single out the other."""
    if other is None:
        return event_on(kind, who, batched="all" if who.several else "subject", **more)
    batched = ("all" if who.several else "subject") if other.several else "other" * who.several
    return event_on(kind, who, other=other.filter, other_nouns=other.nouns, batched=batched, **more)


def _number(objects: Filter, comparison: str, number: int) -> Condition:
    return Compare(Count(objects), comparison, Number(number))


GRAMMAR.table(
    "one_involved",
    {
        "your commander": Involved(all_of(Tagged(STATE_COMMANDER), Belonging("owner", You())), ("creature",)),
        "the player with the most life or tied for most life": Involved(RICHEST, ("player",)),
    },
)
GRAMMAR.table(
    "meanwhile", {"during combat": InPhase(COMBAT), "during the declare attackers step": InPhase(COMBAT[1:2])}
)
GRAMMAR.table("meanwhile", {"while saddled": Fits(Bound(SUBJECT), Tagged("state:saddled"))})

# Attacking


def _attacking(who: Involved, whom: Involved | None) -> OnEvent:
    if isinstance(who.filter, Pronoun) and who.filter.noun in ("they", "player"):
        return _attacks_with(Pronoun(who.filter.place, "player", None), whom, None)
    is_player = PERSONS.issuperset(who.nouns) if who.nouns else who.filter in (You(), Opponents())
    is_player = is_player or _PLAYERS in getattr(who.filter, "parts", ())
    return _attacks_with(who.filter, whom, None) if is_player else _between("attack", who, whom)


_doing("(attacks | attack) [<involved>]", _attacking)
_doing("attacks alone", lambda who: event_on("attack", who, condition=_number(_ATTACKERS, "=", 1)))
_doing(
    "(attacks | attack) [<involved>] and (isn't | aren't) blocked",
    lambda who, whom: _between("unblocked", who, whom),
)
GRAMMAR.add("so_many", "<count> or more | at least <count>", lambda first, second: (">=", first or second))
GRAMMAR.add("so_many", "exactly <count>", lambda number: ("=", number))


def _attacks_with(player: Filter, whom: Involved | None, kind: Involved | None, *enough: Condition) -> OnEvent:
    """A player's attack triggers once, or once for each player or permanent that the words single out (508.3d-e)."""
    keys: dict[str, Any] = {"batched": "all" if whom is None or whom.several else "other"}
    if whom is not None:
        keys |= {"other": whom.filter, "other_nouns": whom.nouns}
    if kind is not None:
        keys |= {"subject": kind.filter, "nouns": kind.nouns}
    keys["condition"] = Conjunction(enough) if enough else None
    if player != You():
        return OnEvent("attack_with", player=player, **keys)
    # "That player" is then the one who is attacked.
    keys["subject"] = all_of(Belonging("controller", You()), keys.get("subject"))
    return OnEvent("attack", **keys)


def _group(kind: Description, whom: Involved | None, so_many: tuple[str, int]) -> tuple[Involved, Condition]:
    there = whom and Linked("attacking", whom.filter if whom.several else Bound(OTHER))
    return Involved(kind.filter, kind.nouns, True), _number(all_of(_ATTACKERS, kind.filter, there), *so_many)


def _acting(pattern: str, build: Callable[..., TriggerEvent]) -> None:
    GRAMMAR.add("acting", pattern, lambda *values: lambda who: build(who, *values))


_acting("(attack | attacks) [<involved>]", lambda who, whom: _attacks_with(who, whom, None))
_acting(
    "(attack | attacks) [<involved>] with <involved>",
    lambda who, whom, kind: (
        _attacks_with(who, whom, kind)
        if kind.several or len(kind.nouns) != 1
        else replace(_attacks_with(who, whom, kind), batched="")
    ),
)
_acting("(attack | attacks) with creatures", lambda who: _attacks_with(who, None, Involved(_ATTACKERS, ("creature",))))
_acting(
    "(attack | attacks) [<involved>] with <so_many> <description>",
    lambda who, whom, so_many, kind: _attacks_with(who, whom, *_group(kind, whom, so_many)),
)
GRAMMAR.add(
    "acting",
    "(exert | exerts) <involved> [{as it attacks}]",
    lambda what, when: lambda who: event_on("exert", what, player=who, needs=(when,) * bool(when)),
)


@GRAMMAR.rule("event", "<so_many> <description> attack [<involved>]")
def _many_attack(so_many: tuple[str, int], kind: Description, whom: Involved | None) -> OnEvent:
    who, enough = _group(kind, whom, so_many)
    return _between("attack", who, whom, condition=enough)


@GRAMMAR.rule("event", "<reference> and <so_many> [other] <description> attack")
def _battalion(leader: Filter, so_many: tuple[str, int], kind: Description) -> OnEvent:
    company = all_of(_ATTACKERS, kind.qualities, Not(leader))
    return OnEvent("attack", leader, condition=_number(company, *so_many))


@GRAMMAR.rule("event", "<involved> (is | are) attacked")
def _is_attacked(whom: Involved) -> OnEvent:
    return OnEvent("attack", other=whom.filter, other_nouns=whom.nouns, batched="all" if whom.several else "other")


# Blocking

_BECOMES_BLOCKED = "(becomes | become | is | are) blocked"
_doing(
    f"(blocks | block) or {_BECOMES_BLOCKED} by <involved>",
    lambda who, foe: any_event(_between("block", who, foe), _between("blocked", who, foe)),
)
_doing("(blocks | block) [<involved>]", lambda who, foe: _between("block", who, foe))
_doing(f"{_BECOMES_BLOCKED} [by <involved>]", lambda who, foe: _between("blocked", who, foe))
_doing(
    "blocks <so_many> creatures",
    lambda who, so_many: _between(
        "block", who, None, condition=_number(all_of(_ATTACKERS, Named("blocking", Bound(SUBJECT))), *so_many)
    ),
)
_doing(
    "becomes blocked by <so_many> creatures",
    lambda who, so_many: _between(
        "blocked", who, None, condition=_number(all_of(BATTLEFIELD, Linked("blocking", Bound(SUBJECT))), *so_many)
    ),
)

# What keywords do

_doing("becomes renowned", lambda who: event_on("renowned", who))
_doing("trains", lambda who: event_on("train", who))
_doing("mentors a creature", lambda who: event_on("mentor", who, other_nouns=("creature",)))
_doing("enlists a creature", lambda who: event_on("enlist", who, other_nouns=("creature",)))


GRAMMAR.add(
    "static",
    "[{if ~ hasn't been exerted this turn} ,] you may exert (~ | it) as (it | he | she) attacks",
    lambda once: (Keyword("exert", 1 if once else None),),
)


_YOUR_ATTACKERS = all_of(_ATTACKERS, Belonging("controller", You()))
GRAMMAR.add(
    "attack_declared",
    "you attacked with creatures with total <statistic> <comparison> this combat",
    lambda what, how: Compare(Stat(what, _YOUR_ATTACKERS), *how),
)
