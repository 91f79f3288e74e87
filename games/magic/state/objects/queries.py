"""Filters and conditions that card text needs beyond the model's own."""

from typing import Any

from .....model.bits import mask_of, members
from .....model.conditions import Condition
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.filters import Bound, Filter, Named, Opponents, Tagged, This
from ...language.tags import KEYWORD_CIPHER, STATE_ATTACKING, ZONE_BATTLEFIELD
from ...language.vocabulary import CARD_TYPES
from ..schema.keys import CHOSEN, LAST_KNOWN, PAIRED_WITH
from .combatants import defended_by
from .last_known import LINKED_TO

COMBAT = ("begin_combat", "declare_attackers", "declare_blockers", "combat_damage", "end_combat")
_DOUBLE_FACED = ("transform", "modal_dfc", "meld")
_TYPE_CHOICES = ("creature_type", "planeswalker_type", "land_type", "card_type")  # any of them is "the chosen type"
_LINKS = {"targets": "that targets", "damaged": "that this turn dealt damage to"}


def values_of(context: Context, attribute: str, index: int) -> frozenset[Any]:
    value = context.value(attribute, index)
    if isinstance(value, frozenset | tuple | dict):
        return frozenset(value)
    return frozenset(() if value is None else (value,))


def all_values(context: Context, attribute: str, objects: int) -> frozenset[Any]:
    found: set[Any] = set()
    for index in members(objects):
        value = context.value(attribute, index)
        if isinstance(value, (frozenset, tuple)):
            found.update(value)
        elif value is not None:
            found.add(value)
    return frozenset(found)


def attribute_words(attribute: str) -> str:
    return attribute.replace("_", " ")


class Sharing(Filter, frozen=True):
    """Objects with a value of an attribute in common with some others."""

    attribute: str
    others: Filter

    def select(self, context: Context, within: int) -> int:
        wanted = all_values(context, self.attribute, self.others.find(context))
        return mask_of(index for index in members(within) if wanted & values_of(context, self.attribute, index))

    def __str__(self) -> str:
        return f"sharing a {attribute_words(self.attribute).removesuffix('s')} with [{self.others}]"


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
            ids = values_of(context, self.attribute, index)
            if ids and self.to.select(context, roster.mask(tuple(ids))):
                found |= 1 << index
        return found

    def __str__(self) -> str:
        return f"{_LINKS.get(self.attribute, attribute_words(self.attribute))} [{self.to}]"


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
        just_chosen = context.bound.get(f"chosen {attribute_words(self.what)}")
        if isinstance(just_chosen, int):
            return within & just_chosen
        stored = context.value(CHOSEN, context.source) if context.source >= 0 else None
        keys = _TYPE_CHOICES if self.what == "creature_type" else (self.what,)
        value = just_chosen or next(filter(None, map((stored or {}).get, keys)), None)
        if value is None:
            raise NotUnderstoodError(f"which {attribute_words(self.what)} was chosen")
        if self.what == "player":
            return within & context.board.roster.mask((value,))
        if self.what == "color":
            return context.having(f"color:{value}", within)
        attribute = "name" if self.what == "name" else "type" if value.lower() in CARD_TYPES else "subtype"
        return context.having(f"{attribute}:{value.lower()}", within)

    def __str__(self) -> str:
        return f"of the chosen {attribute_words(self.what)}"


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


class InPhase(Condition, frozen=True):
    phases: tuple[str, ...]

    def holds(self, context: Context) -> bool:
        return context.board.state["phase"] in self.phases

    def __str__(self) -> str:
        return (
            "it is combat"
            if self.phases == COMBAT
            else f"the phase is {' or '.join(map(attribute_words, self.phases))}"
        )


class Fits(Condition, frozen=True):
    """There are such objects, and every one of them has the quality.

    Of several cards that a linked ability calls by the singular one will do, but not where the text speaks of `all`.
    """

    objects: Filter
    quality: Filter
    all: bool = False

    def holds(self, context: Context) -> bool:
        objects = self.objects.find(context)
        fitting = self.quality.select(context, objects) if objects else 0
        return bool(fitting) and (fitting == objects or (not self.all and getattr(self.objects, "any_will_do", False)))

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


class DoubleFaced(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        cards = {index: context.board.pieces[index].card for index in members(within)}
        return mask_of(index for index, card in cards.items() if card and card.layout in _DOUBLE_FACED)

    def __str__(self) -> str:
        return "double-faced"
