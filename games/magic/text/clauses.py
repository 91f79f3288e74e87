"""Say in plain words how each part of a card was understood."""

from collections.abc import Iterator

from msgspec.structs import replace

from ....model.abilities import Mode, Script
from ....model.amounts import Amount
from ....model.cards import Card
from ....model.conditions import IfElse
from ....model.effects import NOTHING, unread_effects
from ....solver.contract.game import Clause
from ..language.abilities import Ability, Activated, Keyword, Spell, Static, Triggered, Unread
from ..language.compiled import read
from ..state.abilities.mana_production import is_mana_ability
from .abilities.unread import EVERYWHERE
from .noun_wording import noun_phrase
from .wording import cost_in_words, in_words, slot_words


def clauses(card: Card) -> list[Clause]:
    return [clause for face in read(card).faces for clause in _of_face(face.abilities)]


def _of_face(abilities: tuple[Ability, ...]) -> Iterator[Clause]:
    is_spell = any(isinstance(ability, Spell) for ability in abilities)
    hidden = [each for each in abilities if is_spell and isinstance(each, Unread) and "own_casting" in each.touches]
    standing_for = {ability.keyword for ability in abilities if isinstance(ability, Activated)}
    for ability in abilities:
        if isinstance(ability, Spell):
            yield _scripted("spell", ability, [], *[each.text for each in hidden])
        elif ability not in hidden and not (isinstance(ability, Keyword) and ability.name in standing_for):
            yield _clause(ability)


def _clause(ability: Ability) -> Clause:
    if isinstance(ability, Activated):
        kind = "mana" if is_mana_ability(ability) else "activated"
        lines = [f"cost: {cost_in_words(ability.cost)}", *_where(ability), *map(in_words, ability.limits)]
        return _scripted(kind, ability, lines)
    if isinstance(ability, Triggered):
        proviso = [] if ability.condition is None else [f"only if {in_words(ability.condition)}"]
        return _scripted(
            "triggered", ability, [f"trigger: {in_words(ability.event)}", *proviso, *map(in_words, ability.limits)]
        )
    if isinstance(ability, Unread):
        facts = ", ".join(sorted(ability.touches)).replace("_", " ") or "nothing that legality or resolution reads"
        about = (
            ""
            if ability.about is None or not ability.touches
            else f", only of {noun_phrase(ability.about, in_words).plural}"
        )
        return Clause("static", ability.text, (f"might change {facts}{about}",), (ability.text,))
    if isinstance(ability, Keyword):
        parts = (
            ability.name,
            ability.number,
            ability.cost and cost_in_words(ability.cost),
            ability.quality and f"({noun_phrase(ability.quality, in_words).plural})",
        )
        return Clause("keyword", ability.text, (" ".join(str(part) for part in parts if part or part == 0),))
    condition = ability.condition if isinstance(ability, Static) else None
    always = ability if condition is None else replace(ability, condition=None)
    proviso = [] if condition is None else [f"only while {in_words(condition)}"]
    meaning = (in_words(always, "each"), *proviso, *_where(ability))
    return Clause("static", ability.text, meaning, (), tuple(unread_effects(ability)))


def _where(ability: Ability) -> list[str]:
    zones = "every zone" if set(ability.zones) == set(EVERYWHERE) else ", ".join(ability.zones)
    return [] if ability.zones in ((), ("battlefield",)) else [f"works in: {zones}"]


def _scripted(kind: str, ability: Spell | Activated | Triggered, lines: list[str], *hidden: str) -> Clause:
    unread = tuple(filter(None, (ability.unread, *hidden)))
    meaning = (*lines, *_script_lines(ability.script))
    return Clause(kind, ability.text, meaning, unread, tuple(dict.fromkeys(unread_effects(ability.script))))


def _script_lines(script: Script) -> Iterator[str]:
    yield from _mode_lines(script.main, "")
    if script.modes:
        repeats = ", with repeats" * script.repeatable + ", each with different targets" * script.distinct_targets
        yield f"of {len(script.modes)} modes, choose {_how_many(script.least, script.most)}{repeats}"
    for number, mode in enumerate(script.modes, 1):
        yield from _mode_lines(mode, f"mode {number}, ")


def _how_many(least: Amount, most: Amount) -> str:
    if isinstance(most, IfElse):
        then, otherwise = (least.then, least.otherwise) if isinstance(least, IfElse) else (least, least)
        return f"{_how_many(otherwise, most.otherwise)}, or {_how_many(then, most.then)} if {in_words(most.condition)}"
    return " to ".join(dict.fromkeys(map(in_words, (least, most))))


def _mode_lines(mode: Mode, prefix: str) -> Iterator[str]:
    if mode.cost:
        yield f"{prefix}extra cost: {cost_in_words(mode.cost)}"
    if mode.weight != 1:
        yield f"{prefix}counts as {mode.weight}"
    for number, slot in enumerate(mode.slots, 1):
        yield f"{prefix}target {number}: {slot_words(slot)}"
    if mode.effect != NOTHING:
        yield f"{prefix}effect: {in_words(mode.effect, 'each')}"
