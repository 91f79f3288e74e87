"""Where an object stands in the order of this turn's events, and what has become of it since earlier ones."""

from collections.abc import Callable

from msgspec.structs import replace

from ......model.amounts import ZERO, Amount, Stat
from ......model.conditions import Compare, Condition
from ......model.context import Context
from ......model.errors import NotUnderstoodError
from ......model.expressions import walk
from ......model.filters import Belonging, Bound, Filter, Not, Tagged, This, You, all_of, any_of
from ....effects.counters import PaidOnEntering
from ....language.nouns import BATTLEFIELD, PLAYERS, SPELLS, Description, Placeholder
from ....language.tags import STATE_SUMMONING_SICK
from ....state.abilities.trigger_conditions import COMBAT_DAMAGE, OnEvent
from ....state.abilities.watching import Nth, Watched
from ....state.objects.history import ATTACKED, ThisTurn
from ....state.objects.queries import ActivePlayer, Fits, Unmoved
from ....state.schema.keys import DRAWN_THIS_TURN
from ...grammar import GRAMMAR

Rank = tuple[int, Description]

GRAMMAR.add("ranks", "the <ordinal> <description>", lambda n, kind: ((n, kind),))
GRAMMAR.add(
    "ranks", "<ranks> (, | or | , or) the <ordinal> <description>", lambda before, n, kind: (*before, (n, kind))
)
GRAMMAR.table(
    "ranked_deed",
    {
        "(you | you've) cast": (OnEvent("cast", player=You()), ThisTurn("spells_cast", You())),
        "cast": (OnEvent("cast", player=PLAYERS), ThisTurn("spells_cast", PLAYERS)),
        "(you | you've) played": (OnEvent("play_land", player=You()), Stat("lands_played", You())),
    },
)


def _marking(event: OnEvent) -> Watched:
    return Watched(event, f"each time {str(event).removeprefix('when ')}", marks=True)


@GRAMMAR.rule("kind", "<ranks> <ranked_deed> this turn")
def _ranked(ranks: tuple[Rank, ...], deed: tuple[OnEvent, Amount]) -> Filter | None:
    event, total = deed
    if any(isinstance(node, Placeholder | Bound) for node in walk(ranks)):
        return None
    if any((kind.place == SPELLS) != (event.kind == "cast") for _, kind in ranks):
        return None
    watches = [(n, _marking(replace(event, subject=kind.anywhere))) for n, kind in ranks]
    return any_of(*[Nth(watch, n, _marking(event), total) for n, watch in watches])


@GRAMMAR.rule("deed", "(was | were | been) dealt combat damage by ~ this turn")
def _struck_by_it() -> Callable[[Filter], Condition]:
    event = OnEvent("damage", This(), other=You(), needs=(COMBAT_DAMAGE,))
    return lambda who: Compare(Watched(event, "combat damage by this card", who), ">", ZERO)


GRAMMAR.add(
    "described",
    "<described> drawn this turn",
    lambda cards: cards.narrowed(Tagged(f"state:{DRAWN_THIS_TURN}")) if cards.zone == "hand" else None,
)
GRAMMAR.table("state", {"still on the battlefield": all_of(BATTLEFIELD, Unmoved())})
GRAMMAR.table("measure", {"the life paid as (it | ~) entered": PaidOnEntering()})
GRAMMAR.add(
    "quality",
    "<player> (has | have) controlled continuously since the beginning of the turn",
    lambda who: (
        all_of(Belonging("controller", who), Not(Tagged(STATE_SUMMONING_SICK))) if who == ActivePlayer() else None
    ),
)


class _NewlyControlled(Filter, frozen=True):
    """Summoning sickness shows that, but only in the turn of the permanent's controller."""

    def select(self, context: Context, within: int) -> int:
        sick = context.having(STATE_SUMMONING_SICK, within)
        if sick & ~context.having(f"controller:{context.board.state['active']}", sick):
            raise NotUnderstoodError("when a permanent came under the control of a player whose turn it is not")
        return sick

    def __str__(self) -> str:
        return "what has come under its controller's control this turn"


_NEWLY_YOURS = all_of(Belonging("controller", You()), _NewlyControlled())
GRAMMAR.add("statement", "<object> came under your control this turn", lambda it: Fits(it, _NEWLY_YOURS))
GRAMMAR.add(
    "statement",
    "<object> didn't attack or come under your control this turn",
    lambda it: Fits(it, Not(any_of(ATTACKED, _NEWLY_YOURS))),
)
GRAMMAR.add(
    "quality",
    "that <player> controlled since the beginning of the turn",
    lambda who: all_of(Belonging("controller", who), Not(_NewlyControlled())),
)
