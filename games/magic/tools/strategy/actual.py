"""Effects valued on the board as it is."""

from functools import lru_cache

from msgspec.structs import replace

from .....model.abilities import Mode, Script
from .....model.amounts import Amount, Arithmetic, Number, Stat
from .....model.bits import members
from .....model.conditions import Condition
from .....model.context import Context
from .....model.errors import LegalplayError
from .....model.expressions import rewrite, walk
from .....model.filters import Filter, Tagged, Target, This, You
from .....model.records import EMPTY
from .....solver.contract.execution import Execution
from ...effects.selections import Actor, Some
from ...events.stack_entries import script_of
from ...state.schema.keys import ATTACHED_TO
from .changes import modified
from .effects import gain
from .fights import UNBLOCKABLE, Fighter, fight
from .outlook import Gain, Outlook, Subject, is_mention, is_public
from .situation import BEFORE_ATTACKS, Situation
from .values import WIN, owned
from .worth import arrival_worth, bestowed, text_worth

_SHIELDS = frozenset({"keyword:hexproof", "keyword:shroud", "keyword:protection", "keyword:indestructible"})
_EVASION = frozenset({"keyword:flying", "keyword:menace", "keyword:fear", "keyword:intimidate", UNBLOCKABLE})
_FINISHING = 12.0  # for making an attack lethal, which the opponent may yet answer


def entry_gain(situation: Situation, index: int, accepted: str = "", declined: str = "") -> float:
    """Return what a stack entry will gain its controller, whose situation is given."""
    try:
        run = Execution(situation.position, situation.board.pieces[index])
        script = script_of(run)
    except LegalplayError:
        return 0.0
    outlook = Actual(situation, run.source, run.targets, run.x)
    outlook.context.shares, outlook.accepted, outlook.declined = run.shares, accepted, declined
    return outlook.declared(script, run.modes)


def threatened(situation: Situation) -> int:
    """Return the player's permanents that an opponent's spell or ability on top of the stack would do away with."""
    if situation.threatened is None:
        board, top, situation.threatened = situation.board, situation.top, 0
        if top >= 0 and situation.subject(top).sign < 0:
            own = owned(board, situation.player, "zone:battlefield")
            targets = members(own & board.roster.mask(board.characteristics[top].values.get("targets", ())))
            harm = entry_gain(situation.for_another(board.controller_of(top)), top) if targets else 0
            situation.threatened = sum([1 << each for each in targets if harm >= 0.7 * situation.subject(each).worth])
    return situation.threatened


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
        self.context.candidate = max(source, 0)

    def declared(self, script: Script, modes: tuple[int, ...]) -> float:
        total, self.context.modes = 0.0, modes
        for mode, self.context.first_slot in script.parts(modes):
            total += gain(mode.effect, self)
        return total + _FINISHING * self._finishes()

    def changed(self) -> dict[int, Fighter]:
        """Return the creatures that the effects valued so far have changed."""
        grown = [each for each in self.grown.values() if each.index >= 0 and each.zone == "battlefield"]
        return {e.index: Fighter(e.index, e.power, e.toughness, e.worth, e.tags) for e in grown}

    def _finishes(self) -> bool:
        """Say whether the changes win the game together, though each was valued alone."""
        situation, changed = self.situation, self.changed()
        if situation.combat and len(changed) > 1 and situation.is_active:
            return situation.forecast(changed)[0] > WIN / 2 > situation.unchanged[0]
        return bool(changed) and (self.sorcery_speed or situation.top < 0) and situation.finishes(changed)

    def afterwards(self, script: Script) -> float:
        return Actual(self.situation, self.source.index, x=self.x).at_best(script)

    def define_x(self, amount: Amount) -> None:
        self.x = self.context.x = max(self.amount(amount), 0)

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
                gains.append(self._trial(mode) + self._partnered(mode, number))
            targets[number] = options[gains.index(max(gains))]
            context.targets = tuple(targets)
        return self._trial(mode)

    def _trial(self, mode: Mode) -> float:
        self.grown = {}
        return gain(mode.effect, self)

    def _partnered(self, mode: Mode, number: int) -> float:
        """A target whose use depends on a later one, as in a fight, is better the stronger it is."""
        chosen = members(self.context.targets[number]) if number + 1 < len(mode.slots) else ()
        return 0.001 * sum([self.situation.subject(index).power for index in chosen])

    def _find(self, objects: Filter) -> int | None:
        try:
            return objects.select(self.context, self.situation.visible) if is_public(objects) else None
        except (LegalplayError, AttributeError, IndexError):  # some filters can be read only as the effect resolves
            return None

    def amount(self, amount: Amount | None) -> int:
        if isinstance(amount, Number):
            return amount.value
        if isinstance(amount, Stat) and amount.attribute == "power" and self.grown:
            found = self._find(amount.of) or 0
            if found.bit_count() == 1 and (grown := self.grown.get(found.bit_length() - 1)):
                return grown.power
        try:
            if amount is not None and is_public(amount):
                return amount.evaluate(self.context)
        except (LegalplayError, AttributeError, IndexError):
            pass
        return super().amount(amount) if isinstance(amount, Arithmetic) else max(self.x, Outlook.x)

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
        total = 0.0
        for self.context.candidate in members(found):  # an amount may be about each in turn
            total += gain(self.grown.get(self.context.candidate) or self.situation.subject(self.context.candidate))
        return total

    def has(self, objects: Filter) -> bool:
        if not isinstance(objects, Some) or (among := self._choosable(objects)) is None:
            return True
        return among.bit_count() >= self.amount(objects.least)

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
        if threatened(situation) >> subject.index & 1 and (tags & _SHIELDS or self._outgrows(subject, toughness)):
            return subject.worth
        after = Fighter(
            subject.index, subject.power + power, subject.toughness + toughness, subject.worth, subject.tags | tags
        )
        if self.in_combat(subject):
            change = situation.forecast({after.index: after})[0] - situation.unchanged[0]
            return change if "state:attacking" in subject.tags else -change
        if situation.is_active and situation.position.phase == "main1" and subject.sign > 0 and situation.top < 0:
            return self._before_attacking(subject, after, tags)
        return 0.001 * (power + toughness)

    def _outgrows(self, subject: Subject, toughness: int) -> bool:
        situation = self.situation
        other = situation.for_another(situation.board.controller_of(situation.top))
        before = other.subject(subject.index)
        other._subjects[subject.index] = replace(before, toughness=before.toughness + toughness)
        return toughness > 0 and entry_gain(other, situation.top) < 0.7 * subject.worth

    def _before_attacking(self, subject: Subject, after: Fighter, gained: frozenset[str]) -> float:
        situation = self.situation
        sick = "state:summoning_sick" in subject.tags and "keyword:haste" not in subject.tags
        if "state:tapped" in subject.tags or (sick and "keyword:haste" not in gained):
            return 0.0
        blockers = [
            situation.fighter(i) for other in situation.opponents for i in members(situation.creatures(other, True))
        ]
        safe = all(after.index not in fight(after, [blocker]).dead for blocker in blockers)
        if gained & _EVASION == {"keyword:menace"} and len(blockers) != 1:
            gained -= _EVASION
        if sick or "type:creature" in gained or (gained & _EVASION and blockers):
            return 0.3 * after.power * (safe or bool(gained & _EVASION))
        return (0.25 if safe else 0.1) * (after.power - subject.power) if self.sorcery_speed else 0.0

    def kept_from_combat(self, subject: Subject) -> float:
        situation, phase = self.situation, self.situation.position.phase
        if subject.index < 0 or "type:creature" not in subject.tags:
            return 0.2 * subject.power
        if subject.sign < 0 and situation.finishes({}, subject.index):
            return _FINISHING
        if phase in BEFORE_ATTACKS:
            attacks = situation.is_active == (subject.sign > 0) and "state:summoning_sick" not in subject.tags
            return subject.power * (0.3 if attacks else 0.15 * bool(situation.creatures(situation.board.active, True)))
        return (
            0.1 * subject.power * (situation.is_active == (subject.sign > 0) and "state:attacking" not in subject.tags)
        )

    def saved(self, subject: Subject) -> float:
        situation = self.situation
        doomed = threatened(situation) | (situation.unchanged[1] if situation.combat else 0)
        return subject.worth if subject.index >= 0 and doomed >> subject.index & 1 else 0.0

    def absence(self, subject: Subject) -> float:
        situation = self.situation
        if subject.sign > 0 or subject.index < 0:
            return 0.0
        if self.in_combat(subject):
            change = situation.forecast(absent=subject.index)[0] - situation.unchanged[0]
            return change if situation.is_active else -change
        if "type:creature" in subject.tags and situation.finishes({}, subject.index):
            return _FINISHING
        return 0.15 * subject.power * ("state:attacking" in subject.tags)

    def at_most_held(self, count: int) -> int:
        actor = self.actor.index
        return count if actor < 0 else min(count, owned(self.situation.board, actor, "zone:hand").bit_count())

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
        if self.in_combat(host) and host.sign > 0:
            found += max(modified(host, changes, "end_of_turn", self), 0)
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
