"""Confirm a case's expected answers without the solver's search, its judge or its resolver.

Declarations are confirmed by listing every play with the brute-force reference. For a resolution, each check is
worked out again from the steps taken and from the descriptions as they would be read in a new declaration.
"""

import json

import legalplay
from legalplay.model.context import Context
from legalplay.model.records import Record
from tests import reference

IN_PLAY = ("village", "battlefield")


def confirm(case, cards):
    """Raise AssertionError unless the reference agrees with a case. Return how many answers were compared."""
    if case.kind == "effect":  # the reference plays out no effect
        return 0
    case = json.loads(json.dumps(case.to_dict()))
    position = legalplay.load_position(case["position"], cards)
    if case["kind"] == "resolution":
        return _confirm_resolution(position, case["steps"])
    for step in case["steps"]:
        _confirm_declaration(position, step)
    return len(case["steps"])


def _listed(position, source):
    pool = position.pieces[0].state.get("mana_pool", "")
    return reference.legal_plays(position, source, most_x=len(position.pieces) + pool.count("{") + 4)


def _is_listed(position, play):
    play = play | ({"targets": [sorted(slot) for slot in play["targets"]]} if "targets" in play else {})
    return reference.key(play) in map(reference.key, _listed(position, play["source"]))


def _confirm_declaration(position, step):
    match step:
        case {"legal": play}:
            assert _is_listed(position, play), step
        case {"illegal": play}:
            assert not _is_listed(position, play), step
        case {"count": source, "is": count}:
            assert len(_listed(position, source)) == count, step
        case {"targets": source, "are": ids}:
            listed = _listed(position, source)
            assert sorted({id for play in listed for slot in play.get("targets", ()) for id in slot}) == ids, step
        case _:
            raise AssertionError(f"not a step of a declaration: {step}")


def _confirm_resolution(start, steps):
    play = steps[0]["play"]
    assert _is_listed(start, play), play
    last = max(number for number, step in enumerate(steps) if "resolve" in step)
    position = declared = legalplay.apply(start, play)
    left_area, left_play = set(), set()
    for step in steps[1:last]:
        if "play" in step:
            position = legalplay.apply(position, step["play"])
        elif "resolve" in step:
            position = legalplay.resolve(position).position
        elif "update" in step:
            position = position.update(step["update"], **step["with"])
        else:
            left_area |= {step["move"]} if _zone(position, step["move"]) != step["to"] else set()
            left_play |= {step["move"]} if step["to"] not in IN_PLAY else set()
            position = position.move(step["move"], step["to"], step.get("controller"))
    offer = _offer(start, play)
    # What was read of a source that has left is its last known information.
    gone = play["source"] in left_play and start.game == "magic" and not any(play["source"] in s for s in _slots(play))
    context = _context(declared if gone else position, offer, play)
    targets = _target_faults(position.rulebook, context, offer, play, left_area)
    own = _own_faults(context, offer, play, left_play) if start.game == "naruto" else set()
    stays_a_creature = play.get("alternative") in ("bestow", "mutate")  # 608.3b
    failed = own or (targets and all(targets) and not stays_a_creature)
    outcome = "failed" if failed else "partial" if any(targets) else "resolved"
    assert (outcome, sorted(own.union(*targets))) == (steps[last]["resolve"], steps[last].get("failing", [])), steps
    return 2


def _slots(play):
    return play.get("targets", ())


def _zone(position, id):
    return position.pieces[position.roster.index[id]].zone


def _offer(position, play):
    index = position.roster.index
    offers = position.rulebook.offers(position.board, index[play["source"]], index[position.priority])
    keys = ("action", "face", "ability", "alternative")
    return next(offer for offer in offers if all(getattr(offer, key) == play.get(key) for key in keys))


def _context(position, offer, play):
    roster = position.roster
    context = Context(position.board, roster.index.get(play["source"], -1), roster.index["A"])
    context.offer, context.alternative = offer, offer.alternative
    context.modes, context.additional = tuple(play.get("modes", ())), Record(play.get("additional", {}))
    context.x, context.user = play.get("x", 0), roster.index.get(play.get("user"), -1)
    context.targets = tuple(roster.mask(tuple(slot)) for slot in _slots(play))
    return context


def _target_faults(game, context, offer, play, left_area):
    """Return, for each target, the names of the checks that it fails."""
    slots = [(slot, first) for mode, first in offer.script.parts(context.modes) for slot in mode.slots]
    faults = []
    for (slot, context.first_slot), ids in zip(slots, _slots(play), strict=True):
        slot = slot.in_force(context)
        together = context.board.roster.mask(tuple(id for id in ids if id not in left_area))
        coupled = all(
            type(coupling).__name__ == "WholeGroup" or coupling.holds(context, together, together)
            for coupling in slot.couplings
        )
        for id in ids:
            bit = context.board.roster.mask((id,))
            holds = {
                "target.stayed": id not in left_area,
                "target.matches": slot.filter.select(context, bit) and coupled,
                "target.targetable": not bit or game.targetable(context, bit),
            }
            faults.append({name for name, held in holds.items() if not held})
    return faults


def _own_faults(context, offer, play, left_play):
    """Return the names of the checks on a Naruto user or source that fail."""
    board, ability = context.board, offer.detail.ability
    id = play.get("user", play["source"])
    piece = board.pieces[board.roster.index[id]]
    holds = {}
    if "user" in play:
        holds["user.on_battlefield"] = piece.zone == "battlefield"
        holds["user.requirements"] = not ability.requirements or ability.requirements.select(context, 1 << context.user)
    elif play["action"] in ("activate", "trigger"):
        holds["source.healthy_or_valid"] = ability.valid or not piece.state.get("injured")
    if holds:
        holds["source.in_play"] = id not in left_play and (piece.zone not in IN_PLAY or piece.controller == "A")
    return {name for name, held in holds.items() if not held}
