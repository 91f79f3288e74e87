"""Instructions: one verb and what it acts on."""

from msgspec.structs import replace

from .....model.amounts import ONE, Amount, Arithmetic, Count
from .....model.effects import Effect
from .....model.expressions import walk
from .....model.filters import Filter, Named, all_of
from ...effects.cards import Attach, Draw, GainControl, JoinTeam, Look, Move, Negate, Shuffle, WinRewards
from ...effects.choosing import Pick
from ...effects.flow import By, Repeat, in_order, steps_of
from ...effects.ninjas import SHARER, ChangeHead, Damage, PlaceCoins, RemoveCoins, SetStatus, Share, StandBy
from ...effects.players import AdjustCount, Flip, Name, Pay
from ...language.facts import Tally
from ...language.filters import ACTOR, IN_PLAY, ON_CHAIN, YOU, Noted, area
from ..drafts import Divide, Either, Hole, It, Mention, NewTarget, PerTarget, has, located, replaced, settled
from ..grammar import grammar
from .nouns import Quantity
from .numbers import times
from .qualities import with_coins
from .references import at_random, own_by_default

HAND = area("hand", ACTOR)
RECIPIENT = Noted(SHARER)


def filled(template: Effect, subject: Filter) -> Effect:
    """Give a predicate its subject. One that must be chosen is chosen once, however often it is needed."""
    holes = sum(isinstance(node, Hole) for node in walk(template))
    if holes > 1 and has(subject, Pick, NewTarget):
        return in_order(Look(subject, "selected"), replaced(template, Hole, lambda _: It("subject")))
    return replaced(template, Hole, lambda _: subject)


# Moving cards. A destination is an effect with a hole for what moves.

grammar.add(
    "destination",
    "[back] [face down] (to | into | in | on) [<whose> | the] <zone> [face down | in any order]",
    lambda players, zone: _move(players, zone),
)
grammar.add(
    "destination",
    "[back] [in any order [you like]] (to | on | at) [the] {top | bottom} [of] (<whose> | the [same]) "
    "deck [in any order [you like]]",
    lambda end, _: Move(Hole(), "deck", bottom=end == "bottom"),
)
grammar.table("destination", {"[back] (in | into | to) play [in your village]": Move(Hole(), "village", ACTOR)})
grammar.table(
    "position", {"[,] in any position": "any", "as [the | a] head ninja": "head", "as [the | a] back ninja": "back"}
)
grammar.add(
    "destination",
    "[[back] (in | into) play] (in | into | to) <team> [<position>]",
    lambda team, place: JoinTeam(Hole(), team, place or "any"),
)
grammar.add("destination", "<position> (in | of) <team>", lambda place, team: JoinTeam(Hole(), team, place))
grammar.add("destination", "<position> (in | of) <earlier>", lambda place, team: JoinTeam(Hole(), team, place))


def _move(players: Filter | None, zone: str) -> Effect:
    to_owner = zone not in ("village", "rewards") or (isinstance(players, Named) and players.attribute == "owner")
    return Move(Hole(), zone, None if to_owner else players or ACTOR)


@grammar.rule("action", "(move | return | put | place | send | add) <objects> [<where>] <destination> [<where>]")
def move(objects: Filter, origin: Filter | None, destination: Effect, late_origin: Filter | None) -> Effect | None:
    place = origin or late_origin
    if isinstance(place, Noted):
        return None
    return filled(destination, located(objects, place) if place else objects)


@grammar.rule("action", "(put | place) (in | into) play <objects> [<destination>]")
def put_in_play(objects: Filter, destination: Effect | None) -> Effect:
    return filled(destination or Move(Hole(), "village", ACTOR), objects)


@grammar.rule("action", "<moves> (, | and) <portion> <destination>")
def move_more(moves: Effect, objects: Filter, destination: Effect) -> Effect:
    return in_order(moves, filled(destination, objects))


grammar.add("moves", "(move | put | place) <portion> <destination>", lambda objects, to: filled(to, objects))
grammar.add("moves", "<moves> (, | and) <portion> <destination>", move_more)
grammar.add("portion", "<figure>", lambda count: Pick(It("rest"), count, count))
grammar.same("portion", "<objects>")
grammar.same("action", "<moves>")


@grammar.rule(
    "action",
    "[{randomly}] discard <objects> [<where>]",
    "[{randomly}] (select | choose) and discard <objects> [<where>]",
)
def discard(randomly: str | None, objects: Filter, origin: Filter | None) -> Effect | None:
    chosen = at_random(objects) if randomly else objects
    if chosen is None:
        return None
    chosen = located(chosen, origin) if origin else chosen
    return Move(settled(chosen, {"card": HAND, "chakra": own_by_default(chosen)}.get), "discard")


@grammar.rule("action", "[{randomly}] remove <objects> [<where>] from [the] game [<where>]")
def remove(randomly: str | None, objects: Filter, origin: Filter | None, late_origin: Filter | None) -> Effect | None:
    chosen = at_random(objects) if randomly else objects
    return None if chosen is None else move(chosen, origin, Move(Hole(), "removed"), late_origin)


@grammar.rule("action", "shuffle <objects> [back] into (<whose> | the) deck")
def shuffle_in(objects: Filter, _: Filter | None) -> Effect:
    return in_order(Move(objects, "deck"), Shuffle(Named("owner", Noted("moved cards"))))


@grammar.rule("action", "search <place> for <objects>")
def search(place: Filter, objects: Filter) -> Effect:
    return Look(located(objects, place), "selected")


grammar.add("action", "search for <objects>", lambda objects: Look(objects, "selected"))
grammar.add(
    "action",
    "(select | choose) <objects>",
    lambda objects: Look(settled(objects, {"card": It("cards")}.get), "selected"),
)
grammar.add("action", "reveal <reference> <where>", lambda card, place: Look(Mention(located(card, place)), "revealed"))
grammar.add("action", "look at <objects>", lambda objects: Look(objects, "seen"))
grammar.add(
    "action",
    "(reveal | show) <objects> [to your opponent]",
    lambda objects: Look(settled(objects, {"card": It("cards")}.get), "revealed"),
)
grammar.add(
    "action", "charge <objects> [as chakra]", lambda objects: Move(settled(objects, {"card": HAND}.get), "chakra")
)
grammar.add(
    "action", "(select | choose) <objects> to <clause>", lambda objects, then: in_order(Look(objects, "selected"), then)
)
grammar.add("action", "shuffle <whose> deck", Shuffle)
grammar.add("action", "(gain | take | now) control [of] <objects>", GainControl)
grammar.add("action", "attach this (card | jutsu | mission) [card] to <objects>", Attach)
grammar.table(
    "action",
    {
        "the deck is [then] shuffled | shuffle (it | the deck)": Shuffle(Named("owner", Noted("moved cards"))),
        "return the rest": Move(It("rest"), "deck"),
    },
)

# Negation


@grammar.rule("action", "negate <objects>")
def negate(objects: Filter) -> Effect:
    return Negate(settled(objects, {"mission": ON_CHAIN}.get))


@grammar.rule("action", "negate and <action>")
def negate_and(then: Effect) -> Effect | None:
    first, *rest = steps_of(then)
    if not isinstance(first, Move):
        return None
    return in_order(negate(first.objects), replace(first, objects=It("subject")), *rest)


# Damage and status

grammar.add(
    "action",
    "(give | deal) <number> [additional | more] damage to <objects>",
    lambda amount, objects: Damage(objects, amount),
)
grammar.add("action", "(give | deal) <objects> <number> damage", Damage)
grammar.add("action", "(give | deal) damage to <objects> equal to <amount>", Damage)
grammar.add("action", "give (it | that damage) to <objects>", lambda objects: Damage(objects, Tally("damage")))
grammar.add(
    "action",
    "give <number> damage to <objects> and <number> damage to <objects>",
    lambda first, one, second, other: in_order(Damage(one, first), Damage(other, second)),
)
grammar.add("action", "{injure | heal} <objects>", lambda verb, objects: SetStatus(objects, verb == "injure"))
grammar.add(
    "action",
    "change <objects> to [a] {injured | healthy} status",
    lambda objects, word: SetStatus(objects, word == "injured"),
)
grammar.add(
    "action",
    "injure or heal <objects>",
    lambda objects: filled(Either((SetStatus(Hole(), True), SetStatus(Hole(), False))), objects),
)
grammar.add("action", "remove <objects> from (the | its | their | that) team", StandBy)
grammar.add("action", "make <objects> [a] standby [ninja]", StandBy)
grammar.add("action", "switch the position of <reference> head ninja and back ninja", ChangeHead)

# Coins

grammar.same("coins", "<coin_kind> (coin | counter)", "coin symbolizing [a] <coin_kind> [coin]")
grammar.table("coins", {"coin [of any (kind | type)]": ""})


@grammar.rule("action", "(place | put) <number> [additional | more] <coins> on <objects>")
def place_coins(count: Amount, kind: str, objects: Filter) -> Effect:
    return PlaceCoins(objects, kind or "Plain", count)


@grammar.rule("action", "remove (all | <quantity>) <coins> (from | on) (the game | <objects>)")
def remove_coins(count: Quantity | None, kind: str, objects: Filter | None) -> Effect:
    least, most = count or (None, None)
    if isinstance(objects, Mention) and isinstance(objects.part, Pick):
        objects = Mention(
            replace(objects.part, among=all_of(objects.part.among, with_coins((">=", least or ONE), kind)))
        )
    return RemoveCoins(objects or IN_PLAY, kind, most, or_fewer=least != most)


grammar.add("portioned", "<number> damage", lambda total: (total, Damage(RECIPIENT, Share())))
grammar.add("portioned", "<number> <coins>", lambda total, kind: (total, place_coins(Share(), kind, RECIPIENT)))


@grammar.rule(
    "action",
    "(distribute | divide) [a total of] <portioned> (among | on | to | between) <objects> [[in] any way you like]",
    "(place | put | give) [a total of] <portioned> (among | on | to) <objects> [in] any way you like",
)
def divide(portioned: tuple[Amount, Effect], objects: Filter) -> Effect:
    return Divide(objects, *portioned)


# Players

grammar.add("action", "draw <number> [more | additional] card", Draw)
grammar.add("action", "draw card equal to <amount>", Draw)
grammar.add(
    "action",
    "draw [card] until (you | they) have <figure> card in (your | their) hand",
    lambda size: Draw(Arithmetic("difference", (size, Count(HAND)))),
)
grammar.add("action", "(win | get) <number> [more | additional] battle reward", WinRewards)
grammar.add("action", "flip a coin [<repeats>]", lambda count: Flip(count or ONE))
grammar.add("action", "flip <figure> coin", Flip)
grammar.add("action", "flip a coin [<repeats>] for each target", lambda count: PerTarget(Flip(count or ONE)))
grammar.add("action", "flip a coin until you (flip | get) [a] tails", lambda: Flip(None))
grammar.add("action", "(name | select | choose | designate | declare) (a | 1) {symbol | number}", Name)
grammar.add("action", "(name | declare) (a | 1) card [name]", lambda: Name("name"))
grammar.add("action", "pay <price>", Pay)
grammar.add(
    "action", "make <objects> the back ninja (of | in) <team>", lambda objects, team: JoinTeam(objects, team, "back")
)
grammar.add("action", "give you <number> battle reward", lambda count: By(YOU, WinRewards(count)))
grammar.add("action", "let you <action>", lambda action: By(YOU, action))
grammar.add(
    "action",
    "deploy (another | a additional) ninja [during] this turn",
    lambda: AdjustCount(ACTOR, "ninjas_deployed", ONE, -1),
)


@grammar.rule("action", "move <whose> turn marker {up | down | forward | back} [by] <amount>")
def move_marker(players: Filter, way: str, amount: Amount) -> Effect:
    return AdjustCount(players, "turn_marker", amount, 1 if way in ("up", "forward") else -1)


grammar.add(
    "action", "(advance | increase) <whose> turn marker by <amount>", lambda who, amount: move_marker(who, "up", amount)
)
grammar.add(
    "action",
    "(reduce | decrease) <whose> turn marker by <amount>",
    lambda who, amount: move_marker(who, "down", amount),
)


@grammar.rule("action", "<action> for each <counted>")
def for_each(action: Effect, count: Amount) -> Effect | None:
    if isinstance(action, Damage):
        return replace(action, amount=times(action.amount, count))
    if isinstance(action, Draw | WinRewards | PlaceCoins):
        return replace(action, count=times(action.count, count))
    return Repeat(count, action) if isinstance(action, Move | Flip) and not has(action, NewTarget) else None
