"""The steps that instructions and payments are made of: Damage, status, coins, negation and moving cards."""

from collections.abc import Mapping

from msgspec.structs import replace

from ....model import edits
from ....model.bits import mask_of, members
from ....model.expressions import walk
from ....model.position import STACK
from ....model.records import EMPTY
from ....solver.contract.execution import Listed
from ..language.facts import THAT_MANY, coins_of_kind
from ..language.filters import Noted
from ..language.vocabulary import AREA_NAMES, OPPONENTS_MOVES, PLAY_AREAS, SET_ASIDE
from ..state import moves
from ..state.board import board_of
from .admitting import admitted
from .copying import Copying

# The name under which later text finds the cards that were sent to an area.
_SENT = {"discard": "discarded cards", "removed": "removed cards"}


class NarutoExecution(Copying):
    terms: tuple[str, ...] = ()  # on which the instruction under way puts cards in play

    def count_up(self, player: int, key: str, amount: int) -> bool:
        """Add to one of a player's numbers, and say whether it changed."""
        before = self.position.pieces[player].state.get(key, 0)
        after = max(before + amount, 0)
        self.change(player, {key: after})
        if after != before:
            self.report(key, player, f"now has {key.replace('_', ' ')} {after}")
        return bool(after != before)

    def add_coins(self, index: int, kind: str, count: int) -> None:
        coins = self.position.pieces[index].state.get("coins", EMPTY)
        kind = next(iter(coins_of_kind(coins, kind)), kind)
        self.change(index, {"coins": coins.merged({kind: coins.get(kind, 0) + count})})
        if count:
            self.report("coins", index, f"{'gets' if count > 0 else 'loses'} {abs(count)} {kind} coin(s)")
            self.happen("gets coins" if count > 0 else "loses coins", 1 << index, abs(count))

    def set_status(self, ninjas: int, injured: bool) -> int:
        self.board.require_known("status", ninjas)
        if injured:
            ninjas = self.unreplaced("injured", self.unshielded("injured", ninjas))
        else:
            ninjas &= ~self.having("mark:cannot be healed", ninjas)
        for index in self.by_id(ninjas):
            self.change(index, {"injured": injured})
            self.report("injure" if injured else "heal", index, "is injured" if injured else "is healed")
        self.note("injured cards" if injured else "healed cards", ninjas)
        self.happen("is injured" if injured else "is healed", ninjas)
        return ninjas

    def damage(self, ninjas: int, amount: int) -> int:
        if amount <= 0:
            return 0
        self.bind("#that many", amount)
        ninjas = self.unreplaced("damaged", self.unshielded("damaged", ninjas))
        amounts = {index: self.adjusted("hurt", index, amount) for index in self.by_id(ninjas)}
        ninjas = self.having("zone:play", mask_of(index for index in amounts if amounts[index]))
        for index in self.by_id(ninjas):
            self.report("damage", index, f"receives {amounts[index]} Damage")
        hurt = self.having("status:injured", ninjas)
        lethal = hurt | mask_of(index for index in members(ninjas) if amounts[index] > 1)
        lethal = self.unshielded("killed", lethal)
        self.happen("is injured by damage", self.set_status(ninjas & ~hurt & ~lethal, injured=True))
        for given in sorted(set(amounts.values())):
            self.happen("receives damage", mask_of(i for i in members(ninjas) if amounts[i] == given), given)
        self.send(lethal, "discard", by_damage=True)
        return ninjas

    def adjusted(self, event: str, index: int, amount: int) -> int:
        """Return how much Damage a Ninja, or how many cards a player, gets once replacements have had their say."""
        for law, ruling in self.replacements(event, index) if amount > 0 else ():
            with self.speaking_for(ruling, index, amount):
                law.effect.perform(self)
                amount = THAT_MANY.evaluate(self)
            if not amount:
                break
        return amount

    def negate(self, plays: int) -> int:
        negated = self.unshielded("negated", self.affected(plays))
        self.spared |= plays & ~negated
        self.negated |= negated
        self.happen("is negated", negated)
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
        """Move cards to an area, heeding shields and replacements, and return those that went."""
        objects &= ~0b11
        self.note("handled cards", objects)
        if zone in PLAY_AREAS:
            return self._bring(objects, side, injured)
        objects = self.unshielded(f"moved to {zone}", objects)
        leaving = self.having("zone:play", objects)
        objects &= ~leaving
        leaving = self.unreplaced("removed", self.unshielded("removed", leaving))
        if zone == "discard":
            leaving, objects = self.unreplaced("discarded", leaving), self.unreplaced("discarded", objects)
        elif zone == "removed":
            leaving, objects = (
                self.unreplaced("removed from the game", leaving),
                self.unreplaced("removed from the game", objects),
            )
        self.board.require_known("moving", objects)
        self.happen("leaves play", leaving)
        self.happen("is discarded", leaving if zone == "discard" else 0)
        self.happen("is discarded by damage", leaving if by_damage else 0)
        objects |= leaving
        self._remember(objects)
        moving = objects if zone in ("deck", "rewards") else objects & ~self.having(f"zone:{zone}", objects)
        order = self.arrange(self.actor, "order", moving) if zone == "deck" else self.by_id(moving)
        self.put_all(order, zone, side if zone == "rewards" else None, bottom)
        self.note(_SENT.get(zone, "moved cards"), objects)
        if zone == "removed":
            self._set_aside(objects)
        self.note(OPPONENTS_MOVES, objects if self.actor != self.controller else 0)
        return objects

    def _set_aside(self, cards: int) -> None:
        """Let a card in play remember what it removed from the game, if its other text will ask."""
        source, roster = self.position.pieces[self.source], self.position.roster
        if source.zone in PLAY_AREAS and Noted(SET_ASIDE) in walk(board_of(self).reading(self.source).abilities):
            notes = source.state.get("notes", EMPTY)
            cards |= roster.mask(notes.get(SET_ASIDE, ()))
            self.change(self.source, {"notes": notes.merged({SET_ASIDE: roster.names(cards)})})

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
        self.happen("moves to the bottom of a deck", arrived if bottom else 0)

    def announce(self, arrived: int, zone: str, origins: Mapping[str, int]) -> None:
        self.happen("moves", arrived)
        self.happen(f"moves to {zone}", arrived & ~origins.get(zone, 0))
        for origin, cards in origins.items():
            self.happen(f"moves from {origin} to {zone}", arrived & cards)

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
        characteristics = self.board.characteristics
        for index in members(self.having("zone:play", objects) | self.having(f"zone:{STACK}", objects)):
            self.last_known.setdefault(index, characteristics[index].values)

    def _bring(self, objects: int, side: int | None, injured: bool) -> int:
        brought = 0
        for index in self.by_id(objects):
            owner = self.position.roster.index[self.position.pieces[index].owner]
            arrives = not self.having("zone:play", 1 << index)
            if self._enter(index, "village", owner if side is None else side):
                self.change(index, {"team": None, "injured": True} if injured else {"team": None})
                self._arrive(arrives << index)
                brought |= 1 << index
        self.note("moved cards", brought)
        return brought

    def _arrive(self, cards: int) -> None:
        self.happen("is put in play", cards)
        self.happen("is deployed" if "deployed" in self.terms else "is put in play undeployed", cards)

    def _enter(self, index: int, zone: str, side: int, first: bool = False) -> bool:
        """Move a card into play or within it, unless that player already has one of its name."""
        piece, board = self.position.pieces[index], board_of(self)
        if moves.is_effect(piece) or ("any name" not in self.terms and board.namesakes(index, side)):
            return False
        if piece.zone not in PLAY_AREAS and not admitted(self, index, side):
            return False
        board.require_known("entering", 1 << index)
        self.put(index, zone, side, first)
        if piece.zone not in PLAY_AREAS:
            self.last_known.pop(index, None)
            coins = None if "guise" in piece.state else board.reading(index).entering_coins
            self.change(index, {"arrived": True, "coins": coins, "injured": "injured" in self.terms})
            self.enter_injured(index)
        return True

    def enter_injured(self, index: int) -> None:
        if self.having("mark:enters injured", 1 << index):
            self.change(index, {"injured": True})

    def join(self, index: int, teammate: int, head: bool) -> int:
        """Put a Ninja in another's Team. Return it as a bitset, or 0 if it cannot go there."""
        mate, arrives = self.position.pieces[teammate], not self.having("zone:play", 1 << index)
        team = mate.state.get("team") or f"{mate.id}-team"
        if mate.zone not in PLAY_AREAS or not self._enter(
            index, mate.zone, self.position.roster.index[mate.controller], head
        ):
            return 0
        self.last_known.pop(index, None)
        self.change(teammate, {"team": team})
        self.change(index, {"team": team})
        self.note("moved cards", 1 << index)
        self.note("handled cards", 1 << index)
        self._arrive(arrives << index)
        return 1 << index

    def swap_places(self, one: int, other: int) -> None:
        """Give each of two Ninjas the area, the Team and the position of the other."""
        pieces = self.position.pieces
        for index, place in ((one, pieces[other]), (other, pieces[one])):
            if pieces[index].zone != place.zone:
                self.put(index, place.zone)
            piece = self.position.pieces[index]
            state = piece.state.merged({"team": place.state.get("team")})
            self.position = edits.put(self.position, replace(piece, state=state, order=place.order))
            self.report("move", index, f"takes the place of {place.id}")
            self.happen("stands by", (pieces[index].zone != place.zone == "village") << index)

    def withdraw(self, index: int) -> None:
        if self.position.pieces[index].zone == "battlefield":
            self.put(index, "village")
            self.happen("stands by", 1 << index)
        self.change(index, {"team": None})

    def attach(self, host: int) -> bool:
        if self.position.pieces[self.source].zone not in (STACK, *PLAY_AREAS):
            return False
        self.stay_in_play()
        self.change(self.source, {"attached_to": self.position.roster.ids[host]})
        self.report("attach", self.source, f"is attached to {self.board.label(host)}")
        return True

    def stay_in_play(self) -> None:
        """Put the resolving card in its controller's Village, where it remembers its targets."""
        if self.position.pieces[self.source].zone == STACK:
            names = self.position.roster.names
            targets = {f"target {number}": names(slot) for number, slot in enumerate(self.targets, 1)}
            targets["user"] = names(1 << self.user) if self.user >= 0 else ()
            self._enter(self.source, "village", self.controller)
            self.change(self.source, {"notes": EMPTY.merged(targets), "named": self.bound.get("named")})
            self.happen("is put in play", 1 << self.source)

    def arrange(self, player: int, kind: str, cards: int) -> list[int]:
        """Ask for the order of some cards, top first, one card at a time. The default keeps the order they have."""
        roster = self.position.roster
        in_decks = self.having("zone:deck", cards)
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
