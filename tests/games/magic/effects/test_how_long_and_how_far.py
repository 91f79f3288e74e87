"""How long an effect lasts, what it reaches, and when its choices and numbers are settled."""

import pytest

from ..boards import card, creature, enchantment, instant, keywords
from ..happening_cards import Table, ids, life, listed, one_by_one, played_out, targets_of
from ..turn.combat.fighting import fought
from ..turn.playing import game, reach

LIBRARY = "library: [Dirt, Dirt, Dirt]"


def test_a_leading_duration_covers_the_clauses_after_a_rule():
    text = "Until your next turn, players can't gain life and creatures you control gain reach."
    now = played_out(game(creature("ox"), hand=[instant("lull", text)]), "cast lull")
    assert [keywords(reach(now, turn, "main1"), "ox") for turn in (4, 5)] == [["reach"], []]


def test_a_boost_given_instead_lasts_as_long_as_the_first():
    text = "Target creature gets +1/+1 until end of turn. That creature gets +3/+3 instead if you control a Badger."
    now = played_out(game(creature("ox"), hand=[instant("urge", text)]), {"source": "urge", "targets": [["ox"]]})
    assert [each.describe("ox")["power"] for each in (now, reach(now, 4, "main1"))] == [5, 2]


def test_a_way_of_entering_lasts_as_long_as_its_sentence_says():
    text = (
        "Until end of turn, players can't gain life,"
        " and each creature you control enters with an additional +1/+1 counter on it."
    )
    table = Table(Boon=("Instant", text))
    now = table.saved(played_out(table(A=f"hand: [Boon, Cub], battlefield: [Ogre], {LIBRARY}", B=LIBRARY), "cast boon"))
    soon, late = (played_out(each, "cast cub") for each in (now, table.reach(now, now.turn + 2, "main1")))
    assert [soon.describe("cub")["power"], soon.describe("ogre")["power"], late.describe("cub")["power"]] == [3, 4, 2]


def test_a_rule_of_targeting_covers_what_arrives_later_until_it_ends():
    table = Table(Mist=("Instant", "Creatures you control can't be the targets of spells this turn."))
    start = table(A=f"hand: [Mist, Cub, Slay], {LIBRARY}", B=f"battlefield: [Ogre], {LIBRARY}")
    now = table.saved(one_by_one(start, "cast mist", "cast cub"))
    assert targets_of(now, "slay") == ["ogre"]
    assert targets_of(table.reach(now, now.turn + 2, "main1"), "slay") == ["cub", "ogre"]


def test_hexproof_is_lifted_from_what_gains_it_later():
    table = Table(
        Lamp=(
            "Instant",
            "Until end of turn, your opponents and permanents your opponents control with hexproof can be the targets"
            " of spells and abilities you control as though they didn't have hexproof.",
        ),
        Fog=("Instant", "All creatures gain hexproof until end of turn."),
    )
    start = table(A="hand: [Lamp, Fog, Slay]", B="battlefield: [Ogre]")
    assert targets_of(played_out(start, "cast fog"), "slay") == []
    assert targets_of(table.saved(one_by_one(start, "cast lamp", "cast fog")), "slay") == ["ogre"]


@pytest.mark.parametrize(("counters", "castable"), [(1, False), (2, True)])
def test_the_discount_on_the_next_spell_is_counted_on_resolution(counters, castable):
    text = (
        "Remove all counters from target creature."
        " The next creature spell you cast this turn costs {2} less to cast for each counter removed this way."
    )
    hand = [instant("sap", text), creature("elk", cost="{4}")]
    now = played_out(
        game(creature("ox", counters={"+1/+1": counters}), hand=hand), {"source": "sap", "targets": [["ox"]]}
    )
    assert bool(listed(now)) == castable


@pytest.mark.parametrize(("answer", "hand"), [(True, ["cub"]), (False, [])])
def test_a_postponed_option_is_decided_when_its_step_comes(answer, hand):
    text = "Whenever a Badger dies, you may return that card to your hand at the beginning of the next end step."
    start = game(enchantment("urn", text), creature("cub"), hand=[instant("doom", "Destroy all creatures.")])
    now = played_out(start, "cast doom", lambda choice: pytest.fail(f"asked too soon: {choice}"))
    assert ids(reach(now, 4, "upkeep", may=answer), "A", "hand") == hand


@pytest.mark.parametrize("when", ["", " this turn"])
@pytest.mark.parametrize(("owner", "zone"), [("A", "exile"), ("B", "graveyard")])
def test_only_your_own_spell_would_be_put_into_your_graveyard(when, owner, zone):
    text = (
        f"You may cast target instant card from a graveyard{when}."
        " If that spell would be put into your graveyard, exile it instead."
    )
    sides = {"A": {"hand": ["Echo"]}, "B": {}}
    sides[owner]["graveyard"] = ["Balm"]
    start = Table(Echo=("Sorcery", text))(**sides)
    now = played_out(
        start, {"source": "echo", "targets": [["balm"]]}, lambda choice: next(filter(None, choice.options))
    )
    now = played_out(now, "cast balm") if when else now
    assert life(now, "A") == 22
    assert "balm" in ids(now, owner, zone)


@pytest.mark.parametrize(("entered", "gain"), [(True, 3), (False, 0)])
def test_a_cost_paid_this_turn_is_not_one_paid_earlier(entered, gain):
    text = "Surge {0}\n{0}: If this creature's surge cost was paid this turn, you gain 3 life."
    start = game(hand=[creature("imp", text, cost="{5}"), instant("peek", "Scry 1.")])
    now = one_by_one(start, "cast peek", {"source": "imp", "alternative": "surge"})
    now = now if entered else reach(now, 5, "main1")
    assert life(played_out(now, "activate imp"), "A") == 20 + gain


@pytest.mark.parametrize("whom", ["", " that player"])
def test_a_tapped_token_that_is_attacking_is_tapped(whom):
    text = f"Whenever ~ attacks a player, create a tapped 1/1 red Imp creature token that's attacking{whom}."
    after = fought(game(creature("ox", text)), "attack ox -> B")
    assert [each.get("tapped") for each in after.to_dict()["players"]["A"]["battlefield"]] == [True, True]
    assert life(after, "B") == 17


def test_attacking_with_one_thing_and_or_another_triggers_once():
    text = "Whenever you attack with ~ and/or a Wolf, you gain 1 life."
    start = game(creature("ox", text), card("wolf", "Creature — Wolf", size="1/1"))
    assert life(fought(start, "attack ox -> B, wolf -> B"), "A") == 21


def test_they_who_attack_are_the_player_spoken_of():
    text = "Enchant player\nWhen you attack enchanted player or when they attack you, you gain 5 life."
    pact = card("pact", "Enchantment — Aura", text, attached_to="A")
    after = fought(game(creature("ox"), creature("elk"), theirs=[pact]), "attack ox -> B, elk -> B")
    assert life(after, "B") == 21
