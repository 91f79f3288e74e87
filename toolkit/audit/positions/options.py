"""The options that a card offers: each way to play it, each mode and each optional cost."""

from typing import NamedTuple

from ...games.common.auditing import PROBE, BoardSpec
from ...model.board import Board
from ...model.cards import Card
from ...model.plays import Head
from ...solver.contract.offers import Offer
from ...solver.legality.nearest import obstacles
from ..plan import AuditPlan
from .base import load


class Option(NamedTuple):
    """`kind` is "play", "alternative", "ability", "mode" or "extra". The card is put in `zone` to try it."""

    kind: str
    label: str
    text: str
    zone: str
    offer: Offer
    mode: int = 0
    extra: str = ""

    def is_used_by(self, head: Head) -> bool:
        offer = self.offer
        if (head.action, head.face, head.ability) != (offer.action, offer.face, offer.ability):
            return False
        if self.mode or self.extra:
            return self.mode in head.modes or bool(head.additional.get(self.extra))
        return head.alternative == offer.alternative

    def failing_steps(self, plan: AuditPlan, board: Board) -> set[str]:
        """Return the steps that keep the probe from using this option's offer."""
        return {reason.step for reason in obstacles(plan.game, board, 0, board.roster.index[PROBE], [self.offer])}


def options_of(plan: AuditPlan, card: Card) -> list[Option]:
    if (options_of, card) not in plan.memo:
        plan.memo[options_of, card] = _options(plan, card)
    found: list[Option] = plan.memo[options_of, card]
    return found


def home_of(plan: AuditPlan, card: Card) -> str:
    """Return the zone from which a card is ordinarily played."""
    return next((option.zone for option in options_of(plan, card) if option.offer.ability is None), "hand")


def _options(plan: AuditPlan, card: Card) -> list[Option]:
    auditor = plan.auditor
    if _options not in plan.memo:
        plan.memo[_options] = load(plan, auditor.build_board(BoardSpec(auditor.blank, 0)))
    board = auditor.place_card(plan.memo[_options], PROBE, card).board
    found: dict[str, Option] = {}
    for offer in plan.game.offers(board, board.roster.index[PROBE], 0):
        if offer.unread or offer.action in ("trigger", *auditor.incidental):
            continue
        if (zone := auditor.zone_of(card, offer)) is None:
            continue
        part = [*filter(None, [offer.face]), *([f"ability {offer.ability}"] if offer.ability else [])]
        way = f"alternative cost {offer.alternative}" if isinstance(offer.alternative, int) else offer.alternative
        kind = "alternative" if way else "ability" if offer.ability else "play"
        named = [Option(kind, way or "", auditor.text_of(offer) if offer.ability else "", zone, offer)]
        named += [
            Option("mode", f"mode {n}", mode.text, zone, offer, n) for n, mode in enumerate(offer.script.modes, 1)
        ]
        named += [Option("extra", extra.name, "", zone, offer, extra=extra.name) for extra in offer.extras]
        for option in named:
            label = ", ".join(filter(None, [*part, option.label])) or "printed cost"
            found.setdefault(label, option._replace(label=label))
    return list(found.values())
