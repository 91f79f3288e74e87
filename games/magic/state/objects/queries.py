"""Filters, amounts and conditions that card text needs beyond the model's own."""

import re
from collections import Counter
from collections.abc import Hashable
from typing import Any

from .....model.amounts import Amount
from .....model.bits import mask_of, members
from .....model.conditions import Condition
from .....model.context import Context
from .....model.couplings import BROKEN, Coupling, Same
from .....model.errors import NotUnderstoodError
from .....model.filters import Bound, Filter, Named, Opponents, Tagged, This
from ...language.tags import KEYWORD_CIPHER, STATE_ATTACKING, ZONE_BATTLEFIELD
from ...language.vocabulary import CARD_TYPES, PERMANENT_TYPES
from ..schema.keys import CHOSEN, LAST_KNOWN, LEVEL, PAIRED_WITH
from .combatants import defended_by
from .last_known import LINKED_TO

COMBAT = ("begin_combat", "declare_attackers", "declare_blockers", "combat_damage", "end_combat")
_DOUBLE_FACED = ("transform", "modal_dfc", "meld")
_PARTY = ("cleric", "rogue", "warrior", "wizard")
_TYPE_CHOICES = ("creature_type", "planeswalker_type", "land_type", "card_type")  # any of them is "the chosen type"
_LINKS = {"targets": "that targets", "damaged": "that this turn dealt damage to"}
_SYMBOL = re.compile(r"\{([^{}]*)\}")


def _values(context: Context, attribute: str, index: int) -> frozenset[Any]:
    value = context.value(attribute, index)
    if isinstance(value, frozenset | tuple | dict):
        return frozenset(value)
    return frozenset(() if value is None else (value,))


def _all_values(context: Context, attribute: str, objects: int) -> frozenset[Any]:
    found: set[Any] = set()
    for index in members(objects):
        value = context.value(attribute, index)
        if isinstance(value, (frozenset, tuple)):
            found.update(value)
        elif value is not None:
            found.add(value)
    return frozenset(found)


def _words(attribute: str) -> str:
    return attribute.replace("_", " ")


class Sharing(Filter, frozen=True):
    """Objects with a value of an attribute in common with some others."""

    attribute: str
    others: Filter

    def select(self, context: Context, within: int) -> int:
        wanted = _all_values(context, self.attribute, self.others.find(context))
        return mask_of(index for index in members(within) if wanted & _values(context, self.attribute, index))

    def __str__(self) -> str:
        return f"sharing a {_words(self.attribute).removesuffix('s')} with [{self.others}]"


class Valued(Filter, frozen=True):
    attribute: str
    word: str

    def select(self, context: Context, within: int) -> int:
        return mask_of(index for index in members(within) if context.value(self.attribute, index) == self.word)

    def __str__(self) -> str:
        return f"with the {self.attribute} {self.word}"


class Linked(Filter, frozen=True):
    """Objects that are `attached_to`, are `blocking` or `attacking`, or have among their `targets`, one that fits."""

    attribute: str
    to: Filter

    def select(self, context: Context, within: int) -> int:
        roster, found = context.board.roster, 0
        if self.attribute in LINKED_TO and isinstance(self.to, This | Bound):  # what it last had, if it has left
            found = Named(LINKED_TO[self.attribute][1], self.to).select(context, within)
        for index in members(within):
            ids = _values(context, self.attribute, index)
            if ids and self.to.select(context, roster.mask(tuple(ids))):
                found |= 1 << index
        return found

    def __str__(self) -> str:
        return f"{_LINKS.get(self.attribute, _words(self.attribute))} [{self.to}]"


class CameFrom(Filter, frozen=True):
    """Objects whose key, `cast_from` or `came_from`, names one of some zones; with none given, any zone."""

    attribute: str
    zones: tuple[str, ...] = ()

    def select(self, context: Context, within: int) -> int:
        origins = {index: context.value(self.attribute, index) for index in members(within)}
        return mask_of(index for index, zone in origins.items() if zone and (zone in self.zones or not self.zones))

    def __str__(self) -> str:
        origin = " or ".join(self.zones) or "anywhere"
        return f"cast from {origin}" if self.attribute == "cast_from" else f"put there this turn from {origin}"


class WithoutAbilities(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        board: Any = context.board
        for attribute in ("keyword", "granted", "guard"):
            board.require_known(attribute, within)
        encoded = Named(PAIRED_WITH, Tagged(KEYWORD_CIPHER)).select(context, within)  # 702.99a gives it an ability
        return mask_of(index for index in members(within & ~encoded) if not board.characteristics[index].abilities)

    def __str__(self) -> str:
        return "with no abilities"


class FromSource(Filter, frozen=True):
    """Abilities on the stack whose source fits."""

    source: Filter

    def select(self, context: Context, within: int) -> int:
        board, found = context.board, 0
        for index in members(within):
            state = board.pieces[index].state
            if LAST_KNOWN in state:
                raise NotUnderstoodError(f"what the source of {board.label(index)} was")
            if self.source.select(context, board.roster.mask((state.get("source", ""),))):
                found |= 1 << index
        return found

    def __str__(self) -> str:
        return f"from a source that is [{self.source}]"


class SourceOf(Filter, frozen=True):
    """The permanents that are the sources of some abilities. One that has left since is a new object (400.7)."""

    abilities: Filter

    def select(self, context: Context, within: int) -> int:
        board = context.board
        states = [board.pieces[index].state for index in members(self.abilities.find(context))]
        sources = tuple([state["source"] for state in states if "source" in state and LAST_KNOWN not in state])
        return within & board.roster.mask(sources) & board.tags.get(ZONE_BATTLEFIELD, 0)

    def __str__(self) -> str:
        return f"the permanent that is the source of {self.abilities}"


class Chosen(Filter, frozen=True):
    """Objects of the color, creature type or name that was chosen for this card, or the chosen player."""

    what: str

    def select(self, context: Context, within: int) -> int:
        just_chosen = context.bound.get(f"chosen {_words(self.what)}")
        if isinstance(just_chosen, int):
            return within & just_chosen
        stored = context.value(CHOSEN, context.source) if context.source >= 0 else None
        keys = _TYPE_CHOICES if self.what == "creature_type" else (self.what,)
        value = just_chosen or next(filter(None, map((stored or {}).get, keys)), None)
        if value is None:
            raise NotUnderstoodError(f"which {_words(self.what)} was chosen")
        if self.what == "player":
            return within & context.board.roster.mask((value,))
        if self.what == "color":
            return context.having(f"color:{value}", within)
        attribute = "name" if self.what == "name" else "type" if value.lower() in CARD_TYPES else "subtype"
        return context.having(f"{attribute}:{value.lower()}", within)

    def __str__(self) -> str:
        return f"of the chosen {_words(self.what)}"


class ActivePlayer(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        return within & 1 << context.board.roster.index[context.board.state["active"]]

    def __str__(self) -> str:
        return "the active player"


def _defender_against(context: Context, attacker: int) -> str:
    """An attacker that has left the battlefield is read as it last was."""
    if defender := context.value("defending", attacker):
        return str(defender)
    attacked = context.board.roster.index.get(context.value("attacking", attacker), attacker)
    if attacked == attacker:
        raise NotUnderstoodError("which player is the defending player")
    return defended_by(context.board, attacked)


class DefendingPlayer(Filter, frozen=True):
    """The player whom this card, or failing that any creature, is attacking (508.5). Outside combat, nobody.

    In an ability that another creature's attack triggers, it is whom that `attacker` is attacking.
    """

    attacker: Filter | None = None

    def select(self, context: Context, within: int) -> int:
        board = context.board
        if board.state["phase"] not in COMBAT:
            return 0
        players = len(board.roster.players)
        if players == 2:
            return within & 3 & ~ActivePlayer().find(context)
        attackers = context.having(STATE_ATTACKING, board.everything)
        own = attackers & 1 << context.source if context.source >= 0 else 0
        own = own if self.attacker is None else self.attacker.find(context)
        defenders = {_defender_against(context, index) for index in members(own or attackers)}
        if len(defenders) != 1:
            raise NotUnderstoodError("which player is the defending player")
        return within & board.roster.mask(tuple(defenders))

    def __str__(self) -> str:
        return "the defending player"


class SoleOpponent(Filter, frozen=True):
    """ "An opponent", where the text gives nobody the choice of which."""

    def select(self, context: Context, within: int) -> int:
        opponents = Opponents().find(context)
        if opponents & opponents - 1:
            raise NotUnderstoodError("which opponent is meant")
        return opponents & within

    def __str__(self) -> str:
        return "the one opponent"


class AnothersChoice(Filter, frozen=True):
    """Targets that a player other than the controller chooses. A play can name one only if there is no choice."""

    among: Filter

    def select(self, context: Context, within: int) -> int:
        found = self.among.find(context)
        if found & found - 1:
            raise NotUnderstoodError(f"a target that another player chooses among [{self.among}]")
        return found & within

    def __str__(self) -> str:
        return f"{self.among} (another player's choice)"


class Unmoved(Filter, frozen=True):
    """Objects that have not changed zones since the ability spoke of them (400.7)."""

    def select(self, context: Context, within: int) -> int:
        gone = context.board.roster.mask(getattr(context, "instance", {}).get("gone", ()))
        stale: int = getattr(context, "stale", 0)
        return within & ~gone & ~stale

    def __str__(self) -> str:
        return "still the same object"


class Topmost(Filter, frozen=True):
    """Each player's top card, or `bottom` one, among some cards of one zone."""

    cards: Filter
    bottom: bool = False

    def select(self, context: Context, within: int) -> int:
        board = context.board
        cards = board.in_order(self.cards.find(context))
        # A library is listed from the top, and a graveyard in the order that its cards arrived.
        is_last = bool(cards) and (board.pieces[cards[0]].zone == "graveyard") != self.bottom
        tops = {board.pieces[index].owner: index for index in (cards if is_last else reversed(cards))}
        return within & mask_of(tops.values())

    def __str__(self) -> str:
        return f"the {'bottom' if self.bottom else 'top'} card [{self.cards}]"


class Variety(Amount, frozen=True):
    """How many different values of an attribute some objects have. With `among`, only those values count."""

    attribute: str
    of: Filter
    among: tuple[str, ...] = ()

    def evaluate(self, context: Context) -> int:
        values = _all_values(context, self.attribute, self.of.find(context))
        return len(values.intersection(self.among) if self.among else values)

    def __str__(self) -> str:
        what = _words(self.attribute).removesuffix("s") + "s"
        what += f" (of {', '.join(self.among)})" if self.among else ""
        return f"the number of different {what} among [{self.of}]"


class MostAlike(Amount, frozen=True):
    """The size of the largest group of some objects that have a value of an attribute in common."""

    attribute: str
    of: Filter

    def evaluate(self, context: Context) -> int:
        values = [_values(context, self.attribute, index) for index in members(self.of.find(context))]
        return max(Counter(value for each in values for value in each).values(), default=0)

    def __str__(self) -> str:
        return f"the most with the same {_words(self.attribute)} among [{self.of}]"


class TargetCount(Amount, frozen=True):
    """How many times some spells or abilities target anything (115.9a)."""

    of: Filter

    def evaluate(self, context: Context) -> int:
        pieces = context.board.pieces
        return sum(
            len(slot) for index in members(self.of.find(context)) for slot in pieces[index].state.get("targets", ())
        )

    def __str__(self) -> str:
        return f"the number of targets of [{self.of}]"


class ManaSymbols(Amount, frozen=True):
    """The symbols in some objects' mana costs that show any of these letters: devotion, for a player's permanents."""

    letters: str
    of: Filter

    def evaluate(self, context: Context) -> int:
        costs = "".join(context.value("cost", index) or "" for index in members(self.of.find(context)))
        return sum(any(letter in symbol for letter in self.letters) for symbol in _SYMBOL.findall(costs.upper()))

    def __str__(self) -> str:
        return f"the number of {' or '.join(f'{{{each}}}' for each in self.letters)} symbols among [{self.of}]"


class PartySize(Amount, frozen=True):
    """How many of the four party roles different creatures can fill (700.8)."""

    creatures: Filter

    def evaluate(self, context: Context) -> int:
        creatures = self.creatures.find(context)
        parties = {0}
        for role in _PARTY:
            able = members(context.having(f"subtype:{role}", creatures))[: len(_PARTY)]
            parties |= {party | 1 << index for party in parties for index in able}
        return max(party.bit_count() for party in parties)

    def __str__(self) -> str:
        return f"the size of the party among [{self.creatures}]"


class ClassLevel(Amount, frozen=True):
    def evaluate(self, context: Context) -> int:
        return (context.source >= 0 and context.value(LEVEL, context.source)) or 1

    def __str__(self) -> str:
        return "this card's level"


class InPhase(Condition, frozen=True):
    phases: tuple[str, ...]

    def holds(self, context: Context) -> bool:
        return context.board.state["phase"] in self.phases

    def __str__(self) -> str:
        return "it is combat" if self.phases == COMBAT else f"the phase is {' or '.join(map(_words, self.phases))}"


class Fits(Condition, frozen=True):
    """There are such objects, and every one of them has the quality."""

    objects: Filter
    quality: Filter

    def holds(self, context: Context) -> bool:
        objects = self.objects.find(context)
        fitting = self.quality.select(context, objects) if objects else 0
        return bool(fitting) and (fitting == objects or getattr(self.objects, "any_will_do", False))

    def __str__(self) -> str:
        return f"[{self.objects}] is [{self.quality}]"


class SomePlayer(Condition, frozen=True):
    """A condition holds for one of some players, or for `every` one. It names the player as `Candidate()`."""

    players: Filter
    condition: Condition
    every: bool = False

    def holds(self, context: Context) -> bool:
        outer, answers = context.candidate, []
        try:
            for player in members(self.players.find(context)):
                context.candidate = player
                answers.append(self.condition.holds(context))
        finally:
            context.candidate = outer
        return all(answers) if self.every else any(answers)

    def __str__(self) -> str:
        return f"for {'each' if self.every else 'one'} of [{self.players}], {self.condition}"


class Disjoint(Coupling, frozen=True):
    """No two have any member of a set-valued attribute in common."""

    def add(self, state: Any, value: Any, times: int) -> Hashable:
        values = frozenset(value or ())
        return BROKEN if values and (times > 1 or not values.isdisjoint(state)) else values.union(state)

    def forget(self, state: Any, to_come: frozenset[Any]) -> Hashable:
        return frozenset(state) & frozenset[Any]().union(*filter(None, to_come))

    def __str__(self) -> str:
        return f"that share no {self.words}"


class SamePermanentType(Same, frozen=True):
    def add(self, state: Any, value: Any, times: int) -> Hashable:
        return super().add(state, frozenset(value).intersection(PERMANENT_TYPES), times)

    def __str__(self) -> str:
        return "that share a permanent type"


class DoubleFaced(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        cards = {index: context.board.pieces[index].card for index in members(within)}
        return mask_of(index for index, card in cards.items() if card and card.layout in _DOUBLE_FACED)

    def __str__(self) -> str:
        return "double-faced"


class Greatest(Amount, frozen=True):
    """The most, or the `least`, that an amount is for any of some players. It names the player as `Candidate()`."""

    players: Filter
    amount: Amount
    least: bool = False

    def evaluate(self, context: Context) -> int:
        outer, values = context.candidate, []
        try:
            for player in members(self.players.find(context)):
                context.candidate = player
                values.append(self.amount.evaluate(context))
        finally:
            context.candidate = outer
        return (min if self.least else max)(values, default=0)

    def __str__(self) -> str:
        return f"the {'least' if self.least else 'most'}, among [{self.players}], of {self.amount}"
