import pytest

import legalplay
from tests.games.magic.happening_cards import Table, ids, life, listed, played_out, resolved, waiting
from tests.stories import codes, played, reloaded, zone

table = Table(
    Sniper="When ~ enters, it deals 2 damage to target creature an opponent controls.",
    Herald="When ~ enters, choose one —\n• You gain 4 life.\n• Destroy target artifact.\n• Tap target creature.",
    Mourner="Whenever another creature dies, you gain life equal to its toughness.",
    Martyr="When ~ dies, it deals damage equal to its power to target player.",
    Greeter="Whenever another creature you control enters, you gain 1 life.",
    Crier="Whenever one or more other creatures you control enter, you gain 5 life.",
    Thrifty="Whenever another creature enters, you gain 1 life. This ability triggers only once each turn.",
    Loner="When ~ enters, if you control no lands, you gain 3 life.",
    Heckler="Whenever a player casts a spell, that player loses 1 life.",
    Thorn="Whenever ~ is dealt damage, you gain that much life.",
    Phoenix="When ~ dies, return it to its owner's hand.",
    Riddle="Whenever a creature dies under a gibbous moon, you gain 1 life.",
    Brawler="Whenever ~ attacks, you gain 1 life.\nAt the beginning of your upkeep, juggle.",
    Trader="When ~ enters, you may pay 1 life. When you do, destroy target creature.",
    Turtle="Ward {2}",
    Monk="Prowess",
    Weed="Undying",
    Hermit="When you control no lands, sacrifice ~.",
    Counter="Whenever you cast your second spell each turn, you gain 7 life.",
    Vulture="Whenever a creature you control dies for the first time each turn, you gain 1 life.",
    Mark=("Instant", "When target creature dies this turn, you gain 6 life."),
    Numb=("Instant", "Target creature loses all abilities until end of turn."),
    Petrify=("Instant", "Target creature becomes a land until end of turn."),
    Echoes=("Instant", "You gain 1 life.\nStorm"),
    Tumble=("Instant", "Cascade", {"cost": "1"}),
    Boon=("Instant", 'Target creature gains "When ~ dies, you gain 9 life" until end of turn.'),
)


def test_a_targeted_trigger_is_the_only_play_until_it_is_declared():
    start = table(A="hand: [Sniper, Zap]", B="battlefield: [Cub, Ogre]")
    entered = played(start, "cast sniper")
    assert listed(entered) == ["trigger sniper ability=1 -> [cub]", "trigger sniper ability=1 -> [ogre]"]
    assert "source.trigger_waiting" in codes(entered, "cast zap -> [B]")
    assert zone(played(entered, "trigger sniper -> [cub]"), "cub") == "graveyard"


def test_a_trigger_without_a_legal_target_is_removed():
    assert not waiting(played(table(A="hand: [Sniper]"), "cast sniper"))


def test_a_trigger_fails_when_its_target_has_gone():
    entered = played(table(A="hand: [Sniper]", B="battlefield: [Cub]"), "cast sniper")
    declared = legalplay.apply(entered, "trigger sniper -> [cub]")
    assert legalplay.resolve(declared.move("cub", "hand")).outcome == "failed"


def test_a_modal_trigger_offers_the_modes_that_have_targets():
    entered = played(table(A="hand: [Herald]"), "cast herald")
    assert [play.modes for play in legalplay.plays(entered)] == [(1,), (3,)]
    assert life(played(entered, "trigger herald modes=1"), "A") == 24


def test_the_active_player_declares_first_and_then_acts_again():
    start = table(
        A="battlefield: [{id: a, card: Heckler}]", B="battlefield: [{id: b, card: Heckler}], hand: [Balm]", priority="B"
    )
    cast = legalplay.apply(start, "cast balm")
    assert (cast.priority, listed(cast)) == ("A", ["trigger a ability=1"])
    assert codes(cast.with_priority("B"), "trigger b") == ["source.trigger_order"]
    stacked = legalplay.apply(legalplay.apply(cast, "trigger a"), "trigger b")
    assert [entry["controller"] for entry in stacked.to_dict()["stack"]] == ["B", "A", "B"]
    assert stacked.priority == "B"
    assert (resolved(stacked).priority, life(resolved(stacked), "B")) == ("A", 19)


def test_a_player_orders_their_own_triggers():
    cast = legalplay.apply(table(A="battlefield: [Heckler, Monk], hand: [Balm]"), "cast balm")
    assert listed(cast) == ["trigger heckler ability=1", "trigger monk ability=1"]
    assert played_out(cast).describe("monk")["power"] == 3


def test_creatures_that_die_together_see_each_other():
    after = played_out(table(A="battlefield: [Mourner, Cub, Ogre], hand: [Purge]"), "cast purge")
    assert life(after, "A") == 26


def test_a_trigger_reads_its_dead_source_as_it_last_was():
    start = table(A="battlefield: [{card: Martyr, token: true, counters: {+1/+1: 3}}], hand: [Slay]")
    died = played(start, "cast slay -> [martyr]")
    assert reloaded(died, table.cards) == died
    declared = legalplay.apply(died, "trigger martyr -> [B]")
    assert reloaded(declared, table.cards) == declared
    after = resolved(declared)
    assert (life(after, "B"), ids(after, "A", "graveyard")) == (15, ["slay"])


def test_a_dies_trigger_finds_its_card_only_where_it_went():
    died = played(table(A="battlefield: [Phoenix], hand: [Slay]"), "cast slay -> [phoenix]")
    assert zone(played_out(died), "phoenix") == "hand"
    assert zone(played_out(died.move("phoenix", "exile")), "phoenix") == "exile"


@pytest.mark.parametrize(("card", "total"), [("Greeter", 22), ("Crier", 25), ("Thrifty", 21)])
def test_how_often_two_tokens_trigger(card, total):
    assert life(played_out(table(A=f"battlefield: [{card}], hand: [Muster]"), "cast muster"), "A") == total


def test_a_newcomer_cannot_know_whether_it_sees_the_first_time():
    start = table(A="battlefield: [Vulture, Cub, Ogre], hand: [Slay, Zap]")
    assert life(played_out(played_out(start, "cast slay -> [ogre]"), "cast zap -> [cub]"), "A") == 21
    late = played(start.update("vulture", entered_this_turn=True), "cast slay -> [ogre]")
    assert set(legalplay.plays(late).unknown) == {"vulture"}


def test_an_intervening_if_is_checked_twice():
    assert not waiting(played(table(A="hand: [Loner], battlefield: [Dirt]"), "cast loner"))
    declared = legalplay.apply(played(table(A="hand: [Loner, Dirt]"), "cast loner"), "trigger loner")
    assert life(resolved(declared), "A") == 23
    assert life(resolved(declared.move("dirt", "battlefield")), "A") == 20


def test_that_much_is_the_damage_dealt():
    assert life(played_out(table(A="hand: [Zap]", B="battlefield: [Thorn]"), "cast zap -> [thorn]"), "B") == 23


def test_the_second_spell_of_the_turn():
    first = played_out(table(A="battlefield: [Counter], hand: [Cub, Ogre]"), "cast cub")
    assert (life(first, "A"), life(played_out(first, "cast ogre"), "A")) == (20, 27)


def test_an_unread_trigger_is_reported_only_when_it_might_have_fired():
    start = table(A="battlefield: [Riddle, Brawler, Cub], hand: [Slay, Balm]")
    assert not legalplay.plays(played(start, "cast balm")).unknown
    died = played(start, "cast slay -> [cub]")
    assert set(legalplay.plays(died).unknown) == {"riddle"}
    assert legalplay.check(died, "cast balm").status == "unknown"


def test_a_reflexive_trigger_chooses_its_target_afterwards():
    entered = played(table(A="hand: [Trader]", B="battlefield: [Cub]"), "cast trader")
    assert listed(entered) == ["trigger trader ability=1"]
    paid = played(entered, "trigger trader")
    assert legalplay.plays(paid).targets == {"cub", "trader"}
    assert not waiting(played(entered, "trigger trader", lambda choice: False))


def test_a_delayed_trigger_watches_one_creature():
    marked = played(table(A="hand: [Mark, Slay], battlefield: [Cub, Ogre]"), "cast mark -> [cub]")
    assert reloaded(marked, table.cards) == marked
    assert life(played_out(marked, "cast slay -> [ogre]"), "A") == 20
    assert life(played_out(marked, "cast slay -> [cub]"), "A") == 26
    flickered = marked.move("cub", "exile").move("cub", "battlefield")
    assert life(played_out(flickered, "cast slay -> [cub]"), "A") == 20


def test_a_granted_trigger_outlives_the_grant():
    blessed = played(table(A="hand: [Boon, Slay], battlefield: [Cub]"), "cast boon -> [cub]")
    assert life(played_out(blessed, "cast slay -> [cub]"), "A") == 29


def test_a_state_trigger_waits_once():
    cast = legalplay.apply(table(A="battlefield: [Hermit], hand: [Balm]"), "cast balm")
    declared = legalplay.apply(cast, "trigger hermit")
    assert not waiting(declared)
    assert zone(resolved(declared), "hermit") == "graveyard"


@pytest.mark.parametrize(("lands", "fate"), [(1, "battlefield"), (2, "graveyard")])
def test_ward_counters_unless_it_is_paid(lands, fate):
    start = table(A=f"hand: [Slay], battlefield: [{lands} Dirt]", B="battlefield: [Turtle]")
    cast = legalplay.apply(start, "cast slay -> [turtle]")
    assert (cast.priority, listed(cast)) == ("B", ["trigger turtle ability=1"])
    assert zone(played_out(cast), "turtle") == fate


def test_ward_ignores_its_controller():
    assert not waiting(legalplay.apply(table(A="hand: [Slay], battlefield: [Turtle]"), "cast slay -> [turtle]"))


def test_ward_counters_a_triggered_ability():
    after = played_out(table(A="hand: [Sniper]", B="battlefield: [Turtle]"), "cast sniper")
    assert zone(after, "turtle") == "battlefield"


def test_undying_works_once():
    back = played_out(table(A="battlefield: [Weed], hand: [Slay, Purge]"), "cast slay -> [weed]")
    assert back.describe("weed")["power"] == 3
    assert zone(played_out(back, "cast purge"), "weed") == "graveyard"


def test_storm_copies_for_each_earlier_spell():
    start = table(A="hand: [Echoes, Cub, Ogre]")
    assert life(played_out(played(played(start, "cast cub"), "cast ogre"), "cast echoes"), "A") == 23


def test_cascade_casts_the_first_cheaper_spell():
    after = played_out(
        table(A="hand: [Tumble], battlefield: [{id: l, card: Dirt}], library: [Dirt, Cub, Ogre]"), "cast tumble"
    )
    assert zone(after, "cub") == "battlefield"
    assert [card["id"] for card in after.to_dict()["players"]["A"]["library"]] == ["ogre", "dirt"]


def test_a_creature_that_has_lost_its_abilities_does_not_trigger():
    start = table(A="hand: [Numb, Slay], battlefield: [Martyr]")
    assert waiting(played(start, "cast slay -> [martyr]")) == ["martyr"]
    assert waiting(played(played(start, "cast numb -> [martyr]"), "cast slay -> [martyr]")) == []


def test_a_target_that_has_changed_type_is_illegal():
    entered = played(table(A="hand: [Sniper, Petrify]", B="battlefield: [Cub]"), "cast sniper")
    answered = played(legalplay.apply(entered, "trigger sniper -> [cub]"), "cast petrify -> [cub]")
    assert [check.name for check in legalplay.resolve(answered).checks if not check.passed] == ["target.matches"]


@pytest.mark.parametrize(("first", "second", "total"), [("numb", "boon", 29), ("boon", "numb", 20)])
def test_the_effect_that_resolves_later_wins(first, second, total):
    position = table(A="hand: [Numb, Boon, Slay], battlefield: [Cub]")
    for spell in (first, second, "slay"):
        position = played_out(position, f"cast {spell} -> [cub]")
    assert life(position, "A") == total
