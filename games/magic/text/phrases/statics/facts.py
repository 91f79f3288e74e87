"""Qualities, amounts and conditions that static abilities, costs and triggers ask for."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Arithmetic, Count, Number, Stat
from ......model.conditions import Compare, Condition, Conjunction, Disjunction, Exists, Negation, Where
from ......model.filters import (
    Belonging,
    Bound,
    Candidate,
    Filter,
    Named,
    Not,
    Opponents,
    Tagged,
    This,
    You,
    all_of,
    any_of,
)
from ....events.linked_exile import ExiledWithThis
from ....language.nouns import BATTLEFIELD, CARDS, PLAYERS, Pronoun
from ....language.tags import STATE_COMMANDER, STATE_LOST, SUBTYPE_AURA, TYPE_CREATURE, ZONE_EXILE, ZONE_GRAVEYARD
from ....language.vocabulary import CREATURE_TYPES
from ....state.abilities.cast_conditions import CastFrom
from ....state.abilities.combat_rules import ATTACK, CombatStatic, Forbidden
from ....state.abilities.play_limits import CastLimit, OnlyIf
from ....state.abilities.trigger_conditions import OTHER, OnEvent
from ....state.abilities.watching import Concerned, Underwent, Watched
from ....state.facts.of_objects import Above, Convokers, Devoured, Doors, Goaded, Marked, WithActivated, WithNamesake
from ....state.facts.of_players import AttackedYouLastTurn, InExtraTurn, TurnsTaken, UnspentMana
from ....state.objects.chosen_words import WasChosen
from ....state.objects.history import ENTERED
from ....state.objects.measures import Greatest, ManaSymbols, Variety
from ....state.objects.queries import ActivePlayer, Fits, Linked, Sharing, WithoutAbilities
from ....state.schema.keys import ATTACKED_LAST_TURN, EXILED_BY, HAS_DEALT_DAMAGE
from ...grammar import GRAMMAR
from ..nouns.conditions import Counted
from ..nouns.descriptions import zone_of
from ..nouns.keywords import read_as
from ..nouns.qualities import Comparison

_YOUR_TURN = Fits(You(), ActivePlayer())
_AURAS = all_of(BATTLEFIELD, Tagged(SUBTYPE_AURA))
_YOUR_COMMANDERS = all_of(Tagged(STATE_COMMANDER), Belonging("owner", You()))


def _feature(pattern: str, feature: Filter) -> None:
    GRAMMAR.table("feature", {pattern: feature})


# Abilities, names and marks
_feature("a mana ability | mana abilities", WithActivated("mana"))
_feature("an activated ability that isn't a mana ability", WithActivated("non-mana"))
_feature("activated abilities that aren't mana abilities", WithActivated("non-mana"))
GRAMMAR.terminal("tap_symbol", {"{t}": True}.get)
GRAMMAR.add("feature", "an activated ability with <tap_symbol> in its cost", lambda _: WithActivated("tapping"))
GRAMMAR.add("feature", "the same name as one of <objects>", lambda others: Sharing("names", others))
GRAMMAR.add("namesakes", "another <described>", lambda kind: kind.filter)
GRAMMAR.add("namesakes", "<namesakes> or (a | an) <description>", lambda some, kind: any_of(some, kind.filter))
# Here "another" is other than what the words are said of, which in a search it would not be.
GRAMMAR.add(
    "statement",
    "<here> it doesn't have the same name as <namesakes>",
    lambda place, others: Fits(Pronoun(place), Not(WithNamesake(others))),
)
GRAMMAR.table("adjective", {"goaded": Goaded()})
GRAMMAR.add(
    "described",
    "foretold <core> you own in exile",
    lambda cards: replace(
        cards.narrowed(all_of(Marked(EXILED_BY, "foretell", "that was foretold"), Belonging("owner", You()))),
        zone="exile",
        place=Tagged(ZONE_EXILE),
    ),
)
GRAMMAR.add(
    "feature",
    "<how_much> <color> mana symbols in its mana cost",
    lambda how, color: Where(Compare(ManaSymbols(color, Candidate()), *how)),
)
GRAMMAR.terminal("phyrexian_symbol", {"{h}": "P"}.get)
GRAMMAR.add(
    "feature",
    "<phyrexian_symbol> in its mana cost",
    lambda letter: Where(Compare(ManaSymbols(letter, Candidate()), ">", ZERO)),
)


def _enchanted_by(how: Comparison) -> Filter:
    return Where(Compare(Count(all_of(_AURAS, Linked("attached_to", Candidate()))), *how))


GRAMMAR.add("state", "enchanted by <how_much> (aura | auras)", _enchanted_by, fallback=True)
GRAMMAR.table("relation", {"different from": "!="})
GRAMMAR.add(
    "statement",
    "<whose> <statistic> is {even | odd}",
    lambda whose, what, parity: Fits(whose, read_as("feature", (parity, *what.split("_")))),
)
GRAMMAR.add(
    "statement",
    "(a | an) <core> is exiled with (~ | it)",
    lambda kind: Exists(all_of(Tagged(ZONE_EXILE), ExiledWithThis(), kind.anywhere)) if kind.place == CARDS else None,
)
GRAMMAR.add(
    "statement",
    "<dealer> dealt damage to <object> this turn",
    lambda dealer, hurt: (
        Fits(hurt, Linked("damaged_by", dealer)) if dealer == This() and isinstance(hurt, Pronoun) else None
    ),
    fallback=True,
)
GRAMMAR.add(
    "statement",
    "<object> (hasn't | has not) dealt damage yet",
    lambda it: Fits(it, Not(Tagged(f"state:{HAS_DEALT_DAMAGE}"))),
)
GRAMMAR.table("statement", {"~ was cast this turn": Conjunction((Fits(This(), ENTERED), CastFrom()))})
GRAMMAR.add(
    "predicate",
    "(control | controls) (a | an) <description> of each color",
    lambda kind: (
        lambda who: Compare(Variety("colors", all_of(kind.filter, Belonging("controller", who))), "=", Number(5))
    ),
)

# The order of a graveyard
_BURIED = all_of(Tagged(ZONE_GRAVEYARD), Belonging("owner", You()))


def _above(counted: Counted, directly: str | None) -> Condition | None:
    how, kind = counted
    return Compare(Count(all_of(Above(bool(directly)), kind.anywhere)), *how) if kind.place == CARDS else None


GRAMMAR.add("statement", "~ is in your graveyard with <counted> [{directly}] above it", _above)
GRAMMAR.add("statement", "<counted> (is | are) [{directly}] above ~", _above)
GRAMMAR.add(
    "statement",
    "~ is the only <core> in your graveyard",
    lambda kind: Conjunction(
        (Fits(This(), all_of(_BURIED, kind.anywhere)), Compare(Count(all_of(_BURIED, CARDS, kind.anywhere)), "=", ONE))
    ),
)

# Amounts
GRAMMAR.add("countable", "unspent [<mana_type>] mana you have", lambda letter: UnspentMana(letter or ""))
GRAMMAR.add("measure", "the amount of unspent [<mana_type>] mana you have", lambda letter: UnspentMana(letter or ""))
GRAMMAR.add("statement", "you have <how_much> unspent mana", lambda how: Compare(UnspentMana(), *how))
GRAMMAR.add("countable", "unlocked (door | doors) among <object>", Doors)
GRAMMAR.add("countable", "different names among unlocked doors of <object>", lambda rooms: Doors(rooms, names=True))
_LOSERS = Count(Tagged(STATE_LOST))
GRAMMAR.table("countable", {"(player who has | players who have) lost the game": _LOSERS})
GRAMMAR.add("statement", "<how_much> players have lost the game", lambda how: Compare(_LOSERS, *how))
GRAMMAR.table("countable", {"(creature | creatures) (it | ~) devoured": Devoured()})
GRAMMAR.table("statement", {"(it | ~) devoured a creature": Compare(Devoured(), ">=", ONE)})
GRAMMAR.table(
    "countable", {"counter among players and permanents": Stat("counter_total", any_of(PLAYERS, BATTLEFIELD))}
)
GRAMMAR.add("countable", "of <whose> creature types", lambda whose: Variety("creature_types", whose))
GRAMMAR.add(
    "for_each",
    "<countable> , to a maximum of <count>",
    lambda amount, most: Arithmetic("least", (amount, Number(most))),
)
GRAMMAR.add(
    "measure", "the greatest <statistic> among your commanders", lambda what: Stat(what, _YOUR_COMMANDERS, "greatest")
)
GRAMMAR.table(
    "countable",
    {
        "cards in the hand of the opponent with the most cards in hand": Greatest(
            all_of(PLAYERS, Opponents()), Count(zone_of(Candidate(), "hand")[1])
        )
    },
)
GRAMMAR.add(
    "described",
    "<core> total in all graveyards",
    lambda cards: (
        replace(cards, zone="graveyard", place=Tagged(ZONE_GRAVEYARD), bare=False) if cards.place == CARDS else None
    ),
)
_TWO_COLORS = [
    all_of(Tagged(f"color:{color}"), Where(Disjunction((WasChosen("color", color), WasChosen("second_color", color)))))
    for color in "WUBRG"
]
GRAMMAR.table("kind", {"at least one of the chosen colors": any_of(*_TWO_COLORS)})

# Earlier turns
_EARLY = Conjunction((_YOUR_TURN, Compare(TurnsTaken(), "<=", Number(3))))
GRAMMAR.table("statement", {"it's your first , second , or third turn of the game": _EARLY})
GRAMMAR.table(
    "static",
    {
        "you can't cast ~ during your first , second , or third turns of the game": (
            CastLimit((OnlyIf(Negation(_EARLY)),), zones=()),
        )
    },
)
GRAMMAR.table(
    "last_turn_of",
    {
        "your last turn": Linked(ATTACKED_LAST_TURN, You()),
        "(its | their) controller 's last turn": Where(
            Exists(all_of(Named("controller", Candidate()), Named(ATTACKED_LAST_TURN, Candidate())))
        ),
    },
)
GRAMMAR.add("statement", "<object> attacked during <last_turn_of>", Fits)
GRAMMAR.add("quality", "that attacked during <last_turn_of>", lambda attacked: attacked)
GRAMMAR.add(
    "predicate", "attacked you during their last turn", lambda: lambda who: Exists(all_of(who, AttackedYouLastTurn()))
)
_ALREADY_ATTACKED = Underwent(
    Watched(OnEvent("attack", This(), other=Concerned()), "was attacked by it"), "this card attacked"
)
GRAMMAR.table("attacked", {"players who attacked you during their last turn": AttackedYouLastTurn()})
GRAMMAR.table("attacked", {"you or (permanents | a permanent) you control": Belonging("controller", You())})
GRAMMAR.add(
    "static",
    "~ can't attack a player it has already attacked this turn",
    lambda: (CombatStatic(This(), (Forbidden(ATTACK, all_of(PLAYERS, _ALREADY_ATTACKED)),)),),
)


GRAMMAR.add(
    "source_quality",
    "creatures of <noun>",
    lambda kind: all_of(Tagged(TYPE_CREATURE), kind.filter) if kind.noun in CREATURE_TYPES else None,
)


GRAMMAR.table("quality", {"that convoked (it | ~)": Convokers()})
GRAMMAR.table("object", {"the exploited creature": Bound(OTHER)})


GRAMMAR.table("feature", {"abilities": Not(WithoutAbilities())})
GRAMMAR.table("combat_rules", {"can't attack during extra turns": (Forbidden(ATTACK, unless=Negation(InExtraTurn())),)})
