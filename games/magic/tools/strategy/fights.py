"""A quick forecast of combat damage, from sizes and keywords alone."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from .values import life_change

UNBLOCKABLE = "restriction:can't be blocked"
_NO_BLOCKS = frozenset({"restriction:can't block", "restriction:can't attack or block"})
_SAFE_LIFE = 5
_MOST_PAIRED = 6  # blockers among which pairs are tried


class Fighter(Struct, frozen=True, eq=False):
    """`toughness` is less the damage that it has been dealt."""

    index: int
    power: int
    toughness: int
    worth: float
    tags: frozenset[str]


class Outcome(NamedTuple):
    """`gain` is the attacking player's, less the damage that gets `through`."""

    gain: float
    through: int
    dead: tuple[int, ...]


def _steps(tags: Collection[str]) -> tuple[bool, bool]:
    if "keyword:double strike" in tags:
        return True, True
    first = "keyword:first strike" in tags
    return first, not first


def lethal_damage(dealer: Fighter, toughness: int) -> int:
    return min(toughness, 1) if "keyword:deathtouch" in dealer.tags else toughness


def fight(attacker: Fighter, blockers: Sequence[Fighter], blocked: bool = False) -> Outcome:
    """`blocked` is for an attacker whose blockers have left."""
    tags, steps = attacker.tags, _steps(attacker.tags)
    left = {each.index: each.toughness for each in (attacker, *blockers)}
    dead: list[Fighter] = []
    through, gain = 0, 0.0
    for step in (0, 1):
        standing = sorted([each for each in blockers if each not in dead], key=lambda each: -each.worth)
        if attacker in dead:
            break
        if steps[step] and (power := max(attacker.power, 0)):
            gain += 0.25 * power * ("keyword:lifelink" in tags)
            for blocker in standing:
                if (lethal := lethal_damage(attacker, left[blocker.index])) <= power:
                    power -= lethal
                    dead += [blocker] * ("keyword:indestructible" not in blocker.tags)
            if survivors := [each for each in standing if each not in dead]:
                left[survivors[0].index] -= power
            elif "keyword:trample" in tags or not (blockers or blocked):
                through += power
        for blocker in standing:
            if _steps(blocker.tags)[step] and blocker.power > 0:
                gain -= 0.25 * blocker.power * ("keyword:lifelink" in blocker.tags)
                left[attacker.index] -= max(blocker.power, attacker.toughness * ("keyword:deathtouch" in blocker.tags))
        if left[attacker.index] <= 0 and "keyword:indestructible" not in tags:
            dead.append(attacker)
    gain += sum([-each.worth if each is attacker else each.worth for each in dead])
    return Outcome(gain, through, tuple([each.index for each in dead]))


class _Block(NamedTuple):
    """One way to meet an attacker. `stopped` and `gain` are the blocking player's, against not blocking."""

    bits: int
    stopped: int
    gain: float
    is_chump: bool
    cards: float  # what its gain is shared among
    blockers: tuple[Fighter, ...]
    outcome: Outcome


class Defence:
    """The blocks that one player would make. `able` has, for each attacker, those who could block it."""

    def __init__(self, able: Mapping[int, Sequence[Fighter]], life: int) -> None:
        self._able, self._life = able, life
        self._options: dict[int, tuple[Outcome, list[_Block]]] = {}

    def _blocks_of(self, attacker: Fighter) -> tuple[Outcome, list[_Block]]:
        """Return what comes of not blocking an attacker, and each way to block it."""
        if attacker.index not in self._options:
            able, menace = self._able.get(attacker.index, ()), "keyword:menace" in attacker.tags
            groups: list[tuple[Fighter, ...]] = [] if menace else [(each,) for each in able]
            groups += combinations(sorted(able, key=lambda each: -each.power)[:_MOST_PAIRED], 2)
            unblocked, ways = fight(attacker, ()), []
            for group in groups:
                is_pair = len(group) > 1
                if is_pair and not menace and not _might_kill(group, attacker):
                    continue
                outcome = fight(attacker, group)
                if (dies := attacker.index in outcome.dead) or not is_pair or menace:
                    bits, stopped = sum([1 << each.index for each in group]), unblocked.through - outcome.through
                    gain, is_chump = unblocked.gain - outcome.gain - 0.02, bool(outcome.dead) and not dies
                    ways.append(_Block(bits, stopped, gain, is_chump, 1.4 if is_pair else 1, group, outcome))
            self._options[attacker.index] = unblocked, ways
        return self._options[attacker.index]

    def blocks(self, attackers: Sequence[Fighter]) -> tuple[dict[int, tuple[Fighter, ...]], Outcome]:
        """Add the best block again and again. While the damage is lethal, that is the one which stops the most."""
        outcomes, left = {}, {}
        for each in attackers:
            outcomes[each.index], left[each.index] = self._blocks_of(each)
        chosen: dict[int, tuple[Fighter, ...]] = {}
        through, used = sum([each.through for each in outcomes.values()]), 0
        while True:
            best, most, life = None, 0.0, self._life - through
            for index, ways in left.items():
                for way in ways:
                    if not way.bits & used:
                        saved = 10.0 * min(way.stopped, 1 - life) if life <= 0 else life_change(life, way.stopped)
                        if way.is_chump and life > _SAFE_LIFE:
                            saved *= 0.4  # a creature can as well be thrown in the way later
                        if (gain := (saved + way.gain) / way.cards) > most:
                            best, most = (index, way), gain
            if best is None:
                break
            index, way = best
            chosen[index], outcomes[index] = way.blockers, way.outcome
            through, used = through - way.stopped, used | way.bits
            del left[index]
        dead = tuple([index for each in outcomes.values() for index in each.dead])
        return chosen, Outcome(sum([each.gain for each in outcomes.values()]), through, dead)


def _might_kill(blockers: Sequence[Fighter], attacker: Fighter) -> bool:
    damage = sum([each.power * (1 + ("keyword:double strike" in each.tags)) for each in blockers if each.power > 0])
    return damage >= attacker.toughness or any("keyword:deathtouch" in each.tags for each in blockers)


def can_attack(creature: Fighter) -> bool:
    idle = any(tag.startswith("restriction:") and "can't attack" in tag for tag in creature.tags)
    return creature.power > 0 and "keyword:defender" not in creature.tags and not idle


def could_block(blocker: Fighter, attacker: Fighter) -> bool:
    if UNBLOCKABLE in attacker.tags or not _NO_BLOCKS.isdisjoint(blocker.tags):
        return False
    return "keyword:flying" not in attacker.tags or "keyword:flying" in blocker.tags or "keyword:reach" in blocker.tags


def least_damage(attackers: Sequence[Fighter], blockers: Sequence[Fighter]) -> int:
    """Return about how much gets through to a player who blocks only to survive."""
    free, through = sorted(blockers, key=_by_looks), 0
    for attacker in sorted(attackers, key=lambda each: (-each.power, _by_looks(each))):
        needed = 1 + ("keyword:menace" in attacker.tags)
        able = [each for each in free if could_block(each, attacker)][:needed]
        if len(able) < needed:
            through += attacker.power * (1 + ("keyword:double strike" in attacker.tags))
            continue
        free = [each for each in free if each not in able]
        if "keyword:trample" in attacker.tags:
            through += max(attacker.power - sum([each.toughness for each in able]), 0)
    return through


def _by_looks(creature: Fighter) -> tuple[int, float]:
    return -creature.toughness, creature.worth


def counterattack(attackers: Sequence[Fighter], home: Sequence[Fighter], life: int) -> float:
    """Return what the next attack on a player will cost them. `attackers` are the strongest first."""
    free, chumps, damage, unstoppable = list(home), list(home), 0, 0
    for attacker in attackers:
        power = attacker.power * (1 + ("keyword:double strike" in attacker.tags))
        able = [each for each in chumps if could_block(each, attacker)]
        if able:
            chumps.remove(able[-1])
        else:
            unstoppable += power
        if any(_deters(each, attacker) for each in home):
            continue
        if holders := [each for each in free if _holds_off(each, attacker)]:
            free.remove(holders[-1])
        else:
            damage += power
    if unstoppable >= life:
        return 40.0
    return -life_change(life, -min(max(damage, unstoppable), life - 1))


def _deters(blocker: Fighter, attacker: Fighter) -> bool:
    kills = blocker.power >= lethal_damage(blocker, attacker.toughness)
    return kills and attacker.power < lethal_damage(attacker, blocker.toughness) and could_block(blocker, attacker)


def _holds_off(blocker: Fighter, attacker: Fighter) -> bool:
    trades = blocker.power >= lethal_damage(blocker, attacker.toughness) and blocker.worth <= attacker.worth + 0.5
    return (trades or attacker.power < lethal_damage(attacker, blocker.toughness)) and could_block(blocker, attacker)
