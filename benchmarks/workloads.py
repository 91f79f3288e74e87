"""The positions that are timed."""

import json
import random
from collections.abc import Callable, Iterator
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any

import yaml

import legalplay
from legalplay.cards.loading import default_cards

SHARED = Path(__file__).resolve().parents[2] / "shared"
MAGIC_CARDS = SHARED / "data/magic/oracle-cards.jsonl.gz"
Json = dict[str, Any]


@cache
def cards(game: str) -> legalplay.CardPool:
    return legalplay.load_cards(MAGIC_CARDS) if game == "magic" else default_cards()


def load(keys: Json) -> legalplay.Position:
    return legalplay.load_position(keys, cards(keys["game"]))


def typical() -> list[Json]:
    return [json.loads(path.read_text()) for path in sorted((SHARED / "bench/typical").glob("*.json"))]


def wide() -> dict[str, Json]:
    return {path.stem: json.loads(path.read_text()) for path in sorted((SHARED / "bench/wide").glob("*.json"))}


def scale() -> dict[str, Json]:
    cases = yaml.safe_load((SHARED / "cases/magic.yaml").read_text(encoding="utf-8"))
    return {case["name"]: case["position"] for case in cases if case["kind"] == "scale"}


def duel(spell: Any, lands: str, creatures: list[str]) -> Json:
    mine = {"hand": [{"id": "subject", "card": spell}], "battlefield": [lands]}
    return {"game": "magic", "players": {"A": mine, "B": {"battlefield": creatures}}}


def coupled() -> dict[str, Json]:
    crowd = [f"3 {name}" for name in ("Savannah Lions", "Grizzly Bears", "Gray Ogre", "Hill Giant")]
    texts = {
        "total mana value": "Destroy any number of target creatures with total mana value 9 or less.",
        "another target": "Tap up to two target creatures. Untap up to two other target creatures.",
    }
    spells = {
        name: next(iter(legalplay.load_cards({"name": "Whim", "cost": "B", "type": "Sorcery", "text": text})))
        for name, text in texts.items()
    }
    return {name: duel(spell, "3 Swamp", crowd) for name, spell in spells.items()}


def naruto(number: int = 20) -> list[Json]:
    starter = [card for card in default_cards() if card.game == "naruto"]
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
