"""Discarding to the maximum hand size (402.2, 514.1)."""

from math import inf

from ....model.errors import NotUnderstoodError
from ....solver.contract.execution import Execution
from ..events.drawing import discard
from ..events.replacements import check_unread_replacements
from ..language.tags import ZONE_HAND
from ..state.abilities.turn_statics import HandSize
from ..state.objects.board import MagicBoard, board_of
from ..state.schema.keys import SCHEDULED
from ..state.timeline.schedule import NO_HAND_LIMIT

USUAL_HAND_SIZE = 7

Change = tuple[float, bool]  # a size or a difference, and whether it is a difference


def discard_to_hand_size(run: Execution) -> None:
    board = board_of(run)
    hand = board.tags.get(ZONE_HAND, 0) & board.tags[f"controller:{run.position.active}"]
    if not hand:
        return
    check_unread_replacements(run, "hand_size", board.everything)
    excess = {int(max(hand.bit_count() - max(size, 0), 0)) for size in _maximum_sizes(board, run.controller)}
    if len(excess) > 1:
        raise NotUnderstoodError("the order of the effects on the maximum hand size")
    if cards := excess.pop():
        prompt = f"Discard {cards} down to your maximum hand size"
        discard(run, run.choose_objects(run.controller, "discard", prompt, hand, cards, cards))


def _maximum_sizes(board: MagicBoard, player: int) -> set[float]:
    """Effects apply in the order of their timestamps (613.11), which is not kept, so return what any order gives."""
    changes: list[Change] = [
        (inf if rule.amount is None else rule.amount.evaluate(context), rule.relative)
        for rule, context in board.statics(HandSize)
        if rule.players.select(context, 1 << player)
    ]
    if NO_HAND_LIMIT in board.pieces[player].state.get(SCHEDULED, ()):
        changes.append((inf, False))
    sizes = {size for size, relative in changes if not relative}
    differences = [difference for difference, relative in changes if relative]
    if not sizes:
        return {USUAL_HAND_SIZE + sum(differences)}
    # Any one of the sizes may be the latest, and any of the differences later still.
    for difference in differences:
        sizes |= {size + difference for size in sizes}
    return sizes
