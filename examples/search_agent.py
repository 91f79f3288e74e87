"""An alpha-beta agent for two players of either game.

python examples/search_agent.py examples/puzzles/magic.yaml
"""

import sys
from itertools import islice

import legalplay
from legalplay import agents

WIDTH = 40  # the most moves that are tried at one node


def candidates(node, plays_left):
    """Passing comes first, so that no card is spent for nothing. With no plays left, the stack just resolves."""
    if node.kind != "priority":
        return list(islice(node.moves, WIDTH if plays_left > 0 else 2))
    merged = islice(agents.merged_plays(node), WIDTH) if plays_left > 0 else ()
    return [agents.PASS, *(play for play, _ in merged)]


def search(node, me, plays_left, alpha=-1.0, beta=1.0):
    """Return the score that `me` can force, and the line of play. Each player has `plays_left[player]` plays."""
    if node.over:
        return agents.score(node, me), []
    if node.kind == "chance":
        values = [search(node.after(move), me, plays_left)[0] for move in islice(node.moves, WIDTH)]
        return sum(values) / len(values), []
    player, best = node.player, None
    for move in candidates(node, plays_left[player]):
        left = plays_left | {player: plays_left[player] - (move != agents.PASS and node.kind != "choice")}
        if left[player] < -WIDTH:  # triggers that never end
            return agents.score(node, me), []
        value, line = search(node.after(move), me, left, alpha, beta)
        if best is None or (value > best[0] if player == me else value < best[0]):
            best = value, [(player, move), *line]
        alpha, beta = (max(alpha, value), beta) if player == me else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return best


def solve(node, plays=4, replies=4):
    """Search with every card face up."""
    return search(node, node.player, dict.fromkeys(node.position.players, replies) | {node.player: plays})


def fair_move(node, decks, seed, plays=1, replies=0):
    """Choose a move without peeking: guess the hidden cards from the deck lists, and search that position."""
    if node.kind == "choice":
        return node.moves[0]
    seen = agents.view(node, node.player)
    _, line = solve(node.supposing(seen.fill(decks, seed), seed), plays, replies)
    return seen.real(line[0][1])


if __name__ == "__main__":
    value, line = solve(agents.start(legalplay.load_position(sys.argv[1])))
    for player, move in line:
        print(f"{player}: {move}")
    print(f"score: {value:+.2f}")
