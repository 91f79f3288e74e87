"""Static abilities that read other objects, earlier turns and the mana pool, or that switch a rule off."""

import pytest

import legalplay
from tests.games.magic.happening_cards import (
    Table,
    aimed,
    answering,
    ids,
    life,
    listed,
    one_by_one,
    played_out,
    resolved,
)
from tests.games.magic.turn.playing import nodes
from tests.stories import reloaded

OTHERS = {
    "Dove": "Flying, protection from red\nSwampwalk",
    "Druid": "{T}: Add {G}.",
    "Cloak": ("Enchantment — Aura", "Enchant creature"),
    "Wake": ("Instant", "Untap target creature."),
    "Study": ("Instant", "Draw two cards."),
    "Taunt": ("Instant", "Goad target creature."),
    "Treat": ("Instant", "Create a Food token and a 1/1 green Elf creature token."),
    "Steal": ("Instant", "Gain control of target creature."),
    "Relic": ("Legendary Artifact", "", {"cost": "0"}),
    "Dear": ("Creature — Bear", "", {"cost": "1", "pt": "3/3"}),
}


def start(text, type="Creature — Bear", zone="battlefield", A=(), B=(), **keys):
    """A has a card with this text, whose id is `it`."""
    table = Table(It=(type, text), **OTHERS)
    mine = {"library": ["6 Dirt"]} | dict(A)
    mine[zone] = ["It", *mine.get(zone, ())]
    before = table(A=mine, B={"library": ["6 Dirt"]} | dict(B), **keys)
    assert reloaded(before, table.cards) == before
    return before


def later(before, turn, phase="main1", attacking=()):
    """Play idly to a step. Whoever can attack does, in the turns listed."""
    node = next(nodes(before))
    while (node.position.turn, node.position.phase, node.kind) != (turn, phase, "priority"):
        assert not node.unknown
        attacks = node.kind == "attack" and node.position.turn in attacking
        moves = node.plays if node.kind == "trigger" and node.plays else node.moves
        node = node.after(moves[moves.count - 1] if attacks else moves[0])
    return node.position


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


EXILING = "{0}: Exile the top two cards of your library. "


@pytest.mark.parametrize(
    ("text", "plays", "left"),
    [
        ("Until end of turn, you may play one of those cards.", [], 2),
        ("Until end of turn, you may play one of those cards.", ["cast balm"], 0),
        ("You may play those cards for as long as you control ~.", ["cast balm"], 1),
        ("You may play those cards for as long as you control ~.", [aimed("slay", "it")], 0),
        ("You may play those cards this turn. A spell cast this way costs {1} more to cast.", [], 2),
        ("You may play those cards this turn. A spell cast this way costs {1} more to cast.", ["cast balm"], 0),
        ("During any turn you attacked with a Bear, you may play those cards.", [], 0),
    ],
)
def test_leave_to_play_cards_can_be_narrowed(text, plays, left):
    before = start(EXILING + text, A={"library": ["2 Balm"], "hand": ["Slay"], "battlefield": ["Dirt"]})
    after = one_by_one(before, {"source": "it"}, *plays)
    assert sum("balm" in play for play in listed(after)) == left


def test_leave_holds_in_a_turn_with_the_right_attack():
    before = start(
        EXILING + "During any turn you attacked with a Bear, you may play those cards.", A={"library": ["6 Balm"]}
    )
    assert "cast balm" in listed(later(played_out(before, {"source": "it"}), 3, "main2", attacking=[3]))


def test_an_activated_ability_runs_out_of_modes():
    before = start("{0}: Choose one that hasn't been chosen this turn —\n• You gain 1 life.\n• Scry 1.")
    after = played_out(before, {"source": "it", "modes": [1]})
    assert ([play.modes for play in legalplay.plays(after)], len(listed(later(after, 3))) >= 2) == ([(2,)], True)


def test_counters_stop_at_a_total():
    text = (
        "{X}: Put up to X +1/+0 counters on ~. This ability can't cause the total number of +1/+0"
        " counters on ~ to be greater than two."
    )
    assert played_out(start(text, A={"mana_pool": "{G}" * 4}), {"source": "it", "x": 4}).describe("it")["power"] == 4


def test_each_player_may_pay_any_amount():
    text = (
        "Starting with you, each player may pay any amount of mana. You gain X life, where X is the"
        " total amount of mana paid this way."
    )
    before = start(text, "Instant", "hand", A={"battlefield": ["2 Dirt"]}, B={"battlefield": ["Dirt"]})
    assert life(played_out(before, "cast it"), "A") == 23


@pytest.mark.parametrize(
    ("text", "can_pay"),
    [
        ("Whenever you tap a land for {C}, add an additional {C}.", True),
        ("Whenever you tap a land for {G}, add an additional {G}.", False),
        ("Whenever you tap a land for mana while you're the monarch, add an additional {G}.", False),
    ],
)
def test_more_mana(text, can_pay):
    pricey = {
        "id": "pricey",
        "card": {"name": "Pricey", "faces": [{"name": "Pricey", "cost": "{2}", "type": "Artifact"}]},
    }
    assert ("cast pricey" in listed(start(text, "Artifact", A={"battlefield": ["Dirt"], "hand": [pricey]}))) == can_pay


def test_mana_from_a_trigger_keeps_its_restriction():
    text = "When ~ enters, add {G}. You can't spend this mana to cast spells."
    assert listed(played_out(start(text, zone="hand", A={"hand": ["Dear"]}), "cast it")) == []


def test_a_door_is_unlocked_by_an_effect():
    faces = [
        {
            "name": name,
            "cost": "{9}",
            "type": "Enchantment — Room",
            "text": f"When you unlock this door, you gain {n} life.",
        }
        for name, n in (("Hall", 1), ("Attic", 5))
    ]
    room = {"id": "room", "card": {"name": "Hall // Attic", "layout": "split", "faces": faces}}
    before = start("{0}: Unlock a locked door of a Room you control.", A={"battlefield": [room]})
    assert life(played_out(before, {"source": "it"}, answering("Attic")), "A") == 25


@pytest.mark.parametrize(
    ("event", "plays", "times"),
    [
        ("~ is dealt 3 or more damage", [aimed("zap", "it")], 1),
        ("~ is dealt 4 or more damage", [aimed("zap", "it")], 0),
        ("you cast a spell other than your first spell each turn", ["cast treat", "cast muster", "cast study"], 2),
        ("the second spell of a turn is cast", ["cast treat", "cast muster", "cast study"], 1),
        ("another creature leaves the battlefield, if it didn't die", [aimed("zap", "cub")], 0),
        ("a creature dies, if it wasn't sacrificed", [aimed("zap", "cub")], 1),
        ("one or more cards are put into your graveyard from your hand or library", ["cast study"], 0),
        ("a goaded creature dies", [aimed("taunt", "cub"), aimed("zap", "cub"), aimed("slay", "ogre")], 1),
        (
            "another creature enters, if it doesn't have the same name as another creature you control",
            ["cast muster", "cast treat"],
            1,
        ),
    ],
)
def test_what_narrows_a_trigger(event, plays, times):
    hand = ["Zap", "Slay", "Treat", "Muster", "Study", "Taunt"]
    before = start(f"Whenever {event}, you gain 1 life.", A={"hand": hand, "battlefield": ["Cub", "Ogre"]})
    assert life(one_by_one(before, *plays), "A") == 20 + times


def test_that_many_is_what_the_trigger_counted():
    text = "Whenever another creature dies, if it had one or more +1/+1 counters on it, draw that many cards."
    before = start(text, A={"hand": ["Slay"], "battlefield": [{"card": "Cub", "counters": {"+1/+1": 3}}]})
    assert len(ids(played_out(before, aimed("slay", "cub")), "A", "hand")) == 3


def test_this_combat_ends_with_the_combat():
    text = "At end of combat, if ~ attacked or blocked this combat, you gain 1 life."
    assert life(later(start(text), 4, attacking=[1]), "A") == 21


def test_attacking_is_told_from_other_tapping():
    text = "Whenever a creature becomes tapped, if it isn't being declared as an attacker, you gain 1 life."
    assert life(later(start(text), 2, attacking=[1]), "A") == 20


@pytest.mark.parametrize(
    ("text", "plays", "can_pay"),
    [
        ("{0}: The next spell you cast this turn has convoke.", [{"source": "it"}], True),
        ("{0}: The next spell you cast this turn has convoke.", [{"source": "it"}, "cast balm"], False),
        ("The first creature spell you cast each turn has convoke.", ["cast balm"], True),
        ("The first spell you cast each turn has convoke.", ["cast balm"], False),
        ("Each player can't cast more than one non-Elf spell each turn.\nSpells you cast have convoke.", [], True),
        (
            "Each player can't cast more than one non-Elf spell each turn.\nSpells you cast have convoke.",
            ["cast balm"],
            False,
        ),
    ],
)
def test_rules_for_one_spell(text, plays, can_pay):
    after = one_by_one(start(text, A={"hand": ["Balm", "Dear"]}), *plays)
    assert ("cast dear" in listed(reloaded(after, Table(It=text, **OTHERS).cards))) == can_pay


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


@pytest.mark.parametrize(("cost", "lands", "stays"), [("1", ["Dirt"], True), ("2", ["Dirt"], False), ("", [], False)])
def test_a_mana_cost_is_a_price(cost, lands, stays):
    table = Table(
        It=("Artifact", "At the beginning of your upkeep, sacrifice ~ unless you pay its mana cost.", {"cost": cost})
    )
    before = table(A={"battlefield": ["It", *lands], "library": ["3 Zap"]}, B={"library": ["3 Zap"]})
    assert ("it" in ids(later(before, 3), "A", "battlefield")) == stays


@pytest.mark.parametrize(("ability", "total"), [("{T}: Scry 1.", 20), ("{0}: Scry 1.", 21)])
def test_an_activation_without_tapping(ability, total):
    text = (
        f"Whenever a player activates an artifact's ability without {{T}} in its activation cost, you"
        f" gain 1 life.\n{ability}"
    )
    assert life(played_out(start(text, "Artifact"), {"source": "it"}), "A") == total


def test_the_damage_that_a_dead_creature_was_dealt():
    text = "When ~ dies, if 3 or more damage was dealt to it this turn, you gain 1 life."
    before = start(text, A={"hand": ["Zap", "Slay"]})
    assert [life(played_out(before, aimed(spell, "it")), "A") for spell in ("zap", "slay")] == [21, 20]


def test_only_a_final_chapter_is_heard():
    saga = {"name": "Tale", "type": "Enchantment — Saga", "text": "I — Scry 1.\nII — Scry 1.", "cost": "{0}"}
    tale = {"id": "tale", "card": {"name": "Tale", "faces": [saga]}}
    text = "Whenever the final chapter ability of a Saga you control resolves, you gain 1 life."
    begun = played_out(start(text, A={"hand": [tale]}), "cast tale")
    assert (life(begun, "A"), life(later(begun, 4), "A")) == (20, 21)


def test_an_attack_on_you_is_counted():
    text = (
        "Whenever an opponent attacks with creatures, if two or more of those creatures are attacking"
        " you and/or planeswalkers you control, you gain 9 life."
    )
    assert [
        life(later(start(text, "Enchantment", B={"battlefield": [cubs]}), 3, attacking=[2]), "A")
        for cubs in ("Cub", "2 Cub")
    ] == [18, 25]


def test_each_opponents_target_has_its_own_pronouns():
    text = (
        "For each opponent, destroy up to one target creature that player controls and that player"
        " gains life equal to its power."
    )
    before = start(text, "Instant", "hand", B={"battlefield": ["Ogre"]})
    assert life(played_out(before, aimed("it", "ogre")), "B") == 24


def test_a_spell_knows_what_convoked_it():
    table = Table(
        It=(
            "Creature — Ox",
            "Convoke\nWhen ~ enters, put a +1/+1 counter on each creature that convoked it.",
            {"cost": "1"},
        )
    )
    after = played_out(table(A={"hand": ["It"], "battlefield": ["Cub", {"card": "Ogre", "tapped": True}]}), "cast it")
    assert [after.describe(id)["power"] for id in ("cub", "ogre", "it")] == [3, 4, 2]


def test_the_exploited_creature_is_read_as_it_was():
    text = "Exploit\nWhen ~ exploits a creature, you gain life equal to the exploited creature's power."
    before = start(text, zone="hand", A={"battlefield": [{"card": "Cub", "counters": {"+1/+1": 3}}]})
    assert life(played_out(before, "cast it", answering(("cub",))), "A") == 25


def test_a_delayed_ability_waits_for_control_to_be_lost():
    text = "Gain control of target creature until end of turn. When you lose control of the creature, you gain 3 life."
    stolen = played_out(start(text, "Instant", "hand", B={"battlefield": ["Cub"]}), aimed("it", "cub"))
    assert [life(each, "A") for each in (stolen, later(stolen, 2), later(stolen, 4))] == [20, 23, 23]


def test_something_is_done_as_a_permanent_transforms():
    front = {"name": "Egg", "type": "Artifact", "text": "{0}: Transform ~."}
    back = {"name": "Chick", "type": "Artifact", "text": "As this permanent transforms into Chick, you gain 2 life."}
    egg = {"id": "egg", "card": {"name": "Egg // Chick", "layout": "transform", "faces": [front, back]}}
    assert life(played_out(Table()(A={"battlefield": [egg]}), {"source": "egg"}), "A") == 22


@pytest.mark.parametrize(("exiled", "can_pay"), [("Cub", True), ("Zap", False)])
def test_a_discount_for_each_shared_type(exiled, can_pay):
    text = "Spells you cast cost {1} less to cast for each card type they share with cards exiled with ~."
    before = start(text, A={"hand": ["Dear"], "exile": [{"card": exiled, "exiled_with": "it"}]})
    assert ("cast dear" in listed(before)) == can_pay


@pytest.mark.parametrize(("early", "zone"), [(False, "exile"), (True, "battlefield")])
def test_control_that_was_already_lost_is_not_lost_again(early, zone):
    text = (
        "{0}: Put target creature card from a graveyard onto the battlefield under your control. When"
        " you lose control of ~, exile that creature."
    )
    stacked = legalplay.apply(start(text, A={"hand": ["Slay"], "graveyard": ["Cub"]}), aimed("it", "cub"))
    assert "cub" in ids(played_out(stacked if early else played_out(stacked), aimed("slay", "it")), "A", zone)


def test_a_loss_of_control_is_awaited_only_after_a_later_return():
    text = (
        "Whenever another creature dies, return that card to the battlefield under your control at the"
        " beginning of the next end step. Sacrifice the creature when you lose control of ~."
    )
    returned = later(played_out(start(text, A={"hand": ["2 Slay"], "battlefield": ["Cub"]}), aimed("slay", "cub")), 3)
    assert "cub" in ids(returned, "A", "battlefield")
    assert "cub" in ids(played_out(returned, aimed("slay-2", "it")), "A", "graveyard")


@pytest.mark.parametrize(
    ("play", "buried"),
    [
        (aimed("blade", "ogre"), ["cub"]),
        (aimed("smash", "blade"), ["blade", "cub", "smash"]),
        (aimed("slay", "cub"), ["cub", "slay"]),
    ],
)
def test_an_attachment_becomes_unattached(play, buried):
    text = "Whenever ~ becomes unattached from a permanent, sacrifice that permanent.\nEquip {0}"
    table = Table(Blade=("Artifact — Equipment", text), Smash=("Instant", "Destroy target artifact."))
    before = table(
        A={"hand": ["Smash", "Slay"], "battlefield": ["Cub", "Ogre", {"card": "Blade", "attached_to": "cub"}]}
    )
    assert ids(played_out(before, play), "A", "graveyard") == buried


def test_one_more_die_is_rolled():
    text = (
        "If you would roll one or more dice, instead roll that many dice plus one and ignore the lowest"
        " roll.\n{0}: Roll a d6. You gain life equal to the result."
    )
    assert life(played_out(start(text), {"source": "it"}, answering(2, 5)), "A") == 25


def test_that_turn_is_the_extra_one():
    text = "Take an extra turn after this one. At the beginning of that turn's end step, you gain 1 life."
    cast = played_out(start(text, "Instant", "hand"), "cast it")
    assert [life(later(cast, turn), "A") for turn in (2, 3, 5)] == [20, 21, 21]


@pytest.mark.parametrize(("mine", "total"), [(["Cub"], 21), ([], 20)])
def test_a_permanent_keeps_what_was_so_as_it_was_cast(mine, total):
    text = "When ~ enters, if you controlled a Bear as you cast this spell, you gain 1 life."
    assert life(played_out(start(text, zone="hand", A={"battlefield": mine}), "cast it"), "A") == total


def test_an_overloaded_spell_lays_a_rule_on_a_group():
    text = "Target creature you control can't attack this turn.\nOverload {0}"
    cast = played_out(
        start(text, "Instant", "hand", A={"battlefield": ["Cub"]}), {"source": "it", "alternative": "overload"}
    )
    assert life(later(cast, 2, attacking=[1]), "B") == 20


def test_no_attack_in_an_extra_turn_of_the_same_player():
    text = "~ can't attack during extra turns.\n{0}: Take an extra turn after this one."
    extra = later(played_out(start(text), "activate it"), 2)
    assert extra.active == "A"
    assert [life(later(extra, turn + 1, attacking=[turn]), "B") for turn in (2, 4)] == [20, 18]


SECOND_TIME = "{0}: You gain 1 life if this is the second time this ability has resolved this turn."


@pytest.mark.parametrize(("before", "waiting", "total"), [(0, 1, 20), (1, 1, 21), (0, 2, 21), (0, 3, 21), (2, 2, 21)])
def test_resolutions_are_counted_after_the_source_has_left(before, waiting, total):
    position = one_by_one(start(SECOND_TIME, A={"hand": ["Zap"]}), *["activate it"] * before)
    for _ in range(waiting):
        position = legalplay.apply(position, "activate it")
    gone = resolved(legalplay.apply(position, aimed("zap", "it")))
    assert ids(gone, "A", "battlefield") == []
    assert life(played_out(reloaded(gone, Table(It=SECOND_TIME).cards)), "A") == total


def test_resolutions_are_counted_apart_for_each_object_that_a_card_has_been():
    blink = ("Instant", "Exile target creature, then return it to the battlefield under its owner's control.")
    position = Table(It=SECOND_TIME, Blink=blink)(A={"battlefield": ["It"], "hand": ["Blink", "Zap"]})
    for spell in ("blink", "zap"):
        position = resolved(legalplay.apply(legalplay.apply(position, "activate it"), aimed(spell, "it")))
    assert life(played_out(position), "A") == 20


def test_no_mana_was_spent_on_a_card_that_a_trigger_returns():
    mimic = (
        "You may have ~ enter as a copy of any creature on the battlefield with mana value less than or equal to"
        " the amount of mana spent to cast ~."
    )
    raiser = "When ~ enters, return target creature card from your graveyard to the battlefield."
    before = Table(Mimic=mimic, Raiser=("Enchantment", raiser))(A={"hand": ["Raiser"], "graveyard": ["Mimic"]})
    assert ids(played_out(before, "cast raiser"), "A", "battlefield") == ["mimic", "raiser"]
