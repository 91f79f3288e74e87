"""Advice after a refusal: the nearest legal play, and why a source has none."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest
from typing import Any

from ...model.board import Board
from ...model.errors import NotUnderstoodError
from ...model.plays import Head, Play, Targets
from ...model.records import EMPTY, Record, freeze
from ..contract.game import Game
from ..contract.offers import Offer
from ..contract.rules import Reason
from ..search.constraints.announcement import x_choice
from ..search.context import DeclarationContext
from ..search.targets import target_domains
from ..search.variants import SlotRules, divided_slot, variants_of
from ..space.blocks import Block
from .validation import Validation
from .verdict import progress

_NEAREST_BLOCKS = 40
_ATTEMPTS_PER_OFFER = 60
_DEAR_KEYS = ("action", "face", "ability")


def nearest_play(blocks: Sequence[Block], keys: Record) -> Play | None:
    """Return the play that keeps the most of what was asked for."""
    wanted: Targets = keys.get("targets", ())

    def promise(block: Block) -> float:
        counts = zip_longest(block.selection.counts, map(len, wanted), fillvalue=0)
        return _head_distance(block.head, keys) + sum(abs(has - asked) for has, asked in counts)

    plays = [_closest(block, keys) for block in sorted(blocks, key=promise)[:_NEAREST_BLOCKS]]
    return min(plays, key=lambda play: _distance(play, keys), default=None)


def _head_distance(head: Head, keys: Record) -> float:
    distance = 0.0
    for key, value in head._asdict().items():
        asked = keys.get(key)
        if key == "x":
            gap = abs((value or 0) - (asked or 0))
            distance += gap / (gap + 1)
        elif key in _DEAR_KEYS:
            distance += 8 * (asked not in (None, value))
        elif key == "modes":
            distance += len(set(value) ^ set(asked or ()))
        else:
            distance += (value or None) != (asked or None)
    return distance


def _distance(play: Play, keys: Record) -> float:
    slots = zip_longest(play.targets, keys.get("targets", ()), fillvalue=())
    shares = keys.get("distribution", EMPTY)
    moved = sum(abs(share - shares.get(id, 0)) for id, share in play.distribution.items())
    return _head_distance(play.head, keys) + sum(len(set(a) ^ set(b)) for a, b in slots) + moved / (moved + 1)


def _closest(block: Block, keys: Record) -> Play:
    """Keep each wanted target that still leaves a play, then fill up with the first ones that do."""
    selection = block.selection
    nothing: Targets = ((),) * len(selection.counts)
    wanted = (*keys.get("targets", ()), *nothing)
    chosen = nothing
    for options in (wanted, selection.support()):
        for slot, count in enumerate(selection.counts):
            for id in options[slot]:
                if len(chosen[slot]) < count and id not in chosen[slot]:
                    grown = (*chosen[:slot], tuple(sorted((*chosen[slot], id))), *chosen[slot + 1 :])
                    chosen = grown if selection.size_given(grown, nothing) else chosen
    if block.divided is None:
        return Play.of(block.head, chosen, None)
    shares = _shares_near(chosen[block.divided], block.total, keys.get("distribution", EMPTY))
    return Play.of(block.head, chosen, (block.divided, shares))


def _shares_near(ids: Sequence[str], total: int, wanted: Record) -> tuple[int, ...]:
    spare, shares = total - len(ids), []
    for id in ids:
        extra = max(min(wanted.get(id, 1) - 1, spare), 0)
        shares.append(1 + extra)
        spare -= extra
    return (shares[0] + spare, *shares[1:])


def obstacles(game: Game, board: Board, player: int, source: int, offers: Sequence[Offer]) -> list[Reason]:
    """Return what stops the attempt at these offers that comes nearest to being legal; nothing if one is legal."""
    failures = []
    for offer in offers:
        for keys in islice(_attempts(game, board, player, source, offer), _ATTEMPTS_PER_OFFER):
            validation = Validation(game, board, player, offer, freeze(keys))
            if not validation.reasons:
                return validation.uncertainties
            failures.append(validation.reasons)
    nothing = Reason("source", "source.no_play", game.citations["source"], f"{board.label(source)} has nothing to play")
    return max(failures, key=progress, default=[nothing])


def _attempts(game: Game, board: Board, player: int, source: int, offer: Offer) -> Iterator[dict[str, Any]]:
    """Yield the cheapest-looking declaration of each variant and user, and last a bare one."""
    context = DeclarationContext(board, source, player)
    context.offer, context.alternative = offer, offer.alternative
    bare: dict[str, Any] = {"source": board.roster.ids[source]}
    attempted = False
    with suppress(NotUnderstoodError):
        users = () if offer.user is None else board.roster.names(offer.user.find(context))
        for variant in () if offer.unread else variants_of(game, context):
            variant.enter(context)
            for user in users or [None]:
                context.user = -1 if user is None else board.roster.index[user]
                keys = (
                    bare | {"modes": variant.modes, "additional": variant.additional} | ({"user": user} if user else {})
                )
                choice = x_choice(context)
                free = choice is not None and choice.defined is None
                first = choice.least if choice else 0
                for context.x in range(first, first + (_ATTEMPTS_PER_OFFER // 4 if free and variant.reads_x else 1)):
                    targets = _first_targets(context, variant.slots_in_force(context))
                    attempted = True
                    yield keys | targets | ({"x": context.x} if free else {})
    if not attempted:
        yield bare


def _first_targets(context: DeclarationContext, slots: Sequence[SlotRules]) -> dict[str, Any]:
    for domains in target_domains(context, slots):
        if (targets := domains.fewest()) is not None:
            divided = divided_slot(slots)
            if divided is None or divided.enough is None or not (ids := targets[divided.number]):
                return {"targets": targets}
            shares = _shares_near(ids, divided.enough.total(context), EMPTY)
            return {"targets": targets, "distribution": dict(zip(ids, shares, strict=True))}
    return {"targets": _each_alone(context, slots)}


def _each_alone(context: DeclarationContext, slots: Sequence[SlotRules]) -> Targets:
    """Fill the slots that can be filled, so that only the one that cannot is blamed."""
    chosen: list[tuple[str, ...]] = []
    for rules in slots:
        context.targets = (*map(context.board.roster.mask, chosen), *[0] * (len(slots) - len(chosen)))
        ids = context.board.roster.names(rules.candidates.find(context))
        chosen.append(ids[: rules.count.bounds(context, len(ids))[0]])
    return tuple(chosen)
