"""Damage: its replacement and prevention, its results, and what it triggers (CR 120.4)."""

from collections.abc import Iterable
from typing import NamedTuple

from ....model.bits import members
from ....model.context import Context
from ....model.edits import change_state
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter
from ..state.abilities.replacements import DamageRule
from ..state.abilities.trigger_conditions import Happening, fits
from ..state.declaring.targeting import protected_from
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.trigger_instances import Recollection
from .execution import AsRemembered, Stage, narrate, note, update
from .replacements import be_sure, exempt, first_of, in_force
from .status import add_counters, gain_life, lose_life, remove_counters
from .triggering import is_heard, occur

_DAMAGEABLE = frozenset({"type:creature", "type:planeswalker", "type:battle"})
_PROTECTIONS = frozenset({"keyword:protection", "counter:shield"})
_SHIELD, _SHIELD_COUNTER = "prevention shield", "shield counter"
Rules = list[tuple[DamageRule, Context]]
Covered = dict[Context, int]  # how much damage each rule, known by its context, has applied to


class Hit(NamedTuple):
    source: int
    recipient: int
    amount: int


def deal_damage(stage: Stage, hits: Iterable[Hit]) -> int:
    """Deal damage all at one time, and return how much was dealt."""
    board = board_of(stage)
    rules = [each for each in in_force(board, DamageRule, "damage") if not each[0].combat_only]
    dealt = []
    covered: Covered = {}
    for hit in hits:
        if hit.amount > 0 and _takes_damage(board, hit.recipient):
            if hit.source < 0:
                raise NotUnderstoodError("damage from a source that has ceased to exist")
            if not rules and _is_unprotected(board_of(stage), hit.recipient):
                dealt.append(hit)
            else:
                dealt += [part for part in _replaced(stage, hit, rules.copy(), covered) if part.amount]
    if covered:
        _wear_out(stage, rules, covered)
    marked = [
        (hit, stage.characteristics_of(hit.source, "keyword").tags, stage.value("controller", hit.source))
        for hit in dealt
    ]
    gains: dict[tuple[int, str], int] = {}
    for hit, keywords, controller in marked:
        _suffer(stage, board, hit, keywords)
        if "keyword:lifelink" in keywords:
            gains[hit.source, controller] = gains.get((hit.source, controller), 0) + hit.amount
    for (_, controller), amount in gains.items():
        gain_life(stage, board.roster.index[controller], amount)
    if dealt and is_heard(board, "damage"):
        occur(stage, [_happening(board, hit) for hit in dealt], reader=stage)
    return sum(hit.amount for hit in dealt)


def _takes_damage(board: MagicBoard, index: int) -> bool:
    tags = board.characteristics[index].tags
    return "zone:player" in tags or ("zone:battlefield" in tags and not _DAMAGEABLE.isdisjoint(tags))


def _is_unprotected(board: MagicBoard, index: int) -> bool:
    """Say whether nothing but a DamageRule could stand between damage and its recipient."""
    if board.uncertainties or board.tags.get("may_replace:damage"):
        return False
    return _PROTECTIONS.isdisjoint(board.characteristics[index].tags) and "prevents" not in board.pieces[index].state


def _replaced(stage: Stage, hit: Hit, rules: Rules, covered: Covered) -> list[Hit]:
    """Apply each replacement and prevention effect at most once, in the order that the recipient chooses."""
    spent: list[str] = []
    while hit.amount:
        board = board_of(stage)
        be_sure(stage, "damage", 1 << hit.recipient, hit.source)
        preventable = not exempt(board, "prevention", 1 << hit.source)
        if preventable and protected_from(stage, hit.recipient, hit.source):
            narrate(stage, "prevented", hit.recipient, f"has protection, so {hit.amount} damage is prevented")
            return []
        fitting = [each for each in rules if _applies(stage, *each, hit) and (preventable or not each[0].prevents)]
        shields = [shield for shield in _shields(board, hit.recipient, preventable) if shield not in spent]
        if not fitting and not shields:
            break
        effects: list[str | tuple[DamageRule, Context]] = [*fitting, *shields]
        chosen = first_of(stage, hit.recipient, effects, [*(str(rule) for rule, _ in fitting), *shields])
        if isinstance(chosen, str):
            spent.append(chosen)
            after = hit._replace(amount=_use_shield(stage, chosen, hit, preventable))
        else:
            rules.remove(chosen)
            rule, context = chosen
            part = hit if rule.limit is None else hit._replace(amount=min(hit.amount, _left(context, covered)))
            after = _changed(board, rule, context, part)
            if after != part:
                covered[context] = covered.get(context, 0) + part.amount
            if part != hit and after.recipient != hit.recipient:
                parts = (after, hit._replace(amount=hit.amount - part.amount))
                return [done for each in parts for done in _replaced(stage, each, rules.copy(), covered)]
            after = after._replace(amount=after.amount + hit.amount - part.amount)
        if after.amount < hit.amount:
            narrate(stage, "prevented", hit.recipient, f"is spared {hit.amount - after.amount} damage")
        hit = after
    return [hit]


def _left(context: Context, covered: Covered) -> int:
    assert isinstance(context, Recollection)
    return int(context.memo.get("left", 0)) - covered.get(context, 0)


def _wear_out(stage: Stage, rules: Rules, covered: Covered) -> None:
    """Use up the temporary rules that cover only one event (615.8) or only so much damage (615.7)."""
    for rule, context in rules:
        if context in covered and isinstance(context, Recollection) and (rule.once or rule.limit is not None):
            memos, left = list(stage.position.state["replacements"]), _left(context, covered)
            place = memos.index(context.memo)
            memos[place : place + 1] = [context.memo.merged({"left": left})] if left > 0 else []
            stage.position = change_state(stage.position, {"replacements": tuple(memos)})


def _applies(stage: Stage, rule: DamageRule, context: Context, hit: Hit) -> bool:
    return fits(rule.recipients, context, hit.recipient) and _is_source(stage, rule.sources, context, hit.source)


def _is_source(stage: Stage, sources: Filter | None, context: Context, source: int) -> bool:
    return sources is None or fits(sources, AsRemembered(context, stage), source)


def _shields(board: MagicBoard, index: int, preventable: bool) -> list[str]:
    shields = [_SHIELD] if preventable and "prevents" in board.pieces[index].state else []
    return [*shields, _SHIELD_COUNTER] if "counter:shield" in board.characteristics[index].tags else shields


def _use_shield(stage: Stage, shield: str, hit: Hit, preventable: bool) -> int:
    """Return the damage that is left. A shield counter goes even when it can prevent nothing (CR 615.12)."""
    if shield == _SHIELD_COUNTER:
        remove_counters(stage, 1 << hit.recipient, "shield", 1)
        return 0 if preventable else hit.amount
    strength: int = stage.position.pieces[hit.recipient].state["prevents"]
    update(stage, hit.recipient, prevents=max(strength - hit.amount, 0))
    return max(hit.amount - strength, 0)


def _changed(board: MagicBoard, rule: DamageRule, context: Context, hit: Hit) -> Hit:
    if rule.redirected is None:
        return hit._replace(amount=rule.scaling.apply(context, hit.amount))
    others = [index for index in members(rule.redirected.find(context)) if _takes_damage(board, index)]
    return hit._replace(recipient=others[0]) if others else hit


def _suffer(stage: Stage, board: MagicBoard, hit: Hit, keywords: frozenset[str]) -> None:
    source, index, amount = hit
    tags, bit = board.characteristics[index].tags, 1 << index
    narrate(stage, "damage", index, f"is dealt {amount} damage by {board.label(source)}")
    dealer = stage.position.pieces[source]
    if dealer.zone == "battlefield" and not getattr(stage, "stale", 0) >> source & 1:
        update(stage, source, damaged=tuple(sorted({*dealer.state.get("damaged", ()), board.roster.ids[index]})))
    if "zone:player" in tags:
        if "keyword:infect" in keywords:
            note(stage, board.roster.ids[index], "damage_taken", amount)
            add_counters(stage, bit, "poison", amount)
        else:
            life = stage.value("life", index) or 0
            lost = life - 1 if 0 < life <= amount and exempt(board, "last_life", bit) else amount
            lose_life(stage, index, lost, damage=amount)
        return
    for card_type, counter in (("type:planeswalker", "loyalty"), ("type:battle", "defense")):
        if card_type in tags:
            remove_counters(stage, bit, counter, amount)
    if "type:creature" in tags:
        withers = "keyword:infect" in keywords or "keyword:wither" in keywords
        if withers:
            add_counters(stage, bit, "-1/-1", amount)
        state = stage.position.pieces[index].state
        damage = state.get("damage", 0) + amount * (not withers)
        deadly = "keyword:deathtouch" in keywords or "deathtouched" in state
        by = tuple(sorted({*state.get("damaged_by", ()), board.roster.ids[source]}))
        update(stage, index, damage=damage, deathtouched=deadly, damaged_by=by)


def _happening(board: MagicBoard, hit: Hit) -> Happening:
    notes = ("to:player",) if hit.recipient < len(board.roster.players) else ()
    return Happening("damage", hit.source, board.controller_of(hit.recipient), hit.recipient, hit.amount, notes)
