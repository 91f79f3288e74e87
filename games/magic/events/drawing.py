"""Drawing, discarding and milling cards."""

from ....model.bits import mask_of, members
from ....model.errors import NotUnderstoodError
from ....model.records import Record
from ....solver.contract.execution import Listed
from ..state.abilities.replacements import DiscardedIntoPlay, Diversion
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.history import count
from .execution import Scene, Stage, by_id, cannot_tell, narrate, note, update
from .replacements import be_sure, exempt, in_force, rescaled
from .triggering import is_heard
from .zone_changes import Route, change_zones, enter, move

_DISCARDED = Route("graveyard", state=Record(discarded_this_turn=True))
_MADNESS = Route("exile", state=Record(exiled_by="madness"))


def discard(stage: Stage, cards: int) -> int:
    """Discard cards from hands. One with madness goes to exile, and its ability triggers (CR 702.35a)."""
    board = board_of(stage)
    cards &= board.tags.get("zone:hand", 0)
    if cards:
        be_sure(stage, "discard", cards | mask_of(map(board.controller_of, members(cards))))
    mad, saved = board.tags.get("madness_in:hand", 0), _discard_into_play(stage, cards)
    routes = {i: _MADNESS if mad >> i & 1 else _DISCARDED for i in by_id(stage.position, cards & ~saved)}
    return saved | mask_of(change_zones(stage, routes, "discard"))


def _discard_into_play(stage: Stage, cards: int) -> int:
    board, saved = board_of(stage), 0
    for rule, context in in_force(board, DiscardedIntoPlay, "discard"):
        if not cards >> context.source & 1:
            continue
        if isinstance(stage, Scene):
            # A payment made in the middle of an opponent's spell or ability may count as caused by it.
            if stage.source >= 0 and board.controller_of(stage.source) != context.controller:
                cannot_tell(stage, rule.text)
        elif stage.controller != context.controller:
            if is_heard(board, "discard") or in_force(board, Diversion, "move"):
                raise NotUnderstoodError(rule.text)
            counters = {kind: amount.evaluate(context) for kind, amount in rule.counters}
            saved |= enter(stage, 1 << context.source, counters=counters)
            note(stage, board.roster.ids[context.controller], "discarded")
    return saved


def _library(board: MagicBoard, player: int) -> list[int]:
    return board.in_order(board.tags.get("zone:library", 0) & board.tags.get(f"owner:{board.roster.ids[player]}", 0))


def draw(stage: Stage, player: int, cards: int) -> int:
    """Draw cards one at a time, and return them."""
    drawn = 0
    for _ in range(min(cards, len(_library(board_of(stage), player)) + 1)):
        for _ in range(rescaled(stage, "draw", player, 1)):
            drawn |= _draw_one(stage, player)
    return drawn


def _draw_one(stage: Stage, player: int) -> int:
    board = board_of(stage)
    library = _library(board, player)
    if count(board, player, "cards_drawn") and exempt(board, "second_draw", 1 << player):
        return 0
    if _dredge(stage, board, player, len(library)):
        return 0
    if not library:
        update(stage, player, drew_from_nothing=True)
        narrate(stage, "draw", player, "cannot draw from an empty library")
        return 0
    if board.characteristics[library[0]].keywords("miracle") and not count(board, player, "cards_drawn"):
        raise NotUnderstoodError("Miracle")
    return mask_of(change_zones(stage, {library[0]: Route("hand")}, "draw"))


def _dredge(stage: Stage, board: MagicBoard, player: int, library: int) -> bool:
    """Offer to dredge in place of a draw (CR 702.52a)."""
    own = board.tags.get("dredge_in:graveyard", 0) & board.tags.get(f"owner:{board.roster.ids[player]}", 0)
    if not own:
        return False
    numbers = {board.roster.ids[i]: board.characteristics[i].keywords("dredge")[0].number or 0 for i in members(own)}
    options = [id for id in sorted(numbers) if numbers[id] <= library]
    chosen = stage.choose(player, "dredge", "Choose a card to dredge instead of drawing", Listed((None, *options)))
    if chosen is not None:
        mill(stage, player, numbers[chosen])
        move(stage, 1 << board.roster.index[chosen], "hand")
    return chosen is not None


def mill(stage: Stage, player: int, cards: int) -> int:
    """Return the cards milled."""
    top = _library(board_of(stage), player)[: rescaled(stage, "mill", player, cards)]
    return mask_of(change_zones(stage, dict.fromkeys(top, Route("graveyard")), "mill"))
