"""The standpoint from which an effect is valued, when nothing is known of the board but what is typical."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from .....model.abilities import Script, Slot
from .....model.amounts import Amount, Arithmetic, Number, Stat
from .....model.conditions import Condition, Where
from .....model.expressions import Expression, walk
from .....model.filters import AllOf, Belonging, Bound, Filter, Named, Not, Opponents, Tagged, Target, This, You
from ...effects.selections import Actor, Done, Several, Some, Top, Whole
from .values import CARD, TYPICAL_LIFE, body_worth

TYPICAL_AMOUNT = 2
_TYPICAL_SIZE = 3
_NOT_CREATURES = frozenset({"subtype:equipment", "subtype:aura", "subtype:vehicle", "subtype:food", "subtype:treasure"})
_CREATURE, _LAND = frozenset({"type:creature"}), frozenset({"type:land"})
_NARROWING = {"type": 0, "kind": 0, "keyword": 4, "subtype": 3, "color": 3}  # how much a word cuts down the choice
_MANY = 2.2  # how many objects "all" and "each" come to


class Subject(Struct, frozen=True):
    """Something that an effect acts on. `sign` is 1 if it is the valuing player's, and -1 if an opponent's.

    `toughness` is the damage that would finish it, or a player's life. A typical subject has no `index`.
    """

    sign: int
    zone: str
    worth: float
    power: int = 0
    toughness: int = 0
    tags: frozenset[str] = frozenset()
    index: int = -1
    mana_value: int = 3

    def killed_by(self, damage: float) -> float:
        """Return the chance that so much damage finishes it."""
        if damage <= 0:
            return 0.0
        return min(0.08 + 0.2 * damage, 0.95) if self.index < 0 else float(damage >= self.toughness)


Gain = Callable[[Subject], float]
YOU, OPPONENT = (Subject(sign, "player", 0, 0, TYPICAL_LIFE) for sign in (1, -1))


class Outlook:
    """`aside` is what "it" and "those cards" are taken to mean: the kind of thing that was last singled out."""

    x = TYPICAL_AMOUNT
    lands = 5
    is_actual = False

    def __init__(self, text_worth: Callable[[Sequence[str]], float], source: Subject | None = None) -> None:
        self.text_worth = text_worth
        self.source = source or Subject(1, "battlefield", 2.6, 2, 2, _CREATURE)
        self.actor = YOU
        self.aside: Subject | None = None
        self.slots: Sequence[Slot] = ()
        self.declined = ""  # the prompt of an option that is taken to be turned down
        self.accepted = ""
        self.grown: dict[int, Subject] = {}  # by index, the creatures that earlier instructions have made larger

    def amount(self, amount: Amount | None) -> int:
        if isinstance(amount, Arithmetic) and amount.operation in ("sum", "product"):
            return (sum if amount.operation == "sum" else prod)(map(self.amount, amount.terms))
        return amount.value if isinstance(amount, Number) else _TYPICAL_SIZE if isinstance(amount, Stat) else self.x

    def define_x(self, amount: Amount) -> None:
        self.x = self.amount(amount)

    def has(self, objects: Filter) -> bool:
        """Say whether there is enough to choose from."""
        return True

    def chance(self, condition: Condition) -> float:
        return 0.5

    def total(self, objects: Filter, gain: Gain) -> float:
        """Add up the gain over some objects. Where they are chosen, the chooser takes what suits them."""
        if isinstance(objects, This):
            return gain(self.source)
        if isinstance(objects, Actor):
            return gain(self.actor)
        if isinstance(objects, Several):
            return sum([self.total(part, gain) for part in objects.parts])
        if isinstance(objects, Top | Whole):
            zone, count = ("library", self.amount(objects.count)) if isinstance(objects, Top) else (objects.zone, 3)
            return count * self.total(objects.players, lambda player: gain(Subject(player.sign, zone, CARD)))
        if isinstance(objects, Some):
            return self._some(objects, gain)
        if isinstance(objects, Target) and objects.slot < len(self.slots):
            return self._targeted(self.slots[objects.slot], gain)
        if self.aside is not None and is_mention(objects):
            return gain(self.aside)
        if isinstance(objects, Named) or is_mention(objects):
            return self._best(objects, gain) * (1 if isinstance(objects, Named) else 0.7)
        return sum([gain(each) * (1 if each.zone == "player" else _MANY) for each in typical(objects)])

    def _targeted(self, slot: Slot, gain: Gain) -> float:
        each = self._best(slot.filter, gain)
        if each < 0:
            return each * self.amount(slot.least)
        return each if slot.divides else each * (1 + 0.7 * (min(self.amount(slot.most), 3) - 1))

    def _best(self, objects: Filter, gain: Gain) -> float:
        return gain(max(typical(objects), key=gain))  # valued last, so that it is the one left `aside`

    def _some(self, some: Some, gain: Gain) -> float:
        sign, mention = self.actor.sign, self.aside is not None and is_mention(some.among)
        kinds = [self.aside] if mention and self.aside else typical(some.among, sign)
        kinds = [kind for kind in kinds if kind.zone != "hand" or kind.sign == sign] or kinds
        # A player gives up their worst, and takes their best.
        each = max([sign * gain(kind) for kind in kinds])
        count = self.amount(some.least) if each < 0 else 2 if some.most is None else self.amount(some.most)
        if each < 0 and all(kind.zone == "hand" for kind in kinds):
            count = self.at_most_held(count)
        return sign * each * count * (0.65 if each < 0 and not mention and not some.at_random else 1)

    def for_now(self, subject: Subject, power: int, toughness: int, tags: frozenset[str]) -> float:
        """Return what its controller gains when a creature changes until the end of the turn."""
        if toughness < 0:
            return -subject.worth * subject.killed_by(-toughness)
        return 0.2 * power + 0.12 * toughness + 0.25 * len(tags)

    def kept_from_combat(self, subject: Subject) -> float:
        """Return what its controller loses when a creature sits out one combat."""
        return 0.2 * subject.power

    def saved(self, subject: Subject) -> float:
        """Return what its controller gains when a permanent is put out of harm's way."""
        return 0.2 * subject.worth

    def absence(self, subject: Subject) -> float:
        """Return what the valuing player gains at once, in this combat, when an opponent's creature leaves."""
        return 0.0

    def in_combat(self, subject: Subject) -> bool:
        return False

    def at_most_held(self, count: int) -> int:
        """Cut a number of cards down to what the acting player holds."""
        return count

    def can_draw(self, count: int) -> bool:
        return True

    def share(self, subject: Subject) -> int:
        """Return a subject's part of an amount that is divided."""
        return TYPICAL_AMOUNT

    def attaching(self, host: Subject) -> float:
        """Return what the valuing player gains by attaching the source."""
        return 0.0

    def afterwards(self, script: Script) -> float | None:
        """Return the gain of a trigger that follows at once, if the board tells."""
        return None

    def arrival(self, subject: Subject) -> float:
        """Return what a permanent does as it enters again."""
        return 0.4


def changed_body(subject: Subject, power: int, toughness: int, tags: frozenset[str]) -> float:
    """Return what its controller gains when a creature changes for good."""
    if "type:creature" not in subject.tags:
        return 0.3 * (power + toughness)
    if toughness < 0 and (chance := subject.killed_by(-toughness)):
        return -subject.worth * chance
    after = body_worth(subject.power + power, subject.toughness + toughness, subject.tags | tags)
    return after - body_worth(subject.power, subject.toughness, subject.tags)


@lru_cache(maxsize=1024)
def of_the_actor(objects: Filter, zone: str) -> Filter:
    """Narrow a choice to what the acting player has in a zone, which the verb says and the filter does not."""
    if not isinstance(objects, Some) or is_mention(objects.among):
        return objects
    return replace(objects, among=AllOf((Tagged(f"zone:{zone}"), Belonging("controller", Actor()), objects.among)))


@lru_cache(maxsize=4096)
def is_mention(objects: Filter) -> bool:
    parts = objects.parts if isinstance(objects, AllOf) else (objects,)
    return any(isinstance(part, Bound | Done) for part in parts)


@lru_cache(maxsize=4096)
def is_public(expression: Expression) -> bool:
    """Say whether it can be worked out before it resolves, and from what every player sees."""
    return not any(
        isinstance(node, Bound | Done | Some | Several | Top | Whole | Actor)
        or (isinstance(node, Tagged) and node.tag in ("zone:hand", "zone:library"))
        for node in walk(expression)
    )


@lru_cache(maxsize=4096)
def typical(objects: Filter, actor: int = 1) -> tuple[Subject, ...]:
    """Return a typical subject of each kind and side that a filter allows."""
    if isinstance(objects, You | Opponents):
        return (YOU if isinstance(objects, You) else OPPONENT,)
    if isinstance(objects, Named) and objects.attribute in ("controller", "owner"):
        return (YOU if isinstance(objects.of, This) else OPPONENT,)
    nodes = list(walk(objects))
    denied = [node.part for node in nodes if isinstance(node, Not)]
    tags = {node.tag for node in nodes if isinstance(node, Tagged) and node not in denied}
    signs = {1, -1}
    for node in nodes:
        players = node.players if isinstance(node, Belonging) else node if "zone:player" in tags else None
        if isinstance(players, You | Opponents | Actor):
            sign = actor if isinstance(players, Actor) else 1 if isinstance(players, You) else -1
            signs = {-sign if node in denied else sign}
            break
    narrow = sum([_NARROWING.get(tag.partition(":")[0], 1) for tag in tags - {"zone:battlefield", "zone:player"}])
    narrow += sum([not isinstance(each, Belonging | This) for each in denied])
    narrow += 2 * sum([isinstance(node, Where) for node in nodes])
    return tuple([replace(kind, sign=sign) for sign in sorted(signs) for kind in _kinds(tags, narrow)])


def _kinds(tags: set[str], narrow: int) -> list[Subject]:
    for zone, worth in (("graveyard", 2.8), ("hand", CARD), ("library", CARD), ("exile", CARD)):
        if f"zone:{zone}" in tags:
            return [Subject(1, zone, worth, tags=_LAND & tags)]
    if tags & {"kind:spell", "kind:ability", "zone:stack"}:
        return [Subject(1, "stack", 3.0)]
    kinds = [YOU] * ("zone:player" in tags)
    types = {tag for tag in tags if tag.startswith("type:")}
    if "type:creature" not in types and tags & _NOT_CREATURES:
        kinds.append(Subject(1, "battlefield", 0.5))
    elif "type:creature" in types or not (types or kinds):
        kinds.append(Subject(1, "battlefield", 3.9 * 0.85 ** min(narrow, 5), 3, 3, _CREATURE))
    elif types - _LAND - {"type:planeswalker", "type:battle"}:
        kinds.append(Subject(1, "battlefield", 1.4))
    elif types & _LAND:
        kinds.append(Subject(1, "battlefield", 1.0, tags=_LAND, mana_value=0))
    return kinds or [Subject(1, "battlefield", 1.4)]
