"""Games with cards outside them, through everything that takes a deck or shows a position."""

import json
import random
from collections import Counter

import pytest

import legalplay
from legalplay import agents
from legalplay.agents.referee import playable_decks
from legalplay.model.errors import NotUnderstoodError
from legalplay.replay.page import frames_of
from legalplay.serving import requests
from legalplay.serving.games import Games
from tests.games.magic.happening_cards import Table

FETCH = "You may reveal {} card you own from outside the game and put it into your hand."
GARBLED = "Each player frobnicates."
TABLE = Table(
    Study=("Sorcery", "Learn."),
    Beckon=("Sorcery", FETCH.format("a noncreature")),
    Summon=("Sorcery", FETCH.format("a Bear or land")),
    Covet=("Sorcery", "Put a card you own from outside the game into your hand."),
    Tutor=("Sorcery", 'Create a 1/1 blue Bird creature token with "{T}: Learn."'),
    Maxim=("Sorcery — Lesson", "You gain 1 life."),
    Adage=("Sorcery — Lesson", "You gain 2 life."),
    Relay=("Sorcery — Lesson", FETCH.format("a creature")),
    Riddle=("Sorcery — Lesson", GARBLED),
    Sphinx=GARBLED,
)
SIDE = "Sideboard; 1 Maxim; 1 Adage; 1 Cub; 1 Sphinx"


@pytest.fixture
def deck(tmp_path):
    def load(lines):
        (tmp_path / "deck.txt").write_text(lines.replace("; ", "\n"))
        return legalplay.load_deck(tmp_path / "deck.txt", TABLE.cards)

    return load


def names(position, player, *zones):
    return Counter(it.card.name for it in position.pieces if it.owner == player and it.zone in zones)


def random_nodes(node, moves):
    rng = random.Random(1)
    while not node.over and (moves := moves - 1):
        yield (node := node.after(node.random_move(rng)))


def fetched(spell, card, outside=("Maxim", "Adage", "Cub")):
    """Return the node after A has fetched a card."""
    mine = {
        "hand": [spell],
        "library": ["Dirt", "Dirt"],
        "command": [{"card": it, "sideboard": True} for it in outside],
    }
    node = agents.start(TABLE(A=mine, B={"library": ["Dirt"]}), until="game").after(f"cast {spell.lower()}")
    node = node.after("pass").after("pass")
    while node.choice:
        node = node.after(True if True in node.moves else (card,))
    return node


@pytest.mark.parametrize(
    ("main", "side", "refused"),
    [
        ("Study", "1 Riddle", "Riddle"),
        ("Study", "1 Sphinx; 1 Maxim", ""),
        ("Study", "1 Sphinx; 1 Relay", "Sphinx"),
        ("Balm", "1 Riddle; 1 Relay; 1 Sphinx", ""),
        ("Beckon", "1 Sphinx", ""),
        ("Beckon", "1 Riddle", "Riddle"),
        ("Summon", "1 Riddle; 1 Sphinx", "Sphinx"),
        ("Covet", "1 Riddle; 1 Sphinx", "Riddle; Sphinx"),
        ("Tutor", "1 Riddle", "Riddle"),
        ("Study; Commander; 1 Cub", "1 Riddle", ""),
    ],
)
def test_an_unread_card_refuses_only_a_deck_that_can_fetch_it(deck, main, side, refused):
    decks = [deck(f"10 Dirt; 10 {main}; Sideboard; {side}"), deck("20 Covet")]
    if refused:
        with pytest.raises(NotUnderstoodError, match=f"not understood on {refused}\n"):
            playable_decks(decks, None)
    assert playable_decks(decks, None, allow_unread=bool(refused)) == decks


@pytest.mark.parametrize("spell", ["Study", "Balm"])
def test_guesses_keep_a_sideboard_apart(deck, spell):
    own = deck(f"10 {spell}; 9 Dirt; 1 Cub; {SIDE}")
    node = agents.new_game([own, own], first="A")
    seat, decks = agents.Seat(node, "A"), {"A": own, "B": own}
    guesses = [seat.sample(1).position, seat.sample(2, decks).position, agents.view(node, "A").fill(decks, 3)]
    for guess in guesses:
        for player in "AB":
            assert names(guess, player, "hand", "library") == names(node.position, player, "hand", "library")
            assert names(guess, player, "command") == names(node.position, player, "command")


@pytest.mark.parametrize("side", ["", "; Sideboard; 1 Maxim", "; Sideboard; 9 Maxim"])
def test_a_guess_need_not_have_the_real_sideboard(deck, side):
    own, guess = deck(f"10 Study; 10 Dirt; {SIDE}"), deck(f"20 Balm{side}")
    node = agents.new_game([own, own], first="A")
    for listed in (guess, guess.cards()):
        decks = {"A": own.cards(), "B": listed}
        for position in (agents.Seat(node, "A").sample(0, decks).position, agents.view(node, "A").fill(decks, 0)):
            assert names(position, "B", "hand", "library") == {"Balm": 20}
            assert names(position, "B", "command").keys() <= {"Balm", "Maxim"}
    with pytest.raises(legalplay.InputError, match="decks: B has 20 unseen cards, but only 3"):
        agents.Seat(node, "A").sample(0, {"B": guess.cards()[:3]})


def test_a_secret_fetch_stays_secret():
    one, other = (agents.Seat(fetched("Covet", card), "B") for card in ("maxim", "cub"))
    assert (one, str(one)) == (other, str(other))
    assert "command: 2 hidden [sideboard]" in str(one)
    samples = [one.sample(seed).position for seed in range(12)]
    assert samples == [other.sample(seed).position for seed in range(12)]
    assert {name for each in samples for name in names(each, "A", "hand", "library")} == {
        "Maxim",
        "Adage",
        "Cub",
        "Dirt",
    }
    assert all(names(each, "A", "hand", "library")["Dirt"] == 2 for each in samples)


def test_a_revealed_card_is_known_by_its_name_and_not_by_its_place_in_the_list():
    one, other = (
        agents.Seat(fetched("Study", "maxim", order), "B") for order in [("Maxim", "Adage"), ("Adage", "Maxim")]
    )
    assert one == other
    assert "hand: maxim-1" in str(one)
    assert names(one.sample().position, "A", "command") == {"Adage": 1}


def test_a_whole_game_is_sampled_saved_and_replayed(deck):
    own = deck(f"6 Study; 6 Beckon; 7 Dirt; 1 Maxim; {SIDE}")
    for node in random_nodes(agents.new_game([own, own], first="A", skip=True), 40):
        assert not node.unknown
        assert not node.plays.unknown
        for viewer in "AB":
            seat = agents.Seat(node, viewer)
            for guess in (seat.sample(), seat.sample(1, {"A": own, "B": own})):
                assert agents.Seat(guess, viewer).to_dict()["players"] == seat.to_dict()["players"]
                assert names(guess.position, "B", "command").keys() >= {"Cub", "Sphinx"}
    assert names(node.position, "A", "command").total() < 4
    saved = json.loads(json.dumps(node.to_dict()))
    assert agents.load_node(saved).position == node.position
    assert '"Sphinx", "sideboard"' in json.dumps(frames_of(saved)["piles"])


def test_bots_finish_a_match(deck):
    own = deck(f"6 Study; 8 Ogre; 6 Dirt; {SIDE}")
    node = agents.new_game([own, own], first="A", skip=True)
    bots = {"A": agents.bot("heuristic"), "B": agents.bot("random")}
    while not node.over:
        seat = agents.Seat(node, node.player)
        node = node.after(seat.real(bots[node.player](seat)))
    assert node.winner
    assert names(node.position, "A", "command").keys() >= {"Cub", "Sphinx"}


def test_a_client_sees_only_its_own_sideboard(tmp_path):
    for name, side in (("a", "Maxim"), ("b", "Adage")):
        (tmp_path / name).write_text(f"10 Study\n10 Dirt\nSideboard\n2 {side}\n1 Sphinx")
    first, second = (Games(TABLE.cards, tmp_path / "games") for _ in "AB")
    mine = first.new_game(requests.NewGame(str(tmp_path / "a"), str(tmp_path / "b"), opponent="client", first="A"))
    theirs = second.join(requests.Join(mine["seat"].partition("-")[0]))
    seen = [[word in each["text"].lower() for word in ("maxim", "adage", "face-down")] for each in (mine, theirs)]
    assert seen == [[True, False, False], [False, True, False]]


def test_an_environment_shows_nothing_of_the_other_sideboard(deck):
    pytest.importorskip("pettingzoo")
    own, seen = deck(f"10 Study; 10 Dirt; {SIDE}"), []
    for side in ("4 Maxim", "2 Adage; 2 Ogre"):
        env = agents.game_env([own, deck(f"10 Study; 10 Dirt; Sideboard; {side}")])
        env.reset(seed=1)
        seen.append({key: it.tolist() for key, it in env.observe("player_0").items()})
    assert seen[0] == seen[1]


def test_a_hidden_sideboard_takes_no_room_in_one_phase():
    pytest.importorskip("pettingzoo")
    outside = [{"card": name, "sideboard": True} for name in ("Maxim", "Adage", *["Cub"] * 13)]
    env = agents.env(TABLE(A={"hand": ["Study"], "command": outside}, B={"command": outside}))
    env.reset(seed=1)
    while not any((*env.terminations.values(), *env.truncations.values())):
        env.step(int(env.observe(env.agent_selection)["action_mask"].nonzero()[0][-1]))
    assert not any(env.truncations.values())
