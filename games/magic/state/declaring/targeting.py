"""What forbids targeting or attaching: shroud, hexproof, protection, and effects that spell such things out."""

import re
from functools import lru_cache
from typing import Any

from .....model.bits import members
from .....model.board import Characteristics
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.expressions import Expression, walk
from .....model.filters import ANYTHING, AllOf, Filter, Tagged
from .....solver.contract.execution import Execution
from .....solver.contract.rules import Reason
from ...language.abilities import Static, Unread
from ...language.compiled import compiler
from ...language.tags import (
    ABILITY_UNREAD,
    GUARD_ANY,
    GUARD_EFFECT,
    GUARD_MANA_VALUE,
    GUARD_QUALIFIED,
    KEYWORD_HEXPROOF,
    KEYWORD_PROTECTION,
    KEYWORD_RECONFIGURE,
    KEYWORD_SHROUD,
    SUBTYPE_AURA,
    SUBTYPE_EQUIPMENT,
    SUBTYPE_FORTIFICATION,
    TYPE_CREATURE,
    TYPE_LAND,
    ZONE_BATTLEFIELD,
    ZONE_PLAYER,
)
from ...language.tokens import tokenize
from ..abilities.modifications import Grant
from ..objects.board import MagicBoard, board_of
from ..objects.last_known import recall
from ..schema.keys import ATTACHED_TO, LAST_KNOWN
from .proposal import proposed

_CREATURE_IN_PLAY = frozenset({ZONE_BATTLEFIELD, TYPE_CREATURE})
_ANY_CREATURE = AllOf((Tagged(ZONE_BATTLEFIELD), Tagged(TYPE_CREATURE)))
_BARS_ATTACHING = re.compile(r"can't be (enchanted|equipped|attached)|can be attached only")
_CITATIONS = {"itself": "115.5", "shroud": "702.18a", "hexproof": "702.11b", "protection": "702.16b", "effect": "101.2"}


class TargetingRestriction(Expression, frozen=True):
    """Which spells, and abilities from which sources, cannot target an object. None stands for none at all.

    With `lifts_hexproof` they are instead those that can target it in spite of hexproof.
    """

    spells: Filter | None
    abilities: Filter | None
    lifts_hexproof: bool = False


@lru_cache(maxsize=256)
def read_targeting_rule(words: str) -> TargetingRestriction | None:
    barrier: TargetingRestriction | None = compiler().phrase("barrier", tokenize(words))
    return barrier


class _SourceView(Context):
    """A guarded object's view of a source, which is read through another context unless its characteristics are
    given.
    """

    caster = -1  # who controls the spell or ability

    def __init__(
        self, outer: Context, guarded: int, subject: int, characteristics: Characteristics | None = None
    ) -> None:
        board = board_of(outer)
        super().__init__(board, guarded, board.controller_of(guarded))
        self.outer, self.subject, self.characteristics = outer, subject, characteristics

    def sees(self, quality: Filter | None) -> bool:
        return quality is not None and bool(quality.select(self, 1 << self.subject))

    def having(self, tag: str, within: int) -> int:
        if self.characteristics is None or not within >> self.subject & 1:
            return self.outer.having(tag, within)
        if f"doubt:{tag.partition(':')[0]}" in self.characteristics.tags:
            raise NotUnderstoodError(f"what {self.board.label(self.subject)} last was")
        return (
            self.outer.having(tag, within & ~(1 << self.subject)) | (tag in self.characteristics.tags) << self.subject
        )

    def value(self, attribute: str, index: int) -> Any:
        if self.characteristics is None or index != self.subject:
            return self.outer.value(attribute, index)
        return self.characteristics.values.get(attribute)


def targetable(context: Context, within: int) -> int:
    """Return those of the objects that this spell or ability may target."""
    board = context.board
    if board.uncertainties:
        board.require_known("targeting", within)
        board.require_known("guard", within)
    offer = context.offer
    if offer is not None:
        guarded = board.tags.get(GUARD_ANY, 0)
        if offer.action == "cast":
            within &= ~(1 << context.source)
    else:
        guarded = _guarded(context, within) if board.uncertainties or board.tags.get(GUARD_ANY, 0) & within else 0
        if isinstance(context, Execution):
            within &= ~(1 << board.roster.index[context.entry.id])
    guarded &= within
    while guarded:
        bit = guarded & -guarded
        guarded ^= bit
        if _obstacle(context, bit.bit_length() - 1) is not None:
            within ^= bit
    return within


class Targetable(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        return targetable(context, within)

    def __str__(self) -> str:
        return "targetable"


def _guarded(context: Context, within: int) -> int:
    """Read each kind of guard by its own name, so that a dependency graph can name the facts."""
    tags = context.board.tags
    present = within & (tags.get(ZONE_BATTLEFIELD, 0) | tags.get(ZONE_PLAYER, 0))
    found = context.having(GUARD_EFFECT, within)
    for tag in (KEYWORD_HEXPROOF, KEYWORD_SHROUD, KEYWORD_PROTECTION):
        found |= context.having(tag, present)
    return found


def why_untargetable(context: Context, index: int) -> Reason:
    kind, words = _obstacle(context, index) or ("itself", "is the spell itself")
    return Reason("targets", f"targets.{kind}", _CITATIONS[kind], f"{context.board.label(index)} {words}")


def _obstacle(context: Context, index: int) -> tuple[str, str] | None:
    """Return the kind of thing that stops an object from being targeted, and words that name it."""
    characteristics = board_of(context).characteristics[index]
    tags = characteristics.tags
    if GUARD_ANY not in tags:
        return None
    present = ZONE_BATTLEFIELD in tags or ZONE_PLAYER in tags
    if present and KEYWORD_SHROUD in tags:
        return "shroud", "has shroud"
    if GUARD_QUALIFIED not in tags:
        return ("hexproof", "has hexproof") if present and _is_foreign(context, index) else None
    context.value("guards", index)  # the tags do not say which qualities it is guarded from
    view = _view_of_source(context, index)
    for keyword in characteristics.keywords("protection") if present else ():
        if view.sees(keyword.quality):
            return "protection", f"has {keyword.text.lower()}"
    exposed = False
    for words, player in characteristics.form.guards:
        barrier = _barrier_against(context, index, words, player)
        if barrier is not None and not barrier.lifts_hexproof:
            return "effect", words
        exposed = exposed or barrier is not None
    if present and not exposed and KEYWORD_HEXPROOF in tags and _is_foreign(context, index):
        for keyword in (*characteristics.keywords("hexproof"), *characteristics.keywords("hexproof from")):
            if keyword.quality is None or view.sees(keyword.quality):
                return "hexproof", f"has {keyword.text.lower()}"
    return None


def _is_foreign(context: Context, index: int) -> bool:
    return not context.having(f"controller:{context.board.roster.ids[context.controller]}", 1 << index)


def _barrier_against(context: Context, index: int, words: str, player: str) -> TargetingRestriction | None:
    barrier = read_targeting_rule(words)
    if barrier is None or player not in context.board.roster.players:
        raise NotUnderstoodError(words)
    view = _view_of_source(context, index)
    view.controller = context.board.roster.index[player]
    view.caster = context.controller
    return barrier if view.sees(barrier.spells if _is_spell(context) else barrier.abilities) else None


def _is_spell(context: Context) -> bool:
    entry = context.entry if isinstance(context, Execution) else None
    return (
        context.offer is not None and context.offer.action == "cast" if entry is None else "source" not in entry.state
    )


def _view_of_source(context: Context, guarded: int) -> _SourceView:
    entry = context.entry if isinstance(context, Execution) else None
    if entry is not None and LAST_KNOWN in entry.state:
        return _SourceView(context, guarded, context.board.roster.index[entry.id], recall(entry.state[LAST_KNOWN]))
    if context.source < 0:
        raise NotUnderstoodError("the qualities of a source that no longer exists")
    if entry is None and _is_spell(context):
        if context.board.uncertainties:
            context.board.require_known("color", 1 << context.source)
        return _SourceView(context, guarded, context.source, proposed(context))
    return _SourceView(context, guarded, context.source)


class Declarer(Filter, frozen=True):
    """In a barrier: any source, if the spell or ability is controlled by one of some players."""

    players: Filter

    def select(self, context: Context, within: int) -> int:
        return within if isinstance(context, _SourceView) and self.players.select(context, 1 << context.caster) else 0

    def __str__(self) -> str:
        return f"controlled by {self.players}"


def reads_x(context: Context) -> bool:
    """Say whether some object is guarded from a mana value, which X can change."""
    return bool(context.board.tags.get(GUARD_MANA_VALUE))


def protected_from(context: Context, index: int, source: int) -> bool:
    """Say whether a permanent or player has protection from a source (702.16)."""
    if context.board.uncertainties:
        context.board.require_known("guard", 1 << index)
    if not context.having(KEYWORD_PROTECTION, 1 << index):
        return False
    view = _view_of_source(context, index) if source < 0 else _SourceView(context, index, source)
    return any(
        view.sees(keyword.quality) for keyword in board_of(context).characteristics[index].keywords("protection")
    )


def may_attach(board: MagicBoard, attachment: int, host: int) -> bool:
    """Say whether an Aura, Equipment or Fortification could be attached to an object or player (301.5c, 303.4)."""
    context, own, bit = board.standpoint(attachment), 1 << attachment, 1 << host
    characteristics = board.characteristics[attachment]
    if attachment == host or (context.having(TYPE_CREATURE, own) and KEYWORD_RECONFIGURE not in characteristics.tags):
        return False
    if context.having(SUBTYPE_AURA, own):
        kinds = [keyword.quality for keyword in characteristics.keywords("enchant")]
        if not kinds and ABILITY_UNREAD in characteristics.tags:
            raise NotUnderstoodError(f"what {board.label(attachment)} can enchant")
        fits = bool(kinds) and all(kind is not None and kind.select(context, bit) for kind in kinds)
    else:
        bearers = {SUBTYPE_EQUIPMENT: TYPE_CREATURE, SUBTYPE_FORTIFICATION: TYPE_LAND}
        on_battlefield = context.having(ZONE_BATTLEFIELD, bit)
        fits = any(context.having(kind, own) and context.having(tag, on_battlefield) for kind, tag in bearers.items())
    return fits and not _repelled(context, host) and not _is_barred(board, attachment, host)


def plainly_fits(board: MagicBoard, attachment: int, host: int) -> bool:
    """Say at a glance that an ordinary Equipment or "enchant creature" is on a creature which nothing guards."""
    own, other = board.characteristics[attachment], board.characteristics[host].tags
    if board.uncertainties or board.tags.get(ABILITY_UNREAD) or GUARD_ANY in other or not other >= _CREATURE_IN_PLAY:
        return False
    ordinary: bool | None = own.shared.cache.get(plainly_fits)
    if ordinary is None:
        kinds = [keyword.quality for keyword in own.keywords("enchant")]
        fits = kinds == [_ANY_CREATURE] if SUBTYPE_AURA in own.tags else SUBTYPE_EQUIPMENT in own.tags
        ordinary = own.shared.cache[plainly_fits] = fits and TYPE_CREATURE not in own.tags
    return ordinary and not board.statics(Unattachable, checked=False)


class Unattachable(Static, frozen=True):
    """Some `attachments` can't be attached to some `hosts`."""

    attachments: Filter
    hosts: Filter

    def __str__(self) -> str:
        return f"[{self.attachments}] can't be attached to [{self.hosts}]"


def _is_barred(board: MagicBoard, attachment: int, host: int) -> bool:
    for rule, context in board.statics(Unattachable):
        if rule.attachments.select(context, 1 << attachment) and rule.hosts.select(context, 1 << host):
            return True
    for index in members(board.tags.get(ABILITY_UNREAD, 0) & board.tags.get(ZONE_BATTLEFIELD, 0)):
        for clause in board.characteristics[index].abilities:
            if isinstance(clause, Unread) and _BARS_ATTACHING.search(clause.text):
                about = ANYTHING if clause.about is None else clause.about
                if about.select(board.standpoint(index), 1 << attachment | 1 << host):
                    raise NotUnderstoodError(clause.text)
    return False


class StaysAttached(Static, frozen=True):
    """The protection that this Aura gives does not remove the Aura itself (702.16n)."""

    def __str__(self) -> str:
        return "the protection that it gives does not remove it"


def _repelled(context: Context, host: int) -> bool:
    """Say whether a host has protection from the attachment whose standpoint this is."""
    board, attachment = board_of(context), context.source
    if not protected_from(context, host, attachment):
        return False
    protections, statics = board.characteristics[host].keywords("protection"), board.characteristics[attachment].statics
    if any(isinstance(each, StaysAttached) for each in statics) and board.value(ATTACHED_TO, attachment) == board.value(
        "id", host
    ):
        grants = [each.fixed(context) for each in walk(statics) if isinstance(each, Grant)]
        for keyword in [ability for grant in grants if isinstance(grant, Grant) for ability in grant.abilities]:
            if keyword in protections:
                protections.pop(protections.index(keyword))
    return any(_SourceView(context, host, attachment).sees(keyword.quality) for keyword in protections)
