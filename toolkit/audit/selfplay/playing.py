"""Playing an audit's games, and tallying what happened in them."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from ...agents.bots import bot
from ...agents.matches import play_out
from ...agents.referee import Game
from ...agents.tree import Node, new_game
from ...dealing import is_understood
from ...model.bits import members
from ...model.cards import Card
from ...model.plays import Play
from ..plan import AuditPlan, PlayedDeck, Result, Side, Task, key_of
from ..totals import Totals

NEW, OLD, BOTH = "new", "old", "both"  # the versions of the cards, under which tallies are kept
WON, LOST, UNDRAWN = "won", "lost", "undrawn"
FAULT = "fault"
UNCOUNTED = ("unknown", FAULT)
_GAMES_A_TASK = 5
_SEATS = "AB"


class Played(NamedTuple):
    """`drawn` and `used` hold a seat and a card's key. `cause` says what stopped a game that is not counted."""

    ending: str
    winner: str | None
    turns: int
    drawn: set[tuple[str, str]]
    used: set[tuple[str, str]]
    node: Node | None
    cause: str = ""

    def result_for(self, seat: str, key: str) -> str:
        return UNDRAWN if (seat, key) not in self.drawn else WON if seat == self.winner else LOST


def game_tasks(plan: AuditPlan, totals: Totals) -> Iterator[Task]:
    for start in range(0, plan.games.number if plan.version == NEW else 0, _GAMES_A_TASK):
        yield Task("games", (), options=tuple(range(start, min(start + _GAMES_A_TASK, plan.games.number))))


def decks_for(plan: AuditPlan, number: int) -> list[PlayedDeck]:
    """Given decks meet each other in turn, and each pairing is played from both sides. Others are built anew."""
    given = plan.games.decks
    if given:
        pairings = list(permutations(given, 2)) or [(given[0], given[0])]
        return list(pairings[number // 2 % len(pairings)])
    own, opposing = plan.layout or (plan.own, plan.opposing)
    return [_deck_from(plan, side, number, seat) for seat, side in zip(_SEATS, (own, opposing), strict=True)]


def _deck_from(plan: AuditPlan, side: Side, number: int, seat: str) -> PlayedDeck:
    if side.deck:
        return PlayedDeck(side.name, side.deck)
    if (_deck_from, id(side)) not in plan.memo:
        usable = [pair for pair in zip(side.cards, side.weights(), strict=True) if is_understood(pair[0])]
        cards = [card for card, _ in usable]
        plan.memo[_deck_from, id(side)] = cards, [weight for _, weight in usable], plan.worths(cards)
    cards, weights, worths = plan.memo[_deck_from, id(side)]
    colors, cards = plan.auditor.sealed_deck(cards, weights, worths, plan.rng("sealed", number, seat))
    return PlayedDeck("-".join(plan.auditor.color_names[color] for color in colors), tuple(cards))


def play(plan: AuditPlan, number: int, decks: Sequence[Sequence[Card]]) -> Played:
    rng, incidental = plan.rng("game", number), ("trigger", *plan.auditor.incidental)
    drawn: set[tuple[str, str]] = set()
    used: set[tuple[str, str]] = set()
    has_begun = False

    def watch(node: Node, move: Any) -> None:
        nonlocal has_begun
        has_begun = has_begun or node.kind == "priority"  # so that a hand which was sent back does not count
        position = node.position
        for index in members(position.board.tags.get("zone:hand", 0)) if has_begun else ():
            if (card := position.pieces[index].card) is not None:
                drawn.add((position.pieces[index].owner, key_of(card)))
        if isinstance(move, Play) and move.action not in incidental and move.source in position.roster.index:
            source = position.pieces[position.roster.index[move.source]]
            used.update([(source.owner, key_of(source.card))] if source.card else ())

    try:
        game = Game(
            new_game(decks, rng.getrandbits(63), first=first_player(number), skip=True), seed=rng.getrandbits(64)
        )
        game = play_out(game, {seat: bot("heuristic", rng.getrandbits(64)) for seat in _SEATS}, watch)
    except Exception as error:  # one game must not cost the others
        return Played(FAULT, None, 0, drawn, used, None, f"{type(error).__name__}: {error}")
    node = game.node
    watch(node, None)
    winner = node.winner if game.ending == "won" else None
    return Played(game.ending, winner, min(node.position.turn, game.turn_limit), drawn, used, node, node.unknown)


def first_player(number: int) -> str:
    return _SEATS[number % 2]


def play_games(plan: AuditPlan, task: Task) -> Result:
    result = Result()
    earlier = {key_of(card): card for card in plan.games.earlier}
    for number in task.options:
        decks = decks_for(plan, number)
        game = play(plan, number, [deck.cards for deck in decks])
        _tally(plan, NEW, number, decks, game, result)
        if earlier:
            old_cards = [tuple(earlier.get(key_of(card), card) for card in deck.cards) for deck in decks]
            is_same = old_cards == [deck.cards for deck in decks]
            old_game = game if is_same else play(plan, number, old_cards)
            _tally(plan, OLD, number, decks, old_game, result)
            if old_game.ending not in UNCOUNTED and game.ending not in UNCOUNTED:
                for seat, key in old_game.drawn | game.drawn:
                    if _is_rated(plan, seat):
                        result.tally(
                            f"{BOTH} card {key}", f"{old_game.result_for(seat, key)} {game.result_for(seat, key)}"
                        )
    return result


def _is_rated(plan: AuditPlan, seat: str) -> bool:
    """An opposing pool's copy of a card says nothing about the audited one."""
    return seat == _SEATS[0] or plan.opposing is plan.own or bool(plan.games.decks)


def _tally(
    plan: AuditPlan, version: str, number: int, decks: Sequence[PlayedDeck], game: Played, result: Result
) -> None:
    result.tally(f"{version} endings", game.ending)
    if game.ending in UNCOUNTED:
        result.tally(f"{version} {game.ending}", game.cause)
        return
    result.tally(f"{version} turns", game.turns)
    result.tally(f"{version} first", WON if game.winner == first_player(number) else LOST)
    for seat, deck, other in zip(_SEATS, decks, decks[::-1], strict=True):
        outcome = WON if seat == game.winner else LOST
        if plan.games.decks or plan.own.deck:
            result.tally(f"{version} match {deck.name}\n{other.name}", outcome)
        if not _is_rated(plan, seat):
            continue
        result.tally(f"{version} deck {deck.name}", outcome)
        for key in dict.fromkeys(map(key_of, deck.cards)):
            result.tally(f"{version} card {key}", game.result_for(seat, key))
            if (seat, key) in game.used:
                result.tally(f"{version} card {key}", "used" if (seat, key) in game.drawn else "used undrawn")
                result.example(f"{version} {outcome} {key}", (game.turns, number, seat))
