"""Designers' own files, as people really save them."""

import datetime

import openpyxl
import pytest

from legalplay import load_cards, load_position, plays
from legalplay.cards.loading import starter_cards
from legalplay.model.errors import InputError
from legalplay.model.pool import MISSING_TEXT

CSV = """Name,Mana Cost,Type,Rules Text,P/T
Júna's Newt,1G,Creature — Frog,"Reach
{T}: Add {G}.",1/2
Fork in the Road,{X}{R},Instant,"Choose one —
• Scry 1.
• ~ deals X damage to you.",
"""
YAML = """
- name: Júna's Newt
  cost: 1G
  type: Creature — Frog
  text: [Reach, "{T}: Add {G}."]
  power: 1
  toughness: 2
- Name: Fork in the Road
  Cost: xr
  Type: instant
  Text: |
    Choose one -
    - Scry 1.
    - CARDNAME deals X damage to you.
"""
SAVED = {
    "yaml": YAML,
    "yaml under a key": "cards:" + YAML,
    "bom": CSV.encode("utf-8-sig"),
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "utf-16": CSV.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": CSV.encode("utf-16-le"),
    "windows-1252": CSV.encode("cp1252"),
    "semicolons": "sep=;\n" + CSV.replace(",", ";"),
    "title and empty rows": "My set: second draft,,,,\n,,,,\n" + CSV + ",,,,\n\n",
    "curly quotes": CSV.replace("'", "’"),
    "hyphens": CSV.replace("—", "-"),
    "no braces": CSV.replace("{", "").replace("}", ""),
    "shouting header": CSV.replace("Name,Mana Cost", " NAME , MANA_COST"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(write, way):
    cards = load_cards(write(SAVED[way]))
    assert [(card.name, face.cost, face.type_line, face.text) for card in cards for face in card.faces] == [
        ("Júna's Newt", "{1}{G}", "Creature — Frog", "Reach\n{T}: Add {G}."),
        ("Fork in the Road", "{X}{R}", "Instant", "Choose one —\n• Scry 1.\n• ~ deals X damage to you."),
    ]
    assert cards.find("magic", "juna's newt").faces[0].fields == {"power": "1", "toughness": "2", "colors": ("G",)}
    assert cards.problems == ()


def face_of(**keys):
    [card] = load_cards({"name": "Probe", "cost": "1", "type": "Artifact", "text": "Flash"} | keys)
    return card.faces[0]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("10ww", "{10}{W}{W}"),
        ("2/B2/G", "{2/B}{2/G}"),
        ("12/W", "{1}{2/W}"),
        ("1G/W", "{1}{G/W}"),
        ("2W/U", "{2}{W/U}"),
        ("(2)(G/U/P)", "{2}{G/U/P}"),
        ("{1GG}", "{1}{G}{G}"),
        ({"G": None}, "{G}"),
        (3.0, "{3}"),
        (0, "{0}"),
        ("-", ""),
    ],
)
def test_costs(written, meant):
    assert face_of(cost=written).cost == meant


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("1R, T, Pay 2 life: Add W, U, or B.", "{1}{R}, {T}, Pay 2 life: Add {W}, {U}, or {B}."),
        ("Kicker 1R\\nEquip 2", "Kicker {1}{R}\nEquip {2}"),
        ("Ward - Pay 2 life.", "Ward—Pay 2 life."),
        ("Your spells cost 1 less to cast.", "Your spells cost {1} less to cast."),
        ("{t}: Add X mana of any one color.", "{T}: Add X mana of any one color."),
        ("Target creature gets -1/-1. Draw 2 cards.", "Target creature gets -1/-1. Draw 2 cards."),
        ("[-2]: Scry 2.", "−2: Scry 2."),
    ],
)
def test_rules_text(written, meant):
    assert face_of(text=written).text == meant


@pytest.mark.parametrize("written", ["legendary creature - elf druid", "Legendary Creature Elf Druid"])
def test_type_lines(written):
    assert face_of(type=written).type_line == "Legendary Creature — Elf Druid"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"cost": "2Z"}, "not made of mana symbols"),
        ({"type": "Instnat"}, "did you mean 'Instant'"),
        ({"pt": "2-Feb"}, "should look like 2/3"),
        ({"pt": datetime.date(2026, 2, 2)}, "into a date"),
        ({"power": 2}, "only one of power and toughness"),
        ({"loyality": 3}, "did you mean 'loyalty'"),
        ({"name": ""}, "no name"),
        ({"type": "Jutsu", "cost": "Q"}, "'q' is not a symbol"),
        ({"type": "Ninja"}, "no healthy combat"),
    ],
)
def test_a_bad_card_names_its_fault(keys, cause):
    with pytest.raises(InputError, match=cause):
        face_of(**keys)


def test_a_sheet_without_a_text_column_has_no_vanilla_cards(write):
    [card] = load_cards(write("name,cost,type,pt\nNewt,G,Creature,1/1\n"))
    assert card.faces[0].text.startswith(MISSING_TEXT)


@pytest.mark.parametrize("keys", [{"type": "Instant"}, {"type": "Creature", "pt": "1/1", "text": "NA"}])
def test_a_card_whose_text_is_missing_is_never_legal(keys):
    cards = starter_cards() + load_cards({"name": "Blank", "cost": "R"} | keys)
    players = {"A": {"hand": ["Blank"], "battlefield": ["Mountain"]}, "B": {}}
    space = plays(load_position({"game": "magic", "players": players}, cards))
    assert (space.count, list(space.unknown)) == (0, ["blank"])


def test_an_unquoted_comma_does_not_cut_the_text_short(write):
    cards = load_cards(write("name,cost,type,text\nOne,R,Instant,Scry 1, then draw.\nTwo,R,Instant,Scry 2.\n"))
    assert [card.name for card in cards] == ["Two"]
    assert "line 2: more cells" in cards.problems[0]


def test_a_repeated_name_is_reported(write):
    cards = load_cards(write("name,cost,type,text\nOne,R,Instant,Scry 1.\nOne,R,Instant,Scry 2.\n"))
    assert "line 3: 'One': it replaces" in cards.problems[0]


def test_a_workbook_with_both_games(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Draft"], [], [None, "Name", "Cost", "Type", "Text"], [None, "Cog", 2, "Artifact", "T: Add C."]):
        book.active.append(row)
    ninjas = book.create_sheet()
    ninjas.append(["Name", "Type", "Symbol", "Cost", "Healthy", "Injured", "Text"])
    ninjas.append(["Reed", "Ninja", "Water", "2/1", "3/1", "1/0", None])
    book.save(tmp_path / "set.xlsx")
    cog, reed = (card.faces[0] for card in load_cards(tmp_path / "set.xlsx"))
    assert (cog.cost, cog.text) == ("{2}", "{T}: Add {C}.")
    assert (reed.cost, reed.fields["healthy"]) == ("entrance 2, hand 1", {"combat": 3, "support": 1})


def test_starter_cards_are_sound_and_only_the_basic_lands_are_real(magic_cards):
    assert starter_cards().problems == ()
    real = {card.name for card in starter_cards() if magic_cards.matches(card.game, card.name)}
    assert real == {"Plains", "Island", "Swamp", "Mountain", "Forest"}
