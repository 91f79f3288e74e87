"""Rules that hold in one phase, and further extra and skipped turns and phases."""

from collections.abc import Callable

from msgspec.structs import replace

from ......model.conditions import Condition, Where
from ......model.effects import NOTHING, Effect
from ......model.expressions import walk
from ......model.filters import AllOf, AnyOf, Filter, This, User, all_of
from ....effects.choosing import CHOICES, Pick, PickTeam
from ....effects.flow import in_order, steps_of
from ....effects.turns import Owe
from ....language.battles import (
    ATTACK,
    BE_BLOCKED,
    BLOCK,
    ORGANIZE,
    BlocksSeveral,
    FixedTeams,
    LargeTeam,
    MustSend,
    Sending,
    TeamLimit,
    TeamSize,
    Toll,
    Uncounted,
)
from ....language.continuous import ContinuousEffect, Modification
from ....language.filters import ACTOR, BATTLEFIELD, NINJA, OPPONENT, PLAYERS, YOU, Noted, TeamOf
from ....language.vocabulary import ADDITIONAL_TURN, EXTRA_BATTLE_PHASE, EXTRA_TURN, TEAM_EVENTS
from ...binding.placeholders import (
    Continuous,
    Delayed,
    Event,
    ImpliedNinja,
    It,
    NewTarget,
    While,
    described,
    has,
    replaced,
    swapped,
)
from ...grammar import grammar
from ..standing.turns import TURN_PLAYER
from ..templates import filled, lasting, mark
from ..things.nouns import OPPOSED
from ..timing.events import moment_of
from ..timing.moments import moment
from .naming import ATTACKING, BACK, BLOCKING, HEAD
from .sending import as_sending_rules

_IN_BATTLE = frozenset((ATTACKING, BLOCKING, BATTLEFIELD, OPPOSED, HEAD, BACK))
_PHASE_OF = {ORGANIZE: "organization", ATTACK: "attack", BLOCK: "block", BE_BLOCKED: "block"}


def _phases_of(rule: ContinuousEffect) -> set[str]:
    """Return the phases in which a rule is consulted."""
    if isinstance(rule, Sending | TeamLimit | MustSend | Toll):
        return {_PHASE_OF[act] for act in rule.acts}
    if isinstance(rule, TeamSize | LargeTeam | Uncounted | FixedTeams):
        return {"organization"}
    return {"block" if isinstance(rule, BlocksSeveral) else "showdown"}


@grammar.rule("effect", "<phase_window> [,] <statement>")
def in_window(window: tuple[tuple[str, ...], str], effect: Effect) -> Effect | None:
    """A rule that matters only in some phases needs no more than whose turn it is. Effects also organize Teams."""
    phases, turn = window
    rules = as_sending_rules(swapped(effect, It("player"), {"attacker": YOU, "blocker": OPPONENT}.get(turn, PLAYERS)))
    if rules is None or not all(
        _phases_of(step.continuous) <= {*phases} for step in walk(rules) if isinstance(step, Continuous)
    ):
        return None
    if not turn and "organization" not in phases:
        return rules
    now = Where(moment_of((phases if "organization" in phases else (), turn)))
    return replaced(
        rules,
        Continuous,
        lambda one: replace(one, continuous=replace(one.continuous, objects=all_of(one.continuous.objects, now))),
    )


grammar.add("phase_window", "<window> [of this turn]", lambda window: window if window[0] else None)
grammar.add(
    "claim",
    "<player> can [only] send [out] <how_many_teams> [out] to attack during [each of] (their | your) [own] turn",
    lambda players, limit: Continuous(TeamLimit(players, (ATTACK,), *limit)),
)
grammar.add("phase_window", "during their <phase>", lambda phases: (phases, ""))
grammar.add("statement", "<statement> <phase_window>", lambda effect, window: in_window(window, effect), fallback=True)


@grammar.rule(
    "moment",
    "[right | just | immediately] {after | before} (<whose> | the) <period> [end | begin] [of (this | the) turn]",
)
def beside(side: str, players: Filter | None, period: str) -> Event | None:
    if period in ("turn", "end phase") or (period == "showdown" and not players):
        return None
    return moment("end" if side == "after" else "start", players, None, period)


grammar.add(
    "trigger",
    "after <event>",
    lambda event: event if all(name in TEAM_EVENTS or name.startswith("sends out") for name in event.events) else None,
)


@grammar.rule("claim", "<duration> [,] if <condition> , <statement>")
def while_in_battle(during: str, condition: Condition, effect: Effect) -> Effect | None:
    """Who is in battle is asked when the rule is, and not when the text resolves."""
    rules = as_sending_rules(effect)
    if rules is None or _IN_BATTLE.isdisjoint(walk(condition)) or has((condition, rules), Pick, PickTeam, NewTarget):
        return None
    if any(isinstance(rule, Sending) and (ATTACK in rule.acts or rule.modal == "would") for rule in walk(rules)):
        return None  # nobody is in battle yet when those are asked
    return replaced(rules, Continuous, lambda one: While(condition, one.continuous, during))


def _whoever_is_in(teams: Filter, template: Effect, during: str | None) -> Effect | None:
    """Teams may yet be organized anew, so what is said of one is not left on the Ninjas that are in it now."""
    teams, steps = described(teams), steps_of(lasting(template, during) or NOTHING)
    marks = [step for step in steps if isinstance(step, Continuous) and step.during and _is_a_mark(step.continuous)]
    changing = has(teams, TeamOf) and not has(teams, This, User, ImpliedNinja, It, Noted, NewTarget, *CHOICES)
    if not changing or not marks or len(marks) < len(steps):
        return None
    # Put like this, it is a kind of Ninja and no particular ones, so the position keeps the rule.
    whoever = AllOf((NINJA, AnyOf((teams,))))
    return in_order(*(Continuous(replace(one.continuous, objects=whoever), one.during) for one in marks))


def _is_a_mark(rule: ContinuousEffect) -> bool:
    return isinstance(rule, Modification) and all(change.what == "mark" for change in rule.changes)


grammar.add(
    "statement", "<team> <predicates>", lambda teams, template: _whoever_is_in(teams, template, None), preferred=True
)
grammar.add(
    "claim",
    "<duration> [,] <team> <predicates>",
    lambda during, teams, template: _whoever_is_in(teams, template, during),
)

# Skipping

grammar.table("skippable", {f"{phase} phase": phase for phase in ("mission", "organization", "battle")})
grammar.add("skippables", "<skippable>", lambda phase: (phase,))
grammar.add("skippables", "<skippable> and [their | your | the] <skippable>", lambda *both: both)
grammar.table("skippables", {"organization and battle phase": ("organization", "battle")})


def _skips(players: Filter, phases: tuple[str, ...]) -> Effect:
    return filled(in_order(*(mark(f"skips the {phase} phase") for phase in phases)), players)


grammar.add(
    "claim", "<player> [must] skip (your | their | the) <skippables> [(of | for) (this | that | the) turn]", _skips
)
grammar.add(
    "claim",
    "skip (<whose> | the | this turn) <skippables> [(of | for) (this | that | the) turn]",
    lambda players, phases: _skips(players or PLAYERS, phases),
)
grammar.add("claim", "(the | this turn) <skippables> [of this turn] is skipped", lambda phases: _skips(PLAYERS, phases))
grammar.add("claim", "there is no <skippables>", lambda phases: _skips(PLAYERS, phases))


def _owed(players: Filter, phases: tuple[str, ...]) -> Effect:
    return in_order(*(Owe(players, f"skipped {phase} phase") for phase in phases))


grammar.add(
    "action",
    "skip (<whose> next <skippables> | the <skippables> of <whose> next turn)",
    lambda one, early, late, other: _skipper(one or other, lambda players: _owed(players, early or late)),
)
grammar.add("action", "skip <whose> next turn", lambda players: _skipper(players, lambda who: Owe(who, "skipped turn")))


def _skipper(players: Filter, owed: Callable[[Filter], Effect]) -> Effect:
    return owed(ACTOR if players == It("their") else players)


# Extra turns and phases

grammar.add(
    "action",
    "(take | have | get | gain) <one_more> turn [after this [1 | turn]] (except [for] | without | with no) [a | the "
    "| its] <skippables>",
    lambda _, phases: in_order(Owe(all_of(ACTOR, TURN_PLAYER), EXTRA_TURN), _owed(all_of(ACTOR, TURN_PLAYER), phases)),
)
grammar.table("the_extra_turn", {"(that | the) (additional | extra) turn": ADDITIONAL_TURN})
grammar.same("duration", "(during | in | for) <the_extra_turn>")
grammar.add(
    "extra_moment",
    "at the {beginning | start | end} of <the_extra_turn>",
    lambda edge, _: Event((f"{'ends' if edge == 'end' else 'starts'} a turn",), PLAYERS),
)
grammar.add("clause", "<clause> <extra_moment>", lambda effect, event: Delayed(event, effect, ADDITIONAL_TURN))
grammar.add("effect", "<extra_moment> [,] <effect>", lambda event, effect: Delayed(event, effect, ADDITIONAL_TURN))
grammar.table(
    "after_battle_phase",
    {"after (this [turn] | the [first | current]) battle phase [end] [[of | during] this turn]": True},
)


def _adds_a_battle_phase(effect: Effect) -> Effect | None:
    return effect if any(isinstance(node, Owe) and node.what == EXTRA_BATTLE_PHASE for node in walk(effect)) else None


grammar.add("effect", "<after_battle_phase> [,] <effect>", lambda _, effect: _adds_a_battle_phase(effect))
grammar.add("clause", "<clause> <after_battle_phase>", lambda effect, _: _adds_a_battle_phase(effect))
grammar.table(
    "action",
    {"(repeat | perform) the battle phase [again | once more]": Owe(all_of(PLAYERS, TURN_PLAYER), EXTRA_BATTLE_PHASE)},
)
