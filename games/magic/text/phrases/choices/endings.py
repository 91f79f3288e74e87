"""Effects that last until a player does something, and the loss of an ability that the text itself names."""

from msgspec.structs import replace

from ......model.effects import Effect
from ......model.filters import This
from ....effects.modifiers import Modifier
from ....effects.permanents import Modify
from ....language.mana import ManaCost
from ....state.abilities.copying import THIS_ABILITY
from ....state.abilities.modifications import ENDS_FOR, Control, Lose, Modification, Restrict
from ....state.timeline.durations import UNTIL_CAST
from ...grammar import GRAMMAR
from ..verbs.instructions import SUBJECT

GRAMMAR.table("one_change", {"loses this ability": (Lose((THIS_ABILITY,)),)})


@GRAMMAR.rule("verb_phrase", "loses <quoted_text> [<duration>]", fallback=True)
def _loses_its_own(text: str, until: str | None) -> Effect | None:
    return Modify(SUBJECT, (Lose((text,)),), until or "") if text.endswith(".") else None


@GRAMMAR.rule("verb_phrase", "<modification> until ~ is cast from exile")
def _until_it_is_cast(changes: tuple[Modification, ...]) -> Effect | None:
    return None if any(isinstance(each, Control) for each in changes) else Modify(SUBJECT, changes, UNTIL_CAST)


class _EndsFor(Modifier, frozen=True):
    cost: ManaCost

    def amend(self, earlier: Effect) -> Effect | None:
        if not isinstance(earlier, Modify) or earlier.objects != This() or earlier.until:
            return None
        return replace(earlier, modifications=(*earlier.modifications, Restrict(f"{ENDS_FOR}{self.cost}")))

    def __str__(self) -> str:
        return f"you may pay {self.cost} to end this effect"


GRAMMAR.add("effect", "you may pay <mana> to end this effect", lambda cost: None if cost.xs else _EndsFor(cost))
