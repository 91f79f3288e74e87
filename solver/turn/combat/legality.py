"""Which pairs a statement allows, which its unread text leaves open, and the reasons against one declaration."""

from collections.abc import Iterator
from functools import cached_property

from ....model.bits import members
from ....model.board import Board
from ....model.errors import NotUnderstoodError
from ...contract.rules import Reason
from .rules import Named, Restriction, Statement, Tally, UnreadText


class Pairs:
    """`allowed` is what each creature may name by the rules that were read. `unread` is the text that could matter."""

    def __init__(self, board: Board, statement: Statement) -> None:
        self.board, self.statement = board, statement
        self.step = f"{statement.action}ers"
        self.allowed: dict[int, int] = {}
        self.unread: list[UnreadText] = []
        for creature in members(statement.creatures):
            if targets := self._allowed(creature):
                self.allowed[creature] = targets
        self.unread += [text for text in statement.unread if self._could_matter(text)]

    def _allowed(self, creature: int) -> int:
        targets, texts = self.statement.targets, []
        for rule in self.statement.pair_rules if self.statement.capacity.get(creature, 1) else ():
            try:
                targets &= ~rule.forbidden(creature, targets)
            except NotUnderstoodError as error:
                texts.append(error.text)
            if not targets:
                return 0
        if texts:
            self.unread.append(UnreadText(self.board.roster.ids[creature], texts[0], 1 << creature, targets))
        return targets if self.statement.capacity.get(creature, 1) else 0

    def _could_matter(self, text: UnreadText) -> bool:
        for creature in members(text.creatures & self.statement.creatures):
            targets = text.targets & self.statement.targets
            for rule in self.statement.pair_rules:
                if rule.absolute and targets:
                    try:
                        targets &= ~rule.forbidden(creature, targets)
                    except NotUnderstoodError:
                        continue
            if targets:
                return True
        return False

    def uncertain(self, creature: int) -> int:
        """Return the targets about which unread text might have a say."""
        targets = 0
        for text in self.unread:
            targets |= text.targets if text.creatures >> creature & 1 else 0
        return targets

    @property
    def certain(self) -> Named:
        """What each creature may name, whatever the unread text means."""
        if not self.unread:
            return self.allowed
        certain = {creature: targets & ~self.uncertain(creature) for creature, targets in self.allowed.items()}
        return {creature: targets for creature, targets in certain.items() if targets}

    @cached_property
    def restrictions(self) -> list[Restriction]:
        """The statement's own, and one for each creature that may name several targets but not all."""
        statement = self.statement
        limited = {index: most for index, most in statement.capacity.items() if index in self.allowed and most > 1}
        limits = [self._limit(index, most) for index, most in limited.items() if most < self.allowed[index].bit_count()]
        return [*statement.restrictions, *limits]

    def _limit(self, creature: int, most: int) -> Restriction:
        statement = self.statement
        message = f"{self.board.label(creature)} can {statement.action} no more than {most}"
        tally = Tally(1 << creature, statement.targets, pairs=True)
        return Restriction(f"{self.step}.too_many", statement.citation, message, [tally], most.__ge__, most + 1)

    def reasons(self, named: Named) -> Iterator[Reason]:
        """Yield what is sure to be wrong with the pairs of a declaration."""
        statement, label = self.statement, self.board.label
        for creature, targets in named.items():
            if not statement.creatures >> creature & 1:
                yield self._reason(
                    "not_eligible", f"{label(creature)} cannot {statement.action} for {statement.player}"
                )
                continue
            uncertain, most = self.uncertain(creature), statement.capacity.get(creature, 1)
            for target in members(targets & ~statement.targets):
                yield self._reason(
                    "wrong_target", f"{label(target)} is not among those that {statement.player} can {statement.action}"
                )
            for rule in statement.pair_rules:
                asked = targets & statement.targets & (-1 if rule.absolute else ~uncertain)
                try:
                    forbidden = asked and rule.forbidden(creature, asked) & asked
                except NotUnderstoodError:
                    continue
                yield from (rule.reason(creature, target) for target in members(forbidden))
            if targets.bit_count() > most and not targets & uncertain:
                yield self._limit(creature, most).as_reason()

    def _reason(self, code: str, message: str) -> Reason:
        return Reason(self.step, f"{self.step}.{code}", self.statement.citation, message)
