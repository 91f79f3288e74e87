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
from ..search.targets import DeclarationContext, candidates, number_allowed, target_domains
from ..search.variants import divided_slot, variants_of, x_choice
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
                    aimed = _first_targets(game, context, variant.slots_in_force(context))
                    attempted = True
                    yield keys | aimed | ({"x": context.x} if free else {})
    if not attempted:
        yield bare


def _first_targets(game: Game, context: DeclarationContext, slots: Sequence[Any]) -> dict[str, Any]:
    for domains in target_domains(game, context, slots):
        for counts, sums in domains.profiles()[:1]:
            targets = domains.example(counts, sums)
            divided = divided_slot(slots)
            if divided is None or not targets[divided]:
                return {"targets": targets}
            shares = _shares_near(targets[divided], slots[divided].slot.divides.evaluate(context), EMPTY)
            return {"targets": targets, "distribution": dict(zip(targets[divided], shares, strict=True))}
    return {"targets": _each_alone(game, context, slots)}


def _each_alone(game: Game, context: DeclarationContext, slots: Sequence[Any]) -> Targets:
    """Fill the slots that can be filled, so that only the one that cannot is blamed."""
    chosen: list[tuple[str, ...]] = []
    for slot, context.first_slot in slots:
        context.targets = (*map(context.board.roster.mask, chosen), *[0] * (len(slots) - len(chosen)))
        ids = context.board.roster.names(candidates(game, context, slot))
        chosen.append(ids[: number_allowed(context, slot, len(ids))[0]])
    return tuple(chosen)
