"""From a game's offers to blocks of plays."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ..model.board import Board
from ..model.context import Context
from ..model.errors import NotUnderstoodError
from ..model.expressions import TARGETS
from ..model.plays import Targets
from .aiming import Declaring, candidates, number_allowed
from .blocks import Block, Part
from .game import Game
from .posing import Search
from .rules import Rule
from .search import Row, choose_counts
from .selections import Independent
from .variants import Plan, Variant, plan_of, variants_of


def list_blocks(game: Game, board: Board, player: int, sources: int) -> tuple[list[Part], dict[str, str]]:
    """Return the blocks of plays that are surely legal, and the unread text of each source that may have more."""
    blocks: list[Part] = []
    unknown: dict[str, str] = {}
    index = board.roster.index
    for id in board.roster.names(sources):
        source = index[id]
        for offer in game.live_offers(board, source, player):
            context = Declaring(board, source, player)
            context.offer = offer
            context.alternative = offer.alternative
            plan = offer.plan or plan_of(offer)
            if offer.unread:
                context.hopeful = True
                if context.passes(plan.early):
                    unknown.setdefault(id, offer.unread)
                continue
            try:
                variants = plan.variants or variants_of(game, context)
            except NotUnderstoodError as error:
                variants, context.hopeful = (), True
                if context.passes(plan.early):
                    unknown.setdefault(id, error.text)
            for variant in variants:
                try:
                    found = _variant_blocks(game, context, plan, variant, id)
                    blocks += found
                    if context.doubt:
                        if _might_have_more(game, context, plan, variant, found):
                            unknown.setdefault(id, context.doubt)
                        context.doubt = ""
                except NotUnderstoodError as error:
                    unknown.setdefault(id, error.text)
    return blocks, unknown


def _might_have_more(game: Game, context: Declaring, plan: Plan, variant: Variant, found: Sequence[Part]) -> bool:
    context.hopeful = True
    try:
        hoped = _variant_blocks(game, context, plan, variant, context.board.roster.ids[context.source])
    finally:
        context.hopeful = False
    return sum(block.size for block in hoped) > sum(block.size for block in found)


def _variant_blocks(game: Game, context: Declaring, plan: Plan, variant: Variant, id: str) -> Sequence[Part]:
    context.modes = variant.modes
    context.additional = variant.additional
    context.x, context.targets = 0, ()
    if not context.passes(plan.early):
        return ()
    if variant.plain and not (variant.slots and _watching(plan.later, context)):
        if not context.passes(plan.later):
            return ()
        names = context.board.roster.names
        return _plain_blocks(variant, id, tuple([names(candidates(game, context, slot)) for slot, _ in variant.slots]))
    return Search(game, context, variant).bands(plan, id)


def _watching(rules: Sequence[Rule], context: Context) -> bool:
    for rule in rules:  # noqa: SIM110 (a generator here costs a tenth of a typical listing)
        if rule.reads & TARGETS and rule.watches(context) is not None:
            return True
    return False


@lru_cache(maxsize=2048)
def _plain_blocks(variant: Variant, source: str, ids: Targets) -> tuple[Block, ...]:
    no_context: Any = None  # a plain slot's bounds are numbers
    bounds = tuple(number_allowed(no_context, p.slot, len(each)) for p, each in zip(variant.slots, ids, strict=True))
    head = variant.head(source)
    return tuple([Block(head, Independent(ids, counts)) for counts in choose_counts((Row(0, 0, 0, bounds),))[0]])
