"""Card names as Forge and XMage look them up."""

from .....model.position import Piece
from ....common.exporting import UnsuitableError


def card_name(piece: Piece, forbidden: str) -> str:
    """Only a split card goes by the names of both its faces. A format has characters that it cannot escape."""
    assert piece.card is not None
    name = piece.card.name if piece.card.layout == "split" else piece.card.faces[0].name
    if not name.isprintable() or set(name) & set(forbidden):
        raise UnsuitableError(f"a card's name has one of {forbidden}, which the format cannot escape")
    return name
