"""What a card gets, becomes, costs or can do, and for how long."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Number
from ......model.conditions import Condition, Negation
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Filter, Not, Tagged, all_of
from ....effects.cards import Move
from ....effects.choosing import Pick
from ....effects.flow import If, Instruction, in_order
from ....effects.ninjas import AdjustDamage, Damage, SetStatus, StandBy
from ....language.abilities import Grant
from ....language.battles import TeamPowerChange
from ....language.continuous import POWER, Change, CostChange, Modification, Permission, Prohibition, Protection
from ....language.costs import ChakraCost
from ....language.facts import THAT_MANY, Is
from ....language.filters import BATTLEFIELD, OPPONENT, PLAYERS, YOU, YOURS, Linked, Noted
from ....language.tags import ARRIVED_THIS_TURN, SIDE_ATTACKING, SIDE_BLOCKING
from ....language.vocabulary import (
    BOTH_TURNS,
    FOR_GOOD,
    NEXT_TURN,
    OPPONENT_NEXT_TURN,
    RANKS,
    SYMBOLS,
    THIS_TURN,
    THROUGH_OPPONENT_TURN,
)
from ...binding.placeholders import (
    Continuous,
    Either,
    It,
    Mention,
    NewTarget,
    Quoted,
    TheTarget,
    TrailingIf,
    has,
    swapped,
)
from ...grammar import grammar
from ..templates import ABILITY_KEYWORDS, HOLE, Pair, alter, filled, gaining, lasting, mark, share_duration
from ..things.nouns import ONE_PLAYER, OPPOSED
from ..things.numbers import times

grammar.table(
    "duration",
    {
        "[during | for [the rest of]] this turn | (during | for) (the | that) turn | that turn": THIS_TURN,
        "until [the] end of [the | this] turn | during the showdown [of] this turn": THIS_TURN,
        "during the next turn": NEXT_TURN,
        "during (your opponent | their) next turn": OPPONENT_NEXT_TURN,
        "until the end of your opponent next turn": THROUGH_OPPONENT_TURN,
        "during the current turn | during the battle phase [of] this turn": THIS_TURN,
        "during this [turn] and [the | your opponent] next turn | until the end of the next turn": BOTH_TURNS,
        "permanently | for the rest of the game | as long as (it | that ninja) remain in play": FOR_GOOD,
    },
)

# What a card gets
BOTH_COSTS = "both costs"

grammar.terminal("given_text", lambda token: token[1:] if token[0] == "«" else None)


@grammar.rule("gain", "[a additional] <bonus>")
def bonus(sizes: Pair) -> Effect:
    return alter(*(Change("add", stat, size) for stat, size in zip(POWER, sizes, strict=True) if size != ZERO))


@grammar.rule("gain", "[a additional] <signed> <stat>")
def stat_bonus(size: Amount, stat: str) -> Effect | None:
    if stat == "cost" and isinstance(size, Number):
        return Continuous(CostChange(HOLE, "more" if size.value > 0 else "less", ChakraCost(number=abs(size.value))))
    if stat == BOTH_COSTS:
        return alter(Change("add", "entrance", size), Change("add", "hand_cost", size))
    return alter(Change("add", stat, size)) if stat in (*POWER, "mental", "entrance", "hand_cost") else None


@grammar.rule("gain", "the following [additional] [effect] [text] [<duration>] <given_text>")
def given_text(during: str | None, text: str) -> Effect:
    return Continuous(Grant(HOLE, (Quoted(text=text),)), during or "")


@grammar.rule("gain", "<gain> [<duration>] for each <counted>")
def gift_for_each(gift: Effect, during: str | None, count: Amount) -> Effect | None:
    if not (isinstance(gift, Continuous) and isinstance(gift.continuous, Modification)):
        return None
    changes = [
        replace(one, value=times(one.value, count)) for one in gift.continuous.changes if isinstance(one.value, Amount)
    ]
    return lasting(alter(*changes), during) if len(changes) == len(gift.continuous.changes) else None


grammar.add("gain", "[a | the] <name> [combat] attribute", lambda name: alter(Change("gain", "attribute", name)))
grammar.add(
    "gain",
    "[both] [the] <name> [, <name>] and <name> [combat] attribute",
    lambda *names: alter(*(Change("gain", "attribute", name) for name in names if name)),
)
grammar.add("gain", "[the] combat attribute [:] <name>", lambda name: alter(Change("gain", "attribute", name)))
grammar.add("gain", "mental power : <figure>", lambda size: alter(Change("set", "mental", size)))
grammar.add("gain", "[a | the] <any_symbol> symbol", lambda symbol: alter(Change("gain", "symbol", symbol)))
grammar.add(
    "gain",
    "[the] (<name> | <keyword>) [characteristic]",
    lambda name, word: None if (name or word) == "desperation" else gaining(name or word),
)
grammar.table("gain", {"(all | every) symbol": alter(*(Change("gain", "symbol", symbol) for symbol in SYMBOLS))})
grammar.add("gain", "the name <name>", lambda name: alter(Change("gain", "name", name)))
grammar.add(
    "gain",
    "<reference> effect text",
    lambda lender: alter(Change("gain", "text", "borrowed"), Change("gain", "borrows", lender)),
)
grammar.same("gains", "<gain>")
grammar.add("gains", "<gains> (and | ,) <gain>", in_order)
grammar.add("gains", "[either] <gain> [, <gain>] or <gain>", lambda *either: Either(tuple(filter(None, either))))


def set_power(sizes: Pair, how: str = "set") -> Effect:
    return alter(*(Change(how, stat, size) for stat, size in zip(POWER, sizes, strict=True)))


NEGATED = alter(Change("gain", "text", "negated"))
LOCKED = alter(*(Change("lock", stat) for stat in POWER))

# Predicates

grammar.same(
    "predicate",
    "(get | gain) <gains>",
    "cannot <prohibited>",
    "is considered to [also] have <gains>",
    "[also] have <gains>",
)
grammar.add(
    "predicate",
    "is (unaffected | not affected) by <plays>",
    lambda plays: Continuous(Protection(HOLE, "affected", plays)),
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
    lambda name: (
        None if name in ABILITY_KEYWORDS else alter(Change("lose", "trait", name), Change("lose", "attribute", name))
    ),
)
grammar.add(
    "predicate",
    "change from <name> to <name>",
    lambda old, new: alter(Change("lose", "trait", old), Change("gain", "trait", new)),
)


@grammar.rule("predicate", "can use <plays> (without pay (its | their | the) [jutsu] cost | for free)")
def _uses_for_free(plays: Filter) -> Effect | None:
    # A card that the effect has just handled is also freed from its area, which another rule reads.
    return None if has(plays, It, Noted) else Continuous(CostChange(all_of(plays, Linked("user", HOLE)), "to"))


grammar.add("predicate", "receive <number> damage", lambda amount: Damage(HOLE, amount))
grammar.same("predicate", "is (moved | returned | sent) <destination>")
grammar.add(
    "predicate",
    "can be (played | deployed | used) from (your | the | a) <zone>",
    lambda zone: Continuous(Permission(_own(HOLE), zone)),
)


@grammar.rule(
    "predicate",
    "can (use | (become | be) the user of) <plays> [<duration>] [{, regardless of | regardless of | "
    "ignoring} (its | their | the [jutsu card]) requirement]",
)
def may_use(plays: Filter, during: str | None, regardless: str | None) -> Effect | None:
    by_requirement = any(isinstance(node, Tagged) and node.tag.startswith("requires:") for node in walk(plays))
    continuous = Permission(all_of(plays, Linked("user", HOLE)), "requirements")
    return Continuous(continuous, during or "") if regardless or by_requirement else None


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
        "(is | become) tracked": Continuous(Modification(HOLE, (Change("gain", "mark", "tracked"),)), FOR_GOOD),
        "skip the showdown": mark("skips the showdown"),
        "(perform | have) [a] mental power battle": mark("fights a mental power battle"),
        "must be sent [out] to battle [each turn] [[,] if possible]": mark("must be sent out to battle"),
        "must be sent [out] to attack [each turn] [[,] if possible]": mark("must attack"),
        "must be sent [out] to block [[,] if possible]": mark("must block"),
        "must be blocked [[,] if possible]": mark("must be blocked"),
        "can block up to 2 team": mark("can block 2 teams"),
        "can be (played | used) (for free | without pay (its | their | the) [jutsu] cost)": Continuous(
            CostChange(HOLE, "to")
        ),
        "can be surged any number of times (in a | per | each) turn": Continuous(Permission(HOLE, "surging")),
        "can be played as though it was in your hand": in_order(
            *(Continuous(Permission(HOLE, zone)) for zone in ("discard", "chakra", "deck", "removed"))
        ),
        "can have (its | their) cost paid by discard card from the top of your deck instead": Continuous(
            CostChange(HOLE, "deck")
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
def costs(price: ChakraCost, how: str | None, count: Amount | None, users: Filter | None) -> Effect | None:
    plays = all_of(HOLE, users and Linked("user", users))
    return None if price.xs else Continuous(CostChange(plays, how or "more", price, count or ONE))


@grammar.rule("statement", "<team> (get | gain) <signed> mental power [<duration>]")
def team_mental_power(team: Filter, size: Amount, during: str | None) -> Effect:
    """A Team has a Mental Power of its own, which gets the bonus once."""
    return Continuous(TeamPowerChange(team, "add", size, mental=True), during or "")


@grammar.rule("statement", "[{any | every | each | all}] <group> <predicates>")
def on_either_side(every: str | None, group: Filter, template: Effect) -> Effect | None:
    """A Ninja that is safe from "their opponent" has another one on each side."""
    rival = all_of(PLAYERS, Not(It("their")))
    of_anyone = swapped(group, Belonging("controller", ONE_PLAYER), ANYTHING)
    if not every and of_anyone == group:
        return None
    group = of_anyone
    if rival not in walk(template) or has(group, Belonging) or has(template, Instruction):
        return None
    sides = ((YOU, OPPONENT), (OPPONENT, YOU))
    return in_order(
        *(filled(swapped(template, rival, other), all_of(group, Belonging("controller", own))) for own, other in sides)
    )


grammar.add("statement", "(any | a) <teams> <predicates>", lambda teams, template: filled(template, Mention(teams)))
grammar.add("timed", "<predicate> [<duration>]", lasting)
grammar.add(
    "predicates", "<timed> or <timed>", lambda one, other: Either((share_duration(one, other), other)), fallback=True
)
grammar.same("predicates", "<timed>")
grammar.add("predicates", "<timed> (and | ,) <predicates>", lambda one, rest: in_order(share_duration(one, rest), rest))
grammar.add(
    "predicates",
    "(get | gain) <gain> <duration> and <gains>",
    lambda one, during, rest: lasting(in_order(one, rest), during),
)
grammar.add(
    "statement",
    "no <teams> can <prohibited> [<duration>]",
    lambda teams, ban, during: lasting(filled(ban, teams), during),
)
grammar.add("statement", "a <group> cannot <prohibited>", lambda group, ban: lasting(filled(ban, group), FOR_GOOD))
grammar.add("statement", "any <group> <predicates>", lambda group, template: filled(template, Mention(group)))
grammar.add("statement", "<objects> [each | also] <predicates>", lambda subject, template: filled(template, subject))
grammar.table(
    "occasion",
    {
        "is (put (in | into) play | deployed [in play])": Tagged(ARRIVED_THIS_TURN),
        "is sent [out] to battle | battle": BATTLEFIELD,
        "is sent [out] to battle and [is] opposed": OPPOSED,
        "is sent [out] to attack | attack": Tagged(SIDE_ATTACKING),
        "is sent [out] to block | block": Tagged(SIDE_BLOCKING),
    },
)
grammar.add(
    "statement",
    "<objects> <predicates> during the turn [that | in which] (it | they) <occasion>",
    lambda subject, template, occasion: (
        None if has(subject, NewTarget, Pick) else filled(template, all_of(subject, occasion))
    ),
)
grammar.add(
    "statement",
    "during the turn [that | in which] <reference> <occasion> , <statement>",
    lambda ninja, occasion, effect: If(Is(ninja, occasion), effect),
)
grammar.add(
    "statement",
    "give <objects> <gains> [<duration>]",
    lambda subject, gifts, during: lasting(filled(gifts, subject), during),
)
grammar.add(
    "statement",
    "none of <objects> can <prohibited> [<duration>]",
    lambda subject, ban, during: lasting(filled(ban, subject), during),
)


@grammar.rule("predicate", "become [a] <name> [ninja | rank]")
def becomes(word: str) -> Effect | None:
    """A sex or a rank takes the place of the one that the Ninja had."""
    rivals = next((words for words in (("male", "female"), tuple(RANKS)) if word in words), None)
    if rivals is None:
        return None
    return alter(*(Change("lose", "trait", old) for old in rivals), Change("gain", "trait", word))


grammar.add(
    "predicate",
    "can be put (in | into) play (by | due to) [the effect of] (<name> | <keyword>) even if (the [in play] ninja | it) "
    "[already] have (a | 1 or more) growth coin [on it]",
    lambda name, word: Continuous(Permission(HOLE, "growth coin")) if (name or word) == "growth" else None,
)


grammar.table(
    "predicate",
    {
        "is not discarded even if it receive [any] damage": Continuous(Protection(HOLE, "killed", ANYTHING)),
    },
)


grammar.table("both_costs", {"entrance [cost] and hand cost": BOTH_COSTS})
grammar.add("gain", "<signed> <both_costs>", stat_bonus)
grammar.table("predicate", {"is free [to (play | use)] | cost nothing": Continuous(CostChange(HOLE, "to"))})
grammar.add(
    "predicate",
    "can be used by <some> (for free | without pay (its | their | the | any) [jutsu] cost)",
    lambda users: Continuous(CostChange(all_of(HOLE, Linked("user", users)), "to")),
)


@grammar.rule("predicate", "cost <icons> or <icons> less [to (use | play | activate)]")
def costs_either_less(symbol: ChakraCost, number: ChakraCost) -> Effect | None:
    one_each = len(symbol.symbols) == symbol.total(2) == 1 and number == ChakraCost(number=1)
    return Continuous(CostChange(HOLE, "less", symbol, or_number=True)) if one_each else None


@grammar.rule("statement", "<objects> can only <prohibited> (while | if | when | as long as) <condition>")
def only_if(subject: Filter, ban: Effect, condition: Condition) -> Effect | None:
    return None if has(ban, Protection, Prohibition) else TrailingIf(filled(ban, subject), Negation(condition))


grammar.add(
    "predicate",
    "lose (<name> | <keyword>) [and (<name> | <keyword>)]",
    lambda *words: (
        None
        if {*words} & {*ABILITY_KEYWORDS, "desperation"}
        else alter(*(Change("lose", what, word) for word in words if word for what in ("trait", "attribute")))
    ),
    fallback=True,
)
grammar.add(
    "statement",
    "[the] target [<label>] (with | that have) <qualities> <predicates>",
    lambda number, words, template: filled(template, all_of(TheTarget(number or 0), words)),
)
grammar.add(
    "statement",
    "make <objects> <predicates>",
    lambda subject, template: filled(template, subject),
    fallback=True,
)
grammar.add(
    "statement",
    "negate <owner> <name> [<duration>]",
    lambda ninja, name, during: (
        None
        if name in ABILITY_KEYWORDS
        else lasting(filled(alter(Change("lose", "trait", name), Change("lose", "attribute", name)), ninja), during)
    ),
)
grammar.add(
    "statement",
    "(<owner> rank | the rank of <objects>) (become | is changed to) <name> [<duration>]",
    lambda ninja, ninjas, rank, during: (change := becomes(rank)) and lasting(filled(change, ninja or ninjas), during),
)
