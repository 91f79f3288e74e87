"""How many plays a turn allows, and which plays count."""

from ......model.amounts import ONE, ZERO, Amount, Count, Number, Stat
from ......model.conditions import Compare, Exists, Where
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Candidate, Filter, Not, Tagged, all_of
from ....effects.cards import JoinTeam, Move
from ....effects.choosing import Pick
from ....effects.entering import AsDeployment, OnTerms
from ....effects.flow import If, in_order, steps_of
from ....language.continuous import NOT_SUCCESSIONS, Permission, Prohibition
from ....language.facts import InPhase, Is
from ....language.filters import (
    IN_PLAY,
    JUTSU,
    NINJA,
    ON_CHAIN,
    PLAYERS,
    THIS,
    YOU,
    YOURS,
    Called,
    Happened,
    Linked,
    Sharing,
    area,
)
from ....language.plays import PlayedAlready
from ....language.vocabulary import NEXT_TIME, THIS_TURN
from ....state.keys import CLIENTS_DEPLOYED, JUTSUS_PLAYED, MISSIONS_PLAYED, NINJAS_DEPLOYED
from ...amending.riders import Rider, once_a_turn
from ...binding.placeholders import (
    Continuous,
    DefaultArea,
    It,
    anywhere,
    described,
    has,
    is_this,
    located,
    swapped,
    theirs,
    zone_of,
)
from ...grammar import grammar
from ..standing.players import played_by, players_cannot
from ..templates import CARD_PLAYS, HOLE, filled, mark, on_terms
from .waivers import Waiver, kind_of, next_of, waived

_COUNTS = {"mission": MISSIONS_PLAYED, "ninja": NINJAS_DEPLOYED, "client": CLIENTS_DEPLOYED, "jutsu": JUTSUS_PLAYED}
_MOST_EXTRA = 9

grammar.table(
    "per_turn",
    {
        "(per | each | a | every | (during | in) (a | each | a single | any)) turn": "any",
        "(during | in | per) [the | each | a] exchange of jutsu | (during | in | per) [each] mission phase": "any",
        "(during | on | in) each of their turn | during their [own] turn": "own",
        "(during | in | per) their mission phase": "own",
        "(during | on | in) each of your turn | (during | in | per) [each of] your mission phase": "yours",
    },
)
grammar.table(
    "turn_limit",
    {
        "[the | your] 1 (ninja | mission | client) [card] (per | a | for the) turn [restriction | rule | limit]": True,
        "(a | your) [normal | 1] [ninja] deployment [limit] [(for | of) (the | this) turn | per turn]": True,
        "(the | your) (limit | restriction | rule) of [deploy | playing] 1 (ninja | mission | client) [card] (per "
        "| a) turn": True,
        "your (ninja | mission) [card] for (the | this) turn | the (deployment | mission) limit": True,
    },
)
grammar.same("uncounted", "(is not (included | counted) | do not count) (in | toward | against | as) <turn_limit>")
grammar.same(
    "uses_deployment",
    "(is (included | counted) | count) (in | toward | against | as) <turn_limit>",
    "is considered to be [part of] <turn_limit>",
)
grammar.add("predicate", "<uncounted>", lambda _: Continuous(Permission(HOLE, "uncounted")))
grammar.add(
    "claim",
    "(deploy | playing | using) <playables> <uncounted>",
    lambda cards, _: waived(cards, (Permission(HOLE, "uncounted"),)),
)
grammar.table("that_entry", {"this [effect | deployment] | (that | the) ninja [card] | it": True})
grammar.add("sentence", "<that_entry> <uncounted>", lambda *_: Rider(lambda before: on_terms(before, ())))
grammar.add("sentence", "<that_entry> <uses_deployment>", lambda *_: Rider(_as_deployment))


def _as_deployment(effect: Effect) -> Effect | None:
    entries = [node for node in walk(effect) if isinstance(node, Move | JoinTeam) and on_terms(node, ())]
    if entries[1:] and steps_of(effect) == tuple(entries) and all(has(one, It) for one in entries[1:]):
        return AsDeployment(effect)  # it is the same card each time
    if len(entries) != 1 or any(isinstance(node, Pick) and node.most != ONE for node in walk(entries[0])):
        return None
    cards = entries[0].objects
    if has(cards, DefaultArea) or is_this(described(cards)):
        return None  # it would be a Ninja that is in play already
    whole = next((node for node in walk(effect) if isinstance(node, OnTerms)), entries[0])
    return swapped(effect, whole, AsDeployment(whole))


_SOME_TURNS = ("own", "yours")


def _having_played(players: Filter, kind: str, comparison: str, count: Amount) -> Filter:
    return all_of(players, Where(Compare(Stat(_COUNTS[kind], Candidate()), comparison, count)))


def _in_turns(players: Filter, turns: str | None) -> Filter:
    if turns not in _SOME_TURNS:
        return players
    return all_of(players, Where(InPhase(YOU if turns == "yours" and players != YOU else Candidate())))


def _is_any(cards: Filter) -> bool:
    return anywhere(cards) == Tagged(f"type:{kind_of(cards)}")


@grammar.rule(
    "claim",
    "<player> can (play | use | deploy) ([up to] <figure> | {any number of | as many}) <noun> [as (you | they) "
    "(like | want)] (<per_turn> | <duration>)",
)
def so_many(
    players: Filter, most: Amount | None, _: object, cards: Filter, turns: str | None, during: str | None
) -> Effect | None:
    kind = kind_of(cards)
    if kind in ("", "jutsu") or most == ONE:
        return None
    players = _having_played(players, kind, "<", most) if most else players
    return Continuous(Permission(played_by(_in_turns(players, turns), cards), "turn limit"), during or "")


grammar.table("extra", {"another | (a | 1 | up to 1) (additional | more | extra) | a second": ONE})
grammar.same("extra", "[up to] <figure> (additional | more | extra)", "a additional <figure>")


@grammar.rule(
    "claim",
    "[{during this turn} [,]] <player> can [also] (play | use | deploy) <extra> <group> (<per_turn> | <duration>)",
)
@grammar.rule("statement", "[{during this turn} [,]] <player> can [also] (play | use | deploy) <extra> <group>")
def more_plays(
    now: str | None, players: Filter, count: Amount, group: Filter, turns: str | None = None, during: str | None = None
) -> Effect | None:
    """Where only some cards may be the extra one, it does not matter whether that is played first."""
    cards = swapped(swapped(anywhere(group), area("hand"), ANYTHING), YOURS, ANYTHING)
    cards = all_of(*getattr(cards, "parts", (cards,)))
    kind = kind_of(cards) or ("ninja" if DefaultArea("play") in walk(group) else "")
    if kind in ("", "jutsu") or zone_of(cards) or not isinstance(count, Number) or count.value > _MOST_EXTRA:
        return None
    waiver = "turn limit" if _is_any(cards) else "uncounted"
    if (now or during == THIS_TURN) and players != PLAYERS:
        return in_order(*[Continuous(Permission(played_by(players, cards), waiver), NEXT_TIME)] * count.value)
    if _is_any(cards):
        players = _having_played(players, kind, "<=", count)
    elif count == ONE:
        words = "/".join(node.word for node in walk(cards) if isinstance(node, Called))
        players = all_of(players, Not(Happened((f"made an extra play of a {words or kind} card",))))
    else:
        return None
    return Continuous(Permission(played_by(_in_turns(players, turns), cards), waiver), during or "")


grammar.same(
    "at_most",
    "cannot (play | use | deploy | be the user of | become the user of) more than <figure>",
    "can only (play | use | deploy | be the user of | become the user of) [up to] <figure>",
    "can (play | use | deploy) (only [up to] | no more than | a maximum of) <figure>",
)


@grammar.rule("claim", "<player> <at_most> <noun> [<per_turn> | during the turn that <reference> {block | attack}]")
def capped(
    players: Filter, most: Amount, cards: Filter, turns: str | None, ninja: Filter | None, role: str | None
) -> Effect | None:
    kind = kind_of(cards)
    if not kind:
        return None
    actions = (kind,) if kind in ("jutsu", "mission") else ("deploy", NOT_SUCCESSIONS)
    ban = Continuous(
        Prohibition(played_by(_having_played(_in_turns(players, turns), kind, ">=", most), cards), actions)
    )
    return ban if ninja is None else If(Is(ninja, Tagged(f"side:{role}ing")), ban)


@grammar.rule("predicate", "<at_most> jutsu [card] [<per_turn>]")
def one_jutsu(most: Amount, turns: str | None) -> Effect | None:
    if turns in _SOME_TURNS:
        return None
    users = all_of(HOLE, Happened(("uses a jutsu",)))
    return Continuous(Prohibition(all_of(JUTSU, Linked("user", users)), ("jutsu",))) if most == ONE else None


grammar.add(
    "claim",
    "<player> (cannot charge more than | can only charge [up to]) 1 (chakra | card) [<per_turn>]",
    lambda players, turns: Continuous(
        Prohibition(played_by(all_of(_in_turns(players, turns), Happened(("charges",)))), ("charge",))
    ),
)
_NOT_AGAIN = Continuous(Prohibition(all_of(THIS, PlayedAlready()), CARD_PLAYS))


@grammar.rule(
    "claim",
    "this (jutsu | mission) [card] can only be (played | used) once <per_turn>",
    "you can only (play | use) this (jutsu | mission) [card] once <per_turn>",
)
def only_once(turns: str) -> Effect | None:
    return None if turns in _SOME_TURNS else _NOT_AGAIN


grammar.add(
    "claim",
    "you <at_most> (copy of this (card | jutsu | mission) [card] | (card | jutsu | mission) [card] with this name) "
    "<per_turn>",
    lambda most, turns: only_once(turns) if most == ONE else None,
)


@grammar.rule(
    "claim",
    "you (can only have | cannot have more than) <figure> (copy of this (card | mission [card]) | of this mission "
    "[card]) in play [at a time]",
)
def few_copies(most: Amount) -> Effect:
    copies = Count(all_of(IN_PLAY, YOURS, Sharing("name", THIS)))
    return If(Compare(copies, ">=", most), Continuous(Prohibition(THIS, CARD_PLAYS)))


grammar.add(
    "predicate",
    "can only (use | (be | become) the user of) <plays>",
    lambda plays: Continuous(Prohibition(all_of(JUTSU, Not(plays), Linked("user", HOLE)), ("jutsu",))),
)
grammar.add(
    "claim",
    "<player> can only (play | use | deploy) <group>",
    lambda players, cards: (
        Continuous(
            Prohibition(
                played_by(players, all_of(Tagged(f"type:{kind}"), Not(anywhere(theirs(cards, players))))),
                (kind,) if kind in ("jutsu", "mission") else ("deploy", NOT_SUCCESSIONS),
            )
        )
        if (kind := kind_of(cards)) and not _is_any(cards)
        else None
    ),
)
grammar.add(
    "claim",
    "<player> can (play | use | deploy) <number> <group> in addition to (your | their | the) [normal | usual | "
    "regular] (deployment | <turn_limit>) [<per_turn> | <duration>]",
    lambda players, count, cards, _, turns, during: more_plays(None, players, count, cards, turns, during),
)
grammar.add(
    "claim",
    "no [more | other | further] <group> can be (played | used)",
    lambda cards: Continuous(Prohibition(anywhere(cards), CARD_PLAYS)),
)
grammar.add(
    "claim",
    "during the (turn | mission phase) [that | in which] you (deploy | deployed) [either] <some> , <statement>",
    lambda ninjas, effect: If(Exists(all_of(located(ninjas, IN_PLAY), YOURS, Happened(("is deployed",)))), effect),
)
grammar.add(
    "claim",
    "only <figure> <noun> can be (played | used | deployed) by <player> [<per_turn>]",
    lambda most, cards, players, turns: capped(players, most, cards, turns, None, None),
)
grammar.add(
    "claim",
    "only <group> can (use | (be | become) the user of) <plays>",
    lambda users, plays: Continuous(
        Prohibition(all_of(plays, Linked("user", all_of(NINJA, *_sides(users), Not(anywhere(users))))), ("jutsu",))
    ),
)


def _sides(cards: Filter) -> list[Filter]:
    """In "only your Head Ninjas", nothing is said of the opponent's."""
    return [part for part in getattr(cards, "parts", ()) if isinstance(part, Belonging)]


grammar.add(
    "claim",
    "this jutsu [card] can only be (used | played) as (the | your) first jutsu [card] (of | during | in) (the | a "
    "| each | your) turn",
    lambda: Continuous(Prohibition(played_by(_having_played(YOU, "jutsu", ">", ZERO), THIS), ("jutsu",))),
)

# Responses


def _no_answer(players: Filter, ban: tuple[Filter, tuple[str, ...]], plays: Filter) -> Effect:
    pending = Is(THIS, ON_CHAIN) if plays == THIS else Exists(located(plays, ON_CHAIN))
    return If(pending, players_cannot(players, ban))


grammar.add("claim", "<player> cannot <player_action> in response to <some>", _no_answer)
grammar.add(
    "claim",
    "<player> cannot chain [any] <some> to <some>",
    lambda players, cards, plays: _no_answer(players, (cards, CARD_PLAYS), plays),
)
grammar.add(
    "claim",
    "<player> cannot respond to <some> [with <some>]",
    lambda players, plays, cards: _no_answer(
        players, (cards, CARD_PLAYS) if cards else (ANYTHING, (*CARD_PLAYS, "activate")), plays
    ),
)
grammar.add(
    "claim",
    "<player> can have (2 or more | any number of | more than 1) client [card] in play [in (their | your) village]",
    lambda players: filled(mark("may have several clients"), players),  # as the later rules let everybody
)
grammar.add(
    "claim",
    "<playables> cannot be (played | used | {deployed}) by (either player | any player | <player>)",
    lambda cards, deployed, players: players_cannot(
        players or PLAYERS, (cards, ("deploy", NOT_SUCCESSIONS) if deployed else CARD_PLAYS)
    ),
)
grammar.add(
    "claim",
    "<player> cannot (use | play) <noun> with the same name more than once [<per_turn>]",
    lambda players, cards, turns: (
        Continuous(Prohibition(all_of(played_by(_in_turns(players, turns), cards), PlayedAlready()), CARD_PLAYS))
        if kind_of(cards) in ("jutsu", "mission")
        else None
    ),
)
grammar.add("clause", "<clause> [only] once (per | each | a) turn", once_a_turn, fallback=True)
grammar.add("effect", "[only] once (per | each | a) turn [,] <effect>", once_a_turn, fallback=True)


@grammar.rule(
    "claim", "<player> can [also] (play | use | deploy) <extra> <group> (<waiver> <this_turn> | <this_turn> <waiver>)"
)
def one_more_freely(
    players: Filter, count: Amount, group: Filter, one: Waiver | None, _: object, __: object, other: Waiver | None
) -> Effect | None:
    """The first card that fits is the extra one, and has the waiver."""
    if count != ONE or players == PLAYERS or kind_of(group) in ("", "jutsu") or zone_of(group) not in ("", "hand"):
        return None
    return waived(next_of(anywhere(group)), (*(one or other or ()), Permission(HOLE, "uncounted")), players)


grammar.add(
    "claim",
    "<duration> [,] <player> can (play | use | deploy) (up to <figure> | any number of) <noun>",
    lambda during, players, most, cards: so_many(players, most, None, cards, None, during),
)
