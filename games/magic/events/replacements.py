"""Find the replacement effects that apply to an event, and refuse to guess where unread text might."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from ....model.bits import members
from ....model.context import Context
from ....model.edits import change_state
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter, This
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution, Listed
from ..language.abilities import Unread
from ..language.compiled import compiler
from ..language.tokens import own_names, tokenize
from ..state.abilities.replacements import NONE, AmountReplacement, Exemption, Procedure, Replacement, Substitution
from ..state.abilities.trigger_conditions import TURN_BASED, GameEvent, event_names, fits
from ..state.indexes.trigger_index import events_in_doubt
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.history import count
from ..state.objects.trigger_instances import InstanceContext, bindings, matching_context
from ..state.schema.keys import REPLACEMENTS
from .execution import RuleExecution, report_unread
from .triggers.delayed import TemporaryReplacement, instruction_of

R = TypeVar("R", bound=Replacement)
T = TypeVar("T")
REPLACING = "the effect being applied"
# Such cards count as "drawn this way" (614.6), though nothing more is done to them (121.6c).
DRAWN_INSTEAD = "drawn by a replacement effect"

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


def described(rule: Replacement, context: Context) -> str:
    """Name an effect in a choice. Two that read alike are one option, unless their sources could tell them apart."""
    source = getattr(context, "instance", EMPTY).get("source")
    source = source or (context.board.roster.ids[context.source] if context.source >= 0 else "")
    differs = getattr(rule, "redirected", None) is not None or getattr(rule, "then", None) is not None
    is_used_up = getattr(rule, "once", False) or getattr(rule, "limit", None) is not None
    objects = getattr(context, "instance", EMPTY).get("objects", EMPTY)
    named = ", ".join(dict.fromkeys((source, *[id for ids in objects.values() for id in ids])))
    return f"{rule} ({named})" if named and (differs or is_used_up) else str(rule)


def unapplied(run: Execution, effects: list[tuple[R, Context]]) -> list[tuple[R, Context]]:
    """Leave out the effects whose own instructions are causing this event (614.5)."""
    replacing = getattr(run, "replacing", ())
    return [each for each in effects if (each[1].source, each[0]) not in replacing] if replacing else effects


def follow(run: Execution, rule: Replacement, procedure: Procedure, context: Context, event: GameEvent) -> None:
    """Carry out a replacement effect's instructions, whose pronouns mean the parts of an event."""
    remembered = bindings(run.position.roster, context.instance) if isinstance(context, InstanceContext) else {}
    names = event_names(event) | remembered | {REPLACING: ((context.source, rule),), "did": True}
    done = procedure.follow(run, context, names)
    if event.kind.startswith("draw") and hasattr(run, "record"):
        run.record(DRAWN_INSTEAD, done.get("drawn", 0) | done.get(DRAWN_INSTEAD, 0))


def substitutions(
    run: Execution, event: GameEvent, view: Callable[[Context], Context] | None = None
) -> list[tuple[Substitution, Context]]:
    """Return the substitutions that could apply to an event. A `view` shows its subject as it is about to be."""
    found = []
    for rule, context in unapplied(run, in_force(board_of(run), Substitution, event.kind)):
        context.bound = Record(context.bound | event_names(event))
        if rule.would.matches(context if view is None else view(context), event):
            found.append((rule, context))
    return found


def use_up(run: Execution, context: InstanceContext) -> None:
    instances = list(run.position.state[REPLACEMENTS])
    instances.remove(context.instance)
    run.position = change_state(run.position, {REPLACEMENTS: tuple(instances)})


def substitute(run: Execution, rule: Substitution, context: Context, event: GameEvent) -> None:
    if rule.once and isinstance(context, InstanceContext):
        use_up(run, context)
    follow(run, rule, rule.instead, context, event)


def is_substituted(run: Execution, event: GameEvent, view: Callable[[Context], Context] | None = None) -> bool:
    """Do whatever takes the place of an event, and say whether anything did."""
    board = board_of(run)
    if not (board.rules or REPLACEMENTS in board.state or board.tags.get(f"replaces:{event.kind}")):
        return False
    if effects := substitutions(run, event, view):
        affected = event.player if event.subject < 0 else event.subject
        substitute(run, *choose_replacement(run, affected, effects, [str(rule) for rule, _ in effects]), event)
    return bool(effects)


def actor_of(run: Execution) -> int:
    """Return the player who is carrying out the current instruction."""
    return getattr(run, "actor", run.controller)


def scalings(
    run: Execution, event: str, affected: int, counter: str = "", by: int | None = None
) -> list[tuple[AmountReplacement, Context]]:
    return [
        (rule, context)
        for rule, context in in_force(board_of(run), AmountReplacement, event)
        if rule.counter in ("", counter)
        and fits(rule.whom, context, affected)
        and fits(rule.by, context, actor_of(run) if by is None else by)
        and fits(rule.cause, context, run.position.roster.index.get(run.entry.id, -1))
        and not (rule.effects_only and isinstance(run, RuleExecution))
    ]


def replaced_amount(
    run: Execution, event: str, affected: int, amount: int, counter: str = "", by: int | None = None, entering: int = 0
) -> int:
    """Return an amount of life, counters or cards after every effect that changes it, or does something else.

    A permanent that is still `entering` has only the effects that name it alone (614.12).
    """
    board = board_of(run)
    check_unread_replacements(run, event, 1 << affected)
    if not (board.rules or REPLACEMENTS in board.state or board.tags.get(f"replaces:{event}")):
        return max(amount, 0)
    effects = scalings(run, event, affected, counter, by)
    effects = [(rule, at) for rule, at in effects if rule.whom == This() or not entering >> max(at.source, 0) & 1]
    if any(rule.scaling == NONE for rule, _ in effects):
        return 0  # what can't happen can't be replaced (614.17c)
    while amount > 0:
        notes = (f"counter:{counter}",) if counter else draw_notes(run, affected) if event == "draw" else ()
        would = GameEvent(event, affected if counter else -1, board.controller_of(affected), -1, amount, notes)
        options: list[tuple[AmountReplacement | Substitution, Context]] = [*effects, *substitutions(run, would)]
        if not options:
            break
        words = [str(rule.scaling if isinstance(rule, AmountReplacement) else rule) for rule, _ in options]
        rule, context = choose_replacement(run, affected, options, words)
        if isinstance(rule, Substitution):
            substitute(run, rule, context, would)
            return 0
        effects.remove((rule, context))
        amount = rule.scaling.apply(context, amount)
    return max(amount, 0)


def draw_notes(run: Execution, player: int) -> tuple[str, ...]:
    """Say which of a player's draws the next is."""
    board = board_of(run)
    drawn = count(board, player, "cards_drawn")
    is_first = run.entry.card is None or (board.state["phase"] == "draw" and player == board.active and not drawn)
    return (f"nth:{drawn + 1}", *[TURN_BASED] * is_first)


def replaced_amounts(run: Execution, event: str, affected: int, amount: int, counter: str) -> dict[int, int]:
    amounts = {index: replaced_amount(run, event, index, amount, counter) for index in members(affected)}
    return {index: amount for index, amount in amounts.items() if amount}
