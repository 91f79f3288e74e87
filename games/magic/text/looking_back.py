"""Words whose meaning depends on an instruction before them. Each finder says what some nodes of a text stand for."""

from collections.abc import Iterator

from msgspec.structs import replace

from ....model.amounts import BoundNumber, Count, Number
from ....model.conditions import Exists
from ....model.effects import Conditional
from ....model.expressions import Expression, rewrite, walk
from ....model.filters import AllOf, Bound, Not, Tagged, all_of
from ..effects.cards import Draw, Look, Mill
from ..effects.choices.numbers import CountUp
from ..effects.execution import AsTheyLeft
from ..effects.modifiers import THAT_MUCH
from ..effects.moving import Discard, Exile, Put, PutOntoBattlefield
from ..effects.selections import Done
from ..effects.verbs import ZoneChange, in_order
from ..events.foresight import AsACard
from ..events.triggers.delayed import Delayed, Postponed, TemporaryReplacement
from ..language.nouns import PLAYERS, Each, Placeholder, Pronoun, Targeted
from ..language.tags import STATE_FACE_DOWN, TYPE_CREATURE, ZONE_EXILE, ZONE_LIBRARY
from ..state.objects.queries import Fits
from .sentences import PLACES_PER_SENTENCE

Meanings = dict[Expression, Expression]

_NOT_PUT_AWAY = Not(all_of(Done("returned"), Not(Tagged(ZONE_LIBRARY))))
_LOTS = (Bound("revealed"), Bound("milled"), Bound("exiled"))
_GONE = frozenset(map(Bound, ("buried", "milled", "discarded", "destroyed")))


def _after(nodes: list[Expression], number: int) -> list[Expression]:
    """Return the nodes that come after one and all its parts."""
    return nodes[number + len(list(walk(nodes[number]))) :]


def _discards_as_many(nodes: list[Expression]) -> Meanings:
    """In "draw cards equal to ..., then discard that many", the number is not that of a triggering event."""
    meanings: Meanings = {}
    for number, node in enumerate(nodes):
        if type(node) is Draw and not isinstance(node.amount, Number) and THAT_MUCH not in walk(node):
            step = next((it for it in _after(nodes, number) if hasattr(it, "participle")), None)
            if isinstance(step, Discard) and THAT_MUCH in walk(step):
                meanings[node] = replace(node, is_counted=True)
    return meanings


def _sorted_once(nodes: list[Expression]) -> Meanings:
    """Where cards are sent to different places by kind, one that has been sent is no longer among them (400.7)."""
    meanings: Meanings = {}
    for number, node in enumerate(nodes):
        if lot := _lot_sorted_by(node):
            for later in _after(nodes, number):
                group = getattr(later, "objects", None)
                if isinstance(group, Each) and _lot_sorted_by(later) == lot and later != node:
                    meanings[group] = replace(group, description=group.description.narrowed(_NOT_PUT_AWAY))
        elif (case := _case_of(node)) is not None:
            for later in filter(None, map(_case_of, [*walk(getattr(node, "then", ())), *_after(nodes, number)])):
                if later != case:
                    meanings[later] = replace(later, quality=all_of(later.quality, _NOT_PUT_AWAY))
    return meanings


def _lot_sorted_by(node: Expression) -> Bound | None:
    group = node.objects if isinstance(node, Put | PutOntoBattlefield) else None
    return next((lot for lot in _LOTS if lot in walk(group)), None) if isinstance(group, Each) else None


def _case_of(node: Expression) -> Fits | None:
    """Return the test of "if it's a land card, put it ..."."""
    if not (isinstance(node, Conditional) and isinstance(test := node.condition, Fits)):
        return None
    moved = [it.objects for it in walk(node.then) if isinstance(it, Put | PutOntoBattlefield)]
    return test if isinstance(test.objects, Pronoun) and moved and isinstance(moved[0], Pronoun) else None


def _exiled_and_back(nodes: list[Expression]) -> Meanings:
    """What "was exiled this way" is the permanent that left, even if its card has returned."""
    meanings: Meanings = {}
    for number, node in enumerate(nodes):
        if isinstance(node, PutOntoBattlefield) and any(isinstance(it, Exile) for it in nodes[:number]):
            for later in _after(nodes, number):
                asked = later.objects if isinstance(later, Count | Exists) else None
                if isinstance(asked, AllOf) and Bound("exiled") in asked.parts:
                    meanings[asked] = AsTheyLeft(asked)
    return meanings


def _counted_now(nodes: list[Expression]) -> Meanings:
    """A delayed ability's "for each card milled this way" is settled by the effect that creates the ability."""
    meanings: Meanings = {}
    for node in nodes:
        if isinstance(node, Delayed | Postponed) and (counts := dict.fromkeys(_counts_of_the_gone(node))):
            names: Meanings = {count: BoundNumber(f"number {n}") for n, count in enumerate(counts, 1)}
            notes = [CountUp(count, f"number {n}") for n, count in enumerate(counts, 1)]
            meanings[node] = in_order(*notes, _with(node, names))
    return meanings


def _with(later: Delayed | Postponed, names: Meanings) -> Delayed | Postponed:
    return rewrite(later, lambda part: names.get(part, part))


def _counts_of_the_gone(later: Expression) -> Iterator[Count]:
    inside = list(walk(later))
    for node in () if any(isinstance(it, ZoneChange | Mill) for it in inside) else inside:
        if isinstance(node, Count) and not _GONE.isdisjoint(walk(node)):
            is_settled = not any(isinstance(it, Placeholder) or it == Tagged(ZONE_EXILE) for it in walk(node))
            yield from [node] * is_settled


def _shown_cards(nodes: list[Expression]) -> Meanings:
    """Once a face-down permanent is revealed, what it is is asked of its card."""
    for number, node in enumerate(nodes):
        if isinstance(node, Look) and node.verb != "choose" and Tagged(STATE_FACE_DOWN) in walk(node.objects):
            tests = [it for it in _after(nodes, number) if isinstance(it, Fits) and isinstance(it.objects, Pronoun)]
            return {test: replace(test, quality=AsACard(test.quality)) for test in tests}
    return {}


def _only_a_creature(nodes: list[Expression]) -> Meanings:
    """After "any target", a lasting effect on "that creature" is for no other kind of target."""
    targets = {node for node in nodes if isinstance(node, Targeted)}
    if len(targets) != 1 or PLAYERS not in walk(targets.pop().description.place):
        return {}
    said = [it for it in nodes if isinstance(it, Pronoun) and it.noun == "creature" and it.plural is False]
    meanings: Meanings = {}
    for node in nodes if said else ():
        if isinstance(node, TemporaryReplacement):
            end = (said[0].place // PLACES_PER_SENTENCE + 1) * PLACES_PER_SENTENCE
            if any(isinstance(it, Pronoun) and said[0].place <= it.place < end for it in walk(node)):
                meanings[node] = Conditional(Fits(said[0], Tagged(TYPE_CREATURE)), node)
    return meanings


LOOKING_BACK = (_discards_as_many, _sorted_once, _exiled_and_back, _counted_now, _shown_cards, _only_a_creature)
