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
from .solver.checking import Verdict
from .solver.checks import CheckResult
from .solver.declaring import apply, check, payments, plays, why_no_plays
from .solver.graph import Recheck, Watch, dependencies
from .solver.problem import problem
from .solver.resolution import Resolution, outcomes, resolve
from .solver.rules import Reason
from .solver.running import Choice, Event
from .solver.space import PlaySpace
from .solver.threats import Threat, Threats, threats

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
