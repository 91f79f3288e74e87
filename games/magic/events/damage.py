"""Damage: its replacement and prevention, its results, and what it triggers (CR 120.4)."""

from collections.abc import Iterable
from typing import NamedTuple

from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.edits import change_state
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution
from ..language.tags import (
    COUNTER_SHIELD,
    KEYWORD_DEATHTOUCH,
    KEYWORD_INFECT,
    KEYWORD_LIFELINK,
    KEYWORD_PROTECTION,
    KEYWORD_WITHER,
    MAY_REPLACE_DAMAGE,
    TYPE_BATTLE,
    TYPE_CREATURE,
    TYPE_PLANESWALKER,
    ZONE_BATTLEFIELD,
    ZONE_PLAYER,
)
from ..state.abilities.replacements import SOURCES_CONTROLLER, DamageFloor, DamageReplacement
from ..state.abilities.trigger_conditions import COMBAT_DAMAGE, SUBJECT, GameEvent, event_names, fits
from ..state.declaring.targeting import protected_from
from ..state.facts.of_players import READS_OWN_DAMAGE
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.trigger_instances import InstanceContext
from ..state.schema.keys import (
    COUNTERS,
    DAMAGE,
    DAMAGED,
    DAMAGED_BY,
    DEATHTOUCHED,
    HAS_DEALT_DAMAGE,
    LIFE,
    PREVENTS,
    REPLACEMENTS,
)
from .execution import LastKnownContext, narrate, note, update
from .replacements import check_unread_replacements, choose_replacement, described, exempt, follow, in_force, unapplied
from .status import add_counters, gain_life, lose_life, remove_counters
from .triggers.triggering import emit, has_listeners

_DAMAGEABLE = frozenset({TYPE_CREATURE, TYPE_PLANESWALKER, TYPE_BATTLE})
_PROTECTIONS = frozenset({KEYWORD_PROTECTION, COUNTER_SHIELD})
_SHIELD, _SHIELD_COUNTER = "prevention shield", "shield counter"
Rules = list[tuple[DamageReplacement, Context]]
PREVENTED = "damage prevented"
_WORN_DOWN = ((TYPE_PLANESWALKER, "loyalty"), (TYPE_BATTLE, "defense"))


class DamageEvent(NamedTuple):
    source: int
    recipient: int
    amount: int


class Covered(dict[Context, int]):
    """How much damage each rule, known by its context, has applied to. `sequels` are its instructions to follow."""

    def __init__(self, combat: bool) -> None:
        self.combat = combat
        self.sequels: dict[tuple[Context, int], tuple[DamageReplacement, list[DamageEvent], int]] = {}

    def note_sequel(self, rule: DamageReplacement, context: Context, hit: DamageEvent, prevented: int) -> None:
        _, hits, earlier = self.sequels.get((context, hit.recipient), (rule, [], 0))
        self.sequels[context, hit.recipient] = rule, [*hits, hit], earlier + prevented

    def follow_sequels(self, run: Execution) -> None:
        """Simultaneous damage to one recipient is one event (615.5)."""
        for (context, recipient), (rule, hits, prevented) in self.sequels.items():
            assert rule.then is not None
            numbers = Record({PREVENTED: prevented, SUBJECT: mask_of(hit.source for hit in hits)})
            player, amount = board_of(run).controller_of(recipient), sum(hit.amount for hit in hits)
            follow(run, rule, rule.then, context, GameEvent("damage", -1, player, recipient, amount, (), numbers))


def deal_damage(run: Execution, hits: Iterable[DamageEvent]) -> int:
    """Deal damage all at one time, and return how much was dealt."""
    return sum(hit.amount for hit in dealt_damage(run, hits))


def dealt_damage(run: Execution, hits: Iterable[DamageEvent], combat: bool = False) -> list[DamageEvent]:
    """Deal damage all at one time, and return it as it was dealt, after replacement and prevention."""
    board = board_of(run)
    rules = [each for each in in_force(board, DamageReplacement, "damage") if each[0].combat in (None, combat)]
    dealt = []
    covered = Covered(combat)
    rules = rules and unapplied(run, rules)
    for hit in hits:
        if hit.amount > 0 and _takes_damage(board, hit.recipient):
            if hit.source < 0:
                raise NotUnderstoodError("damage from a source that has ceased to exist")
            if combat and board.tags.get(f"may_replace:{COMBAT_DAMAGE}"):
                check_unread_replacements(run, COMBAT_DAMAGE, 1 << hit.recipient, hit.source)
            if not rules and _is_unprotected(board_of(run), hit.recipient):
                dealt.append(hit)
            else:
                dealt += [part for part in _replaced(run, hit, rules.copy(), covered) if part.amount]
    if covered:
        _use_up(run, rules, covered)
    marked = [
        (hit, run.characteristics_of(hit.source, "keyword").tags, run.value("controller", hit.source)) for hit in dealt
    ]
    gains: dict[tuple[int, str], int] = {}
    excesses = _excesses(board, marked) if dealt and board.tags.get("hears:excess") else []
    losses: dict[int, int] = {}
    for hit, keywords, controller in marked:
        _apply_results(run, board, hit, keywords, losses)
        if KEYWORD_LIFELINK in keywords:
            gains[hit.source, controller] = gains.get((hit.source, controller), 0) + hit.amount
    for player, amount in losses.items():  # simultaneous damage is one loss of life
        lost = _above_floor(board, player, run.value(LIFE, player) or 0, amount)
        is_harmless = board.tags.get("replaces:painless") and exempt(board, "painless", 1 << player)
        lose_life(run, player, 0 if is_harmless else lost, damage=amount)
    if excesses:
        emit(run, [event._replace(notes=(COMBAT_DAMAGE,) * combat) for event in excesses], reader=run)
    for (_, controller), amount in gains.items():
        gain_life(run, board.roster.index[controller], amount)
    if dealt and has_listeners(board, "damage"):
        emit(run, [game_event(board, hit, combat) for hit in dealt], reader=run)
    if dealt and combat and board.tags.get(f"hears:{COMBAT_DAMAGE}"):
        emit(run, [game_event(board, hit, combat)._replace(kind=COMBAT_DAMAGE) for hit in dealt], reader=run)
    if covered.sequels:
        covered.follow_sequels(run)
    return dealt


def _above_floor(board: MagicBoard, index: int, held: int, amount: int) -> int:
    for rule, context in in_force(board, DamageFloor, "damage_floor"):
        if rule.least <= held and fits(rule.whom, context, index):
            amount = min(amount, held - rule.least)
    return amount


def _takes_damage(board: MagicBoard, index: int) -> bool:
    tags = board.characteristics[index].tags
    return ZONE_PLAYER in tags or (ZONE_BATTLEFIELD in tags and not _DAMAGEABLE.isdisjoint(tags))


def _is_unprotected(board: MagicBoard, index: int) -> bool:
    """Say whether nothing but a DamageRule could stand between damage and its recipient."""
    if board.uncertainties or board.tags.get(MAY_REPLACE_DAMAGE):
        return False
    return _PROTECTIONS.isdisjoint(board.characteristics[index].tags) and PREVENTS not in board.pieces[index].state


def _replaced(run: Execution, hit: DamageEvent, rules: Rules, covered: Covered) -> list[DamageEvent]:
    """Apply each replacement and prevention effect at most once, in the order that the recipient chooses."""
    spent: list[str] = []
    while hit.amount:
        board = board_of(run)
        check_unread_replacements(run, "damage", 1 << hit.recipient, hit.source)
        preventable = not exempt(board, "prevention", 1 << hit.source)
        preventable = preventable and not (covered.combat and exempt(board, "combat_prevention", 1 << hit.source))
        if preventable and protected_from(run, hit.recipient, hit.source):
            narrate(run, "prevented", hit.recipient, f"has protection, so {hit.amount} damage is prevented")
            return []
        fitting = [
            (rule, context)
            for rule, context in rules
            if _applies(run, rule, context, hit) and (preventable or not rule.prevents or rule.then is not None)
        ]
        shields = [shield for shield in _shields(board, hit.recipient, preventable) if shield not in spent]
        if not fitting and not shields:
            break
        effects: list[str | tuple[DamageReplacement, Context]] = [*fitting, *shields]
        chosen = choose_replacement(run, hit.recipient, effects, [*(described(*each) for each in fitting), *shields])
        if isinstance(chosen, str):
            spent.append(chosen)
            after = hit._replace(amount=_use_shield(run, chosen, hit, preventable))
        else:
            rules.remove(chosen)
            rule, context = chosen
            part = hit if rule.limit is None else hit._replace(amount=min(hit.amount, _left(context, covered)))
            # What else a prevention effect does, it does even when it can prevent nothing (615.12).
            after = _changed(run, rule, context, part) if preventable or not rule.prevents else part
            if rule.then is not None:
                covered.note_sequel(rule, context, part, part.amount - after.amount)
            if after != part:
                covered[context] = covered.get(context, 0) + part.amount
            if part != hit and after.recipient != hit.recipient:
                parts = (after, hit._replace(amount=hit.amount - part.amount))
                return [done for each in parts for done in _replaced(run, each, rules.copy(), covered)]
            after = after._replace(amount=after.amount + hit.amount - part.amount)
        if after.amount < hit.amount:
            narrate(run, "prevented", hit.recipient, f"is spared {hit.amount - after.amount} damage")
        hit = after
    return [hit]


def _left(context: Context, covered: Covered) -> int:
    assert isinstance(context, InstanceContext)
    return int(context.instance.get("left", 0)) - covered.get(context, 0)


def _use_up(run: Execution, rules: Rules, covered: Covered) -> None:
    """Use up the temporary rules that cover only one event (615.8) or only so much damage (615.7)."""
    for rule, context in rules:
        if context in covered and isinstance(context, InstanceContext) and (rule.once or rule.limit is not None):
            instances, left = list(run.position.state[REPLACEMENTS]), _left(context, covered)
            if context.instance not in instances:
                continue
            place = instances.index(context.instance)
            instances[place : place + 1] = [context.instance.merged({"left": left})] if left > 0 else []
            run.position = change_state(run.position, {REPLACEMENTS: tuple(instances)})


def _applies(run: Execution, rule: DamageReplacement, context: Context, hit: DamageEvent) -> bool:
    if rule.proviso is None:
        return fits(rule.recipients, context, hit.recipient) and _is_source(run, rule.sources, context, hit.source)
    if not fits(rule.recipients, context, hit.recipient) or not _is_source(run, rule.sources, context, hit.source):
        return False
    context.bound = Record(context.bound | event_names(game_event(board_of(run), hit, False)))
    return rule.proviso is None or rule.proviso.holds(context)


def _is_source(run: Execution, sources: Filter | None, context: Context, source: int) -> bool:
    return sources is None or fits(sources, LastKnownContext(context, run), source)


def _shields(board: MagicBoard, index: int, preventable: bool) -> list[str]:
    shields = [_SHIELD] if preventable and PREVENTS in board.pieces[index].state else []
    return [*shields, _SHIELD_COUNTER] if COUNTER_SHIELD in board.characteristics[index].tags else shields


def _use_shield(run: Execution, shield: str, hit: DamageEvent, preventable: bool) -> int:
    """Return the damage that is left. A shield counter goes even when it can prevent nothing (CR 615.12)."""
    if shield == _SHIELD_COUNTER:
        remove_counters(run, 1 << hit.recipient, "shield", 1)
        return 0 if preventable else hit.amount
    strength: int = run.position.pieces[hit.recipient].state[PREVENTS]
    update(run, hit.recipient, {PREVENTS: max(strength - hit.amount, 0)})
    return max(hit.amount - strength, 0)


def _changed(run: Execution, rule: DamageReplacement, context: Context, hit: DamageEvent) -> DamageEvent:
    if rule.redirected is None:
        return hit._replace(amount=rule.scaling.apply(context, hit.amount))
    board = board_of(run)
    if rule.redirected == SOURCES_CONTROLLER:
        found = board.roster.mask((LastKnownContext(context, run).value("controller", hit.source),))
    else:
        found = rule.redirected.find(context)
    others = [index for index in members(found) if _takes_damage(board, index)]
    return hit._replace(recipient=others[0]) if others else hit


def _excesses(board: MagicBoard, hits: list[tuple[DamageEvent, frozenset[str], str]]) -> list[GameEvent]:
    """Return an event for each permanent that is dealt more than would finish it (120.10)."""
    events = []
    for index in dict.fromkeys(hit.recipient for hit, _, _ in hits):
        own = [(hit.amount, KEYWORD_DEATHTOUCH in keywords) for hit, keywords, _ in hits if hit.recipient == index]
        lethal = lethal_damage(board, index, any(deadly for _, deadly in own))
        if lethal is not None and (excess := sum(amount for amount, _ in own) - lethal) > 0:
            events.append(GameEvent("excess", index, board.controller_of(index), -1, excess))
    return events


def damage_to_kill(board: MagicBoard, creature: int) -> int:
    """Return how much damage must be marked on a creature to destroy it."""
    if exempt(board, "lethal_power", 1 << creature):
        return max(board.value("power", creature) or 0, 1)
    return board.value("toughness", creature) or 0


def lethal_damage(board: MagicBoard, index: int, deathtouch: bool) -> int | None:
    """Return how much damage it takes to finish a permanent, beyond which damage is excess (120.4a)."""
    state, tags = board.pieces[index].state, board.characteristics[index].tags
    limits = [state.get(COUNTERS, EMPTY).get(kind, 0) for tag, kind in _WORN_DOWN if tag in tags]
    if TYPE_CREATURE in tags:
        left = max(damage_to_kill(board, index) - state.get(DAMAGE, 0), 0)
        limits.append(min(left, 1) if deathtouch else left)
    return min(limits, default=None)


def _apply_results(
    run: Execution, board: MagicBoard, hit: DamageEvent, keywords: frozenset[str], losses: dict[int, int]
) -> None:
    source, index, amount = hit
    tags, bit = board.characteristics[index].tags, 1 << index
    narrate(run, "damage", index, f"is dealt {amount} damage by {board.label(source)}")
    dealer = run.position.pieces[source]
    if dealer.zone == "battlefield" and not getattr(run, "stale", 0) >> source & 1:
        update(run, source, {DAMAGED: tuple(sorted({*dealer.state.get("damaged", ()), board.roster.ids[index]}))})
        if board.tags.get(READS_OWN_DAMAGE):
            update(run, source, {HAS_DEALT_DAMAGE: True})
    if board.tags.get("replaces:infect") or board.tags.get("replaces:wither"):
        keywords |= {f"keyword:{each}" for each in ("infect", "wither") if exempt(board, each, bit)}
    if ZONE_PLAYER in tags:
        if KEYWORD_INFECT in keywords:
            note(run, board.roster.ids[index], "damage_taken", amount)
            add_counters(run, bit, "poison", amount)
        else:
            losses[index] = losses.get(index, 0) + amount
        return
    for card_type, counter in _WORN_DOWN:
        if card_type in tags:
            held = run.position.pieces[index].state.get(COUNTERS, EMPTY).get(counter, 0)
            remove_counters(run, bit, counter, _above_floor(board, index, held, amount))
    if TYPE_CREATURE in tags:
        withers = KEYWORD_INFECT in keywords or KEYWORD_WITHER in keywords
        if withers:
            add_counters(run, bit, "-1/-1", amount)
        state = run.position.pieces[index].state
        damage = state.get(DAMAGE, 0) + amount * (not withers)
        deadly = KEYWORD_DEATHTOUCH in keywords or DEATHTOUCHED in state
        by = tuple(sorted({*state.get(DAMAGED_BY, ()), board.roster.ids[source]}))
        update(run, index, {DAMAGE: damage, DEATHTOUCHED: deadly, DAMAGED_BY: by})


def game_event(board: MagicBoard, hit: DamageEvent, combat: bool) -> GameEvent:
    notes = ("to:player",) * (hit.recipient < len(board.roster.players)) + (COMBAT_DAMAGE,) * combat
    return GameEvent("damage", hit.source, board.controller_of(hit.recipient), hit.recipient, hit.amount, notes)
