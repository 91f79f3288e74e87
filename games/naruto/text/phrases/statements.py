"""Statements: what a card gets, becomes, costs, or can and cannot do, and for how long."""

from msgspec.structs import replace

from .....model.amounts import ONE, ZERO, Amount, Count, Number
from .....model.conditions import ALWAYS, Compare, Condition, Negation, Where
from .....model.effects import Effect
from .....model.expressions import walk
from .....model.filters import ANYTHING, Belonging, Candidate, Filter, Not, Tagged, all_of, any_of
from ...effects.cards import Move
from ...effects.flow import If, OneOption, Option, in_order
from ...effects.ninjas import Damage, SetStatus, StandBy
from ...language.abilities import Grant
from ...language.costs import Price
from ...language.filters import JUTSU, NINJA, ON_CHAIN, OPPONENT, PLAYERS, YOU, YOURS, Linked
from ...language.laws import POWER, Alter, Change, Forbid, Permit, Reprice, Shield
from ...vocabulary import BOTH_TURNS, FOR_GOOD, NEXT_TURN, THIS_TURN
from ..drafts import Either, Hole, Impose, It, Later, Quoted, anywhere, has, replaced, theirs
from ..grammar import grammar
from .actions import filled
from .numbers import times

HOLE = Hole()
CARD_PLAYS = ("jutsu", "mission", "deploy")
Pair = tuple[Amount, Amount]


def alter(*changes: Change) -> Effect:
    return Impose(Alter(HOLE, changes))


def mark(words: str) -> Effect:
    return alter(Change("gain", "mark", words))


def lasting(effect: Effect, during: str | None) -> Effect | None:
    """Say how long the laws in an effect last, where they do not say so themselves."""
    if during is None:
        return effect
    if not has(effect, Impose, Later):
        return None
    effect = replaced(effect, Impose, lambda node: replace(node, during=node.during or during))
    return replaced(effect, Later, lambda node: replace(node, during=node.during or during))


grammar.table(
    "duration",
    {
        "[during | for [the rest of]] this turn | (during | for) (the | that) turn": THIS_TURN,
        "until [the] end of [the | this] turn | during the showdown [of] this turn": THIS_TURN,
        "during (the | your opponent | their) next turn": NEXT_TURN,
        "during the current turn | during the battle phase [of] this turn": THIS_TURN,
        "during this [turn] and (the | your opponent) next turn | until the end of (the | your opponent) next turn": BOTH_TURNS,
        "permanently | for the rest of the game | as long as (it | that ninja) remain in play": FOR_GOOD,
    },
)

# What a card gets

grammar.terminal("given_text", lambda token: token[1:] if token[0] == "«" else None)


@grammar.rule("gift", "[a additional] <bonus>")
def bonus(sizes: Pair) -> Effect:
    return alter(*(Change("add", stat, size) for stat, size in zip(POWER, sizes, strict=True) if size != ZERO))


@grammar.rule("gift", "[a additional] <signed> <stat>")
def stat_bonus(size: Amount, stat: str) -> Effect | None:
    return alter(Change("add", stat, size)) if stat in (*POWER, "mental", "entrance", "hand_cost") else None


@grammar.rule("gift", "the following [effect] [text] [<duration>] <given_text>")
def given_text(during: str | None, text: str) -> Effect:
    return Impose(Grant(HOLE, (Quoted(text=text),)), during or "")


@grammar.rule("gift", "<gift> [<duration>] for each <counted>")
def gift_for_each(gift: Effect, during: str | None, count: Amount) -> Effect | None:
    if not (isinstance(gift, Impose) and isinstance(gift.law, Alter)):
        return None
    changes = [replace(one, value=times(one.value, count)) for one in gift.law.changes if isinstance(one.value, Amount)]
    return lasting(alter(*changes), during) if len(changes) == len(gift.law.changes) else None


grammar.add("gift", "[a | the] <name> [combat] attribute", lambda name: alter(Change("gain", "attribute", name)))
grammar.add("gift", "[a | the] <any_symbol> symbol", lambda symbol: alter(Change("gain", "symbol", symbol)))
grammar.add(
    "gift",
    "[the] (<name> | <keyword>) [characteristic]",
    lambda name, word: alter(Change("gain", "trait", name or word)),
)
grammar.add(
    "gift",
    "<reference> effect text",
    lambda lender: alter(Change("gain", "text", "borrowed"), Change("gain", "borrows", lender)),
)
grammar.add(
    "gift",
    "<signed> {team power | team mental power}",
    lambda size, what: (
        alter(Change("gain", "mark", f"its Team has {what} changed by {size}")) if isinstance(size, Number) else None
    ),
)
grammar.same("gifts", "<gift>")
grammar.add("gifts", "<gifts> (and | ,) <gift>", in_order)
grammar.add("gifts", "<gift> or <gift>", lambda *either: Either(either))


def _set_power(sizes: Pair, how: str = "set") -> Effect:
    return alter(*(Change(how, stat, size) for stat, size in zip(POWER, sizes, strict=True)))


NEGATED = alter(Change("gain", "text", "negated"))
LOCKED = alter(*(Change("lock", stat) for stat in POWER))
AS_PRINTED = alter(*(Change("reset", stat) for stat in POWER))

# Plays, as laws describe them: by their source

grammar.add("play_kind", "<card_type>", anywhere)
grammar.add(
    "play_kind", "<play_kind> (or | and | and/or | ,) <card_type>", lambda one, other: any_of(one, anywhere(other))
)
grammar.add("plays", "<some>", lambda plays: None if ON_CHAIN in walk(plays) else anywhere(plays))
grammar.add(
    "plays",
    "[any | the] [<whose>] [<play_kind>] effect",
    lambda players, kind: all_of(kind, players and Belonging("controller", players)),
)
grammar.add("plays", "[the] effect of <some>", anywhere)
grammar.add("plays", "any of <plays>", lambda plays: plays)
grammar.add("plays", "<plays> (or | and) <plays>", any_of)
grammar.table(
    "harm",
    {
        "(be | become) the target | be targeted": "targeted",
        "be affected": "affected",
        "be negated": "negated",
        "receive [any] damage | be damaged": "damaged",
        "be (removed from play | discarded) (due to | by) damage": "killed",
        "be removed from play": "removed",
    },
)
grammar.add(
    "ban",
    "<harm> [(of | by | from | due to) <plays>]",
    lambda harm, plays: Impose(Shield(HOLE, harm, plays or ANYTHING)),
)
grammar.add("ban", "be negated or affected by <plays>", lambda plays: Impose(Shield(HOLE, "affected", plays)))
grammar.add(
    "ban",
    "(use | (become | be) the user of) <plays>",
    lambda plays: Impose(Forbid(all_of(plays, Linked("user", HOLE)), ("jutsu",))),
)
grammar.add("ban", "<ban> or <ban>", in_order)
grammar.table(
    "ban",
    {
        "be (played | used)": Impose(Forbid(HOLE, CARD_PLAYS)),
        "be deployed": Impose(Forbid(HOLE, ("deploy",))),
        "be put (in | into) play": in_order(Impose(Forbid(HOLE, ("deploy",))), mark("cannot enter play")),
        "be charged": Impose(Forbid(HOLE, ("charge",))),
        "be healed": mark("cannot be healed"),
        "be injured": mark("cannot be injured"),
        "be sent [out] to battle | battle": mark("cannot be sent out to battle"),
        "be sent [out] to attack | attack": mark("cannot attack"),
        "be sent [out] to block | block": mark("cannot block"),
        "be (blocked | opposed)": mark("cannot be blocked"),
        "be sent [out] to battle (by itself | alone)": mark("cannot battle alone"),
        "be organized (in | into) a team with other ninja": mark("cannot join a team"),
        "(be | become) (a | the) head ninja": mark("cannot be a head ninja"),
        "win [any] battle reward": mark("cannot win battle rewards"),
        "add (its | their) power to (its | their | the) team power": mark("adds nothing to team power"),
        "receive [any] damage (due to | during | from) the showdown": mark("takes no showdown damage"),
    },
)

# Predicates

grammar.same(
    "predicate", "(get | gain) <gifts>", "cannot <ban>", "is considered to [also] have <gifts>", "[also] have <gifts>"
)
grammar.add(
    "predicate", "is (unaffected | not affected) by <plays>", lambda plays: Impose(Shield(HOLE, "affected", plays))
)
grammar.add("predicate", "(become | is) [a] <power> [ninja]", _set_power)
grammar.add(
    "predicate",
    "(lose | do not have) <name>",
    lambda name: alter(Change("lose", "trait", name), Change("lose", "attribute", name)),
)
grammar.add(
    "predicate",
    "change from <name> to <name>",
    lambda old, new: alter(Change("lose", "trait", old), Change("gain", "trait", new)),
)
grammar.add(
    "predicate",
    "can use <plays> (without paying (its | their | the) [jutsu] cost | for free)",
    lambda plays: Impose(Reprice(all_of(plays, Linked("user", HOLE)), "to")),
)
grammar.add("predicate", "receive <number> damage", lambda amount: Damage(HOLE, amount))
grammar.same("predicate", "is (moved | returned | sent) <destination>")
grammar.add(
    "predicate",
    "can be (played | deployed | used) from (your | the | a) <zone>",
    lambda zone: Impose(Permit(_own(HOLE), zone)),
)


@grammar.rule(
    "predicate",
    "can (use | (become | be) the user of) <plays> [<duration>] [{, regardless of | regardless of | ignoring} (its | their | the [jutsu card]) requirement]",
)
def may_use(plays: Filter, during: str | None, regardless: str | None) -> Effect | None:
    by_requirement = any(isinstance(node, Tagged) and node.tag.startswith("requires:") for node in walk(plays))
    law = Permit(all_of(plays, Linked("user", HOLE)), "requirements")
    return Impose(law, during or "") if regardless or by_requirement else None


grammar.table(
    "predicate",
    {
        "(become | is considered to be | is) [a] standby [ninja]": StandBy(HOLE),
        "(is | become) injured": SetStatus(HOLE, True),
        "is healed": SetStatus(HOLE, False),
        "is discarded": Move(HOLE, "discard"),
        "is removed from [the] game": Move(HOLE, "removed"),
        "have (its | their) effect [text] negated | lose (its | their | all) effect [text] | have no effect text": NEGATED,
        "have no symbol": alter(Change("clear", "symbol")),
        "is tracked": Impose(Alter(HOLE, (Change("gain", "mark", "tracked"),)), FOR_GOOD),
        "skip the showdown": mark("skips the showdown"),
        "(perform | have) a mental power battle": mark("fights a mental power battle"),
        "must be sent [out] to battle [[,] if possible]": mark("must be sent out to battle"),
        "must be sent [out] to attack [[,] if possible]": mark("must attack"),
        "must be sent [out] to block [[,] if possible]": mark("must block"),
        "must be blocked [[,] if possible]": mark("must be blocked"),
        "can block up to 2 team": mark("can block 2 teams"),
        "can be played for free": Impose(Reprice(HOLE, "to")),
        "can be played as though it was in your hand": in_order(
            *(Impose(Permit(HOLE, zone)) for zone in ("discard", "chakra"))
        ),
        "can have (its | their) cost paid by discard card from the top of your deck instead": Impose(
            Reprice(HOLE, "deck")
        ),
    },
)


def _own(objects: Filter) -> Filter:
    return all_of(objects, YOURS)


@grammar.rule(
    "predicate",
    "cost <price> {more | less} [to (use | play | activate)] [for each <counted>] [when used by <some>]",
    "cost a additional <price> [{more}] [to (use | play | activate)] [for each <counted>] [when used by <some>]",
)
def costs(price: Price, how: str | None, count: Amount | None, users: Filter | None) -> Effect | None:
    plays = all_of(HOLE, users and Linked("user", users))
    return None if price.xs else Impose(Reprice(plays, how or "more", price, count or ONE))


grammar.add("timed", "<predicate> [<duration>]", lasting)
grammar.same("predicates", "<timed>")
grammar.add("predicates", "<timed> (and | ,) <predicates>", lambda one, rest: in_order(share_duration(one, rest), rest))
grammar.add(
    "predicates",
    "(get | gain) <gift> <duration> and <gifts>",
    lambda one, during, rest: lasting(in_order(one, rest), during),
)
grammar.add("statement", "a <group> cannot <ban>", lambda group, ban: lasting(filled(ban, group), FOR_GOOD))
grammar.add("statement", "<objects> [each | also] <predicates>", lambda subject, template: filled(template, subject))
grammar.add(
    "statement",
    "give <objects> <gifts> [<duration>]",
    lambda subject, gifts, during: lasting(filled(gifts, subject), during),
)
grammar.add(
    "statement",
    "none of <objects> can <ban> [<duration>]",
    lambda subject, ban, during: lasting(filled(ban, subject), during),
)


def share_duration(first: Effect, rest: Effect) -> Effect:
    """Let the first of two predicates share the duration that follows the second."""
    durations = [node.during for node in walk(rest) if isinstance(node, Impose) and node.during]
    return (durations and lasting(first, durations[0])) or first


# A number or the text of a card as the subject


grammar.table(
    "aspect", {"effect [text]": "text", "printed power": "printed power", "characteristic": "trait", "name": "name"}
)
grammar.table("aspect", {"combat attribute": "attribute", "combat and support [value]": "power"})
grammar.same("aspect", "<stat>")
grammar.add("aspect_of", "[the] <aspect> of <objects>", lambda aspect, objects: (aspect, objects))
grammar.add("aspect_of", "[all [of]] <objects> <aspect>", lambda objects, aspect: (aspect, objects))
grammar.add("aspect_of", "(its | their) <aspect>", lambda aspect: (aspect, It()))
grammar.add("aspect_of", "the other <aspect>", lambda aspect: (aspect, It("rest")))
Aspect = tuple[str, Filter]


@grammar.rule(
    "claim",
    "<aspect_of> (become | is [considered to be | changed to | reduced to]) <power> [{and cannot be altered or changed | and cannot be changed}]",
)
def power_becomes(aspect: Aspect, sizes: Pair, locked: str | None = None) -> Effect | None:
    if aspect[0] not in ("power", "printed power"):
        return None
    effect = _set_power(sizes, "set" if aspect[0] == "power" else "base")
    return filled(in_order(effect, LOCKED) if locked else effect, aspect[1])


@grammar.rule("claim", "<aspect_of> (become | is [considered to be | changed to]) [equal to] <amount>")
def number_becomes(aspect: Aspect, amount: Amount) -> Effect | None:
    settable = aspect[0] in (*POWER, "mental", "entrance", "hand_cost")
    return filled(alter(Change("set", aspect[0], amount)), aspect[1]) if settable else None


@grammar.rule("claim", "<aspect_of> is negated", "negate <aspect_of>")
def negated(aspect: Aspect) -> Effect | None:
    template = {"text": NEGATED, "trait": alter(Change("clear", "trait"))}.get(aspect[0])
    return template and filled(template, aspect[1])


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


grammar.add("claim", "make <aspect_of> <power>", power_becomes)
grammar.add(
    "claim",
    "<aspect_of> is (reduced | lowered | decreased | {increased}) by (<amount> | <icons>) [for each <counted>]",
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
grammar.table(
    "deed",
    {
        "(activate | use) [any] [activated] effect": (ANYTHING, ("activate",)),
        "(activate | use) [any] ninja effect": (NINJA, ("activate",)),
        "play card or activate effect": (ANYTHING, (*CARD_PLAYS, "activate")),
        "charge [any] [chakra | card]": (ANYTHING, ("charge",)),
    },
)


@grammar.rule("claim", "<player> cannot <deed>")
def players_cannot(players: Filter, deed: tuple[Filter, tuple[str, ...]]) -> Effect:
    each = (YOU, OPPONENT) if players == PLAYERS and has(deed[0], It) else (players,)
    return in_order(*(Impose(Forbid(_by(one, theirs(deed[0], one)), deed[1])) for one in each))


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
    "<player> can only send <figure> team out to {attack | block | battle} [each turn]",
    lambda players, count, what: filled(mark(f"can send only {count} to {what}"), players),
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
    "the only jutsu card <reference> can use is <some>",
    lambda ninja, jutsus: Impose(Forbid(all_of(JUTSU, Linked("user", ninja), Not(anywhere(jutsus))), ("jutsu",))),
)
