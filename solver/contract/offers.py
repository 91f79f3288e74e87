"""An offer is one way to begin a play. A game lists them; the solver makes the remaining choices."""

from copy import copy
from typing import Any

from ...model.abilities import Script
from ...model.amounts import Amount
from ...model.conditions import Condition
from ...model.costs import Extra
from ...model.expressions import Expression
from ...model.filters import Filter
from .rules import Rule

ANY_ALTERNATIVE = "*"
NO_SCRIPT = Script()


class XChoice(Expression, frozen=True):
    """The X in a cost: chosen from `least` up, or `defined` by the text. With `when`, it exists only then.

    `defined` may read the user, and the targets through `Stat(attribute, Target(n))` or `Count(Target(n))`.
    """

    least: int = 0
    defined: Amount | None = None
    when: Condition | None = None


class Offer:
    """One action, face, ability and alternative cost of a source. Build it once a card and keep it.

    `rules` are all its conditions but those of modes, X's least value, targets and distribution, which the solver
    takes from `script` and `x`. Put cheap rules first and the cost last. `user` picks who could be the user at
    all; rules that read USER narrow that down and give the reasons. `detail` is the game's own.

    With `unread`, the declaration was not understood: the answer is unknown unless one of the `rules` fails, so
    give only those that the unread text cannot lift. Its alternative may then be ANY_ALTERNATIVE.
    """

    __slots__ = (
        "ability", "action", "alternative", "detail", "extras", "face", "plans", "replaces", "rules", "script",
        "unread", "user", "x",
    )  # fmt: skip

    def __init__(
        self,
        action: str,
        rules: tuple[Rule, ...],
        script: Script = NO_SCRIPT,
        *,
        face: str | None = None,
        ability: int | None = None,
        alternative: str | int | None = None,
        replaces: tuple[str, ...] = (),
        user: Filter | None = None,
        extras: tuple[Extra, ...] = (),
        x: XChoice | None = None,
        unread: str = "",
        detail: Any = None,
    ) -> None:
        self.action = action
        self.rules = rules
        self.script = script
        self.face = face
        self.ability = ability
        self.alternative = alternative
        self.replaces = replaces
        self.user = user
        self.extras = extras
        self.x = x
        self.unread = unread
        self.detail = detail
        self.plans: dict[int, Any] = {}  # what the solver has worked out about it, by the lulls of the board

    def with_rules(self, rules: tuple[Rule, ...]) -> "Offer":
        """Return a copy with other rules, and so without the plans made from these."""
        other = copy(self)
        other.rules, other.plans = rules, {}
        return other
