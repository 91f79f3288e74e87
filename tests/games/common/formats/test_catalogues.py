"""Scryfall, MTGJSON, Cockatrice, Magic Set Editor and the Naruto catalogues."""

import gzip
import json
import zipfile

import pytest

from legalplay import load_cards
from legalplay.games.common.formats import limits
from legalplay.model.errors import InputError
from legalplay.model.pool import MISSING_TEXT
from legalplay.model.records import thaw

from .invented import SPLIT, json_lines, jutsu, scryfall

CARDS = [scryfall(), SPLIT]


def mtgjson(name, cost, types, text, **keys):
    return {"name": name, "manaCost": cost, "type": types, "types": [types], "text": text, "layout": "normal"} | keys


FLARE = mtgjson("Pond Flare", "{1}{U}", "Instant", "Draw a card.", setCode="AAA", printings=["AAA", "ZZZ"])
HUFF = mtgjson("Huff // Puff", "{R}", "Instant", "You gain 1 life.", layout="split", faceName="Huff")
PUFF = mtgjson("Huff // Puff", "{1}{U}", "Sorcery", "Draw a card.", layout="split", faceName="Puff")
SET = {"name": "A Set", "type": "expansion", "code": "AAA", "cards": [FLARE, PUFF, HUFF], "tokens": []}


def cockatrice(*cards):
    entries = "".join(f"<card>{card}</card>" for card in cards)
    return f'<?xml version="1.0"?>\n<cockatrice_carddatabase><cards>{entries}</cards></cockatrice_carddatabase>'


def entry(name, cost, types, text, more="", prop=""):
    properties = f"<type>{types}</type><manacost>{cost}</manacost>{prop}"
    return f"<name>{name}</name><text>{text}</text><prop>{properties}</prop>{more}"


PICTURE = '<set picURL="one.jpg" rarity="Rare">AAA</set>'
FLARE_XML = entry("Pond Flare", "1U", "Instant", "Draw a card.")
MSE = """mse version: 2.0.0
game: magic
card:
\tname: Pond Flare
\tcasting cost: 1U
\tsuper type: <word-list-type>Instant</word-list-type>
\trule text: <kw-a>Draw</kw-a> a card.
card:
\tname: Huff
\tcasting_cost: R
\tsuper_type: Instant
\trule_text:
\t\tYou gain 1 life.
\tname_2: Puff
\tcasting_cost_2: 1U
\tsuper_type_2: Sorcery
\trule_text_2: Draw a card.
"""
JSON_SHAPES = {
    "scryfall array": CARDS,
    "scryfall page": {"object": "list", "has_more": False, "data": CARDS},
    "mtgjson set": {"meta": {"version": "5"}, "data": SET},
    "mtgjson bare set": SET,
    "mtgjson all sets": {"meta": {}, "data": {"AAA": SET}},
    "mtgjson atomic": {"meta": {}, "data": {"Pond Flare": [FLARE], "Huff // Puff": [HUFF, PUFF]}},
}
OTHER_SHAPES = {
    "json lines": json_lines(*CARDS),
    "json lines with a remark": "# Exported today\n" + json_lines(*CARDS),
    "gzipped": gzip.compress(json_lines(*CARDS).encode()),
    "indented": json.dumps(CARDS, indent=2),
    "cockatrice": cockatrice(
        FLARE_XML, entry("Huff // Puff", "R // 1U", "Instant // Sorcery", "You gain 1 life.\n\n---\n\nDraw a card.")
    ),
    "cockatrice halves": cockatrice(
        FLARE_XML,
        entry("Huff", "R", "Instant", "You gain 1 life.", PICTURE, "<cmc>3</cmc>"),
        entry("Puff", "1U", "Sorcery", "Draw a card.", PICTURE, "<cmc>3</cmc>"),
    ),
    "mse": MSE,
}


@pytest.mark.parametrize("shape", [*JSON_SHAPES, *OTHER_SHAPES])
def test_every_format_gives_the_same_cards(write, shape):
    cards = load_cards(write((JSON_SHAPES | OTHER_SHAPES)[shape]))
    assert (list(cards), cards.problems) == (list(load_cards(*CARDS)), ())
    assert [face.fields["colors"] for face in cards.find("magic", "Huff").faces] == [("R",), ("U",)]


@pytest.mark.parametrize("shape", JSON_SHAPES)
def test_large_json_is_streamed_to_the_same_cards(write, monkeypatch, shape):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 100)
    assert list(load_cards(write(JSON_SHAPES[shape]))) == list(load_cards(*CARDS))
    with pytest.raises(InputError, match="cut off"):
        load_cards(write(json.dumps(JSON_SHAPES[shape])[:-30]))


def test_mtgjson_keeps_every_printing(write):
    assert [card.name for card in load_cards(write(SET)).in_set("zzz")] == ["Pond Flare"]


def test_a_card_without_its_other_face_is_reported(write):
    assert "one of its faces" in load_cards(write([FLARE, HUFF])).problems[0]


def test_what_is_not_a_game_card_is_counted(write):
    token = scryfall("Pond Flare", layout="token", type_line="Token Creature — Frog")
    playtest = scryfall(text="Win.", promo_types=["playtest"])
    cards = load_cards(write([scryfall(), token, playtest, scryfall("Far Shore", type_line="Plane — Pond")]))
    assert [card.faces[0].text for card in cards] == ["Draw a card."]
    assert cards.skipped == {"token": 1, "playtest card": 1, "plane": 1}


def test_bad_lines_are_reported_and_the_rest_load(write):
    text = json_lines(scryfall("One"), scryfall("Two", colors=7), 12, scryfall("Long", "x" * 6000)) + '{"name": "Cu'
    cards = load_cards(write(text))
    assert [card.name for card in cards] == ["One"]
    causes = ("line 2: 'Two'", "line 3: expected a card", "line 4: 'Long': its text is longer", "line 5: broken JSON")
    assert all(cause in problem for cause, problem in zip(causes, cards.problems, strict=True))


def test_text_that_cockatrice_left_out_is_not_taken_for_no_abilities(write):
    omen = entry("Wyrm // Gust", "4U // U", "Creature — Dragon // Instant — Omen", "", prop="<pt>4/4</pt>")
    custom = entry("Moth", "W", "Creature --- Insect", " NA ", prop="<pt> NA </pt>")
    cards = load_cards(write(cockatrice(omen, custom, entry("Newt", "G", "Creature", "", prop="<pt>1/1</pt>"))))
    assert [card.faces[0].text.partition("\n")[0] for card in cards] == [MISSING_TEXT, MISSING_TEXT, ""]
    assert (cards.find("magic", "Gust").layout, len(cards.problems)) == ("adventure", 2)


def test_cockatrice_joins_a_back_face_to_its_front(write):
    back = entry("Toad", "", "Creature", "Reach", prop="<side>back</side><colors>G</colors>")
    front = entry("Tadpole", "G", "Creature", "2: Transform ~.", '<related attach="transform">Toad</related>')
    [card] = load_cards(write(cockatrice(back, front)))
    assert (card.name, card.layout, card.faces[1].fields["colors"]) == ("Tadpole // Toad", "transform", ("G",))


def test_a_zipped_mse_set_with_markup_and_included_files(tmp_path):
    walker = (
        "card:\n\tname: Ila\n\tcasting cost: 2G/U\n\tsuper type: Planeswalker<soft> </soft>\n\tloyalty: 3\n"
        "\tloyalty cost 1: +1\n\tlevel 1 text: Add <sym-auto>GG</sym-auto>.\n\tloyalty cost 2: -2\n"
        "\tlevel 2 text: Untap <atom-cardname><nospellcheck>Ila</nospellcheck></atom-cardname>.\n"
    )
    with zipfile.ZipFile(tmp_path / "mine.mse-set", "w") as archive:
        archive.writestr("set", MSE + "include file: card ila\ninclude file: ../outside\n")
        archive.writestr("card ila", walker)
    cards = load_cards(tmp_path / "mine.mse-set")
    face = cards.find("magic", "Ila").faces[0]
    assert (face.cost, face.text) == ("{2}{G/U}", "+1: Add {G}{G}.\n−2: Untap ~.")
    assert "not the name of a file beside" in cards.problems[0]


def community(**keys):
    blank = dict.fromkeys(("Entrance Cost", "Hand Cost", "Chakra Cost", "Effect Title", "Keywords", "Errata"))
    return blank | {key.replace("_", " "): value for key, value in keys.items()}


def test_the_community_database_corrects_the_catalogue(write):
    corrected = community(
        Card_ID="j007", Collector_Number="J-007", Printed_Name="Pebble Toss", Type="Jutsu", Symbols="Earth/Wind"
    ) | {"Chakra Cost": "EN1 or XX", "Effect Text": "Effect: Draw 2 cards.", "Errata": "Corrected from a scan"}
    cards = load_cards(jutsu(), write({"1 First": [corrected]}))
    [face] = cards.find("naruto", "s01-j-007").faces
    assert (len(cards), face.text, face.cost) == (1, "Effect: Draw 2 cards.", "Earth Wind 1 or X X")
    assert thaw(face.fields) == {
        "elements": ["earth", "wind"],
        "cost": {
            "symbols": ["earth", "wind"],
            "generic": 1,
            "alternatives": [{"symbols": [], "generic": "X", "xCount": 2}],
        },
    }


def test_a_community_ninja(write):
    ninja = community(Card_ID="n900", Printed_Name="Reed", Type="Ninja", Symbols="Water", Entrance_Cost=2.0)
    ninja |= {"Healthy Combat": 3.0, "Healthy Support": "1", "Injured Combat": "X", "Injured Support": 0.0}
    ninja |= {"Characteristics": "Mist, GROWTH", "Keywords": "GROWTH, Ambush", "Combat Attribute": "Ice/Weapon"}
    ninja |= {"Effect Title": "STILL WATER", "Effect Text": "Valid: This Ninja gets +1/+0."}
    [face] = load_cards(write({"Promos": [ninja]})).find("naruto", "n900").faces
    assert face.text == "[STILL WATER]\nValid: This Ninja gets +1/+0."
    assert face.fields == {
        "elements": ("water",),
        "entranceCost": 2,
        "handCost": 0,
        "characteristics": ("Mist", "Growth", "Ambush"),
        "healthy": {"combat": 3, "support": 1},
        "injured": {"combat": "X", "support": 0},
        "attributes": ("Ice", "Weapon"),
    }


@pytest.mark.parametrize(
    ("name", "count", "incomplete"),
    [
        ("cockatrice-DSK.xml", 276, 0),
        ("cockatrice-TDM.xml", 144, 9),
        ("cockatrice-custom-Hallownest.xml", 281, 281),
        ("mse-simple-magic.mse-set", 2, 0),
        ("mtgjson-atomiccards-excerpt.json", 85, 0),
        ("mtgjson-deck.json", 14, 0),
        ("mtgjson-set-STA.json", 63, 0),
        ("scryfall-cards.json", 41, 0),
        ("scryfall-cards.jsonl", 24, 0),
        ("scryfall-mh3-excerpt.json", 43, 0),
    ],
)
def test_real_samples(shared, name, count, incomplete):
    cards = load_cards(shared / "data/magic/samples" / name)
    assert (len(cards), len(cards.problems)) == (count, incomplete)


def test_the_real_pools_load_whole(magic_cards, naruto_cards):
    assert (len(magic_cards), len(naruto_cards), magic_cards.problems + naruto_cards.problems) == (31_445, 353, ())
