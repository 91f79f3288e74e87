"""`legalplay check-deck`."""

from typing import Annotated

import typer

from ..cards import deck_checks
from ..cards.commands import CardsOption, JsonOption
from ..cards.loading import cards_for
from ..terminal import echo, echo_json
from .options import STATUS

_FORMAT = "For Magic: constructed, limited, commander, or a tournament format such as modern. Default: by the deck."


def check_deck(
    deck: Annotated[str, typer.Argument(metavar="DECK", help="A deck file, or the name of a starter deck.")],
    format: Annotated[str | None, typer.Option(metavar="NAME", help=_FORMAT)] = None,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give every reason that a deck is not legal."""
    verdict = deck_checks.check_deck(deck, format, cards_for(cards))
    if as_json:
        echo_json(verdict.to_dict())
    else:
        echo(verdict)
    raise typer.Exit(STATUS[verdict.status])
