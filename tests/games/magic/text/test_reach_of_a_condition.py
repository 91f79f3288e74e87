"""A condition, an option or a subject covers the later words that depend on it, and no others."""

import pytest

import legalplay
from tests.stories import count, zone

from ..happening_cards import Table, aimed, ids, life, played_out


def saying(answer):
    """Answer every offer alike, and otherwise take the most that is allowed."""

    def choose(choice):
        options = list(choice.options)
        if set(map(type, options)) == {bool}:
            return answer
        return max(options, key=lambda each: len(each) if isinstance(each, tuple) else 0)

    return choose


def after(text, answer=True, target=None, a="", b="", **cards):
    now = Table(Trick=("Sorcery", text), **cards)(A=f"hand: [Trick], {a}", B=b)
    return played_out(now, aimed("trick", target) if target else "cast trick", saying(answer))


def test_a_closing_definition_of_x_leaves_each_player_their_own_cards():
    text = (
        "Each player may search their library for up to X creature cards and put them onto the battlefield,"
        " where X is the number of lands they control."
    )
    done = after(text, a="library: [Cub]", b="battlefield: [Dirt], library: [Ogre]")
    assert (ids(done, "A", "battlefield"), ids(done, "B", "battlefield")) == ([], ["dirt", "ogre"])


@pytest.mark.parametrize(
    ("deed", "answer", "plays"),
    [
        ("You may exile target card from your graveyard.", True, 1),
        ("You may exile target card from your graveyard.", False, 0),
        ("Choose target card in your graveyard. Exile it if it's an instant card.", True, 1),
        ("Choose target card in your graveyard. If it's a land card, exile it.", True, 0),
    ],
)
def test_leave_to_play_needs_the_exile(deed, answer, plays):
    done = after(f"{deed} You may cast that card this turn.", answer, "balm", "graveyard: [Balm]")
    assert count(done, "balm") == plays


@pytest.mark.parametrize(("spell", "plays"), [("Cub", 1), ("Mule", 0)])
def test_a_spell_that_is_not_countered_is_not_stolen(spell, plays):
    text = (
        "Counter target creature spell. If that spell is countered this way, exile it instead of putting it into its"
        " owner's graveyard. You may cast that card this turn."
    )
    table = Table(Mule="This spell can't be countered.", Snatch=("Instant", text))
    now = legalplay.apply(table(A=f"hand: [{spell}, Snatch]"), f"cast {spell.lower()}")
    done = played_out(now, aimed("snatch", spell.lower()))
    assert count(done, spell.lower()) == plays


@pytest.mark.parametrize("answer", [True, False])
@pytest.mark.parametrize(
    ("deed", "place"),
    [("return target creature card from your graveyard to the battlefield", "graveyard"),
     ("gain control of target creature", "battlefield")],
)  # fmt: skip
def test_what_follows_a_declined_move_is_not_done(deed, place, answer):
    text = f"You may {deed}. That creature gets +2/+0. Exile it at the beginning of the next end step."
    done = after(text, answer, "cub", f"{place}: [Cub]")
    assert done.describe("cub")["power"] == 2 + 2 * answer
    assert bool(done.to_dict().get("delayed")) == answer


@pytest.mark.parametrize(("card", "is_doomed"), [("Cub", True), ("Zap", False)])
def test_otherwise_covers_what_is_said_of_the_permanent(card, is_doomed):
    text = (
        "Reveal the top card of your library. If it's an instant card, put it into your hand. Otherwise, put it onto"
        " the battlefield. Exile it at the beginning of the next end step."
    )
    assert bool(after(text, a=f"library: [{card}]").to_dict().get("delayed")) == is_doomed


@pytest.mark.parametrize(("kind", "shuffles"), [("Bear", 1), ("Wall", 0)])
def test_a_shuffle_goes_with_its_search(kind, shuffles):
    text = f"Tap target creature. If it's a {kind}, search your library for a land card and exile it. Then shuffle."
    spy = "Whenever you shuffle your library, you gain 1 life."
    assert life(after(text, True, "spy", "battlefield: [Spy], library: [Dirt]", Spy=spy), "A") == 20 + shuffles


@pytest.mark.parametrize(("answer", "place"), [(True, "hand"), (False, "library")])
def test_a_search_for_what_was_chosen_needs_the_choice(answer, place):
    text = (
        "You may pay 1 life. If you do, choose a creature you control. Then search your library for a card with the"
        " same name as the chosen creature, put it into your hand, then shuffle."
    )
    done = after(text, answer, a="battlefield: [Cub], library: [{card: Cub, id: twin}]")
    assert zone(done, "twin") == place


@pytest.mark.parametrize(("lands", "left"), [("", 17), (", Dirt", 20)])
def test_a_payment_of_a_defined_x_is_one_option(lands, left):
    text = "You may pay {X}, where X is the number of creatures you control. If you don't, you lose 3 life."
    assert life(after(text, a=f"battlefield: [Cub{lands}]"), "A") == left


@pytest.mark.parametrize(
    ("card", "answer", "place"), [("Cub", True, "battlefield"), ("Cub", False, "graveyard"), ("Zap", True, "graveyard")]
)
def test_otherwise_covers_declining(card, answer, place):
    text = (
        "Look at the top card of your library. If it's a creature card, you may put it onto the battlefield."
        " Otherwise, put it into your graveyard."
    )
    assert zone(after(text, answer, a=f"library: [{card}]"), card.lower()) == place


def test_they_is_each_player_who_is_dealt_damage():
    text = (
        "Each player mills two cards. ~ deals damage to each player equal to the number of cards they milled this way."
    )
    done = after(text, a="library: [Cub]", b="library: [Ogre, Zap]")
    assert (life(done, "A"), life(done, "B")) == (19, 18)


def test_a_closing_condition_narrows_the_choice():
    text = "Look at the top three cards of your library. You may put one of them into your hand if it's a land card."
    assert ids(after(text, a="library: [Cub, Dirt, Zap]"), "A", "hand") == ["dirt"]


def test_the_condition_of_lasting_leave_is_asked_at_each_play():
    text = "Exile the top card of your library. Until end of turn, you may play that card if you control a Bear."
    now = Table(Trick=("Sorcery", text))(A="hand: [Trick, Cub, Slay], library: [Balm]")
    counts = []
    for play in ("cast trick", "cast cub", aimed("slay", "cub")):
        now = played_out(now, play)
        counts.append(count(now, "balm"))
    assert counts == [0, 1, 0]


def test_a_condition_after_for_each_is_asked_of_each():
    text = "For each creature you control, put a +1/+1 counter on that creature. If it has flying, it gets +2/+0."
    done = after(text, a="battlefield: [Cub, Bat]", Bat="Flying")
    assert [done.describe(id)["power"] for id in ("cub", "bat")] == [3, 5]


@pytest.mark.parametrize("answer", [True, False])
def test_what_comes_between_two_cases_is_of_the_first(answer):
    text = "You may pay 1 life. If you do, you gain 3 life. Then you gain 4 life. If you don't, you lose 5 life."
    assert life(after(text, answer), "A") == (26 if answer else 15)


def test_what_comes_between_the_sides_of_a_flip_is_of_the_first():
    text = "Flip a coin. If you win the flip, you gain 1 life. Then you gain 2 life."
    text += " If you lose the flip, you lose 5 life."
    now = Table(Trick=("Sorcery", text))(A="hand: [Trick]")
    ends = {life(played_out(now, "cast trick", lambda choice, n=n: choice.options[n]), "A") for n in (0, 1)}
    assert ends == {23, 15}


@pytest.mark.parametrize(
    "text",
    [
        "You may pay 1 life. If you do, you gain 3 life. Then sacrifice a land. If you can't, you lose 5 life.",
        "Look at the top card of your library. If it's a Bear card, you may put it onto the battlefield. If it's a"
        " creature card, you may exile it. Otherwise, put it into your hand.",
        "Exile the top card of your library. Until end of turn, you may play that card if ~ is tapped.",
    ],
)
def test_a_doubtful_reach_is_unknown(text):
    now = Table(Trick=("Sorcery", text))(A="hand: [Trick], library: [Cub]")
    assert legalplay.resolve(legalplay.apply(now, "cast trick"), saying(True)).outcome == "unknown"
