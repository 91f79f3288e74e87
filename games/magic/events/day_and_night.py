"""Day and night (731), and the permanents that follow them (702.145)."""

from ....model.edits import change_state
from ....model.position import Piece
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution
from ..language.tags import KEYWORD_DAYBOUND, KEYWORD_NIGHTBOUND, ZONE_BATTLEFIELD
from ..state.schema.keys import FACE, TIME_OF_DAY
from ..state.timeline import zones
from .execution import by_id, narrate
from .triggers.announcements import announce


def set_time_of_day(run: Execution, time: str) -> None:
    before = run.position.state.get(TIME_OF_DAY)
    if before == time:
        return
    run.position = change_state(run.position, {TIME_OF_DAY: time})
    run.tell("time_of_day", run.position.active, f"It becomes {time}.")
    follow_the_time_of_day(run)
    if before is not None:
        announce(run, "day_or_night")


def follow_the_time_of_day(run: Execution) -> bool:
    """Transform the permanents that show the wrong face, or let one of them start the cycle. Say if any did."""
    position, tags = run.position, run.board.tags
    permanents = tags.get(ZONE_BATTLEFIELD, 0)
    by_day, by_night = (permanents & tags.get(tag, 0) for tag in (KEYWORD_DAYBOUND, KEYWORD_NIGHTBOUND))
    if not by_day | by_night:
        return False
    time = position.state.get(TIME_OF_DAY)
    if time is None:
        set_time_of_day(run, "day" if by_day else "night")
        return True
    for index in by_id(position, by_day if time == "night" else by_night):
        piece = run.position.pieces[index]
        face = night_face(piece, run.board.characteristics[index].tags).get(FACE)
        if face != piece.state.get(FACE):
            run.position = zones.turn_over(run.position, piece, {FACE: face})
            narrate(run, "transformed", index, "transforms")
            announce(run, "transform", index)
    return run.position is not position


def night_face(piece: Piece, tags: frozenset[str]) -> Record:
    """Return the key by which a double-faced card with daybound shows its back face."""
    card = piece.card
    if card is None or card.layout != "transform" or KEYWORD_DAYBOUND not in tags:
        return EMPTY
    return Record({FACE: card.faces[1].name})
