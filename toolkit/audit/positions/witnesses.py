"""Positions that show a finding, written so that they need no card file."""

from collections.abc import Sequence
from typing import Any

from ...agents.tree import Node
from ...cards.loading import starter_cards
from ...games.common.auditing import PROBE
from ...games.common.registry import package_of
from ...model.cards import Card
from ...model.formats.saving import card_reference
from ...model.plays import Play
from ...model.position import Position
from ...solver.legality.api import game_of, plays
from ...solver.legality.nearest import obstacles
from ...solver.legality.space import blocks_of
from ..plan import Witness


def plays_witness(position: Position, shows: str, sources: Sequence[str] = (PROBE,)) -> Witness:
    counts = {source: plays(position, source).count for source in sources}
    arguments = ("--source", sources[0]) if len(sources) == 1 else ()
    incidental = package_of(position.game).auditor().incidental
    for source in sources:
        if (actions := {block.head.action for block in blocks_of(plays(position, source), 0)}) <= set(incidental):
            shows += f" The one play listed for `{source}` is to {min(actions)} it, as any card may." if actions else ""
    return Witness("plays", arguments, shows, counts, _document(position), _obstacles(position, incidental))


def _obstacles(position: Position, incidental: Sequence[str]) -> tuple[str, ...]:
    """Say why the probe has no play but those that every card has."""
    if any(block.head.action not in incidental for block in blocks_of(plays(position, PROBE), 0)):
        return ()
    game, source = game_of(position), position.roster.index[PROBE]
    offers = [each for each in game.offers(position.board, source, 0) if each.action not in ("trigger", *incidental)]
    return tuple(reason.message for reason in obstacles(game, position.board, 0, source, offers))


def resolve_witness(position: Position, play: Play, shows: str) -> Witness:
    return Witness("resolve", (str(play),), shows, {PROBE: plays(position, PROBE).count}, _document(position))


def replay_witness(node: Node, shows: str) -> Witness:
    return Witness("replay", (), shows, {}, _document(node.position), game=node.to_dict())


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
