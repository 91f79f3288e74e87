import pytest

import legalplay
from tests.games.magic.boards import NO_CARDS, card, creature, face, two_faced
from tests.games.magic.declaring import game, instant, lands, listed, sorcery
from tests.games.magic.happening_cards import Table, played_out
from tests.stories import codes, count, played, reloaded, steps, zone

GAIN = "You gain 1 life."
FIRE, ICE = face("Flare", "Instant", GAIN, "{R}"), face("Frost", "Sorcery", "You gain 2 life.", "{U}")


def life(position):
    return position.describe("A")["life"]


@pytest.mark.parametrize(
    ("keyword", "ends_in"),
    [("Flashback {R}", "exile"), ("Jump-start", "exile"), ("Harmonize {R}", "exile"), ("Retrace", "graveyard")],
)
def test_casting_from_the_graveyard(keyword, ends_in):
    name = keyword.split()[0].lower()
    start = game("R", hand=lands("G", "spare"), graveyard=[sorcery("echo", f"{GAIN}\n{keyword}")])
    assert listed(start, "echo", "alternative") == [name]
    cast = legalplay.apply(start, {"source": "echo", "alternative": name})
    assert reloaded(cast, NO_CARDS) == cast
    assert zone(legalplay.resolve(cast).position, "echo") == ends_in
    in_hand = start.move("echo", "hand")
    assert codes(in_hand, {"source": "echo", "alternative": name}) == ["source.zone", "alternative.condition"]


def test_escape_exiles_other_cards():
    ghoul = creature("ghoul", "Escape—{G}, Exile two other cards from your graveyard.")
    assert [count(game("G", graveyard=[ghoul, *lands("G" * n, "old")])) for n in (1, 2)] == [0, 1]


def test_buyback_returns_the_card_only_if_paid():
    start = game("RR", hand=[sorcery("chant", f"Buyback {{1}}\n{GAIN}")])
    assert zone(played(start, {"source": "chant", "additional": {"buyback": 1}}), "chant") == "hand"
    assert zone(played(start, {"source": "chant"}), "chant") == "graveyard"


def test_a_permanent_remembers_its_kicker():
    text = "Kicker {1}\nAs long as ~ was kicked, it has flying."
    start = game("GG", hand=[creature("imp", text)])
    kicked = reloaded(played(start, {"source": "imp", "additional": {"kicker": 1}}), NO_CARDS)
    assert "flying" in kicked.describe("imp")["keywords"]
    assert "flying" not in played(start, {"source": "imp"}).describe("imp")["keywords"]


def test_overload_and_cleave_change_the_text():
    theirs = [creature("small", size="1/1"), creature("large", size="5/5")]
    sweep = sorcery("sweep", "Destroy target creature you don't control.\nOverload {R}")
    after = played(game("R", theirs=theirs, hand=[sweep]), {"source": "sweep", "alternative": "overload"})
    assert {zone(after, "small"), zone(after, "large")} == {"graveyard"}
    cut = sorcery("cut", "Cleave {1}{R}\nDestroy target creature [with power 2 or less].")
    assert (count(game("R", theirs=theirs, hand=[cut])), count(game("RR", theirs=theirs, hand=[cut]))) == (1, 3)


def test_awaken_adds_a_target_land():
    start = game("RR", hand=[sorcery("rouse", f"{GAIN}\nAwaken 3—{{1}}{{R}}")])
    after = played(start, {"source": "rouse", "alternative": "awaken", "targets": [["land1"]]})
    assert (life(after), after.describe("land1")["power"]) == (21, 3)


def test_a_morph_is_cast_without_its_colour_and_turned_up_without_the_stack():
    ban = card("ban", "Enchantment", "Players can't cast green spells.")
    start = game("GGGG", theirs=[ban], hand=[creature("lurker", "Megamorph {G}", "4/4")])
    assert listed(start, "lurker", "alternative") == ["megamorph"]
    hidden = played(start, {"source": "lurker", "alternative": "megamorph"})
    assert hidden.describe("lurker")["power"] == 2
    shown = legalplay.apply(hidden, {"source": "lurker", "action": "special", "alternative": "megamorph"})
    assert (shown.describe("lurker")["power"], count(shown)) == (5, 0)


def test_auras_and_bestowed_creatures_target_what_they_enchant():
    aura = card("vine", "Enchantment — Aura", "Enchant creature you control", "{G}")
    nymph = card("nymph", "Enchantment Creature — Nymph", "Bestow {G}\nEnchanted creature gets +1/+1.", "{5}", "1/1")
    start = game("G", [creature("mine")], [creature("theirs")], hand=[aura, nymph])
    assert (count(start, "vine"), count(start, "nymph")) == (1, 2)
    after = played(start, {"source": "nymph", "alternative": "bestow", "targets": [["mine"]]})
    assert after.describe("mine")["power"] == 3


def test_dash_gives_haste_and_a_later_return():
    start = game("GG", hand=[creature("raider", "Dash {G}")])
    dashed = played(start, {"source": "raider", "alternative": "dash"})
    assert "haste" in dashed.describe("raider")["keywords"]
    assert dashed.to_dict()["delayed"]
    assert "haste" not in played(start, {"source": "raider"}).describe("raider")["keywords"]


def test_a_prototype_is_smaller():
    golem = card("golem", "Artifact Creature — Golem", "Prototype {G} — 1/2", "{7}", "7/7")
    after = played(game("G", hand=[golem]), {"source": "golem", "alternative": "prototype"})
    assert after.describe("golem")["toughness"] == 2


@pytest.mark.parametrize(("keyword", "fact"), [("Surge", "spells_cast"), ("Prowl", "combat_damage_by:badger")])
def test_an_alternative_that_needs_an_earlier_event(keyword, fact):
    hand, play = [creature("late", f"{keyword} {{G}}", cost="{5}")], {"source": "late", "alternative": keyword.lower()}
    assert steps(game("G", hand=hand), play) == {"alternative"}
    assert count(game("G", hand=hand, this_turn={fact: 1})) == 1


def test_madness_is_offered_only_after_a_discard():
    mill = card("mill", "Artifact", "Discard a card: You gain 1 life.")
    start = game("G", [mill], hand=[creature("fiend", "Madness {G}", cost="{5}")], phase="end")
    assert steps(start, {"source": "fiend", "alternative": "madness"}) == {"alternative"}
    waiting = legalplay.apply(start, {"source": "mill"})
    assert zone(played(waiting, legalplay.plays(waiting)[0]), "fiend") == "stack"


@pytest.mark.parametrize("keyword", ["Foretell {R}", "Plot {1}{R}"])
def test_a_card_set_aside_is_cast_only_on_a_later_turn(keyword):
    name = keyword.split()[0].lower()
    start = game("RRR", hand=[sorcery("omen", f"{GAIN}\n{keyword}", "{6}")])
    aside = legalplay.apply(start, {"source": "omen", "action": "special", "alternative": name})
    assert (zone(aside, "omen"), count(aside)) == ("exile", 0)
    assert listed(aside.update("omen", exiled_this_turn=False), "omen", "alternative") == [name]


def test_suspend_needs_the_cards_own_timing():
    hand = [sorcery("comet", f"{GAIN}\nSuspend 3—{{R}}", "{6}")]
    assert count(game("R", hand=hand, phase="end")) == 0
    after = legalplay.apply(game("R", hand=hand), {"source": "comet", "alternative": "suspend"})
    assert after.describe("comet")["counters"] == {"time": 3}


def test_each_half_of_a_split_card_has_its_own_timing_and_cost():
    hand = [two_faced("both", "split", FIRE, ICE)]
    assert listed(game("RU", hand=hand), "both", "face") == ["Flare", "Frost"]
    assert listed(game("RU", hand=hand, phase="end"), "both", "face") == ["Flare"]
    assert life(played(game("U", hand=hand), {"source": "both", "face": "Frost"})) == 22


def test_fuse_and_aftermath():
    fused = two_faced("both", "split", *[half | {"text": half["text"] + "\nFuse"} for half in (FIRE, ICE)])
    assert life(played(game("RU", hand=[fused]), {"source": "both", "alternative": "fuse"})) == 23
    later = two_faced("both", "split", FIRE, ICE | {"text": f"Aftermath\n{GAIN}"})
    assert listed(game("RU", hand=[later]), "both", "face") == ["Flare"]
    dead = game("RU", graveyard=[later])
    assert listed(dead, "both", "face") == ["Frost"]
    assert zone(played(dead, {"source": "both", "face": "Frost"}), "both") == "exile"


def test_after_an_adventure_only_the_creature_may_be_cast():
    knight = face("Knight", "Creature — Knight", cost="{R}", size="2/2")
    start = game("RR", hand=[two_faced("tale", "adventure", knight, FIRE | {"type": "Instant — Adventure"})])
    after = reloaded(played(start, {"source": "tale", "face": "Flare"}), NO_CARDS)
    assert (zone(after, "tale"), listed(after, "tale", "face")) == ("exile", ["Knight"])


def test_a_modal_back_face_may_be_played_but_a_transforming_one_needs_disturb():
    modal = game("R", hand=[two_faced("way", "modal_dfc", FIRE, face("Ford", "Land — Island"))])
    assert listed(modal, "way", "action") == ["cast", "land"]
    assert legalplay.apply(modal, {"source": "way", "face": "Ford"}).describe("way")["name"] == "Ford"
    faces = face("Monk", "Creature", "Disturb {R}", "{R}", "1/1"), face("Ghost", "Creature", size="3/3")
    start = game("R", hand=[two_faced("monk", "transform", *faces)])
    assert listed(start, "monk", "face") == ["Monk"]
    after = played(start.move("monk", "graveyard"), {"source": "monk", "alternative": "disturb"})
    assert after.describe("monk")["power"] == 3


def test_a_room_opens_one_door_at_a_time():
    doors = [face(name, "Enchantment — Room", "{0}: You gain 1 life.", "{R}") for name in ("Attic", "Cellar")]
    one = played(game("RR", hand=[two_faced("house", "split", *doors)]), {"source": "house", "face": "Cellar"})
    assert listed(one, "house", "action") == ["activate", "special"]
    both = legalplay.apply(one, {"source": "house", "action": "special", "face": "Attic", "alternative": "unlock"})
    assert listed(both, "house", "ability") == [1, 2]
    assert life(played(both, {"source": "house", "ability": 2})) == 21


def test_a_spliced_card_adds_its_text_and_stays_in_the_hand():
    arcane = card("ray", "Instant — Arcane", GAIN, "{R}")
    start = game("RR", hand=[arcane, instant("rider", "Target player loses 2 life.\nSplice onto Arcane {R}")])
    assert legalplay.plays(start, source="ray").count == 3
    after = played(start, {"source": "ray", "additional": {"splice": 1}, "targets": [["B"]]})
    assert (after.describe("A")["life"], after.describe("B")["life"], zone(after, "rider")) == (21, 18, "hand")


def test_how_another_creature_was_cast_is_kept_for_an_ability_that_asks():
    watcher = creature("watcher", "Whenever another creature you control enters, if it was kicked, you gain 1 life.")
    start = game("GG", [watcher], hand=[creature("imp", "Kicker {1}")])
    kicked, plain = (played(start, {"source": "imp", "additional": paid}) for paid in ({"kicker": 1}, {}))
    assert (legalplay.plays(kicked).count, legalplay.plays(plain).count) == (1, 0)


def test_a_gift_is_given_first_and_widens_the_effect():
    text = "Gift a card\nYou gain 1 life. If the gift was promised, tap target creature."
    start = game("R", theirs=[creature("foe")], hand=[instant("treat", text)], B={"library": lands("U", "deep")})
    after = played(start, {"source": "treat", "additional": {"gift": 1}, "targets": [["foe"]]})
    assert (count(start), zone(after, "deep1"), after.describe("foe")["tapped"]) == (2, "hand", True)


def test_an_impending_creature_is_not_yet_a_creature():
    lord = card("lord", "Enchantment Creature — Avatar", "Impending 2—{G}", "{6}", "5/5")
    now = played(game("G", hand=[lord]), {"source": "lord", "alternative": "impending"}).describe("lord")
    assert (now["types"], now["counters"]) == (["enchantment"], {"time": 2})


def test_a_sneak_needs_an_unblocked_attacker_in_the_blockers_step():
    keys = {"mine": [creature("scout", attacking="B")], "hand": [sorcery("ruse", f"Sneak {{R}}\n{GAIN}", "{5}")]}
    assert count(game("R", phase="end_combat", **keys)) == 0
    after = played(game("R", phase="declare_blockers", **keys), {"source": "ruse", "alternative": "sneak"})
    assert zone(after, "scout") == "hand"


def test_rebound_exiles_only_a_spell_cast_from_the_hand():
    card = sorcery("echo", f"{GAIN}\nRebound\nRetrace")
    assert zone(played(game("R", hand=[card]), {"source": "echo"}), "echo") == "exile"
    again = game("R", hand=lands("G", "spare"), graveyard=[card])
    assert zone(played(again, {"source": "echo", "alternative": "retrace"}), "echo") == "graveyard"


def test_a_stack_entry_from_a_file_equals_the_one_that_was_cast():
    echo = sorcery("echo", f"{GAIN}\nFlashback {{0}}")
    cast = legalplay.apply(game(graveyard=[echo]), {"source": "echo", "alternative": "flashback"})
    history = cast.to_dict()["players"]["A"]["this_turn"]
    assert game(stack=[echo | {"controller": "A", "alternative": "flashback"}], this_turn=history) == cast


def test_a_creature_sneaks_in_tapped_and_attacking():
    hand = [creature("ninja", "Sneak {R}", cost="{5}")]
    start = game("R", [creature("scout", attacking="B")], hand=hand, phase="declare_blockers")
    now = played(start, {"source": "ninja", "alternative": "sneak"}).describe("ninja")
    assert (now["tapped"], now["attacking"]) == (True, "B")


def test_flash_for_creature_cards_does_not_reach_an_adventure():
    mage = creature("mage", "Creature cards you own that aren't on the battlefield have flash.")
    knight = face("Knight", "Creature — Knight", cost="{R}", size="2/2")
    tale = two_faced("tale", "adventure", knight, ICE | {"type": "Sorcery — Adventure"})
    assert listed(game("RU", [mage], hand=[tale], phase="end"), "tale", "face") == ["Knight"]


@pytest.mark.parametrize(
    ("text", "count"),
    [("Replicate {1}\n" * 4, 15), ("Replicate {1}\nConvoke\n", 4), ("Multikicker {G/P}\n", 11)],
)
def test_how_often_costs_that_repeat_can_be_paid(text, count):
    table = Table(Echo=("Sorcery", text + "You gain 1 life."))
    now = table(A="hand: [Echo], battlefield: [2 Dirt, Cub], library: [60 Dirt]")
    assert legalplay.plays(now, "echo").count == count


@pytest.mark.parametrize(("paid", "more"), [({}, 0), ({"@": 1}, 1), ({"@ 2": 1}, 1), ({"@": 1, "@ 2": 2}, 3)], ids=str)
@pytest.mark.parametrize(
    ("keyword", "card", "granting"),
    [
        ("replicate", ("Sorcery", f"Replicate {{0}}\nReplicate {{1}}\n{GAIN}"), ""),
        ("replicate", ("Sorcery", f"Replicate {{1}}\n{GAIN}"), "Sorcery spells you cast have replicate {1}."),
        ("squad", f"Squad {{1}}\nSquad {{1}}\nWhen ~ enters, {GAIN.lower()}", ""),
    ],
)
def test_each_instance_of_a_keyword_triggers_on_its_own_payment(keyword, card, granting, paid, more):
    now = Table(Echo=card, Tutor=granting)(A="hand: [Echo], battlefield: [3 Dirt, Tutor]")
    additional = {name.replace("@", keyword): times for name, times in paid.items()}
    assert life(played_out(now, {"source": "echo", "additional": additional})) == 21 + more
