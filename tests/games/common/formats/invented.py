"""Invented cards in the shapes of the real catalogues."""

import json


def scryfall(name="Pond Flare", text="Draw a card.", **keys):
    card = {"object": "card", "name": name, "layout": "normal", "mana_cost": "{1}{U}", "type_line": "Instant"}
    return card | {"oracle_text": text, "colors": ["U"], "set": "aaa", "rarity": "common"} | keys


def jutsu(id="s01-j-007", name="Pebble Toss", text="Effect: Draw 1 card.", **keys):
    card = {"id": id, "name": name, "type": "jutsu", "elements": ["earth"], "number": id[-3:], "set": id[:3].upper()}
    return card | {"cost": {"symbols": ["earth"], "generic": 1}, "text": [text]} | keys


def json_lines(*cards):
    return "".join(json.dumps(card) + "\n" for card in cards)


SPLIT = {
    "name": "Huff // Puff",
    "layout": "split",
    "type_line": "Instant // Sorcery",
    "colors": ["R", "U"],
    "card_faces": [
        {"name": "Huff", "mana_cost": "{R}", "type_line": "Instant", "oracle_text": "You gain 1 life."},
        {"name": "Puff", "mana_cost": "{1}{U}", "type_line": "Sorcery", "oracle_text": "Draw a card."},
    ],
}
