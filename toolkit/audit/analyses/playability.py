"""Asking the solver about each card in dealt positions."""

from collections.abc import Iterator, Sequence

from ...games.common.auditing import PROBE
from ...model.cards import Card
from ...model.position import Position
from ...solver.contract.rules import Reason
from ...solver.legality.api import plays
from ...solver.legality.nearest import obstacles
from ...solver.legality.space import PlaySpace, blocks_of
from ...solver.legality.verdict import progress
from ..plan import TURNS, AuditPlan, Result, Task, key_of
from ..positions.base import BasePosition, dealt
from ..positions.options import Option, home_of, options_of
from .branching import note_branching
from .responses import note_responses

PLAYABLE, UNKNOWN = "playable", "unknown"
DEALS_A_TASK = 2  # of each turn
_RESPONSES_A_TASK = 2


def sampling_tasks(plan: AuditPlan) -> Iterator[Task]:
    """Cards that need the same colors share their positions."""
    groups: dict[tuple[str, ...], list[int]] = {}
    for index, card in enumerate(plan.own.cards):
        groups.setdefault(_colors(plan, card), []).append(index)
    for group in sorted(groups.values(), key=len, reverse=True):
        for number in range(0, plan.positions, DEALS_A_TASK):
            yield Task("sample", tuple(group), number)


def _colors(plan: AuditPlan, card: Card) -> tuple[str, ...]:
    return () if (plan.layout or (plan.own,))[0].deck else plan.auditor.needed_colors(card)


def sample(plan: AuditPlan, task: Task) -> Result:
    result, colors = Result(), _colors(plan, plan.own.cards[task.cards[0]])
    numbers = range(task.number, min(task.number + DEALS_A_TASK, plan.positions))
    deals = [(number, turn) for number in numbers for turn in TURNS]
    # Responses are tried in the first few positions in which a card is playable, so the turns come in no order.
    plan.rng("order", *colors, task.number).shuffle(deals)
    answered = dict.fromkeys(task.cards, 0)
    for number, turn in deals:
        with result.guarding(*task.cards):
            table = dealt(plan, colors, number, turn)
            for index in task.cards:
                with result.guarding(index):
                    found = _probe(plan, table, index, turn, result)
                    if found and answered[index] < _RESPONSES_A_TASK:
                        rng = plan.rng("response", key_of(plan.own.cards[index]), number, turn)
                        answered[index] += any(note_responses(plan, index, *each, rng, result) for each in found)
    return result


def _probe(
    plan: AuditPlan, table: BasePosition, index: int, turn: int, result: Result
) -> list[tuple[Position, PlaySpace]]:
    """Count what one card can do in one position. Return its plays from each zone, if it can be played at all."""
    card = plan.own.cards[index]
    options, home = options_of(plan, card), home_of(plan, card)
    playability = Playability(plan, card, home, table.with_card(card, home))
    result.count(index, f"turn {turn}", playability.status)
    if playability.status not in (PLAYABLE, UNKNOWN):
        result.count(index, "reason", playability.reasons[0].code)
        if turn == TURNS[-1]:
            result.count(index, "late reason", playability.reasons[0].message)
    tries = [playability]
    if playability.found is not None:
        result.count(index, "plays", playability.found[1].count)
        elsewhere = dict.fromkeys(option.zone for option in options if option.zone != home)
        tries += [Playability(plan, card, zone, table.with_card(card, zone)) for zone in elsewhere]
    for each in tries:
        for number, option in enumerate(options):
            if option.zone == each.zone and (option in each.used or not each.unknown):
                result.count(index, f"option {number}", option in each.used)
        if each.found is not None:
            note_branching(plan, card, *each.found, f"a dealt position of turn {turn}", result)
    return [each.found for each in tries if each.found is not None]


class Playability:
    """What a card can do from one zone, over the moments of one turn.

    `found` is the first moment at which it has a play. From its home, that means the card itself and not an ability.
    """

    def __init__(
        self, plan: AuditPlan, card: Card, zone: str, with_card: Iterator[Position], thorough: bool = False
    ) -> None:
        self.zone = zone
        self.used: list[Option] = []
        self.unknown = False
        self.found: tuple[Position, PlaySpace] | None = None
        self.reasons: Sequence[Reason] = ()
        self.nearest: Position | None = None
        self.positions: list[Position] = []
        wanted = [option for option in options_of(plan, card) if option.zone == zone]
        is_home = zone == home_of(plan, card)
        for position in with_card:
            self.positions.append(position)
            space = plays(position, PROBE)
            blocks = [block for block in blocks_of(space) if block.head.action not in plan.auditor.incidental]
            self.unknown |= bool(space.unknown)
            self.used += [o for o in wanted if o not in self.used and any(o.is_used_by(b.head) for b in blocks)]
            counted = [block for block in blocks if not is_home or block.head.ability is None]
            if self.found is None and counted:
                self.found = position, PlaySpace(counted, {})
            elif self.found is None and is_home and self._is_only_too_dear(plan, position) and not thorough:
                break
            if self.found is not None and len(self.used) == len(wanted):
                break

    def _is_only_too_dear(self, plan: AuditPlan, position: Position) -> bool:
        """Keep the reasons of the moment that came nearest, and say whether a later one is unlikely to do better."""
        board, source = position.board, position.roster.index[PROBE]
        skipped = ("trigger", *plan.auditor.incidental)
        offers = [o for o in plan.game.offers(board, source, 0) if o.ability is None and o.action not in skipped]
        reasons = obstacles(plan.game, board, 0, source, offers)
        if reasons and (not self.reasons or progress(reasons) > progress(self.reasons)):
            self.reasons, self.nearest = reasons, position
        return bool(reasons) and reasons[0].step == "cost"

    @property
    def status(self) -> str:
        if self.found is not None:
            return PLAYABLE
        return UNKNOWN if self.unknown or not self.reasons else self.reasons[0].step
