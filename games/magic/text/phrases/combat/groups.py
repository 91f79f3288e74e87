"""A rule of combat that an effect lays on a group also covers whatever joins the group later (611.2c)."""

from ......model.expressions import Expression, rewrite, walk
from ....effects.permanents import Modify
from ....events.triggers.delayed import TemporaryReplacement
from ....language.nouns import Each, Pronoun
from ....language.tokens import tokenize
from ....state.abilities.combat_rules import REFERENT, CombatRule, GroupRule
from ....state.abilities.modifications import Modification, Restrict
from ...grammar import GRAMMAR

LASTING = ("end_of_turn", "end_of_combat", "your_next_turn")
# Goading and detaining mark the creatures that are there.
_DESIGNATIONS = (("is goaded", "your_next_turn"), ("can't attack or block", "your_next_turn"))


def group_rules(nodes: list[Expression]) -> dict[Expression, Expression]:
    """Return what each rule on a group stands for, unless later words need to know who was in the group."""
    found: dict[Expression, Expression] = {}
    for node in nodes:
        if type(node) is Modify and isinstance(node.objects, Each) and node.until in LASTING:
            rules = [_rules_of(each, node.until) for each in node.modifications]
            if all(rules) and not any(_may_mean(node.objects, each) for each in nodes):
                found[node] = TemporaryReplacement((GroupRule(node.objects, sum(rules, ())),), node.until)
    return found


def _may_mean(group: Each, node: Expression) -> bool:
    return isinstance(node, Pronoun) and node.plural is not False and node.place >= group.span[1]


def _rules_of(change: Modification, until: str) -> tuple[CombatRule, ...]:
    if not isinstance(change, Restrict) or (change.words, until) in _DESIGNATIONS:
        return ()
    rules: tuple[CombatRule, ...] = GRAMMAR.parse("combat_rules", tokenize(change.words)) or ()
    meant = change.referent or REFERENT
    rules = rewrite(rules, lambda node: meant if node == REFERENT else node)
    return () if REFERENT in walk(rules) else rules
