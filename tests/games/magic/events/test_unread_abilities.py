"""An ability that was not understood leaves unknown whatever it could have changed."""

import pytest

import legalplay
from legalplay import agents
from tests.games.magic.happening_cards import (
    Table,
    aimed,
)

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
