"""Ninjas, or whole Teams, changing places."""

from msgspec.structs import replace

from ....model import edits
from ..state.keys import TEAM
from ..state.teams import with_battled
from .actions import NarutoExecution


def swap_places(run: NarutoExecution, one: int, other: int) -> None:
    """Give each of two Ninjas the area, the Team and the position of the other."""
    pieces = run.position.pieces
    run.note_team(one)
    run.note_team(other)
    for index, place in ((one, pieces[other]), (other, pieces[one])):
        if pieces[index].zone != place.zone:
            run.put(index, place.zone)
        piece = run.position.pieces[index]
        state = piece.state.merged({TEAM: place.state.get(TEAM)})
        run.position = edits.put(run.position, replace(piece, state=state, order=place.order))
        run.report("move", index, f"takes the place of {place.id}")
        run.fire("stands by", (pieces[index].zone != place.zone == "village") << index)


def swap_teams(run: NarutoExecution, one: int, other: int) -> None:
    """Give each of two Teams the area and the battle of the other."""
    teams = [run.board.in_order(team) for team in (one, other)]
    places = [run.position.pieces[team[0]] for team in teams]
    for team, place in zip(teams, places[::-1], strict=True):
        name = place.state.get(TEAM) or f"with {run.position.roster.ids[team[0]]}"
        for index in team:
            left = run.position.pieces[index].zone != place.zone == "village"
            run.position = with_battled(run.position, 1 << index) if left else run.position
            run.put(index, place.zone)
            run.change(index, {TEAM: name})
            run.fire("stands by", left << index)
