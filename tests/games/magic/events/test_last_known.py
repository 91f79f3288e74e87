"""Objects that have left: what is known of them, and that they come back as new ones."""

import pytest

import legalplay
from legalplay import agents
from tests.games.magic.happening_cards import (
    Table,
    aimed,
    answering,
    ids,
    life,
    one_by_one,
    played_out,
    resolved,
)
from tests.games.magic.turn.playing import nodes
from tests.stories import count, played, reloaded, zone

table = Table(
    Blade=("Artifact — Equipment", "Equip {0}"),
    Squire="Sacrifice ~: Attach an Equipment that was attached to ~ to target creature.",
    Duelist="{0}: Destroy target creature blocking ~.",
    Jelly="{0}: Put ~ and each creature it's blocking on top of their owners' libraries, then those players shuffle.",
    Blink=("Instant", "Exile target permanent, then return it to the battlefield under its owner's control."),
    Nurse="Whenever another creature dies, you may return that card to the battlefield at the beginning of the next"
    " end step if ~ is still on the battlefield.",
    Wasp="{0}: ~ deals 1 damage to target creature.\nWhenever a creature dealt damage by ~ this turn dies, you gain"
    " 5 life.",
    Dart=("Instant", "~ deals 1 damage to any target.\nStorm"),
    Deny=("Instant", "Counter target spell."),
    Scorch=(
        "Instant",
        "~ deals 3 damage to each creature. Creatures dealt damage this way can't be regenerated this turn.",
    ),
    Silencer="When ~ enters, exile target creature an opponent controls and put a hit counter on that card."
    " You gain 1 life for each card in exile with a hit counter on it.",
    Heron="Mutate {0}",
    Herder="Whenever another nontoken creature you control dies, exile it. Create a token that's a copy of that"
    " creature.",
    Hurl=("Instant", "You may sacrifice a creature. When you do, you gain life equal to that creature's power."),
    Tip=("Instant", "Sacrifice a creature. When you do, you gain life equal to the sacrificed creature's power."),
    Heir=("Enchantment", "Whenever a creature dies, you may pay {0}. When you do, you gain life equal to its power."),
    Wolf="{0}: You may pay {0} and discard a card. If you do, you gain life equal to the discarded card's power.",
    Amulet="Remove all charge counters from ~: You gain that much life.",
    Pyre=(
        "Instant",
        "As an additional cost to cast this spell, sacrifice all creatures you control.\nYou gain life equal to the"
        " total power of the sacrificed creatures.",
    ),
    Monk="Instant spells you control have lifelink.",
    Palm=(
        "Instant",
        "The next time a source of your choice would deal damage to you this turn, prevent that damage."
        " If damage is prevented this way, ~ deals that much damage to that source's controller.",
    ),
    Cook="{0}: You gain 1 life. Activate only if another Bear died under your control this turn.",
    Raise=("Instant", "Return target creature card from your graveyard to the battlefield."),
    Grab=("Instant", "Gain control of target creature until end of turn."),
)


def test_what_was_attached_to_it():
    start = table(A={"battlefield": ["Squire", "Cub", {"card": "Blade", "attached_to": "squire"}]})
    assert played_out(start, aimed("squire", "cub")).describe("blade")["attached_to"] == "cub"


def test_what_was_blocking_it():
    start = table(
        A={"hand": ["Slay"], "battlefield": [{"card": "Duelist", "attacking": "B"}]},
        B={"battlefield": [{"card": "Cub", "blocking": ["duelist"]}]},
        phase="declare_blockers",
    )
    answered = played(legalplay.apply(start, aimed("duelist", "cub")), aimed("slay", "duelist"))
    assert zone(resolved(reloaded(answered, table.cards)), "cub") == "graveyard"


def test_a_source_that_has_left_is_not_moved_along_with_others():
    start = table(
        A={"hand": ["Slay"], "battlefield": [{"card": "Jelly", "blocking": ["cub"]}]},
        B={"battlefield": [{"card": "Cub", "attacking": "A"}]},
        phase="declare_blockers",
        active="B",
        priority="A",
    )
    after = resolved(played(legalplay.apply(start, {"source": "jelly"}), aimed("slay", "jelly")))
    assert (zone(after, "jelly"), zone(after, "cub")) == ("graveyard", "library")


@pytest.mark.parametrize(("then", "fate"), [((), "battlefield"), ((aimed("blink", "nurse"),), "graveyard")])
def test_one_that_has_been_away_is_not_still_there(then, fate):
    start = table(A={"hand": ["Slay", "Blink"], "battlefield": ["Nurse", "Cub"]})
    node = agents.start(one_by_one(start, aimed("slay", "cub"), *then), until="turn")
    while not node.over:
        node = node.after(node.moves[0])
    assert zone(node.position, "cub") == fate


@pytest.mark.parametrize(("then", "total"), [((), 25), ((aimed("blink", "wasp"),), 20)])
def test_a_new_object_has_dealt_no_damage(then, total):
    start = table(A={"hand": ["Slay", "Blink"], "battlefield": ["Wasp", "Ogre"]})
    assert life(one_by_one(start, aimed("wasp", "ogre"), *then, aimed("slay", "ogre")), "A") == total


def test_a_creature_that_died_and_came_back_is_another():
    start = table(A={"hand": ["Slay", "Raise"], "battlefield": ["Cook"]})
    assert count(one_by_one(start, aimed("slay", "cook"), aimed("raise", "cook")), "cook") == 1


def test_a_countered_spell_is_still_copied():
    cast = legalplay.apply(played(table(A={"hand": ["Balm", "Dart", "Deny"]}), "cast balm"), aimed("dart", "B"))
    countered = played(legalplay.apply(cast, legalplay.plays(cast)[0]), aimed("deny", "dart"))
    assert life(played_out(reloaded(countered, table.cards)), "B") == 19


def test_a_spell_that_deals_damage_later_has_the_abilities_that_it_had():
    start = table(A={"hand": ["Palm"], "battlefield": ["Monk"]}, B={"hand": ["Zap"]}, priority="B")
    threatened = legalplay.apply(start, aimed("zap", "A")).to_dict() | {"priority": "A"}
    after = played_out(legalplay.load_position(threatened, table.cards), "cast palm")
    assert (life(after, "A"), life(after, "B")) == (23, 17)


def test_exertion_holds_only_in_the_untap_step_of_the_player_who_exerted():
    libraries = {"library": ["3 Dirt"]}
    start = table(A={"hand": ["Grab"], **libraries}, B={"battlefield": ["Cub"], **libraries})
    exerted = played(start, aimed("grab", "cub")).update("cub", tapped=True, exerted=True)
    assert not next(it.position for it in nodes(exerted) if it.position.active == "B").describe("cub")["tapped"]


def test_a_dead_token_ceases_though_an_effect_of_this_turn_named_it():
    after = one_by_one(table(A={"hand": ["Muster", "Scorch"]}), "cast muster", "cast scorch")
    assert ids(reloaded(after, table.cards), "A", "graveyard") == ["muster", "scorch"]


def test_that_card_is_the_target_that_was_just_exiled():
    after = played_out(table(A={"hand": ["Silencer"]}, B={"battlefield": ["Cub"]}), "cast silencer")
    assert (after.describe("cub")["counters"], life(after, "A")) == ({"hit": 1}, 21)


def test_each_card_of_a_merged_permanent_is_that_card():
    start = table(A={"hand": ["Heron", "Silencer"], "battlefield": ["Cub"]})
    merged = played_out(start, aimed("heron", "cub") | {"alternative": "mutate"}, answering("top"))
    after = played_out(merged.move("cub", "battlefield", controller="B"), "cast silencer")
    assert [after.describe(id)["counters"] for id in ("cub", "heron")] == [{"hit": 1}] * 2


def test_a_merged_permanent_that_died_is_copied_once():
    start = table(A={"hand": ["Heron", "Slay"], "battlefield": ["Cub", "Herder"]})
    after = one_by_one(start, aimed("heron", "cub") | {"alternative": "mutate"}, aimed("slay", "cub"))
    assert (ids(after, "A", "exile"), len(ids(after, "A", "battlefield"))) == (["cub", "heron"], 2)


@pytest.mark.parametrize(
    ("hand", "others", "play"),
    [("Hurl", [], "cast hurl"), ("Tip", [], "cast tip"), ("Slay", ["Heir"], aimed("slay", "cub"))],
)
def test_a_reflexive_ability_reads_a_creature_as_it_last_was(hand, others, play):
    start = table(A={"hand": [hand], "battlefield": [{"card": "Cub", "counters": {"+1/+1": 3}}, *others]})
    assert life(played_out(start, play), "A") == 25


def test_what_an_optional_payment_spent_is_remembered():
    assert life(played_out(table(A={"hand": ["Ogre"], "battlefield": ["Wolf"]}), {"source": "wolf"}), "A") == 24


@pytest.mark.parametrize(("zone", "name"), [("battlefield", "Amulet"), ("hand", "Pyre")])
def test_a_cost_that_was_paid_with_nothing_counts_as_nothing(zone, name):
    paid = legalplay.apply(table(A={zone: [name]}), {"source": name.lower()})
    assert life(resolved(reloaded(paid, table.cards)), "A") == 20
