"""Loops of up to three cards that run through triggers. Their words suggest one, and playing it confirms it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from ...agents.tree import PASS, Node, start
from ...games.common.auditing import PROBE, Link, member_id
from ...model.cards import Card
from ...model.edits import stack_of
from ...model.errors import LegalplayError
from ...model.plays import Play
from ...model.records import words_in
from ...solver.legality.api import payments
from ...solver.legality.space import PlaySpace
from ..plan import AuditPlan, Finding, Result, some_of
from ..positions.base import load
from ..positions.policy import aimed_plays
from ..positions.witnesses import replay_witness
from .loops import REPEATS

_MOST_TRIED = 40  # cycles that begin at one card
_MOST_MOVES = 600
_MOST_PAYMENTS = 20
_Step = tuple[Card, Link]


def _steps(plan: AuditPlan) -> list[_Step]:
    if _steps not in plan.memo:
        plan.memo[_steps] = [(card, link) for card in plan.understood for link in plan.auditor.links(card)]
    found: list[_Step] = plan.memo[_steps]
    return found


def _cycles(plan: AuditPlan, card: Card) -> Iterator[tuple[_Step, ...]]:
    """Yield the cycles in which a card comes before the others in the pool, the shortest first."""
    steps = _steps(plan)
    own = [step for step in steps if step[0] == card]
    later = steps[steps.index(own[0]) :] if own else []
    paths: list[tuple[_Step, ...]] = [(step,) for step in own]
    for length in (1, 2, 3):
        yield from (p for p in paths if p[0][1].needs in p[-1][1].gives and any(link.is_trigger for _, link in p))
        paths = [(*p, step) for p in paths for step in later if length < 3 and step[1].needs in p[-1][1].gives]
        paths = [path for path in paths if path[-1] not in path[:-1]]


def find_cycles(plan: AuditPlan, card: Card, result: Result) -> None:
    found: list[set[Card]] = []
    for cycle in islice(_cycles(plan, card), _MOST_TRIED):
        cards = list(dict.fromkeys(member for member, _ in cycle))
        if not any(known <= set(cards) for known in found) and (node := _confirmed(plan, cards, cycle)):
            # A card that only rides along on the others' loop is no part of it.
            rests = ([each for each in cards if each != rider] for rider in cards if len(cards) > 1)
            if not any(_confirmed(plan, rest, cycle) for rest in rests):
                found.append(set(cards))
                result.findings.append(_finding(plan, cards, node))


def _confirmed(plan: AuditPlan, cards: Sequence[Card], cycle: Sequence[_Step]) -> Node | None:
    ids = [member_id(number) for number in range(len(cards))]
    needs = dict.fromkeys(link.needs for _, link in cycle)
    for event in needs:
        document, spark = plan.auditor.loop_board(cards, event)
        for aims in (["B", *ids], [*ids, "B"], [*ids[::-1], "B"])[: 1 + 2 * bool(needs.keys() - {"gain", "loss"})]:
            try:
                root = start(plan.auditor.place_card(load(plan, document), PROBE, spark), until="turn", skip=False)
                if (node := _run(plan, root, ids, aims)) is not None:
                    return node
            except LegalplayError:
                break
    return None


def _run(plan: AuditPlan, node: Node, ids: Sequence[str], aims: Sequence[str]) -> Node | None:
    """Cast the spark, then use the cards' abilities whenever the stack is empty. Return a node deep in a loop."""
    resolved: Counter[str] = Counter()
    triggers, halfway = 0, None
    for _ in range(_MOST_MOVES):
        move: Any = PASS
        stack, payment = stack_of(node.position), None
        if node.over:
            return None
        if node.choice is not None:
            move = _answer(node, ids, aims)
        elif node.kind == "trigger":
            move = _aimed(node.plays, aims) or PASS
        elif not stack:
            sources = node.plays.by_source() if node.player == "A" else {}
            ordered = sorted(sources.keys() & {PROBE, *ids}, key=lambda id: (resolved[id], id))
            tried = (_paid(node, _aimed(sources[id], aims), ids) for id in ordered)
            if (paid := next(filter(None, tried), None)) is None:
                return None
            move, payment = paid
        elif node.passes:
            resolved[stack[-1].state.get("source", "")] += 1
            triggers += stack[-1].state.get("action") == "trigger"
            halfway = halfway or (triggers >= REPEATS and plan.auditor.resources(node.position))
            if triggers >= 3 * REPEATS and halfway:
                spent = halfway - plan.auditor.resources(node.position)
                return node if spent["life"] < REPEATS // 2 else None
        node = node.after(move, payment)
    return None


def _aimed(space: PlaySpace, aims: Sequence[str]) -> Play | None:
    hitting = (play for aim in aims for _, play, hits in aimed_plays(space, [aim]) if hits)
    return next(hitting, None) or next(iter(space), None)


def _paid(node: Node, play: Play | None, ids: Sequence[str]) -> tuple[Any, Any] | None:
    """Return a play with a payment that gives up none of the loop's own cards."""
    for payment in islice(payments(node.position, play), _MOST_PAYMENTS) if play else ():
        if set(ids).isdisjoint(words_in(tuple(payment.get(verb, ()) for verb in ("sacrifice", "exile", "return")))):
            return play, payment
    return None


def _answer(node: Node, ids: Sequence[str], aims: Sequence[str]) -> Any:
    """Say yes, and choose the loop's own cards for anything but their removal."""
    assert node.choice is not None
    options, is_loss = list(islice(node.moves, _MOST_PAYMENTS)), node.choice.kind in ("sacrifice", "destroy", "exile")
    if any(option is True for option in options):
        return node.player == "A"
    return max(options, key=lambda option: bool(option) and set(ids).isdisjoint(words_in((option,))) == is_loss)


def _finding(plan: AuditPlan, cards: Sequence[Card], node: Node) -> Finding:
    first, *partners = (plan.label_of[card] for card in cards)
    summary = f"With {some_of(partners)}, it" if partners else "It"
    summary += " loops: once started, its triggers go round again at no cost."
    basis = f"One free spell started it, and {3 * REPEATS} triggers resolved with no land in play. It was still going."
    witness = replay_witness(node, f"A casts Spark, and {3 * REPEATS} triggers follow.")
    return Finding("loop", first, summary, True, basis, witness, " + ".join(partners) or "trigger", tuple(partners), 2)
