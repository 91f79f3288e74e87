"""Files that could pass for something that they do not say."""

import json

import pytest

from legalplay import InputError, load_cards, load_deck
from legalplay.games.common.formats import limits

from .invented import json_lines, scryfall


def faces(card):
    return [(face.name, face.cost, face.type_line, face.text, face.fields.get("power")) for face in card.faces]


def only(pool):
    assert pool.problems == ()
    [card] = pool
    return card


@pytest.mark.parametrize(
    "text", ["Flying, haste", "Draw two cards, then discard a card.", "Destroy target artifact, creature, or land."]
)
@pytest.mark.parametrize("after", ["", ", rarity: rare", ", P/T: 1/1, flavor: "])
def test_one_line_yaml_keeps_text_after_a_comma(write, text, after):
    card = only(load_cards(write(f"- {{name: Él, the Imp, cost: R, type: Artifact, text: {text}{after}}}")))
    assert (card.name, card.faces[0].text) == ("Él, the Imp", text)


@pytest.mark.parametrize("text", ["R, T: Draw a card.", "2, Discard a card: Draw a card.", '"Flying", haste'])
def test_one_line_yaml_that_is_ambiguous_asks_for_quotes(write, text):
    with pytest.raises(InputError, match="quotes"):
        load_cards(write(f"- {{name: Imp, cost: R, type: Artifact, text: {text}}}"))


@pytest.mark.parametrize("name", ["No", "Yes", "On", "Off", "True", "1.10"])
def test_yaml_names_stay_text(write, name):
    assert only(load_cards(write(f"- name: {name}\n  cost: U\n  type: Artifact\n"))).name == name


def test_a_file_that_mixes_utf_8_and_windows_1252(write):
    rows = "name,cost,type,text\nÉlan,U,Artifact,\n".encode() + "Café,U,Artifact,\n".encode("cp1252")
    assert [card.name for card in load_cards(write(rows))] == ["Élan", "Café"]


def test_a_huge_cell_spoils_at_most_its_own_card(write):
    long = "x" * 200_000
    pool = load_cards(write(f"name,cost,type,text,image\nA,U,Artifact,,{long}\nB,U,Artifact,{long},\n"))
    assert [card.name for card in pool] == ["A"]
    assert "'B': its text is longer than the limit" in pool.problems[0]


def database(*cards):
    def element(name, text, extra="", **properties):
        inside = "".join(f"<{key}>{value}</{key}>" for key, value in properties.items())
        return f"<card><name>{name}</name><text>{text}</text><prop>{inside}</prop>{extra}</card>"

    entries = "".join(element(**card) for card in cards)
    return f"<cockatrice_carddatabase><cards>{entries}</cards></cockatrice_carddatabase>"


TOSS = ("Toss", "{R}", "Instant — Adventure", "Draw a card.", None)


@pytest.mark.parametrize(
    ("text", "cost", "kind", "front"),
    [
        ("Draw a card.\n\n---\n\nHaste", "R // 2R", "Instant — Adventure // Creature", ("{2}{R}", "Creature", "3")),
        ("Haste\n\n---\n\nDraw a card.", "2R // R", "Creature // Instant — Adventure", ("{2}{R}", "Creature", "3")),
        ("Haste\n\n---\n\nDraw a card.", "R", "Creature // Instant — Adventure", ("{R}", "Creature", "3")),
        ("Haste\n\n---\n\nDraw a card.", "R", "Land // Instant — Adventure", ("", "Land", None)),
    ],
)
def test_cockatrice_adventures(write, text, cost, kind, front):
    entry = {"name": "Troll // Toss", "text": text, "manacost": cost, "type": kind, "pt": "3/2" if front[2] else ""}
    assert faces(only(load_cards(write(database(entry))))) == [("Troll", *front[:2], "Haste", front[2]), TOSS]


CUB = [("Cub", "{G}", "Creature", "{2}: Transform this creature.", "1"), ("Beast", "", "Creature", "", "3")]
OLD_MTGJSON = {"names": ["Cub", "Beast"], "layout": "transform", "type": "Creature", "types": ["Creature"]}
BACK_FACES = {
    "cockatrice": database(
        {"name": "Cub", "text": f"{CUB[0][3]}\n---\n(Back): Beast", "manacost": "G", "type": "Creature", "pt": "1/1"}
        | {"extra": '<related attach="transform">Beast</related>'},
        {"name": "Beast", "text": "\n---\n(Front): Cub", "side": "back", "type": "Creature", "pt": "3/3"},
    ),
    "mtgjson 3": {
        "code": "OLD",
        "cards": [
            OLD_MTGJSON | {"name": "Cub", "manaCost": "{G}", "text": CUB[0][3], "power": "1", "colors": ["Green"]},
            OLD_MTGJSON | {"name": "Beast", "power": "3"},
        ],
    },
    "mse": "mse_version: 2.0.2\ncard:\n\tuid: 2\n\tlinked_card_1: 1\n\tlinked_relation_1: Front Face\n\tname: Beast\n"
    "\tsuper_type: Creature\n\tpower: 3\n\ttoughness: 3\ncard:\n\tuid: 1\n\tlinked_card_2: 2\n"
    "\tlinked_relation_2: Back Face\n\tname: Cub\n\tcasting_cost: G\n\tsuper_type: Creature\n\tpower: 1\n"
    "\ttoughness: 1\n\trule_text: <sym>2</sym>: Transform this creature.\n",
    "draftmancer": "[CustomCards]\n"
    + json.dumps(
        [
            {"name": "Cub", "mana_cost": "G", "type": "Creature", "oracle_text": CUB[0][3], "power": 1, "toughness": 1}
            | {"back": {"name": "Beast", "type": "Creature", "oracle_text": "", "power": 3, "toughness": 3}}
        ]
    )
    + "\n[MainSlot(15)]\nCub\n",
}


@pytest.mark.parametrize("shape", BACK_FACES)
def test_back_faces_join_their_fronts(write, shape):
    card = only(load_cards(write(BACK_FACES[shape])))
    assert (faces(card), card.layout, card.faces[0].fields["colors"]) == (CUB, "transform", ("G",))


def test_mse_phyrexian_mana_and_short_names(write):
    text = "<sym-auto>H/R/G</sym-auto>: <atom-legname>Orla</atom-legname> gets +1/+0."
    content = (
        f"mse_version: 2\ncard:\n\tname: Orla\n\tcasting_cost: 1H/R\n\tsuper_type: Artifact\n\trule_text: {text}\n"
    )
    assert faces(only(load_cards(write(content))))[0][1:4] == ("{1}{R/P}", "Artifact", "{R/G/P}: ~ gets +1/+0.")


@pytest.mark.parametrize("order", [1, -1])
def test_a_reversible_printing_never_replaces_another(write, order):
    drake = {"name": "Drake", "mana_cost": "{G}", "type_line": "Creature", "oracle_text": "Flying", "power": "4"}
    omen = {"name": "Wait", "mana_cost": "{G}", "type_line": "Sorcery — Omen", "oracle_text": "You gain 3 life."}
    right = {"name": "Drake // Wait", "layout": "adventure", "card_faces": [drake, omen]}
    muddled = omen | {"oracle_text": "Flying", "power": "4"}
    wrong = {"name": "Drake // Wait // Drake", "layout": "reversible_card", "card_faces": [drake, muddled]}
    assert only(load_cards(write(json_lines(*[right, wrong][::order])))).faces[1].text == "You gain 3 life."
    assert load_cards(right, wrong).find("magic", "Wait").faces[1].text == "You gain 3 life."
    sides = {"name": "Pond Flare // Pond Flare", "layout": "reversible_card", "card_faces": [scryfall(text="Old.")] * 2}
    assert only(load_cards(write(json_lines(*[scryfall(), sides][::order])))).faces[0].text == "Draw a card."


@pytest.mark.parametrize("wrapped", [True, False])
def test_a_streamed_mtgjson_set_has_only_its_cards(write, monkeypatch, wrapped):
    card = {"name": "Sip", "type": "Artifact", "types": ["Artifact"], "layout": "normal"}
    whole = {"booster": {"sheets": {"cards": {"a": 1}}}, "cards": [card], "decks": [{"name": "Intro", "type": "Deck"}]}
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 100)
    assert only(load_cards(write({"meta": {}, "data": whole} if wrapped else whole))).name == "Sip"


def counts(deck):
    assert deck.problems == ()
    return {name: {card.name: count for count, card in cards} for name, cards in deck.sections.items()}


@pytest.mark.parametrize(
    "line", ["Mountain (20)", "Mountain\t20", "Mountain, 20", "Mountain 20", "20;Mountain", "20 Mountain // Mountain"]
)
def test_counts_however_they_are_typed(write, line):
    assert counts(load_deck(write(line))) == {"main": {"Mountain": 20}}


def test_a_name_may_end_in_a_number(write):
    cards = load_cards(scryfall("Model 7"), scryfall("Model"))
    assert counts(load_deck(write("Model 7\nModel (M21) 12"), cards)) == {"main": {"Model 7": 1, "Model": 1}}


def test_archidekt_categories_choose_the_section(write):
    text = "4x Stray Spark (lps) 1 [Tokens,Sideboard]\n2x Ebb Away (lps) 2 [Sideboard] ^Have,#37d67a^\n"
    text += "1x Millpond Ox (lps) 3 [Ideas{noDeck}{noPrice}]\n1x Odrun, Kiln Keeper (lps) 4 *F* [Commander{top}]"
    assert counts(load_deck(write(text))) == {
        "main": {"Stray Spark": 4},
        "sideboard": {"Ebb Away": 2},
        "maybeboard": {"Millpond Ox": 1},
        "commander": {"Odrun, Kiln Keeper": 1},
    }


def test_a_cubecobra_sheet_keeps_its_maybeboard_apart(write):
    text = "name,CMC,Type,maybeboard\nStray Spark,1,Instant,false\nStray Spark,1,Instant,false\nEbb Away,1,Instant,true"
    assert counts(load_deck(write(text))) == {"main": {"Stray Spark": 2}, "maybeboard": {"Ebb Away": 1}}


def test_a_draftmancer_list_is_the_cards_of_its_slots(write):
    text = '[Settings]\n{\n "name": "Cube"\n}\n[Layouts]\n- Rare (7)\n\t1 Rare\n[Common(10)]\n2 Stray Spark (LPS) 1\n'
    assert counts(load_deck(write(text + "\n[Rare]\nEbb Away"))) == {"main": {"Stray Spark": 2, "Ebb Away": 1}}
