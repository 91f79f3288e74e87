"""Where a spell card goes when it leaves the stack, as the way it was cast decides."""

from typing import Any

from .....model.position import Piece
from ...language.abilities import Keyword
from ...language.compiled import FaceReading, read
from ..schema.keys import ADVENTURER, CAST_FROM, EXILED_BY, FACE, THEN_EXILED, TOKEN

_ALWAYS_EXILED = ("flashback", "jump-start", "harmonize")


def face_cast(entry: Piece) -> FaceReading:
    assert entry.card is not None
    faces = read(entry.card).faces
    if len(faces) == 1:
        return faces[0]
    return next((face for face in faces if face.name == entry.state.get(FACE)), faces[0])


def _has(face: FaceReading, keyword: str) -> bool:
    return any(isinstance(each, Keyword) and each.name == keyword for each in face.abilities)


def stack_exit(entry: Piece, zone: str, resolved: bool, rebounds: bool = False) -> tuple[str, dict[str, Any]]:
    """Return the zone that takes the place of the one a spell is bound for, and the keys that the card has there.

    A resolved Omen goes to the library, which must then be shuffled. It `rebounds` if it has been given that keyword.
    """
    state, face = entry.state, face_cast(entry)
    if "alternative" in state and str(state["alternative"]).partition(" ")[0] in _ALWAYS_EXILED:
        return "exile", {}
    if state.get(CAST_FROM) == "graveyard" and _has(face, "aftermath"):
        return "exile", {}
    if resolved and zone == "graveyard":
        if "buyback" in state.get("additional", ()):
            return "hand", {}

        if (rebounds or _has(face, "rebound")) and CAST_FROM not in state and TOKEN not in state:
            return "exile", {"exiled_by": "rebound"}
        if "adventure" in face.subtypes:
            stranger: dict[str, Any] = {} if entry.controller == entry.owner else {ADVENTURER: entry.controller}
            return "exile", {EXILED_BY: "adventure", **stranger}
        if "omen" in face.subtypes:
            return "library", {}
    return "exile" if zone == "graveyard" and THEN_EXILED in state else zone, {}
