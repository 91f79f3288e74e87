"""What "the target", "it", "them" and "the rest" refer to."""

from msgspec import Struct

from .....model.abilities import Slot
from .....model.amounts import Number
from .....model.expressions import walk
from .....model.filters import (
    ANYTHING,
    AllOf,
    AnyOf,
    Belonging,
    Candidate,
    Filter,
    Named,
    Not,
    Tagged,
    Target,
    all_of,
    any_of,
)
from ...effects.choosing import Pick, PickPile, PickTeam
from ...language.facts import Coins
from ...language.filters import IN_PLAY, NINJA, PLAYERS, THIS, USER, Called, DeckEnd, MainTarget, Noted, Noting, TeamOf
from ...language.tags import PLACE_HEAD
from ...language.vocabulary import CAUSE, SUBJECT
from .placeholders import UnreadableError, has, replaced, zone_of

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
    for node in walk(replaced(replaced(objects, Belonging, lambda _: ANYTHING), DeckEnd, lambda _: ANYTHING)):
        if isinstance(node, Tagged) and node.tag.startswith("type:"):
            return node.tag.removeprefix("type:")
        if node == PLAYERS:
            return "player"
        if isinstance(node, TeamOf | PickTeam) or node == USER:
            return "ninja"
    return "card"


def _is_particular(objects: Filter) -> bool:
    if isinstance(objects, TeamOf):
        return _is_particular(objects.ninjas)
    if isinstance(objects, AllOf) and Tagged(PLACE_HEAD) in objects.parts:
        return any(isinstance(part, TeamOf) and _is_particular(part) for part in objects.parts)
    return (
        objects in (THIS, USER)
        or isinstance(objects, Noted | Named)
        or (isinstance(objects, DeckEnd) and objects.count == Number(1))
    )


def _is_numbered(objects: Filter) -> bool:
    return isinstance(objects, Noted) and objects.name[-1].isdecimal()


class Antecedents:
    """What one ability has named so far. `slots` gathers the targets of the part being read."""

    def __init__(self, scope: Scope, static: bool = False) -> None:
        self.scope = scope
        self.static = static
        self.slots: list[Slot] = [] if scope.kept else list(scope.targets)
        self.main_slots: list[Slot] | None = None  # set while a mode is being read
        self.mentions: list[tuple[Filter, str]] = []
        self.players: list[Filter] = []
        self.pools: list[Filter] = []  # the cards that "the rest" may be the rest of
        self.plural: set[Filter] = set()
        self.groups: set[Filter] = set()
        self.caused = False  # an event has been said to come from some play
        self.caused_at = 0  # how many mentions came before that
        self.befallen: set[str] = set()  # such as "discarded cards", where those are what fired a trigger
        self.lapsed: set[Filter] = set()  # names that later text can no longer use
        self.coins: Coins | None = None  # those that were last placed or counted
        self.namings: dict[str, Filter] = {}
        self.sent_home = False  # the last card named went to an area of its owner's
        self.gone: set[Filter] = set()  # named cards that are in some pile
        self._met: set[Filter] = set()
        self._names = 0

    def continue_from(self, other: "Antecedents") -> None:
        self.mentions, self.players, self.groups = other.mentions, other.players, other.groups
        self.caused, self.befallen, self.coins = other.caused, other.befallen, other.coins

    def mention(self, objects: Filter, noun: str = "") -> None:
        self.mentions.append((objects, noun or noun_of(objects)))

    def meet(self, ninja: Filter, description: Filter) -> None:
        """After "this Ninja is with a Genin", or is opposed by one, "that Ninja" is the Genin, and "it" is not."""
        for part in getattr(description, "parts", (description,)) if not isinstance(description, AnyOf) else ():
            if isinstance(part, TeamOf) and isinstance(part.ninjas, AllOf):
                met = all_of(TeamOf(ninja, part.opposing), part.ninjas, None if part.opposing else Not(ninja))
                self.mentions.insert(0, (met, "ninja"))
                self._met.add(met)

    def _grouped(self, part: Filter) -> Filter:
        self.mention(part)
        self.groups.add(part)
        return part

    def _targets(self, number: int) -> Filter:
        slots = self.scope.targets or self.slots[-1:] or (self.main_slots or [])[-1:]
        if (
            not slots
            and not number
            and len(chosen := {one for one, _ in self.mentions if isinstance(one, Noted) and one.name != SUBJECT}) == 1
        ):
            # Some early cards say "the target" of what their effect has chosen.
            return chosen.pop()
        if not slots or number > len(slots):
            raise UnreadableError
        if not self.scope.targets:
            return Target(len(self.slots) - 1) if self.slots else MainTarget(len(self.main_slots or ()) - 1)
        if not number and slots[1:] and self.mentions[-1:] and self.mentions[-1][0] in map(self._line_target, range(9)):
            raise UnreadableError  # after "target (1)", "the target" may be that one or all
        meant = range(len(slots)) if not number else (number - 1,)
        targets = any_of(*map(self._line_target, meant))
        if len(meant) > 1 or any(slots[n].most != Number(1) and slots[n].filter != USER for n in meant):
            self.plural.add(targets)
        return targets

    def _line_target(self, number: int) -> Filter:
        if self.scope.kept:
            return Noted(f"target {number + 1}")
        return Target(number) if self.main_slots is None else MainTarget(number)

    def _noun(self, objects: Filter) -> str:
        if objects == THIS:
            return self.scope.kind
        if objects == Noted(CAUSE):
            return "jutsu"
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
        if noun == "player":
            self.players.append(Noted(name))
        else:
            self.mention(Noted(name), noun)
        single = isinstance(part, Pick | DeckEnd) and (part.most if isinstance(part, Pick) else part.count) == Number(1)
        if not single:
            self.plural.add(Noted(name))
        if isinstance(part, Pick) and part.among in self.plural:
            self.pools.append(all_of(part.among, Not(Noted(name))))
        elif not single and not has(part, Noted, PickPile):
            self.pools.append(Noted(name))
        self.namings[name] = part
        return Noting(name, part)

    def _it(self, noun: str, many: bool) -> Filter:
        meant = self._meant(noun, many)
        if self.lapsed and not self.lapsed.isdisjoint(walk(meant)):
            raise UnreadableError
        return meant

    def _meant(self, noun: str, many: bool) -> Filter:
        if noun in ("player", "their"):
            if (noun == "their" or self.sent_home) and self.mentions and not self.players:
                return Named("owner", self._it("", False))
            if not self.players:
                raise UnreadableError
            return self.players[-1]
        if noun == "they":
            # Late sets say "they" of one Ninja too.
            last = self.mentions[-1][0] if self.mentions else None
            return last if last in (THIS, USER) else self._it("ninja", True)
        if noun == "both":
            ninjas = list(dict.fromkeys(one for one, kind in self.mentions if kind == "ninja"))
            if several := [one for one in ninjas if one in self.plural]:
                return several[-1]
            if len(ninjas) != 2:
                raise UnreadableError
            return any_of(*ninjas)
        if noun == "pool":
            return self.pools[-1] if self.pools else self._it("", True)
        if noun in ("rest", "cards"):
            if not self.pools:
                raise UnreadableError
            return all_of(self.pools[-1], Not(Noted("handled cards")))
        if noun == "jutsu" and self.caused and all(kind != noun for _, kind in self.mentions[self.caused_at :]):
            return Noted(CAUSE)
        drawn = [one for one, kind in self.mentions if kind == "drawn card"]
        if drawn and (noun in ("card", "the card") or (not noun and len(self.mentions) == 1)):
            return (
                drawn[0]
                if not any(isinstance(one, Noted) and one not in drawn for one, _ in self.mentions)
                else self.mentions[-1][0]
            )
        if noun in ("", "card", "ninja") and not many and (held := self._card_held()):
            return held
        singles = [one for one, kind in dict.fromkeys(self.mentions) if kind == noun and _is_numbered(one)]
        if many and not noun and len({kind for _, kind in self.mentions[-2:]}) == 1:
            singles = [one for one, _ in dict.fromkeys(self.mentions[-2:]) if _is_numbered(one)]
        if many and singles[1:] and self.plural.isdisjoint(singles):
            return any_of(*singles)
        last_two = {one for one, _ in self.mentions[-2:]}
        if many and len(last_two & self.groups) == 2 and self.plural.isdisjoint(one for one, _ in self.mentions):
            raise UnreadableError  # after "a Leaf Ninja and a Sand Ninja", "them" is one of each, or all
        for objects, kind in self._likeliest(noun, many):
            if noun not in _NOUNS or kind in (noun, "card"):
                each = (
                    self.static
                    and noun != "subject"
                    and not _is_particular(objects)
                    and objects not in self.groups | self._met
                )
                return Candidate() if each else objects
        if self.scope.targets:
            kinds = {noun_of(slot.filter) for slot in self.scope.targets}
            if noun in _NOUNS and kinds.isdisjoint((noun, "card")) and not has(self.scope.targets, AnyOf):
                raise UnreadableError
            return self._targets(0)
        if noun == "" and not many and self.scope.kind != "jutsu":
            return THIS
        if many and self.mentions and self.mentions[-1][0] == USER:
            return USER
        raise UnreadableError

    def _card_held(self) -> Filter | None:
        """In "if you have a Haku in your Discard Pile, put it in play", "it" is one of the cards found."""
        others = [one for one, _ in self.mentions if one not in (THIS, USER)]
        if self.static or len(others) != 1 or others[0] not in self.groups:
            return None
        unsure = IN_PLAY in walk(others[0]) and (
            NINJA in walk(others[0]) or self.scope.targets or len(self.mentions) > 1
        )
        return Pick(others[0]) if has(others[0], Called) and not unsure else None

    def _named(self, objects: Filter) -> Filter:
        return self.namings.get(objects.name, objects) if isinstance(objects, Noted) else objects

    def _is_several(self, objects: Filter) -> bool:
        part = self._named(objects)
        if isinstance(part, Pick):
            return isinstance(part.least, Number) and part.least.value > 1
        return zone_of(part) == "hand" and noun_of(part) == "card" and objects in self.plural

    def _likeliest(self, noun: str, many: bool) -> list[tuple[Filter, str]]:
        latest = [mention for mention in self.mentions[::-1] if mention[1] != "drawn card"]
        if noun == "ninja":
            latest = [
                one
                for one in latest
                if one[1] != "card" or zone_of(self._named(one[0])) != "chakra" or latest.count(one) > 1
            ]
        if many:
            latest = [mention for mention in latest if mention[0] not in (THIS, USER)]
            return sorted(latest, key=lambda mention: mention[0] not in self.plural | self.groups)
        latest = [mention for mention in latest if mention[0] not in self.groups]
        # "It" is never several Chakras that were paid, and hardly ever several cards of another kind.
        latest = [one for one in latest if not (self._is_several(one[0]) and zone_of(self._named(one[0])) == "chakra")]
        latest.sort(key=lambda mention: self._is_several(mention[0]))
        if noun == "the card":
            latest.sort(key=lambda mention: not isinstance(mention[0], Noted))
        if noun in _NOUNS:
            # A card of no known type is "that Jutsu" only if nothing else is, or if the text has come back to it.
            passing = [one for one in latest if one[1] == "card" and latest.count(one) == 1 and _is_numbered(one[0])]
            latest.sort(key=passing.__contains__)
        if noun == "ninja" and any(kind == noun and _is_numbered(one) for one, kind in latest):
            # What the Target line names is called "the target".
            latest.sort(key=lambda mention: bool(self.scope.targets) and isinstance(mention[0], Target))
        if noun not in ("", "subject"):
            # "That Ninja" is hardly ever this one or the user.
            latest.sort(key=lambda mention: mention[0] in (THIS, USER))
        return latest
