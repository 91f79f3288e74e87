"""Threats that nothing answers."""

from collections.abc import Mapping, Sequence

from ...dealing import is_understood
from ...games.common.auditing import PROBE, BoardSpec
from ...model.cards import Card
from ...operations import resolve_top
from ..plan import AuditPlan, Finding, Witness, some_of
from ..positions.base import load
from ..positions.witnesses import plays_witness, resolve_witness
from ..totals import Totals
from .removal import ANSWERS, REMOVES, UNKNOWN, attempt, victims


def survivors(plan: AuditPlan, totals: Totals) -> list[int]:
    """Return the creatures that no row of the table removes. One with unread text is never called a threat."""
    return [
        victim
        for column, victim in enumerate(victims(plan))
        if is_understood(plan.opposing.cards[victim])
        and not any(row[column].lower() in ANSWERS for row in totals.rows.values())
    ]


def unanswered(plan: AuditPlan, totals: Totals, users: Mapping[int, Sequence[Card]]) -> list[Finding]:
    def those_that(measure: str, victim: int) -> list[int]:
        return [index for index in range(len(plan.own.cards)) if str(victim) in totals.values(index, measure)]

    left = [victim for victim in survivors(plan, totals) if not those_that("answers", victim)]
    creature = plan.auditor.words["creature"]
    has_removal = bool(totals.rows) or len(left) < len(survivors(plan, totals))
    partly_tried = [index for index in range(len(plan.own.cards)) if totals.values(index, "partly tried")]
    findings = []
    for victim in left if has_removal else left[:1]:
        column = victims(plan).index(victim)
        unsure = {*those_that("might answer", victim), *totals.errors, *partly_tried}
        unsure |= {index for index, row in totals.rows.items() if row[column] == UNKNOWN}
        # The witness faces it with the best removal that can at least target it.
        targeting = those_that("hits", victim)
        ranked = sorted(
            totals.rows, key=lambda index: (index not in targeting, -totals.rows[index].count(REMOVES), index)
        )
        reach = len(set(targeting) & totals.rows.keys())
        summary = (
            f"No single card removes it or shuts it down. Removal cards that can target it: {reach} of {len(ranked)}."
        )
        if not has_removal:
            summary = f"No card removes it from play, nor any other opposing {creature}."
        basis = "Every card whose text could harm it was tried in every mode, alone. Combat was not tried."
        if unsure:
            names = some_of([plan.labels[index] for index in sorted(unsure)])
            basis += f" Some of what {names} could do was not understood, or needs more than was set up."
        witness = _witness(plan, [(plan.own.cards[index], users[index]) for index in ranked], victim)
        size = plan.auditor.size(plan.opposing.cards[victim]) or (0, 0)
        label = plan.opposing_labels[victim]
        findings.append(Finding("unanswered", label, summary, False, basis, witness, score=size[1]))
    return findings


def _witness(plan: AuditPlan, removal: Sequence[tuple[Card, Sequence[Card]]], victim: int) -> Witness:
    for card, users in removal:
        position, play = attempt(plan, card, users, victim) or (None, None)
        if position is not None and play is None:
            return plays_witness(position, f"No play of {card.name} targets `victim`.")
        if position is not None and play is not None and resolve_top(position, play).outcome != "unknown":
            return resolve_witness(position, play, f"`victim` is still in play after {card.name}.")
    card = plan.own.cards[0]
    spec = BoardSpec(card, plan.auditor.cost(card), theirs=(plan.opposing.cards[victim],))
    position = plan.auditor.place_card(load(plan, plan.auditor.build_board(spec)), PROBE, card)
    return plays_witness(position, "`victim` is in play, and the pool has no removal to aim at it.")
