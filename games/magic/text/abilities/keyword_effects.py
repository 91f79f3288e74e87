"""What the triggered abilities of keywords do, where that takes more than one plain sentence."""

import re
from collections.abc import Callable
from itertools import permutations

from .....model.abilities import Mode, Script
from .....model.amounts import ONE, ZERO, Amount, BoundNumber, ChosenX, Count, Number, Stat, TimesPaid
from .....model.conditions import Compare, Condition, Conjunction, Disjunction, Exists, Where
from .....model.effects import Conditional, Effect, InOrder, UnreadEffect
from .....model.errors import NotUnderstoodError
from .....model.filters import (
    Belonging,
    Bound,
    Candidate,
    Filter,
    Named,
    Not,
    Opponents,
    Tagged,
    Target,
    This,
    You,
    all_of,
)
from ...costs.optional_payments import MayPay
from ...effects.cards import Reveal
from ...effects.designations import Announce
from ...effects.execution import MagicExecution
from ...effects.flow import ByPlayers, Either, Happened, May, Repeat, Unless
from ...effects.moving import PutInLibrary
from ...effects.permanents import Modify
from ...effects.selections import POOL, REST, Some, Top
from ...effects.stack import Copy, Counter
from ...effects.verbs import Verb
from ...events import actions
from ...events.execution import update
from ...events.libraries import choose_order
from ...events.triggers.triggering import emit, has_listeners
from ...language.abilities import Keyword, Spell, Triggered
from ...language.compiled import read_abilities
from ...language.nouns import BATTLEFIELD
from ...language.tags import COUNTER_DEFENSE, COUNTER_PLUS_ONE, STATE_PAIRED, TYPE_CREATURE, TYPE_LAND, ZONE_STACK
from ...language.tokens import plain
from ...plays.during_resolution import CastNow, cast_during
from ...state.abilities.cast_conditions import CastWith
from ...state.abilities.copying import copiable
from ...state.abilities.modifications import Grant
from ...state.abilities.trigger_conditions import EARLIER_SPELLS, OTHER, SUBJECT, GameEvent, OnEvent
from ...state.objects.board import board_of
from ...state.objects.queries import Fits, Sharing
from ...state.objects.receipts import ManaSpent
from ...state.schema.keys import PAIRED_WITH
from ..grammar import GRAMMAR
from .combat_keywords import COMBAT_MEANINGS
from .upkeep_keywords import UPKEEP_MEANINGS

Meaning = tuple[Script, Condition | None]


class _ComeBack(Effect, frozen=True):
    """Persist and undying."""

    counter: str

    def perform(self, run: MagicExecution) -> None:
        actions.enter(run, run.affected(This()) & run.zone("graveyard"), counters={self.counter: 1})

    def __str__(self) -> str:
        return f"return this card to the battlefield with a {self.counter} counter"


class _Exploit(Effect, frozen=True):
    def perform(self, run: MagicExecution) -> None:
        creatures = run.having(TYPE_CREATURE, run.zone_of(run.controller, "battlefield"))
        victim = run.choose_objects(run.controller, "sacrifice", "Choose a creature to exploit", creatures, 0, 1)
        if victim and run.affected(This()) and has_listeners(board_of(run), "exploit"):
            emit(run, [GameEvent("exploit", run.source, run.controller, victim.bit_length() - 1)])
        actions.sacrifice(run, victim)

    def __str__(self) -> str:
        return "may sacrifice a creature"


class _Extort(Effect, frozen=True):
    def perform(self, run: MagicExecution) -> None:
        lost = sum(actions.lose_life(run, player, 1) for player in run.in_turn_order(Opponents().find(run)))
        actions.gain_life(run, run.controller, lost)

    def __str__(self) -> str:
        return "drain 1 life from each opponent"


class _Graft(Effect, frozen=True):
    receiver: Filter

    def perform(self, run: MagicExecution) -> None:
        receiver = run.affected(self.receiver) & run.zone("battlefield")
        if receiver and actions.remove_counters(run, run.affected(This()), "+1/+1", 1):
            actions.add_counters(run, receiver, "+1/+1", 1)

    def __str__(self) -> str:
        return "move a +1/+1 counter from this card to the creature that entered"


class _Cascade(Effect, frozen=True):
    def perform(self, run: MagicExecution) -> None:
        limit, exiled, found = run.value("mana_value", run.source), 0, 0
        for card in run.library(run.controller):
            exiled |= actions.move(run, 1 << card, "exile")
            if not run.having(TYPE_LAND, 1 << card) and run.value("mana_value", card) < limit:
                found = 1 << card
                break
        if found:
            cheaper = Where(Compare(Stat("mana_value", Candidate()), "<", Number(limit)))
            cast_during(run, found, run.controller, free=True, optional=True, spells=cheaper)
        order = choose_order(run, run.controller, exiled & run.zone("exile"), "shuffle")
        for card in order:
            actions.move(run, 1 << card, "library", bottom=True)

    def __str__(self) -> str:
        return "exile cards up to a cheaper spell, may cast it free, and put the rest under the library"


class _Madness(Effect, frozen=True):
    def perform(self, run: MagicExecution) -> None:
        card = run.affected(This()) & run.zone("exile")
        if card and not cast_during(run, card, run.player("owner", run.source), False, True, "madness"):
            actions.move(run, card, "graveyard")

    def __str__(self) -> str:
        return "may cast this card for its madness cost, or else put it into the graveyard"


class _Miracle(Effect, frozen=True):
    def perform(self, run: MagicExecution) -> None:
        if card := run.affected(This()) & run.zone("hand"):
            cast_during(run, card, run.controller, False, True, "miracle")

    def __str__(self) -> str:
        return "may cast this card for its miracle cost"


_UNPAIRED = all_of(BATTLEFIELD, Tagged(TYPE_CREATURE), Belonging("controller", You()), Not(Tagged(STATE_PAIRED)))


class _Pair(Verb, frozen=True):
    """702.95a. Its partner is what has entered, or any if it has itself entered."""

    entered: Filter

    def _partners(self, run: MagicExecution) -> int:
        free, own, entered = _UNPAIRED.find(run), run.affected(This()), run.affected(self.entered)
        return (free if entered == own else free & entered) & ~own if own & free else 0

    def possible(self, run: MagicExecution) -> bool:
        return bool(self._partners(run))

    def perform(self, run: MagicExecution) -> None:
        partner = run.choose_objects(run.controller, "choose", "Choose its partner", self._partners(run), 1, 1)
        for one, other in permutations((run.source, partner.bit_length() - 1)):
            update(run, one, {PAIRED_WITH: run.position.roster.ids[other]})
        run.report("paired", f"pairs {run.labels(partner | 1 << run.source)}")

    def __str__(self) -> str:
        return "pair this card with an unpaired creature"


class _Demonstrate(Verb, frozen=True):
    def perform(self, run: MagicExecution) -> None:
        copying = _copies(ONE)
        copying.perform(run)
        ByPlayers(Some(Opponents()), copying).perform(run)

    def __str__(self) -> str:
        return "copy this spell, and have an opponent copy it too"


class _Defeat(Effect, frozen=True):
    def perform(self, run: MagicExecution) -> None:
        if card := actions.move(run, run.affected(This()) & run.zone("battlefield"), "exile"):
            cast_during(run, card, run.controller, False, True, "transformed")

    def __str__(self) -> str:
        return "exile this card, then may cast it transformed at no mana cost"


DEFEAT = Triggered(  # of a Siege (310.11b)
    OnEvent("remove_counters", This(), needs=(COUNTER_DEFENSE, "last")), Script(Mode(effect=_Defeat())), text="Defeated"
)


class _Lend(Effect, frozen=True):
    """Backup grants the abilities that are printed below it (702.165a)."""

    def perform(self, run: MagicExecution) -> None:
        card, showing = copiable(run, run.source)
        face = card.faces[showing]
        lines = [plain(line) for line in face.text.split("\n")]
        below = max((number for number, line in enumerate(lines, 1) if "backup" in line.lower()[:7]), default=0)
        if not below or face.name.partition(",")[0] in "".join(lines[below:]):
            raise NotUnderstoodError("the abilities that backup grants")
        texts = [line for line in re.split(r"\n(?!•)", "\n".join(lines[below:])) if line]
        Modify(Target(0), (Grant(tuple(texts)),), "end_of_turn").perform(run)

    def __str__(self) -> str:
        return "it gains the abilities printed below until end of turn"


def _read(text: str) -> Script:
    (spell,) = read_abilities(text, type_line="Instant")
    assert isinstance(spell, Spell)
    return spell.script


def _do(text: str) -> Effect:
    return _read(text).main.effect


def _plain(effect: Effect, condition: Condition | None = None) -> Meaning:
    return Script(Mode(effect=effect)), condition


def _copies(times: Amount) -> Effect:
    return Copy(This(), times, new_targets=True)


def _if_paid(name: str, effect: Effect) -> Meaning:
    return _plain(effect, Compare(TimesPaid(name), ">", ZERO))


def _coming_back(counter: str) -> Meaning:
    return _plain(_ComeBack(counter), Compare(Stat(f"counter:{counter}", This()), "=", ZERO))


def _ward(keyword: Keyword) -> Meaning:
    intruder = Bound(OTHER)
    present = Exists(all_of(Tagged(ZONE_STACK), intruder))
    countered = Unless(Counter(intruder), Named("controller", intruder), MayPay(keyword.cost))
    return _plain(Conditional(present, countered))


def _evolve(_: Keyword) -> Meaning:
    bigger = [Compare(Stat(size, Bound(SUBJECT)), ">", Stat(size, This())) for size in ("power", "toughness")]
    return _plain(InOrder((_do("Put a +1/+1 counter on ~."), Announce("evolve", This()))), Disjunction(tuple(bigger)))


def _increment(_: Keyword) -> Meaning:
    dearer = [Compare(ManaSpent(Bound(SUBJECT)), ">", Stat(size, This())) for size in ("power", "toughness")]
    return _plain(_do("Put a +1/+1 counter on ~."), Disjunction(tuple(dearer)))


def _backup(keyword: Keyword) -> Meaning:
    script = _read(f"Put {keyword.number} +1/+1 counter{'s' * (keyword.number != 1)} on target creature.")
    lent = Conditional(Exists(all_of(Target(0), Not(This()))), _Lend())
    return Script(Mode(script.main.slots, InOrder((script.main.effect, lent)))), None


def _soulbond(_: Keyword) -> Meaning:
    free = [Fits(each, _UNPAIRED) for each in (This(), Bound(SUBJECT))]
    return _plain(May(_Pair(Bound(SUBJECT))), Conjunction((*free, Compare(Count(_UNPAIRED), ">", ONE))))


def _ripple(keyword: Keyword) -> Meaning:
    shown = Reveal(Top(You(), Number(keyword.number or 0)))
    namesakes = CastNow(all_of(POOL, Sharing("names", This())), free=True)
    return _plain(May(InOrder((shown, namesakes, PutInLibrary(REST, "bottom")))))


def _fabricate(keyword: Keyword) -> Meaning:
    times = Number(keyword.number or 0)
    plural = "s" * (keyword.number != 1)
    counters = _do(f"Put {times} +1/+1 counter{plural} on ~.")
    servos = _do(f"Create {times} 1/1 colorless Servo artifact creature token{plural}.")
    return _plain(Conditional(Exists(all_of(BATTLEFIELD, This())), Either((counters, servos)), servos))


_MEANINGS: dict[str, Callable[[Keyword], Meaning]] = {
    "ward": _ward,
    "evolve": _evolve,
    "increment": _increment,
    "backup": _backup,
    "soulbond": _soulbond,
    "ravenous": lambda _: _plain(_do("Draw a card."), Compare(ChosenX(), ">=", Number(5))),
    "fabricate": _fabricate,
    "persist": lambda _: _coming_back("-1/-1"),
    "undying": lambda _: _coming_back("+1/+1"),
    "exploit": lambda _: _plain(_Exploit()),
    "extort": lambda _: _plain(
        InOrder((MayPay(GRAMMAR.parse("cost", ("{w/b}",))), Conditional(Happened(), _Extort())))
    ),
    "graft": lambda _: _plain(May(_Graft(Bound(SUBJECT))), Compare(Stat(COUNTER_PLUS_ONE, This()), ">", ZERO)),
    "modular": lambda _: (
        _read(
            "You may put X +1/+1 counters on target artifact creature, where X is the number of +1/+1 counters on ~."
        ),
        None,
    ),
    "cascade": lambda _: _plain(_Cascade()),
    "madness": lambda _: _plain(_Madness()),
    "storm": lambda _: _plain(_copies(BoundNumber(EARLIER_SPELLS))),
    "replicate": lambda _: _if_paid("replicate", _copies(TimesPaid("replicate"))),
    "casualty": lambda _: _if_paid("casualty", _copies(ONE)),
    "conspire": lambda _: _if_paid("conspire", _copies(ONE)),
    "evoke": lambda _: _plain(_do("~'s controller sacrifices ~."), CastWith("evoke")),
    "miracle": lambda _: _plain(_Miracle()),
    "demonstrate": lambda _: _plain(May(_Demonstrate())),
    "ripple": _ripple,
    "offspring": lambda _: _if_paid("offspring", _do("Create a token that's a copy of ~, except it's 1/1.")),
    "squad": lambda _: _if_paid("squad", Repeat(_do("Create a token that's a copy of ~."), TimesPaid("squad"))),
}


def spell_out(keyword: Keyword) -> Meaning:
    """Return the script and the intervening "if" of a keyword's triggered ability."""
    if keyword.name in UPKEEP_MEANINGS:
        return _plain(*UPKEEP_MEANINGS[keyword.name](keyword))
    meaning = _MEANINGS.get(keyword.name) or COMBAT_MEANINGS.get(keyword.name)
    return _plain(UnreadEffect(keyword.text)) if meaning is None else meaning(keyword)
