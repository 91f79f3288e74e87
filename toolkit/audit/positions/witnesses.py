"""Positions that show a finding, written so that they need no card file."""

from collections.abc import Sequence
from typing import Any

from ...cards.loading import starter_cards
from ...games.common.auditing import PROBE
from ...model.cards import Card
from ...model.formats.saving import card_reference
from ...model.plays import Play
from ...model.position import Position
from ...solver.legality.api import plays
from ..plan import Witness


def plays_witness(position: Position, shows: str, sources: Sequence[str] = (PROBE,)) -> Witness:
    counts = {source: plays(position, source).count for source in sources}
    arguments = ("--source", sources[0]) if len(sources) == 1 else ()
    return Witness("plays", arguments, shows, counts, _document(position))


def resolve_witness(position: Position, play: Play, shows: str) -> Witness:
    return Witness("resolve", (str(play),), shows, {PROBE: plays(position, PROBE).count}, _document(position))


def _document(position: Position) -> dict[str, Any]:
    document = position.to_dict()
    cards = {piece.id: piece.card for piece in position.pieces}
    for holder in (document, *document["players"].values()):
        for key, entries in list(holder.items()):
            if entries == []:
                del holder[key]
            elif key in (*position.rulebook.schema.zones, position.rulebook.schema.stack_word):
                for entry in entries:
                    entry["card"] = _spelt_out(cards[entry["id"]])
    return document


def _spelt_out(card: Card | None) -> Any:
    assert card is not None
    if not card.faces[0].text and starter_cards().matches(card.game, card.name) == [card]:
        return card.name
    reference = card_reference(Card(card.game, card.name, card.faces, card.layout, inline=True))
    return reference | {"faces": [{key: value for key, value in face.items() if value} for face in reference["faces"]]}
