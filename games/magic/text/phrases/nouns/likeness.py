"""Qualities that set an object against others, or that look into its abilities."""

from collections.abc import Callable

from msgspec.structs import replace

from ......model.amounts import Stat
from ......model.bits import members
from ......model.conditions import Compare, Condition, Exists, Where
from ......model.context import Context
from ......model.couplings import Different, Same
from ......model.errors import NotUnderstoodError
from ......model.filters import Belonging, Candidate, Filter, Not, all_of, any_of
from ....language.abilities import Activated, Unread
from ....language.cost_parts import TapSymbol
from ....language.nouns import CARDS, Description, Other, Pronoun
from ....state.abilities.mana_production import is_mana_ability
from ....state.objects.board import board_of
from ....state.objects.queries import Sharing
from ...grammar import GRAMMAR
from .descriptions import ADJECTIVES

# Names and numbers in common


@GRAMMAR.rule("described", "<described> with the same <here> {name | mana value}")
def _same_as_before(kind: Description, place: int, what: str) -> Description | None:
    standard = Pronoun(place, "standard")
    alike = Where(Compare(Stat("mana_value", Candidate()), "=", Stat("mana_value", standard)))
    return None if kind.plural else kind.narrowed(Sharing("names", standard) if what == "name" else alike)


@GRAMMAR.rule(
    "described", "<described> (with | that has | that {doesn't} have) the same name as <here> another <described>"
)
def _namesake(kind: Description, negated: str | None, place: int, others: Description) -> Description | None:
    """Where the object could be one of the others, "another" is other than itself."""
    if others.place == CARDS:
        return None
    if kind.place == CARDS and others.zone == "battlefield":
        quality: Filter = Sharing("names", all_of(others.filter, Other(place)))
    else:
        quality = Where(Exists(all_of(others.filter, Not(Candidate()), Sharing("names", Candidate()))))
    return kind.narrowed(Not(quality) if negated else quality)


GRAMMAR.add("feature", "a different name than each <description>", lambda kind: Not(Sharing("names", kind.filter)))
GRAMMAR.table("coupling", {"that [each] have different names": Different("name")})
GRAMMAR.add("quality", "which (has | have) <features>", lambda features: features)
GRAMMAR.add("quality", "that <holder> (control | controls)", lambda who: Belonging("controller", who), fallback=True)


def _is_basic(lands: Description) -> bool:
    """Every subtype of a basic land is a land type."""
    return ADJECTIVES["basic"] in getattr(lands.qualities, "parts", ())


@GRAMMAR.rule("described", "<described> that share a land type")
def _of_one_land_type(lands: Description) -> Description | None:
    return replace(lands, couplings=(*lands.couplings, Same("subtypes")), bare=False) if _is_basic(lands) else None


@GRAMMAR.rule("described", "<described> that doesn't share a land type with <something>")
def _of_a_new_land_type(lands: Description, others: Filter) -> Description | None:
    return lands.narrowed(Not(Sharing("subtypes", others))) if _is_basic(lands) else None


GRAMMAR.add(
    "quality",
    "that are <core> , [are] <core> , and/or have <feature>",
    lambda first, second, feature: any_of(first.anywhere, second.anywhere, feature),
)


@GRAMMAR.rule(
    "statement",
    "<object> has the {greatest | least} <statistic> or is tied for {greatest | least} <statistic> among <objects>",
)
def _is_extreme(subject: Filter, way: str, what: str, again: str, same: str, among: Filter) -> Condition | None:
    return Compare(Stat(what, subject), "=", Stat(what, among, way)) if (way, what) == (again, same) else None


# Abilities

_ABILITY_TESTS: dict[str, Callable[[Activated], bool]] = {
    "a mana ability": is_mana_ability,
    "an activated ability that is no mana ability": lambda ability: not is_mana_ability(ability),
    "an ability that costs tapping it": lambda ability: TapSymbol() in ability.cost,
}


class WithAbility(Filter, frozen=True):
    """Objects with an activated ability of some `kind`."""

    kind: str

    def select(self, context: Context, within: int) -> int:
        board, found = board_of(context), 0
        board.require_known("granted", within)
        for index in members(within):
            abilities = board.characteristics[index].abilities
            if any(isinstance(each, Activated) and _ABILITY_TESTS[self.kind](each) for each in abilities):
                found |= 1 << index
            elif doubtful := [
                it for it in abilities if isinstance(it, Unread) or (isinstance(it, Activated) and it.unread)
            ]:
                raise NotUnderstoodError(doubtful[0].text)
        return found

    def __str__(self) -> str:
        return f"with {self.kind}"


GRAMMAR.terminal("tap_mark", {"{t}": True}.get)
GRAMMAR.table(
    "feature",
    {
        "a mana ability | mana abilities": WithAbility("a mana ability"),
        "an activated ability with <tap_mark> in its cost": WithAbility("an ability that costs tapping it"),
    },
)
