"""How Magic's own tags, filters, conditions and amounts are made to come out as wanted."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from typing import Any

from ....model.amounts import Amount
from ....model.conditions import Condition, Where
from ....model.filters import ANYTHING, Belonging, Candidate, Filter, Named, Not, Tagged, This, all_of
from ....model.position import PLAYER, STACK
from ....model.records import Record
from ...staging.sketch import ME, SOURCE, TABLE, THEM, Change, Sketch, among, in_turn, other_player, together
from ...staging.stager import Stager
from .. import queries
from ..board.history import ThisTurn
from ..casting.limits import MAIN_PHASES, Attacked, During, Marked, SorceryTime
from ..casting.scripts import CREATURES
from ..casting.specials import Locked
from ..paying.mana import COLORS
from ..schema import PHASES, SCHEMA
from ..vocabulary import BASIC_LAND_TYPES
from . import props
from .props import BATTLEFIELD

_ZONES = (BATTLEFIELD, "graveyard", "hand", "exile", "library", STACK, "command")
_PRINTED = ("type", "subtype", "supertype", "color", "keyword", "name")
_ZONE_OF_KIND = {"permanent": BATTLEFIELD, "player": PLAYER}
_AFTER_ATTACKS = ("declare_attackers", "declare_blockers", "combat_damage", "end_combat")
_VARIANTS = {
    "types": [f"type:{kind}" for kind in (*props.PERMANENTS, *props.SPELLS, "battle")],
    "colors": [f"color:{color}" for color in COLORS],
    "subtypes": [f"subtype:{kind}" for kind in BASIC_LAND_TYPES],
    "creature_types": [f"subtype:{kind}" for kind in ("ox", "elk", "bat", "cat", "rat", "ape")],
}
ABILITY_TEXTS = {"activate": "{1}: You gain 1 life.", "trigger": "At the beginning of each upkeep, you gain 1 life."}


class Wishes(Stager):
    prop_options = Record(zone=_ZONES, controller=(THEM, ME), owner=(THEM, ME))
    phases = tuple(dict.fromkeys(("main1", *_AFTER_ATTACKS, *PHASES)))

    def document(self, sketch: Sketch) -> dict[str, Any]:
        return props.document(sketch)

    @cached_property
    def printed_tags(self) -> frozenset[str]:
        board = self.context(self.empty("hand")).board
        return board.traits[board.roster.index[SOURCE]].tags

    @cached_property
    def has_effects(self) -> bool:
        """Whether the card, on the battlefield, might make mana or change a cost."""
        board = self.context(self.empty(BATTLEFIELD)).board
        return bool({"ability:mana", "ability:static"} & board.traits[board.roster.index[SOURCE]].tags)

    def tag(self, sketch: Sketch, id: str, tag: str, want: bool) -> Iterable[Sketch]:
        attribute, _, word = tag.partition(":")
        if attribute == "kind":
            return self._kind(sketch, id, word, want)
        if id in (ME, THEM):
            return [sketch] * (not want)
        if id == SOURCE and attribute in _PRINTED:
            return [sketch] * ((tag in self.printed_tags) == want)
        marked = sketch.marked(id, tag, want)
        if not want or attribute in _PRINTED:
            return marked
        if attribute == "counter":
            return (each.with_count(id, "counters", word, 1) for each in marked)
        return (done for each in marked for done in self._state(each, id, word))

    def _kind(self, sketch: Sketch, id: str, kind: str, want: bool) -> Iterable[Sketch]:
        if kind in _ZONE_OF_KIND:
            return sketch.narrowed(id, "zone", [_ZONE_OF_KIND[kind]], want)
        if kind == "card":
            return self.fit(sketch, id, all_of(Not(Tagged("zone:player")), Not(Tagged("state:token"))), want)
        if not want:
            return sketch.narrowed(id, "zone", [STACK], False)
        is_ability = kind != "spell"
        marked = in_turn(
            sketch, self.fits(id, Tagged("zone:stack")), lambda s: s.marked(id, "kind:ability", is_ability)
        )
        return (done for each in marked for done in each.marked(id, f"kind:{kind}"))

    def _state(self, sketch: Sketch, id: str, state: str) -> Iterator[Sketch]:
        if state == "attacking":
            for player in sketch.props[id].options["controller"]:
                for fighting in self._fights(id, player, player, _AFTER_ATTACKS)(sketch):
                    yield fighting.with_keys(id, attacking=other_player(player))
        elif state == "blocking":
            yield from self._blocks(sketch, id, CREATURES)
        elif state == "blocked":
            for attacking in self.tag(sketch, id, "state:attacking", True):
                yield from self._blocks(*self.add(attacking, "blocker"), CREATURES, id)
        elif state == "attached":
            yield from self.attached(sketch, id, CREATURES)
        elif state in SCHEMA.object.keys:
            zones = sketch.props[id].options["zone"] if state in ("commander", "face_down") else [BATTLEFIELD]
            yield from (placed.with_keys(id, **{state: True}) for placed in sketch.narrowed(id, "zone", zones))

    def _fights(self, id: str, player: str, active: str, phases: Iterable[str]) -> Change:
        placed = (among(id, "controller", player), among(id, "zone", BATTLEFIELD))
        return together(*placed, among(TABLE, "active", active), among(TABLE, "phase", *phases))

    def _blocks(self, sketch: Sketch, id: str, whom: Filter, attacker: str = "") -> Iterator[Sketch]:
        for player in sketch.props[id].options["controller"]:
            for ready in self._fights(id, player, other_player(player), _AFTER_ATTACKS[1:])(sketch):
                wanted = all_of(whom, Tagged("state:attacking"))
                picks = [(ready, attacker)] if attacker else self.pick(ready, wanted, "attacker", [id])
                for grown, blocked in picks:
                    yield grown.with_keys(id, blocking=(blocked,)).with_keys(blocked, blocked=True)

    def attached(self, sketch: Sketch, id: str, host: Filter) -> Iterator[Sketch]:
        if "attached_to" in sketch.props[id].keys:
            yield from self.fit(sketch, sketch.props[id].keys["attached_to"], host)
            return
        for grown, bearer in self.pick(sketch, host, "host", [id]):
            yield grown.with_keys(id, attached_to=bearer)

    def complete(self, sketch: Sketch, id: str) -> Iterable[Sketch]:
        prop = sketch.props[id]
        zone, (controller, owner) = prop.choice("zone"), prop.seat()
        if props.types_of(prop) is None or (controller != owner and zone not in (BATTLEFIELD, STACK)):
            return (done for moved in sketch.narrowed(id, "zone", [zone], False) for done in self.complete(moved, id))
        if "kind:ability" in prop.has and "source" not in prop.keys:
            return self._with_source(sketch, id, CREATURES)
        if zone == BATTLEFIELD and "subtype:aura" in prop.has:
            return self.attached(sketch, id, Tagged("zone:battlefield"))
        return (sketch,)

    def _with_source(self, sketch: Sketch, id: str, source: Filter) -> Iterator[Sketch]:
        action = "trigger" if "kind:triggered" in sketch.props[id].has else "activate"
        for grown, origin in self.pick(sketch, source, "origin", list(sketch.props)):
            yield grown.with_text(origin, ABILITY_TEXTS[action]).with_keys(id, source=origin, action=action, ability=1)

    def number(self, sketch: Sketch, id: str, attribute: str, value: int) -> Iterable[Sketch]:
        if value < 0 and attribute != "power":
            return ()
        if attribute.startswith("counter") or attribute == "loyalty":
            kind = {"counter_total": "+1/+1"}.get(attribute, attribute.removeprefix("counter:"))
            return (sketch.with_count(id, "counters", kind, value),)
        if attribute in ("life", "damage", "level"):
            return (sketch.with_keys(id, **{attribute: value}),)
        if id != SOURCE:
            return (sketch.with_values(id, **{attribute.removeprefix("base_"): value}),)
        if attribute not in ("power", "toughness"):
            return (sketch,)
        context = self.context(sketch)
        gap = value - (context.value(attribute, context.source) or 0)
        step = f"{'-' if gap < 0 else '+'}1"
        return (sketch.with_count(id, "counters", f"{step}/{step}", abs(gap)),)

    def vary(self, sketch: Sketch, id: str, attribute: str, variant: int) -> Iterable[Sketch]:
        if attribute in ("controller", "owner"):
            return [sketch.forcing(id, controller=player, owner=player) for player in (THEM, ME)[variant : variant + 1]]
        if attribute in _VARIANTS:
            return [each for tag in _VARIANTS[attribute][variant : variant + 1] for each in sketch.marked(id, tag)]
        return self.number(sketch, id, attribute.removesuffix("s") if attribute == "names" else attribute, variant + 1)

    def fit(self, sketch: Sketch, id: str, description: Filter, want: bool = True) -> Iterable[Sketch]:
        match description:
            case queries.ActivePlayer() | queries.DefendingPlayer():
                active = isinstance(description, queries.ActivePlayer)
                if id not in (ME, THEM):
                    return [sketch] * (not want)
                turns = sketch.narrowed(TABLE, "active", [id], want == active)
                phases = PHASES if active or not want else _AFTER_ATTACKS
                return (done for each in turns for done in each.narrowed(TABLE, "phase", phases))
            case Named("attached_to", This()):
                host = sketch.props[SOURCE].keys.get("attached_to")
                if host is None and want:
                    return [sketch.with_keys(SOURCE, attached_to=id)] * (id != SOURCE)
                return [sketch] * ((host == id) == want)
            case Named("blocking", This()) if want:
                return in_turn(
                    sketch,
                    self.fits(id, Tagged("state:attacking")),
                    partial(self._blocks, id=SOURCE, whom=CREATURES, attacker=id),
                )
            case Named("controller" | "owner" as relation, objects) if id in (ME, THEM):
                belongs = Belonging(relation, Tagged(f"controller:{id}"))
                return (
                    each for each, _ in self.pick(sketch, all_of(objects, belongs if want else Not(belongs)), "extra")
                )
            case queries.Linked(attribute, other) if id not in (ME, THEM):
                return self._linked(sketch, id, attribute, other if want else Not(other))
            case queries.FromSource(source):
                return self._with_source(sketch, id, source if want else Not(source))
            case queries.CameFrom(attribute, zones) if want and id not in (ME, THEM):
                return (sketch.with_keys(id, **{attribute: (*zones, BATTLEFIELD)[0]}),)
            case queries.WithoutAbilities() if not want:
                return sketch.marked(id, "keyword:vigilance")
            case queries.Topmost(cards):
                return self.fit(sketch, id, cards, want)
        return super().fit(sketch, id, description, want)

    def _linked(self, sketch: Sketch, id: str, attribute: str, other: Filter) -> Iterator[Sketch]:
        if attribute == "blocking":
            yield from self._blocks(sketch, id, other)
        elif attribute == "attached_to":
            yield from self.attached(sketch, id, other)
        elif attribute == "attacking":
            for attacking in self._state(sketch, id, "attacking"):
                yield from self.fit(attacking, attacking.props[id].keys["attacking"], other)
        elif attribute == "damaged_by":
            yield from [sketch.with_keys(id, damage=1)] * (other == ANYTHING)
        elif "targets" not in sketch.props[id].keys and sketch.props[id].choice("zone") == STACK:
            for grown, target in self.pick(sketch, other, "victim", [id]):
                text = "Target player loses 1 life." if target in (ME, THEM) else "Tap target permanent."
                yield grown.with_text(id, text).with_keys(id, targets=((target,),))

    def make(self, sketch: Sketch, condition: Condition, want: bool = True) -> Iterable[Sketch]:
        match condition:
            case During(phases, turn):
                return self._during(sketch, phases, {"your": [ME], "opponent's": [THEM]}.get(turn, [ME, THEM]), want)
            case queries.InPhase(phases):
                return sketch.narrowed(TABLE, "phase", phases, want)
            case SorceryTime():
                return self._during(sketch, MAIN_PHASES, [ME], want)
            case Marked(key, value, _):
                return (sketch.with_keys(SOURCE, **{key: value if want else value is None or None}),)
            case Attacked():
                return (sketch.with_keys(SOURCE, attacked_this_turn=want),)
            case Locked(door):
                return (sketch.with_keys(SOURCE, unlocked=() if want else (door,)),)
            case queries.Fits(objects, quality):
                picks = self.pick(sketch, objects, "extra")
                return (done for grown, id in picks for done in self.fit(grown, id, quality, want))
            case queries.SomePlayer(players, inner, _):
                return (
                    each
                    for each, _ in self.pick(
                        sketch,
                        all_of(Tagged("zone:player"), players, Where(inner) if want else Not(Where(inner))),
                        "extra",
                    )
                )
        return super().make(sketch, condition, want)

    def _during(self, sketch: Sketch, phases: Iterable[str], players: list[str], want: bool) -> Iterator[Sketch]:
        for timed in sketch.narrowed(TABLE, "phase", phases):
            yield from timed.narrowed(TABLE, "active", players, want)
        if not want:
            yield from sketch.narrowed(TABLE, "phase", phases, False)

    def reach(self, sketch: Sketch, amount: Amount, value: int) -> Iterator[Sketch]:
        match amount:
            case ThisTurn(fact, players, turn) if value >= 0:
                for player in (ME, THEM):
                    fitted = self.fit(sketch, player, players)
                    yield from (each.with_count(player, turn, fact, value) for each in fitted)
            case queries.ClassLevel():
                yield from self.number(sketch, SOURCE, "level", value) if value else ()
            case queries.Variety(attribute, Candidate(), _) if attribute in _VARIANTS and value >= 0:
                id = sketch.candidate
                yield from in_turn(sketch, *[self.fits(id, Tagged(tag)) for tag in _VARIANTS[attribute][:value]])
            case queries.Variety(attribute, objects, _):
                for count in range(value, max(value - 2, -1), -1):  # the source may be one of them
                    yield from self.assortment(sketch, objects, attribute, count)
            case queries.TargetCount(_) if value == 1 and "targets" not in sketch.props[sketch.candidate].keys:
                yield from self._linked(sketch, sketch.candidate, "targets", CREATURES)
            case _:
                yield from super().reach(sketch, amount, value)
