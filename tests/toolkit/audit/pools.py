"""Small invented pools with no faults, and one fault of each kind to plant in them."""

import json

import legalplay
from legalplay.audit import audit


def magic(name, cost, type, text="", pt=None, **more):
    return {"name": name, "cost": cost, "type": type, "text": text, **({"pt": pt} if pt else {}), **more}


def ninja(name, cost, healthy, text="", symbols="Fire", characteristics="Leaf, Genin", **more):
    card = {"name": name, "type": "Ninja", "symbols": symbols, "cost": cost, "healthy": healthy, "injured": "1/0"}
    return card | {"characteristics": characteristics, "text": text, **more}


def other(name, type, cost, text, symbols="Fire"):
    return {"name": name, "type": type, "symbols": symbols, "cost": cost, "text": text}


CLEAN = {
    "magic": [
        magic("Yard Goat", "1G", "Creature - Goat", pt="2/2", rarity="common"),
        magic("Hill Tortoise", "3G", "Creature - Turtle", pt="3/6", rarity="rare"),
        magic(
            "Chimney Swift",
            "1R",
            "Creature - Bird",
            "Flying\n{R}: ~ gets +1/+0 until end of turn.",
            "1/1",
            rarity="common",
        ),
        magic("Brass Thimble", "1", "Artifact", "{T}: You gain 1 life.", rarity="common"),
        magic("Quick Singe", "R", "Instant", "~ deals 2 damage to target creature.", rarity="common"),
        magic("Rockfall", "3R", "Sorcery", "Destroy target creature.\nFlashback {5}{R}", rarity="rare"),
        magic("Flat Denial", "1R", "Instant", "Counter target sorcery spell.", rarity="common"),
        magic(
            "Prune",
            "G",
            "Instant",
            "Choose one —\n• Destroy target artifact.\n• Destroy target attacking creature with flying.",
            rarity="common",
        ),
    ],
    "naruto": [
        ninja("Ember Pupil", "0/0", "2/0"),
        ninja(
            "Kiln Tutor",
            "2/0",
            "4/1",
            "[EOJ] (0): This Ninja gets +1/+0 during this turn.",
            characteristics="Leaf, Jonin",
        ),
        other("Ash Cloak", "Jutsu", "1", "Effect: The user gets +2/+1 during this turn."),
        other("Coal Toss", "Jutsu", "F", "Target: 1 Ninja opposing the user\nEffect: Give 1 Damage to the target."),
        other(
            "Furnace Door",
            "Jutsu",
            "F2",
            'Requirements: "Jonin"\nTarget: 1 Ninja opposing the user\nEffect: Discard the target.',
        ),
        other("Wet Blanket", "Jutsu", "1", "Target: 1 Jutsu\nEffect: Negate the target."),
        other("Roll Call", "Mission", "1/0", "Effect: Draw 1 card."),
    ],
}

# Each kind of finding, with the card that it should name and the cards that plant it.
PLANTED = {
    "magic": {
        ("dead-card", "Wyrm Bane"): [magic("Wyrm Bane", "1R", "Instant", "Exile target Dragon.")],
        ("dead-mode", "Two Minds"): [
            magic("Two Minds", "1G", "Sorcery", "Choose one —\n• Draw a card.\n• Destroy target enchantment.")
        ],
        ("unanswered", "Mist Stag"): [magic("Mist Stag", "4G", "Creature - Elk", "Hexproof", "4/4")],
        ("zero-cost", "Brass Thimble"): [
            magic("Tin Haggler", "2R", "Creature - Gnome", "Artifact spells you cast cost {1} less to cast.", "1/2")
        ],
        ("loop", "Bottomless Well"): [magic("Bottomless Well", "4", "Artifact", "{0}: Draw a card.")],
        ("outclassed", "Yard Goat"): [magic("Prize Goat", "1G", "Creature - Goat", "Vigilance", "2/3")],
        ("explosion", "Cinder Storm"): [
            magic(
                "Cinder Storm", "XR", "Sorcery", "~ deals X damage divided as you choose among any number of targets."
            )
        ],
    },
    "naruto": {
        ("dead-card", "Council Summons"): [
            other(
                "Council Summons",
                "Mission",
                "1/0",
                'Target: 1 "Sannin" Ninja\nEffect: Place a +1/+1 coin on the target.',
            )
        ],
        ("no-user", "Puppet Waltz"): [
            other("Puppet Waltz", "Jutsu", "2", 'Requirements: "Manipulation"\nEffect: Draw 2 cards.')
        ],
        ("dead-mode", "Two Paths"): [
            other(
                "Two Paths",
                "Jutsu",
                "F1",
                'Effect: Do one of the following:\n1) Draw 1 card.\n2) Injure target "Anbu" Ninja.',
            )
        ],
        ("unanswered", "Smoke Dancer"): [
            ninja(
                "Smoke Dancer", "3/0", "3/3", "Valid: This Ninja cannot be the target of your opponent's Jutsu cards."
            )
        ],
        ("zero-cost", "Ash Cloak"): [
            ninja(
                "Thrifty Monk",
                "3/1",
                "2/2",
                'The cost of "Ash Cloak" Jutsu cards used by this Ninja is reduced by (1).',
            )
        ],
        ("loop", "Tireless Clerk"): [
            ninja(
                "Tireless Clerk",
                "2/0",
                "0/2",
                "[Mission] (0): Draw 1 card. This effect can be used any number of times per turn.",
            )
        ],
        ("outclassed", "Roll Call"): [other("Morning Muster", "Mission", "0/0", "Effect: Draw 2 cards.")],
        ("explosion", "Spark Shower"): [
            other(
                "Spark Shower",
                "Jutsu",
                "FX",
                "Target: Up to 5 Ninjas\nEffect: Distribute X +1/+1 coins among the targets.",
            )
        ],
    },
}


def planted(game):
    return CLEAN[game] + [card for cards in PLANTED[game].values() for card in cards]


def audited(cards, **options):
    return audit(legalplay.load_cards(*cards), **{"positions": 1, "workers": 1} | options)


def written(path, cards):
    path.write_text(json.dumps({"cards": cards}))
    return str(path)


def found(report):
    return {(finding["kind"], finding["card"]) for finding in report["findings"]}


def figures(report, name):
    return next(card for card in report["cards"] if card["name"] == name)
