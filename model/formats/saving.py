"""Write a position in the long form of the file format."""

from typing import TYPE_CHECKING, Any

from ..cards import Card
from ..records import thaw

if TYPE_CHECKING:
    from ..position import Piece, Position

FORMAT_VERSION = 1


def write_position(position: "Position") -> dict[str, Any]:
    schema = position.rulebook.schema
    players: dict[str, dict[str, Any]] = {}
    for player in position.pieces[: len(position.players)]:
        always = dict.fromkeys(schema.player_defaults, 0)
        players[player.id] = always | thaw(player.state) | {zone: [] for zone in schema.zones}
    stack = []
    for piece in sorted(position.pieces[len(players) :], key=lambda piece: piece.order):
        keys = _write_piece(position, piece)
        if piece.zone in schema.zones:
            players[piece.controller][piece.zone].append(keys)
        else:
            stack.append(keys | {"controller": piece.controller})
    head = {"version": FORMAT_VERSION, "game": position.game}
    return {**head, **thaw(position.state), "players": players, schema.stack_word: stack}


def _write_piece(position: "Position", piece: "Piece") -> dict[str, Any]:
    keys: dict[str, Any] = {"id": piece.id}
    if piece.card is not None:
        keys["card"] = card_reference(piece.card)
    if piece.owner != piece.controller:
        keys["owner"] = piece.owner
    return position.rulebook.write_object(piece, keys | thaw(piece.state))


def card_reference(card: Card) -> Any:
    """Return how a file names a card: its catalogue id or name, or all its printed fields if no pool has it."""
    return spelled_out(card) if card.inline else card.id or card.name


def spelled_out(card: Card) -> dict[str, Any]:
    faces = [
        {"name": face.name, "cost": face.cost, "type": face.type_line, "text": face.text, "fields": thaw(face.fields)}
        for face in card.faces
    ]
    return {"name": card.name, "layout": card.layout, "faces": faces}
