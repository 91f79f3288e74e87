"""Choices that one sentence makes and a later one uses: counters, piles, votes, dice, keywords and turns."""

import pytest

import legalplay

from ..happening_cards import Table, aimed, answering, played_out
from ..resolving_stories import after, asked, cast, ids, life, table
from ..turn.playing import nodes

MINE = {"battlefield": ["Field"], "graveyard": ["Cub", "Ox", "Relic"], "library": ["Zap", "Field", "Field"]}
THEIRS = {"battlefield": ["Cub", "Ox", "Relic"], "hand": ["Ox", "Zap"], "library": ["Field", "Cub"], "life": 15}
MARK = "Put a doom counter on each Ox. Put two luck counters on each Bear. "
TALLY = " You gain 1 life for each doom counter on permanents."
SIZES = " You gain life equal to the total toughness of creatures you control."
FEWEST = (
    "Each player chooses a number of artifacts they control equal to the number of artifacts controlled by the player"
    " who controls the fewest, then sacrifices the rest. "
)
FROM_THE_NEXT = "Starting with the next opponent in turn order, each player chooses "


def cards(position, player, place):
    return sorted(id.rstrip("-0123456789") for id in ids(position, player, place))


@pytest.mark.parametrize(
    ("text", "answers", "totals"),
    [
        (MARK + "Choose a counter on an Ox. Put a counter of that kind on each creature." + TALLY, [], [23, 15]),
        ("Choose a counter on an Ox. Put a counter of that kind on each creature." + TALLY, [], [20, 15]),
        (MARK + "Choose a counter on an Ox. Remove that counter from each Ox." + TALLY, [], [20, 15]),
        (MARK + "For each kind of counter on Oxen, put a counter of that kind on each land." + TALLY, [], [22, 15]),
        (MARK + "For each creature, choose a counter on it. Put a counter of that kind on it." + TALLY, [], [22, 15]),
        ("Remove all doom counters from each Ox. If no counters were removed this way, gain 1 life.", [], [21, 15]),
        ("If you don't have any poison counters, gain 1 life.", [], [21, 15]),
        (
            "Roll two d6 and choose one result. Gain life equal to that result."
            " Each opponent loses life equal to the other result.",
            [2, 5, 5], [25, 13],
        ),
        ("Flip a coin. If it comes up heads, gain 1 life. If it comes up tails, gain 2 life.", [False], [22, 15]),
        ("Flip two coins. If both coins come up tails, gain 2 life.", [True, False], [20, 15]),
        ("Flip two coins. If you won two flips this way, gain 2 life.", [True, True], [22, 15]),
        ("Count the number of creatures. Your life total becomes that number.", [], [2, 15]),
        ("Pay any amount of mana. You gain that much life.", [], [21, 15]),
        ("Gain 3 life. If any player pays {W}, lose 1 life.", [], [22, 15]),
        (
            "Destroy target Ox. Create a red Imp creature token. Its power is equal to that creature's power and its"
            " toughness is equal to that creature's toughness." + SIZES,
            [], [24, 15],
        ),
        ("Create a 1/2 red Imp creature token. Then create another one of those tokens." + SIZES, [], [24, 15]),
        (
            "Each player secretly votes for sun or rain, then those votes are revealed. "
            "Gain 2 life for each rain vote.",
            ["rain", "sun"], [22, 15],
        ),
        (
            "Choose reach or haste. Creatures gain that ability until end of turn."
            " You gain life equal to the number of abilities from among reach, and haste found among creatures.",
            [2], [21, 15],
        ),
        ("Each player with exactly 15 life loses 1 life.", [], [20, 14]),
        ("Goad each Ox. Gain 2 life for each creature goaded this way.", [], [22, 15]),
        (
            "Destroy all creatures. ~ deals damage to each player equal to the number of creatures they controlled"
            " that were put into a graveyard this way.",
            [], [20, 13],
        ),
        ("Destroy all Oxen. If a creature you controlled or a land was destroyed this way, gain 1 life.", [], [20, 15]),
        ("Destroy all lands. If a land you controlled or an Ox was destroyed this way, gain 1 life.", [], [21, 15]),
        ("Surveil 1. If you put an instant card into your graveyard this way, gain 1 life.", [["zap"]], [21, 15]),
        (
            "Choose exactly two creatures. Gain life equal to the difference between the chosen creatures' powers.",
            [], [22, 15],
        ),
        (
            "Shuffle all creature cards from your graveyard into your library."
            " Gain life equal to the number of cards shuffled into your library this way.",
            [], [22, 15],
        ),
        ("Gain 1 life, and you may planeswalk.", [], [21, 15]),
    ],
)  # fmt: skip
def test_life_totals_come_out(text, answers, totals):
    before = table(text, A=MINE, B=THEIRS)
    assert life(cast(before, legalplay.plays(before, "trick")[0], *answers).position) == totals


@pytest.mark.parametrize(
    ("text", "player", "place", "held"),
    [
        (FEWEST + "Players discard cards the same way.", "B", "graveyard", ["ox", "relic", "zap"]),
        (FEWEST + "Players sacrifice lands the same way.", "A", "battlefield", []),
        (
            "Starting with you, each player votes for an Ox. Exile each Ox with the most votes or tied for most votes.",
            "B", "exile", ["ox"],
        ),
        (FROM_THE_NEXT + "a creature that hasn't been chosen. Exile the chosen creatures.",
         "B", "exile", ["cub", "ox"]),
        ("Each player secretly chooses an Ox they control. Exile each creature chosen this way.", "B", "exile", ["ox"]),
        ("Each Ox is sacrificed by its controller.", "B", "graveyard", ["ox"]),
        (
            "Starting with you, each player may put a creature card from their hand onto the battlefield."
            " Repeat this process until no one puts a card onto the battlefield.",
            "B", "hand", ["zap"],
        ),
        (
            "Exile all creature cards from your graveyard in a face-down pile, shuffle that pile, then manifest them.",
            "A", "battlefield", ["cub", "field", "ox"],
        ),
        (
            "Exile cards from the top of your library until you exile a land card."
            " Put each other card exiled this way into your hand.",
            "A", "hand", ["zap"],
        ),
        ("Exile all red and all green creatures.", "B", "exile", ["cub", "ox"]),
        ("Choose a land of each basic land type, then exile those lands.", "A", "exile", ["field"]),
    ],
)  # fmt: skip
def test_cards_end_where_they_should(text, player, place, held):
    assert cards(after(text, A=MINE, B=THEIRS), player, place) == held


def test_an_opponent_chooses_the_pile():
    text = "Separate all cards in your graveyard into two piles. Exile the pile of an opponent's choice"
    before = table(text + " and return the other to your hand.", A={"graveyard": ["Cub", "Ox", "Relic"]})
    resolution = cast(before, "cast trick", ["cub"], ["ox", "relic"])
    assert asked(resolution) == [("A", "piles"), ("B", "pile")]
    assert (cards(resolution.position, "A", "exile"), ids(resolution.position, "A", "hand")) == (
        ["ox", "relic"],
        ["cub"],
    )


@pytest.mark.parametrize(
    "text",
    [
        "Put a counter of that kind on each creature.",
        "Exile each creature with the most votes or tied for most votes.",
        "Roll a d6. Gain life equal to the other result.",
        "Draw a card. Your life total becomes that number.",
        "Each creature gains that ability until end of turn.",
        "Draw a card. Players discard cards the same way.",
    ],
)
def test_a_choice_that_nothing_made_is_unknown(text):
    assert cast(table(text, A=MINE, B=THEIRS)).outcome == "unknown"


STORIES = Table(
    Wrap=("Instant", "Target card in your graveyard gains embalm until end of turn."
          " Its embalm cost is equal to its mana cost."),
    Flee=("Instant", "Target card in your graveyard gains escape until end of turn. Its escape cost is equal to its"
          " mana cost plus exile two other cards from your graveyard."),
    Again=("Instant", "Target card in your graveyard gains encore until end of turn."
          " Its encore cost is equal to its mana cost."),
    Sing=("Instant", "Target card in your graveyard gains harmonize until end of turn."
          " Its harmonize cost is equal to its mana cost."),
    Hush=("Instant", "Target opponent can't cast instant spells during that player's next turn."),
    Jeer=("Instant", "During target opponent's next turn, creatures that player controls attack you if able."),
    Peek=("Instant", "Exile the top two cards of your library. You may play those cards this turn. At the beginning of"
          " the next end step, if any of those cards remain exiled, put them into your hand."),
    Loom=("Instant", "Count the number of lands. Creatures with power greater than that number can't block this turn."),
    Flare=("Instant", "You may pay any amount of {C}. When you do, each opponent loses that much life."),
    Lull=("Instant", "Target player skips their next combat phase this turn."),
)  # fmt: skip


def first(position, kind, **keys):
    """Return the first node of idle play that is of a kind, and whose position has these values."""
    fitting = (node for node in nodes(position) if node.kind == kind)
    return next(node for node in fitting if all(getattr(node.position, key) == keys[key] for key in keys))


@pytest.mark.parametrize(("spell", "card"), [("Wrap", "cub"), ("Flee", "cub"), ("Again", "cub"), ("Sing", "balm")])
def test_a_keyword_at_its_mana_cost_can_be_used(spell, card):
    before = STORIES(A=f"hand: [{spell}], graveyard: [Cub, Balm, Dirt]")
    assert not legalplay.plays(before, card)
    assert legalplay.plays(played_out(before, aimed(spell.lower(), card)), card)


def test_a_ban_holds_only_in_that_players_next_turn():
    position = played_out(
        STORIES(A="hand: [Hush], library: [Dirt, Dirt]", B="hand: [Balm], library: [Dirt]"), aimed("hush", "B")
    )
    for turn, allowed in (("A", True), ("B", False), ("A", True)):
        position = first(position, "priority", active=turn, priority="B").position
        assert bool(legalplay.plays(position, "balm")) == allowed


def test_creatures_must_attack_in_their_players_next_turn():
    position = played_out(
        STORIES(A="hand: [Jeer], library: [Dirt]", B="battlefield: [Cub], library: [Dirt]"), aimed("jeer", "B")
    )
    assert life(first(position, "priority", active="B", phase="end").position) == [18, 20]


def test_only_the_cards_that_were_not_played_are_moved():
    position = played_out(
        played_out(STORIES(A="hand: [Peek], library: [Cub, Ogre]", B="library: [Dirt]"), "cast peek"), "cast cub"
    )
    position = first(position, "priority", active="B").position
    assert (ids(position, "A", "hand"), ids(position, "A", "battlefield")) == (["ogre"], ["cub"])


def test_a_counted_number_is_kept_by_a_rule_for_the_turn():
    position = played_out(
        STORIES(A="hand: [Loom], battlefield: [Dirt, Dirt, Cub]", B="battlefield: [Ogre, Cub]"), "cast loom"
    )
    attack = next(node for node in nodes(position) if "attack" in node.kind)
    blocks = next(node for node in nodes(attack.after(attack.moves[1]).position) if "block" in node.kind)
    words = " ".join(map(str, blocks.moves)).lower()
    assert "cub" in words and "ogre" not in words


def test_what_was_paid_is_known_to_a_reflexive_ability():
    position = played_out(STORIES(A="hand: [Flare], battlefield: [Dirt, Dirt]"), "cast flare", answering())
    assert life(position) == [20, 18]


def test_combat_is_skipped_only_in_this_turn():
    before = STORIES(A="hand: [Lull]")
    scheduled = [played_out(before, aimed("lull", who)).to_dict()["players"][who].get("scheduled") for who in "AB"]
    assert [bool(each) for each in scheduled] == [True, False]
