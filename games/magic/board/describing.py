"""What an object or player is now, as plain JSON values."""

from typing import Any

from ....model.position import PLAYER, Position
from ....model.records import thaw
from ..abilities import Keyword
from .board import board_of
from .modifications import CHARACTERISTICS


def describe(position: Position, index: int) -> dict[str, Any]:
    """Describe one piece. `unknown` lists unread clauses that might change what is given."""
    board = board_of(position)
    piece, traits = board.pieces[index], board.traits[index]
    keywords = {tag.removeprefix("keyword:") for tag in traits.tags if tag.startswith("keyword:")}
    if not traits.keywords("hexproof"):
        keywords.discard("hexproof")  # "hexproof from" is listed under its own name
    qualified = [each for each in traits.abilities if isinstance(each, Keyword) and each.quality is not None]
    doubts = [doubt for doubt in board.doubts if doubt.about >> index & 1 and doubt.attribute in CHARACTERISTICS]
    common = {
        "id": piece.id,
        "zone": piece.zone,
        "controller": piece.controller,
        "counters": {},
        **thaw(piece.state),
        "keywords": sorted(keywords.union(keyword.text.lower() for keyword in qualified if keyword.text)),
        "unknown": sorted({doubt.text for doubt in doubts}),
    }
    if piece.zone == PLAYER:
        return {"life": 0, "lands_played": 0, "mana_pool": ""} | common
    form = traits.form
    return {
        "name": form.name,
        "owner": piece.owner,
        "cost": form.cost,
        **{key: sorted(getattr(form, key)) for key in ("supertypes", "types", "subtypes")},
        "colors": [color for color in "WUBRG" if color in form.colors],
        **{key: traits.values.get(key) for key in ("mana_value", "power", "toughness", "damage", "attached_to")},
        **{key: f"state:{key}" in traits.tags for key in ("tapped", "summoning_sick", "token")},
        "abilities": list(dict.fromkeys(ability.text for ability in traits.abilities if ability.text)),
        "restrictions": [*form.restrictions, *[words for words, _ in form.guards]],
    } | common
