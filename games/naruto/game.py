"""The Naruto Collectible Card Game, as the solver sees it."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from ...model.abilities import Script
from ...model.board import Board
from ...model.cards import Card
from ...model.context import Context
from ...model.costs import Payment
from ...model.edits import change
from ...model.plays import Play
from ...model.position import Piece, Position
from ...model.records import Record
from ...solver.contract.checks import Check
from ...solver.contract.execution import Chooser, Execution
from ...solver.contract.game import Clause
from ...solver.contract.hints import Lister, Listing, SpeedHints
from ...solver.contract.offers import Offer
from ...solver.contract.rules import Reason
from ...solver.turn.rules import TurnBasedGame
from ..common.auditing import Auditor
from ..common.deck_rules import DeckRules
from ..common.diagnosis import Diagnoser
from ..common.examining import Examiner
from ..common.features import Features
from ..common.package import Dealer, Fixtures, GamePackage
from ..common.strategy import Strategy
from ..common.testing import TestSupport
from .costs import paying, payments
from .events.actions import NarutoExecution
from .events.triggers import trigger_of
from .formats import preparing
from .language.abilities import Activated
from .language.compiled import Reading, install
from .language.continuous import POWER
from .language.vocabulary import CITATIONS, PLAY_AREAS
from .plays import carry_over, committing, offers
from .state import derive, moves, protection
from .state.board import NarutoBoard
from .state.keys import SCHEMA, TEAM, WAITING
from .state.teams import drop_empty_battles
from .text import describing, wording
from .tools.observations import NarutoObserver
from .turn import resolving
from .turn.rules import NarutoTurnRules


class NarutoHints(SpeedHints):
    def candidate_offers(self, board: Board, source: int, player: int) -> Sequence[Offer]:
        return offers.candidate_offers(cast(NarutoBoard, board), source, player)

    def listing(self, lister: Lister, board: Board, player: int, sources: int) -> Listing:
        return carry_over.listing(lister, cast(NarutoBoard, board), player, sources)

    def may_have_play(self, board: Board, player: int) -> bool:
        return bool(offers.sources(cast(NarutoBoard, board), player))

    def targeting_reads_x(self, context: Context) -> bool:
        return protection.reads_cost(context)


class Naruto(TurnBasedGame):
    name = "naruto"
    schema = SCHEMA
    actions = ("jutsu", "mission", "activate", "deploy", "charge", "trigger")
    citations = CITATIONS
    hints = NarutoHints()
    turn_rules = NarutoTurnRules()
    stopped_word = "negated"

    def __reduce__(self) -> str:
        return "GAME"

    def clauses(self, card: Card) -> Sequence[Clause]:
        return describing.clauses(card)

    def tag_words(self, tag: str) -> str:
        return wording.tag_words(tag)

    def attribute_words(self, attribute: str) -> str:
        hint = " (which an injury changes)" if attribute.removeprefix("printed_") in (*POWER, "power") else ""
        return wording.attribute_words(attribute) + hint

    def derive_board(self, position: Position, previous: Board | None, changed: int) -> Board:
        return derive.derive_board(position, previous, changed)

    def describe(self, position: Position, index: int) -> dict[str, Any]:
        return describing.describe(position, index)

    def move(self, position: Position, piece: Piece, zone: str, controller: str | None) -> Position:
        if moves.is_effect(piece):
            return moves.cease(position, piece.id)
        if zone == piece.zone and controller in (None, piece.controller):
            return position
        return drop_empty_battles(moves.relocate(position, piece, zone, controller, first=zone == "deck"))

    def update(self, position: Position, piece: Piece, changes: Record) -> Position:
        position = change(position, piece, changes)
        return drop_empty_battles(position) if TEAM in changes else position

    def ordered_zones(self, position: Position) -> tuple[str, ...]:
        return ("deck",)

    def essential_state(self, position: Position) -> Record:
        """Add the order within each Team, which says who is its Head and who would be next."""
        fighters = sorted(
            (p for p in position.pieces if p.zone in PLAY_AREAS and TEAM in p.state), key=lambda p: p.order
        )
        return position.state.merged({"teams": tuple(p.id for p in sorted(fighters, key=derive.team_key))})

    def prepare(self, position: Position) -> Position:
        return preparing.prepare(position)

    def triggers_wait(self, position: Position) -> bool:
        board = cast(NarutoBoard, position.board)
        waiting = (trigger_of(board, record) for record in position.state.get(WAITING, ()))
        return any(trigger is not None and not trigger.optional for trigger in waiting)

    def sources(self, board: Board, player: int) -> int:
        return offers.sources(cast(NarutoBoard, board), player)

    def offers(self, board: Board, source: int, player: int) -> Sequence[Offer]:
        return offers.offers(cast(NarutoBoard, board), source, player)

    def targetable(self, context: Context, within: int) -> int:
        return protection.targetable(context, within)

    def why_untargetable(self, context: Context, index: int) -> Reason:
        return protection.why_untargetable(context, index)

    def spending_limit(self, context: Context) -> int:
        return paying.most_x(context)

    def payments(self, context: Context) -> Iterator[Payment]:
        return payments.payments(context)

    def commit(self, position: Position, context: Context, play: Play, payment: Payment | None) -> Position:
        return drop_empty_battles(committing.commit(position, context, play, payment))

    def begin(self, position: Position, entry: Piece, chooser: Chooser | None) -> Execution:
        return NarutoExecution(position, entry, chooser)

    def script_of(self, run: Execution) -> Script:
        return resolving.script_of(run)

    def checks(self, run: Execution) -> Sequence[Check]:
        return resolving.checks(run)

    def finish(self, run: Execution, script: Script, failed: bool) -> None:
        resolving.finish(cast(NarutoExecution, run), script, failed)
        run.position = drop_empty_battles(run.position)


class TextCompiler:
    """The grammar is imported when it is first needed, which for an installed pool's cards may be never."""

    def card(self, card: Card) -> Reading:
        from .text.reading import compile_card

        return compile_card(card)

    def surge(self) -> Activated:
        from .text.keywords import surge

        return surge()


install(TextCompiler())
GAME = Naruto()


class NarutoPackage(GamePackage):
    """Each tool is imported when it is first used, so that listing plays starts quickly."""

    rules = GAME
    observer = NarutoObserver()

    def strategy(self) -> Strategy:
        from .tools.strategy.strategy import NarutoStrategy

        return NarutoStrategy()

    def features(self) -> Features:
        from .tools.features import NarutoFeatures

        return NarutoFeatures()

    def dealer(self) -> Dealer:
        from .tools.dealing import deal

        return deal

    def deck_rules(self) -> DeckRules:
        from .formats.deck_rules import NarutoDeckRules

        return NarutoDeckRules()

    def diagnoser(self) -> Diagnoser:
        from .tools.diagnosing import NarutoDiagnoser

        return NarutoDiagnoser()

    def examiner(self) -> Examiner:
        from .tools.coverage.examiner import NarutoExaminer

        return NarutoExaminer()

    def auditor(self) -> Auditor:
        from .tools.auditing import AUDITOR

        return AUDITOR

    def fixtures(self) -> Fixtures:
        from .tools.fixtures.areas import areas, moments
        from .tools.fixtures.builder import NarutoFixtureBuilder
        from .tools.fixtures.experiments import NarutoExperimenter

        return Fixtures(NarutoFixtureBuilder, areas, moments, NarutoExperimenter)

    def test_support(self) -> TestSupport:
        from .tools import testing

        return testing


PACKAGE = NarutoPackage()
