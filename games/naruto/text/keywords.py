"""The abilities that keywords stand for."""

from functools import cache

from msgspec.structs import replace

from ....model.abilities import Mode, Script
from ....model.amounts import Count, Number, Stat
from ....model.conditions import Compare, IfElse
from ....model.filters import Not, all_of
from ..effects.cards import Look, Move
from ..effects.choosing import Pick
from ..effects.flow import in_order
from ..effects.lasting import Modify
from ..effects.players import Name
from ..effects.tracking import Track
from ..language.abilities import Ability, Activated, Alternative, Static, Triggered
from ..language.continuous import POWER, Change, CostChange, Replacement
from ..language.costs import ActionCost
from ..language.filters import IN_PLAY, NINJA, OPPONENT, THIS, YOU, YOURS, DeckEnd, Linked, Sharing, area
from ..language.revealing import LEFT_FACE_UP
from ..language.vocabulary import EVERYWHERE, FOR_GOOD, THIS_TURN
from .abilities import read_abilities
from .binding.antecedents import Scope
from .chain_effects import read_activated

DESPERATE_USES = IfElse(Compare(Count(area("rewards", OPPONENT)), ">=", Number(5)), Number(2), Number(1))


@cache
def surge() -> Activated:
    twin = Pick(all_of(area("hand", YOU), NINJA, Sharing("name", THIS)))
    boost = Modify(THIS, tuple(Change("add", stat, Number(2)) for stat in POWER), THIS_TURN)
    cost = Alternative((ActionCost(Move(twin, "discard"), "Discard a Ninja card of the same name"),))
    return Activated(text="Surge", valid=True, phases=("eoj",), costs=(cost,), script=Script(Mode(effect=boost)))


def _burst() -> Ability:
    top = DeckEnd(YOU, Number(1))
    boost = Modify(THIS, tuple(Change("add", stat, Stat("entrance", top)) for stat in POWER), THIS_TURN)
    face_up = Modify(top, (Change("gain", "mark", LEFT_FACE_UP),), THIS_TURN)
    script = Script(Mode(effect=in_order(Look(top, "revealed"), face_up, boost)))
    return Triggered(text="Burst", events=("is put in play",), objects=THIS, script=script)


def _inherit() -> Ability:
    heir = Pick(all_of(IN_PLAY, NINJA, YOURS, Not(THIS)))
    bequest = Modify(heir, (Change("gain", "text", "borrowed"), Change("gain", "borrows", THIS)), FOR_GOOD)
    return Static(
        text="Inherit", valid=True, continuous=Replacement(THIS, "discarded", in_order(Move(THIS, "removed"), bequest))
    )


def _flashpoint() -> Ability:
    text = "Remove this card from the game. At the start of your next turn, move this card to your Village"
    return replace(read_activated(text, "attacker mission", f"(0): {text}", Scope("ninja")), text="Flashpoint")


def _as_written(keyword: str, text: str) -> tuple[Ability, ...]:
    return tuple(replace(ability, text=keyword) for ability in read_abilities(text, Scope("ninja", kept=True)))


KEYWORD_ABILITIES: dict[str, tuple[Ability, ...]] = {
    "burst": (_burst(),),
    "crush": _as_written("Crush", "When this Ninja wins any Victory, you win 1 Battle Reward"),
    "flashpoint": (_flashpoint(),),
    "inherit": (_inherit(),),
    "tracking": (
        Triggered(
            text="Tracking",
            events=("is put in play",),
            objects=THIS,
            script=Script(Mode(effect=in_order(Name("name"), Track()))),
        ),
    ),
    "revitalize": (
        Static(
            text="Revitalize",
            valid=True,
            zones=EVERYWHERE,
            continuous=Replacement(THIS, "discarded", Move(THIS, "deck", bottom=True)),
        ),
    ),
    "senjutsu": (Static(text="Senjutsu", continuous=CostChange(Linked("user", THIS), "plain")),),
    "sensor": (),  # it matters only against Infiltrate, which is unread
    # The rules of play look for these among a card's characteristics.
    **dict.fromkeys(("ambush", "counter", "desperation", "growth", "mastery", "non-unique", "permanent"), ()),
    **dict.fromkeys(("platoon", "reinforcement", "squad", "surge"), ()),
}
