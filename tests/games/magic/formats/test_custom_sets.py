"""A set's own keywords, tokens, subtypes and shorthand are read as the printed wording that they stand for."""

import csv
import io

import pytest

import legalplay
from legalplay.dealing import is_understood
from legalplay.games.magic.formats.custom.glossary import Glossary
from legalplay.games.magic.game import GAME
from legalplay.games.magic.language.printed import PrintedFace


def card(text, name="Subject", kind="Creature - Elf"):
    return {"name": name, "cost": "X1", "type": kind, "text": text} | ({"pt": "1/1"} if "Creature" in kind else {})


def meaning(loaded):
    assert is_understood(loaded), loaded.faces[0].text
    return [clause.meaning for clause in GAME.clauses(loaded)]


def printed(text, kind="Creature - Elf"):
    record = {"name": "Subject", "layout": "normal", "mana_cost": "{X}{1}", "type_line": kind, "oracle_text": text}
    return meaning(next(iter(legalplay.load_cards(record))))


@pytest.fixture
def subject(write):
    def load(text, *others, kind="Creature - Elf", **sections):
        cards = [card(text, kind=kind), *(card(other, f"Other {n}") for n, other in enumerate(others))]
        pool = legalplay.load_cards(write(sections | {"cards": cards}))
        assert not pool.problems
        return pool.find("magic", "Subject")

    return load


SHORTHAND = """
ETB: Draw 2. | When ~ enters, draw two cards.
When this LTBs, each opp sacs a creature. | When ~ leaves the battlefield, each opponent sacrifices a creature.
Tap, Sac ~: Deal 2 to any target. | {T}, Sacrifice ~: ~ deals 2 damage to any target.
1: ~ gets +1/+1 and flying EOT. Once per turn. | {1}: ~ gets +1/+1 and gains flying until end of turn. Activate only once each turn.
1: Destroy target enemy creature with CMC <= 3. | {1}: Destroy target creature an opponent controls with mana value 3 or less.
1: Make two 2/2 red Pirates with haste. | {1}: Create two 2/2 red Pirate creature tokens with haste.
1: Create a 2/2 red Pirate token. | {1}: Create a 2/2 red Pirate creature token.
1: Bounce target creature w/ flying. Sorcery speed. | {1}: Return target creature with flying to its owner's hand. Activate only as a sorcery.
When ~ dies, you may deal 1 dmg to target PW. | When ~ dies, you may have ~ deal 1 damage to target planeswalker.
At end of turn, mill 1. | At the beginning of the end step, mill a card.
Flying. Haste. | Flying, haste
Can't block. | ~ can't block.
Haste. When ~ ETBs: Scry 1, then draw. | Haste\\nWhen ~ enters, scry 1, then draw a card.
Lifelink / Deathtouch | Lifelink, deathtouch
B: +1/+1 till end of turn. | {B}: ~ gets +1/+1 until end of turn.
On attack: Kill target artifact/enchantment. | Whenever ~ attacks, destroy target artifact or enchantment.
Upkeep: Target player loses 3 and you gain 3. | At the beginning of your upkeep, target player loses 3 life and you gain 3 life.
At the end of your turn, put a +1/+1 on each of your creatures. | At the beginning of your end step, put a +1/+1 counter on each creature you control.
Your other Elves have trample. | Other Elves you control have trample.
Must attack each turn if able. | ~ attacks each combat if able.
ETBs with 2 +1/+1 counters. | ~ enters with two +1/+1 counters on it.
T: Add 1 mana of any colour. | {T}: Add one mana of any color.
1: Deals 2 damage to any target. Shuffle your deck. | {1}: ~ deals 2 damage to any target. Shuffle your library.
1: Flicker target land. | {1}: Exile target land, then return it to the battlefield under its owner's control.
1: Reanimate target creature from a graveyard. | {1}: Put target creature card from a graveyard onto the battlefield under your control.
1: Choose one - Draw a card; or tap target creature. | {1}: Choose one —\\n• Draw a card.\\n• Tap target creature.
1: Choose one:\\n- Draw a card.\\n- Loot. | {1}: Choose one —\\n• Draw a card.\\n• Draw a card, then discard a card.
1: Draw a card. (Activate only once each turn.) | {1}: Draw a card. Activate only once each turn.
1: ~ gains flying EOT. (Activate only once each turn.) | {1}: ~ gains flying until end of turn. Activate only once each turn.
Flying (Only creatures with flying or reach may block it.) | Flying
1: Scry 1. (Look at your top card; you may put it on the bottom.) | {1}: Scry 1.
"""  # noqa: E501


@pytest.mark.parametrize("line", SHORTHAND.strip().splitlines())
def test_shorthand_and_brackets(subject, line):
    typed, means = line.split(" | ")
    assert meaning(subject(typed)) == printed(means.replace("\\n", "\n"))


GLEAN = "Glean 2 (When this creature enters, you gain 2 life.)"
STUDY = "When ~ dies, study 2. (To study 2, draw two cards, then discard a card.)"
FEAR = "Fear (When this creature enters, each opponent loses 1 life.)"


@pytest.mark.parametrize(
    ("definition", "use", "means"),
    [
        (GLEAN, "Flying, glean 4", "Flying\nWhen ~ enters, you gain 4 life."),
        (GLEAN, "Other Elves have glean 1.", 'Other Elves have "When this creature enters, you gain 1 life."'),
        (FEAR, "Fear", "When ~ enters, each opponent loses 1 life."),
        (STUDY, "{1}: You may study 1.", "{1}: You may draw a card, then discard a card."),
        ("{T}: Feast 2. (You gain 2 life.)", "When ~ dies, feast 5.", "When ~ dies, you gain 5 life."),
        (
            "Swell 1 (This creature enters with a +1/+1 counter on it. When it dies, draw a card.)",
            "Swell 1",
            "~ enters with a +1/+1 counter on it.\nWhen ~ dies, draw a card.",
        ),
        (
            "Brood 2 (When this creature dies, create two 2/2 green Bear creature tokens.)",
            "Brood 3",
            "When ~ dies, create three 2/2 green Bear creature tokens.",
        ),
        (
            "Kindle {1}{R} ({1}{R}, Exile this card from your graveyard: Draw a card. Kindle only as a sorcery.)",
            "Kindle {4}",
            "{4}, Exile ~ from your graveyard: Draw a card. Activate only as a sorcery.",
        ),
        (
            'When ~ dies, create a Gold token. (It\'s an artifact with "{1}, Sacrifice this token: Scry 2.")',
            "{1}: Create two Gold tokens.",
            '{1}: Create two Gold artifact tokens with "{1}, Sacrifice this token: Scry 2."',
        ),
    ],
)
def test_a_reminder_on_one_card_defines_a_word_for_all(subject, definition, use, means):
    assert meaning(subject(use, definition)) == printed(means)
    assert is_understood(subject(definition))


@pytest.mark.parametrize(
    ("definition", "use"),
    [
        (FEAR, "Creatures with fear get +1/+1."),
        ("Fear (It frobnicates.)", "Fear"),
        ("Glean 2 (When this creature enters, draw a card.)", "Glean 3"),
        ("{1}: Study. (Draw a card. You lose 1 life.)", "When ~ dies, you may study."),
        ("", "Flying (too strong?)"),
        ("", "{1}: Draw a card. (Not while it rains.)"),
    ],
)
def test_what_cannot_be_written_out_is_reported(subject, definition, use):
    assert not is_understood(subject(use, definition))


@pytest.mark.parametrize(
    "keywords",
    [
        {"Glean N": "When ~ enters, you gain N life."},
        {"Glean": "When ~ ETBs, gain {number} life"},
        [{"name": "Glean X", "reminder": "(When ~ enters, you gain X life.)"}],
    ],
)
def test_a_list_of_keywords(subject, keywords):
    assert meaning(subject("Glean 4", keywords=keywords)) == printed("When ~ enters, you gain 4 life.")


def test_definitions_in_a_sheet_a_set_file_and_mtgjson(write):
    rows = io.StringIO()
    csv.writer(rows).writerows([
        ["name", "cost", "type", "pt", "text"],
        ["Subject", "1", "Creature - Elf", "1/1", "Glean 4"],
        ["Glean N", "", "Keyword", "", "When ~ enters, you gain N life."],
    ])  # fmt: skip
    editor = "mse version: 2.0.0\ngame: magic\ncard:\n\tname: Subject\n\tsuper type: Creature\n\trule text: Glean 4\n"
    editor += "keyword:\n\tkeyword: Glean\n\tmatch: Glean <atom-param>number</atom-param>\n"
    editor += "\treminder: When this creature enters, you gain {param1} life.\n"
    shape = {"layout": "normal", "type": "Creature", "types": ["Creature"]}
    mtgjson = {"cards": [shape | {"name": "Subject", "text": "Glean 4"}, shape | {"name": "Other", "text": GLEAN}]}
    for content in (rows.getvalue(), editor, mtgjson):
        loaded = legalplay.load_cards(write(content)).find("magic", "Subject")
        assert meaning(loaded) == printed("When ~ enters, you gain 4 life.")


@pytest.mark.parametrize(
    "tokens",
    [{"Mote": "1/1 white Spirit creature with flying"}, [card("Flying", "Mote", "Creature - Spirit") | {"cost": "W"}]],
)
def test_a_list_of_tokens(subject, tokens):
    made = subject("{1}: Create a Mote token.", tokens=tokens)
    assert meaning(made) == printed("{1}: Create a 1/1 white Spirit creature token with flying.")


def test_a_new_creature_type_is_had_by_its_cards_its_tokens_and_changelings(write):
    cards = [
        card("Other Zorblats you control get +1/+1.\n{0}: Create a 1/1 red Zorblat.", "Chief", "Creature - Zorblat"),
        card("", "Grunt", "Creature - Zorblat"),
        card("Changeling", "Mimic"),
        card("", "Sentry"),
    ]
    keys = {"game": "magic", "players": {"A": {"battlefield": [each["name"] for each in cards]}, "B": {}}}
    start = legalplay.load_position(keys, legalplay.load_cards(write(cards)))
    after = legalplay.resolve(legalplay.apply(start, "chief")).position
    board = after.to_dict()["players"]["A"]["battlefield"]
    assert [after.describe(each["id"])["power"] for each in board] == [1, 2, 2, 1, 2]


def test_definitions_that_use_each_other_end(subject):
    keywords = {"Ping": "Pong, then pong, then pong. " * 20, "Pong": "Ping, then ping, then ping. " * 20}
    assert not is_understood(subject("Ping", keywords=keywords))


def test_a_keyword_may_have_accents(subject):
    text = "When this creature enters, you gain N life."
    assert meaning(subject("Éveil 3", keywords={"Éveil N": text})) == printed("When ~ enters, you gain 3 life.")


def test_definitions_are_not_counted_among_the_cards(write):
    document = {"keywords": {"Dusk": "Draw a card."}, "cards": [card("Dusk"), card("", "Second", "Sorcerer")]}
    (problem,) = legalplay.load_cards(write(document)).problems
    assert "card 2: 'Second'" in problem


def test_the_designers_inputs(shared):
    path = shared / "inputs/wording.csv"
    cards = legalplay.load_cards(path)
    for row in csv.DictReader(io.StringIO(path.read_text(encoding="utf-8"))):
        assert meaning(cards.find("magic", row["name"])) == printed(row["means"], row["type"])
    cards = legalplay.load_cards(shared / "inputs/keywords.csv")
    assert [each.name for each in cards if not is_understood(each)] == ["Idle Oracle"]


def test_nearly_all_oracle_text_is_left_as_it_is(magic_cards):
    faces = [face for each in list(magic_cards)[::5] for face in each.faces]
    changed = [face for face in faces if Glossary().text_of(PrintedFace(face.name, oracle_text=face.text)) != face.text]
    assert len(changed) < 0.01 * len(faces)
