"""List, count, check and resolve every legal play in trading card games."""

from .cards.decks import Deck, load_deck
from .cards.loading import load_cards
from .dealing import deal
from .model.cards import Card
from .model.costs import Payment
from .model.errors import IllegalPlayError, InputError, LegalplayError
from .model.plays import Play
from .model.pool import CardPool
from .model.position import Position
from .positions import load_position
from .solver.analysis.threats import Threat, Threats, threats
from .solver.contract.checks import CheckResult
from .solver.contract.execution import Choice, Event
from .solver.contract.rules import Reason
from .solver.legality.api import apply, check, payments, plays, why_no_plays
from .solver.legality.problem import problem
from .solver.legality.space import PlaySpace
from .solver.legality.verdict import Verdict
from .solver.resolution.graph import Recheck, Watch, dependencies
from .solver.resolution.resolver import Resolution, outcomes, resolve

__all__ = [
    "Card",
    "CardPool",
    "CheckResult",
    "Choice",
    "Deck",
    "Event",
    "IllegalPlayError",
    "InputError",
    "LegalplayError",
    "Payment",
    "Play",
    "PlaySpace",
    "Position",
    "Reason",
    "Recheck",
    "Resolution",
    "Threat",
    "Threats",
    "Verdict",
    "Watch",
    "apply",
    "check",
    "deal",
    "dependencies",
    "load_cards",
    "load_deck",
    "load_position",
    "outcomes",
    "payments",
    "plays",
    "problem",
    "resolve",
    "threats",
    "why_no_plays",
]
