"""Instructions that negate, hurt, heal or mark cards, and those for a player."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Number, Stat
from ......model.conditions import Compare
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import AllOf, Filter, Not, all_of, any_of
from ....effects.cards import Draw, JoinTeam, Move, Negate, TurnOver, WinRewards
from ....effects.choosing import Pick, UpTo
from ....effects.flow import By, If, Repeat, in_order, steps_of
from ....effects.lasting import ChangeEffect
from ....effects.ninjas import (
    SHARER,
    AdjustDamage,
    ChangeHead,
    Damage,
    Organize,
    PlaceCoins,
    RemoveCoins,
    SetStatus,
    Share,
    StandBy,
    SwapPlaces,
)
from ....effects.players import AdjustCount, Flip, LoseGame, Name, Pay
from ....language.continuous import Change, NamedWord
from ....language.facts import THAT_MANY, Done, Tally
from ....language.filters import ACTOR, IN_PLAY, ON_CHAIN, OPPONENT, PLAYERS, YOU, AsNamed, DeckEnd, Noted, TeamOf, area
from ....state.keys import TURN_MARKER
from ...binding.placeholders import (
    CoinLimit,
    Divide,
    Either,
    Event,
    Hole,
    It,
    Letter,
    Mention,
    NewTarget,
    OptionList,
    PerTarget,
    Quoted,
    SameAmount,
    SameMarker,
    has,
    replaced,
    settled,
    swapped,
)
from ...grammar import grammar
from ..templates import alter, filled
from ..things.nouns import Quantity, chosen
from ..things.numbers import times
from ..things.qualities import with_coins
from .moves import HAND

RECIPIENT = Noted(SHARER)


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


@grammar.rule("action", "(place | put) <any_number> [additional | more] <coins> on <objects>")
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
    "[(choose | select) and] (choose | select | do | apply) [<quantity> of | each of | all of] the following "
    "[effect] [and "
    "apply (it | them)] [(according to | based on | depending on) <basis>]",
    OptionList,
)
grammar.same("basis", "<amount>")
grammar.table("basis", {"the symbol on the chakra used to pay for this jutsu": Noted("chakra paid")})
grammar.add(
    "action",
    "discard [card] (until (you | they) have [only] | down to) <figure> [or (less | fewer)] [card] [in (your | "
    "their) hand]",
    lambda size: Move(Pick(HAND, excess := Arithmetic("difference", (Count(HAND), size)), excess), "discard"),
)
grammar.add(
    "action", "make <objects> the back ninja (of | in) <team>", lambda objects, team: JoinTeam(objects, team, "back")
)
grammar.add("action", "give you <number> battle reward", lambda count: By(YOU, WinRewards(count)))
grammar.add("action", "let you <action>", lambda action: By(YOU, action))


@grammar.rule("action", "move <whose> turn marker {up | down | forward | back} [by] <amount>")
def move_marker(players: Filter, way: str, amount: Amount) -> Effect:
    return AdjustCount(chosen(players), TURN_MARKER, amount, 1 if way in ("up", "forward") else -1)


grammar.add(
    "action",
    "(move | set | change) <whose> turn marker to <amount>",
    lambda players, value: By(
        chosen(players), move_marker(ACTOR, "up", Arithmetic("difference", (value, Stat(TURN_MARKER, ACTOR))))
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
    if isinstance(action, Damage) and any(isinstance(node, Pick) and node.most in (None, ONE) for node in walk(action)):
        # "1 Damage to any of the targets for each ..." chooses afresh each time.
        return Repeat(count, replaced(action, Pick, lambda pick: Pick(pick.among)))
    if isinstance(action, Damage):
        return replace(action, amount=times(action.amount, count))
    if isinstance(action, Draw | WinRewards | PlaceCoins):
        return replace(action, count=times(action.count, count))
    if isinstance(action, AdjustCount):
        return replace(action, amount=times(action.amount, count))
    return Repeat(count, action) if isinstance(action, Move | Flip) and not has(action, NewTarget) else None


grammar.add(
    "action",
    "change the effect [text] of <objects> to the following [effect] <given_text>",
    lambda plays, text: ChangeEffect(plays, Quoted(text=text)),
)

grammar.add(
    "action",
    "(change | switch | exchange | swap) [the] (position | place) of <objects> [[in] any (way | order) you like]",
    SwapPlaces,
)
grammar.add(
    "action",
    "(change | switch | exchange | swap) [the] (position | place) of <objects> with <objects>",
    lambda one, other: SwapPlaces(any_of(one, other)),
)
grammar.add("action", "remove from play <quantity> <coins> (from | on) <objects>", remove_coins)
grammar.add("action", "move it {up | down} [by] <amount>", lambda way, amount: move_marker(SameMarker(), way, amount))
grammar.add("fact", "it is <bound>", lambda bound: Compare(SameAmount(), bound[0] or "=", bound[1]), fallback=True)
grammar.add(
    "action",
    "(reduce | decrease | {increase}) that (number | amount) by <amount>",
    lambda more, amount: AdjustDamage(Arithmetic("sum" if more else "difference", (THAT_MANY, amount))),
)
grammar.add("predicate", "receive (it | that damage | the damage)", lambda: Damage(Hole(), THAT_MANY))
grammar.add("action", "(win | get) up to <number> battle reward", lambda most: WinRewards(UpTo(most)))
grammar.add("action", "(win | get) battle reward equal to <amount>", WinRewards)
grammar.add("event", "<somebody> would draw (a | 1) card", lambda players: Event(("draws one card",), players, True))
grammar.add("event", "<somebody> would <player_verb>", lambda players, events: Event(events, players, would=True))
grammar.table("player_verb", {"(win | get | win or get) any number of battle reward": ("wins rewards",)})
grammar.add("fact", "you searched your deck", lambda: Compare(Tally("cards found in a Deck"), ">", ZERO))
grammar.table("measure", {"the number of chakra [that] you (discarded | paid) for x": Letter("x")})
grammar.add(
    "fact",
    "[<how_many> of] <earlier> (is | was) discarded "
    "(<thereby> | (due to | by) the damage from this (jutsu | card) [card])",
    lambda bound, ninjas, _: Compare(Count(all_of(ninjas, Noted("discarded cards"))), *(bound or (">=", ONE))),
)


@grammar.rule("action", "move (all [[of] the] | <quantity>) <coins> (from | on) <objects> (to | onto) <objects>")
def move_coins(count: Quantity | None, kind: str, origin: Filter, objects: Filter) -> Effect | None:
    moved = If(Done(), PlaceCoins(objects, kind, THAT_MANY))
    if count and isinstance(origin, Mention) and isinstance(origin.part, AllOf) and not has(origin, Pick, NewTarget):
        # So many coins in all, not from each.
        if count[1] != ONE:
            return None
        origin = Mention(Pick(origin.part))
    return in_order(remove_coins(count, kind, origin), moved) if kind else None


grammar.table("action", {"win the game": LoseGame(all_of(PLAYERS, Not(ACTOR))), "lose the game": LoseGame(ACTOR)})


grammar.add("action", "[re] (organize | reorganize) [all [of]] (your | their) (team | ninja) [again]", Organize)
grammar.add(
    "sentence",
    "the maximum number of <coins> [[that] this ninja can have [at any time]] (due to | by | from) this effect "
    "is <figure>",
    lambda kind, most: CoinLimit(kind, most.value) if isinstance(most, Number) else None,
)
grammar.add(
    "action",
    "remove (1 | a) [of] <whose> <coins>",
    lambda players, kind: remove_coins((ONE, ONE), kind, Mention(Pick(area("play", players)))),
)
grammar.add(
    "action",
    "(reduce | decrease | {increase}) (the | that) damage [given | dealt] (to | received by) <earlier> by <amount>",
    lambda more, _, amount: AdjustDamage(Arithmetic("sum" if more else "difference", (THAT_MANY, amount))),
)
grammar.add(
    "action", "draw <number> card minus <figure>", lambda count, less: Draw(Arithmetic("difference", (count, less)))
)
grammar.add(
    "action",
    "draw the same number of card [that | as] (you | they) <handled> [<destination>] [<thereby>] [{minus | "
    "plus} <figure>]",
    lambda noted, _, __, way, size: Draw(
        Arithmetic("sum" if way == "plus" else "difference", (Count(noted), size)) if way else Count(noted)
    ),
)
grammar.table(
    "nameable",
    {
        "[combat] attribute": "attribute",
        "characteristic": "trait",
        "symbol": "symbol",
        "[ninja | card | ninja card] name": "name",
    },
)
grammar.add("action", "(name | select | choose | designate | declare) (a | 1 | any) <nameable>", Name)
grammar.table("as_named", {"(the | that) (named | selected | chosen | designated | declared) | that": True})
grammar.add("gain", "<as_named> <nameable>", lambda _, what: alter(Change("gain", what, NamedWord())))
grammar.add("quality", "<as_named> <nameable>", lambda _, what: AsNamed(what))
grammar.add("modifier", "of <as_named> (<nameable> | [card] type)", lambda _, what: AsNamed(what or "type"))
grammar.add(
    "gain",
    "(a | 1 | any) <nameable> of your choice",
    lambda what: in_order(Name(what), alter(Change("gain", what, NamedWord()))),
)
grammar.add(
    "claim",
    "<aspect_of> (become | is changed to | is treated as) <named_word>",
    lambda aspect, what: (
        filled(alter(Change("clear", what), Change("gain", what, NamedWord())), aspect[1])
        if what == aspect[0]
        else None
    ),
)


grammar.add(
    "action",
    "move <whose> turn marker {up | down} [by] <figure> and <whose> turn marker {up | down} [by] <figure>",
    lambda *parts: in_order(move_marker(*parts[:3]), move_marker(*parts[3:])),
)
grammar.add(
    "action",
    "remove (1 | a) <coins> from play",
    lambda kind: remove_coins((ONE, ONE), kind, Mention(Pick(IN_PLAY))),
)
grammar.add("action", "(move | send | return) <objects> to standby [status]", StandBy)


grammar.add("named_word", "<as_named> <nameable>", lambda _, what: what)
grammar.same("named_word", "the [same] <nameable> [as | that] you (selected | named | chose)")
grammar.table("aspect", {"symbol": "symbol"})
grammar.add(
    "action",
    "draw <number> card from the bottom of your deck",
    lambda count: Move(Mention(DeckEnd(ACTOR, count, True)), "hand"),
)


grammar.add(
    "action",
    "remove (any | a | 1) <coins> (on | from) <objects> from (the game | play)",
    lambda kind, cards: remove_coins((ONE, ONE), kind, cards),
)
grammar.add(
    "action",
    "(change | make) <objects> [to | into] the head ninja (of | in) (its | their) team",
    lambda ninja: filled(JoinTeam(Hole(), TeamOf(Hole()), "head"), ninja),
)


grammar.add("action", "keep flipping [a] coin until you (flip | get) [a] tails", lambda: Flip(None))
grammar.add(
    "action", "(name | declare) (a | 1) {ninja | jutsu | mission | client} [card]", lambda kind: Name("name", kind)
)
grammar.add(
    "action", "(have | make) (them | <player>) <action>", lambda players, action: By(players or It("player"), action)
)
grammar.same("basis", "(the | its) (type | card type | symbol) (of | on) <reference>")
grammar.add("basis", "the (type | symbol) of card (you | that was) <handled>", lambda noted: noted)
grammar.same("basis", "<owner> (type | card type | symbol)")
grammar.table(
    "basis",
    {
        "the symbol (of | on) the (hand cost paid | card used to pay the hand cost) "
        "(for | of) this [mission] card": Noted("hand cost paid")
    },
)


grammar.add(
    "action",
    "(choose | select) <quantity> of the following [effect] and you apply (it | them)",
    lambda count: OptionList(count, None, for_you=True),
)
