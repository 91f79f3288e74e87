"""What a card gets, becomes, costs or can do, and for how long."""

from msgspec.structs import replace

from .....model.amounts import ONE, ZERO, Amount, Arithmetic, Number
from .....model.effects import Effect
from .....model.expressions import walk
from .....model.filters import Filter, Tagged, all_of
from ...effects.cards import Move
from ...effects.choosing import Pick
from ...effects.flow import If, in_order
from ...effects.ninjas import AdjustDamage, Damage, SetStatus, StandBy
from ...language.abilities import Grant
from ...language.continuous import POWER, Alter, Change, Permit, Reprice, Shield
from ...language.costs import Price
from ...language.facts import THAT_MANY, Is
from ...language.filters import BATTLEFIELD, YOURS, Linked, Noted
from ...language.vocabulary import BOTH_TURNS, FOR_GOOD, NEXT_TURN, SYMBOLS, THIS_TURN
from ..grammar import grammar
from ..placeholders import Either, Impose, It, NewTarget, Quoted, has
from .nouns import OPPOSED
from .numbers import times
from .templates import HOLE, Pair, alter, filled, gaining, lasting, mark, share_duration

grammar.table(
    "duration",
    {
        "[during | for [the rest of]] this turn | (during | for) (the | that) turn": THIS_TURN,
        "until [the] end of [the | this] turn | during the showdown [of] this turn": THIS_TURN,
        "during (the | your opponent | their) next turn": NEXT_TURN,
        "during the current turn | during the battle phase [of] this turn": THIS_TURN,
        "during this [turn] and (the | your opponent) next turn | until the end of (the | your opponent) "
        "next turn": BOTH_TURNS,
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
    if stat == "cost" and isinstance(size, Number):
        return Impose(Reprice(HOLE, "more" if size.value > 0 else "less", Price(number=abs(size.value))))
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
    lambda name, word: gaining(name or word),
)
grammar.table("gift", {"(all | every) symbol": alter(*(Change("gain", "symbol", symbol) for symbol in SYMBOLS))})
grammar.add("gift", "the name <name>", lambda name: alter(Change("gain", "name", name)))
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
grammar.add("gifts", "[either] <gift> [, <gift>] or <gift>", lambda *either: Either(tuple(filter(None, either))))


def set_power(sizes: Pair, how: str = "set") -> Effect:
    return alter(*(Change(how, stat, size) for stat, size in zip(POWER, sizes, strict=True)))


NEGATED = alter(Change("gain", "text", "negated"))
LOCKED = alter(*(Change("lock", stat) for stat in POWER))
AS_PRINTED = alter(*(Change("reset", stat) for stat in POWER))

# Predicates

grammar.same(
    "predicate", "(get | gain) <gifts>", "cannot <ban>", "is considered to [also] have <gifts>", "[also] have <gifts>"
)
grammar.add(
    "predicate", "is (unaffected | not affected) by <plays>", lambda plays: Impose(Shield(HOLE, "affected", plays))
)
grammar.add("predicate", "(become | is) [a] <power> [ninja]", set_power)
grammar.add(
    "predicate", "is [also] (considered [to [also] be] | treated as) [a] <name> [ninja | rank] [as well]", gaining
)
grammar.add(
    "predicate",
    "receive <number> (additional | more) damage",
    lambda more: AdjustDamage(Arithmetic("sum", (THAT_MANY, more))),
)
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


@grammar.rule("predicate", "can use <plays> (without pay (its | their | the) [jutsu] cost | for free)")
def _uses_for_free(plays: Filter) -> Effect | None:
    # A card that the effect has just handled is also freed from its area, which another rule reads.
    return None if has(plays, It, Noted) else Impose(Reprice(all_of(plays, Linked("user", HOLE)), "to"))


grammar.add("predicate", "receive <number> damage", lambda amount: Damage(HOLE, amount))
grammar.same("predicate", "is (moved | returned | sent) <destination>")
grammar.add(
    "predicate",
    "can be (played | deployed | used) from (your | the | a) <zone>",
    lambda zone: Impose(Permit(_own(HOLE), zone)),
)


@grammar.rule(
    "predicate",
    "can (use | (become | be) the user of) <plays> [<duration>] [{, regardless of | regardless of | "
    "ignoring} (its | their | the [jutsu card]) requirement]",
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
        "have (its | their) effect [text] negated | lose (its | their | all) effect [text] | have no effect "
        "text": NEGATED,
        "have no symbol": alter(Change("clear", "symbol")),
        "is tracked": Impose(Alter(HOLE, (Change("gain", "mark", "tracked"),)), FOR_GOOD),
        "skip the showdown": mark("skips the showdown"),
        "(perform | have) a mental power battle": mark("fights a mental power battle"),
        "must be sent [out] to battle [[,] if possible]": mark("must be sent out to battle"),
        "must be sent [out] to attack [[,] if possible]": mark("must attack"),
        "must be sent [out] to block [[,] if possible]": mark("must block"),
        "must be blocked [[,] if possible]": mark("must be blocked"),
        "can block up to 2 team": mark("can block 2 teams"),
        "can be (played | used) (for free | without pay (its | their | the) [jutsu] cost)": Impose(Reprice(HOLE, "to")),
        "can be surged any number of times (in a | per | each) turn": Impose(Permit(HOLE, "surging")),
        "can be played as though it was in your hand": in_order(
            *(Impose(Permit(HOLE, zone)) for zone in ("discard", "chakra", "deck", "removed"))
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
grammar.add(
    "predicates", "<timed> or <timed>", lambda one, other: Either((share_duration(one, other), other)), fallback=True
)
grammar.same("predicates", "<timed>")
grammar.add("predicates", "<timed> (and | ,) <predicates>", lambda one, rest: in_order(share_duration(one, rest), rest))
grammar.add(
    "predicates",
    "(get | gain) <gift> <duration> and <gifts>",
    lambda one, during, rest: lasting(in_order(one, rest), during),
)
grammar.add(
    "statement", "no <teams> can <ban> [<duration>]", lambda teams, ban, during: lasting(filled(ban, teams), during)
)
grammar.add("statement", "a <group> cannot <ban>", lambda group, ban: lasting(filled(ban, group), FOR_GOOD))
grammar.add("statement", "<objects> [each | also] <predicates>", lambda subject, template: filled(template, subject))
grammar.table(
    "stint",
    {
        "is (put in play | deployed)": Tagged("arrived:this turn"),
        "is sent [out] to battle | battle": BATTLEFIELD,
        "is sent [out] to battle and [is] opposed": OPPOSED,
        "is sent [out] to attack | attack": Tagged("side:attacking"),
        "is sent [out] to block | block": Tagged("side:blocking"),
    },
)
grammar.add(
    "statement",
    "<objects> <predicates> during the turn [that | in which] (it | they) <stint>",
    lambda subject, template, stint: (
        None if has(subject, NewTarget, Pick) else filled(template, all_of(subject, stint))
    ),
)
grammar.add(
    "statement",
    "during the turn [that | in which] <reference> <stint> , <statement>",
    lambda ninja, stint, effect: If(Is(ninja, stint), effect),
)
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
