"""A mana source is one way in which an object could give mana on this board."""

import re
from collections.abc import Iterator
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from ....model.amounts import Number
from ....model.bits import members
from ....model.context import Context
from ....model.costs import Cost
from ....model.effects import Effect, UnreadEffect, unread_effects
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import This
from ....model.records import Record
from ..effects.damage import Damage, LoseLife
from ..effects.procedures import WhenSpent
from ..effects.verbs import ZoneChange
from ..language.abilities import Activated
from ..language.cost_parts import TAP, InstructionCost, RemoveCounters, Spend
from ..language.mana import TYPES
from ..language.tags import STATE_TAPPED, SUPERTYPE_SNOW, TYPE_LAND
from ..language.total_cost import ManaSubstitute, TotalCost, has_x
from ..state.abilities.mana_production import (
    AddMana,
    ChangedMana,
    ExtraMana,
    SpendOnly,
    could_add_mana,
    is_mana_ability,
    steps_of,
)
from ..state.abilities.play_limits import Uses
from ..state.declaring.mana_abilities import limits_allow, mana_ability_cost
from ..state.objects.board import MagicBoard
from .demands import alternatives, demands, mana_of
from .needs import MOVE, Need, fit_together, is_met
from .requirements import candidates, life_need, need_of, permitted
from .units import (
    BITS,
    GENERIC,
    INPUT_SHIFT,
    RESTRICTED,
    SNOW,
    Units,
    gather,
    letters_of,
    mana_unit,
    pool_units,
    settlements,
    size,
    types_mask,
)

# What the default payment would rather use, first to last.
LAND, PERMANENT, HELPER, PAINFUL, CONSUMING, CONVERTING = range(6)
_MOST_X = 200
_WHEN_SPENT = re.compile(
    r"(when|if) (th(at|is) mana is spent|you spend this mana|you next cast)\b|during your next untap step",
    re.IGNORECASE,
)


class ManaSource(Struct, frozen=True):
    """Meet the `needs` and pay the `input`, for one of the `yields`, whose types may still be open.

    `number` counts among the source's mana abilities, and is 0 if it has only one. `once` is a facet of the source
    that one use exhausts. `riders` are the ability's other instructions. A `helper` is no ability: it stands in
    for mana as the total cost itself is paid. An `ordered` mana source may depend on coming before or after another.
    `sequel` is unread text about what happens when the mana is spent, or later.
    """

    source: int
    needs: tuple[Need, ...]
    yields: tuple[Units, ...]
    rank: int
    once: str = ""
    number: int = 0
    ability: Activated | None = None
    input: Units = ()
    restriction: SpendOnly | None = None
    riders: tuple[Effect, ...] = ()
    harm: int = 0
    helper: str = ""
    ordered: bool = False
    sequel: str = ""
    when_spent: tuple[WhenSpent, ...] = ()

    @property
    def is_private(self) -> bool:
        """Say whether it can be used once, and takes nothing but its own source."""
        return bool(self.once) and not self.input and all(need.among == 1 << self.source for need in self.needs)


def mana_abilities(board: MagicBoard, index: int) -> list[tuple[int, Activated]]:
    """Return an object's mana abilities that work where it is, each with its number."""
    abilities = [a for a in board.characteristics[index].abilities if isinstance(a, Activated) and is_mana_ability(a)]
    zone = board.pieces[index].zone
    return [(number * (len(abilities) > 1), a) for number, a in enumerate(abilities, 1) if zone in a.zones]


def mana_sources_of(context: Context, number: int, ability: Activated) -> list[ManaSource]:
    """Return the ways to activate one mana ability now. Raise NotUnderstoodError if they are not all known."""
    if ability.unread or ability.script.modes:
        if ability.text.startswith("{T}") and context.having(STATE_TAPPED, 1 << context.source):
            return []
        raise NotUnderstoodError(ability.text)
    if not limits_allow(context, ability):
        return []
    found: list[ManaSource] = []
    total_cost = mana_ability_cost(context, ability)
    for cost in alternatives(total_cost.cost):
        for fixed in _fixed_costs(cost, context):
            needs = [permitted(need, total_cost) for need in _needs(fixed, ability, context)]
            if not all(is_met(context.board, need) for need in needs):
                break
            if len(needs) > 1 and not fit_together(context.board, needs, context.source):
                break
            found += _makers(context, number, ability, replace(total_cost, cost=fixed), needs)
    return found


def _fixed_costs(cost: Cost, context: Context) -> Iterator[Cost]:
    """Yield a cost for each X or number of counters from 1 up, setting the context to match."""
    varying = [part for part in cost if isinstance(part, RemoveCounters) and part.or_more]
    if not varying and not has_x(cost):
        yield cost
        return
    for count in range(1, _MOST_X):
        context.x, context.bound = count, Record(counters=count)
        yield tuple([replace(p, count=Number(count), or_more=False) if p in varying else p for p in cost])
    raise NotUnderstoodError(f"a mana ability whose X may be {_MOST_X} or more")


def _needs(cost: Cost, ability: Activated, context: Context) -> list[Need]:
    if any(isinstance(part, InstructionCost) or (isinstance(part, Spend) and part.count is None) for part in cost):
        raise NotUnderstoodError(ability.text)
    needs = [need for part in cost if (need := need_of(part, context, context.board.everything)) is not None]
    for limit in ability.limits:
        if isinstance(limit, Uses):
            used = context.board.pieces[context.source].state.get(limit.ledger, {}).get("mana", 0)
            needs.append(Need("", f"uses:{limit.most.evaluate(context) - used}", 1 << context.source))
    return [need for need in needs if need.count or need.or_more]


def _makers(
    context: Context, number: int, ability: Activated, total_cost: TotalCost, needs: list[Need]
) -> Iterator[ManaSource]:
    own = 1 << context.source
    removed = sum(need.count * need.each for need in needs if need.verb == "remove_counters")
    context.bound = Record({"counters removed": removed, "that much": removed})
    steps = steps_of(ability.script.main.effect, context)
    sequels = [step for step in steps if isinstance(step, UnreadEffect) and _WHEN_SPENT.match(step.text)]
    when_spent = tuple([step for step in steps if isinstance(step, WhenSpent)])
    riders = tuple([s for s in steps if not isinstance(s, AddMana | SpendOnly | WhenSpent) and s not in sequels])
    if could_add_mana(riders) or unread_effects(riders) or (riders and _depends_on_riders(steps)):
        raise NotUnderstoodError(ability.text)
    restriction = next((step for step in steps if isinstance(step, SpendOnly)), None)
    yields = _yields(context, [step for step in steps if isinstance(step, AddMana)], restriction)
    moves = [need.among for need in needs if need.facet == MOVE]
    if not moves and any(isinstance(node, ZoneChange) and node.objects == This() for node in walk(riders)):
        needs, moves = [*needs, Need("", MOVE, own)], [own]
    once = next((n.facet for n in needs if n.among == own and n.facet in ("tap", "untap", MOVE, "uses:1")), "")
    harm = sum(_harm(rider, context) for rider in riders)
    for demand in demands(total_cost, mana_of(total_cost.cost, context)[0], context.x) if yields else ():
        if demand.life and total_cost.lifeless:
            break
        all_needs = (*needs, life_need(context.controller, demand.life)) if demand.life else tuple(needs)
        inputs = tuple([(mask << INPUT_SHIFT, count) for mask, count in demand.units])
        ordered = bool(inputs) or any(among != own for among in moves)
        rank = CONVERTING if inputs else CONSUMING if moves else PAINFUL if riders or len(all_needs) > 1 else PERMANENT
        rank = LAND if rank == PERMANENT and TYPE_LAND in context.board.characteristics[context.source].tags else rank
        rank = max(rank, CONSUMING) if sequels else max(rank, PAINFUL) if when_spent else rank
        yield ManaSource(
            context.source,
            all_needs,
            yields,
            rank,
            once,
            number,
            ability,
            inputs,
            restriction,
            riders,
            harm,
            ordered=ordered,
            sequel=" ".join(step.text for step in sequels),
            when_spent=when_spent,
        )


def _harm(rider: Effect, context: Context) -> int:
    """Return the life that one of a mana ability's other instructions takes from its controller."""
    if isinstance(rider, Damage) and rider.amount is not None:
        return rider.amount.evaluate(context) if rider.recipients.select(context, 1 << context.controller) else 0
    if isinstance(rider, LoseLife):
        return rider.amount.evaluate(context)
    if any(isinstance(node, Damage) for node in walk(rider)):
        raise NotUnderstoodError(f"how much damage a mana ability deals: {rider}")
    return 0


def _yields(context: Context, additions: list[AddMana], only: SpendOnly | None) -> tuple[Units, ...]:
    snow = SUPERTYPE_SNOW in context.board.characteristics[context.source].tags
    mark = 0 if only is None else RESTRICTED
    yields = _combined([_alternatives(adding, context, snow) for adding in additions])
    return tuple(dict.fromkeys([tuple([(mask | mark, count) for mask, count in units]) for units in yields if units]))


def under_statics(board: MagicBoard, mana_source: ManaSource) -> ManaSource:
    """Return a mana source with what other abilities change in, and add to, the mana that it is tapped for."""
    if not board.has_statics or mana_source.ability is None or TAP not in mana_source.ability.cost:
        return mana_source
    yields = list(mana_source.yields)
    for rule, standpoint in board.statics(ChangedMana):
        if rule.objects.select(standpoint, 1 << mana_source.source):
            yields = [_changed(rule, each) for units in yields for each in settlements(units)]
    return replace(mana_source, yields=tuple(dict.fromkeys(_with_extras(board, mana_source.source, yields))))


def _combined(choices: list[list[Units]]) -> list[Units]:
    return [gather([pair for units in chosen for pair in units]) for chosen in product(*choices)]


def _alternatives(adding: AddMana, context: Context, snow: bool = False) -> list[Units]:
    choices, times = adding.choices(context), adding.times(context)
    if not (choices and times):
        return [()]
    if (adding.mixed or times == 1) and all(len(choice) == 1 for choice in choices):
        return [((mana_unit(types_mask(choices), snow), times),)]
    if adding.mixed and times > 1:
        raise NotUnderstoodError(str(adding))
    return [tuple([(mask, count * times) for mask, count in pool_units(choice, snow)]) for choice in choices]


def _changed(rule: ChangedMana, units: Units) -> Units:
    if size(units) < rule.least:
        return units
    if not rule.becomes:
        return tuple([(mask, count * rule.times) for mask, count in units])
    marks, letters = units[0][0], rule.becomes * (size(units) if rule.same_amount else 1)
    return tuple([(mask | marks & RESTRICTED, n) for mask, n in pool_units(letters, bool(marks & SNOW))])


def _with_extras(board: MagicBoard, source: int, yields: list[Units]) -> list[Units]:
    """Add the mana of triggered mana abilities, which is neither restricted nor snow (605.1b)."""
    rules = [(rule, view) for rule, view in board.statics(ExtraMana) if rule.objects.select(view, 1 << source)]
    extras = [_alternatives(rule.adds, view) for rule, view in rules if rule.adds is not None]
    allowed = [rule.of_type.letters(view) if rule.of_type else TYPES for rule, view in rules if rule.adds is None]
    if not allowed:
        return _combined([yields, *extras])
    found = []
    for units in [settled for each in yields for settled in settlements(each)]:
        produced = types_mask("".join([letters_of(mask) for mask, _ in units]))
        copies = [(mana_unit(types), 1) for letters in allowed if (types := produced & types_mask(letters))]
        found += _combined([[units], [gather(copies)], *extras])
    return found


def substitute_sources(
    context: Context, helper: ManaSubstitute, within: int, unit: int = GENERIC
) -> Iterator[ManaSource]:
    """Yield a mana source for each object that could stand in for mana."""
    board = context.board
    within = context.having(f"controller:{board.roster.ids[context.controller]}", within)
    facet = "tap" if helper.verb == "tap" else MOVE
    for index in members(candidates(helper.verb, helper.objects, context, within)):
        colors = sum(BITS[color] for color in context.value("colors", index) or ()) if helper.colored else 0
        need = Need(helper.verb, facet, 1 << index)
        yield ManaSource(index, (need,), (((unit | colors, 1),),), HELPER, facet, helper=helper.name)


def _depends_on_riders(steps: list[Effect]) -> bool:
    """Say whether an instruction comes before an amount of mana that it could change."""
    variable = [n for n, step in enumerate(steps) if isinstance(step, AddMana) and not isinstance(step.amount, Number)]
    return bool(variable) and not all(isinstance(step, AddMana) for step in steps[: variable[-1]])
