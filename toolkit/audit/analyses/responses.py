"""Whether the opponent, with the cards that a dealt position gives them, can make a play fail."""

import random
from collections.abc import Iterator

from ...model.edits import stack_of
from ...model.errors import NotUnderstoodError
from ...model.expressions import walk
from ...model.filters import Filter, Target, This, User, You
from ...model.plays import Play
from ...model.position import Position
from ...solver.legality.api import apply, legal_validation, plays
from ...solver.legality.space import PlaySpace
from ...solver.resolution.graph import Watch
from ..plan import AuditPlan, Result
from ..positions.policy import AimingPolicy, aimed_plays

_WAYS_A_SOURCE = 4


def note_responses(
    plan: AuditPlan, index: int, position: Position, space: PlaySpace, rng: random.Random, result: Result
) -> bool:
    """Count the responses to one of a card's plays, chosen at random. Say whether it is one that can be answered."""
    play = space.sample(rng)
    made = apply(position, play)
    if len(stack_of(made)) <= len(stack_of(position)):
        return False
    checks: set[str] = set()
    cards: set[str] = set()
    unsure = False
    entry = stack_of(made)[-1].id
    try:
        ready = AimingPolicy("A").declare_triggers(made).with_priority("B")
        # A play that a trigger stops unaided, as one that taxes targeting may, says nothing about responses.
        if stack_of(ready)[-1].id != entry and _broken(
            plan, Watch(position, play), AimingPolicy("B").resolve_stack(ready, entry)
        ):
            return False
    except NotUnderstoodError:
        result.count(index, "response", "unknown")
        return True
    subjects = list(dict.fromkeys([*[id for slot in play.targets for id in slot], play.user or play.source, entry]))
    responses, watch = plays(ready), None
    for response, aim in _worth_trying(plan, ready, responses, subjects):
        watch = watch or Watch(position, play)
        try:
            broken = _broken(plan, watch, AimingPolicy("B", [aim]).resolve_stack(apply(ready, response), until=entry))
        except NotUnderstoodError:
            unsure = True
            continue
        card = ready.pieces[ready.roster.index[response.source]].card
        if broken and card is not None:
            checks |= broken
            cards.add(plan.label_of.get(card, card.name))
    result.count(index, "response", "fails" if checks else "unknown" if unsure or responses.unknown else "holds")
    for measure, values in (("check", checks), ("by", cards)):
        for value in values:
            result.count(index, measure, value)
    return True


def _worth_trying(
    plan: AuditPlan, position: Position, space: PlaySpace, subjects: list[str]
) -> Iterator[tuple[Play, str]]:
    """Yield the responses that target something which the play relies on, or that act beyond their targets."""
    for own in space.by_source().values():
        tried: dict[Play, str] = {}
        for subject in subjects:
            for _, response, targeted in aimed_plays(own, [subject]):
                is_new = response not in tried and response.action not in plan.auditor.incidental
                if is_new and (targeted or response.source == subject or _reaches_further(position, response)):
                    tried[response] = subject
        yield from list(tried.items())[:_WAYS_A_SOURCE]


def _reaches_further(position: Position, response: Play) -> bool:
    offer = legal_validation(position, response)[0].offer
    effects = tuple(mode.effect for mode, _ in offer.script.parts(response.modes))
    return not all(isinstance(node, Target | This | You | User) for node in walk(effects) if isinstance(node, Filter))


def _broken(plan: AuditPlan, watch: Watch, after: Position) -> set[str]:
    end = watch.recheck(after)
    if end.outcome == plan.game.stopped_word:
        return {end.outcome}
    already = {(check.name, check.subject) for check in watch.recheck().checks if check.passed is False}
    broken = {
        check.name for check in end.checks if check.passed is False and (check.name, check.subject) not in already
    }
    if not broken and end.outcome == "unknown":
        raise NotUnderstoodError("what the play's checks would then say")
    return broken
