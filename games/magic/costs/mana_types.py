"""Types of mana that depend on the board."""

import re
from collections.abc import Sequence
from typing import Any

from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.effects import UnreadEffect
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import Belonging, Filter, Tagged, You, all_of
from ....model.records import EMPTY
from ..language.abilities import Ability
from ..language.cost_parts import Among
from ..language.mana import COLORS, TYPES, braced
from ..language.tags import STATE_COMMANDER, ZONE_BATTLEFIELD, ZONE_COMMAND
from ..state.abilities.mana_production import ADDS_MANA, AddMana, ManaTypes, could_add_mana, steps_of
from ..state.facts.of_objects import Quality
from ..state.objects.measures import ManaSymbols
from ..state.schema.keys import CHOSEN


class ColorsOf(ManaTypes, frozen=True):
    """One of the colours of some objects or, with `every`, one mana of each."""

    objects: Filter
    every: bool = False

    def letters(self, context: Context) -> Sequence[str]:
        found = {color for index in members(self.objects.find(context)) for color in context.value("colors", index)}
        letters = "".join([color for color in COLORS if color in found])
        return (letters,) if self.every and letters else letters

    def __str__(self) -> str:
        return f"{'each' if self.every else 'a'} colour of [{self.objects}]"


class Devotions(ManaTypes, frozen=True):
    """For each colour, as much of it as the player's devotion to it."""

    def letters(self, context: Context) -> list[str]:
        own = all_of(Tagged(ZONE_BATTLEFIELD), Belonging("controller", You()))
        return [run for color in COLORS if (run := color * ManaSymbols(color, own).evaluate(context))]

    def __str__(self) -> str:
        return "a colour, as much as your devotion to it"


class ChosenColor(ManaTypes, frozen=True):
    def letters(self, context: Context) -> str:
        color: str = (context.value(CHOSEN, context.source) or EMPTY).get("color", "")
        if color not in tuple(COLORS):
            raise NotUnderstoodError(f"which colour was chosen for {context.board.label(context.source)}")
        return color

    def __str__(self) -> str:
        return "the chosen colour"


class CommanderColors(ManaTypes, frozen=True):
    def letters(self, context: Context) -> str:
        board, found = context.board, set[str]()
        owned = board.tags.get(f"owner:{board.roster.ids[context.controller]}", 0)
        for index in members((board.tags.get(STATE_COMMANDER, 0) | board.tags.get(ZONE_COMMAND, 0)) & owned):
            card = board.pieces[index].card
            for face in card.faces if card and card.layout != "emblem" else ():
                symbols = re.findall(r"\{[^{}]*\}", face.cost + re.sub(r"\([^()]*\)", "", face.text))
                found.update("".join(symbols), face.fields.get("colors", ()))
        return "".join([color for color in COLORS if color in found])

    def __str__(self) -> str:
        return "a colour of your commander's identity"


class CouldProduce(ManaTypes, frozen=True):
    """What the abilities of some objects would add, whatever they cost (106.7). `among` is COLORS or TYPES."""

    objects: Filter
    among: str = TYPES

    def letters(self, context: Context) -> str:
        found = self._produced(context, set())
        return "".join([letter for letter in self.among if letter in found])

    def _produced(self, context: Context, asked: set[tuple[int, str]]) -> set[str]:
        board: Any = context.board
        found: set[str] = set()
        for index in members(self.objects.find(context)):
            if (index, self.among) in asked:
                continue
            standpoint = board.standpoint(index)
            for ability in board.characteristics[index].abilities:
                for adding in _additions(ability, standpoint):
                    if isinstance(adding.palette, CouldProduce):
                        asked.add((index, self.among))
                        found |= adding.palette._produced(standpoint, asked)
                    else:
                        found.update(*adding.choices(standpoint))
        return found.intersection(self.among)

    def __str__(self) -> str:
        return f"a {'colour' if self.among == COLORS else 'type'} that [{self.objects}] could produce"


def _additions(ability: Ability, context: Context) -> list[AddMana]:
    script = getattr(ability, "script", None)
    if any(isinstance(node, UnreadEffect) and ADDS_MANA.search(node.text) for node in walk(script)):
        raise NotUnderstoodError(ability.text)
    steps = steps_of(script.main.effect, context) if script and could_add_mana(script) else []
    return [node for node in walk(tuple(steps)) if isinstance(node, AddMana)]


class OneType(ManaTypes, frozen=True):
    letter: str

    def letters(self, context: Context) -> str:
        return self.letter

    def __str__(self) -> str:
        return braced(self.letter)


class Producing(Quality, frozen=True):
    letter: str

    def select(self, context: Context, within: int) -> int:
        return mask_of(i for i in members(within) if self.letter in CouldProduce(Among(1 << i)).letters(context))

    def __str__(self) -> str:
        return f"that could produce {braced(self.letter)}"
