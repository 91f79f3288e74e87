"""Instructions that counter, copy and redirect spells."""

from msgspec.structs import replace

from ......model.amounts import ONE, Amount, ChosenX, Stat
from ......model.conditions import Condition
from ......model.effects import Effect
from ......model.expressions import Expression, rewrite
from ......model.filters import Bound, Filter, Tagged, This, all_of
from ....effects.flow import May
from ....effects.modifiers import Amendment, Modifier
from ....effects.moving import Exile, PutOntoBattlefield
from ....effects.permanents import ImposeRule
from ....effects.stack import Copy, CopyCards, CopyForEach, Counter, Redirect, Retarget, Uncounterable
from ....effects.verbs import ZoneChange
from ....events.stack_entries import LoyaltyAbility
from ....language.abilities import Ability
from ....language.nouns import Description, Each, Pronoun, Targeted
from ....language.tags import KIND_ABILITY
from ....state.abilities.replacements import Exemption
from ....state.objects.queries import FromSource
from ...grammar import GRAMMAR
from .instructions import SUBJECT, action, acts

action("counter* <objects>", Counter)
_COUNTERED = "if (that spell | the spell | it) is countered this way | if you do"
_NOT_THE_GRAVEYARD = "instead of [putting it] into (its owner 's | that player 's) graveyard"


def _redirected(where: ZoneChange) -> Effect | None:
    if isinstance(where, PutOntoBattlefield):
        return None
    return Amendment(
        "Counter", (("then", replace(where, objects=Bound("the spell"))),), f"if it is countered, instead {where}"
    )


GRAMMAR.add(
    "effect",
    f"({_COUNTERED}) , exile it [<with_counters>] {_NOT_THE_GRAVEYARD}",
    lambda counters: _redirected(Exile(SUBJECT, counters or ())),
)
GRAMMAR.add("effect", f"({_COUNTERED}) , put (it | that card) <destination> {_NOT_THE_GRAVEYARD}", _redirected)

_COPIES = "((the | that | each | their) copy [they control] | (the | those) copies)"
_NEW_TARGETS = f"may choose (new targets | a new target) for {_COPIES}"


@acts(f"copy* <objects> [<times>] [[,] {{and}} [you] {_NEW_TARGETS}]")
def _copy(originals: Filter, times: Amount | None, new_targets: str | None) -> Effect | None:
    nouns = (*getattr(getattr(originals, "description", None), "nouns", ()), *getattr(originals, "noun", "").split())
    return (CopyCards if "card" in nouns else Copy)(originals, times or ONE, bool(new_targets))


GRAMMAR.table(
    "effect",
    {
        f"([if you do ,] you | they | that player | each of those players) {_NEW_TARGETS}": Amendment(
            "Copy", (("new_targets", True),), "new targets may be chosen"
        )
    },
)


@acts("choose* new targets for <objects>")
def _new_targets(objects: Filter) -> Effect | None:
    """For a copy, this is part of making it."""
    return None if isinstance(objects, Pronoun) and objects.noun == "copy" else Retarget(objects)


action("change* the target of <objects>", lambda objects: Retarget(objects, optional=False))
action("change* (a | the) target of <object> to <object>", Redirect)
GRAMMAR.add("option", "change (the | any) targets of <objects>", lambda objects: May(Retarget(objects)))


@GRAMMAR.rule("static", "if <condition> , ~ can't be countered")
def _uncounterable_if(condition: Condition) -> tuple[Ability, ...]:
    return (Uncounterable(This(), zones=("stack",), condition=condition),)


@GRAMMAR.rule("static", "if <condition> , ~ can't be countered and the damage can't be prevented")
def _unstoppable_if(condition: Condition) -> tuple[Ability, ...]:
    condition = rewrite(condition, lambda node: Stat("x", This()) if node == ChosenX() else node)
    return (*_uncounterable_if(condition), Exemption("prevention", This(), zones=("stack",), condition=condition))


@GRAMMAR.rule("effect", "<targeted> can't be countered")
def _made_uncounterable(spell: Targeted) -> Effect:
    return ImposeRule("~ can't be countered.", "forever", spell)


@GRAMMAR.rule("static", "<objects> can't be countered")
def _uncounterable(spells: Filter) -> tuple[Ability, ...] | None:
    if spells == This():
        return (Uncounterable(spells, zones=("stack",)),)
    return (Uncounterable(spells),) if isinstance(spells, Each) else None


GRAMMAR.add(
    "static",
    "<objects> can't be countered by <objects>",
    lambda spells, by: (Uncounterable(spells, by),) if isinstance(spells, Each) and isinstance(by, Each) else None,
)


@GRAMMAR.rule("described", "loyalty ability of (a | an) <core>")
def _loyalty_ability(source: Description) -> Description:
    qualities = all_of(LoyaltyAbility(), FromSource(source.anywhere))
    return Description(("ability",), qualities, "stack", Tagged(KIND_ABILITY), choices=("ability",), bare=False)


GRAMMAR.add(
    "effect",
    "activated abilities of <object> can't be activated <duration>",
    lambda objects, until: (
        None if isinstance(objects, Each) else ImposeRule("~'s activated abilities can't be activated.", until, objects)
    ),
)


GRAMMAR.add(
    "effect",
    "the new target must be (a | an) <anyone>",
    lambda kind: Amendment("Retarget", (("among", kind.filter),), "the new target is of some kind"),
)


class _AimedAt(Modifier, frozen=True):
    """A copy that could not have that target is not made (707.10e)."""

    target: Filter

    def amend(self, earlier: Effect) -> Effect | None:
        def aimed(node: Expression) -> Expression:
            is_plain = isinstance(node, Copy) and node == Copy(node.originals)
            return CopyForEach(node.originals, self.target) if isinstance(node, Copy) and is_plain else node

        amended = rewrite(earlier, aimed)
        return None if amended == earlier else amended

    def __str__(self) -> str:
        return f"the copy targets [{self.target}]"


GRAMMAR.add("effect", "the copy targets <object>", lambda it: _AimedAt(it) if isinstance(it, This | Pronoun) else None)
