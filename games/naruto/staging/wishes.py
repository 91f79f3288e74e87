"""How Naruto's own tags, filters, conditions and amounts are made to come out as wanted."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from ....model.amounts import Amount
from ....model.conditions import Condition
from ....model.filters import AnyOf, Filter, Not, Tagged, all_of
from ....model.position import STACK
from ....model.records import Record
from ...staging.sketch import ME, SOURCE, TABLE, THEM, Change, Sketch, among, in_turn, other_player
from ...staging.stager import Stager
from ..language import facts, filters
from ..language.filters import BATTLEFIELD, NINJA
from ..printed import CARD_TYPES
from ..text.reading import read
from ..vocabulary import PHASES, PLAY_AREAS, SYMBOLS, ZONES
from . import props

_OPTIONS = Record(
    zone=tuple(dict.fromkeys(("battlefield", "village", "discard", *ZONES, STACK))),
    type=(*CARD_TYPES, "effect"),
    team=("1", "2", props.LONE_TEAM),
    controller=(THEM, ME),
    owner=(THEM, ME),
)
_PRINTED = ("name", "trait", "attribute", "symbol")
# Text writes names and characteristics alike. A word that is not one of these is given to a prop as both.
_CHARACTERISTICS = ("male", "female", "leaf", "sand", "sound", "mist", "rain", "cloud", "stone", "animal", "akatsuki")


class Wishes(Stager):
    prop_options = _OPTIONS
    phases = tuple(dict.fromkeys(("eoj", "mission", *PHASES)))

    def empty(self, zone: str) -> Sketch:
        sketch = super().empty(zone)
        source, kind = sketch.props[SOURCE], read(self.card).face.kind
        return sketch.put(replace(source, options=Record(source.options, type=(kind,), team=_OPTIONS["team"])))

    def document(self, sketch: Sketch) -> dict[str, Any]:
        return props.document(sketch)

    def tag(self, sketch: Sketch, id: str, tag: str, want: bool) -> Iterable[Sketch]:
        attribute, _, word = tag.partition(":")
        if id in (ME, THEM):
            if attribute == "mark":
                return (sketch.with_keys(id, turn_marker=1 + (word.startswith("even") == want)),)
            return [sketch] * (not want)
        if id == SOURCE and attribute in _PRINTED:
            return [sketch] * ((tag in read(self.card).tags) == want)
        if attribute == "status":
            hurt = want == (word == "injured")
            marked = in_turn(
                sketch, self.fits(id, all_of(filters.IN_PLAY, NINJA)), lambda s: s.marked(id, "hurt", hurt)
            )
            return (each.with_keys(id, injured=True) if hurt else each for each in marked)
        return (done for each in sketch.marked(id, tag, want) for done in self._follow(each, id, tag, want))

    def _follow(self, sketch: Sketch, id: str, tag: str, want: bool) -> Iterator[Sketch]:
        """Bring about what a tag that is not printed stands for."""
        attribute, _, word = tag.partition(":")
        if attribute == "side":
            for player in sketch.props[id].options["controller"]:
                turn = among(TABLE, "active", player, want=want == (word == "attacking"))
                yield from in_turn(sketch, self._fights(id), among(id, "controller", player), turn)
        elif attribute == "place" and want != (word == "back"):
            yield from in_turn(sketch, self._fights(id), lambda each: each.marked(id, "place:head"))
        elif attribute == "place" or (tag == "team:alone" and not want):
            for marked in sketch.marked(id, "place:back") if attribute == "place" else (sketch,):
                yield from self.joined(marked, id, opposing=False)
        elif tag == "battle:opposed":
            lone = in_turn(sketch, self._fights(id), among(id, "team", props.LONE_TEAM))
            yield from self.joined(sketch, id, opposing=True) if want else lone
        elif tag == "arrived:this turn" and want:
            yield sketch.with_keys(id, arrived=True)
        elif tag == "aim:user" and want:
            yield sketch.with_text(id, "Target: User")
        elif tag == "text:none" and not want:
            yield sketch.with_text(id, "This Ninja cannot be healed.")
        elif attribute in ("action", "origin") and want:
            yield from sketch.narrowed(id, "type", ["effect"])
        else:
            yield sketch

    def _fights(self, id: str) -> Change:
        return self.fits(id, all_of(BATTLEFIELD, NINJA))

    def joined(self, sketch: Sketch, id: str, opposing: bool) -> Iterator[Sketch]:
        """Give a Ninja a teammate or an opponent."""
        grown, other = self.add(sketch, "opponent" if opposing else "teammate")
        return self._teamed(grown, other, id, opposing, True)

    def _teamed(self, sketch: Sketch, id: str, anchor: str, opposing: bool, want: bool) -> Iterator[Sketch]:
        if {id, anchor} & {ME, THEM} or id == anchor:
            yield from [sketch] * (want == (id == anchor and not opposing))
            return
        held = sketch.props[anchor]
        own, team = held.choice("controller"), held.choice("team")
        side = other_player(own) if opposing else own
        fixed = (self._fights(anchor), among(anchor, "controller", own), among(anchor, "team", team), self._fights(id))
        yield from in_turn(sketch, *fixed, among(id, "controller", side), among(id, "team", team, want=want))
        if not want:
            yield from sketch.narrowed(id, "controller", [side], False)
            yield from sketch.narrowed(id, "zone", ["battlefield"], False)

    def complete(self, sketch: Sketch, id: str) -> Iterable[Sketch]:
        prop = sketch.props[id]
        seat = props.seat_of(prop, sketch.props[TABLE].choice("phase"))
        if seat is None:
            return ()
        if seat == (STACK, "jutsu") and "user" not in prop.keys:
            return self._used_by(sketch, id, NINJA)
        if seat == (STACK, "effect") and "source" not in prop.keys:
            text = "[EOJ] (1): Draw 1 card."
            grown, origin = self.add(sketch, "origin", text, controller=prop.seat()[0])
            return (grown.with_keys(id, source=origin, action="activate", ability=1),)
        return (sketch,)

    def _used_by(self, sketch: Sketch, id: str, ninja: Filter) -> Iterator[Sketch]:
        for player in sketch.props[id].options["controller"]:
            wanted = all_of(BATTLEFIELD, NINJA, Tagged(f"controller:{player}"), ninja)
            for grown, user in self.pick(sketch, wanted, "caster", [id]):
                yield from grown.with_keys(id, user=user).narrowed(id, "controller", [player])

    def number(self, sketch: Sketch, id: str, attribute: str, value: int) -> Iterable[Sketch]:
        if value < 0:
            return ()
        if id in (ME, THEM):
            return (sketch.with_keys(id, **{attribute: value}),)
        if attribute == "symbols":
            return in_turn(sketch, *[self.fits(id, Tagged(f"symbol:{symbol}")) for symbol in SYMBOLS[:value]])
        valued = sketch.with_values(id, **{attribute.removeprefix("printed_"): value})
        return valued.narrowed(id, "type", ["jutsu"], attribute.startswith("cost"))

    def vary(self, sketch: Sketch, id: str, attribute: str, variant: int) -> Iterable[Sketch]:
        if attribute in _OPTIONS:
            return [
                each
                for it in _OPTIONS[attribute][variant : variant + 1]
                for each in sketch.narrowed(id, attribute, [it])
            ]
        if attribute == "symbol":
            return [each for it in SYMBOLS[variant : variant + 1] for each in sketch.marked(id, f"symbol:{it}")]
        return self.number(sketch, id, attribute, variant + 1)

    def referents(self, sketch: Sketch, reference: Filter) -> tuple[str, ...] | None:
        if isinstance(reference, filters.MainTarget):
            return tuple(sketch.play["targets"][reference.slot])
        return (ME,) if reference == filters.ACTOR else super().referents(sketch, reference)

    def _anchors(self, sketch: Sketch, objects: Filter) -> Iterable[tuple[Sketch, str]]:
        ids = self.referents(sketch, objects)
        return self.pick(sketch, objects, "extra") if ids is None else [(sketch, id) for id in ids[:1]]

    def fit(self, sketch: Sketch, id: str, description: Filter, want: bool = True) -> Iterable[Sketch]:
        match description:
            case Tagged("zone:play"):
                return sketch.narrowed(id, "zone", PLAY_AREAS, want)
            case Tagged("team:alone"):  # not a value of the option "team"
                return self.tag(sketch, id, "team:alone", want)
            case filters.Called(word) | filters.NameIncludes(word):
                tags = [Tagged(f"{attribute}:{word}") for attribute in ("trait", "name", "attribute")]
                if not want or id == SOURCE:
                    return self.fit(sketch, id, AnyOf(tuple(tags)), want)
                return self.fit(sketch, id, all_of(*tags[: 1 if word in _CHARACTERISTICS else 2]))
            case filters.Measured(attribute, comparison, amount):
                if id in (ME, THEM):
                    return [sketch] * (not want)
                return self.compare(sketch, partial(self.number, id=id, attribute=attribute), comparison, amount, want)
            case filters.Noting(_, part):
                return self.fit(sketch, id, part, want)
            case filters.DeckEnd(players, _, _):
                return self.fit(sketch, id, filters.area("deck", players), want)
            case filters.TeamOf(ninjas, opposing):
                anchors = self._anchors(sketch, ninjas)
                return (each for grown, anchor in anchors for each in self._teamed(grown, id, anchor, opposing, want))
            case filters.Sharing(attribute, others):
                return self._sharing(sketch, id, attribute, others, want)
            case filters.Linked("user", ninja) if id not in (ME, THEM):
                return self._used_by(sketch, id, ninja if want else Not(ninja))
            case filters.Linked(_, victim) if id not in (ME, THEM):
                picks = self.pick(
                    sketch, all_of(filters.IN_PLAY, NINJA, victim if want else Not(victim)), "victim", [id]
                )
                return (g.with_text(id, "Target: 1 Ninja").with_keys(id, targets=((it,),)) for g, it in picks)
        return super().fit(sketch, id, description, want)

    def _sharing(self, sketch: Sketch, id: str, attribute: str, others: Filter, want: bool) -> Iterator[Sketch]:
        for grown, other in self._anchors(sketch, others):
            context = self.context(grown)
            words = sorted(context.value(attribute, context.board.roster.index[other]) or ())
            tags = [Tagged(f"{attribute}:{word}") for word in words]
            yield from self.fit(grown, id, AnyOf(tuple(tags)), want)

    def make(self, sketch: Sketch, condition: Condition, want: bool = True) -> Iterable[Sketch]:
        match condition:
            case facts.Is(objects, description):
                anchors = self._anchors(sketch, objects)
                return (each for grown, id in anchors for each in self.fit(grown, id, description, want))
            case facts.Moment(players, phases):
                return self._moment(sketch, players, phases, want)
        return super().make(sketch, condition, want)

    def _moment(self, sketch: Sketch, players: Filter, phases: tuple[str, ...], want: bool) -> Iterator[Sketch]:
        for player in (ME, THEM):
            timed = [among(TABLE, "phase", *phases)] * bool(phases and want)
            yield from in_turn(sketch, self.fits(player, players, want), among(TABLE, "active", player), *timed)
        if phases and not want:
            yield from sketch.narrowed(TABLE, "phase", phases, False)

    def reach(self, sketch: Sketch, amount: Amount, value: int) -> Iterator[Sketch]:
        match amount:
            case facts.Coins(kind, on) if value >= 0:
                picks = self._anchors(sketch, on)
                yield from (grown.with_count(id, "coins", kind or "Plain", value) for grown, id in picks)
            case facts.Variety(attribute, objects):
                yield from self.assortment(sketch, objects, attribute, value)
            case _:
                yield from super().reach(sketch, amount, value)
