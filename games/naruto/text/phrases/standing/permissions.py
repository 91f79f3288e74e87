"""Text that frees a play from a rule of the game."""

from ......model.amounts import ONE, Amount, Arithmetic, Stat
from ......model.conditions import Compare, Where
from ......model.effects import Effect
from ......model.filters import Candidate, Filter, all_of
from ....language.continuous import Permission
from ....language.filters import YOU
from ....language.tags import TYPE_CLIENT, TYPE_MISSION, TYPE_NINJA
from ....state.keys import CLIENTS_DEPLOYED, MISSIONS_PLAYED, NINJAS_DEPLOYED
from ...binding.placeholders import Continuous, DefaultArea, anywhere, has
from ...grammar import grammar
from ..templates import HOLE
from ..timing.events import moment_of
from .players import played_by

_COUNTS = {TYPE_MISSION: MISSIONS_PLAYED, TYPE_NINJA: NINJAS_DEPLOYED, TYPE_CLIENT: CLIENTS_DEPLOYED}

grammar.table(
    "turn_limit",
    {"[the] 1 (ninja | mission | client) [card] per turn [restriction | rule | limit] | (a | your) deployment": True},
)
grammar.add(
    "predicate",
    "(is not (included | counted) | do not count) (in | toward | against | as) <turn_limit>",
    lambda _: Continuous(Permission(HOLE, "uncounted")),
)


@grammar.rule(
    "claim",
    "<player> can (play | use | deploy) (up to <figure> | <figure> {additional}) <card_type> [card] (per | each) turn",
)
def more_a_turn(players: Filter, most: Amount | None, more: Amount | None, _: object, kind: Filter) -> Effect | None:
    key = _COUNTS.get(getattr(anywhere(kind), "tag", ""))
    limit = most or Arithmetic("sum", (more or ONE, ONE))
    if key is None:
        return None
    below = all_of(players, Where(Compare(Stat(key, Candidate()), "<", limit)))
    return Continuous(Permission(played_by(below, kind), "turn limit"))


def _also_at(cards: Filter, window: tuple[tuple[str, ...], str]) -> Effect:
    return Continuous(Permission(all_of(cards, Where(moment_of(window))), "timing"))


grammar.add(
    "claim",
    "<player> can [also] (deploy | play) <group> <window>",
    lambda players, cards, window: (
        _also_at(played_by(players, cards), window) if players == YOU and has(cards, DefaultArea) else None
    ),
)
grammar.add("predicate", "can also be (played | deployed) <window>", lambda window: _also_at(HOLE, window))
