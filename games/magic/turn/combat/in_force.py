"""The rules of combat that are in force on a board, and the unread text that could be more of them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .....model.bits import members
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.expressions import walk
from .....model.records import Record
from ...events.replacements import in_force
from ...events.ring import RING_BEARER
from ...language.abilities import Unread
from ...language.compiled import compiler
from ...language.cost_parts import Among
from ...language.tags import (
    ZONE_BATTLEFIELD,
    ZONE_COMMAND,
    ZONE_GRAVEYARD,
    ZONE_PLAYER,
)
from ...language.tokens import tokenize
from ...state.abilities.combat_rules import (
    ASSIGN,
    ATTACK,
    BE_BLOCKED,
    BLOCK,
    REFERENT,
    CombatRule,
    CombatStatic,
    GroupRule,
    Required,
    RequiredOfSome,
)
from ...state.abilities.modifications import REFERS
from ...state.abilities.special_modifications import MODIFIED
from ...state.indexes.combat_index import MAY_RULE_COMBAT, roles_in, roles_in_doubt
from ...state.layers.unread import bounds
from ...state.objects.board import MagicBoard
from ...state.schema.keys import REPLACEMENTS

_NAMES_SOURCE = re.compile(r"~|\b(enchanted|equipped|chosen)\b")
_DEMANDS = re.compile(r"\b(if able|must|do so|goad(s|ed)?|chooses?|cop(y|ies))\b")
# The keywords that each role depends on. Unread text that grants or removes a keyword names it.
_KEYWORDS = {
    ATTACK: re.compile(r"defender|haste|band(ing|s)"),
    BLOCK: re.compile(r"flying|reach|shadow|horsemanship|decayed|unleash"),
    BE_BLOCKED: re.compile(r"flying|shadow|horsemanship|fear|intimidate|skulk|menace|walk|protection"),
    ASSIGN: re.compile(r"band(ing|s)"),
}


class InForce(NamedTuple):
    """A rule, the creatures or players that it is about, and the standpoint and words of the text behind it."""

    rule: CombatRule
    objects: int
    context: Context
    source: int
    text: str

    def about(self, index: int) -> Context:
        """Return the context in which the rule is read for one creature."""
        self.context.bound = Record(self.context.bound | {MODIFIED: 1 << index})
        return self.context

    @property
    def cause(self) -> str:
        return f'{self.context.board.label(self.source)} says "{self.text}"' if self.source >= 0 else self.text


class Unknown(NamedTuple):
    """Unread text that could be a rule for some objects in one role. `demands` says that it may be a requirement."""

    role: str
    objects: int
    source: int
    text: str
    demands: bool


class CombatRules:
    def __init__(self, board: MagicBoard) -> None:
        self.board = board
        self.known: list[InForce] = []
        self.unknown: list[Unknown] = []
        tags = board.tags
        present = tags.get(ZONE_BATTLEFIELD, 0) | tags.get(ZONE_COMMAND, 0) | tags[ZONE_PLAYER]
        if not board.plain:
            for index in members(present):
                if board.characteristics[index].form.references:
                    self._add_restrictions(index)
        if unread := tags.get(MAY_RULE_COMBAT, 0) & (present | tags.get(ZONE_GRAVEYARD, 0)):
            for index in members(unread):
                self._add_unread(index)
        for static, context in board.statics(CombatStatic, checked=False):
            self._add_static(static, context)
        if REPLACEMENTS in board.state:
            for rule, context in in_force(board, GroupRule, "combat"):
                self._add_static(CombatStatic(rule.objects, rule.rules, text=str(rule)), context)
        if board.uncertainties:
            self.unknown += self._uncertain_objects()
        del self.board  # which caches this, and a cycle would wait for the garbage collector

    def of(self, *roles: str) -> list[InForce]:
        return [each for each in self.known if each.rule.role in roles]

    def _add_restrictions(self, index: int) -> None:
        board, goaders = self.board, set[str]()
        for words, you, source, that in board.characteristics[index].form.references:
            if words == "is goaded" and you:
                if you in goaders:  # 701.15d
                    continue
                goaders.add(you)
            rules = self._read(words, bool(you))
            if rules is None:
                self.unknown += [Unknown(role, 1 << index, index, words, _demands(words)) for role in roles_in(words)]
                continue
            roster = board.roster
            # Words that do not speak of their source compare others with the creature itself: "with greater power".
            origin = roster.index.get(source, -1) if _NAMES_SOURCE.search(words) else index
            context = Context(board, origin, roster.index[you or board.pieces[index].controller])
            context.bound = Record({REFERENT.name: roster.mask((that,))})
            self.known += [InForce(rule, 1 << index, context, -1, f"{board.label(index)} {words}") for rule in rules]

    def _read(self, words: str, has_standpoint: bool) -> tuple[CombatRule, ...] | None:
        if words.startswith(RING_BEARER):
            return parsed_rules("can't be blocked by creatures with greater power")  # 701.54c
        for number, player in enumerate(self.board.roster.players):
            if words == f"attacks {player} if able":
                return (Required(ATTACK, Among(1 << number)),)
        return parsed_rules(words) if has_standpoint or not _needs_standpoint(words) else None

    def _add_static(self, static: CombatStatic, context: Context) -> None:
        try:
            holds: bool | None = static.condition is None or static.condition.holds(context)
        except NotUnderstoodError:
            holds = None
        if holds is False:
            return
        present = self.board.tags.get(ZONE_BATTLEFIELD, 0) | self.board.tags[ZONE_PLAYER]
        sure, possible = bounds(static.objects, context, present)
        sure = sure if holds else 0
        for rule in static.rules:
            self.known.append(InForce(rule, sure, context, context.source, static.text))
            if possible & ~sure:
                demands = isinstance(rule, Required | RequiredOfSome)
                self.unknown.append(Unknown(rule.role, possible & ~sure, context.source, static.text, demands))

    def _add_unread(self, index: int) -> None:
        board = self.board
        for clause in board.characteristics[index].abilities:
            if not isinstance(clause, Unread) or board.pieces[index].zone not in clause.zones:
                continue
            about = (
                board.everything
                if clause.about is None
                else bounds(clause.about, board.standpoint(index), board.everything)[1]
            )
            demands = _demands(clause.text)
            self.unknown += [Unknown(role, about, index, clause.text, demands) for role in roles_in_doubt(clause)]

    def _uncertain_objects(self) -> Iterator[Unknown]:
        """Yield the objects whose keywords, abilities, type or controller are not known."""
        for attribute, about, text in self.board.uncertainties:
            words = text.lower()
            if attribute in ("keyword", "guard"):
                roles = tuple([role for role, keywords in _KEYWORDS.items() if keywords.search(words)])
            elif attribute == "restriction":
                roles = roles_in(text)
            else:
                roles = (ATTACK, BLOCK, BE_BLOCKED) if attribute in ("granted", "type", "controller") else ()
            yield from (Unknown(role, about, -1, text, _demands(text)) for role in roles)


def combat_rules(board: MagicBoard) -> CombatRules:
    rules: CombatRules | None = board.cache.get(CombatRules)
    if rules is None:
        rules = board.cache[CombatRules] = CombatRules(board)
    return rules


@lru_cache(maxsize=1024)
def parsed_rules(words: str) -> tuple[CombatRule, ...] | None:
    rules: tuple[CombatRule, ...] | None = compiler().phrase("combat_rules", tokenize(words))
    return rules


@lru_cache(maxsize=1024)
def _needs_standpoint(words: str) -> bool:
    return bool(REFERS.search(words)) or REFERENT in walk(parsed_rules(words) or ())


def _demands(text: str) -> bool:
    return bool(_DEMANDS.search(text.lower()))
