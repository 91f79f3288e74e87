"""Rules of combat that a spell or ability lays down for a while."""

from msgspec.structs import replace

from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import Filter
from .....common.parser import Tokens
from ....effects.permanents import Modify
from ....events.triggers.delayed import TemporaryReplacement
from ....language.nouns import Each, Pronoun, Targeted
from ....state.abilities.combat_rules import REFERENT, CombatRule, GroupRule
from ....state.abilities.modifications import Restrict
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as
from ..verbs.instructions import SUBJECT
from .groups import LASTING

_VERBS = (
    "attacks | attack | blocks | block | must be blocked | attacks or blocks | can't attack or block | can't block"
    " | can't be blocked | can attack | can block | can't attack | assigns no combat damage | assign no combat damage"
)
_HIDING = frozenset(
    {"target", "and", "then", "x", "unless", "pays", "turn", "activated", "activate", "cast", "instead", ","}
)


def _ruling(objects: Filter, words: str, until: str, referent: Filter | None = None) -> Effect:
    return Modify(objects, (Restrict(words, referent=referent),), until)


@GRAMMAR.rule("verb_phrase", f"{{{_VERBS}}} [<some_words>] <duration> [<some_words>]")
def _in_words(start: str, before: Tokens | None, until: str, after: Tokens | None) -> Effect | None:
    words = (*start.split(), *(before or ()), *(after or ()))
    fits = after is None or after == ("if", "able") or after[:2] in (("except", "by"), ("as", "though"))
    if not fits or not _HIDING.isdisjoint(words) or REFERENT in walk(read_as("combat_rules", words) or ()):
        return None
    return _ruling(SUBJECT, spell_out(words), until)


@GRAMMAR.rule("effect", "<here> <objects> {blocks | block | can't block} <object> <duration> [{if able}]")
def _blocking_one(
    place: int, blockers: Filter, verb: str, attacker: Filter, until: str, able: str | None
) -> Effect | None:
    """No creature blocks itself, so a pronoun means something spoken of before the blockers."""
    if not isinstance(attacker, Pronoun | Targeted) or (verb == "can't block") == bool(able):
        return None
    attacker = replace(attacker, place=place) if isinstance(attacker, Pronoun) else attacker
    return _ruling(blockers, "blocks that creature if able" if able else "can't block that creature", until, attacker)


@GRAMMAR.rule("verb_phrase", "{attacks | attack | can't attack} <player> <duration> [{if able}]")
def _attacking_one(verb: str, player: Filter, until: str, able: str | None) -> Effect | None:
    if not isinstance(player, Pronoun | Targeted) or (verb == "can't attack") == bool(able):
        return None
    return _ruling(SUBJECT, "attacks that player if able" if able else "can't attack that player", until, player)


GRAMMAR.add(
    "effect",
    "all creatures able to block <object> <duration> do so",
    lambda attacker, until: _ruling(attacker, "must be blocked by all creatures that can", until),
)
GRAMMAR.add(
    "effect",
    "you may have <objects> assign (its | their) combat damage this turn as though (it | they) weren't blocked",
    lambda attackers: _ruling(attackers, "may assign combat damage as though it weren't blocked", "end_of_turn"),
)


@GRAMMAR.rule("effect", "<duration> , <objects> <combat_rules>", fallback=True)
def _for_a_group(until: str, objects: Filter, rules: tuple[CombatRule, ...]) -> Effect | None:
    if not isinstance(objects, Each) or until not in LASTING or REFERENT in walk(rules):
        return None
    return TemporaryReplacement((GroupRule(objects, rules),), until)
