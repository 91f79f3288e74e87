"""A small summary of the mana that a player can make, which answers most questions without a search."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from ....model.amounts import Number
from ....model.bits import members
from ....model.caches import Cache
from ....model.context import Context
from ....model.effects import Conditional, InOrder, UnreadEffect
from ....model.errors import NotUnderstoodError
from ....model.filters import This, You
from ..language.abilities import Activated
from ..language.cost_parts import TAP, UNTAP, Spend
from ..language.mana import unbraced
from ..language.tags import ABILITY_MANA, STATE_SUMMONING_SICK, STATE_TAPPED, TYPE_CREATURE, TYPE_LAND, ZONE_LIBRARY
from ..language.total_cost import TotalCost
from ..state.abilities.mana_production import AddMana, AnyMana, ChangedMana, ExtraMana, SpendOnly, could_add_mana
from ..state.abilities.play_limits import Activators
from ..state.declaring.mana_abilities import prohibited_sources, repriced_sources
from ..state.indexes.source_index import CHANGES_MANA, SHARES_MANA
from ..state.objects.board import MagicBoard
from ..state.schema.keys import MANA_POOL, MARKED_MANA
from .mana_sources import PERMANENT, ManaSource, mana_abilities, mana_sources_of, under_statics
from .plans import Plan
from .search import ENDLESS, at_most, times_usable
from .units import Units, gather, merged, pool_units, size

_TAKES_MANA = re.compile(
    r"\binstead\b|\bcan't\b(?! be countered| be blocked| attack| block)|only as though|\bloses? all\b"
    r"|\b(lands?|permanents?|creatures?|artifacts?) (you control )?(is|are)\b(?! tapped|.*\bin addition\b)",
    re.IGNORECASE,
)
_GIVES_MANA = re.compile(
    r"\badds?\b|\bmana abilit|activated abilities|\bspen[dt]\b|\bpay\b|\bcopy\b|\bland types?\b", re.I
)
_HINDERS_ABILITIES = re.compile(
    r"^(?!.*\b(aren't|unless they're) mana abilities)(?=.*\b(activated?|mana) abilities)"
    r".*(can't (be activated|activate|pay)|\bcost (an additional|\S+ more))",
    re.IGNORECASE | re.DOTALL,
)
_SETS_LAND_TYPE = re.compile(
    r"\b(plains|islands?|swamps?|mountains?|forests?|land types?|chosen type|cop(y|ies))\b", re.I
)
_MOST_ANSWERS = 512
_SELF_CONTAINED = (TAP, Spend("sacrifice", This()))


class ManaProfile(NamedTuple):
    """What an object's characteristics alone say about its mana: `units` that it is sure of, and whether that is `all`.

    `basic` are its mana sources that only tap it for one mana, and `basic_kind` their rank and all that they could add.
    """

    units: Units = ()
    all: bool = True
    consumed: bool = False
    painful: bool = False
    basic: tuple[ManaSource, ...] = ()
    basic_kind: tuple[int, int] = (0, 0)


class AvailableMana:
    """`sure` is mana that can be had whatever else is paid, provided that the objects in `tapped` are left to be
    tapped and those in `consumed` left alone. When the summary is `exact`, there is no other. When it is `unadorned`,
    the pool and the sources in `profiles` give just what they say. `answers` holds verdicts on total costs of mana
    alone, and is shared by exact summaries with the same mana. `plans` holds the default way to pay such total costs,
    which the plays of one card share. It `rests_on` the mana pool and the sources that `pick` takes.
    """

    __slots__ = (
        "answers",
        "consumed",
        "exact",
        "pick",
        "plans",
        "pool",
        "profiles",
        "rests_on",
        "sources",
        "sure",
        "tapped",
        "unadorned",
    )

    def __init__(self, board: MagicBoard, player: int) -> None:
        state = board.pieces[player].state
        self.sources = sources = _sources(board, player)
        indexes = members(sources)
        self.pick: Callable[[Sequence[Any]], Any] = itemgetter(*indexes) if indexes else bool
        self.rests_on = sources, state.get(MANA_POOL), MARKED_MANA in state, self.pick(board.characteristics)
        exact = ordinary = _is_ordinary(board)
        if not exact:
            sources, exact = _unaffected(board, player, sources)
            indexes = members(sources)
        adorned = not ordinary and any((board.statics(ExtraMana, False), board.statics(AnyMana, False)))
        self.unadorned = not adorned and MARKED_MANA not in state
        self.pool = pool_units(unbraced(state[MANA_POOL])) if MANA_POOL in state else ()
        self.plans: Cache[TotalCost, Plan | None] = Cache(32)
        self.profiles: list[tuple[int, ManaProfile]] = []
        tapped = consumed = 0
        pairs = list(self.pool)
        for index in indexes:
            profile = board.characteristics[index].cache.get(ManaProfile) or _profile(board, index)
            units, complete, is_consumed, painful, _, _ = profile
            exact = exact and complete
            if units:
                self.profiles.append((index, profile))
                pairs += units
                tapped |= 1 << index
                consumed |= is_consumed << index | painful << player
        self.tapped, self.consumed = tapped | consumed, consumed
        self.exact = exact = exact and self.unadorned
        self.sure, answers = _summary(tuple(pairs))
        self.answers = answers if exact else Cache(_MOST_ANSWERS)

    def holds_on(self, board: MagicBoard, player: int) -> bool:
        state, (sources, pool, marked, objects) = board.pieces[player].state, self.rests_on
        return (
            sources == _sources(board, player)
            and objects == self.pick(board.characteristics)
            and pool == state.get(MANA_POOL)
            and marked == (MARKED_MANA in state)
        )


@lru_cache(maxsize=2048)
def _summary(pairs: Units) -> tuple[Units, Cache[TotalCost, bool]]:
    return _shared(gather(pairs))


@lru_cache(maxsize=1024)
def _shared(units: Units) -> tuple[Units, Cache[TotalCost, bool]]:
    return units, Cache(_MOST_ANSWERS)


def available_mana(board: MagicBoard, player: int) -> AvailableMana:
    """Return a player's summary: that of an earlier board, if nothing that it rests on has changed.

    A board's cache keeps it under the player's bare index, which is the quickest key.
    """
    available: AvailableMana | None = board.cache.get(player)
    if available is None:
        ordinary = _is_ordinary(board)
        available = board.carried.get(player) if ordinary else None
        if available is None or not available.holds_on(board, player):
            available = AvailableMana(board, player)
            if ordinary and available.exact:
                board.carried[player] = available
        board.cache[player] = available
    return available


def _is_ordinary(board: MagicBoard) -> bool:
    """Say whether nothing changes what a mana ability costs or adds, or whether it may be activated."""
    return board.quiet and not board.uncertainties and not board.tags.get(CHANGES_MANA)


def _may_activate(board: MagicBoard, source: int, ability: Activated, player: int) -> bool:
    players = next((limit.players for limit in ability.limits if isinstance(limit, Activators)), You())
    return bool(players.select(board.standpoint(source), 1 << player))


def _sources(board: MagicBoard, player: int) -> int:
    tags = board.tags
    usable = tags["controller:" + board.roster.ids[player]] | tags.get(SHARES_MANA, 0)
    return tags.get(ABILITY_MANA, 0) & usable & ~tags.get(ZONE_LIBRARY, 0)


def _unaffected(board: MagicBoard, player: int, sources: int) -> tuple[int, bool]:
    """Return the sources that give at least what their characteristics say, and whether that is known of them all."""
    in_doubt, uncertainties = _doubts(board, player, sources)
    try:
        if board.statics(ChangedMana, checked=False):
            return 0, False
        sources &= ~in_doubt & ~prohibited_sources(board, player, sources)
        repriced = repriced_sources(board, player, sources)
        return sources & ~repriced, not (uncertainties or repriced)
    except NotUnderstoodError:
        return 0, False


def _doubts(board: MagicBoard, player: int, sources: int) -> tuple[int, list[str]]:
    """Return the sources whose mana unread text might take away, and all the text that might take or give some."""
    in_doubt, texts = 0, []
    mine = board.tags["controller:" + board.roster.ids[player]]
    for attribute, about, text in board.uncertainties:
        if not about & mine:
            continue
        takes = (sources if about >> player & 1 else about & sources) & _endangered(board, attribute, text)
        in_doubt |= takes
        if takes or (attribute in ("mana", "abilities") and _GIVES_MANA.search(text)):
            texts.append(text)
    return in_doubt, texts


def _endangered(board: MagicBoard, attribute: str, text: str) -> int:
    """Return the objects that could lose their mana if unread text changed one of their attributes."""
    if attribute in ("mana", "abilities"):
        return -1 if _TAKES_MANA.search(text) else 0
    if attribute in ("costs", "permission"):
        return -1 if _HINDERS_ABILITIES.search(text) else 0
    if attribute == "subtype" and _SETS_LAND_TYPE.search(text) and "in addition" not in text:
        return board.tags.get(TYPE_LAND, 0)
    if attribute in ("type", "keyword"):
        sick = board.tags.get(STATE_SUMMONING_SICK, 0)
        return sick if attribute == "type" else sick & board.tags.get(TYPE_CREATURE, 0)
    return -1 if attribute == "controller" or (attribute == "supertype" and "snow" in text) else 0


def _profile(board: MagicBoard, index: int) -> ManaProfile:
    abilities = mana_abilities(board, index)
    if STATE_TAPPED in board.characteristics[index].tags:
        abilities = [(number, ability) for number, ability in abilities if TAP not in ability.cost]
    steady = [(number, ability) for number, ability in abilities if _is_steady(ability)]
    try:
        mana_sources = [
            mana_source for each in steady for mana_source in mana_sources_of(board.standpoint(index), *each)
        ]
    except NotUnderstoodError:
        return ManaProfile(all=False)
    yields = [units for mana_source in mana_sources for units in mana_source.yields]
    units = merged(yields)
    complete = (
        len(steady) == len(abilities)
        and units is not None
        and len({mana_source.once for mana_source in mana_sources}) < 2
    )
    basic = tuple([m for m in mana_sources if m.rank <= PERMANENT and len(m.yields) == 1 and size(m.yields[0]) == 1])
    either = merged([mana_source.yields[0] for mana_source in basic])
    profile = board.characteristics[index].cache[ManaProfile] = ManaProfile(
        yields[0] if units is None else units,
        complete,
        any(len(mana_source.needs) > 1 or mana_source.once != "tap" for mana_source in mana_sources),
        any(mana_source.harm for mana_source in mana_sources),
        basic,
        (basic[0].rank, either[0][0]) if either else (0, 0),
    )
    return profile


def _is_steady(ability: Activated) -> bool:
    """Say whether a mana ability takes only its source, and adds the same unrestricted mana on any board."""
    if ability.unread or ability.limits or not ability.cost or any(p not in _SELF_CONTAINED for p in ability.cost):
        return False
    effect = ability.script.main.effect
    for step in effect.steps if isinstance(effect, InOrder) else (effect,):
        if isinstance(step, AddMana):
            if step.palette is not None or not isinstance(step.amount, Number):
                return False
        elif isinstance(step, SpendOnly | Conditional | UnreadEffect) or could_add_mana(step):
            return False
    return True


class AllManaSources:
    """Every mana source that a player has, and the text of whatever else might have given mana.

    `untapping` are the mana abilities with {Q} in their cost, by source.
    """

    def __init__(self, board: MagicBoard, player: int) -> None:
        sources = _sources(board, player)
        in_doubt, self.uncertainties = _doubts(board, player, sources)
        self.mana_sources: list[ManaSource] = []
        self.untapping: dict[int, str] = {}
        try:
            sources &= ~in_doubt & ~prohibited_sources(board, player, sources)
        except NotUnderstoodError as error:
            sources = 0
            self.uncertainties.append(error.text)
        for index in sorted(members(sources), key=board.roster.ids.__getitem__):
            for number, ability in mana_abilities(board, index):
                if UNTAP in ability.cost:
                    self.untapping[index] = ability.text
                try:
                    if board.tags.get(SHARES_MANA) and not _may_activate(board, index, ability, player):
                        continue
                    mana_sources = mana_sources_of(Context(board, index, player), number, ability)
                    self.mana_sources += [under_statics(board, mana_source) for mana_source in mana_sources]
                except NotUnderstoodError as error:
                    self.uncertainties.append(error.text)
        self.bounds = at_most(board, self.mana_sources, {})
        gainful = [m for m in self.mana_sources if max(map(size, m.yields)) > size(m.input)]
        self.uncertainties += [
            f"endless mana from {board.label(m.source)}" for m in gainful if times_usable(board, m, {}) == ENDLESS
        ]


def all_mana_sources(board: MagicBoard, player: int) -> AllManaSources:
    means: AllManaSources | None = board.cache.get((AllManaSources, player))
    if means is None:
        means = board.cache[AllManaSources, player] = AllManaSources(board, player)
    return means
