import json

import pytest

from legalplay import InputError, check_deck, load_cards, load_deck, starter_decks
from legalplay.cards import store
from legalplay.cards.loading import default_cards, starter_cards
from legalplay.cli import main
from legalplay.dealing import is_understood


def magic(name, text="", type="Legendary Creature — Elf", cost="G", **keys):
    return {"name": name, "cost": cost, "type": type, "pt": "1/1" * ("Creature" in type), "text": text} | keys


def listed(name, **legalities):
    card = {"name": name, "layout": "normal", "mana_cost": "{1}", "type_line": "Artifact", "oracle_text": ""}
    return card | {"legalities": legalities}


def jutsu(id, text):
    return {"id": id, "name": "Feint", "type": "jutsu", "cost": "1", "text": text}


LISTED = [
    listed("Cog", modern="legal", vintage="restricted", commander="legal", standard="not_legal"),
    listed("Crown", modern="banned", commander="banned", standard="legal"),
]
CARDS = starter_cards() + load_cards(
    magic("Alder"),
    magic("Birch", "Partner"),
    magic("Cedar", "Flying, partner (You can have two commanders if both have partner.)", cost="R"),
    magic("Damson", "Partner with Elm"),
    magic("Elm", "Partner with Damson"),
    magic("Fir", "Choose a Background"),
    magic("Hermit", "Creatures you control have reach.", "Legendary Enchantment — Background"),
    magic("Prism", "If ~ is your commander, choose a color before the game begins.", cost="5"),
    listed("Taxer")
    | {"object": "card", "oracle_id": "1", "mana_cost": "{G}", "oracle_text": "Vigilance (Pay {W/B} to no end.)"},
    magic("Dabbler", "{U/P}: Draw a card.", "Creature — Elf"),
    magic("Swarm", "A deck can have any number of cards named Swarm.", "Creature — Rat"),
    magic("Miner", "A deck can have up to seven cards named Miner.", "Creature — Dwarf"),
    magic("Wager", "Remove this card from your deck before playing if you're not playing for ante.", "Sorcery"),
    magic("Otter", "Companion — Each permanent card in your starting deck has mana value 2 or less."),
    magic("Moth", "Companion — Your starting deck contains only cards with odd mana values and land cards."),
    magic("Crab", "Companion — Your starting deck rhymes."),
    jutsu("a", "Effect: Draw 1 card."),
    jutsu("b", "Effect: Draw 2 cards."),
    jutsu("c", "(You can play with as many copies of this card in your Deck as you want.)") | {"name": "Horde"},
    *LISTED,
)
SQUAD = "Goro Millstone & Sayo Kitewright"


@pytest.fixture
def deck(tmp_path):
    def save(lines):
        (tmp_path / "deck.txt").write_text(lines.replace("; ", "\n"))
        return tmp_path / "deck.txt"

    return save


@pytest.mark.parametrize(
    ("format", "lines", "codes"),
    [
        (None, "56 Forest; 4 Alder; Sideboard; 15 Island", ""),
        (None, "54 Forest; 5 Alder; Sideboard; 16 Island", "size copies sideboard"),
        (None, "57 Forest; 3 Alder; Sideboard; 2 Alder", "copies"),
        (None, "53 Swarm; 7 Miner", ""),
        (None, "52 Swarm; 8 Miner", "copies"),
        (None, "59 Forest; 1 Wager; Maybeboard; 9 Alder", "ante"),
        (None, "56 Forest; 4 Aldre Tree", "unknown"),
        ("limited", "40 Alder; Sideboard; 50 Birch", ""),
        ("limited", "39 Forest", "size"),
        (None, "Commander; 1 Alder; Deck; 98 Forest; 1 Taxer", ""),
        (
            None,
            "Commander; 1 Alder; Deck; 96 Forest; 2 Taxer; 1 Dabbler; 1 Island",
            "size color_identity color_identity copies",
        ),
        (None, "Commander; 1 Taxer; Deck; 99 Forest; Sideboard; 3 Forest", "commander sideboard"),
        ("Commander", "99 Forest; SB: 1 Alder", ""),
        ("commander", "100 Forest", "commander"),
        (None, "Commander; 1 Birch; 1 Cedar; Deck; 98 Mountain", ""),
        (None, "Commander; 1 Damson; 1 Elm; Deck; 98 Forest", ""),
        (None, "Commander; 1 Damson; 1 Birch; Deck; 98 Forest", "commander"),
        (None, "Commander; 1 Hermit; 1 Fir; Deck; 98 Forest", ""),
        (None, "Commander; 1 Hermit; Deck; 99 Forest", "commander"),
        (None, "Commander; 1 Prism; Deck; 99 Island", ""),
        (None, "Commander; 1 Prism; Deck; 98 Island; 1 Forest", "color_identity"),
        (None, "Commander; 1 Alder; Deck; 98 Forest; 1 Crown", "banned"),
        (None, "Companion; 1 Otter; Deck; 59 Forest; 1 Open the Furnace; Sideboard; 14 Island; 1 Otter", ""),
        (None, "Companion; 1 Otter; Deck; 59 Forest; 1 Millpond Ox; Sideboard; 15 Island", "sideboard companion"),
        (None, "Companion; 1 Moth; Deck; 58 Forest; 1 Millpond Ox; 1 Bramble Badger", "companion"),
        (None, "Companion; 1 Crab; Deck; 60 Forest", "unknown"),
        ("modern", "56 Forest; 4 Cog", ""),
        ("modern", "56 Forest; 4 Cog; Sideboard; 1 Crown", "banned"),
        ("modern", "55 Forest; 4 Cog; 1 Alder", "unknown"),
        ("pioneer", "56 Forest; 4 Cog", "unknown"),
        ("standard", "58 Forest; 1 Cog; 1 Crown", "not_in_format"),
        ("vintage", "59 Forest; 1 Cog", ""),
        ("vintage", "59 Forest; 1 Cog; Sideboard; 1 Cog", "restricted"),
        (None, f"47 Horde; 2 Feint [a]; 1 Feint [b]; Reinforcements; 3 {SQUAD}", ""),
        ("naruto", "47 Horde; 2 Feint [a]; 2 Feint [b]", "size copies"),
        (None, f"49 Horde; 1 {SQUAD}; Reinforcements; 1 Old Nagi", "reinforcements reinforcements"),
        (None, f"50 Horde; Reinforcements; 16 {SQUAD}", "reinforcements copies"),
    ],
)
def test_every_reason_is_given(deck, format, lines, codes):
    verdict = check_deck(deck(lines), format, CARDS)
    assert [reason.code.removeprefix("deck.") for reason in verdict.reasons] == codes.split()
    assert verdict.status == {"": "legal", "unknown": "unknown"}.get(codes, "illegal")


def test_commander_says_when_it_has_no_ban_list(deck):
    verdict = check_deck(deck("Commander; 1 Alder; Deck; 99 Forest"), cards=CARDS)
    assert verdict
    assert "do not say whether commander allows Alder" in verdict.notes[0]


def test_an_installed_pool_keeps_its_ban_lists(deck, tmp_path, monkeypatch):
    monkeypatch.setenv("LEGALPLAY_DATA", str(tmp_path / "data"))
    store.install(load_cards(*LISTED), "listed")
    assert check_deck(deck("59 Forest; 1 Crown"), "modern", default_cards()).reasons[0].code == "deck.banned"


def test_a_misspelt_format_is_bad_input(deck):
    with pytest.raises(InputError, match="did you mean 'modern'"):
        check_deck(deck("60 Forest"), "modren")


def test_each_game_has_two_legal_starter_decks_that_are_fully_read():
    decks = [load_deck(name, load_cards(magic("Alder"))) for name in starter_decks()]
    assert sorted(deck.game for deck in decks) == ["magic", "magic", "naruto", "naruto"]
    assert all(check_deck(deck) and all(map(is_understood, deck.cards())) for deck in decks)


@pytest.mark.parametrize(("lines", "status"), [("60 Forest", 0), ("59 Forest", 1), ("59 Forest; 1 Zzz", 3)])
def test_the_command_exits_with_the_verdict(deck, capsys, lines, status):
    with pytest.raises(SystemExit) as stop:
        main(["check-deck", str(deck(lines)), "--format", "constructed", "--json"])
    assert (stop.value.code, len(json.loads(capsys.readouterr().out)["reasons"])) == (status, bool(status))


def test_real_commander_decks(shared, magic_cards):
    for name in ("forge-slivers-edh.dck", "xmage-sultai-arisen.dck"):
        assert check_deck(shared / "data/magic/samples/decks" / name, "commander", magic_cards).reasons == ()
