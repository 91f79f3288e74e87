"""Seat-bound play: a client holds one seat, and is told only what that player knows."""

import json
import secrets
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..agents.bots import bot
from ..agents.referee import Game, playable_decks
from ..agents.saving import read_game, replayed
from ..agents.tables.table import Table
from ..agents.tree import Node, new_game
from ..games.common.formats.documents import read_document
from ..model.errors import InputError
from ..model.pool import CardPool
from ..writing import write_atomically
from . import requests

KEPT_GAMES = 64
Json = dict[str, Any]


class _Hosted:
    """A table and who holds its seats. `moves` is how many it had when it was last read from or written to its file."""

    def __init__(self, table: Table, seats: dict[str, str], is_shared: bool) -> None:
        self.table, self.seats, self.is_shared, self.moves = table, seats, is_shared, 0


class Games:
    """With a `folder`, games between clients are kept there, so that each client can have a server of its own."""

    def __init__(self, cards: CardPool, folder: Path | None) -> None:
        self._cards, self._folder = cards, folder
        self._hosted: OrderedDict[str, _Hosted] = OrderedDict()
        self._latest = ""

    def new_game(self, request: requests.NewGame) -> Json:
        names = [request.deck, request.opponent_deck or request.deck]
        if devices := [name for name in names if Path(name).exists() and not Path(name).is_file()]:
            raise InputError(f"deck: {devices[0][:200]!r} is not a file")  # it could be the stream of requests
        decks = playable_decks(names, self._cards, request.allow_unread)
        seed = secrets.randbits(63) if request.seed is None else request.seed
        against_bot = request.opponent != "client"
        bots = {"B": bot(request.opponent, seed)} if against_bot else {}
        # A client who saw that the other was asked would know that they hold a response, so everyone always is.
        node = new_game(decks, seed, first=request.first, skip=against_bot)
        name, token = secrets.token_hex(4), secrets.token_hex(6)
        hosted = _Hosted(
            Table(Game(node, request.turn_limit, seed), bots), {token: "A"}, not against_bot and bool(self._folder)
        )
        self._keep(name, hosted)
        self._write(name, hosted)
        invitation = "" if against_bot else f"; the other client joins the game {name}"
        return self._reply(f"{name}-{token}", hosted, f"your seat is {name}-{token}{invitation}\n")

    def join(self, request: requests.Join) -> Json:
        with self._opened(request.game) as hosted:
            if not hosted.table.is_open("B") or "B" in hosted.seats.values():
                raise InputError("game: it has no free seat")
            token = secrets.token_hex(6)
            hosted.seats[token] = "B"
            return self._reply(f"{request.game}-{token}", hosted, f"your seat is {request.game}-{token}\n")

    def observe(self, request: requests.Observe) -> Json:
        return self._at_seat(request, lambda table, player: None)

    def act(self, request: requests.Act) -> Json:
        return self._at_seat(
            request, lambda table, player: table.act(player, request.move, request.payment, request.hold)
        )

    def pass_until(self, request: requests.PassUntil) -> Json:
        return self._at_seat(request, lambda table, player: table.pass_until(player, request.moment))

    def concede(self, request: requests.Concede) -> Json:
        return self._at_seat(request, Table.concede)

    def _at_seat(self, request: requests.AtSeat, do: Callable[[Table, str], None]) -> Json:
        seat = request.seat or self._latest
        if not seat:
            raise InputError("seat: there is none yet; `new_game` or `join` gives one")
        name, _, token = seat.partition("-")
        with self._opened(name) as hosted:
            if token not in hosted.seats:
                raise InputError(f"seat: {seat[:80]!r} is not a seat that `new_game` or `join` gave")
            do(hosted.table, hosted.seats[token])
            return self._reply(seat, hosted)

    def _reply(self, seat: str, hosted: _Hosted, first: str = "") -> Json:
        table, player, self._latest = hosted.table, hosted.seats[seat.partition("-")[2]], seat
        to_move = not table.over and table.game.node.player == player
        about = {"seat": seat, "player": player, "to_move": to_move, "over": table.over, "winner": table.winner}
        return about | {"text": first + table.report(player)}

    def _keep(self, name: str, hosted: _Hosted) -> None:
        self._hosted[name] = hosted
        self._hosted.move_to_end(name)
        if len(self._hosted) > KEPT_GAMES:
            self._hosted.popitem(last=False)

    @contextmanager
    def _opened(self, name: str) -> Iterator[_Hosted]:
        path = (
            self._folder / f"{name}.json"
            if self._folder and name.isascii() and name.isalnum() and len(name) < 20
            else None
        )
        path = path if path and path.is_file() else None
        if path is None and name not in self._hosted:
            raise InputError(f"there is no game {name[:80]!r}; the {KEPT_GAMES} last used are kept")
        with FileLock(path.with_suffix(".lock")) if path else nullcontext():
            hosted = self._caught_up(name, path) if path else self._hosted[name]
            self._keep(name, hosted)
            yield hosted
            self._write(name, hosted)

    def _caught_up(self, name: str, path: Path) -> _Hosted:
        document = read_document(path)
        saved = read_game(document)[0]
        hosted = self._hosted.get(name)
        if hosted is None:
            start = Game(next(replayed(Node, document)).node, saved.about["turn_limit"], saved.about["seed"])
            hosted = _Hosted(Table(start, {}), {}, True)
        for each in saved.moves[hosted.moves :]:
            hosted.table.make(each.move, each.payment, settle=False)
        table, about = hosted.table, saved.about
        table.game, table.conceded = table.game._replace(seed=about["seed"]), about["conceded"]
        hosted.moves, hosted.seats = len(saved.moves), about["seats"]
        table.waits = {player: tuple(order) for player, order in about["waits"].items()}
        return hosted

    def _write(self, name: str, hosted: _Hosted) -> None:
        if hosted.is_shared and self._folder is not None:
            table, game = hosted.table, hosted.table.game
            about = {"seats": hosted.seats, "waits": table.waits, "conceded": table.conceded}
            saved = game.node.to_dict() | {"about": about | {"turn_limit": game.turn_limit, "seed": game.seed}}
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._folder / f"{name}.json", json.dumps(saved).encode())
            hosted.moves = len(saved["moves"])
