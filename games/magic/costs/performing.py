"""Carrying out a plan through the game's own actions, so that triggers, replacements and history see it."""

from collections.abc import Callable, Sequence

from ....model.bits import mask_of, members
from ....model.edits import change
from ....model.effects import Effect
from ....model.errors import NotUnderstoodError
from ....model.position import STACK, Piece
from ....model.records import EMPTY, Record
from ..effects.execution import MagicExecution
from ..events import actions
from ..events.execution import Stage, cannot_tell
from ..language.cost_parts import Deed, Spend
from ..language.mana import braced
from ..state.abilities.play_limits import Uses as UseCount
from ..state.timeline.zones import attach
from .needs import MOVE, Uses
from .payment_problem import Marked
from .plans import Activation, Plan
from .requirements import candidates
from .units import IS_SNOW, RESTRICTED, letters_of


def carry_out(stage: Stage, plan: Plan, marked: Sequence[Marked]) -> None:
    """Activate a plan's mana abilities, then pay the bill. The stage's controller is the payer."""
    stand_ins = _activate_all(stage, plan.activations)
    _leave_in_pool(stage, plan, marked)
    _use(stage, stand_ins + plan.uses)
    for part in plan.cost:
        if isinstance(part, Spend) and part.count is None:
            _VERBS[part.verb](stage, candidates(part.verb, part.objects, stage, stage.board.everything))
        elif isinstance(part, Deed):
            _follow(stage, stage.source, (), (part.effect,))


def _activate_all(stage: Stage, activations: Sequence[Activation]) -> Uses:
    """Activate the mana abilities, and return the uses of the helpers, which belong with the bill itself."""
    stand_ins: Uses = ()
    tapping = 0  # sources that are only tapped, which is done together
    for maker, uses, _, _ in activations:
        if maker.helper:
            stand_ins += uses
            continue
        own = ("tap", "tap", maker.source, 1, "")
        tapping |= (own in uses) << maker.source
        if uses == (own,) and not maker.riders:
            continue
        if tapping:
            actions.tap(stage, tapping, for_mana=True)
        tapping = 0
        for limit in maker.ability.limits if maker.ability else ():
            if isinstance(limit, UseCount):
                piece = stage.position.pieces[maker.source]
                counts = piece.state.get(limit.ledger, EMPTY)
                counts = counts.merged({"mana": counts.get("mana", 0) + 1})
                stage.position = change(stage.position, piece, {limit.ledger: counts})
        _follow(stage, maker.source, tuple([use for use in uses if use != own]), maker.riders)
    if tapping:
        actions.tap(stage, tapping, for_mana=True)
    return stand_ins


def _follow(stage: Stage, source: int, uses: Uses, instructions: Sequence[Effect]) -> None:
    """Pay some costs of an ability that does not use the stack, and follow its instructions."""
    if not instructions:
        _use(stage, uses)
        return
    piece, player = stage.position.pieces[source], stage.position.roster.ids[stage.controller]
    entry = Piece(piece.id, piece.card, STACK, player, player, Record(source=piece.id))
    run = MagicExecution(stage.position, entry, stage.chooser)
    run.events = stage.events
    run.remember(1 << source)
    unread = ""
    try:
        _use(run, uses)
        for effect in instructions:
            effect.perform(run)
    except NotUnderstoodError as error:
        unread = error.text
    stage.position = run.position
    if unread:
        cannot_tell(stage, unread)


def _use(stage: Stage, uses: Uses) -> None:
    """Do what some uses say. Objects change zones last, since they may be tapped or lose counters first."""
    if not uses:
        return
    together: dict[str, int] = {}
    for verb, _, index, amount, kind in sorted(uses, key=lambda use: use.facet == MOVE):
        if verb in _VERBS:
            together[verb] = together.get(verb, 0) | 1 << index
        elif verb == "life":
            actions.lose_life(stage, index, amount)
        elif verb == "put_counters":
            actions.add_counters(stage, 1 << index, kind, amount)
        elif verb in ("remove_counters", "energy"):
            actions.remove_counters(stage, 1 << index, kind, amount)
        elif verb == "mill":
            actions.mill(stage, index, amount)
        elif verb == "exile_top":
            board = stage.board
            library = board.tags["zone:library"] & board.tags[f"owner:{board.roster.ids[index]}"]
            actions.move(stage, mask_of(board.in_order(library)[:amount]), "exile")
    for verb, objects in together.items():
        _VERBS[verb](stage, objects)


def _show(stage: Stage, objects: int) -> None:
    for id in stage.position.roster.names(objects):
        stage.tell("revealed", id, f"{stage.board.label(stage.position.roster.index[id])} is revealed.")


def _exert(stage: Stage, objects: int) -> None:
    for index in members(objects):
        stage.position = change(stage.position, stage.position.pieces[index], {"exerted": True})
        actions.announce(stage, "exert", index)


def _unattach(stage: Stage, objects: int) -> None:
    for index in members(objects):
        stage.position = attach(stage.position, stage.position.pieces[index], None)


_VERBS: dict[str, Callable[[Stage, int], object]] = {
    "tap": actions.tap,
    "untap": actions.untap,
    "sacrifice": actions.sacrifice,
    "discard": actions.discard,
    "exile": lambda stage, objects: actions.move(stage, objects, "exile"),
    "return": lambda stage, objects: actions.move(stage, objects, "hand"),
    "bury": lambda stage, objects: actions.move(stage, objects, "graveyard"),
    "top": lambda stage, objects: actions.move(stage, objects, "library"),
    "bottom": lambda stage, objects: actions.move(stage, objects, "library", bottom=True),
    "reveal": _show,
    "behold": _show,
    "exert": _exert,
    "unattach": _unattach,
}


def origins(plan: Plan, marked: Sequence[Marked], ids: Sequence[str]) -> list[Marked]:
    """Return where a plan's mana came from, as far as that could matter."""
    made = [Marked(ids[each.maker.source], each.made, each.maker.restriction) for each in plan.activations]
    return [*marked, *made]


def _leave_in_pool(stage: Stage, plan: Plan, marked: Sequence[Marked]) -> None:
    piece = stage.position.pieces[stage.controller]
    if not (plan.left or marked or "mana_pool" in piece.state):
        return
    plain, by_source = "", dict[str, str]()
    for mask, count in plan.left:
        if not mask & (RESTRICTED | IS_SNOW):
            plain += letters_of(mask) * count
            continue
        for source, units, _ in origins(plan, marked, stage.position.roster.ids):
            kept = min(count, dict(units).get(mask, 0))
            by_source[source] = by_source.get(source, "") + letters_of(mask) * kept
            count -= kept
    kept_apart = EMPTY.merged({source: braced(letters) for source, letters in by_source.items()})
    stage.position = change(stage.position, piece, {"mana_pool": braced(plain), "marked_mana": kept_apart})
