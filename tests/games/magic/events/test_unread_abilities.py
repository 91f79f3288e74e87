"""An ability that was not understood leaves unknown whatever it could have changed."""

import pytest

import legalplay
from legalplay import agents
from tests.games.magic.happening_cards import (
    Table,
    aimed,
)
from tests.games.magic.turn.playing import nodes

table = Table(
    Warded="Ward—Sing a song.",
    Schemer="Plot {0}\nWhen ~ becomes plotted gleefully, you gain 2 life.",
    Martyr=("Instant", "Casualty X. The copy hums.\nYou gain 1 life."),
    Manor=("Land", "Ward—Sing a song.\n{T}: Add {C}."),
    Barn=("Land", "Creatures you control have ward—Sing a song."),
    Cave=("Land", "Burrow 4\n{T}: Add {C}."),
    Quake=("Instant", "Destroy target land."),
    Plague=("Enchantment", "Dusty creatures get -2/-2."),
    Charm=("Enchantment", "You have protection from gloom."),
    Curse=("Enchantment — Aura", "Enchant player"),
    Steed="Foretelling can be done on any player's turn, gleefully.",
    Omen=("Sorcery", "Scry 1.\nForetell {0}"),
    Smithy=("Land", "{T}: Add {C}.\nWhenever you cast a spell using mana produced by ~, you gain 1 life."),
    Trinket=("Artifact", "", {"cost": "1"}),
)


def is_unknown(start, play):
    """Say whether checking a play, or anything that follows from making it, is unknown."""
    if legalplay.check(start, play).status == "unknown":
        return True
    node = agents.start(legalplay.apply(start, play))
    while not node.over and not (node.kind == "trigger" and node.plays.unknown):
        node = node.after(node.moves[0])
    return bool(node.unknown) or not node.over


@pytest.mark.parametrize(
    ("mine", "theirs", "play"),
    [
        ({"hand": ["Slay"]}, ["Warded"], aimed("slay", "warded")),
        ({"hand": ["Schemer"]}, [], {"source": "schemer", "action": "special", "alternative": "plot"}),
        ({"hand": ["Martyr"], "battlefield": ["Cub"]}, [], {"source": "martyr"}),
        ({"hand": ["Quake"]}, ["Manor"], aimed("quake", "manor")),
        ({"hand": ["Slay"]}, ["Barn", "Cub"], aimed("slay", "cub")),
        ({"hand": ["Cave"]}, [], "land cave"),
        ({"hand": ["Plague"]}, ["Cub"], "cast plague"),
        ({"hand": ["Charm"]}, [{"card": "Curse", "attached_to": "A"}], "cast charm"),
        ({"hand": ["Trinket"], "battlefield": ["Smithy"], "mana_pool": "{C}"}, [], "cast trinket"),
    ],
)
def test_it_is_never_skipped(mine, theirs, play):
    assert is_unknown(table(A=mine, B={"battlefield": theirs}), play)


def test_what_it_could_not_touch_is_answered():
    assert not is_unknown(table(A={"hand": ["Slay"]}, B={"battlefield": ["Warded", "Cub"]}), aimed("slay", "cub"))


def test_a_special_action_might_be_allowed_out_of_turn():
    start = table(A={"hand": ["Omen"], "battlefield": ["Steed", "2 Dirt"]}, active="B", priority="A")
    assert (
        legalplay.check(start, {"source": "omen", "action": "special", "alternative": "foretell"}).status == "unknown"
    )


def test_an_unread_cost_of_attacking_is_not_skipped():
    start = Table(Brave="Enlist blorpily")(A={"battlefield": ["Brave", "Cub"]})
    node = next(node for node in nodes(start) if node.kind == "attack")
    assert node.after({"action": "attack", "attackers": {"brave": "B"}}).unknown


def test_an_unread_chapter_symbol_is_not_skipped():
    tale = Table(
        Tale=("Enchantment — Saga", "I blorpily, II — Target creature gets +1/+1 until end of turn.\nIII — Scry 1.")
    )
    assert is_unknown(tale(A={"hand": ["Tale"]}), "cast tale")


def test_an_unread_result_of_a_roll_is_no_part_of_the_one_before():
    dice = Table(Dice=("Instant", "Roll a d20.\n1—19 | You gain 1 life.\n20 | You gain 2 life blorpily."))
    cast = legalplay.apply(dice(A={"hand": ["Dice"]}), "cast dice")
    assert legalplay.resolve(cast, lambda choice: 20).outcome == "unknown"


def test_a_person_may_become_a_creature_by_unread_text():
    walker = Table(Kai=("Planeswalker — Kai", "During your turn, he's a 3/4 Ninja creature blorpily.", {"loyalty": 4}))
    assert walker(A={"hand": ["Slay"], "battlefield": ["Kai"]}).describe("kai")["unknown"]
    assert (
        legalplay.check(walker(A={"hand": ["Slay"], "battlefield": ["Kai"]}), aimed("slay", "kai")).status == "unknown"
    )
