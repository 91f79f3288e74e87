"""The untap step: untapping, phasing, and day and night."""

import legalplay

from ....stories import played, zone
from ..boards import aura, card, creature, enchantment, face, instant, saved, size, two_faced
from .playing import artifact, first_choice, game, land, life, reach, tapped


def wolf(**keys):
    front = face("Shepherd", "Creature — Human", "Defender\nDaybound", "{0}", "1/1")
    return two_faced(
        "wolf", "transform", front, face("Howler", "Creature — Wolf", "Defender\nNightbound", size="4/4"), **keys
    )


def test_only_the_active_player_untaps():
    start = game(land("mine", tapped=True), theirs=[land("theirs", tapped=True)])
    assert tapped(reach(start, 4, "upkeep"), "mine", "theirs") == ["mine"]


def test_what_is_exerted_or_frozen_misses_one_untap_step():
    frost = instant("frost", "Tap target land. It doesn't untap during its controller's next untap step.")
    start = played(game(land("one"), land("two", tapped=True, exerted=True), hand=[frost]), "cast frost -> [one]")
    assert tapped(reach(start, 5, "upkeep"), "one", "two") == ["one", "two"]
    assert tapped(reach(start, 7, "upkeep"), "one", "two") == []


def test_holding_all_of_a_kind_also_holds_those_that_arrive_later():
    lull = instant("lull", "Lands you control don't untap during your next untap step.")
    dig = instant("dig", "Create a tapped 1/1 green Forest Dryad land creature token.")
    start = game(land("one", tapped=True), creature("brock", "Defender", tapped=True), hand=[lull, dig])
    start = played(played(start, "cast lull"), "cast dig")
    [dryad] = [piece.id for piece in start.pieces if "token" in piece.state]
    assert tapped(reach(start, 5, "upkeep"), "one", "brock", dryad) == ["one", dryad]
    assert tapped(reach(start, 7, "upkeep"), "one", dryad) == []


def test_a_static_ability_holds_a_permanent_for_as_long_as_it_stays():
    start = game(
        creature("brock", "Defender", tapped=True),
        aura("chain", "Enchanted creature doesn't untap during its controller's untap step.", "brock"),
    )
    assert tapped(reach(start, 7, "upkeep"), "brock")
    assert not tapped(reach(start.move("chain", "graveyard"), 5, "upkeep"), "brock")


def test_a_stun_counter_is_removed_in_place_of_untapping():
    after = reach(game(land("grove", tapped=True, counters={"stun": 1})), 5, "upkeep").describe("grove")
    assert (after["tapped"], after["counters"]) == (True, {})


def test_a_player_may_leave_a_permanent_tapped_if_it_says_so():
    start = game(artifact("vise", "You may choose not to untap this artifact during your untap step.", tapped=True))
    assert tapped(reach(start, 5, "upkeep", untap=()), "vise")
    assert not tapped(reach(start, 5, "upkeep", untap=("vise",)), "vise")


def test_a_limit_on_untapping_is_the_players_choice():
    orb = enchantment("orb", "Players can't untap more than one land during their untap steps.")
    start = game(orb, land("one", tapped=True), land("two", tapped=True), artifact("urn", tapped=True))
    assert list(first_choice(start, "untap").moves) == [("one",), ("two",)]
    assert tapped(reach(start, 5, "upkeep", untap=("two",)), "one", "two", "urn") == ["one"]


def test_two_limits_on_untapping_hold_together():
    orb = enchantment(
        "orb",
        "Players can't untap more than one land during their untap steps.\n"
        "Players can't untap more than one artifact during their untap steps.",
    )
    start = game(
        orb, land("one", tapped=True), artifact("urn", tapped=True), card("both", "Artifact Land", tapped=True)
    )
    assert set(first_choice(start, "untap").moves) == {("one", "urn"), ("both",)}


def test_a_permanent_can_untap_in_the_turns_of_others():
    muse = enchantment("muse", "Untap all lands you control during each other player's untap step.")
    assert not tapped(reach(game(muse, land("grove", tapped=True)), 4, "upkeep"), "grove")


def test_what_untapping_triggers_waits_for_the_upkeep():
    urn = artifact("urn", "Whenever this artifact becomes untapped, you gain 1 life.", tapped=True)
    assert life(reach(game(urn), 5, "upkeep"), "A") == 21


def test_summoning_sickness_ends_even_if_the_untap_step_is_skipped():
    start = game(
        enchantment("still", "Players skip their untap steps."), land("grove", tapped=True, summoning_sick=True)
    )
    after = reach(start, 5, "upkeep").describe("grove")
    assert (after["tapped"], after["summoning_sick"]) == (True, False)


def test_a_phased_out_permanent_and_its_aura_are_gone_until_its_controller_untaps():
    hand = [instant("fade", "Target creature phases out."), instant("doom", "Destroy target creature.")]
    brock = creature("brock", "Defender\nAt the beginning of each upkeep, you gain 1 life.")
    start = game(brock, theirs=[aura("might", "Enchanted creature gets +1/+1.", "brock")], hand=hand)
    away = reach(played(start, "cast fade -> [brock]"), 4, "main1").with_priority("A")
    assert (zone(away, "might"), life(away, "A"), legalplay.plays(away, "doom").count) == ("battlefield", 20, 0)
    back = reach(away, 5, "draw")
    assert (size(back, "brock"), life(back, "A")) == ((3, 3), 21)


def test_a_permanent_with_phasing_is_there_every_other_turn():
    start = game(artifact("urn", "Phasing"))
    assert ["phased_out" in reach(start, turn, "upkeep").describe("urn") for turn in (5, 6, 7, 9)] == [
        True,
        True,
        False,
        True,
    ]


def test_a_daybound_permanent_starts_the_day_and_turns_with_the_night():
    start = saved(played(game(hand=[wolf()]), "cast wolf"))
    assert start.to_dict()["time_of_day"] == "day"
    assert size(reach(start, 4, "upkeep"), "wolf") == (1, 1)
    assert size(reach(start, 5, "upkeep"), "wolf") == (4, 4)


def test_two_spells_bring_the_day_back():
    hand = [instant(id, "You gain 1 life.") for id in ("one", "two")]
    watcher = enchantment("watcher", "Whenever day becomes night or night becomes day, you gain 10 life.")
    start = played(played(game(wolf(face="Howler"), watcher, hand=hand, time_of_day="night"), "cast one"), "cast two")
    after = reach(start, 4, "upkeep")
    assert (size(after, "wolf"), life(after, "A")) == ((1, 1), 32)


def test_a_daybound_card_enters_transformed_at_night_and_no_effect_transforms_it():
    start = played(game(hand=[wolf(), instant("flip", "Transform target creature.")], time_of_day="night"), "cast wolf")
    assert size(played(start, "cast flip -> [wolf]"), "wolf") == (4, 4)


def test_phasing_out_and_in_trigger():
    urn = artifact("urn", "Phasing\nWhenever ~ phases out, you gain 1 life.\nWhenever ~ phases in, you gain 10 life.")
    assert [life(reach(game(urn), turn, "draw"), "A") for turn in (5, 7)] == [21, 31]
