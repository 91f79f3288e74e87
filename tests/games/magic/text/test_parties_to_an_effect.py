"""Who and what an effect means: its makers' tokens, sides, a damage's source, variants of keywords, replaced draws."""

import pytest

import legalplay

from ..happening_cards import Table, aimed, answering, ids, life, listed, one_by_one, played_out

IMP = "create a 1/1 red Imp creature token"
TABLE = Table(
    Blink=("Instant", "Exile target creature, then return it to the battlefield under its owner's control."),
    Banish=("Instant", "Exile target creature."),
    Hive=f"{{0}}: {IMP}.\nWhen ~ dies, destroy all tokens created with ~.",
    Nest=f"{{0}}: {IMP}.\nWhen ~ dies, exile all tokens created with it at the beginning of the next end step.",
    Mould=f"{{0}}: {IMP}. Then exile all other tokens created with ~.",
    Feud=("Sorcery", "For each player, choose friend or foe. Each friend gains 2 life. Each foe loses 3 life."),
    Mirror=(
        "Enchantment",
        "If an instant spell would deal damage to you, it deals that damage to its controller instead.",
    ),
    Greed=("Enchantment", "If you would draw a card, draw two cards instead."),
    Sift=("Sorcery", "Draw a card, then you gain 1 life for each card drawn this way."),
    Sentry="Whenever one or more cards are put into exile from graveyards and/or the battlefield, you gain 1 life.",
    Sweep=("Sorcery", "Exile all creatures and graveyards."),
    Shy="Hexproof from instants, swampwalk",
    Share=(
        "Sorcery",
        "Creatures you control gain flying until end of turn if a creature you control has flying."
        " The same is true for hexproof, landwalk, and protection.",
    ),
    Heir="As ~ enters, discard any number of creature cards. It enters with a flying counter on it if a card discarded"
    " this way has flying. The same is true for hexproof and haste.",
    Sting=("Sorcery", "~ deals 1 damage to target creature."),
    Lure=("Sorcery", "The Ring tempts you."),
    Aide="Whenever the Ring tempts you, if you chose a creature other than ~ as your Ring-bearer, you gain 1 life.",
    Altar=("Artifact", "Whenever you choose a creature as your Ring-bearer, you gain 2 life."),
    Seer=("Sorcery", "If you don't control a Ring-bearer, you gain 4 life."),
    Thief="Whenever a player casts a spell that targets only a single creature other than ~, copy that spell."
    " The copy targets ~.",
    Cape=("Enchantment — Aura", "Enchant creature"),
    Shift=("Instant", "Attach target Aura attached to a creature to another permanent with the same controller."),
    Duel=("Sorcery", "Clash with an opponent."),
    Judge=("Artifact", "Whenever you clash, you gain 1 life. If you won, you gain 2 life."),
    Costly=("Sorcery", "Scry 1.", {"cost": "3"}),
    Pact=(
        "Sorcery",
        "Exile the top card of your library. You may cast that card this turn. If you cast a spell this way, pay life"
        " equal to its mana value rather than paying its mana cost.",
    ),
    Pry=(
        "Sorcery",
        "Exile the top card of your library. You may cast it without paying its mana cost if that spell's mana value"
        " is 2 or less.",
    ),
    Toll=(
        "Sorcery",
        "If you control a Bear, you gain life equal to the number of lands. Otherwise, you lose that much life.",
    ),
    Blight=(
        "Sorcery",
        "Choose target player. That player loses 1 life if they control a Bear. Otherwise, gain 1 life.",
    ),
    Idler="At the beginning of your end step, if ~ didn't attack or come under your control this turn, sacrifice it.",
)
DECK = {"library": ["5 Dirt"]}


@pytest.mark.parametrize("maker", ["Hive", "Nest"])
@pytest.mark.parametrize(("between", "left"), [([], 2), (["blink"], 3)])
def test_only_the_tokens_that_this_very_object_made(maker, between, left):
    now, id = TABLE(A={"battlefield": [maker], "hand": ["Muster", "Blink", "Slay"], **DECK}, B=DECK), maker.lower()
    now = one_by_one(now, f"activate {id}", "cast muster", *[aimed(each, id) for each in between], f"activate {id}")
    assert (
        len(ids(TABLE.reach(played_out(TABLE.saved(now), aimed("slay", id)), 2, "upkeep"), "A", "battlefield")) == left
    )


def test_other_tokens_are_other_than_the_new_one():
    after = one_by_one(TABLE(A="battlefield: [Mould]"), "activate mould", "activate mould")
    assert ids(after, "A", "battlefield") == ["imp-token-2", "mould"]


@pytest.mark.parametrize(
    ("mine", "theirs", "plays", "answers", "totals"),
    [
        ("hand: [Feud]", "", ["cast feud"], [], [22, 17]),
        ("hand: [Feud]", "", ["cast feud"], ["foe", "foe"], [17, 17]),
        ("hand: [Zap]", "battlefield: [Mirror]", [aimed("zap", "B")], [], [17, 20]),
        ("hand: [Sift], battlefield: [Greed], library: [3 Dirt]", "", ["cast sift"], [], [22, 20]),
        ("hand: [Banish], battlefield: [Sentry]", "", [aimed("banish", "sentry")], [], [21, 20]),
        ("hand: [Sweep], battlefield: [Sentry], graveyard: [Cub]", "", ["cast sweep"], [], [21, 20]),
        ("hand: [Lure], battlefield: [Aide, Cub]", "", ["cast lure"], [("cub",)], [21, 20]),
        ("hand: [Lure], battlefield: [Aide, Cub]", "", ["cast lure"], [("aide",)], [20, 20]),
        ("hand: [Lure, Seer], battlefield: [Altar, Cub]", "", ["cast lure", "cast seer"], [], [22, 20]),
        ("hand: [Lure, Seer], battlefield: [Altar]", "", ["cast lure", "cast seer"], [], [24, 20]),
        ("hand: [Duel], battlefield: [Judge], library: [Costly]", "library: [Dirt]", ["cast duel"], [], [23, 20]),
        ("hand: [Duel], battlefield: [Judge], library: [Dirt]", "library: [Costly]", ["cast duel"], [], [21, 20]),
        (
            "hand: [Pact], library: [Costly]",
            "",
            ["cast pact", {"source": "costly", "alternative": "permitted"}],
            [],
            [17, 20],
        ),
        ("hand: [Toll], battlefield: [2 Dirt]", "", ["cast toll"], [], [18, 20]),
        ("hand: [Blight]", "battlefield: [Cub]", [aimed("blight", "B")], [], [20, 19]),
        ("hand: [Blight]", "", [aimed("blight", "B")], [], [21, 20]),
    ],
)
def test_life_totals(mine, theirs, plays, answers, totals):
    after = one_by_one(TABLE(A=mine, B=theirs or {}), *plays, chooser=answering(*answers))
    assert [life(after, "A"), life(after, "B")] == totals


def test_each_variant_of_a_keyword_is_given_as_it_is():
    after = played_out(TABLE(A="hand: [Share], battlefield: [Shy, Cub]"), "cast share")
    assert sorted(map(str.lower, after.describe("cub")["abilities"])) == ["hexproof from instants", "swampwalk"]


def test_a_counter_of_a_variant():
    now = TABLE(A="hand: [Heir, Shy]", B="hand: [Slay, Sting]")
    now = TABLE.saved(played_out(now, "cast heir", answering(("shy",))))
    assert now.describe("heir")["counters"] == {"hexproof from instants": 1}
    assert listed(legalplay.load_position(now.to_dict() | {"active": "B", "priority": "B"}, TABLE.cards)) == [
        "cast sting -> [heir]"
    ]


@pytest.mark.parametrize(("target", "left"), [("cub", []), ("thief", ["cub"])])
def test_a_copy_with_a_given_target(target, left):
    after = played_out(TABLE(A="hand: [Slay], battlefield: [Thief, Cub]"), aimed("slay", target))
    assert ids(after, "A", "battlefield") == left


@pytest.mark.parametrize(("more", "host"), [(["Ogre"], "ogre"), ([], "cub")])
def test_an_aura_moves_only_to_what_it_can_enchant(more, host):
    theirs = ["Cub", "Dirt", {"card": "Cape", "attached_to": "cub"}, *more]
    now = TABLE(A="hand: [Shift], battlefield: [Idler]", B={"battlefield": theirs})
    assert played_out(now, aimed("shift", "cape")).describe("cape")["attached_to"] == host


@pytest.mark.parametrize(("top", "zone"), [("Balm", "graveyard"), ("Costly", "exile")])
def test_a_condition_on_the_spell_that_a_card_would_be(top, zone):
    def casting(choice):
        return next((option for option in choice.options if option is not None), None)

    assert top.lower() in ids(played_out(TABLE(A=f"hand: [Pry], library: [{top}]"), "cast pry", casting), "A", zone)


def test_coming_under_control_this_turn():
    now = played_out(TABLE(A={"hand": ["Idler"], **DECK}, B=DECK), "cast idler")
    assert [ids(TABLE.reach(now, turn, "upkeep"), "A", "battlefield") for turn in (2, 4)] == [["idler"], []]
