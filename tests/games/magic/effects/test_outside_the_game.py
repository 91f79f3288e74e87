"""Cards outside the game: fetching them, learning, and who sees them."""

import pytest

import legalplay
from legalplay import agents

from ..happening_cards import Table, answering, ids, life, listed, played_out

FETCH = "You may reveal {} you own from outside the game and put it into your hand."
TABLE = Table(
    Study=("Sorcery", "Learn."),
    Maxim=("Sorcery — Lesson", "You gain 1 life."),
    Mimic=("Creature — Shapeshifter", "Changeling\nCreatures you control get +1/+1.\n{0}: You gain 1 life."),
    Beckon=("Sorcery", FETCH.format("a Bear card")),
    Crave=("Sorcery", FETCH.format("an instant card")),
    Restock=("Sorcery", "Shuffle up to two cards you own from outside the game into your library."),
    Recall=(
        "Sorcery",
        "You may reveal a Bear card you own from outside the game or choose a face-up Bear card you own in exile."
        " Put that card into your hand.",
    ),
    Census=("Sorcery", "You gain 1 life for each creature card you own in exile and in your graveyard."),
)


def aside(*names):
    return [{"card": name, "sideboard": True} for name in names]


def start(spell, **more):
    mine = {"hand": [spell], "command": aside("Maxim", "Mimic", "Cub"), "library": ["Dirt"], **more}
    return TABLE(A=mine, B={"command": aside("Zap", "Ogre")})


@pytest.mark.parametrize(
    ("spell", "offered"), [("Beckon", ["cub", "mimic"]), ("Recall", ["cub", "mimic", "ogre-x"]), ("Crave", [])]
)
def test_the_cards_that_can_be_fetched(spell, offered):
    seen = []

    def chooser(choice):
        seen.extend(option[0] for option in choice.options if isinstance(option, tuple))
        return choice.options[0]

    after = played_out(start(spell, exile=[{"card": "Ogre", "id": "ogre-x"}]), f"cast {spell.lower()}", chooser)
    assert (sorted(seen), ids(after, "A", "hand")) == (offered, offered[:1])
    assert all("sideboard" not in each for each in after.to_dict()["players"]["A"]["hand"])


@pytest.mark.parametrize(
    ("hand", "answers", "after"),
    [([], [], ["maxim"]), (["Zap"], [True], ["dirt"]), (["Balm"], [False, True], ["balm", "maxim"])],
)
def test_learning(hand, answers, after):
    before = start("Study", hand=["Study", *hand])
    assert ids(played_out(before, "cast study", answering(*answers)), "A", "hand") == after


def test_shuffling_in():
    after = played_out(start("Restock"), "cast restock", answering(("cub", "maxim")))
    assert ids(after, "A", "library") == ["cub", "dirt", "maxim"]


def test_they_take_no_part_in_the_game():
    before = TABLE.saved(start("Census", battlefield=["Ogre"]))
    assert listed(before) == ["cast census"]
    assert life(played_out(before, "cast census"), "A") == 20
    with pytest.raises(legalplay.InputError, match="listed under `command`"):
        TABLE(A={"hand": aside("Cub")})


@pytest.mark.parametrize(("spell", "outside"), [("Study", 2), ("Beckon", 2), ("Balm", 0)])
def test_a_game_has_sideboards_if_they_can_matter(tmp_path, spell, outside):
    (tmp_path / "deck.txt").write_text(f"10 {spell}\n10 Dirt\nSideboard\n2 Maxim")
    deck = legalplay.load_deck(tmp_path / "deck.txt", TABLE.cards)
    node = agents.new_game([deck, deck], first="A")
    assert len(node.position.to_dict()["players"]["B"]["command"]) == outside
    seen = agents.view(node.position, "A").to_dict()["players"]
    assert ("Maxim" in str(seen["A"]), "maxim" in str(seen["B"]).lower()) == (bool(outside), False)
