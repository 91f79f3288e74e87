"""A rule of combat that an effect lays on a group also covers whatever joins the group later (611.2c)."""

from ......model.expressions import Expression
from ....effects.permanents import Modify
from ....events.delayed_triggers import TemporaryReplacement
from ....language.nouns import Each, Pronoun
from ....language.tokens import tokenize
from ....state.abilities.combat_rules import GroupRule
from ....state.abilities.modifications import Restrict
from ...grammar import GRAMMAR

LASTING = ("end_of_turn", "end_of_combat", "your_next_turn")


class Ruling(Modify, frozen=True):
    """An effect that changes the rules of combat, and no characteristic."""


def group_rules(nodes: list[Expression]) -> dict[Expression, Expression]:
    """Return what each ruling on a group stands for, unless later words need to know who was in the group."""
    found: dict[Expression, Expression] = {}
    for node in nodes:
        if isinstance(node, Ruling) and isinstance(node.objects, Each) and node.until in LASTING:
            first, *others = node.modifications
            if others or not isinstance(first, Restrict) or first.referent is not None:
                continue
            rules = GRAMMAR.parse("combat_rules", tokenize(first.words))
            if rules and not any(isinstance(each, Pronoun) and each.plural for each in nodes):
                found[node] = TemporaryReplacement((GroupRule(node.objects, rules),), node.until)
    return found
