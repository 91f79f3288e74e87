"""Magic's objects and their parsed text, as numbers."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Any

from ....model.amounts import Number
from ....model.effects import UnreadEffect
from ....model.expressions import Expression
from ....model.filters import Belonging, Opponents, You
from ...common.features import Features, squashed
from ..effects import cards, counters, damage, moving, permanents, stack, tokens
from ..events.shields import Prevent, Regenerate
from ..language.abilities import Unread
from ..language.cost_parts import Spend
from ..language.mana import COLORS
from ..state.abilities import modifications
from ..state.abilities.mana_production import AddMana
from ..state.abilities.replacements import DamageReplacement
from ..state.abilities.trigger_conditions import AtStep, OnEvent
from .observations import MagicObserver
from .strategy.worth import card_worth

_EVENTS = ("enter", "leave", "attack", "damage", "cast")
_AMOUNTS = {damage.Damage: "damage", cards.Draw: "cards", damage.GainLife: "life", damage.LoseLife: "life"}


class MagicFeatures(Features):
    status = MagicObserver.features
    scales = MappingProxyType({"life": 20, "counter:poison": 5, "lands_played": 1})
    effects = MappingProxyType({
        "damage": (damage.Damage, damage.Fight), "gain life": (damage.GainLife,), "lose life": (damage.LoseLife,),
        "draw": (cards.Draw,), "look": (cards.Scry, cards.Look, cards.Mill), "search": (cards.Search,),
        "destroy": (moving.Destroy,), "exile": (moving.Exile,), "return": (moving.Put, moving.PutInLibrary),
        "sacrifice": (moving.Sacrifice,), "discard": (moving.Discard,), "put in play": (moving.PutOntoBattlefield,),
        "counter": (stack.Counter,), "tokens": (tokens.TokenMaking,), "counters": (counters.AddCounters,),
        "tap": (permanents.Tap,), "untap": (permanents.Untap,), "attach": (permanents.Attach,),
        "grant": (modifications.Grant,), "restrict": (modifications.Restrict, modifications.Lose),
        "control": (modifications.Control,), "prevent": (Prevent, Regenerate, DamageReplacement),
        "spend": (Spend,), "unread": (Unread, UnreadEffect),
    })  # fmt: skip
    targets = ("type:creature", "zone:player", "kind:spell", "zone:graveyard")
    details = (
        "amount:damage", "amount:cards", "amount:life", "boost:power", "boost:toughness", "about:own", "about:opposing",
        *[f"adds:{color}" for color in COLORS], *[f"when:{kind}" for kind in (*_EVENTS, "step")],
    )  # fmt: skip
    steps = ("attackers", "blockers")
    questions = ("may", "pay", "discard", "sacrifice", "search", "scry", "surveil", "order", "bottom", "trigger_order")

    def text_of(self, characteristics: Any) -> tuple[Expression, ...]:
        abilities: tuple[Expression, ...] = characteristics.abilities
        return abilities

    def detail(self, node: Expression) -> Iterator[tuple[str, float]]:
        if type(node) in _AMOUNTS:
            yield f"amount:{_AMOUNTS[type(node)]}", _size(node.amount)  # type: ignore[attr-defined]
        elif isinstance(node, modifications.Boost):
            yield from (("boost:power", _size(node.power)), ("boost:toughness", _size(node.toughness)))
        elif isinstance(node, Belonging) and isinstance(node.players, You | Opponents):
            yield "about:own" if isinstance(node.players, You) else "about:opposing", 1.0
        elif isinstance(node, AddMana):
            yield from ((f"adds:{color}", 1.0) for color in COLORS if color in "".join(node.options))
        elif isinstance(node, AtStep) or (isinstance(node, OnEvent) and node.kind in _EVENTS):
            yield f"when:{getattr(node, 'kind', 'step')}", 1.0

    def worth(self, characteristics: Any) -> float:
        return card_worth(characteristics) if "mana_value" in characteristics.values else 0.0


def _size(amount: object) -> float:
    """An amount that varies counts as two."""
    return squashed(amount.value if isinstance(amount, Number) else 2)
