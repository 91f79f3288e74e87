"""Settle what the drafts of a sentence refer to: targets, pronouns, areas and what lasts."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ....model.abilities import Mode, Script, Slot
from ....model.amounts import Amount, ChosenX, Number, Stat
from ....model.conditions import ALWAYS, UsesAlternative
from ....model.couplings import Same
from ....model.effects import Effect
from ....model.expressions import Expression, rewrite, walk
from ....model.filters import ANYTHING, AllOf, Candidate, Filter, Named, Not, Tagged, Target, all_of, any_of
from ..effects.choosing import Pick, PickTeam
from ..effects.flow import By, ForEach, If, OneOption, Option
from ..effects.lasting import Establish, Stamp
from ..effects.ninjas import SHARER, ShareOut
from ..language.abilities import Ability, Static, Triggered
from ..language.facts import Coins, Is
from ..language.filters import (
    ACTOR,
    BATTLEFIELD,
    IN_PLAY,
    ON_CHAIN,
    OPPONENT,
    THIS,
    USER,
    DeckEnd,
    MainTarget,
    Noted,
    Noting,
    TeamOf,
)
from ..language.laws import Alter, Forbid, Law, Permit, Reprice, Shield
from ..vocabulary import BOTH_TURNS, SUBJECT, THIS_TURN, ZONES
from . import drafts
from .drafts import UnreadableError, anywhere, has, replaced, settled
from .phrases.references import slot_for

T = TypeVar("T")
_EACH = "one in turn"
_NOUNS = ("ninja", "jutsu", "mission", "client")


class Scope(Struct, frozen=True):
    """What a piece of text is part of.

    `targets` is the card's Target line. With `kept`, those were chosen earlier and the card remembers them.
    `higher` is the number of the dearer printed cost.
    """

    kind: str
    targets: tuple[Slot, ...] = ()
    kept: bool = False
    higher: int | None = None


def noun_of(objects: Filter) -> str:
    for node in walk(objects):
        if isinstance(node, Tagged) and node.tag.startswith("type:"):
            return node.tag.removeprefix("type:")
        if isinstance(node, TeamOf | PickTeam) or node == USER:
            return "ninja"
    return "card"


class Binder:
    """Binds the sentences of one ability in order. `slots` gathers the targets of the part being read."""

    def __init__(self, scope: Scope, static: bool = False) -> None:
        self.scope = scope
        self.static = static
        self.slots: list[Slot] = [] if scope.kept else list(scope.targets)
        self.main_slots: list[Slot] | None = None  # set while a mode is being read
        self.mentions: list[tuple[Filter, str]] = []
        self.players: list[Filter] = []
        self.pools: list[Filter] = []  # the cards that "the rest" may be the rest of
        self.plural: set[Filter] = set()
        self._names = 0

    def bind(self, tree: T) -> T:
        return rewrite(self._arranged(tree), self._node)

    def mention(self, objects: Filter, noun: str = "") -> None:
        self.mentions.append((objects, noun or noun_of(objects)))

    def _arranged(self, tree: T) -> T:
        """Do what must be done before the parts of a phrase are bound one by one."""

        def arrange(node: Expression) -> Expression:
            if isinstance(node, Forbid | Permit | Reprice) or (isinstance(node, Shield) and node.harm == "negated"):
                return _about_plays(node)
            if isinstance(node, Alter) and {change.what for change in node.changes} <= {"entrance", "hand_cost"}:
                return replace(node, objects=settled(node.objects, {"card": ANYTHING, "mission": ANYTHING}.get))
            if isinstance(node, By):
                return replace(node, effect=replaced(node.effect, drafts.It, _their))
            if isinstance(node, AllOf) and Not(drafts.Other()) in node.parts:
                mates = [part.ninjas for part in node.parts if isinstance(part, TeamOf) and not part.opposing]
                return replaced(node, drafts.Other, lambda other: mates[0] if mates else other)
            return node

        return rewrite(tree, arrange)

    def _node(self, node: Expression) -> Expression:
        match node:
            case drafts.Usual(place):
                return _usual(place)
            case drafts.Fighter():
                kind = self.scope.kind
                return self._user() if kind == "jutsu" else THIS if kind == "ninja" else self._it("ninja")
            case drafts.Other():
                others = [objects for objects, _ in self.mentions[-1:] if objects != USER and not self.static]
                return any_of(THIS, *others, *([self._targets(0)] if self.scope.targets and self.slots else []))
            case drafts.TheTarget(number):
                return self._targets(number)
            case drafts.NewTarget(slot):
                return self._new_target(slot)
            case drafts.It(noun):
                return self._it(noun)
            case drafts.Mention(part):
                return self._mentioned(part)
            case drafts.HigherCost(higher) if self.scope.higher is not None:
                return UsesAlternative((self.scope.higher if higher else int(not self.scope.higher)) or None)
            case AllOf(parts):
                return all_of(*parts)
        if node == USER:
            return self._user()
        if node == OPPONENT:
            self.players.append(node)
        return self._effect(node) if isinstance(node, Effect) else node

    def _user(self) -> Filter:
        if self.scope.kind != "jutsu":
            raise UnreadableError
        return Noted("user") if self.scope.kept else USER

    def _effect(self, node: Effect) -> Effect:
        match node:
            case drafts.Provided(then, condition):
                return If(condition, then)
            case drafts.Impose(law, during) if not self.static:
                return _imposed(law, during or THIS_TURN)
            case drafts.Later(event, effect, during):
                trigger = Triggered(
                    events=event.events, objects=event.objects, script=Script(Mode(effect=effect)), zones=ZONES
                )
                return _established(trigger, during or (BOTH_TURNS if "next" in event.events[0] else THIS_TURN))
            case drafts.Either(options):
                return OneOption(tuple(Option(ALWAYS, option) for option in options))
            case drafts.Divide(among, total, effect):
                return self._divided(among, total, effect)
            case drafts.PerTarget(effect):
                return _one_by_one(self._targets(0), effect)
            case By(players, _):
                self.players.append(players)
        return node

    def _targets(self, number: int) -> Filter:
        slots = self.scope.targets or self.slots[-1:] or (self.main_slots or [])[-1:]
        if not slots or number > len(slots):
            raise UnreadableError
        if not self.scope.targets:
            return Target(len(self.slots) - 1) if self.slots else MainTarget(len(self.main_slots or ()) - 1)
        chosen = range(len(slots)) if not number else (number - 1,)
        targets = any_of(*map(self._line_target, chosen))
        if len(chosen) > 1 or any(slots[n].most != Number(1) and slots[n].filter != USER for n in chosen):
            self.plural.add(targets)
        return targets

    def _line_target(self, number: int) -> Filter:
        if self.scope.kept:
            return Noted(f"target {number + 1}")
        return Target(number) if self.main_slots is None else MainTarget(number)

    def _new_target(self, slot: Slot) -> Filter:
        if self.static or has(slot, Pick, Noted):
            raise UnreadableError
        self.slots.append(coupled(slot))
        target = Target(len(self.slots) - 1)
        if slot.most != Number(1):
            self.plural.add(target)
        return target

    def _noun(self, objects: Filter) -> str:
        if objects == THIS:
            return self.scope.kind
        if isinstance(objects, Target):
            return noun_of(self.slots[objects.slot].filter)
        for earlier, noun in self.mentions:
            if earlier == objects:
                return noun
        if isinstance(objects, MainTarget) or (isinstance(objects, Noted) and objects.name.startswith("target")):
            return noun_of(self.scope.targets[0].filter) if self.scope.targets else "ninja"
        return noun_of(objects)

    def _mentioned(self, part: Filter) -> Filter:
        noun = self._noun(part)
        if self.static or part in (THIS, USER) or part in self.plural or isinstance(part, Target | MainTarget | Noted):
            self.mention(part, noun)
            return part
        self._names += 1
        name = f"{noun}s {self._names}"
        self.mention(Noted(name), noun)
        single = isinstance(part, Pick | DeckEnd) and (part.most if isinstance(part, Pick) else part.count) == Number(1)
        if not single:
            self.plural.add(Noted(name))
        if isinstance(part, Pick) and part.among in self.plural:
            self.pools.append(all_of(part.among, Not(Noted(name))))
        elif not single and not has(part, Noted):
            self.pools.append(Noted(name))
        return Noting(name, part)

    def _it(self, noun: str) -> Filter:
        if noun in ("player", "their"):
            if noun == "their" and self.mentions and not self.players:
                return Named("owner", self._it(""))
            if not self.players:
                raise UnreadableError
            return self.players[-1]
        if noun in ("rest", "cards"):
            if not self.pools:
                raise UnreadableError
            return all_of(self.pools[-1], Not(Noted("handled cards")))
        latest = self.mentions[::-1]
        if noun not in ("", "subject"):
            # "That Ninja" is hardly ever this one or the user.
            latest.sort(key=lambda mention: mention[0] in (THIS, USER))
        for objects, kind in latest:
            if noun not in _NOUNS or kind in (noun, "card"):
                many = self.static and noun != "subject" and not _is_particular(objects)
                return Candidate() if many else objects
        if self.scope.targets:
            return self._targets(0)
        if noun == "" and self.scope.kind != "jutsu":
            return THIS
        raise UnreadableError

    def _divided(self, among: Filter, total: Amount, effect: Effect) -> Effect:
        """A fixed amount is shared out when the play is declared, and any other on resolution."""
        if self.static:
            raise UnreadableError
        objects = among.part if isinstance(among, Noting) else among
        if not isinstance(total, Number | ChosenX) or has(objects, Noted, MainTarget):
            return ShareOut(among, total, effect)
        if not isinstance(objects, Target):
            slot = slot_for(objects) if isinstance(objects, Pick) else Slot(objects, most=None)
            objects = self._new_target(slot)
        assert isinstance(objects, Target)
        if self.slots[objects.slot].every:
            return ShareOut(among, total, effect)
        self.slots[objects.slot] = replace(self.slots[objects.slot], divides=total)
        return ForEach(objects, SHARER, effect)

    def per_object(self, step: Effect) -> Effect:
        """Make a step that both measures and acts on several objects take them one at a time."""
        for objects in sorted(self.plural, key=str):
            measures = [node for node in walk(step) if isinstance(node, Stat | Coins | Is) and objects in walk(node)]
            naming = [node for node in walk(step) if isinstance(node, Noting) and Noted(node.name) == objects]
            if not measures or isinstance(step, Establish | ForEach | ShareOut):
                continue
            if naming:
                return ForEach(naming[0].part, naming[0].name, drafts.swapped(step, naming[0], objects))
            if sum(node == objects for node in walk(step)) > len(measures):
                return _one_by_one(objects, step)
        return step


def _their(pronoun: drafts.It) -> Filter:
    return ACTOR if pronoun.noun in ("their", "player") else pronoun


def _usual(place: str) -> Filter:
    if place == "card":
        raise UnreadableError
    return {"chain": ON_CHAIN, "chakra": ANYTHING}.get(place, IN_PLAY)


def _is_particular(objects: Filter) -> bool:
    return objects in (THIS, USER) or isinstance(objects, Noted | Named)


def _about_plays(law: Law) -> Law:
    """A law about plays describes their source, wherever that is."""
    objects = anywhere(law.objects)
    if isinstance(law, Reprice) and Tagged("action:activate") in walk(objects):
        effect_tags = (ON_CHAIN, Tagged("action:activate"))
        objects = rewrite(objects, lambda node: ANYTHING if node in effect_tags else node)
        return replace(
            law,
            objects=replaced(objects, Tagged, lambda t: Tagged(t.tag.replace("origin:", "type:"))),
            action="activate",
        )
    if isinstance(law, Reprice) and noun_of(objects) == "mission":
        return replace(law, objects=objects, action="mission")
    return replace(law, objects=objects)


def coupled(slot: Slot) -> Slot:
    if not has(slot, drafts.SameTeam):
        return slot
    return replace(
        slot, filter=all_of(replaced(slot.filter, drafts.SameTeam, lambda _: ANYTHING)), couplings=(Same("team"),)
    )


def _one_by_one(objects: Filter, effect: Effect) -> Effect:
    return ForEach(objects, _EACH, drafts.swapped(effect, objects, Noted(_EACH)))


def _imposed(law: Law, during: str) -> Effect:
    """Changes to cards in play are kept on those cards. Any other law is kept by the position."""
    objects = law.objects.part if isinstance(law.objects, Noting) else law.objects
    elsewhere = isinstance(objects, AllOf) and not any(
        part in (IN_PLAY, BATTLEFIELD) or isinstance(part, TeamOf | Target | MainTarget | Noted | Pick)
        for part in objects.parts
    )
    if isinstance(law, Alter) and not elsewhere:
        return Stamp(law.objects, law.changes, during)
    if has(law.objects, Pick, PickTeam):
        raise UnreadableError
    return _established(Static(law=replace(law, objects=objects)), during)


def _established(ability: Ability, during: str) -> Effect:
    """Let an ability that is left behind keep hold of the objects that it refers to."""
    captures: dict[str, Filter] = {}

    def capture(node: Expression) -> Expression:
        if isinstance(node, Noted) and node.name not in (SUBJECT, SHARER):
            captures[node.name] = node
        elif isinstance(node, Target | MainTarget) or node == USER:
            name = str(node).removeprefix("the ")
            captures[name] = node
            return Noted(name)
        return node

    kept = rewrite(ability, capture)
    return Establish(tuple(captures.items()), kept, during)


def finished(tree: T) -> T:
    """Drop the names that nothing refers to."""
    used = {node.name for node in walk(tree) if isinstance(node, Noted)}
    return replaced(tree, Noting, lambda node: node if node.name in used else node.part)


def refuse_drafts(tree: object) -> None:
    if any(type(node).__module__ == drafts.__name__ and not isinstance(node, drafts.Quoted) for node in walk(tree)):
        raise UnreadableError
