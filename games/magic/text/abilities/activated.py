"""Read an activated ability: its cost, its limits, its instructions and where it works."""

import re

from .....model.amounts import Stat
from .....model.costs import Cost
from ....common.parser import Tokens
from ...events.linked_exile import ExiledWithThis
from ...language.abilities import Activated, Limit
from ...language.cost_parts import Loyalty, zone_of
from ...state.abilities.play_limits import DefinedX
from ...state.abilities.trigger_conditions import FreshModes
from ...state.schema.keys import USED_EVER, USED_THIS_TURN
from ..binding.binder import Setting, bound
from ..sentences import Paragraph, Sentence, split
from .modes import read_script

_LOYALTY = re.compile(r"0|[+-](\d+|x)")
_LIMIT_WORDS = frozenset({"activate", "x", "spend", "only", "ability", "abilities", "activated"})
_FROM_ZONE = re.compile(
    r"(?:return|put|exile|cast|shuffle) ~ (?:and [^.]* )?from (?:your |the )?(graveyard|exile|hand|command)"
    r"|(?:if|while) ~ is (?:in your |in the |the only \w+ card in your )?(graveyard|exile|hand|command|suspended)"
)
_ONLY_IN = re.compile(r"\bonly if ~ is (?:in your|on the) (graveyard|stack)\b(?! or)")
_PLACE = r"(?:in|on) (?:your|the) (battlefield|graveyard|hand|command)"
_EITHER_ZONE = re.compile(rf"\bif ~ is {_PLACE}(?: zone)? or {_PLACE}")
_FRESH_MODES = re.compile(r"choose one that hasn't been chosen( this turn)?( —)?$")
_MOVES_ITSELF = re.compile(r"(sacrifice|exile|discard) ~(?! from)|~ (dies|is put|leaves)|enchanted \w+ dies")


def read_activated(paragraph: Paragraph, setting: Setting) -> Activated:
    colon = paragraph.tokens.index(":")
    price = Sentence(paragraph.tokens[:colon])
    setting = setting._replace(is_spell=False)
    cost = _cost(price, setting)
    instructions, limits = without_limits(split(paragraph.tokens[colon + 1 :]), setting)
    instructions, limits = with_fresh_modes(instructions, limits, paragraph)
    script, unread = read_script([instructions], paragraph, setting._replace(prelude=(price,)))
    in_hand = re.search(r"(discard|reveal) ~", price.text) and "hand"
    zone = zone_of(cost or ()) or in_hand
    zones = (zone,) if zone else zones_named(paragraph.tokens) or ("battlefield",)
    unread = f"the cost {price.text}" if cost is None else unread
    return Activated(cost or (), script, limits, unread=unread, text=paragraph.text, zones=zones)


def _cost(price: Sentence, setting: Setting) -> Cost | None:
    if _LOYALTY.fullmatch(price.text):
        amount = Sentence((price.text.lstrip("+-"),)).parse("number")
        return amount and (Loyalty(amount, removes=price.text.startswith("-")),)
    cost: Cost | None = price.parse("cost")
    return cost and bound(cost, [price], setting)


def without_limits(sentences: list[Sentence], setting: Setting) -> tuple[list[Sentence], tuple[Limit, ...]]:
    """Part the instructions from what limits an ability. One limit may take two sentences."""
    instructions: list[Sentence] = []
    limits: tuple[Limit, ...] = ()
    while sentences:
        first, *sentences = sentences
        if first.text == "x is the mana value of that card" and any(
            "the exiled card" in it.text for it in instructions
        ):
            limits += (DefinedX(Stat("mana_value", ExiledWithThis())),)
            continue
        if sentences and (found := _limits(first.followed_by(sentences[0]), setting)):
            sentences = sentences[1:]
        elif not (found := _limits(first, setting)):
            instructions.append(first)
        limits += found
    return instructions, limits


def with_fresh_modes(
    instructions: list[Sentence], limits: tuple[Limit, ...], paragraph: Paragraph
) -> tuple[list[Sentence], tuple[Limit, ...]]:
    """Turn "that hasn't been chosen" into a limit."""
    fresh = _FRESH_MODES.search(instructions[-1].text) if paragraph.bullets and instructions else None
    if fresh is None:
        return instructions, limits
    *before, last = instructions
    header = last.part(0, last.tokens.index("hasn't") - 1)
    return [*before, header], (*limits, FreshModes(USED_THIS_TURN if fresh[1] else USED_EVER))


def _limits(sentence: Sentence, setting: Setting) -> tuple[Limit, ...]:
    found = None if _LIMIT_WORDS.isdisjoint(sentence.tokens) else sentence.parse("limit")
    # In a limit, "it" is the card itself.
    return (found and bound(found, [Sentence(("~",)), sentence], setting._replace(prelude=()))) or ()


def zones_named(tokens: Tokens) -> tuple[str, ...]:
    """Return the zones that an ability moves its card from or needs it in, unless it puts it there first (113.6m)."""
    words = " ".join(tokens)
    if stated := _ONLY_IN.search(words):
        return (stated[1],)
    if either := _EITHER_ZONE.search(words):
        return either[1], either[2]
    found = _FROM_ZONE.search(words) if "~" in tokens else None
    if found is None or _MOVES_ITSELF.search(words[: found.start()]):
        return ()
    return ((found[1] or found[2]).replace("suspended", "exile"),)
