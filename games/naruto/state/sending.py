"""The text in force about organizing Teams and sending them out, worked out for one board."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from ....model.bits import members
from ....model.board import Board
from ....model.conditions import COMPARISONS
from ....model.context import Context
from ..language.battles import ATTACK, BATTLE, BE_BLOCKED, BLOCK, ORGANIZE, Sending, Unbarred
from ..language.continuous import UnreadContinuous
from ..language.tags import ZONE_PLAY
from .board import Application, NarutoBoard, SomeEffect, applications
from .keys import UNSURE
from .protection import protected

SENDING_MARKS = {
    "cannot be sent out to battle": ("cannot", BATTLE, ""),
    "cannot attack": ("cannot", (ATTACK,), ""),
    "cannot block": ("cannot", (BLOCK,), ""),
    "cannot be blocked": ("cannot", (BE_BLOCKED,), ""),
    "cannot battle alone": ("cannot", BATTLE, "alone"),
    "cannot be a head ninja": ("cannot", BATTLE, "head"),
    "cannot join a team": ("can only", (ORGANIZE,), "alone"),
    "must be sent out to battle": ("must", BATTLE, ""),
    "must attack": ("must", (ATTACK,), ""),
    "must block": ("must", (BLOCK,), ""),
    "must be blocked": ("must", (BE_BLOCKED,), ""),
}


class SendingRule(NamedTuple):
    """A `Sending` rule, with its filters as bitsets. A mark has words for its `cause`."""

    modal: str
    manner: str
    ninjas: int
    others: int
    cause: Application | str

    def fits(self, ninja: int, team: int, head: int, rivals: int) -> bool:
        """Say whether one Ninja of a Team would go in this rule's manner."""
        manner = self.manner
        if manner == "alone":
            return team == 1 << ninja
        if manner in COMPARISONS:
            return bool(COMPARISONS[manner](rivals.bit_count(), team.bit_count()))
        if manner == "with":
            return bool(self.others & team & ~(1 << ninja))
        if manner == "against":
            # "Only by Genin" admits no other Ninja, where "not by Genin" minds any one.
            return not rivals & ~self.others if self.modal == "can only" else bool(rivals & self.others)
        return not manner or (manner == "head") == (ninja == head)

    def forbids(self, team: int, head: int, rivals: int = 0) -> bool:
        if self.modal == "would":
            return bool(self.ninjas & team) and not self.ninjas >> head & 1
        bound = members(self.ninjas & team) if self.modal != "must" else ()
        return any(self.fits(ninja, team, head, rivals) == (self.modal == "cannot") for ninja in bound)

    def words(self, board: Board, team: int) -> str:
        ninja = board.label(members(self.ninjas & team)[0])
        return f"{ninja} {self.cause}" if isinstance(self.cause, str) else f"{self.cause.cause} binds {ninja}"


def in_force(board: Board, kind: type[SomeEffect]) -> Iterator[tuple[SomeEffect, int, Application]]:
    """Yield the rules of one kind, each with those of its objects that it can affect."""
    if kind in cast(NarutoBoard, board).statics:
        active = board.roster.index[board.state["active"]]
        for rule, application in applications(
            Context(board, active, active), kind, board.tags.get(ZONE_PLAY, 0) | 0b11
        ):
            others = application.objects & ~(1 << application.active_static.source)
            if objects := application.objects & ~protected(application.source_context, "affected", others):
                yield rule, objects, application


def sending_rules(board: Board, act: str) -> list[SendingRule]:
    in_play = board.tags.get(ZONE_PLAY, 0)
    rules = [
        SendingRule(modal, manner, ninjas, 0, mark)
        for mark, (modal, acts, manner) in SENDING_MARKS.items()
        if act in acts and (ninjas := board.having(f"mark:{mark}", in_play))
    ]
    for rule, ninjas, application in in_force(board, Sending):
        if act in rule.acts:
            others = (
                rule.others.select(application.source_context, in_play) if rule.manner in ("with", "against") else 0
            )
            rules.append(SendingRule(rule.modal, rule.manner, ninjas, others, application))
    for permit, free, _ in in_force(board, Unbarred):
        if act in permit.acts:
            rules = [
                one if one.modal in ("must", "would") else one._replace(ninjas=one.ninjas & ~free) for one in rules
            ]
    return rules


def unread_about(board: Board, fact: str) -> dict[str, str]:
    """Return, by the id of its source, the unread text that might bear on one kind of move."""
    found = {board.state["active"]: board.state[UNSURE]} if UNSURE in board.state else {}
    for uncertainty in board.uncertainties:
        if uncertainty.attribute == fact and uncertainty.about:
            found.setdefault(source_of(board, uncertainty.text), uncertainty.text)
    return found


def source_of(board: Board, text: str) -> str:
    unread = cast(NarutoBoard, board).statics.get(UnreadContinuous, ())
    sources = (board.roster.ids[one.source] for one in unread if one.static.text == text)
    return next(sources, board.state["active"])
