import pytest

from legalplay import load_cards
from legalplay.model.errors import InputError
from legalplay.model.pool import MISSING_TEXT
from tests.games.common.formats.invented import SPLIT, json_lines, jutsu, scryfall


@pytest.mark.parametrize("written", ["Æther Júna's Gift", "aether juna’s  GIFT", " AETHER JUNA'S GIFT "])
def test_case_accents_and_quotes_do_not_count(written):
    assert load_cards(scryfall("Æther Júna's Gift")).find("magic", written).name == "Æther Júna's Gift"


@pytest.mark.parametrize("written", ["Huff", "puff", "Huff/Puff", "Huff /// Puff"])
def test_either_face_finds_the_card(written):
    assert load_cards(SPLIT).find("magic", written).name == "Huff // Puff"


def test_a_whole_name_hides_a_face_of_that_name():
    assert load_cards(scryfall("Puff"), SPLIT).find("magic", "Puff").name == "Puff"


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean 'Pond Flare'"):
        load_cards(scryfall(), SPLIT).find("magic", "Pnod Flare")


def test_a_card_belongs_to_one_game():
    cards = load_cards(scryfall("Twin"), jutsu(name="Twin"))
    assert cards.games == ("magic", "naruto")
    assert cards.find("naruto", "Twin").id == "s01-j-007"
    with pytest.raises(InputError, match="magic and naruto"):
        cards.find_in_any_game("Twin")


def test_a_name_shared_by_different_cards_lists_their_ids():
    cards = load_cards(jutsu(), jutsu("s02-j-090", text="Effect: Draw 2 cards."))
    with pytest.raises(InputError, match="s01-j-007, s02-j-090"):
        cards.find("naruto", "Pebble Toss")
    assert {cards.find("naruto", code).id for code in ("S02-J-090", "j090", "J-90")} == {"s02-j-090"}


def test_a_reprint_is_not_a_different_card():
    assert load_cards(jutsu(), jutsu("s02-j-090")).find("naruto", "Pebble Toss").id == "s01-j-007"


def test_later_files_override_and_every_set_stays(write):
    printings = write(json_lines(scryfall(), scryfall(set="bbb", rarity="rare"), scryfall("Other")))
    cards = load_cards(printings, {"name": "POND FLARE", "cost": "U", "type": "Instant", "text": "Scry 1."})
    card = cards.find("magic", "Pond Flare")
    assert (len(cards), card.faces[0].text) == (2, "Scry 1.")
    assert cards.printings(card) == {"aaa": "common", "bbb": "rare"}
    assert [(card.faces[0].text, card.rarity) for card in cards.in_set("BBB")] == [("Scry 1.", "rare")]
    with pytest.raises(InputError, match="did you mean 'bbb'"):
        cards.in_set("bbc")


def test_missing_text_never_overrides_real_text():
    blank = {"name": "Pond Flare", "cost": "U", "type": "Instant"}
    assert load_cards(blank).find("magic", "Pond Flare").faces[0].text.startswith(MISSING_TEXT)
    assert [card.faces[0].text for card in load_cards(scryfall(), blank)] == ["Draw a card."]


def test_asking_for_a_bad_card_says_why_it_is_absent(write):
    cards = load_cards(write("name,cost,type,text\nGood,R,Instant,Scry 1.\nOdd,2Z,Instant,Scry 1.\n"))
    with pytest.raises(InputError, match=r"not loaded.*line 3.*'2Z'"):
        cards.find("magic", "odd")
