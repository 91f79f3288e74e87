"""Where a text has spoken of several objects or players, its later words mean the right one or are left unread."""

import pytest

import legalplay
from legalplay.games.magic import game as magic

from ..happening_cards import Table, aimed, ids, life, played_out


def eager(choice):
    """Agree to everything, and take as much as is offered."""
    options = list(choice.options)
    return True if True in options else max(options, key=lambda it: len(it) if isinstance(it, tuple) else 0)


def cast(text, mine="", theirs="", type="Sorcery", **more):
    now = Table(Trial=(type, text), **more)(
        A=f"hand: [Trial], {mine}".rstrip(", "), **({"B": theirs} if theirs else {})
    )
    return played_out(now, "cast trial", eager)


def test_the_card_that_comes_back_is_the_one_exiled():
    table = Table(
        Gate=(
            "Enchantment",
            "Whenever you discard a card, exile target creature. Return that card to the battlefield.",
        ),
        Spill=("Sorcery", "Discard a card."),
    )
    after = played_out(table(A="hand: [Spill, Ogre], battlefield: [Gate, Cub]"), "cast spill")
    assert ids(after, "A", "battlefield") == ["cub", "gate"]


def test_a_card_put_onto_the_battlefield_is_that_permanent():
    text = (
        "When ~ enters, reveal the top card of your library. If it's a creature card, put it onto the battlefield."
        " That permanent gets +3/+0 until end of turn."
    )
    after = cast(text, "library: [Ogre]", type="Creature — Bear")
    assert [after.describe(id)["power"] for id in ("trial", "ogre")] == [2, 7]


@pytest.mark.parametrize(("chooser", "power"), [(eager, 4), (lambda choice: False, 2)])
def test_it_enters_is_said_of_what_is_entering(chooser, power):
    table = Table(
        Maw="As ~ enters, you may sacrifice any number of lands."
        " If you do, it enters with that many +1/+1 counters on it."
    )
    after = played_out(table(A="hand: [Maw], battlefield: [Dirt, Dirt]"), "cast maw", chooser)
    assert after.describe("maw")["power"] == power


def test_other_tokens_are_not_the_new_one():
    table = Table(
        Captain="When ~ enters, create a 3/3 red Soldier creature token. Then destroy all other Soldier tokens.",
    )
    after = played_out(played_out(table(A="hand: [Muster, Captain]"), "cast muster"), "cast captain")
    assert sorted(after.describe(id)["power"] for id in ids(after, "A", "battlefield")) == [2, 3]


def test_other_cards_in_exile_are_not_the_new_one():
    text = "When ~ enters, exile a card from your graveyard. Then put each other card you own in exile into your hand."
    after = cast(text, "graveyard: [Cub], exile: [Ogre]", type="Creature — Bear")
    assert (ids(after, "A", "exile"), ids(after, "A", "hand")) == (["cub"], ["ogre"])


@pytest.mark.parametrize(
    "text",
    [
        "Whenever a creature deals damage to a player, exile the top card of their library.",
        "Whenever a creature deals damage to an opponent,"
        " its controller exiles the top card of that opponent's library.",
    ],
)
def test_the_library_is_that_of_the_player_spoken_of(text):
    table = Table(Toll=("Enchantment", text), Imp="When ~ enters, it deals 1 damage to each opponent.")
    after = played_out(table(A="hand: [Imp], battlefield: [Toll], library: [Cub]", B="library: [Ogre]"), "cast imp")
    assert (ids(after, "A", "exile"), ids(after, "B", "exile")) == ([], ["ogre"])


def test_their_control_is_not_yours():
    text = "Put target land card from an opponent's graveyard onto the battlefield under their control."
    after = played_out(Table(Gift=("Sorcery", text))(A="hand: [Gift]", B="graveyard: [Dirt]"), aimed("gift", "dirt"))
    assert ids(after, "B", "battlefield") == ["dirt"]


def test_a_card_is_not_compared_with_those_that_it_is_among():
    text = (
        "When ~ enters, reveal the top two cards of your library."
        " Put a card that shares a creature type with it from among them into your hand."
    )
    after = cast(text, "library: [Newt, Cub]", type="Creature — Bear", Newt=("Creature — Salamander", ""))
    assert ids(after, "A", "hand") == ["cub"]


def test_that_permanent_is_each_in_turn():
    table = Table(
        Mirror=(
            "Enchantment",
            "Whenever a creature becomes tapped, put a charge counter on it. Then for each permanent attached to it,"
            " create a token that's a copy of that permanent attached to that creature.",
        ),
        Club=("Artifact — Equipment", "Equipped creature gets +1/+0."),
        Trip=("Instant", "Tap target creature."),
    )
    now = table(A="hand: [Trip], battlefield: [Mirror, Cub, {card: Club, attached_to: cub}]")
    assert played_out(now, aimed("trip", "cub")).describe("cub")["power"] == 4


def test_one_of_them_is_one_that_was_put_there():
    text = (
        "Look at the top two cards of your library. Put a creature card from among them onto the battlefield."
        " Put the rest into your graveyard."
        " When you put one or more creatures onto the battlefield this way, put a +1/+1 counter on one of them."
    )
    assert cast(text, "library: [Dirt, Cub]").describe("cub")["power"] == 3


def test_a_row_of_a_table_takes_only_the_words_of_another():
    text = "Roll a d20.\n1—2 | Tap all creatures.\n3+ | Destroy those creatures."
    now = Table(Gamble=("Sorcery", text))(A="hand: [Gamble], battlefield: [Cub, Dirt]")
    after = played_out(now, "cast gamble", lambda choice: list(choice.options)[-1])
    assert ids(after, "A", "battlefield") == ["dirt"]


def test_a_later_trigger_has_its_own_source_of_damage():
    text = (
        "~ deals 1 damage to each opponent. Create a 1/1 white Bat creature token with lifelink."
        " When it leaves the battlefield, it deals 3 damage to each opponent."
    )
    now = Table(Roost=("Sorcery", text))(A="hand: [Roost, Purge]")
    after = played_out(played_out(now, "cast roost"), "cast purge")
    assert (life(after, "A"), life(after, "B")) == (23, 16)


def test_this_way_can_be_the_way_of_the_event():
    table = Table(
        Urn=("Artifact", "Whenever you discard one or more cards, you gain 2 life for each card discarded this way."),
        Spill=("Sorcery", "Discard your hand."),
    )
    assert life(played_out(table(A="hand: [Spill, Cub, Ogre], battlefield: [Urn]"), "cast spill"), "A") == 24


def test_each_player_has_their_own_chosen_creature():
    text = (
        "For each player, you choose a creature that player controls."
        " Each player sacrifices all creatures they control"
        " that share a creature type with the chosen creature they control."
    )
    table = Table(Cull=("Sorcery", text), Newt=("Creature — Salamander", ""))
    now = table(A="hand: [Cull], battlefield: [Cub]", B="battlefield: [Newt, Ogre]")
    after = played_out(now, "cast cull", lambda choice: ("newt",) if ("newt",) in choice.options else choice.options[0])
    assert (ids(after, "A", "battlefield"), ids(after, "B", "battlefield")) == ([], ["ogre"])


@pytest.mark.parametrize(
    ("text", "is_read"),
    [
        ("Whenever ~ blocks a creature, tap it.", False),
        ("Whenever ~ deals damage to a creature, put a +1/+1 counter on it.", False),
        ("Whenever ~ blocks, tap it.", True),
        ("Whenever ~ blocks a creature, it gets +1/+1 until end of turn.", True),
        (
            "When ~ enters, mill two cards. Put one of them into your hand and the other onto the battlefield."
            " It gains haste.",
            False,
        ),
    ],
)
def test_a_doubtful_pronoun_is_unread(text, is_read):
    (card,) = legalplay.load_cards({"name": "Riddle", "cost": "0", "type": "Creature", "text": text, "pt": "1/1"})
    (clause,) = magic.clauses(card)
    assert bool(clause.unread_effect) != is_read


def test_an_owner_named_before_the_object_is_not_that_player():
    text = "Whenever a player gains life, return to its owner's hand each land that player controls."
    table = Table(Tide=("Enchantment", text), Boon=("Instant", "Each opponent gains 1 life."))
    after = played_out(table(A="hand: [Boon], battlefield: [Tide, Dirt]", B="battlefield: [Dirt]"), "cast boon")
    assert [len(ids(after, player, "hand")) for player in "AB"] == [0, 1]


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Target opponent chooses a creature they control and returns it to its owner's hand. They lose 3 life.", "B"),
        ("Return target creature an opponent controls to its owner's hand. That opponent loses 3 life.", "cub"),
    ],
)
def test_the_owner_of_a_borrowed_creature_is_not_the_opponent(text, target):
    now = Table(Recall=("Sorcery", text))(A="hand: [Recall]", B="battlefield: [{card: Cub, owner: A}]")
    after = played_out(now, aimed("recall", target))
    assert (life(after, "A"), life(after, "B"), ids(after, "A", "hand")) == (20, 17, ["cub"])


def test_each_member_has_its_own_counters():
    text = (
        "Put a dust counter on each creature."
        " Then destroy each creature with power less than or equal to the number of dust counters on it."
    )
    after = cast(text, "battlefield: [Cub, {card: Ogre, counters: {dust: 3}}]")
    assert ids(after, "A", "battlefield") == ["cub"]


def test_no_other_is_other_than_what_set_it_off():
    table = Table(
        Scout="Whenever a creature you control becomes tapped, if no other creatures are tapped, you gain 2 life.",
        Trip=("Instant", "Tap target creature."),
    )
    assert life(played_out(table(A="hand: [Trip], battlefield: [Scout, Cub]"), aimed("trip", "cub")), "A") == 22


def test_what_was_attached_was_attached_to_what_died():
    table = Table(
        Heir="Whenever another creature dies, return any number of Aura cards that were attached to it from your"
        " graveyard to the battlefield attached to ~,"
        " then attach any number of Equipment that were attached to it to ~.",
        Club=("Artifact — Equipment", "Equipped creature gets +1/+0."),
        Halo=("Enchantment — Aura", "Enchant creature\nEnchanted creature gets +4/+0."),
    )
    worn = "{card: Club, attached_to: cub}, {card: Halo, attached_to: cub}"
    after = played_out(table(A=f"hand: [Slay], battlefield: [Heir, Cub, {worn}]"), aimed("slay", "cub"), eager)
    assert after.describe("heir")["power"] == 7


def test_those_are_all_that_each_player_chose():
    text = "Each player chooses a land they control of each basic land type. Destroy those lands."
    lands = {"Fen": ("Land — Swamp", "", {"cost": ""}), "Grove": ("Land — Forest", "", {"cost": ""})}
    after = cast(text, "battlefield: [Fen, Dirt]", "battlefield: [Grove]", **lands)
    assert (ids(after, "A", "battlefield"), ids(after, "B", "battlefield")) == (["dirt"], [])
