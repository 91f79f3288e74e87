"""Static abilities that are joined in one sentence, or that hold on a condition which is said in a less usual place."""

from msgspec.structs import replace

from ......model.amounts import Amount
from ......model.conditions import Condition, Negation, Where
from ......model.expressions import walk
from ......model.filters import ANYTHING, Filter, Opponents, Tagged, You, all_of, any_of
from ....language.abilities import Ability, Static
from ....language.nouns import Description, Each, Placeholder
from ....language.vocabulary import CREATURE_TYPES
from ....state.abilities.modifications import Boost, ChangeTypes, Continuous, Control, Grant, Modification, Restrict
from ....state.abilities.play_statics import Permission, PlayStatic, Prohibition
from ....state.abilities.replacements import NONE, AmountReplacement, EntersAsCopy, Exemption, Replacement
from ....state.abilities.turn_statics import HandSize, Skip
from ....state.objects.designations import TheMonarch
from ...grammar import GRAMMAR
from ..nouns.descriptions import Term, Terms
from .continuous import while_true

Abilities = tuple[Ability, ...]
Changes = tuple[Modification, ...]
GRAMMAR.add("while", "<window>", lambda window: window, fallback=True)


def _all_of_kind(abilities: Abilities, *kinds: type[Static]) -> bool:
    return all(isinstance(each, kinds) for each in abilities)


@GRAMMAR.rule("static", "<continuous> and <static>", fallback=True)
def _and_a_rule_of_play(first: Continuous, rules: Abilities) -> Abilities | None:
    is_plain = all(isinstance(each, PlayStatic) and each.condition is None and each.zones for each in rules)
    return (first, *rules) if is_plain else None


@GRAMMAR.rule("static", "<standing_rule> and <continuous>", fallback=True)
def _rule_and_change(rules: Abilities, second: Continuous) -> Abilities:
    return (*rules, second)


@GRAMMAR.rule("static", "<static> . otherwise , <standing_rule>")
def _otherwise_a_rule(abilities: Abilities, rules: tuple[Replacement, ...]) -> Abilities | None:
    first = abilities[-1]
    if not isinstance(first, Continuous) or first.condition is None or any(each.condition for each in rules):
        return None
    return (*abilities, *[replace(each, condition=Negation(first.condition)) for each in rules])


@GRAMMAR.rule("static", "if <condition> , <static>", fallback=True)
def _allowed_if(condition: Condition, abilities: Abilities) -> Abilities | None:
    if len(abilities) == 1 and isinstance(copying := abilities[0], EntersAsCopy):
        return (replace(copying, originals=all_of(copying.originals, Where(condition))),)
    is_standing = _all_of_kind(abilities, Permission) and all(each.zones for each in abilities)
    return while_true(condition, abilities) if is_standing else None


@GRAMMAR.rule("static", "<static> if <condition>", fallback=True)
def _barred_if(abilities: Abilities, condition: Condition) -> Abilities | None:
    return while_true(condition, abilities) if _all_of_kind(abilities, Skip, Prohibition) else None


@GRAMMAR.rule("static", "<static> (as long as | while) <condition>", fallback=True)
def _allowed_while(abilities: Abilities, condition: Condition) -> Abilities | None:
    """Leave to play cards is one sentence, though it is an ability for lands and one for spells."""
    is_one_leave = _all_of_kind(abilities, Permission) and len(abilities) == 2
    return while_true(condition, abilities) if is_one_leave else None


@GRAMMAR.rule("static", "<continuous> . as long as <condition> , they also <one_change>")
def _and_then_also(first: Continuous, condition: Condition, changes: Changes) -> Abilities | None:
    has_pronoun = any(isinstance(node, Placeholder) for node in walk((condition, changes)))
    return None if has_pronoun else (first, Continuous(first.objects, changes, condition=condition))


GRAMMAR.add("by_kind", "<ability_text> if it's <adjective>", lambda text, kind: ((text, kind),))
GRAMMAR.add("by_kind", "<by_kind> , [and] <ability_text> if it's <adjective>", lambda before, *last: (*before, last))


@GRAMMAR.rule("static", "each <description> has <by_kind>", fallback=True)
def _each_by_its_kind(group: Description, grants: tuple[tuple[str, Filter], ...]) -> Abilities:
    return tuple([Continuous(all_of(group.filter, kind), (Grant((text,)),)) for text, kind in grants])


@GRAMMAR.rule("static", "<object> gets +x / + y , where x is <amount> [,] and y is <amount>")
def _boost_by_two(it: Filter, x: Amount, y: Amount) -> Abilities | None:
    has_pronoun = any(isinstance(node, Placeholder) for node in walk((it, x, y)))
    return None if has_pronoun or isinstance(it, Each) else (Continuous(it, (Boost(x, y),)),)


GRAMMAR.add(
    "continuous", "the monarch controls <object>", lambda objects: Continuous(objects, (Control(TheMonarch()),))
)
GRAMMAR.add(
    "one_change",
    "(is | are | has | have) the chosen creature type in addition to (its | their) other types",
    lambda: (ChangeTypes(("the chosen type",)),),
)


@GRAMMAR.rule("terms", "<adjective> and <noun> <terms>", fallback=True)
def _either_sort(first: Filter, second: Term, rest: Terms) -> Terms | None:
    """Read "snow and Zombie creatures"."""
    is_sort = second.noun in CREATURE_TYPES and not second.plural and first == Tagged("supertype:snow")
    return (Term(any_of(first, second.filter)), *rest) if is_sort and rest[-1].plural else None


# Rules that are switched off


def _exempting(pattern: str, rule: str, whom: Filter | None = None) -> None:
    GRAMMAR.add("standing_rule", pattern, lambda *named: (Exemption(rule, whom or named[0]),))


_FOR_NO_LIFE = "don't lose the game for having 0 or less life"
_exempting(f"you {_FOR_NO_LIFE}", "lifeless", You())
_exempting("you can't win the game and your opponents can't lose the game", "losing", Opponents())
_exempting("damage doesn't cause you to lose life", "painless", You())
_exempting("all damage is dealt as though its source had wither", "wither", ANYTHING)
_exempting("all damage is dealt to <players> as though its source had infect", "infect")
_exempting("permanents can't phase in", "phasing_in", ANYTHING)
_exempting("<objects> can't become untapped", "untapping")
GRAMMAR.add(
    "static",
    f"you have no maximum hand size and {_FOR_NO_LIFE}",
    lambda: (HandSize(You(), None), Exemption("lifeless", You())),
)
GRAMMAR.add(
    "static", "<continuous> and can't become untapped", lambda first: (first, Exemption("untapping", first.objects))
)
GRAMMAR.add(
    "static",
    "<objects> can't become untapped and can't have counters put on it",
    lambda objects: (Exemption("untapping", objects), AmountReplacement("counters", objects, NONE)),
)
GRAMMAR.add(
    "static",
    "<objects> can't attack , block , or transform",
    lambda objects: (Continuous(objects, (Restrict("can't attack or block"),)), Exemption("transforming", objects)),
)
