"""What the game keeps on an offer, so that its rules and its payment can find their text."""

from typing import NamedTuple

from ....model.context import Context
from ....model.costs import Cost
from ....model.records import EMPTY, Record
from ..language.abilities import Playable


class OfferDetail(NamedTuple):
    """`keys` go on the chain with the play. For a trigger, they are its waiting record."""

    cost: Cost = ()
    ability: Playable = Playable()
    keys: Record = EMPTY


def detail_of(context: Context) -> OfferDetail:
    terms: OfferDetail = context.offer.detail
    return terms
