"""Engines that each have one classic fault in the turn or in combat. None knows which games it will play."""

from unittest import mock

from legalplay.games.magic.turn import expiry, steps, untapping
from legalplay.games.magic.turn.combat import assignment, damage
from legalplay.games.magic.turn.combat import steps as combat
from legalplay.games.naruto.turn import showdown

from .wrong_engines import Bug, Misreading, Patched


def changed(owner, name, value):
    return lambda: Patched(mock.patch.object(owner, name, value))


def untapping_everyone(run, untap=untapping.untap_permanents):
    untap(run)
    for piece in run.position.pieces:
        if piece.state.get("tapped"):
            run.position = run.position.update(piece.id, tapped=False)


def keeping_effects(run, end=expiry.end_turn_effects):
    with mock.patch.object(expiry, "_end"):
        end(run)


def keeping_damage(run, end=expiry.end_turn_effects):
    marked = {piece.id: piece.state["damage"] for piece in run.position.pieces if "damage" in piece.state}
    end(run)
    for id, amount in marked.items():
        run.position = run.position.update(id, damage=amount)


def never_skipping_blocks(position, following=combat.next_step):
    return combat.BLOCKERS if position.phase == combat.ATTACKERS else following(position)


def attackers_only(board, dealers=damage._dealers):
    return [each for each in dealers(board) if "blocking" not in board.pieces[each.source].state]


def head_only(board, team, mental, power=showdown.team_power):
    return power(board, team[:1], mental)


# `sign` is what the report must match, to show that it is of this fault.
FAULTS = {
    "first-player-draws": Bug("magic", "upkeep.*phase", changed(steps, "_FIRST_TURN", 0)),
    "both-players-untap": Bug(
        "magic", "tapped: True in legalplay", changed(untapping, "untap_permanents", untapping_everyone)
    ),
    "no-discard-to-hand-size": Bug(
        "magic", "zone: graveyard", changed(steps, "discard_to_hand_size", lambda run: None)
    ),
    "damage-stays": Bug("magic", "damage: none in legalplay", changed(expiry, "end_turn_effects", keeping_damage)),
    "effects-outlast-the-turn": Bug(
        "magic", "passes in end.*power", changed(expiry, "end_turn_effects", keeping_effects)
    ),
    "sickness-never-ends": Bug("magic", "attack", changed(expiry, "end_summoning_sickness", lambda run, _: None)),
    "blocks-with-no-attacker": Bug(
        "magic", "declare_blockers in the engine", changed(combat, "next_step", never_skipping_blocks)
    ),
    "blockers-deal-no-damage": Bug("magic", "blocking.*combat_damage", changed(damage, "_dealers", attackers_only)),
    "trample-needs-no-lethal-damage": Bug(
        "magic", "Millpond Ox", changed(assignment.AssignmentSpace, "_lethal", lambda *_: 0)
    ),
    "flying-ignored": Bug("magic", "blockers.flying", lambda: Misreading("Flying\n")),
    "vigilance-ignored": Bug("magic", "tapped: none in legalplay", lambda: Misreading("^Vigilance")),
    "backs-give-no-support": Bug("naruto", "showdown", changed(showdown, "team_power", head_only)),
}
