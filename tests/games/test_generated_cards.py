"""The solver against the reference, on cards whose text is put together at random."""

import json
import random

from hypothesis import given, settings
from hypothesis import strategies as st

import legalplay
from tests.agreement import assert_agrees_with_reference, assert_problem_has_the_same_plays
from tests.walks import dealt


def pick(*options):
    return st.sampled_from(options)


def spell(template, *parts):
    return st.tuples(*parts).map(lambda words: template.format(*words))


creatures = spell(
    "{}creature{{s}}{}",
    pick("", "", "nonred ", "untapped ", "green or white "),
    pick("", "", " you control", " an opponent controls", " with power 2 or less", " with mana value X or less"),
)
creature_targets = st.one_of(
    creatures.map(lambda words: "target " + words.format(s="")),
    st.tuples(pick("two", "up to two", "X", "any number of"), creatures).map(
        lambda it: f"{it[0]} target {it[1].format(s='s')}"
    ),
    pick(
        "two target creatures controlled by the same player",
        "up to three target creatures with total mana value 4 or less",
    ),
)
magic_sentences = st.one_of(
    spell("{} {}.", pick("Tap", "Destroy", "Exile"), creature_targets),
    pick("Draw a card.", "Target creature fights another target creature.", "Target player mills X cards."),
)
magic_texts = st.one_of(
    magic_sentences,
    spell("{} {}", magic_sentences, magic_sentences),
    spell(
        "~ deals {} damage divided as you choose among {}.",
        pick("3", "X"),
        pick("one or two targets", "any number of target creatures"),
    ),
    spell("Choose {} —\n• {}\n• {}", pick("one", "one or both"), magic_sentences, magic_sentences),
)
magic_riders = pick(
    "",
    "Kicker {1}\n",
    "Convoke\n",
    "This spell costs {1} more to cast for each target beyond the first.\n",
    "This spell costs {2} less to cast if it targets a tapped creature.\n",
    "As an additional cost to cast this spell, sacrifice a creature.\n",
    "You may pay 3 life rather than pay this spell's mana cost.\n",
)

ninja_targets = spell(
    "{}{}",
    pick("1 Ninja", "2 Ninjas", "Up to 2 Ninjas", "Every Ninja", "1 injured Ninja", "X number of Ninjas"),
    pick("", " opposing the user", " with an Entrance cost of X or less", " in the user's Team"),
)
jutsu_texts = st.one_of(
    spell(
        "Target: {}\nEffect: {}",
        ninja_targets,
        pick("Injure the target.", "Distribute 3 -1/-1 coins among the targets."),
    ),
    pick(
        "Target: 2 Ninjas in the same Team\nEffect: Heal the target.",
        "Effect: Do one of the following:\n1) Heal target injured Ninja.\n2) Draw 2 cards.",
        "X = the target's Entrance cost.\nTarget: 1 Ninja\nEffect: Heal the target.",
    ),
)
jutsu_riders = pick(
    "",
    'Requirements: "Male"\n',
    "Requirements: Entrance cost of 2 or more\n",
    "This Jutsu card costs (1) less for each of your injured Ninjas.\n",
    "If the user is injured, you may pay (0) to play this card instead.\n",
)


def few_enough_for_brute_force(position):
    """Keep four lands and two other permanents a player."""
    keys = position.to_dict()
    for player in keys["players"].values():
        plain = [item for item in player["battlefield"] if "attached_to" not in item]
        lands = [item for item in plain if "land" in position.describe(item["id"])["types"]]
        player["battlefield"] = lands[:4] + [item for item in plain if item not in lands][:2]
    return keys | {"timeline": None}


def assert_agreement_with(card, keys):
    keys["players"]["A"]["hand"] = [{"id": "subject", "card": card}]
    position = legalplay.load_position(keys)
    space = legalplay.plays(position, "subject")
    assert not space.unknown
    if space.count < 3000:
        for play in assert_agrees_with_reference(position, most_x=8):
            assert legalplay.apply(position, play) != position
    if space.count < 60:
        assert_problem_has_the_same_plays(position, "subject")


@settings(max_examples=60)
@given(magic_riders, magic_texts, pick("", "1", "{R/G}", "{B/P}"), st.integers(0, 10**6))
def test_magic(rider, text, cost, seed):
    cost = ("X" if "X" in text else "") + cost or "0"
    (card,) = legalplay.load_cards({"name": "Whim", "cost": cost, "type": "Instant", "text": rider + text})
    assert_agreement_with(card, few_enough_for_brute_force(dealt("magic", seed)))


def in_an_exchange(seed):
    positions = (dealt("naruto", number) for number in range(seed, seed + 100))
    return next(position for position in positions if position.phase == "eoj")


@settings(max_examples=60)
@given(jutsu_riders, jutsu_texts, st.integers(0, 10**6))
def test_naruto(tmp_path_factory, rider, text, seed):
    symbols = random.Random(seed).choice([[], [], ["fire"], ["wind"]])
    cost = {"symbols": symbols, "generic": "X" if "X" in text else 1}
    record = {"id": "made-up", "name": "Whim", "type": "jutsu", "elements": ["fire"], "cost": cost}
    path = tmp_path_factory.mktemp("cards") / "cards.jsonl"
    path.write_text(json.dumps(record | {"text": (rider + text).split("\n")}))
    (card,) = legalplay.load_cards(path)
    assert_agreement_with(card, in_an_exchange(seed).to_dict())
