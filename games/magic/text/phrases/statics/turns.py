"""Static abilities about untapping, hand size, skipped steps, unspent mana and the start of the game."""

from collections.abc import Callable

from ......model.amounts import Number
from ......model.filters import Filter, Opponents, This, You
from ....language.abilities import Ability
from ....language.mana import TYPES
from ....language.nouns import PLAYERS
from ....state.abilities.replacements import AsEnters
from ....state.abilities.turn_statics import (
    BeginsOnBattlefield,
    HandSize,
    KeepDamage,
    KeepUnspent,
    MayStayTapped,
    Skip,
    UntapInOtherTurns,
    UntapLimit,
)
from ....state.objects.queries import Chosen
from ...grammar import GRAMMAR

GRAMMAR.table("ruled", {"you": You(), "players | each player": PLAYERS, "your opponents | each opponent": Opponents()})
GRAMMAR.table(
    "ruled_owner",
    {
        "your": You(),
        "each player 's": PLAYERS,
        "each opponent 's": Opponents(),
        "the chosen player 's": Chosen("player"),
    },
)


def _static(pattern: str, build: Callable[..., Ability]) -> None:
    GRAMMAR.add("static", pattern, lambda *values: (build(*values),))


def _changed_hand_size(players: Filter, way: str, number: int) -> HandSize:
    return HandSize(players, Number(number if way == "increased" else -number), relative=True)


_static("<ruled> (have | has) no maximum hand size", lambda players: HandSize(players, None))
_static("<ruled_owner> maximum hand size is <count>", lambda players, number: HandSize(players, Number(number)))
_static("<ruled_owner> maximum hand size is equal to <amount>", HandSize)
_static("<ruled_owner> maximum hand size is {reduced | increased} by <count>", _changed_hand_size)

_STEP = "{untap | upkeep | draw} (step | steps)"
_static(f"skip your {_STEP}", lambda step: Skip(You(), f"{step} step"))
_static(f"<ruled> (skip | skips) their {_STEP}", lambda players, step: Skip(players, f"{step} step"))
_static(
    "if {a player | an opponent} would begin an extra turn , that player skips that turn instead",
    lambda who: Skip(PLAYERS if who == "a player" else Opponents(), "extra turn"),
)

_static("you may choose not to untap ~ during your untap step", lambda: MayStayTapped(This()))
_static("untap <objects> during each other player 's untap step", UntapInOtherTurns)
_static(
    "<ruled> can't untap more than <quantity> during (their untap steps | your untap step)",
    lambda players, some: UntapLimit(players, some.filter, some.least),
)
_static("damage isn't removed from <objects> during cleanup steps", KeepDamage)

_static(
    "<ruled> don't lose unspent [<color>] mana as steps and phases end",
    lambda players, color: KeepUnspent(players, color or TYPES),
)
_static(
    "if you would lose unspent mana , that mana becomes (<color> | colorless) instead",
    lambda color: KeepUnspent(You(), TYPES, color or "C"),
)

_static("if it's neither day nor night , it becomes day as ~ enters", lambda: AsEnters(starts_day=True))
_static(
    "if ~ is in your opening hand , you may begin the game with (it | him | her) on the battlefield",
    lambda: BeginsOnBattlefield(zones=("hand",)),
)
