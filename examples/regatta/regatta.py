"""Regatta, a tiny game that lives outside legalplay and registers itself.

Players spend wind to launch boats in their own turn, and to send gusts at any time. Gusts wait on the stack. Each leak
takes 1 from a boat's size, and a boat of size 0 sinks. A fogbound boat cannot be targeted. Five wrecks lose the game.

    python examples/regatta/regatta.py plays examples/regatta/position.yaml
"""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from legalplay import Card, InputError, Payment, Play, Position, Reason, cli
from legalplay.games.common.formats.card_reader import CardReader
from legalplay.games.common.formats.rows import BadCardError
from legalplay.games.common.observer import Observer
from legalplay.games.common.package import Dealer, GamePackage
from legalplay.games.common.registry import register
from legalplay.model import edits
from legalplay.model.abilities import Mode, Script, Slot
from legalplay.model.amounts import ChosenX, Number, Stat
from legalplay.model.bits import members
from legalplay.model.board import Board, Characteristics
from legalplay.model.cards import Face
from legalplay.model.conditions import Compare, Exists, Where
from legalplay.model.context import Context
from legalplay.model.effects import Effect
from legalplay.model.errors import NotUnderstoodError
from legalplay.model.expressions import X
from legalplay.model.filters import Belonging, Candidate, Tagged, This, You, all_of
from legalplay.model.formats.schema import ENTRY_KEYS, Fields, Schema, Whole
from legalplay.model.pool import listing_of
from legalplay.model.position import STACK, Piece
from legalplay.model.records import Record
from legalplay.solver.contract.entries import entry_state
from legalplay.solver.contract.execution import Chooser, Execution
from legalplay.solver.contract.game import Clause
from legalplay.solver.contract.offers import Offer, XChoice
from legalplay.solver.contract.rules import STEPS, Requirement, Rule
from legalplay.solver.turn.rules import TurnBasedGame, TurnRules

# What card text can mean, and how it is read


class Sink(Effect, frozen=True):
    def perform(self, run: Execution) -> None:
        for index in members(run.targets[0]):
            sink(run, run.position.pieces[index])


class Leak(Effect, frozen=True):
    def perform(self, run: Execution) -> None:
        for boat in (run.position.pieces[index] for index in members(run.targets[0])):
            run.position = edits.change(run.position, boat, {"leaks": boat.state.get("leaks", 0) + run.shares[boat.id]})


def sink(run: Execution, piece: Piece) -> None:
    run.position = GAME.move(run.position, piece, "wrecks" if piece.zone == "sea" else "spent", piece.owner)
    run.tell("sunk", piece.id, f"{piece.id} sinks.")


class Affordable(Rule):
    """The one rule that is not a printed condition. Listing, checking and `problem()` all ask it."""

    step, code, citation, reads = "cost", "cost.unpayable", "Wind", X

    def holds(self, context: Context) -> bool:
        return price(context) <= GAME.spending_limit(context)

    def explain(self, context: Context) -> str:
        return f"it costs {price(context)} wind, and you have {GAME.spending_limit(context)}"


def price(context: Context) -> int:
    return int(context.board.value("cost", context.source) + context.x)


HELD = Exists(all_of(This(), Tagged("zone:hand"), Belonging("controller", You())))
RULES = (Requirement("source", "source.zone", "Hands", HELD), Affordable())
OWN_TURN = Requirement("source", "source.timing", "Boats", Exists(all_of(You(), Tagged("turn:active"))))


@cache
def offer_of(card: Card) -> Offer:
    """Compile a card. Text that is not understood makes answers unknown, never wrong."""
    text, at_sea = card.faces[0].text, Tagged("zone:sea")
    if card.faces[0].type_line == "boat":
        return Offer("launch", (OWN_TURN, *RULES), unread=text.removeprefix("Fogbound"))
    if found := re.fullmatch(r"Sink target boat of size (\d) or less\.", text):
        small = Where(Compare(Stat("size", Candidate()), "<=", Number(int(found[1]))))
        return Offer("send", RULES, Script(Mode((Slot(all_of(at_sea, small)),), Sink())))
    if text == "Sink target gust.":
        return Offer("send", RULES, Script(Mode((Slot(Tagged(f"zone:{STACK}")),), Sink())))
    if text == "Share X leaks among target boats.":
        return Offer("send", RULES, Script(Mode((Slot(at_sea, most=None, divides=ChosenX()),), Leak())), x=XChoice(1))
    return Offer("send", RULES[:1], unread=text or "a gust with no text")


class Reader(CardReader):
    @staticmethod
    def decklist(source: object) -> None:
        return None

    def confidence(self, record: Mapping[str, Any]) -> int:
        return 2 if record.get("game") == "regatta" else 0

    def read(self, record: Mapping[str, Any], place: str) -> None:
        name, kind, numbers = str(record.get("name")), record.get("type"), (record.get("cost"), record.get("size", 0))
        if kind not in ("boat", "gust") or not all(isinstance(number, int) for number in numbers):
            raise BadCardError("expected a boat or a gust, whose cost and size are whole numbers")
        face = Face(name, str(numbers[0]), kind, str(record.get("text", "")), Record(size=numbers[1]))
        self.collector.add_typed(listing_of(Card("regatta", name, (face,))), place)


# The rules


def characteristics(piece: Piece, active: str) -> Characteristics:
    tags = {f"zone:{piece.zone}", f"controller:{piece.controller}", f"owner:{piece.owner}"}
    values: dict[str, Any] = {"controller": piece.controller, "owner": piece.owner}
    if piece.card is None:
        tags |= {"turn:active"} if piece.id == active else set()
        return Characteristics(frozenset(tags), values | {"wind": piece.state.get("wind", 0)})
    face, leaks = piece.card.faces[0], piece.state.get("leaks", 0)
    tags |= {"keyword:fogbound"} if face.text == "Fogbound" and piece.zone == "sea" else set()
    values |= {"cost": int(face.cost), "leaks": leaks, "size": face.fields["size"] - leaks}
    return Characteristics(frozenset(tags), values)


class Turns(TurnRules):
    """With nothing but this, the game tree covers one phase."""

    def losers(self, position: Position) -> tuple[str, ...]:
        wrecks = [piece.owner for piece in position.pieces if piece.zone == "wrecks"]
        return tuple(player for player in position.players if wrecks.count(player) >= 5)


class Regatta(TurnBasedGame):
    name = "regatta"
    actions = ("launch", "send")
    citations = dict.fromkeys((*STEPS, "target.targetable", "target.matches", "target.stayed"), "Regatta")
    turn_rules = Turns()
    schema = Schema(
        phases=("race",),
        default_phase="race",
        zones=("hand", "sea", "wrecks", "spent"),
        position=Fields({}),
        player=Fields({"wind": Whole()}),
        object=Fields({"leaks": Whole()}),
        entry=Fields(ENTRY_KEYS),
    )

    def __reduce__(self) -> str:
        return "GAME"

    def clauses(self, card: Card) -> Sequence[Clause]:
        face, offer = card.faces[0], offer_of(card)
        meaning = tuple(f"target: {slot}" for slot in offer.script.main.slots)
        return [Clause(face.type_line, face.text, meaning, (offer.unread,) if offer.unread else ())]

    def derive_board(self, position: Position, previous: Board | None, changed: int) -> Board:
        return Board(position, [characteristics(piece, position.active) for piece in position.pieces])

    def describe(self, position: Position, index: int) -> dict[str, Any]:
        piece = position.pieces[index]
        return {"id": piece.id, "zone": piece.zone, **position.board.characteristics[index].values}

    def move(self, position: Position, piece: Piece, zone: str, controller: str | None) -> Position:
        if zone == piece.zone:
            return edits.place(position, piece, zone, controller or piece.controller, piece.state)
        for entry in edits.stack_of(position):
            if edits.refers_to(entry, piece.id):
                position = edits.note_departure(position, entry, piece.id)
        return edits.place(position, piece, zone, controller or piece.owner)

    def update(self, position: Position, piece: Piece, changes: Record) -> Position:
        return edits.change(position, piece, changes)

    def ordered_zones(self, position: Position) -> tuple[str, ...]:
        return ()

    def sources(self, board: Board, player: int) -> int:
        return board.having("zone:hand", board.tags.get(f"controller:{board.roster.ids[player]}", 0))

    def offers(self, board: Board, source: int, player: int) -> Sequence[Offer]:
        card = board.pieces[source].card
        return () if card is None else (offer_of(card),)

    def targetable(self, context: Context, within: int) -> int:
        return within & ~context.having("keyword:fogbound", within)

    def why_untargetable(self, context: Context, index: int) -> Reason:
        return Reason("targets", "targets.fogbound", "Fog", f"{context.board.label(index)} is fogbound")

    def spending_limit(self, context: Context) -> int:
        return int(context.board.value("wind", context.controller))

    def payments(self, context: Context) -> Iterator[Payment]:
        yield Payment(wind=price(context))

    def commit(self, position: Position, context: Context, play: Play, payment: Payment | None) -> Position:
        if payment not in (None, *self.payments(context)):
            raise InputError(f"payment: this play costs {price(context)} wind")
        player, card = position.pieces[context.controller], position.pieces[context.source]
        position = edits.change(position, player, {"wind": self.spending_limit(context) - price(context)})
        if play.action == "launch":
            return self.move(position, card, "sea", player.id)
        return edits.place(position, card, STACK, player.id, entry_state(play))

    def begin(self, position: Position, entry: Piece, chooser: Chooser | None) -> Execution:
        return Execution(position, entry, chooser)

    def script_of(self, run: Execution) -> Script:
        assert run.entry.card is not None
        if unread := offer_of(run.entry.card).unread:
            raise NotUnderstoodError(unread)
        return offer_of(run.entry.card).script

    def finish(self, run: Execution, script: Script, failed: bool) -> None:
        if not failed:
            script.main.effect.perform(run)
        run.position = self.move(run.position, edits.piece_of(run.position, run.entry.id), "spent", None)
        for index in members(run.board.tags.get("zone:sea", 0)):
            if run.board.value("size", index) <= 0:
                sink(run, run.position.pieces[index])


GAME = Regatta()

# What the toolkit needs


class Lookout(Observer):
    secret_zones = searchable_zones = ("hand",)
    word_keys, id_maps = frozenset({"action"}), frozenset({"distribution"})
    room = Record(hand=8, sea=8, wrecks=8, spent=16)
    words, features, links = GAME.actions, ("size", "wind", "keyword:fogbound"), ()

    def standing(self, position: Position, player: str) -> float:
        return -2.0 * sum(piece.zone == "wrecks" and piece.owner == player for piece in position.pieces)

    def status(self, characteristics: Characteristics) -> Sequence[str]:
        return [f"{key} {value}" for key in ("size", "wind") if (value := characteristics.values.get(key))]

    def sees(self, position: Position, viewer: str, piece: Piece) -> bool:
        return piece.zone != "hand" or piece.controller == viewer


def deal(first: Sequence[Card], second: Sequence[Card], turn: int, rng: random.Random) -> dict[str, Any]:
    def side(deck: Sequence[Card]) -> dict[str, Any]:
        cards = rng.sample(deck, len(deck))
        boats = [card for card in cards[4:] if card.faces[0].type_line == "boat"]
        return {"wind": turn, "hand": cards[:4], "sea": boats[: turn // 2]}

    return {"game": "regatta", "players": {"A": side(first), "B": side(second)}}


class Package(GamePackage):
    rules, observer = GAME, Lookout()

    def dealer(self) -> Dealer:
        return deal


def install() -> None:
    register("regatta", Package(), reader=Reader, starter_cards=Path(__file__).with_name("cards.yaml"))


if __name__ == "__main__":
    install()
    cli.main()
