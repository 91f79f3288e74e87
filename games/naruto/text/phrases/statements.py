"""Statements about a card's numbers or text, and about what players may do."""

from typing import Any

from .....model.amounts import ONE, Amount, Count, Number, Stat
from .....model.conditions import ALWAYS, Compare, Condition, Negation, Where
from .....model.effects import Effect
from .....model.filters import ANYTHING, Belonging, Candidate, Filter, Not, Tagged, all_of
from ...effects.choosing import Pick
from ...effects.flow import If, OneOption, Option, in_order
from ...language.costs import Price
from ...language.facts import Is
from ...language.filters import JUTSU, NINJA, OPPONENT, PLAYERS, YOU, Linked
from ...language.laws import POWER, Change, Forbid, Permit, Reprice
from ..drafts import Impose, It, NewTarget, anywhere, has, theirs
from ..grammar import grammar
from .actions import filled
from .events import moment_of
from .numbers import plain_price, times
from .predicates import (
    AS_PRINTED,
    CARD_PLAYS,
    HOLE,
    LOCKED,
    NEGATED,
    Pair,
    alter,
    given_text,
    lasting,
    mark,
    set_power,
    shielded_from,
    stat_bonus,
)

# A number or the text of a card as the subject


grammar.table(
    "aspect", {"effect [text]": "text", "printed power": "printed power", "characteristic": "trait", "name": "name"}
)
grammar.table("aspect", {"combat attribute": "attribute", "combat and support [value]": "power"})
grammar.same("aspect", "<stat>")
grammar.add(
    "aspect_of",
    "the (original | printed) value of <objects> {combat | support}",
    lambda objects, stat: (f"printed_{stat}", objects),
)
grammar.add("aspect_of", "[the] <aspect> of <objects>", lambda aspect, objects: (aspect, objects))
grammar.add("aspect_of", "[all [of]] <objects> <aspect>", lambda objects, aspect: (aspect, objects))
grammar.add("aspect_of", "(its | their) <aspect>", lambda aspect: (aspect, It()))
grammar.add("aspect_of", "the other <aspect>", lambda aspect: (aspect, It("rest")))
Aspect = tuple[str, Filter]
ENTERING = "enter"  # among the actions of a deed, stands for putting a card in play by an effect


@grammar.rule(
    "claim",
    "<aspect_of> (become | is [considered to be | changed to | reduced to]) <power> [{and cannot be "
    "altered or changed | and cannot be changed}]",
)
def power_becomes(aspect: Aspect, sizes: Pair, locked: str | None = None) -> Effect | None:
    if aspect[0] not in ("power", "printed power"):
        return None
    effect = set_power(sizes, "set" if aspect[0] == "power" else "base")
    return filled(in_order(effect, LOCKED) if locked else effect, aspect[1])


@grammar.rule("claim", "<aspect_of> (become | is [considered to be | changed to]) [equal to] <amount>")
def number_becomes(aspect: Aspect, amount: Amount) -> Effect | None:
    settable = aspect[0] in (*POWER, "mental", "entrance", "hand_cost")
    return filled(alter(Change("set", aspect[0], amount)), aspect[1]) if settable else None


@grammar.rule("claim", "<aspect_of> is negated", "negate <aspect_of>")
def negated(aspect: Aspect) -> Effect | None:
    template = {"text": NEGATED, "trait": alter(Change("clear", "trait"))}.get(aspect[0])
    return template and filled(template, aspect[1])


grammar.add(
    "claim",
    "<aspect_of> cannot be negated [by <plays>]",
    lambda aspect, plays: filled(shielded_from(("silenced",), plays), aspect[1]) if aspect[0] == "text" else None,
)


@grammar.rule("claim", "<aspect_of> (become | is changed to) <names> [your choice]")
def word_becomes(aspect: Aspect, names: tuple[str, ...]) -> Effect | None:
    if aspect[0] not in ("name", "attribute"):
        return None
    options = [alter(Change("clear", aspect[0]), Change("gain", aspect[0], name)) for name in names]
    return filled(
        OneOption(tuple(Option(ALWAYS, option) for option in options)) if names[1:] else options[0], aspect[1]
    )


@grammar.rule(
    "claim", "(reduce | lower | decrease | {increase | raise}) <aspect_of> by (<amount> | <icons>) [for each <counted>]"
)
def adjust(
    raised: str | None, aspect: Aspect, amount: Amount | None, price: Price | None, count: Amount | None
) -> Effect | None:
    size = times(amount or ONE, count or ONE)
    if price is not None and price.xs:
        return None
    if aspect[0] == "cost":
        law = Reprice(HOLE, "more" if raised else "less", price or Price(number=1), size)
        return filled(Impose(law), aspect[1])
    size = times(size, Number(price.number)) if price else size
    effect = stat_bonus(size if raised else times(Number(-1), size), aspect[0])
    return effect and filled(effect, aspect[1])


@grammar.rule(
    "claim", "(reduce | lower | change) <aspect_of> to <price>", "<aspect_of> (become | is reduced to) <price>"
)
def cost_becomes(aspect: Aspect, price: Price) -> Effect | None:
    return filled(Impose(Reprice(HOLE, "to", price)), aspect[1]) if aspect[0] == "cost" else None


@grammar.rule(
    "claim",
    "<aspect_of> {become its printed value | become its printed value and cannot be changed | cannot be changed}",
)
def power_held(aspect: Aspect, words: str) -> Effect | None:
    template = in_order(*[AS_PRINTED] * ("printed" in words), *[LOCKED] * ("changed" in words))
    return filled(template, aspect[1]) if aspect[0] == "power" else None


grammar.same("change_in_price", "<icons>")
grammar.add("change_in_price", "<figure> <any_symbol> (symbol | chakra)", plain_price)
grammar.add("claim", "make <aspect_of> <power>", power_becomes)
grammar.add(
    "claim",
    "<aspect_of> is (reduced | lowered | decreased | {increased}) by (<amount> | <change_in_price>) [for "
    "each <counted>]",
    lambda aspect, raised, amount, price, count: adjust(raised, aspect, amount, price, count),
)
grammar.add("claim", "negate any addition or subtraction to <aspect_of>", lambda aspect: power_held(aspect, "printed"))
grammar.add(
    "claim",
    "switch [the number of] <aspect_of>",
    lambda aspect: filled(alter(Change("swap", "combat")), aspect[1]) if aspect[0] == "power" else None,
)
grammar.add(
    "claim",
    "<aspect_of> cannot be added to (its | their | the) team power",
    lambda aspect: filled(mark("adds nothing to team power"), aspect[1]),
)
grammar.add(
    "claim",
    "<aspect_of> is changed to the following <given_text>",
    lambda aspect, text: (
        filled(in_order(alter(Change("gain", "text", "replaced")), given_text(None, text)), aspect[1])
        if aspect[0] == "text"
        else None
    ),
)

# What players may do


def _by(players: Filter, plays: Filter = ANYTHING) -> Filter:
    return all_of(anywhere(plays), None if players == PLAYERS else Belonging("controller", players))


grammar.add("deed", "(play | use) [any] <some>", lambda cards: (cards, CARD_PLAYS))
grammar.add("deed", "deploy [any] <some>", lambda cards: (cards, ("deploy",)))
grammar.add("deed", "(activate | use) [any | the] effect of <some>", lambda cards: (cards, ("activate",)))
grammar.add("deed", "put (in | into) play [any] <some>", lambda cards: (cards, ("deploy", ENTERING)))
grammar.add("deed", "put [any] <some> (in | into) play", lambda cards: (cards, ("deploy", ENTERING)))
grammar.table(
    "deed",
    {
        "(activate | use) [any] [activated] effect": (ANYTHING, ("activate",)),
        "(activate | use) [any] ninja effect": (NINJA, ("activate",)),
        "charge [any] [chakra | card]": (ANYTHING, ("charge",)),
    },
)


@grammar.rule("claim", "<player> cannot <deed>")
def players_cannot(players: Filter, deed: tuple[Filter, tuple[str, ...]]) -> Effect:
    each = (YOU, OPPONENT) if players == PLAYERS and has(deed[0], It) else (players,)
    bans = [Forbid(_by(one, theirs(deed[0], one)), tuple(a for a in deed[1] if a != ENTERING)) for one in each]
    marks = [filled(mark("cannot enter play"), ban.objects) for ban in bans if ENTERING in deed[1]]
    return in_order(*map(Impose, bans), *marks)


grammar.add(
    "claim",
    "<player> cannot <deed> or <deed>",
    lambda players, one, other: in_order(players_cannot(players, one), players_cannot(players, other)),
)


@grammar.rule("claim", "player with <how_many> <group> cannot <deed>")
def some_players_cannot(bound: tuple[str, Amount], group: Filter, deed: tuple[Filter, tuple[str, ...]]) -> Effect:
    players = Where(Compare(Count(all_of(group, Belonging("controller", Candidate()))), *bound))
    return Impose(Forbid(_by(players, deed[0]), deed[1]))


@grammar.rule("claim", "you can only (play | use | deploy) <reference> (while | if | when) <condition>")
def only_while(card: Filter, condition: Condition) -> Effect:
    return If(Negation(condition), Impose(Forbid(card, CARD_PLAYS)))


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
    lambda card: Impose(Permit(card, "turn limit")),
)
grammar.add(
    "claim",
    "<player> can charge [chakra | card] during the exchange of jutsu",
    lambda players: Impose(Permit(_by(players), "charge in battle")),
)
grammar.add(
    "claim",
    "<player> can (play | deploy) <some> from (your | their) <zone>",
    lambda players, cards, zone: Impose(Permit(_by(players, cards), zone)),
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
    "<player> cannot win [any] battle reward",
    lambda players: filled(mark("cannot win battle rewards"), players),
)
grammar.add(
    "claim",
    "<whose> turn marker is considered [to be] both odd and even",
    lambda players: filled(in_order(mark("odd turn marker"), mark("even turn marker")), players),
)
grammar.add("statement", "<claim> [<duration>]", lasting)
grammar.add(
    "claim",
    "<player> can (play | deploy) <some> without pay (its | their | the) {hand cost | jutsu cost | cost}",
    lambda players, cards, cost: Impose(
        Permit(_by(players, cards), cost) if cost == "hand cost" else Reprice(_by(players, cards), "to")
    ),
)
grammar.add(
    "claim",
    "[you can] ignore [the] sacrifice [cost] (on | for | of) <some>",
    lambda cards: Impose(Permit(_by(YOU, cards), "sacrifice")),
)
grammar.add(
    "claim",
    "deploy <some> do not count (toward | against) the 1 ninja [card] per turn (restriction | rule | limit)",
    lambda cards: Impose(Permit(anywhere(cards), "uncounted")),
)
grammar.add(
    "claim",
    "you can play <reference> as though it was in your hand",
    lambda card: in_order(*(Impose(Permit(card, zone)) for zone in ("discard", "chakra", "deck", "removed"))),
)


@grammar.rule("claim", "<aspect_of> is {doubled | tripled}", "{double | triple} <aspect_of>")
def multiplied(*parts: Any) -> Effect | None:
    word, (stat, ninja) = sorted(parts, key=lambda part: isinstance(part, tuple))
    if stat.removeprefix("printed_") not in POWER or has(ninja, Pick, NewTarget):
        return None
    more = times(Number(1 if word.startswith("double") else 2), Stat(stat, ninja))
    return filled(alter(Change("add", stat.removeprefix("printed_"), more)), ninja)


grammar.add(
    "claim",
    "the only jutsu card <reference> can use is <some>",
    lambda ninja, jutsus: Impose(Forbid(all_of(JUTSU, Linked("user", ninja), Not(anywhere(jutsus))), ("jutsu",))),
)


@grammar.rule(
    "claim",
    "<player> can only (play | use) <figure> jutsu [card] ((per | each) turn | during the turn that "
    "<reference> {block | attack})",
)
def jutsu_limit(players: Filter, limit: Amount, ninja: Filter | None, role: str | None) -> Effect:
    each = (YOU, OPPONENT) if players == PLAYERS else (players,)
    bans = [
        If(Compare(Stat("jutsus_played", one), ">=", limit), Impose(Forbid(_by(one, JUTSU), ("jutsu",))))
        for one in each
    ]
    return in_order(*bans) if ninja is None else If(Is(ninja, Tagged(f"side:{role}ing")), in_order(*bans))
