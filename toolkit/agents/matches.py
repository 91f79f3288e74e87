"""Many games between two players, on paired seeds, with win rates."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..cards.decks import Deck
from ..intervals import share
from ..model.errors import InputError, LegalplayError
from ..model.pool import CardPool
from ..players import player_named
from .bots import BOTS, DEFAULT_BUDGET, Bot, Decision, bot
from .referee import TURN_LIMIT, Game, playable_decks
from .seats.seat import Seat
from .starts import DeckSource
from .tree import Node, new_game

Player = Callable[[Seat], Any]
Json = dict[str, Any]
_GAMES_A_TASK = 4


def player_for(player: str | Player, seed: int, budget: int = DEFAULT_BUDGET) -> Player:
    if not isinstance(player, str):
        return player
    return player_named(player) if ":" in player else bot(player, seed, budget=budget)


def decision_of(player: Player, node: Node) -> Decision:
    seat = Seat(node, node.player or "")
    return player._decide(seat) if isinstance(player, Bot) else Decision(seat.real(player(seat)))


def play_out(game: Game, players: Mapping[str, Player], watch: Callable[[Node, Any], None] | None = None) -> Game:
    """Play a game to its end. `watch` is shown each node and the move made at it."""
    game = game.settled()
    while not game.ending:
        move, payment = decision_of(players[game.node.player or ""], game.node)
        if watch is not None:
            watch(game.node, move)
        game = game.after(move, payment)
    return game


class Plan(NamedTuple):
    decks: Sequence[Deck]
    players: Sequence[str | Player]
    seed: int
    budget: int
    turn_limit: int
    keep: bool

    def one_game(self, number: int) -> Json:
        """Games come in pairs with one seed, in which the players swap seats, and so decks, cards and who begins."""
        pair, swapped = divmod(number, 2)
        rng = random.Random(f"{self.seed} {pair}")
        seed, first = rng.getrandbits(63), "AB"[pair % 2]
        seats = {"A": swapped, "B": 1 - swapped}
        players = {
            seat: player_for(self.players[side], rng.getrandbits(64), self.budget) for seat, side in seats.items()
        }
        game = Game(new_game(self.decks, seed, first=first, skip=True), self.turn_limit, rng.getrandbits(64))
        try:
            game = play_out(game, players)
        except LegalplayError as error:
            raise InputError(f"game {number + 1}: {error}") from None
        node, winner = game.node, game.node.winner if game.ending == "won" else None
        about = {"number": number + 1, "players": {seat: side + 1 for seat, side in seats.items()}, "first": first}
        about |= {"ending": game.ending, "winner": winner, "turns": min(node.position.turn, self.turn_limit)}
        about |= {"unknown": node.unknown} if node.unknown else {}
        return about | ({"saved": node.to_dict() | {"about": about}} if self.keep else {})


def _play(plan: Plan, numbers: range) -> list[Json]:
    return [plan.one_game(number) for number in numbers]


def match(
    decks: Iterable[DeckSource],
    players: Sequence[str | Player] = ("heuristic", "heuristic"),
    games: int = 100,
    *,
    cards: CardPool | None = None,
    seed: int = 0,
    budget: int = DEFAULT_BUDGET,
    turn_limit: int = TURN_LIMIT,
    allow_unread: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[str, int, int], None] | None = None,
    save: Callable[[Json], None] | None = None,
) -> Json:
    """Play two decks against each other, and return the win rates of the players, the decks and whoever begins.

    A player is a bot's name, "module:function", or a function from a seat to a move. `save` is given each saved game.
    The result does not depend on `workers`. After a KeyboardInterrupt it has the games that were finished.
    """
    from ..workers import runner_for

    loaded = playable_decks(decks, cards, allow_unread)
    if len(loaded) != 2 or isinstance(players, str) or len(players) != 2:
        raise InputError("a match needs two decks and two players")
    if games < 1 or turn_limit < 1:
        raise InputError("games and turn_limit must be at least 1")
    plan = Plan(loaded, tuple(players), seed, budget, turn_limit, save is not None)
    for player in players:
        player_for(player, 0, budget)  # a wrong name is reported before any worker starts
    size = _GAMES_A_TASK if all(player in BOTS[:2] for player in players) else 1
    results: list[Json] = []
    try:
        with runner_for(_play, plan, workers if games > size else 1, scheduler) as run:
            for _, played in run(range(start, min(start + size, games)) for start in range(0, games, size)):
                if save is not None:
                    for result in played:
                        save(result.pop("saved"))
                results += played
                if progress is not None:
                    progress("Playing", len(results), games)
    except KeyboardInterrupt:
        if not results:
            raise
    return _summary(plan, sorted(results, key=lambda result: result["number"]))


def _summary(plan: Plan, results: list[Json]) -> Json:
    """A draw counts as a game that neither won. A game that unread text stopped is not counted at all."""
    counted = [result for result in results if result["ending"] != "unknown"]
    won = [result for result in counted if result["winner"]]

    def wins(count: int) -> Json:
        return {"wins": count, "win_rate": share(count, len(counted))}

    names = [each if isinstance(each, str) else getattr(each, "__name__", type(each).__name__) for each in plan.players]
    sides = Counter([result["players"][result["winner"]] for result in won])
    seats = Counter([result["winner"] for result in won])
    return {
        "games": len(results),
        "seed": plan.seed,
        "players": [{"name": name, **wins(sides[side])} for side, name in enumerate(names, 1)],
        "decks": [{"name": deck.name, **wins(seats[seat])} for seat, deck in zip("AB", plan.decks, strict=True)],
        "first_player": wins(sum([result["winner"] == result["first"] for result in won])),
        "endings": dict(sorted(Counter([result["ending"] for result in results]).items())),
        "mean_turns": round(sum([result["turns"] for result in results]) / len(results), 2),
        "results": results,
    }
