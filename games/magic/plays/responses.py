"""A quick test that a player has no play, which settles most of the times that they get priority."""

from typing import NamedTuple

from ....model.amounts import ONE
from ....model.bits import members
from ....model.filters import AllOf, Tagged
from ....solver.contract.offers import Offer
from ..costs.available_mana import available_mana
from ..costs.shapes import shape_of
from ..language.cost_parts import TAP
from ..language.tags import ZONE_EXILE, ZONE_STACK
from ..language.total_cost import TotalCost
from ..state.abilities.play_limits import is_sorcery_time
from ..state.indexes.source_index import SPLICES
from ..state.objects.board import MagicBoard, MagicCharacteristics
from ..state.schema.keys import TAPPED
from .board_flags import is_calm
from .offers import candidate_offers, sources
from .permissions import MayPlay
from .restrictions import Timing

_STACK = Tagged(ZONE_STACK)


class _Response(NamedTuple):
    """An offer that needs no main phase. `mana` is the least that it costs, if that is the same on any calm board."""

    mana: TotalCost | None
    targets_the_stack: bool


def may_have_play(board: MagicBoard, player: int) -> bool:
    """Return False only if each of the player's offers is sure to fail."""
    tags = board.tags
    if not is_calm(board) or tags.get(SPLICES) or board.uncertainties or is_sorcery_time(board, player):
        return True
    has_stack = bool(tags.get(ZONE_STACK))
    idle = board.carried.get((_Response, player))
    if idle is board.characteristics:
        return False
    for source in members(sources(board, player)):
        responses = board.characteristics[source].cache.get(_Response)
        for mana, targets_the_stack in _responses(board, source, player) if responses is None else responses:
            if (has_stack or not targets_the_stack) and (
                mana is None or available_mana(board, player).answers.get(mana) is not False
            ):
                return True
    board.carried[_Response, player] = board.characteristics
    return False


def hopeful_sources(board: MagicBoard, player: int, among: int) -> int:
    """Leave out of a listing the sources whose every offer is sure to fail."""
    if not is_calm(board) or board.tags.get(SPLICES) or board.uncertainties:
        return among
    # In a main phase only the cards in exile are judged here, since their timing is not what rules them out.
    main_phase = is_sorcery_time(board, player)
    for source in members(among & board.tags.get(ZONE_EXILE, 0) if main_phase else among):
        cache = board.characteristics[source].cache
        responses = cache.get(_Response)
        if not (_responses(board, source, player) if responses is None else responses) and (
            not main_phase or cache[_is_out_of_reach]
        ):
            among ^= 1 << source
    return among


def _responses(board: MagicBoard, source: int, player: int) -> list[_Response]:
    characteristics = board.characteristics[source]
    offers = [offer for offer in candidate_offers(board, source, player) if not _is_ruled_out(offer, characteristics)]
    everything = candidate_offers(board, source, player)
    characteristics.cache[_is_out_of_reach] = all(_is_out_of_reach(offer, characteristics) for offer in everything)
    found = characteristics.cache[_Response] = [_Response(_mana(offer), _targets_the_stack(offer)) for offer in offers]
    return found


def _is_ruled_out(offer: Offer, characteristics: MagicCharacteristics) -> bool:
    """Say whether an offer fails outside its player's main phase, whatever else is on a calm board."""
    piece, detail = characteristics.piece, offer.detail
    if offer.unread or detail.own:
        return False
    if any(isinstance(rule, Timing) for rule in offer.rules) or _is_out_of_reach(offer, characteristics):
        return True
    return detail.price.fixed and TAP in detail.price.total_cost.cost and TAPPED in piece.state


def _is_out_of_reach(offer: Offer, characteristics: MagicCharacteristics) -> bool:
    """Say whether an offer needs a permission that nothing on a calm board gives."""
    piece, is_plain = characteristics.piece, not (offer.unread or offer.detail.own)
    return is_plain and piece.zone == "exile" and not piece.state and any(isinstance(it, MayPlay) for it in offer.rules)


def _mana(offer: Offer) -> TotalCost | None:
    shape = shape_of(offer.detail.price.total_cost) if offer.detail.price.fixed and not offer.unread else None
    return None if shape is None else shape.total_cost


def _targets_the_stack(offer: Offer) -> bool:
    return not offer.unread and any(
        slot.least == ONE and slot.instead is None and isinstance(slot.filter, AllOf) and _STACK in slot.filter.parts
        for slot in offer.script.main.slots
    )
