"""One generated position, into which card after card is put, at any moment of the turn."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...dealing import is_understood
from ...games.common.auditing import PROBE, BoardSpec, Document, with_players
from ...games.common.registry import package_of
from ...model.cards import Card
from ...model.edits import stack_of
from ...model.errors import NotUnderstoodError
from ...model.pool import CardPool
from ...model.position import Position
from ...positions import load_position
from ...solver.legality.api import apply, plays
from ..plan import AuditPlan, Side, key_of
from .policy import AimingPolicy

_NO_CARDS = CardPool()
_DECK_COLORS = 2


def load(plan: AuditPlan, document: Document) -> Position:
    """Load a document, with a blank in A's hand to hold the probe's place."""
    hand = [{"id": PROBE, "card": plan.auditor.blank}, *document["players"]["A"]["hand"]]
    return load_position(with_players(document, A={"hand": hand}), _NO_CARDS)


class BasePosition:
    def __init__(self, plan: AuditPlan, document: Document, rng: random.Random) -> None:
        self._study, self._document, self._seed = plan, document, rng.random()
        self._moments: dict[str, Position | None] = {}

    def with_card(self, card: Card, zone: str, rare: bool = False) -> Iterator[Position]:
        """Yield the position with the card in a zone, at each moment at which it might have a play."""
        auditor = self._study.auditor
        for name in _moments(self._study, card, zone, rare):
            if name not in self._moments:
                self._moments[name] = self._build(name)
            if (position := self._moments[name]) is not None:
                yield auditor.place_card(position, PROBE, card, zone)

    def _build(self, name: str) -> Position | None:
        document, opener = self._study.auditor.moment(self._document, name)
        position = load(self._study, document)
        if not opener:
            return position
        position, rng = position.with_priority(opener), random.Random(f"{self._seed}/{name}")
        spaces = [space for source, space in plays(position).by_source().items() if source != PROBE]
        for space in rng.sample(spaces, len(spaces)):
            play = space.sample(rng)
            if play.action in self._study.auditor.incidental:
                continue
            try:
                opened = AimingPolicy(opener).declare_triggers(apply(position, play))
            except NotUnderstoodError:
                continue
            if stack_of(opened) and opened.pieces[opened.roster.index[PROBE]].zone == "hand":
                return opened.with_priority("A")
        return None


def _moments(plan: AuditPlan, card: Card, zone: str, rare: bool) -> tuple[str, ...]:
    key = (_moments, card, zone, rare)
    found: tuple[str, ...] = plan.memo.get(key) or plan.memo.setdefault(key, plan.auditor.moments(card, zone, rare))
    return found


def build_board(plan: AuditPlan, spec: BoardSpec, *place: object) -> BasePosition:
    return BasePosition(plan, plan.auditor.build_board(spec), plan.rng("scene", *place))


def dealt(plan: AuditPlan, colors: Sequence[str], number: int, turn: int) -> BasePosition:
    """Deal the `number`-th position of a turn for the cards that need some colors."""
    rng = plan.rng("deal", *colors, number, turn)
    own, opposing = plan.layout or (plan.own, plan.opposing)
    decks = _deck(plan, own, colors, rng), _deck(plan, opposing, (), rng)
    document = plan.auditor.dealt(package_of(plan.game.name).dealer()(decks[0], decks[1], turn, rng))
    if plan.layout:
        document = with_players(
            document,
            A=_reprinted(document["players"]["A"], plan.own),
            B=_reprinted(document["players"]["B"], plan.opposing),
        )
    return BasePosition(plan, document, rng)


def _deck(plan: AuditPlan, side: Side, colors: Sequence[str], rng: random.Random) -> Sequence[Card]:
    if side.deck:
        return side.deck
    auditor = plan.auditor
    if (_deck, id(side)) not in plan.memo:
        weighted = zip(side.cards, side.weights(), strict=True)
        plan.memo[_deck, id(side)] = [(c, w, set(auditor.needed_colors(c))) for c, w in weighted if is_understood(c)]
    usable = plan.memo[_deck, id(side)]
    others = sorted({color for _, _, needed in usable for color in needed} & auditor.color_names.keys() - {*colors})
    chosen = [*colors, *rng.sample(others, min(max(_DECK_COLORS - len(colors), 0), len(others)))]
    fitting = [(card, weight) for card, weight, needed in usable if needed.issubset(chosen)]
    return auditor.deck([card for card, _ in fitting], [weight for _, weight in fitting], chosen, rng)


def _reprinted(keys: Mapping[str, Any], side: Side) -> dict[str, Any]:
    """Return a player's zones with each card in this side's version."""
    versions = {key_of(card): card for card in side.cards}

    def swapped(entry: Any) -> Any:
        return (
            versions.get(key_of(entry), entry) if isinstance(entry, Card) else entry | {"card": swapped(entry["card"])}
        )

    return {zone: list(map(swapped, entries)) for zone, entries in keys.items() if isinstance(entries, list)}
