"""The text that a spell follows, as the way it is cast changes it."""

import re
from functools import lru_cache, partial

from msgspec.structs import replace

from .....model.abilities import Mode, Script, Slot
from .....model.amounts import ONE, ZERO, TimesPaid
from .....model.cards import Card
from .....model.conditions import Compare
from .....model.effects import Conditional, InOrder
from .....model.expressions import Expression, rewrite
from .....model.filters import Belonging, Filter, Not, Tagged, Target, You, all_of
from .....solver.contract.offers import NO_SCRIPT
from ...language.abilities import Ability, Activated, Keyword, Spell, Unread
from ...language.compiled import read, read_abilities
from ...language.tags import SUBTYPE_HUMAN, TYPE_CREATURE, ZONE_BATTLEFIELD
from ..objects.printed_forms import FACE_DOWN_COSTS
from .cast_conditions import AimedOnlyAt, Epilogue, Gift, WhileDeclaring
from .mana_production import is_mana_ability

CREATURES = all_of(Tagged(ZONE_BATTLEFIELD), Tagged(TYPE_CREATURE))
_MUTATE = all_of(CREATURES, Not(Tagged(SUBTYPE_HUMAN)), Belonging("owner", You()))
_AWAKEN = "Put {} +1/+1 counters on target land you control. It becomes a 0/0 Elemental creature with haste"


def keywords(abilities: tuple[Ability, ...], *names: str) -> list[Keyword]:
    return [ability for ability in abilities if isinstance(ability, Keyword) and ability.name in names]


@lru_cache(maxsize=4096)
def spell_of(card: Card, face: int, alternative: str | int | None) -> Spell:
    """Return what one face declares and does when it is cast in some way."""
    reading = read(card).faces[face]
    if alternative in FACE_DOWN_COSTS:
        return Spell(NO_SCRIPT)
    if alternative in ("bestow", "mutate"):
        return _aimed(CREATURES if alternative == "bestow" else _MUTATE, f"a creature for {alternative}")
    if "aura" in reading.subtypes:
        return _aura(reading.abilities)
    spell = _instructions(_changed_text(card, face, alternative) or reading.abilities)
    script = spell.script
    if keywords(reading.abilities, "entwine"):
        script = replace(script, or_all=True)
    for gift in reading.abilities:
        if isinstance(gift, Gift) and not reading.types.isdisjoint(("instant", "sorcery")):
            script = replace(script, main=replace(script.main, effect=InOrder((gift.effect, script.main.effect))))
    for last in [each.effect for each in reading.abilities if isinstance(each, Epilogue)]:
        script = replace(script, main=replace(script.main, effect=InOrder((script.main.effect, last))))
    return replace(spell, script=script)


def _instructions(abilities: tuple[Ability, ...]) -> Spell:
    return next((ability for ability in abilities if isinstance(ability, Spell)), Spell(NO_SCRIPT))


def _aimed(at: Filter, text: str) -> Spell:
    return Spell(Script(Mode(slots=(Slot(at, text=text),))))


def _aura(abilities: tuple[Ability, ...]) -> Spell:
    enchants = keywords(abilities, "enchant")
    unread = [each.text for each in abilities if isinstance(each, Unread) and each.text.lower().startswith("enchant ")]
    if unread or not enchants:
        return Spell(NO_SCRIPT, unread=unread[0] if unread else "an Aura that does not say what it enchants")
    limits = [WhileDeclaring(each.quality) for each in abilities if isinstance(each, AimedOnlyAt)]
    return _aimed(all_of(*[enchant.quality for enchant in enchants], *limits), enchants[0].text)


def _changed_text(card: Card, face: int, alternative: str | int | None) -> tuple[Ability, ...]:
    printed = card.faces[face]
    names: tuple[str, ...] = (printed.name,)
    if alternative == "overload":
        text = re.sub(r"\b[Tt]arget\b", "each", printed.text)
    elif alternative == "cleave":
        text = re.sub(r" ?\[[^][]*\]", "", printed.text)
    elif is_fused(alternative):
        text, names = "\n".join(half.text for half in card.faces), tuple(half.name for half in card.faces)
    elif alternative == "awaken" and (awaken := keywords(read(card).faces[face].abilities, "awaken")):
        text = f"{printed.text}\n{_AWAKEN.format(awaken[0].number)}. It's still a land."
    else:
        return ()
    return read_abilities(text, names, printed.type_line)


def is_fused(alternative: str | int | None) -> bool:
    """Fuse is no alternative cost, so one may follow it: "fuse free"."""
    return isinstance(alternative, str) and alternative.startswith("fuse")


def splice_name(number: int) -> str:
    return "splice" if number == 1 else f"splice {number}"


@lru_cache(maxsize=256)
def with_splices(spell: Spell, texts: tuple[str, ...]) -> Spell:
    """Return a spell that goes on with each of some texts for which the splice cost is paid (702.47)."""
    main, unread = spell.script.main, spell.unread
    for number, text in enumerate(texts, 1):
        more = _instructions(read_abilities(text, type_line="Instant"))
        shift, paid = len(main.slots), Compare(TimesPaid(splice_name(number)), ">=", ONE)
        added = rewrite(more.script.main, partial(_shifted, shift))
        if more.script.modes or (spell.script.modes and added.slots):
            unread = unread or f"splicing this onto a spell, where either has modes: {text}"
        slots = [Slot(slot.filter, ZERO, ZERO, instead=(paid, slot), text=slot.text) for slot in added.slots]
        effect = InOrder((main.effect, Conditional(paid, added.effect)))
        main, unread = replace(main, slots=(*main.slots, *slots), effect=effect), unread or more.unread
    return replace(spell, script=replace(spell.script, main=main), unread=unread)


def _shifted(by: int, node: Expression) -> Expression:
    if isinstance(node, Slot):
        return replace(node, other_than=tuple([slot + by for slot in node.other_than]))
    return Target(node.slot + by) if isinstance(node, Target) else node


def numbered(abilities: tuple[Ability, ...]) -> list[Activated]:
    """Return the abilities that a play's `ability` counts."""
    return [each for each in abilities if isinstance(each, Activated) and not is_mana_ability(each)]
