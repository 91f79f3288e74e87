"""The ways in which one creature can assign its combat damage (510.1, 702.19)."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from .....model.bits import mask_of, members
from .....model.errors import NotUnderstoodError, TooLargeError
from .....model.moves import Move, damage
from .....model.position import Position
from .....model.records import Record
from .....solver.contract.rules import Reason
from .....solver.turn.spaces import DamageCheck, MoveSpace, Step
from ...events.damage import damage_to_kill
from ...language.tags import KEYWORD_DEATHTOUCH, STATE_BLOCKED
from ...state.abilities.combat_rules import AS_THOUGH_UNBLOCKED, ASSIGN, BY_TOUGHNESS, NO_DAMAGE
from ...state.objects import combatants
from ...state.objects.board import MagicBoard, board_of
from ...state.schema.keys import ASSIGNED
from .bands import shares_out_damage
from .in_force import combat_rules

MOST_SHARES = 100_000  # the most damage whose every share is offered as an option


class Dealer(NamedTuple):
    """A creature that assigns damage now, to `creatures` or to the `defender` that it attacks.

    Unless it is unblocked or may `bypass` its blockers, it reaches the defender only if it `tramples`.
    """

    source: int
    amount: int
    creatures: tuple[int, ...]
    defender: int | None = None
    tramples: bool = False
    bypass: bool = False
    deathtouch: bool = False
    assigner: str = ""  # who assigns its damage, if banding takes that from its controller

    @property
    def only_way(self) -> int | None:
        """The recipient of all its damage, where there is only one."""
        if len(self.creatures) + (self.defender is not None) > 1:
            return None
        return self.creatures[0] if self.creatures else self.defender


def dealers(board: MagicBoard, strikers: int) -> list[Dealer]:
    """Return those of some creatures that assign any damage, in the turn order of the players who assign it."""
    rules, attackers = combat_rules(board), combatants.attackers(board)
    blocking = {index: combatants.blocked_by(board, index) for index in members(combatants.blockers(board))}
    for unknown in rules.unknown:
        if unknown.role == ASSIGN and unknown.objects & (attackers | combatants.blockers(board)):
            raise NotUnderstoodError(unknown.text)
    seats, found, opposing = len(board.roster.players), [], dict[int, int]()
    for blocker, blocked in blocking.items():
        for attacker in members(blocked):
            opposing[attacker] = opposing.get(attacker, 0) | 1 << blocker
    for index in sorted(board.in_order(strikers), key=lambda it: (board.controller_of(it) - board.active) % seats):
        how = {each.rule for each in rules.of(ASSIGN) if each.objects >> index & 1}
        amount = 0 if NO_DAMAGE in how else board.value("toughness" if BY_TOUGHNESS in how else "power", index) or 0
        if amount <= 0:
            continue
        if index in blocking:
            dealer = Dealer(index, amount, _by_id(board, blocking[index]))
        else:
            dealer = _attacker(board, index, amount, opposing.get(index, 0), AS_THOUGH_UNBLOCKED in how)
        if dealer.only_way is None and dealer.creatures and shares_out_damage(board, mask_of(dealer.creatures)):
            if dealer.bypass:
                raise NotUnderstoodError("assigning damage as though unblocked, against a creature with banding")
            dealer = dealer._replace(assigner=board.pieces[dealer.creatures[0]].controller)
        if dealer.creatures or dealer.defender is not None:
            found.append(dealer)
    if any(each.assigner for each in found):
        found.sort(key=lambda each: (board.roster.index[_assigner(board, each)] - board.active) % seats)
    return found


def _assigner(board: MagicBoard, dealer: Dealer) -> str:
    return dealer.assigner or board.pieces[dealer.source].controller


def _by_id(board: MagicBoard, objects: int) -> tuple[int, ...]:
    return tuple(sorted(members(objects), key=board.roster.ids.__getitem__))


def _attacker(board: MagicBoard, index: int, amount: int, blockers: int, bypass: bool) -> Dealer:
    defender = combatants.attacked(board, index)
    if not blockers and STATE_BLOCKED not in board.characteristics[index].tags:
        return Dealer(index, amount, (), defender)
    tramples, bypass = (
        defender is not None and bool(board.having("keyword:trample", 1 << index)),
        bypass and defender is not None,
    )
    deathtouch = bool(board.having(KEYWORD_DEATHTOUCH, 1 << index))
    return Dealer(
        index, amount, _by_id(board, blockers), defender if tramples or bypass else None, tramples, bypass, deathtouch
    )


class AssignmentSpace(MoveSpace):
    """One creature's assignments that are part of some legal assignment by all the creatures of this step (510.1e).

    A share is chosen for each creature in turn, lethal damage first, and the last recipient takes the rest.
    `everyone` are the creatures that assign damage, or else the unread text that hides them.
    """

    steps = ("source", "distribution")

    def __init__(
        self,
        position: Position,
        source: str,
        everyone: Sequence[Dealer] | str,
        checks: Callable[[Move], Iterable[DamageCheck]] | None = None,
    ) -> None:
        self._board = board = board_of(position)
        self._source, self._checks, index = source, checks, board.roster.index[source]
        self._unread = everyone if isinstance(everyone, str) else ""
        found = () if isinstance(everyone, str) else everyone
        self._dealer = next((each for each in found if each.source == index), None)
        super().__init__(position, _assigner(board, self._dealer) if self._dealer else board.pieces[index].controller)
        pieces, active = board.pieces, board.state["active"]
        allies = found if pieces[index].controller == active else ()
        self._allies = [each for each in allies if each.source != index and pieces[each.source].controller == active]
        if self._dealer is None:
            return
        # Damage from several attackers adds up only on a creature that blocks several, and matters only to trample.
        contested = {it for each in self._allies for it in each.creatures}
        coupled = self._dealer.tramples or any(each.tramples for each in self._allies)
        self._shared = [it for it in self._dealer.creatures if coupled and it in contested]
        self._order = [*self._shared, *[it for it in self._dealer.creatures if it not in self._shared]]
        self._counts: dict[tuple[int, tuple[int, ...]], int] = {}

    @property
    def unknown(self) -> Mapping[str, str]:
        return {self._source: self._unread} if self._unread else {}

    def _lethal(self, creature: int) -> int:
        board = self._board
        return max(damage_to_kill(board, creature) - (board.value("damage", creature) or 0), 0)

    def _enough(self, creature: int) -> int:
        """Return what this creature alone must assign for its damage to be lethal (702.2c)."""
        assert self._dealer is not None
        return min(self._lethal(creature), 1) if self._dealer.deathtouch else self._lethal(creature)

    def _others_can_cover(self, shares: Sequence[int], trampling: bool) -> bool:
        """Say whether every shared blocker that someone tramples over can get lethal damage, given these shares."""
        assert self._dealer is not None
        ids = self._board.roster.ids
        fixed = [(self._dealer, {ids[it]: share for it, share in zip(self._shared, shares, strict=False)})]
        free, wanted = [], set(self._shared if trampling else ())
        for each in self._allies:
            assigned = self._board.pieces[each.source].state.get(ASSIGNED)
            if assigned is None:
                free.append(each)
                continue
            fixed.append((each, assigned))
            over = 0 if each.defender is None else assigned.get(ids[each.defender], 0)
            wanted.update(each.creatures if over and not (each.bypass and over == each.amount) else ())
        short = {}
        for creature in wanted:
            given = [(each, assigned.get(ids[creature], 0)) for each, assigned in fixed]
            if not any(each.deathtouch and share for each, share in given):
                short[creature] = self._lethal(creature) - sum(share for _, share in given)
        return _can_cover({creature: rest for creature, rest in short.items() if rest > 0}, free)

    def _ways(self, shares: tuple[int, ...]) -> int:
        """Count the assignments that begin with these shares."""
        dealer = self._dealer
        assert dealer is not None
        left, rest = dealer.amount - sum(shares), self._order[len(shares) :]
        if len(shares) < len(self._shared):
            key = left, shares
            if key not in self._counts:
                self._counts[key] = sum(self._ways((*shares, share)) for share in range(left + 1))
            return self._counts[key]
        possible = not self._shared or self._others_can_cover(shares, False)
        ways = _compositions(left, len(rest)) * possible
        own = zip(self._order[len(self._shared) :], shares[len(self._shared) :], strict=False)
        lethal_so_far = dealer.tramples and all(share >= self._enough(it) for it, share in own)
        if lethal_so_far and (not self._shared or self._others_can_cover(shares, True)):
            needed = sum(map(self._enough, rest))
            ways += _compositions(left - needed - 1, len(rest) + 1)
            if not needed:
                return ways  # sending everything past the blockers has been counted
        return ways + (dealer.bypass and possible and not any(shares))

    @cached_property
    def count(self) -> int:
        return 0 if self._dealer is None else self._ways(())

    def is_forced(self) -> bool:
        return self.count == 1

    def __bool__(self) -> bool:
        return self.count > 0

    def first_step(self) -> Step | Move:
        if self._dealer is None or not self.count:
            return Step("distribution", None, {}, self._step)
        if self._dealer.amount > MOST_SHARES and self._dealer.only_way is None:
            raise TooLargeError(f"{self._source} has more than {MOST_SHARES:,} damage to share out")
        return self._step(())

    def _step(self, shares: tuple[int, ...]) -> Step | Move:
        dealer, ids = self._dealer, self._board.roster.ids
        assert dealer is not None
        recipients = self._order if dealer.defender is None else [*self._order, dealer.defender]
        left = dealer.amount - sum(shares)
        if len(shares) == len(recipients) - 1:
            return damage(self._source, {ids[it]: n for it, n in zip(recipients, (*shares, left), strict=True)})
        creature = self._order[len(shares)]
        usual = min(self._enough(creature), left)
        ways = {share: self._ways((*shares, share)) for share in (*range(usual, left + 1), *range(usual - 1, -1, -1))}
        options: dict[Hashable, int | None] = {share: number for share, number in ways.items() if number}
        return Step("distribution", ids[creature], options, lambda share: self._step((*shares, share)))

    def answer(self, move: Move, step: Step, taken: Sequence[Hashable]) -> Hashable:
        share: int = move.distribution.get(step.subject or "", 0)
        return share

    def reasons(self, move: Move) -> Sequence[Reason]:
        return () if self._unread else [*self._faults(move)]

    def _faults(self, move: Move) -> Iterator[Reason]:
        dealer, roster, label = self._dealer, self._board.roster, self._board.label
        name = label(roster.index[self._source])
        if dealer is None or move.source != self._source:
            which = "assigns no combat damage in this step" if dealer is None else "is the one to assign damage now"
            yield Reason("source", "source.no_damage", "510.1", f"{name} {which}")
            return
        shares: Record = move.distribution
        faults = []
        for id, share in sorted(shares.items()):
            if roster.index[id] not in (*dealer.creatures, dealer.defender):
                faults.append(
                    ("not_a_recipient", "510.1c", f"{name} cannot assign damage to {label(roster.index[id])}")
                )
            elif share < 0:
                faults.append(("negative", "510.1a", f"{label(roster.index[id])} cannot be assigned {share} damage"))
        if sum(shares.values()) != dealer.amount:
            faults.append(
                ("total", "510.1a", f"{name} assigns {dealer.amount} damage in all, not {sum(shares.values())}")
            )
        given = tuple([shares.get(roster.ids[it], 0) for it in self._order])
        if not faults and not self._ways(given):
            if sum(given) == dealer.amount:
                why = f"a blocker that another attacker has trampled over still needs lethal damage from {name}"
            else:
                why = f"{name} must assign lethal damage to every creature blocking it before any goes further"
            faults.append(("lethal", "702.19b", why))
        yield from (Reason("distribution", f"distribution.{code}", rule, message) for code, rule, message in faults)

    def uncertainties(self, move: Move) -> Sequence[Reason]:
        return [Reason("distribution", "unknown", "510.1", f"not understood: {self._unread}")] * bool(self._unread)

    def damage_checks(self, move: Move) -> Iterable[DamageCheck]:
        return () if self._checks is None else self._checks(move)


def _compositions(total: int, parts: int) -> int:
    """Count the ways to share out a total, where a share may be nothing."""
    return 0 if total < 0 else comb(total + parts - 1, total) if parts else int(total == 0)


def _can_cover(short: Mapping[int, int], free: Sequence[Dealer]) -> bool:
    """Say whether some attackers can make up what each blocker is short of, by Hall's condition.

    One damage from an attacker with deathtouch is enough, so each set of blockers that it could pick is tried.
    """
    picks = []
    for each in free:
        if each.deathtouch:
            reached = [creature for creature in each.creatures if creature in short]
            picks.append(combinations(reached, min(each.amount, len(reached))))
    plain = [each for each in free if not each.deathtouch]
    for picked in product(*picks):
        rest = short.keys() - {creature for some in picked for creature in some}
        if all(
            sum(short[it] for it in group) <= sum(each.amount for each in plain if set(group) & set(each.creatures))
            for size in range(1, len(rest) + 1)
            for group in combinations(rest, size)
        ):
            return True
    return False
