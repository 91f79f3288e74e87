"""Cards and modes that the pool gives no way to play.

An option is proved dead when something it needs is printed on no card. Otherwise boards are built in its favor, and
it is reported only if what it lacks is of a kind that those boards would have supplied.
"""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...dealing import is_understood
from ...games.common.auditing import BoardSpec
from ...model.amounts import Number
from ...model.cards import Card
from ...model.filters import Filter
from ...solver.legality.verdict import progress
from ..plan import AuditPlan, Finding, Result, key_of, some_of
from ..positions.base import build_board
from ..positions.options import Option, options_of
from ..positions.witnesses import plays_witness
from .playability import Playability

BOARDS = 8
NO_HINT = 1  # the score of a card whose need no other card is seen to supply
_FUNDS = 18
_CAST_A_NEED = 3


class Need(NamedTuple):
    quality: Filter
    words: str
    is_user: bool = False
    is_single: bool = True


def find_dead(plan: AuditPlan, index: int, unseen: Sequence[int], users: Sequence[Card], result: Result) -> None:
    """Examine the options that no dealt position allowed."""
    card = plan.own.cards[index]
    options = options_of(plan, card)
    own_plays = [option for option in options if option.offer.ability is None and option.kind not in ("mode", "extra")]
    missing = [options[number] for number in unseen]
    if own_plays and all(option in missing for option in own_plays):
        search = _Search(plan, card, users, own_plays)
        if not search.succeeds():
            result.findings += search.findings("dead-card", "")
            result.count(index, "staged", "never")
            return
        result.count(index, "staged", "playable")
    for option in missing:
        if option.kind == "mode" or (option.kind == "ability" and _Search(plan, card, users, [option]).lacks()):
            search = _Search(plan, card, users, [option])
            if not search.succeeds():
                result.findings += search.findings("dead-mode", option.label)


class _Search:
    """A search for a position that allows any one of some options."""

    def __init__(self, plan: AuditPlan, card: Card, users: Sequence[Card], options: Sequence[Option]) -> None:
        self.plan, self.card, self.users, self.options = plan, card, users, options
        self.catalogue = plan.catalogue
        self.tries: list[Playability] = []

    def _needs(self, option: Option) -> Iterator[Need]:
        auditor, script = self.plan.auditor, option.offer.script
        if option.offer.user is not None and (wanted := auditor.requirements(self.card)) is not None:
            yield Need(*wanted, is_user=True)
        yield from (Need(*each) for each in auditor.needs(self.card, option.offer))
        for mode, _ in script.parts((option.mode,) if option.mode else ()):
            for slot in mode.slots:
                if isinstance(slot.least, Number) and slot.least.value and slot.instead is None:
                    yield Need(slot.filter, f"its target “{slot.text or slot.filter}”", is_single=slot.least.value == 1)

    def _is_unmet(self, need: Need) -> bool:
        fitting = self.catalogue.fitting(need.quality)
        return not self.users and self.catalogue.own.isdisjoint(fitting) if need.is_user else not fitting

    def _lack(self, option: Option) -> list[Need]:
        """Return the unmet needs that rule an option out: one of its own, or one of each mode that it could choose."""
        unmet = list(filter(self._is_unmet, self._needs(option)))[:1]
        modes = range(1, len(option.offer.script.modes) + 1)
        if unmet or option.mode or not modes:
            return unmet
        each = [self._lack(option._replace(mode=mode)) for mode in modes]
        return [needs[0] for needs in each] if all(each) else []

    def lacks(self) -> list[Need]:
        """Return what rules out every one of the options, or nothing if one of them has all that it needs."""
        each = list(map(self._lack, self.options))
        return list(dict.fromkeys(need for needs in each for need in needs)) if all(each) else []

    def succeeds(self) -> bool:
        for number in range(1 if self.lacks() else BOARDS):
            place = ("favor", key_of(self.card), self.options[0].label, number)
            table = build_board(self.plan, self._board_spec(self.plan.rng(*place), number), *place)
            for zone in dict.fromkeys(option.zone for option in self.options):
                playability = Playability(
                    self.plan, self.card, zone, table.with_card(self.card, zone, rare=True), thorough=True
                )
                self.tries.append(playability)
                if any(option in playability.used for option in self.options):
                    return True
        return False

    def _board_spec(self, rng: random.Random, number: int) -> BoardSpec:
        plan, catalogue = self.plan, self.catalogue
        needs = [need.quality for option in self.options for need in self._needs(option)]
        lacking = bool(self.lacks())
        groups = [catalogue.fitting(quality) for quality in dict.fromkeys(needs)]
        groups += [] if lacking else catalogue.wanted_by(plan.auditor.text_tree(self.card))

        def cast(side: frozenset[Card]) -> list[Card]:
            creatures = [card for card in catalogue.cards if plan.auditor.size(card) is not None]
            chosen: list[Card] = []
            for group in (*groups, creatures):
                usable = [card for card in group if card in side and is_understood(card)]
                if lacking:  # the plainest, so that the witness fails for the finding's reason and no other
                    chosen += sorted(usable, key=lambda card: sum(len(face.text) for face in card.faces))[:1]
                elif usable:
                    chosen += rng.choices(usable, k=_CAST_A_NEED)
            return chosen

        own, theirs = cast(catalogue.own), cast(catalogue.opposing)
        in_play = [*rng.sample(self.users, min(len(self.users), 2)), *own]
        # Cards that must be alone of their name, or that others on the board would forbid, need a sparser board.
        in_play = list(dict.fromkeys(in_play)) if number % 2 else in_play
        in_play = [card for card in in_play if card.name != self.card.name][: 1 if number == BOARDS - 1 else None]
        own_stock, their_stock = ([], []) if lacking else (own, theirs)
        funds = plan.auditor.cost(self.card) + 2 if lacking else _FUNDS
        only = (plan.own.deck or None) if plan.auditor.requirements(self.card) is None else plan.own.cards
        library, luck = 3 + 8 * (number % 3), rng if number else None
        return BoardSpec(self.card, funds, in_play, theirs, own_stock, their_stock, only, library=library, luck=luck)

    def findings(self, kind: str, part: str) -> Iterator[Finding]:
        plan, lacks = self.plan, self.lacks()
        subject = f"Its {part}" if part else "It"
        # A card may make what it needs, as one that becomes the creature that its other ability targets.
        if any(playability.unknown for playability in self.tries) or any(
            plan.auditor.confers(self.card, n.quality) for n in lacks
        ):
            return
        playability = max(
            self.tries, key=lambda playability: progress(playability.reasons) if playability.reasons else (-1, 0)
        )
        position = playability.nearest or (playability.found[0] if playability.found else playability.positions[0])
        shows = f"None of its plays uses {part}." if part else "It cannot be played."
        if lacks:
            creature = plan.auditor.words["creature"]
            is_user = lacks[0].is_user
            nothing = f"No {creature} in the pool meets" if is_user else f"{subject} is dead: no card in the pool fits"
            summary = f"{nothing} {some_of([need.words for need in lacks])}."
            likely = {card for card in plan.label_of if any(plan.auditor.confers(card, need.quality) for need in lacks)}
            givers = [label for card, label in plan.label_of.items() if card in likely or not is_understood(card)]
            basis = f"Every {creature if is_user else 'card, token and face'} in the pool was checked as printed."
            basis += f" {some_of(givers)} might make a card that fits, which was not tried." if givers else ""
            kind = "no-user" if is_user else kind
            label, witness = plan.label_of[self.card], plays_witness(position, shows)
            yield Finding(kind, label, summary, not givers, basis, witness, part, score=NO_HINT * (not likely))
        elif self._was_fairly_tried(playability):
            cause = (
                f" The nearest it came: {playability.reasons[0].message}." if playability.reasons and not part else ""
            )
            summary = f"{subject} could not be played in any position that was tried.{cause}"
            basis = f"Every dealt position, and {BOARDS} more that were built in its favor from the pool."
            yield Finding(kind, plan.label_of[self.card], summary, False, basis, plays_witness(position, shows), part)

    def _was_fairly_tried(self, playability: Playability) -> bool:
        """Say whether all that the options ask for is either printed on cards or varied in the built boards."""
        needs = [need for option in self.options for need in self._needs(option)]
        is_staged = all(need.is_single and "other" not in self.catalogue.dependences(need.quality) for need in needs)
        if not is_staged:
            return False
        return playability.found is not None if self.options[0].mode else all(map(self._lacks_only_means, self.options))

    def _lacks_only_means(self, option: Option) -> bool:
        """Say whether some board met all of an option's conditions, leaving only its user, targets or cost."""
        boards = (
            each.board
            for playability in self.tries
            if playability.zone == option.zone
            for each in playability.positions
        )
        return any(option.failing_steps(self.plan, board) <= {"user", "targets", "cost"} for board in boards)
