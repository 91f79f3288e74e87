"""Seeded positions of either game, dealt from the starter cards and played on at random."""

import random
from contextlib import contextmanager
from functools import cache
from unittest import mock

import legalplay
from examples.regatta import regatta
from legalplay.cards.loading import default_cards
from legalplay.games.common import registry

GAMES = ("magic", "naruto")
IN_PLAY = {"magic": ("battlefield",), "naruto": ("village", "battlefield"), "regatta": ("sea",)}


@contextmanager
def regatta_installed():
    """Register the example game, and forget it afterwards."""
    with mock.patch.dict(registry._games):
        regatta.install()
        yield


@cache
def starter(game):
    return tuple(card for card in default_cards() if card.game == game)


def dealt(game, seed, cards=None):
    rng = random.Random(seed)
    cards = cards or starter(game)
    lands = [card for card in starter(game) if card.faces[0].type_line.startswith("Basic")]
    decks = [rng.choices(cards, k=14) + (rng.choices(lands, k=9) if lands else rng.choices(cards, k=8)) for _ in "AB"]
    return legalplay.deal(*decks, turn=rng.randint(3, 6), seed=seed)


def stack(position):
    keys = position.to_dict()
    return keys.get("stack", keys.get("chain"))


def walk(position, seed, steps):
    """Yield positions along a random line of plays, passes and resolutions."""
    rng = random.Random(seed)
    for _ in range(steps):
        yield position
        space = legalplay.plays(position)
        waiting = position.rulebook.triggers_wait(position)
        if space and (waiting or rng.random() < 0.6):
            position = legalplay.apply(position, space.sample(rng, source_first=True))
        elif waiting:
            return
        elif stack(position) and rng.random() < 0.6:
            position = legalplay.resolve(position, lambda it: it.options[rng.randrange(it.options.count)]).position
        else:
            position = position.with_priority(rng.choice(position.players))


def some_position(game, seed):
    *_, last = walk(dealt(game, seed), seed, seed % 5 + 1)
    return last


def edited(position, rng):
    """Return the position after one what-if edit of an object in play."""
    game, keys = position.game, position.to_dict()
    zones = IN_PLAY[game]
    objects = [item["id"] for player in keys["players"].values() for zone in zones for item in player[zone]]
    if not objects:
        return position
    id = rng.choice(objects)
    flag, tokens = ("tapped", "counters") if game == "magic" else ("injured", "coins")
    match rng.randrange(5):
        case 0:
            return position.move(id, "hand")
        case 1:
            return position.move(id, "hand").move(id, zones[0])
        case 2:
            return position.move(id, position.describe(id)["zone"], controller=rng.choice(position.players))
        case _ if game == "regatta":
            return position.update(id, leaks=rng.randint(0, 3))
        case 3:
            return position.update(id, **{flag: not position.describe(id).get(flag)})
    return position.update(id, **{tokens: {rng.choice(["+1/+1", "-1/-1"]): rng.randint(1, 3)}})
