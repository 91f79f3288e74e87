"""Read activated effects, tagged or in the prose of early sets, and the parts that triggers share with them."""

import re
from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from ....model.conditions import ALWAYS, Compare, Condition
from ....model.effects import NOTHING, Effect, UnreadEffect
from ....model.expressions import choices_read, walk
from ....model.filters import ANYTHING
from ..effects.cards import JoinTeam, Move
from ..effects.choosing import Pick
from ..effects.flow import If, May, in_order, steps_of
from ..effects.players import Pay
from ..language.abilities import Activated, Alternative, Triggered
from ..language.costs import ActionCost
from ..language.facts import Done
from ..language.filters import (
    ACTOR,
    OPPONENT,
    PLAYERS,
)
from ..language.vocabulary import (
    EVERYWHERE,
    PHASES,
    PLAY_AREAS,
)
from .binding.antecedents import Scope
from .binding.binder import Binder
from .binding.placeholders import (
    Alike,
    Otherwise,
    UnreadableError,
    has,
    is_this,
    replaced,
)
from .composing import Composer, is_payable
from .finishing import refuse_placeholders
from .normalize import Sentence
from .parsing import parse
from .phrases.instructions.costs import cost_of
from .phrases.things.references import counts
from .recovery import OFFERED, unread_condition, unread_cost, with_head_read
from .sentences import folded, parse_block
from .statics import both, read_continuous, stray_candidate, unread_statics, zones_named
from .tokens import PRICE
from .unread import works_elsewhere

_WINDOW_INSIDE = re.compile(
    r"^(?!during)((?:(?:if|while) [^,.«]*, )*[^,.«]*?) (during (?:your|the) [\w' ]*?(?:Mission Phase|Exchange of "
    r"Jutsu)|during your(?: opponent's)? turn(?= to ))",
    re.I,
)
_ONCE_A_TURN = re.compile(r"^Once (?:per|a|each) turn,? |,? once (?:per|a|each) turn(?=, you)")
_WINDOW_SECOND = re.compile(r"^((?:if|while) [^,]*), (during [^,]*?(?:Phase|Jutsu))(?: of th\w+ turn)?, ", re.I)
_Usable = TypeVar("_Usable", Activated, Triggered)
_WHILE_PENDING = re.compile(r"while this effect is on the chain, (.*)", re.IGNORECASE)


def playable(composer: Composer, steps: Sequence[Sentence], text: str) -> dict[str, object]:
    waiting = [found[1] for line, _ in steps if (found := _WHILE_PENDING.fullmatch(line))]
    pending = [
        static
        for line in waiting
        for static in read_continuous(line, composer.binder.scope, ()) or unread_statics(line, composer.binder.scope)
    ]
    stated = [(line, area) for line, _ in steps if (area := parse("used_from", line))]
    others = {line for line, _ in stated}
    script = composer.script(
        [step for step in steps if not _WHILE_PENDING.fullmatch(step[0]) and step[0] not in others]
    )
    moved = [node for _, step in steps for node in walk(step) if isinstance(node, Move | JoinTeam)]
    zones = tuple(area for _, area in stated) or zones_named((composer.costs[0], *moved)) or PLAY_AREAS
    return {
        "text": text,
        "script": script,
        "pending": tuple(pending),
        "costs": tuple(composer.costs),
        "unread": "; ".join(composer.unread),
        "zones": zones,
    }


def read_activated(text: str, tags: str, rest: str, scope: Scope) -> Activated:
    phases = tuple(phase for phase in ("mission", "eoj") if phase in tags) or ("mission", "eoj")
    turns = [turn for turn in ("attacker", "blocker") if turn in tags]
    blank = Activated(text=text, valid="valid" in tags, phases=phases, turn=turns[0] if len(turns) == 1 else "")
    cost_text, colon, body = rest.partition(":")
    costs = parse("costs", cost_text) if colon and body.strip(" .") else None
    if costs is None:
        return _unread_activated(blank, cost_text)
    action_cost = re.sub(rf"^\s*{PRICE},", "", cost_text, flags=re.IGNORECASE).strip()
    ways = [
        Alternative(tuple(replace(p, text=action_cost) if isinstance(p, ActionCost) else p for p in cost_of(cost)))
        for cost in costs
    ]
    composer = Composer(scope, ways)
    ability = replace(
        blank, **playable(composer, _under_one_condition(parse_block(body.strip())), text), uses=composer.uses
    )
    return _unread_activated(blank, ability.unread) if ability.unread else placed(composer.limited(ability))


def _under_one_condition(steps: list[Sentence]) -> list[Sentence]:
    """An effect that is "If A, B. Then, C" does nothing unless A."""
    match steps:
        case [(text, If(condition, then, otherwise)), (line, last)] if otherwise == NOTHING and line.startswith("Then"):
            return (
                [(f"{text}. {line}", If(condition, in_order(then, last)))] if not has(last, UnreadEffect, If) else steps
            )
    return steps


def placed(ability: _Usable) -> _Usable:
    """An effect that puts its own card in play, from nowhere that it names, is used from where the card waits."""
    own = [node for node in walk((ability.costs, ability.script)) if isinstance(node, Move) and is_this(node.objects)]
    enters = bool(own) and own[0].zone == "village" and own[0].side == ACTOR and ability.zones == PLAY_AREAS
    return replace(ability, zones=("hand", "reinforcements")) if enters else ability


def _unread_activated(blank: Activated, unread: str) -> Activated:
    return replace(
        blank,
        unread=unread,
        uses=None if "times" in blank.text else blank.uses,
        zones=EVERYWHERE[:-1] if works_elsewhere(blank.text) else PLAY_AREAS,
    )


def leading_condition(steps: list[Sentence], binder: Binder) -> tuple[Condition, list[Sentence]]:
    """Take off the front of an ability a condition that the whole of it depends on."""
    steps = folded(steps)
    text, first = steps[0]
    rivals = any(line.startswith(("Otherwise", "If you have", "If your", "If this")) for line, _ in steps[1:])
    # In "if you have 5 or less, A. Then, if you have 6 or more, B", B does not need the first.
    signs = [
        step.condition.comparison[0]
        for _, step in steps
        if isinstance(step, If) and isinstance(step.condition, Compare)
    ]
    rivals |= signs[:2] == ["<", ">"] and steps[1][0].startswith("Then, if you have")
    if not isinstance(first, If) or first.otherwise != NOTHING or rivals:
        return ALWAYS, steps
    try:
        condition = binder.bind(first.condition)
        refuse_placeholders(condition)
    except UnreadableError:
        return ALWAYS, steps
    if choices_read(condition) or stray_candidate(condition):
        return ALWAYS, steps
    inner, steps = leading_condition([(text, first.then), *steps[1:]], binder)
    return condition if inner == ALWAYS else both(condition, inner), steps


def paid_first(steps: list[Sentence], scope: Scope, only_chakra: bool) -> tuple[Alternative, list[Sentence]]:
    """Read "you can A. In that case, B" as the cost A and the effect B."""
    flat = [(text, step) for text, effect in steps for step in steps_of(effect)]
    match flat:
        case [(text, May(cost)), (line, If(Done(), then, otherwise)), *rest] if otherwise == NOTHING and not any(
            has(s, Otherwise) for _, s in rest
        ):
            if isinstance(cost, Pay) or (not only_chakra and is_payable(cost, scope)):
                parts = tuple(
                    replace(part, text=text) if isinstance(part, ActionCost) else part for part in cost_of(cost)
                )
                return Alternative(parts), [(line, then), *rest]
    return Alternative(()), steps


def _price_of(steps: list[Sentence]) -> Effect | None:
    """Return the A of "you can A. In that case, B"."""
    match [step for _, effect in steps for step in steps_of(effect)]:
        case [May(price), If(Done(), _, otherwise), *_] if otherwise == NOTHING:
            return price
    return None


def _is_a_cost_too_intricate(price: Effect, scope: Scope) -> bool:
    """Cards that are alike or random, or that two things are done to, are still a cost, which no payment names."""
    plain = replaced(price, Alike, lambda _: ANYTHING)
    plain = plain if PLAYERS in walk(plain) else replaced(plain, Pick, lambda pick: replace(pick, random=False))
    first, *rest = steps_of(plain) or (NOTHING,)
    if isinstance(first, Move) and first.zone == "rewards" and first.side == OPPONENT:
        first = plain = Move(first.objects, "discard")  # one's own cards, given away
    return (plain != price or bool(rest)) and has(first, Pick) and is_payable(first, scope)


def read_early_activated(text: str, scope: Scope) -> Activated:
    """Read an optional effect from before tags were printed. With no phase named, it fits both."""
    plain = _ONCE_A_TURN.sub("", text)
    opening, _, rest = _WINDOW_INSIDE.sub(r"\2, \1", _WINDOW_SECOND.sub(r"\2, \1, ", plain)).partition(", ")
    window = parse("window", opening)
    blank = Activated(text=text)
    if window:
        blank = replace(blank, phases=window[0] or blank.phases, turn=window[1])
    steps = with_head_read(parse_block(rest if window else plain))
    in_doubt = not window or not OFFERED.search(steps[0][0])
    if in_doubt and isinstance(steps[0][1], UnreadEffect):
        return _unread_activated(
            replace(blank, phases=PHASES) if "during" in opening.lower() and not window else blank, steps[0][0]
        )
    binder = Binder(scope, static=True)
    condition, steps = leading_condition(steps, binder)
    if unread := unread_condition(steps) or unread_cost(steps):
        return _unread_activated(blank, unread)
    cost, steps = paid_first(steps, scope, only_chakra=False)
    price = None if cost.cost else _price_of(steps)
    if not cost.cost:
        first, *later = steps_of(steps[0][1])
        # Using the effect says yes to it. But where several cards are a price, there must be enough of them.
        priced = has(tuple(step for _, step in steps), Done) and any(
            counts(node) for node in walk(first) if isinstance(node, Pick)
        )
        steps[0] = (steps[0][0], in_order(first.effect if isinstance(first, May) and not priced else first, *later))
    composer = Composer(scope, [cost])
    composer.binder.continue_from(binder)
    ability = replace(blank, **playable(composer, steps, text), uses=composer.uses, condition=condition)
    ability = replace(ability, zones=zones_named(condition) or ability.zones)
    if price and _is_a_cost_too_intricate(price, scope):
        return _unread_activated(blank, steps[0][0])
    return _unread_activated(blank, ability.unread) if ability.unread else placed(composer.limited(ability))
