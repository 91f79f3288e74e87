"""From a game's offers to blocks of plays."""

from collections.abc import Sequence
from functools import lru_cache

from ...model.board import Board
from ...model.errors import NotUnderstoodError
from ...model.plays import Targets
from ..contract.game import Game
from ..space.blocks import Block, Segment
from ..space.selections import Independent
from .context import DeclarationContext
from .encoding import Encoder, plain_counts
from .variants import Plan, Variant, plan_of, variants_of


def list_blocks(game: Game, board: Board, player: int, sources: int) -> tuple[list[Segment], dict[str, str]]:
    """Return the blocks of plays that are surely legal, and the unread text of each source that may have more."""
    blocks: list[Segment] = []
    unknown: dict[str, str] = {}
    index, board_flags = board.roster.index, game.hints.board_flags(board, player)
    context = DeclarationContext(board, -1, player)
    for id in board.roster.names(sources):
        context.source = source = index[id]
        for offer in game.hints.candidate_offers(board, source, player):
            context.offer = offer
            context.alternative = offer.alternative
            plan = offer.plans.get(board_flags) or plan_of(offer, board_flags)
            variants = plan.variants or _variants(game, context, board_flags, unknown)
            for variant in variants:
                try:
                    found = _variant_blocks(game, context, plan, variant, id)
                    blocks += found
                    if context.uncertainty:
                        if _might_have_more(game, context, plan, variant, found):
                            unknown.setdefault(id, context.uncertainty)
                        context.uncertainty = ""
                except NotUnderstoodError as error:
                    unknown.setdefault(id, error.text)
                    context.clear()
    return blocks, unknown


def _variants(game: Game, context: DeclarationContext, board_flags: int, unknown: dict[str, str]) -> Sequence[Variant]:
    """Return the variants of the context's offer. If unread text hides them, report it unless a rule fails anyway."""
    context.clear()
    text = context.offer.unread
    if not text:
        try:
            return variants_of(game, context, board_flags)
        except NotUnderstoodError as error:
            text = error.text
    context.optimistic = True
    if context.passes(plan_of(context.offer, board_flags).early):
        unknown.setdefault(context.board.roster.ids[context.source], text)
    context.clear()
    return ()


def _might_have_more(
    game: Game, context: DeclarationContext, plan: Plan, variant: Variant, found: Sequence[Segment]
) -> bool:
    context.optimistic = True
    try:
        possible = _variant_blocks(game, context, plan, variant, context.board.roster.ids[context.source])
    finally:
        context.optimistic = False
    return sum(block.size for block in possible) > sum(block.size for block in found)


def _variant_blocks(
    game: Game, context: DeclarationContext, plan: Plan, variant: Variant, id: str
) -> Sequence[Segment]:
    context.modes = variant.modes
    context.additional = variant.additional
    if variant.plain and not (plan.watchers and variant.slots):
        if not context.passes(plan.rules):
            return ()
    elif not context.passes(plan.early):
        return ()
    elif not variant.plain or any(rule.watches(context) is not None for rule in plan.watchers):
        groups = Encoder(game, context, variant).blocks(plan, id)
        context.user, context.candidate, context.x, context.targets = -1, -1, 0, ()
        return groups
    elif not context.passes(plan.later):
        return ()
    ids: Targets = ()
    for slot in variant.slots:
        ids += (context.board.roster.names(slot.candidates.find(context)),)
    context.first_slot = 0
    return _plain_blocks(variant, id, ids)


@lru_cache(maxsize=2048)
def _plain_blocks(variant: Variant, source: str, ids: Targets) -> tuple[Block, ...]:
    head = variant.head(source)
    return tuple([Block(head, Independent(ids, counts)) for counts in plain_counts(variant, ids)])
