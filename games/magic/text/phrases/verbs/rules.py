"""Instructions that change the rules for a while."""

from msgspec.structs import replace

from ......model.amounts import ChosenX
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import Bound, Filter, This, all_of
from .....common.parser import Tokens
from ....effects.flow import ByPlayers
from ....effects.permanents import ImposeRule
from ....effects.verbs import in_order
from ....events.triggers.delayed import TemporaryReplacement
from ....language.abilities import Static
from ....language.nouns import BATTLEFIELD, Each, Pronoun
from ....state.abilities.replacements import Replacement
from ....state.abilities.special_modifications import changes_the_rules
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as
from .instructions import SUBJECT, by


def _rule(words: Tokens, until: str, objects: Filter | None = None, own: str = "") -> ImposeRule | None:
    """A rule is kept in words, so none may refer to earlier text. It may have a pronoun of its `own`."""
    refers = {"target", "it", "that", "those", "them", "x"}.intersection(
        " ".join(words).replace("that are", "").split()
    )
    refers |= {"way"}.intersection(words)
    abilities = None if refers - {own} else read_as("static", with_one_for_x(words))
    if not abilities or not all(map(changes_the_rules, abilities)):
        return None
    nodes = list(walk(abilities))
    if any(isinstance(node, Pronoun) for node in nodes) or (objects is None and This() in nodes):
        return None
    return ImposeRule(spell_out(words).capitalize() + ".", until, objects, ChosenX() if "{x}" in words else None)


def with_one_for_x(words: Tokens) -> Tokens:
    """Return a rule as it will be read once its X is a number."""
    return tuple(["{1}" if word == "{x}" else word for word in words])


@GRAMMAR.rule("effect", "<some_words> <here> (they cast | that player casts) [<duration>] <some_words>", fallback=True)
def _rule_for_them(spells: Tokens, place: int, until: str | None, said: Tokens) -> Effect | None:
    is_plain = {"you", "your", "they", "their"}.isdisjoint((*spells, *said)) and "costs" not in said
    rule = _rule((*spells, "you", "cast", *said), until or "") if is_plain else None
    return rule and ByPlayers(Pronoun(place, "player", None), rule)


@GRAMMAR.rule("effect", "you may play x additional lands this turn")
def _x_more_lands() -> Effect:
    return ImposeRule("You may play X additional lands on each of your turns.", "end_of_turn", x=ChosenX())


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


@GRAMMAR.rule("effect", "<duration> , <some_words>", fallback=True)
def _leading(until: str, words: Tokens) -> Effect | None:
    rule = _rule(words, until)
    return rule and replace(rule, leads=True)


@GRAMMAR.rule("effect", "<duration> , <some_words> {can be the targets of} <some_words>", fallback=True)
def _open_to_targeting(until: str, objects: Tokens, verb: str, rest: Tokens) -> Effect | None:
    """The sentence is too long for one run of words."""
    return _leading(until, (*objects, *verb.split(), *rest))


@GRAMMAR.rule("effect", "<duration> , <some_words> , and <some_words>", fallback=True)
def _two_rules(until: str, first: Tokens, second: Tokens) -> Effect | None:
    one = _rule(first, until)
    other = one and _rule(second, until, own="it" * ("enters" in second))
    return one and other and in_order(one, replace(other, leads=True))


@GRAMMAR.rule("effect", "<duration> , <static>", fallback=True)
def _replacing_for_a_while(until: str, abilities: tuple[Static, ...]) -> Effect | None:
    rules = tuple([each for each in abilities if isinstance(each, Replacement) and each.condition is None])
    return TemporaryReplacement(rules, until) if rules == abilities and not until.startswith("source") else None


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


@GRAMMAR.rule("effect", "<duration> , <players> can't <some_words>")
def _cannot_for_a_while(until: str, players: Filter, words: Tokens) -> Effect | None:
    rule = _rule(("you", "can't", *words), until)
    return None if rule is None or isinstance(players, Each) else by(players, rule)


@GRAMMAR.rule("effect", "<players> can't <some_words> <duration>", fallback=True)
def _cannot_until(players: Filter, words: Tokens, until: str) -> Effect | None:
    return _cannot_for_a_while(until, players, words)


GRAMMAR.add(
    "verb_phrase",
    "can't {be sacrificed | become untapped} <duration>",
    lambda words, until: _rule(("~", "can't", *words.split()), until, SUBJECT),
)


GRAMMAR.add(
    "effect",
    "<duration> , if {a | an | you} <some_words>",
    lambda until, first, words: _rule(("if", first, *words), until, own="it"),
    fallback=True,
)
