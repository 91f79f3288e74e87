"""Derive a card's edge cases: build the plainest legal play of each variant, then vary one precondition at a time."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from ..games.common.fixtures.builder import FixtureBuilder
from ..games.common.fixtures.experiments import Experimenter
from ..games.common.fixtures.fixture import Change, Fixture, apply_all, unchanged
from ..games.common.fixtures.preconditions import Boundary, PlayOption, Precondition, UnreachableError
from ..games.common.registry import game_named, package_of
from ..model.cards import Card
from ..model.errors import InputError, NotUnderstoodError
from ..model.expressions import X, choices_read
from ..model.pool import CardPool
from ..model.records import Record
from ..positions import load_position
from ..solver.contract.offers import ANY_ALTERNATIVE, Offer
from ..solver.search.constraints.announcement import x_choice
from ..solver.search.targets import disjoint_slots
from ..solver.search.variants import SlotInMode
from .cases import NOT_FOUND, UNREACHABLE, Edges
from .collector import CaseCollector
from .effect_cases import EffectCases
from .resolution_cases import ResolutionCases
from .search import Found, search
from .target_cases import SlotCases
from .variants import Variant, defined_x, free_x, variants

_load = partial(load_position, cards=CardPool.of(()))


def edges(card: Card, *, seed: int = 0, effects: bool = True) -> Edges:
    """Return the edge cases of every way to play a card, and what they cover. A seed varies the incidentals.

    Without `effects`, there are only the cases of declarations and of their checks on resolution.
    """
    if not isinstance(card, Card):
        raise InputError(f"card: expected a card from a pool, got {type(card).__name__}")
    fixtures = package_of(card.game).fixtures()
    builder = fixtures.builder(game_named(card.game), card, random.Random(seed), _load)
    collector = CaseCollector(card)
    effect_cases = EffectCases((fixtures.experimenter or Experimenter)(builder), collector) if effects else None
    for way in builder.ways():
        builder.offer, collector.play = way.offer, _label(way)
        try:
            if way.offer.unread:
                raise NotUnderstoodError(way.offer.unread)
            _Derivation(builder, collector, way, effect_cases).run()
        except NotUnderstoodError as error:
            collector.file("legal: the declaration", NOT_FOUND, f"not understood: {error.text}")
    if effect_cases is not None:
        for collector.play, experiment in effect_cases.experimenter.of_abilities():
            effect_cases.add(experiment)
    return collector.edges()


def _head(offer: Offer) -> dict[str, Any]:
    keys = {"action": offer.action, "face": offer.face, "ability": offer.ability, "alternative": offer.alternative}
    return {key: value for key, value in keys.items() if value not in (None, ANY_ALTERNATIVE)}


def _label(way: PlayOption) -> str:
    keys = _head(way.offer) | ({"side": f"of {way.side}"} if way.side else {})
    if isinstance(keys.get("alternative"), int):
        keys["alternative"] = f"alternative {keys['alternative']}"
    return " ".join(map(str, keys.values()))


class _Derivation:
    """The cases of one way to play the card."""

    def __init__(
        self, builder: FixtureBuilder, collector: CaseCollector, way: PlayOption, effects: EffectCases | None
    ) -> None:
        self.builder, self.collector, self.way, self.effects = builder, collector, way, effects
        self.game = game_named(builder.card.game)
        self.start = way.start.playing(**_head(way.offer), replaces=way.offer.replaces or None)
        self.rule_preconditions = list(builder.rule_preconditions(way))
        self.settling: list[Change] = []

    def run(self) -> None:
        for variant in variants(self.builder, self.way):
            start, slots = self._begun(variant)
            preconditions = self._preconditions(start, slots)
            built = apply_all(start, *[precondition.meet for precondition in preconditions])
            try:
                base = search(self.builder, built, variant.fault)
            except UnreachableError as error:
                self.collector.file("legal: just enough", UNREACHABLE, str(error))
                return
            if variant.fault:
                self._record(Boundary(variant.fault, variant.words, unchanged), base)
                continue
            words = f"just enough for {variant.words}" if variant.words else "just enough"
            self._record(Boundary("legal", words, unchanged, legal=True, citation=self.game.citations["cost"]), base)
            if isinstance(base, Found):
                for number, precondition in enumerate(preconditions):
                    for boundary in precondition.boundaries:
                        self._boundary(boundary, base.fixture, start, preconditions, number)
                ResolutionCases(self.builder, self.collector, base.fixture, slots, variant.words).run()
                if self.effects is not None:
                    for experiment in self.effects.experimenter.of_play(self.way, base.fixture):
                        self.effects.add(experiment, f" ({variant.words})" * bool(variant.words))

    def _begun(self, variant: Variant) -> tuple[Fixture, list[SlotInMode]]:
        start, script = variant.applied(self.start), self.way.script
        modes = tuple(mode for mode in variant.modes if mode <= len(script.modes))
        slots = [SlotInMode(slot, first) for mode, first in script.parts(modes) for slot in mode.slots]
        if any(slot.instead for slot, _ in slots):
            context = self.builder.context(start)
            slots = [SlotInMode(slot.in_force(context), first) for slot, first in slots]
        return start.playing(targets=((),) * len(slots) or None), slots

    def _preconditions(self, start: Fixture, slots: Sequence[SlotInMode]) -> list[Precondition]:
        builder, way = self.builder, self.way
        choice = way.offer.x and (x_choice(builder.context(start)) if way.offer.x.when else way.offer.x)
        apart = disjoint_slots(slots, way.script.distinct_targets)
        aims = [SlotCases(builder, self.game, number, placed, apart[number]) for number, placed in enumerate(slots)]
        preconditions = list(self.rule_preconditions)
        if choice and choice.defined is None:
            read = choices_read(tuple((slot.filter, slot.least, slot.most, slot.couplings) for slot, _ in slots))
            preconditions.append(free_x(choice, bool(read & X)))
        preconditions += [aim.precondition() for aim in aims]
        if choice and choice.defined is not None:
            preconditions.append(defined_x(builder, choice))
        modes = tuple(mode for mode in start.play.get("modes", ()) if mode <= len(way.script.modes))
        preconditions += builder.cost_preconditions(way, Record(start.play, modes=modes))
        self.settling = [aim.settle for aim in aims if aim.whole]
        return preconditions + list(map(Precondition, self.settling))

    def _boundary(
        self, boundary: Boundary, base: Fixture, start: Fixture, preconditions: Sequence[Precondition], number: int
    ) -> None:
        if self.collector.is_covered(_goal(boundary)):
            return
        changes = [
            boundary.change if n == number else precondition.meet for n, precondition in enumerate(preconditions)
        ]
        # What a boundary on a rule adds to the position joins any whole group that is targeted.
        settling = self.settling * (number < len(self.rule_preconditions))
        fixtures = apply_all(start, *changes) if boundary.instead else apply_all(base, boundary.change, *settling)
        try:
            self._record(boundary, search(self.builder, fixtures, "" if boundary.legal else boundary.code))
        except UnreachableError as error:
            self.collector.file(_goal(boundary), UNREACHABLE, str(error))

    def _record(self, boundary: Boundary, found: Found | str) -> None:
        if isinstance(found, str):
            if not boundary.optional:
                self.collector.file(_goal(boundary), NOT_FOUND, found)
            return
        opening = boundary.words[0].upper() + boundary.words[1:]
        if found.reasons:
            reason = found.reasons[0]
            kind, why, rule = reason.step, f"{opening}. Illegal: {reason.message}.", reason.rule
        else:
            rule = boundary.citation or self.game.citations[boundary.code.partition(".")[0]]
            kind, why = "boundary", f"{opening}. Legal."
        self.collector.add(_goal(boundary), kind, why, found.document, found.steps(), [rule])


def _goal(boundary: Boundary) -> str:
    return f"{boundary.code}{' holds' * (boundary.legal and boundary.code != 'legal')}: {boundary.words}"
