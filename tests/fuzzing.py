"""Mutation fuzzing of every parser. A parser may refuse its input with a LegalplayError, and do nothing worse.

python -m tests.fuzzing notation --seconds 600 [--seed N] [--cards FILE]
"""

import argparse
import json
import random
import re
import sys
import tempfile
import time
import traceback
from collections import Counter
from functools import cache
from itertools import count
from pathlib import Path

import legalplay
from legalplay import agents
from legalplay.cards.loading import starter_cards
from legalplay.games.common.registry import game_named, starter_files
from legalplay.replay.page import frames_of, page_of
from tests.games.common.formats import test_decks, test_misreads
from tests.games.common.formats.invented import SPLIT, json_lines, jutsu, scryfall
from tests.paths import ROOT
from tests.walks import GAMES, dealt, walk

SLOWEST_SECONDS = 5
ODD_WORDS = [
    *"{}[]()<>:;,.-+/|*&!#~\"'\\\n\t\0 —•²٣", "->", "//", "---", "null", "No", "X", "0", "-1", "1e999",
    "9" * 30, "9" * 5000, "\ud83d", "[" * 200, " or" * 200, "&a ", "*a", "<<: ", "!!set ",
]  # fmt: skip
ODD_VALUES = [None, True, -1, 0, 10**9, 10**40, 1.5, "", "A", "nobody", [], [[]], [None], {}, {"A": {}}]


def mutated(text, others, rng):
    """Delete, repeat, swap or splice in a few words."""
    words = re.findall(r"\w+|\W", text)
    for _ in range(rng.choice([1, 1, 2, 4])):
        start = rng.randrange(len(words) + 1)
        end = start + rng.choice([0, 1, 1, 3, 9])
        donor = re.findall(r"\w+|\W", rng.choice(others))
        spliced = donor[rng.randrange(len(donor) + 1) :][: rng.choice([1, 3, 12])]
        words[start:end] = rng.choice([[], words[start:end] * 2, [rng.choice(ODD_WORDS)], spliced, spliced])
    return "".join(words)


def mutated_value(document, rng):
    """Replace or delete one value anywhere in a JSON document."""
    document, places = json.loads(json.dumps(document)), []
    holders = [document]
    for holder in holders:
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            holders += [holder[key]] if isinstance(holder[key], dict | list) else []
    (holder, key), (donor, donor_key) = rng.choice(places), rng.choice(places)
    value = json.loads(json.dumps(donor[donor_key]))
    match rng.randrange(4):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, dict):
            holder[str(donor_key)] = value
        case 2:
            holder[key] = value
        case _:
            holder[key] = rng.choice(ODD_VALUES)
    return document


def saved(content, folder, rng):
    """Write a mutation of text or of JSON, now and then in another encoding or cut short."""
    if not isinstance(content, str):
        content = json.dumps(mutated_value(content, rng))
    data = content.encode(rng.choice(["utf-8"] * 8 + ["utf-16", "cp1252"]), "replace")
    (folder / "input").write_bytes(data[: rng.randrange(len(data) + 1)] if rng.random() < 0.05 else data)
    return folder / "input"


@cache
def positions():
    return [position for game in GAMES for seed in range(6) for position in walk(dealt(game, seed), seed, 8)]


def notation(rng, folder, cards):
    position = rng.choice(positions())
    space, (a, b, c) = legalplay.plays(position), rng.sample(position.roster.ids, 3)
    texts = [f"attack {a} -> B, {b} -> {c}", f"block {a} -> [{b}, {c}]", f"organize [{a}, {b}] [{c}]", "keep"]
    texts += [f"damage {a} -> [{b}:1, B:2]", *(str(space.sample(rng)) for _ in range(5 * bool(space)))]
    if space and rng.random() < 0.3:
        given = mutated_value(space.sample(rng).to_dict(), rng)
    else:
        given = mutated(rng.choice(texts), texts, rng)
    return given, lambda: legalplay.check(position, given).to_dict()


@cache
def texts_by_game(cards):
    return {game: [card for card in cards if card.game == game and card.faces[0].text] for game in cards.games}


def card_text(rng, folder, cards):
    game = rng.choice(cards.games)
    card, *others = rng.choices(texts_by_game(cards)[game], k=4)
    face = card.faces[0]
    text = mutated(face.text, [other.faces[0].text for other in others], rng)[:5000]
    changed = legalplay.Card(game, face.name, (type(face)(face.name, face.cost, face.type_line, text, face.fields),))

    def read_and_list():
        game_named(game).clauses(changed)
        keys = rng.choice([position for position in positions() if position.game == game]).to_dict()
        keys["players"]["A"]["hand"].append(changed)
        keys["players"][rng.choice("AB")]["battlefield" if game == "magic" else "village"].append(changed)
        return legalplay.plays(legalplay.load_position(keys, starter_cards())).count

    return (game, face.type_line, text), read_and_list


@cache
def card_files():
    sheet = 'name,cost,type,pt,text\nImp,1R,Creature - Imp,1/1,"Flying, haste"\nA // B,R // U,Instant,,Draw. // Tap.\n'
    starts = [path.read_text(encoding="utf-8")[:1500].rpartition("\n")[0] for path in starter_files()]
    shapes = [[scryfall(legalities={"modern": "legal"}), SPLIT], [jutsu()], *test_misreads.BACK_FACES.values()]
    return [sheet, json_lines(scryfall(), jutsu()), *starts, *shapes]


def one_of(samples, rng):
    sample = rng.choice(samples)
    return (
        mutated(sample, [each for each in samples if isinstance(each, str)], rng) if isinstance(sample, str) else sample
    )


def card_file(rng, folder, cards):
    path = saved(one_of(card_files(), rng), folder, rng)
    return path.read_bytes(), lambda: [game_named(card.game).clauses(card) for card in legalplay.load_cards(path)]


def deck(rng, folder, cards):
    samples = [each.decode("utf-8-sig") if isinstance(each, bytes) else each for each in test_decks.DECKS.values()]
    samples += [test_misreads.BACK_FACES["draftmancer"], "Commander\n1 Odrun, Kiln Keeper [Commander{top}]\n3 Old Nagi"]
    path = saved(one_of(samples, rng), folder, rng)
    return path.read_bytes(), lambda: legalplay.check_deck(path, cards=starter_cards())


def position(rng, folder, cards):
    examples = [(ROOT / f"examples/{game}.yaml").read_text(encoding="utf-8") for game in GAMES]
    path = saved(one_of([*examples, *(each.to_dict() for each in rng.sample(positions(), 6))], rng), folder, rng)

    def load_and_save():
        loaded = legalplay.load_position(path, starter_cards())
        assert legalplay.load_position(loaded.to_dict(), starter_cards()) == loaded
        return legalplay.plays(loaded).count

    return path.read_bytes(), load_and_save


@cache
def saved_games():
    """Short games that begin at a deal, at each later kind of decision, and at a question."""
    games = []
    for names in (("kiln-and-thicket", "lantern-and-tide"), ("ember-and-stone", "mist-and-gale")):
        rng, starts = random.Random(0), {}
        node = agents.new_game([legalplay.load_deck(name, starter_cards()) for name in names], skip=True)
        while not node.over and node.position.turn < 14:
            kind = node.kind if node.choice is None else "first"
            starts.setdefault(kind, node if kind == "first" else agents.start(node.position, until="game", skip=True))
            node = node.after(node.random_move(rng))
        for node in starts.values():
            games.append(node.seen_by("A").sample().to_dict())
            for _ in range(8):
                node = node if node.over else node.after(node.random_move(rng))
            games.append(node.to_dict())
    return games


def saved_game(rng, folder, cards):
    game = rng.choice(saved_games())
    # The cards and the position would take nearly every mutation, so the small parts are also mutated alone.
    small = mutated_value(
        {key: game[key] for key in game if key != "cards"} | {"start": game["start"] | {"position": 0}}, rng
    )
    if rng.random() < 0.5 and isinstance(start := small.get("start"), dict):
        game = json.dumps(small | {"cards": game["cards"], "start": start | {"position": game["start"]["position"]}})
    path = saved(game, folder, rng)
    return path.read_bytes()[-600:], lambda: page_of(frames_of(path))


PARSERS = {parser.__name__: parser for parser in (notation, card_text, card_file, deck, position, saved_game)}


def attempt(parser, seed, folder, cards):
    """Return "read" or "refused", or else the fault and the input that showed it."""
    given, parse = PARSERS[parser](random.Random(f"{parser}/{seed}"), folder, cards)
    start, outcome = time.process_time(), "read"
    try:
        parse()
    except legalplay.LegalplayError:
        outcome = "refused"
    except Exception:
        return f"{traceback.format_exc(-2)}seed {seed}: {given!r:.600}"
    return outcome if time.process_time() - start < SLOWEST_SECONDS else f"too slow\nseed {seed}: {given!r:.600}"


def main():
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("parser", choices=PARSERS)
    arguments.add_argument("--seconds", type=float, default=600, help="of CPU time")
    arguments.add_argument("--seed", type=int, default=0, help="that of the first input")
    arguments.add_argument("--cards", nargs="+", help="mutate the text of these cards")
    options = arguments.parse_args()
    cards, outcomes = legalplay.load_cards(*options.cards) if options.cards else starter_cards(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in count(options.seed):
            outcome = attempt(options.parser, seed, Path(folder), cards)
            kind = outcome.partition("\n")[0] if "Traceback" not in outcome else re.findall(r"File .*", outcome)[-1]
            outcomes[kind] += 1
            if outcome not in ("read", "refused") and outcomes[kind] <= 2:
                print(outcome, end="\n\n", flush=True)
            if time.process_time() > options.seconds:
                break
    print(options.parser, dict(outcomes))
    return bool(outcomes.keys() - {"read", "refused"})


if __name__ == "__main__":
    sys.exit(main())
