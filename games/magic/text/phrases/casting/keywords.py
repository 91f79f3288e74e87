"""Keywords that are costs or ways to cast a card. The room `plays` gives them their rules."""

from msgspec.structs import replace

from ......model.abilities import Mode, Script
from ......model.amounts import Amount, Stat
from ......model.conditions import Condition, Conjunction
from ......model.costs import Cost
from ......model.effects import Conditional, Effect, InOrder, UnreadEffect
from ......model.expressions import rewrite
from ......model.filters import Belonging, Filter, Tagged, You, all_of, any_of
from ....effects.designations import Announce
from ....effects.moving import Exile
from ....effects.turns import MarkExiled
from ....language.abilities import Ability, Keyword, Spell, Static, Triggered
from ....language.compiled import read_abilities
from ....language.mana import ManaCost
from ....language.nouns import BATTLEFIELD, Description
from ....language.tags import STATE_COMMANDER, ZONE_COMMAND
from ....state.abilities.cast_conditions import CastWith, ForTheOpponent, Gift, OnArrival, was_paid
from ....state.abilities.modifications import Continuous, Grant
from ....state.abilities.play_limits import CastLimit, LeastX
from ....state.abilities.play_statics import OWN_SPELL, CostChange, OwnManaCost
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as
from .plays import spell_filter

Abilities = tuple[Ability, ...]

_BARE = (
    "aftermath | assist | bargain | conspire | convoke | delve | fuse | improvise | jump-start | mayhem | retrace"
    " | split second | spree | tiered | undaunted | rebound | flashback"
)
_COSTED = (
    "bestow | blitz | buyback | cleave | dash | disguise | disturb | emerge | entwine | escalate | escape | evoke"
    " | flashback | foretell | freerunning | harmonize | kicker | madness | mayhem | megamorph | miracle | morph"
    " | more than meets the eye | multikicker | mutate | offspring | overload | plot | prowl | replicate | sneak"
    " | spectacle | squad | surge | warp | web-slinging"
)
_GIFTS = {
    "a card": "Each opponent draws a card.",
    "a food": "Each opponent creates a Food token.",
    "a treasure": "Each opponent creates a Treasure token.",
    "a tapped fish": "Each opponent creates a tapped 1/1 blue Fish creature token.",
    "an octopus": "Each opponent creates an 8/8 blue Octopus creature token.",
    "an extra turn": "Each opponent takes an extra turn after this one.",
}
# What a keyword does besides its cost, as rules text: abilities that work if the cost was paid, ...
_IF_PAID = {
    "dash": "~ has haste.",
    "blitz": "~ has haste.\nWhen ~ dies, draw a card.",
    "impending": "As long as ~ has a time counter on it, ~ isn't a creature.\n"
    "At the beginning of your end step, remove a time counter from ~.",
}
# ... and what is set up when the permanent spell resolves.
_ON_ARRIVAL = {
    "dash": "At the beginning of the next end step, return ~ to its owner's hand.",
    "blitz": "At the beginning of the next end step, sacrifice ~.",
    "warp": "At the beginning of the next end step, exile ~.",
}

GRAMMAR.add("keyword_cost", "[—] <cost>", lambda cost: cost)
GRAMMAR.add("keyword_cost", "— its mana cost [plus <cost>]", lambda more: (OwnManaCost(), *(more or ())))
GRAMMAR.add("cost_keyword", f"{{{_BARE}}}", Keyword)
GRAMMAR.add("cost_keyword", f"{{{_COSTED}}} <keyword_cost>", lambda name, cost: Keyword(name, cost=cost))
GRAMMAR.add("cost_keyword", "{casualty | teamwork} <count>", Keyword)
GRAMMAR.add("cost_keyword", "{suspend | awaken | impending} <count> <keyword_cost>", Keyword)
GRAMMAR.add("cost_keyword", "suspend x <keyword_cost> [. x can't be 0]", lambda cost: Keyword("suspend", cost=cost))
GRAMMAR.add("cost_keyword", "prototype <mana> — <one_word>", lambda mana, _: Keyword("prototype", cost=(mana,)))
GRAMMAR.add("cost_keyword", "<description> offering", lambda what: Keyword("offering", quality=what.filter))


@GRAMMAR.rule("cost_keyword", "affinity for <description>")
def _affinity(what: Description) -> Keyword | None:
    own = all_of(what.filter, Belonging("controller", You()))
    return Keyword("affinity", quality=own) if what.zone == "battlefield" else None


@GRAMMAR.rule("cost_keyword", "emerge from <description> <keyword_cost>")
def _emerge(what: Description, cost: Cost) -> Keyword:
    return Keyword("emerge", cost=cost, quality=what.filter)


@GRAMMAR.rule("cost_keyword", "splice onto <description> <keyword_cost>")
def _splice(what: Description, cost: Cost) -> Keyword:
    return Keyword("splice", cost=cost, quality=what.anywhere)


def effect_of(text: str) -> Effect:
    """Read instructions that have no target."""
    spells = [each for each in read_abilities(text, type_line="Instant") if isinstance(each, Spell)]
    return spells[0].script.main.effect if spells else UnreadEffect(text)


def _given(condition: Condition, text: str, keyword: str) -> Abilities:
    """Read abilities that work only while a condition holds."""
    found = []
    for ability in read_abilities(text):
        if isinstance(ability, Static | Triggered):
            both = condition if ability.condition is None else Conjunction((condition, ability.condition))
            ability = replace(ability, condition=both)
        found.append(replace(ability, keyword=keyword) if isinstance(ability, Triggered) else ability)
    return tuple(found)


def _doing(abilities: Abilities, effect: Effect) -> Abilities:
    script = Script(Mode(effect=effect))
    return tuple(replace(each, script=script) if isinstance(each, Triggered) else each for each in abilities)


@GRAMMAR.rule("keyword_ability", "<cost_keyword>")
def _with_its_parts(keyword: Keyword) -> Abilities:
    name = keyword.name
    parts: Abilities = (keyword,)
    if name in _IF_PAID:
        parts += _given(CastWith(name), _IF_PAID[name], name)
    if name in _ON_ARRIVAL:
        later = effect_of(_ON_ARRIVAL[name])
        if name == "warp":
            later = rewrite(later, lambda node: InOrder((node, MarkExiled(name))) if isinstance(node, Exile) else node)
        parts += (OnArrival(name, later, zones=()),)
    return parts


GRAMMAR.add(
    "given_keyword", "{blitz | emerge | escape | flashback | harmonize | madness | mayhem | miracle | replicate}", str
)
GRAMMAR.add("receivers", "<objects> | <spells>", lambda objects, spells: objects or spell_filter(spells))


@GRAMMAR.rule(
    "static",
    "<receivers> (has | have) <given_keyword> . (the | its) <given_keyword> cost is equal to"
    " (its | the card 's | that card 's) mana cost [plus <some_words>]",
)
def _given_at_its_own_cost(cards: Filter, name: str, again: str, more: tuple[str, ...] | None) -> Abilities | None:
    if name != again or (more and not read_as("cost", more)):
        return None
    return (Continuous(cards, (Grant((f"{name}—its mana cost{f' plus {spell_out(more)}' if more else ''}",)),)),)


@GRAMMAR.rule("keyword_ability", "kicker <mana> . x can't be 0")
def _kicker_of_at_least_one(mana: ManaCost) -> Abilities:
    return (Keyword("kicker", cost=(mana,)), CastLimit((LeastX(1),), zones=()))


@GRAMMAR.rule("keyword_ability", "flashback <mana> . ~ costs <mana> less to cast this way , where x is <amount>")
def _discounted_flashback(mana: ManaCost, less: ManaCost, amount: Amount) -> Abilities | None:
    discount = CostChange(replace(OWN_SPELL, keyword="flashback"), ManaCost(1), False, amount, zones=())
    return (Keyword("flashback", cost=(mana,)), discount) if less == ManaCost(xs=1) else None


_OWN_COMMANDERS = all_of(
    Belonging("owner", You()), any_of(all_of(BATTLEFIELD, Tagged(STATE_COMMANDER)), Tagged(ZONE_COMMAND))
)
GRAMMAR.table(
    "measure",
    {
        "the greatest mana value of a commander you own on the battlefield or in the command zone": Stat(
            "mana_value", _OWN_COMMANDERS, "greatest"
        )
    },
)


@GRAMMAR.rule("keyword_ability", "kicker <mana> and/or <mana>")
def _two_kickers(*costs: ManaCost) -> Abilities:
    return tuple(Keyword("kicker", cost=(mana,)) for mana in costs)


@GRAMMAR.rule("keyword_ability", f"gift {{{' | '.join(_GIFTS)}}}")
def _gift(what: str) -> Abilities:
    promised, effect = was_paid("gift"), InOrder((ForTheOpponent(effect_of(_GIFTS[what])), Announce("gift")))
    on_entering = _doing(_given(promised, "When ~ enters, draw a card.", "gift"), effect)
    on_entering = tuple([replace(each, text=f"gift {what}") for each in on_entering])
    return (Keyword("gift"), Gift(Conditional(promised, effect), zones=()), *on_entering)
