"""Drawing, discarding and milling cards."""

from ....model.bits import mask_of, members
from ....model.errors import NotUnderstoodError
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution, Listed
from ..language.tags import DREDGE_IN_GRAVEYARD, MADNESS_IN_HAND, ZONE_HAND, ZONE_LIBRARY
from ..state.abilities.replacements import DiscardedIntoPlay, ZoneChangeReplacement
from ..state.abilities.trigger_conditions import GameEvent
from ..state.layers.characteristics import READS_ARRIVALS
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.history import count
from ..state.schema.keys import DRAWN_THIS_TURN, DREW_FROM_NOTHING, MILLED_THIS_TURN
from .execution import RuleExecution, by_id, narrate, note, report_unread, update
from .replacements import check_unread_replacements, exempt, in_force, is_substituted, replaced_amount
from .triggers.triggering import has_listeners
from .zone_changes import Route, change_zones, enter, move

_MOST_REPLACED_DRAWS = 200  # past the end of a library, a draw matters only if it is replaced
_DISCARDED = Route("graveyard", state=Record(discarded_this_turn=True))
_DRAWN = Route("hand", state=Record({DRAWN_THIS_TURN: True}))
_MADNESS = Route("exile", state=Record(exiled_by="madness"))


def discard(run: Execution, cards: int) -> int:
    """Discard cards from hands. One with madness goes to exile, and its ability triggers (CR 702.35a)."""
    board = board_of(run)
    cards &= board.tags.get(ZONE_HAND, 0)
    if cards:
        check_unread_replacements(run, "discard", cards | mask_of(map(board.controller_of, members(cards))))
    mad, saved = board.tags.get(MADNESS_IN_HAND, 0), _discard_into_play(run, cards)
    routes = {i: _MADNESS if mad >> i & 1 else _DISCARDED for i in by_id(run.position, cards & ~saved)}
    return saved | mask_of(change_zones(run, routes, "discard"))


def _discard_into_play(run: Execution, cards: int) -> int:
    board, saved = board_of(run), 0
    for rule, context in in_force(board, DiscardedIntoPlay, "discard"):
        if not cards >> context.source & 1:
            continue
        if isinstance(run, RuleExecution):
            # A payment made in the middle of an opponent's spell or ability may count as caused by it.
            if run.source >= 0 and board.controller_of(run.source) != context.controller:
                report_unread(run, rule.text)
        elif run.controller != context.controller:
            if has_listeners(board, "discard") or in_force(board, ZoneChangeReplacement, "move"):
                raise NotUnderstoodError(rule.text)
            counters = {kind: amount.evaluate(context) for kind, amount in rule.counters}
            saved |= enter(run, 1 << context.source, counters=counters)
            note(run, board.roster.ids[context.controller], "discarded")
    return saved


def _library(board: MagicBoard, player: int) -> list[int]:
    return board.in_order(board.tags.get(ZONE_LIBRARY, 0) & board.tags.get(f"owner:{board.roster.ids[player]}", 0))


def draw(run: Execution, player: int, cards: int) -> int:
    """Draw cards one at a time, and return them."""
    drawn = 0
    if cards > 1 and is_substituted(run, GameEvent("draw_several", -1, player, -1, cards)):
        return 0
    if run.board.tags.get("replaces:draw_in_all") and cards > 0:
        cards = replaced_amount(run, "draw_in_all", player, cards)
    for _ in range(min(cards, len(_library(board_of(run), player)) + _MOST_REPLACED_DRAWS) if cards > 1 else cards):
        board = board_of(run)
        if count(board, player, "cards_drawn") and exempt(board, "second_draw", 1 << player):
            break
        for _ in range(replaced_amount(run, "draw", player, 1)):
            drawn |= _draw_one(run, player)
    return drawn


def _draw_one(run: Execution, player: int) -> int:
    board = board_of(run)
    library = _library(board, player)
    if count(board, player, "cards_drawn") and exempt(board, "second_draw", 1 << player):
        return 0
    if _dredge(run, board, player, len(library)):
        return 0
    if not library:
        update(run, player, {DREW_FROM_NOTHING: True})
        narrate(run, "draw", player, "cannot draw from an empty library")
        return 0

    is_reversed = board.has_statics and exempt(board, "drawing_order", 1 << player)
    route = _DRAWN if board.tags.get(READS_ARRIVALS) else Route("hand")
    return mask_of(change_zones(run, {library[-1 if is_reversed else 0]: route}, "draw"))


def _dredge(run: Execution, board: MagicBoard, player: int, library: int) -> bool:
    """Offer to dredge in place of a draw (CR 702.52a)."""
    own = board.tags.get(DREDGE_IN_GRAVEYARD, 0) & board.tags.get(f"owner:{board.roster.ids[player]}", 0)
    if not own:
        return False
    numbers = {board.roster.ids[i]: board.characteristics[i].keywords("dredge")[0].number or 0 for i in members(own)}
    options = [id for id in sorted(numbers) if numbers[id] <= library]
    chosen = run.choose(player, "dredge", "Choose a card to dredge instead of drawing", Listed((None, *options)))
    if chosen is not None:
        mill(run, player, numbers[chosen])
        move(run, 1 << board.roster.index[chosen], "hand")
    return chosen is not None


def mill(run: Execution, player: int, cards: int) -> int:
    """Return the cards milled."""
    return put_milled(run, to_mill(run, player, cards))


def to_mill(run: Execution, player: int, cards: int) -> list[int]:
    number = replaced_amount(run, "mill", player, cards)
    return _library(board_of(run), player)[:number]


def put_milled(run: Execution, top: list[int]) -> int:
    state = EMPTY.merged({MILLED_THIS_TURN: bool(run.board.tags.get(READS_ARRIVALS))})
    return mask_of(change_zones(run, dict.fromkeys(top, Route("graveyard", state=state)), "mill"))
