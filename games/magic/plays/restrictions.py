"""The rules on when a play may be made: timing, limits of use and prohibitions."""

import re

from ....model.amounts import Number
from ....model.bits import members
from ....model.conditions import Condition
from ....model.context import Context
from ....model.expressions import X, choices_read
from ....solver.contract.rules import Reason, Requirement, Rule
from ..costs.requirements import is_unready
from ..events.triggers.waiting import NO_TRIGGER_WAITS
from ..language.compiled import compiler
from ..language.tags import KEYWORD_SPLIT_SECOND, KIND_SPELL
from ..state.abilities.play_limits import MAIN_PHASES, ONCE_A_TURN, UseLimit, Uses, is_sorcery_time
from ..state.abilities.play_statics import AsThoughFlash, ExtraLands, MoreUses, Prohibition, SorceryTiming
from ..state.declaring.offer_details import detail_of, is_quiet
from ..state.declaring.proposal import candidates, cause
from ..state.declaring.unread import FORBIDS, HASTENS, MORE_LANDS, MORE_USES, distrust
from ..state.objects.board import board_of
from ..state.schema.keys import CASTING_NOW, LANDS_PLAYED, PENDING, SUMMONING_SICK, WAITING
from .board_flags import NO_PROHIBITIONS, SORCERY_TIME, is_calm

_PRINTED_LIMIT = re.compile(r"(Activate|Cast this spell|You can't (cast|play|activate)|You may cast this card) [^.]*\.")


def _why_not_now(context: Context) -> str:
    board = context.board
    if board.state["active"] != board.roster.ids[context.controller]:
        return f"it is {board.state['active']}'s turn"
    if board.state["phase"] not in MAIN_PHASES:
        return f"it is the {board.state['phase'].replace('_', ' ')} step"
    return f"{board.label(board.in_order(board.tags['zone:stack'])[-1])} is on the stack"


class Timing(Rule):
    """It is the player's main phase and the stack is empty, unless an effect lifts that and may (`liftable`)."""

    step, code = "source", "source.timing"

    def __init__(self, citation: str, liftable: bool = True, reads: int = 0) -> None:
        self.citation, self.liftable, self.reads = citation, liftable, reads

    def holds(self, context: Context) -> bool:
        board = context.board
        if is_sorcery_time(board, context.controller):
            return True
        if not self.liftable:
            return False
        own = detail_of(context).own
        if CASTING_NOW in board.state or (
            (own or not is_quiet(board)) and any(candidates(AsThoughFlash, context, own))
        ):
            return True
        distrust(context, "permission", HASTENS)
        return False

    def may_fail(self, board_flags: int) -> bool:
        return not board_flags & SORCERY_TIME

    def falls_with_x(self, context: Context) -> bool:
        return is_quiet(context.board) and not detail_of(context).own

    def explain(self, context: Context) -> str:
        card = context.board.label(context.source)
        return f"{card} needs your own main phase and an empty stack, but {_why_not_now(context)}"


def _is_asked_for(context: Context) -> bool:
    now, offer = context.board.state[CASTING_NOW], context.offer
    if offer.action != "cast" or offer.detail.zone or context.board.roster.ids[context.source] not in now["cards"]:
        return False
    return bool(offer.unread) or (now.get("alternative") or offer.alternative) == offer.alternative


class NotProhibited(Rule):
    """No trigger waits to be declared, and nothing forbids the play."""

    step, code, citation = "source", "source.prohibited", "601.3"

    def __init__(self, reads: int = 0) -> None:
        self.reads = reads

    def holds(self, context: Context) -> bool:
        board = board_of(context)
        if is_calm(board):
            return True
        if self.reasons(context):
            return False
        distrust(context, "permission", FORBIDS)
        if detail_of(context).ability is not None:
            board.require_known("abilities", 1 << context.source)
        return True

    def may_fail(self, board_flags: int) -> bool:
        return not board_flags & NO_PROHIBITIONS

    def falls_with_x(self, context: Context) -> bool:
        return not board_of(context).statics(Prohibition, checked=False)

    def reasons(self, context: Context) -> list[Reason]:
        board, action = context.board, detail_of(context).action
        found = []
        if WAITING in board.state and CASTING_NOW not in board.state:
            found += NO_TRIGGER_WAITS.reasons(context)
        if PENDING in board.state and CASTING_NOW not in board.state:
            message = f"nobody has priority while {board.state[PENDING]!r} is pending"
            found.append(Reason(self.step, "source.timing", "117.3a", message))
        if CASTING_NOW in board.state and not _is_asked_for(context):
            message = "an effect is resolving, and only the spell that it offers may be cast, in the way that it says"
            found.append(Reason(self.step, "source.timing", "608.2g", message))
        if action in ("cast", "activate"):
            for index in members(board.tags.get(KEYWORD_SPLIT_SECOND, 0) & board.tags.get(KIND_SPELL, 0)):
                message = f"{board.label(index)} has split second and is on the stack"
                found.append(Reason(self.step, "source.split_second", "702.61a", message))
        citation = {"activate": "602.5", "land": "101.2"}.get(action, self.citation)
        for static, standpoint in candidates(Prohibition, context):
            message = f'{cause(standpoint)} forbids it: "{static.text or static}"'
            found.append(Reason(self.step, self.code, citation, message))
        if not is_sorcery_time(board, context.controller) or CASTING_NOW in board.state:
            for _, standpoint in candidates(SorceryTiming, context):
                message = f"{cause(standpoint)} allows it only in your own main phase while the stack is empty"
                found.append(Reason(self.step, "source.timing", "307.5", message))
        return found


class LandDrop(Rule):
    step, code, citation = "source", "source.land_limit", "305.2"

    def holds(self, context: Context) -> bool:
        played = context.board.pieces[context.controller].state.get(LANDS_PLAYED, 0)
        if not played or played < self._allowance(context):
            return True
        distrust(context, "permission", MORE_LANDS)
        return False

    def _allowance(self, context: Context) -> int:
        return 1 + sum(extra.number.evaluate(standpoint) for extra, standpoint in candidates(ExtraLands, context))

    def explain(self, context: Context) -> str:
        player, allowed = context.board.pieces[context.controller], self._allowance(context)
        lands = "one land" if allowed == 1 else f"{allowed} lands"
        return f"{player.id} may play {lands} this turn and has played {player.state['lands_played']}"


class NotSummoningSick(Rule):
    step, code, citation = "source", "source.summoning_sick", "302.6"

    def holds(self, context: Context) -> bool:
        if SUMMONING_SICK not in context.board.pieces[context.source].state:
            return True
        return not is_unready(context, context.source)

    def explain(self, context: Context) -> str:
        card = context.board.label(context.source)
        return f"{card} has not been under your control since your turn began, and has no haste"


class OwnCondition(Requirement):
    """The condition of an alternative cost."""

    def __init__(self, citation: str, condition: Condition) -> None:
        super().__init__("alternative", "alternative.condition", citation, condition)

    def explain(self, context: Context) -> str:
        return f"{context.board.label(context.source)} can be cast that way only if {compiler().words(self.condition)}"


class WithinLimit(Rule):
    """One of the source's own limits."""

    def __init__(self, limit: UseLimit, key: str = "", citation: str = "") -> None:
        self.limit, self.key = limit, key
        self.code, self.citation = limit.code, citation or limit.citation
        self.step = self.code.partition(".")[0]
        self.reads = choices_read(limit) & X

    def holds(self, context: Context) -> bool:
        if self.limit.allows(context, self.key):
            return True
        if self.code == "source.use_limit":
            if self.limit == ONCE_A_TURN and any(
                Uses(Number(more.most)).allows(context, self.key) for more, _ in candidates(MoreUses, context)
            ):
                return True
            distrust(context, "permission", MORE_USES)
        return False

    def explain(self, context: Context) -> str:
        board, detail = context.board, detail_of(context)
        card = board.pieces[context.source].card
        text = detail.ability.text if detail.ability else card.faces[detail.face].text if card else ""
        printed = _PRINTED_LIMIT.search(text) if self.code == "source.condition" else None
        words = f'says "{printed[0]}"' if printed else f"allows this {compiler().words(self.limit)}"
        return f"{board.label(context.source)} {words}"
