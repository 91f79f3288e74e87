"""Find the replacement effects that apply to an event, and refuse to guess where unread text might."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from ....model.bits import members
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter
from ....solver.contract.execution import Execution, Listed
from ..language.abilities import Unread
from ..language.compiled import compiler
from ..language.tokens import own_names, tokenize
from ..state.abilities.replacements import AmountReplacement, Exemption, Replacement
from ..state.abilities.trigger_conditions import fits
from ..state.indexes.trigger_index import events_in_doubt
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.trigger_instances import matching_context
from ..state.schema.keys import REPLACEMENTS
from .delayed_triggers import TemporaryReplacement, instruction_of
from .execution import RuleExecution, report_unread

R = TypeVar("R", bound=Replacement)
T = TypeVar("T")

_ONLY_ITSELF = re.compile(
    r"(as |if |you may have )?~ (enters?|escapes|would (?!deal)|was |can't)|(if [^,]*, )(~|it) enters|as it enters"
    r"|if [^,]*(dealt to|put on) ~ ,|(?!.* (and|or) )prevent .* dealt to ~"
)
_ONLY_FROM_ITSELF = re.compile(r"if ~ would deal|(?!.* (and|or) ).*damage that would be dealt by ~")
_NAMES_ITS_OBJECTS = re.compile(
    r"if (?:(?P<moved>[^,]*) would (?:die|be put into|be destroyed|leave)|(?P<dealer>[^,]*) would deal"
    r"|damage would be dealt to (?P<recipient>[^,]*) ,)"
)


def in_force(board: MagicBoard, kind: type[R], event: str) -> list[tuple[R, Context]]:
    """Return the replacement effects for one event, static and temporary, each with its own context."""
    found = []
    if board.rules or board.tags.get(f"replaces:{event}"):
        found = [(rule, context) for rule, context in board.statics(kind) if rule.event == event]
    for instance in board.state.get(REPLACEMENTS, ()):
        for rule in instruction_of(board, instance, TemporaryReplacement).rules:
            if isinstance(rule, kind) and rule.event == event:
                found.append((rule, matching_context(board, instance)))
    return found


def check_unread_replacements(run: Execution, event: str, affected: int, source: int = -1) -> None:
    """Report any unread text that might replace an event that affects these objects or players."""
    board = board_of(run)
    if board.tags.get(f"may_replace:{event}"):
        for holder, clause in unread_about(board, event):
            if _might_concern(board, holder, clause, affected, source):
                report_unread(run, clause.text)


def unread_about(board: MagicBoard, event: str) -> Iterator[tuple[int, Unread]]:
    for holder in board.in_order(board.tags.get(f"may_replace:{event}", 0)):
        for clause in board.characteristics[holder].abilities:
            if isinstance(clause, Unread) and event in events_in_doubt(clause):
                yield holder, clause


def _might_concern(board: MagicBoard, holder: int, clause: Unread, affected: int, source: int) -> bool:
    form = board.characteristics[holder].form
    text = " ".join(tokenize(clause.text, own_names(form.name, "legendary" in form.supertypes) if form.name else ()))
    if clause.about is not None:
        with suppress(NotUnderstoodError):
            return bool(clause.about.select(board.standpoint(holder), affected | (1 << source if source >= 0 else 0)))
    if _ONLY_FROM_ITSELF.match(text):
        return holder == source
    if _ONLY_ITSELF.match(text):
        return bool(affected >> holder & 1)
    if (named := _NAMES_ITS_OBJECTS.match(text)) and text.count(" would ") == 1:
        objects = _read_objects(named["moved"] or named["dealer"] or named["recipient"])
        with suppress(NotUnderstoodError):
            among = 1 << source if named["dealer"] and source >= 0 else affected
            return objects is None or bool(objects.select(board.standpoint(holder), among))
    if re.match(r"if you would (gain|draw|lose|mill|discard|pay)", text):
        return bool(affected >> board.controller_of(holder) & 1)
    if re.match(r"if an opponent would (gain|draw|lose|mill|discard|pay)", text):
        return bool(affected & ~(1 << board.controller_of(holder)))
    return True


@lru_cache(maxsize=256)
def _read_objects(words: str) -> Filter | None:
    objects: Filter | None = compiler().phrase("moved", words.split())
    return objects


def exempt(board: MagicBoard, rule: str, within: int) -> int:
    """Return those of the objects or players that an Exemption covers."""
    found = 0
    for exemption, context in in_force(board, Exemption, rule):
        found |= exemption.whom.select(context, within)
    return found


def is_spared_sacrifice(run: Execution, player: int) -> bool:
    """Say whether what is resolving cannot make a player sacrifice anything, even as a price."""
    return player != run.controller and bool(exempt(board_of(run), "forced_sacrifice", 1 << player))


def choose_replacement(run: Execution, affected: int, effects: Sequence[T], words: Sequence[str]) -> T:
    """Let the affected player, or the affected object's controller, choose which effect applies next (CR 616.1)."""
    board = board_of(run)
    prompt = f"Choose the effect that applies next to {board.label(affected)}"
    options = Listed(tuple(dict.fromkeys(words)))
    return effects[words.index(run.choose(board.controller_of(affected), "replacement", prompt, options))]


def replaced_amount(run: Execution, event: str, affected: int, amount: int, counter: str = "") -> int:
    """Return an amount of life, counters, tokens or cards after every effect that changes it."""
    board = board_of(run)
    check_unread_replacements(run, event, 1 << affected)
    candidates = in_force(board, AmountReplacement, event)
    effects = candidates and [
        (rule, context)
        for rule, context in candidates
        if rule.counter in ("", counter)
        and fits(rule.whom, context, affected)
        and fits(rule.by, context, run.controller)
        and not (rule.effects_only and isinstance(run, RuleExecution))
    ]
    while effects and amount > 0:
        rule, context = chosen = choose_replacement(run, affected, effects, [str(rule.scaling) for rule, _ in effects])
        effects.remove(chosen)
        amount = rule.scaling.apply(context, amount)
    return max(amount, 0)


def replaced_amounts(run: Execution, event: str, affected: int, amount: int, counter: str) -> dict[int, int]:
    amounts = {index: replaced_amount(run, event, index, amount, counter) for index in members(affected)}
    return {index: amount for index, amount in amounts.items() if amount}
