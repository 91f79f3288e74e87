"""Instructions that deal damage and change life totals."""

from msgspec.structs import replace

from ......model.abilities import Mode, Script
from ......model.amounts import ONE, ZERO, Amount, Arithmetic, BoundNumber, ChosenX, Number, Stat
from ......model.conditions import Compare
from ......model.effects import Conditional
from ......model.filters import Bound, Filter, Not, Opponents, Tagged, This, You, all_of, any_of
from ....effects.damage import (
    BeforeDamage,
    Damage,
    EndGame,
    ExcessTo,
    ExchangeLife,
    ExchangeLifeWith,
    Fight,
    GainLife,
    LoseLife,
    SetLife,
)
from ....effects.designations import BecomeMonarch
from ....effects.flow import ByPlayers
from ....effects.modifiers import AS_BEFORE, THAT_MUCH, Amendment, Provided
from ....effects.selections import Actor, Some
from ....events.triggers.delayed import Reflexive
from ....language.nouns import PLAYERS, Pronoun, divided, or_their_planeswalker
from ....language.tags import TYPE_CREATURE, TYPE_PLANESWALKER, ZONE_PLAYER
from ....state.objects.measures import ManaSymbols
from ....state.objects.receipts import ManaSpent
from ...grammar import GRAMMAR
from .instructions import SUBJECT, action, by, halved, predicate, product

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


def _and_another(before: tuple[Blow, ...], blow: Blow) -> tuple[Blow, ...] | None:
    """After an amount of damage, "that much" is the same amount."""
    amount = before[-1][0] if blow[0] == THAT_MUCH else blow[0]
    return None if amount is None else (*before, (amount, blow[1]))


GRAMMAR.add("blows", "<blow>", lambda blow: (blow,))
GRAMMAR.add("blows", "<blows> (, | and | , and) <blow>", _and_another)
predicate("deal* <blows>", lambda blows: Damage(SUBJECT, blows[0][0], blows[0][1], blows[1:]))
predicate("deal* <many> damage", lambda amount: Damage(SUBJECT, amount, AS_BEFORE))
predicate(
    "deal* <damage> divided evenly , rounded down , among <recipients>",
    lambda amount, recipients: Damage(SUBJECT, amount, recipients, evenly=True),
)
predicate("fight* <object>", lambda other: Fight(SUBJECT, other))
predicate("fight each other", lambda: Fight(SUBJECT))

_SPILLING = Amendment("Damage", (("spills", True),), "excess damage is dealt to its controller")
_UNPREVENTABLE = Amendment("Damage", (("unpreventable", True),), "the damage can't be prevented")
GRAMMAR.table(
    "effect",
    {
        "the damage can't be prevented": _UNPREVENTABLE,
        "excess damage is dealt to that creature 's controller instead": _SPILLING,
    },
)
GRAMMAR.add("effect", "<effect> and the damage can't be prevented", _UNPREVENTABLE.amend)
GRAMMAR.table(
    "measure",
    {"the [amount of] excess damage dealt [to that (creature | permanent)] this way | that excess damage": _EXCESS},
)
GRAMMAR.table(
    "proviso",
    {
        "excess damage was dealt [to (that | a) permanent] this way": Compare(_EXCESS, ">", ZERO),
        "excess damage was dealt to (that | a) creature this way": Compare(
            ExcessTo(all_of(Bound("dealt damage"), Tagged(TYPE_CREATURE))), ">", ZERO
        ),
    },
)

GRAMMAR.add(
    "effect",
    "when excess damage is dealt to <object> this way , <effect>",
    lambda whom, effect: Conditional(Compare(ExcessTo(whom), ">", ZERO), Reflexive(Script(Mode(effect=effect)))),
)
GRAMMAR.table(
    "limit_of_damage",
    {
        "the player 's life total before the damage was dealt": BeforeDamage("life", ZONE_PLAYER),
        "the planeswalker 's loyalty before the damage was dealt": BeforeDamage("loyalty", TYPE_PLANESWALKER),
        "the creature 's toughness": BeforeDamage("toughness", TYPE_CREATURE),
    },
)


@GRAMMAR.rule("limit_of_damage", "the amount of <letters> spent on x")
def _spent_on_x(color: str) -> Amount:
    """Mana is taken to go to X before the other generic mana."""
    beyond_symbols = Arithmetic("difference", (ManaSpent(This(), color), ManaSymbols(color, This())))
    return Arithmetic("greatest", (ZERO, Arithmetic("least", (ChosenX(), beyond_symbols))))


GRAMMAR.add("limits_of_damage", "<limit_of_damage>", lambda limit: (limit,))
GRAMMAR.add(
    "limits_of_damage", "<limits_of_damage> (, | or | , or) <limit_of_damage>", lambda most, last: (*most, last)
)
GRAMMAR.add(
    "amount",
    "the damage dealt , but not more [life] than <limits_of_damage>",
    lambda limits: Arithmetic("least", (BoundNumber("damage dealt"), *limits)),
)

# Life

GRAMMAR.add("life", "<many> life", lambda amount: amount)
GRAMMAR.add("life", "[an amount of] life equal to <amount>", lambda amount: amount)
GRAMMAR.add(
    "life",
    "<fraction> (your | their) life [, rounded {up | down}]",
    lambda parts, way: halved(Stat("life", Actor()), way, parts),
)
action("gain* <life>", GainLife)
action("lose* <life>", LoseLife)
action("win* the game", lambda: EndGame(wins=True))
action("lose* the game", lambda: EndGame(wins=False))
GRAMMAR.add("effect", "the game is a draw", lambda: ByPlayers(PLAYERS, EndGame(wins=False)))
action("become* the monarch", BecomeMonarch)
GRAMMAR.add("effect", "<possessor> life total becomes [equal to] <amount>", lambda who, total: by(who, SetLife(total)))
GRAMMAR.add("effect", "double <possessor> life total", lambda who: by(who, GainLife(Stat("life", Actor()))))
GRAMMAR.add("effect", "exchange life totals with <player>", lambda other: ExchangeLife(any_of(You(), other)))
GRAMMAR.add("effect", "<players> exchange life totals", ExchangeLife)

GRAMMAR.add(
    "effect",
    "exchange <possessor> life total with <whose> {power | toughness}",
    lambda who, creature, statistic: by(who, ExchangeLifeWith(creature, statistic)),
)


GRAMMAR.add("struck", "<chosen>", lambda chosen: chosen if isinstance(chosen, Some) and chosen.most == ONE else None)
GRAMMAR.table(
    "struck", {"an opponent chosen at random": Some(all_of(PLAYERS, Opponents()), nouns=("player",), at_random=True)}
)
GRAMMAR.add(
    "struck",
    "<here> that player or a planeswalker that player controls",
    lambda place: Some(or_their_planeswalker(Pronoun(place, "player")), nouns=("player", "planeswalker")),
)


GRAMMAR.table("damage", {"that amount of damage": THAT_MUCH, "double that damage": product(Number(2), THAT_MUCH)})


GRAMMAR.add(
    "effect",
    "if <condition> , excess damage is dealt to that creature 's controller instead",
    lambda condition: Provided(condition, _SPILLING),
)


GRAMMAR.add(
    "passing_rule",
    "prevent all <damage_kind> that would be dealt this turn except <damage_kind> that would be dealt by <objects>",
    lambda rule, again, spared: (replace(rule, sources=Not(spared)),) if rule == again else None,
)
