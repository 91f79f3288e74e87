"""Keywords that stand for triggered abilities or replacement effects."""

from ......model.costs import Cost
from .....common.parser import Tokens
from ....language.abilities import Keyword
from ....state.abilities.keywords import NUMBERED_OF_COMBAT, OF_COMBAT
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as

_PLAIN = (
    "prowess", "persist", "undying", "evolve", "exploit", "extort", "storm", "cascade", "gravestorm", "demonstrate",
    "living weapon", "for mirrodin !", "job select", "riot", "unleash", "soulbond", "umbra armor", "sunburst",
    "ravenous", "increment", "vanishing", "daybound", "nightbound", *OF_COMBAT,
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
    if cost is None or {"x", "{x}"}.intersection(words):
        return None
    return Keyword(name, cost=cost, text=f"{name}{dash or ' '}{spell_out(words)}")
