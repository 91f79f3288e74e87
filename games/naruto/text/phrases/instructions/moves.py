"""Instructions that move cards, or search for, choose or show them."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount
from ......model.conditions import ALWAYS
from ......model.effects import NOTHING, Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, AnyOf, Belonging, Filter, Named, all_of, any_of
from ....effects.cards import Attach, Exchange, GainControl, JoinTeam, Look, Move, Shuffle
from ....effects.choosing import Pick, PickTeam
from ....effects.flow import OneOption, Option, in_order
from ....language.filters import ACTOR, IN_PLAY, PLAYERS, YOURS, Called, DeckEnd, Noted, TeamOf, area
from ...binding.placeholders import (
    DefaultArea,
    DiscardMore,
    Hole,
    It,
    Mention,
    NewTarget,
    Other,
    PutBack,
    described,
    has,
    is_this,
    located,
    replaced,
    settled,
    swapped,
    zone_of,
)
from ...grammar import grammar
from ..templates import filled, on_terms
from ..things.nouns import chosen
from ..things.references import all_but, at_random, deck_end, own_by_default

HAND = area("hand", ACTOR)


# A destination is an effect with a hole for what moves.

grammar.add(
    "destination",
    "[back] [face down] (to | into | in | on) [<whose> | the] <zone> [face (down | {up}) | in any order [you like]]",
    lambda players, zone, up: None if up and zone in ("rewards", "deck") else _move(players, zone),
)
grammar.add(
    "destination",
    "[back] [in any order [you like]] (to | on | at) [the] {top | bottom} [of] (<whose> | the [same]) "
    "deck [in any order [you like]]",
    lambda end, _: Move(Hole(), "deck", bottom=end == "bottom"),
)
grammar.table(
    "destination",
    {
        "[back] (in | into | to) play [in your village] [in healthy status]": Move(Hole(), "village", ACTOR),
        "[back] (in | into | to) play (in injured status | injured)": Move(Hole(), "village", ACTOR, injured=True),
        "[back] in any order [you like]": Move(Hole(), "deck"),
        "[back] (in | into | to) play in healthy or injured status": OneOption(
            tuple(Option(ALWAYS, Move(Hole(), "village", ACTOR, injured=hurt)) for hurt in (False, True))
        ),
        "[back] (to | on) [the] top or [the] bottom of (your | their | the) deck [in any order [you like]]": OneOption(
            tuple(Option(ALWAYS, Move(Hole(), "deck", bottom=bottom)) for bottom in (True, False))
        ),
    },
)
grammar.add(
    "destination",
    "(in | into) play (in | under) <whose> (village | control)",
    lambda players: _move(players, "village"),
)
grammar.add(
    "destination",
    "[back] (to | on | at) [the] {top | bottom} [in any order [you like]]",
    lambda end: Move(Hole(), "deck", bottom=end == "bottom"),
    fallback=True,
)
grammar.table(
    "position", {"[,] in any position": "any", "as [the | a] head ninja": "head", "as [the | a] back ninja": "back"}
)
grammar.add(
    "destination",
    "[[back] (in | into) play] (in | into | to) <team> [<position>]",
    lambda team, place: JoinTeam(Hole(), _own_side(team), place or "any"),
)
grammar.add("destination", "to the back of <team> [as a back ninja]", lambda team: JoinTeam(Hole(), team, "back"))
grammar.add("destination", "<position> (in | of) <team>", lambda place, team: JoinTeam(Hole(), team, place))
grammar.add("destination", "<position> (in | of) <earlier>", lambda place, team: JoinTeam(Hole(), team, place))


def _own_side(team: Filter) -> Filter:
    """ "A Team" is one on the side of the Ninja that joins it."""
    if not isinstance(team, PickTeam) or has(team, Belonging, TeamOf):
        return team
    return PickTeam(all_of(team.among, Belonging("controller", Named("controller", Hole()))))


def _names_several(objects: Filter) -> bool:
    """In "the target and all cards in your hand", the area belongs to the last phrase alone."""
    return (
        isinstance(objects, Mention)
        and isinstance(objects.part, AnyOf)
        and not all(has(part, DefaultArea) for part in objects.part.parts)
    )


def _move(players: Filter | None, zone: str) -> Effect:
    to_owner = zone not in ("village", "rewards") or (isinstance(players, Named) and players.attribute == "owner")
    return Move(Hole(), zone, None if to_owner else chosen(players or ACTOR))


@grammar.rule("own_pair", "(your | both [your | a]) [in play] <name> and [your | a] [in play] <name>")
def own_pair(*names: str) -> Filter:
    """Two Ninjas that are given up by name must both be there."""
    return Mention(any_of(*(Pick(all_of(IN_PLAY, YOURS, Called(name))) for name in names)))


grammar.add("action", "discard <own_pair>", lambda pair: Move(pair, "discard"))
grammar.add("action", "remove <own_pair> from [the] game", lambda pair: Move(pair, "removed"))
grammar.add("action", "(move | send | return) <own_pair> <destination>", lambda pair, to: filled(to, pair))


@grammar.rule("action", "(put | place) <objects> [<where>] (in | into) play <destination> [<where>]")
def enter_at(objects: Filter, origin: Filter | None, destination: Effect, late_origin: Filter | None) -> Effect | None:
    """Here "in play" says where the cards go, unless they are plainly Ninjas that are there already."""
    there = (
        DefaultArea("play") in walk(objects)
        and DefaultArea("card") not in walk(objects)
        and not (origin or late_origin)
    )
    if there or on_terms(destination, ()) is None or IN_PLAY in (origin, late_origin):
        return None
    return move(objects, origin, destination, late_origin)


@grammar.rule(
    "action", "return <objects> [<where>] <destination>", "(put | move) <objects> [<where>] back <destination>"
)
def return_to_play(objects: Filter, origin: Filter | None, destination: Effect) -> Effect | None:
    """A card that is returned to play goes to its owner's Village."""
    if not isinstance(destination, Move) or destination.side != ACTOR or is_this(described(objects)):
        return None
    return move(objects, origin, replace(destination, side=None), None)


@grammar.rule("action", "(move | return | put | place | send | add) <objects> [<where>] <destination> [<where>]")
def move(objects: Filter, origin: Filter | None, destination: Effect, late_origin: Filter | None) -> Effect | None:
    place = origin or late_origin
    if isinstance(place, Noted) or (place and _names_several(objects)):
        return None
    return filled(destination, located(objects, place) if place else objects)


@grammar.rule("action", "(move | return | put | place) <objects> <destination> or <objects> <destination>")
def move_either(one: Filter, here: Effect, other: Filter, there: Effect) -> Effect:
    return OneOption((Option(ALWAYS, filled(here, one)), Option(ALWAYS, filled(there, other))))


@grammar.rule("action", "(put | place) (in | into) play <objects> [<destination> | {in injured status}]")
def put_in_play(objects: Filter, destination: Effect | None, injured: str | None) -> Effect:
    return filled(destination or Move(Hole(), "village", ACTOR, injured=bool(injured)), objects)


@grammar.rule(
    "action", "(move | put | send) card from the {top | bottom} of <whose> deck <destination> equal to <amount>"
)
def move_amount(end: str, players: Filter, destination: Effect, count: Amount) -> Effect:
    return filled(destination, Mention(deck_end(end, count, players)))


@grammar.rule("action", "<moves> (, | and | then) <portion> <destination>")
def move_more(moves: Effect, objects: Filter, destination: Effect) -> Effect:
    return in_order(moves, filled(destination, objects))


grammar.add("moves", "(move | put | place) <portion> <destination>", lambda objects, to: filled(to, objects))
grammar.add("moves", "<moves> (, | and | then) <portion> <destination>", move_more)
grammar.add("portion", "<figure>", lambda count: Pick(It("rest"), count, count))
grammar.add("portion", "any number", lambda: Pick(It("rest"), ZERO, None))
grammar.same("portion", "<objects>")
grammar.same("action", "<moves>")


grammar.add(
    "action",
    "[randomly] discard [{up to}] ((a additional | another) [<figure>] | <figure> (additional | more)) card [at "
    "random]",
    lambda up_to, one, other: DiscardMore(ZERO if up_to else one or other or ONE, one or other or ONE),
)


@grammar.rule(
    "action",
    "[{randomly}] discard <objects> [<where>]",
    "[{randomly}] (select | choose) and discard <objects> [<where>]",
)
def discard(randomly: str | None, objects: Filter, origin: Filter | None) -> Effect | None:
    picked = at_random(objects) if randomly else objects
    if picked is None or (origin and _names_several(objects)):
        return None
    picked = located(picked, origin) if origin else picked
    if not has(picked, NewTarget):
        picked = swapped(picked, DefaultArea("chain", card=True), DefaultArea("hand"))
    return Move(settled(picked, {"card": DefaultArea("hand"), "chakra": own_by_default(picked)}.get), "discard")


@grammar.rule(
    "action",
    "[{randomly}] remove <objects> [<where>] from [the] game [<where>]",
    "[{randomly}] remove from [the] game <objects> [<where>] [<where>]",
)
def remove(randomly: str | None, objects: Filter, origin: Filter | None, late_origin: Filter | None) -> Effect | None:
    picked = at_random(objects) if randomly else objects
    return None if picked is None else move(picked, origin, Move(Hole(), "removed"), late_origin)


@grammar.rule("action", "shuffle <objects> [back] into (<whose> | the) deck")
def shuffle_in(objects: Filter, _: Filter | None) -> Effect:
    """The rest of some cards that were shown may never have left the Deck."""
    owners = It("touched") if It("rest") in walk(objects) else Named("owner", Noted("moved cards"))
    return in_order(Move(objects, "deck"), Shuffle(owners))


def search(place: Filter, objects: Filter) -> Effect | None:
    if has(objects, Other) and not has(objects, Pick):
        return None  # "the other one"
    return Look(located(objects, place), "selected")


grammar.add(
    "action", "search <place> for any <group>", lambda place, group: search(place, Mention(Pick(group, ZERO, None)))
)
grammar.add("action", "search <place> for <objects>", search)


@grammar.rule("action", "randomly <action>")
def randomly(action: Effect) -> Effect | None:
    objects = at_random(action.objects) if isinstance(action, Move | Look) else None
    return None if objects is None else replace(action, objects=objects)


grammar.add("action", "(select | choose) and <action>", lambda action: action if has(action, Pick) else None)


@grammar.rule("action", "search for <objects> (in | among | from) <deck_end>")
def search_the_top(objects: Filter, cards: Filter) -> Effect | None:
    found = search(It("cards"), objects)
    return found and in_order(Look(Mention(cards), "seen"), found)


grammar.add(
    "action",
    "search for <objects>",
    lambda objects: None if has(objects, Other) and not has(objects, Pick) else Look(objects, "selected"),
)
grammar.add(
    "action",
    "(select | choose) <objects>",
    lambda objects: Look(
        settled(objects, {"card": IN_PLAY if has(objects, Belonging) else It("cards")}.get), "selected"
    ),
)
grammar.add("action", "reveal <reference> <where>", lambda card, place: Look(Mention(located(card, place)), "revealed"))
grammar.add(
    "action",
    "(look through | search) <place> and <action>",
    lambda place, action: replace(action, objects=located(action.objects, place)) if isinstance(action, Move) else None,
)
grammar.add("action", "look at <objects>", lambda objects: Look(objects, "seen"))
grammar.add(
    "action",
    "(reveal | show) <objects> [[to] your opponent | to (all | both | each) player]",
    lambda objects: Look(settled(objects, {"card": It("cards")}.get), "revealed"),
)
grammar.add(
    "action", "charge <objects> [as chakra]", lambda objects: Move(settled(objects, {"card": HAND}.get), "chakra")
)
grammar.add(
    "action", "(select | choose) <objects> to <clause>", lambda objects, then: in_order(Look(objects, "selected"), then)
)
grammar.add("action", "shuffle <whose> deck", lambda players: Shuffle(chosen(players)))
grammar.add("action", "(gain | take | now) control [of] <objects>", GainControl)
grammar.add("action", "attach this (card | jutsu | mission) [card] to <objects>", Attach)
grammar.table(
    "action",
    {
        "the deck is [then] shuffled | shuffle [it | the deck | that deck]": Shuffle(It("touched")),
        "(return | put back) the rest [if there is any]": PutBack(It("rest")),
    },
)

grammar.add("action", "(return | put back) <earlier>", PutBack)
grammar.add(
    "action",
    "(rearrange | reorder | arrange) <objects> [in any order [you like]]",
    lambda objects: Move(objects, "deck") if zone_of(objects) == "deck" else PutBack(objects),
)
grammar.add(
    "action",
    "(look through | search) <place> , <action>",
    lambda place, action: (
        replace(
            action,
            objects=located(replaced(action.objects, It, lambda it: ANYTHING if it.noun == "pool" else it), place),
        )
        if isinstance(action, Move)
        else None
    ),
)
grammar.add(
    "action",
    "remove <objects> from [the] game (keeping (it | them) | [,]) face (up | down)",
    lambda objects: Move(objects, "removed"),
)
grammar.add(
    "action",
    "(reveal | look at) the {top | bottom} <figure> card",
    lambda end, count: Look(Mention(DeckEnd(Hole(), count, end == "bottom")), "revealed"),
    fallback=True,
)


@grammar.rule("action", "(exchange | switch | swap) <objects> (with | and | for) <objects>")
def exchange(one: Filter, other: Filter) -> Effect | None:
    zones = zone_of(one), zone_of(other)
    return (
        Exchange(one, other, zones) if len({*zones} & {"hand", "chakra", "discard", "deck", "rewards"}) == 2 else None
    )


@grammar.rule(
    "action",
    "discard <objects> [<where>] until <player> have [only] <figure> [or (less | fewer)] "
    "[card | chakra | ninja | battle reward] [left | remaining] [<where>]",
)
def discard_down(
    objects: Filter, origin: Filter | None, _: Filter, size: Amount, place: Filter | None
) -> Effect | None:
    whole = discard(None, objects, origin or (None if zone_of(objects) else place))
    if not isinstance(whole, Move) or has(whole, Pick, NewTarget) or not has(whole, Belonging):
        return None
    return replace(whole, objects=Mention(all_but(described(whole.objects), size)))


grammar.add(
    "action",
    "(put | place) (in | into) play <objects> <where>",
    lambda objects, place: put_in_play(located(objects, place), None, None),
)
grammar.add(
    "action",
    "discard <objects> to <whose> discard pile",
    lambda objects, _: discard(None, objects, None),
    fallback=True,
)
grammar.add(
    "action",
    "discard <objects> <destination>",
    lambda objects, to: filled(to, objects) if zone_of(objects) == "deck" else None,
    fallback=True,
)


grammar.add(
    "action",
    "(put | place) <objects> (in | into) play <where> <destination>",
    lambda objects, place, to: filled(to, located(objects, place)) if has(to, JoinTeam) else None,
)
grammar.add("action", "(select | choose) (a | 1) player", lambda: Look(Mention(Pick(PLAYERS)), "selected"))


grammar.add(
    "action",
    "(return | put) <earlier> [back] [(to | on) the top of (the [same] | <whose>) deck] in the (original | same) order",
    lambda *_: NOTHING,
)
