"""What the solver's own rules have in common."""

from ....model.context import Context
from ...contract.game import Game
from ...contract.rules import Rule


class StepRule(Rule):
    """A rule whose code begins with its step, and which cites what the game cites for that step."""

    reads_shares = False

    def __init__(self, game: Game) -> None:
        self.game = game
        self.step = self.code.partition(".")[0]
        self.citation = game.citations[self.step]

    def choices(self, context: Context) -> int:
        """Return which of USER and X the rule reads on this board."""
        return self.reads

    def may_hold(self, context: Context) -> bool:
        """Say whether the rule could still hold once more targets and shares are added to those chosen."""
        return True


def name_of(context: Context) -> str:
    return context.board.label(context.source)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def span(least: int, most: int | None, noun: str) -> str:
    if most is None:
        return f"at least {counted(least, noun)}"
    return counted(most, noun) if least >= most else f"{least} to {counted(most, noun)}"
