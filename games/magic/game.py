"""Magic, as the solver and the toolkit see it."""

from types import MappingProxyType

from ...solver.game import Game
from .board import equality, preparing, targeting
from .board.describing import describe, lively, tag_words
from .board.survey import survey
from .casting import committing, entries
from .casting.lulls import lulls
from .casting.offers import live_offers, offers, sources
from .effects import resolving
from .happenings import supposing
from .happenings.state_based import losers
from .schema import SCHEMA
from .text.clauses import clauses

_CITATIONS = {
    "source": "601.2a",
    "user": "601.2",
    "modes": "700.2",
    "alternative": "118.9",
    "x": "107.3",
    "targets": "601.2c",
    "distribution": "601.2d",
    "cost": "601.2h",
    "target.targetable": "608.2b",
    "target.matches": "608.2b",
    "target.stayed": "400.7",
}


class Magic(Game):
    """Each part of the rules has its own package. Their functions are named here, not wrapped, to save a call.

    Some take Magic's own board or run, which are the only ones that the solver hands back to this game.
    """

    name = "magic"
    schema = SCHEMA
    actions = ("cast", "activate", "land", "trigger", "special")
    citations = MappingProxyType(_CITATIONS)

    clauses = staticmethod(clauses)

    survey = staticmethod(survey)  # type: ignore[assignment]
    describe = staticmethod(describe)
    move = staticmethod(supposing.move)
    update = staticmethod(supposing.update)
    ordered_zones = staticmethod(equality.ordered_zones)
    essential_state = staticmethod(equality.essential_state)
    implied_keys = staticmethod(preparing.implied_keys)
    read_object = staticmethod(preparing.read_object)
    write_object = staticmethod(preparing.write_object)
    prepare = staticmethod(preparing.prepare)

    sources = staticmethod(sources)  # type: ignore[assignment]
    offers = staticmethod(offers)  # type: ignore[assignment]
    live_offers = staticmethod(live_offers)  # type: ignore[assignment]
    lulls = staticmethod(lulls)  # type: ignore[assignment]
    targetable = staticmethod(targeting.targetable)
    why_untargetable = staticmethod(targeting.why_untargetable)
    targeting_reads_x = staticmethod(targeting.reads_x)
    spending_limit = staticmethod(committing.spending_limit)
    payments = staticmethod(committing.payments)
    commit = staticmethod(committing.commit)

    begin = staticmethod(resolving.begin)
    script_of = staticmethod(entries.script_of)
    finish = staticmethod(resolving.finish)  # type: ignore[assignment]
    outlasts_targets = staticmethod(resolving.outlasts_targets)
    losers = staticmethod(losers)

    shielded_words = "gains shroud or protection, or hexproof if it is an opponent's"
    tag_words = staticmethod(tag_words)
    lively = staticmethod(lively)

    def __reduce__(self) -> str:
        return "GAME"


GAME = Magic()
