"""Declaring attackers (508)."""

from .....model.bits import members
from .....model.costs import Payment
from .....model.edits import change_state
from .....model.errors import NotUnderstoodError
from .....model.moves import Move
from .....model.position import Position
from .....solver.contract.execution import Execution, Listed
from ...events.execution import by_id, narrate, update
from ...events.status import tap
from ...events.triggers.triggering import emit, has_any_listener
from ...language.tags import (
    KEYWORD_HASTE,
    KEYWORD_VIGILANCE,
    STATE_SUMMONING_SICK,
    STATE_TAPPED,
    TYPE_BATTLE,
    TYPE_PLANESWALKER,
    ZONE_BATTLEFIELD,
)
from ...state.abilities.combat_rules import ATTACK
from ...state.abilities.trigger_conditions import GameEvent
from ...state.facts.of_players import READS_LAST_ATTACKS
from ...state.objects import combatants
from ...state.objects.board import board_of
from ...state.schema.keys import ATTACK_DECLARED, ATTACKED_THIS_TURN, EXERTED, NOW_ATTACKED, PLAYERS_ATTACKED
from . import ring
from .bands import form_bands
from .declaration import Declaration
from .in_force import combat_rules
from .taxes import pay_for

_NO_OR_YES = Listed((False, True))


class Attack(Declaration):
    action, step = ATTACK, "attackers"
    choosing, restricting, requiring, paying = "508.1a", "508.1c", "508.1d", "508.1j"

    def __init__(self, position: Position) -> None:
        super().__init__(position, position.active, combatants.opponents(position.board, position.active))
        try:
            self.targets = combatants.attackable(self.board, self.player)
        except NotUnderstoodError as error:
            battles = self.tagged(TYPE_BATTLE) & self.tagged(ZONE_BATTLEFIELD)
            walkers = self.tagged(TYPE_PLANESWALKER) & self.tagged(ZONE_BATTLEFIELD)
            self.targets |= battles | walkers & ~combatants.controlled_by(self.board, self.player)
            self.not_known(members(battles)[0], error.text, self.creatures, battles)
        anything = self.targets
        self.bar("tapped", "508.1a", self.tagged(STATE_TAPPED), anything, "it is tapped", absolute=True)
        if not self.creatures & ~self.tagged(STATE_TAPPED):
            return
        self.bar("battle", "508.1a", self.tagged(TYPE_BATTLE), anything, "it is a battle")
        if sick := self.creatures & self.tagged(STATE_SUMMONING_SICK) & ~self.tagged(KEYWORD_HASTE):
            why = f"{self.player} has not controlled it continuously since the turn began"
            self.bar_unless(
                [*self.excused(ATTACK, "summoning sickness")], "summoning_sick", "302.6", sick, anything, why
            )
        if walls := self.creatures & self.tagged("keyword:defender"):
            self.bar_unless(
                [*self.excused(ATTACK, "defender")], "defender", "702.3b", walls, anything, "it has defender"
            )
        self.add_rules(ATTACK)

    def defender_of(self, target: int) -> str:
        return combatants.defended_by(self.board, target)


def declare_attackers(run: Execution, move: Move, payment: Payment | None) -> None:
    """Carry out a legal attack, in the order of 508.1f-m."""
    before, roster = run.position, run.position.roster
    named = {roster.index[id]: 1 << roster.index[target] for id, target in move.attackers.items()}
    chosen = roster.mask(tuple(move.attackers))
    if not chosen:
        pay_for(run, None, payment)
        return
    board = board_of(before)
    tap(run, chosen & ~board.having(KEYWORD_VIGILANCE, chosen), to_attack=True)
    events = [event for index in by_id(before, chosen) for event in _optional_costs(run, index, chosen)]
    pay_for(run, Attack(before).taxes.total(run.position, named) if combat_rules(board).known else None, payment)
    for index in by_id(before, chosen & combatants.controlled_by(run.board, before.active)):
        target = roster.index[move.attackers[roster.ids[index]]]
        defender = combatants.defended_by(board, target)
        update(run, index, {**combatants.attacking_keys(board, target), ATTACKED_THIS_TURN: True})
        narrate(run, "attacks", index, f"attacks {board.label(target)}")
        events.append(GameEvent("attack", index, roster.index[defender], target, 1))
        events.append(GameEvent("attack_with", index, board.active, target, 1))
    form_bands(run, chosen & combatants.attackers(run.board))
    players = tuple(sorted(set(move.attackers.values()).intersection(roster.players)))
    run.position = change_state(run.position, {ATTACK_DECLARED: True, PLAYERS_ATTACKED: players})
    if board.tags.get(READS_LAST_ATTACKS):
        earlier = board.pieces[board.active].state.get(NOW_ATTACKED, ())
        update(run, board.active, {NOW_ATTACKED: tuple(sorted({*earlier, *players}))})
    ring.trigger_on(run, events)
    if events and has_any_listener(board_of(run)):
        emit(run, events)


def _optional_costs(run: Execution, index: int, attackers: int) -> list[GameEvent]:
    """Ask about the costs that may be paid as a creature attacks (508.1g), and return what they trigger."""
    board = board_of(run)
    characteristics, player, events = board.characteristics[index], board.active, []
    for keyword in characteristics.keywords("exert")[:1] if "keyword:exert" in characteristics.tags else ():
        spent = keyword.number and EXERTED in board.pieces[index].state  # it may be exerted only once a turn
        if not spent and run.choose(player, "exert", f"Exert {board.label(index)} as it attacks?", _NO_OR_YES):
            update(run, index, {EXERTED: True})
            narrate(run, "exerted", index, "is exerted")
            events.append(GameEvent("exert", index, player, notes=("as it attacks",)))
    for _ in characteristics.keywords("enlist")[:1] if "keyword:enlist" in characteristics.tags else ():
        if len(characteristics.keywords("enlist")) > 1:
            raise NotUnderstoodError("several instances of enlist")
        rested = combatants.creatures(board) & combatants.controlled_by(board, run.position.active) & ~attackers
        rested &= ~board.tags.get(STATE_TAPPED, 0)
        sick = rested & board.tags.get(STATE_SUMMONING_SICK, 0)
        options = Listed((None, *board.roster.names(rested & ~sick | board.having(KEYWORD_HASTE, sick))))
        if id := run.choose(player, "enlist", f"Choose a creature for {board.label(index)} to enlist", options):
            tap(run, board.roster.mask((id,)))
            events.append(GameEvent("enlist", index, player, board.roster.index[id]))
    return events
