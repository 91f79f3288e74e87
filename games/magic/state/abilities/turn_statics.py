"""Static abilities that change the turn-based actions, or which steps and turns there are."""

from .....model.amounts import Amount
from .....model.filters import Filter
from ...language.abilities import Ability, Static
from ...language.mana import braced
from .replacements import Procedure


class HandSize(Static, frozen=True):
    """The maximum hand size of some players is `amount`, changes by it if `relative`, or with None is lifted."""

    players: Filter
    amount: Amount | None
    relative: bool = False

    def __str__(self) -> str:
        if self.amount is None:
            return f"[{self.players}] has no maximum hand size"
        return f"the maximum hand size of [{self.players}] {'changes by' if self.relative else 'is'} {self.amount}"


class Skip(Static, frozen=True):
    """Some players skip every "untap step", "upkeep step", "draw step", "combat phase" or "extra turn" (614.10)."""

    players: Filter
    what: str

    def __str__(self) -> str:
        return f"[{self.players}] skips every {self.what}"


class MayStayTapped(Static, frozen=True):
    objects: Filter

    def __str__(self) -> str:
        return f"[{self.objects}] need not untap in the untap step"


class UntapInOtherTurns(Static, frozen=True):
    objects: Filter

    def __str__(self) -> str:
        return f"[{self.objects}] untaps in each other player's untap step"


class UntapLimit(Static, frozen=True):
    players: Filter
    objects: Filter
    most: Amount

    def __str__(self) -> str:
        return f"[{self.players}] untaps at most {self.most} of [{self.objects}] in the untap step"


class KeepUnspent(Static, frozen=True):
    """Some players' mana of the types in `letters` outlasts every step, as the type `becomes` if that is given."""

    players: Filter
    letters: str
    becomes: str = ""

    def __str__(self) -> str:
        change = self.becomes and f", as {braced(self.becomes)}"
        return f"[{self.players}] keeps unspent {braced(self.letters)} as steps end{change}"


class KeepDamage(Static, frozen=True):
    objects: Filter

    def __str__(self) -> str:
        return f"damage stays on [{self.objects}] in the cleanup step"


class BeginsOnBattlefield(Ability, frozen=True):
    def __str__(self) -> str:
        return "from an opening hand, it may begin the game on the battlefield"


class RevealedAtTheStart(Ability, frozen=True):
    """What is set up if the card is revealed from an opening hand (103.6b)."""

    procedure: Procedure

    def __str__(self) -> str:
        return f"it may be revealed from an opening hand; if so, {self.procedure}"
