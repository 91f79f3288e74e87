"""Which play to make: cards are deployed and charged by their worth, and anything else by trying it out."""

from functools import lru_cache
from itertools import islice
from typing import Any, cast

from .....model.bits import members
from .....model.board import Board
from .....model.cards import Card
from .....model.edits import top_entry
from .....model.expressions import walk
from .....model.filters import Tagged
from .....model.plays import Play
from .....model.position import Position
from .....model.records import EMPTY
from .....solver.contract.execution import Choice
from .....solver.legality.api import apply
from .....solver.legality.space import PlaySpace
from .....solver.resolution.resolver import resolve
from .....solver.turn.tree import PASS, Node
from ....common.strategy import Candidate, Rank, best_first, move_words
from ...effects.cards import Draw, Look
from ...effects.flow import By
from ...language.compiled import Reading, read
from ...language.filters import DeckEnd
from ...language.tags import (
    TYPE_JUTSU,
    TYPE_NINJA,
    ZONE_CHAKRA,
    ZONE_DECK,
    ZONE_HAND,
    ZONE_REINFORCEMENTS,
    ZONE_REWARDS,
)
from ...language.vocabulary import HAND_LIMIT
from ...state.board import NarutoBoard
from ...state.keys import USED
from .choices import answer
from .values import cards_in, lead, ninja_worth, worth_in_hand, worth_in_play

_TRIED = 6  # of one source's plays
_LISTED = 60
_UNSEEN_GAIN = 0.7  # what an effect is taken to be worth when trying it would show hidden cards
_HIDDEN = frozenset(map(Tagged, (ZONE_DECK, ZONE_REWARDS, ZONE_REINFORCEMENTS)))


@lru_cache(maxsize=1024)
def _looks_at_hidden_cards(reading: Reading) -> bool:
    nodes = list(walk(reading.clauses))
    in_hand = Tagged(ZONE_HAND) in nodes and any(isinstance(node, Look | By | Draw) for node in nodes)
    return in_hand or any(isinstance(node, DeckEnd) or (isinstance(node, Tagged) and node in _HIDDEN) for node in nodes)


def _after_the_chain(position: Position, player: str, rank: Rank) -> float:
    """Return a player's lead once the chain has resolved with no more responses."""
    unseen = 0.0

    def chooser(choice: Choice) -> Any:
        return answer(choice, rank)

    while (entry := top_entry(position)) is not None:
        hidden = _looks_at_hidden_cards(read(cast(Card, entry.card)))
        resolution = None if hidden else resolve(position, chooser)
        if resolution is None or resolution.outcome == "unknown":
            unseen += (_UNSEEN_GAIN if hidden else -_UNSEEN_GAIN) * (1 if entry.controller == player else -1)
            position = position.move(entry.id, "chakra")
        else:
            position = resolution.position
    return lead(position, player) + unseen


def _deployment(board: NarutoBoard, play: Play) -> float:
    one = board.characteristics[board.roster.index[play.source]]
    worth = ninja_worth(one.values) if TYPE_NINJA in one.tags else 0.6
    replaced = sum(worth_in_play(board.characteristics[board.roster.index[id]]) for id in play.replaces)
    gain = worth - replaced + 0.3 * (play.alternative == "growth") - 0.1 * (one.values.get("hand_cost") or 0)
    return float(gain - 0.2 + 2 * (not play.replaces))


def _charge(board: NarutoBoard, player: str, index: int) -> float:
    """Chakra is wanted while some Jutsu in hand lacks it. A card that would be discarded is better charged."""
    hand, chakra = cards_in(board, player, ZONE_HAND), cards_in(board, player, ZONE_CHAKRA)
    wanted = 0.0
    for jutsu in members(hand & board.tags.get(TYPE_JUTSU, 0) & ~(1 << index)):
        price = board.reading(jutsu).face.prices[0]
        lacking = {
            symbol
            for symbol in price.symbols
            if (board.tags.get(f"symbol:{symbol}", 0) & chakra).bit_count() < price.symbols.count(symbol)
        }
        if lacking & board.characteristics[index].values["symbol"] if lacking else chakra.bit_count() < price.total(2):
            wanted = max(wanted, 0.85 * worth_in_hand(board, player, jutsu))
    worth = worth_in_hand(board, player, index)
    return 0.04 / (1 + worth) if hand.bit_count() > HAND_LIMIT else min(0.05 * (wanted - worth), 0.04)


def _worth_trying(board: Board, plays: PlaySpace, rank: Rank) -> list[Play]:
    """Return a few of a source's plays that go on the chain, spread over an order that only the player's ids set."""
    listed = [play for play in islice(plays, _LISTED) if play.action not in ("deploy", "charge")]
    if len(listed) <= _TRIED:
        return listed

    def order(play: Play) -> tuple[object, ...]:
        targets = [board.characteristics[board.roster.index[id]] for slot in play.targets for id in slot]
        return -(play.x or 0), -round(sum(map(worth_in_play, targets)), 6), move_words(play, rank)

    listed.sort(key=order)
    return listed[:: -(-len(listed) // _TRIED)]


def candidates(node: Node, rank: Rank, wanted: int) -> list[Candidate]:
    position, player = node.position, node.position.priority
    board, found = cast(NarutoBoard, position.board), []
    now, alike = None, set()
    for source, plays in sorted(node.plays.by_source().items(), key=lambda item: rank(item[0])):
        index = board.roster.index[source]
        piece = board.pieces[index]
        if (piece.zone == "hand" and piece.card in alike) or (
            node.kind != "trigger" and sum(piece.state.get(USED, EMPTY).values()) > 2
        ):
            continue
        alike.add(piece.card if piece.zone == "hand" else None)
        for play in islice(plays, _LISTED) if position.phase == "mission" else ():
            if play.action in ("deploy", "charge"):
                found.append(
                    Candidate(
                        _deployment(board, play) if play.action == "deploy" else _charge(board, player, index), play
                    )
                )
        for play in _worth_trying(board, plays, rank):
            now = _after_the_chain(position, player, rank) if now is None else now
            found.append(Candidate(_after_the_chain(apply(position, play), player, rank) - now - 0.02, play))
    if not found or PASS in node.moves:
        found.append(Candidate(0, node.moves[0]))
    ranked = best_first(found, lambda move: move_words(move, rank))
    kinds = {
        (each.move if each.move == PASS else (each.move.action, each.move.action == "charge" or each.move.source)): each
        for each in reversed(ranked)
    }
    different = [each for each in ranked if each in kinds.values() and (each.value > -1 or each is ranked[0])]
    return different[:wanted] + [each for each in different[wanted:] if each.move == PASS and wanted > 1]
