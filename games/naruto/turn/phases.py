"""A turn, as the rule book tells it.

Each function is one stretch of the turn in which nobody has priority. It ends by giving priority, by leaving a move
due, or by going on to the next. Once both players have passed, `advance` takes up the turn again.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast

from ....model import edits
from ....model.amounts import ONE
from ....model.bits import mask_of, members
from ....model.errors import NotUnderstoodError
from ....model.moves import Move
from ....model.position import Position
from ....model.records import EMPTY
from ....solver.contract.execution import Listed
from ..effects.cards import Draw
from ..events.actions import NarutoExecution
from ..language.battles import ATTACKED_BEFORE, BATTLED_BEFORE, READS_EARLIER_TURNS, READS_FORMER_TEAMS
from ..language.compiled import READS_RIVALS
from ..language.facts import coins_of_kind
from ..language.filters import Among, TeamOf
from ..language.tags import (
    BATTLE_OPPOSED,
    MARK_NO_HAND_LIMIT,
    MARK_SKIPS_THE_BATTLE_PHASE,
    MARK_SKIPS_THE_MISSION_PHASE,
    MARK_SKIPS_THE_ORGANIZATION_PHASE,
    SIDE_ATTACKING,
    TRAIT_PERMANENT_X,
    ZONE_BATTLEFIELD,
    ZONE_DECK,
    ZONE_HAND,
    ZONE_PLAY,
    ZONE_REWARDS,
)
from ..language.vocabulary import (
    ADDITIONAL_TURN,
    BOTH_TURNS,
    DURATION_COIN,
    EXTRA_BATTLE_PHASE,
    EXTRA_TURN,
    HAND_LIMIT,
    NEXT_TURN,
    REWARDS_TO_WIN,
    THIS_TURN,
)
from ..state.board import NarutoBoard, board_of
from ..state.characteristics import all_edits
from ..state.durations import after_the_turn, outlasts_the_turn
from ..state.keys import (
    BATTLED,
    CHANGES,
    COINS,
    DUE,
    DURING,
    FORMER_TEAM,
    LASTING,
    LOST,
    OWED,
    POSTPONED,
    SETTLED,
    TURN_MARKER,
    VICTORY_CHECKED,
    WAITING,
    Records,
)
from ..state.teams import blocker_of, drop_empty_battles, organized, returned, teams_of
from .sending import with_teams_sent
from .set_up import deal, toss
from .showdown import settle_battle
from .tolls import pay_tolls


def advance(run: NarutoExecution) -> None:
    state = run.position.state
    action = state.get(DUE) or state.get(POSTPONED)
    if action or state["priority"] != state["active"]:
        _set(run, {DUE: None, POSTPONED: None, "priority": state["active"]})
    (_ACTIONS[action] if action else _AFTER_PHASE[run.position.phase])(run)


# Start Phase


def _start_turn(run: NarutoExecution) -> None:
    """Permanent Missions count down, start-of-turn effects resolve, and then the Attacker draws."""
    run.report("start", run.controller, f"starts turn {run.position.turn}")
    own = run.board.tags[f"controller:{run.position.active}"] & run.board.tags.get(ZONE_PLAY, 0)
    for mission in run.by_id(own & run.board.tags.get(TRAIT_PERMANENT_X, 0)):
        if coins_of_kind(run.position.pieces[mission].state.get(COINS), DURATION_COIN):
            run.add_coins(mission, DURATION_COIN, -1)
    _begin(run, "start", starts="turn")
    _then(run, "draw")


def _draw(run: NarutoExecution) -> None:
    if run.position.turn > 1:
        Draw(ONE).act(run)


# Mission Phase and Organization Phase


def _mission_phase(run: NarutoExecution) -> None:
    if _settles(run, "skipped mission phase") or run.having(MARK_SKIPS_THE_MISSION_PHASE, 1 << run.controller):
        _organization_phase(run, after="")
    else:
        _begin(run, "mission", starts="mission phase")


def _organization_phase(run: NarutoExecution, after: str = "mission phase") -> None:
    skipped = run.having(MARK_SKIPS_THE_ORGANIZATION_PHASE, 1 << run.controller) or _settles(
        run, "skipped organization phase"
    )
    _begin(run, "organization", ends=after, starts="" if skipped else "organization phase")
    if not skipped:
        _then(run, "organize")


def organize(run: NarutoExecution, move: Move) -> None:
    run.position = organized(run.position, run.position.active, move.teams)
    for piece in run.position.pieces if READS_FORMER_TEAMS in board_of(run).mentioned else ():
        if piece.state.get(FORMER_TEAM, EMPTY).get("controller") == piece.controller == run.position.active:
            run.position = edits.change(run.position, piece, {FORMER_TEAM: None})
    _made(run, "organization")
    run.fire("organizes", 1 << run.controller)
    run.report("organize", run.controller, f"organizes Teams: {'; '.join(map(', '.join, move.teams)) or 'none'}")


# Battle Phase


def _battle_phase(run: NarutoExecution) -> None:
    """The game's first turn has none."""
    _fire(run, "ends", "organization phase")
    _open_battle_phase(run)


def _open_battle_phase(run: NarutoExecution) -> None:
    barred = run.position.turn == 1 or run.having(MARK_SKIPS_THE_BATTLE_PHASE, 1 << run.controller)
    if barred or _settles(run, "skipped battle phase"):
        _then(run, "end")
    else:
        _begin(run, "attack", starts="battle phase")
        _then(run, "attack")


def attack(run: NarutoExecution, move: Move) -> None:
    """With no attack, the rest of the Battle Phase is skipped."""
    _made(run, "attack")
    if not _send_out(run, move, "attack"):
        _set(run, {DUE: "return"})


def _block_step(run: NarutoExecution) -> None:
    if run.board.tags.get(ZONE_BATTLEFIELD) or BATTLED in run.position.state:
        _begin(run, "block")
        _then(run, "block")
    else:
        _return(run)


def block(run: NarutoExecution, move: Move) -> None:
    _made(run, "block")
    _send_out(run, move, "block")
    tags = run.board.tags
    opposed, attackers = tags.get(BATTLE_OPPOSED, 0), tags.get(SIDE_ATTACKING, 0)
    for ninja in members(opposed) if READS_RIVALS in board_of(run).mentioned else ():
        for rival in run.by_id(TeamOf(Among(1 << ninja), opposing=True).find(run)):
            run.mark(ninja, f"battled {run.name_of(rival)}")
    run.fire("is opposed", opposed)
    run.fire("is blocked", attackers & opposed)
    run.fire("is unopposed", attackers & ~opposed)


def _send_out(run: NarutoExecution, move: Move, verb: str) -> bool:
    blocked = [attacker for attackers in move.blockers.values() for attacker in attackers]
    pay_tolls(run, sorted(move.attackers or move.blockers), blocked, verb)
    run.position, teams = with_teams_sent(run.position, move)
    for number, (id, team) in enumerate(zip(sorted(move.attackers or move.blockers), teams, strict=True), 1):
        head = run.position.roster.index[id]
        run.report(verb, head, " ".join([f"leads a Team of {len(team)} to {verb}", *move.blockers.get(id, ())]))
        player = run.position.roster.mask((run.position.pieces[head].controller,))
        run.fire("sends out a team", player)
        run.fire(f"sends out a team to {verb}", player)
        run.fire(f"sends out team {number} to {verb}", player)
    run.fire(f"{verb}s", mask_of(index for team in teams for index in team))
    return bool(teams)


def _exchange_of_jutsu(run: NarutoExecution) -> None:
    _begin(run, "eoj", starts="exchange of jutsu")


def _showdown(run: NarutoExecution) -> None:
    _begin(run, "showdown", ends="exchange of jutsu", starts="showdown")
    _set(run, {POSTPONED: "battle"})


def _next_battle(run: NarutoExecution) -> None:
    """The Attacker orders the battles. What one triggers resolves before the next."""
    ids, settled = run.position.roster.ids, run.position.state.get(SETTLED, ())
    teams = teams_of(run.board, run.position.active, "battlefield")
    waiting = {ids[team[0]]: team for team in teams if not any(ids[index] in settled for index in team)}
    if waiting:
        team = waiting.pop(
            run.choose(run.controller, "battle", "Whose battle is settled next?", Listed(sorted(waiting)))
        )
        _set(run, {SETTLED: tuple(sorted([*settled, *(ids[index] for index in team)]))})
        settle_battle(run, team)
        run.position = drop_empty_battles(run.position)
    if waiting or run.fired:
        run.settle()
        _set(run, {POSTPONED if WAITING in run.position.state else DUE: "battle"})
    else:
        _fire(run, "ends", "showdown")


def _return(run: NarutoExecution) -> None:
    """The survivors go home in their Teams."""
    run.position = returned(run.position)
    _fire(run, "ends", "battle phase")
    _then(run, "again" if _settles(run, EXTRA_BATTLE_PHASE) else "end")


# End Phase


def _end_phase(run: NarutoExecution) -> None:
    """The victory check; then the Attacker discards and moves the Turn Marker, and end-of-turn effects resolve."""
    if run.position.phase in ("attack", "block", "showdown") and _settles(run, EXTRA_BATTLE_PHASE):
        _open_battle_phase(run)  # it was granted as the last one ended
        return
    _set(run, {"phase": "end"})
    run.board.require_known("turn", run.board.everything)
    if losers(run.position):
        return
    _set(run, {VICTORY_CHECKED: True})
    hand = run.board.tags.get(ZONE_HAND, 0) & run.board.tags[f"controller:{run.position.active}"]
    excess = hand.bit_count() - _hand_limit(run)
    if excess > 0:
        run.send(
            run.choose_objects(run.controller, "discard", f"Discard {excess} from your hand", hand, excess, excess),
            "discard",
        )
    moved = run.count_up(run.controller, TURN_MARKER, 1) << run.controller
    run.fire("turn marker moves", moved)
    run.fire("turn marker moves up", moved)
    _begin(run, "end", ends="turn", starts="end phase")
    _fire(run, "ends", "end phase")
    run.fire("ends a turn in which it battled", run.position.roster.mask(run.position.state.get(BATTLED, ())))


def losers(position: Position) -> tuple[str, ...]:
    """Battle Rewards are checked first, then empty Decks, and only as an End Phase begins. Text may not wait."""
    if LOST in position.pieces[0].state or LOST in position.pieces[1].state:
        return tuple(piece.id for piece in position.pieces[:2] if LOST in piece.state)
    if position.phase != "end" or VICTORY_CHECKED in position.state:
        return ()
    attacker, blocker, tags = position.active, blocker_of(position), position.board.tags
    for winner, loser in ((attacker, blocker), (blocker, attacker)):
        barred = tags.get("mark:cannot win by rewards", 0) >> position.roster.index[winner] & 1
        if (tags.get(ZONE_REWARDS, 0) & tags[f"controller:{winner}"]).bit_count() >= REWARDS_TO_WIN and not barred:
            return (loser,)
    return tuple(player for player in (attacker, blocker) if not tags.get(ZONE_DECK, 0) & tags[f"controller:{player}"])[
        :1
    ]


def _hand_limit(run: NarutoExecution) -> int:
    run.board.require_known("mark", 1 << run.controller)
    limit = HAND_LIMIT
    # Two effects leave one tag between them, so it takes the edits to count them.
    for _, what, value in all_edits(board_of(run).characteristics[run.controller].basis):
        if what == "mark" and (found := re.fullmatch(r"hand size (reduced|increased) by ([0-9]{1,9})", str(value))):
            limit += int(found[2]) if found[1] == "increased" else -int(found[2])
    return len(run.position.pieces) if run.having(MARK_NO_HAND_LIMIT, 1 << run.controller) else max(limit, 0)


def _next_turn(run: NarutoExecution) -> None:
    """Changes for this turn end last."""
    while _settles(run, EXTRA_BATTLE_PHASE):
        pass  # one that was granted too late is lost
    extra = _settles(run, EXTRA_TURN)
    again = extra or _settles(run, "skipped turn", 1 - run.controller)
    before = returned(run.position) if run.board.tags.get(ZONE_BATTLEFIELD) else run.position
    position = after_the_turn(before)
    if again and outlasts_the_turn(position):
        raise NotUnderstoodError("an extra turn while an effect that counts turns is in force")
    position = after_the_turn(_awaiting_the_next_turn(before)) if extra else position
    player = position.active if again else blocker_of(position)
    run.position = edits.change_state(
        position, {"turn": position.turn + 1, "active": player, "priority": player, "phase": "start", DUE: "start"}
    )
    if READS_EARLIER_TURNS in cast(NarutoBoard, before.board).mentioned:
        for ninja in members(before.roster.mask(before.state.get(BATTLED, ()))):
            run.mark(ninja, BATTLED_BEFORE)
            if before.pieces[ninja].controller == before.active:
                run.mark(ninja, ATTACKED_BEFORE, THIS_TURN if again else BOTH_TURNS)


def _awaiting_the_next_turn(position: Position) -> Position:
    """What waits for the additional turn begins with the next. Without such a turn, it ends unused."""

    def waiting(records: Records) -> Records:
        return tuple(one.merged({DURING: NEXT_TURN}) if one[DURING] == ADDITIONAL_TURN else one for one in records)

    for piece in position.pieces:
        if CHANGES in piece.state:
            position = edits.change(position, piece, {CHANGES: waiting(piece.state[CHANGES])})
    return edits.change_state(position, {LASTING: waiting(position.state.get(LASTING, ()))})


# Going from one stretch to the next


def _set(run: NarutoExecution, changes: Mapping[str, Any]) -> None:
    run.position = edits.change_state(run.position, changes)


def _settles(run: NarutoExecution, what: str, player: int | None = None) -> bool:
    """Take an extra or skipped turn or phase, if there is one, from a player: by default the Attacker."""
    player = run.controller if player is None else player
    owed = run.position.pieces[player].state.get(OWED)
    if not owed or what not in owed:
        return False
    run.change(player, {OWED: owed.merged({what: owed[what] - 1})})
    return True


def _made(run: NarutoExecution, phase: str) -> None:
    _set(run, {"phase": phase, "priority": run.position.active, DUE: None, POSTPONED: None})


def _begin(run: NarutoExecution, phase: str, ends: str = "", starts: str = "") -> None:
    if run.position.phase != phase:
        _set(run, {"phase": phase})
    board = board_of(run)
    if board.uncertainties:
        board.require_known("turn", board.everything)
    if ends:
        _fire(run, "ends", ends)
    if starts:
        _fire(run, "starts", starts)


def _fire(run: NarutoExecution, edge: str, period: str) -> None:
    run.fire(f"{edge} a {period}", 1 << run.controller)
    run.fire(f"{edge} the next {period}", 1 << run.controller)


def _then(run: NarutoExecution, action: str) -> None:
    """Go on to a turn-based action, at once unless something has triggered."""
    if run.is_unsettled:
        run.settle()
    if WAITING in run.position.state:
        _set(run, {POSTPONED: action})
    else:
        _ACTIONS[action](run)


def _ask_for(move: str, run: NarutoExecution) -> None:
    _set(run, {DUE: move, "priority": blocker_of(run.position) if move == "block" else run.position.active})


MOVES = ("mulligan", "organize", "attack", "block")
_ACTIONS: dict[str, Callable[[NarutoExecution], None]] = {
    "toss": toss,
    "deal": deal,
    "start": _start_turn,
    "draw": _draw,
    "battle": _next_battle,
    "return": _return,
    "again": _open_battle_phase,
    "end": _end_phase,
    **{move: partial(_ask_for, move) for move in MOVES},
}
_AFTER_PHASE = {
    "start": _mission_phase,
    "mission": _organization_phase,
    "organization": _battle_phase,
    "attack": _block_step,
    "block": _exchange_of_jutsu,
    "eoj": _showdown,
    "showdown": _return,
    "end": _next_turn,
}
