"""Settle what the placeholders of a sentence refer to: targets, pronouns, areas and what lasts."""

from typing import TypeVar

from msgspec.structs import replace

from .....model.abilities import Mode, Script, Slot
from .....model.amounts import ONE, ZERO, Amount, ChosenX, Count, Number, Stat
from .....model.conditions import ALWAYS, Compare, Condition, UsesAlternative, Where
from .....model.couplings import WholeGroup
from .....model.effects import NOTHING, Effect, InOrder
from .....model.expressions import Expression, rewrite, walk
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
    This,
    User,
    all_of,
    any_of,
)
from ...effects.cards import Draw, Exchange, JoinTeam, Look, Move, Negate
from ...effects.choosing import CHOICES, Pick, PickAlike, PickPile, PickTeam, UpTo
from ...effects.entering import NEW_NINJAS, CreateNinjaCoins
from ...effects.flow import By, ForEach, If, May, OneOption, Option, in_order, steps_of
from ...effects.lasting import CreateLasting
from ...effects.ninjas import SHARER, Damage, PlaceCoins, RemoveCoins, SetStatus, ShareOut, StandBy, SwapPlaces
from ...effects.playing import ApplyText, PlayNow
from ...language.abilities import Static, Triggered, waits_for_own_leaving
from ...language.continuous import CostChange, Modification, Permission, Prohibition, Protection, Replacement
from ...language.facts import THAT_MANY, AmountDue, Coins, Done, Is, Tally
from ...language.filters import (
    ACTOR,
    IN_PLAY,
    JUTSU,
    ON_CHAIN,
    OPPONENT,
    PLAYERS,
    THIS,
    USER,
    YOU,
    YOURS,
    CausedBy,
    DeckEnd,
    MainTarget,
    Measured,
    Noted,
    Noting,
    Sharing,
    TeamOf,
    Teamwise,
    area,
    includes_this,
)
from ...language.history import Occurrences
from ...language.likeness import SET_ATTRIBUTES, MostAlike, MostUnlike
from ...language.printed import CARD_TYPES
from ...language.tags import ZONE_HAND
from ...language.vocabulary import (
    CAUSE,
    CAUSE_USER,
    FOR_GOOD,
    LEAVING_EVENTS,
    NEXT_TIME,
    NEXT_TURN,
    NEXT_TWO_TURNS,
    OPPONENT_NEXT_TURN,
    OWN_NEXT_TURN,
    SET_ASIDE,
    SINGLED_OUT,
    SIZED_EVENTS,
    SUBJECT,
    TEAM_EVENTS,
    THIS_TURN,
    ZONES,
)
from ..finishing import coupled
from ..lasting import LEFT_BEHIND, OWN_SUBJECT, about_plays, as_lasting, left_by, on_resolution, with_teams_as_they_were
from ..normalize import of_no_area
from ..phrases.templates import OUTER_AREAS
from ..phrases.things.references import slot_for
from . import placeholders
from .antecedents import Antecedents, Scope, noun_of
from .placeholders import UnreadableError, has, replaced, settled, swapped

T = TypeVar("T")
_TOUCHED = ("moved cards", "selected cards", "seen cards", "revealed cards")
_OTHERS = frozenset((Not(placeholders.Other()), Not(placeholders.Other(another=True))))
_EACH = "one in turn"
_OF_NINJAS = ("battle:", "status:", "side:", "place:")


class Binder(Antecedents):
    """Binds the sentences of one ability in order."""

    _selections = 0
    shown = ""  # "hand" or "cards", once some have been looked at or revealed

    _narrowed_to: Filter | None = None  # what was selected from among cards that had been selected
    _discarded: Filter | None = None  # what was last discarded, if "an additional card" can come from the same place
    _last_counted: Amount | None = None  # by a condition
    _contest: Compare | None = None  # the last comparison of one card's number with another's
    taken_from = ""  # the area that cards were last moved from

    def __init__(self, scope: Scope, static: bool = False) -> None:
        super().__init__(scope, static)
        self.made: set[str] = set()  # the notes and tallies that earlier text leaves for later text
        self._laid_in: dict[Filter, str] = {}  # where named cards have been moved to
        self._outside: list[tuple[bool, list[tuple[Filter, str]]]] = []
        self._played: set[Filter] = set()
        self._branches: list[tuple[list[tuple[Filter, str]], list[Filter]]] = []

    def bind(self, tree: T) -> T:
        return rewrite(self._arranged(tree), self._node)

    def _arranged(self, tree: T) -> T:
        """Do what must be done before the parts of a phrase are bound one by one."""

        def arrange(node: Expression) -> Expression:
            if isinstance(node, Prohibition | Permission | CostChange) or (
                isinstance(node, Protection) and node.harm == "negated"
            ):
                return about_plays(node)
            if isinstance(node, Modification) and {change.what for change in node.changes} <= {"entrance", "hand_cost"}:
                # These costs matter before a card is in play.
                places = ("card", "mission", "play") if self.static else ("card", "mission")
                return replace(node, objects=settled(node.objects, dict.fromkeys(places, ANYTHING).get))
            if isinstance(node, placeholders.Event) and all(name.startswith(SIZED_EVENTS) for name in node.events):
                self.made.add(THAT_MANY.name)
            if isinstance(node, Replacement) and node.event.startswith(("damaged", "hurt", "given")):
                return swapped(node, THAT_MANY, AmountDue())
            if isinstance(node, placeholders.Delayed) and _waits_on_any(node.event):
                return replace(node, event=replace(node.event, objects=placeholders.Subject(node.event.objects)))
            if isinstance(node, placeholders.Delayed) and _asks_which_jutsu(node):
                used = all_of(node.event.objects, CausedBy(JUTSU, resolving=False))
                return replace(node, event=replace(node.event, objects=used))
            if isinstance(node, Move) and self.shown and of_no_area(node.objects):
                raise UnreadableError  # those that were shown, or those in play
            if isinstance(node, AllOf) and Noted("removed cards") in node.parts and has(node, Belonging):
                removes = "removed cards" in self.made or any(
                    getattr(one, "zone", "") == "removed" for one in walk(tree)
                )
                # "Your cards that are removed from the game" are then all that are there.
                return node if removes or self.scope.kept else swapped(node, Noted("removed cards"), area("removed"))
            if isinstance(node, Count):
                return replaced(node, placeholders.LeftIn, lambda _: ANYTHING)
            if type(node) is Pick and node.most != ONE and (likeness := _likeness(node.among)):
                may_refer = likeness.attribute == "name" or node.least != node.most
                if likeness.alike and may_refer and (self.mentions or self.scope.targets):
                    raise UnreadableError  # the same as one another's, or as some earlier card's
                among = swapped(node.among, likeness, ANYTHING)
                return PickAlike(among, node.least, node.most, False, likeness.attribute, likeness.alike)
            if isinstance(node, Compare) and isinstance(node.left, Count) and node.right not in (ZERO, ONE):
                return replace(node, left=_counted(node.left)) if node.comparison in (">=", ">") else node
            if isinstance(node, Exchange):
                self.made.add(THAT_MANY.name)
            if isinstance(node, If) and node.otherwise != NOTHING:
                return If(
                    node.condition,
                    in_order(placeholders.Branch(True), node.then),
                    in_order(placeholders.Branch(False), node.otherwise),
                )
            if isinstance(node, By):
                node = replace(
                    node,
                    effect=placeholders.swapped(node.effect, placeholders.DefaultArea("hand"), area("hand", ACTOR)),
                )
                return replace(node, effect=replaced(replaced(node.effect, Move, _of_own), placeholders.It, _their))
            if isinstance(node, AllOf) and not _OTHERS.isdisjoint(node.parts):
                if placeholders.SameTeam() in node.parts and not any(map(_is_for_several, walk(tree))):
                    node = swapped(node, placeholders.SameTeam(), TeamOf(placeholders.ImpliedNinja()))
                mates = [part.ninjas for part in node.parts if isinstance(part, TeamOf) and not part.opposing]
                # One of "your" other Ninjas is never this one, whoever was named before.
                plain = placeholders.Other()
                return replaced(
                    node,
                    placeholders.Other,
                    lambda other: mates[0] if mates else plain if YOURS in node.parts else other,
                )
            return node

        return replaced(rewrite(tree, arrange), placeholders.Alike, _like_that_card)

    def _node(self, node: Expression) -> Expression:
        match node:
            case placeholders.DefaultArea(place, card):
                return self._usual("card" if card and self.shown else place)
            case placeholders.LeftIn(zone) if zone:
                return area(zone)
            case PickPile() if "piles" not in self.made:
                raise UnreadableError
            case placeholders.Shown():
                return self._node(Noted("revealed cards" if "revealed cards" in self.made else "discarded cards"))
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
                    return self._effect(Move(Noted(NEW_NINJAS), "removed"))
                if self.coins is None or has(self.coins, Candidate, Noting, *CHOICES):
                    raise UnreadableError
                return self._effect(RemoveCoins(self.coins.on, self.coins.kind, count))
            case Is(ninja, description) if ninja in (THIS, USER) or isinstance(ninja, Target):
                self.meet(ninja, description)
            case CausedBy():
                self.caused, self.caused_at = True, len(self.mentions)
            case Named("user", Noted(name)) if name == CAUSE:
                return Noted(CAUSE_USER)
            case AllOf(parts):
                return all_of(*parts)
        if node == USER:
            return self._user()
        if node == OPPONENT:
            self.players.append(node)
        return self._effect(node) if isinstance(node, Effect) else node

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

    def _effect(self, node: Effect) -> Effect:
        self._check_kind(node)
        self.made.update(left_by(node))
        self._selections += isinstance(node, Look) and node.how == "selected"
        match node:
            case placeholders.Resolving(start):
                self._outside += [(self.static, self.mentions)] * start
                self.static, self.mentions = (False, []) if start else self._outside.pop()
                return NOTHING
            case placeholders.Branch(True):
                self._branches.append((list(self.mentions), list(self.pools)))
                return NOTHING
            case placeholders.Branch(False):
                mentions, self.pools = self._branches.pop()
                # "If there is a Ninja among them, ... If not, return them" does not mean the Ninjas.
                targeted = [one for one in self.mentions[len(mentions) :] if isinstance(one[0], Target | MainTarget)]
                self.mentions = [one for one in (*mentions, *targeted) if one[0] not in self.groups]
                return NOTHING
            case InOrder(steps):
                return in_order(*steps)
            case placeholders.TrailingIf(then, condition):
                return _chosen_first(condition, then)
            case placeholders.Continuous(Permission(plays, "requirements") as freed, during) if areas := [
                zone for note, zone in self._laid_in.items() if note in walk(plays) and zone in OUTER_AREAS
            ]:
                # To use a card that has just been put somewhere is to play it from there.
                both = (freed, Permission(plays, areas[-1]))
                return in_order(*(on_resolution(one, during or THIS_TURN) for one in both))
            case placeholders.Continuous(continuous, during) if not self.static:
                return on_resolution(continuous, during or THIS_TURN)
            case placeholders.While(condition, continuous, during):
                if has((condition, continuous), *CHOICES) or has(condition, Done):
                    raise UnreadableError
                return as_lasting(Static(continuous=continuous, condition=condition), during)
            case placeholders.Swap(one, other):
                return self._swap(one, other)
            case Draw() if not self.static and not any(isinstance(one, Noted) for one, _ in self.mentions):
                self.mentions.insert(0, (Noted("drawn cards"), "drawn card"))
            case placeholders.PutBack(objects):
                return self._put_back(objects)
            case placeholders.DiscardMore(least, most):
                return self._effect(Move(self._more(least, most), "discard"))
            case Look(Noting(name, Pick(among)), "selected") if _is_an_earlier_choice(among) and self._selections > 1:
                self._narrowed_to = Noted(name)
            case PlayNow(cards):
                played = Noted(cards.name) if isinstance(cards, Noting) else cards
                if self._noun(played) not in ("jutsu", "mission"):
                    raise UnreadableError
                self._played.add(played)
            case ApplyText(cards) if self._noun(cards) != "mission" or not isinstance(cards, Noted) or self.slots:
                raise UnreadableError
            case Move(objects) if objects in self._played:
                # A card that has just been played is moved once it has resolved.
                return on_resolution(Replacement(objects, "put away", replace(node, objects=Noted(SUBJECT))), NEXT_TIME)
            case Move(objects, zone):
                if isinstance(objects, Noting | Noted):
                    self._laid_in[Noted(objects.name)] = zone
                self.sent_home = zone in ("hand", "deck", "chakra") and isinstance(objects, Target)
                self._discarded = objects if zone == "discard" else self._discarded
                self.taken_from = placeholders.zone_of(objects) or ("play" if self._is_in_play(objects) else "")
            case CreateNinjaCoins():
                self.mention(Noted(NEW_NINJAS), "ninja")
                self.plural.add(Noted(NEW_NINJAS))
            case placeholders.Delayed(event, effect, during) if not event.would:
                if "is played" in event.events and includes_this(event.objects):
                    if event.objects in (THIS, all_of(THIS, YOURS)) and not (
                        self.scope.kept or self.static or event.events[1:]
                    ):
                        return effect
                    raise UnreadableError  # that is over by the time that it resolves
                if LEAVING_EVENTS.intersection(event.events) and event.objects != THIS:
                    effect = with_teams_as_they_were(effect, event.objects, OWN_SUBJECT)
                self.mentions = [one for one in self.mentions if one[0] != OWN_SUBJECT]
                if event.objects in self.plural and not TEAM_EVENTS.issuperset(event.events):
                    effect = swapped(effect, event.objects, OWN_SUBJECT)
                effect = in_order(*map(self.per_object, steps_of(effect)))
                trigger = Triggered(
                    events=event.events, objects=self._by_team(event), script=Script(Mode(effect=effect)), zones=ZONES
                )
                stays = self.scope.kind != "jutsu" and waits_for_own_leaving(event.events, event.objects)
                return as_lasting(trigger, during or (FOR_GOOD if stays else _turn_of(event)))
            case placeholders.Either(options, _, most) if most == ONE:
                return OneOption(tuple(Option(ALWAYS, option) for option in options))
            case placeholders.Divide(among, total, effect):
                return self._divided(among, total, effect)
            case placeholders.PerTarget(effect):
                return _one_by_one(self._targets(0), effect)
            case Look(objects, "seen" | "revealed") if self.pools and not has(objects, Pick):
                self.shown = "hand" if Tagged(ZONE_HAND) in walk(objects) else "cards"
            case By(players, _):
                if isinstance(players, Target | MainTarget) and self._noun(players) != "player":
                    raise UnreadableError
                self.players.append(players)
                self._discarded = None
                if players == PLAYERS:
                    self._after_each_player(node)
        return node

    def _check_kind(self, node: Effect) -> None:
        """An instruction that could do nothing to its object shows that a pronoun has been mistaken."""
        if isinstance(node, Negate | Damage | SetStatus | StandBy):
            objects = node.objects.part if isinstance(node.objects, Noting) else node.objects
            if objects in (THIS, USER) or isinstance(objects, Target | Noted):
                unfit = ("ninja", "client") if isinstance(node, Negate) else ("jutsu", "mission", "client")
                slot = self.slots[objects.slot] if isinstance(objects, Target) else None
                either = slot is not None and (
                    has(slot, AnyOf) or (isinstance(node, Negate) and ON_CHAIN in walk(slot))
                )
                stands_in = objects == THIS and self.scope.kind == "jutsu"
                if isinstance(node, Negate) and objects in (Noted("revealed cards"), Noted("drawn cards")):
                    raise UnreadableError
                if self._noun(objects) in unfit and not either and not stands_in:
                    raise UnreadableError

    def _more(self, least: Amount, most: Amount) -> Filter:
        if isinstance(self._discarded, Noted):
            self._discarded = self.namings.get(self._discarded.name)
        earlier = self._discarded.part if isinstance(self._discarded, Noting) else self._discarded
        if isinstance(earlier, DeckEnd):
            return replace(earlier, count=most if least == most else UpTo(most))
        if type(earlier) is not Pick:
            raise UnreadableError
        return replace(earlier, least=least, most=most)

    def _after_each_player(self, effect: Effect) -> None:
        """A name that was given once for each player holds only the last one's cards."""
        selected = {node.objects for node in walk(effect) if isinstance(node, Look) and node.how == "selected"}
        for noting in (node for node in walk(effect) if isinstance(node, Noting)):
            if noting in selected:
                both = Noted("selected cards")
                self.mentions = [(both if one == Noted(noting.name) else one, noun) for one, noun in self.mentions]
                self.plural.add(both)
            self.lapsed.add(Noted(noting.name))

    def _by_team(self, event: placeholders.Event) -> Filter:
        """A target that is a Team attacks, or wins, once and not once for each of its Ninjas."""
        objects = event.objects
        whole = isinstance(objects, Target) and (
            self.slots[objects.slot].every or has(self.slots[objects.slot], WholeGroup)
        )
        return Teamwise(objects) if whole and TEAM_EVENTS.issuperset(event.events) else objects

    def _area_of(self, objects: Filter) -> str:
        named = Noted(objects.name) if isinstance(objects, Noting) else objects
        if named in self._laid_in:
            return self._laid_in[named]
        cards = self.slots[objects.slot].filter if isinstance(objects, Target) else self._named(named)
        return "play" if self._is_in_play(objects) else placeholders.zone_of(cards)

    def _swap(self, one: Filter, other: Filter) -> Effect:
        areas = [self._area_of(cards).replace("village", "play") for cards in (one, other)]
        self.made.add("moved cards")
        if areas == ["play", "play"]:
            return SwapPlaces(any_of(one, other))
        if "" in areas or areas[0] == areas[1] or areas[1] == "play":
            raise UnreadableError
        if areas[0] != "play":
            return Exchange(one, other, (areas[0], areas[1]))
        if not isinstance(other, Noting) or isinstance(one, Noting) or noun_of(other) != "ninja":
            raise UnreadableError
        enters = JoinTeam(Noted(other.name), TeamOf(one), "same")
        return in_order(Look(other, "selected"), If(Done(), in_order(Move(one, areas[1]), enters)))

    def _is_in_play(self, objects: Filter) -> bool:
        if isinstance(objects, Target):
            return (
                placeholders.zone_of(self.slots[objects.slot].filter) == "play"
                or self.slots[objects.slot].filter == USER
            )
        return objects == USER or (objects == THIS and self.scope.kind == "ninja")

    def _put_back(self, objects: Filter) -> Effect:
        if self.pools and (self.shown or "selected cards" in self.made) and not (self.taken_from and self.shown == ""):
            # Cards that were only shown never left their area, but those of a Deck may be put in any order.
            return Move(all_of(self._it("rest", False), area("deck")), "deck")
        if not self.taken_from and not self.made.isdisjoint(("revealed cards", "seen cards")):
            return NOTHING  # a card that was only shown is still where it was
        if self.taken_from not in ("hand", "chakra", "discard", "play"):
            raise UnreadableError
        return Move(objects, "village" if self.taken_from == "play" else self.taken_from)

    def _new_target(self, slot: Slot) -> Filter:
        if self.static or has(slot, *CHOICES, Noted):
            raise UnreadableError
        self.slots.append(coupled(slot))
        target = Target(len(self.slots) - 1)
        if slot.most != Number(1):
            self.plural.add(target)
        return target

    def _divided(self, among: Filter, total: Amount, effect: Effect) -> Effect:
        """A fixed amount is shared out when the play is declared, and any other on resolution."""
        if self.static:
            raise UnreadableError
        objects = among.part if isinstance(among, Noting) else among
        if not isinstance(total, Number | ChosenX) or has(objects, Noted, MainTarget, PickTeam):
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
        if isinstance(step, By):
            return replace(step, effect=in_order(*map(self.per_object, steps_of(step.effect))))
        for objects in sorted(self.plural, key=str):
            measures = [node for node in walk(step) if isinstance(node, Stat | Coins | Is) and objects in walk(node)]
            measures = [node for node in measures if getattr(node, "operation", "sum") == "sum"]
            naming = [node for node in walk(step) if isinstance(node, Noting) and Noted(node.name) == objects]
            if not measures or isinstance(step, CreateLasting | ForEach | ShareOut):
                continue
            if naming:
                return ForEach(naming[0].part, naming[0].name, placeholders.swapped(step, naming[0], objects))
            if sum(node == objects for node in walk(step)) > len(measures):
                return _one_by_one(objects, step)
        return step


def _is_an_earlier_choice(cards: Filter) -> bool:
    return any(isinstance(part, Noted) for part in getattr(cards, "parts", (cards,)))


def _is_for_several(node: Expression) -> bool:
    return isinstance(node, Pick | Slot) and node.most != ONE and not getattr(node, "every", False)


def _waits_on_any(event: placeholders.Event) -> bool:
    """Say whether an event is about any card of some description."""
    described = isinstance(event.objects, AllOf) and not has(event.objects, Teamwise, placeholders.Subject)
    parts = getattr(event.objects, "parts", ())
    typed = any(isinstance(part, Tagged) and part.tag.startswith("type:") for part in parts) and not any(
        isinstance(part, This | User | placeholders.It | placeholders.TheTarget | placeholders.Mention)
        for part in parts
    )
    arrives = event.events[0].startswith(("is put in play", "is deployed", "moves"))
    return described and (has(event.objects, placeholders.DefaultArea) or (typed and arrives)) and not event.would


def _asks_which_jutsu(later: placeholders.Delayed) -> bool:
    unsaid = later.event.events == ("uses a jutsu",) and not has(later.event, CausedBy)
    return unsaid and placeholders.It("jutsu") in walk(later.effect)


def _chosen_first(condition: Condition, effect: Effect) -> Effect:
    """In "injure 1 Ninja if its Combat is 2 or less", the Ninja is known before it is tested."""
    tested = [node for node in walk(effect) if isinstance(node, Noting) and Noted(node.name) in walk(condition)]
    if not tested:
        return If(condition, effect)
    if tested[1:] or tested[0] not in walk(steps_of(effect.effect if isinstance(effect, May) else effect)[0]):
        raise UnreadableError
    if has(effect, By):
        raise UnreadableError
    return in_order(Look(tested[0], "selected"), If(condition, swapped(effect, tested[0], Noted(tested[0].name))))


def _turn_of(event: placeholders.Event) -> str:
    """Return the turn in which a delayed trigger waits. This one has already started."""
    if "next" not in event.events[0] and event.events != ("starts a turn",):
        return THIS_TURN
    # Any other player's is one of the next two.
    return {YOU: OWN_NEXT_TURN, OPPONENT: OPPONENT_NEXT_TURN, PLAYERS: NEXT_TURN}.get(event.objects, NEXT_TWO_TURNS)


def _likeness(cards: Filter) -> placeholders.Alike | None:
    parts = getattr(placeholders.described(cards), "parts", ())
    return next((part for part in parts if isinstance(part, placeholders.Alike)), None)


def _like_that_card(likeness: placeholders.Alike) -> Filter:
    """Said of one card, or of all, "the same name" is that of a card named before."""
    card, attribute = placeholders.It("card"), likeness.attribute
    if attribute in ("type", "rank", "team"):
        return likeness
    same = Sharing(attribute, card) if attribute in SET_ATTRIBUTES else Measured(attribute, "=", Stat(attribute, card))
    return same if likeness.alike else Not(same)


def _counted(count: Count) -> Amount:
    if (likeness := _likeness(count.objects)) is None:
        return count
    return (MostAlike if likeness.alike else MostUnlike)(likeness.attribute, swapped(count.objects, likeness, ANYTHING))


def _of_own(move: Move) -> Move:
    """A player who is made to give up "1 Ninja" gives up their own."""
    pick = move.objects.part if isinstance(move.objects, placeholders.Mention) else None
    if not isinstance(pick, Pick) or not of_no_area(pick):
        return move
    return swapped(move, pick, replace(pick, among=all_of(pick.among, Belonging("controller", ACTOR))))


def _their(pronoun: placeholders.It) -> Filter:
    return ACTOR if pronoun.noun in ("their", "player") else pronoun


def _one_by_one(objects: Filter, effect: Effect) -> Effect:
    return ForEach(objects, _EACH, placeholders.swapped(effect, objects, Noted(_EACH)))
