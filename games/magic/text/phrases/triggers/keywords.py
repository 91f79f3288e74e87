"""Keywords that stand for triggered abilities or replacement effects."""

from ......model.amounts import Number
from ......model.costs import Cost
from ......model.effects import Effect, unread_effects
from ......model.expressions import rewrite
from ......model.filters import This
from .....common.parser import Tokens
from ....costs.optional_payments import MayPay
from ....effects.counters import AddCounters
from ....effects.flow import May
from ....effects.moving import Exile
from ....effects.selections import Actor, Some
from ....language.abilities import Ability, Keyword
from ....language.compiled import read_abilities
from ....language.cost_parts import InstructionCost, Spend
from ....state.abilities.keywords import NUMBERED_OF_COMBAT, OF_COMBAT
from ....state.abilities.replacements import DamageReplacement, Scaling
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as

_PLAIN = (
    "prowess", "persist", "undying", "evolve", "exploit", "extort", "storm", "cascade", "gravestorm", "demonstrate",
    "living weapon", "for mirrodin !", "job select", "riot", "unleash", "soulbond", "umbra armor", "sunburst",
    "ravenous", "increment", "vanishing", "daybound", "nightbound", "ascend", *OF_COMBAT,
)  # fmt: skip
_NUMBERED = (
    "afterlife", "soulshift", "modular", "graft", "fabricate", "bloodthirst", "hideaway", "ripple", "dredge", "backup",
    "fading", "vanishing", *NUMBERED_OF_COMBAT,
)  # fmt: skip

GRAMMAR.table("keyword", {name: Keyword(name, text=name) for name in _PLAIN})
GRAMMAR.table("keyword", {"totem armor": Keyword("umbra armor", text="umbra armor")})
GRAMMAR.add("keyword", f"{{{' | '.join(_NUMBERED)}}} <count>", lambda name, n: Keyword(name, n, text=f"{name} {n}"))


@GRAMMAR.rule("keyword", "{ward | echo | cumulative upkeep} [{—}] <some_words>")
def _with_a_cost(name: str, dash: str | None, words: Tokens) -> Keyword | None:
    cost: Cost | None = read_as("cost", words) if dash or all(word.startswith("{") for word in words) else None
    if cost is None and dash and name == "ward" and (effect := read_as("bare", words)):
        is_always_possible = isinstance(effect, AddCounters) and effect.objects == Actor()
        cost = (InstructionCost(effect),) if is_always_possible else None
    if cost is None or {"x", "{x}"}.intersection(words):
        return None
    return Keyword(name, cost=cost, text=f"{name}{dash or ' '}{spell_out(words)}")


@GRAMMAR.rule("keyword_ability", "absorb <count>")
def _absorb(number: int) -> tuple[Ability, ...]:
    return (Keyword("absorb", number), DamageReplacement(None, This(), Scaling(minus=Number(number))))


@GRAMMAR.rule("keyword_ability", "champion (a | an) <some_words>")
def _champion(kind: Tokens) -> tuple[Ability, ...] | None:
    """702.72a."""
    abilities = read_abilities(
        f"When ~ enters, sacrifice it unless you exile another {spell_out(kind)} you control.\n"
        "When ~ leaves the battlefield, return the exiled card to the battlefield under its owner's control."
    )
    if unread_effects(abilities):
        return None
    # Exiling it as a payment would not link it.
    first = rewrite(abilities[0], lambda node: _exiling(node) if isinstance(node, MayPay) else node)
    return (Keyword("champion"), first, abilities[1])


def _exiling(payment: MayPay) -> Effect:
    (spend,) = payment.cost
    assert isinstance(spend, Spend)
    return May(Exile(Some(spend.objects)))
