"""Effects that add mana, and which abilities are mana abilities."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any

from .....model.amounts import ONE, Amount
from .....model.context import Context
from .....model.edits import change
from .....model.effects import Conditional, Effect, InOrder, UnreadEffect
from .....model.errors import NotUnderstoodError
from .....model.expressions import Expression, walk
from .....model.filters import Filter
from .....model.records import EMPTY, Record
from .....solver.contract.execution import Listed
from ...language.abilities import Ability, Activated, Static
from ...language.cost_parts import Loyalty
from ...language.mana import braced, unbraced
from ..schema.keys import KEPT_MANA, MANA_POOL, MARKED_MANA

ADDS_MANA = re.compile(r"""^[^"]*\badds? [^."]*(?:\bmana\b|\{[wubrgc]\})""", re.IGNORECASE)
_USES_A_LIBRARY = re.compile(
    r"\b(draws?|mills?|surveils?|search(es)?)\b|\b(exiles?|puts?|shuffles?)\b[^.:]*\blibrar", re.IGNORECASE
)
# Reminders, granted abilities, and triggers that the ability only sets up.
_NOT_ITS_OWN_DOING = re.compile(r'\([^()]*\)|"[^"]*"|\b(When|Whenever|At the beginning) .*', re.DOTALL)
_MOST_MANA = 100_000
_MOST_MIXED = 30


class ManaTypes(Expression, frozen=True):
    """Types of mana that depend on the board."""

    def letters(self, context: Context) -> Sequence[str]:
        raise NotImplementedError


class AddMana(Effect, frozen=True):
    """Add one of the `options`, each a run of letters, `amount` times. With `mixed`, choose anew each time.

    Each type in the `palette` is a further option.
    """

    options: tuple[str, ...]
    amount: Amount = ONE
    mixed: bool = False
    palette: ManaTypes | None = None

    def choices(self, context: Context) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.options, *(self.palette.letters(context) if self.palette else ""))))

    def times(self, context: Context) -> int:
        times = max(self.amount.evaluate(context), 0)
        if times > _MOST_MANA:
            raise NotUnderstoodError(f"adding more than {_MOST_MANA:,} mana at once")
        return times

    def perform(self, run: Any) -> None:
        player = run.actor
        added = self._choose(run, player)
        piece = run.position.pieces[player]
        pool = braced(unbraced(piece.state.get(MANA_POOL, "")) + added)
        run.position = change(run.position, piece, {MANA_POOL: pool})
        run.bound["mana added"] = player, added
        run.tell("mana", piece.id, f"{piece.id} adds {braced(added) or 'no mana'}.")

    def _choose(self, run: Any, player: int) -> str:
        choices, times = self.choices(run), self.times(run)
        if not (choices and times):
            return ""
        if not self.mixed:
            runs = [choice * times for choice in choices]
        elif times > _MOST_MIXED:
            raise NotUnderstoodError(f"a combination of more than {_MOST_MIXED} mana")
        else:
            runs = ["".join(each) for each in combinations_with_replacement(choices, times)]
        return unbraced(run.choose(player, "mana", "Add which mana?", Listed([braced(each) for each in runs])))

    def __str__(self) -> str:
        options = " or ".join([*map(braced, self.options), *([str(self.palette)] if self.palette else [])])
        times = "" if self.amount == ONE else f", {self.amount} times{' in any combination' * self.mixed}"
        return f"add {options}{times}"


class Purpose(Expression, frozen=True):
    """Costs of one purpose ("" is any) whose spell or source fits, with this `keyword`, or with a `symbol` in them.

    `origin` is asked of the card where it is before it is cast.
    """

    purpose: str = ""
    objects: Filter | None = None
    keyword: str = ""
    symbol: str = ""
    origin: Filter | None = None
    kicked: bool = False

    def __str__(self) -> str:
        words = [self.purpose or "pay", self.keyword, self.objects and f"[{self.objects}]"]
        words += [self.origin and f"from [{self.origin}]", "if kicked" * self.kicked]
        return " ".join(map(str, filter(None, [*words, self.symbol and f"a cost with {{{self.symbol}}}"])))


def _was_declined(run: Any) -> bool:
    return "mana added" not in run.bound and not run.bound.get("did", True)


class SpendOnly(Effect, frozen=True):
    """The mana just added is only for some purposes or, with `never`, for any but those (106.6)."""

    purposes: tuple[Purpose, ...]
    never: bool = False
    uncounterable: bool = False

    def perform(self, run: Any) -> None:
        if _was_declined(run):
            return
        if "mana added" not in run.bound or run.source < 0:
            raise NotUnderstoodError(str(self))
        player, added = run.bound["mana added"]
        piece, source = run.position.pieces[player], run.position.pieces[run.source].id
        pool = unbraced(piece.state.get(MANA_POOL, ""))
        for letter in added:
            pool = pool.replace(letter, "", 1)
        marked = piece.state.get(MARKED_MANA, EMPTY)
        marked = marked.merged({source: braced(unbraced(marked.get(source, "")) + added)})
        run.position = change(run.position, piece, {MANA_POOL: braced(pool), MARKED_MANA: marked})

    def __str__(self) -> str:
        purposes = " or ".join(map(str, self.purposes))
        rider = ", and that spell can't be countered" * self.uncounterable
        return f"spend this mana {'never' if self.never else 'only'} to {purposes}{rider}"


class KeepMana(Effect, frozen=True):
    """The mana just added stays in the pool until some time."""

    until: str = "end_of_turn"

    def perform(self, run: Any) -> None:
        if _was_declined(run):
            return
        if "mana added" not in run.bound:
            raise NotUnderstoodError(str(self))
        index, added = run.bound["mana added"]
        piece = run.position.pieces[index]
        kept = piece.state.get(KEPT_MANA, EMPTY)
        kept = kept.merged({self.until: braced(unbraced(kept.get(self.until, "")) + added)})
        run.position = change(run.position, piece, {KEPT_MANA: kept})
        player = run.position.roster.ids[run.actor]
        run.tell("mana", player, f"{player} keeps that mana as steps and phases end.")

    def __str__(self) -> str:
        return "keep that mana as steps and phases end"


def still_kept(kept: Record, pool: str) -> Record:
    """Return how much of the kept mana a pool still holds. What would be lost soonest is taken to be spent first."""
    left, found = Counter(unbraced(pool)), {}
    for until in ("end_of_turn", "end_of_combat"):
        held = Counter(unbraced(kept.get(until, ""))) & left
        found[until] = braced("".join(held.elements()))
        left -= held
    return EMPTY.merged(found)


def steps_of(effect: Effect, context: Context) -> list[Effect]:
    """Return the instructions that an effect would follow now."""
    if isinstance(effect, InOrder):
        return [each for step in effect.steps for each in steps_of(step, context)]
    if isinstance(effect, Conditional) and could_add_mana(effect):
        return steps_of(effect.then if effect.condition.holds(context) else effect.otherwise, context)
    return [effect]


class ExtraMana(Static, frozen=True):
    """A triggered mana ability: tapping one of the `objects` for mana adds more, or else one of a type it produced."""

    objects: Filter
    adds: AddMana | None = None
    of_type: ManaTypes | None = None  # it must have produced this, which is then what is added

    def __str__(self) -> str:
        mana = self.of_type or "mana"
        return f"when [{self.objects}] is tapped for {mana}, {self.adds or 'add one more of a type it produced'}"


class ChangedMana(Static, frozen=True):
    """Tapping one of the `objects` for `least` mana or more gives that `times` over, or `becomes` other mana."""

    objects: Filter
    times: int = 1
    becomes: str = ""
    least: int = 1
    same_amount: bool = False

    def __str__(self) -> str:
        result = braced(self.becomes) or f"{self.times} times as much"
        return f"[{self.objects}] tapped for {self.least} or more mana produces {'as much ' * self.same_amount}{result}"


class AnyMana(Static, frozen=True):
    """The `players` may spend mana as though it were of any "color" or "type", for some purposes.

    With the kind "snow", it is snow mana that may be of any colour.
    """

    players: Filter
    kind: str
    purposes: tuple[Purpose, ...] = (Purpose(),)

    def __str__(self) -> str:
        return f"[{self.players}] may spend mana as any {self.kind} to {' or '.join(map(str, self.purposes))}"


def could_add_mana(tree: object) -> bool:
    return any(
        isinstance(node, AddMana) or (isinstance(node, UnreadEffect) and ADDS_MANA.search(node.text))
        for node in walk(tree)
    )


@lru_cache(maxsize=4096)
def is_mana_ability(ability: Ability) -> bool:
    """Say whether an ability could add mana, and has no target, loyalty cost or card to or from a library (605.1a)."""
    if not isinstance(ability, Activated) or any(isinstance(part, Loyalty) for part in ability.cost):
        return False
    script = ability.script
    if _USES_A_LIBRARY.search(_NOT_ITS_OWN_DOING.sub("", ability.text)):
        return False
    if ability.unread:
        instructions = re.sub(r'"[^"]*"', "", ability.text)
        is_loyalty = re.match(r"\W*[\dX]+\]?:", instructions)
        return bool(ADDS_MANA.search(instructions)) and "target" not in instructions.lower() and not is_loyalty
    return not any(mode.slots for mode in (script.main, *script.modes)) and could_add_mana(script)
