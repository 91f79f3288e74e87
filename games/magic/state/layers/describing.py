"""What an object or player is now, as plain JSON values."""

from typing import Any

from .....model.board import Board
from .....model.position import PLAYER, Position
from .....model.records import thaw
from ...language.abilities import Keyword
from ...language.tags import ABILITY_STATIC, ABILITY_UNREAD, STATE_ATTACHED
from ..abilities.modifications import CHARACTERISTICS
from ..objects.board import board_of
from ..objects.chosen_words import COLOR_NAMES
from ..schema.keys import PHASED_OUT
from .characteristics import base_characteristics, phased_in

_PLACES = {"battlefield": "on the battlefield", "stack": "on the stack", "exile": "in exile", "player": "a player"}
_LIVELY = (ABILITY_STATIC, ABILITY_UNREAD, STATE_ATTACHED)


def describe(position: Position, index: int) -> dict[str, Any]:
    """Describe one piece. `unknown` lists unread clauses that might change what is given."""
    board = board_of(position)
    piece, characteristics = board.pieces[index], board.characteristics[index]
    if PHASED_OUT in piece.state:
        characteristics = base_characteristics(phased_in(piece))
    keywords = {tag.removeprefix("keyword:") for tag in characteristics.tags if tag.startswith("keyword:")}
    if not characteristics.keywords("hexproof"):
        keywords.discard("hexproof")  # "hexproof from" is listed under its own name
    qualified = [each for each in characteristics.abilities if isinstance(each, Keyword) and each.quality is not None]
    uncertainties = [
        uncertainty
        for uncertainty in board.uncertainties
        if uncertainty.about >> index & 1 and uncertainty.attribute in CHARACTERISTICS
    ]
    common = {
        "id": piece.id,
        "zone": piece.zone,
        "controller": piece.controller,
        "counters": {},
        **thaw(piece.state),
        "keywords": sorted(keywords.union(keyword.text.lower() for keyword in qualified if keyword.text)),
        "unknown": sorted({uncertainty.text for uncertainty in uncertainties}),
    }
    if piece.zone == PLAYER:
        return {"life": 0, "lands_played": 0, "mana_pool": ""} | common
    form = characteristics.form
    return {
        "name": form.name,
        "owner": piece.owner,
        "cost": form.cost,
        **{key: sorted(getattr(form, key)) for key in ("supertypes", "types", "subtypes")},
        "colors": [color for color in "WUBRG" if color in form.colors],
        **{
            key: characteristics.values.get(key)
            for key in ("mana_value", "power", "toughness", "damage", "attached_to")
        },
        **{key: f"state:{key}" in characteristics.tags for key in ("tapped", "summoning_sick", "token")},
        "abilities": list(dict.fromkeys(ability.text for ability in characteristics.abilities if ability.text)),
        "restrictions": [*form.restrictions, *[words for words, _ in form.guards]],
    } | common


def tag_words(tag: str) -> str:
    """Return what an object with a tag is, as it would follow "is"."""
    attribute, _, value = tag.partition(":")
    if attribute in ("type", "subtype", "kind"):
        return f"{'an' if value[:1] in 'aeiou' else 'a'} {value.title() if attribute == 'subtype' else value}"
    phrases = {
        "color": COLOR_NAMES.get(value, value),
        "keyword": f"one with {value}",
        "counter": f"one with a {value} counter",
        "name": f"named {value.title()}",
        "controller": f"controlled by {value}",
        "owner": f"owned by {value}",
        "zone": _PLACES.get(value, f"in a {value}"),
        "guard": "guarded from targeting by an effect",
    }
    return phrases.get(attribute, value.replace("_", " "))


def interacting_objects(board: Board) -> int:
    """Return the objects whose text, or whose being attached, could make a change to one object reach another."""
    found = 0
    for tag, mask in board.tags.items():
        if tag in _LIVELY or tag.startswith("hears:"):
            found |= mask
    return found
