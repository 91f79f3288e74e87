"""Instructions: one verb and what it acts on."""

from msgspec.structs import replace

from .....model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Stat
from .....model.conditions import ALWAYS
from .....model.effects import Effect
from .....model.expressions import walk
from .....model.filters import AnyOf, Filter, Named, all_of
from ...effects.cards import Attach, Draw, GainControl, JoinTeam, Look, Move, Negate, Shuffle, TurnOver, WinRewards
from ...effects.choosing import Pick
from ...effects.flow import By, OneOption, Option, Repeat, in_order, steps_of
from ...effects.ninjas import (
    SHARER,
    AdjustDamage,
    ChangeHead,
    Damage,
    PlaceCoins,
    RemoveCoins,
    SetStatus,
    Share,
    StandBy,
)
from ...effects.players import AdjustCount, Flip, Name, Pay
from ...language.facts import THAT_MANY
from ...language.filters import ACTOR, IN_PLAY, ON_CHAIN, OPPONENT, YOU, Noted, area
from ..drafts import (
    Divide,
    Either,
    Hole,
    It,
    Listing,
    Mention,
    NewTarget,
    PerTarget,
    Usual,
    has,
    located,
    replaced,
    settled,
    swapped,
)
from ..grammar import grammar
from .nouns import Quantity, chosen
from .numbers import times
from .qualities import with_coins
from .references import at_random, deck_end, own_by_default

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
    "[back] [face down] (to | into | in | on) [<whose> | the] <zone> [face down | in any order [you like]]",
    lambda players, zone: _move(players, zone),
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
grammar.table(
    "position", {"[,] in any position": "any", "as [the | a] head ninja": "head", "as [the | a] back ninja": "back"}
)
grammar.add(
    "destination",
    "[[back] (in | into) play] (in | into | to) <team> [<position>]",
    lambda team, place: JoinTeam(Hole(), team, place or "any"),
)
grammar.add("destination", "to the back of <team> [as a back ninja]", lambda team: JoinTeam(Hole(), team, "back"))
grammar.add("destination", "<position> (in | of) <team>", lambda place, team: JoinTeam(Hole(), team, place))
grammar.add("destination", "<position> (in | of) <earlier>", lambda place, team: JoinTeam(Hole(), team, place))


def _names_several(objects: Filter) -> bool:
    """In "the target and all cards in your hand", the area belongs to the last phrase alone."""
    return (
        isinstance(objects, Mention)
        and isinstance(objects.part, AnyOf)
        and not all(has(part, Usual) for part in objects.part.parts)
    )


def _move(players: Filter | None, zone: str) -> Effect:
    to_owner = zone not in ("village", "rewards") or (isinstance(players, Named) and players.attribute == "owner")
    return Move(Hole(), zone, None if to_owner else chosen(players or ACTOR))


@grammar.rule("action", "(move | return | put | place | send | add) <objects> [<where>] <destination> [<where>]")
def move(objects: Filter, origin: Filter | None, destination: Effect, late_origin: Filter | None) -> Effect | None:
    place = origin or late_origin
    if isinstance(place, Noted) or (place and _names_several(objects)):
        return None
    return filled(destination, located(objects, place) if place else objects)


@grammar.rule("action", "(put | place) (in | into) play <objects> [<destination> | {in injured status}]")
def put_in_play(objects: Filter, destination: Effect | None, injured: str | None) -> Effect:
    return filled(destination or Move(Hole(), "village", ACTOR, injured=bool(injured)), objects)


@grammar.rule(
    "action", "(move | put | send) card from the {top | bottom} of <whose> deck <destination> equal to <amount>"
)
def move_amount(end: str, players: Filter, destination: Effect, count: Amount) -> Effect:
    return filled(destination, Mention(deck_end(end, count, players)))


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
    picked = at_random(objects) if randomly else objects
    if picked is None or (origin and _names_several(objects)):
        return None
    picked = located(picked, origin) if origin else picked
    if not has(picked, NewTarget):
        picked = swapped(picked, Usual("chain", card=True), Usual("hand"))
    return Move(settled(picked, {"card": Usual("hand"), "chakra": own_by_default(picked)}.get), "discard")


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
    return in_order(Move(objects, "deck"), Shuffle(Named("owner", Noted("moved cards"))))


@grammar.rule("action", "search <place> for <objects>")
def search(place: Filter, objects: Filter) -> Effect:
    return Look(located(objects, place), "selected")


@grammar.rule("action", "randomly <action>")
def randomly(action: Effect) -> Effect | None:
    objects = at_random(action.objects) if isinstance(action, Move | Look) else None
    return None if objects is None else replace(action, objects=objects)


grammar.add("action", "(select | choose) and <action>", lambda action: action if has(action, Pick) else None)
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
grammar.add("action", "shuffle <whose> deck", lambda players: Shuffle(chosen(players)))
grammar.add("action", "(gain | take | now) control [of] <objects>", GainControl)
grammar.add("action", "attach this (card | jutsu | mission) [card] to <objects>", Attach)
grammar.table(
    "action",
    {
        "the deck is [then] shuffled | shuffle [it | the deck | that deck]": Shuffle(It("touched")),
        "return the rest": Move(It("rest"), "deck"),
    },
)

# Negation


@grammar.rule("action", "negate <objects>")
def negate(objects: Filter) -> Effect:
    return Negate(settled(objects, {"mission": ON_CHAIN, "hand": ON_CHAIN}.get))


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
grammar.add("action", "give (it | that damage) to <objects>", lambda objects: Damage(objects, THAT_MANY))
grammar.add(
    "action",
    "(reduce | decrease | {increase}) (the | that) [amount of] damage [received] by <amount>",
    lambda more, amount: AdjustDamage(Arithmetic("sum" if more else "difference", (THAT_MANY, amount))),
)
grammar.add("action", "reduce (the | that) damage to <figure>", AdjustDamage)
grammar.add("action", "(prevent | negate | ignore) (the | that) damage", lambda: AdjustDamage(ZERO))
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
grammar.add(
    "action",
    "remove <objects> from ((the | its | their | that) team | [the] battle) [(to | and) (change it to | make "
    "it) a standby ninja]",
    StandBy,
)
grammar.add("action", "change <objects> (to | into) [a] standby [ninja | status]", StandBy)
grammar.add("action", "make <objects> [a] standby [ninja]", StandBy)
grammar.add("action", "switch the position of <reference> head ninja and back ninja", ChangeHead)
grammar.add(
    "action",
    "switch [the position of] the head ninja (and | with) (1 | a) [of the] back ninja (of | in) <team>",
    ChangeHead,
)

# Coins

grammar.same("coins", "<coin_kind> (coin | counter)", "coin symbolizing [a] <coin_kind> [coin]")
grammar.table("coins", {"(coin | counter) [of any (kind | type)]": ""})


@grammar.rule("action", "(place | put) <number> [additional | more] <coins> on <objects>")
def place_coins(count: Amount, kind: str, objects: Filter) -> Effect:
    return PlaceCoins(objects, kind or "Plain", count)


@grammar.rule(
    "action", "remove (all [[of] the] | every | <quantity> [of the]) <coins> (from | on) (the game | <objects>)"
)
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

grammar.add("action", "draw <any_number> [more | additional | extra] card", Draw)
grammar.add("action", "draw (card | a number of card) equal to <amount>", Draw)
grammar.add("action", "draw <number> card plus <figure>", lambda count, more: Draw(Arithmetic("sum", (count, more))))
grammar.add("action", "turn <objects> face {up | down}", lambda rewards, way: TurnOver(rewards, way == "up"))
grammar.add("action", "turn face {up | down} <objects>", lambda way, rewards: TurnOver(rewards, way == "up"))
grammar.add(
    "action", "give (your | the) opponent <number> battle reward", lambda count: By(OPPONENT, WinRewards(count))
)
grammar.add(
    "action",
    "count the number of <counted> and <action>",
    lambda count, action: swapped(action, THAT_MANY, count) if THAT_MANY in walk(action) else None,
)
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
grammar.add(
    "action",
    "(name | select | choose | designate | declare) (a | 1) ({symbol | number} | card type)",
    lambda what: Name(what or "type"),
)
grammar.add("action", "(name | declare) (a | 1) card [name]", lambda: Name("name"))
grammar.add("action", "pay <price>", Pay)
grammar.add(
    "action",
    "[(choose | select) and] (choose | select | do | apply) [<quantity> of] the following [effect] [and "
    "apply (it | them)] [(according to | based on | depending on) <basis>]",
    Listing,
)
grammar.same("basis", "<amount>")
grammar.table("basis", {"the symbol on the chakra used to pay for this jutsu": Noted("chakra paid")})
grammar.add(
    "action",
    "discard [card] (until (you | they) have | down to) <figure> [card] [in (your | their) hand]",
    lambda size: Move(Pick(HAND, excess := Arithmetic("difference", (Count(HAND), size)), excess), "discard"),
)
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
    return AdjustCount(chosen(players), "turn_marker", amount, 1 if way in ("up", "forward") else -1)


grammar.add(
    "action",
    "(move | set) <whose> turn marker to <figure>",
    lambda players, value: By(
        chosen(players), move_marker(ACTOR, "up", Arithmetic("difference", (value, Stat("turn_marker", ACTOR))))
    ),
)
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
    if isinstance(action, Damage) and any(isinstance(node, Pick) and node.most is None for node in walk(action)):
        # "1 Damage to any of the targets for each ..." chooses afresh each time.
        return Repeat(count, replaced(action, Pick, lambda pick: Pick(pick.among)))
    if isinstance(action, Damage):
        return replace(action, amount=times(action.amount, count))
    if isinstance(action, Draw | WinRewards | PlaceCoins):
        return replace(action, count=times(action.count, count))
    if isinstance(action, AdjustCount):
        return replace(action, amount=times(action.amount, count))
    return Repeat(count, action) if isinstance(action, Move | Flip) and not has(action, NewTarget) else None
