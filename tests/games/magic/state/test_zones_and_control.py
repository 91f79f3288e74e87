import pytest

import legalplay
from tests.games.magic.boards import aura, card, creature, enchantment, face, instant, keywords, saved, size, table
from tests.stories import played

SWELL = instant("swell", "Creatures you control get +1/+2 and gain reach until end of turn.")
BORROW = instant("borrow", "Gain control of target creature until end of turn.")
LEASH = aura("leash", "You control enchanted creature.", "badger")
SAGE = {"id": "sage", "card": {"name": "Sage", "faces": [face("Sage", "Planeswalker", loyalty="4")]}}


def controller(position, id):
    return position.describe(id)["controller"]


def test_a_temporary_effect_keeps_to_the_objects_it_began_with():
    now = saved(played(table(creature("first"), hand=[SWELL, creature("late")]), "cast swell"))
    now = now.move("late", "battlefield")
    assert (size(now, "first"), keywords(now, "first"), size(now, "late")) == ((3, 4), ["reach"], (2, 2))
    assert size(now.move("first", "exile").move("first", "battlefield"), "first") == (2, 2)


def test_a_temporary_effect_is_plain_data():
    now = played(table(creature("first"), hand=[SWELL]), "cast swell")
    effect = {"objects": ["first"], "until": "end_of_turn", "power": 1, "toughness": 2, "gains": ["reach"]}
    assert now.to_dict()["timeline"] == [effect]


def test_an_amount_is_fixed_on_resolution():
    tally = instant("tally", "Target creature gets +1/+1 until end of turn for each creature you control.")
    now = played(table(creature("one"), creature("two"), hand=[tally]), "cast tally -> [one]")
    assert size(now.move("two", "graveyard"), "one") == (4, 4)


def test_an_aura_gives_control_only_while_it_stays():
    now = saved(table(LEASH, theirs=[creature("badger")]))
    assert "badger" in [each["id"] for each in now.to_dict()["players"]["A"]["battlefield"]]
    assert controller(now.move("leash", "graveyard"), "badger") == "B"
    assert controller(now.move("leash", "battlefield", "B"), "badger") == "B"


def test_a_file_may_list_a_stolen_creature_under_the_thief():
    now = table(LEASH, creature("badger", owner="B"))
    assert not now.describe("badger")["summoning_sick"]
    assert controller(now.move("leash", "graveyard"), "badger") == "B"


def test_the_latest_control_effect_wins_and_brings_summoning_sickness():
    now = table(creature("badger"), theirs=[LEASH], hand=[BORROW])
    now = saved(played(now, "cast borrow -> [badger]"))
    assert (controller(now, "badger"), now.describe("badger")["summoning_sick"]) == ("A", True)


def test_a_borrowed_card_goes_to_its_owners_graveyard():
    now = played(table(theirs=[creature("badger")], hand=[BORROW]), "cast borrow -> [badger]")
    assert controller(saved(now.move("badger", "graveyard")), "badger") == "B"


def test_moving_makes_a_new_object():
    now = table(creature("badger", tapped=True, damage=1, counters={"+1/+1": 1}), aura("cloak", "", "badger"))
    back = saved(now.move("badger", "exile").move("badger", "battlefield"))
    assert [back.describe("badger")[key] for key in ("tapped", "damage", "counters")] == [False, 0, {}]
    assert back.describe("badger")["summoning_sick"]
    assert back.describe("cloak")["attached_to"] is None


def test_a_planeswalker_has_its_printed_loyalty_unless_told_otherwise():
    assert table(SAGE).describe("sage")["counters"] == {"loyalty": 4}
    assert table(hand=[SAGE]).move("sage", "battlefield").describe("sage")["counters"] == {"loyalty": 4}
    assert saved(table(SAGE).update("sage", counters={"loyalty": 0})).describe("sage")["counters"] == {}


def test_an_attacker_stays_blocked_when_its_blocker_leaves():
    trip = instant("trip", "Tap target blocked creature.")
    now = table(creature("raider", attacking="B"), theirs=[creature("wall", blocking=["raider"])], hand=[trip])
    assert set(legalplay.plays(saved(now.move("wall", "hand")), "trip").targets) == {"raider"}


def test_edits_that_undo_each_other_give_an_equal_position():
    now = table(creature("one"), creature("two"), enchantment("wings", "Creatures you control have flying."))
    assert now.update("one", tapped=True).update("one", tapped=False) == now
    back = now.move("one", "hand").move("one", "battlefield").update("one", summoning_sick=False)
    assert (back, hash(back)) == (now, hash(now))
    assert now.move("wings", "hand").move("wings", "battlefield") == now
    assert table(rules="current") == table() != table(rules="classic")


def test_the_order_of_boosts_does_not_count_but_that_of_base_sizes_does():
    def both_orders(first, second):
        now = table(creature("badger"), hand=[instant("one", first), instant("two", second)])
        return [
            played(played(now, f"cast {a} -> [badger]"), f"cast {b} -> [badger]")
            for a, b in (["one", "two"], ["two", "one"])
        ]

    one, other = both_orders(*[f"Target creature gets +{n}/+0 until end of turn." for n in (1, 2)])
    assert one == other
    one, other = both_orders(
        *[f"Target creature has base power and toughness {n}/9 until end of turn." for n in (1, 2)]
    )
    assert one != other


def test_graveyard_order_counts_only_when_a_card_reads_it():
    dead = [creature("one"), creature("two")]
    assert table(graveyard=dead) == table(graveyard=dead[::-1])
    digger = card("digger", "Artifact", "{T}: Exile the top card of your graveyard.")
    assert table(digger, graveyard=dead) != table(digger, graveyard=dead[::-1])


def test_an_entry_from_a_file_equals_one_that_was_cast():
    zap = instant("zap", "Tap target creature.")
    cast = legalplay.apply(table(creature("badger"), hand=[zap]), "cast zap -> [badger]")
    given = table(creature("badger"), stack=[zap | {"controller": "A", "targets": [["badger"]]}])
    assert given.pieces[-1].state == cast.pieces[cast.roster.index["zap"]].state


def test_every_fault_of_the_stack_is_reported():
    stack = [
        instant("zap", "Tap target creature.", targets=[["badger"], ["A"]]),
        instant("plain", "You gain 1 life.", modes=[2]),
    ]
    with pytest.raises(legalplay.InputError) as caught:
        table(creature("badger"), stack=stack)
    assert [fault.partition(":")[0] for fault in caught.value.faults] == ["zap.targets", "plain.modes"]


@pytest.mark.parametrize(
    ("keys", "cause"), [({"attached_to": "badger"}, "attached to itself"), ({"face": "Badgr"}, "did you mean 'Badger'")]
)
def test_impossible_keys_are_refused(keys, cause):
    with pytest.raises(legalplay.InputError, match=cause):
        table(creature("badger", **keys))
    with pytest.raises(legalplay.InputError, match=cause):
        table(creature("badger")).update("badger", **keys)
