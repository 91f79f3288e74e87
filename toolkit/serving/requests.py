"""What each operation takes. The docstrings and descriptions are shown to MCP clients."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

MOST_PER_PAGE = 1_000_000

PositionKey = Annotated[
    str | dict[str, Any],
    Meta(description="A handle that load, apply or resolve returned, or a whole position as in a position file."),
]
PlayKey = Annotated[
    str | dict[str, Any],
    Meta(description="Notation such as 'cast bolt -> [bear]' or 'attack bear -> B', or a mapping from `plays`."),
]
Digits = Annotated[str, Meta(pattern="^[0-9]{1,20000}$")]
Limit = Annotated[int, Meta(ge=0, le=MOST_PER_PAGE, description="The most to list. The count stays whole.")]
Seed = Annotated[int | None, Meta(description="Seed for whatever is random.")]


class Request(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Hello(Request, frozen=True):
    """Name the engine, its version, its games and its operations."""


class Load(Request, frozen=True):
    """Read a position, given in exactly one of three ways, and return a handle for it and the id of every object.

    The least position is {"game": "magic", "players": {"A": {"hand": [CARD NAME], "battlefield": ["3 Mountain"]},
    "B": {}}}. The games are magic and naruto. A refusal lists every fault.
    """

    position: Annotated[dict[str, Any] | None, Meta(description="The position as an object.")] = None
    text: Annotated[str | None, Meta(description="The position as YAML or JSON text.")] = None
    path: Annotated[str | None, Meta(description="The path of a position file.")] = None


class AboutPosition(Request, frozen=True, kw_only=True):
    position: PositionKey
    priority: Annotated[str | None, Meta(description="Suppose that this player may act instead.")] = None


class Plays(AboutPosition, frozen=True, kw_only=True):
    """Count the legal plays of the player with priority, or their attacks, blocks or formations, and list a page.

    Sources in `unknown` have text that was not understood, and may have more plays.
    """

    source: Annotated[str | None, Meta(description="Only this object's plays. If it has none, says why.")] = None
    kind: Annotated[
        Literal["play", "attack", "block", "damage", "organize", "mulligan"] | None,
        Meta(description="List these moves, as if they were due now. Default: whatever the position waits for."),
    ] = None
    player: Annotated[str | None, Meta(description="Who blocks, where several players defend.")] = None
    offset: Annotated[Annotated[int, Meta(ge=0)] | Digits, Meta(description="How many plays to skip.")] = 0
    limit: Limit = 50
    sample: Annotated[bool, Meta(description="List `limit` uniformly random plays in place of a page.")] = False
    seed: Seed = None


class Check(AboutPosition, frozen=True, kw_only=True):
    """Say whether a play is legal, illegal or unknown, with every reason and the nearest legal play."""

    play: PlayKey


class Payments(AboutPosition, frozen=True, kw_only=True):
    """List ways to pay for a legal play, the default first."""

    play: PlayKey
    limit: Limit = 50


class Apply(AboutPosition, frozen=True, kw_only=True):
    """Pay for a legal play and put it on the stack or chain. Returns a new position; the old one stays valid."""

    play: PlayKey
    payment: Annotated[dict[str, Any] | None, Meta(description="One of `payments`. Default: the first.")] = None


class Resolve(AboutPosition, frozen=True, kw_only=True):
    """Resolve the top of the stack or chain, and report each check, event and choice, and the new position."""

    play: Annotated[PlayKey | None, Meta(description="A play to make first.")] = None
    answers: Annotated[
        tuple[int, ...], Meta(description="For each of `choices` in turn, the index from 0 of the option to take.")
    ] = ()
    seed: Seed = None


class Advance(Request, frozen=True, kw_only=True):
    """Make one move of a game in which all is seen, and go on to the next decision. Choices take their first option."""

    position: PositionKey
    move: Annotated[PlayKey, Meta(description="'pass', or a play, attack, block, assignment of damage or formation.")]
    payment: Annotated[dict[str, Any] | None, Meta(description="One of `payments`. Default: the first.")] = None


class Threats(AboutPosition, frozen=True, kw_only=True):
    """List the opponents' responses that would make a legal play fail, wholly or in part."""

    play: PlayKey
    depth: Annotated[Literal[1, 2], Meta(description="With 2, also pairs of responses, and the caster's answers.")] = 1


class Describe(AboutPosition, frozen=True, kw_only=True):
    """Say what an object or player is now, with every effect applied."""

    object: Annotated[str, Meta(description="The id of an object or player.")]


class Card(Request, frozen=True):
    """Look up a card: what is printed on it, and how each part of its text was understood."""

    name: Annotated[str, Meta(description="A card's name or catalogue id.")]
    game: Annotated[str | None, Meta(description="Needed only when two games have the name.")] = None


class NewGame(Request, frozen=True):
    """Begin a whole game as player A, against a bot or a second client. You are told only what A knows.

    Each reply says what has happened, the text of cards that you meet for the first time, the board, and your moves.
    """

    deck: Annotated[str, Meta(description="A deck file, or a starter deck: kiln-and-thicket, ember-and-stone.")]
    opponent_deck: Annotated[str | None, Meta(description="Default: the same deck.")] = None
    opponent: Literal["random", "heuristic", "search", "client"] = "heuristic"
    first: Annotated[Literal["A", "B"] | None, Meta(description="Who begins. Default: a toss.")] = None
    seed: Annotated[int | None, Meta(description="Decides every shuffle. Default: a secret one.")] = None
    turn_limit: Annotated[int, Meta(ge=1, le=1000)] = 100
    allow_unread: Annotated[bool, Meta(description="Accept cards whose text is not all understood.")] = False


class Join(Request, frozen=True):
    """Take the seat of player B in a game that was begun against a client."""

    game: str


class AtSeat(Request, frozen=True, kw_only=True):
    seat: Annotated[str | None, Meta(description="From new_game or join. Default: the one last used.")] = None


class Observe(AtSeat, frozen=True, kw_only=True):
    """Show the game from your seat, with your moves if the decision is yours."""


class Act(AtSeat, frozen=True, kw_only=True):
    """Make one move in a game. It goes on to your next decision."""

    move: Annotated[int | str | dict[str, Any], Meta(description="A listed move's number, or any move written out.")]
    payment: Annotated[dict[str, Any] | None, Meta(description="Default: the way that gives up least.")] = None
    hold: Annotated[bool, Meta(description="Keep priority while your own play is on top of the stack.")] = False


class PassUntil(AtSeat, frozen=True, kw_only=True):
    """Pass priority until some moment. It stops early if the opponent plays, or for any other decision."""

    moment: Annotated[str, Meta(description="A phase, such as main2 or end, or 'turn' for your next one.")] = "turn"


class Concede(AtSeat, frozen=True, kw_only=True):
    """Give up a game."""
