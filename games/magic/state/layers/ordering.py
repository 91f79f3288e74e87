"""Apply continuous effects layer by layer, in order of dependency and timestamp (613)."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from .....model.amounts import Arithmetic, Count, Number
from .....model.bits import members
from .....model.board import Uncertainty
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.expressions import walk
from .....model.filters import AllOf, AnyOf, Belonging, Not, Opponents, Tagged, You
from .....model.records import EMPTY, Record
from ...language.abilities import Static
from ...language.compiled import read_abilities
from ...language.tags import ABILITY_STATIC, ABILITY_UNREAD, STATE_BLOCKING, TYPE_LAND
from ..abilities.modifications import ABILITIES, SIZE, Continuous, Layer, Lose, Modification
from ..abilities.special_modifications import MODIFIED
from ..abilities.stored_effects import modifications_of
from ..objects.board import ActiveStatic, MagicBoard, MagicCharacteristics
from ..objects.form import ABILITIES_LOST
from ..objects.measures import Variety
from ..objects.printed_forms import keyword_counters
from ..schema.keys import BLOCKED, BLOCKING, COUNTERS, TIMELINE
from .additive import is_additive, totals
from .characteristics import layer_tag, modified, with_flag
from .read_set import ReadSet, TracingContext, TracingState, is_traceable
from .unread import bounds, characteristic_doubts, other_doubts, widened

_LAYERS = [(layer, layer_tag(layer)) for layer in Layer if layer is not Layer.CONTROL]
_FEW_EFFECTS = 8
_IMPERSONAL = frozenset({AllOf, AnyOf, Arithmetic, Belonging, Count, Not, Number, Opponents, Tagged, Variety, You})
_DOUBTED_BEFORE = frozenset({Layer.TYPE, Layer.ABILITY, Layer.BASE})


class _Effect:
    """One effect in force. A static ability's `objects` are None until it starts to apply, then fixed (613.6)."""

    __slots__ = ("ability", "layers", "modifications", "objects", "rank", "source", "unsure")

    def __init__(
        self, rank: tuple[bool, int], modifications: tuple[Modification, ...], ability: Continuous | None, source: int
    ) -> None:
        self.rank = rank
        self.modifications = modifications
        self.layers = {modification.layer for modification in modifications}
        self.ability = ability
        self.source = source
        self.objects: int | None = None
        self.unsure = 0  # the objects that it may or may not apply to


def apply_effects(board: MagicBoard) -> None:
    """Bring a board whose characteristics are still the base ones up to date."""
    board.plain = False
    board.characteristics = list(board.base)
    read = board.read_set = ReadSet()
    state, tracing = board.state, TracingState(board.state)
    board.state, tracing.read = tracing, read.keys
    layering = _Layering(board, read)
    layering.run()
    board.rules = tuple(_temporary_rules(board))
    for rule, source, player in board.rules:
        if isinstance(rule, Continuous):
            layering.impose(rule, Context(board, source, player))
    board.has_statics = bool(board.rules or board.tags.get(ABILITY_STATIC))
    if board.tags.get(ABILITY_UNREAD):
        board.uncertainties += characteristic_doubts(board) + other_doubts(board)
    if board.uncertainties:
        board.uncertainties = widened(board.uncertainties)
    if board.uncertainties or board.tags.get(ABILITY_UNREAD):
        read.complete = False
    board.state = state
    board.cache, board.standing = {}, {}  # drop whatever was worked out while the layers were incomplete


def _temporary_rules(board: MagicBoard) -> Iterator[ActiveStatic]:
    index = board.roster.index
    for effect in board.state.get(TIMELINE, ()):
        if not isinstance(effect, str) and "rule" in effect:
            for ability in read_abilities(effect["rule"]):
                if isinstance(ability, Static):
                    for source in [index[id] for id in effect.get("objects", ())] or [-1]:
                        yield ability, source, index[effect["player"]]


class _Layering:
    def __init__(self, board: MagicBoard, read: ReadSet) -> None:
        self.board, self.read = board, read
        self.characteristics: list[MagicCharacteristics] = board.characteristics  # type: ignore[assignment]
        self.stamps: dict[str, int] = {}
        self.effects: list[_Effect] = []
        self.layers: set[Layer] = set()  # those in which the effects met so far apply
        self.fixed: dict[tuple[Modification, int], Modification] = {}
        self.seen: set[tuple[int, int, int]] = set()
        for stamp, item in enumerate(board.state.get(TIMELINE, ())):
            if isinstance(item, str):
                self.stamps[item] = stamp
            elif modifications := modifications_of(item):
                effect = _Effect((True, stamp), modifications, None, -1)
                effect.objects = board.roster.mask(item.get("objects", ()))
                if "copy" in item:  # the abilities that it copies are no older than that
                    self.stamps |= {id: stamp for id in item.get("objects", ()) if id not in self.stamps}
                self._meet(effect)

    def _meet(self, effect: _Effect) -> None:
        self.effects.append(effect)
        self.layers.update(effect.layers)

    def run(self) -> None:
        board = self.board
        for blocker in members(board.tags.get(STATE_BLOCKING, 0)):
            for attacker in members(board.roster.mask(board.pieces[blocker].state[BLOCKING]) & ~(1 << blocker)):
                self._put(attacker, with_flag(self.characteristics[attacker], BLOCKED))
                self.read.applied.setdefault(attacker, []).append(BLOCKED)
        for layer, tag in _LAYERS:
            if layer in _DOUBTED_BEFORE and board.tags.get(ABILITY_UNREAD):
                board.uncertainties += characteristic_doubts(board)
            if layer in self.layers or board.tags.get(tag):
                self._apply_layer(layer, tag)
        for effect in self.effects:
            if effect.ability is not None and not _attributes_read(effect.ability).isdisjoint(SIZE):
                self._doubt_early_reading(effect, effect.ability)

    def impose(self, rule: Continuous, context: Context) -> None:
        """Apply a temporary rule of targeting to whatever fits it once the layers have run (613.11)."""
        self.read.complete = False
        sure, possible = bounds(rule.objects, context, self.board.everything)
        for modification in rule.modifications:
            fixed = modification.fixed(context)
            for index in members(sure):
                self._modify(index, fixed, None)
            if possible & ~sure:
                self._doubt(modification, possible & ~sure, rule.text)

    def _doubt_early_reading(self, effect: _Effect, ability: Continuous) -> None:
        """An effect that reads a size before sizes are final is trusted only where that made no difference."""
        if differing := (effect.objects or 0) ^ self._affected(effect):
            for modification in ability.modifications:
                if modification.layer < Layer.BASE:
                    self._doubt(modification, differing, ability.text)

    def _apply_layer(self, layer: Layer, tag: str) -> None:
        self._gather(tag, layer)
        pending = [e for e in self.effects if layer in e.layers]
        while pending:
            if len(pending) > 1:
                pending.sort(key=lambda effect: effect.rank)
            if len(pending) > _FEW_EFFECTS and self._apply_additive(pending, layer):
                continue
            effect = self._next(pending, layer) if layer <= Layer.ABILITY and len(pending) > 1 else pending[0]
            pending.remove(effect)
            self._apply(effect, layer)
            if layer is Layer.ABILITY:
                pending += self._gather(tag, layer)

    def _apply_additive(self, pending: list[_Effect], layer: Layer) -> bool:
        """Apply at once, and remove, the earliest effects if many in a row can neither see nor undo one another."""
        seen = SIZE if layer is Layer.BOOST else ABILITIES

        def is_blind(effect: _Effect) -> bool:
            return (
                effect.ability is None
                or effect.objects is not None
                or _attributes_read(effect.ability).isdisjoint(seen)
            )

        def is_simple(effect: _Effect) -> bool:
            return is_blind(effect) and all(is_additive(m) for m in effect.modifications if m.layer is layer)

        run = list(takewhile(is_simple, pending))
        # An effect that overwrites could end one of these, which would then wait for it (613.8a).
        later = (m for effect in pending[len(run) :] for m in effect.modifications if m.layer is layer)
        if len(run) <= _FEW_EFFECTS or (layer is Layer.ABILITY and any(m.overwrites() for m in later)):
            return False
        del pending[: len(run)]
        applications = []
        for effect in run:
            if effect.objects is None:
                effect.objects = self._affected(effect)
            for modification in (m for m in effect.modifications if m.layer is layer):
                applications.append((modification, effect.objects))
                if effect.unsure:
                    self._doubt(modification, effect.unsure, "" if effect.ability is None else effect.ability.text)
        for index, total in totals(applications):
            self._modify(index, total, None)
        return True

    def _gather(self, tag: str, layer: Layer) -> list[_Effect]:
        """Add the effects of static abilities that apply in a layer and have not been met yet."""
        found = []
        for source in members(self.board.tags.get(tag, 0)):
            for ability, copy in _continuous(self.characteristics[source], layer):
                if (key := (source, id(ability), copy)) not in self.seen:
                    self.seen.add(key)
                    self.read.complete &= is_traceable(ability)
                    rank = not ability.defines, self.stamps.get(self.board.roster.ids[source], -1)
                    found.append(_Effect(rank, ability.modifications, ability, source))
        for effect in found:
            self._meet(effect)
        return found

    def _next(self, pending: list[_Effect], layer: Layer) -> _Effect:
        """Return the earliest effect that waits for no other; in a loop, the earliest of all (613.8b)."""
        for effect in pending:
            if not any(self._depends(effect, other, layer) for other in pending if other is not effect):
                return effect
        return pending[0]

    def _depends(self, effect: _Effect, other: _Effect, layer: Layer) -> bool:
        """Say whether applying the other would end this effect or change what it applies to (613.8a)."""
        if effect.objects is not None or effect.ability is None or effect.rank[0] != other.rank[0]:
            return False
        changes = [m for m in other.modifications if m.layer is layer]
        reads = _attributes_read(effect.ability)
        if not any(m.overwrites() or not reads.isdisjoint(m.attributes) for m in changes):
            return False
        board = self.board
        self.read.complete = False  # a trial reads objects as they never are
        before = self._affected(effect)
        saved = self.characteristics[:], board.tags.copy(), board.uncertainties, other.objects
        self._apply(other, layer)
        after = self._affected(effect)
        self.characteristics[:], board.tags, board.uncertainties, other.objects = saved
        return before != after

    def _affected(self, effect: _Effect) -> int:
        """Return the objects that a static ability applies to now, and note those that unread text leaves open."""
        ability = effect.ability
        if ability is None or not any(each is ability for each in self.characteristics[effect.source].statics):
            return 0
        board = self.board
        context = TracingContext(board, effect.source, self.read)
        try:
            holds: bool | None = ability.condition is None or ability.condition.holds(context)
            if (
                holds and board.uncertainties and min(effect.layers) >= Layer.ABILITY
            ):  # an earlier start outlasts it (613.6)
                board.require_known(ABILITIES_LOST, 1 << effect.source)
        except NotUnderstoodError:
            holds = None
        sure, possible = (0, 0) if holds is False else bounds(ability.objects, context, board.everything)
        sure = sure if holds else 0
        effect.unsure = possible & ~sure
        return sure

    def _apply(self, effect: _Effect, layer: Layer) -> None:
        board = self.board
        if effect.objects is None:
            effect.objects = self._affected(effect)
        context = None if effect.ability is None else TracingContext(board, effect.source, self.read)
        text = "" if effect.ability is None else effect.ability.text
        for modification in effect.modifications:
            if modification.layer is not layer:
                continue
            unsure = effect.unsure
            for index in members(effect.objects):
                try:
                    self._modify(index, modification, context)
                except NotUnderstoodError as error:
                    unsure |= 1 << index
                    text = f"{text} ({error.text})" if error.text not in text else text
            if unsure:
                self._doubt(modification, unsure, text)

    def _doubt(self, modification: Modification, objects: int, text: str) -> None:
        lands = objects & self.board.tags.get(TYPE_LAND, 0)
        for attribute in modification.could_change():
            # A change of types alters the abilities of lands only.
            about = lands if modification.layer is Layer.TYPE and attribute in (*ABILITIES, ABILITIES_LOST) else objects
            self.board.uncertainties += (Uncertainty(attribute, about, text),) if about else ()

    def _modify(self, index: int, modification: Modification, context: Context | None) -> None:
        if context is not None:
            context.candidate, context.bound = index, Record({MODIFIED: 1 << index})
            if not _is_the_same_for_all(modification):
                modification = modification.fixed(context)
            elif (key := (modification, context.controller)) in self.fixed:  # as for each copy of a card in a library
                modification = self.fixed[key]
            else:
                modification = self.fixed[key] = modification.fixed(context)
        if type(modification) is Lose:
            self._doubt_keyword_counters(index, modification)
        self.read.applied.setdefault(index, []).append(modification)
        self._put(index, modified(self.characteristics[index], modification))

    def _doubt_keyword_counters(self, index: int, loss: Lose) -> None:
        counters: Record = self.board.pieces[index].state.get(COUNTERS, EMPTY)
        lost = loss.keywords
        if kinds := [kind for kind in keyword_counters(counters) if not lost or kind.partition(" from")[0] in lost]:
            text = f"whether the {min(kinds)} counter is newer than the effect that removes abilities"
            self.board.uncertainties += (Uncertainty(ABILITIES[0], 1 << index, text),)

    def _put(self, index: int, characteristics: MagicCharacteristics) -> None:
        tags, bit = self.board.tags, 1 << index
        for tag in self.characteristics[index].tags ^ characteristics.tags:
            tags[tag] = tags.get(tag, 0) ^ bit
        self.characteristics[index] = characteristics


def _continuous(characteristics: MagicCharacteristics, layer: Layer) -> list[tuple[Continuous, int]]:
    """Return an object's static abilities that apply in a layer, each with how many instances of it come before."""
    cache = characteristics.shared.cache
    found: list[tuple[Continuous, int]] | None = cache.get(layer)
    if found is None:
        statics = [each for each in characteristics.statics if isinstance(each, Continuous)]
        found = cache[layer] = [
            (each, sum(earlier is each for earlier in statics[:place]))
            for place, each in enumerate(statics)
            if any(modification.layer is layer for modification in each.modifications)
        ]
    return found


@lru_cache(maxsize=1024)
def _is_the_same_for_all(modification: Modification) -> bool:
    """Say whether its amounts depend on nothing of its own object, and on nothing that its layer changes."""
    nodes = list(walk(modification))[1:]
    read = {getattr(node, "attribute", "") for node in nodes}
    return (
        modification.layer >= Layer.BASE and read.isdisjoint(SIZE) and all(type(node) in _IMPERSONAL for node in nodes)
    )


@lru_cache(maxsize=1024)
def _attributes_read(ability: Continuous) -> frozenset[str]:
    nodes = list(walk((ability.objects, ability.condition)))
    tags = [node.tag.partition(":")[0] for node in nodes if isinstance(node, Tagged)]
    return frozenset([*tags, *[getattr(node, "attribute", "") for node in nodes]])
