"""Text that a card quotes, to give it to another card or to a play on the chain."""

from typing import Any

from msgspec.structs import replace

from ....model.abilities import Mode, Script
from ....model.amounts import ChosenX
from ....model.effects import Effect, UnreadEffect
from ..effects.lasting import ChangeEffect
from ..language.abilities import Grant, Playable
from .abilities import read_abilities
from .antecedents import Scope
from .composing import Composer
from .placeholders import Quoted, has, replaced
from .sentences import parse_block
from .tokens import cleaned


def with_given_text(tree: Any) -> Any:
    """Read every quotation in some abilities."""
    return replaced(replaced(tree, Grant, _granted), ChangeEffect, _reworded)


def _granted(grant: Grant) -> Grant:
    texts = [one.text for one in grant.abilities if isinstance(one, Quoted)]
    abilities = tuple(one for text in texts for one in read_abilities(cleaned(text), Scope("ninja")))
    return replace(grant, abilities=with_given_text(abilities))


def _reworded(change: ChangeEffect) -> Effect:
    if not isinstance(change.ability, Quoted):
        return change
    text, composer = change.ability.text, Composer(Scope("jutsu"))
    blank = list(composer.costs)
    script = composer.script(parse_block(cleaned(text)))
    # The play has been declared already, so its new effect can ask for no target, mode or cost.
    if (
        script != Script(Mode(effect=script.main.effect))
        or composer.costs != blank
        or has(script, UnreadEffect, Quoted, ChosenX)
    ):
        return UnreadEffect(text)
    return replace(change, ability=Playable(text=text, script=script))
