import json
from collections import Counter

import pytest

import legalplay
from legalplay import agents
from tests.toolkit.agents.boards import after, cards, decks, example, nodes, position, resolving


def named(*names):
    return [cards().find_in_any_game(name) for name in names]


def text(view):
    return json.dumps(view.to_dict()).lower()


def test_a_view_names_no_hidden_card_not_even_by_its_id():
    at = position(A="hand: [Stray Spark], library: [Millpond Ox]", B="hand: [Ebb Away], graveyard: [Ditch Adder]")
    seen = agents.view(at, "A")
    assert [word in text(seen) for word in ("spark", "adder", "ebb", "millpond")] == [True, True, False, False]
    assert seen.to_dict()["players"]["B"]["hand"] == [{"id": seen.hidden[1], "card": None}]


def test_nobody_sees_battle_rewards():
    at = position("naruto", A="rewards: [Cinder Flick], reinforcements: [Old Nagi], chakra: [Undertow]")
    words = ("flick", "nagi", "undertow")
    assert [word in text(agents.view(at, "A")) for word in words] == [False, True, True]
    assert [word in text(agents.view(at, "B")) for word in words] == [False, False, True]


def test_a_face_down_card_is_hidden_wherever_it_is_named_and_can_still_be_targeted():
    at = position(
        A="hand: [2 Stray Spark], battlefield: [2 Mountain]",
        B="battlefield: [{card: Cloaked Vole, face_down: true, disguised: true}], hand: [Masked Heron, Island]",
    )
    node = after(at, "stray-spark -> [cloaked-vole]", "trigger cloaked-vole")
    seen = agents.view(node, "A")
    assert "vole" not in text(seen)
    assert "vole" in text(agents.view(node, "B"))
    for seed in range(5):
        guess = seen.fill({"B": named("Island", "Masked Heron", "Cloaked Vole", "Forest")}, seed)
        assert [item["card"] for item in guess.to_dict()["players"]["B"]["battlefield"]] == ["Cloaked Vole"]
        reached = {node.after(seen.real(move)) for move in node.supposing(guess).moves}
        assert reached == set(map(node.after, node.moves))


def test_a_spell_cast_face_down_is_hidden():
    node = after(position(A="hand: [Masked Heron], battlefield: [3 Forest]"), "masked-heron alternative=morph")
    seen = agents.view(node, "B")
    assert "heron" not in text(seen)
    guess = seen.fill({"A": named("Forest", "Hooded Stoat", "Island") * 3}, 0)
    assert guess.to_dict()["stack"][0]["card"] == "Hooded Stoat"


def test_a_word_that_is_also_a_hidden_id_is_left_alone():
    effect = {"objects": ["badger"], "until": "end_of_turn", "adds_types": ["forest"]}
    at = position(A="battlefield: [{id: badger, card: Bramble Badger}]", B="hand: [Forest]", timeline=[effect])
    assert agents.view(at, "A").to_dict()["timeline"] == [effect]


def test_a_search_shows_its_cards_to_the_searcher_alone():
    at = position(A="hand: [Fetch the Ladder], battlefield: [Forest], library: [Island, Swamp, Millpond Ox]")
    node = resolving(at, "fetch-the-ladder")
    assert ["swamp" in text(agents.view(node, "A")), "millpond" in text(agents.view(node, "A"))] == [True, False]
    assert "swamp" not in text(agents.view(node, "B"))


@pytest.mark.parametrize("game", ["magic", "naruto"])
def test_a_filled_view_looks_the_same_and_has_the_same_moves(game):
    changed = 0
    for seed, node in nodes(game, range(6), 12):
        if node.choice is None:
            seen, lists = agents.view(node, node.player), decks(game, seed)
            guess = seen.fill(lists, seed)
            assert agents.view(guess, node.player).to_dict() == seen.to_dict()
            assert node.supposing(guess).moves.count == node.moves.count
            held = Counter(piece.card for piece in guess.pieces if piece.owner == "B" and piece.zone != "stack")
            assert all(number <= lists["B"].count(card) for card, number in held.items() if card and not card.inline)
            changed += guess != seen.fill(lists, seed + 1) and guess == seen.fill(lists, seed)
    assert changed > 20


def test_every_remaining_card_is_equally_likely():
    seen = agents.view(position(B="hand: [Island], graveyard: [Forest]"), "A")
    deck = {"B": named("Island", "Swamp", "Swamp", "Forest")}
    drawn = Counter(seen.fill(deck, seed).describe("hidden-1")["name"] for seed in range(300))
    assert drawn.keys() == {"Island", "Swamp"}
    assert 170 < drawn["Swamp"] < 230


def test_bad_input_is_named():
    with pytest.raises(legalplay.InputError, match="expected one of A, B, got 'C'"):
        agents.view(example("magic"), "C")
    seen = agents.view(position(B="hand: [2 Island]"), "A")
    with pytest.raises(legalplay.InputError, match="B has 2 unseen cards, but only 1 are left"):
        seen.fill({"B": named("Swamp")})
    with pytest.raises(legalplay.InputError, match="expected magic cards for B"):
        seen.fill({"B": ["Swamp", "Swamp"]})
