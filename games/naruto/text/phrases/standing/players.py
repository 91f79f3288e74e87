"""Statements about what players may and may not do."""

from ......model.amounts import Amount, Count
from ......model.conditions import Compare, Condition, Negation, Where
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Candidate, Filter, Not, all_of
from ....effects.flow import By, If, in_order
from ....language.continuous import NOT_SUCCESSIONS, CostChange, Permission, Prohibition, Protection
from ....language.filters import IN_PLAY, JUTSU, NINJA, OPPONENT, PLAYERS, YOU, Called, Linked, area
from ....language.plays import NextPlay
from ....language.vocabulary import NEXT_TIME, OPPONENT_NEXT_TURN, OWN_NEXT_TURN, SUCCESSIONS, THIS_TURN
from ...binding.placeholders import Continuous, Hole, It, anywhere, has, replaced, theirs, zone_of
from ...grammar import grammar
from ..templates import CARD_PLAYS, OUTER_AREAS, filled, lasting, mark
from ..things.numbers import plain_price
from ..timing.events import moment_of
from .prohibitions import ANY_PLAY

ENTERING = "enter"  # among the actions of an action cost, stands for putting a card in play by an effect

_KEYWORD_PLAYS = {
    **{way: (ANYTHING, (way,)) for way in SUCCESSIONS},
    "ambush": (all_of(Called("ambush"), area("chakra")), ("deploy",)),
}


def played_by(players: Filter, plays: Filter = ANYTHING) -> Filter:
    plays = replaced(plays, Not, lambda spared: Not(anywhere(spared.part)))
    return all_of(anywhere(plays), None if players == PLAYERS else Belonging("controller", players))


grammar.add(
    "player_action",
    "(use | activate) [the] [effect of] (<name> | <keyword>) [effect]",
    lambda name, word: _KEYWORD_PLAYS.get(name or word),
)
grammar.add(
    "player_action", "(play | use) [any] [more | further | additional] <some>", lambda cards: (cards, CARD_PLAYS)
)
grammar.add(
    "player_action",
    "deploy [any] [more | further | additional] <some>",
    lambda cards: (cards, ("deploy", NOT_SUCCESSIONS)),
)
grammar.add("player_action", "(activate | use) [any | the] effect of <some>", lambda cards: (cards, ("activate",)))
grammar.add("player_action", "put (in | into) play [any] <some>", lambda cards: (cards, ("deploy", ENTERING)))
grammar.add("player_action", "put [any] <some> (in | into) play", lambda cards: (cards, ("deploy", ENTERING)))
grammar.table(
    "player_action",
    {
        "(activate | use) [any] [activated] effect": (ANYTHING, ("activate",)),
        "(activate | use) [any] ninja effect": (NINJA, ("activate",)),
        "charge [any] [chakra | card]": (ANYTHING, ("charge",)),
    },
)


@grammar.rule("claim", "<player> cannot <player_action>")
def players_cannot(players: Filter, action_cost: tuple[Filter, tuple[str, ...]]) -> Effect:
    each = (YOU, OPPONENT) if players == PLAYERS and has(action_cost[0], It) else (players,)
    bans = [
        Prohibition(played_by(one, theirs(action_cost[0], one)), tuple(a for a in action_cost[1] if a != ENTERING))
        for one in each
    ]
    marks = [filled(mark("cannot enter play"), ban.objects) for ban in bans if ENTERING in action_cost[1]]
    return in_order(*map(Continuous, bans), *marks)


grammar.add(
    "claim",
    "<player> cannot <player_action> or <player_action>",
    lambda players, one, other: in_order(players_cannot(players, one), players_cannot(players, other)),
)


@grammar.rule("claim", "player with <how_many> <group> cannot <player_action>")
def some_players_cannot(
    bound: tuple[str, Amount], group: Filter, action_cost: tuple[Filter, tuple[str, ...]]
) -> Effect:
    players = Where(Compare(Count(all_of(group, Belonging("controller", Candidate()))), *bound))
    return Continuous(Prohibition(played_by(players, action_cost[0]), action_cost[1]))


@grammar.rule("claim", "you can only (play | use | deploy) <reference> (while | if | when) <condition>")
def only_while(card: Filter, condition: Condition) -> Effect:
    return If(Negation(condition), Continuous(Prohibition(card, CARD_PLAYS)))


grammar.add("claim", "<reference> can only be (played | used | deployed) (while | if | when) <condition>", only_while)
grammar.add(
    "claim",
    "<reference> can only be put (in | into) play (while | if | when) <condition>",
    lambda card, condition: If(Negation(condition), players_cannot(PLAYERS, (card, ("deploy", ENTERING)))),
)
grammar.add(
    "claim",
    "<reference> can only be (played | used) <window>",
    lambda card, window: only_while(card, moment_of(window)),
)
grammar.add(
    "claim",
    "you can play <this_card> [during your turn] even if you have already played (a | another) mission "
    "[card] [[during] (this | that) turn]",
    lambda card: Continuous(Permission(card, "turn limit")),
)
grammar.add(
    "claim",
    "<player> can charge [chakra | card] during the exchange of jutsu",
    lambda players: Continuous(Permission(played_by(players), "charge in battle")),
)
grammar.add(
    "claim",
    "<player> can (play | deploy) ({1} <group> | <some>) from (your | their) <zone> [as (though | if) (it | they) "
    "was in your hand]",
    lambda players, one, group, cards, zone: (
        None
        if zone == "hand"
        else Continuous(
            Permission(
                NextPlay(played_by(players, all_of(group, area(zone)))) if one else played_by(players, cards), zone
            )
        )
    ),
)
grammar.add(
    "claim",
    "<whose> maximum hand size is {reduced | increased} by <figure>",
    lambda players, way, size: filled(mark(f"hand size {way} by {size}"), players),
)
grammar.add(
    "claim", "<player> play with (their | your) hand revealed", lambda players: filled(mark("hand revealed"), players)
)
grammar.add(
    "claim",
    "<whose> turn marker is considered [to be] both odd and even",
    lambda players: filled(in_order(mark("odd turn marker"), mark("even turn marker")), players),
)


@grammar.rule("statement", "<claim> [<duration>]")
def claimed(claim: Effect, during: str | None) -> Effect | None:
    return lasting(claim, NEXT_TIME if has(claim, NextPlay) and during in (None, THIS_TURN) else during)


grammar.add(
    "claim",
    "<player> can (play | deploy) <some> without pay (its | their | the) {hand cost | jutsu cost | cost}",
    lambda players, cards, cost: (
        None
        if zone_of(cards) in OUTER_AREAS or has(cards, It) or (cost == "cost" and JUTSU not in walk(cards))
        else Continuous(
            Permission(played_by(players, cards), cost)
            if cost == "hand cost"
            else CostChange(played_by(players, cards), "to")
        )
    ),
)
grammar.add(
    "claim",
    "[you can] ignore [the] sacrifice [cost] (on | for | of) <some>",
    lambda cards: Continuous(Permission(played_by(YOU, cards), "sacrifice")),
)
grammar.add(
    "claim",
    "deploy <some> do not count (toward | against) the 1 ninja [card] per turn (restriction | rule | limit)",
    lambda cards: Continuous(Permission(anywhere(cards), "uncounted")),
)
grammar.add(
    "claim",
    "you can play <reference> as though it was in your hand",
    lambda card: in_order(*(Continuous(Permission(card, zone)) for zone in OUTER_AREAS)),
)


grammar.add(
    "claim",
    "the only jutsu card <reference> can use is <some>",
    lambda ninja, jutsus: Continuous(
        Prohibition(all_of(JUTSU, Linked("user", ninja), Not(anywhere(jutsus))), ("jutsu",))
    ),
)


grammar.table(
    "barred",
    {"draw [any] card": mark("cannot draw"), "win [or get] [any] battle reward": mark("cannot win battle rewards")},
)
grammar.add("claim", "<player> cannot <barred>", lambda players, ban: filled(ban, players))
grammar.add(
    "clause",
    "<player> <actions> and cannot <barred> [<duration>]",
    lambda players, actions, ban, during: (
        (barred := lasting(filled(ban, players), during)) and in_order(By(players, actions), barred)
    ),
)


@grammar.rule("claim", "<player> cannot (move | return) [any] <some> to their <zone> [or [to] [their] <zone>]")
def cannot_move(players: Filter, cards: Filter, zone: str, other: str | None) -> Effect | None:
    own = [(theirs(cards, one), Belonging("controller", one)) for one in _each_of(players)]
    zones = [zone, other] if other else [zone]
    protection = [Protection(objects, f"moved to {to}", plays) for objects, plays in own for to in zones]
    return None if "village" in zones else in_order(*map(Continuous, protection))


grammar.add(
    "player_action",
    "(deploy | put [in play]) [any] <some> [in play] (by | due to | with | using) [the effect of] (<name> | <keyword>)",
    lambda cards, name, word: (
        (all_of(anywhere(cards), area("chakra")), ("deploy",)) if (name or word) == "ambush" else None
    ),
)
grammar.add("claim", "<player> have no maximum hand size", lambda players: filled(mark("has no hand limit"), players))
grammar.add(
    "claim",
    "<player> play with the top card of (their | your) deck (revealed | face up)",
    lambda players: filled(mark("top card revealed"), players),
)


grammar.table(
    "deed",
    {
        "draw [[any] card]": ("drawing",),
        "exchange [any] card": ("exchanging",),
        "(move | advance) (their | your) turn marker": ("moving the Turn Marker",),
        "search for [any] card": ("searching",),
        "(win | get | win or get) [any] battle reward": ("rewards",),
        "search (their | your) deck [for [any] card] | search for [any] card (in | from) (their | your) deck": (
            "searching",
        ),
    },
)
grammar.add("deed", "<deed> or <deed>", lambda one, other: one + other)


def _each_of(players: Filter) -> tuple[Filter, ...]:
    return (YOU, OPPONENT) if players == PLAYERS else (players,)


@grammar.rule("claim", "<player> cannot <deed> [(by | due to | with | through) <plays>]")
def barred_from(players: Filter, deeds: tuple[str, ...], plays: Filter | None) -> Effect:
    causes = [
        ANYTHING if plays is None else ANY_PLAY if plays == ANYTHING else theirs(plays, one)
        for one in _each_of(players)
    ]
    return in_order(
        *(
            Continuous(Protection(one, deed, cause))
            for one, cause in zip(_each_of(players), causes, strict=True)
            for deed in deeds
        )
    )


grammar.add("handling", "discard [any] <some>", lambda cards: (cards, "moved to discard"))
grammar.add("handling", "heal [any] <some>", lambda cards: (cards, "healed"))
grammar.add("handling", "negate [any] <some>", lambda cards: (cards, "negated"))
grammar.add("handling", "remove [any] <some> from [the] game", lambda cards: (cards, "moved to removed"))
grammar.add("handling", "give [any] damage to <some>", lambda cards: (cards, "damaged"))


@grammar.rule("claim", "<player> cannot <handling> (by | due to | with | through) <plays>")
def cannot_handle(players: Filter, handling: tuple[Filter, str], plays: Filter) -> Effect:
    return in_order(
        *(
            Continuous(Protection(theirs(handling[0], one), handling[1], played_by(one, theirs(plays, one))))
            for one in _each_of(players)
        )
    )


grammar.same("entrants", "put (in | into) play [any] <some>", "put [any] <some> (in | into) play")


@grammar.rule("claim", "<player> cannot <entrants> (except | other than) by (deployment | deploy (them | it))")
def only_deploy(players: Filter, cards: Filter) -> Effect:
    cards = all_of(played_by(players, cards), Not(IN_PLAY))
    return in_order(Continuous(Prohibition(cards, SUCCESSIONS)), filled(mark("can only be deployed"), cards))


grammar.add(
    "claim",
    "<player> cannot <entrants> (by | due to | with | using) [the effect of] (<name> | <keyword>)",
    lambda players, cards, name, word: (
        Continuous(Prohibition(played_by(players, cards), (name or word,))) if (name or word) in SUCCESSIONS else None
    ),
)
grammar.add(
    "claim",
    "<player> must (pay | discard) <figure> (additional | more | extra) [<any_symbol>] chakra",
    lambda _, count, symbol: (price := plain_price(count, symbol)) and Continuous(CostChange(Hole(), "more", price)),
)


grammar.add(
    "claim",
    "<player> cannot draw [[any] card] during (their | your | the) start phase",
    lambda players: Continuous(Protection(players, "drawing", PLAYERS)),
)
grammar.add(
    "claim",
    "<player> cannot {win | lose} the game (due to | by) battle reward",
    lambda players, verb: filled(
        mark("cannot win by rewards"), players if verb == "win" or players == PLAYERS else all_of(PLAYERS, Not(players))
    ),
)
grammar.add(
    "claim",
    "<player> cannot <player_action> during (their | your) next mission phase",
    lambda players, ban: (
        lasting(players_cannot(players, ban), {YOU: OWN_NEXT_TURN, OPPONENT: OPPONENT_NEXT_TURN}[players])
        if players in (YOU, OPPONENT) and ban[1] in (("deploy", NOT_SUCCESSIONS), ("charge",))
        else None
    ),
)
