"""A resolution or a payment in progress, and the steps that its instructions are made of."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ...model import edits
from ...model.abilities import Script
from ...model.bits import members
from ...model.expressions import Expression, walk
from ...model.filters import Filter
from ...model.position import STACK, Piece, Position
from ...model.records import EMPTY, Record
from ...solver.running import Chooser, Listed, Run
from . import moves, triggers
from .board import Ruling, board_of, recall, rulings
from .declaring.shields import shielded
from .effects.choosing import Pick
from .language.abilities import Ability, Static
from .language.facts import coins_of_kind
from .language.filters import Noted, Noting
from .language.laws import Instead
from .vocabulary import AREA_NAMES, PLAY_AREAS, SUBJECT

# The name under which later text finds the cards that were sent to an area.
_SENT = {"discard": "discarded cards", "removed": "removed cards"}


class NarutoRun(Run):
    script = Script()
    fell_short = False  # the instruction under way found fewer objects than it asked for

    def __init__(self, position: Position, entry: Piece, chooser: Chooser | None = None) -> None:
        super().__init__(position, entry, chooser)
        self.bound = recall(entry.state, position.roster).merged(
            {"#coins removed": entry.state.get("coins_paid"), "#ability": entry.state.get("ability")}
        )
        self.text_of: str = entry.state.get("text_of", entry.state.get("source", entry.id))
        self.answers: list[int] = []  # what a payment has already chosen for the picks in a cost
        self.fired: list[Record] = []
        self.spared = 0  # plays that could not be negated, and so are not moved either
        self.ceased = 0  # effects that have been taken off the chain, whose pieces go last
        self.last_known: dict[int, Mapping[str, Any]] = {}
        self._replacing = False

    def value(self, attribute: str, index: int) -> Any:
        """Read an object as it is or, if this resolution took it out of its area, as it last was there."""
        known = self.last_known.get(index)
        if known is not None and (attribute in ("team", "opposing") or not self.having("zone:play", 1 << index)):
            return known.get(attribute)
        return self.board.value(attribute, index)

    @property
    def actor(self) -> int:
        return int(self.bound.get("actor", 1 << self.controller)).bit_length() - 1

    @property
    def done(self) -> bool:
        return "#skipped" not in self.bound

    def set_done(self, done: bool) -> None:
        self.bind("#skipped", not done)

    def bind(self, name: str, value: object) -> None:
        self.bound = self.bound.merged({name: value})

    def note(self, name: str, objects: int) -> None:
        self.bind(name, self.bound.get(name, 0) | objects)

    def memory(self) -> dict[str, Any]:
        """Return what has been noted and named so far, as the keys of a record."""
        notes = {name: mask for name, mask in self.bound.items() if name[0] != "#" and name not in ("named", "actor")}
        names = self.position.roster.names
        return {"notes": EMPTY.merged({name: names(notes[name]) for name in notes}), "named": self.bound.get("named")}

    def report(self, kind: str, index: int, words: str) -> None:
        self.tell(kind, self.position.roster.ids[index], f"{self.board.label(index)} {words}")

    def by_id(self, objects: int) -> list[int]:
        roster = self.position.roster
        return [roster.index[id] for id in roster.names(objects)]

    def player(self, players: Filter) -> int:
        return next(iter(members(players.find(self) & 0b11)), self.controller)

    def teams(self, ninjas: int) -> list[int]:
        teams: dict[str, int] = {}
        for index in self.by_id(ninjas):
            team = self.board.value("team", index)
            teams[team] = teams.get(team, 0) | 1 << index
        return list(teams.values())

    def has_pick(self, instruction: Expression) -> bool:
        return any(isinstance(node, Pick) for node in walk(instruction))

    def can_pick(self, instruction: Expression) -> bool:
        picks = [node for node in walk(instruction) if isinstance(node, Pick) and not self.has_pick(node.among)]
        return all(pick.among.find(self).bit_count() >= pick.least.evaluate(self) for pick in picks)

    def affected(self, objects: int) -> int:
        objects &= ~self.spared & ~self.ceased
        return objects & ~shielded(self, "affected", objects)

    def happen(self, event: str, objects: int) -> None:
        if objects:
            self.fired += triggers.fired_by(self, event, objects)

    def change(self, index: int, changes: Mapping[str, Any]) -> None:
        self.position = edits.change(self.position, self.position.pieces[index], changes)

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
            self.happen("gets coins", 1 << index)

    def set_status(self, ninjas: int, injured: bool) -> int:
        self.board.trust("status", ninjas)
        ninjas &= ~self.having(f"mark:cannot be {'injured' if injured else 'healed'}", ninjas)
        for index in self.by_id(ninjas):
            self.change(index, {"injured": injured})
            self.report("injure" if injured else "heal", index, "is injured" if injured else "is healed")
        self.note("injured cards" if injured else "healed cards", ninjas)
        self.happen("is injured" if injured else "is healed", ninjas)
        return ninjas

    def damage(self, ninjas: int, amount: int) -> int:
        if amount <= 0:
            return 0
        self.bind("#damage", amount)
        ninjas = self.unreplaced("damaged", ninjas & ~shielded(self, "damaged", ninjas))
        for index in self.by_id(ninjas):
            self.report("damage", index, f"receives {amount} Damage")
        hurt = self.having("status:injured", ninjas)
        lethal = ninjas if amount > 1 else hurt
        lethal &= ~shielded(self, "killed", lethal)
        self.set_status(ninjas & ~hurt & ~lethal, injured=True)
        self.happen("receives damage", ninjas)
        self.send(lethal, "discard")
        return ninjas

    def negate(self, plays: int) -> int:
        negated = self.affected(plays) & ~shielded(self, "negated", plays)
        self.spared |= plays & ~negated
        self.happen("is negated", negated)
        for index in self.by_id(negated):
            self.report("negate", index, "is negated")
            self.put(index, "chakra")
        return negated

    def send(self, objects: int, zone: str, side: int | None = None, bottom: bool = False) -> int:
        """Move cards to an area, heeding shields and replacements, and return those that went."""
        objects &= ~0b11
        self.note("handled cards", objects)
        if zone in PLAY_AREAS:
            return self._bring(objects, side)
        leaving = self.having("zone:play", objects)
        objects &= ~leaving
        leaving = self.unreplaced("removed", leaving & ~shielded(self, "removed", leaving))
        if zone == "discard":
            leaving, objects = self.unreplaced("discarded", leaving), self.unreplaced("discarded", objects)
        self.board.trust("moving", objects)
        self.happen("leaves play", leaving)
        self.happen("is discarded", leaving if zone == "discard" else 0)
        objects |= leaving
        self._remember(objects)
        moving = objects if zone in ("deck", "rewards") else objects & ~self.having(f"zone:{zone}", objects)
        order = self.arrange(self.actor, "order", moving) if zone == "deck" else self.by_id(moving)
        for index in order if bottom or zone != "deck" else order[::-1]:
            self.put(index, zone, side if zone == "rewards" else None, first=zone == "deck" and not bottom)
        self.note(_SENT.get(zone, "moved cards"), objects)
        self.happen("moves", objects)
        self.happen(f"moves to {'the bottom of a ' * bottom}{zone}", moving)
        return objects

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
        traits = self.board.traits
        for index in members(self.having("zone:play", objects) | self.having(f"zone:{STACK}", objects)):
            self.last_known.setdefault(index, traits[index].values)

    def _bring(self, objects: int, side: int | None) -> int:
        brought = 0
        for index in self.by_id(objects):
            owner = self.position.roster.index[self.position.pieces[index].owner]
            arrives = not self.having("zone:play", 1 << index)
            if self._enter(index, "village", owner if side is None else side):
                self.change(index, {"team": None})
                self.happen("is put in play", arrives << index)
                brought |= 1 << index
        self.note("moved cards", brought)
        return brought

    def _enter(self, index: int, zone: str, side: int, first: bool = False) -> bool:
        """Move a card into play or within it, unless that player already has one of its name."""
        piece, board = self.position.pieces[index], board_of(self)
        barred = piece.zone not in PLAY_AREAS and self.having("mark:cannot enter play", 1 << index)
        if barred or moves.is_effect(piece) or board.namesakes(index, side):
            return False
        board.trust("entering", 1 << index)
        self.put(index, zone, side, first)
        if piece.zone not in PLAY_AREAS:
            self.last_known.pop(index, None)
            self.change(index, {"arrived": True, "coins": board.reading(index).entering_coins})
        return True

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
        self.happen("is put in play", arrives << index)
        return 1 << index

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

    def establish(self, ability: Ability, captured: Mapping[str, int], during: str) -> None:
        roster = self.position.roster
        subject = ability.law.objects if isinstance(ability, Static) else None
        subject = subject.part if isinstance(subject, Noting) else subject
        if isinstance(subject, Noted) and subject.name in captured:
            captured = {**captured, subject.name: self.affected(captured[subject.name])}
        clause = board_of(self).reading(roster.index[self.text_of]).clauses.index(ability) + 1
        record = Record(source=roster.ids[self.source], controller=roster.ids[self.controller], during=during)
        notes = EMPTY.merged({name: roster.names(objects) for name, objects in captured.items()})
        keys = {
            "text_of": self.text_of,
            "clause": clause,
            "x": self.x,
            "notes": notes,
            "named": self.bound.get("named"),
        }
        lasting = (*self.position.state.get("lasting", ()), record.merged(keys))
        self.position = edits.change_state(self.position, {"lasting": lasting})
        self.report("lasting", self.source, f"leaves an effect: during {during}, {ability}")

    def unreplaced(self, event: str, objects: int) -> int:
        """Carry out what replaces an event, and return the objects that it still happens to."""
        if self._replacing:
            return objects
        for index in self.by_id(objects) if Instead in board_of(self).voices else ():
            for law, ruling in rulings(self, Instead, 1 << index, event=event):
                answers = Listed((True, False) if law.optional else (True,))
                if self.choose(ruling.voice.controller, "optional", f"Apply {ruling.cause}?", answers):
                    with self._speaking_for(ruling, index):
                        law.effect.perform(self)
                    objects &= ~(1 << index)
                    break
        return objects

    @contextmanager
    def _speaking_for(self, ruling: Ruling, subject: int) -> Iterator[None]:
        own = self.source, self.controller, self.bound, self.text_of, self.answers, self._replacing
        self.source, self.controller, self.text_of = ruling.voice.source, ruling.voice.controller, ruling.voice.text_of
        self.bound = ruling.standpoint.bound.merged({SUBJECT: 1 << subject, "#damage": self.bound.get("#damage")})
        self.answers, self._replacing = [], True
        yield
        self.source, self.controller, self.bound, self.text_of, self.answers, self._replacing = own

    def settle(self) -> None:
        """Remove the effects that have left the chain, and queue the triggers that fired."""
        for id in self.position.roster.names(self.ceased):
            self.position = moves.cease(self.position, id)
        self.ceased = 0
        self.position = triggers.queue(self.position, self.fired)
