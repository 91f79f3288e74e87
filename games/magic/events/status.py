"""Life, counters, tapping and losing the game."""

from ....model.bits import mask_of, members
from ....model.records import EMPTY
from ....solver.contract.execution import Execution
from ..language.tags import COUNTER_STUN, STATE_LOST, STATE_TAPPED, ZONE_BATTLEFIELD
from ..state.abilities.trigger_conditions import TURN_BASED, GameEvent
from ..state.objects.board import board_of
from ..state.objects.designations import MAX_SPEED
from ..state.objects.history import count
from ..state.schema.keys import ATTACHED_TO, COUNTERS, LIFE, LOST, SPEED, TAPPED, THIS_TURN
from ..state.timeline import zones
from .execution import by_id, narrate, note, update
from .replacements import actor_of, check_unread_replacements, exempt, is_substituted, replaced_amount, replaced_amounts
from .triggers.triggering import emit, has_listeners, trigger_inherent


def gain_life(run: Execution, player: int, amount: int) -> int:
    """Return the life really gained."""
    return _change_life(run, player, amount, "gain_life") if amount > 0 else 0


def lose_life(run: Execution, player: int, amount: int, *, damage: int = 0) -> int:
    """Return the life really lost. The `damage` that causes it goes down in the player's history, whatever is lost."""
    return _change_life(run, player, amount, "lose_life", damage) if amount > 0 or damage else 0


def _change_life(run: Execution, player: int, amount: int, kind: str, damage: int = 0) -> int:
    board = board_of(run)
    amount = amount and replaced_amount(run, kind, player, amount)
    sign, verb, fact = (1, "gains", "life_gained") if kind == "gain_life" else (-1, "loses", "life_lost")
    state = run.position.pieces[player].state
    facts = state.get(THIS_TURN, EMPTY)
    facts = facts.merged({fact: facts.get(fact, 0) + amount, "damage_taken": facts.get("damage_taken", 0) + damage})
    update(run, player, {LIFE: state.get("life", 0) + sign * amount, THIS_TURN: facts})
    if not amount:
        return 0
    narrate(run, "life", player, f"{verb} {amount} life")
    if sign < 0 and SPEED in board.pieces[board.active].state and player != board.active:
        _gather_speed(run, board.active)
    if has_listeners(board, kind):
        notes = () if count(board, player, fact) else ("nth:1",)
        emit(run, [GameEvent(kind, player=player, amount=amount, notes=notes)])
    return amount


def _gather_speed(run: Execution, player: int) -> None:
    """702.179d."""
    piece = run.position.pieces[player]
    if piece.state[SPEED] < MAX_SPEED and not count(run.board, player, "speed_triggers"):
        note(run, piece.id, "speed_triggers")
        trigger_inherent(run, player, 2, "Whenever an opponent loses life, your speed increases by 1.")


def set_life(run: Execution, player: int, total: int) -> None:
    difference = total - run.position.pieces[player].state.get(LIFE, 0)
    gain_life(run, player, difference)
    lose_life(run, player, -difference)


def add_counters(run: Execution, objects: int, kind: str, amount: int) -> int:
    """Put counters on objects or players, and return those that got any."""
    amounts = replaced_amounts(run, "counters", objects, amount, kind) if amount > 0 else {}
    _change_counters(run, "add_counters", kind, amounts)
    return sum(1 << index for index in amounts)


def remove_counters(run: Execution, objects: int, kind: str, amount: int) -> int:
    """Remove up to so many counters from each, and return how many were removed in all."""
    held = {index: run.position.pieces[index].state.get(COUNTERS, EMPTY).get(kind, 0) for index in members(objects)}
    amounts = {index: min(has, amount) for index, has in held.items() if has and amount > 0}
    _change_counters(run, "remove_counters", kind, amounts)
    return sum(amounts.values())


def _change_counters(run: Execution, event: str, kind: str, amounts: dict[int, int]) -> None:
    sign, verb = (1, "gets") if event == "add_counters" else (-1, "loses")
    game_events = []
    for index, amount in amounts.items():
        counters = run.position.pieces[index].state.get(COUNTERS, EMPTY)
        now = counters.get(kind, 0) + sign * amount
        update(run, index, {COUNTERS: counters.merged({kind: now})})
        narrate(run, "counters", index, f"{verb} {amount} {kind} counter{'s' * (amount != 1)}")
        notes = (f"counter:{kind}",) if now else (f"counter:{kind}", "last")
        game_events.append(GameEvent(event, index, actor_of(run), amount=amount, notes=notes))
    if game_events and has_listeners(board_of(run), event):
        emit(run, game_events)


def attach(run: Execution, index: int, host: str | None) -> None:
    """Move an attachment, or with None take it off."""
    board, piece = board_of(run), run.position.pieces[index]
    run.position = zones.attach(run.position, piece, host)
    if piece.state.get(ATTACHED_TO, host) != host and has_listeners(board, "unattach"):
        emit(run, [GameEvent("unattach", index, actor_of(run), board.roster.index[piece.state[ATTACHED_TO]])])


def tap(run: Execution, objects: int, *, for_mana: bool = False, to_attack: bool = False) -> int:
    """Return the permanents that became tapped."""
    board = board_of(run)
    objects &= board.tags.get(ZONE_BATTLEFIELD, 0) & ~board.tags.get(STATE_TAPPED, 0)
    for index in by_id(run.position, objects):
        update(run, index, {TAPPED: True})
        narrate(run, "tapped", index, "becomes tapped")
    if objects and has_listeners(board, "tap"):
        notes = ("for mana",) * for_mana + ("to attack",) * to_attack
        emit(run, [GameEvent("tap", index, actor_of(run), notes=notes) for index in members(objects)])
    return objects


def untap(run: Execution, objects: int) -> int:
    """Return the permanents that became untapped. A stun counter is removed instead (CR 122.1d)."""
    board = board_of(run)
    objects &= board.tags.get(ZONE_BATTLEFIELD, 0) & board.tags.get(STATE_TAPPED, 0)
    if not objects:
        return 0
    check_unread_replacements(run, "untap", objects)
    if board.tags.get("replaces:untapping"):
        objects &= ~exempt(board, "untapping", objects)
    stunned = objects & board.tags.get(COUNTER_STUN, 0)
    remove_counters(run, stunned, "stun", 1)
    objects &= ~stunned
    for index in by_id(run.position, objects):
        update(run, index, {TAPPED: False})
        narrate(run, "untapped", index, "becomes untapped")
    if objects and has_listeners(board, "untap"):
        notes = (TURN_BASED,) * (run.entry.card is None)
        emit(run, [GameEvent("untap", index, actor_of(run), amount=1, notes=notes) for index in members(objects)])
    return objects


def lose_game(run: Execution, players: int) -> int:
    """Return the players who lose now."""
    board = board_of(run)
    check_unread_replacements(run, "losing", players)
    players &= ~exempt(board, "losing", players) & ~board.tags.get(STATE_LOST, 0)
    players &= ~mask_of(
        player for player in members(players) if is_substituted(run, GameEvent("lose_game", -1, player))
    )
    for player in members(players):
        update(run, player, {LOST: True})
        narrate(run, "lost", player, "loses the game")
    if players and has_listeners(board, "lose_game"):
        emit(run, [GameEvent("lose_game", player=player) for player in members(players)])
    return players
