"""The board as the player to move sees it, and the combat that is coming."""

from collections.abc import Mapping
from functools import cached_property

from .....model.bits import members
from .....model.position import Position
from ...state.objects.board import board_of
from ...state.schema.keys import ATTACKING, BLOCKED, BLOCKING
from .fights import Fighter, can_attack, fight, least_damage
from .outlook import Subject
from .values import land_worth, life_change, life_of, opponents_of, owned
from .worth import card_worth, permanent_worth

_PUBLIC = ("zone:player", "zone:battlefield", "zone:stack", "zone:graveyard")
BEFORE_ATTACKS = ("upkeep", "draw", "main1", "begin_combat")


class Situation:
    def __init__(self, position: Position, player: int) -> None:
        self.position, self.player = position, player
        self.board = board = board_of(position)
        self.is_active = board.active == player
        self.opponents = opponents_of(board, player)
        self.hand = owned(board, player, "zone:hand")
        self.lands = owned(board, player, "zone:battlefield", "type:land").bit_count()
        self.visible = sum([board.tags.get(tag, 0) for tag in _PUBLIC]) | self.hand
        self.threatened: int | None = None  # kept for `actual.threatened`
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
            costs = [board.characteristics[each].values["mana_value"] for each in members(self.hand)]
            return 1.3 * land_worth(lands) + 1.2 * (lands < max(costs, default=0) <= lands + 2)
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

    def forecast(self, changed: Mapping[int, Fighter] | None = None, absent: int = -1) -> tuple[float, int]:
        """Return what the attacking player gains from this combat, and the bitset of those who will die."""
        board, total, dead, through = self.board, 0.0, 0, dict[int, int]()

        def fighter(index: int) -> Fighter:
            return (changed and changed.get(index)) or self.fighter(index)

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
    def ready(self) -> list[Fighter]:
        """The player's creatures that could attack later in this turn."""
        if not self.is_active or self.position.phase not in BEFORE_ATTACKS:
            return []
        return [each for each in map(self.fighter, members(self.creatures(self.player))) if is_ready(each)]

    def finishes(self, changed: Mapping[int, Fighter], absent: int = -1) -> bool:
        """Say whether attacking with everything would win, with some creatures changed or one gone, and not without."""
        return self._is_lethal(changed, absent) and not self._is_lethal({}, -1)

    def _is_lethal(self, changed: Mapping[int, Fighter], absent: int) -> bool:
        if len(self.opponents) != 1 or not self.is_active or self.position.phase not in BEFORE_ATTACKS:
            return False
        life, own = life_of(self.board, self.opponents[0]), self.creatures(self.player)
        attackers = [each for each in self.ready if each.index not in changed]
        attackers += [each for index, each in changed.items() if own >> index & 1 and is_ready(each)]
        if sum([each.power * (1 + ("keyword:double strike" in each.tags)) for each in attackers]) < life:
            return False
        theirs = [changed.get(i) or self.fighter(i) for i in members(self.creatures(self.opponents[0], True))]
        theirs = [each for each in theirs if each.index != absent and each.toughness > 0]
        return least_damage(attackers, theirs) >= life

    def for_another(self, player: int) -> "Situation":
        """Return the situation of an opponent, without their hand."""
        other = Situation(self.position, player)
        other.visible, other.hand, other.threatened = other.visible & ~other.hand, 0, 0
        return other


def is_ready(creature: Fighter) -> bool:
    is_sick = "state:summoning_sick" in creature.tags and "keyword:haste" not in creature.tags
    return can_attack(creature) and not is_sick and "state:tapped" not in creature.tags
