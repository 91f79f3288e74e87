"""The abilities of a card."""

from ....model.abilities import Script
from ....model.amounts import ONE, Amount
from ....model.conditions import ALWAYS, Condition
from ....model.costs import Cost
from ....model.expressions import Expression
from ....model.filters import Filter, This
from .continuous import ContinuousEffect
from .vocabulary import LEAVING_EVENTS, PLAY_AREAS


class Ability(Expression, frozen=True, kw_only=True):
    """`valid` text outlasts injury. `zones` are where the card must be. `unread` is text that was not understood.

    `firm` text outlasts the negation of its card's text. Unless it `stacks`, a player's copies of it count once.
    """

    text: str = ""
    valid: bool = False
    firm: bool = False
    stacks: bool = True
    zones: tuple[str, ...] = PLAY_AREAS
    condition: Condition = ALWAYS
    unread: str = ""


class Static(Ability, frozen=True, kw_only=True):
    continuous: ContinuousEffect

    def __str__(self) -> str:
        return str(self.continuous) if self.condition == ALWAYS else f"while {self.condition}, {self.continuous}"


class Alternative(Expression, frozen=True):
    cost: Cost
    condition: Condition = ALWAYS
    text: str = ""

    def __str__(self) -> str:
        cost = ", ".join(map(str, self.cost)) or "nothing"
        return cost if self.condition == ALWAYS else f"{cost} if {self.condition}"


class Playable(Ability, frozen=True, kw_only=True):
    """Text that goes on the chain. The first of `costs` is the printed one. `pending` holds while it is there."""

    script: Script = Script()
    costs: tuple[Alternative, ...] = (Alternative(()),)
    pending: tuple[Static, ...] = ()
    once_a_game: bool = False

    def __str__(self) -> str:
        return str(self.script.main.effect)


class Spell(Playable, frozen=True, kw_only=True):
    """What a Jutsu or Mission card does when it is played."""

    requirements: Filter | None = None
    requirements_text: str = ""


class Activated(Playable, frozen=True, kw_only=True):
    """`turn` is "attacker", "blocker" or empty for either. `uses` is how often a turn, or None for no limit.

    It is used `by` its card's controller, by that player's "opponent", or by "either". Its "you" is whoever uses it.
    """

    phases: tuple[str, ...] = ("mission", "eoj")
    turn: str = ""
    uses: Amount | None = ONE
    by: str = "controller"


class Triggered(Playable, frozen=True, kw_only=True):
    """Fires when one of `events` happens to one of `objects`. If not `certain`, that was only guessed at."""

    events: tuple[str, ...]
    objects: Filter
    certain: bool = True
    once: bool = False  # however many objects the event happens to
    x: Amount | None = None  # a number that it keeps as its X, from when it fired

    @property
    def optional(self) -> bool:
        """A trigger with a cost stays off the chain unless the cost is paid."""
        return bool(self.costs[0].cost)

    def __str__(self) -> str:
        return f"on {' or '.join(self.events)} of [{self.objects}]: {self.script.main.effect}"


class AddedEffect(ContinuousEffect, frozen=True):
    """Some Jutsus or Missions do something more, after their own effect."""

    ability: Playable

    def __str__(self) -> str:
        return f"[{self.objects}] also does this: {self.ability}"


class Grant(ContinuousEffect, frozen=True):
    abilities: tuple[Ability, ...]

    def __str__(self) -> str:
        return f"[{self.objects}] has: {'; '.join(map(str, self.abilities))}"


def waits_for_own_leaving(events: tuple[str, ...], objects: Filter) -> bool:
    return objects == This() and LEAVING_EVENTS.issuperset(events)
