"""Choose the form in which a scenario is sent."""

from collections.abc import Sequence
from contextlib import suppress

from ...cards.loading import starter_cards
from ...model.edits import stack_of
from ...model.errors import LegalplayError
from ...model.pool import CardPool
from ...model.position import Position
from ...solver.legality.api import game_of
from ...testing.scenarios import Step, verb_of
from .capabilities import Accepts
from .lead_up import EDITS, Retelling, Retold
from .stand_ins import StandIns


class Fitter:
    def __init__(self, accepts: Accepts, pool: CardPool) -> None:
        self._accepts, self._pool = accepts, pool
        ours = set(starter_cards()) if accepts.cards is None else set()
        self._stand_ins = StandIns(filter(accepts.knows, pool), ours)

    def fitted(self, position: Position, steps: Sequence[Step], is_generated: bool) -> Retold:
        """Retell a scenario if the engine needs that. Unless it asks for stacks, no generated one begins with any."""
        accepts, word = self._accepts, position.rulebook.schema.stack_word
        has_stack = bool(stack_of(position)) or game_of(position).triggers_wait(position)
        if accepts.keys is None:
            with_plays = is_generated and bool(stack_of(position))
        else:
            with_plays = word not in accepts.keys and (has_stack or any(verb_of(step) in EDITS for step in steps))
        retold, is_real = None, accepts.real_cards_first or not accepts.invented_cards
        if with_plays or is_real or accepts.obstacle(position):
            with suppress(LegalplayError):
                retelling = Retelling(position, steps, self._pool, accepts, with_plays)
                retold = self._stand_ins.told(retelling) if is_real else retelling.told({})
        return retold or Retold(position, list(steps))
