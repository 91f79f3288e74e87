"""Text that a card quotes, to give it to another card or to a play on the chain."""

import re
from typing import Any

from msgspec.structs import replace

from ....model.abilities import Mode, Script
from ....model.amounts import ChosenX
from ....model.effects import Effect, UnreadEffect
from ....model.expressions import walk
from ....model.filters import Filter, all_of
from ..effects.flow import May
from ..effects.lasting import ChangeEffect
from ..language.abilities import AddedEffect, Grant, Playable
from ..language.continuous import ContinuousEffect, UnreadContinuous
from ..language.filters import ON_CHAIN, Linked, Noted
from ..language.vocabulary import CAUSE, EVERYWHERE, PLAY_AREAS
from .abilities import read_abilities
from .amending.rewordings import OPTIONALLY
from .binding.antecedents import Scope, noun_of
from .binding.placeholders import Quoted, has, replaced
from .composing import Composer
from .keywords import KEYWORD_ABILITIES
from .sentences import parse_block
from .statics import read_continuous
from .tokens import cleaned
from .unread import ALL_OF_A_PLAY


def with_given_text(tree: Any) -> Any:
    """Read every quotation in some abilities."""
    return replaced(replaced(tree, Grant, _granted), ChangeEffect, _reworded)


def _granted(grant: Grant) -> ContinuousEffect:
    texts = [one.text for one in grant.abilities if isinstance(one, Quoted)]
    if noun_of(grant.objects) in ("jutsu", "mission") or ON_CHAIN in walk(grant.objects) or _is_a_cause(grant.objects):
        return _granted_to_plays(grant, " ".join(texts))
    abilities = tuple(
        one for text in texts for one in KEYWORD_ABILITIES.get(text) or read_abilities(cleaned(text), Scope("ninja"))
    )
    return replace(grant, abilities=with_given_text(abilities))


def _granted_to_plays(grant: Grant, text: str) -> ContinuousEffect:
    """The text is about playing or protecting the card, or adds to its effect. Any other may change all of the play."""
    cards = all_of(*(part for part in getattr(grant.objects, "parts", (grant.objects,)) if part != ON_CHAIN))
    optional, text = text.startswith(OPTIONALLY), text.removeprefix(OPTIONALLY)
    statics = read_continuous(cleaned(text), Scope("jutsu"), ())
    if statics and all(static.zones == EVERYWHERE for static in statics) and not has(cards, Linked):
        return Grant(cards, tuple(statics))
    kind = "mission" if noun_of(grant.objects) == "mission" else "jutsu"
    # On a card that stays in play, or about playing the card, a statement would be no part of its effect.
    standing = statics and (kind == "mission" or any(static.zones != PLAY_AREAS for static in statics))
    added = None if standing else _plain_effect(text, kind)
    if added and not re.match(r"(?i:valid|when|while|during your|at the|\[)", text):
        effect = added.script.main.effect
        return AddedEffect(cards, replace(added, script=Script(Mode(effect=May(effect) if optional else effect))))
    # Who uses a card, and on what, is not known until it is declared.
    cards = all_of(*(part for part in getattr(cards, "parts", (cards,)) if not has(part, Linked)))
    return UnreadContinuous(cards, text, ALL_OF_A_PLAY)


def _reworded(change: ChangeEffect) -> Effect:
    if not isinstance(change.ability, Quoted):
        return change
    effect = _plain_effect(change.ability.text)
    return replace(change, ability=effect) if effect else UnreadEffect(change.ability.text)


def _plain_effect(text: str, kind: str = "jutsu") -> Playable | None:
    """The play has been declared already, so an effect that it is given can ask for no target, mode or cost."""
    composer = Composer(Scope(kind))
    blank = list(composer.costs)
    script = composer.script(parse_block(cleaned(text).removeprefix("Effect: ")))
    asks = script != Script(Mode(effect=script.main.effect)) or composer.costs != blank
    return None if asks or has(script, UnreadEffect, Quoted, ChosenX) else Playable(text=text, script=script)


def _is_a_cause(objects: Filter) -> bool:
    return isinstance(objects, Noted) and (objects.name.endswith(CAUSE) or objects.name.startswith("jutsus"))
