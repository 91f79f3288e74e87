"""Target lines, beyond the noun phrases that any text may use."""

from ......model.amounts import ONE, Count
from ......model.filters import Filter, all_of, any_of
from ....effects.choosing import Pick, PickTeam
from ...binding.placeholders import Mention, SameTeam, TheTarget, has, swapped
from ...grammar import grammar
from .nouns import Quantity


@grammar.rule("target_line", "<quantity> [of] [the] <group>")
def in_one_team(count: Quantity, group: Filter) -> Filter | None:
    teams = [part for part in getattr(group, "parts", ()) if isinstance(part, PickTeam)]
    if len(teams) != 1:
        return None
    together = None if count[1] == ONE else SameTeam()
    return Mention(Pick(all_of(swapped(group, teams[0], teams[0].among), together), *count))


@grammar.rule("target_line", "1 [of] <group> or 1 [of] <group>")
def one_of_either(one: Filter, other: Filter) -> Filter | None:
    return None if has((one, other), PickTeam) else Mention(Pick(any_of(one, other)))


grammar.table("counted", {"ninja in the target": Count(TheTarget())})

grammar.add(
    "some", "[the] target <label> (and/or | or) [target] <label>", lambda *numbers: any_of(*map(TheTarget, numbers))
)
