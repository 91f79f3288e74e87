"""Magic, as the solver and the toolkit see it."""

from types import MappingProxyType
from typing import Any

from ...solver.contract.hints import SpeedHints
from ...solver.turn.rules import TurnBasedGame
from ..common.auditing import Auditor
from ..common.deck_rules import DeckRules
from ..common.diagnosis import Diagnoser
from ..common.examining import Examiner
from ..common.exporting import Exporter
from ..common.features import Features
from ..common.package import Dealer, Fixtures, GamePackage
from ..common.strategy import Strategy
from ..common.testing import TestSupport
from .events import stack_entries
from .formats import preparing, what_if
from .language.compiled import install
from .plays import committing
from .plays.board_flags import board_flags
from .plays.offers import candidate_offers, offers, sources
from .plays.responses import hopeful_sources, may_have_play
from .state.declaring import targeting
from .state.layers.derive import derive_board
from .state.layers.describing import describe, interacting_objects, tag_words
from .state.schema.position_file import SCHEMA
from .state.timeline import equality
from .text.clauses import clauses
from .text.compiler import GrammarCompiler
from .tools.observations import MagicObserver
from .turn import resolving
from .turn.priority import MagicTurnRules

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


class MagicHints(SpeedHints):
    candidate_offers = staticmethod(candidate_offers)  # type: ignore[assignment]
    board_flags = staticmethod(board_flags)  # type: ignore[assignment]
    may_have_play = staticmethod(may_have_play)  # type: ignore[assignment]
    targeting_reads_x = staticmethod(targeting.reads_x)
    interacting_objects = staticmethod(interacting_objects)

    def listing(self, list_blocks: Any, board: Any, player: int, sources: int) -> Any:
        return list_blocks(board, player, hopeful_sources(board, player, sources))


class Magic(TurnBasedGame):
    """Each part of the rules has its own package. Their functions are named here, not wrapped, to save a call.

    Some take Magic's own board or run, which are the only ones that the solver hands back to this game.
    """

    name = "magic"
    schema = SCHEMA
    actions = ("cast", "activate", "land", "trigger", "special")
    citations = MappingProxyType(_CITATIONS)
    hints = MagicHints()
    turn_rules = MagicTurnRules()

    clauses = staticmethod(clauses)

    derive_board = staticmethod(derive_board)  # type: ignore[assignment]
    describe = staticmethod(describe)
    move = staticmethod(what_if.move)
    update = staticmethod(what_if.update)
    ordered_zones = staticmethod(equality.ordered_zones)
    essential_state = staticmethod(equality.essential_state)
    implied_keys = staticmethod(preparing.implied_keys)
    related_keys = staticmethod(preparing.related_keys)
    read_object = staticmethod(preparing.read_object)
    write_object = staticmethod(preparing.write_object)
    prepare = staticmethod(preparing.prepare)

    sources = staticmethod(sources)  # type: ignore[assignment]
    offers = staticmethod(offers)  # type: ignore[assignment]
    targetable = staticmethod(targeting.targetable)
    why_untargetable = staticmethod(targeting.why_untargetable)
    spending_limit = staticmethod(committing.spending_limit)
    payments = staticmethod(committing.payments)
    commit = staticmethod(committing.commit)

    begin = staticmethod(resolving.begin)
    script_of = staticmethod(stack_entries.script_of)
    finish = staticmethod(resolving.finish)  # type: ignore[assignment]
    outlasts_targets = staticmethod(resolving.outlasts_targets)

    shielded_words = "gains shroud or protection, or hexproof if it is an opponent's"
    tag_words = staticmethod(tag_words)

    def __reduce__(self) -> str:
        return "GAME"


install(GrammarCompiler())
GAME = Magic()


class MagicPackage(GamePackage):
    """Each tool is imported when it is first used, so that listing plays starts quickly."""

    rules = GAME
    observer = MagicObserver()

    def strategy(self) -> Strategy:
        from .tools.strategy.strategy import MagicStrategy

        return MagicStrategy()

    def features(self) -> Features:
        from .tools.features import MagicFeatures

        return MagicFeatures()

    def dealer(self) -> Dealer:
        from .tools.dealing import deal

        return deal

    def deck_rules(self) -> DeckRules:
        from .formats.deck_rules import MagicDeckRules

        return MagicDeckRules()

    def diagnoser(self) -> Diagnoser:
        from .tools.diagnosing import MagicDiagnoser

        return MagicDiagnoser()

    def examiner(self) -> Examiner:
        from .tools.coverage.examiner import MagicExaminer

        return MagicExaminer()

    def auditor(self) -> Auditor:
        from .tools.auditing import AUDITOR

        return AUDITOR

    def fixtures(self) -> Fixtures:
        from .tools.fixtures.areas import areas, moments
        from .tools.fixtures.builder import MagicFixtureBuilder
        from .tools.fixtures.experiments import MagicExperimenter

        return Fixtures(MagicFixtureBuilder, areas, moments, MagicExperimenter)

    def exporters(self) -> dict[str, Exporter]:
        from .tools.exports.forge import Forge
        from .tools.exports.xmage import XMage

        return {"forge": Forge(), "xmage": XMage()}

    def test_support(self) -> TestSupport:
        from .tools import testing

        return testing


PACKAGE = MagicPackage()
