"""Venturing, completing dungeons and the initiative, wherever text speaks of them."""

from ......model.conditions import Condition, Exists, Negation
from ......model.filters import Belonging, Candidate, Tagged, You, all_of, any_of
from .....common.parser import Tokens
from ....events.players.dungeons import TakeInitiative, Venture
from ....state.abilities.dungeons import TYPE_DUNGEON, DungeonsCompleted, HasCompleted, WithTheInitiative
from ....state.abilities.replacements import Exemption, Retrigger
from ....state.objects.queries import SomePlayer
from ...grammar import GRAMMAR
from ...sentences import spell_out
from ..verbs.instructions import action
from .events import Involved

action("venture* into the dungeon", Venture)
action("venture* into {undercity}", Venture)  # 205.3p
action("take* the initiative", TakeInitiative)
GRAMMAR.table(
    "player_act",
    {
        "(venture | ventures) into the dungeon": ("venture",),
        "(complete | completes) a dungeon": ("complete",),
        "(take | takes) the initiative": ("initiative",),
    },
)
GRAMMAR.table("statement", {"you've completed a dungeon": HasCompleted()})
GRAMMAR.add("predicate", "(have | has) the initiative", lambda: lambda who: Exists(all_of(who, WithTheInitiative())))
GRAMMAR.table("one_involved", {"the player who has the initiative": Involved(WithTheInitiative(), ("player",))})


@GRAMMAR.rule("statement", "you haven't completed <some_words>")
def _has_not_completed(name: Tokens) -> Condition | None:
    if name == ("a", "dungeon"):
        return Negation(HasCompleted())
    return Negation(HasCompleted(spell_out(name))) if {",", "and", "or", "turn", "dungeon"}.isdisjoint(name) else None


GRAMMAR.add(
    "standing_rule",
    "<players> can't venture into the dungeon more than once each turn",
    lambda players: (Exemption("second_venture", players),),
)
GRAMMAR.table(
    "standing_rule",
    {
        "room abilities of dungeons you own trigger an additional time": (
            Retrigger(all_of(Tagged(TYPE_DUNGEON), Belonging("owner", You()))),
        )
    },
)


GRAMMAR.add("countable", "differently named (dungeon | dungeons) you've completed", DungeonsCompleted)
GRAMMAR.add(
    "statement",
    "you or (a | an) <described> <predicate>",
    lambda kind, said: SomePlayer(any_of(You(), kind.filter), said(Candidate())) if kind.zone == "player" else None,
)
