"""List, count, check and resolve every legal play in trading card games."""

from .cards.deck_checks import DeckVerdict, check_deck
from .cards.decks import Deck, load_deck, starter_decks
from .cards.loading import load_cards
from .dealing import deal
from .model.cards import Card
from .model.costs import Payment
from .model.errors import IllegalPlayError, InputError, LegalplayError, TooLargeError
from .model.moves import Move
from .model.plays import Play
from .model.pool import CardPool
from .model.position import Position
from .positions import load_position
from .solver.analysis.threats import Threat, Threats, threats
from .solver.contract.checks import CheckResult
from .solver.contract.execution import Choice, Event
from .solver.contract.rules import Reason
from .solver.legality.api import plays, why_no_plays
from .solver.legality.problem import problem
from .solver.legality.space import PlaySpace
from .solver.legality.verdict import Verdict
from .solver.resolution.graph import Recheck, Watch
from .solver.resolution.resolver import Resolution, outcomes, resolve
from .solver.turn.api import apply, attacks, blocks, check, dependencies, formations, payments
from .solver.turn.spaces import MoveSpace

__all__ = [
    "Card",
    "CardPool",
    "CheckResult",
    "Choice",
    "Deck",
    "DeckVerdict",
    "Event",
    "IllegalPlayError",
    "InputError",
    "LegalplayError",
    "Move",
    "MoveSpace",
    "Payment",
    "Play",
    "PlaySpace",
    "Position",
    "Reason",
    "Recheck",
    "Resolution",
    "Threat",
    "Threats",
    "TooLargeError",
    "Verdict",
    "Watch",
    "apply",
    "attacks",
    "blocks",
    "check",
    "check_deck",
    "deal",
    "dependencies",
    "formations",
    "load_cards",
    "load_deck",
    "load_position",
    "outcomes",
    "payments",
    "plays",
    "problem",
    "resolve",
    "starter_decks",
    "threats",
    "why_no_plays",
]
