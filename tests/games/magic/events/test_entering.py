"""Copies, merged permanents, and what happens as permanents enter."""

import legalplay
from tests.games.magic.happening_cards import Table, ids, life, played_out, waiting
from tests.stories import played, reloaded, zone

table = Table(
    Mimic="You may have ~ enter as a copy of any creature on the battlefield.",
    Idol="You may have ~ enter as a copy of a creature you control, except it's a 6/1 artifact creature.",
    Heir="You may have ~ enter as a copy of a creature you control, except its name is Heir, it isn't legendary, and it"
    " enters with an additional +1/+1 counter on it if it's a creature.",
    Duke=("Legendary Creature — Bear", "When Duke dies, you gain 3 life."),
    Ooze="{0}: ~ becomes a copy of target creature, except it has this ability.",
    Hush=("Enchantment", "Creatures have base power and toughness 1/1."),
    Echo=("Instant", "Create a token that's a copy of target creature."),
    Relic="When ~ dies, return it to the battlefield under its owner's control. It's an artifact.",
    Bell=("Artifact", "Whenever one or more creatures enter, you gain 1 life."),
    Pair=("Instant", "Create a 1/1 white Cat creature token and a 1/1 white Dog creature token."),
    Usher=("Enchantment", "If a nontoken creature would enter and it wasn't cast, exile it instead."),
    Raise=("Instant", "Return target creature card from your graveyard to the battlefield."),
    Gem=(
        "Artifact",
        "If ~ would enter, you may discard a card instead. If you do, put ~ onto the battlefield. If you don't, put it"
        " into its owner's graveyard.",
    ),
    Glutton="Devour 2",
    Clay="As ~ enters, it becomes your choice of a 4/4 creature or a 1/1 creature with flying.",
    Graft=("Creature — Beast", "Mutate {0}\nReach\nWhenever ~ mutates, you gain 1 life.", {"pt": "5/5"}),
    Blink=("Instant", "Exile target creature, then return it to the battlefield under its owner's control."),
    Leash=(
        "Enchantment — Aura",
        'Enchant creature card in a graveyard\nWhen ~ enters, it loses "enchant creature card in a graveyard" and gains'
        ' "enchant creature put onto the battlefield with ~." Return enchanted creature card to the battlefield under'
        " your control and attach ~ to it. When ~ leaves the battlefield, that creature's controller sacrifices it.",
    ),
    Snap=("Instant", "Destroy target enchantment."),
    Twin="Soulbond\nAs long as ~ is paired with another creature, both creatures have flying.",
    Skiff=("Artifact — Spacecraft", "Station\n3+ | Flying", {"pt": "3/3"}),
    Warden="When ~ enters, exile target creature an opponent controls.\n"
    "When ~ leaves the battlefield, the exiled card's owner gains life equal to the exiled card's power.",
)


def size(position, id):
    now = position.describe(id)
    return now["power"], now["toughness"]


def test_an_exception_is_part_of_the_copy_and_so_lies_under_other_effects():
    after = played_out(table(A={"hand": ["Idol"], "battlefield": ["Hush", "Cub"]}), "cast idol")
    assert (size(after, "idol"), size(after.move("hush", "exile"), "idol")) == ((1, 1), (6, 1))


def test_a_copy_of_a_copy_has_its_exceptions():
    first = played_out(table(A={"hand": ["Idol", "Echo"], "battlefield": ["Ogre"]}), "cast idol")
    after = played_out(reloaded(first, table.cards), {"source": "echo", "targets": [["idol"]]})
    assert (size(after, "ogre-2"), after.describe("ogre-2")["types"]) == ((6, 1), ["artifact", "creature"])


def test_a_renamed_copy_keeps_the_abilities_that_used_the_old_name():
    after = played_out(table(A={"hand": ["Heir", "Slay"], "battlefield": ["Duke"]}), "cast heir")
    assert (after.describe("heir")["name"], size(after, "heir")) == ("Heir", (3, 3))
    assert life(played_out(after, {"source": "slay", "targets": [["heir"]]}), "A") == 23


def test_a_copy_may_keep_the_ability_that_made_it_one():
    after = played_out(table(A={"battlefield": ["Ooze", "Ogre", "Cub"]}), {"source": "ooze", "targets": [["ogre"]]})
    again = played_out(after, {"source": "ooze", "targets": [["cub"]]})
    assert (size(after, "ooze"), size(again, "ooze")) == ((4, 4), (2, 2))


def test_what_a_permanent_is_said_to_be_it_is_as_it_enters():
    start = table(A={"hand": ["Slay"], "battlefield": ["Relic", "Bell"]})
    after = played_out(start, {"source": "slay", "targets": [["relic"]]})
    assert (zone(after, "relic"), life(after, "A")) == ("battlefield", 20)


def test_the_tokens_of_one_instruction_enter_together():
    assert waiting(played(table(A={"hand": ["Pair"], "battlefield": ["Bell"]}), "cast pair")) == ["bell"]


def test_entering_can_be_replaced():
    start = table(A={"hand": ["Raise", "Cub"], "battlefield": ["Usher"], "graveyard": ["Ogre"]})
    assert zone(played_out(start, {"source": "raise", "targets": [["ogre"]]}), "ogre") == "exile"
    assert zone(played_out(start, "cast cub"), "cub") == "battlefield"


def test_entering_can_have_a_price():
    assert zone(played_out(table(A={"hand": ["Gem"]}), "cast gem"), "gem") == "graveyard"
    assert ids(played_out(table(A={"hand": ["Gem", "Cub"]}), "cast gem"), "A", "battlefield") == ["gem"]


def test_instructions_are_followed_as_a_permanent_enters():
    after = played_out(table(A={"hand": ["Glutton"], "battlefield": ["Cub", "Ogre"]}), "cast glutton")
    assert (ids(after, "A", "battlefield"), size(after, "glutton")) == (["glutton"], (6, 6))
    assert size(played_out(table(A={"hand": ["Clay"]}), "cast clay"), "clay") == (4, 4)


def test_a_merged_permanent_is_its_top_card_and_its_cards_leave_together():
    start = table(A={"hand": ["Graft", "Slay", "Blink"], "battlefield": ["Duke"]})
    merged = played_out(start, {"source": "graft", "alternative": "mutate", "targets": [["duke"]]})
    merged = reloaded(merged, table.cards)
    assert (ids(merged, "A", "battlefield"), size(merged, "duke"), life(merged, "A")) == (["duke"], (5, 5), 21)
    dead = played_out(merged, {"source": "slay", "targets": [["duke"]]})
    assert (ids(dead, "A", "graveyard"), life(dead, "A")) == (["duke", "graft", "slay"], 24)
    assert ids(played_out(merged, {"source": "blink", "targets": [["duke"]]}), "A", "battlefield") == ["duke", "graft"]


def test_an_aura_brings_back_the_card_that_it_enchants_for_as_long_as_it_stays():
    start = table(A={"hand": ["Leash", "Snap"]}, B={"graveyard": ["Ogre"]})
    after = played_out(start, {"source": "leash", "targets": [["ogre"]]})
    assert ids(after, "A", "battlefield") == ["leash", "ogre"]
    assert zone(played_out(after, {"source": "snap", "targets": [["leash"]]}), "ogre") == "graveyard"


def test_soulbond_pairs():
    after = played_out(table(A={"hand": ["Twin"], "battlefield": ["Cub"]}), "cast twin")
    assert "flying" in after.describe("cub")["keywords"]


def test_a_stationed_spacecraft_is_a_creature():
    start = table(A={"hand": ["Slay"], "battlefield": ["Skiff"]})
    assert not legalplay.plays(start, source="slay")
    assert legalplay.plays(start.update("skiff", counters={"charge": 3}), source="slay").count == 1


def test_an_ability_finds_what_its_source_exiled_among_other_exiled_cards():
    start = table(A={"hand": ["Warden", "Slay"], "exile": ["Cub"]}, B={"battlefield": ["Ogre"]})
    assert life(played_out(played_out(start, "cast warden"), {"source": "slay", "targets": [["warden"]]}), "B") == 24
