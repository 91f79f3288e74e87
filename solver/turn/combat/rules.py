"""What a game states about a declaration of attackers or blockers: who may name what, and the rules on the whole.

Each creature names some targets: an attacker what it attacks, a blocker the attackers it blocks. Objects are indexes
of the board and sets of them are bitsets. Checking, counting and the search all ask these same values.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from ....model.costs import Payment
from ....model.moves import Move
from ....model.records import EMPTY
from ...contract.rules import Reason, Rule
from ..spaces import DamageCheck

Named = Mapping[int, int]  # creature -> the bitset of what it names


class PairRule(Rule):
    """A restriction on one creature and what it names, whatever the others do: evasion, or "can't attack"."""

    absolute = False  # no card's text can lift it, so unread text leaves it certain

    def forbidden(self, creature: int, targets: int) -> int:
        """Return those of the targets that a creature may not name. It may raise NotUnderstoodError."""
        raise NotImplementedError

    def reason(self, creature: int, target: int) -> Reason:
        """Say why a pair is forbidden."""
        raise NotImplementedError


class Tally(NamedTuple):
    """How many of some creatures name at least one of some targets or, with `pairs`, how many such pairs there are."""

    creatures: int
    targets: int
    pairs: bool = False

    def total(self, named: Named) -> int:
        hits = [targets & self.targets for creature, targets in named.items() if self.creatures >> creature & 1]
        return sum(hit.bit_count() if self.pairs else hit > 0 for hit in hits)


class TallyRule(Rule):
    """A condition on the totals of some tallies, which `test` takes in order. `message` says what the rule is.

    Totals from `cap` up must all give the same answer: menace is `total != 1` with a cap of 2. Counting takes time
    with the product of the caps, so give like creatures one rule between them where that is exact.
    """

    def __init__(
        self, code: str, citation: str, message: str, tallies: Sequence[Tally], test: Callable[..., bool], cap: int
    ) -> None:
        self.step, self.code, self.citation, self.message = code.partition(".")[0], code, citation, message
        self.tallies, self.test, self.cap = tuple(tallies), test, cap

    def is_met(self, named: Named) -> bool:
        return self.test(*[min(tally.total(named), self.cap) for tally in self.tallies])

    def as_reason(self) -> Reason:
        return Reason(self.step, self.code, self.citation, self.message)


class Restriction(TallyRule):
    """Every legal declaration meets it."""


class Requirement(TallyRule):
    """A legal declaration meets as many of these as any that costs nothing can. Its code begins `requirements.`."""


class Cost(NamedTuple):
    """What a declaration costs, as two rules over the same totals: it can be paid, and it is nothing.

    Add a tally for each class of creature whose being declared changes what can pay. `payable` may raise
    NotUnderstoodError. `payments` yields the ways to pay for a legal declaration, the default first.
    """

    payable: Restriction
    free: Restriction
    payments: Callable[[Named], Iterator[Payment]]


class UnreadText(NamedTuple):
    """Text that might forbid, allow or put a price on some creatures' naming some targets, or might demand it."""

    source: str
    text: str
    creatures: int
    targets: int
    might_require: bool = False


class Statement(Struct, frozen=True):
    """One player's declaration, as a constraint problem. `action` is "attack" or "block".

    `creatures` are all that the rules are asked about, and `targets` all that could be named. `citation` is the rule
    against naming anything else, or too much. `capacity` says how many a creature may name, where that is not one.
    """

    action: str
    player: str
    citation: str
    creatures: int
    targets: int
    pair_rules: Sequence[PairRule] = ()
    restrictions: Sequence[Restriction] = ()
    requirements: Sequence[Requirement] = ()
    cost: Cost | None = None
    capacity: Mapping[int, int] = EMPTY  # type: ignore[assignment]
    unread: Sequence[UnreadText] = ()
    damage_checks: Callable[[Move], Sequence[DamageCheck]] | None = None
