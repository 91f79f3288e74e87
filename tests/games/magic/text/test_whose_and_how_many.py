"""Whose zone a card comes from, what "that many" counts, and which spell a card would become."""

import pytest

import legalplay
from tests.games.magic.happening_cards import COMMON, Table, aimed, ids, life, listed, played_out
from tests.games.magic.turn.playing import nodes
from tests.stories import position

GAIN = "you gain that much life."
UPKEEP = "At the beginning of your upkeep, "
TABLE = Table(
    Usher="Whenever another creature enters from your graveyard, you gain 1 life.",
    Reader="Whenever you cast a spell from your graveyard, you gain 1 life.",
    Homely="When this creature enters, if you cast it from your graveyard, you gain 1 life.",
    Raise=("Sorcery", "Put target creature card from a graveyard onto the battlefield under your control."),
    Borrow=("Sorcery", "You may cast target creature card from a graveyard without paying its mana cost."),
    Exotic="Whenever you cast a spell from anywhere other than your hand, you gain 1 life.",
    Stray="When this creature enters, if you cast it from anywhere other than your hand, you gain 2 life.",
    Pilfer=(
        "Sorcery",
        "Target player reveals their hand. You may cast a creature spell from among those cards without paying its mana"
        " cost.",
    ),
    Pair=("Instant", "Tap three target creatures.", {"cost": "{2}"}),
    Warden=f"Whenever you cast a spell that targets one or more creatures you control, {GAIN}",
    Scribe=f"Whenever you cast a spell with one or more targets, {GAIN}",
    Abacus=f"Whenever you cast a spell with mana value equal to the number of creatures you control, {GAIN}",
    Vague=f"Whenever you cast a spell, {GAIN}",
    Miller="Whenever you cast a spell, shuffle the cards from your hand into your library, then draw that many cards.",
    Steward=f"{UPKEEP}if you control two or more lands, {GAIN}",
    Coil=f"{UPKEEP}if this creature has two or more charge counters on it, remove all of them from it and {GAIN}",
    Envy="At the beginning of each upkeep, any number of target players other than that player each gain life equal to"
    " the number of lands that player controls.",
    Idler="At the beginning of your end step, if you haven't cast a spell from your hand this turn, you gain 1 life.",
    Mimic="{0}: Reveal the top card of your library. Until end of turn, this creature's base power becomes that card's"
    " toughness and its base toughness becomes that card's power.",
)


@pytest.mark.parametrize("owner", "AB")
@pytest.mark.parametrize(
    ("watcher", "spell", "card"), [("Usher", "Raise", "Cub"), ("Reader", "Borrow", "Cub"), ("Ogre", "Borrow", "Homely")]
)
def test_only_ones_own_cards_come_from_ones_graveyard(watcher, spell, card, owner):
    players = {"A": {"battlefield": [watcher], "hand": [spell]}, "B": {}}
    players[owner]["graveyard"] = [card]
    after = played_out(TABLE(**players), aimed(spell.lower(), card.lower()))
    assert card.lower() in ids(after, "A", "battlefield")
    assert life(after, "A") == 20 + (owner == "A")


@pytest.mark.parametrize(("owner", "gained"), [("A", 0), ("B", 3)])
def test_anothers_hand_is_not_your_hand(owner, gained):
    players = {"A": {"battlefield": ["Exotic"], "hand": ["Pilfer"]}, "B": {"hand": []}}
    players[owner]["hand"].append("Stray")
    after = played_out(TABLE(**players), aimed("pilfer", owner))
    assert (ids(after, "A", "battlefield"), life(after, "A")) == (["exotic", "stray"], 20 + gained)


def after_a_spell(watcher, **more):
    mine = {"battlefield": [watcher, "Cub"], "hand": ["Pair"], "mana_pool": "{C}{C}", **more}
    before = TABLE(A=mine, B={"battlefield": ["Ogre"]})
    return legalplay.apply(before, {"source": "pair", "targets": [[watcher.lower(), "cub", "ogre"]]})


@pytest.mark.parametrize(("watcher", "gained"), [("Warden", 2), ("Scribe", 3), ("Abacus", 2)])
def test_that_much_is_what_a_spell_was_asked_for(watcher, gained):
    assert life(played_out(after_a_spell(watcher)), "A") == 20 + gained


def test_that_much_is_unknown_where_nothing_is_counted():
    waiting = after_a_spell("Vague")
    assert legalplay.resolve(legalplay.apply(waiting, legalplay.plays(waiting)[0])).outcome == "unknown"


def test_that_many_may_be_of_an_earlier_instruction():
    after = played_out(after_a_spell("Miller", hand=["Pair", "Dirt", "Dirt"], library=["Zap"]))
    assert len(ids(after, "A", "hand")) == 2


@pytest.mark.parametrize(("watcher", "gained"), [("Steward", 3), ("Coil", 4)])
def test_that_much_at_the_beginning_of_a_step(watcher, gained):
    mine = {"battlefield": [{"card": watcher, "counters": {"charge": 4}}, *["Dirt"] * 3], "library": ["Dirt"] * 2}
    start = TABLE(A=mine, B={"library": ["Dirt"] * 2}, turn=2, active="B", phase="end")
    assert life(TABLE.reach(start, 3, "draw"), "A") == 20 + gained


def test_that_player_stays_the_one_who_was_left_out():
    lands = {name: {"battlefield": ["Dirt"] * number} for name, number in zip("ABC", (3, 1, 2), strict=True)}
    lands["B"]["battlefield"].append("Envy")
    start = position(TABLE.cards, players=lands, active="C", phase="end")
    waiting = next(node.position for node in nodes(start) if node.kind == "trigger")
    after = played_out(waiting, {"source": "envy", "targets": [["B", "C"]]})
    assert [life(after, player) for player in "ABC"] == [20, 23, 23]


@pytest.mark.parametrize(("play", "gained"), [(None, 1), ("cast cub", 0)])
def test_what_was_cast_from_ones_hand_is_remembered(play, gained):
    start = played_out(TABLE(A={"battlefield": ["Idler"], "hand": ["Cub"]}, phase="main2", turn=1), play)
    assert life(TABLE.reach(start, 1, "end"), "A") == 20 + gained


def test_its_toughness_is_of_that_whose_power_changes():
    before = TABLE(A={"battlefield": ["Mimic"], "library": ["Ogre"]})
    after = played_out(before, listed(before)[0])
    values = after.board.characteristics[after.roster.index["mimic"]].values
    assert (values["power"], values["toughness"]) == (4, 4)


@pytest.mark.parametrize(("kind", "faces"), [("an instant", ["Dash"]), ("a creature", ["Rover"]), ("a sorcery", [])])
def test_if_its_a_spell_of_a_kind_asks_of_each_face(kind, faces):
    text = f"Exile the top card of your library. You may cast it without paying its mana cost if it's {kind} spell."
    rover = {
        "name": "Rover // Dash",
        "layout": "adventure",
        "card_faces": [
            {"name": "Rover", "mana_cost": "{3}", "type_line": "Creature — Bear", "power": "1", "toughness": "1"},
            {"name": "Dash", "mana_cost": "{1}", "type_line": "Instant — Adventure", "oracle_text": "You gain 1 life."},
        ],
    }
    cards = legalplay.load_cards(*COMMON, rover, {"name": "Dare", "cost": "0", "type": "Sorcery", "text": text})
    offered = []

    def chooser(choice):
        offered.extend(play.face for play in choice.options if play)

    played_out(position(cards, A={"hand": ["Dare"], "library": ["Rover"]}), "cast dare", chooser)
    assert offered == faces
