import pickle
import random

import pytest

import legalplay
from legalplay import agents
from tests.stories import zone
from tests.toolkit.agents.boards import after, example, nodes, position, resolving


def test_two_passes_on_an_empty_stack_end_the_tree():
    node = after(position(), "pass")
    assert (node.player, node.over) == ("B", False)
    end = node.after("pass")
    assert (end.over, end.player, end.moves.count, end.losers) == (True, None, 0, ())
    with pytest.raises(legalplay.InputError, match="ends here"):
        end.after("pass")


def test_in_magic_the_caster_keeps_priority_and_one_item_resolves_at_a_time():
    node = after(example("magic"), "spark -> [sentry]")
    assert node.player == "A"
    node = after(node, "pass", "curtain -> [sentry]", "pass", "pass")
    assert (node.player, zone(node.position, "curtain"), zone(node.position, "spark")) == ("A", "graveyard", "stack")
    node = after(node, "pass", "pass")
    assert "failed" in [event.kind for event in node.events]
    assert not node.over


def test_every_one_of_three_players_must_pass():
    node = after(position(A="hand: [Stray Spark], battlefield: [Mountain]", C={}), "stray-spark -> [C]", "pass", "pass")
    assert node.player == "C"
    assert node.after("pass").position.describe("C")["life"] == 18


def test_a_loss_ends_the_tree():
    at = position(A="hand: [Stray Spark], battlefield: [Mountain]", B="life: 2")
    end = resolving(at, "stray-spark -> [B]")
    assert (end.over, end.losers, agents.score(end, "A"), agents.score(end, "B")) == (True, ("B",), 1, -1)
    assert agents.score(agents.start(position(A="life: 0", B="life: 0")), "A") == 0


def test_a_trigger_must_be_declared_before_anything_else():
    node = after(example("magic"), "spark -> [drake]")
    assert (node.kind, node.player, [move.action for move in node.moves]) == ("trigger", "B", ["trigger"])
    with pytest.raises(legalplay.InputError, match="cannot pass"):
        node.after("pass")
    assert node.after(node.moves[0]).player == "A"


def test_a_trigger_from_a_file_that_has_no_target_is_dropped():
    at = position(A="battlefield: [{id: pilot, card: Ferry Pilot}]", waiting=[{"source": "pilot", "controller": "A"}])
    node = agents.start(at)
    assert list(node.moves) == ["pass"]
    assert (node.after("pass").kind, node.after("pass").player) == ("priority", "A")


def test_a_resolution_stops_for_each_choice():
    at = position(A="hand: [Rummage Sale], battlefield: [Swamp]", B="hand: [Island, Forest, Plains]")
    node = resolving(at, "rummage-sale -> [B]")
    assert (node.kind, node.player, node.moves.count) == ("choice", "B", 3)
    with pytest.raises(legalplay.InputError, match="not a legal answer"):
        node.after(["island"])
    done = node.after(["forest", "island"])
    assert [zone(done.position, id) for id in ("forest", "island", "plains")] == ["graveyard", "graveyard", "hand"]
    assert done == node.after({"island", "forest"})


def test_a_coin_is_a_chance_node():
    node = resolving(position(A="hand: [Lucky Rivet], battlefield: [Mountain]"), "lucky-rivet")
    assert (node.kind, node.player) == ("chance", None)
    assert {node.after(move).position.describe("A")["life"] for move in node.moves} == {20, 24}


def test_the_seed_decides_a_shuffle():
    at = position(A="hand: [Fetch the Ladder], battlefield: [Forest], library: [Island, 6 Stray Spark]")

    def shuffled(seed):
        return after(agents.start(at, seed), "fetch-the-ladder", "pass", "pass", ["island"]).position

    assert shuffled(1) == shuffled(1) != shuffled(2)


@pytest.mark.parametrize(("card", "text"), [("Muttered Riddle", "gimble"), ("Riddling Doorman", "tove")])
def test_unread_text_ends_the_tree_and_says_so(card, text):
    end = resolving(position(A=f"hand: [{{id: it, card: {card}}}], battlefield: [Island], library: [Island]"), "it")
    assert end.over
    assert text in end.unknown


def test_in_naruto_the_opponent_responds_first_and_the_whole_chain_resolves():
    node = after(example("puzzles/naruto"), "flick user=hotaru -> [goro]")
    assert node.player == "B"
    node = after(node, "pass", "trip user=sayo -> [minoru]", "pass", "pass")
    assert [node.position.describe(id)["injured"] for id in ("goro", "minoru")] == [True, True]
    assert node.player == "B", "the chance to open a chain alternates"
    assert after(node, "pass", "pass").over


def test_in_naruto_an_optional_trigger_is_declined_by_passing():
    own = "hand: [{id: ren, card: Ren Afterthought}], chakra: [Undertow], deck: [Firm Footing]"
    node = after(position("naruto", A=own), "deploy ren")
    assert (node.kind, [str(move) for move in node.moves]) == ("trigger", ["pass", "trigger ren ability=1"])
    declined = node.after("pass")
    assert (declined.kind, declined.player, "waiting" in declined.position.to_dict()) == ("priority", "A", False)


def test_in_naruto_another_trigger_is_compulsory():
    hand = "turn_marker: 3, hand: [{id: akane, card: Akane Needlepoint}, Cinder Flick]"
    node = after(position("naruto", A=hand, B="village: [Goro Millstone]"), "deploy akane")
    assert [move.action for move in node.moves] == ["trigger"]


def test_the_naruto_score_foresees_the_showdown():
    at = example("puzzles/naruto")  # Power 4 against 5: A's Head would take 1 Damage
    scores = [agents.score(agents.start(at.update("hotaru", coins={"+1/+1": n})), "A") for n in (0, 1, 2, 5, 6)]
    assert scores[0] < scores[1] < scores[2] == scores[3] < scores[4]


def test_lines_that_transpose_reach_equal_nodes():
    at = position("naruto", A="hand: [Firm Footing, Cinder Flick]")
    one, other = (
        after(at, "charge firm-footing", "charge cinder-flick"),
        after(at, "charge cinder-flick", "charge firm-footing"),
    )
    assert len({one, other, pickle.loads(pickle.dumps(one))}) == 1
    assert one != after(at, "charge firm-footing")


@pytest.mark.parametrize("game", ["magic", "naruto"])
def test_moves_are_a_lazy_sequence_that_is_never_empty(game):
    rng, kinds = random.Random(0), set()
    for _, node in nodes(game, range(15)):
        kinds.add(node.kind)
        assert node.random_move(rng) in node.moves
        if node.moves.count < 50:
            assert list(node.moves) == [node.moves[index] for index in range(node.moves.count)]
        assert agents.score(node, "A") == -agents.score(node, "B")
    assert kinds >= {"priority", "choice"}


def test_supposing_keeps_who_has_passed():
    node = after(example("magic"), "spark -> [B]", "pass")
    assert node.supposing(node.position.update("B", life=2)).after("pass").losers == ("B",)
    with pytest.raises(legalplay.InputError, match="same game"):
        node.supposing(example("naruto"))
