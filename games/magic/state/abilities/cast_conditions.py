"""What follows from how a spell was cast: the amounts and conditions that ask, and the abilities that act on it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar

from .....model.amounts import ONE, Amount
from .....model.bits import mask_of, members
from .....model.conditions import Compare, Condition
from .....model.context import Context
from .....model.effects import Effect
from .....model.errors import NotUnderstoodError
from .....model.filters import Filter, This
from .....model.position import STACK, Piece
from .....model.records import EMPTY
from ...language.abilities import Ability
from ...language.tags import KIND_SPELL, STATE_TOKEN, ZONE_STACK
from ..objects.history import ThisTurn, count
from ..schema.keys import CAST_FROM, CAST_WITH, ENTERED_THIS_TURN, TOKEN

KICKERS = ("kicker", "kicker 2", "multikicker")


def _remembered(context: Context) -> Mapping[str, Any]:
    """Return how the source was cast, if it is a permanent that came from a spell."""
    return (context.source >= 0 and context.value(CAST_WITH, context.source)) or EMPTY


def _declared(context: Context) -> Mapping[str, int]:
    """Return the optional costs paid for the source, if it is on the stack."""
    paid: Mapping[str, int] = (context.source >= 0 and context.value("additional", context.source)) or EMPTY
    return paid


def _other(context: Context, subject: Filter) -> tuple[int, ...] | None:
    """Return the objects that are asked about, or None if it is the source, which also knows what is being declared."""
    found = None if subject == This() else subject.find(context)
    return None if found is None or (context.source >= 0 and found == 1 << context.source) else members(found)


def _record(context: Context, index: int) -> Mapping[str, Any]:
    """Return how a spell, or the spell that a permanent was, was cast."""
    if not context.having(KIND_SPELL, 1 << index):
        return context.value(CAST_WITH, index) or EMPTY
    is_copy = context.having(STATE_TOKEN, 1 << index)
    origin = context.value(CAST_FROM, index) or (None if is_copy else "hand")
    paid = context.value("additional", index) or EMPTY
    return {**paid, "alternative": context.value("alternative", index), "from": origin}


class Paid(Amount, frozen=True):
    """How often some optional costs were paid for this spell, or for the spell that this permanent was."""

    reads_costs: ClassVar[bool] = True
    names: tuple[str, ...]
    subject: Filter = This()

    def evaluate(self, context: Context) -> int:
        if (others := _other(context, self.subject)) is not None:
            return sum(_record(context, index).get(name, 0) for index in others for name in self.names)
        paid = context.additional or _remembered(context) or _declared(context)
        return sum(paid.get(name, 0) for name in self.names)

    def __str__(self) -> str:
        return f"the times {self.names[0]} was paid"


def was_paid(*names: str) -> Condition:
    return Compare(Paid(names), ">=", ONE)


def way_named(alternative: str | int | None) -> str | int | None:
    """A second way of one name, such as "evoke 2", counts as that way."""
    return alternative.rstrip(" 23456789") if isinstance(alternative, str) else alternative


class CastWith(Condition, frozen=True):
    reads_costs: ClassVar[bool] = True
    alternative: str | int
    subject: Filter = This()

    def holds(self, context: Context) -> bool:
        if (others := _other(context, self.subject)) is not None:
            return any(way_named(_record(context, index).get("alternative")) == self.alternative for index in others)
        return self.alternative == way_named(context.alternative or _remembered(context).get("alternative"))

    def __str__(self) -> str:
        return f"it was cast for the cost {self.alternative!r}"


class CastFrom(Condition, frozen=True):
    """It was cast, from one of some zones if any are given. With `yours`, it was not another player's."""

    zones: tuple[str, ...] = ()
    subject: Filter = This()
    yours: bool = False

    def holds(self, context: Context) -> bool:
        others = _other(context, self.subject)
        if self.yours and context.source >= 0:
            owners = {context.value("owner", index) for index in ([context.source] if others is None else others)}
            if context.board.roster.ids[context.controller] not in owners:
                return False
        origins = [self._origin(context)] if others is None else [_record(context, i).get("from") for i in others]
        return any(zone is not None and (not self.zones or zone in self.zones) for zone in origins)

    def _origin(self, context: Context) -> str | None:
        source = context.source
        if source < 0:
            return None
        if context.offer is not None and context.offer.action == "cast":
            return context.board.pieces[source].zone
        return _record(context, source).get("from")

    def __str__(self) -> str:
        whose = "your" if self.yours else "the"
        return f"it was cast from {whose} {' or '.join(self.zones)}" if self.zones else "it was cast"


class CastOutOf(Filter, frozen=True):
    """Spells that were cast from a zone, and cards that would be."""

    zone: str

    def select(self, context: Context, within: int) -> int:
        def origin(piece: Piece) -> str:
            uncast = "" if TOKEN in piece.state else "hand"
            return piece.zone if piece.zone != STACK else piece.state.get(CAST_FROM, uncast)

        return mask_of(index for index in members(within) if origin(context.board.pieces[index]) == self.zone)

    def __str__(self) -> str:
        return f"cast from the {self.zone}"


class NthSpell(Filter, frozen=True):
    """The spell that is, or card that would be, its player's n-th of a kind this turn, as long as it is the latest."""

    fact: str
    n: int

    def select(self, context: Context, within: int) -> int:
        board, found = context.board, 0
        for player, name in enumerate(board.roster.players):
            own, cast = context.having(f"controller:{name}", within), count(board, player, self.fact)
            stacked = own & board.tags.get(ZONE_STACK, 0)
            if cast == self.n - 1:
                found |= own & ~stacked
            elif cast == self.n:
                found |= mask_of(board.in_order(stacked)[-1:])
        return found

    def __str__(self) -> str:
        return f"number {self.n} of '{self.fact}' this turn"


class OtherSpells(Amount, frozen=True):
    """A count of this turn's spells, less the source itself."""

    count: ThisTurn

    def evaluate(self, context: Context) -> int:
        total, source = self.count.evaluate(context), context.source
        if source < 0 or (context.offer is not None and context.offer.action == "cast"):
            return total
        is_recent = context.having(KIND_SPELL, 1 << source) or context.value(ENTERED_THIS_TURN, source)
        if not is_recent or not CastFrom().holds(context):
            return total
        facts = spell_facts(context.value("types", source), context.value("colors", source))
        return max(total - (self.count.fact in facts), 0)

    def __str__(self) -> str:
        return f"{self.count}, this spell aside"


@lru_cache(maxsize=256)
def spell_facts(types: frozenset[str], colors: frozenset[str]) -> tuple[str, ...]:
    """Return the counts of this turn's history to which a spell adds."""
    kinds = sorted(types | colors) + [f"non{type}" for type in ("creature", "artifact") if type not in types]
    kinds += ["instant_or_sorcery"] * (not types.isdisjoint(("instant", "sorcery")))
    return ("spells_cast", *[f"cast:{kind}" for kind in kinds])


class WhileDeclaring(Filter, frozen=True):
    """A quality that a target needs only as it is chosen, and that is not checked again."""

    quality: Filter

    def select(self, context: Context, within: int) -> int:
        return within if context.offer is None else self.quality.select(context, within)

    def __str__(self) -> str:
        return f"{self.quality} as it is chosen"


MEMORIES = (Paid, CastWith, CastFrom, OtherSpells)


class OnArrival(Ability, frozen=True):
    """What is set in motion when a permanent spell that was cast for an alternative cost resolves."""

    alternative: str | None
    effect: Effect

    def __str__(self) -> str:
        return f"if cast for its {self.alternative or 'usual'} cost, {self.effect}"


class AimedOnlyAt(Ability, frozen=True):
    """What an Aura spell's target must also be, but only as it is cast."""

    quality: Filter

    def __str__(self) -> str:
        return f"as it is cast, its target must be [{self.quality}]"


class Gift(Ability, frozen=True):
    """What an instant or sorcery does first, if its gift was promised (702.174b)."""

    effect: Effect

    def __str__(self) -> str:
        return str(self.effect)


class Epilogue(Ability, frozen=True):
    """What a keyword has an instant or sorcery do last."""

    effect: Effect

    def __str__(self) -> str:
        return f"as it resolves, {self.effect}"


class ForTheOpponent(Effect, frozen=True):
    """An effect on "each opponent" that is meant for the one who was promised a gift."""

    effect: Effect

    def perform(self, run: Any) -> None:
        if len(run.position.players) > 2:
            raise NotUnderstoodError("which opponent was promised the gift")
        self.effect.perform(run)

    def __str__(self) -> str:
        return f"as a gift, {self.effect}"
