"""What "that many" means in a triggered ability whose event has no amount: the number that the ability asks about."""

from msgspec.structs import replace

from .....model.abilities import Script
from .....model.amounts import ONE, Amount, BoundNumber, Count, Stat
from .....model.conditions import Compare, Condition
from .....model.effects import Effect, InOrder, UnreadEffect
from .....model.expressions import Expression, rewrite, walk
from .....model.filters import Bound, Candidate, Named, all_of
from ....common.parser import Tokens
from ...effects.flow import ByPlayers, May
from ...language.abilities import TriggerEvent
from ...state.abilities.trigger_conditions import AMOUNT, SUBJECT, AtStep, OnEvent, alternatives
from ...state.objects.measures import ManaSymbols
from ...state.objects.queries import Linked

_THAT_MUCH = BoundNumber(AMOUNT)


def with_the_amount_asked(script: Script, event: TriggerEvent, condition: Condition | None, words: Tokens) -> Script:
    """`words` are those of the first instruction. An amount that no number in the ability explains is left unread."""
    parts = alternatives(event)
    are_single = all(isinstance(it, OnEvent) and it.kind in ("cast", "leave") and not it.batched for it in parts)
    if not (are_single or all(isinstance(it, AtStep) for it in parts)):
        return script
    compared = [node for node in walk((event, condition)) if isinstance(node, Compare)]
    asked = {it.left for it in compared if (it.comparison, it.right) == (">=", ONE) and _is_of_marks(it.left)}
    if not (are_single and "many" in words and len(asked) == 1):
        if _THAT_MUCH not in walk(getattr(_first_step(script.main.effect), "amount", None)):
            return script  # if it is used at all, an earlier instruction has set it
        aimed = [node.to for node in walk(event) if isinstance(node, Linked) and node.attribute == "targets"]
        asked = {it.left for it in compared if it.comparison in (">=", "=")}
        asked |= {Count(all_of(Named("targets", Bound(SUBJECT)), each)) for each in aimed}
    if len(asked) != 1:
        return replace(script, main=replace(script.main, effect=UnreadEffect(" ".join(words))))
    amount = rewrite(asked.pop(), _of_the_subject)
    return rewrite(script, lambda node: amount if node == _THAT_MUCH else node)


def _of_the_subject(node: Expression) -> Expression:
    return Bound(SUBJECT) if node == Candidate() else node


def _is_of_marks(amount: Amount) -> bool:
    return isinstance(amount, ManaSymbols) or (isinstance(amount, Stat) and "counter" in amount.attribute)


def _first_step(effect: Effect) -> Effect:
    if isinstance(effect, InOrder) and effect.steps:
        return _first_step(effect.steps[0])
    return _first_step(effect.effect) if isinstance(effect, May | ByPlayers) else effect
