"""Keywords that stand for triggered abilities or replacement effects."""

from collections.abc import Callable

from ......model.abilities import Mode, Script, Slot
from ......model.amounts import Number
from ......model.conditions import Condition, Conjunction, Exists, Negation
from ......model.costs import Cost
from ......model.effects import Conditional, Effect, InOrder, unread_effects
from ......model.expressions import Expression, rewrite
from ......model.filters import Belonging, Bound, Named, Tagged, Target, This, You, all_of
from .....common.parser import Tokens
from ....costs.optional_payments import MayPay
from ....effects.counters import AddCounters
from ....effects.flow import ByPlayers, May
from ....effects.keyword_actions import ExileOnto, ReadAhead, SpeedUp, Tribute, TributeWasPaid
from ....effects.merging import Meld
from ....effects.moving import Exile
from ....effects.permanents import ImposeRule
from ....effects.procedures import Instructions
from ....effects.selections import Actor, Some
from ....effects.stack import CopyCards, CopyEpic, CopyOwnCard, FirstOfItsName
from ....events.triggers.delayed import Delayed
from ....language.abilities import Ability, Keyword, Triggered
from ....language.compiled import read_abilities
from ....language.cost_parts import InstructionCost, Spend
from ....language.nouns import BATTLEFIELD, PLAYERS, Description
from ....plays.during_resolution import CastNow
from ....state.abilities.cast_conditions import Epilogue
from ....state.abilities.keywords import NUMBERED_OF_COMBAT, OF_COMBAT
from ....state.abilities.replacements import AsEnters, DamageReplacement, Scaling
from ....state.abilities.scripts import CREATURES
from ....state.abilities.trigger_conditions import COMBAT_DAMAGE, SUBJECT, AtStep, OnEvent, any_event
from ....state.objects.queries import Fits, Unmoved
from ....state.schema.keys import EPIC_COPY, PAIRED_WITH
from ...abilities.upkeep_keywords import is_always_possible
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..nouns.keywords import read_as

Abilities = tuple[Ability, ...]
_PLAIN = (
    "prowess", "persist", "undying", "evolve", "exploit", "extort", "storm", "cascade", "demonstrate",
    "living weapon", "for mirrodin !", "job select", "riot", "unleash", "soulbond", "umbra armor", "sunburst",
    "ravenous", "increment", "vanishing", "daybound", "nightbound", "ascend", *OF_COMBAT,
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
    cost: Cost | None = read_as("cost", words) if dash or all(word.startswith(("{", "or")) for word in words) else None
    if cost is None and dash and name == "ward" and (effect := read_as("bare", words)):
        gives_counters = isinstance(effect, AddCounters) and effect.objects == Actor()
        cost = (InstructionCost(effect),) if gives_counters else None
    if cost is None and dash and name == "cumulative upkeep":
        effect = read_as(
            "effect", (*words[1:3], f"{words[3]}s", *words[4:]) if words[0] == "have" and words[3:] else words
        )
        cost = (InstructionCost(effect),) if effect and is_always_possible(effect) else None
    if cost is None or {"x", "{x}"}.intersection(words):
        return None
    return Keyword(name, cost=cost, text=f"{name}{dash or ' '}{spell_out(words)}")


@GRAMMAR.rule("keyword_ability", "absorb <count>")
def _absorb(number: int) -> tuple[Ability, ...]:
    return (Keyword("absorb", number), DamageReplacement(None, This(), Scaling(minus=Number(number))))


@GRAMMAR.rule("keyword_ability", "champion (a | an) <some_words>")
def _champion(kind: Tokens) -> tuple[Ability, ...] | None:
    """702.72a."""
    abilities = read_abilities(
        f"When ~ enters, sacrifice it unless you exile another {spell_out(kind)} you control.\n"
        "When ~ leaves the battlefield, return the exiled card to the battlefield under its owner's control."
    )
    if unread_effects(abilities):
        return None
    # Exiling it as a payment would not link it.
    first = rewrite(abilities[0], lambda node: _exiling(node) if isinstance(node, MayPay) else node)
    return (Keyword("champion"), first, abilities[1])


def _exiling(payment: MayPay) -> Effect:
    (spend,) = payment.cost
    assert isinstance(spend, Spend)
    return May(Exile(Some(spend.objects)))


def _meaning(keyword: Keyword, text: str, change: Callable[[Expression], Expression] | None = None) -> Abilities:
    """Return a keyword with the abilities that it stands for, which are rules text with perhaps a `change`."""
    abilities = read_abilities(text)
    return (keyword, *(abilities if change is None else rewrite(abilities, change)))


@GRAMMAR.rule("keyword_ability", "gravestorm")
def _gravestorm() -> Abilities:
    copies = "copy ~ for each permanent that was put into a graveyard from the battlefield this turn"
    return _meaning(Keyword("gravestorm"), f"When you cast ~, {copies}. You may choose new targets for the copies.")


@GRAMMAR.rule("keyword_ability", "recover <keyword_cost>")
def _recover(cost: Cost) -> Abilities:
    text = (
        "When a creature is put into your graveyard from the battlefield, you may pay {0}."
        " If you do, return ~ from your graveyard to your hand. Otherwise, exile ~."
    )
    return _meaning(
        Keyword("recover", cost=cost), text, lambda node: MayPay(cost) if isinstance(node, MayPay) else node
    )


@GRAMMAR.rule("keyword_ability", "partner with <some_words>")
def _partner_with(name: Tokens) -> Abilities:
    text = (
        "When ~ enters, target player may search their library for a card named Partner, reveal it,"
        " put it into their hand, then shuffle."
    )
    partner = Tagged(f"name:{spell_out(name)}")
    return _meaning(Keyword("partner"), text, lambda node: partner if node == Tagged("name:partner") else node)


_TIED = Named(PAIRED_WITH, This())
GRAMMAR.table("simple_reference", {"the creature (it | ~) haunts": _TIED})


@GRAMMAR.rule("keyword_ability", "haunt")
def _haunt() -> Abilities:
    died = OnEvent("leave", This(), needs=("to:graveyard",))
    resolved = OnEvent("arrive", This(), needs=("to:graveyard", "resolved"))
    script = Script(Mode((Slot(CREATURES, text="target creature"),), ExileOnto(Target(0))))
    return (Keyword("haunt"), Triggered(any_event(died, resolved), script, keyword="haunt"))


@GRAMMAR.rule("keyword_ability", "cipher")
def _cipher() -> Abilities:
    bearer = Some(all_of(CREATURES, Belonging("controller", You())), nouns=("creature",))
    hit = OnEvent("damage", _TIED, other=PLAYERS, needs=(COMBAT_DAMAGE,))
    again = InOrder((CopyCards(This()), CastNow(Bound("copies"), free=True, by_actor=True)))
    script = Script(Mode(effect=ByPlayers(Named("controller", Bound(SUBJECT)), again)))
    return (
        Keyword("cipher"),
        Epilogue(May(ExileOnto(bearer)), zones=()),
        Triggered(hit, script, keyword="cipher", zones=("exile",)),
    )


GRAMMAR.add(
    "keyword_ability",
    "tribute <count>",
    lambda number: (Keyword("tribute", number), AsEnters(procedure=Instructions(Tribute(number)))),
)
GRAMMAR.table("statement", {"tribute wasn't paid": Negation(TributeWasPaid())})
GRAMMAR.table(
    "keyword_ability",
    {
        "read ahead": (Keyword("read ahead"), AsEnters(procedure=Instructions(ReadAhead()))),
        "compleated": (Keyword("compleated"),),
        "start your engines !": (Keyword("start your engines!"),),
    },
)
GRAMMAR.add("effect", "your speed increases by 1", SpeedUp)


# Keywords whose number is worked out as their ability resolves
_WITH_X = {
    "firebending": "add X {R}, where X is {}. Until end of combat, you don't lose this mana as steps end",
    "mobilize": "create X 1/1 red Warrior creature tokens that are tapped and attacking, where X is {}."
    " Sacrifice them at the beginning of the next end step",
    "annihilator": "defending player sacrifices X permanents of their choice, where X is {}",
}


@GRAMMAR.rule("keyword_ability", f"{{{' | '.join(_WITH_X)}}} x , where x is <some_words>")
@GRAMMAR.rule("static", f"~ has {{{' | '.join(_WITH_X)}}} x , where x is <some_words>")
def _with_x(name: str, amount: Tokens) -> tuple[Ability, ...] | None:
    abilities = read_abilities(f"Whenever ~ attacks, {_WITH_X[name].replace('{}', spell_out(amount))}.")
    return None if unread_effects(abilities) else abilities


@GRAMMAR.rule("statement", "you both own and control ~ and (a | an) <core> named <card_name> [and <one_word>]")
def _has_the_pair(kind: Description, name: str, more: Tokens | None) -> Condition:
    yours = all_of(BATTLEFIELD, Belonging("owner", You()), Belonging("controller", You()))
    partner = Tagged(f"name:{' and '.join((name.lower(), *(more or ())))}")
    return Conjunction((Exists(all_of(This(), Unmoved(), yours)), Exists(all_of(kind.filter, partner, yours))))


GRAMMAR.add("effect", "exile them , then meld them into <some_words>", lambda _: Meld())


def _every(step: str, words: str, effect: Effect) -> Effect:
    at = AtStep((step,), You(), f"at the beginning of your next {words}")
    return Delayed(at, Script(Mode(effect=effect)), repeats=True)


_EPIC = InOrder((ImposeRule("You can't cast spells.", "forever"), _every("upkeep", "upkeep", CopyEpic())))
_PARADIGM = _every("main1", "first main phase", InOrder((CopyOwnCard(), CastNow(Bound("copies"), free=True))))
GRAMMAR.table(
    "keyword_ability",
    {
        "epic": (
            Keyword("epic"),
            Epilogue(Conditional(Negation(Fits(This(), Tagged(f"state:{EPIC_COPY}"))), _EPIC), zones=()),
        ),
        "paradigm": (
            Keyword("paradigm"),
            Epilogue(InOrder((Conditional(FirstOfItsName(), _PARADIGM), Exile(This()))), zones=()),
        ),
    },
)


@GRAMMAR.rule("static", "~ has bushido x , where x is <some_words>")
def _bushido_of(amount: Tokens) -> tuple[Ability, ...] | None:
    text = f"Whenever ~ blocks or becomes blocked, ~ gets +X/+X until end of turn, where X is {spell_out(amount)}."
    abilities = read_abilities(text)
    return None if unread_effects(abilities) else abilities
