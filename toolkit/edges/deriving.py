"""Derive a card's edge cases: build the plainest legal play of each variant, then twist one demand at a time."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from ..games.common.fixtures.builder import FixtureBuilder
from ..games.common.fixtures.plans import Demand, Twist, UnreachableError, Way
from ..games.common.fixtures.sketch import Change, Sketch, in_turn, unchanged
from ..games.common.registry import game_named, part_of
from ..model.cards import Card
from ..model.errors import InputError, NotUnderstoodError
from ..model.expressions import X, choices_read
from ..model.pool import CardPool
from ..model.records import Record
from ..positions import load_position
from ..solver.contract.offers import ANY_ALTERNATIVE, Offer
from ..solver.search.targets import kept_apart
from ..solver.search.variants import Placed, x_choice
from .cases import NOT_FOUND, UNREACHABLE, Edges
from .choosing import Variant, defined_x, free_x, variants
from .ledger import Ledger
from .resolution_cases import Upsetting
from .searching import Found, search
from .target_cases import Aim

_load = partial(load_position, cards=CardPool.of(()))


def edges(card: Card, *, seed: int = 0) -> Edges:
    """Return the edge cases of every way to play a card, and what they cover. A seed varies the incidentals."""
    if not isinstance(card, Card):
        raise InputError(f"card: expected a card from a pool, got {type(card).__name__}")
    stager: FixtureBuilder = part_of(card.game, "tools.fixtures").STAGER(card, random.Random(seed), _load)
    ledger = Ledger(card)
    for way in stager.ways():
        stager.offer, ledger.play = way.offer, _label(way)
        try:
            if way.offer.unread:
                raise NotUnderstoodError(way.offer.unread)
            _Derivation(stager, ledger, way).run()
        except NotUnderstoodError as error:
            ledger.file("legal: the declaration", NOT_FOUND, f"not understood: {error.text}")
    return ledger.edges()


def _head(offer: Offer) -> dict[str, Any]:
    keys = {"action": offer.action, "face": offer.face, "ability": offer.ability, "alternative": offer.alternative}
    return {key: value for key, value in keys.items() if value not in (None, ANY_ALTERNATIVE)}


def _label(way: Way) -> str:
    keys = _head(way.offer) | ({"side": f"of {way.side}"} if way.side else {})
    if isinstance(keys.get("alternative"), int):
        keys["alternative"] = f"alternative {keys['alternative']}"
    return " ".join(map(str, keys.values()))


class _Derivation:
    """The cases of one way to play the card."""

    def __init__(self, stager: FixtureBuilder, ledger: Ledger, way: Way) -> None:
        self.stager, self.ledger, self.way = stager, ledger, way
        self.game = game_named(stager.card.game)
        self.start = way.start.playing(**_head(way.offer), replaces=way.offer.replaces or None)
        self.rule_demands = list(stager.rule_demands(way))
        self.settling: list[Change] = []

    def run(self) -> None:
        for variant in variants(self.stager, self.way):
            start, slots = self._begun(variant)
            demands = self._demands(start, slots)
            built = in_turn(start, *[demand.meet for demand in demands])
            try:
                base = search(self.stager, built, variant.fault)
            except UnreachableError as error:
                self.ledger.file("legal: just enough", UNREACHABLE, str(error))
                return
            if variant.fault:
                self._record(Twist(variant.fault, variant.words, unchanged), base)
                continue
            words = f"just enough for {variant.words}" if variant.words else "just enough"
            self._record(Twist("legal", words, unchanged, legal=True, citation=self.game.citations["cost"]), base)
            if isinstance(base, Found):
                for number, demand in enumerate(demands):
                    for twist in demand.twists:
                        self._twist(twist, base.sketch, start, demands, number)
                Upsetting(self.stager, self.ledger, base.sketch, slots, variant.words).run()

    def _begun(self, variant: Variant) -> tuple[Sketch, list[Placed]]:
        start, script = variant.applied(self.start), self.way.script
        modes = tuple(mode for mode in variant.modes if mode <= len(script.modes))
        slots = [Placed(slot, first) for mode, first in script.parts(modes) for slot in mode.slots]
        if any(slot.instead for slot, _ in slots):
            context = self.stager.context(start)
            slots = [Placed(slot.in_force(context), first) for slot, first in slots]
        return start.playing(targets=((),) * len(slots) or None), slots

    def _demands(self, start: Sketch, slots: Sequence[Placed]) -> list[Demand]:
        stager, way = self.stager, self.way
        choice = way.offer.x and (x_choice(stager.context(start)) if way.offer.x.when else way.offer.x)
        apart = kept_apart(slots, way.script.distinct_targets)
        aims = [Aim(stager, self.game, number, placed, apart[number]) for number, placed in enumerate(slots)]
        demands = list(self.rule_demands)
        if choice and choice.defined is None:
            read = choices_read(tuple((slot.filter, slot.least, slot.most, slot.couplings) for slot, _ in slots))
            demands.append(free_x(choice, bool(read & X)))
        demands += [aim.demand() for aim in aims]
        if choice and choice.defined is not None:
            demands.append(defined_x(stager, choice))
        modes = tuple(mode for mode in start.play.get("modes", ()) if mode <= len(way.script.modes))
        demands += stager.cost_demands(way, Record(start.play, modes=modes))
        self.settling = [aim.settle for aim in aims if aim.whole]
        return demands + list(map(Demand, self.settling))

    def _twist(self, twist: Twist, base: Sketch, start: Sketch, demands: Sequence[Demand], number: int) -> None:
        if self.ledger.is_covered(_goal(twist)):
            return
        changes = [twist.change if n == number else demand.meet for n, demand in enumerate(demands)]
        # What a twist on a rule adds to the position joins any whole group that is targeted.
        settling = self.settling * (number < len(self.rule_demands))
        sketches = in_turn(start, *changes) if twist.instead else in_turn(base, twist.change, *settling)
        try:
            self._record(twist, search(self.stager, sketches, "" if twist.legal else twist.code))
        except UnreachableError as error:
            self.ledger.file(_goal(twist), UNREACHABLE, str(error))

    def _record(self, twist: Twist, found: Found | str) -> None:
        if isinstance(found, str):
            if not twist.optional:
                self.ledger.file(_goal(twist), NOT_FOUND, found)
            return
        opening = twist.words[0].upper() + twist.words[1:]
        if found.reasons:
            reason = found.reasons[0]
            kind, why, rule = reason.step, f"{opening}. Illegal: {reason.message}.", reason.rule
        else:
            rule = twist.citation or self.game.citations[twist.code.partition(".")[0]]
            kind, why = "boundary", f"{opening}. Legal."
        self.ledger.add(_goal(twist), kind, why, found.document, found.steps(), [rule])


def _goal(twist: Twist) -> str:
    return f"{twist.code}{' holds' * (twist.legal and twist.code != 'legal')}: {twist.words}"
