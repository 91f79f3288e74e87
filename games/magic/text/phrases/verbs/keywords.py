"""Keyword actions (701), most of them made of other instructions."""

from ......model.abilities import Mode, Script
from ......model.amounts import ONE, ZERO, Amount, Number, Stat
from ......model.conditions import Compare, Exists, Negation, Where
from ......model.effects import NOTHING, Conditional, Effect
from ......model.expressions import walk
from ......model.filters import Belonging, Bound, Candidate, Filter, Not, Tagged, This, You, all_of, any_of
from ....effects.cards import Draw, Look, Reveal
from ....effects.counters import AddCounters, AdjustCounters, Proliferate
from ....effects.designations import Announce, Designate, Manifested
from ....effects.flow import ByPlayers, Either, Happened, May, Repeat
from ....effects.keyword_actions import Connive, Explore, Tempt
from ....effects.modifiers import Modifier
from ....effects.moving import Discard, Exile, Put, PutInLibrary, PutOntoBattlefield
from ....effects.permanents import ImposeRule, Modify
from ....effects.selections import PICKED, REST, Actor, Done, Some, Top
from ....effects.tokens import CreateCopies, CreateTokens, Design
from ....effects.verbs import in_order
from ....events.triggers.delayed import Delayed
from ....language.nouns import BATTLEFIELD, CARDS, Pronoun, Targeted
from ....language.tags import (
    STATE_MONSTROUS,
    STATE_TOKEN,
    SUBTYPE_ARMY,
    TYPE_CREATURE,
    TYPE_LAND,
    ZONE_EXILE,
    ZONE_SIDEBOARD,
)
from ....plays.during_resolution import CastNow
from ....state.abilities import trigger_conditions
from ....state.abilities.modifications import ChangeTypes, Grant, Restrict, SetBase
from ....state.abilities.trigger_conditions import OnEvent, any_event
from ....state.timeline.durations import WHILE
from ...grammar import GRAMMAR
from ..nouns.descriptions import SUSPENDED
from .instructions import SUBJECT, action, acts, predicate, product
from .tokens import PREDEFINED

_GROWTH = "+1/+1"
_OWN_CREATURES = all_of(BATTLEFIELD, Tagged(TYPE_CREATURE), Belonging("controller", Actor()))
_INVESTIGATE = in_order(CreateTokens(PREDEFINED["clue"]), Announce("investigate"))
_POPULATE = CreateCopies(Some(all_of(_OWN_CREATURES, Tagged(STATE_TOKEN))))
_MANIFEST_DREAD = in_order(
    Look(Top(Actor(), Number(2))),
    PutOntoBattlefield(Some(REST), face_down=True, manifested=True),
    Put(REST, "graveyard"),
    Manifested(),
)
_INCUBATOR = Design(
    ("artifact", "incubator"),
    texts=("{2}: Transform ~.",),
    back=Design(("artifact", "creature", "phyrexian"), size=(ZERO, ZERO)),
)


def _repeatable(words: str, effect: Effect) -> None:
    action(f"{words} [<times>]", lambda times: effect if times is None else Repeat(effect, times))
    action(f"{words} [<times>] for each <for_each>", lambda each, times: Repeat(effect, product(each or ONE, times)))


_repeatable("investigate*", _INVESTIGATE)
_repeatable("proliferate*", Proliferate())
_repeatable("populate*", _POPULATE)
_repeatable("manifest* dread", _MANIFEST_DREAD)
_LESSONS = all_of(Tagged(ZONE_SIDEBOARD), Belonging("owner", Actor()), Tagged("subtype:lesson"))
_LEARN = in_order(
    May(in_order(Discard(Some(CARDS)), Draw())),
    Conditional(Negation(Happened()), May(in_order(Reveal(Some(_LESSONS)), Put(PICKED, "hand")))),
)
action("learn*", lambda: _LEARN)
action("manifest* <pick>", lambda cards: PutOntoBattlefield(cards, face_down=True, manifested=True))
action(
    "incubate* <many> [<times>]",
    lambda amount, times: CreateTokens(_INCUBATOR, amount=times or ONE, counters=((_GROWTH, amount),)),
)
action("blight* <many>", lambda amount: AddCounters(Some(_OWN_CREATURES), "-1/-1", amount))
predicate("explore* [again]", lambda: Explore(SUBJECT))
predicate("explore* <times>", lambda times: Repeat(Explore(SUBJECT), times))
predicate("(is | are) no longer suspected", lambda: Designate(SUBJECT, "suspected", False))
GRAMMAR.add("effect", "<here> it's no longer suspected", lambda at: Designate(Pronoun(at), "suspected", False))
predicate("connive* [<many>]", lambda amount: Connive(SUBJECT, amount or ONE))


@acts("amass* <subtypes> <many>")
def _amass(subtype: str, amount: Amount) -> Effect:
    armies = all_of(_OWN_CREATURES, Tagged(SUBTYPE_ARMY))
    token = CreateTokens(Design(("creature", subtype, "army"), ("B",), (ZERO, ZERO)))
    return in_order(
        Conditional(Negation(Exists(armies)), token),
        AddCounters(Some(armies, nouns=("army", "creature")), _GROWTH, amount),
        Conditional(
            Exists(all_of(PICKED, Not(Tagged(f"subtype:{subtype}")))), Modify(PICKED, (ChangeTypes((subtype,)),))
        ),
    )


@acts("adapt* <many>")
def _adapt(amount: Amount) -> Effect:
    return Conditional(Compare(Stat(f"counter:{_GROWTH}", This()), "=", ZERO), AddCounters(This(), _GROWTH, amount))


@acts("monstrosity <many>")
def _monstrosity(amount: Amount) -> Effect:
    becoming = in_order(AddCounters(This(), _GROWTH, amount), Designate(This(), "monstrous"))
    return Conditional(Negation(Exists(all_of(This(), Tagged(STATE_MONSTROUS)))), becoming)


@acts("bolster* <many>")
def _bolster(amount: Amount) -> Effect:
    frailest = Where(Compare(Stat("toughness", Candidate()), "=", Stat("toughness", _OWN_CREATURES, "least")))
    return AddCounters(Some(all_of(_OWN_CREATURES, frailest), nouns=("creature",)), _GROWTH, amount)


def _endure(amount: Amount) -> Effect:
    spirit = CreateTokens(Design(("creature", "spirit"), ("W",), (amount, amount)))
    return Conditional(Compare(amount, ">", ZERO), Either((AddCounters(SUBJECT, _GROWTH, amount), spirit)))


predicate("endure* <many>", _endure)


@acts("suspect* <objects>")
def _suspect(objects: Filter) -> Effect:
    return in_order(
        Designate(objects, "suspected"),
        Modify(objects, (Grant(("menace",)), Restrict("can't block")), f"{WHILE}~ is suspected"),
    )


@acts("discover* <many>")
def _discover(amount: Amount) -> Effect:
    cheap = all_of(Not(Tagged(TYPE_LAND)), Where(Compare(Stat("mana_value", Candidate()), "<=", amount)))
    return in_order(
        Exile(Top(Actor(), ONE, cheap)),
        CastNow(PICKED, free=True, spells=cheap, by_actor=True),
        Conditional(Negation(Happened()), Put(PICKED, "hand")),
        PutInLibrary(REST, "bottom", at_random=True),
        Announce("discover"),
    )


@acts("detain* <objects>")
def _detain(objects: Filter) -> Effect:
    silenced = ImposeRule("~'s activated abilities can't be activated.", "your_next_turn", objects)
    return in_order(Modify(objects, (Restrict("can't attack or block"),), "your_next_turn"), silenced)


action("cloak* <pick>", lambda cards: PutOntoBattlefield(cards, face_down=True, manifested=True, disguised=True))


@acts("earthbend* <many> onto <object>")
def _earthbend(amount: Amount, land: Filter) -> Effect:
    animated = (ChangeTypes(("creature",)), SetBase(ZERO, ZERO), Grant(("haste",)))
    lost = any_event(*[OnEvent("leave", land, needs=(f"to:{zone}",)) for zone in ("graveyard", "exile")])
    back = PutOntoBattlefield(Bound(trigger_conditions.SUBJECT), You(), tapped=True)
    return in_order(
        Modify(land, animated),
        AddCounters(land, _GROWTH, amount),
        Delayed(lost, Script(Mode(effect=back))),
        Announce("earthbend"),
    )


GRAMMAR.add("effect", "the ring tempts you", Tempt)


@acts("airbend* <pick>")
def _airbend(objects: Filter) -> Effect:
    """701.65."""
    leave = Grant(("You may cast ~ from exile by paying {2} rather than paying its mana cost.",))
    return in_order(Exile(objects), Modify(all_of(Done("exiled"), CARDS), (leave,)), Announce("airbend"))


@GRAMMAR.rule("third", "faces a villainous choice — <effect> , or <effect>")
def _villainous_choice(*options: Effect) -> Effect | None:
    """The player chooses, but "you" are still the controller (701.55)."""
    if any(isinstance(node, Targeted | Modifier) for node in walk(options)):
        return None
    return Either(tuple([ByPlayers(You(), option) for option in options]))


_IN_TIME = any_of(
    all_of(BATTLEFIELD, Belonging("controller", Actor())),
    all_of(Tagged(ZONE_EXILE), Belonging("owner", Actor()), SUSPENDED),
)
_repeatable("time travel*", AdjustCounters(_IN_TIME, (0, 1, -1), "time"))  # 701.56a


# Outside a game of Planechase these do nothing (701.31a).
GRAMMAR.table("effect", {"[you may] planeswalk | chaos ensues": NOTHING})
