"""Checks 2 to 6: the user and the source, then the effect, then where the card goes."""

from collections.abc import Sequence

from ....model.abilities import Script
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import Named, all_of
from ....model.position import STACK
from ....model.records import Record
from ....solver.contract.checks import Check
from ....solver.contract.execution import Execution, Listed
from ..effects.cards import Move
from ..events.actions import NarutoExecution
from ..language.abilities import AddedEffect, Playable, Spell, Triggered
from ..language.filters import THIS, YOU, Sharing, area, includes_this
from ..language.tags import (
    STATUS_INJURED,
    TEXT_NEGATED,
    TEXT_VALID,
    TRAIT_MASTERY,
    TRAIT_PERMANENT,
    TYPE_NINJA,
    ZONE_BATTLEFIELD,
    ZONE_CHAKRA,
    ZONE_PLAY,
    ZONE_VILLAGE,
)
from ..language.vocabulary import LEAVING_EVENTS, PLAY_AREAS
from ..state.board import NarutoBoard, ability_of, applications, board_of
from ..state.keys import CLAUSE, DEPARTING, LEFT_PLAY, NOTES, REWORDED, TEXT_OF, UNSURE
from ..state.waivers import permitted


def _ability(run: Execution) -> Playable:
    board = run.position.board
    assert isinstance(board, NarutoBoard)
    return ability_of(board, board.roster.index[run.entry.id]) or Playable(unread=f"the text of {run.entry.id}")


def script_of(run: Execution) -> Script:
    ability = _ability(run)
    if unread := run.position.state.get(UNSURE, ability.unread):
        raise NotUnderstoodError(unread)
    return ability.script


class UserRequirements(Check):
    name, citation, role = "user.requirements", "Bandai ruling, check 2", "user"

    def holds(self, run: Execution, subject: int) -> bool:
        spell = _ability(run)
        if not isinstance(spell, Spell) or spell.requirements is None:
            return True
        return bool(spell.requirements.select(run, 1 << subject)) or permitted(run, "requirements")

    def explain(self, run: Execution, subject: int, passed: bool) -> str:
        spell = _ability(run)
        wanted = spell.requirements_text if isinstance(spell, Spell) else ""
        meets = "still meets" if passed else "no longer meets"
        return f"{run.board.label(subject)} {meets} the Requirements ({wanted or 'none'})"


class UserOnBattlefield(Check):
    name, citation, role = "user.on_battlefield", "Bandai ruling, check 3", "user"

    def holds(self, run: Execution, subject: int) -> bool:
        if run.having(ZONE_BATTLEFIELD, 1 << subject):
            return True
        return bool(run.having(ZONE_VILLAGE, 1 << subject)) and permitted(run, "standing by")

    def explain(self, run: Execution, subject: int, passed: bool) -> str:
        if passed and not run.having(ZONE_BATTLEFIELD, 1 << subject):
            return f"{run.board.label(subject)} may use it as a Stand-By Ninja"
        return f"{run.board.label(subject)} is {'still' if passed else 'no longer'} on the Battlefield"


class InPlay(Check):
    name, citation = "source.in_play", "Bandai ruling, check 4"
    entry_lists = (LEFT_PLAY,)

    def __init__(self, role: str) -> None:
        self.role = role

    def holds(self, run: Execution, subject: int) -> bool:
        own = run.having(f"controller:{run.entry.controller}", 1 << subject)
        return self._stayed(run, subject) and (bool(own) or getattr(_ability(run), "by", "controller") != "controller")

    def _stayed(self, run: Execution, subject: int) -> bool:
        left = run.position.roster.ids[subject] in run.entry.state.get(LEFT_PLAY, ())
        return not left and bool(run.having(ZONE_PLAY, 1 << subject))

    def explain(self, run: Execution, subject: int, passed: bool) -> str:
        label, player = run.board.label(subject), run.entry.controller
        if passed:
            return f"{label} is still in play under {player}'s control"
        return (
            f"{label} is no longer controlled by {player}" if self._stayed(run, subject) else f"{label} has left play"
        )


class HealthyOrValid(Check):
    name, citation, role = "source.healthy_or_valid", "Bandai ruling, check 5", "source"

    def holds(self, run: Execution, subject: int) -> bool:
        healthy = not run.having(STATUS_INJURED, 1 << subject)
        return _ability(run).valid or healthy or bool(run.having(TEXT_VALID, 1 << subject))

    def explain(self, run: Execution, subject: int, passed: bool) -> str:
        if _ability(run).valid or (passed and run.having(STATUS_INJURED, 1 << subject)):
            return "the effect is Valid"
        return f"{run.board.label(subject)} is {'not injured' if passed else 'injured, and the effect is not Valid'}"


_JUTSU_CHECKS = (UserRequirements(), UserOnBattlefield(), InPlay("user"))
_NINJA_CHECKS = (InPlay("source"), HealthyOrValid())


def checks(run: Execution) -> Sequence[Check]:
    state = run.entry.state
    if "source" not in state:
        return _JUTSU_CHECKS if "user" in state else ()
    if DEPARTING in state.get(NOTES, ()) or _needs_no_source(_ability(run), state.get("alternative", 0)):
        return ()
    return _NINJA_CHECKS if run.having(TYPE_NINJA, 1 << run.source) else _NINJA_CHECKS[:1]


def _needs_no_source(ability: Playable, alternative: int) -> bool:
    """Say whether an effect takes its own source out of play, or works from outside play."""
    if ability.zones != PLAY_AREAS:
        return True
    if isinstance(ability, Triggered) and LEAVING_EVENTS.intersection(ability.events):
        return includes_this(ability.objects) or ability.objects == Named("attached_to", THIS)
    cost = ability.costs[alternative : alternative + 1]
    return any(isinstance(node, Move) and includes_this(node.objects) for node in walk(cost))


def finish(run: NarutoExecution, script: Script, failed: bool) -> None:
    entry = run.position.roster.index[run.entry.id]
    is_card = "source" not in run.entry.state
    permanent = is_card and TRAIT_PERMANENT in board_of(run).reading(entry).tags
    if failed:
        run.report("fail", entry, "fails")
    else:
        run.board.require_known("resolving", 1 << run.source)
        if REWORDED in run.entry.state:
            script = _new_wording(run, run.entry.state[REWORDED])
        if is_card and run.having(TEXT_NEGATED, 1 << entry):
            script = Script()
        run.script, run.resolving = script, True
        if permanent:
            run.stay_in_play()
        added = list(applications(run, AddedEffect, 1 << entry)) if is_card else []
        script.main.effect.perform(run)
        for more, application in added:
            run.text_of = application.active_static.text_of
            more.ability.script.main.effect.perform(run)
        if "user" in run.entry.state:
            _offer_mastery(run)
            run.fire("resolves a jutsu", 1 << run.user)
        if is_card and run.position.pieces[entry].zone == STACK:
            run.unreplaced("put away", 1 << entry)
    run.resolving = False
    if run.position.pieces[entry].zone == STACK:
        run.put_all([entry], "chakra")
    run.announce(run.having(ZONE_CHAKRA, run.negated), "chakra", {STACK: run.negated})
    run.position = run.position.with_priority(run.position.active)
    run.settle()


def _new_wording(run: NarutoExecution, cited: Record) -> Script:
    run.text_of = cited[TEXT_OF]
    ability = board_of(run).reading(run.position.roster.index[run.text_of]).clauses[cited[CLAUSE] - 1]
    if type(ability) is not Playable:
        raise NotUnderstoodError(ability.text)
    return ability.script


def _offer_mastery(run: NarutoExecution) -> None:
    if run.position.pieces[run.source].zone != STACK or not run.having(TRAIT_MASTERY, 1 << run.user):
        return
    chakra = run.position.roster.names(all_of(area("chakra", YOU), Sharing("symbol", THIS)).find(run))
    prompt = "Mastery: discard which Chakra, if any, to take the Jutsu back?"
    paid = run.choose(run.controller, "mastery", prompt, Listed([(), *((id,) for id in chakra)]))
    if paid:
        run.put_all([run.position.roster.index[paid[0]]], "discard")
        run.put_all([run.source], "hand")
