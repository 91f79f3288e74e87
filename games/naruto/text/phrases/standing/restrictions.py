"""Further things that cards and players may not do, must pay for, or may do besides."""

from ......model.amounts import ONE, Amount
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import Filter, Not, all_of
from ....effects.flow import in_order
from ....language.battles import FixedTeams
from ....language.continuous import CostChange, Permission, Prohibition, Protection
from ....language.filters import JUTSU, OPPONENT, PLAYERS, YOU, YOURS, Called
from ....language.vocabulary import OPPONENT_NEXT_TURN, OWN_NEXT_TURN, SUCCESSIONS
from ...binding.placeholders import Continuous, Delayed, Event, anywhere
from ...grammar import grammar
from ..templates import HOLE
from ..things.numbers import plain_price
from .players import ENTERING, played_by, players_cannot

grammar.table("harms", {"leave play": ("removed",)})
grammar.table("participle", {"moved (to | into) (another | a different | any other) team": "moved to another Team"})
grammar.table(
    "prohibited",
    {"(activate | use) (its | their | any) [activated] effect": Continuous(Prohibition(HOLE, ("activate",)))},
)
grammar.add(
    "claim",
    "<aspect_of> cannot be (activated | used)",
    lambda aspect: Continuous(Prohibition(aspect[1], ("activate",))) if aspect[0] == "text" else None,
)
grammar.add(
    "predicate",
    "can only be put (in | into) play (by | due to | with) [the effect of] [the | a] (<name> | <title>) [jutsu | "
    "mission | ninja] [card | effect]",
    lambda name, title: (
        None
        if name in (*SUCCESSIONS, "ambush")
        else in_order(
            Continuous(Prohibition(HOLE, ("deploy",))),
            Continuous(Protection(HOLE, "put in play", Not(title or Called(name)))),
        )
    ),
)
grammar.add(
    "predicate",
    "(can only be put (in | into) play | cannot be put (in | into) play (except | other than)) (by | due to | with) "
    "((its | their) own effect | <plays>)",
    lambda plays: (
        None
        if any(Called(way) in walk(plays) for way in (*SUCCESSIONS, "ambush"))
        else in_order(
            Continuous(Prohibition(HOLE, ("deploy",))),
            Continuous(Protection(HOLE, "put in play", Not(plays or HOLE))),
        )
    ),
    fallback=True,
)
grammar.add(
    "claim",
    "<playables> cannot be put (in | into) play from <place>",
    lambda cards, place: players_cannot(PLAYERS, (all_of(anywhere(cards), place), ("deploy", ENTERING))),
)
grammar.add(
    "predicate",
    "can be (played | used | deployed) even (when | if | while) it is in your <zone>",
    lambda zone: Continuous(Permission(all_of(HOLE, YOURS), zone)),
)


@grammar.rule(
    "claim",
    "<player> must (pay | discard) (<figure> (additional | more | extra) | a additional <figure>) [<any_symbol>] "
    "chakra "
    "[in order] to (use | play) <some>",
)
def surcharge(
    players: Filter, count: Amount | None, also: Amount | None, symbol: str | None, plays: Filter
) -> Effect | None:
    price = plain_price(count or also or ONE, symbol)
    return Continuous(CostChange(played_by(players, plays), "more", price)) if price and JUTSU in walk(plays) else None


grammar.add(
    "claim",
    "<player> cannot draw [a | any] card (at the (beginning | start) | during the start phase) of (their | your) "
    "next turn",
    lambda players: (
        Continuous(Protection(players, "drawing", PLAYERS), {YOU: OWN_NEXT_TURN, OPPONENT: OPPONENT_NEXT_TURN}[players])
        if players in (YOU, OPPONENT)
        else Delayed(Event(("starts the next turn",), players), Continuous(Protection(players, "drawing", PLAYERS)))
    ),
)
grammar.add(
    "claim", "<player> cannot (organize | reorganize) [any] team", lambda players: Continuous(FixedTeams(players))
)
