"""Trigger conditions at the beginning of a step, and at the change of day and night."""

from ......model.abilities import Mode, Script
from ......model.conditions import Condition, Conjunction, Negation
from ......model.filters import Named, Opponents, Tagged, This, You
from ....effects.designations import Designate
from ....language.abilities import Triggered
from ....language.tags import STATE_SOLVED
from ....state.abilities.trigger_conditions import AtStep, OnEvent
from ....state.objects.designations import TheMonarch
from ....state.objects.queries import Chosen, Fits
from ...grammar import GRAMMAR

GRAMMAR.table(
    "step_begun",
    {
        "upkeep | upkeeps": ("upkeep",),
        "draw (step | steps)": ("draw",),
        "(first | precombat) main (phase | phases)": ("main1",),
        "second main phase": ("second_main",),
        "postcombat main (phase | phases)": ("main2",),
        "main phases": ("main1", "main2"),
        "combat": ("begin_combat",),
        "end (step | steps)": ("end",),
    },
)
GRAMMAR.table(
    "turn_of",
    {
        "[each of] your": (You(),),
        "each | the | each player 's": (None,),
        "each (opponent | other player) 's": (Opponents(),),
        "the chosen player 's": (Chosen("player"),),
        "[each of] enchanted (player | opponent) 's": (Named("attached_to", This()),),
        "the monarch 's": (TheMonarch(),),
    },
)

GRAMMAR.add("trigger", "at the beginning of <turn_of> <step_begun>", lambda whose, steps: AtStep(steps, *whose))
GRAMMAR.add("trigger", "at the beginning of combat on <turn_of> turn", lambda whose: AtStep(("begin_combat",), *whose))
GRAMMAR.add(
    "trigger", "at [the] end of combat [on <turn_of> turn]", lambda whose: AtStep(("end_combat",), *whose or ())
)
GRAMMAR.add("trigger", "at the beginning of the <step_begun> of <player>", AtStep)

GRAMMAR.table("event", {"day becomes night or night becomes day": OnEvent("day_or_night")})


@GRAMMAR.rule("static", "to solve — <condition>")
def _to_solve(condition: Condition) -> tuple[Triggered]:
    """719.3a."""
    unsolved = Negation(Fits(This(), Tagged(STATE_SOLVED)))
    solve = Script(Mode(effect=Designate(This(), "solved")))
    return (Triggered(AtStep(("end",), You()), solve, Conjunction((condition, unsolved))),)
