"""Instructions that move cards between areas, or only look at them."""

from ....model.amounts import Amount, Number
from ....model.bits import members
from ....model.expressions import walk
from ....model.filters import Filter, Tagged
from ....solver.contract.execution import Listed
from ..events.actions import NarutoExecution
from ..language.filters import ACTOR, NINJA, OPPONENT, Among, DeckEnd, TeamOf, area
from ..language.tags import (
    FACING_UP,
    MARK_CANNOT_DRAW,
    MARK_CANNOT_WIN_BATTLE_REWARDS,
    ZONE_DECK,
    ZONE_PLAY,
    ZONE_REWARDS,
    ZONE_STACK,
)
from ..language.vocabulary import AREA_NAMES, SINGLED_OUT
from ..state.keys import FACE_UP, REWARDS_WON
from .choosing import PILES, PickTeam
from .flow import Instruction


class Move(Instruction, frozen=True):
    """Send cards to an area. `side` is whose Village or Battle Rewards; every other area is the owner's."""

    objects: Filter
    zone: str
    side: Filter | None = None
    bottom: bool = False
    injured: bool = False  # the status in which a Ninja enters play

    def act(self, run: NarutoExecution) -> int:
        objects = self.objects.find(run)
        side = None if self.side is None else run.player(self.side)
        moved = run.send(run.affected(objects), self.zone, side, self.bottom, self.injured)
        run.bind("#that many", moved.bit_count())
        return moved

    def __str__(self) -> str:
        end = ("bottom of the " if self.bottom else "top of the ") * (self.zone == "deck")
        place = f"{end}{AREA_NAMES[self.zone]} of {self.side or 'its owner'}"
        return f"move [{self.objects}] to the {place}{', injured' * self.injured}"


class Exchange(Instruction, frozen=True):
    """Two sets of cards, in different areas outside play, change areas."""

    one: Filter
    other: Filter
    zones: tuple[str, str]

    def act(self, run: NarutoExecution) -> int:
        if not run.unprotected("exchanging", 1 << run.actor):
            return 0
        one = run.affected(self.one.find(run))
        run.bind("#that many", one.bit_count())
        other = run.affected(self.other.find(run))
        # Only Battle Rewards are kept by a player other than their owner.
        rewards = members(run.having(ZONE_REWARDS, one | other))
        if "rewards" in self.zones and not (one and other):
            return 0
        side = run.position.roster.index[run.position.pieces[rewards[0]].controller] if rewards else None
        return run.send(other, self.zones[0], side) | run.send(one, self.zones[1], side)

    def __str__(self) -> str:
        return f"exchange [{self.one}] with [{self.other}]"


class JoinTeam(Instruction, frozen=True):
    """Put Ninjas in a Team: as its `head`, at the `back`, in `any` position, or in the `same` as one that has left."""

    objects: Filter
    team: Filter
    place: str = "any"

    def act(self, run: NarutoExecution) -> int:
        ninjas = run.affected(NINJA.select(run, self.objects.find(run)))
        ninjas &= ~run.having(ZONE_PLAY, ninjas) | run.unprotected("moved to another Team", ninjas)
        team = self.team.find(run) if ninjas else 0
        if len({run.board.value("team", index) for index in members(team & ~ninjas)}) > 1:
            team = PickTeam(self.team).find(run)
        joined = 0
        if ninjas and isinstance(self.team, TeamOf) and not self.team.opposing and (self.place == "same" or not team):
            for gone in members(self.team.ninjas.find(run) & ~ninjas)[:1]:
                for index in run.by_id(ninjas) if not run.having(ZONE_PLAY, 1 << gone) else ():
                    joined |= run.take_place(index, gone)
            return joined
        for index in run.by_id(ninjas) if team else ():
            place = self.place
            if place == "any":
                place = run.choose(run.actor, "position", f"Place {run.board.label(index)}", Listed(("back", "head")))
            joined |= run.join(index, members(team & ~(1 << index) or team)[0], place == "head")
        return joined

    def __str__(self) -> str:
        return f"put [{self.objects}] in the Team [{self.team}], in {self.place} position"


class GainControl(Instruction, frozen=True):
    objects: Filter

    def act(self, run: NarutoExecution) -> int:
        objects = run.affected(run.having(ZONE_PLAY, self.objects.find(run)))
        own = run.having(f"controller:{run.position.players[run.actor]}", objects)
        return own | run.send(objects & ~own, "village", run.actor)

    def __str__(self) -> str:
        return f"gain control of [{self.objects}]"


class SwapControl(Instruction, frozen=True):
    """Two cards in play, one of each player's, go to the other's Village."""

    objects: Filter

    def act(self, run: NarutoExecution) -> int:
        cards = run.affected(run.having(ZONE_PLAY, self.objects.find(run)))
        sides = {run.position.roster.index[run.position.pieces[index].controller]: index for index in members(cards)}
        if len(sides) != 2 or cards.bit_count() != 2:
            return 0
        return sum(run.send(1 << index, "village", 1 - side) for side, index in sorted(sides.items()))

    def __str__(self) -> str:
        return f"exchange control of [{self.objects}]"


class Draw(Instruction, frozen=True):
    count: Amount

    def act(self, run: NarutoExecution) -> int:
        if not run.unprotected("drawing", 1 << run.actor) or run.having(MARK_CANNOT_DRAW, 1 << run.actor):
            run.bind("#that many", 0)
            return 0
        count = run.adjusted("given cards", run.actor, self.count.evaluate(run))
        drawn = run.send_unnoted(DeckEnd(ACTOR, Number(count)).find(run), "hand")
        run.note("drawn cards", drawn)
        run.fire("moves as it is drawn", drawn)
        run.bind("#that many", drawn.bit_count())
        if drawn:
            run.fire("draws", 1 << run.actor, drawn.bit_count())
        return drawn

    def __str__(self) -> str:
        return f"draw {self.count}"


class WinRewards(Instruction, frozen=True):
    count: Amount

    def act(self, run: NarutoExecution) -> int:
        if not run.unprotected("rewards", 1 << run.actor) or run.having(MARK_CANNOT_WIN_BATTLE_REWARDS, 1 << run.actor):
            return 0
        count = run.adjusted("given Battle Rewards", run.actor, self.count.evaluate(run))
        won = run.send_unnoted(DeckEnd(Among(0b11 ^ 1 << run.actor), Number(count)).find(run), "rewards", run.actor)
        run.bind("#that many", won.bit_count())
        if won:
            run.count_up(run.actor, REWARDS_WON, won.bit_count())
            run.fire("wins rewards", 1 << run.actor, won.bit_count())
        return won

    def __str__(self) -> str:
        return f"win {self.count} Battle Rewards"


class Shuffle(Instruction, frozen=True):
    players: Filter

    def perform(self, run: NarutoExecution) -> None:
        self.act(run)  # a later "in that case" asks about the search before this

    def act(self, run: NarutoExecution) -> int:
        for player in members(self.players.find(run)):
            deck = area("deck", Among(1 << player)).find(run)
            run.stack_deck(run.arrange(player, "shuffle", deck))
            run.fire("shuffles", 1 << player)
            run.tell("shuffle", run.position.players[player], f"{run.position.players[player]}'s Deck is shuffled")
        return True

    def __str__(self) -> str:
        return f"shuffle the Deck of {self.players}"


class Look(Instruction, frozen=True):
    """Look at, reveal or select cards. Nothing changes, but later text may refer to them as `how` they were seen."""

    objects: Filter
    how: str

    def act(self, run: NarutoExecution) -> int:
        if not run.unprotected("searching", 1 << run.actor) and self._searches():
            return 0
        objects = self.objects.find(run)
        run.fire("searches", self._searches() << run.actor)
        run.note(f"{self.how} cards", objects)
        if self.how == "selected":
            run.keep_note(SINGLED_OUT, objects)
        else:
            run.show(objects, None if self.how == "revealed" else run.actor)
            run.bind("handled cards", 0)
        run.bind("#cards found in a Deck", run.having(ZONE_DECK, objects).bit_count())
        for index in run.by_id(objects):
            run.report(self.how, index, f"is {self.how}")
        return objects

    def _searches(self) -> bool:
        nodes = list(walk(self.objects))
        return self.how == "selected" and Tagged(ZONE_DECK) in nodes and OPPONENT not in nodes

    def __str__(self) -> str:
        return f"[{self.objects}] is {self.how}"


class Separate(Instruction, frozen=True):
    """The acting player parts some cards into two piles, in full view. Either pile may be empty."""

    objects: Filter

    def act(self, run: NarutoExecution) -> int:
        cards = self.objects.find(run)
        run.show(cards, None)
        first = run.choose_objects(run.actor, "objects", "Choose the first pile", cards, 0, cards.bit_count())
        for name, pile in zip(PILES, (first, cards & ~first), strict=True):
            run.bind(name, pile)
        run.bind("handled cards", 0)
        return cards

    def __str__(self) -> str:
        return f"separate [{self.objects}] into two piles"


class TurnOver(Instruction, frozen=True):
    """Turn Battle Rewards face up or face down."""

    objects: Filter
    up: bool

    def act(self, run: NarutoExecution) -> int:
        rewards = run.having(ZONE_REWARDS, self.objects.find(run))
        turned = run.having(FACING_UP, rewards) ^ (rewards if self.up else 0)
        for index in run.by_id(turned):
            run.change(index, {FACE_UP: self.up})
            run.report("turn", index, f"is turned face {'up' if self.up else 'down'}")
        run.note("turned cards", turned)
        run.bind("#that many", turned.bit_count())
        run.fire("is turned face up", turned if self.up else 0)
        return turned

    def __str__(self) -> str:
        return f"turn [{self.objects}] face {'up' if self.up else 'down'}"


class Negate(Instruction, frozen=True):
    objects: Filter

    def act(self, run: NarutoExecution) -> int:
        return run.negate(run.having(ZONE_STACK, self.objects.find(run)))

    def __str__(self) -> str:
        return f"negate [{self.objects}]"


class Attach(Instruction, frozen=True):
    host: Filter

    def act(self, run: NarutoExecution) -> int:
        hosts = run.affected(run.having(ZONE_PLAY, self.host.find(run)))
        return bool(hosts) and run.attach(run.by_id(hosts)[0])

    def __str__(self) -> str:
        return f"attach this card to [{self.host}]"
