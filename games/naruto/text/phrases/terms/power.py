"""Printed values for one status, Power that passes between Ninjas, and Power that cannot be changed."""

from msgspec.structs import replace

from ......model.amounts import Amount, Arithmetic, Number, Stat
from ......model.effects import Effect
from ......model.filters import Candidate, Filter, any_of
from ....effects.changing import POWER_EVENTS, TradePower
from ....effects.choosing import Pick, PickTeam
from ....effects.flow import If, in_order
from ....language.continuous import POWER, PRINTED_POWER, STATUSES, Change, Modification
from ....language.facts import THAT_MANY, Coins
from ....language.filters import THIS, TeamOf
from ....language.vocabulary import GROWTH_COIN
from ...binding.placeholders import Continuous, Event, It, Mention, NewTarget, described, has
from ...grammar import grammar
from ..standing.aspects import halved, richer_growth
from ..standing.changes import match
from ..standing.predicates import bonus, stat_bonus
from ..standing.prohibitions import protected_from
from ..standing.statements import Aspect, adjust, number_becomes, power_becomes, power_held, setting, stats_of
from ..templates import HOLE, Pair, alter, filled, lasting
from ..things.nouns import THEM
from ..things.numbers import times
from ..timing.events import moment_of

Window = tuple[tuple[str, ...], str]
_DIRECTIONS = {"raised": ("raised",), "lowered": ("lowered",), "changed": ("raised", "lowered")}

grammar.table("status", {f"{status} [status]": status for status in STATUSES})
grammar.add("status", "<name>", lambda name: name.split()[0] if name in ("healthy status", "injured status") else None)


def _in_status(status: str, stat: str) -> str | None:
    stat = stat.removeprefix("printed_")
    return f"printed_{status}_{stat}" if stat in POWER else None


grammar.add("stat", "<status> <stat>", _in_status)
grammar.add(
    "stat", "<stat> (in | for | of) [its] {healthy | injured} status", lambda stat, status: _in_status(status, stat)
)
grammar.add(
    "aspect",
    "[original] [printed] <status> [original | printed] (power | combat and support) [value]",
    lambda status: f"printed {status} power",
)
grammar.table("aspect", {"(original [printed] | printed) (power | combat and support) [value]": PRINTED_POWER})
grammar.table("aspect", {"combat value and support value": "power"})
grammar.add("aspect_of", "the value of <aspect_of>", lambda aspect: aspect if stats_of(aspect[0]) else None)
grammar.table(
    "becomes",
    {"become | is (changed to | set to | considered [to be] | treated as)": True},
)


def _of_ninjas(aspect: Aspect) -> tuple[str, ...]:
    """Return the numbers of an aspect, unless it is a Team's own."""
    return () if isinstance(described(aspect[1]), TeamOf) or has(aspect[1], PickTeam) else stats_of(aspect[0])


grammar.add(
    "status_powers",
    "<power> [in] {healthy | injured} [status] [and | ,] <power> [in] {healthy | injured} [status]",
    lambda one, first, other, second: None if first == second else (one, other) if first == "healthy" else (other, one),
)
grammar.add("status_powers", "<power> [in] [both] healthy (and | or) injured [status]", lambda both: (both, both))


@grammar.rule("claim", "<aspect_of> <becomes> <status_powers>")
def powers_become(aspect: Aspect, _: object, powers: tuple[Pair, Pair]) -> Effect | None:
    changes = [
        Change("base", f"{status}_{stat}", size)
        for status, sizes in zip(STATUSES, powers, strict=True)
        for stat, size in zip(POWER, sizes, strict=True)
    ]
    return filled(alter(*changes), aspect[1]) if aspect[0] in ("power", PRINTED_POWER) else None


grammar.add(
    "claim",
    "<aspect_of> <becomes> <power>",
    lambda aspect, _, sizes: power_becomes(aspect, sizes) if _of_ninjas(aspect) else None,
)
grammar.add(
    "claim",
    "<aspect_of> <becomes> [the same [value | number] as | equal to] <amount>",
    lambda aspect, _, amount: number_becomes(aspect, amount),
)
grammar.add(
    "claim",
    "<aspect_of> <becomes> [the same [value] as | equal to] <aspect_of>",
    lambda aspect, _, model: match(aspect, model) if _of_ninjas(aspect) and _of_ninjas(model) else None,
)
grammar.add(
    "claim",
    "<aspect_of> (<becomes> | (return | revert | is returned | is reset) to) (the | its | their) (original "
    "[printed] | printed) (value | number | power [value])",
    lambda aspect, _: power_held(aspect, "printed"),
)
grammar.add(
    "claim",
    "(return | reset | change) <aspect_of> to (the | its | their) (original [printed] | printed) (value | number | "
    "power [value])",
    lambda aspect: power_held(aspect, "printed"),
)
grammar.add(
    "predicate",
    "use (its | their) <status> power [value]",
    lambda status: alter(*(Change("base", stat, Stat(f"printed_{status}_{stat}", HOLE)) for stat in POWER)),
    fallback=True,
)


@grammar.rule("claim", "<claim> [<duration>] and cannot be (changed | altered | modified) [or (changed | altered)]")
def and_held(claim: Effect, during: str | None) -> Effect | None:
    if not isinstance(claim, Continuous) or not isinstance(claim.continuous, Modification):
        return None
    changes = claim.continuous.changes
    if not all(change.how in ("set", "reset") and change.what in (*POWER, "mental") for change in changes):
        return None
    locks = tuple(Change("lock", change.what) for change in changes)
    return lasting(replace(claim, continuous=replace(claim.continuous, changes=changes + locks)), during)


grammar.table(
    "direction",
    {
        "increased | raised": "raised",
        "reduced | decreased | lowered": "lowered",
        "changed | altered | modified | affected": "changed",
    },
)
grammar.add("direction", "<direction> or <direction>", lambda one, other: one if one == other else "changed")


def _guarded(stats: tuple[str, ...], direction: str, plays: Filter | None) -> Effect | None:
    if not stats or not {*stats} <= {*POWER, "mental"}:
        return None
    return protected_from(tuple(f"{way} in {stat}" for stat in stats for way in _DIRECTIONS[direction]), plays)


grammar.add(
    "claim",
    "<aspect_of> (cannot be <direction> [(by | due to) <plays>] | is not <direction> (by | due to) <plays>)",
    lambda aspect, direction, plays, also, others: (
        (guard := _guarded(_of_ninjas(aspect), direction or also, plays or others)) and filled(guard, aspect[1])
    ),
)
grammar.add(
    "claim",
    "<plays> cannot {increase | raise | reduce | decrease | lower | change} <aspect_of>",
    lambda plays, verb, aspect: (
        (
            guard := _guarded(
                _of_ninjas(aspect),
                {"increase": "raised", "raise": "raised", "change": "changed"}.get(verb, "lowered"),
                plays,
            )
        )
        and filled(guard, aspect[1])
    ),
)
grammar.add(
    "prohibited",
    "have (its | their) <aspect> <direction> [(by | due to) <plays>]",
    lambda what, direction, plays: _guarded(stats_of(what), direction, plays),
)
grammar.add(
    "prohibited",
    "(get | gain | receive) [any] (additional <aspect> | <aspect> (bonus | increase)) [(by | due to | from) <plays>]",
    lambda one, other, plays: _guarded(stats_of(one or other), "raised", plays),
)


def _changing(stats: tuple[str, ...], direction: str, ninjas: Filter) -> Event | None:
    ways = ["gains" if way == "raised" else "loses" for way in _DIRECTIONS[direction]]
    events = tuple(f"{way} {stat}" for way in ways for stat in stats)
    return Event(events, ninjas) if events and {*events} <= {*POWER_EVENTS} and not has(ninjas, NewTarget) else None


grammar.add(
    "event",
    "<some> (get | gain | receive) [any] additional <aspect>",
    lambda ninjas, what: _changing(stats_of(what), "raised", ninjas),
)
grammar.add(
    "event",
    "<aspect_of> is <direction>",
    lambda aspect, direction: _changing(_of_ninjas(aspect), direction, described(aspect[1])),
)
grammar.add("gain", "the same (amount | number) of [additional] <stat>", lambda stat: stat_bonus(THAT_MANY, stat))
grammar.add(
    "predicate",
    "[also] receive the same (amount | number) of additional <stat>",
    lambda stat: stat_bonus(THAT_MANY, stat),
)
grammar.add("gain", "[a] [additional] <stat> [bonus] equal to <amount>", lambda stat, amount: stat_bonus(amount, stat))


def _added(model: Aspect, stats: tuple[str, ...], sign: int = 1) -> Effect | None:
    sources = _of_ninjas(model)
    if (
        not sources
        or len(sources) != len(stats)
        or not {*stats} <= {*POWER, "mental"}
        or has(model[1], Pick, NewTarget)
    ):
        return None
    amounts = (times(Number(sign), Stat(source, described(model[1]))) for source in sources)
    return alter(*(Change("add", stat, amount) for stat, amount in zip(stats, amounts, strict=True)))


@grammar.rule("claim", "add <aspect_of> to <aspect_of>", "<aspect_of> is added to <aspect_of>")
def added_to(model: Aspect, aspect: Aspect) -> Effect | None:
    gift = _added(model, _of_ninjas(aspect))
    return gift and filled(gift, aspect[1])


grammar.add(
    "claim",
    "subtract <aspect_of> from <aspect_of>",
    lambda model, aspect: (loss := _added(model, _of_ninjas(aspect), -1)) and filled(loss, aspect[1]),
)
grammar.add(
    "claim",
    "add <amount> to <aspect_of>",
    lambda amount, aspect: adjust("raised", aspect, amount, None, None) if _of_ninjas(aspect) else None,
)
grammar.add(
    "gain",
    "<aspect_of> in addition to (its | their) own",
    lambda model: _added(model, stats_of(model[0].replace("_", " ").split()[-1])),
)


@grammar.rule(
    "action",
    "(switch | exchange | swap) the power [value] of <reference> (and | with) [that of] <reference> [<this_turn>]",
    "(switch | exchange | swap) <reference> power [value] (and | with) <reference> [power [value]] [<this_turn>]",
    "the power [value] of <reference> and <reference> is (switched | exchanged | swapped) [<this_turn>]",
    "<reference> and <reference> (switch | exchange | swap) [their] power [value] [<this_turn>]",
)
def traded(one: Filter, other: Filter, _: object) -> Effect:
    return TradePower(any_of(one, other))


grammar.add("measure", "the <stat> of whichever of them", lambda stat: Stat(stat, Pick(THEM)))
grammar.add(
    "claim",
    "(<aspect_of> is (reduced to | cut in) half | halve <aspect_of>) [,] rounded {up | down}",
    lambda one, other, way: halved(one or other, way),
)
grammar.add(
    "claim",
    "(negate | ignore) (all | any) (change | modification | bonus) to <aspect_of>",
    lambda aspect: power_held(aspect, "printed"),
)
grammar.add(
    "claim",
    "change <aspect_of> to a negative (value | number)",
    lambda aspect: (
        number_becomes(aspect, Arithmetic("least", (Stat(*aspect), times(Number(-1), Stat(*aspect)))))
        if aspect[0] in POWER and not has(aspect[1], Pick, NewTarget)
        else None
    ),
)


@grammar.rule("claim", "add <aspect_of> to <reference>", "<aspect_of> is added to <reference>")
def added_to_its_own(model: Aspect, ninja: Filter) -> Effect | None:
    if has(model[1], It):  # It would be bound to the Ninja that gains.
        return None
    return added_to(model, (model[0].replace("_", " ").split()[-1], ninja))


grammar.table(
    "limit",
    {
        "exceed | (be | become | go) (more than | higher than | greater than | above) | be (increased | raised) "
        "(above | beyond | to more than)": "most",
        "(be | become | go) (less than | lower than | below) | be (reduced | lowered) (below | to less than)": "least",
    },
)


@grammar.rule(
    "claim",
    "<aspect_of> cannot <limit> (<figure> | <power> | (its | their) (printed | original) (value | power [value]))",
)
def bounded(aspect: Aspect, how: str, size: Amount | None, sizes: Pair | None) -> Effect | None:
    stats = _of_ninjas(aspect)
    if not stats or not {*stats} <= {*POWER, "mental"} or (sizes and stats != POWER):
        return None
    limits = sizes or [size or Stat(f"printed_{stat}", HOLE) for stat in stats]
    return filled(alter(*(Change(how, stat, limit) for stat, limit in zip(stats, limits, strict=True))), aspect[1])


@grammar.rule(
    "claim",
    "(switch | swap | exchange) <reference> healthy [status] [power] and injured [status] power [value]",
    "<reference> healthy [status] [power] and injured [status] power [value] is (switched | swapped | exchanged)",
)
def statuses_switched(ninja: Filter) -> Effect:
    changes = (
        Change("base", f"{status}_{stat}", Stat(f"printed_{other}_{stat}", HOLE))
        for status, other in zip(STATUSES, reversed(STATUSES), strict=True)
        for stat in POWER
    )
    return filled(alter(*changes), Mention(ninja))


@grammar.rule(
    "claim",
    "<aspect_of> <becomes> (twice | double | <figure> times) its (printed | original [printed]) (value | power "
    "[value])",
)
def multiple_of_printed(aspect: Aspect, _: object, factor: Amount | None) -> Effect | None:
    stats, factor = _of_ninjas(aspect), factor or Number(2)
    changes = (setting(stat, times(factor, Stat(f"printed_{stat.removeprefix('printed_')}", HOLE))) for stat in stats)
    return filled(alter(*changes), aspect[1]) if stats else None


# Coins that change a number
@grammar.rule("coin_kind", "<signed> <stat>")
def coin_of(size: Amount, stat: str) -> str | None:
    sizes = {"combat": "{:+}/+0", "support": "+0/{:+}", "mental": "{:+} Mental Power"}
    return sizes[stat].format(size.value) if isinstance(size, Number) and stat in sizes else None


grammar.add("coin_kind", "<stat> <signed>", lambda stat, size: coin_of(size, stat))
grammar.same(
    "worth",
    "(is (considered to be | treated as) | count as) [a] [coin symbolizing] <bonus> [coin]",
    "(give | provide) [it | this ninja] <bonus>",
)


@grammar.rule("claim", "[each | all | every] <coins> on <some> <worth> [<window> and <bonus> <window>]")
def coins_worth(
    kind: str, ninjas: Filter, sizes: Pair, first: Window | None, others: Pair | None, second: Window | None
) -> Effect | None:
    """Only a coin that changes no number by itself can be given a worth."""
    if not kind or kind == GROWTH_COIN or kind[0] in "+-":
        return None
    coins = Coins(kind, THIS if ninjas == THIS else Candidate())
    gifts = [filled(bonus((times(one[0], coins), times(one[1], coins))), ninjas) for one in (sizes, others) if one]
    if first is None or second is None:
        return gifts[0]
    return in_order(If(moment_of(first), gifts[0]), If(moment_of(second), gifts[1]))


@grammar.rule(
    "action",
    "(switch | exchange | swap) the <stat> of <reference> (and | with) [that of] <reference> [<this_turn>]",
)
def one_traded(stat: str, one: Filter, other: Filter, _: object) -> Effect | None:
    return TradePower(any_of(one, other), (stat,)) if stat in (*POWER, "mental") else None


grammar.add(
    "claim",
    "<aspect_of> is (reduced | decreased | {increased}) by <aspect_of>",
    lambda aspect, raised, model: (
        (gift := _added(model, _of_ninjas(aspect), 1 if raised else -1)) and filled(gift, aspect[1])
    ),
)
grammar.add("gain", "[a] additional power equal to <aspect_of>", lambda model: _added(model, POWER))
grammar.add(
    "claim",
    "(all | any) (change | modification | bonus) to <aspect_of> is (ignored | negated)",
    lambda aspect: power_held(aspect, "printed"),
)
grammar.add(
    "claim",
    "[each | all | every] growth coin on <some> <worth> instead [of <bonus>]",
    lambda ninjas, sizes, _: richer_growth(ninjas, sizes, None),
)


@grammar.rule("claim", "<claim> [<duration>] and cannot be (increased | raised)")
def and_no_higher(claim: Effect, during: str | None) -> Effect | None:
    if not isinstance(claim, Continuous) or not isinstance(claim.continuous, Modification):
        return None
    changes = claim.continuous.changes
    if not all(change.how == "set" and change.what in (*POWER, "mental") for change in changes):
        return None
    limits = tuple(replace(change, how="most") for change in changes)
    return lasting(replace(claim, continuous=replace(claim.continuous, changes=changes + limits)), during)
