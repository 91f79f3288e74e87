"""Naruto's cards and their parsed text, as numbers."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Any

from ....model.amounts import Number
from ....model.effects import UnreadEffect
from ....model.expressions import Expression
from ....model.filters import Belonging, Opponents, You
from ...common.features import Features, squashed
from ..effects import cards, entering, ninjas
from ..language import abilities, continuous
from ..language.compiled import read
from .observations import NarutoObserver
from .strategy.values import worth_in_play

_ZONES = ("hand", "discard", "deck", "chakra", "village")


class NarutoFeatures(Features):
    status = NarutoObserver.features
    scales = MappingProxyType({"ninjas_deployed": 1, "clients_deployed": 1, "missions_played": 1})
    effects = MappingProxyType({
        "damage": (ninjas.Damage,), "status": (ninjas.SetStatus,), "stand by": (ninjas.StandBy,),
        "reorder": (ninjas.ChangeHead, ninjas.SwapPlaces, cards.JoinTeam), "coins": (ninjas.PlaceCoins,),
        "draw": (cards.Draw,), "look": (cards.Look,), "rewards": (cards.WinRewards,), "negate": (cards.Negate,),
        "control": (cards.GainControl,), "ninja coins": (entering.CreateNinjaCoins, entering.BecomeNinja),
        "protect": (continuous.Protection, continuous.Replacement), "prohibit": (continuous.Prohibition,),
        "cost": (continuous.CostChange, continuous.Permission), "activated": (abilities.Activated,),
        "unread": (UnreadEffect, continuous.UnreadContinuous),
    })  # fmt: skip
    targets = ("type:ninja", "type:jutsu", "type:mission", "zone:player")
    details = (
        "amount:damage", "amount:cards", "boost:combat", "boost:support", "about:own", "about:opposing",
        *[f"moves to:{zone}" for zone in _ZONES],
    )  # fmt: skip
    steps = ("attackers", "blockers", "teammate")
    questions = ("first", "may", "discard", "battle", "replacement")

    def text_of(self, characteristics: Any) -> tuple[Expression, ...]:
        card = characteristics.basis.card
        return () if card is None else (read(card).spell, *read(card).abilities)

    def detail(self, node: Expression) -> Iterator[tuple[str, float]]:
        if isinstance(node, ninjas.Damage):
            yield "amount:damage", _size(node.amount)
        elif isinstance(node, cards.Draw):
            yield "amount:cards", _size(node.count)
        elif isinstance(node, continuous.Change) and node.how == "add" and node.what in ("combat", "support"):
            yield f"boost:{node.what}", _size(node.value)
        elif isinstance(node, Belonging) and isinstance(node.players, You | Opponents):
            yield "about:own" if isinstance(node.players, You) else "about:opposing", 1.0
        elif isinstance(node, cards.Move) and node.zone in _ZONES:
            yield f"moves to:{node.zone}", 1.0

    def worth(self, characteristics: Any) -> float:
        return 0.0 if characteristics.basis.card is None else worth_in_play(characteristics)


def _size(amount: object) -> float:
    return squashed(amount.value if isinstance(amount, Number) else 2)
