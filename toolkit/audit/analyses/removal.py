"""Which cards can target each opposing creature, and which of them remove it."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ...dealing import is_understood
from ...games.common.auditing import HELPER, PROBE, SPARE, VICTIM, BoardSpec, with_players
from ...model.cards import Card
from ...model.edits import stack_of
from ...model.errors import LegalplayError, NotUnderstoodError
from ...model.plays import Play
from ...model.position import Position
from ...solver.legality.api import apply, plays
from ..plan import AuditPlan, Result
from ..positions.base import load
from ..positions.options import options_of
from ..positions.policy import AimingPolicy, aimed_plays

# What a card does to a creature, from least to most.
NOTHING, TARGETS, UNKNOWN, SOMETIMES, CHOSEN, DELAYS, PINS, REMOVES = GRADES = ".t?scdpr"
ANSWERS = SOMETIMES + CHOSEN + DELAYS + PINS + REMOVES
# A cell is in upper case if the card does that, or for "T" harms the creature, without targeting it.
AIMS = (VICTIM, "B", HELPER)

_MOST_WAYS = 16
_DOUBLES = 3  # so that an edict for up to as many creatures leaves a choice
_SCREENED = 7
_SPARE_FUNDS = 3
_CELLS = {"delayed": DELAYS, "pinned": PINS, "removed": REMOVES}


def victims(plan: AuditPlan) -> list[int]:
    """Return the opposing creatures, less any that would die at once with no help from a card."""
    if victims not in plan.memo:
        auditor = plan.auditor
        spec = load(plan, auditor.build_board(BoardSpec(auditor.blank, 0, theirs=(auditor.stand_in,))))
        creatures = [(n, card) for n, card in enumerate(plan.opposing.cards) if auditor.size(card) is not None]
        seated = ((n, auditor.place_card(spec, VICTIM, card)) for n, card in creatures)
        plan.memo[victims] = [n for n, position in seated if auditor.can_stay(position)]
    found: list[int] = plan.memo[victims]
    return found


def best(first: str, second: str) -> str:
    return max(first, second, key=lambda cell: (GRADES.index(cell.lower()), cell.islower()))


class Setup(NamedTuple):
    """A position in which the probe has plays, against a victim who is yet to be chosen."""

    position: Position
    weakened: bool
    when: str


def setups(plan: AuditPlan, card: Card, helper: Card) -> Iterator[Setup]:
    auditor = plan.auditor
    if not any(auditor.might_harm(face.text) for face in card.faces):
        return
    for document, zone, weakened, when in auditor.removal_setups(card, helper, _fodder(plan, card)):
        hand = [{"id": SPARE, "card": auditor.blank}, auditor.blank, auditor.blank, *document["players"]["B"]["hand"]]
        position = auditor.place_card(load(plan, with_players(document, B={"hand": hand})), PROBE, card, zone)
        arrivals = list(_arrivals(plan, position)) if zone == "hand" else []
        yield from (Setup(each, weakened, when) for each in (*arrivals, position))


def _fodder(plan: AuditPlan, card: Card) -> list[Card]:
    """Return the plainest of the pool's cards that can meet each of a card's costs and conditions, twice over."""
    catalogue, found = plan.catalogue, []
    for quality in {need: None for o in options_of(plan, card) for need, _ in plan.auditor.needs(card, o.offer)}:
        fitting = catalogue.fitting(quality)
        usable = [each for each in fitting if each in catalogue.own and each != card and is_understood(each)]
        if len(fitting) < len(catalogue.cards):
            found += sorted(usable, key=_text_length)[:1] * (1 + plan.auditor.allows_copies)
    return found


def _text_length(card: Card) -> int:
    return sum(len(face.text) for face in card.faces)


def _arrivals(plan: AuditPlan, position: Position) -> Iterator[Position]:
    """Yield the positions in which the probe has come into play and its own trigger waits to be declared."""
    for _, play, _ in _ways(plan, position):
        if not any(play.targets):
            try:
                after = apply(position, play)
                after = (
                    AimingPolicy("A").resolve_top(after) if stack_of(after) and "waiting" not in after.state else after
                )
            except NotUnderstoodError:
                continue
            is_untouched = VICTIM in after.roster.index and plan.auditor.fate(after) == "stays"
            if is_untouched and any(each["source"] == PROBE for each in after.state.get("waiting", ())):
                yield after.with_priority("A")


def _ways(plan: AuditPlan, position: Position) -> list[tuple[Hashable, Play, bool]]:
    ways = aimed_plays(plays(position, PROBE), AIMS)
    return [way for way in ways if way[1].action not in plan.auditor.incidental][:_MOST_WAYS]


def _with_funds_to_spare(position: Position, way: Hashable, play: Play) -> Play | None:
    """Return the play with a smaller X, since the greatest leaves nothing for a cost that the victim imposes."""
    if (play.x or 0) <= _SPARE_FUNDS:
        return None
    ways = aimed_plays(plays(position, PROBE), AIMS, (play.x or 0) - _SPARE_FUNDS)
    return next((thrifty for each, thrifty, _ in ways if each == way and thrifty != play), None)


def _outcome(plan: AuditPlan, position: Position, play: Play, targeted: bool, weakened: bool) -> str:
    made = apply(position, play)
    for contrary in (False, True):
        policy = AimingPolicy("A", AIMS, contrary)
        try:
            after = policy.resolve_stack(made)
        except NotUnderstoodError:
            return UNKNOWN
        targeted |= policy.targeted
        if (fate := plan.auditor.fate(after)) != "stays":
            cell = SOMETIMES if weakened or policy.gambled else _CELLS[fate]
            return cell if targeted else cell.upper()
        if not (policy.guessed or policy.was_resisted):
            break
    return TARGETS if targeted else TARGETS.upper() if _is_changed(made, after) else NOTHING


def _is_changed(before: Position, after: Position) -> bool:
    return before.describe(VICTIM) != after.describe(VICTIM)


def _can_be_declined(plan: AuditPlan, position: Position, play: Play, victim: Card) -> bool:
    """Say whether the opponent can keep the victim, by paying or by giving up other creatures like it."""
    crowded, auditor = position, plan.auditor
    spares = [piece for piece in position.pieces if piece.owner == "B" and piece.card == auditor.blank]
    for piece in sorted(spares, key=lambda piece: (piece.id != SPARE, piece.zone == "hand"))[:_DOUBLES]:
        crowded = auditor.place_card(crowded, piece.id, auditor.double(victim, f"Double {piece.id}"), "play")
    for contrary in (False, True):
        policy = AimingPolicy("A", AIMS, contrary)
        with suppress(LegalplayError):
            after = policy.resolve_stack(apply(crowded, play))
            if policy.was_resisted and not (contrary and policy.guessed) and plan.auditor.fate(after) == "stays":
                return True
        if not policy.was_resisted:
            break
    return False


class Row:
    """One card against the opposing creatures. `working` holds the ways of playing it that have removed any."""

    def __init__(self, plan: AuditPlan, card: Card, helper: Card) -> None:
        self.plan = plan
        self.setups = list(setups(plan, card, helper))
        self.cells: dict[int, str] = {}
        self.working: dict[tuple[int, Hashable], bool] = {}  # with whether the opponent has a say

    def fill(self, victim: int, explore: bool) -> None:
        """Find one cell, by every way of playing the card or only by those that are known to work."""
        plan, cell, card = self.plan, NOTHING, self.plan.opposing.cards[victim]
        succeeded: set[Hashable] = set()
        for number, (start, weakened, _) in enumerate(self.setups):
            is_settled = cell.lower() == REMOVES or (weakened and cell.lower() in ANSWERS)
            if not explore and (is_settled or all(known != number for known, _ in self.working)):
                continue
            position = plan.auditor.place_card(start, VICTIM, card)
            if plays(position, PROBE).unknown:
                cell = best(cell, UNKNOWN)
            for way, play, targeted in _ways(plan, position):
                if way not in succeeded if explore else (number, way) in self.working and cell.lower() != REMOVES:
                    outcome = _outcome(plan, position, play, targeted, weakened)
                    if outcome == TARGETS and (thrifty := _with_funds_to_spare(position, way, play)) is not None:
                        outcome = _outcome(plan, position, thrifty, targeted, weakened)
                    if outcome.lower() in ANSWERS:
                        if (number, way) not in self.working:
                            self.working[number, way] = _can_be_declined(plan, position, play, card)
                        if self.working[number, way]:
                            outcome = CHOSEN if outcome.islower() else CHOSEN.upper()
                        succeeded.add(way)
                    cell = best(cell, outcome)
        self.cells[victim] = cell

    def completed(self) -> str:
        for victim in victims(self.plan):
            if victim not in self.cells:
                self.fill(victim, explore=False)
        return "".join(self.cells[victim] for victim in victims(self.plan))


def _helper(plan: AuditPlan, card: Card, users: Sequence[Card], strongest: bool) -> Card | None:
    auditor = plan.auditor
    if auditor.requirements(card) is None:
        creatures = [each for each in plan.understood if strongest and auditor.size(each) is not None]
        users = [auditor.stand_in, *creatures]
    return max(users, key=lambda user: (auditor.size(user) or (0, 0))[::-1], default=None)


def _toughness(plan: AuditPlan, card: Card) -> tuple[int, int]:
    return (plan.auditor.size(card) or (0, 0))[0], _text_length(card)


def _screen(plan: AuditPlan, card: Card) -> list[int]:
    """Return the creatures that a card is likeliest to remove: the weakest of each kind that it names, and so on."""
    cards = plan.opposing.cards
    ranked = sorted(victims(plan), key=lambda n: (not is_understood(cards[n]), _toughness(plan, cards[n])))
    likely = [*ranked[:2], *[n for n in ranked if is_understood(cards[n])][-1:]]
    for group in map(set, plan.catalogue.wanted_by(plan.auditor.text_tree(card))):
        likely += [n for n in ranked if cards[n] in group][:2]
    return list(dict.fromkeys(likely))[:_SCREENED]


def note_removal(plan: AuditPlan, index: int, users: Sequence[Card], result: Result) -> None:
    """Give a card a row in the table, if it removes any of the creatures that it is likeliest to."""
    card = plan.own.cards[index]
    if (helper := _helper(plan, card, users, strongest=False)) is None:
        return
    row = Row(plan, card, helper)
    for victim in _screen(plan, card) if row.setups else ():
        row.fill(victim, explore=True)
    if row.working:
        result.rows[index] = row.completed()
        if all(states := sorted({row.setups[number].when for number, _ in row.working})):
            result.count(index, "only when", " or ".join(states))


def note_second_pass(plan: AuditPlan, index: int, users: Sequence[Card], left: Sequence[int], result: Result) -> None:
    """Try a card in every way, with the pool's strongest helper, on the creatures that nothing has removed."""
    card = plan.own.cards[index]
    if (helper := _helper(plan, card, users, strongest=True)) is None:
        return
    row = Row(plan, card, helper)
    if row.setups and not _is_wholly_tried(plan, card, row.setups):
        result.count(index, "partly tried", True)
    for victim in left if row.setups else ():
        row.fill(victim, explore=True)
        cell = row.cells[victim].lower()
        if row.cells[victim] not in (NOTHING, TARGETS.upper()):
            result.count(index, "answers" if cell in ANSWERS else "might answer" if cell == UNKNOWN else "hits", victim)


def _is_wholly_tried(plan: AuditPlan, card: Card, tried: Sequence[Setup]) -> bool:
    """Say whether the setups let each harmful part of a card be used, given a target. Later triggers they never do."""
    auditor, boards = plan.auditor, [setup.position.board for setup in tried]
    triggers = [clause.text.partition(",")[2] for clause in plan.game.clauses(card) if clause.kind == "triggered"]
    if sum(map(auditor.might_harm, triggers)) > any("waiting" in board.state for board in boards):
        return False
    for option in options_of(plan, card):
        is_harmful = option.kind == "play" or auditor.might_harm(option.text.partition(":")[2])
        if is_harmful and not any(option.failing_steps(plan, board) <= {"targets"} for board in boards):
            return False
    return True


def attempt(plan: AuditPlan, card: Card, users: Sequence[Card], victim: int) -> tuple[Position, Play | None] | None:
    """Return a position in which a card faces a creature, with a play that targets it if there is one."""
    helper = _helper(plan, card, users, strongest=False)
    faced = None
    for start, _, _ in setups(plan, card, helper) if helper else ():
        position = plan.auditor.place_card(start, VICTIM, plan.opposing.cards[victim])
        faced = faced or (position, None)
        for _, play, targeted in _ways(plan, position):
            if targeted:
                return position, play
    return faced
