"""Instructions that play a card at once, or carry out the effect of one that is not played."""

from functools import reduce
from operator import or_

from ....model import edits
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import Belonging, Filter, all_of
from ....model.position import STACK, Piece
from ....model.records import EMPTY
from ..events.actions import NarutoExecution, costs_met
from ..language.continuous import CostChange, Prohibition
from ..language.filters import ACTOR, BATTLEFIELD, NINJA
from ..language.tags import TYPE_JUTSU, TYPE_MISSION, ZONE_CHAKRA
from ..state.board import board_of
from ..state.keys import JUTSUS_PLAYED, MISSIONS_PLAYED, PLAYED_FROM
from .flow import Instruction
from .players import Pay


class PlayNow(Instruction, frozen=True):
    """Put a Jutsu or Mission card on the chain from wherever it is. It resolves next, and may be responded to.

    `waived` may have "cost", "hand_cost", "entrance" and "requirements". A Jutsu's user is one of the `users`.
    """

    cards: Filter
    users: Filter
    waived: tuple[str, ...] = ()

    def act(self, run: NarutoExecution) -> int:
        cards = self.cards.find(run)
        cards = run.having(TYPE_JUTSU, cards) | run.having(TYPE_MISSION, cards)
        if cards and (
            run.board.uncertainties or not board_of(run).statics.keys().isdisjoint((Prohibition, CostChange))
        ):
            raise NotUnderstoodError("playing a card by an effect while other text forbids or prices plays")
        return sum(self._play(run, index) << index for index in run.by_id(cards))

    def _play(self, run: NarutoExecution, index: int) -> bool:
        is_jutsu = bool(run.having(TYPE_JUTSU, 1 << index))
        user = self._user(run, index) if is_jutsu else -1
        targets = None if is_jutsu and user < 0 else run.targets_for(index, user)
        if targets is None or not self._paid(run, index, is_jutsu):
            return False
        piece, names, player = run.position.pieces[index], run.position.roster.names, run.position.players[run.actor]
        keys = {"targets": tuple(map(names, targets)), PLAYED_FROM: piece.zone != "hand" and piece.zone}
        state = EMPTY.merged({**keys, "user": is_jutsu and run.position.roster.ids[user]})
        run.position = edits.place(
            run.position, Piece(piece.id, piece.card, STACK, player, piece.owner), STACK, player, state
        )
        run.report("move", index, "is played")
        run.count_up(run.actor, JUTSUS_PLAYED if is_jutsu else MISSIONS_PLAYED, 1)
        run.announce_play(index, user, reduce(or_, targets, 0))
        return True

    def _user(self, run: NarutoExecution, index: int) -> int:
        own = all_of(BATTLEFIELD, NINJA, Belonging("controller", ACTOR))
        requirements = None if "requirements" in self.waived else board_of(run).reading(index).spell.requirements
        users = all_of(own, self.users, requirements).find(run) if run.position.phase == "eoj" else 0
        return run.choose_objects(run.actor, "objects", "Choose the user", users, 1, 1).bit_length() - 1

    def _paid(self, run: NarutoExecution, index: int, is_jutsu: bool) -> bool:
        if is_jutsu:
            prices = board_of(run).reading(index).face.prices
            if "cost" in self.waived:
                return True
            if prices[1:] or run.having(ZONE_CHAKRA, 1 << index):
                raise NotUnderstoodError(f"paying for {run.board.label(index)} during a resolution")
            return bool(Pay(prices[0]).act(run))
        waived = {*self.waived, *["hand_cost"] * ("cost" in self.waived)}
        outer, run.terms = run.terms, tuple(f"with {cost}" for cost in ("entrance", "hand_cost") if cost not in waived)
        met, run.terms = costs_met(run, index, run.actor), outer
        return met

    def __str__(self) -> str:
        return f"play [{self.cards}] now{f', whatever its {_listed(self.waived)}' * bool(self.waived)}"


def _listed(waived: tuple[str, ...]) -> str:
    return " and ".join(waived).replace("_", " ")


class ApplyText(Instruction, frozen=True):
    """Carry out the effect of a Mission card that is not being played, choosing its targets first."""

    cards: Filter

    def act(self, run: NarutoExecution) -> int:
        cards = run.having(TYPE_MISSION, self.cards.find(run))
        for index in run.by_id(cards):
            if board_of(run).reading(index).abilities or ApplyText in map(
                type, walk(board_of(run).reading(index).spell)
            ):
                raise NotUnderstoodError(f"applying the effect of {run.board.label(index)} without playing it")
            run.apply_text(index)
        return cards

    def __str__(self) -> str:
        return f"apply the effect of [{self.cards}], choosing its targets"
