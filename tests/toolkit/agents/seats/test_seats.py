import json
import pickle
from itertools import chain

import pytest

import legalplay
from legalplay import agents
from tests.toolkit.agents.games import DECKS, begin, decks, nodes, pool


def cards(node, player, zone):
    return [keys["card"] for keys in node.to_dict()["players"][player][zone]]


@pytest.mark.parametrize("game", DECKS)
def test_a_sample_gives_the_same_seat_and_moves(game):
    redealt = 0
    for number, node in enumerate(nodes(game, 1)[:-1:3]):
        for viewer in "AB":
            seat = node.seen_by(viewer)
            guess = seat.sample(seed=number)
            again = guess.seen_by(viewer)
            assert (again, hash(again), again.to_dict(), str(again)) == (seat, hash(seat), seat.to_dict(), str(seat))
            assert list(again.moves) == list(seat.moves) or seat.moves.count > 200
            redealt += cards(guess.position, "B", "hand") != cards(node.position, "B", "hand")
    assert redealt > 10


@pytest.mark.parametrize("game", DECKS)
def test_the_real_node_is_one_that_could_be_sampled(game):
    """A sample has the real cards, each known one in its real place, and hidden zones of the real sizes."""
    for node in nodes(game, 2)[::7]:
        seat = node.seen_by("A")
        real, guess = node.position.to_dict()["players"], seat.sample().position.to_dict()["players"]
        places = [(player, zone) for player in "AB" for zone in node.position.rulebook.schema.zones]
        held = [
            {place: [str(keys["card"]) for keys in each[place[0]][place[1]]] for place in places}
            for each in (real, guess)
        ]
        assert sorted(chain(*held[0].values())) == sorted(chain(*held[1].values()))
        for player, zone in places:
            known = {str(card) for card in cards(seat, player, zone) if card}
            assert len(held[0][player, zone]) == len(held[1][player, zone])
            assert known <= set(held[0][player, zone]) & set(held[1][player, zone])


@pytest.mark.parametrize("game", DECKS)
def test_every_move_of_a_seat_is_a_real_one(game):
    for node in nodes(game, 3)[:-1:2]:
        seat = node.seen_by(node.player or "A")
        if node.player and seat.moves.count < 40:
            assert seat.moves.count == node.moves.count
            assert all(seat.real(move) in node.moves for move in seat.moves)


def test_ids_do_not_count_the_hidden_copies():
    seats = [
        begin({"hand": ["Forest"]}, {"hand": hand, "battlefield": ["Plain Ox"]}).seen_by("A")
        for hand in (["Plain Ox"], ["Great Ox"])
    ]
    assert seats[0] == seats[1]
    assert "great" not in json.dumps(seats[1].to_dict()).lower() + str(seats[1])


def test_being_offered_priority_shows_nothing():
    lands, seats = {"battlefield": ["2 Island"]}, []
    for held in ("Plain Refusal", "Great Ox"):
        node = begin({"hand": ["Plain Ox", "Forest"], "battlefield": ["2 Forest"]}, lands | {"hand": [held]})
        node = node.after("cast plain-ox")
        while node.player != "A" or node.position.to_dict()["stack"]:
            node = node.after("pass")
        seats.append(node.seen_by("A"))
    assert seats[0] == seats[1]


def test_a_revealed_hand_is_remembered():
    node = begin(
        {"hand": ["Pocket Search", "Forest"], "battlefield": ["Swamp"]}, {"hand": ["Plain Ox", "Great Ox", "Forest"]}
    )
    seat = node.after("cast pocket-search -> [B]").seen_by("A")
    assert (seat.kind, sorted(seat.moves)) == ("choice", [("great-ox-1",), ("plain-ox-1",)])
    assert seat.sample(seed=4).choice.kind == seat.question[0]
    seat = node.after("cast pocket-search -> [B]").after(seat.real(["great-ox-1"])).seen_by("A")
    assert {tuple(sorted(cards(seat.sample(seed).position, "B", "hand"))) for seed in range(8)} == {
        ("Forest", "Plain Ox")
    }


def test_a_creature_returned_to_a_hand_stays_there():
    node = begin({"hand": ["Ebb Away", "Forest"], "battlefield": ["Island"]}, {"battlefield": ["Plain Ox"]})
    seat = node.after("cast ebb-away -> [plain-ox]").seen_by("A")
    assert all(cards(seat.sample(seed).position, "B", "hand") == ["Plain Ox"] for seed in range(8))


def test_a_scry_is_remembered_until_a_shuffle():
    node = begin({"hand": ["Sift the Mail", "Stir the Pot", "Forest"], "battlefield": ["2 Island"]}).after(
        "cast sift-the-mail"
    )
    while node.kind == "choice" or node.position.to_dict()["stack"]:
        node = node.after(node.moves[0])
    tops = {tuple(cards(node.seen_by("A").sample(seed).position, "A", "library")[:3]) for seed in range(8)}
    assert tops == {("Plains", "Island", "Swamp")}
    assert cards(node.seen_by("B"), "A", "library") == [None] * 5
    assert cards(node.after("cast stir-the-pot -> [A]").seen_by("A"), "A", "library") == [None] * 5


def test_moves_and_events_name_no_hidden_card():
    hidden = {"battlefield": [{"card": "Masked Heron", "face_down": True}], "library": ["3 Great Ox"]}
    node = begin({"hand": ["Plain Spark"], "battlefield": ["Mountain"]}, hidden)
    told = []
    while node.position.turn < 7:
        seat = node.seen_by("A")
        told += [str(seat), json.dumps(seat.to_dict()), *map(str, seat.moves)]
        node = node.after(node.moves[0])
    assert "face-down-1" in " ".join(told)
    assert not any(word in " ".join(told).lower() for word in ("heron", "great"))


def test_naming_a_card_lists_no_hidden_name():
    node = begin({"hand": ["Name the Guest"], "battlefield": ["Swamp"]}, {"hand": ["Great Ox"]}).after(
        "cast name-the-guest -> [B]"
    )
    seat = node.seen_by("A")
    assert "Great Ox" in node.moves and "Great Ox" not in list(seat.moves)
    assert cards(node.after(seat.real("Great Ox")).position, "B", "graveyard") == ["Great Ox"]


def test_narutos_events_use_the_seats_ids():
    for node in nodes("naruto", 1):
        seat = node.seen_by("A")
        for event in seat.events:
            if event.kind == "organize" and not event.message.endswith("none"):
                named = event.message.partition(": ")[2].replace(";", ",").split(", ")
                assert set(named) <= {*seat._real_ids, *seat._knowledge.former.values()}


def test_a_guess_at_a_deck_replaces_the_real_list():
    seat = begin({"hand": ["Forest"]}, {"hand": ["Great Ox"]}).seen_by("A")
    guess = seat.sample(decks={"B": [pool().find("magic", "Plain Ox")] * 10})
    assert cards(guess.position, "B", "hand") == ["Plain Ox"]
    with pytest.raises(legalplay.LegalplayError, match="only 2 are left"):
        seat.sample(decks={"B": [pool().find("magic", "Plain Ox")] * 2})


def test_a_pickled_seat_carries_no_secret():
    node = agents.new_game(decks("magic"), 5, first="A")
    copy = pickle.loads(pickle.dumps(node.seen_by("A")))
    assert copy == node.seen_by("A")
    assert cards(copy._node.position, "B", "library") != cards(node.position, "B", "library")
