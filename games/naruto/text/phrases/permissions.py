"""Text that frees a play from a rule of the game."""

from .....model.amounts import ONE, Amount, Arithmetic, Stat
from .....model.conditions import Compare, Where
from .....model.effects import Effect
from .....model.filters import Candidate, Filter, all_of
from ...language.continuous import Permit
from ...language.filters import YOU
from ..grammar import grammar
from ..placeholders import Impose, Usual, anywhere, has
from .events import moment_of
from .players import played_by
from .templates import HOLE

_COUNTS = {"type:mission": "missions_played", "type:ninja": "ninjas_deployed", "type:client": "clients_deployed"}

grammar.table(
    "turn_limit",
    {"[the] 1 (ninja | mission | client) [card] per turn [restriction | rule | limit] | (a | your) deployment": True},
)
grammar.add(
    "predicate",
    "(is not (included | counted) | do not count) (in | toward | against | as) <turn_limit>",
    lambda _: Impose(Permit(HOLE, "uncounted")),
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
    return Impose(Permit(played_by(below, kind), "turn limit"))


def _also_at(cards: Filter, window: tuple[tuple[str, ...], str]) -> Effect:
    return Impose(Permit(all_of(cards, Where(moment_of(window))), "timing"))


grammar.add(
    "claim",
    "<player> can [also] (deploy | play) <group> <window>",
    lambda players, cards, window: (
        _also_at(played_by(players, cards), window) if players == YOU and has(cards, Usual) else None
    ),
)
grammar.add("predicate", "can also be (played | deployed) <window>", lambda window: _also_at(HOLE, window))
