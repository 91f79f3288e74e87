"""The board as the player to move sees it, and effects valued on that board."""

from functools import cached_property, lru_cache

from msgspec.structs import replace

from .....model.abilities import Mode, Script
from .....model.amounts import Amount, Number
from .....model.bits import members
from .....model.conditions import Condition
from .....model.context import Context
from .....model.errors import LegalplayError
from .....model.expressions import rewrite, walk
from .....model.filters import Filter, Tagged, Target, This, You
from .....model.position import Position
from .....model.records import EMPTY
from .....solver.contract.execution import Execution
from ...effects.selections import Actor, Some
from ...events.stack_entries import script_of
from ...state.objects.board import board_of
from ...state.schema.keys import ATTACHED_TO, ATTACKING, BLOCKED, BLOCKING
from .changes import modified
from .effects import gain
from .fights import Fighter, fight
from .outlook import Gain, Outlook, Subject, is_mention, is_public
from .values import land_worth, life_change, life_of, opponents_of, owned
from .worth import arrival_worth, bestowed, card_worth, permanent_worth, text_worth

_PUBLIC = ("zone:player", "zone:battlefield", "zone:stack", "zone:graveyard")
_SHIELDS = frozenset({"keyword:hexproof", "keyword:shroud", "keyword:protection", "keyword:indestructible"})
_EVASION = frozenset({"keyword:flying", "keyword:menace", "keyword:fear", "keyword:intimidate"})
_BEFORE_ATTACKS = ("upkeep", "draw", "main1", "begin_combat")


class Situation:
    def __init__(self, position: Position, player: int) -> None:
        self.position, self.player = position, player
        self.board = board = board_of(position)
        self.is_active = board.active == player
        self.opponents = opponents_of(board, player)
        self.hand = owned(board, player, "zone:hand")
        self.lands = owned(board, player, "zone:battlefield", "type:land").bit_count()
        self.visible = sum([board.tags.get(tag, 0) for tag in _PUBLIC]) | self.hand
        self._subjects: dict[int, Subject] = {}
        self._fighters: dict[int, Fighter] = {}

    def subject(self, index: int) -> Subject:
        found = self._subjects.get(index)
        if found is None:
            found = self._subjects[index] = self._subject(index)
        return found

    def _subject(self, index: int) -> Subject:
        board = self.board
        piece, one = board.pieces[index], board.characteristics[index]
        values, sign = one.values, 1 if piece.controller == board.roster.ids[self.player] else -1
        if piece.zone == "player":
            return Subject(sign, "player", 0, 0, values["life"], one.tags, index)
        worth = permanent_worth(one) if piece.zone == "battlefield" else self.wanted(index)
        if piece.zone == "battlefield" and "type:land" in one.tags and sign > 0:
            worth += land_worth(self.lands - 1) - 1.2
        toughness = (values.get("toughness") or values.get("loyalty") or 0) - (values.get("damage") or 0)
        power, mana_value = values.get("power") or 0, values.get("mana_value") or 0
        return Subject(sign, piece.zone, worth, power, toughness, one.tags, index, mana_value)

    def wanted(self, index: int) -> float:
        """Return the worth of a card that is not on the battlefield, given the lands that its player has."""
        board = self.board
        one, piece = board.characteristics[index], board.pieces[index]
        if "kind:ability" in one.tags or "state:face_down" in one.tags:
            return 2.0
        if piece.zone == "stack":
            return max(card_worth(one), 0.9 * one.values["mana_value"])
        if piece.controller != board.roster.ids[self.player]:
            return 0.5 if "type:land" in one.tags else card_worth(one)
        lands = self.lands + (self.hand & board.tags.get("type:land", 0) & ~(1 << index)).bit_count()
        if "type:land" in one.tags:
            return 1.3 * land_worth(lands)
        return card_worth(one) * float(0.7 ** max(one.values["mana_value"] - lands - 1, 0))

    def fighter(self, index: int) -> Fighter:
        if index not in self._fighters:
            subject = self.subject(index)
            self._fighters[index] = Fighter(index, subject.power, subject.toughness, subject.worth, subject.tags)
        return self._fighters[index]

    def creatures(self, player: int, untapped: bool = False) -> int:
        found = owned(self.board, player, "zone:battlefield", "type:creature")
        return found & ~self.board.tags.get("state:tapped", 0) if untapped else found

    # What is about to happen

    @cached_property
    def combat(self) -> dict[int, list[int]]:
        """Each attacker and its blockers, from the declaration of blockers until the damage."""
        board = self.board
        if board.state["phase"] != "declare_blockers":
            return {}
        blockers: dict[int, list[int]] = {index: [] for index in members(board.tags.get("state:attacking", 0))}
        for index in members(board.tags.get("state:blocking", 0)):
            for attacker in members(board.roster.mask(board.pieces[index].state[BLOCKING])):
                blockers.get(attacker, []).append(index)
        return blockers

    def forecast(self, changed: Fighter | None = None, absent: int = -1) -> tuple[float, int]:
        """Return what the attacking player gains from this combat, and the bitset of those who will die."""
        board, total, dead, through = self.board, 0.0, 0, dict[int, int]()

        def fighter(index: int) -> Fighter:
            return changed if changed is not None and changed.index == index else self.fighter(index)

        for attacker, blockers in self.combat.items():
            state = board.pieces[attacker].state
            if attacker != absent:
                standing = [fighter(index) for index in blockers if index != absent]
                outcome = fight(fighter(attacker), standing, bool(blockers) or BLOCKED in state)
                total, dead = total + outcome.gain, dead | sum([1 << index for index in outcome.dead])
                target = board.roster.index.get(state[ATTACKING], -1)
                through[target] = through.get(target, 0) + outcome.through
        for target, damage in through.items():
            is_player = 0 <= target < len(board.roster.players)
            total += -life_change(life_of(board, target), -damage) if is_player else 0.4 * damage
        return total, dead

    @cached_property
    def unchanged(self) -> tuple[float, int]:
        return self.forecast()

    @cached_property
    def top(self) -> int:
        """The top of the stack, or -1."""
        return [-1, *self.board.in_order(self.board.tags.get("zone:stack", 0))][-1]

    @cached_property
    def threatened(self) -> int:
        """The player's permanents that an opponent's spell or ability on top of the stack would do away with."""
        top = self.top
        if top < 0 or self.subject(top).sign > 0:
            return 0
        own = owned(self.board, self.player, "zone:battlefield")
        targets = own & self.board.roster.mask(self.board.characteristics[top].values.get("targets", ()))
        if not targets:
            return 0
        harm = self.entry_gain(self.for_another(self.board.controller_of(top)), top)
        return sum([1 << index for index in members(targets) if harm >= 0.7 * self.subject(index).worth])

    def for_another(self, player: int) -> "Situation":
        """Return the situation of an opponent, without their hand."""
        other = Situation(self.position, player)
        other.visible, other.hand, other.threatened = other.visible & ~other.hand, 0, 0
        return other

    @staticmethod
    def entry_gain(situation: "Situation", index: int, accepted: str = "", declined: str = "") -> float:
        """Return what a stack entry will gain its controller, whose situation is given."""
        try:
            run = Execution(situation.position, situation.board.pieces[index])
            script = script_of(run)
        except LegalplayError:
            return 0.0
        outlook = Actual(situation, run.source, run.targets, run.x)
        outlook.context.shares, outlook.accepted, outlook.declined = run.shares, accepted, declined
        return outlook.declared(script, run.modes)


class Actual(Outlook):
    """Whatever cannot be worked out from public facts before the effect resolves is taken to be typical."""

    is_actual = True
    sorcery_speed = True  # whether the effect could not just as well wait for the blocks

    def __init__(self, situation: Situation, source: int, targets: tuple[int, ...] = (), x: int = 0) -> None:
        super().__init__(text_worth, situation.subject(source) if source >= 0 else None)
        self.situation, self.lands, self.x = situation, situation.lands, x
        self.actor = situation.subject(situation.player)
        self.context = Context(situation.board, source, situation.player)
        self.context.targets, self.context.x = targets, x

    def declared(self, script: Script, modes: tuple[int, ...]) -> float:
        total, self.context.modes = 0.0, modes
        for mode, self.context.first_slot in script.parts(modes):
            total += gain(mode.effect, self)
        return total

    def at_best(self, script: Script) -> float:
        """Return the gain of a triggered ability, if it is given the best modes and targets that there are now."""
        modes = sorted([self._mode_at_best(mode) for mode in script.modes], reverse=True)
        return self._mode_at_best(script.main) + sum(modes[: self.amount(script.most)])

    def _mode_at_best(self, mode: Mode) -> float:
        context, targets = self.context, [0] * len(mode.slots)
        context.first_slot, context.targets = 0, tuple(targets)
        for number, slot in enumerate(mode.slots):
            options = [1 << index for index in members(self._find(slot.filter) or 0)]
            options += [0] * (not options or not self.amount(slot.least))
            gains = []
            for targets[number] in options:
                context.targets = tuple(targets)
                gains.append(gain(mode.effect, self))
            targets[number] = options[gains.index(max(gains))]
            context.targets = tuple(targets)
        return gain(mode.effect, self)

    def _find(self, objects: Filter) -> int | None:
        try:
            return objects.select(self.context, self.situation.visible) if is_public(objects) else None
        except (LegalplayError, AttributeError, IndexError):  # some filters can be read only as the effect resolves
            return None

    def amount(self, amount: Amount | None) -> int:
        if isinstance(amount, Number):
            return amount.value
        try:
            if amount is not None and is_public(amount):
                return amount.evaluate(self.context)
        except (LegalplayError, AttributeError, IndexError):
            pass
        return max(self.x, Outlook.x)

    def chance(self, condition: Condition) -> float:
        try:
            return float(condition.holds(self.context)) if is_public(condition) else 0.5
        except (LegalplayError, AttributeError, IndexError):
            return 0.5

    def total(self, objects: Filter, gain: Gain) -> float:
        if isinstance(objects, This):
            return gain(self.grown.get(self.source.index, self.source))
        if isinstance(objects, Some) and (among := self._choosable(objects)) is not None:
            sign = self.actor.sign
            gains = sorted([sign * gain(self.situation.subject(index)) for index in members(among)], reverse=True)
            least, most = self.amount(objects.least), None if objects.most is None else self.amount(objects.most)
            return sign * (sum(gains[:least]) + sum([max(each, 0) for each in gains[least:most]]))
        found = self._find(objects)
        if found is None:
            return 0.0 if isinstance(objects, Target) else super().total(objects, gain)
        return sum([gain(self.grown.get(index) or self.situation.subject(index)) for index in members(found)])

    def _choosable(self, some: Some) -> int | None:
        """Return what the acting player chooses among, if the valuing player can see it."""
        if is_mention(some.among) or self.actor.index < 0:
            return None
        among = _for_actor(some.among)
        if not is_public(among) and (self.actor.sign < 0 or not _reads_only_a_hand(among)):
            return None
        standpoint = Context(self.context.board, self.context.source, self.actor.index)
        try:
            return among.select(standpoint if among != some.among else self.context, self.situation.visible)
        except (LegalplayError, AttributeError, IndexError):
            return None

    def in_combat(self, subject: Subject) -> bool:
        return bool(self.situation.combat) and not subject.tags.isdisjoint(("state:attacking", "state:blocking"))

    def for_now(self, subject: Subject, power: int, toughness: int, tags: frozenset[str]) -> float:
        situation = self.situation
        if subject.index < 0:
            return super().for_now(subject, power, toughness, tags)
        if toughness < 0 and subject.toughness + toughness <= 0:
            return -subject.worth - self.absence(subject)
        if situation.threatened >> subject.index & 1 and (tags & _SHIELDS or self._outgrows(subject, toughness)):
            return subject.worth
        after = Fighter(
            subject.index, subject.power + power, subject.toughness + toughness, subject.worth, subject.tags | tags
        )
        if self.in_combat(subject):
            change = situation.forecast(after)[0] - situation.unchanged[0]
            return change if "state:attacking" in subject.tags else -change
        if situation.is_active and situation.position.phase == "main1" and subject.sign > 0 and situation.top < 0:
            return self._before_attacking(subject, after, tags)
        return 0.001 * (power + toughness)

    def _outgrows(self, subject: Subject, toughness: int) -> bool:
        situation = self.situation
        other = situation.for_another(situation.board.controller_of(situation.top))
        before = other.subject(subject.index)
        other._subjects[subject.index] = replace(before, toughness=before.toughness + toughness)
        return toughness > 0 and situation.entry_gain(other, situation.top) < 0.7 * subject.worth

    def _before_attacking(self, subject: Subject, after: Fighter, gained: frozenset[str]) -> float:
        situation = self.situation
        sick = "state:summoning_sick" in subject.tags and "keyword:haste" not in subject.tags
        if "state:tapped" in subject.tags or (sick and "keyword:haste" not in gained):
            return 0.0
        blockers = [
            situation.fighter(i) for other in situation.opponents for i in members(situation.creatures(other, True))
        ]
        safe = all(after.index not in fight(after, [blocker]).dead for blocker in blockers)
        if sick or "type:creature" in gained or (gained & _EVASION and blockers):
            return 0.3 * after.power * (safe or bool(gained & _EVASION))
        return (0.25 if safe else 0.1) * (after.power - subject.power) if self.sorcery_speed else 0.0

    def kept_from_combat(self, subject: Subject) -> float:
        situation, phase = self.situation, self.situation.position.phase
        if subject.index < 0 or "type:creature" not in subject.tags:
            return 0.2 * subject.power
        if phase in _BEFORE_ATTACKS:
            attacks = situation.is_active == (subject.sign > 0) and "state:summoning_sick" not in subject.tags
            return subject.power * (0.3 if attacks else 0.15 * bool(situation.creatures(situation.board.active, True)))
        return (
            0.1 * subject.power * (situation.is_active == (subject.sign > 0) and "state:attacking" not in subject.tags)
        )

    def saved(self, subject: Subject) -> float:
        situation = self.situation
        doomed = situation.threatened | (situation.unchanged[1] if situation.combat else 0)
        return subject.worth if subject.index >= 0 and doomed >> subject.index & 1 else 0.0

    def absence(self, subject: Subject) -> float:
        situation = self.situation
        if subject.sign > 0 or subject.index < 0:
            return 0.0
        if self.in_combat(subject):
            change = situation.forecast(absent=subject.index)[0] - situation.unchanged[0]
            return change if situation.is_active else -change
        return 0.15 * subject.power * ("state:attacking" in subject.tags)

    def can_draw(self, count: int) -> bool:
        return self.actor.index < 0 or owned(self.situation.board, self.actor.index, "zone:library").bit_count() > count

    def share(self, subject: Subject) -> int:
        shares = self.context.shares
        share: int = shares.get(self.situation.board.roster.ids[subject.index], 0) if shares is not EMPTY else 2
        return share

    def attaching(self, host: Subject) -> float:
        board, source = self.situation.board, self.source.index
        changes, now = bestowed(board.characteristics[source].abilities), board.pieces[source].state.get(ATTACHED_TO)
        if now == board.roster.ids[host.index]:
            return 0.0
        if not changes:
            return 0.0 if now else 0.5 * host.sign + 0.02 * host.worth
        ready = 0.1 * host.sign * host.tags.isdisjoint(("state:summoning_sick", "state:tapped"))
        found = modified(host, changes, "", self) + ready + 0.02 * host.worth
        if now in board.roster.index:  # moving it must gain more than it did where it is, so that it never shuttles
            return found - modified(self.situation.subject(board.roster.index[now]), changes, "", self) - 0.6
        return found

    def arrival(self, subject: Subject) -> float:
        if subject.index < 0:
            return super().arrival(subject)
        return 0.6 * arrival_worth(self.situation.board.characteristics[subject.index].abilities)


@lru_cache(maxsize=1024)
def _for_actor(objects: Filter) -> Filter:
    return rewrite(objects, lambda node: You() if isinstance(node, Actor) else node)


@lru_cache(maxsize=1024)
def _reads_only_a_hand(objects: Filter) -> bool:
    tags = {node.tag for node in walk(objects) if isinstance(node, Tagged)}
    return "zone:hand" in tags and "zone:library" not in tags
