"""Cards whose number of plays explodes."""

from ...games.common.auditing import PROBE, BoardSpec
from ...model.cards import Card
from ...model.position import Position
from ...solver.legality.api import plays
from ...solver.legality.space import PlaySpace
from ..plan import AuditPlan, Finding, Result, key_of
from ..positions.base import build_board
from ..positions.options import options_of
from ..positions.witnesses import plays_witness

EXPLOSION = 1000
_LATE_FUNDS, _LATE_CREATURES = 10, 5


def note_branching(
    plan: AuditPlan, card: Card, position: Position, space: PlaySpace, where: str, result: Result
) -> None:
    label = plan.label_of[card]
    result.count(plan.labels.index(label), "most plays", space.count)
    if space.count < EXPLOSION or any(
        (each.kind, each.card) == ("explosion", label) and each.score >= space.count for each in result.findings
    ):
        return
    summary = f"It has {space.count:,} distinct plays in {where}."
    basis = "The most in any position that was tried. Others may give more."
    witness = plays_witness(position, "The count of its plays.")
    result.findings.append(Finding("explosion", label, summary, False, basis, witness, score=space.count))


def try_late_game(plan: AuditPlan, card: Card, users: list[Card], result: Result) -> None:
    """Dealt positions stop at the middle game, so count each card's plays on a full board too."""
    auditor = plan.auditor
    crowd = [auditor.stand_in] * _LATE_CREATURES
    spec = BoardSpec(card, _LATE_FUNDS, [*users[:1], *crowd][:_LATE_CREATURES], crowd, turn=_LATE_FUNDS)
    words = auditor.words
    where = f"a late game with {_LATE_FUNDS} {words['funds']} and {_LATE_CREATURES} {words['creature']}s a side"
    table = build_board(plan, spec, "late", key_of(card))
    for zone in dict.fromkeys(option.zone for option in options_of(plan, card)):
        position = next(table.with_card(card, zone))
        note_branching(plan, card, position, plays(position, PROBE), where, result)
