"""Run a scenario: take its steps in order, and assert what each expects."""

import json
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from ..cards.loading import default_cards
from ..model.edits import stack_of
from ..model.errors import IllegalPlayError, InputError, NotUnderstoodError, suggestion
from ..model.pool import CardPool
from ..model.position import PLAYER, STACK, Position
from ..operations import space_of
from ..positions import load_position
from ..solver.contract.execution import Choice, Chooser
from ..solver.legality.api import game_of
from ..solver.resolution.resolver import resolve
from ..solver.turn.api import apply, check
from ..solver.turn.rules import turn_rules_of
from .assertions import (
    PLAYS_SHOWN,
    ExpectationError,
    assert_count,
    assert_illegal,
    assert_legal,
    assert_resolves,
    assert_targets,
    failure,
    verdict_failure,
)
from .runs import answering, begun, played
from .scenarios import SPACES, Step, faults_of, verb_of

__tracebackhide__ = True


def run_scenario(scenario: Mapping[str, Any], cards: CardPool | None = None) -> Position:
    """Take a scenario's steps and return the last position.

    A wrong answer raises AssertionError with the step and the reasons. A malformed scenario raises InputError.
    """
    if faults := faults_of(scenario):
        raise InputError(*faults)
    pool = default_cards() if cards is None else cards
    position = load_position(scenario["position"], pool)
    losers: tuple[str, ...] = ()
    for number, step in enumerate(scenario["steps"], 1):
        try:
            after, losers = _run(position, step) if "run" in step else (_take(position, step, losers), losers)
            position = position if after is position else _saved_and_loaded(after, pool)
        except InputError as error:
            raise InputError(*[f"steps[{number}]: {fault}" for fault in error.faults]) from None
        except ExpectationError as error:
            why = f"\nwhy: {scenario['why']}" if scenario.get("why") else ""
            raise failure(f"{scenario.get('name') or 'scenario'}, step {number}: {error}{why}") from None
    return position


def advanced(position: Position, step: Step) -> Position:
    """Return the position after a step, asserting nothing."""
    match verb_of(step):
        case "priority":
            return position.with_priority(step["priority"])
        case "play":
            answers = deque(step.get("answers") or ())
            return _answered(apply(position, step["play"], step.get("payment"), chooser=_chooser(answers)), answers)
        case "move":
            return position.move(step["move"], step["to"], step.get("controller"))
        case "update":
            return position.update(step["update"], **step["with"])
        case "resolve":
            answers = deque(step.get("answers") or ())
            return _answered(resolve(position, _chooser(answers)).position, answers)
        case "run":
            return played(begun(position), step).position
    return position


def _chooser(answers: deque[Any]) -> Chooser | None:
    return answering(answers) if answers else None


def _answered(position: Position, left: deque[Any]) -> Position:
    if left:
        raise failure(f"the answer {left[0]!r} fits no choice")
    return position


def _run(position: Position, step: Step) -> tuple[Position, tuple[str, ...]]:
    try:
        node = played(begun(position), step)
    except NotUnderstoodError as error:
        raise failure("the run is not known", [f"not understood: {error.text}"]) from None
    except IllegalPlayError as error:
        raise failure("the run has a move that is not legal", [error]) from None
    return node.position, node.losers


def _take(position: Position, step: Step, losers: tuple[str, ...]) -> Position:
    verb = verb_of(step)
    subject = step[verb]
    match verb:
        case "count":
            assert_count(position, step["is"], source=subject, action=_action(position, step))
        case "targets":
            assert_targets(position, subject, step["are"])
        case "legal" | "play":
            assert_legal(position, subject)
        case "illegal":
            assert_illegal(position, subject, step=step.get("step"), code=step.get("code"))
        case "unknown" if (verdict := check(position, subject)).status != "unknown":
            raise verdict_failure(subject, "unknown", verdict)
        case "resolve":
            answers = deque(step.get("answers") or ())
            resolution = assert_resolves(
                position, subject, failing=step.get("failing") or (), chooser=answering(answers)
            )
            if step.get("choices") is not None:
                _assert_choices([choice for choice, _ in resolution.choices], step["choices"])
            return _answered(resolution.position, answers)
        case "waiting" if (waiting := len(turn_rules_of(position).due(position)) + len(stack_of(position))) != subject:
            raise failure(f"expected {subject} triggers and entries to be waiting, but found {waiting}")
        case "attacks" | "blocks" | "formations":
            _assert_moves(position, verb, subject, step.get("player"))
        case "losers" if set(subject) != (lost := {*losers, *turn_rules_of(position).losers(position)}):
            raise failure(f"expected the losers to be {sorted(subject)}, not {sorted(lost)}")
        case "zones":
            _assert_facts("zones", _zones(position, subject))
        case "objects" | "players":
            _assert_facts(verb, _keys(position, subject, verb))
        case "described":
            _assert_facts("descriptions", _descriptions(position, subject))
    return advanced(position, step)


def _assert_choices(choices: Sequence[Choice], wanted: Sequence[Mapping[str, Any]]) -> None:
    found = [{"kind": each.kind, "player": each.player, "count": each.options.count} for each in choices]
    if len(found) != len(wanted) or any(one | dict(other) != one for one, other in zip(found, wanted, strict=True)):
        raise failure(f"expected the choices {list(wanted)}, but found {found}")


def _assert_moves(position: Position, verb: str, count: int, player: str | None) -> None:
    space = space_of(position, SPACES[verb], player=player)
    if space.unknown:
        unread = [f"{id}: not understood: {text}" for id, text in space.unknown.items()]
        raise failure(f"the {verb} are not all known", unread)
    if space.count != count:
        raise failure(f"expected {count:,} {verb}, but found {space.count:,}", islice(space, PLAYS_SHOWN))


def _assert_facts(noun: str, facts: Iterable[tuple[str, Any, Any]]) -> None:
    if wrong := [f"{what}: expected {a!r}, found {b!r}" for what, a, b in facts if (a or None) != (b or None)]:
        raise failure(f"the {noun} are not as expected", wrong)


def _descriptions(position: Position, wanted: Mapping[str, Mapping[str, Any]]) -> Iterator[tuple[str, Any, Any]]:
    for id, keys in wanted.items():
        found = json.loads(json.dumps(position.describe(id)))
        if found.get("unknown"):
            raise failure(f"what {id} is now is not known", [found["unknown"]])
        for key, value in keys.items():
            if key not in found:
                raise InputError(f"described.{id}: unknown key {key!r}{suggestion(key, found)}")
            yield f"{id}.{key}", value, found[key]


def _action(position: Position, step: Step) -> str | None:
    action: str | None = step.get("action")
    actions = game_of(position).actions
    if action is not None and action not in actions:
        raise InputError(f"action: expected one of {', '.join(actions)}, got {action!r}{suggestion(action, actions)}")
    return action


def _zones(position: Position, wanted: Mapping[str, str | None]) -> Iterator[tuple[str, Any, Any]]:
    zones = {piece.id: piece.zone for piece in position.pieces}
    for id, zone in wanted.items():
        yield id, STACK if zone == position.rulebook.schema.stack_word else zone, zones.get(id)


def _keys(position: Position, wanted: Mapping[str, Mapping[str, Any]], verb: str) -> Iterator[tuple[str, Any, Any]]:
    """Yield each key's name, and the value that is expected and found. A misspelt key must not pass for false."""
    schema, document = position.rulebook.schema, position.to_dict()
    for id, keys in wanted.items():
        piece = position.pieces[position.roster.find(id)]
        if (piece.zone == PLAYER) != (verb == "players"):
            raise InputError(f"{verb}: {id!r} is not one of the {verb}")
        if piece.zone == PLAYER:
            found, known = document["players"][id], [*schema.player.keys, *schema.zones]
        else:
            pile = document["players"][piece.controller].get(piece.zone) or document[schema.stack_word]
            found = next(item for item in pile if item["id"] == id)
            found = {"controller": piece.controller, "owner": piece.owner} | found
            known = [*schema.object.keys, *schema.entry.keys, *found]
        for key, value in keys.items():
            if key not in known:
                raise InputError(f"{verb}.{id}: unknown key {key!r}{suggestion(key, known)}")
            if key in schema.zones:
                yield (
                    f"{id}.{key}",
                    value,
                    [it["id"] for it in found[key]] if isinstance(value, list) else len(found[key]),
                )
            else:
                yield f"{id}.{key}", value, found.get(key)


def _saved_and_loaded(position: Position, cards: CardPool) -> Position:
    """Going through the file format shows that it keeps all that a later step depends on."""
    return load_position(json.loads(json.dumps(position.to_dict())), cards)
