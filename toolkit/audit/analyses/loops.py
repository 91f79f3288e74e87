"""Costs that reductions bring to zero, and abilities that can be repeated without limit."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import cycle, islice

from ...dealing import is_understood
from ...games.common.auditing import HELPER, PROBE, BoardSpec
from ...model.cards import Card
from ...model.errors import NotUnderstoodError
from ...model.plays import Play
from ...model.position import Position
from ...solver.legality.api import apply, legal_validation, plays, why_no_plays
from ...solver.legality.space import blocks_of
from ..plan import AuditPlan, Finding, Result, key_of, some_of
from ..positions.base import build_board
from ..positions.options import options_of
from ..positions.policy import AimingPolicy, aimed_plays
from ..positions.witnesses import plays_witness

REPEATS = 12
_CROWD = 8  # the most cards that are put in play to earn a card's own discount
_MOST_PARTNERS = 4


def _reducers(plan: AuditPlan) -> list[Card]:
    if _reducers not in plan.memo:
        plan.memo[_reducers] = [card for card in plan.understood if plan.auditor.reduces(card)[1]]
    found: list[Card] = plan.memo[_reducers]
    return found


def find_free(plan: AuditPlan, card: Card, users: Sequence[Card], result: Result) -> None:
    """Put one of each cost reducer in play, give the player nothing to pay with, and see if the card has a play."""
    auditor, catalogue = plan.auditor, plan.catalogue
    helpers = [each for each in _reducers(plan) if each != card]
    earning: list[Card] = []
    if auditor.reduces(card)[0]:
        for group in catalogue.wanted_by(auditor.text_tree(card)):
            usable = [each for each in group if each in catalogue.own and each != card and is_understood(each)]
            earning += islice(cycle(usable) if auditor.allows_copies else usable, _CROWD)
    elif not helpers:
        return
    cast = [*helpers, *earning, *users[:1]]
    for zone in dict.fromkeys(option.zone for option in options_of(plan, card)):
        if (found := _free_play(plan, card, zone, cast, earning)) is None:
            continue
        needed = list(cast)
        for each in cast:
            fewer = list(needed)
            fewer.remove(each)
            if (still := _free_play(plan, card, zone, fewer, earning)) is not None:
                needed, found = fewer, still
        position, play, printed = found
        causes = [plan.label_of[each] for each in dict.fromkeys(needed) if each in helpers]
        because = f"with {some_of(causes)} in play" if causes else "through its own reduction"
        subject = "It" if play.ability is None else f"Its ability {play.ability}"
        summary = f"{subject} costs nothing instead of {printed} {auditor.words['funds']} {because}."
        witness = plays_witness(position, f"`{play}` is legal with no {auditor.words['funds']} to spend.")
        basis = "At most one copy of each card that lowers costs was put in play."
        score = printed * (1 + 10 * bool(causes))
        label = plan.label_of[card]
        result.findings.append(Finding("zero-cost", label, summary, True, basis, witness, "", tuple(causes), score))


def _free_play(
    plan: AuditPlan, card: Card, zone: str, cast: Sequence[Card], stock: Sequence[Card]
) -> tuple[Position, Play, int] | None:
    auditor = plan.auditor
    spec = BoardSpec(card, 0, [*cast, auditor.stand_in], [auditor.stand_in] * 2, stock)
    for position in islice(build_board(plan, spec, "free", key_of(card)).with_card(card, zone), 1):
        for block in blocks_of(plays(position, PROBE)):
            if block.head.action not in auditor.incidental:
                printed, due = auditor.price(legal_validation(position, block.nth(0))[0].context)
                if printed and not due:
                    return position, block.nth(0), printed
    return None


def find_loops(plan: AuditPlan, card: Card, users: Sequence[Card], result: Result) -> None:
    auditor = plan.auditor
    zones = dict.fromkeys(o.zone for o in options_of(plan, card) if o.offer.ability or o.offer.user is not None)
    feeders = [each for each in plan.understood if auditor.feeds(each, card)][:_MOST_PARTNERS] if zones else []
    reducers = [each for each in _reducers(plan) if each != card]
    casts = [[], *[[each] for each in feeders], *([reducers] if reducers else [])]
    reported: set[Hashable] = set()
    for zone in zones:
        for cast in casts if zone == "play" else casts[:1]:
            spec = BoardSpec(card, 4, [*cast, *users[:1], auditor.stand_in], [auditor.stand_in], library=4 * REPEATS)
            position = next(build_board(plan, spec, "loop", key_of(card)).with_card(card, zone))
            for way, play, end in _loops(plan, position, (HELPER,) if cast else (PROBE, "B")):
                if way not in reported:
                    reported.add(way)
                    result.findings.append(_loop_finding(plan, card, play, end, cast))
    if auditor.unlimited_funds is not None and auditor.makes_funds(card):
        _find_endless_funds(plan, card, auditor.unlimited_funds, result)


def _loops(plan: AuditPlan, start: Position, aims: Sequence[str]) -> Iterator[tuple[Hashable, Play, Position]]:
    """Yield each way of playing the probe that gives back whatever it costs, with a position after many repeats."""
    for way, _, _ in aimed_plays(plays(start, PROBE), aims):
        try:
            repeated = _repeat(plan, start, way, aims)
        except NotUnderstoodError:
            continue
        if repeated is not None:
            yield way, *repeated


def _repeat(plan: AuditPlan, position: Position, way: Hashable, aims: Sequence[str]) -> tuple[Play, Position] | None:
    """Repeat a play, and return it with its last position if some run of rounds used up nothing that it costs.

    Single rounds may lose something, as when spare funds are spent first or one payment covers several rounds.
    """
    resources = plan.auditor.resources
    history, spent = [resources(position)], set[str]()
    last: tuple[Play, Position] | None = None
    for _ in range(REPEATS + 1):
        play = next((play for each, play, _ in aimed_plays(plays(position, PROBE), aims) if each == way), None)
        if play is None or play.action in plan.auditor.incidental:
            # One that has run out of targets is still unlimited, if nothing else stops it.
            is_free = len(history) > 1 and spent.isdisjoint(history[0] - history[-1])
            reasons = why_no_plays(position, PROBE, "activate") if is_free else ()
            return last if reasons and all(reason.step == "targets" for reason in reasons) else None
        last, paid = (play, position), apply(position, play)
        position = AimingPolicy("A", aims).resolve_stack(paid).with_priority("A")
        if PROBE not in position.roster.index:
            return None
        spent.update(history[-1] - resources(paid))
        history.append(resources(position))
    runs = ((start, end) for start in history[: REPEATS // 2] for end in history[-3:])
    return last if any(spent.isdisjoint(start - end) for start, end in runs) else None


def _loop_finding(plan: AuditPlan, card: Card, play: Play, end: Position, cast: Sequence[Card]) -> Finding:
    partners = [plan.label_of[each] for each in cast]
    subject = "It" if play.ability is None else f"Its ability {play.ability}"
    together = f", with {some_of(partners)} in play" if partners else ""
    summary = f"{subject} can be repeated without limit{together}: it leaves its player all that it costs."
    basis = "It was played and resolved again and again, for as long as it had a target, and used nothing up."
    witness = plays_witness(end, f"`{play}` is legal, and costs nothing that does not come back.")
    return Finding("loop", plan.label_of[card], summary, True, basis, witness, str(play.ability or ""), tuple(partners))


def _find_endless_funds(plan: AuditPlan, card: Card, yardstick: Card, result: Result) -> None:
    """Abilities that only make funds are not plays, so ask whether they pay for a card that no board could."""
    auditor = plan.auditor
    for funds in (2, 0):
        table = build_board(plan, BoardSpec(card, funds, [card]), "funds", key_of(card))
        position = next(table.with_card(yardstick, "hand"))
        if plays(position, PROBE):
            word, price = auditor.words["funds"], auditor.cost(yardstick)
            summary = f"It makes {word} without limit."
            basis = f"With at most {funds} other {word}, it pays for a card that costs {price}."
            witness = plays_witness(position, f"A card that costs {price} can be played.")
            result.findings.append(Finding("loop", plan.label_of[card], summary, True, basis, witness, word, score=1))
            return
