"""Bind the parts of a phrase that stand for objects or numbers: targets, pronouns, areas and earlier results."""

from msgspec.structs import replace

from .....model.abilities import Slot
from .....model.amounts import Amount, Count, Number, Stat
from .....model.conditions import Compare, UsesAlternative, Where
from .....model.expressions import Expression, walk
from .....model.filters import (
    ANYTHING,
    AllOf,
    Belonging,
    Candidate,
    Filter,
    Named,
    Tagged,
    Target,
    This,
    all_of,
    any_of,
)
from ...effects.cards import Move
from ...effects.choosing import CHOICES, Pick, PickPile
from ...effects.entering import NEW_NINJAS
from ...effects.ninjas import PlaceCoins, RemoveCoins
from ...language.facts import THAT_MANY, Coins, Is, Tally
from ...language.filters import (
    ACTOR,
    IN_PLAY,
    ON_CHAIN,
    OPPONENT,
    THIS,
    USER,
    CausedBy,
    MainTarget,
    Noted,
    Noting,
    TeamOf,
    area,
)
from ...language.history import Occurrences
from ...language.printed import CARD_TYPES
from ...language.vocabulary import (
    CAUSE,
    CAUSE_USER,
    SET_ASIDE,
    SINGLED_OUT,
    SUBJECT,
)
from ..finishing import coupled
from ..lasting import LEFT_BEHIND, OWN_SUBJECT
from . import placeholders
from .arranging import Arranger
from .placeholders import UnreadableError, has

_TOUCHED = ("moved cards", "selected cards", "seen cards", "revealed cards")
_OF_NINJAS = ("battle:", "status:", "side:", "place:")


class ReferenceBinder(Arranger):
    _narrowed_to: Filter | None = None  # what was selected from among cards that had been selected
    _last_counted: Amount | None = None  # by a condition
    _contest: Compare | None = None  # the last comparison of one card's number with another's

    def _reference(self, node: Expression) -> Expression:
        match node:
            case placeholders.DefaultArea(place, card):
                return self._usual("card" if card and self.shown else place)
            case placeholders.LeftIn(zone) if zone:
                return area(zone)
            case PickPile() if "piles" not in self.made:
                raise UnreadableError
            case placeholders.Shown():
                return self._reference(Noted("revealed cards" if "revealed cards" in self.made else "discarded cards"))
            case placeholders.It("touched"):
                notes = [Noted(name) for name in _TOUCHED if name in self.made]
                return Named("owner", any_of(*notes)) if notes else ACTOR
            case placeholders.ImpliedNinja():
                kind = self.scope.kind
                return self._user() if kind == "jutsu" else THIS if kind == "ninja" else self._it("ninja", False)
            case placeholders.Other(another, held):
                return self._other_than(another, held)
            case placeholders.Subject(part):
                self.mention(OWN_SUBJECT, self._noun(part))
                return part
            case placeholders.TheTarget(number):
                return self._targets(number)
            case placeholders.NewTarget(slot):
                return self._new_target(slot)
            case placeholders.It(fighting=True):
                # In "discard 1 card. It gets +1/+1", "it" is not that card.
                mentions = self.mentions
                self.mentions = [one for one in mentions if one[0] not in self.gone and one[1] != "drawn card"]
                try:
                    return self._reference(replace(node, fighting=False))
                finally:
                    self.mentions = mentions
            case placeholders.It(noun, in_play=True) if found := self._found_in_play(noun):
                return Pick(found)
            case placeholders.It(noun, many, other):
                if (meant := self._it(noun, many)) == THIS and (other or noun == self.scope.kind == "ninja"):
                    raise UnreadableError
                if noun == "ninja" and isinstance(meant, Target) and ON_CHAIN in walk(self.slots[meant.slot].filter):
                    raise UnreadableError
                mixed = noun in CARD_TYPES and meant in self.pools and self._noun(meant) == "card"
                return all_of(meant, Tagged(f"type:{noun}")) if mixed else meant
            case placeholders.Mention(part, group):
                return self._grouped(part) if group else self._mentioned(part)
            case Belonging(_, Target() | MainTarget() as players) if self._noun(players) != "player":
                raise UnreadableError
            case TeamOf(This()) if self.scope.kind == "mission":
                raise UnreadableError
            case Noted(name) if name in self.befallen and name not in self.made:
                return Noted(SUBJECT)
            case Noted("removed cards") if self._removed_by_other_text():
                return all_of(Noted(SET_ASIDE), area("removed"))
            case placeholders.Tie() if self._contest:
                return replace(self._contest, comparison="=")
            case Compare(Stat() as one, "<" | ">", Stat() as other) if has(one, Noted) and has(other, Noted):
                self._contest = node
            case Noted("selected cards") if self._narrowed_to:
                return self._narrowed_to
            case Noted("selected cards") if "revealed cards" in self.made and "selected cards" not in self.made:
                return Noted("revealed cards")  # after "select and reveal"
            case Noted("selected cards") if self.scope.kept and "selected cards" not in self.made:
                return Noted(SINGLED_OUT)
            case Compare(Count() | Occurrences() | Coins() as counted) if not has(counted, Candidate, Noting):
                self._last_counted = counted
            case Tally(name) if node == THAT_MANY and not self.made and self._last_counted:
                return self._last_counted
            case Tally(name) | Noted(name) if name in LEFT_BEHIND and name not in self.made:
                raise UnreadableError
            case placeholders.HigherCost(higher) if self.scope.higher is not None:
                return UsesAlternative((self.scope.higher if higher else int(not self.scope.higher)) or None)
            case Is(objects, Tagged(tag)) if (
                objects == THIS and self._is_never_a_ninja() and tag.startswith(_OF_NINJAS)
            ):
                raise UnreadableError  # "While Battling, ..." is then about some other card
            case Coins(kind, cards) | PlaceCoins(cards, kind):
                self.coins = Coins(kind, cards)
            case Is(cards, Where(Compare(Coins(kind, Candidate())))):
                self.coins = Coins(kind, cards)
            case placeholders.RemoveThoseCoins(count):
                if self.coins is None and count is None and Noted(NEW_NINJAS) in self.plural:
                    return Move(Noted(NEW_NINJAS), "removed")
                if self.coins is None or has(self.coins, Candidate, Noting, *CHOICES):
                    raise UnreadableError
                return RemoveCoins(self.coins.on, self.coins.kind, count)
            case Is(ninja, description) if ninja in (THIS, USER) or isinstance(ninja, Target):
                self.meet(ninja, description)
            case CausedBy():
                self.caused, self.caused_at = True, len(self.mentions)
            case Named("user", Noted(name)) if name == CAUSE:
                return Noted(CAUSE_USER)
            case Named("user", card) if self._noun(card) == "ninja" or (card == THIS and self.scope.kind != "jutsu"):
                raise UnreadableError  # only a Jutsu has a user
            case AllOf(parts):
                return all_of(*parts)
        if node == USER:
            return self._user()
        if node == OPPONENT:
            self.players.append(node)
        return node

    def _found_in_play(self, noun: str) -> Filter | None:
        """After "if you have a Client in play", "that in-play Client" is not one that was taken from elsewhere."""
        last, kind = self.mentions[-1] if self.mentions else (ANYTHING, "")
        return last if kind == noun and last in self.groups and IN_PLAY in walk(last) else None

    def _is_never_a_ninja(self) -> bool:
        return self.scope.kind in ("mission", "client")

    def _other_than(self, another: bool, held: bool) -> Filter:
        named = [
            one
            for one, noun in self.mentions[-1:]
            if one not in (THIS, USER, *self.groups) and not self.static and noun != "player" and not has(one, TeamOf)
        ]
        if held and self.scope.kind == "ninja":
            return any_of(THIS, *(one for one in named if one == Noted(SUBJECT)))
        if another and named and self._noun(named[0]) == "ninja":
            return named[0]
        kind = self.scope.kind
        if self.scope.targets and (self.slots or (self.scope.kept and kind == "mission")):
            return any_of(THIS, *named, self._targets(0))
        return any_of(THIS, *named, *([self._user()] if kind == "jutsu" else []))

    def _removed_by_other_text(self) -> bool:
        about_another = any(objects == Noted(SUBJECT) for objects, _ in self.mentions)
        return self.scope.kept and "removed cards" not in self.made and not about_another

    def _usual(self, place: str) -> Filter:
        """Cards of no stated area are among those just shown. Failing that, one that is discarded is in hand."""
        if place == "hand":
            return self._it("cards", False) if self.shown == "hand" else area("hand", ACTOR)
        if place == "card":
            if not self.shown:
                raise UnreadableError
            return self._it("cards", False)
        return {"chain": ON_CHAIN, "chakra": ANYTHING}.get(place, IN_PLAY)

    def _user(self) -> Filter:
        if self.scope.kind != "jutsu":
            raise UnreadableError
        return Noted("user") if self.scope.kept else USER

    def _new_target(self, slot: Slot) -> Filter:
        if self.static or has(slot, *CHOICES, Noted):
            raise UnreadableError
        self.slots.append(coupled(slot))
        target = Target(len(self.slots) - 1)
        if slot.most != Number(1):
            self.plural.add(target)
        return target
