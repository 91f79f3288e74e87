"""Static abilities that read other objects and earlier turns, or that switch a rule off."""

import pytest

import legalplay
from tests.games.magic.fact_cards import later, start
from tests.games.magic.happening_cards import (
    Table,
    aimed,
    ids,
    life,
    listed,
    played_out,
)
from tests.games.magic.turn.playing import nodes

CLOAKS = [{"card": "Cloak", "attached_to": "it"}] * 2


@pytest.mark.parametrize(
    ("text", "mine", "power"),
    [
        ("~ gets +1/+1 for each unspent green mana you have.", {"mana_pool": "{G}{G}{R}"}, 4),
        ("As long as ~ is enchanted by exactly two Auras, it gets +3/+0.", {"battlefield": CLOAKS}, 5),
        ("As long as ~ is enchanted by exactly one Aura, it gets +3/+0.", {"battlefield": CLOAKS}, 2),
        ("~ gets +1/+1 for each creature you control with a mana ability.", {"battlefield": ["Druid", "Cub"]}, 3),
        ("~ gets +2/+2 as long as you control a permanent of each color.", {}, 2),
        (
            "~ gets +1/+1 for each foretold card you own in exile.",
            {"exile": [{"card": "Zap", "exiled_by": "foretell"}, "Zap"]},
            3,
        ),
        ("~ gets +X/+Y, where X is the number of cards in your hand and Y is your life total.", {"hand": ["Zap"]}, 3),
        ("~ gets +1/+0 as long as two or more creature cards are above ~.", {"graveyard": ["2 Cub"]}, 2),
    ],
)
def test_what_a_size_can_depend_on(text, mine, power):
    assert start(text, A=mine).describe("it")["power"] == power


def test_keywords_are_shared_in_their_varieties():
    text = (
        "As long as a creature card with flying is in a graveyard, ~ has flying. The same is true for"
        " haste, landwalk, and protection."
    )
    assert start(text, B={"graveyard": ["Dove"]}).describe("it")["keywords"] == [
        "flying",
        "protection",
        "protection from red",
        "swampwalk",
    ]


def test_a_keyword_is_granted_at_each_cards_own_cost():
    text = "Each creature card in your graveyard has scavenge. The scavenge cost is equal to its mana cost."
    assert listed(start(text, A={"graveyard": ["Dear"]})) == []
    before = start(text, A={"graveyard": ["Dear"], "battlefield": ["Dirt"]})
    assert played_out(before, aimed("dear", "it")).describe("it")["power"] == 5


def test_a_crafted_card_knows_its_materials():
    front = {"name": "Kit", "cost": "0", "type": "Artifact", "text": "Craft with one or more {0}"}
    text = "~'s power is equal to the total power of the exiled cards used to craft it."
    back = {
        "name": "Golem",
        "type": "Artifact Creature — Golem",
        "text": text,
        "fields": {"power": "*", "toughness": "1"},
    }
    kit = {"id": "kit", "card": {"name": "Kit // Golem", "layout": "transform", "faces": [front, back]}}
    before = Table()(A={"battlefield": [kit], "graveyard": ["Ogre"], "exile": ["Cub"]})
    assert played_out(before, {"source": "kit"}).describe("kit")["power"] == 4


@pytest.mark.parametrize(("player", "loses"), [({"life": 2}, False), ({"life": 2, "counters": {"poison": 10}}, True)])
def test_only_the_loss_for_no_life_is_switched_off(player, loses):
    before = start("You don't lose the game for having 0 or less life.", A={"hand": ["Zap"], **player})
    assert (
        "lost" in legalplay.resolve(legalplay.apply(before, aimed("zap", "A"))).position.to_dict()["players"]["A"]
    ) == loses


@pytest.mark.parametrize(
    ("text", "play", "fact", "value"),
    [
        ("Damage doesn't cause you to lose life.", aimed("zap", "A"), ("A", "life"), 20),
        (
            "All damage is dealt to you as though its source had infect.",
            aimed("zap", "A"),
            ("A", "counters"),
            {"poison": 3},
        ),
        ("All damage is dealt as though its source had wither.", aimed("zap", "ogre"), ("ogre", "power"), 1),
        (
            "If an opponent would lose life during your turn, they lose twice that much life instead.",
            aimed("zap", "B"),
            ("B", "life"),
            14,
        ),
        ("Creatures you control can't become untapped.", aimed("wake", "ogre"), ("ogre", "tapped"), True),
    ],
)
def test_what_changes_an_event(text, play, fact, value):
    before = start(text, A={"hand": ["Zap", "Wake", "Taunt"], "battlefield": [{"card": "Ogre", "tapped": True}]})
    assert played_out(before, play).describe(fact[0])[fact[1]] == value


def test_more_cards_and_more_tokens_of_a_kind():
    text = "If you would draw one or more cards, you draw that many cards plus one instead."
    assert len(ids(played_out(start(text, A={"hand": ["Study"]}), "cast study"), "A", "hand")) == 3
    text = (
        "If one or more creature tokens would be created under your control, three times that many of"
        " those tokens are created instead."
    )
    assert len(ids(played_out(start(text, A={"hand": ["Treat"]}), "cast treat"), "A", "battlefield")) == 5


def test_ways_of_entering():
    given = played_out(start("~ enters under the control of an opponent of your choice.", zone="hand"), "cast it")
    assert ids(given, "B", "battlefield") == ["it"]
    text = "Devour 1\nWhen ~ enters, you gain 2 life for each creature it devoured."
    fed = played_out(
        start(text, zone="hand", A={"battlefield": ["2 Cub"]}),
        "cast it",
        lambda choice: choice.options[choice.options.count // 2],
    )
    assert life(fed, "A") == 20 + 2 * len(ids(fed, "A", "graveyard")) > 20


def test_a_creature_remembers_its_damage_and_its_last_attack():
    before = start(
        "~ has hexproof if it hasn't dealt damage yet.\n~ can't attack if it attacked during your last turn."
    )
    assert (before.describe("it")["keywords"], later(before, 2, attacking=[1]).describe("it")["keywords"]) == (
        ["hexproof"],
        [],
    )
    assert life(later(before, 6, attacking=[1, 3, 5]), "B") == 16


def test_a_player_remembers_whom_they_attacked():
    text = "At the beginning of your upkeep, if an opponent attacked you during their last turn, you gain 9 life."
    assert life(later(start(text, "Enchantment", B={"battlefield": ["Cub"]}), 5, attacking=[2]), "A") == 27


@pytest.mark.parametrize(("turn", "castable"), [(5, False), (7, True)])
def test_a_players_first_turns(turn, castable):
    before = start("You can't cast ~ during your first, second, or third turns of the game.", zone="hand")
    assert (
        ("cast it" in listed(later(before, turn)))
        == castable
        == (
            "cast it"
            in listed(
                start("You can't cast ~ during your first, second, or third turns of the game.", zone="hand", turn=turn)
            )
        )
    )


@pytest.mark.parametrize(("graveyard", "returns"), [(["Cub", "Zap"], True), (["Zap", "Cub"], False)])
def test_the_order_of_a_graveyard(graveyard, returns):
    text = (
        "At the beginning of your upkeep, if ~ is in your graveyard with a creature card directly above"
        " it, return ~ to your hand."
    )
    assert ("it" in ids(later(start(text, zone="graveyard", A={"graveyard": graveyard}), 3), "A", "hand")) == returns


def test_only_the_first_spell_of_a_kind_has_the_keyword():
    before = start("The first historic spell you cast each turn has storm.", A={"hand": ["Balm", "2 Relic"]})
    first = legalplay.apply(played_out(before, "cast balm"), "cast relic")
    second = legalplay.apply(played_out(first), "cast relic-2")
    assert ("waiting" in first.to_dict(), "waiting" in second.to_dict()) == (True, False)


def test_a_card_is_revealed_from_an_opening_hand():
    text = (
        "You may reveal this card from your opening hand. If you do, at the beginning of the first"
        " upkeep, you gain 3 life."
    )
    card = Table(It=text).cards.find("magic", "It")
    game = legalplay.agents.new_game([[card] * 9, [Table().cards.find("magic", "Dirt")] * 9], first="B")
    assert life(later(game.position, 1), "A") == 41


def test_a_cumulative_upkeep_may_be_an_instruction():
    text = (
        "Cumulative upkeep—Have an opponent create a Food token.\nWhenever you pay ~'s cumulative"
        " upkeep, you gain 1 life."
    )
    after = later(start(text), 5)
    assert (len(ids(after, "B", "battlefield")), life(after, "A")) == (3, 22)


def test_goaded_creatures_can_be_kept_from_blocking():
    before = start(
        "Goaded creatures your opponents control can't block.", A={"hand": ["Taunt"]}, B={"battlefield": ["Cub"]}
    )
    goaded = played_out(before, aimed("taunt", "cub"))
    assert [
        next(
            n.moves.count
            for n in nodes(later(each, 1, "declare_attackers", [1]))
            if n.kind == "block" or n.position.turn > 1
        )
        > 1
        for each in (before, goaded)
    ] == [True, False]


def test_a_granted_ability_names_the_very_card_that_grants_it():
    text = 'Equipped creature has "{T}, Sacrifice Torch: Torch deals 2 damage to any target."'
    torches = [{"card": "Torch", "id": id, "attached_to": host} for id, host in (("near", "cub"), ("far", "ogre"))]
    before = Table(Torch=("Artifact — Equipment", text))(A={"battlefield": ["Cub", "Ogre", *torches]})
    after = played_out(before, aimed("cub", "B"))
    assert (life(after, "B"), ids(after, "A", "graveyard")) == (18, ["near"])
