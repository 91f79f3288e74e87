"""What "it", "that creature" and "that player" are taken to mean."""

import pytest

import legalplay
from legalplay.games.magic.game import GAME

from ...stories import played, zone
from .boards import card, creature, instant, keywords, size, table


def after(text, *targets):
    start = table(creature("mine", size="3/3"), theirs=[creature("theirs", size="1/5")], hand=[instant("spell", text)])
    return played(start, {"source": "spell", "targets": [[target] for target in targets]})


def life(position):
    return [player["life"] for player in position.to_dict()["players"].values()]


def test_it_is_the_target_and_not_the_spell():
    position = after("~ deals 1 damage to target creature. Tap it.", "theirs")
    assert position.describe("theirs")["tapped"]


def test_its_power_is_that_of_whatever_deals_the_damage():
    text = "Target creature you control deals damage to target creature you don't control equal to its power."
    assert after(text, "mine", "theirs").describe("theirs")["damage"] == 3


def test_it_deals_repeats_the_last_source():
    text = "~ deals 1 damage to target creature. If you control a Badger, it deals 2 damage to each opponent."
    assert life(after(text, "theirs")) == [20, 18]


def test_that_player_can_be_a_controller():
    position = after("Tap target creature an opponent controls. That player loses 2 life.", "theirs")
    assert life(position) == [20, 18]


def test_its_controller_is_remembered_after_it_leaves():
    position = after("Destroy target creature. Its controller gains life equal to its toughness.", "theirs")
    assert (zone(position, "theirs"), life(position)) == ("graveyard", [20, 25])


def test_they_are_the_group_just_acted_on():
    position = after("Untap all creatures you control. They get +1/+1 until end of turn.")
    assert (size(position, "mine"), size(position, "theirs")) == ((4, 4), (1, 5))


def test_it_is_a_token_made_after_the_target_was_named():
    position = after("Tap target creature. Create a 1/1 green Elf creature token. Put a +1/+1 counter on it.", "mine")
    assert size(position, "mine") == (3, 3)


def test_other_in_a_spell_means_other_than_its_target():
    position = after("Tap target creature. ~ deals 1 damage to each other creature.", "theirs")
    assert [position.describe(id)["damage"] for id in ("mine", "theirs")] == [1, 0]


def test_x_is_worked_out_once():
    assert life(after("You gain X life and each opponent loses X life, where X is your life total minus 15.")) == [
        25,
        15,
    ]


def test_another_in_an_ability_means_other_than_its_source():
    start = table(creature("coach", "{0}: Untap another target creature."), creature("pupil"))
    assert set(legalplay.plays(start, "coach").targets) == {"pupil"}


@pytest.mark.parametrize(
    "text",
    [
        "Tap target creature you control and target creature you don't control. Destroy that creature.",
        "Tap target creature you control and target creature you don't control. That player draws a card. Exile it.",
    ],
)
def test_a_doubtful_pronoun_leaves_only_the_effect_unread(text):
    start = table(creature("mine"), theirs=[creature("theirs")], hand=[instant("spell", text)])
    cast = legalplay.apply(start, {"source": "spell", "targets": [["mine"], ["theirs"]]})
    assert legalplay.resolve(cast).outcome == "unknown"


def test_other_in_a_spell_means_other_than_the_group_before():
    text = "Badgers you control get +2/+2 until end of turn. Other creatures get +1/+1 until end of turn."
    position = after(text)
    assert (size(position, "mine"), size(position, "theirs")) == ((5, 5), (2, 6))


def test_the_creature_you_control_is_that_one_of_two_targets():
    text = (
        "Choose target creature you control and target creature you don't control. Tap the creature you don't control."
    )
    position = after(text, "mine", "theirs")
    assert [position.describe(id)["tapped"] for id in ("mine", "theirs")] == [False, True]


def test_it_is_not_what_was_paid_as_a_cost():
    start = table(
        creature("hermit", "Discard a card: ~ gains reach until end of turn. Tap it."), hand=[creature("spare")]
    )
    assert played(start, {"source": "hermit"}).describe("hermit")["tapped"]


def test_they_are_the_tokens_just_made():
    position = after("Tap all creatures. Create two 1/1 red Elf creature tokens. They gain haste until end of turn.")
    hasty = [each["id"] for each in position.to_dict()["players"]["A"]["battlefield"] if keywords(position, each["id"])]
    assert len(hasty) == 2
    assert "mine" not in hasty


def test_one_target_for_each_opponent_is_acted_on():
    assert zone(after("For each opponent, exile target creature that player controls.", "theirs"), "theirs") == "exile"


def test_another_card_is_other_than_the_creature_that_died():
    text = (
        "Whenever a creature you control dies, return another target permanent card from your graveyard to your hand."
    )
    start = table(
        card("pact", "Enchantment", text),
        creature("martyr"),
        hand=[instant("spell", "Destroy all creatures.")],
        graveyard=[creature("elder")],
    )
    assert set(legalplay.plays(played(start, {"source": "spell"})).targets) == {"elder"}


def test_those_creatures_are_the_same_group_when_the_effect_is_replaced():
    text = (
        "Creatures you control get +1/+1 until end of turn."
        " If you control a Badger, those creatures get +3/+3 until end of turn instead."
    )
    assert [size(after(text), id) for id in ("mine", "theirs")] == [(6, 6), (1, 5)]


def test_another_player_is_other_than_the_one_who_set_off_the_trigger():
    text = "Whenever a player casts a spell, another target player draws a card."
    start = table(card("bell", "Enchantment", text), hand=[instant("spell", "You gain 1 life.")])
    assert set(legalplay.plays(legalplay.apply(start, {"source": "spell"})).targets) == {"B"}


def test_it_is_not_a_card_that_was_milled_before_this_card_was_named():
    (mill,) = GAME.clauses(
        table(creature("mole", "{0}: Mill a card and put a mud counter on ~. Tap it.")).pieces[-1].card
    )
    assert mill.unread_effect or mill.meaning[-1].endswith("tap this card")
