"""A board made from the one before it is the board made from nothing, and no source with a play is passed over."""

import random

import legalplay
from legalplay import agents
from legalplay.cards.loading import starter_cards
from legalplay.solver.search.listing import list_blocks


def summary(board):
    objects = [(one.tags, one.values) for one in board.characteristics]
    statics = {kind: found for kind, found in board.statics.items() if found}
    return objects, {tag: mask for tag, mask in board.tags.items() if mask}, statics, board.granted, board.uncertainties


def compare_in_a_game(cards, seed):
    rng = random.Random(seed)
    ninjas = [card for card in cards if card.faces[0].type_line == "ninja"]
    decks = [rng.choices(ninjas, k=22) + rng.choices(cards, k=28) for _ in "AB"]
    node, steps = agents.new_game(decks, seed), 0
    while not node.over:
        position, game = node.position, node.position.rulebook
        board = position.board
        assert summary(board) == summary(game.derive_board(position, None, 0)), (seed, steps)
        if node.kind == "priority" and steps % 5 == 0:
            player = position.roster.index[position.priority]
            blocks, unknown = list_blocks(game, board, player, board.tags[f"controller:{position.priority}"])
            plays = legalplay.plays(position)
            assert (sum(block.size for block in blocks), unknown) == (plays.count, plays.unknown)
        moves = node.plays if node.kind == "priority" else ()
        charges_less = [play for play in (node.random_move(rng) for _ in range(3)) if "charge" not in str(play)]
        node, steps = node.after(charges_less[0] if moves and charges_less else node.random_move(rng)), steps + 1
    return steps


def test_with_the_starter_cards():
    assert compare_in_a_game([card for card in starter_cards() if card.game == "naruto"], 0) > 100


def test_with_real_cards(naruto_cards):
    assert sum(compare_in_a_game(list(naruto_cards), seed) for seed in range(3)) > 300
