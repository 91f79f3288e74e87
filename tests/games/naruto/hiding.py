"""Hide one sentence of a card from the grammar, and see that each answer stays the same or becomes unknown."""

import random
import re
from functools import partial

from msgspec.structs import replace

import legalplay
from legalplay import agents
from legalplay.games.naruto.language import compiled
from legalplay.model.cards import Card
from tests.games.naruto.scenes import chakra, obj, scene, unread
from tests.games.naruto.sweeping import interacting_objects

STRANGE = "quixotically"
MOMENTS = (("hand", "mission"), ("hand", "eoj"), ("battlefield", "eoj"), ("village", "mission"), ("discard", "mission"))
HELD = {"ninja": 4, "jutsu": 5, "mission": 2}
SHOWN = ("injured", "coins", "turn_marker", "team")
DERIVED = ("combat", "support", "mental_power", "entrance_cost", "hand_cost", "names", "symbols", "characteristics")


def with_text(card, text):
    return Card(card.game, card.name, (replace(card.faces[0], text=text),))


def gaps(text):
    """Return the places between two words, outside names, titles and reminders."""
    masked = re.sub(
        r'"(?:Requirements: ")?[^"]{0,60}"|\[[^]]*\]|\((?:[^()]|\([^()]*\))*\)', lambda found: "_" * len(found[0]), text
    )
    return [found.start() for found in re.finditer(r"(?<=[\w,]) (?=\w)|(?<=\w)(?=\.(?: |$))", masked, re.MULTILINE)]


def hidden(card, gap):
    text = card.faces[0].text
    return with_text(card, f"{text[:gap]} {STRANGE}{text[gap:]}")


def one_gap_a_sentence(card, rng):
    text, by_sentence = card.faces[0].text, {}
    for gap in gaps(text):
        by_sentence.setdefault(len(re.findall(r"\.\s|\n", text[:gap])), []).append(gap)
    return [rng.choice(each) for each in by_sentence.values()]


def among_others(card, zone, phase, others, seed):
    """Put a card among others, drawn at random from the lists that `others` has for each type."""
    rng, sides = random.Random(seed), {}
    for player in "ab":
        held = [one for kind, count in HELD.items() for one in rng.sample(others[kind], count)]
        ninjas = [obj(f"{player}n{n}", one, injured=n == 1) for n, one in enumerate(held[:3])]
        sides[player] = {
            "battlefield" if phase == "eoj" else "village": [one | {"team": f"{player}1"} for one in ninjas[:2]],
            "discard": ninjas[2:],
            "hand": [obj(f"{player}h{n}", one) for n, one in enumerate(held[3:])],
            "chakra": chakra("FFFFWELN", f"{player}c"),
            "deck": chakra("FWELNFWE", f"{player}d"),
            "rewards": chakra("F", f"{player}r"),
            "turn_marker": 5,
        }
    player = rng.choice("ab")
    in_play = zone in ("village", "battlefield")
    fights = in_play and phase == "eoj" and compiled.read(card).face.kind == "ninja"
    zone = "battlefield" if fights else "village" if in_play else zone
    sides[player].setdefault(zone, []).append(obj("subject", card, **{"team": f"{player}1"} if fights else {}))
    return scene(*sides.values(), phase=phase, **{"battles": [["a1", "b1"]]} if phase == "eoj" else {})


def compare(card, gap, seed=0, steps=20, others=None):
    """Play the same moves with the card as printed and as hidden. Return how many decisions were compared."""
    other, compared = hidden(card, gap), 0
    assert unread(other), "the strange word was passed over"
    # Unread text that may be an activated effect moves up the numbers of those after it.
    skipped = ("charge", *["activate"] * (len(compiled.read(card).activated) != len(compiled.read(other).activated)))
    for zone, phase in MOMENTS:
        rng = random.Random(seed)
        stage = partial(among_others, others=others, seed=f"{seed}{zone}{phase}") if others else interacting_objects
        nodes = [agents.start(stage(one, zone, phase), until="game") for one in (card, other)]
        for _ in range(steps):
            move = _agreed_move(*nodes, rng, skipped, 0.6 if others else 0.2)
            if move is None:
                break
            nodes, compared = [node.after(move) for node in nodes], compared + 1
    return compared


def _visible(position):
    return {one.id: (one.zone, one.controller, *map(one.state.get, SHOWN)) for one in position.pieces}


def _agreed_move(read, blind, rng, skipped, eagerness):
    if read.unknown or blind.unknown or "unsure" in blind.position.state:
        return None
    assert _visible(read.position) == _visible(blind.position), "the cards lie otherwise"
    for id in sorted({"subject", "hotaru", "minoru", "held", "an0", "bn0", "ah0"} & {*blind.position.roster.ids}):
        other = blind.position.describe(id)
        if "unknown" not in other:
            one = read.position.describe(id)
            assert [one.get(key) for key in DERIVED] == [other.get(key) for key in DERIVED], id
    if blind.kind == "trigger" and blind.plays.unknown:
        return None
    assert (read.kind, read.player) == (blind.kind, blind.player), f"{read.kind}, not {blind.kind}"
    if read.over:
        return None
    if read.kind not in ("priority", "trigger"):
        assert getattr(blind.moves, "unknown", None) or read.moves.count == blind.moves.count, (
            f"other ways to {read.kind}"
        )
        return None if getattr(blind.moves, "unknown", None) else read.random_move(rng)
    sure, all_plays = blind.plays.by_source(), read.plays.by_source()
    for source in {*sure, *all_plays} - {*read.plays.unknown}:
        counts = [plays[source].count if source in plays else 0 for plays in (all_plays, sure)]
        assert counts[0] >= counts[1] if source in blind.plays.unknown else counts[0] == counts[1], (source, counts)
    own = [play for play in sure.get("subject", ()) if play.action not in skipped][:20]
    if own or (sure and (read.kind == "trigger" or rng.random() < eagerness)):
        play = rng.choice(own) if own else rng.choice([*sure.values()]).sample(rng)
        if play.source in read.plays.unknown or (play.source == "subject" and play.action in skipped[1:]):
            return None
        assert legalplay.check(read.position, play).status == "legal", f"{play} is not legal"
        return play
    return "pass"
