"""The ways to play a Naruto card, and all that is needed to stage them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ....model.filters import Belonging, Filter, Tagged
from ....model.records import Record
from ...staging.plans import Demand, Upset, Way
from ...staging.sketch import ME, SOURCE, TABLE, THEM, Sketch
from ..language.filters import IN_PLAY, NINJA, PLAYERS, USER, TeamOf
from ..text.reading import read
from ..vocabulary import PLAY_AREAS
from . import costs, permissions, upsets
from .wishes import Wishes

_SUCCESSIONS = ("growth", "platoon", "squad")


class NarutoStager(Wishes):
    deck_zone = "deck"
    play_zones = PLAY_AREAS
    object_status = Record(injured=False, coins=Record())
    resolving_rule = "Bandai ruling, check 6"

    def ways(self) -> Iterator[Way]:
        reading, start = read(self.card), self.empty("hand")
        for offer in self.offers(start):
            if offer.action != "trigger" and offer.alternative not in _SUCCESSIONS:
                yield Way(offer, start, offer.script)
        for keyword in _SUCCESSIONS:
            if f"trait:{keyword}" in reading.tags:
                names = [min(reading.face.names)] if keyword == "growth" else reading.face.members
                elders = self._with_elders(start, names if keyword == "squad" else names[:1])
                yield from (Way(o, elders, o.script) for o in self.offers(elders) if o.alternative == keyword)
        for number, trigger in enumerate(reading.triggered, 1):
            if trigger.script.modes or trigger.script.main.slots or trigger.optional or trigger.unread:
                zones = PLAY_AREAS[::-1] if trigger.zones == PLAY_AREAS else trigger.zones[:1]
                waiting = start.reopened(SOURCE, "zone", zones)
                waiting = waiting.with_keys(TABLE, waiting=({"source": SOURCE, "ability": number},))
                offers = [o for o in self.offers(waiting) if (o.action, o.ability) == ("trigger", number)]
                yield from (Way(offer, waiting, offer.script) for offer in offers)

    def _with_elders(self, sketch: Sketch, names: Iterable[str]) -> Sketch:
        """Add the Ninjas that a Growth, Platoon or Squad takes the place of."""
        for name in names:
            sketch, id = self.add(sketch, "elder", zone="village", controller=ME)
            sketch = next(sketch.marked(id, f"name:{name}"))
        return sketch

    def rule_demands(self, way: Way) -> Iterable[Demand]:
        return permissions.demands(self, way.offer)

    def cost_demands(self, way: Way, play: Record) -> Iterable[Demand]:
        return costs.demands(self, way.offer)

    def is_implied(self, clause: Filter, rest: Sequence[Filter]) -> bool:
        tags = [part.tag for part in rest if isinstance(part, Tagged)]
        fights = any(isinstance(part, TeamOf) or part == USER for part in rest)
        fights = fights or any(
            tag.startswith(("zone:battlefield", "status:", "side:", "place:", "battle:")) for tag in tags
        )
        if clause == IN_PLAY:
            return fights or "zone:village" in tags or "arrived:this turn" in tags
        return (fights and clause == NINJA) or clause == Belonging("controller", PLAYERS)

    def shield(self, sketch: Sketch, id: str) -> Iterator[Sketch]:
        text = None if id in (ME, THEM) else upsets.shield_text(sketch, id)
        if text is not None:
            shielded = sketch.with_count(id, "coins", upsets.WARD, 1) if upsets.is_warded(text) else sketch
            said = any(prop.text == text for prop in sketch.objects())
            yield shielded if said else permissions.decree(self, shielded, text)[0]

    def upsets(self, sketch: Sketch, check: str, id: str, facts: Sequence[tuple[str, str, Any]]) -> Iterable[Upset]:
        return upsets.upsets(self, sketch, check, id, facts)

    def departure(self, sketch: Sketch, id: str) -> Upset:
        return upsets.departure(sketch, id)

    def scares(self, sketch: Sketch) -> Iterable[Upset]:
        return upsets.scares(sketch, self.offer.detail.cost if self.offer else ())
