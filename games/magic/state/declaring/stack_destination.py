"""Where a spell card goes when it leaves the stack, as the way it was cast decides."""

from typing import Any

from .....model.position import Piece
from ...language.abilities import Keyword
from ...language.compiled import FaceReading, read
from ..schema.keys import CAST_FROM, FACE, THEN_EXILED, TOKEN

_ALWAYS_EXILED = ("flashback", "jump-start", "harmonize")


def face_cast(entry: Piece) -> FaceReading:
    assert entry.card is not None
    faces = read(entry.card).faces
    if len(faces) == 1:
        return faces[0]
    return next((face for face in faces if face.name == entry.state.get(FACE)), faces[0])


def _has(face: FaceReading, keyword: str) -> bool:
    return any(isinstance(each, Keyword) and each.name == keyword for each in face.abilities)


def stack_exit(entry: Piece, zone: str, resolved: bool) -> tuple[str, dict[str, Any]]:
    """Return the zone that takes the place of the one a spell is bound for, and the keys that the card has there.

    A resolved Omen goes to the library, which must then be shuffled.
    """
    state, face = entry.state, face_cast(entry)
    if "alternative" in state and str(state["alternative"]).partition(" ")[0] in _ALWAYS_EXILED:
        return "exile", {}
    if state.get(CAST_FROM) == "graveyard" and _has(face, "aftermath"):
        return "exile", {}
    if resolved and zone == "graveyard":
        if "buyback" in state.get("additional", ()):
            return "hand", {}
        if _has(face, "rebound") and CAST_FROM not in state and TOKEN not in state:
            return "exile", {"exiled_by": "rebound"}
        if "adventure" in face.subtypes:
            return "exile", {"exiled_by": "adventure"}
        if "omen" in face.subtypes:
            return "library", {}
    return "exile" if zone == "graveyard" and THEN_EXILED in state else zone, {}
