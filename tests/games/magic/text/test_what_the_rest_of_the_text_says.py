"""A phrase takes its meaning from the trigger, the modes or the sentence around it."""

import pytest

import legalplay

from ..happening_cards import Table, aimed, ids, life, one_by_one, played_out, targets_of
from ..turn.playing import nodes
from .test_reach_of_a_phrase import is_read
from .test_which_one_is_meant import cast, eager

ATTACKER = "{card: Ogre, attacking: B}"


def power(position, id):
    return position.describe(id)["power"]


def after_combat(start):
    return next(node.position for node in nodes(start) if node.position.phase == "end_combat")


def test_a_sentence_below_the_modes_comes_after_them():
    text = "Choose one —\n• Exile all creatures.\n• Exile all lands.\nThen create a 1/1 white Soldier creature token."
    now = Table(Trial=("Sorcery", text))(A="hand: [Trial], battlefield: [Cub]")
    after = played_out(now, {"source": "trial", "modes": [1]})
    assert [power(after, id) for id in ids(after, "A", "battlefield")] == [1]


def test_a_search_for_one_of_three_kinds_finds_one():
    text = "Search your library for a land card, a Bear card, or an instant card, put it into your hand, then shuffle."
    assert len(ids(cast(text, "library: [Dirt, Cub, Zap]"), "A", "hand")) == 1


def test_what_is_sacrificed_is_not_the_chosen_one():
    text = "Choose target creature you don't control. You may sacrifice a creature. Exile the chosen creature."
    now = Table(Trial=("Sorcery", text))(A="hand: [Trial], battlefield: [Cub]", B="battlefield: [Ogre]")
    after = played_out(now, aimed("trial", "ogre"), eager)
    assert (ids(after, "A", "graveyard"), ids(after, "B", "exile")) == (["cub", "trial"], ["ogre"])


def test_that_creature_is_not_what_may_have_been_you():
    table = Table(
        Wrath=(
            "Enchantment",
            "Whenever a creature deals damage to you or a creature you control, exile that creature.",
        ),
        Imp="{0}: ~ deals 1 damage to any target.",
    )
    after = played_out(table(A="battlefield: [Wrath, Imp, Cub]"), aimed("imp", "cub"))
    assert ids(after, "A", "exile") == ["imp"]


def test_damage_turned_on_itself_goes_to_its_source():
    table = Table(
        Monk="{0}: The next time target creature would deal damage to ~ this turn,"
        " that creature deals that damage to itself instead.",
        Imp="{0}: ~ deals 2 damage to any target.",
    )
    after = one_by_one(table(A="battlefield: [Monk, Imp]"), aimed("monk", "imp"), aimed("imp", "monk"))
    assert ids(after, "A", "graveyard") == ["imp"]


def test_other_is_other_than_the_events_object_of_that_kind():
    table = Table(
        Sage="Whenever an Elf you control enters, put a +1/+1 counter on it for each other Elf you control.",
        Scout=("Creature — Elf", ""),
        Guide=("Creature — Elf", ""),
    )
    assert power(played_out(table(A="hand: [Scout], battlefield: [Sage, Guide]"), "cast scout"), "scout") == 3


def test_the_defenders_other_creatures_are_other_than_the_blocker():
    text = "Whenever equipped creature deals damage to a creature, tap each other creature defending player controls."
    now = Table(Flail=("Artifact — Equipment", text), Wall=("Creature — Wall", "", {"pt": "0/9"}))(
        phase="declare_blockers",
        A=f"battlefield: [{ATTACKER}, {{card: Flail, attached_to: ogre}}]",
        B="battlefield: [{card: Wall, blocking: [ogre]}, Cub]",
    )
    after = after_combat(now)
    assert [bool(after.describe(id).get("tapped")) for id in ("wall", "cub")] == [False, True]


def test_a_new_token_counts_its_maker_among_the_others():
    text = (
        "When ~ enters, create a 0/0 green Plant creature token."
        " The token enters with X +1/+1 counters on it, where X is the number of other creatures you control."
    )
    after = cast(text, "battlefield: [Ogre]", type="Creature — Bear")
    assert sorted(power(after, id) for id in ids(after, "A", "battlefield")) == [2, 2, 4]


def test_that_opponent_is_the_one_attacked():
    text = (
        "Whenever a player attacks one of your opponents, that attacking player creates"
        " a 1/1 red Goblin creature token that's tapped and attacking that opponent."
    )
    start = Table(Horn=("Enchantment", text))(A="battlefield: [Horn, Ogre]")
    attack = next(node for node in nodes(start) if node.kind == "attack")
    after = after_combat(attack.after(attack.moves[-1]).position)
    assert (life(after, "A"), life(after, "B")) == (20, 15)


def test_a_plain_draw_replaces_the_discard_too():
    text = "Draw a card, then discard a card. If you control a Bear, instead draw two cards."
    assert ids(cast(text, "battlefield: [Cub], library: [Zap, Balm]"), "A", "hand") == ["balm", "zap"]


def test_another_base_size_leaves_the_rest_of_the_change():
    text = (
        "Until end of turn, target land becomes an artifact creature with base power and toughness 2/2."
        " If you control a Bear, it has base power and toughness 5/5 until end of turn instead."
    )
    table = Table(Trial=("Sorcery", text))
    after = played_out(table(A="hand: [Trial, Slay], battlefield: [Cub, Dirt]"), aimed("trial", "dirt"))
    assert (power(after, "dirt"), targets_of(after, "slay")) == (5, ["cub", "dirt"])


def test_sharing_with_each_is_sharing_with_all():
    table = Table(
        Trial=(
            "Sorcery",
            "Exile target creature you don't control that shares a creature type with each creature you control.",
        ),
        Scout=("Creature — Elf", ""),
        Both=("Creature — Elf Bear", ""),
    )
    now = table(A="hand: [Trial], battlefield: [Cub, Scout]", B="battlefield: [Ogre, Both]")
    assert targets_of(now, "trial") == ["both"]


def test_attacking_is_said_of_the_opponents_planeswalkers_too():
    table = Table(
        Trial=(
            "Instant",
            "Creatures attacking your opponents or planeswalkers they control get +1/+0 until end of turn.",
        ),
        Seer=("Planeswalker", "+1: You gain 1 life.", {"loyalty": 3}),
    )
    now = table(
        phase="declare_attackers",
        A=f"hand: [Trial], battlefield: [{ATTACKER}, {{card: Cub, attacking: seer}}]",
        B="battlefield: [Seer]",
    )
    after = played_out(now, "cast trial")
    assert (power(after, "ogre"), power(after, "cub")) == (5, 3)


@pytest.mark.parametrize(
    ("source", "zone", "count"),
    [("an artifact", "battlefield", 1), ("an artifact", "graveyard", 0), ("an artifact source", "graveyard", 1)],
)
def test_an_ability_from_an_artifact_is_from_a_permanent(source, zone, count):
    text = "{0}: You gain 1 life." if zone == "battlefield" else "{0}: Return ~ from your graveyard to your hand."
    table = Table(Trial=("Instant", f"Counter target activated ability from {source}."), Urn=("Artifact", text))
    now = table(A=f"hand: [Trial], {zone}: [Urn]")
    assert len(targets_of(legalplay.apply(now, legalplay.plays(now, "urn")[0]), "trial")) == count


@pytest.mark.parametrize(
    "text",
    [
        "Choose two —\n• Exile all creatures.\n• Exile all lands.\n• Draw a card.\nThen you gain 1 life.",
        "As an additional cost to cast ~, you may discard a card. When you do, you gain 1 life.\nDraw a card.",
        "Reveal the top two cards of your library. For each card, exile that card unless you pay 1 life.",
    ],
)
def test_what_cannot_be_placed_is_unread(text):
    assert not is_read(text)
