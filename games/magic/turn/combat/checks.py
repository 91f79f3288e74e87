"""What combat damage will ask of each creature, player and permanent, for the dependency graph of a move."""

from collections.abc import Iterator
from typing import Any

from .....model.bits import members
from .....model.board import Board
from .....model.errors import NotUnderstoodError
from .....model.moves import Move
from .....model.position import PLAYER, Position
from .....solver.turn.spaces import DamageCheck, Fact
from ...language.tags import STATE_BLOCKED, STATE_LOST, TYPE_BATTLE, ZONE_BATTLEFIELD
from ...state.objects import combatants

_OF_THE_SOURCE = ("first strike", "double strike", "deathtouch", "infect", "wither")


def damage_checks(declared: Position, after: Position | None, move: Move) -> list[DamageCheck]:
    """Return the checks of a combat. `after` is how it ends as things stand, if that is known.

    `damage.unblocked` asks whether an attacker's damage goes straight to what it attacks. `damage.lethal` asks whether
    a creature, planeswalker or battle leaves the battlefield, or a player loses.
    """
    board, ids = declared.board, declared.roster.ids
    attackers = members(combatants.attackers(board))
    blocking = {index: members(combatants.blocked_by(board, index)) for index in members(combatants.blockers(board))}
    blockers = {index: [it for it in blocking if index in blocking[it]] for index in attackers}
    checks = []
    attacking: dict[int, list[tuple[int, Fact]]] = {}
    for index in attackers:
        unblocked = STATE_BLOCKED not in board.characteristics[index].tags
        fact = Fact("blocked", ids[index], not unblocked, (ids[index], *[ids[it] for it in blockers[index]]))
        checks.append(DamageCheck("damage.unblocked", ids[index], unblocked, [fact]))
        if (target := combatants.attacked(board, index)) is not None:
            attacking.setdefault(target, []).append((index, fact))
    for index, foes in (blockers | blocking).items():
        facts = [_fact(board, index, name, (index, *foes)) for name in ("toughness", "damage", "indestructible")]
        for foe in foes:
            facts += _of_source(board, foe, index, move)
        # A creature that strikes first may be rid of its foe before that strikes back.
        facts += [_fact(board, index, name, (index, *foes)) for name in ("power", *_OF_THE_SOURCE[:3]) if foes]
        checks.append(DamageCheck("damage.lethal", ids[index], _is_gone(after, ids[index]), facts))
    for target, sources in attacking.items():
        tags = board.characteristics[target].tags
        stock = (
            "life" if board.pieces[target].zone == PLAYER else "counter:defense" if TYPE_BATTLE in tags else "loyalty"
        )
        facts = [_fact(board, target, stock, tuple([index for index, _ in sources]))]
        for index, blocked in sources:
            tramples = _fact(board, index, "trample", (index,))
            facts += [blocked, tramples]
            if tramples.value or not blocked.value:
                facts += _of_source(board, index, target, move)
                facts += [
                    _fact(board, it, name, (it, index)) for it in blockers[index] for name in ("toughness", "damage")
                ]
        checks.append(DamageCheck("damage.lethal", ids[target], _is_gone(after, ids[target]), facts))
    return checks


def _of_source(board: Board, source: int, recipient: int, move: Move) -> Iterator[Fact]:
    ids = board.roster.ids
    if move.source == ids[source]:
        yield Fact(
            f"share of {move.source}", ids[recipient], move.distribution.get(ids[recipient], 0), (ids[recipient],)
        )
    for name in ("power", *_OF_THE_SOURCE):
        yield _fact(board, source, name, (source, recipient))


def _fact(board: Board, index: int, name: str, through: tuple[int, ...]) -> Fact:
    value: Any
    try:
        is_keyword = name in (*_OF_THE_SOURCE, "trample", "indestructible")
        value = bool(board.having(f"keyword:{name}", 1 << index)) if is_keyword else board.value(name, index) or 0
    except NotUnderstoodError:
        value = "unknown"
    return Fact(name, board.roster.ids[index], value, tuple([board.roster.ids[it] for it in through]))


def _is_gone(after: Position | None, id: str) -> bool | None:
    if after is None:
        return None
    tags = after.board.characteristics[after.roster.index[id]].tags
    return STATE_LOST in tags if id in after.players else ZONE_BATTLEFIELD not in tags
