"""What the triggered abilities of combat keywords do (702)."""

from collections.abc import Callable

from msgspec.structs import replace

from .....model.abilities import Mode, Script
from .....model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Number, Stat
from .....model.conditions import Condition, Exists, Negation
from .....model.context import Context
from .....model.effects import Conditional, Effect, InOrder, UnreadEffect
from .....model.filters import Bound, Filter, Tagged, Target, This, all_of
from .....solver.contract.execution import Listed
from ...effects.execution import MagicExecution
from ...effects.flow import May
from ...effects.moving import Exile
from ...effects.permanents import Modify, Untap
from ...effects.tokens import CreateCopies
from ...events import actions
from ...events.execution import update
from ...events.triggers.delayed import Postponed
from ...events.triggers.triggering import emit
from ...language.abilities import Keyword, Triggered
from ...language.compiled import read_abilities
from ...language.nouns import BATTLEFIELD
from ...language.tags import TYPE_PLANESWALKER
from ...state.abilities.modifications import Boost, Restrict
from ...state.abilities.trigger_conditions import OTHER, GameEvent
from ...state.objects import combatants
from ...state.objects.queries import DefendingPlayer, Linked
from ...state.schema.keys import FACE, PLAYERS_ATTACKED, RENOWNED

Meaning = tuple[Script, Condition | None]

_MOST_MANA = 100
_COPIES = Bound("the copies")
_EXILE_THEM = Conditional(Exists(_COPIES), Postponed(Exile(_COPIES), "at end of combat"))


class _OpponentsAttacked(Amount, frozen=True):
    def evaluate(self, context: Context) -> int:
        return len(context.board.state.get(PLAYERS_ATTACKED, ()))

    def __str__(self) -> str:
        return "the number of opponents you attacked this combat"


class _Announce(Effect, frozen=True):
    """Tell listeners that the source has done what a keyword says, if it is still there."""

    kind: str
    other: Filter | None = None

    def perform(self, run: MagicExecution) -> None:
        if run.affected(This()) & run.zone("battlefield"):
            other = -1 if self.other is None else self.other.find(run).bit_length() - 1
            if self.kind == "renowned":
                update(run, run.source, {RENOWNED: True})
            emit(run, [GameEvent(self.kind, run.source, run.controller, other)])

    def __str__(self) -> str:
        return f"this card counts as having done so ({self.kind})"


class _Myriad(Effect, frozen=True):
    def perform(self, run: MagicExecution) -> None:
        board, made = run.board, 0
        others = combatants.opponents(board, run.entry.controller) & ~DefendingPlayer().find(run)
        for player in run.in_turn_order(others):
            name = board.roster.ids[player]
            walkers = board.roster.names(board.having(TYPE_PLANESWALKER, combatants.controlled_by(board, name)))
            prompt = f"Choose what a copy attacks on {name}'s side, if anything"
            if id := run.choose(run.controller, "defender", prompt, Listed((name, *walkers, None))):
                keys = combatants.attacking_keys(run.board, run.position.roster.index[id])
                for card, face in CreateCopies(This()).cards(run):
                    keys = keys.merged({FACE: face and card.faces[face].name})
                    made |= actions.create_tokens(run, card, run.controller, 1, tapped=True, state=keys)
        run.bound[_COPIES.name] = made

    def __str__(self) -> str:
        return "for each other opponent, may create a copy of this card attacking them"


def _read(instructions: str) -> Script:
    (ability,) = read_abilities(f"Whenever ~ attacks, {instructions}.")
    assert isinstance(ability, Triggered)
    return ability.script


def _counters(number: int | None) -> Script:
    return _read(f"put {number} +1/+1 counters on ~")


def _then(script: Script, effect: Effect) -> Script:
    return replace(script, main=replace(script.main, effect=InOrder((script.main.effect, effect))))


def _grows(power: Amount, toughness: Amount) -> Meaning:
    return Script(Mode(effect=Modify(This(), (Boost(power, toughness),), "end_of_turn"))), None


def _rampage(keyword: Keyword) -> Meaning:
    beyond = Arithmetic("difference", (Count(all_of(BATTLEFIELD, Linked("blocking", This()))), ONE))
    bonus = Arithmetic("product", (Number(keyword.number or 0), Arithmetic("greatest", (beyond, ZERO))))
    return _grows(bonus, bonus)


def _renown(keyword: Keyword) -> Meaning:
    unknown = Negation(Exists(all_of(This(), Tagged("state:renowned"))))
    return _then(_counters(keyword.number), _Announce("renowned")), unknown


def _mentor(_: Keyword) -> Meaning:
    script = _read("put a +1/+1 counter on target attacking creature with lesser power")
    return _then(script, _Announce("mentor", Target(0))), None


def _provoke(_: Keyword) -> Meaning:
    slots = _read("untap target creature defending player controls").main.slots
    duty = Modify(Target(0), (Restrict("blocks ~ if able"),), "end_of_combat")
    return Script(Mode(slots, May(InOrder((Untap(Target(0)), duty))))), None


def _firebending(keyword: Keyword) -> Meaning:
    mana = "{R}" * min(keyword.number or 0, _MOST_MANA)
    if not 0 < (keyword.number or 0) <= _MOST_MANA:
        return Script(Mode(effect=UnreadEffect(keyword.text))), None
    return _read(f"add {mana}. Until end of combat, you don't lose this mana as steps end"), None


COMBAT_MEANINGS: dict[str, Callable[[Keyword], Meaning]] = {
    "firebending": _firebending,
    "melee": lambda _: _grows(_OpponentsAttacked(), _OpponentsAttacked()),
    "enlist": lambda _: _grows(Arithmetic("greatest", (Stat("power", Bound(OTHER)), ZERO)), ZERO),
    "training": lambda _: (_then(_counters(1), _Announce("train")), None),
    "myriad": lambda _: (Script(Mode(effect=InOrder((_Myriad(), _EXILE_THEM)))), None),
    "rampage": _rampage,
    "renown": _renown,
    "mentor": _mentor,
    "provoke": _provoke,
}
