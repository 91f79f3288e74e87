"""Retell a scenario in plays alone: a ready-made stack becomes the plays that build it, and an edit a response."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from functools import partial
from typing import NamedTuple

from ...games.common.testing import Helper
from ...model.cards import Card
from ...model.edits import piece_of, stack_of
from ...model.errors import InputError, LegalplayError
from ...model.formats.saving import card_reference
from ...model.pool import CardPool
from ...model.position import Position
from ...model.records import thaw
from ...positions import load_position
from ...solver.legality.api import game_of, plays
from ...solver.resolution.resolver import resolve
from ...solver.turn.api import check
from ...solver.turn.rules import turn_rules_of
from ...testing.assertions import ExpectationError
from ...testing.layout import facts_of
from ...testing.runner import advanced
from ...testing.scenarios import VERDICTS, Json, Step, verb_of
from ..documents import compact, rebuilt
from .capabilities import DECLARATION, Accepts

EDITS = ("move", "update")
_MOST_INTERRUPTIONS = 12


class _Play(NamedTuple):
    """A play to make. Afterwards it "stays" on top of the stack, is "resolved", or has left triggers "waiting"."""

    player: str
    keys: Json
    end: str


class Retold(NamedTuple):
    position: Position
    steps: list[Step]


def answer_to(position: Position, step: Step) -> object:
    """Return what a step is there to ask. A retelling must get the same answers."""
    verb = verb_of(step)
    if verb in VERDICTS:
        verdict = check(position, step[verb])
        return verdict.status, {reason.code for reason in verdict.reasons}
    if verb == "resolve":
        resolution = resolve(position)
        return resolution.outcome, {result.name for result in resolution.checks if not result.passed}
    if verb == "zones":
        return [piece_of(position, id).zone for id in step[verb] if id in position.roster.index]
    return None


class Retelling:
    """`document` has the cards for every play in their players' hands, and `plan` the steps and plays in order."""

    def __init__(
        self, position: Position, steps: Sequence[Step], pool: CardPool, accepts: Accepts, with_plays: bool
    ) -> None:
        self._like, self._pool, self._facts = position, pool, facts_of(position.game)
        self.document = compact(position)
        self.plan: list[_Play | tuple[Step, object]] = []
        helpers = self._facts.history(self.document, partial(accepts.has, "keys"))
        self.cards = {piece.id: piece.card for piece in load_position(self.document, pool).pieces if piece.card}
        for helper in helpers:
            self._plan(helper)
        self.plan += [({"priority": position.priority}, None)] * bool(helpers)
        if with_plays:
            self._unstack(position)
        left = list(steps)
        while left:
            taken = self._respond(position, left) if with_plays and verb_of(left[0]) in EDITS else 0
            if not taken:
                self.plan.append((left[0], answer_to(position, left[0])))
            for step in left[: taken or 1]:
                position = advanced(position, step)
            del left[: taken or 1]

    def _into_hand(self, id: str, card: Card, player: str) -> None:
        self.document = rebuilt(self.document, self._like, lambda keys, _: None if keys.get("id") == id else keys)
        self.document["players"][player].setdefault("hand", []).append({"id": id, "card": card_reference(card)})
        self.cards[id] = card

    def _unstack(self, position: Position) -> None:
        for due in turn_rules_of(position).due(position)[:1]:  # most often its source has just arrived
            piece = piece_of(position, due["source"])
            self.document.pop(self._facts.WAITING_KEY, None)
            if piece.card is not None:
                self._into_hand(piece.id, piece.card, piece.controller)
                self.plan.append(_Play(piece.controller, {"source": piece.id}, "waiting"))
        entries = stack_of(position)
        for entry in entries:
            keys = {"source": entry.id} | {key: thaw(entry.state[key]) for key in DECLARATION if key in entry.state}
            if keys["source"] == entry.id and entry.card is not None:
                self._into_hand(entry.id, entry.card, entry.controller)
            self.plan.append(_Play(entry.controller, keys, "stays"))
        self.document.pop(position.rulebook.schema.stack_word, None)
        if entries:
            self.plan.append(({"priority": position.priority}, None))

    def _respond(self, position: Position, steps: Sequence[Step]) -> int:
        """Plan a response that does what the next edits do, and return how many it stands for."""
        helper = self._facts.helper(position, steps) if stack_of(position) else None
        if helper is None:
            return 0
        self._plan(helper)
        return helper.edits

    def _plan(self, helper: Helper) -> None:
        if helper.prop is not None and helper.target is not None:
            in_play = self.document["players"][helper.player].setdefault(self._facts.PLAY_ZONES[0], [])
            in_play.append({"id": helper.target, "card": card_reference(helper.prop)})
            self.cards[helper.target] = helper.prop
        id = helper.id or f"helper-{len(self.plan)}"
        self._into_hand(id, helper.card, helper.player)
        targets = {"targets": [[helper.target]]} if helper.target else {}
        self.plan.append(_Play(helper.player, {"source": id, **targets}, "resolved"))

    def told(self, stand_ins: Mapping[Card, Card]) -> Retold | None:
        """Return the scenario with some cards in place of others, if its answers are still the same."""
        cards = {id: stand_ins.get(card, card) for id, card in self.cards.items()}

        def recast(keys: Json, role: str) -> Json:
            return keys | {"card": card_reference(cards[keys["id"]])} if role in ("object", "entry") else keys

        document = deepcopy(rebuilt(self.document, self._like, recast))
        made = [each for each in self.plan if isinstance(each, _Play)]
        for number, play in enumerate(made, 1):
            price = self._facts.price(cards[play.keys["source"]], play.keys)
            paying = [{"id": f"pay-{number}-{n}", "card": card} for n, card in enumerate(price, 1)]
            document["players"][play.player].setdefault(self._facts.RESOURCE_ZONE, []).extend(paying)
        # Whoever makes the first play is active if they can be, since most engines begin with that player.
        openers = [play.player for play in made[:1] if play is self.plan[0]]
        for active in dict.fromkeys([*openers, self._like.active]):
            try:
                turn = {"active": active, "priority": openers[0] if openers else self._like.priority}
                position = load_position(document | turn, self._pool)
                return Retold(position, list(_Walk(position).steps(self.plan)))
            except (LegalplayError, ExpectationError):
                continue
        return None


class _Walk:
    def __init__(self, position: Position) -> None:
        self.position = position

    def steps(self, plan: Sequence[_Play | tuple[Step, object]]) -> Iterator[Step]:
        for item in plan:
            if isinstance(item, _Play):
                yield from self._make(item)
            elif answer_to(self.position, item[0]) != item[1]:
                raise InputError("the answer has changed")
            elif item[0] != {"priority": self.position.priority}:
                yield self._take(item[0])

    def _take(self, step: Step) -> Step:
        self.position = advanced(self.position, step)
        return step

    def _make(self, play: _Play) -> Iterator[Step]:
        if self.position.priority != play.player:
            yield self._take({"priority": play.player})
        depth, keys = len(stack_of(self.position)), play.keys
        if play.end == "waiting" and (space := plays(self.position, keys["source"])):
            keys = space[0].to_dict()
        yield self._take({"play": keys})
        for _ in range(_MOST_INTERRUPTIONS):
            above = len(stack_of(self.position)) - depth
            if play.end == "waiting" and above <= 0:
                return
            if game_of(self.position).triggers_wait(self.position) and (space := plays(self.position)):
                yield self._take({"play": space[0].to_dict()})
            elif above > (play.end == "stays"):
                yield self._take({"resolve": resolve(self.position).outcome})
            else:
                return
        raise InputError("the play sets off too much")
