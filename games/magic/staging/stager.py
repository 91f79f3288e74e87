"""The ways to play a Magic card, and all that is needed to stage them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from ....model.expressions import walk
from ....model.filters import AnyOf, Filter, Opponents, Tagged, You
from ....model.records import Record
from ...staging.plans import Demand, Twist, Upset, Way, allowance
from ...staging.sketch import ME, SOURCE, TABLE, THEM, Sketch
from ..casting.scripts import keywords
from ..happenings.listening import triggers_among
from ..text.reading import read
from ..vocabulary import COLORS, PERMANENT_TYPES
from . import costs, permissions, upsets
from .props import BATTLEFIELD
from .wishes import Wishes

_FIGHTING = (Tagged("state:attacking"), Tagged("state:blocking"))


class MagicStager(Wishes):
    deck_zone = "library"
    play_zones = (BATTLEFIELD,)
    object_status = Record(tapped=False, damage=0, counters=Record())
    resolving_rule = "608.2"

    def ways(self) -> Iterator[Way]:
        """Manifesting is left out: it is the same for every creature card, and no part of its text."""
        in_hand = self.empty("hand")
        offers = self.offers(in_hand)
        yield from (Way(offer, in_hand, offer.script) for offer in offers if offer.alternative != "manifest")
        for number, face in enumerate(read(self.card).faces):
            if face.types.isdisjoint(PERMANENT_TYPES):
                continue
            shown = self.empty(BATTLEFIELD).with_keys(SOURCE, face=face.name) if number else self.empty(BATTLEFIELD)
            if number and self.card.layout not in ("split", "adventure"):
                yield from (Way(o, shown, o.script, face.name) for o in self.offers(shown) if o.action == "activate")
            yield from self._triggers(shown, number)

    def _triggers(self, shown: Sketch, face: int) -> Iterator[Way]:
        """Only a trigger with targets or modes has anything to declare."""
        printed = read(self.card).faces[face]
        for number, ability in enumerate(triggers_among(printed.abilities), 1):
            if ability.script.modes or ability.script.main.slots or ability.unread:
                memo = Record(source=SOURCE, controller=ME, ability=number).merged({"face": face and printed.name})
                waiting = shown.with_keys(TABLE, waiting=(memo,)).forcing(SOURCE, zone=ability.zones[0])
                if ability.condition is not None:
                    waiting = self.plausibly(waiting, ability.condition)
                offers = [offer for offer in self.offers(waiting) if offer.action == "trigger"]
                yield from (Way(offer, waiting, ability.script, printed.name * bool(face)) for offer in offers)

    def rule_demands(self, way: Way) -> Iterable[Demand]:
        return (*permissions.demands(self, way.offer), Demand(self._hosted))

    def _hosted(self, sketch: Sketch) -> Iterable[Sketch]:
        """An Aura on the battlefield enchants something."""
        enchants = keywords(read(self.card).faces[0].abilities, "enchant")
        if not enchants or enchants[0].quality is None or sketch.props[SOURCE].choice("zone") != BATTLEFIELD:
            return (sketch,)
        return self.attached(sketch, SOURCE, enchants[0].quality)

    def cost_demands(self, way: Way, play: Record) -> Iterable[Demand]:
        return costs.demands(self, way, play)

    def is_implied(self, clause: Filter, rest: Sequence[Filter]) -> bool:
        tags = [part.tag for part in rest if isinstance(part, Tagged)]
        fighting = any(part in _FIGHTING or getattr(part, "parts", ()) == _FIGHTING for part in rest)
        if clause == Tagged("zone:battlefield"):
            return fighting or any(tag.startswith(("state:", "counter:")) for tag in tags)
        if clause == AnyOf((Tagged("zone:player"), Tagged("zone:battlefield"))):
            return Tagged("zone:battlefield") in walk(tuple(rest))
        if clause == Tagged("zone:player"):
            return any(isinstance(part, Opponents | You) for part in rest)
        if clause == Tagged("kind:card"):
            return "zone:battlefield" not in tags
        return fighting and clause == Tagged("type:creature")

    def shield(self, sketch: Sketch, id: str) -> Iterable[Sketch]:
        if id not in sketch.props:  # a land that is there to pay
            return (sketch.with_values(ME, floating=True),)
        prop = sketch.props[id]
        zone = prop.choice("zone")
        if id == SOURCE and zone == BATTLEFIELD:
            effect = Record(objects=(id,), gains=("shroud",), until="end_of_turn")
            return (sketch.with_keys(TABLE, timeline=(effect,)),)
        if zone == BATTLEFIELD:
            return sketch.marked(id, "keyword:shroud")
        if zone not in upsets.SHIELDS:
            return ()
        decreed, decree = permissions.decree(self, sketch, upsets.SHIELDS[zone], prop.seat()[0])
        return (decreed, *decreed.marked(decree, "keyword:shroud"))

    def guards(self, id: Callable[[Sketch], str]) -> Iterator[Twist]:
        def guarded(sketch: Sketch, text: str, player: str) -> Iterator[Sketch]:
            target = id(sketch)
            if target != SOURCE and sketch.props[target].choice("zone") == BATTLEFIELD:
                for owned in sketch.narrowed(target, "controller", [player]):
                    yield owned.with_text(target, text)

        theirs, own = (partial(guarded, text="Hexproof", player=player) for player in (THEM, ME))
        yield Twist("targets.hexproof", "an opponent's with hexproof", theirs, optional=True)
        yield allowance("targets.hexproof", "one's own with hexproof", own, "702.11b")
        for word in [word for word, letter in COLORS.items() if f"color:{letter}" in self.printed_tags][:1]:
            protected = partial(guarded, text=f"Protection from {word}", player=ME)
            yield Twist("targets.protection", f"one's own with protection from {word}", protected, optional=True)

    def upsets(self, sketch: Sketch, check: str, id: str, facts: Sequence[tuple[str, str, Any]]) -> Iterable[Upset]:
        return upsets.upsets(self, sketch, check, id, facts)

    def departure(self, sketch: Sketch, id: str) -> Upset:
        return upsets.departure(sketch, id)

    def scares(self, sketch: Sketch) -> Iterable[Upset]:
        return upsets.scares(sketch)
