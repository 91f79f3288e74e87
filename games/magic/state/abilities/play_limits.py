"""Instructions that limit when, how often and by whom an ability may be activated or a spell cast."""

from typing import ClassVar

from msgspec.structs import replace

from .....model.amounts import ONE, Amount
from .....model.board import Board
from .....model.conditions import Condition
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.expressions import X
from .....model.filters import Filter
from .....model.records import EMPTY
from ...language.abilities import Ability, Activated, Limit
from ...language.cost_parts import Loyalty
from ...language.tags import ZONE_STACK
from ..objects.history import count
from ..schema.keys import ATTACKED_THIS_TURN, ATTACKING, ENTERED_ATTACKING, IN_CLEANUP
from .play_statics import CostStatic

PHASES = (
    "upkeep", "draw", "main1", "begin_combat", "declare_attackers", "declare_blockers", "combat_damage",
    "end_combat", "main2", "end",
)  # fmt: skip
MAIN_PHASES = ("main1", "main2")
COMBAT = PHASES[3:8]


def is_sorcery_time(board: Board, player: int) -> bool:
    state = board.state
    return (
        state["phase"] in MAIN_PHASES and state["active"] == board.roster.ids[player] and not board.tags.get(ZONE_STACK)
    )


class During(Condition, frozen=True):
    """It is one of some phases and steps, in `turn`: "your" turn, an "opponent's", or any."""

    phases: tuple[str, ...] = PHASES
    turn: str = ""

    def holds(self, context: Context) -> bool:
        board = context.board
        own = board.state["active"] == board.roster.ids[context.controller]
        if IN_CLEANUP in board.state and self.phases == ("end",):
            return False
        return board.state["phase"] in self.phases and (not self.turn or own == (self.turn == "your"))

    def __str__(self) -> str:
        turn = {"": "any turn", "your": "your turn", "opponent's": "an opponent's turn"}[self.turn]
        steps = " or ".join(self.phases).replace("_", " ")
        return f"it is {turn}" if self.phases == PHASES else f"it is {steps}{f' of {turn}' * bool(self.turn)}"


class FirstSpellOfTheGame(Condition, frozen=True):
    """Only this turn's spells are on record, so it can be known to be false but not to be true."""

    def holds(self, context: Context) -> bool:
        if count(context.board, context.controller, "spells_cast"):
            return False
        raise NotUnderstoodError("whether you cast a spell in an earlier turn")

    def __str__(self) -> str:
        return "it is the first spell that you cast in the game"


class SorceryTime(Condition, frozen=True):
    def holds(self, context: Context) -> bool:
        return is_sorcery_time(context.board, context.controller)

    def __str__(self) -> str:
        return "it is your main phase and the stack is empty"


class HasKey(Condition, frozen=True):
    """One of the source's stored keys has a value, or with None is absent."""

    key: str
    value: str | int | bool | None
    words: str

    def holds(self, context: Context) -> bool:
        return context.source >= 0 and self.value == context.value(self.key, context.source)

    def __str__(self) -> str:
        return self.words


class UseLimit(Limit, frozen=True):
    """A limit that holds or not. `key` names the ability in its source's counts of uses."""

    code: ClassVar[str] = "source.condition"
    citation: ClassVar[str] = "602.5"

    def allows(self, context: Context, key: str) -> bool:
        raise NotImplementedError


class SorcerySpeed(UseLimit, frozen=True):
    code: ClassVar[str] = "source.timing"
    citation: ClassVar[str] = "602.5d"

    def allows(self, context: Context, key: str) -> bool:
        return is_sorcery_time(context.board, context.controller)

    def __str__(self) -> str:
        return "only in your own main phase while the stack is empty"


class InstantSpeed(UseLimit, frozen=True):
    """It always holds for a play, but keeps a mana ability from being used during a payment (602.5e)."""

    def allows(self, context: Context, key: str) -> bool:
        return key != "mana"

    def __str__(self) -> str:
        return "only when you have priority"


class OnlyIf(UseLimit, frozen=True):
    condition: Condition
    words: str = ""

    def allows(self, context: Context, key: str) -> bool:
        return self.condition.holds(context)

    def __str__(self) -> str:
        return f"only if {self.words or self.condition}"


class Uses(UseLimit, frozen=True):
    """At most so many uses, as counted under the source's key `ledger`."""

    code: ClassVar[str] = "source.use_limit"
    citation: ClassVar[str] = "602.5b"
    most: Amount = ONE
    ledger: str = "used_this_turn"

    def allows(self, context: Context, key: str) -> bool:
        used: int = context.board.pieces[context.source].state.get(self.ledger, EMPTY).get(key, 0)
        return used < self.most.evaluate(context)

    def __str__(self) -> str:
        times = {"1": "once", "2": "twice"}.get(str(self.most), f"{self.most} times")
        return f"only {times}{' each turn' * (self.ledger == 'used_this_turn')}"


class Activators(Limit, frozen=True):
    """Who may activate the ability, in place of its controller, who is the filter's "you"."""

    players: Filter

    def __str__(self) -> str:
        return f"may be activated by [{self.players}]"


class LeastX(Limit, frozen=True):
    least: int

    def __str__(self) -> str:
        return f"X is at least {self.least}"


class GreatestX(UseLimit, frozen=True):
    code: ClassVar[str] = "x.limit"
    choice: ClassVar[int] = X
    most: Amount

    def allows(self, context: Context, key: str) -> bool:
        return context.x <= self.most.evaluate(context)

    def __str__(self) -> str:
        return f"only if X is at most {self.most}"


class DefinedX(Limit, frozen=True):
    amount: Amount

    def __str__(self) -> str:
        return f"X is {self.amount}"


class ColoredX(Limit, frozen=True):
    colors: str

    def __str__(self) -> str:
        return f"only {' or '.join(self.colors)} mana pays for X"


class OwnCostChange(Limit, frozen=True):
    """An ability's statement about its own cost."""

    change: CostStatic

    def __str__(self) -> str:
        return str(self.change)


class PowerUp(Limit, frozen=True):
    def __str__(self) -> str:
        return "costs less by this card's mana cost if it entered this turn"


class CastLimit(Ability, frozen=True):
    """A card's limits on casting it."""

    limits: tuple[Limit, ...]

    def __str__(self) -> str:
        return f"cast: {', '.join(map(str, self.limits))}"


SORCERY_SPEED = SorcerySpeed()
ONCE_A_TURN = Uses()
ONCE = Uses(ledger="used_ever")


class Attacked(Condition, frozen=True):
    def holds(self, context: Context) -> bool:
        state = context.board.pieces[context.source].state
        return (ATTACKING in state and ENTERED_ATTACKING not in state) or ATTACKED_THIS_TURN in state

    def __str__(self) -> str:
        return "it attacked this turn"


PREFIXES: dict[str, tuple[Limit, ...]] = {
    "exhaust": (ONCE,),
    "boast": (OnlyIf(Attacked()), ONCE_A_TURN),
    "forecast": (OnlyIf(During(("upkeep",), "your")), ONCE_A_TURN),
    "power-up": (ONCE, PowerUp()),
}


def prefixed(word: str, ability: Activated) -> Activated:
    """Add the rules of a keyword that is printed before an ability."""
    zones = ("hand",) if word == "forecast" else ability.zones
    return replace(ability, limits=ability.limits + PREFIXES[word], keyword=word, zones=zones)


def is_loyalty(ability: Activated) -> bool:
    return any(isinstance(part, Loyalty) for part in ability.cost)
