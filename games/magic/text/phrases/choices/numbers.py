"""Numbers that are rolled, tossed, counted or paid, and sizes that a later sentence gives."""

from msgspec.structs import replace

from ......model.abilities import Mode, Script
from ......model.amounts import ONE, ZERO, Amount, BoundNumber, Number, Stat
from ......model.conditions import Compare
from ......model.effects import Conditional, Effect
from ......model.expressions import Expression, rewrite
from ......model.filters import ANYTHING, Filter, This, any_of
from ....costs.optional_payments import PayRepeatedly
from ....effects.choices.numbers import CountUp, RollAndChoose
from ....effects.damage import SetLife
from ....effects.modifiers import SAME_TOKEN, Modifier
from ....effects.tokens import CreateTokens, Design
from ....events.triggers.delayed import Reflexive
from ....language.mana import ManaCost
from ....language.nouns import Description, Pronoun
from ....state.abilities.modifications import SetBase
from ...completing import THAT_NUMBER, TIMES_RESOLVED
from ...grammar import GRAMMAR
from ...sentences import PLACES_PER_SENTENCE
from ..verbs.cards import sought
from ..verbs.instructions import action, by

_HEADS = BoundNumber("heads")

action("roll* two <die> and choose* one result", RollAndChoose)
GRAMMAR.table("measure", {"the other result": BoundNumber("result not chosen")})
GRAMMAR.add("comparison", "<relation> that number", lambda relation: (relation, THAT_NUMBER), fallback=True)
GRAMMAR.add("effect", "<possessor> life total becomes that number", lambda who: by(who, SetLife(THAT_NUMBER)))
GRAMMAR.add("effect", "count the number of <countable>", CountUp)
GRAMMAR.table(
    "proviso",
    {
        "(it | the coin) comes up heads": Compare(_HEADS, "=", ONE),
        "both coins come up heads": Compare(_HEADS, "=", Number(2)),
        "((it | the coin) comes | both coins come) up tails": Compare(_HEADS, "=", ZERO),
    },
)
GRAMMAR.add("proviso", "you won <how_much> flips this way", lambda how: Compare(BoundNumber("flips won"), *how))
GRAMMAR.add("bare", "pay any amount of mana", lambda: PayRepeatedly((ManaCost(1),)))
GRAMMAR.add("bare", "pay any amount of <mana>", lambda mana: None if mana.xs else PayRepeatedly((mana,)))
GRAMMAR.add(
    "effect",
    "when this ability resolves for the <ordinal> time this turn , <effect>",
    lambda nth, effect: Conditional(Compare(TIMES_RESOLVED, "=", Number(nth)), Reflexive(Script(Mode(effect=effect)))),
)
GRAMMAR.add(
    "sought",
    "a number of <description> {equal to | less than or equal to} <amount>",
    lambda kind, _, count: sought((ZERO, count), kind) if kind.anywhere != ANYTHING else None,
    fallback=True,
)


@GRAMMAR.rule("sought", "(a | an) <description> , (a | an) <description> , or (a | an) <description>")
def _one_of_three(*kinds: Description) -> Filter | None:
    either = replace(kinds[0], qualities=any_of(*[kind.anywhere for kind in kinds]))
    return sought((ONE, ONE), either) if len({kind.place for kind in kinds}) == 1 else None


GRAMMAR.add("token_lot", "another one of those tokens", lambda: CreateTokens(SAME_TOKEN))
GRAMMAR.add(
    "base_size",
    "base power and toughness equal to <whose> power and toughness",
    lambda model: SetBase(Stat("power", model), Stat("toughness", model)) if model == This() else None,
    fallback=True,
)


class _Sized(Modifier, frozen=True):
    """The size of a creature token that the sentence before described without one."""

    size: tuple[Amount, Amount]

    def amend(self, earlier: Effect) -> Effect | None:
        sized = rewrite(
            earlier, lambda it: replace(it, size=self.size) if isinstance(it, Design) and not it.is_complete else it
        )
        return None if sized == earlier else sized

    def __str__(self) -> str:
        return f"it is {self.size[0]}/{self.size[1]}"


@GRAMMAR.rule("effect", "its power is equal to <amount> and its toughness is equal to <amount>", fallback=True)
def _sized(power: Amount, toughness: Amount) -> Effect:
    """The token is not its own measure, so pronouns mean what they did before the sentence that made it."""

    def earlier(node: Expression) -> Expression:
        if not isinstance(node, Pronoun):
            return node
        return replace(node, place=(node.place // PLACES_PER_SENTENCE - 1) * PLACES_PER_SENTENCE)

    return _Sized(rewrite((power, toughness), earlier))
