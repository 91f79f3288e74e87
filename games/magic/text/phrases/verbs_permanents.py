"""Instructions that deal damage, change life, and tap, modify, attach or put counters on permanents."""

from .....model.amounts import ONE, ZERO, Amount, BoundNumber, Number, Stat
from .....model.conditions import Compare
from .....model.effects import Effect
from .....model.expressions import walk
from .....model.filters import Bound, Candidate, Filter, This, You, all_of, any_of
from ....parsing import Tokens
from ...abilities import Static
from ...board.modifications import BecomeCopy, Boost, Continuous, Control, Grant, Restrict, Switch
from ...effects.damage import Damage, EndGame, ExchangeLife, Fight, GainLife, LoseLife, SetLife
from ...effects.flow import Either
from ...effects.moving import Counters
from ...effects.permanents import (
    AddCounters,
    Attach,
    BecomeMonarch,
    DoubleCounters,
    ExchangeControl,
    ImposeRule,
    Modify,
    RemoveCounters,
    RemoveFromCombat,
    Schedule,
    Tap,
    Transform,
    TurnFaceDown,
    Untap,
)  # fmt: skip
from ...effects.riders import AS_BEFORE, Amendment, Having, Still
from ...effects.selections import Actor, Selection
from ...effects.verbs import in_order
from ..grammar import GRAMMAR
from ..nouns import BATTLEFIELD, Pronoun, divided
from ..sentences import spell_out
from .instructions import SUBJECT, action, acts, by, halved, predicate, product
from .keywords import read_as
from .modifications import Changes

Blow = tuple[Amount | None, Filter]
_EXCESS = BoundNumber("excess damage")

# Damage

GRAMMAR.table("struck", {"itself | themselves": SUBJECT})
GRAMMAR.add("struck", "<recipients>", lambda recipients: recipients)
GRAMMAR.add("damage", "<many> [additional] damage", lambda amount: amount)
GRAMMAR.add("damage", "an additional <number> damage", lambda amount: amount)
GRAMMAR.add("damage", "[an amount of] damage equal to <amount>", lambda amount: amount)
GRAMMAR.add("damage", "half <many> damage , rounded {up | down} ,", halved)
GRAMMAR.add("blow", "<damage> to <struck>", lambda amount, recipients: (amount, recipients))

GRAMMAR.add("blow", "damage to <struck> equal to <amount>", lambda recipients, amount: (amount, recipients))


@GRAMMAR.rule("blow", "<damage> divided as you choose among <recipients>")
def _divided_blow(amount: Amount, recipients: Filter) -> Blow | None:
    shared = divided(recipients, amount)
    return None if shared is None else (None, shared)


GRAMMAR.add("blows", "<blow>", lambda blow: (blow,))
GRAMMAR.add(
    "blows", "<blows> (, | and | , and) <blow>", lambda before, blow: None if blow[0] is None else (*before, blow)
)
predicate("deal* <blows>", lambda blows: Damage(SUBJECT, blows[0][0], blows[0][1], blows[1:]))
predicate("deal* <many> damage", lambda amount: Damage(SUBJECT, amount, AS_BEFORE))
predicate("fight* <object>", lambda other: Fight(SUBJECT, other))
predicate("fight each other", lambda: Fight(SUBJECT))

_UNPREVENTABLE = Amendment("Damage", (("unpreventable", True),), "the damage can't be prevented")
GRAMMAR.table(
    "effect",
    {
        "the damage can't be prevented": _UNPREVENTABLE,
        "excess damage is dealt to that creature 's controller instead": Amendment(
            "Damage", (("spills", True),), "excess damage is dealt to its controller"
        ),
    },
)
GRAMMAR.add("effect", "<effect> and the damage can't be prevented", _UNPREVENTABLE.amend)
GRAMMAR.table(
    "measure",
    {"the amount of excess damage dealt [to that (creature | permanent)] this way | that excess damage": _EXCESS},
)
GRAMMAR.table(
    "proviso",
    {"excess damage was dealt [to (that | a) (creature | permanent)] this way": Compare(_EXCESS, ">", ZERO)},
)

# Life

GRAMMAR.add("life", "<many> life", lambda amount: amount)
GRAMMAR.add("life", "[an amount of] life equal to <amount>", lambda amount: amount)
GRAMMAR.add(
    "life",
    "half (your | their) life , rounded {up | down}",
    lambda way: halved(Stat("life", Actor()), way),
)
action("gain* <life>", GainLife)
action("lose* <life>", LoseLife)
action("win* the game", lambda: EndGame(wins=True))
action("lose* the game", lambda: EndGame(wins=False))
action("become* the monarch", BecomeMonarch)
GRAMMAR.add("effect", "<possessor> life total becomes [equal to] <amount>", lambda who, total: by(who, SetLife(total)))
GRAMMAR.add("effect", "double <possessor> life total", lambda who: by(who, GainLife(Stat("life", Actor()))))
GRAMMAR.add("effect", "exchange life totals with <player>", lambda other: ExchangeLife(any_of(You(), other)))
GRAMMAR.add("effect", "<players> exchange life totals", ExchangeLife)

# Tapping

action("tap* <pick>", Tap)
action("untap* <pick>", Untap)
action("tap or untap <objects>", lambda objects: Either((Tap(objects), Untap(objects))))
_WHOSE_STEP = "(its controller 's | their controller 's | their controllers ' | your | that player 's | their)"
predicate(
    f"(doesn't | don't) untap during {_WHOSE_STEP} next untap (step | steps)",
    lambda: Schedule("misses its next untap step", SUBJECT),
)

# Modifications


def _modify(changes: Changes, until: str | None, times: Amount | None) -> Effect | None:
    if times is not None:
        if len(changes) > 1 or not isinstance(boost := changes[0], Boost):
            return None
        changes = (Boost(product(boost.power, times), product(boost.toughness, times)),)
    return Modify(SUBJECT, changes, until or "")


GRAMMAR.add(
    "effect",
    "(it has | they have | they each have | (the | that) token has | (the | those) tokens have) <things_had>",
    lambda things: Having(things[0].texts) if len(things) == 1 and isinstance(things[0], Grant) else None,
)
GRAMMAR.add("effect", "(it's | they're | he's | she's | he 's) still [a | an] <type_word>", lambda _: Still())
GRAMMAR.add("verb_phrase", "<modification> [<duration> [for each <for_each>]]", _modify)
GRAMMAR.add(
    "verb_phrase",
    "(becomes | become) (a copy | copies) of <object> [<duration>]",
    lambda of, until: Modify(SUBJECT, (BecomeCopy(of),), until or ""),
)


@GRAMMAR.rule("effect", "<here> {it's | they're} <new_self> [<duration>]")
def _it_is(place: int, word: str, changes: Changes, until: str | None) -> Effect:
    return Modify(Pronoun(place, "", word != "it's"), changes, until or "")


@GRAMMAR.rule("verb_phrase", "(gets | get) <boost> or <boost> <duration>")
def _either_boost(first: Changes, second: Changes, until: str) -> Effect:
    return Either((Modify(SUBJECT, first, until), Modify(SUBJECT, second, until)))


@GRAMMAR.rule("verb_phrase", "(gains | gain) <ability_options> [,] or <ability_text> <duration>")
def _either_ability(before: tuple[str, ...], last: str, until: str) -> Effect:
    return Either(tuple([Modify(SUBJECT, (Grant((text,)),), until) for text in (*before, last)]))


@acts("switch* <whose> power and toughness <duration>", "switch* the power and toughness of <objects> <duration>")
def _switch(objects: Filter, until: str) -> Effect:
    return Modify(objects, (Switch(),), until)


@acts("double* the {power | toughness | power and toughness} of <objects> [<duration>]")
def _double(what: str, objects: Filter, until: str | None) -> Effect:
    power, toughness = (Stat(word, Candidate()) if word in what else ZERO for word in ("power", "toughness"))
    return Modify(objects, (Boost(power, toughness),), until or "")


action(
    "double* <whose> {power | toughness | power and toughness} [<duration>]",
    lambda whose, what, until: _double(what, whose, until),
)


@acts("gain* control of <pick> [<duration>]")
def _gain_control(objects: Filter, until: str | None) -> Effect:
    return Modify(objects, (Control(Actor()),), until or "")


action("exchange* control of <objects> [<duration>]", lambda objects, until: ExchangeControl(objects, until or ""))

# Rules of combat, which are stored in words

_COMBAT_RULES = (
    "attacks | attack | blocks | block | must be blocked | attacks or blocks | can't attack or block | can't block"
    " | can't be blocked | can attack | can block | can't attack"
)
_HIDING = frozenset(
    {"target", "and", "then", "x", "unless", "pays", "turn", "activated", "activate", "cast", "instead"}
)


@GRAMMAR.rule("verb_phrase", f"{{{_COMBAT_RULES}}} [<some_words>] <duration> [<some_words>]")
def _combat_rule(start: str, before: Tokens | None, until: str, after: Tokens | None) -> Effect | None:
    words = (start, *(before or ()), *(after or ()))
    fits = after is None or after == ("if", "able") or after[:2] in (("except", "by"), ("as", "though"))
    return (
        Modify(SUBJECT, (Restrict(spell_out(words)),), until)
        if fits and _HIDING.isdisjoint(words) and "," not in words
        else None
    )


@GRAMMAR.rule("effect", "all creatures able to block <object> this turn do so")
def _lure(objects: Filter) -> Effect:
    return Modify(objects, (Restrict("must be blocked by all creatures that can"),), "end_of_turn")


action("goad* <objects>", lambda objects: Modify(objects, (Restrict("is goaded"),), "your_next_turn"))
action("remove* <objects> from combat", RemoveFromCombat)
action("transform* <objects>", Transform)
action("turn* <objects> face down", TurnFaceDown)
action("attach* <pick> to <pick>", Attach)
action("unattach* <objects>", Attach)

# Other rules, for a while


def _rule(words: Tokens, until: str, objects: Filter | None = None) -> Effect | None:
    abilities = None if {"target", "it", "that", "those", "them", "x"}.intersection(words) else read_as("static", words)
    if not abilities or not all(isinstance(each, Static) and not isinstance(each, Continuous) for each in abilities):
        return None
    nodes = list(walk(abilities))
    if any(isinstance(node, Pronoun) for node in nodes) or (objects is None and This() in nodes):
        return None
    return ImposeRule(spell_out(words).capitalize() + ".", until, objects)


GRAMMAR.add(
    "third", "can't <some_words> [<duration>]", lambda words, until: until and _rule(("you", "can't", *words), until)
)
GRAMMAR.add(
    "verb_phrase",
    "can't be {regenerated | countered} [<duration>]",
    lambda word, until: until and _rule(("~", "can't", "be", word), until, SUBJECT),
)
GRAMMAR.add(
    "effect",
    "<some_words> <duration> [<some_words>]",
    lambda words, until, more: _rule(words + (more or ()), until),
    fallback=True,
)
GRAMMAR.add("effect", "<duration> , <some_words>", lambda until, words: _rule(words, until), fallback=True)

GRAMMAR.add(
    "effect",
    "if <object> would leave the battlefield , exile it instead of putting it anywhere else",
    lambda objects: ImposeRule("If ~ would leave the battlefield, exile it instead.", "forever", objects),
)
GRAMMAR.table(
    "effect",
    {
        "(a creature | creatures) dealt damage this way can't be regenerated this turn": ImposeRule(
            "~ can't be regenerated.", "end_of_turn", all_of(Bound("dealt damage"), BATTLEFIELD)
        )
    },
)

# Later steps and turns

action(
    "(have | has) no maximum hand size for the rest of the game", lambda: Schedule("has no maximum hand size", Actor())
)

GRAMMAR.table("extra_turns", {"an extra turn": 1, "two extra turns": 2})
action(
    "take* <extra_turns> after this one", lambda turns: in_order(*[Schedule("takes an extra turn", Actor())] * turns)
)
action(
    "skip* (your | their) next {turn | untap step | draw step | combat phase}",
    lambda what: Schedule(f"skips the next {what}", Actor()),
)
GRAMMAR.table(
    "effect",
    {
        "after this [main | combat] phase , there is an additional combat phase [followed by an additional main phase]"
        " | there is an additional combat phase after this phase": Schedule("has an additional combat phase")
    },
)

# Counters


def _add_counters(counters: Counters, objects: Filter) -> Effect | None:
    if len(counters) > 1 and isinstance(objects, Selection):
        return None
    return in_order(*[AddCounters(objects, kind, amount) for kind, amount in counters])


GRAMMAR.add("counters_placed", "<counter_lots> on <pick>", _add_counters)
GRAMMAR.add(
    "counters_placed", "another <counter_kind> counter on <pick>", lambda kind, objects: AddCounters(objects, kind, ONE)
)
GRAMMAR.add("counters_placed", "<counters_placed> (, | and | , and) <counters_placed>", in_order)
action("put* <counters_placed>", lambda effect: effect)
action(
    "put* [a number of] <counter_kind> counters on <pick> equal to <amount>",
    lambda kind, objects, amount: AddCounters(objects, kind, amount),
)
action(
    "put* a number of <counter_kind> counters equal to <amount> on <pick>",
    lambda kind, amount, objects: AddCounters(objects, kind, amount),
)
action("get* <energy_symbols>", lambda count: AddCounters(Actor(), "energy", Number(count)))
action("get* an amount of <energy_symbol> equal to <amount>", lambda _, count: AddCounters(Actor(), "energy", count))
action("get* <many> <energy_symbol>", lambda count, _: AddCounters(Actor(), "energy", count))
action("get* <counter_lot>", lambda lot: _add_counters(lot, Actor()))


@acts("put* [your choice of] <counter_lot> [, <counter_lot> ,] or <counter_lot> on <object>")
def _either_counter(first: Counters, second: Counters | None, last: Counters, objects: Filter) -> Effect:
    return Either(tuple([AddCounters(objects, *lot[0]) for lot in (first, second, last) if lot]))


@acts("distribute* <many> <counter_kind> counters among <recipients>")
def _distribute(amount: Amount, kind: str, recipients: Filter) -> Effect | None:
    shared = divided(recipients, amount)
    return None if shared is None else AddCounters(shared, kind, None)


@acts("remove* ([{up to}] <many> | all) [<counter_kind>] (counter | counters) from <pick>")
def _remove_counters(up_to: str | None, amount: Amount | None, kind: str | None, objects: Filter) -> Effect:
    return RemoveCounters(objects, kind or "", amount, up_to=bool(up_to))


@acts("move* (<many> | all) [<counter_kind>] (counter | counters) from <object> onto <object>")
def _move_counters(amount: Amount | None, kind: str | None, source: Filter, onto: Filter) -> Effect:
    return RemoveCounters(source, kind or "", amount, onto)


action(
    "double* the number of (<counter_kind> counters | each kind of counter) on <objects>",
    lambda kind, objects: DoubleCounters(objects, kind or ""),
)
