"""What a player may do once the result of a battle is known, to change it or to escape its Damage."""

from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import Filter, all_of
from ....effects.flow import If, in_order
from ....effects.showdown import AmendResult, Spare
from ....language.battles import DamageTaken
from ....language.continuous import Replacement
from ....language.facts import Done
from ....language.filters import Noted, TeamOf
from ....language.results import DEFEATS, OPPOSITE, SETTLING, WithResult
from ....language.vocabulary import SUBJECT
from ...binding.placeholders import Continuous, It, Mention, NewTarget, has, replaced, swapped
from ...grammar import grammar
from ..things.nouns import NINJAS
from .results import Results

_ITS_TEAM = TeamOf(Noted(SUBJECT))

grammar.add("amendment", "<new_result> [instead]", lambda result: AmendResult(result) if result in OPPOSITE else None)


@grammar.rule("amendment", "<damage_rule>")
def spare(effect: Effect) -> Effect | None:
    rule = effect.continuous if isinstance(effect, Continuous) else None
    if not isinstance(rule, DamageTaken) or rule.more is not None:
        return None
    ninjas = swapped(replaced(rule.objects, Mention, lambda one: one.part), It(), _ITS_TEAM)
    # With no more said, it is the Damage to that Team.
    return Spare(_ITS_TEAM if WithResult(DEFEATS) in walk(ninjas) else ninjas)


@grammar.rule("claim", "<upon_result> you can <actions> so that <amendment>")
def intervene(upon: tuple[Filter, Results, str], price: Effect, amendment: Effect) -> Effect | None:
    teams, results, during = upon
    if not {*results} <= {*OPPOSITE} or has(price, It, NewTarget):
        return None
    heads = all_of(NINJAS, TeamOf(teams), WithResult(results))
    return Continuous(Replacement(heads, SETTLING, in_order(price, If(Done(), amendment)), optional=True), during)
