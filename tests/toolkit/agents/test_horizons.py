"""How far a tree reaches, and which of its decisions are shown."""

import random

import pytest

import legalplay
from legalplay import agents
from tests.games.magic.boards import creature, enchantment, instant
from tests.games.magic.turn.playing import game


def idle(node):
    """Yield each node of the line of default moves."""
    while not node.over:
        yield node
        node = node.after(node.moves[0])
    yield node


@pytest.mark.parametrize(("until", "turn", "losers"), [("phase", 3, ()), ("turn", 4, ()), ("game", 22, ("B",))])
def test_a_tree_ends_with_the_phase_the_turn_or_the_game(until, turn, losers):
    *_, end = idle(agents.start(game(creature("a")), until=until, skip=True))
    assert (end.position.turn, end.losers, end.unknown) == (turn, losers, "")


def test_another_horizon_is_refused():
    with pytest.raises(legalplay.LegalplayError, match="phase, turn, game"):
        agents.start(game(), until="match")


def test_skipping_leaves_out_just_the_decisions_that_have_one_answer():
    start = game(
        creature("a", "~ attacks each combat if able."),
        theirs=[creature("x")],
        hand=[instant("nod", "You gain 1 life.")],
    )
    every, shown = (list(idle(agents.start(start, until="turn", skip=skip))) for skip in (False, True))
    assert "attack" in [node.kind for node in every]
    assert [(node.kind, node.position) for node in shown] == [
        (node.kind, node.position) for node in every if node.moves.count != 1
    ]


def test_only_a_move_of_the_kind_that_is_due_is_taken():
    start = game(creature("a"))
    with pytest.raises(legalplay.LegalplayError, match="not due"):
        agents.start(start, until="game").after("attack a -> B")
    attack = agents.start(start, until="game", skip=True)
    with pytest.raises(legalplay.LegalplayError, match="'attack'"):
        attack.after("pass")
    with pytest.raises(legalplay.IllegalPlayError):
        attack.after("attack a -> A")


def test_a_loop_is_a_draw_only_if_nobody_has_a_choice_in_it():
    def end_of(may):
        text = f"Whenever a creature becomes tapped, {may}untap it.\nWhenever a creature becomes untapped, tap it."
        start = game(creature("a"), enchantment("wheel", text))
        node, rng = agents.start(start, until="turn", skip=True).after("attack a -> B"), random.Random(0)
        while not node.over:
            node = node.after(node.random_move(rng))
        return node

    assert (end_of("").losers, end_of("").winner) == (("A", "B"), None)
    assert (end_of("you may ").losers, end_of("you may ").position.turn) == ((), 4)


def test_perft_crosses_into_combat():
    start = game(creature("a"), creature("b"), theirs=[creature("x")])
    counted = agents.perft(agents.start(start, until="turn", skip=True), 2)
    assert counted.by_move == {"attack": 0, "attack b -> B": 2, "attack a -> B": 2, "attack a -> B, b -> B": 3}


def test_perft_reports_unread_text_that_hides_an_attack():
    text = "can't attack while the moon is full"
    counted = agents.perft(agents.start(game(creature("a", f"~ {text}."), creature("b")), until="turn", skip=True), 1)
    assert (counted.count, counted.unknown) == (2, (text,))
