"""Hide one understood clause of each Magic card, and check that every answer stays the same or becomes unknown.

    python -m benchmarks.hidden_clauses CARDS... [--sample N] [--seed N] [--games N] [--only NAME]

A clause is hidden by adding a word that means nothing and that the grammar refuses. The card and its twin then play the
same random games, among invented cards, until the twin's answer is unknown. It exits with 1 if they ever disagree.
"""

import argparse
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec.structs import replace

import legalplay
from legalplay import agents
from legalplay.dealing import is_understood
from legalplay.model.cards import Card
from legalplay.model.pool import CardPool

NONSENSE = " blorpily"
MOST_MOVES, MOST_LISTED = 60, 40
_CLAUSE_END = re.compile(r'\.(?=["”]?(\s|$))|,(?= )|(?<![."”—])$', re.MULTILINE)
_INSTRUCTIONS = re.compile(r":|^(When|At |[IV, ]+ —).*,")
_SHOWN = ("zone", "controller", "tapped", "damage", "counters", "life", "attached_to")
_DERIVED = ("power", "toughness", "types", "subtypes", "colors")
_SPELLS = {
    "Zap": "~ deals 2 damage to any target.",
    "Slay": "Destroy target permanent.",
    "Gust": "Return target permanent to its owner's hand.",
    "Deny": "Counter target spell.",
    "Study": "Target player draws a card, then discards a card.",
    "Balm": "Target player gains 2 life and mills a card.",
    "Muster": "Create a 1/1 white Soldier creature token.",
    "Swell": "Put a +1/+1 counter on target creature. Tap it.",
    "Raise": "Return target creature card from a graveyard to the battlefield.",
    "Toll": "Target player sacrifices a creature and loses 1 life.",
}
PROBES = (
    *[
        {"name": name, "cost": "1" + "WUBRG"[n % 5], "type": "Instant", "text": text}
        for n, (name, text) in enumerate(_SPELLS.items())
    ],
    {"name": "Cub", "cost": "1G", "type": "Creature — Elf Warrior", "pt": "2/2"},
    {"name": "Kite", "cost": "2U", "type": "Artifact Creature — Human Wizard", "pt": "3/3", "text": "Flying"},
    {"name": "Fiend", "cost": "BR", "type": "Legendary Creature — Zombie Goblin", "pt": "4/1", "text": "{1}: Scry 1."},
    {"name": "Vale", "type": "Land — Plains Island Swamp Mountain Forest"},
)


def hidden(card: Card, rng: random.Random) -> tuple[Card, str] | None:
    """Return the card with one of its clauses made unreadable, and the line that holds it."""
    face = card.faces[0]
    text = re.sub(r" ?\([^()]*\)", "", face.text).strip()
    ends = [found.start() for found in _CLAUSE_END.finditer(text)] if text else []
    rng.shuffle(ends)
    if rng.random() < 0.7:  # hidden instructions are seldom a risk, since they are met only as they resolve
        ends.sort(key=lambda end: bool(_INSTRUCTIONS.search(text[:end].rpartition("\n")[2])))
    for end in ends[:3]:
        changed = text[:end] + NONSENSE + text[end:]
        twin = Card(card.game, card.name, (replace(face, text=changed), *card.faces[1:]), card.layout)
        if not is_understood(twin):
            return twin, next(line for line in changed.split("\n") if NONSENSE in line)
    return None


def deal(card: Card, rng: random.Random) -> dict[str, Any]:
    """Return a position in which the card is in a hand, a graveyard or play, among a few of the invented cards."""
    players: dict[str, dict[str, list[Any]]] = {}
    for player in "AB":
        players[player] = {
            "hand": [*rng.sample(sorted(_SPELLS), 3), rng.choice(["Cub", "Kite", "Vale"])],
            "battlefield": [f"{rng.choice([4, 8])} Vale", *rng.sample(["Cub", "Kite", "Fiend"], 2)],
            "graveyard": ["Cub", "Zap"],
            "library": ["Kite", "Vale", "Balm", "Cub", "2 Vale"],
        }
    subject: dict[str, Any] = {"id": "subject", "card": card.name}
    line = card.faces[0].type_line
    stays = not re.search("Instant|Sorcery|Aura", line)
    zone = rng.choice(["hand", "hand", "graveyard", *["battlefield"] * 4 * stays])
    players["A"][zone].append(subject)
    return {"game": "magic", "turn": 3, "active": rng.choice("AAB"), "players": players}


def _has_dead_creature(position: legalplay.Position) -> bool:
    shown = [position.describe(piece.id) for piece in position.pieces if piece.zone == "battlefield"]
    return any("creature" in each["types"] and (each.get("toughness") or 0) <= 0 for each in shown)


def _is_in_doubt(node: agents.Node) -> bool:
    return bool(node.unknown) or any("doubt" in each for each in node.position.state.get("waiting", ()))


def _difference(read: agents.Node, twin: agents.Node) -> str:
    """Return how two nodes differ in what they show."""
    if (read.kind, read.player, read.position.phase) != (twin.kind, twin.player, twin.position.phase):
        return f"{read.player} has {read.kind} in {read.position.phase}, not {twin.kind} in {twin.position.phase}"
    ids = set(read.position.roster.ids)
    if other := ids.symmetric_difference(twin.position.roster.ids):
        return f"only one has {min(other)}"
    for id in sorted(ids):
        index = read.position.roster.index[id]
        pieces = read.position.pieces[index], twin.position.pieces[twin.position.roster.index[id]]
        if pieces[0].zone == pieces[1].zone and pieces[0].zone in ("library", "hand", "graveyard"):
            continue
        sure, unsure = read.position.describe(id), twin.position.describe(id)
        for key in (*_SHOWN, *(() if unsure["unknown"] or sure["unknown"] else _DERIVED)):
            if sure.get(key) != unsure.get(key) and not (key == "controller" and unsure["unknown"]):
                return f"the {key} of {id} is {sure.get(key)}, not {unsure.get(key)}"
    return ""


def _compared_moves(read: agents.Node, twin: agents.Node) -> tuple[list[list[Any]], str]:
    """Return the moves that both allow, by source, and how the two differ about the others."""
    if read.kind not in ("priority", "trigger"):
        moves = list(islice(read.moves, MOST_LISTED))
        if getattr(twin.moves, "unknown", None) or getattr(read.moves, "unknown", None):
            return [], ""
        agree = read.moves.count == twin.moves.count and all(move in twin.moves for move in moves)
        return ([moves], "") if agree else ([], f"{read.kind}: {read.moves.count} moves, not {twin.moves.count}")
    sure, unsure = read.plays.by_source(), twin.plays.by_source()
    shared = []
    for source in sorted({*sure, *unsure} - read.plays.unknown.keys()):
        counts = [each[source].count if source in each else 0 for each in (sure, unsure)]
        plays = [play.to_dict() for play in islice(unsure.get(source, ()), MOST_LISTED)]
        if counts[1] > counts[0] or (counts[1] < counts[0] and source not in twin.plays.unknown):
            return [], f"{source} has {counts[0]} plays, not {counts[1]}"
        if source not in twin.plays.unknown and (both := [play for play in plays if play in read.plays]):
            shared += [both] * (4 if source == "subject" else 1)
    return shared, ""


def disagreement(card: Card, twin: Card, probes: CardPool, rng: random.Random) -> tuple[str, int]:
    """Play one game with both. Return the first disagreement, if any, and the number of decisions compared."""
    keys, trace = deal(card, rng), list[str]()
    nodes = [
        agents.start(legalplay.load_position(keys, probes + CardPool.of([each])), until="game") for each in (card, twin)
    ]
    if _has_dead_creature(nodes[0].position):
        return "", 0  # no game reaches it, and a creature that a position shows is taken to be alive
    for step in range(MOST_MOVES):
        read, unread = nodes
        if _is_in_doubt(read) or _is_in_doubt(unread) or (read.over and unread.over):
            return "", step
        if not (difference := _difference(read, unread)):
            groups, difference = _compared_moves(read, unread)
        if difference:
            return f"{difference}, after {', '.join(trace[-4:]) or 'nothing'}", step
        has_stack = bool(read.position.board.tags.get("zone:stack"))
        passes = read.kind == "priority" and (not groups or rng.random() < (0.85 if has_stack else 0.6))
        if not (passes or groups):
            return "", step
        move = agents.PASS if passes else rng.choice(rng.choice(groups))
        trace += [] if passes else [" ".join(map(str, move.values())) if isinstance(move, dict) else str(move)]
        payment = next(iter(legalplay.payments(read.position, move))) if isinstance(move, dict) else None
        try:
            nodes = [node.after(move, payment) if payment else node.after(move) for node in nodes]
        except legalplay.InputError:
            return "", step  # the twin cannot be sure of that payment
    return "", MOST_MOVES


def sweep(cards: list[Card], seed: int, games: int, tally: Counter[str]) -> Iterator[str]:
    """Yield a line for each card whose twin gave a definite answer that was wrong."""
    probes = legalplay.load_cards(*PROBES)
    for card in cards:
        rng = random.Random(f"{seed} {card.name}")
        if (made := hidden(card, rng)) is None:
            continue
        tally["cards"] += 1
        for _ in range(games):
            difference, steps = disagreement(card, made[0], probes, rng)
            tally["decisions"] += steps
            if difference:
                tally["disagreements"] += 1
                yield f"{card.name}: {made[1]!r}: {difference}"
                break


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", metavar="CARDS")
    parser.add_argument("--sample", type=int, default=2000, help="how many understood cards to take at random")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", type=int, default=2, help="games for each card")
    parser.add_argument("--only", metavar="NAME", action="append", help="take this card")
    options = parser.parse_args()
    pool = legalplay.load_cards(*options.files)
    listings = [each for each in pool.listings if each.game == "magic" and each.name in (options.only or [each.name])]
    random.Random(options.seed).shuffle(listings)
    cards = list(islice(filter(is_understood, (each.card for each in listings)), options.sample))
    tally = Counter({"cards": 0, "decisions": 0, "disagreements": 0})
    for line in sweep(cards, options.seed, options.games, tally):
        print(line, flush=True)
    print(", ".join(f"{number:,} {name}" for name, number in tally.items()))
    return int(tally["disagreements"] > 0)


if __name__ == "__main__":
    sys.exit(main())
