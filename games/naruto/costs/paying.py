"""Step 10: whether the whole cost can be paid."""

from functools import lru_cache

from ....model.amounts import ONE, Amount
from ....model.bits import members
from ....model.context import Context
from ....model.expressions import TARGETS, USER, X, choices_read, walk
from ....model.filters import Candidate
from ....solver.contract.rules import Reason, Rule
from ..effects.ninjas import RemoveCoins
from ..language.continuous import CostChange
from ..language.costs import ChakraCost, Entrance, HandCost, XPaidWith
from ..language.facts import Coins
from ..language.matching import Need, can_match
from ..language.vocabulary import CITATIONS
from ..state.board import NarutoBoard, board_of
from ..state.keys import TURN_MARKER
from ..state.offer_detail import detail_of
from ..state.waivers import permitted
from .pricing import chakra_due, depends_on_declaration, watched_targets
from .total_cost import hand_cost, own_cards, total_costs

_X_HEADROOM = 20  # no Entrance cost, and no decrease of a cost, comes near this


class EntranceMet(Rule):
    step, code, citation = "cost", "cost.entrance", CITATIONS["cost"]

    def holds(self, context: Context) -> bool:
        marker = context.value(TURN_MARKER, context.controller) or 0
        return bool(context.value("entrance", context.source) <= marker) or permitted(context, "entrance")

    def explain(self, context: Context) -> str:
        board, source = board_of(context), context.source
        cost, printed = context.value("entrance", source), context.value("printed_entrance", source)
        changed = f" (printed {printed}, changed by other text)" * (cost != printed)
        marker = context.value(TURN_MARKER, context.controller) or 0
        return f"{board.label(source)} has Entrance cost {cost}{changed}; your Turn Marker is at {marker}"


class Payable(Rule):
    step, code, citation, reads = "cost", "cost.unpayable", CITATIONS["cost"], USER | X | TARGETS

    def __init__(self, cost: tuple[object, ...]) -> None:
        coins = [node for node in walk(cost) if isinstance(node, RemoveCoins) and choices_read(node) & TARGETS]
        self.watched: list[Amount] = [Coins(node.kind, Candidate()) for node in coins]
        self.only_chakra = all(isinstance(part, ChakraCost) for part in cost)
        self.only_hand = HandCost() in cost and all(isinstance(part, Entrance | HandCost) for part in cost)

    def holds(self, context: Context) -> bool:
        board = board_of(context)
        if self.only_hand and not board.uncertainties and CostChange not in board.statics:
            need = hand_cost(context)
            return need is None or need.among.bit_count() >= need.count
        if context.user < 0 or not self.only_chakra or board.uncertainties or depends_on_declaration(board):
            return self._holds(context, board)
        # Every user pays the same.
        key = context.source, context.offer, context.x
        holds: bool | None = board.answers().get(key)
        return board.answers().store(key, self._holds(context, board)) if holds is None else holds

    def _holds(self, context: Context, board: NarutoBoard) -> bool:
        if not self.only_chakra or board.uncertainties or board.pieces[context.source].zone == "chakra":
            return self._can_pay(context)
        due = chakra_due(context)
        if due.from_deck or due.means or due.discards or (due.causes and due.spends):
            return self._can_pay(context)
        # Any card pays for the number, so enough cards will do once the symbols are matched.
        chakra = own_cards(context, "chakra")
        return due.total <= chakra.bit_count() and (not due.symbols or _has_symbols(context, chakra, due.symbols))

    def _can_pay(self, context: Context) -> bool:
        return any(not total.needs or can_match(total.needs) for total in total_costs(context))

    def watches(self, context: Context) -> tuple[Amount, ...] | None:
        more = watched_targets(context) if CostChange in board_of(context).statics else []
        return (*self.watched, *more) or None

    def falls_with_x(self, context: Context) -> bool:
        return True

    def reasons(self, context: Context) -> list[Reason]:
        total, name = total_costs(context)[0], context.board.label(context.source)
        found = []
        for key in dict.fromkeys(need.key for need in total.needs):
            if can_match([need for need in total.needs if need.key == key]):
                continue
            if key == "chakra":
                found.append(("cost.chakra", f"{name} costs {total.due}; {_chakra_words(context)}"))
            else:
                code = "cost.hand" if key == "hand" else "cost.other"
                found.append((code, f"{name} needs {total.words[key]}, which cannot be paid"))
        found = found or [(self.code, f"{name} has costs that could each be paid, but only with the same cards")]
        return [Reason(self.step, code, self.citation, message) for code, message in found]


def _has_symbols(context: Context, chakra: int, symbols: tuple[str, ...]) -> bool:
    return _matchable(tuple([context.having(f"symbol:{symbol}", chakra) for symbol in symbols]))


@lru_cache(maxsize=1024)
def _matchable(candidates: tuple[int, ...]) -> bool:
    return can_match([Need("chakra", among, 1) for among in candidates])


def _chakra_words(context: Context) -> str:
    kinds = [
        "/".join(sorted(context.value("symbol", index))).title() for index in members(own_cards(context, "chakra"))
    ]
    only = [part for part in detail_of(context).cost if isinstance(part, XPaidWith)]
    have = (
        f"your Chakra is {', '.join(sorted(kind or 'no symbol' for kind in kinds))}" if kinds else "you have no Chakra"
    )
    return have + "".join(f", and it takes {part}" for part in only)


def most_x(context: Context) -> int:
    """Return a number that no payable X exceeds."""
    board = board_of(context)
    if not board.uncertainties and any(isinstance(part, ChakraCost) and part.xs for part in detail_of(context).cost):
        continuous_effects = [active_static.static.continuous for active_static in board.statics.get(CostChange, ())]
        if all(
            isinstance(continuous, CostChange) and continuous.how in ("more", "less") and continuous.times == ONE
            for continuous in continuous_effects
        ):
            return own_cards(context, "chakra").bit_count() + sum(
                continuous.price.total(0) for continuous in continuous_effects if isinstance(continuous, CostChange)
            )
    marker: int = context.value(TURN_MARKER, context.controller) or 0
    return len(board.pieces) + marker + _X_HEADROOM


def cost_rules(cost: tuple[object, ...]) -> tuple[Rule, ...]:
    return (EntranceMet(), Payable(cost)) if Entrance() in cost else (Payable(cost),)
