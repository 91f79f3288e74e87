"""The steps that instructions and payments are made of: Damage, status, coins, negation and moving cards."""

from collections.abc import Mapping

from msgspec.structs import replace

from ....model import edits
from ....model.bits import mask_of, members
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.position import STACK
from ....model.records import EMPTY
from ....solver.contract.execution import Listed
from ..language.battles import READS_FORMER_TEAMS
from ..language.continuous import Prohibition, Replacement
from ..language.costs import ActionCost
from ..language.facts import AmountDue, coins_of_kind
from ..language.filters import Among, Noted, Sharing, area
from ..language.tags import (
    MARK_CANNOT_BE_HEALED,
    MARK_CANNOT_ENTER_PLAY,
    MARK_ENTERS_INJURED,
    MARK_ENTERS_WITH_COINS,
    MARK_ONLY_DEPLOYED,
    STATUS_INJURED,
    TRAIT_PERMANENT_X,
    TRAIT_PLATOON,
    ZONE_DECK,
    ZONE_PLAY,
)
from ..language.vocabulary import AREA_NAMES, DURATION_COIN, OPPONENTS_MOVES, PLAY_AREAS, SET_ASIDE
from ..state import moves
from ..state.board import applications, board_of
from ..state.keys import (
    ARRIVED,
    ATTACHED_TO,
    COINS,
    FORMER_TEAM,
    IS_INJURED,
    NAMED,
    NOTES,
    TEAM,
    TOKEN_FACE,
    TURN_MARKER,
)
from ..state.teams import with_battled, with_team_named
from .copying import CopyingExecution

# The name under which later text finds the cards that were sent to an area.
_SENT = {"discard": "discarded cards", "removed": "removed cards"}


class NarutoExecution(CopyingExecution):
    terms: tuple[str, ...] = ()  # on which the instruction under way puts cards in play
    # What text has made of the battle being settled: a Team's new result, and who is spared the Damage
    amended = ""
    unhurt = 0

    def count_up(self, player: int, key: str, amount: int) -> bool:
        """Add to one of a player's numbers, and say whether it changed."""
        if key == TURN_MARKER and not self.unprotected("moving the Turn Marker", 1 << player):
            return False
        before = self.position.pieces[player].state.get(key, 0)
        after = max(before + amount, 0)
        self.change(player, {key: after})
        if after != before:
            self.report(key, player, f"now has {key.replace('_', ' ')} {after}")
        return bool(after != before)

    def add_coins(self, index: int, kind: str, count: int) -> None:
        coins = self.position.pieces[index].state.get(COINS, EMPTY)
        counts_down = bool(self.having(TRAIT_PERMANENT_X, 1 << index))
        kind = DURATION_COIN if counts_down and kind == "Plain" else kind
        kind = next(iter(coins_of_kind(coins, kind)), kind)
        self.change(index, {COINS: coins.merged({kind: coins.get(kind, 0) + count})})
        if count:
            self.report("coins", index, f"{'gets' if count > 0 else 'loses'} {abs(count)} {kind} coin(s)")
            for coins_named in ("coins", f"{kind.title()} coins"):
                self.fire(f"{'gets' if count > 0 else 'loses'} {coins_named}", 1 << index, abs(count))
        if count < 0 and counts_down and kind.title() == DURATION_COIN and not coins[kind] + count:
            self.send(1 << index, "chakra")

    def set_status(self, ninjas: int, injured: bool) -> int:
        self.board.require_known("status", ninjas)
        if injured:
            ninjas = self.unreplaced("injured", self.unprotected("injured", ninjas))
        else:
            ninjas = self.unprotected("healed", ninjas & ~self.having(MARK_CANNOT_BE_HEALED, ninjas))
            ninjas = self.unreplaced("healed", ninjas)
        for index in self.by_id(ninjas):
            self.change(index, {IS_INJURED: injured})
            self.report("injure" if injured else "heal", index, "is injured" if injured else "is healed")
        self.note("injured cards" if injured else "healed cards", ninjas)
        self.fire("is injured" if injured else "is healed", ninjas)
        return ninjas

    def damage(self, ninjas: int, amount: int) -> int:
        return self.damage_each(dict.fromkeys(members(ninjas), amount)) if amount > 0 else 0

    def damage_each(self, given: Mapping[int, int], firm: int = 0) -> int:
        """Give each of some Ninjas its own amount of Damage, all at once. That of the `firm` cannot be reduced."""
        ninjas = 0
        # A Ninja whose text replaces Damage goes last, so that the text still holds for the others.
        speakers = {one.source for one in board_of(self).statics.get(Replacement, ())}
        for index in sorted(self.by_id(self.unprotected("damaged", mask_of(given))), key=speakers.__contains__):
            self.bind("#that many", given[index])
            ninjas |= self.unreplaced("damaged", 1 << index)
        self.bind("#that many", max(given.values(), default=0))
        amounts = {index: self.adjusted("hurt", index, given[index]) for index in self.by_id(ninjas)}
        for index in members(ninjas if "unreduced" in self.terms else ninjas & firm):
            amounts[index] = max(amounts[index], given[index])
        ninjas = self.having(ZONE_PLAY, mask_of(index for index in amounts if amounts[index]))
        for index in self.by_id(ninjas):
            self.report("damage", index, f"receives {amounts[index]} Damage")
        hurt = self.having(STATUS_INJURED, ninjas)
        lethal = hurt | mask_of(index for index in members(ninjas) if amounts[index] > 1)
        lethal = self.unprotected("killed", lethal)
        self.fire("is injured by damage", self.set_status(ninjas & ~hurt & ~lethal, injured=True))
        for amount in sorted(set(amounts.values())):
            self.fire("receives damage", mask_of(i for i in members(ninjas) if amounts[i] == amount), amount)
        self.send(lethal, "discard", by_damage=True)
        return ninjas

    def adjusted(self, event: str, index: int, amount: int) -> int:
        """Return how much Damage a Ninja, or how many cards a player, gets once replacements have had their say."""
        for continuous, application in self.replacements(event, index, amount) if amount > 0 else ():
            with self.on_behalf_of(application, index, amount):
                continuous.effect.perform(self)
                amount = AmountDue().evaluate(self)
            if not amount:
                break
        return amount

    def negate(self, plays: int) -> int:
        negated = self.unreplaced("negated", self.unprotected("negated", self.affected(plays)))
        self.spared |= plays & ~negated
        self.negated |= negated
        self.fire("is negated", negated)
        for index in self.by_id(negated):
            self.report("negate", index, "is negated")
            self.put(index, "chakra")
        return negated

    def send(
        self,
        objects: int,
        zone: str,
        side: int | None = None,
        bottom: bool = False,
        injured: bool = False,
        by_damage: bool = False,
    ) -> int:
        """Move cards to an area, heeding protections and replacements, and return those that went."""
        objects &= ~0b11
        self.note("handled cards", objects)
        if zone in PLAY_AREAS:
            return self._bring(objects, side, injured)
        objects = self.unprotected(f"moved to {zone}", objects)
        leaving = self.having(ZONE_PLAY, objects)
        objects &= ~leaving
        leaving = self.unreplaced("removed", self.unprotected("removed", leaving))
        leaving = self.unreplaced("killed", leaving) if by_damage else leaving
        if zone == "discard":
            leaving, objects = self.unreplaced("discarded", leaving), self.unreplaced("discarded", objects)
        elif zone == "removed":
            leaving, objects = (
                self.unreplaced("removed from the game", leaving),
                self.unreplaced("removed from the game", objects),
            )
        else:
            leaving, objects = (self.unreplaced(f"moved to {zone}", cards) for cards in (leaving, objects))
        self.board.require_known("moving", objects)
        self.fire("leaves play", leaving)
        self.fire(f"leaves play for {zone}", leaving)
        self.fire("is discarded", leaving if zone == "discard" else 0)
        self.fire("is discarded by damage", leaving if by_damage else 0)
        objects |= leaving
        self._remember(objects)
        moving = objects if zone in ("deck", "rewards") else objects & ~self.having(f"zone:{zone}", objects)
        order = self.arrange(self.actor, "order", moving) if zone == "deck" else self.by_id(moving)
        self.put_all(order, zone, side if zone == "rewards" else None, bottom)
        self.note(_SENT.get(zone, "moved cards"), objects)
        if zone == "removed":
            self.keep_note(SET_ASIDE, objects)
        self.note(OPPONENTS_MOVES, objects if self.actor != self.controller else 0)
        return objects

    def send_unnoted(self, objects: int, zone: str, side: int | None = None) -> int:
        """Move cards that are drawn, won or paid. Later text does not count those as moved or discarded."""
        name = _SENT.get(zone, "moved cards")
        before, sent = self.bound.get(name), self.send(objects, zone, side)
        self.bind(name, before)
        return sent

    def keep_note(self, name: str, cards: int) -> None:
        """Let a card in play remember what it removed from the game or selected, if its other text will ask."""
        source, roster = self.position.pieces[self.source], self.position.roster
        if source.zone in PLAY_AREAS and Noted(name) in walk(board_of(self).reading(self.source).abilities):
            notes = source.state.get(NOTES, EMPTY)
            cards |= roster.mask(notes.get(name, ()))
            self.change(self.source, {NOTES: notes.merged({name: roster.names(cards)})})

    def put_all(self, cards: list[int], zone: str, side: int | None = None, bottom: bool = False) -> None:
        """Move cards, top first, to an area outside play, and fire what waits for that."""
        origins: dict[str, int] = {}
        for index in cards if bottom or zone != "deck" else cards[::-1]:
            origin = self.position.pieces[index].zone
            origin = "play" if origin in PLAY_AREAS else origin
            origins[origin] = origins.get(origin, 0) | 1 << index
            self.put(index, zone, side, first=zone == "deck" and not bottom)
        arrived = mask_of(index for index in cards if self.position.pieces[index].zone == zone)
        self.announce(arrived, zone, origins)
        self.fire("moves to the bottom of a deck", arrived if bottom else 0)

    def announce(self, arrived: int, zone: str, origins: Mapping[str, int]) -> None:
        self.fire("moves", arrived)
        self.fire(f"moves to {zone}", arrived & ~origins.get(zone, 0))
        for origin, cards in origins.items():
            self.fire(f"moves from {origin} to {zone}", arrived & cards)

    def put(self, index: int, zone: str, side: int | None = None, first: bool = False) -> None:
        """Move one card, whatever any text says."""
        piece = self.position.pieces[index]
        self._remember(1 << index)
        if moves.is_effect(piece):
            self.ceased |= 1 << index
            return
        zone = moves.destination(piece, zone)
        controller = None if side is None else self.position.players[side]
        self.position = moves.relocate(self.position, piece, zone, controller, first)
        self.report("move", index, f"goes to {self.position.pieces[index].controller}'s {AREA_NAMES[zone]}")

    def _remember(self, objects: int) -> None:
        for index in members(objects):
            piece = self.position.pieces[index]
            if index not in self.last_known and (piece.zone == STACK or piece.zone in PLAY_AREAS):
                self.last_known[index] = self.board.characteristics[index].values
                if piece.zone != STACK:
                    self.last_places[index] = piece

    def _bring(self, objects: int, side: int | None, injured: bool) -> int:
        brought = 0
        for index in self.by_id(objects):
            owner = self.position.roster.index[self.position.pieces[index].owner]
            arrives, to = not self.having(ZONE_PLAY, 1 << index), owner if side is None else side
            piece = self.position.pieces[index]
            if piece.zone == "battlefield" and piece.controller == self.position.players[to]:
                if not self.unprotected("withdrawn", 1 << index):
                    continue
                self.position = with_battled(self.position, 1 << index)
                self.fire("stands by", 1 << index)
            if self._enter(index, "village", to):
                self.change(
                    index, {TEAM: None, IS_INJURED: True} if injured or "injured" in self.terms else {TEAM: None}
                )
                self._arrive(arrives << index)
                brought |= 1 << index
        self.note("moved cards", brought)
        return brought

    def _arrive(self, cards: int) -> None:
        self.fire("is put in play", cards)
        self.fire("is deployed" if "deployed" in self.terms else "is put in play undeployed", cards)

    def _enter(self, index: int, zone: str, side: int, first: bool = False) -> bool:
        """Move a card into play or within it, unless that player already has one of its name."""
        piece, board = self.position.pieces[index], board_of(self)
        if moves.is_effect(piece) or ("any name" not in self.terms and board.namesakes(index, side)):
            return False
        if piece.zone not in PLAY_AREAS and not _admitted(self, index, side):
            return False
        board.require_known("entering", 1 << index)
        if piece.zone not in (STACK, *PLAY_AREAS) and not self.enters(index, "deployed" in self.terms):
            return False
        self.note_team(index)
        self.put(index, zone, side, first)
        if piece.zone not in PLAY_AREAS:
            self.last_known.pop(index, None)
            coins = None if TOKEN_FACE in piece.state else board.reading(index).entering_coins
            self.change(index, {ARRIVED: True, COINS: coins, IS_INJURED: "injured" in self.terms})
            self.enter_as_marked(index)
            self.fire(f"is put in play from {piece.zone}", 1 << index)
        return True

    def enters(self, index: int, deployed: bool) -> bool:
        """Carry out whatever replaces a card's entry into play, and say whether it still enters."""
        card = self.unreplaced("put in play", 1 << index)
        return bool(self.unreplaced("deployed" if deployed else "put in play undeployed", card))

    def take_place(self, index: int, gone: int) -> int:
        """Put a Ninja where one that this resolution took out of play was, even if that was alone in its Team."""
        place, arrives = self.last_places.get(gone), not self.having(ZONE_PLAY, 1 << index)
        if place is None or not self._enter(index, place.zone, self.position.roster.index[place.controller]):
            return 0
        piece = self.position.pieces[index]
        state = piece.state.merged({TEAM: place.state.get(TEAM)})
        self.position = edits.put(self.position, replace(piece, state=state, order=place.order))
        self.note("moved cards", 1 << index)
        self.note("handled cards", 1 << index)
        self._arrive(arrives << index)
        return 1 << index

    def enter_as_marked(self, index: int) -> None:
        if self.having(MARK_ENTERS_INJURED, 1 << index):
            self.change(index, {IS_INJURED: True})
        if self.having(MARK_ENTERS_WITH_COINS, 1 << index):
            for tag in sorted(self.board.characteristics[index].tags):
                if tag.startswith(f"{MARK_ENTERS_WITH_COINS}, "):
                    count, kind = tag.partition(", ")[2].split(" ", 1)
                    self.add_coins(index, kind, int(count))

    def join(self, index: int, teammate: int, head: bool) -> int:
        """Put a Ninja in another's Team. Return it as a bitset, or 0 if it cannot go there."""
        mate, arrives = self.position.pieces[teammate], not self.having(ZONE_PLAY, 1 << index)
        displaced = (
            self.board.tags[f"team:{self.board.value('team', teammate)}"] if head and mate.zone == "battlefield" else 0
        )
        if not self.can_reposition(displaced | (not arrives) << index):
            return 0
        if mate.zone not in PLAY_AREAS or not self._enter(
            index, mate.zone, self.position.roster.index[mate.controller], head
        ):
            return 0
        self.last_known.pop(index, None)
        self.position, team = with_team_named(self.position, teammate)
        self.change(index, {TEAM: team})
        self.note("moved cards", 1 << index)
        self.note("handled cards", 1 << index)
        self._arrive(arrives << index)
        return 1 << index

    def can_reposition(self, ninjas: int) -> bool:
        return self.unprotected("repositioned", ninjas) == ninjas

    def note_team(self, index: int) -> None:
        """Let a Ninja that an effect is moving remember where it stood, if any text will ask."""
        if READS_FORMER_TEAMS in self._mentioned and (name := self.board.characteristics[index].values.get("team")):
            team = [self.position.roster.ids[mate] for mate in self.board.in_order(self.board.tags[f"team:{name}"])]
            piece = self.position.pieces[index]
            at = team.index(piece.id)
            place = {"controller": piece.controller, "ahead": tuple(team[:at]), "behind": tuple(team[at + 1 :])}
            self.change(index, {FORMER_TEAM: EMPTY.merged(place)})

    def withdraw(self, index: int, with_team: bool = False) -> None:
        self.note_team(index)
        if self.position.pieces[index].zone == "battlefield":
            self.position = with_battled(self.position, 1 << index)
            self.fire("stands by", 1 << index)  # while it is still in its Team
            self.put(index, "village")
        if not with_team:
            self.change(index, {TEAM: None})

    def announce_play(self, index: int, user: int, targets: int) -> None:
        """Fire what waits for a play that an effect has made, as that play's own doing."""
        own = self.source, self.user, self.resolving
        self.source, self.user, self.resolving = index, user, False
        self.fire("is played", 1 << index)
        self.fire("uses a jutsu", 1 << user if user >= 0 else 0)
        self.fire("is targeted", targets)
        self.source, self.user, self.resolving = own

    def attach(self, host: int) -> bool:
        if self.position.pieces[self.source].zone not in (STACK, *PLAY_AREAS):
            return False
        self.stay_in_play()
        self.change(self.source, {ATTACHED_TO: self.position.roster.ids[host]})
        self.report("attach", self.source, f"is attached to {self.board.label(host)}")
        self.fire("is attached", 1 << self.source)
        return True

    def stay_in_play(self) -> None:
        """Put the resolving card in its controller's Village, where it remembers its targets."""
        if self.position.pieces[self.source].zone == STACK:
            names = self.position.roster.names
            targets = {f"target {number}": names(slot) for number, slot in enumerate(self.targets, 1)}
            targets["user"] = names(1 << self.user) if self.user >= 0 else ()
            self._enter(self.source, "village", self.controller)
            self.change(self.source, {NOTES: EMPTY.merged(targets), NAMED: self.bound.get("named")})
            self.fire("is put in play", 1 << self.source)

    def arrange(self, player: int, kind: str, cards: int) -> list[int]:
        """Ask for the order of some cards, top first, one card at a time. The default keeps the order they have."""
        roster = self.position.roster
        in_decks = self.having(ZONE_DECK, cards)
        left = [roster.ids[index] for index in self.by_id(cards & ~in_decks) + self.board.in_order(in_decks)]
        ordered = []
        while left:
            ordered.append(self.choose(player, kind, "Which card comes next from the top?", Listed(tuple(left))))
            left.remove(ordered[-1])
        return [roster.index[id] for id in ordered]

    def stack_deck(self, order: list[int]) -> None:
        for index in order:
            piece = self.position.pieces[index]
            self.position = edits.place(self.position, piece, "deck", piece.controller, piece.state)


def _admitted(run: NarutoExecution, index: int, side: int) -> bool:
    """Say whether a card can enter play, and pay for it. No source says whether it must then pay a Sacrifice."""
    card = 1 << index
    if run.having(MARK_ONLY_DEPLOYED, card) and "deployed" not in run.terms:
        return False
    if run.having(MARK_CANNOT_ENTER_PLAY, card) or not run.unprotected("put in play", card):
        return False
    if TOKEN_FACE in run.position.pieces[index].state:
        return True
    if run.having(TRAIT_PLATOON, card):
        return False
    reading = board_of(run).reading(index)
    if reading.face.kind in ("ninja", "client"):
        action_costs = [str(part) for part in reading.spell.costs[0].cost if isinstance(part, ActionCost)]
        action_costs = [
            action_cost
            for action_cost in action_costs
            if not ("no sacrifice" in run.terms and action_cost.startswith("Sacrifice"))
        ]
        if reading.spell.unread or action_costs:
            raise NotUnderstoodError(
                f"putting a card in play by an effect despite {reading.spell.unread or action_costs[0]}"
            )
    return not ("deployed" in run.terms and _forbidden(run, card)) and costs_met(run, index, side)


def _forbidden(run: NarutoExecution, card: int) -> bool:
    run.board.require_known("forbidding deploy", card)
    return any("deploy" in continuous.actions for continuous, _ in applications(run, Prohibition, card))


def costs_met(run: NarutoExecution, index: int, side: int) -> bool:
    due = {cost: run.value(cost, index) or 0 for cost in ("entrance", "hand_cost") if f"with {cost}" in run.terms}
    if due.get("entrance", 0) > (run.value(TURN_MARKER, side) or 0):
        return False
    if count := due.get("hand_cost"):
        hand = area("hand", Among(1 << side)).find(run) & ~(1 << index)
        sharing = Sharing("symbol", Among(1 << index)).select(run, hand)
        if sharing.bit_count() < count:
            return False
        prompt = f"Pay the hand cost of {run.board.label(index)}"
        run.put_all(run.by_id(run.choose_objects(side, "objects", prompt, sharing, count, count)), "chakra")
    return True
