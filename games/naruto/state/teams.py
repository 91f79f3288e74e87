"""Teams: who is in them, and moving them to the Battlefield and back."""

from collections.abc import Container, Iterator, Sequence
from itertools import count

from ....model import edits
from ....model.bits import mask_of
from ....model.board import Board
from ....model.keys import Expiry
from ....model.position import Position
from ..language.tags import TYPE_NINJA, ZONE_BATTLEFIELD
from ..language.vocabulary import PLAY_AREAS
from .keys import BATTLED, BATTLES, BLOCKED, OF_POSITION, TEAM
from .moves import relocate

Team = tuple[int, ...]  # the Head first, then the Backs in their order


def teams_of(board: Board, player: str, zone: str) -> list[Team]:
    """Return a player's Teams in one area, in the order of their least ids."""
    tags = board.tags
    teams: dict[str, Team] = {}
    ninjas = tags.get(f"zone:{zone}", 0) & tags.get(TYPE_NINJA, 0) & tags[f"controller:{player}"]
    for id in board.roster.names(ninjas):
        team = board.characteristics[board.roster.index[id]].values["team"]
        if team not in teams:
            teams[team] = tuple(board.in_order(tags[f"team:{team}"]))
    return list(teams.values())


def blocker_of(position: Position) -> str:
    return position.players[position.players[0] == position.active]


def organized(position: Position, player: str, teams: Sequence[Sequence[str]]) -> Position:
    """Regroup some or all of a player's Stand-By Ninjas. A Team of one needs no name."""
    named = {id for team in teams for id in team}
    taken = {
        piece.state.get(TEAM)
        for piece in position.pieces
        if piece.zone == "battlefield"
        or (piece.zone == "village" and piece.controller == player and piece.id not in named)
    }
    names = _fresh_names(player, taken)
    for team in teams:
        name = next(names) if team[1:] else None
        for id in team:
            piece = edits.piece_of(position, id)
            if piece.state.get(TEAM) != name:
                position = edits.change(position, piece, {TEAM: name})
    return position


def _fresh_names(player: str, taken: Container[str | None]) -> Iterator[str]:
    return (name for number in count(1) if (name := f"{player.lower()}{number}") not in taken)


def with_team_named(position: Position, ninja: int) -> tuple[Position, str]:
    """Return the name by which battles list a Ninja's Team, and give it one if it has none."""
    piece = position.pieces[ninja]
    if TEAM in piece.state:
        return position, piece.state[TEAM]
    taken = {other.state.get(TEAM) for other in position.pieces if other.state} | {*position.state.get(BLOCKED, ())}
    name = next(_fresh_names(piece.controller, taken))
    return edits.change(position, piece, {TEAM: name}), name


def sent_out(position: Position, team: Team, head: int) -> tuple[Position, str]:
    """Move a Team to the Battlefield under a Head, and return its name too."""
    position, name = with_team_named(position, head)
    for index in sorted(team, key=lambda index: index != head):
        position = relocate(position, position.pieces[index], "battlefield")
    return with_battled(position, mask_of(team)), name


def returned(position: Position) -> Position:
    """Bring every Team home, and forget the battles."""
    ninjas = position.board.tags.get(ZONE_BATTLEFIELD, 0)
    if not ninjas and OF_POSITION.expiring(Expiry.COMBAT).isdisjoint(position.state):
        return position
    for index in position.board.in_order(ninjas):
        position = relocate(position, position.pieces[index], "village")
    position = with_battled(position, ninjas)
    return position.successor(position.pieces, OF_POSITION.after(Expiry.COMBAT, position.state), 0, position.roster)


def with_battled(position: Position, ninjas: int) -> Position:
    ids = {*position.state.get(BATTLED, ()), *position.roster.names(ninjas)}
    return edits.change_state(position, {BATTLED: tuple(sorted(ids))})


def team_names(position: Position, attacking: bool, zones: tuple[str, ...] = PLAY_AREAS) -> set[str]:
    sides = [piece for piece in position.pieces if (piece.controller == position.active) == attacking]
    return {piece.state[TEAM] for piece in sides if piece.zone in zones and TEAM in piece.state}


def drop_empty_battles(position: Position) -> Position:
    """Forget a battle once either of its Teams has no Ninja left. An attacking Team that remains is still blocked."""
    if BATTLES not in position.state:
        return position
    attackers, blockers = team_names(position, True), team_names(position, False)
    listed = position.state[BATTLES]
    battles = tuple(pair for pair in listed if pair[0] in attackers and pair[1] in blockers)
    if battles == listed:
        return position
    blocked = {pair[0] for pair in listed if pair not in battles and pair[0] in attackers}
    blocked.update(position.state.get(BLOCKED, ()))
    return edits.change_state(position, {BATTLES: battles, BLOCKED: tuple(sorted(blocked))})


def is_blocked(position: Position, attackers: Team) -> bool:
    name, state = position.pieces[attackers[0]].state.get(TEAM), position.state
    return name in state.get(BLOCKED, ()) or any(pair[0] == name for pair in state.get(BATTLES, ()))
