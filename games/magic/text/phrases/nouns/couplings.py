"""What several objects must be together: "with different names", "with total power 4 or less"."""

from msgspec.structs import replace

from ......model.amounts import ZERO
from ......model.conditions import Compare, Where
from ......model.couplings import Different, Same, Total
from ......model.filters import (
    Belonging,
    Candidate,
    Opponents,
)
from ....language.nouns import Description, Pronoun
from ....state.objects.measures import Disjoint, SamePermanentType, Variety
from ....state.objects.queries import (
    Sharing,
)
from ...grammar import GRAMMAR
from .qualities import Comparison, compared

GRAMMAR.add("coupling", "with [a] total <statistic> [of] <comparison>", lambda what, how: Total(what, *how))
GRAMMAR.add("coupling", "that share a <shareable>", Same)
GRAMMAR.table(
    "coupling",
    {
        "controlled by the same player | with the same controller": Same("controller"),
        "controlled by different players | with different controllers": Different("controller"),
        "with different names | that each have a different name": Different("name"),
        "with the same name [as one another]": Same("name"),
        "with different mana values | that each have a different mana value": Different("mana_value"),
        "that share no creature types": Disjoint("creature_types"),
        "that share a permanent type": SamePermanentType("types"),
        "with equal toughness": Same("toughness"),
        "with different powers": Different("power"),
    },
)


@GRAMMAR.rule("described", "<described> controlled by the same opponent")
def _of_one_opponent(described: Description) -> Description:
    narrowed = described.narrowed(Belonging("controller", Opponents()))
    return replace(narrowed, couplings=(*described.couplings, Same("controller")))


@GRAMMAR.rule("described", "<described> that each have a different <statistic> <comparison>")
def _different_within(described: Description, attribute: str, how: Comparison) -> Description:
    return replace(described.narrowed(compared(attribute, how)), couplings=(*described.couplings, Different(attribute)))


@GRAMMAR.rule("described", "<described> with the same controller <here>")
def _of_the_same_controller(described: Description, place: int) -> Description | None:
    return None if described.plural else described.narrowed(Sharing("controller", Pronoun(place - 1, "last")))


@GRAMMAR.rule("described", "<described> of the creature type of your choice")
def _of_one_creature_type(described: Description) -> Description | None:
    """The type is chosen along with the targets, so it only requires that they have one in common."""
    typed = described.narrowed(Where(Compare(Variety("creature_types", Candidate()), ">", ZERO)))
    return replace(typed, couplings=(*typed.couplings, Same("creature_types"))) if described.plural else None
