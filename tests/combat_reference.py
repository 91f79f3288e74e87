"""The plain reference for Magic's combat: try every declaration against the words of 508.1, 509.1 and 510.1.

It knows nothing of the grammar, the board or the solver. A creature is a set of traits, each of which has its printed
text here and its meaning in the functions below.
"""

from itertools import combinations, product
from typing import NamedTuple

TEXTS = {
    "defender": "Defender",
    "eager": "~ attacks each combat if able.",
    "timid": "~ can't attack or block alone.",
    "loner": "~ can only attack alone.",
    "loyal": "~ can't attack unless a creature with greater power also attacks.",
    "mob": "Creatures you control attack each combat if able.",
    "narrow": "No more than two creatures can attack each combat.",
    "gate": "No more than one creature can attack you each combat.",
    "toll": "Creatures can't attack you unless their controller pays {1} for each of those creatures.",
    "flying": "Flying",
    "reach": "Reach",
    "menace": "Menace",
    "skulk": "Skulk",
    "slippery": "~ can't be blocked by more than one creature.",
    "lure": "All creatures able to block ~ do so.",
    "taunt": "~ must be blocked if able.",
    "bully": "Creatures can't block unless their controller pays {1} for each of those creatures.",
    "duel": "No more than two creatures can block each combat.",
    "watchful": "~ blocks each combat if able.",
    "wide": "~ can block an additional creature each combat.",
    "craven": "~ can't block.",
    "trample": "Trample",
    "deathtouch": "Deathtouch",
}


class Creature(NamedTuple):
    id: str
    traits: frozenset
    power: int
    toughness: int = 2
    tapped: bool = False


def _having(trait, creatures):
    return [each for each in creatures if trait in each.traits]


def _legal(declarations, is_allowed, obeyed, cost, mana):
    allowed = [each for each in declarations if is_allowed(each)]
    most = max(obeyed(each) for each in allowed if not cost(each))
    return [each for each in allowed if obeyed(each) >= most and cost(each) <= mana]


def attacks(mine, theirs, targets, mana):
    """Return each legal attack on the player B and their planeswalkers, as {attacker: target}."""
    everyone = [*mine, *theirs]

    def at_player(attack):
        return list(attack.values()).count("B")

    def may_attack(it, attack):
        return not (
            it.tapped
            or "defender" in it.traits
            or ("timid" in it.traits and len(attack) == 1)
            or ("loner" in it.traits and len(attack) > 1)
            or ("loyal" in it.traits and not any(other.power > it.power for other in attack))
        )

    def is_allowed(attack):
        crowded = (_having("narrow", everyone) and len(attack) > 2) or (
            _having("gate", theirs) and at_player(attack) > 1
        )
        return not crowded and all(may_attack(it, attack) for it in attack)

    def obeyed(attack):
        return len(_having("eager", attack)) + len(_having("mob", mine)) * len(attack)

    def cost(attack):
        return len(_having("toll", theirs)) * at_player(attack)

    picks = product([None, *targets], repeat=len(mine))
    every = [{it: target for it, target in zip(mine, pick, strict=True) if target} for pick in picks]
    return [{it.id: target for it, target in each.items()} for each in _legal(every, is_allowed, obeyed, cost, mana)]


def blocks(attackers, defenders, mana):
    """Return each legal block, as {blocker: the sorted attackers}."""
    everyone = [*attackers, *defenders]

    def blockers_of(attacker, block):
        return sum(attacker in blocked for blocked in block.values())

    def may_block(it, attacker, block):
        return not (
            it.tapped
            or "craven" in it.traits
            or ("timid" in it.traits and len(block) == 1)
            or ("flying" in attacker.traits and not it.traits & {"flying", "reach"})
            or ("skulk" in attacker.traits and it.power > attacker.power)
            or ("menace" in attacker.traits and blockers_of(attacker, block) == 1)
            or ("slippery" in attacker.traits and blockers_of(attacker, block) > 1)
        )

    def is_allowed(block):
        crowded = _having("duel", everyone) and len(block) > 2
        return not crowded and all(may_block(it, attacker, block) for it in block for attacker in block[it])

    def obeyed(block):
        lured = sum(blockers_of(each, block) for each in _having("lure", attackers))
        taunted = sum(blockers_of(each, block) > 0 for each in _having("taunt", attackers))
        return lured + taunted + len(_having("watchful", block))

    def cost(block):
        return len(_having("bully", everyone)) * len(block)

    options = [
        [some for n in range(2 + ("wide" in it.traits)) for some in combinations(attackers, n)] for it in defenders
    ]
    every = [{it: some for it, some in zip(defenders, pick, strict=True) if some} for pick in product(*options)]
    legal = _legal(every, is_allowed, obeyed, cost, mana)
    return [{it.id: sorted(each.id for each in some) for it, some in block.items()} for block in legal]


def assignments(blockers_of):
    """Return each legal way for all the blocked attackers to assign their damage, as {attacker: {recipient: share}}."""

    def ways(attacker):
        recipients = [each.id for each in blockers_of[attacker]] + ["B"] * ("trample" in attacker.traits)
        splits = [it for it in product(range(attacker.power + 1), repeat=len(recipients)) if sum(it) == attacker.power]
        return [{id: share for id, share in zip(recipients, split, strict=True) if share} for split in splits]

    def is_lethal(blocker, whole):
        touched = any(blocker.id in whole[each] for each in _having("deathtouch", whole))
        return touched or sum(shares.get(blocker.id, 0) for shares in whole.values()) >= blocker.toughness

    every = [dict(zip(blockers_of, pick, strict=True)) for pick in product(*map(ways, blockers_of))]
    return [
        {attacker.id: shares for attacker, shares in whole.items()}
        for whole in every
        if all(is_lethal(blocker, whole) for it in whole if "B" in whole[it] for blocker in blockers_of[it])
    ]
