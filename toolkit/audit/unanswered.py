"""Threats that nothing answers."""

from collections.abc import Mapping, Sequence

from ..dealing import is_understood
from ..games.common.auditing import PROBE, BoardSpec
from ..model.cards import Card
from ..operations import resolve_top
from .ledger import Ledger
from .removal import ANSWERS, REMOVES, UNKNOWN, attempt, victims
from .study import Finding, Study, Witness, some_of
from .tables import load
from .witnesses import plays_witness, resolve_witness


def survivors(study: Study, ledger: Ledger) -> list[int]:
    """Return the creatures that no row of the table removes. One with unread text is never called a threat."""
    return [
        victim
        for column, victim in enumerate(victims(study))
        if is_understood(study.opposing.cards[victim])
        and not any(row[column].lower() in ANSWERS for row in ledger.rows.values())
    ]


def unanswered(study: Study, ledger: Ledger, users: Mapping[int, Sequence[Card]]) -> list[Finding]:
    def those_that(measure: str, victim: int) -> list[int]:
        return [index for index in range(len(study.own.cards)) if str(victim) in ledger.values(index, measure)]

    left = [victim for victim in survivors(study, ledger) if not those_that("answers", victim)]
    creature = study.auditor.words["creature"]
    has_removal = bool(ledger.rows) or len(left) < len(survivors(study, ledger))
    partly_tried = [index for index in range(len(study.own.cards)) if ledger.values(index, "partly tried")]
    findings = []
    for victim in left if has_removal else left[:1]:
        column = victims(study).index(victim)
        unsure = {*those_that("might answer", victim), *ledger.errors, *partly_tried}
        unsure |= {index for index, row in ledger.rows.items() if row[column] == UNKNOWN}
        # The witness faces it with the best removal that can at least target it.
        targeting = those_that("hits", victim)
        ranked = sorted(
            ledger.rows, key=lambda index: (index not in targeting, -ledger.rows[index].count(REMOVES), index)
        )
        reach = len(set(targeting) & ledger.rows.keys())
        summary = f"No single card removes it from play. Removal cards that can target it: {reach} of {len(ranked)}."
        if not has_removal:
            summary = f"No card removes it from play, nor any other opposing {creature}."
        basis = "Every card whose text could harm it was tried in every mode, one card at a time."
        if unsure:
            names = some_of([study.labels[index] for index in sorted(unsure)])
            basis += f" Some of what {names} could do was not understood, or needs more than was set up."
        witness = _witness(study, [(study.own.cards[index], users[index]) for index in ranked], victim)
        size = study.auditor.size(study.opposing.cards[victim]) or (0, 0)
        label = study.opposing_labels[victim]
        findings.append(Finding("unanswered", label, summary, not unsure, basis, witness, score=size[1]))
    return findings


def _witness(study: Study, removal: Sequence[tuple[Card, Sequence[Card]]], victim: int) -> Witness:
    for card, users in removal:
        position, play = attempt(study, card, users, victim) or (None, None)
        if position is not None and play is None:
            return plays_witness(position, f"No play of {card.name} targets `victim`.")
        if position is not None and play is not None and resolve_top(position, play).outcome != "unknown":
            return resolve_witness(position, play, f"`victim` is still in play after {card.name}.")
    card = study.own.cards[0]
    spec = BoardSpec(card, study.auditor.cost(card), theirs=(study.opposing.cards[victim],))
    position = study.auditor.place_card(load(study, study.auditor.build_board(spec)), PROBE, card)
    return plays_witness(position, "`victim` is in play, and the pool has no removal to aim at it.")
