"""Finish a game through `legalplay mcp` with the official client, and report what it cost a language model to read.

python examples/mcp_game.py [DECK [OPPONENT_DECK]] [--cards FILE] [--seed N] [--show]
"""

import argparse
import asyncio
import os
import random
import re
import statistics
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def play(options):
    """Return every reply. The moves are drawn at random from those listed, where a model would choose."""
    cards = ["--cards", options.cards] if options.cards else []
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "legalplay", "mcp", *cards], env=dict(os.environ)
    )
    rng, replies = random.Random(options.seed), []
    async with stdio_client(server) as streams, ClientSession(*streams) as client:
        await client.initialize()
        call = "new_game", {"deck": options.deck, "opponent_deck": options.opponent_deck, "seed": options.seed}
        while True:
            reply = await client.call_tool(*call)
            replies.append(reply.content[0].text)
            if reply.is_error:
                sys.exit(replies[-1])
            numbers = re.findall(r"^(\d+)\. ", replies[-1], re.MULTILINE)
            if not numbers:
                return replies
            call = "act", {"move": 1 if "mulligan:" in replies[-1] else int(rng.choice(numbers))}


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("deck", nargs="?", default="kiln-and-thicket")
    parser.add_argument("opponent_deck", nargs="?")
    parser.add_argument("--cards", metavar="FILE")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print every reply")
    options = parser.parse_args(arguments)
    replies = asyncio.run(play(options))
    print(*(replies if options.show else [replies[-1].splitlines()[-1]]), sep="\n\n")
    tokens = [len(reply) / 4 for reply in replies]
    print(f"{len(replies) - 1} moves in {len(replies)} calls")
    print(f"tokens a reply (characters / 4): median {statistics.median(tokens):.0f}, most {max(tokens):.0f}")


if __name__ == "__main__":
    main()
