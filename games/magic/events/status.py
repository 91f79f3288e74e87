"""Life, counters, tapping and losing the game."""

from ....model.bits import members
from ....model.records import EMPTY
from ..state.abilities.trigger_conditions import Happening
from ..state.objects.board import board_of
from ..state.objects.history import count
from .execution import Stage, by_id, narrate, update
from .replacements import be_sure, each_rescaled, exempt, rescaled
from .triggering import is_heard, occur


def gain_life(stage: Stage, player: int, amount: int) -> int:
    """Return the life really gained."""
    return _change_life(stage, player, amount, "gain_life") if amount > 0 else 0


def lose_life(stage: Stage, player: int, amount: int, *, damage: int = 0) -> int:
    """Return the life really lost. The `damage` that causes it goes down in the player's history, whatever is lost."""
    return _change_life(stage, player, amount, "lose_life", damage) if amount > 0 or damage else 0


def _change_life(stage: Stage, player: int, amount: int, kind: str, damage: int = 0) -> int:
    board = board_of(stage)
    amount = amount and rescaled(stage, kind, player, amount)
    sign, verb, fact = (1, "gains", "life_gained") if kind == "gain_life" else (-1, "loses", "life_lost")
    state = stage.position.pieces[player].state
    facts = state.get("this_turn", EMPTY)
    facts = facts.merged({fact: facts.get(fact, 0) + amount, "damage_taken": facts.get("damage_taken", 0) + damage})
    update(stage, player, life=state.get("life", 0) + sign * amount, this_turn=facts)
    if not amount:
        return 0
    narrate(stage, "life", player, f"{verb} {amount} life")
    if is_heard(board, kind):
        notes = () if count(board, player, fact) else ("nth:1",)
        occur(stage, [Happening(kind, player=player, amount=amount, notes=notes)])
    return amount


def set_life(stage: Stage, player: int, total: int) -> None:
    difference = total - stage.position.pieces[player].state.get("life", 0)
    gain_life(stage, player, difference)
    lose_life(stage, player, -difference)


def add_counters(stage: Stage, objects: int, kind: str, amount: int) -> int:
    """Put counters on objects or players, and return those that got any."""
    amounts = each_rescaled(stage, "counters", objects, amount, kind) if amount > 0 else {}
    _change_counters(stage, "add_counters", kind, amounts)
    return sum(1 << index for index in amounts)


def remove_counters(stage: Stage, objects: int, kind: str, amount: int) -> int:
    """Remove up to so many counters from each, and return how many were removed in all."""
    held = {index: stage.position.pieces[index].state.get("counters", EMPTY).get(kind, 0) for index in members(objects)}
    amounts = {index: min(has, amount) for index, has in held.items() if has and amount > 0}
    _change_counters(stage, "remove_counters", kind, amounts)
    return sum(amounts.values())


def _change_counters(stage: Stage, event: str, kind: str, amounts: dict[int, int]) -> None:
    sign, verb = (1, "gets") if event == "add_counters" else (-1, "loses")
    happenings = []
    for index, amount in amounts.items():
        counters = stage.position.pieces[index].state.get("counters", EMPTY)
        now = counters.get(kind, 0) + sign * amount
        update(stage, index, counters=counters.merged({kind: now}))
        narrate(stage, "counters", index, f"{verb} {amount} {kind} counter{'s' * (amount != 1)}")
        notes = (f"counter:{kind}",) if now else (f"counter:{kind}", "last")
        happenings.append(Happening(event, index, stage.controller, amount=amount, notes=notes))
    if happenings and is_heard(board_of(stage), event):
        occur(stage, happenings)


def tap(stage: Stage, objects: int, *, for_mana: bool = False) -> int:
    """Return the permanents that became tapped."""
    board = board_of(stage)
    objects &= board.tags.get("zone:battlefield", 0) & ~board.tags.get("state:tapped", 0)
    for index in by_id(stage.position, objects):
        update(stage, index, tapped=True)
        narrate(stage, "tapped", index, "becomes tapped")
    if objects and is_heard(board, "tap"):
        notes = ("for mana",) if for_mana else ()
        occur(stage, [Happening("tap", index, stage.controller, notes=notes) for index in members(objects)])
    return objects


def untap(stage: Stage, objects: int) -> int:
    """Return the permanents that became untapped. A stun counter is removed instead (CR 122.1d)."""
    board = board_of(stage)
    objects &= board.tags.get("zone:battlefield", 0) & board.tags.get("state:tapped", 0)
    if not objects:
        return 0
    be_sure(stage, "untap", objects)
    stunned = objects & board.tags.get("counter:stun", 0)
    remove_counters(stage, stunned, "stun", 1)
    objects &= ~stunned
    for index in by_id(stage.position, objects):
        update(stage, index, tapped=False)
        narrate(stage, "untapped", index, "becomes untapped")
    if objects and is_heard(board, "untap"):
        occur(stage, [Happening("untap", index, stage.controller) for index in members(objects)])
    return objects


def lose_game(stage: Stage, players: int) -> int:
    """Return the players who lose now."""
    board = board_of(stage)
    be_sure(stage, "losing", players)
    players &= ~exempt(board, "losing", players) & ~board.tags.get("state:lost", 0)
    for player in members(players):
        update(stage, player, lost=True)
        narrate(stage, "lost", player, "loses the game")
    if players and is_heard(board, "lose_game"):
        occur(stage, [Happening("lose_game", player=player) for player in members(players)])
    return players
