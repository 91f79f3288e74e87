"""What the statements of an attack and of a block have in common: each rule in force, put in the solver's terms."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from .....model.bits import members
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.filters import Filter
from .....model.moves import Move
from .....model.position import Position
from .....model.records import Record
from .....solver.contract.rules import Reason
from .....solver.turn.combat.rules import PairRule, Requirement, Restriction, Statement, Tally, UnreadText
from .....solver.turn.spaces import DamageCheck
from ...language.tags import ZONE_BATTLEFIELD
from ...state.abilities.combat_rules import (
    DEFENDER,
    AsThough,
    Forbidden,
    MostDeclared,
    NeedsCompany,
    OnlyAlone,
    Required,
    RequiredOfSome,
    Tax,
)
from ...state.objects import combatants
from ...state.objects.board import MagicBoard, board_of
from .in_force import InForce, combat_rules
from .taxes import Taxes


class Barred(PairRule):
    """None of some creatures may name any of some targets."""

    def __init__(self, declaration: "Declaration", code: str, citation: str, creatures: int, targets: int, why: str):
        self.step, self.code, self.citation = declaration.step, f"{declaration.step}.{code}", citation
        self._board, self._verb = declaration.board, declaration.action
        self._creatures, self._targets, self._why = creatures, targets, why

    def forbidden(self, creature: int, targets: int) -> int:
        return targets & self._targets if self._creatures >> creature & 1 else 0

    def reason(self, creature: int, target: int) -> Reason:
        label = self._board.label
        message = f"{label(creature)} can't {self._verb} {label(target)}: {self._why}"
        return Reason(self.step, self.code, self.citation, message)


class Declaration:
    """Collects the rules on one player's attackers or blockers. A rule's creature names, or is named by, `others`."""

    action: str
    step: str
    choosing: str  # the rule on who may be declared against what
    restricting: str  # the rule on restrictions
    requiring: str  # the rule on requirements
    paying: str

    def __init__(self, position: Position, player: str, targets: int) -> None:
        self.position, self.player, self.targets = position, player, targets
        self.board: MagicBoard = board_of(position)
        self.rules = combat_rules(self.board)
        creatures, own = combatants.creatures(self.board), combatants.controlled_by(self.board, player)
        for attribute, about, _ in self.board.uncertainties:  # unread text may make it one of this player's creatures
            creatures |= about & self.tagged(ZONE_BATTLEFIELD) if attribute == "type" else 0
            own |= about if attribute == "controller" else 0
        self.creatures = creatures & own
        self.pair_rules: list[PairRule] = []
        self.restrictions: list[Restriction] = []
        self.requirements: list[Requirement] = []
        self.capacity: dict[int, int] = {}
        self.unread: list[UnreadText] = []
        self.taxes = Taxes(position, player, self.action, self.paying)
        self._company: dict[tuple[int, int], list[tuple[int, InForce]]] = defaultdict(list)

    def tagged(self, tag: str) -> int:
        return self.board.tags.get(tag, 0)

    def defender_of(self, target: int) -> str:
        raise NotImplementedError

    def bar(self, code: str, citation: str, creatures: int, targets: int, why: str, absolute: bool = False) -> None:
        if creatures & self.creatures and targets & self.targets:
            self.pair_rules.append(Barred(self, code, citation, creatures, targets, why))
            self.pair_rules[-1].absolute = absolute

    def not_known(self, source: int, text: str, creatures: int, targets: int, demands: bool = False) -> None:
        if creatures and targets:
            id = self.board.roster.ids[source if source >= 0 else members(creatures)[0]]
            self.unread.append(UnreadText(id, text, creatures, targets, demands))

    def subjects(self, each: InForce) -> int:
        """Return the creatures that a rule is about. What a player can't do, none of their creatures can."""
        if each.rule.role != self.action:
            return each.objects & self.targets
        if each.objects & self.board.roster.mask((self.player,)):
            among = each.rule.among if isinstance(each.rule, Forbidden) else None
            return self.creatures if among is None else among.select(each.context, self.creatures)
        return each.objects & self.creatures

    def others(self, each: InForce, index: int, others: Filter | None) -> int:
        """Return what a filter picks on the other side of the combat, as one creature's rule reads it."""
        side = self.targets if each.rule.role == self.action else self.creatures
        return side if others is None else others.select(each.about(index), side)

    def sides(self, each: InForce, index: int, others: int) -> tuple[int, int]:
        """Return one creature and the others as the creatures that name and the targets that are named."""
        return (1 << index, others) if each.rule.role == self.action else (others, 1 << index)

    def excused(self, role: str, obstacle: str) -> Iterator[tuple[int, int]]:
        """Yield the creatures and the targets between which an obstacle does not count."""
        for each in self.rules.of(role):
            if isinstance(each.rule, AsThough) and each.rule.obstacle == obstacle:
                try:
                    for index in members(self.subjects(each)):
                        yield self.sides(each, index, self.others(each, index, each.rule.others))
                except NotUnderstoodError as error:
                    self.not_known(each.source, error.text, self.creatures, self.targets)

    def bar_unless(
        self, excuses: Sequence[tuple[int, int]], code: str, citation: str, creatures: int, targets: int, why: str
    ) -> None:
        if not excuses:
            self.bar(code, citation, creatures, targets, why)
            return
        for index in members(creatures & self.creatures):
            barred = targets
            for excused, against in excuses:
                barred &= ~against if excused >> index & 1 else -1
            self.bar(code, citation, 1 << index, barred, why)

    def add_rules(self, *roles: str) -> None:
        for each in self.rules.of(*roles):
            try:
                self.add_rule(each)
            except NotUnderstoodError as error:
                demands = isinstance(each.rule, Required | RequiredOfSome)
                self._unknown_rule(each.rule.role, each.objects, each.source, f"{each.text} ({error.text})", demands)
        for unknown in self.rules.unknown:
            if unknown.role in roles:
                self._unknown_rule(*unknown)
        for (group, least), needy in self._company.items():
            self._add_company(group, least, needy)

    def _unknown_rule(self, role: str, objects: int, source: int, text: str, demands: bool) -> None:
        if role != self.action:
            self.not_known(source, text, self.creatures, objects & self.targets, demands)
            return
        if "be attacked" in text.lower():
            self.not_known(source, text, self.creatures, objects & self.targets, demands)
        whole_player = objects & self.board.roster.mask((self.player,))
        self.not_known(
            source, text, self.creatures if whole_player else objects & self.creatures, self.targets, demands
        )

    def add_rule(self, each: InForce) -> None:
        rule, subjects = each.rule, self.subjects(each)
        if not subjects:
            return
        everyone = Tally(self.creatures, self.targets)
        if isinstance(rule, MostDeclared):
            tally = Tally(subjects, self.others(each, 0, rule.others))
            self.restrict("too_many", each.cause, [tally], rule.most.__ge__, rule.most + 1)
        elif isinstance(rule, OnlyAlone):
            self.restrict("only_alone", each.cause, [Tally(subjects, self.targets), everyone], _alone_or_absent, 2)
        elif isinstance(rule, RequiredOfSome):
            self.require(each.cause, [Tally(subjects, self.others(each, 0, rule.others))], bool, 1)
        else:
            for index in members(subjects):
                self.add_rule_for(each, index)

    def add_rule_for(self, each: InForce, index: int) -> None:
        rule = each.rule
        if isinstance(rule, Forbidden):
            others = self.others(each, index, rule.others)
            if rule.unless is not None:
                others = self._where_false(each, index, others, rule.unless.holds)
            self.bar("restricted", self.restricting, *self.sides(each, index, others), each.cause)
        elif isinstance(rule, Required):
            others = self.others(each, index, rule.others)
            for some in [1 << other for other in members(others)] if rule.each else [others] * bool(others):
                test, cap = _between(rule.least, rule.most), rule.least if rule.most is None else rule.most + 1
                self.require(each.cause, [Tally(*self.sides(each, index, some))], test, cap)
        elif isinstance(rule, Tax):
            self.taxes.add(*self.sides(each, index, self.others(each, index, rule.others)), rule, each.about(index))
        elif isinstance(rule, NeedsCompany):
            group = (
                self.creatures if rule.companions is None else rule.companions.select(each.about(index), self.creatures)
            )
            self._company[group | 1 << index, rule.least].append((index, each))

    def _where_false(self, each: InForce, index: int, others: int, holds: Callable[[Context], bool]) -> int:
        """Return those of the others against which a condition fails. It may ask about the defending player."""
        failing = 0
        for other in members(others):
            context = each.about(index)
            defender = self.board.roster.mask((self.defender_of(other),))
            context.bound = Record(context.bound | {DEFENDER.name: defender})
            failing |= (not holds(context)) << other
        return failing

    def _add_company(self, group: int, least: int, needy: Sequence[tuple[int, InForce]]) -> None:
        """Creatures that need the same company share one restriction, which keeps the count quick."""
        tallies = [Tally(sum({1 << index for index, _ in needy}), self.targets), Tally(group, self.targets)]
        why = "; ".join(dict.fromkeys(each.cause for _, each in needy))
        self.restrict("alone", why, tallies, lambda own, total: not own or total > least, least + 1)

    def restrict(
        self, code: str, why: str, tallies: Sequence[Tally], test: Callable[..., bool], cap: int, citation: str = ""
    ) -> None:
        self.restrictions.append(
            Restriction(f"{self.step}.{code}", citation or self.restricting, why, tallies, test, cap)
        )

    def require(self, why: str, tallies: Sequence[Tally], test: Callable[..., bool], cap: int) -> None:
        self.requirements.append(Requirement(f"requirements.{self.action}", self.requiring, why, tallies, test, cap))

    def statement(self, damage_checks: Callable[[Move], Sequence[DamageCheck]] | None = None) -> Statement:
        return Statement(
            self.action, self.player, self.choosing, self.creatures, self.targets, self.pair_rules, self.restrictions,
            self.requirements, self.taxes.cost(self.creatures, self.targets), self.capacity, self.unread, damage_checks,
        )  # fmt: skip


def _alone_or_absent(own: int, everyone: int) -> bool:
    return not own or everyone == 1


@lru_cache(maxsize=32)
def _between(least: int, most: int | None) -> Callable[[int], bool]:
    return lambda total: least <= total and (most is None or total <= most)
