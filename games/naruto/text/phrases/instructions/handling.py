"""Further ways to find, show and move cards."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Number
from ......model.conditions import ALWAYS
from ......model.effects import NOTHING, Effect, InOrder
from ......model.expressions import walk
from ......model.filters import ANYTHING, AllOf, Belonging, Filter, This, User, all_of, any_of
from ....effects.cards import Draw, JoinTeam, Look, Move, Separate, Shuffle, SwapControl, TurnOver
from ....effects.chain import Copy, Retarget
from ....effects.choosing import Pick, PickPile, UpTo
from ....effects.flow import If, OneOption, Option, in_order
from ....effects.ninjas import AdjustDamage, RemoveCoins, SetStatus, StandBy, SwapPlaces
from ....effects.players import AdjustCount, Name
from ....language.facts import THAT_MANY, Done
from ....language.filters import (
    ACTOR,
    IN_PLAY,
    NINJA,
    OPPONENT,
    THIS,
    USER,
    YOU,
    DeckDownTo,
    DeckEnd,
    Measured,
    Noted,
    TeamOf,
    area,
)
from ....language.printed import CARD_TYPES
from ....state.keys import TURN_MARKER
from ...binding.placeholders import (
    DefaultArea,
    EntryTerms,
    Hole,
    It,
    Mention,
    NewTarget,
    PutBack,
    RemoveThoseCoins,
    Swap,
    TheTarget,
    anywhere,
    described,
    has,
    zone_of,
)
from ...grammar import grammar
from ..templates import filled, on_terms
from ..things.nouns import ONE_PLAYER, THEM
from ..things.numbers import times
from .actions import place_coins
from .entering import Description, deploy, stand_in
from .moves import HAND


@grammar.rule(
    "action",
    "(reveal | turn over) (card from the top | the top card) of <whose> deck [1 (by 1 | at a time)] until "
    "((you | they) (reveal | find) (a | 1) <group> | (a | 1) <group> is revealed) "
    "[or (your | their | the) deck is (depleted | empty)]",
)
def reveal_until(players: Filter, wanted: Filter | None, also: Filter | None) -> Effect | None:
    kind = anywhere(wanted or also or ANYTHING)
    if players == ONE_PLAYER:
        return None
    found = Mention(Pick(all_of(kind, Noted("revealed cards"))))
    return in_order(Look(Mention(DeckDownTo(players, kind)), "revealed"), Look(found, "selected"))


def _narrowed(objects: Filter, test: Filter) -> Filter | None:
    if isinstance(objects, Mention):
        part = _narrowed(objects.part, test)
        return part and Mention(part)
    if isinstance(objects, Pick):
        return replace(objects, among=all_of(objects.among, test))
    if isinstance(objects, NewTarget):
        return NewTarget(replace(objects.slot, filter=all_of(objects.slot.filter, test)))
    return all_of(objects, test) if isinstance(objects, AllOf) else None


@grammar.rule("action", "(move | return | put | place | send) <objects> <destination> with <qualities>", fallback=True)
def described_afterwards(objects: Filter, destination: Effect, quality: Filter) -> Effect | None:
    """After a Team, the words would describe that."""
    cards = _narrowed(objects, quality)
    return filled(destination, cards) if cards and isinstance(destination, Move) and has(quality, Measured) else None


grammar.add(
    "destination",
    "[back] (to | on) [the] top or [the] bottom [of <whose> deck] [in any order [you like]]",
    lambda _: OneOption(tuple(Option(ALWAYS, Move(Hole(), "deck", bottom=bottom)) for bottom in (True, False))),
)
grammar.add(
    "action",
    "draw the bottom [<figure>] card of (your | their) deck",
    lambda count: Move(DeckEnd(ACTOR, count or ONE, True), "hand"),
)
grammar.add("action", "draw the top card of (your | their) deck", lambda: Draw(ONE))
grammar.add(
    "action",
    "(exchange | switch | swap) <objects> (with | and | for) <objects>",
    lambda one, other: SwapPlaces(any_of(one, other)) if all(map(_is_a_ninja_in_play, (one, other))) else None,
    fallback=True,
)


def _is_a_ninja_in_play(objects: Filter) -> bool:
    return described(objects) in (THIS, USER) or (
        DefaultArea("play") in walk(objects) and NINJA in walk(objects) and zone_of(objects) in ("", "village")
    )


grammar.add("action", "(heal | change) <objects> to healthy [status]", lambda ninjas: SetStatus(ninjas, False))
grammar.add(
    "action",
    "(put | place) <objects> in injured status",
    lambda ninjas: SetStatus(ninjas, True) if _is_a_ninja_in_play(ninjas) else None,
)
grammar.add(
    "action", "(move | return | send) <objects> [back] to (its | their | the) village as [a] standby ninja", StandBy
)
grammar.add("action", "remove <objects> from the battlefield", StandBy)
grammar.add(
    "action",
    "(copy | apply) the effect of <reference> with new target",
    lambda play: Copy(play, fresh=True),
)
grammar.add(
    "action",
    "(give | receive) (that [same] amount of | that much | the same amount of | that) damage [,] {minus | plus} "
    "<figure>",
    lambda way, size: AdjustDamage(Arithmetic("sum" if way == "plus" else "difference", (THAT_MANY, size))),
)
grammar.add("action", "{double} (the | that) damage", lambda _: AdjustDamage(times(Number(2), THAT_MANY)))
grammar.add(
    "predicate", "receive <number> less damage", lambda less: AdjustDamage(Arithmetic("difference", (THAT_MANY, less)))
)
grammar.add("predicate", "receive no damage", lambda: AdjustDamage(ZERO))
grammar.add(
    "clause",
    "(it | that team) (win | get) <number> (additional | more) battle reward",
    lambda more: AdjustDamage(Arithmetic("sum", (THAT_MANY, more))),
)
grammar.add(
    "clause",
    "(the | that) damage is (reduced | decreased | {increased}) by <figure>",
    lambda more, size: AdjustDamage(Arithmetic("sum" if more else "difference", (THAT_MANY, size))),
)
grammar.table("clause", {"(the | that) damage is (negated | prevented)": AdjustDamage(ZERO)})
grammar.add("clause", "(the | that) damage (is reduced to | become) <figure>", AdjustDamage)
grammar.add("predicate", "is changed to injured status", lambda: SetStatus(Hole(), True), fallback=True)
grammar.add("predicate", "is (put | placed) <destination>", lambda to: to if on_terms(to, ()) is None else None)
grammar.add(
    "statement",
    "<reference> is (put | placed) <destination>",
    lambda card, to: None if card == THIS and isinstance(to, Move) and to.injured else filled(to, Mention(card)),
    fallback=True,
)
grammar.add(
    "predicate", "(get | gain | receive) <number> <coins>", lambda count, kind: place_coins(count, kind, Hole())
)
grammar.table(
    "terms",
    {
        "(ignoring | regardless of) [the | its | their | any] sacrifice requirement": ("no sacrifice",),
        "as (if | though) (it | they) (have | was) non unique": ("any name",),
    },
)
grammar.add(
    "sentence",
    "<some> is (moved | put (in | into) play) <terms>",
    lambda cards, terms: EntryTerms(terms) if has(cards, It, Noted) else None,
)


@grammar.rule("action", "(place | put) this [jutsu] card <destination> <token_face>")
def stand_in_unnamed(destination: Effect, description: Description) -> Effect | None:
    return stand_in(destination, None, None, description) if has(destination, JoinTeam) else None


grammar.add(
    "action",
    "remove ([all [of]] (them | (those | these) coin) | <figure> of (them | (those | these) coin))",
    RemoveThoseCoins,
    fallback=True,
)
grammar.add(
    "action",
    "deploy <objects>",
    lambda cards: (
        deploy(cards, HAND, None, None)
        if has(cards, Pick) and has(cards, DefaultArea) and not has(cards, Belonging)
        else None
    ),
    fallback=True,
)
grammar.table("thereby", {"(due to | by) (that | this) damage": True})
grammar.add("action", "(exchange | switch | swap) control of <objects>", SwapControl)
grammar.add("action", "(return | put back) <things>", lambda cards: PutBack(cards) if cards == It("rest") else None)
grammar.add(
    "action",
    "(arrange | rearrange | change) the order of <objects> and (return | put | place | move) them <destination>",
    lambda cards, to: filled(to, cards) if getattr(to, "zone", "") == "deck" else None,
)
grammar.add(
    "action", "(select | choose) <quantity>", lambda count: Look(Mention(Pick(THEM, *count)), "selected"), fallback=True
)
grammar.add(
    "action",
    "<action> instead of [(move | send | placing) it (to | in)] (your | the | its owner) chakra area",
    lambda move: move if isinstance(move, Move) and described(move.objects) == THIS else None,
    fallback=True,
)
grammar.add(
    "action",
    "(name | designate | select | choose | declare) (a | 1) ({ninja | jutsu | mission | client} [card] name "
    "| name of (a | 1) {ninja | jutsu | mission | client} [card])",
    lambda one, other: Name("name", one or other),
)
grammar.add("action", "designate (a | 1) {ninja | jutsu | mission | client} card", lambda kind: Name("name", kind))
grammar.add(
    "action",
    "(exchange | switch | swap) <objects> (with | and | for) <objects>",
    lambda one, other: Swap(one, other) if has((one, other), It, TheTarget, This, User) else None,
    fallback=True,
)
grammar.table(
    "action",
    {
        "(return | put) the (rest | remaining card) [back] [(to | on) [the] top of (the | <whose>) deck] in (the | "
        "their) (original | same) order": NOTHING
    },
)
grammar.add(
    "action",
    "(place | put | move) <objects> (on | to) [the] top of <whose> deck after shuffling [it | <whose> deck]",
    lambda cards, players, _: in_order(Shuffle(players), Move(cards, "deck")) if players in (YOU, OPPONENT) else None,
)
grammar.add(
    "destination", "<destination> as [a] standby ninja", lambda to: to if has(to, Move) and on_terms(to, ()) else None
)
grammar.add(
    "action",
    "remove (all [[of] the] | every) <coins> [from play | in play]",
    lambda kind: RemoveCoins(IN_PLAY, kind, None) if kind else None,
    fallback=True,
)
grammar.add("action", "remove all [of] (those | these) coin from <reference>", lambda _: RemoveThoseCoins(None))
grammar.add("action", "change (the | its) target to <some>", lambda to: Retarget(It("jutsu"), to))
grammar.add("card_types", "{ninja | jutsu | mission | client} [card]", lambda kind: (kind,))
grammar.add(
    "card_types", "<card_types> (, | or) {ninja | jutsu | mission | client} [card]", lambda kinds, kind: (*kinds, kind)
)
grammar.add(
    "action",
    "(name | declare | guess | designate) [either] <card_types>",
    lambda kinds: Name("type", among=kinds) if kinds[1:] else None,
)
grammar.add(
    "action",
    "(name | select | choose | designate | declare) (a | 1) card type except <card_types>",
    lambda kinds: Name("type", among=tuple(kind for kind in CARD_TYPES if kind not in kinds)),
)


@grammar.rule("action", "<action> with <number> <coins> [on (it | them | each [of them])]", fallback=True)
def enters_with_coins(entering: Effect, count: Amount, kind: str) -> Effect | None:
    if isinstance(entering, InOrder) or on_terms(entering, ()) is None:
        return None
    return in_order(entering, If(Done(), place_coins(count, kind, all_of(IN_PLAY, Noted("moved cards")))))


grammar.add(
    "action",
    "(move | put | place | send) <objects> (to | in | into) <whose> battle reward [area] face up",
    lambda cards, players: (
        in_order(Move(cards, "rewards", players), TurnOver(Noted("moved cards"), True))
        if players in (YOU, OPPONENT)
        else None
    ),
)
grammar.add(
    "destination",
    "<destination> in any order [you like]",
    lambda to: to if isinstance(to, JoinTeam) and to.place == "any" else None,
)
grammar.add(
    "action",
    "remove all [[of] the] <coins> and [all [[of] the]] <coins> (from | on) <reference>",
    lambda one, other, cards: in_order(RemoveCoins(cards, one, None), RemoveCoins(cards, other, None)),
)
grammar.add(
    "action",
    "move <whose> turn marker {up | down} by up to <figure>",
    lambda players, way, most: (
        AdjustCount(players, TURN_MARKER, UpTo(most), 1 if way == "up" else -1) if players in (YOU, OPPONENT) else None
    ),
)
grammar.add(
    "clause",
    "<reference> and <reference> (exchange | switch | swap | change) (team | place | position)",
    lambda *both: SwapPlaces(any_of(*both)),
)
grammar.add(
    "action",
    "(select | choose) either <card_types>",
    lambda kinds: Name("type", among=kinds) if kinds[1:] else None,
)
grammar.add(
    "action",
    "move <whose> turn marker up or down [by] <figure>",
    lambda players, size: (
        OneOption(tuple(Option(ALWAYS, AdjustCount(players, TURN_MARKER, size, sign)) for sign in (1, -1)))
        if players in (YOU, OPPONENT)
        else None
    ),
)
grammar.add(
    "action",
    "move <objects> to the head position [(of | in) (its | their) team]",
    lambda ninja: filled(JoinTeam(Hole(), TeamOf(Hole()), "head"), ninja),
)
grammar.add(
    "action",
    "move card from the top of (your | their) deck to (your | their) chakra area until (you | they) have <figure> "
    "chakra",
    lambda size: Move(DeckEnd(ACTOR, Arithmetic("difference", (size, Count(area("chakra", ACTOR))))), "chakra"),
)
grammar.add(
    "clause",
    "<this_card> <predicate> instead of (the | your | its owner) chakra area",
    lambda card, fate: filled(fate, card) if isinstance(fate, Move) else None,
)
grammar.add("action", "(separate | split | divide) <objects> into 2 [face up] pile [face up]", Separate)
grammar.table(
    "things",
    {
        "(1 | a) (pile | of the pile | of those pile)": PickPile(),
        "that pile | the (selected | chosen) pile": Noted("selected cards"),
        "the other pile": It("rest"),
    },
)
