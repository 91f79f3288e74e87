"""Move a phrase that the grammar attached to the wrong part of its sentence."""

from msgspec.structs import replace

from ....model.amounts import ChosenX
from ....model.effects import NOTHING, Conditional, Effect, InOrder
from ....model.expressions import Expression, rewrite, walk
from ....model.filters import Bound, all_of
from ..costs.optional_payments import MayPay
from ..effects.damage import Damage
from ..effects.flow import ByPlayers, May
from ..effects.selections import POOL, Some, They
from ..effects.verbs import OnObjects, in_order
from ..language.nouns import Each, Pronoun, Targeted, WhereX
from ..state.objects.queries import Fits
from .sentences import PLACES_PER_SENTENCE

_OPENING_WORDS = 4  # a pronoun later than "otherwise, if it" is in a condition that follows its instruction


def regrouped(sentence: Effect, is_first: bool) -> Effect:
    """`is_first` says that the sentence may begin with a trigger or a cost, so that places tell nothing."""
    return rewrite(sentence if is_first else _with_a_narrower_choice(sentence), _regrouped)


def _regrouped(node: Expression) -> Expression:
    match node:
        case May(WhereX(MayPay()) as payment):  # it is an option already
            return payment
        case InOrder((ByPlayers() as theirs, WhereX(OnObjects(Pronoun()) as deed, amount))):
            if ChosenX() in walk(theirs) and ChosenX() not in walk(deed):  # so the two are one clause
                return WhereX(replace(theirs, effect=_followed_by(theirs.effect, deed)), amount)
        case Damage(amount=amount, recipients=Each() | Targeted() | Pronoun() as whom) if They() in walk(amount):
            they = Bound("that player") if isinstance(whom, Each) else whom
            if _is_of_players(whom):
                return replace(node, amount=rewrite(amount, lambda part: they if part == They() else part))
    return node


def _is_of_players(whom: Each | Targeted | Pronoun) -> bool:
    return whom.noun in ("player", "they") if isinstance(whom, Pronoun) else whom.description.zone == "player"


def _followed_by(effect: Effect, deed: Effect) -> Effect:
    return May(in_order(effect.effect, deed)) if isinstance(effect, May) else in_order(effect, deed)


def _with_a_narrower_choice(sentence: Effect) -> Effect:
    """In "put one of them into your hand if it is red", the condition says which may be chosen."""
    match sentence:
        case InOrder((step,)):
            return InOrder((_with_a_narrower_choice(step),))
        case Conditional(Fits(Pronoun(place, "", False), quality), then, otherwise) if otherwise == NOTHING:
            deed = then.effect if isinstance(then, May) else then
            some = deed.objects if isinstance(deed, OnObjects) else None
            if isinstance(some, Some) and POOL in walk(some) and place % PLACES_PER_SENTENCE > _OPENING_WORDS:
                narrower = replace(some, among=all_of(some.among, quality))
                return rewrite(then, lambda node: narrower if node == some else node)
    return sentence
