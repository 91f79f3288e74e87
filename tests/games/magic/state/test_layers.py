import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import legalplay
from tests.games.magic.boards import (
    NO_CARDS,
    aura,
    card,
    creature,
    enchantment,
    face,
    instant,
    keywords,
    saved,
    size,
    table,
    two_faced,
)
from tests.stories import count, played

BANNER = enchantment("banner", "Creatures you control get +2/+1.")
WINGS = enchantment("wings", "Creatures you control have flying and haste.")
HUSH = enchantment("hush", "All creatures lose all abilities and have base power and toughness 0/3.")
FLOOD = enchantment("flood", "Nonbasic lands are Islands.")
SPRAWL = card("sprawl", "Land", "Each land is a Forest in addition to its other land types.")
WAKING = enchantment("waking", "All Islands are 2/5 blue Crab creatures that are still lands.")


def test_an_anthem_reaches_only_its_controllers_creatures():
    now = table(BANNER, creature("mine"), theirs=[creature("yours")], hand=[creature("held")])
    assert [size(now, id) for id in ("mine", "yours", "held")] == [(4, 3), (2, 2), (2, 2)]
    assert size(now.move("banner", "graveyard"), "mine") == (2, 2)


def test_boosts_and_counters_apply_after_a_newer_base_size():
    now = table(BANNER, creature("badger", counters={"+1/+1": 2, "-0/-1": 1}), HUSH)
    assert size(now, "badger") == (4, 5)


def test_a_switch_applies_after_a_later_boost():
    spells = [instant("flip", "Switch target creature's power and toughness until end of turn.")]
    spells.append(instant("swell", "Target creature gets +5/+0 until end of turn."))
    now = table(creature("badger", size="1/3"), hand=spells)
    now = played(played(now, "cast flip -> [badger]"), "cast swell -> [badger]")
    assert size(saved(now), "badger") == (3, 6)


def test_the_later_of_a_grant_and_a_loss_wins():
    now = table(creature("badger", "Trample"), WINGS, HUSH)
    assert keywords(now, "badger") == []
    later = saved(now.move("wings", "hand").move("wings", "battlefield"))
    assert keywords(later, "badger") == ["flying", "haste"]
    assert later != now


def test_timestamps_across_players_survive_saving():
    now = table(creature("badger"), hand=[WINGS], theirs=[HUSH]).move("wings", "battlefield")
    assert keywords(saved(now), "badger") == ["flying", "haste"]


def test_a_lord_that_lost_its_abilities_grants_and_boosts_nothing():
    lord = creature("lord", "Other Badgers you control get +1/+1 and have reach.")
    now = table(lord, creature("badger"), aura("gag", "Enchanted creature loses all abilities.", "lord"))
    assert (size(now, "badger"), keywords(now, "badger")) == ((2, 2), [])
    now = now.move("gag", "graveyard")
    assert (size(now, "badger"), keywords(now, "badger")) == ((3, 3), ["reach"])


def test_an_effect_that_has_started_goes_on_after_its_ability_is_lost():
    now = table(creature("mute", "All creatures lose all abilities and have base power and toughness 7/7."))
    assert size(now, "mute") == (7, 7)


def test_losing_abilities_removes_plays():
    now = table(creature("archer", "{T}: This creature deals 2 damage to target player."), hand=[HUSH])
    assert count(now, "archer") == 2
    assert count(now.move("hush", "battlefield"), "archer") == 0


def test_granted_abilities_are_numbered_after_printed_ones():
    lessons = enchantment("lessons", 'Creatures you control have "{T}: You gain 4 life."')
    now = table(lessons, creature("badger", "{T}: You gain 1 life."))
    assert played(now, "activate badger ability=2").describe("A")["life"] == 24


def test_a_land_set_to_a_basic_type_makes_only_that_mana():
    spells = [instant("blue", "You gain 1 life.", "{U}"), instant("red", "You gain 1 life.", "{R}")]
    now = table(card("vent", "Land", "{T}: Add {R}."), hand=[*spells, FLOOD])
    assert (count(now, "blue"), count(now, "red")) == (0, 1)
    now = now.move("flood", "battlefield")
    assert (count(now, "blue"), count(now, "red")) == (1, 0)


@pytest.mark.parametrize("order", [(SPRAWL, FLOOD), (FLOOD, SPRAWL)])
def test_an_effect_waits_for_one_that_would_end_it(order):
    now = table(*order, card("plain", "Basic Land — Plains"))
    assert [now.describe(id)["subtypes"] for id in ("sprawl", "plain")] == [["island"], ["plains"]]


@pytest.mark.parametrize("order", [(WAKING, FLOOD), (FLOOD, WAKING)])
def test_an_effect_waits_for_one_that_changes_what_it_applies_to(order):
    now = table(*order, BANNER, card("vent", "Land"))
    assert (now.describe("vent")["types"], size(now, "vent")) == (["creature", "land"], (4, 6))


def test_a_new_card_type_takes_the_old_subtypes_away():
    now = table(creature("badger"), aura("stone", "Enchanted creature is a colorless artifact.", "badger"))
    badger = now.describe("badger")
    assert [badger[key] for key in ("types", "subtypes", "colors", "power")] == [["artifact"], [], [], None]


def test_a_defined_size_holds_in_every_zone_and_yields_to_effects():
    text = "This creature's power and toughness are each equal to the number of enchantments you control."
    now = table(enchantment("one", ""), hand=[creature("echo", text, "*/*"), HUSH])
    assert size(now, "echo") == (1, 1)
    assert size(now.move("hush", "battlefield").move("echo", "battlefield"), "echo") == (0, 3)


def test_changeling_and_devoid():
    now = table(creature("blob", "Changeling\nDevoid"), enchantment("court", "Moles get +3/+3."))
    assert (size(now, "blob"), now.describe("blob")["colors"]) == ((5, 5), [])


def test_conditions_follow_the_position():
    now = table(creature("sleeper", "As long as this creature is tapped, it gets +0/+4 and has shroud."))
    assert size(now, "sleeper") == (2, 2)
    assert size(now.update("sleeper", tapped=True), "sleeper") == (2, 6)


def test_it_means_each_member_of_a_group():
    yoke = enchantment("yoke", "Each creature you control gets +1/+0 for each time counter on it.")
    now = table(yoke, creature("old", counters={"time": 3}), creature("new"))
    assert [size(now, "old"), size(now, "new")] == [(5, 2), (2, 2)]


def test_a_static_ability_may_work_from_the_graveyard():
    ghost = creature("ghost", "As long as this card is in your graveyard, creatures you control have menace.")
    now = table(creature("badger"), ghost)
    assert (keywords(now, "badger"), keywords(now.move("ghost", "graveyard"), "badger")) == ([], ["menace"])


def test_keyword_counters_and_face_down_permanents():
    now = table(creature("masked", "Flying", "6/6", face_down=True, counters={"lifelink": 1}))
    masked = now.describe("masked")
    assert [masked[key] for key in ("name", "power", "mana_value", "keywords")] == ["", 2, 0, ["lifelink"]]


def test_faces_by_zone():
    split = two_faced("split", "split", face("Ebb", "Instant", cost="{U}"), face("Flow", "Sorcery", cost="{2}{R}"))
    wolf = face("Howler", "Creature — Wolf", size="5/5")
    were = two_faced("were", "transform", face("Miller", "Creature", cost="{3}", size="1/1"), wolf, face="Howler")
    now = table(were, hand=[split])
    assert [now.describe("split")[key] for key in ("mana_value", "colors")] == [4, ["U", "R"]]
    assert [now.describe("were")[key] for key in ("mana_value", "power")] == [3, 5]
    assert now.move("were", "graveyard").describe("were")["name"] == "Miller"


def test_x_counts_toward_mana_value_only_on_the_stack():
    now = table(stack=[instant("surge", "You gain X life.", "{X}{X}{G}", x=3, controller="A")])
    assert now.describe("surge")["mana_value"] == 7
    assert now.move("surge", "graveyard").describe("surge")["mana_value"] == 1


def test_unread_text_casts_doubt_only_on_what_it_could_touch():
    riddle = enchantment("riddle", "Creatures you control get +1/+1 for each sonnet you have recited.")
    spells = [
        instant("cull", "Destroy target creature with power 3 or greater."),
        instant("zap", "Tap target creature."),
    ]
    now = table(riddle, creature("mine"), theirs=[creature("yours", size="4/4")], hand=spells)
    plays = legalplay.plays(now)
    assert set(plays.unknown) == {"cull"}
    assert count(now, "zap") == 2
    assert legalplay.check(now, "cast cull -> [yours]").status == "legal"
    assert now.describe("mine")["unknown"]


CAST = [
    BANNER, WINGS, HUSH, FLOOD, SPRAWL, WAKING, creature("badger", "Hexproof"), card("vent", "Land"),
    creature("lord", "Other creatures get +1/+1 as long as this creature is untapped."),
    card("leash", "Enchantment — Aura", "Enchant creature\nYou control enchanted creature."),
]  # fmt: skip
IDS = st.sampled_from([each["id"] for each in CAST])
EDITS = st.one_of(
    st.tuples(st.just("move"), IDS, st.sampled_from(["battlefield", "graveyard"]), st.sampled_from([None, "A", "B"])),
    st.tuples(st.just("tap"), IDS, st.booleans()),
    st.tuples(st.just("leash"), IDS),
)


def edited(position, verb, id, *rest):
    if verb == "move":
        return position.move(id, *rest)
    if verb == "tap":
        return position.update(id, tapped=rest[0])
    can_attach = id != "leash" and {position.describe(each)["zone"] for each in (id, "leash")} == {"battlefield"}
    return position.update("leash", attached_to=id) if can_attach else position


@settings(max_examples=60)
@given(st.lists(st.tuples(EDITS, st.booleans()), max_size=14))
def test_a_board_reached_by_edits_equals_one_surveyed_afresh(edits):
    now = table(hand=CAST)
    for edit, looked_at in edits:
        now = edited(now, *edit)
        if looked_at:
            now.describe("badger")
    afresh = saved(now)
    assert [now.describe(each["id"]) for each in CAST] == [afresh.describe(each["id"]) for each in CAST]
    tags = [{tag: p.roster.names(mask) for tag, mask in p.board.tags.items() if mask} for p in (now, afresh)]
    assert tags[0] == tags[1]


def test_other_in_a_groups_amount_means_other_than_each_member():
    kinship = enchantment("kinship", "Each creature gets +0/+1 for each other creature that shares a color with it.")
    now = table(kinship, creature("one"), creature("two"), creature("loner", cost="{W}"))
    assert [size(now, id) for id in ("one", "loner")] == [(2, 3), (2, 2)]


def test_a_keyword_that_cannot_be_had_is_not_granted_by_a_later_effect():
    now = table(enchantment("weight", "Creatures can't have or gain flying."), WINGS, creature("badger"))
    assert keywords(now, "badger") == ["haste"]


def test_a_copy_keeps_its_counters_and_leaves_the_originals_behind():
    mirror = instant("mirror", "Target creature becomes a copy of another target creature until end of turn.")
    giant = creature("giant", "Trample", "6/6", counters={"+1/+1": 5})
    now = table(creature("badger", counters={"+1/+1": 1, "flying": 1}), giant, hand=[mirror])
    now = saved(played(now, "cast mirror -> [badger] [giant]"))
    assert (size(now, "badger"), keywords(now, "badger")) == ((7, 7), ["flying", "trample"])


def test_an_animated_land_is_still_a_land_and_one_just_played_is_summoning_sick():
    text = "{T}: Add {G}.\n{0}: This land becomes a 3/1 green Mole creature until end of turn. It's still a land."
    now = table(hand=[card("burrow", "Land", text), instant("green", "You gain 1 life.", "{G}")])
    now = legalplay.apply(now, "land burrow")
    assert count(now, "green") == 1
    now = saved(played(now, "activate burrow"))
    assert (now.describe("burrow")["types"], size(now, "burrow"), count(now, "green")) == (
        ["creature", "land"],
        (3, 1),
        0,
    )


def test_activated_abilities_can_be_shared():
    heir = creature("heir", "This creature has all activated abilities of all creature cards in your graveyard.")
    now = table(heir, graveyard=[creature("archer", "{T}: You gain 3 life.")])
    assert played(now, "activate heir").describe("A")["life"] == 23


def test_a_pair_shares_an_ability_until_one_leaves():
    text = "As long as this creature is paired with another creature, both creatures have reach."
    now = table(creature("bonded", text, paired_with="friend"), creature("friend"))
    assert keywords(now, "friend") == keywords(now, "bonded") == ["reach"]
    assert keywords(saved(now.move("friend", "hand").move("friend", "battlefield")), "bonded") == []


def test_a_choice_that_the_position_does_not_give_is_unknown():
    rally = "Creatures you control of the chosen type get +2/+0."
    assert size(
        table(enchantment("rally", rally, chosen={"creature_type": "badger"}), creature("badger")), "badger"
    ) == (4, 2)
    now = table(enchantment("rally", rally), creature("badger"), theirs=[creature("yours")])
    assert now.describe("badger")["unknown"]
    assert size(now, "yours") == (2, 2)


def test_unread_text_behind_a_false_condition_casts_no_doubt():
    now = table(creature("bard", "As long as this creature is tapped, it gets +1/+1 for each sonnet you have recited."))
    assert size(now, "bard") == (2, 2)
    assert now.update("bard", tapped=True).describe("bard")["unknown"]


@pytest.mark.parametrize("new_home", [None, "graveyard"])
def test_a_saved_position_can_be_edited_to_lose_a_permanent_in_the_timeline(new_home):
    document = table(creature("cub"), enchantment("wings", "Creatures have flying.")).to_dict()
    assert document["timeline"] == ["wings"]
    wings = document["players"]["A"]["battlefield"].pop()
    if new_home:
        document["players"]["A"][new_home] = [wings]
    edited = legalplay.load_position(document, NO_CARDS)
    assert keywords(edited, "cub") == []
    assert "timeline" not in edited.to_dict()


def test_other_in_the_x_of_a_group_goes_by_each_member():
    text = "Each Badger you control gets +X/+0, where X is the number of other Badgers you control."
    assert size(table(enchantment("sett", text), creature("one"), creature("two")), "one") == (3, 2)


def test_enchanted_equipment_is_the_host_and_no_group():
    def hex(id, text, host):
        return card(id, "Enchantment — Aura", f"Enchant Equipment\n{text}", attached_to=host)

    gear = [card(id, "Artifact — Equipment") for id in ("axe", "bow")]
    start = table(*gear, hex("rune", "Enchanted Equipment has shroud.", "axe"), hex("dud", "", "bow"))
    assert [keywords(start, id) for id in ("axe", "bow")] == [["shroud"], []]


def test_a_copy_of_a_multicoloured_creature_survives_saving():
    mimic = creature("mimic", "{0}: ~ becomes a copy of another target creature until end of turn.")
    after = played(table(mimic, creature("model", cost="{W}{G}")), {"source": "mimic", "targets": [["model"]]})
    assert saved(after).describe("mimic")["colors"] == ["W", "G"]
