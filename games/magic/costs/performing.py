"""Carrying out a plan through the game's own actions, so that triggers, replacements and history see it."""

from collections.abc import Callable, Sequence

from ....model.bits import mask_of, members
from ....model.edits import change
from ....model.effects import Effect
from ....model.errors import NotUnderstoodError
from ....model.position import STACK, Piece
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution
from ..effects.execution import MagicExecution
from ..events import actions
from ..events.execution import report_unread, update
from ..events.triggers.triggering import emit
from ..language.cost_parts import InstructionCost, Spend
from ..language.mana import braced
from ..language.tags import TYPE_CREATURE, ZONE_LIBRARY
from ..state.abilities.mana_production import still_kept
from ..state.abilities.play_limits import Uses as UseCount
from ..state.abilities.trigger_conditions import BY_TAPPING, OTHER, GameEvent
from ..state.schema.keys import CONVOKED_BY, EXERTED, KEPT_MANA, MANA_POOL, MARKED_MANA
from .needs import MOVE, Uses
from .payment_problem import MarkedMana
from .plans import Activation, Plan
from .requirements import candidates
from .units import IS_SNOW, RESTRICTED, letters_of


def carry_out(run: Execution, plan: Plan, marked: Sequence[MarkedMana]) -> None:
    """Activate a plan's mana abilities, then pay the total cost. The execution's controller is the payer."""
    stand_ins = _activate_all(run, plan.activations)
    if run.board.tags.get("hears:activate_mana"):
        emit(run, [_activating(run, each) for each in plan.activations if not each.mana_source.helper])
    if stand_ins:
        _note_convokers(run, mask_of(index for verb, _, index, _, _ in stand_ins if verb == "tap"))
    _leave_in_pool(run, plan, marked)
    _use(run, stand_ins + plan.uses)
    for part in plan.cost:
        if isinstance(part, Spend) and part.count is None:
            _VERBS[part.verb](run, candidates(part.verb, part.objects, run, run.board.everything))
        elif isinstance(part, InstructionCost):
            _follow(run, run.source, (), (part.effect,))
        elif isinstance(part, Spend) and (part.verb, part.total) == ("exile", "mana_value"):
            actions.announce(run, "evidence")


def _note_convokers(run: Execution, helpers: int) -> None:
    """702.51c, for a spell that asks."""
    spell = run.position.pieces[run.source]
    if spell.zone == STACK and spell.card and any("convoked" in face.text for face in spell.card.faces):
        update(run, run.source, {CONVOKED_BY: run.position.roster.names(run.board.having(TYPE_CREATURE, helpers))})


def _activating(run: Execution, activation: Activation) -> GameEvent:
    source = activation.mana_source.source
    notes = (BY_TAPPING,) * (("tap", "tap", source, 1, "") in activation.uses)
    return GameEvent("activate_mana", source, run.controller, notes=notes, numbers=Record({OTHER: 0}))


def _activate_all(run: Execution, activations: Sequence[Activation]) -> Uses:
    """Activate the mana abilities, and return the uses of the helpers, which belong with the total cost itself."""
    stand_ins: Uses = ()
    tapping = 0  # sources that are only tapped, which is done together
    for mana_source, uses, _, _ in activations:
        if mana_source.helper:
            stand_ins += uses
            continue
        own = ("tap", "tap", mana_source.source, 1, "")
        tapping |= (own in uses) << mana_source.source
        if uses == (own,) and not mana_source.riders:
            continue
        if tapping:
            actions.tap(run, tapping, for_mana=True)
        tapping = 0
        for limit in mana_source.ability.limits if mana_source.ability else ():
            if isinstance(limit, UseCount):
                piece = run.position.pieces[mana_source.source]
                counts = piece.state.get(limit.ledger, EMPTY)
                counts = counts.merged({"mana": counts.get("mana", 0) + 1})
                run.position = change(run.position, piece, {limit.ledger: counts})
        _follow(run, mana_source.source, tuple([use for use in uses if use != own]), mana_source.riders)
    if tapping:
        actions.tap(run, tapping, for_mana=True)
    return stand_ins


def _follow(run: Execution, source: int, uses: Uses, instructions: Sequence[Effect]) -> None:
    """Pay some costs of an ability that does not use the stack, and follow its instructions."""
    if not instructions:
        _use(run, uses)
        return
    piece, player = run.position.pieces[source], run.position.roster.ids[run.controller]
    entry = Piece(piece.id, piece.card, STACK, player, player, Record(source=piece.id))
    ability = MagicExecution(run.position, entry, run.chooser)
    ability.events = run.events
    ability.remember(1 << source)
    unread = ""
    try:
        _use(ability, uses)
        for effect in instructions:
            effect.perform(ability)
    except NotUnderstoodError as error:
        unread = error.text
    run.position = ability.position
    if unread:
        report_unread(run, unread)


def _use(run: Execution, uses: Uses) -> None:
    """Do what some uses say. Objects change zones last, since they may be tapped or lose counters first."""
    if not uses:
        return
    together: dict[str, int] = {}
    for verb, _, index, amount, kind in sorted(uses, key=lambda use: use.facet == MOVE):
        if verb in _VERBS:
            together[verb] = together.get(verb, 0) | 1 << index
        elif verb == "life":
            actions.lose_life(run, index, amount)
            actions.announce(run, "pay_life", player=index, amount=amount)
        elif verb == "put_counters":
            actions.add_counters(run, 1 << index, kind, amount)
        elif verb in ("remove_counters", "energy"):
            actions.remove_counters(run, 1 << index, kind, amount)
        elif verb == "mill":
            actions.mill(run, index, amount)
        elif verb == "exile_top":
            board = run.board
            library = board.tags[ZONE_LIBRARY] & board.tags[f"owner:{board.roster.ids[index]}"]
            actions.move(run, mask_of(board.in_order(library)[:amount]), "exile")
    for verb, objects in together.items():
        _VERBS[verb](run, objects)


def _show(run: Execution, objects: int) -> None:
    run.show(objects)
    for id in run.position.roster.names(objects):
        run.tell("revealed", id, f"{run.board.label(run.position.roster.index[id])} is revealed.")


def _exert(run: Execution, objects: int) -> None:
    for index in members(objects):
        run.position = change(run.position, run.position.pieces[index], {EXERTED: True})
        actions.announce(run, "exert", index)


def _unattach(run: Execution, objects: int) -> None:
    for index in members(objects):
        actions.attach(run, index, None)


_VERBS: dict[str, Callable[[Execution, int], object]] = {
    "tap": actions.tap,
    "untap": actions.untap,
    "sacrifice": actions.sacrifice,
    "discard": actions.discard,
    "exile": lambda run, objects: actions.move(run, objects, "exile"),
    "return": lambda run, objects: actions.move(run, objects, "hand"),
    "bury": lambda run, objects: actions.move(run, objects, "graveyard"),
    "top": lambda run, objects: actions.move(run, objects, "library"),
    "bottom": lambda run, objects: actions.move(run, objects, "library", bottom=True),
    "reveal": _show,
    "behold": _show,
    "exert": _exert,
    "unattach": _unattach,
}


def origins(plan: Plan, marked: Sequence[MarkedMana], ids: Sequence[str]) -> list[MarkedMana]:
    """Return where a plan's mana came from, as far as that could matter."""
    made = [
        MarkedMana(ids[each.mana_source.source], each.made, each.mana_source.restriction) for each in plan.activations
    ]
    return [*marked, *made]


def _leave_in_pool(run: Execution, plan: Plan, marked: Sequence[MarkedMana]) -> None:
    piece = run.position.pieces[run.controller]
    if not (plan.left or marked or MANA_POOL in piece.state):
        return
    plain, by_source = "", dict[str, str]()
    for mask, count in plan.left:
        if not mask & (RESTRICTED | IS_SNOW):
            plain += letters_of(mask) * count
            continue
        for source, units, _ in origins(plan, marked, run.position.roster.ids):
            kept = min(count, dict(units).get(mask, 0))
            by_source[source] = by_source.get(source, "") + letters_of(mask) * kept
            count -= kept
    kept_apart = EMPTY.merged({source: braced(letters) for source, letters in by_source.items()})
    run.position = change(run.position, piece, {MANA_POOL: braced(plain), MARKED_MANA: kept_apart})
    if KEPT_MANA in piece.state:
        update(
            run,
            run.controller,
            {KEPT_MANA: still_kept(piece.state[KEPT_MANA], braced(plain + "".join(by_source.values())))},
        )
