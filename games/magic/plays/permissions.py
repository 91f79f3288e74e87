"""The rules on where a play may come from, and who may make it."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ....model.bits import members
from ....model.conditions import Condition
from ....model.context import Context
from ....model.costs import Cost
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution, Listed
from ....solver.contract.rules import Reason, Rule
from ..events.execution import update
from ..language.compiled import compiler
from ..language.mana import ManaCost
from ..language.printed import is_dungeon
from ..language.tokens import tokenize
from ..language.vocabulary import PERMANENT_TYPES
from ..state.abilities.play_statics import AlternativeCost, Permission
from ..state.abilities.replacements import Procedure
from ..state.declaring.offer_details import FREE_OF_COST, PERMITTED, cost_named, detail_of, is_quiet
from ..state.declaring.proposal import candidates, proposed
from ..state.declaring.unread import OPENS, distrust
from ..state.objects.board import board_of
from ..state.objects.preparation import preparer_of
from ..state.schema.keys import (
    ADVENTURER,
    CASTING_NOW,
    EXILED_BY,
    EXILED_THIS_TURN,
    GRANTED_PLAY,
    PLAYABLE,
    TOKEN,
    USED_THIS_TURN,
)

# The keys of a once-a-turn permission and alternative cost in their source's counts of uses.
PERMISSION, ALTERNATIVE = "permission", "alternative"


def _whereabouts(context: Context) -> str:
    piece = context.board.pieces[context.source]
    if piece.zone in ("battlefield", "stack"):
        return f"{context.board.label(context.source)} is on the {piece.zone} under {piece.controller}'s control"
    zone = "command zone" if piece.zone == "command" else piece.zone
    return f"{context.board.label(context.source)} is in {piece.owner}'s {zone}"


class Permit(NamedTuple):
    """How a card may be played. `uses` are the permanents whose once-a-turn offers it takes, each with its key."""

    cost: Cost = ()
    then_exiled: bool = False
    uses: tuple[tuple[int, str], ...] = ()
    counter: str = ""
    then: tuple[Procedure, int] | None = None  # with the source of the permission
    grant: Record = EMPTY  # one that is good for only so many cards


def _grants(context: Context) -> list[Record]:
    """Return the leave that resolving or earlier effects give the player to play this very card, this way."""
    board, free = context.board, cost_named(context.alternative) == FREE_OF_COST
    piece, now = board.pieces[context.source], board.state.get(CASTING_NOW)
    if now is not None:
        return [now] * (piece.id in now["cards"] and free == (now.get("alternative") == FREE_OF_COST))
    player, is_priced = board.roster.ids[context.controller], context.alternative == PERMITTED
    grants = [
        grant for grant in piece.state.get(PLAYABLE, ()) if grant["player"] == player and _is_open(grant, context)
    ]
    if detail_of(context).action == "land":
        return [grant for grant in grants if not grant.get("spells_only")]
    grants = [grant for grant in grants if "lands_only" not in grant]
    return [grant for grant in grants if (grant.get("free", False), "price" in grant) == (free, is_priced)]


def _is_open(grant: Record, context: Context) -> bool:
    if "during" not in grant:
        return True
    condition = compiler().phrase("condition", tokenize(grant["during"]))
    if condition is None:
        raise NotUnderstoodError(grant["during"])
    return bool(condition.holds(Context(context.board, -1, context.controller)))


def _permit_by(grant: Record, uses: tuple[tuple[int, str], ...]) -> Permit:
    more = (ManaCost(grant["more"]),) if "more" in grant else ()
    return Permit(more, "then_exiled" in grant, uses, grant=grant if "left" in grant else EMPTY)


def use_grant(run: Execution, grant: Record) -> None:
    """Count one card as played, on every card that shares the leave."""
    less = (grant.merged({"left": grant["left"] - 1}),) if grant["left"] > 1 else ()
    for index in members(run.position.roster.mask(grant["among"])):
        grants = run.position.pieces[index].state.get(PLAYABLE, ())
        if grant in grants:
            left = (*[each for each in grants if each != grant], *less)
            update(run, index, {PLAYABLE: left, GRANTED_PLAY: bool(left)})


def _has_standing_permit(context: Context) -> bool:
    """Say whether the way a card came to its zone lets its owner play it from there."""
    piece, detail = context.board.pieces[context.source], detail_of(context)
    if piece.state.get(ADVENTURER, piece.owner) != context.board.roster.ids[context.controller]:
        return False
    if piece.zone == "command":
        return (
            detail.is_spell
            and piece.card is not None
            and piece.card.layout != "emblem"
            and not is_dungeon(piece.card.faces[0].type_line)
        )
    exiled_by = piece.state.get(EXILED_BY)
    return (exiled_by == "adventure" and detail.face == 0) or (
        exiled_by == "warp" and EXILED_THIS_TURN not in piece.state
    )


def permit_for(context: Context, run: Execution | None = None) -> Permit | None:
    """Return what lets the card be played from where it is. Of several, it is the one with the fewest strings.

    Where those can each be used only so often, a `run` asks which.
    """
    board = context.board
    piece = board.pieces[context.source]
    # A copy of a card can be cast only by the effect that made it (707.12).
    is_idle_copy = TOKEN in piece.state and piece.id not in board.state.get(CASTING_NOW, EMPTY).get("cards", ())
    if is_idle_copy and (preparer := preparer_of(board, piece.id)) is not None:
        return Permit() if board.pieces[preparer].controller == board.roster.ids[context.controller] else None
    if piece.zone in ("battlefield", "stack") or is_idle_copy:
        return None
    uses = () if is_quiet(board) or not context.alternative else min(_offers_taken(context), default=())
    if (piece.zone == "hand" and piece.owner == board.roster.ids[context.controller]) or _has_standing_permit(context):
        return Permit(uses=uses)
    found = [_permit_by(grant, uses) for grant in _grants(context)]
    for permission, standpoint in candidates(Permission, context, detail_of(context).own):
        if permission.at_its_price and not any(at.source == standpoint.source for _, at in _offering(context)):
            continue
        key = _key_for(permission, standpoint, context)
        if key is not None:
            own = ((standpoint.source, key),) if key else ()
            then = None if permission.then is None else (permission.then, standpoint.source)
            found.append(Permit(permission.cost, permission.then_exiled, uses + own, permission.counter, then))
    found.sort(
        key=lambda permit: (
            len(permit.cost),
            permit.then_exiled,
            len(permit.uses) + bool(permit.grant),
            bool(permit.then),
        )
    )
    if run is None or len(found) < 2 or not found[0].uses:
        return found[0] if found else None
    rivals = {board.roster.ids[each.uses[-1][0]]: each for each in found if each.uses and each.cost == found[0].cost}
    return rivals[run.choose(context.controller, "permission", "Whose permission is used?", Listed(tuple(rivals)))]


def _used(standpoint: Context) -> Record:
    used: Record = standpoint.board.pieces[standpoint.source].state.get(USED_THIS_TURN, EMPTY)
    return used


def _key_for(permission: Permission, standpoint: Context, context: Context) -> str | None:
    """Return the key under which a use is counted: "" if it is not, and None if no use is left."""
    if not permission.by_type:
        key = f"{PERMISSION} {permission.plays.action}" if permission.by_action else PERMISSION
        return "" if not permission.once_a_turn else None if key in _used(standpoint) else key
    # A play does not say which of its types it counts as, so any choice that gives each card its own will do.
    types = (
        ["land"]
        if detail_of(context).action == "land"
        else sorted(proposed(context).form.types.intersection(PERMANENT_TYPES))
    )
    earlier = [key.split()[1:] for key, n in _used(standpoint).items() if key.startswith(PERMISSION) for _ in range(n)]
    fits = any(len(set(chosen)) == len(chosen) for chosen in product(types, *earlier))
    return " ".join([PERMISSION, *types]) if fits else None


def _offering(context: Context) -> Iterator[tuple[AlternativeCost, Context]]:
    """Yield the other objects' abilities that now offer the play's alternative cost."""
    for static, standpoint in candidates(AlternativeCost, context):
        source = standpoint.source
        name = board_of(context).characteristics[source].form.name.lower() if source >= 0 else ""
        named = (name or "granted") if static.cost else FREE_OF_COST
        is_spent = static.once_a_turn and ALTERNATIVE in _used(standpoint)
        if str(cost_named(context.alternative)).rstrip(" 23456789") == named and not is_spent:
            yield static, standpoint


def _offers_taken(context: Context) -> list[tuple[tuple[int, str], ...]]:
    if cost_named(context.alternative) == FREE_OF_COST and _grants(context):
        return []
    return [((at.source, ALTERNATIVE),) * static.once_a_turn for static, at in _offering(context)]


class MayPlay(Rule):
    """The card is in its player's hand, or something lets them play it from where it is."""

    step, code, citation = "source", "source.zone", "601.3"

    def __init__(self, reads: int = 0) -> None:
        self.reads = reads

    def falls_with_x(self, context: Context) -> bool:
        """A permission may ask about the mana value, which X changes. In the hand, none is needed."""
        return context.board.pieces[context.source].zone == "hand"

    def holds(self, context: Context) -> bool:
        board = context.board
        piece = board.pieces[context.source]
        if piece.zone == "hand" and piece.owner == board.roster.ids[context.controller]:
            return True
        if permit_for(context) is not None:
            return True
        if piece.zone in OPENS:
            distrust(context, "permission", OPENS[piece.zone])
        return False

    def explain(self, context: Context) -> str:
        player = context.board.roster.ids[context.controller]
        return f"{_whereabouts(context)}, and nothing lets {player} play it from there"


class InZone(Rule):
    """The source is the player's, in one of some zones. `players` are who may use it instead, if it says so."""

    step, code = "source", "source.zone"

    def __init__(
        self, zones: tuple[str, ...], citation: str, players: Filter | None = None, mark: Condition | None = None
    ) -> None:
        self.zones, self.citation, self.players, self.mark = zones, citation, players, mark

    def holds(self, context: Context) -> bool:
        board = context.board
        piece = board.pieces[context.source]
        if piece.zone not in self.zones:
            return False
        if self.players is not None:
            return bool(self.players.select(board_of(context).standpoint(context.source), 1 << context.controller))
        return piece.controller == board.roster.ids[context.controller] and (
            self.mark is None or self.mark.holds(context)
        )

    def reasons(self, context: Context) -> list[Reason]:
        """A card in a hand is where it may be cast from, so there the alternative is at fault as well."""
        found = super().reasons(context)
        is_in_hand = context.board.pieces[context.source].zone == "hand" and "hand" not in self.zones
        if is_in_hand and context.offer.action == "cast" and context.alternative and not context.offer.unread:
            message = f"{context.alternative} is not a way to cast a card from a hand"
            found.append(Reason("alternative", "alternative.condition", self.citation, message))
        return found

    def explain(self, context: Context) -> str:
        board = context.board
        piece, player = board.pieces[context.source], board.roster.ids[context.controller]
        if piece.zone not in self.zones:
            return f"{_whereabouts(context)}; this works only from the {' or '.join(self.zones)}"
        if self.mark is not None and piece.controller == player:
            return f"{board.label(context.source)} can be played this way only if {self.mark}"
        return f"{_whereabouts(context)}, so {player} may not use it"


class Offered(Rule):
    """An alternative cost that only a resolving effect or another object can offer is on offer."""

    step, code, citation = "alternative", "alternative.condition", "118.9"

    def __init__(self, static: AlternativeCost | None = None) -> None:
        self.static = static

    def holds(self, context: Context) -> bool:
        is_free = cost_named(context.alternative) == FREE_OF_COST
        if context.alternative == PERMITTED and _grants(context):
            return True
        if not is_free and self.static is None:
            return bool(context.board.state.get(CASTING_NOW, EMPTY).get("alternative") == context.alternative)
        if is_free and _grants(context):
            return True
        return not is_quiet(context.board) and any(self.static in (None, each) for each, _ in _offering(context))

    def explain(self, context: Context) -> str:
        card = context.board.label(context.source)
        return f"nothing now lets you cast {card} for the alternative cost {context.alternative!r}"


MAY_PLAY = MayPlay()
