"""Text that lets a card be played at another time."""

from ......model.conditions import Where
from ......model.effects import Effect
from ......model.filters import Filter, all_of
from ....language.continuous import Permission
from ....language.filters import YOU, area
from ...binding.placeholders import Continuous, DefaultArea, has
from ...grammar import grammar
from ..templates import HOLE
from ..timing.events import moment_of
from .players import played_by


def _also_at(cards: Filter, window: tuple[tuple[str, ...], str]) -> Effect:
    # What a Mission Phase allows is allowed in that phase of the turn that is named.
    window = (window[0] or ("mission",), window[1])
    return Continuous(Permission(all_of(cards, Where(moment_of(window))), "timing"))


grammar.add(
    "claim",
    "<player> can [also] (deploy | play | use) <group> <window>",
    lambda players, cards, window: (
        _also_at(played_by(players, cards), window) if players == YOU and has(cards, DefaultArea) else None
    ),
)
grammar.add("predicate", "can [also] be (played | deployed) <window>", lambda window: _also_at(HOLE, window))
grammar.add(
    "predicate",
    "can [also] be deployed (by | with) [the effect of] (<name> | <keyword>) <window>",
    lambda name, word, window: _also_at(all_of(HOLE, area("chakra")), window) if (name or word) == "ambush" else None,
)
grammar.add("claim", "you can [also] (deploy | play) <this_card> <window>", _also_at)
grammar.add(
    "as_counter",
    "as [(if | though) (it | they) was] [a] (<name> | {counter}) [mission] [card]",
    lambda name, word: (name or word) == "counter" or None,
)
grammar.add("predicate", "can [also] be (played | used) <as_counter>", lambda _: _also_at(HOLE, (("mission",), "")))
grammar.add(
    "claim",
    "you can [also] (play | use) <playables> <as_counter>",
    lambda cards, _: _also_at(played_by(YOU, cards), (("mission",), "")),
)
