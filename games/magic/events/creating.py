"""The creating of tokens, and the effects that replace it (111, 701.7)."""

import re
from collections.abc import Mapping
from typing import Any

from ....model.cards import Card
from ....model.context import Context
from ....model.edits import fresh_id
from ....model.errors import NotUnderstoodError
from ....model.position import Piece
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution
from ..state.abilities.replacements import AmountReplacement, TokenReplacement
from ..state.abilities.trigger_conditions import fits
from ..state.declaring.proposal import Proposal
from ..state.layers.characteristics import base_characteristics
from ..state.objects.board import board_of
from ..state.schema.keys import ATTACHED_TO, FACE, TOKEN
from ..state.timeline import zones
from .entering import Arrival, finds_a_host, finish_entering
from .execution import note
from .replacements import check_unread_replacements, choose_replacement, in_force, scalings

MOST_TOKENS = 2_000


def create_tokens(
    run: Execution,
    card: Card,
    controller: int,
    count: int = 1,
    *,
    tapped: bool = False,
    counters: Mapping[str, int] = EMPTY,
    state: Mapping[str, Any] = EMPTY,
) -> int:
    """Return the tokens created."""
    lots = _replaced_lots(run, card, controller, count) if count > 0 else []
    if (total := sum(number for _, number in lots)) > MOST_TOKENS:
        raise NotUnderstoodError(f"creating {total:,} tokens, where the limit is {MOST_TOKENS:,}")
    before, player = run.position, run.position.roster.ids[controller]
    for kind, number in lots:
        stem = re.sub(r"\W+", "-", kind.faces[0].name.lower()).strip("-") or "token"
        keys = EMPTY.merged({**state, TOKEN: True} | ({} if kind is card else {FACE: None, ATTACHED_TO: None}))
        for _ in range(number):
            earlier = run.position
            run.position = zones.create(
                earlier, Piece(fresh_id(earlier, stem), kind, "battlefield", player, player, keys)
            )
            if ("Aura" in kind.faces[0].type_line or ATTACHED_TO in keys) and not finds_a_host(
                run, len(earlier.pieces)
            ):
                run.position = earlier  # 303.4g, 303.4i
    created = (1 << len(run.position.pieces)) - (1 << len(before.pieces))
    if created:
        note(run, player, "tokens_created", created.bit_count())
        finish_entering(run, before, created, tapped, counters)
    return created


def _replaced_lots(run: Execution, card: Card, controller: int, count: int) -> list[tuple[Card, int]]:
    """Return the tokens that are really created, and how many of each."""
    board = board_of(run)
    check_unread_replacements(run, "tokens", 1 << controller)
    lots, arrivals = [(card, count)], getattr(run, "arrivals", None)
    effects: list[tuple[AmountReplacement | TokenReplacement, Context]] = [*scalings(run, "tokens", controller)]
    effects += [each for each in in_force(board, TokenReplacement, "tokens") if fits(each[0].whom, each[1], controller)]
    added = {each for arrival in arrivals or () for each in arrival.added_by}
    effects = [(rule, context) for rule, context in effects if (context.source, rule) not in added]

    def concerns(rule: AmountReplacement | TokenReplacement, context: Context, kind: Card) -> bool:
        if rule.kind is None:
            return True
        name = board.roster.ids[controller]
        token = base_characteristics(Piece("", kind, "battlefield", name, name, Record(token=True)))
        return bool(rule.kind.select(Proposal(context, controller, token), 1 << controller))

    while fitting := [each for each in effects if any(concerns(*each, kind) for kind, _ in lots)]:
        words = [str(rule.scaling if isinstance(rule, AmountReplacement) else rule) for rule, _ in fitting]
        rule, context = chosen = choose_replacement(run, controller, fitting, words)
        effects.remove(chosen)
        if isinstance(rule, AmountReplacement):
            lots = [(it, rule.scaling.apply(context, n) if concerns(rule, context, it) else n) for it, n in lots]
            continue
        times = sum(number for kind, number in lots if concerns(rule, context, kind)) if rule.each else 1
        lots = [(kind, number) for kind, number in lots if rule.keeps or not concerns(rule, context, kind)]
        lots += [(kind, times * lot.amount.evaluate(context)) for lot in rule.lots for kind, _ in lot.cards(context)]
        if not rule.each and arrivals is not None:
            arrivals.append(Arrival(run.position, 0, [], ((context.source, rule),)))
    return lots
