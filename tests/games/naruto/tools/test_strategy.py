"""The rules of thumb from which the bots play."""

import random

import legalplay
from legalplay import agents
from legalplay.cards.loading import starter_cards
from legalplay.games.naruto.tools.strategy.strategy import NarutoStrategy
from legalplay.model.pool import CardPool
from tests.games.naruto.scenes import exchange, jutsu
from tests.games.naruto.turns import attacking, fighter

STRATEGY = NarutoStrategy()


def nodes(seed, skilled):
    decks = [legalplay.load_deck(name, starter_cards()) for name in ("ember-and-stone", "mist-and-gale")]
    node, rng = agents.new_game(decks, seed, skip=True), random.Random(seed)
    while not node.over:
        yield node
        if node.player and node.player in skilled:
            move = STRATEGY.candidates(node, str)[0].move
            node = node.after(move, STRATEGY.payment(node, move, str))
        else:
            node = node.after(node.random_move(rng))
    yield node


def best(position):
    return STRATEGY.candidates(agents.start(position, until="game"), str)[0].move


def test_it_beats_random_play_from_either_seat():
    for seed, player in enumerate("ABAB"):
        *_, last = nodes(seed, player)
        assert last.winner == player
        assert STRATEGY.advantage(last.position, player) > 0 > STRATEGY.advantage(last.position, last.losers[0])


def with_other_hidden_cards(position, player, rng):
    keys = position.to_dict()
    for name, areas in keys["players"].items():
        hidden = [one for zone in ("deck", "rewards", *["hand"] * (name != player)) for one in areas.get(zone, ())]
        for one, card in zip(hidden, rng.sample([one["card"] for one in hidden], len(hidden)), strict=True):
            one["card"] = card
    return legalplay.load_position(keys, CardPool.of({piece.card for piece in position.pieces if piece.card}))


def test_its_candidates_are_legal_and_do_not_depend_on_hidden_cards():
    decisions = [node for node in nodes(1, "AB") if node.kind in ("priority", "organize", "attack", "block")]
    several = 0
    for node in decisions[::4]:
        found = STRATEGY.candidates(node, str, wide=True)
        guess = node.supposing(with_other_hidden_cards(node.position, node.player, random.Random(0)))
        assert found == STRATEGY.candidates(guess, str, wide=True)
        assert all(each.move in node.moves for each in found)
        several += len(found) > 1
    assert several > 5


def test_it_aims_a_card_by_what_the_card_does():
    assert best(exchange(jutsu("Target: 1 Ninja\nEffect: Discard the target."))).targets in [
        (("minoru",),),
        (("goro",),),
    ]
    assert best(exchange(jutsu("Target: 1 Ninja\nEffect: The target gets +9/+0."))).targets == (("hotaru",),)


def test_it_blocks_with_the_team_that_wins():
    node = agents.start(attacking([fighter("foe")], [fighter("weak", "1/0"), fighter("strong", "8/0")]), until="game")
    while node.kind != "block":
        node = node.after(node.moves[0])
    assert list(STRATEGY.candidates(node, str)[0].move.blockers) == ["strong"]
