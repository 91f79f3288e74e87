"""Which lands to tap, so that those left can pay for another card in hand."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from .....model.bits import members
from ....common.strategy import Rank
from ...costs.available_mana import available_mana
from ...costs.units import RESTRICTED, letters_of
from ...language.mana import COLORS
from .situation import Situation
from .worth import card_worth


def plain_lands(situation: Situation) -> dict[str, frozenset[str]]:
    """Return the colours of each untapped land, or nothing unless each just taps for one mana."""
    board, available = situation.board, available_mana(situation.board, situation.player)
    lands = [
        (index, profile) for index, profile in available.profiles if "type:land" in board.characteristics[index].tags
    ]
    if not available.unadorned or available.pool or not all(profile.basic and profile.all for _, profile in lands):
        return {}
    if any(profile.basic_kind[1] & RESTRICTED for _, profile in lands):
        return {}
    return {board.roster.ids[index]: frozenset(letters_of(profile.basic_kind[1])) for index, profile in lands}


def sparing_payment(
    default: Mapping[str, Any], pips: Sequence[str], situation: Situation, rank: Rank
) -> Mapping[str, Any] | None:
    """Return a payment with as many lands as the default, or None if that is not plain or no other is found."""
    lands, tapped = plain_lands(situation), [each["source"] for each in default.get("mana", ())]
    if default.keys() - {"mana", "spend"} or not lands.keys() >= set(tapped) or len(pips) > len(tapped):
        return None
    board, spare = situation.board, len(lands) - len(tapped)
    wanted: Counter[str] = Counter()
    for index in members(situation.hand & ~board.tags.get("type:land", 0)):
        one = board.characteristics[index]
        if one.values["mana_value"] <= spare:
            cost, worth = str(one.values["cost"] or ""), round(10 * card_worth(one))
            wanted.update({f"{color}{n + 1}": worth for color in COLORS for n in range(cost.count(color))})

    def loss(id: str) -> tuple[int, int]:
        """A land is missed as the last, or the last but one, of a colour that is wanted."""
        sources = {color: sum(color in colors for colors in lands.values()) for color in lands[id]}
        return sum(wanted[f"{color}{count}"] for color, count in sources.items()), len(lands[id])

    chosen = []
    for pip in [*sorted(pips, key=len), *[""] * (len(tapped) - len(pips))]:
        losses = {id: loss(id) for id, colors in lands.items() if not pip or not colors.isdisjoint(pip.split("/"))}
        if not losses:
            return None
        least = [id for id in losses if losses[id] == min(losses.values())]
        chosen.append(min(least, key=rank) if len(least) > 1 else least[0])
        del lands[chosen[-1]]
    return {"mana": sorted(chosen)}
