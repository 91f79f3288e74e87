"""Targets that a player other than the controller chooses (601.7)."""

from msgspec.structs import replace

from ......model.effects import Effect, InOrder
from ......model.filters import Belonging, Bound, Filter, Not, all_of
from ....effects.choosing import Call
from ....language.nouns import Targeted
from ....state.objects.queries import AnothersChoice, SoleOpponent
from ...grammar import GRAMMAR

_FIRST, _SECOND = Bound("the first player"), Bound("the second player")


def _theirs_to_choose(target: Targeted, quality: Filter | None = None) -> Targeted:
    kind = target.description
    among = AnothersChoice(all_of(kind.filter, quality))
    return replace(target, description=replace(kind, qualities=among, bare=False))


@GRAMMAR.rule("effect", "<player> chooses <targeted> [{and is their opponent}]")
def _chooses_a_target(player: Filter, target: Targeted, hostile: str | None) -> Effect | None:
    if not target.most_is_one or target.description.other:
        return None
    target = _theirs_to_choose(target, Not(player) if hostile else None)
    return InOrder((Call(player, _FIRST.name), Call(target, _SECOND.name)))


@GRAMMAR.rule("simple_reference", "<targeted> of an opponent 's choice [{they control}] <here>")
def _of_an_opponents_choice(target: Targeted, theirs: str | None, end: int) -> Targeted | None:
    chosen = _theirs_to_choose(target, Belonging("controller", SoleOpponent()) if theirs else None)
    return replace(chosen, span=(target.span[0], end)) if target.most_is_one and not target.description.other else None


GRAMMAR.table("simple_reference", {"the first player": _FIRST, "the second player": _SECOND})


@GRAMMAR.rule("simple_reference", "<targeted> chosen at random <here>")
def _left_to_chance(target: Targeted, end: int) -> Targeted | None:
    """No play can stand for chance, so this too is known only where there is one to pick."""
    is_an_opponent = target.most_is_one and target.description.nouns == ("opponent",)
    return replace(_theirs_to_choose(target), span=(target.span[0], end)) if is_an_opponent else None
