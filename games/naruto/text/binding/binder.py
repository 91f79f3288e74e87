"""Bind the sentences of one ability in order, and turn the placeholders for effects into instructions."""

from typing import TypeVar

from msgspec.structs import replace

from .....model.abilities import Mode, Script, Slot
from .....model.amounts import ONE, Amount, ChosenX, Number, Stat
from .....model.conditions import ALWAYS, Condition
from .....model.couplings import WholeGroup
from .....model.effects import NOTHING, Effect, InOrder
from .....model.expressions import Expression, rewrite, walk
from .....model.filters import (
    AnyOf,
    Filter,
    Not,
    Tagged,
    Target,
    all_of,
    any_of,
)
from ...effects.cards import Draw, Exchange, JoinTeam, Look, Move, Negate, TurnOver
from ...effects.choosing import CHOICES, Pick, PickTeam, UpTo
from ...effects.entering import NEW_NINJAS, CreateNinjaCoins
from ...effects.flow import By, ForEach, If, May, OneOption, Option, in_order, steps_of
from ...effects.lasting import CreateLasting
from ...effects.ninjas import SHARER, Damage, SetStatus, ShareOut, StandBy, SwapPlaces
from ...effects.playing import ApplyText, PlayNow
from ...language.abilities import Static, Triggered, waits_for_own_leaving
from ...language.continuous import (
    ContinuousEffect,
    Permission,
    Replacement,
)
from ...language.facts import Coins, Done, InPhase, Is
from ...language.filters import (
    ON_CHAIN,
    OPPONENT,
    PLAYERS,
    THIS,
    USER,
    YOU,
    YOURS,
    DeckEnd,
    MainTarget,
    Noted,
    Noting,
    TeamOf,
    Teamwise,
    area,
    includes_this,
)
from ...language.tags import FACING_UP, ZONE_HAND
from ...language.vocabulary import (
    FOR_GOOD,
    LEAVING_EVENTS,
    NEXT_TIME,
    NEXT_TURN,
    NEXT_TWO_TURNS,
    OPPONENT_NEXT_TURN,
    OWN_NEXT_TURN,
    SUBJECT,
    TEAM_EVENTS,
    THIS_TURN,
    ZONES,
)
from ..lasting import OWN_SUBJECT, as_lasting, left_by, on_resolution, with_teams_as_they_were
from ..phrases.templates import OUTER_AREAS, PILES
from ..phrases.things.references import slot_for
from . import placeholders
from .antecedents import Scope, noun_of
from .placeholders import UnreadableError, has, swapped
from .references import ReferenceBinder

T = TypeVar("T")
_NEXT_TURNS: dict[Filter, str] = {YOU: OWN_NEXT_TURN, OPPONENT: OPPONENT_NEXT_TURN}
_EACH = "one in turn"


class Binder(ReferenceBinder):
    _selections = 0

    _discarded: Filter | None = None  # what was last discarded, if "an additional card" can come from the same place
    taken_from = ""  # the area that cards were last moved from

    def __init__(self, scope: Scope, static: bool = False) -> None:
        super().__init__(scope, static)
        self._laid_in: dict[Filter, str] = {}  # where named cards have been moved to
        self._outside: list[tuple[bool, list[tuple[Filter, str]]]] = []
        self._played: set[Filter] = set()
        self._branches: list[tuple[list[tuple[Filter, str]], list[Filter]]] = []

    def bind(self, tree: T) -> T:
        return rewrite(self._arranged(tree), self._node)

    def _node(self, node: Expression) -> Expression:
        bound = self._reference(node)
        if isinstance(bound, TeamOf) and self._was_never_in_play(bound.ninjas):
            raise UnreadableError  # it has no Team, so a pronoun has been mistaken
        return self._effect(bound) if isinstance(bound, Effect) else bound

    def _effect(self, node: Effect) -> Effect:
        self._check_kind(node)
        self._follow(node)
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
            case placeholders.Continuous(Replacement(objects) as rule, during) if (
                objects in self.plural and not self.static
            ):
                # Of several targets, it is about the one to which the event would happen.
                rule = replace(rule, effect=swapped(rule.effect, objects, Noted(SUBJECT)))
                return self._left_behind(rule, during or THIS_TURN)
            case placeholders.Continuous(continuous, during) if not self.static:
                return self._left_behind(continuous, during or THIS_TURN)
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
            case TurnOver(Noting(_, Pick() as pick) | (Pick() as pick), up):
                return swapped(node, pick, _still_to_turn(pick, up))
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
                if event.objects in self.plural and not self._befalls_a_team(event):
                    effect = swapped(effect, event.objects, OWN_SUBJECT)
                elif isinstance(teams := getattr(event.objects, "teams", None), TeamOf) and teams.ninjas in self.plural:
                    effect = swapped(effect, teams, TeamOf(OWN_SUBJECT))  # the one of those Teams that it happened to
                effect = in_order(*map(self.per_object, steps_of(effect)))
                trigger = Triggered(
                    events=event.events, objects=self._by_team(event), script=Script(Mode(effect=effect)), zones=ZONES
                )
                stays = self.scope.kind != "jutsu" and waits_for_own_leaving(event.events, event.objects)
                if not (during or stays) and event.events == ("ends a turn",) and event.objects in _NEXT_TURNS:
                    later = as_lasting(trigger, _NEXT_TURNS[event.objects])
                    return If(InPhase(event.objects), as_lasting(trigger, THIS_TURN), later)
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

    def _follow(self, node: Effect) -> None:
        """Keep track of the named cards that are out of play."""
        objects = getattr(node, "objects", None)
        if objects is None:
            return
        named = Noted(objects.name) if isinstance(objects, Noting) else objects
        if isinstance(node, Move) and node.zone in PILES:
            if isinstance(objects, Noting) or named == THIS:
                self.gone.add(named)
            if node.zone == "discard":
                self.gone.add(Noted("discarded cards"))
        elif isinstance(node, Look) and node.how != "selected" and placeholders.zone_of(objects) in PILES:
            self.gone.add(named)
        elif isinstance(node, Move | JoinTeam):
            self.gone.discard(named)

    def _was_never_in_play(self, cards: Filter) -> bool:
        origin = placeholders.zone_of(self._named(cards))
        return origin in PILES and self._laid_in.get(cards) in PILES

    def _left_behind(self, continuous: ContinuousEffect, during: str) -> Effect:
        effect, subject = on_resolution(continuous, during), continuous.objects
        if isinstance(subject, Noting) and subject not in walk(effect):
            # A rule about all of some description names no cards, so a later pronoun means the description.
            self.mentions = [(subject.part if one == Noted(subject.name) else one, noun) for one, noun in self.mentions]
        return effect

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

    def _befalls_a_team(self, event: placeholders.Event) -> bool:
        chosen_as_one = has(self._named(event.objects), PickTeam, TeamOf) or self._by_team(event) != event.objects
        return chosen_as_one and TEAM_EVENTS.issuperset(event.events)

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


def _still_to_turn(pick: Pick, up: bool) -> Pick:
    """Only a card that faces the other way can be turned."""
    face_up, parts = Tagged(FACING_UP), getattr(pick.among, "parts", ())
    before, after = (Not(face_up), face_up) if up else (face_up, Not(face_up))
    if after in parts:
        raise UnreadableError  # a pronoun has been mistaken
    return pick if before in parts else replace(pick, among=all_of(pick.among, before))


def _is_an_earlier_choice(cards: Filter) -> bool:
    return any(isinstance(part, Noted) for part in getattr(cards, "parts", (cards,)))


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
    return (_NEXT_TURNS | {PLAYERS: NEXT_TURN}).get(event.objects, NEXT_TWO_TURNS)


def _one_by_one(objects: Filter, effect: Effect) -> Effect:
    return ForEach(objects, _EACH, placeholders.swapped(effect, objects, Noted(_EACH)))
