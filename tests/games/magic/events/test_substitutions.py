"""Replacement effects that follow instructions, extra triggers, and effects on spells that are yet to be cast."""

import legalplay
from tests.games.magic.happening_cards import Table, ids, life, played_out, waiting
from tests.stories import played, zone

table = Table(
    Study=("Instant", "Draw a card."),
    Greed=("Enchantment", "If you would draw a card, instead you draw two cards and you lose 1 life."),
    Swap=("Instant", "The next time you would draw a card this turn, you gain 5 life instead."),
    Reaper=("Creature — Bear", "If a creature an opponent controls would die, instead exile it and you gain 2 life."),
    Wisp="If damage would be dealt to ~, prevent that damage. Put a +1/+1 counter on ~ for each 1 damage prevented"
    " this way.",
    Ward=(
        "Instant",
        "Prevent all damage that would be dealt to you this turn."
        " You gain life equal to the damage prevented this way.",
    ),
    Mirror=("Instant", "All damage that would be dealt to you this turn is dealt to target creature instead."),
    Nest=(
        "Enchantment",
        "If one or more tokens would be created under your control,"
        " those tokens plus that many 1/1 green Bird creature tokens are created instead.",
    ),
    Drum=(
        "Artifact",
        "If a creature dying causes a triggered ability of a permanent you control to trigger,"
        " that ability triggers an additional time.",
    ),
    Crow="Whenever another creature dies, you gain 1 life.\nWhenever you cast an instant spell, you gain 1 life.",
    Shrine=("Land", "{T}: Add {C}. When that mana is spent to cast a creature spell, you gain 4 life."),
    Forge=(
        "Land",
        "{T}: Add {C}. If that mana is spent on a creature spell, it enters with an additional +1/+1 counter on it.",
    ),
    Calf=("Creature — Ox", "", {"cost": "1"}),
    Rebate=("Instant", "The next creature spell you cast this turn costs {1} less to cast."),
    Keeper="Whenever you cast an instant spell, exile that card instead of putting it into your graveyard as it"
    " resolves. If you do, you gain 7 life.",
    Toll=("Land", "As ~ enters, you may pay 2 life. If you don't, it enters tapped."),
    Comet=("Enchantment", "Cycling {X}\nWhen you cycle ~, you gain X life."),
    Bet=("Instant", "You may pay {X}. If you do, you gain X life."),
    Hold=("Instant", "Gain control of target creature for as long as it remains tapped."),
    Wake=("Instant", "Untap target creature."),
)


def aimed(source, target):
    return {"source": source, "targets": [[target]]}


def test_a_replacement_does_not_apply_to_what_it_does_itself():
    after = played_out(table(A={"hand": ["Study"], "battlefield": ["2 Greed"], "library": ["9 Cub"]}), "cast study")
    assert (len(ids(after, "A", "hand")), life(after, "A")) == (4, 17)


def test_a_replacement_for_the_next_time_applies_once():
    after = played_out(table(A={"hand": ["Swap", "2 Study"], "library": ["Cub"]}), "cast swap")
    after = played_out(played_out(after, "cast study"), "cast study-2")
    assert (ids(after, "A", "hand"), life(after, "A")) == (["cub"], 25)


def test_a_replacement_applies_to_all_that_dies_with_its_source():
    after = played_out(
        table(A={"hand": ["Purge"], "battlefield": ["Reaper"]}, B={"battlefield": ["2 Cub"]}), "cast purge"
    )
    assert (ids(after, "B", "exile"), life(after, "A")) == (["cub", "cub-2"], 24)


def test_prevention_can_have_a_sequel():
    after = played_out(table(A={"hand": ["Zap"], "battlefield": ["Wisp"]}), aimed("zap", "wisp"))
    assert after.describe("wisp")["power"] == 5
    assert life(played_out(played_out(table(A={"hand": ["Zap", "Ward"]}), "cast ward"), aimed("zap", "A")), "A") == 23


def test_the_player_chooses_between_two_like_redirections():
    start = table(A={"hand": ["2 Mirror", "Zap"], "battlefield": ["2 Ogre"]})
    start = played_out(played_out(start, aimed("mirror", "ogre")), aimed("mirror-2", "ogre-2"))
    ends = legalplay.outcomes(legalplay.apply(start, aimed("zap", "A")))
    assert sorted(end.position.describe("ogre")["damage"] for end in ends) == [0, 3]


def test_more_tokens_can_be_added():
    after = played_out(table(A={"hand": ["Muster"], "battlefield": ["Nest"]}), "cast muster")
    assert len(ids(after, "A", "battlefield")) == 5


def test_only_what_a_cause_triggers_is_repeated():
    start = legalplay.apply(table(A={"hand": ["Slay"], "battlefield": ["Drum", "Crow", "Cub"]}), aimed("slay", "cub"))
    assert (waiting(start), life(played_out(start), "A")) == (["crow"], 23)


def test_mana_can_do_something_as_it_is_spent():
    assert life(played_out(table(A={"hand": ["Calf"], "battlefield": ["Shrine"]}), "cast calf"), "A") == 24
    assert played_out(table(A={"hand": ["Calf"], "battlefield": ["Forge"]}), "cast calf").describe("calf")["power"] == 3


def test_an_effect_on_the_next_spell_is_used_up():
    after = played_out(played_out(table(A={"hand": ["Rebate", "2 Calf"]}), "cast rebate"), "cast calf")
    assert legalplay.check(after, "cast calf-2").status == "illegal"


def test_a_spell_can_be_sent_elsewhere_as_it_resolves():
    after = played_out(table(A={"hand": ["Balm"], "battlefield": ["Keeper"]}), "cast balm")
    assert (zone(after, "balm"), life(after, "A")) == ("exile", 29)


def test_by_default_nobody_pays_the_last_of_their_life():
    lives = [life(legalplay.apply(table(A={"hand": ["Toll"], "life": n}), "land toll"), "A") for n in (3, 2)]
    assert lives == [1, 2]


def test_the_x_of_a_cycling_cost_reaches_the_trigger():
    start = table(A={"hand": ["Comet"], "battlefield": ["3 Dirt"], "library": ["Cub"]})
    assert life(played_out(start, {"source": "comet", "action": "activate", "x": 3}), "A") == 23


def test_an_x_can_be_chosen_on_resolution():
    assert life(played(table(A={"hand": ["Bet"], "battlefield": ["2 Dirt"]}), "cast bet"), "A") == 22


def test_an_effect_can_last_while_a_condition_holds():
    start = table(A={"hand": ["Hold", "Wake"]}, B={"battlefield": [{"card": "Cub", "tapped": True}]})
    held = played_out(start, aimed("hold", "cub"))
    assert [each.describe("cub")["controller"] for each in (held, played_out(held, aimed("wake", "cub")))] == ["A", "B"]
