"""Declaring blockers (509)."""

from collections.abc import Callable
from functools import lru_cache

from .....model.bits import members
from .....model.context import Context
from .....model.costs import Payment
from .....model.errors import NotUnderstoodError
from .....model.moves import Move
from .....model.position import Position
from .....solver.contract.execution import Execution
from .....solver.turn.combat.rules import Tally
from ...events.execution import by_id, narrate, update
from ...events.triggers.triggering import emit, has_any_listener
from ...language.abilities import Keyword
from ...language.tags import (
    COUNTER_PLUS_ONE,
    KEYWORD_PROTECTION,
    STATE_BLOCKED,
    STATE_TAPPED,
    TYPE_ARTIFACT,
    TYPE_BATTLE,
    TYPE_LAND,
)
from ...state.abilities.combat_rules import BE_BLOCKED, BLOCK, BlockerCount, ExtraBlocks
from ...state.abilities.trigger_conditions import GameEvent
from ...state.declaring.targeting import protected_from
from ...state.layers.characteristics import READS_BLOCKS
from ...state.objects import combatants
from ...state.objects.blocks import note_blocks
from ...state.objects.board import MagicBoard, board_of
from ...state.schema.keys import BLOCKED, BLOCKING, TIMELINE
from . import ring
from .declaration import Declaration
from .in_force import InForce, combat_rules
from .taxes import pay_for

_LAND_QUALITIES = {"snow": "supertype:snow", "legendary": "supertype:legendary", "artifact": TYPE_ARTIFACT}


def attacking(board: MagicBoard, player: str) -> int:
    """Return the creatures that a player may block (802.4a)."""
    attackers = members(combatants.attackers(board))
    return sum(1 << index for index in attackers if combatants.defending_player(board, index) == player)


class Block(Declaration):
    action, step = BLOCK, "blockers"
    choosing, restricting, requiring, paying = "509.1a", "509.1b", "509.1c", "509.1f"

    def __init__(self, position: Position, player: str) -> None:
        super().__init__(position, player, attacking(board_of(position), player))
        tapped = self.creatures & self.tagged(STATE_TAPPED)
        excuses = [*self.excused(BLOCK, "tapped")]
        if excuses or any("untapped" in each.text for each in self.rules.unknown if each.role == BLOCK):
            self.bar_unless(excuses, "tapped", "509.1a", tapped, self.targets, "it is tapped")
        else:
            self.bar("tapped", "509.1a", tapped, self.targets, "it is tapped", absolute=True)
            if tapped == self.creatures:
                return
        self._unable()
        self._evasion()
        for index in members(self.targets):
            try:
                self._evasion_of(index)
            except NotUnderstoodError as error:
                self.not_known(index, error.text, self.creatures, 1 << index)
        self.add_rules(BLOCK, BE_BLOCKED)

    def defender_of(self, target: int) -> str:
        return self.player

    def _unable(self) -> None:
        tagged, anything = self.tagged, self.targets
        self.bar("battle", "509.1a", tagged(TYPE_BATTLE), anything, "it is a battle")
        self.bar("restricted", "702.147a", tagged("keyword:decayed"), anything, "it has decayed")
        self.bar("restricted", "701.60c", tagged("state:suspected"), anything, "it is suspected")
        unleashed = tagged("keyword:unleash") & tagged(COUNTER_PLUS_ONE)
        self.bar("restricted", "702.98a", unleashed, anything, "it has unleash and a +1/+1 counter")

    def _evasion(self) -> None:
        """Add the evasion that depends on keywords alone."""
        tagged, attackers = self.tagged, self.targets
        if attackers & (flying := tagged("keyword:flying")):
            grounded, why = ~flying & ~tagged("keyword:reach"), "only a creature with flying or reach can block a flier"
            self.bar_unless([*self.excused(BLOCK, "flying")], "flying", "702.9b", grounded, flying, why)
        if shadow := tagged("keyword:shadow"):
            excuses, why = [*self.excused(BLOCK, "shadow")], "only one of them has shadow"
            self.bar_unless(excuses, "shadow", "702.28b", ~shadow, shadow, why)
            self.bar("shadow", "702.28b", shadow, ~shadow, why)
        riders = tagged("keyword:horsemanship")
        self.bar("horsemanship", "702.31b", ~riders, riders, "only a creature with horsemanship can")
        for index in members(attackers & (tagged("keyword:menace") | tagged("state:suspected"))):
            why = f"{self.board.label(index)} has menace, so it can't be blocked except by two or more creatures"
            self.restrict("menace", why, [Tally(self.creatures, 1 << index)], _not_one, 2, "702.111b")

    def _evasion_of(self, index: int) -> None:
        """Add the evasion that compares one attacker with each blocker, or with the defender's lands."""
        board, attacker, able = self.board, 1 << index, self.creatures
        tags = board.characteristics[index].tags
        if "keyword:fear" in tags:
            brave = board.having(TYPE_ARTIFACT, able) | board.having("color:B", able)
            self.bar("fear", "702.36b", ~brave, attacker, "fear lets only artifact and black creatures block")
        if "keyword:intimidate" in tags:
            brave = board.having(TYPE_ARTIFACT, able)
            for color in board.value("colors", index):
                brave |= board.having(f"color:{color}", able)
            why = "intimidate lets only artifact creatures and those that share a color with it block"
            self.bar("intimidate", "702.13b", ~brave, attacker, why)
        if "keyword:skulk" in tags:
            power = board.value("power", index)
            bigger = sum(1 << other for other in members(able) if (board.value("power", other) or 0) > power)
            self.bar("skulk", "702.118b", bigger, attacker, "skulk keeps a creature with greater power from blocking")
        if KEYWORD_PROTECTION in tags:
            context = Context(board, index, board.active)
            repelled = sum(1 << other for other in members(able) if protected_from(context, index, other))
            self.bar("protection", "702.16f", repelled, attacker, "the attacker has protection from it")
        for keyword in board.characteristics[index].abilities:
            if isinstance(keyword, Keyword) and keyword.name.endswith("walk") and self._lands_walked(keyword):
                excuses = [
                    pair
                    for role in (BLOCK, BE_BLOCKED)
                    for it in (keyword.name, "landwalk")
                    for pair in self.excused(role, it)
                ]
                why = f"the attacker has {keyword.text or keyword.name}, and {self.player} controls such a land"
                self.bar_unless(excuses, "landwalk", "702.14c", able, attacker, why)

    def _lands_walked(self, keyword: Keyword) -> int:
        board = self.board
        lands = board.having(TYPE_LAND, combatants.controlled_by(board, self.player))
        if keyword.name != "landwalk":
            lands = board.having(f"subtype:{keyword.name.removesuffix('walk')}", lands)
        quality = keyword.text.lower().partition(" ")[0]
        if quality == "nonbasic":
            return lands & ~board.having("supertype:basic", lands)
        return board.having(_LAND_QUALITIES[quality], lands) if quality in _LAND_QUALITIES else lands

    def add_rule_for(self, each: InForce, index: int) -> None:
        rule = each.rule
        if isinstance(rule, ExtraBlocks):
            more = self.targets.bit_count() if rule.number is None else max(rule.number.evaluate(each.about(index)), 0)
            self.capacity[index] = self.capacity.get(index, 1) + more
        elif isinstance(rule, BlockerCount):
            least, most = self.creatures.bit_count() if rule.least is None else rule.least, rule.most
            tally, cap = Tally(self.creatures, 1 << index), max(least, 1) if most is None else most + 1
            self.restrict("number", each.cause, [tally], _none_or_between(least, most), cap)
        else:
            super().add_rule_for(each, index)


def _not_one(blockers: int) -> bool:
    return blockers != 1


@lru_cache(maxsize=32)
def _none_or_between(least: int, most: int | None) -> Callable[[int], bool]:
    return lambda total: not total or (least <= total and (most is None or total <= most))


def declare_blockers(run: Execution, player: str, move: Move, payment: Payment | None) -> None:
    """Carry out one defending player's legal block."""
    before, roster = run.position, run.position.roster
    named = {roster.index[id]: roster.mask(ids) for id, ids in move.blockers.items()}
    taxed = named and combat_rules(board_of(before)).known
    pay_for(run, Block(before, player).taxes.total(before, named) if taxed else None, payment)
    board = board_of(run)
    for index in by_id(before, roster.mask(tuple(move.blockers)) & combatants.controlled_by(board, player)):
        blocked = combatants.with_their_bands(board, named[index])  # 702.22h
        ids = roster.names(blocked)
        update(run, index, {BLOCKING: ids})
        narrate(run, "blocks", index, f"blocks {' and '.join(board.label(roster.index[id]) for id in ids)}")
        for attacker in members(blocked):
            update(run, attacker, {BLOCKED: True})
    if board.tags.get(READS_BLOCKS):
        run.position = note_blocks(run.position)


def announce_blocks(run: Execution) -> None:
    """Let abilities trigger, once every defending player has declared (509.3)."""
    board = board_of(run)
    if not has_any_listener(board) and TIMELINE not in board.state:
        return
    events = []
    for blocker in by_id(run.position, combatants.blockers(board)):
        player = board.controller_of(blocker)
        for attacker in members(combatants.blocked_by(board, blocker)):
            events += [
                GameEvent("block", blocker, player, attacker, 1),
                GameEvent("blocked", attacker, player, blocker, 1),
            ]
    for attacker in members(combatants.attackers(board) & ~board.tags.get(STATE_BLOCKED, 0)):
        player, target = (
            board.roster.index[combatants.defending_player(board, attacker)],
            combatants.attacked(board, attacker),
        )
        events.append(GameEvent("unblocked", attacker, player, -1 if target is None else target, 1))
    if events:
        ring.trigger_on(run, events)
        emit(run, events)
