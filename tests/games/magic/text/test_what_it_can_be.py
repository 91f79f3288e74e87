"""A pronoun means an object of which its sentence can be true, and "otherwise" covers every case before it."""

import pytest

from ..happening_cards import Table, aimed, life, played_out


@pytest.mark.parametrize(
    "deed",
    [
        "you may sacrifice a land. If you do,",
        "you may discard a card. If you do,",
        "reveal the top card of your library. If it's a land card,",
    ],
)
def test_only_a_permanent_gets_a_bonus(deed):
    table = Table(Glutton=f"When ~ enters, {deed} it gets +3/+0 until end of turn.")
    now = table(A="hand: [Glutton, Zap], battlefield: [Dirt], library: [Dirt]")
    after = played_out(now, "cast glutton", lambda choice: True if True in choice.options else choice.options[0])
    assert after.describe("glutton")["power"] == 5


@pytest.mark.parametrize(("card", "gained"), [("Cub", 1), ("Dirt", 2), ("Mossback", 3), ("Zap", 7)])
def test_otherwise_is_for_none_of_the_cases(card, gained):
    table = Table(
        Mossback=("Land Creature — Bear", ""),
        Sort=(
            "Sorcery",
            "Exile target card from a graveyard. If it was a creature card, you gain 1 life."
            " If it was a land card, you gain 2 life. Otherwise, you gain 7 life.",
        ),
    )
    after = played_out(table(A=f"hand: [Sort], graveyard: [{card}]"), aimed("sort", card.lower()))
    assert life(after, "A") == 20 + gained
