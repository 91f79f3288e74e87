import pytest

from legalplay import load_cards
from legalplay.cards.decks import load_deck
from legalplay.model.errors import InputError

from .invented import jutsu

MTGO = """<?xml version="1.0" encoding="utf-16"?><Deck><Cards Quantity="4" Sideboard="false" Name="Stray Spark"/>
<Cards Quantity="1" Sideboard="false" Name="Mountain"/><Cards Quantity="2" Sideboard="true" Name="Ebb Away"/></Deck>"""
COCKATRICE = """<cockatrice_deck><zone name="main"><card number="4" name="Stray Spark"/><card name="Mountain"/></zone>
<zone name="side"><card number="2" name="Ebb Away"/></zone></cockatrice_deck>"""
DECKS = {
    "arena": "About\nName Sparks\n\nDeck\n4 Stray Spark (LPS) 12\n1 Mountain (LPS) 3a\n\nSideboard\n2 Ebb Away (LPS) 9",
    "mtgo text": "4 Stray Spark\r\n1 Mountain\r\n\r\n2 Ebb Away\r\n\r\n",
    "mtgo xml": MTGO.encode("utf-8-sig"),
    "moxfield": "4 Stray Spark (LPS) 12 *F* #!Burn\n1 Mountain #Land\n\nSIDEBOARD:\n2 Ebb Away",
    "forge": "[metadata]\nName=Sparks\n[Main]\n4 Stray Spark+|LPS|1\n1 Mountain\n[Sideboard]\n2 Ebb Away|LPS",
    "xmage": "NAME:Sparks\n4 [LPS:12] Stray Spark\n1 [LPS:3] Mountain\nSB: 2 [LPS:9] Ebb Away\nLAYOUT MAIN:(1,1)",
    "cockatrice": COCKATRICE,
    "typed": "Instants (4)\n3x stray spark\nSTRAY SPARK\n\n// Lands\nMountain\n\nSideboard (2)\nEbb Away x2",
    "csv": "Qty;Name;Board\n4;Stray Spark;main\n1;Mountain;\n2;Ebb Away;Sideboard\n",
    "mtgjson": {
        "mainBoard": [{"count": 4, "name": "Stray Spark"}, {"count": 1, "name": "Mountain"}],
        "sideBoard": [{"count": 2, "name": "Ebb Away"}],
    },
}


def counts(deck, key="name"):
    return {name: [(count, getattr(card, key)) for count, card in cards] for name, cards in deck.sections.items()}


@pytest.mark.parametrize("shape", DECKS)
def test_every_format_gives_the_same_deck(write, shape):
    deck = load_deck(write(DECKS[shape]))
    assert counts(deck) == {"main": [(4, "Stray Spark"), (1, "Mountain")], "sideboard": [(2, "Ebb Away")]}
    assert (deck.game, len(deck.cards()), deck.problems) == ("magic", 5, ())


def test_blank_lines_between_groups_start_no_sideboard(write):
    assert list(load_deck(write("4 Stray Spark\n\n4 Ebb Away\n\n4 Mountain")).sections) == ["main"]


def test_unknown_names_are_reported_with_suggestions(write):
    deck = load_deck(write("4 Stray Sprak (LPS) 12\n1 Mountain"))
    assert len(deck.cards()) == 1
    assert deck.problems[0].endswith("line 1: unknown card 'Stray Sprak'; did you mean 'Stray Spark'?")


@pytest.mark.parametrize(
    ("text", "cause"), [("// Empty", "no cards"), ("99999 Mountain", "limit of 10,000"), ("1 Zzz", "none of its")]
)
def test_bad_decks(write, text, cause):
    with pytest.raises(InputError, match=cause):
        load_deck(write(text))


def test_naruto_decks_tell_cards_apart_by_number(write):
    cards = load_cards(jutsu(), jutsu("s02-j-090", text="Effect: Draw 2 cards."))
    text = "// Mainboard\n2x Pebble Toss [j090]\n// Reinforcements\n1 Pebble Toss [J-007]\n"
    piles = [
        {"Nickname": "Mainboard", "ContainedObjects": [{"Description": "j090"}] * 2},
        {"Nickname": "Reinforcements", "ContainedObjects": [{"Description": "j007"}]},
    ]
    for content in (text, {"ObjectStates": piles}):
        deck = load_deck(write(content), cards)
        assert counts(deck, "id") == {"main": [(2, "s02-j-090")], "reinforcements": [(1, "s01-j-007")]}


def test_a_number_that_is_not_in_the_pool_does_not_pick_a_namesake(write):
    deck = load_deck(write("1x Pebble Toss [j007]\n3x Pebble Toss [j555]"), load_cards(jutsu()))
    assert len(deck.cards()) == 1
    assert "j555" in deck.problems[0]


def test_real_decks(shared, magic_cards):
    decks = {path.name: load_deck(path, magic_cards) for path in (shared / "data/magic/samples/decks").iterdir()}
    assert [problem for deck in decks.values() for problem in deck.problems] == []
    sizes = {name: {part: len(deck.cards(part)) for part in deck.sections} for name, deck in decks.items()}
    assert sizes["forge-slivers-edh.dck"] == {"commander": 1, "main": 99}
    assert sizes["mtgo-prismari-midrange.txt"] == {"main": 60, "sideboard": 15}
    assert sizes["arena-doom-companion.txt"] == {"companion": 1, "main": 80, "sideboard": 15}
