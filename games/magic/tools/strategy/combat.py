"""Attacks, blocks and the assignment of damage."""

from collections.abc import Mapping, Sequence
from itertools import islice

from .....model import moves
from .....model.bits import members
from .....model.edits import change_all
from .....model.errors import LegalplayError
from .....model.expressions import walk
from .....model.filters import This
from .....model.moves import Move
from .....solver.turn.combat.space import CombatSpace
from .....solver.turn.rules import turn_rules_of
from .....solver.turn.spaces import MoveSpace
from ....common.strategy import Candidate, Rank, best_first, move_words
from ...costs.optional_payments import MayPay
from ...effects.flow import May
from ...language.abilities import Triggered
from ...state.abilities.trigger_conditions import OnEvent
from ...state.schema.keys import ATTACKING
from .actual import Actual
from .fights import Defence, Fighter, can_attack, could_block, counterattack, lethal_damage
from .situation import Situation
from .timing import rewards_attacking
from .values import life_change, life_of
from .worth import ability_worth

_MOST_WEIGHED = 12  # attackers that are weighed one by one; of more, only the strongest so many, and so on
_MOST_ASSIGNMENTS = 300
_FOR_A_CARD_IN_HAND = 0.9  # which is better if its player has attacked
_BOLDNESS = 0.03  # for each attacker, so that equal trades are made and games end


def _fighters(situation: Situation, creatures: Sequence[int], rank: Rank) -> list[Fighter]:
    """Return the strongest first."""
    ids, found = situation.board.roster.ids, [situation.fighter(index) for index in creatures]
    ranked = best_first(
        [Candidate(each.power * 100 + each.worth, each) for each in found], lambda each: rank(ids[each.index])
    )
    return [each.move for each in ranked]


def _legal(space: MoveSpace, wanted: Sequence[Move]) -> list[Candidate]:
    found = [move if not space.reasons(move) and not space.unknown else space.nearest(move) for move in wanted]
    return [Candidate(-place, move) for place, move in enumerate(dict.fromkeys(filter(None, found)))]


class _Attack:
    """The worth of attacking one player with each set of creatures, who will block well and then strike back."""

    def __init__(self, situation: Situation, triggers: Mapping[Fighter, float], defender: int, rank: Rank) -> None:
        board = situation.board
        self._situation, self._life = situation, life_of(board, defender)
        self._theirs = _fighters(situation, members(situation.creatures(defender)), rank)
        self._home = _fighters(situation, members(situation.creatures(situation.player, untapped=True)), rank)
        self._defence = Defence(self._blockers(list(triggers), defender), self._life)
        self._triggers, self._for_any = triggers, _FOR_A_CARD_IN_HAND * rewards_attacking(situation)
        self._worths: dict[frozenset[Fighter], float] = {}

    def _blockers(self, able: Sequence[Fighter], defender: int) -> dict[int, list[Fighter]]:
        """Ask the rules who could block whom, if all attacked."""
        position, ready = self._situation.position, [each for each in self._theirs if "state:tapped" not in each.tags]
        if not ready:
            return {}
        name = position.roster.ids[defender]
        attacking = change_all(
            position, {e.index: position.pieces[e.index].state.merged({ATTACKING: name}) for e in able}
        )
        try:
            space = turn_rules_of(position).space(attacking, "block", name)
        except LegalplayError:
            return {each.index: [other for other in ready if could_block(other, each)] for each in able}
        allowed = space.allowed if isinstance(space, CombatSpace) else {}
        return {
            each.index: [other for other in ready if allowed.get(other.index, 0) >> each.index & 1] for each in able
        }

    def worth(self, attackers: Sequence[Fighter]) -> float:
        key = frozenset(attackers)
        if key not in self._worths:
            situation, outcome = self._situation, self._defence.blocks(attackers)[1]
            worth = outcome.gain - life_change(self._life, -outcome.through)
            worth += sum([self._triggers[each] + _BOLDNESS for each in attackers]) + self._for_any * bool(attackers)
            if outcome.through < self._life:
                theirs = [each for each in self._theirs if each.index not in outcome.dead and can_attack(each)]
                away = {each.index for each in attackers if "keyword:vigilance" not in each.tags}
                home = [e for e in self._home if e.index not in outcome.dead and e.index not in away]
                worth -= 0.75 * counterattack(theirs, home, life_of(situation.board, situation.player))
            self._worths[key] = round(worth, 6)
        return self._worths[key]

    def best(self, able: list[Fighter]) -> list[list[Fighter]]:
        """Climb from nobody and from everybody, by adding or dropping one creature. Return all that was reached."""
        if len(able) > _MOST_WEIGHED:
            evasive = sorted(able, key=lambda each: "keyword:flying" not in each.tags)
            reached = [evasive[: len(able) * part // 6] for part in range(7)]
        else:
            reached = [[], able]
            for start in ([], able):
                now = start
                while True:
                    near = [[each for each in able if (each in now) != (each is flipped)] for flipped in able]
                    better = max(near, key=self.worth)
                    if self.worth(better) <= self.worth(now):
                        break
                    now = better
                reached += [now, *near]
        return sorted(reached, key=self.worth, reverse=True)


def _as_it_attacks(creature: Fighter, situation: Situation) -> tuple[Fighter, float]:
    """Return a creature as its own attack triggers would make it, and what else its triggers are worth."""
    worth = 0.0
    for ability in situation.board.characteristics[creature.index].abilities:
        if isinstance(ability, Triggered) and isinstance(event := ability.event, OnEvent):
            if event.kind == "attack" and isinstance(event.subject, This):
                outlook = Actual(situation, creature.index)
                if all(outlook.chance(each) for each in (event.condition, ability.condition) if each):
                    worth += 0.7 * min(max(outlook.at_best(ability.script), 0), 4)
                    is_sure = not any(isinstance(node, May | MayPay) for node in walk(ability.script))
                    creature = outlook.changed().get(creature.index, creature) if is_sure else creature
            elif event.kind in ("attack", "damage"):
                worth += 0.4 * ability_worth(ability)
    return creature, worth


def attacks(space: CombatSpace, situation: Situation, rank: Rank, wide: bool) -> list[Candidate]:
    board, allowed = situation.board, space.allowed
    defender = min(situation.opponents, key=lambda other: life_of(board, other))
    able = _fighters(situation, [index for index, targets in allowed.items() if targets >> defender & 1], rank)
    triggers = dict([_as_it_attacks(each, situation) for each in able])
    able = [each for each, worth in triggers.items() if each.power > 0 or worth > 0.5]
    if not able:
        return _legal(space, [moves.attack({})])
    sets = _Attack(situation, {each: triggers[each] for each in able}, defender, rank).best(able)
    sets = [sets[0], *[each for each in sets if each != sets[0]][:2], able, []] if wide else sets[:1]
    return _legal(space, [_aimed(each, defender, space, situation, rank) for each in sets])


def _aimed(attackers: Sequence[Fighter], defender: int, space: CombatSpace, situation: Situation, rank: Rank) -> Move:
    """Send enough at each planeswalker to finish it, unless the attack could finish the player."""
    board, ids = situation.board, situation.board.roster.ids
    targets = dict.fromkeys([each.index for each in attackers], defender)
    walkers = board.tags.get("type:planeswalker", 0) & board.tags.get("zone:battlefield", 0)
    if walkers and sum([each.power for each in attackers]) < life_of(board, defender):
        free = list(attackers)
        for walker in sorted(members(walkers), key=lambda index: rank(ids[index])):
            loyalty = situation.subject(walker).toughness
            while loyalty > 0 and free and space.allowed[free[0].index] >> walker & 1:
                attacker = free.pop(0)
                targets[attacker.index], loyalty = walker, loyalty - attacker.power
    return moves.attack({ids[index]: ids[target] for index, target in targets.items()})


def blocks(space: CombatSpace, situation: Situation, rank: Rank, wide: bool) -> list[Candidate]:
    board, allowed, ids = situation.board, space.allowed, situation.board.roster.ids
    attackers = _fighters(situation, members(board.tags.get("state:attacking", 0)), rank)
    attackers = [
        each
        for each in attackers
        if any(targets >> each.index & 1 for targets in allowed.values()) or _at(each, situation)
    ]
    own = _fighters(situation, list(allowed), rank)[::-1]
    able = {each.index: [other for other in own if allowed[other.index] >> each.index & 1] for each in attackers}
    life = life_of(board, situation.player)
    life += sum([each.power for each in attackers if not _at(each, situation)])
    wanted = []
    for assumed in (life, max(life // 3, 1), life + 40) if wide else (life,):
        chosen = Defence(able, assumed).blocks(attackers)[0]
        wanted.append(moves.block({ids[each.index]: [ids[index]] for index, group in chosen.items() for each in group}))
    return _legal(space, wanted + [moves.block({})] * wide)


def _at(attacker: Fighter, situation: Situation) -> bool:
    return situation.board.pieces[attacker.index].state.get(ATTACKING) == situation.board.roster.ids[situation.player]


def damage(space: MoveSpace, situation: Situation, rank: Rank) -> list[Candidate]:
    """Kill the most worth, and put what is left on the player."""
    index, first = situation.board.roster.index, space[0]
    dealer = situation.fighter(index[first.source or ""])

    def worth(move: Move) -> float:
        total = 0.0
        for id, share in move.distribution.items():
            subject = situation.subject(index[id])
            if subject.zone == "player":
                total -= life_change(subject.toughness, -share)
            else:
                total += subject.worth * (share >= lethal_damage(dealer, subject.toughness))
        return total

    found = [Candidate(worth(move), move) for move in islice(space, _MOST_ASSIGNMENTS)]
    most = max(each.value for each in found)
    return best_first([each for each in found if each.value > most - 1e-6], lambda move: move_words(move, rank))[:1]
