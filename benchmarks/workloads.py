"""The positions that are timed. They need only the starter cards, unless `use` names others."""

import json
import os
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any

import legalplay
from legalplay.cards.loading import cards_for, starter_cards

Json = dict[str, Any]

OWN_CARDS = Path(__file__).with_name("cards.yaml")
TYPICAL = 20
# The choice of cards and positions is kept in the environment, so that child processes share it.
_SETTINGS = "LEGALPLAY_BENCHMARK"
_DECKS = ("kiln-and-thicket", "lantern-and-tide")
_CREATURES = ["Moss Gatherer", "Hedgerow Sentry", "Soot Runner", "Ferry Pilot", "Millpond Ox"]


def use(card_files: Sequence[Path], positions: Sequence[Path], decks: Sequence[Path]) -> None:
    """Time these Magic positions as the typical ones, or else positions dealt from these decks."""
    os.environ[_SETTINGS] = json.dumps({"cards": card_files, "positions": positions, "decks": decks}, default=str)


def chosen(what: str) -> list[str]:
    return json.loads(os.environ.get(_SETTINGS, "{}")).get(what, [])


@cache
def cards() -> legalplay.CardPool:
    return cards_for([*chosen("cards"), OWN_CARDS])


def load(keys: Json) -> legalplay.Position:
    return legalplay.load_position(keys, cards())


def typical() -> list[Json]:
    if paths := chosen("positions"):
        return [legalplay.load_position(path, cards()).to_dict() for path in paths]
    decks, found = [legalplay.load_deck(deck, cards()) for deck in chosen("decks") or _DECKS], []
    for seed in range(TYPICAL):
        pair = (decks[(seed + side) % len(decks)] for side in (0, 1))
        found.append(legalplay.deal(*pair, turn=6, seed=seed, understood_only=True).to_dict())
        for player in found[-1]["players"].values():
            del player["library"][10:]
    return found


def duel(spell: str, lands: str, creatures: list[str]) -> Json:
    mine = {"hand": [{"id": "subject", "card": spell}], "battlefield": [lands]}
    return {"game": "magic", "players": {"A": mine, "B": {"battlefield": creatures}}}


def wide() -> dict[str, Json]:
    ten = _CREATURES * 2
    return {
        "two of four modes": duel("Harbormaster's Orders", "4 Island", ten),
        "X and a cost for each target": duel("Wildfire Toll", "10 Mountain", ten),
        "six targets": duel("Six Bells", "6 Swamp", [*ten, "2 Ditch Adder"]),
        "X divided": duel("Hail of Rivets", "11 Mountain", ten),
    }


def scale() -> dict[str, Json]:
    return {
        "any number of forty creatures": duel("Lull", "Plains", ["40 Bramble Badger"]),
        "three damage on a crowded table": duel("Scatter Coals", "3 Mountain", ["200 Bramble Badger"]),
        "six targets among a hundred": duel("Six Bells", "6 Swamp", ["100 Bramble Badger", "10 Fernshade Lynx"]),
        "X with twenty lands": duel("Wildfire Toll", "20 Mountain", ["38 Bramble Badger"]),
    }


def coupled() -> dict[str, Json]:
    crowd = [f"3 {name}" for name in ("Moss Gatherer", "Bramble Badger", "Candle Snuffer", "Ferry Pilot")]
    spells = {"total mana value": "Weighing Day", "another target": "Change of Watch"}
    return {name: duel(spell, "3 Swamp", crowd) for name, spell in spells.items()}


def crowded(card: str, number: int) -> Json:
    """Return a position in which A can cast a spell, B can answer it, and B has many copies of a permanent."""
    position = duel("Stray Spark", "Mountain", [f"{number} {card}", "10 Bramble Badger", "Island"])
    position["players"]["B"]["hand"] = ["Ebb Away"]
    return position


def stacked(number: int) -> Json:
    """Return a position like `crowded`, with many spells on the stack that B could counter."""
    position = duel("Stray Spark", "Mountain", ["10 Bramble Badger", "3 Island"])
    position["players"]["B"]["hand"] = ["Polite Refusal"]
    return position | {"stack": [{"card": "Stray Spark", "controller": "B", "targets": [["A"]]}] * number}


def naruto(number: int = TYPICAL) -> list[Json]:
    starter = [card for card in starter_cards() if card.game == "naruto"]
    return [legalplay.deal(starter, starter, turn=6, seed=seed).to_dict() for seed in range(number)]


def edits(position: legalplay.Position) -> Iterator[legalplay.Position]:
    """Yield without end new positions, each a what-if edit of the one before: an object leaves, returns or turns."""
    keys, rng = position.to_dict(), random.Random(0)
    zone, flag = ("battlefield", "tapped") if position.game == "magic" else ("village", "injured")
    mine, theirs = (
        [item["id"] for item in player[zone] + player["battlefield"]] for player in keys["players"].values()
    )
    while True:
        own, other = rng.choice(mine or theirs), rng.choice(theirs or mine)
        was = position.describe(own).get(flag, False)
        yield (position := position.update(own, **{flag: not was}))
        if position.game == "magic":
            yield (position := position.move(other, "hand"))
        yield (position := position.update(own, **{flag: was}))
        if position.game == "magic":
            yield (position := position.move(other, zone))


def after_an_edit(keys: Json, work: Callable[[legalplay.Position], object]) -> Callable[[], object]:
    """Return a job that makes a new position and works on it, so that no answer can be remembered whole."""
    position = load(keys)
    if not any(player["battlefield"] or player.get("village") for player in position.to_dict()["players"].values()):
        return lambda: work(position.with_priority(position.priority))
    positions = edits(position)
    return lambda: work(next(positions))


def with_life_changed(keys: Json, work: Callable[[legalplay.Position], object]) -> Callable[[], object]:
    """Return a job like `after_an_edit`, whose positions all have as many plays."""
    position, lives = load(keys), cycle(range(1, 1000))
    return lambda: work(position.update("B", life=next(lives)))


def playout_steps(start: legalplay.Position, rng: random.Random) -> Iterator[legalplay.Position]:
    """Yield the positions along random plays, each resolved at once, until nothing is left to play."""
    position = start
    for _ in range(20):
        plays = legalplay.plays(position)
        if not plays:
            return
        position = legalplay.apply(position, plays.sample(rng))
        if position.board.tags.get("zone:stack"):
            position = legalplay.resolve(position).position
        yield position
