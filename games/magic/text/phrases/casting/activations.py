"""Keywords that stand for activated abilities. Their effects are written as rules text and read like any other."""

from msgspec.structs import replace

from ......model.abilities import Mode, Script
from ......model.amounts import ONE, Amount, Number
from ......model.conditions import Compare, Exists
from ......model.costs import Cost
from ......model.effects import InOrder, UnreadEffect
from ......model.expressions import Expression, rewrite
from ......model.filters import Belonging, Filter, Named, Not, Tagged, This, You, all_of, any_of
from ....effects.counters import StationPower
from ....effects.designations import Announce
from ....effects.flow import May
from ....effects.keyword_actions import Encore, SwapAura
from ....effects.tokens import CreateCopies
from ....events.linked_exile import Crafted
from ....language.abilities import Ability, Activated, Keyword, Limit
from ....language.compiled import read_abilities
from ....language.cost_parts import TAP, Spend
from ....language.mana import ManaCost
from ....language.nouns import BATTLEFIELD, Description, Quantity
from ....language.tags import ZONE_GRAVEYARD
from ....language.vocabulary import SUBTYPES
from ....plays.alternative_costs import UNBLOCKED
from ....plays.designations import Designate
from ....state.abilities.copying import Costless
from ....state.abilities.modifications import ChangeTypes, Continuous
from ....state.abilities.play_limits import SORCERY_SPEED, OnlyIf
from ....state.abilities.scripts import CREATURES
from ....state.objects.measures import ClassLevel
from ....state.objects.receipts import SpentStat
from ...grammar import GRAMMAR

Abilities = tuple[Ability, ...]

_OTHERS = all_of(CREATURES, Not(This()))
_DISCARD = (Spend("discard"),)
_FROM_GRAVEYARD = (Spend("exile", all_of(Tagged(ZONE_GRAVEYARD), This())),)
_NINJA = (Spend("return", UNBLOCKED),)
_ATTACH = "Attach ~ to target creature you control."
_TOKEN = "Create a token that's a copy of ~, except it's a {} Zombie in addition to its other types."

# The keyword's zone, the costs that it adds, whether it has a sorcery's timing, and its effect.
_MEANINGS: dict[str, tuple[str, Cost, bool, str]] = {
    "equip": ("battlefield", (), True, _ATTACH),
    "fortify": ("battlefield", (), True, "Attach ~ to target land you control."),
    "cycling": ("hand", _DISCARD, False, "Draw a card."),
    "level up": ("battlefield", (), True, "Put a level counter on ~."),
    "outlast": ("battlefield", (TAP,), True, "Put a +1/+1 counter on ~."),
    "ninjutsu": ("hand", _NINJA, False, "Put ~ onto the battlefield tapped and attacking."),
    "transmute": (
        "hand", _DISCARD, True,
        "Search your library for a card with the same mana value as ~, reveal it, put it into your hand, then shuffle.",
    ),
    "transfigure": (
        "battlefield", (Spend("sacrifice"),), True,
        "Search your library for a creature card with the same mana value as ~, put it onto the battlefield, "
        "then shuffle.",
    ),
    "unearth": (
        "graveyard", (), True,
        "Return ~ from your graveyard to the battlefield. It gains haste. Exile it at the beginning of the next "
        "end step. If it would leave the battlefield, exile it instead of putting it anywhere else.",
    ),
    "scavenge": ("graveyard", _FROM_GRAVEYARD, True, "Put X +1/+1 counters on target creature, where X is ~'s power."),
    "embalm": ("graveyard", _FROM_GRAVEYARD, True, _TOKEN.format("white")),
    "eternalize": ("graveyard", _FROM_GRAVEYARD, True, _TOKEN.format("4/4 black")),
    "encore": ("graveyard", _FROM_GRAVEYARD, True, ""),
    "aura swap": ("battlefield", (), False, ""),
}  # fmt: skip


def _without_cost(node: Expression) -> Expression:
    return replace(node, exceptions=(*node.exceptions, Costless())) if isinstance(node, CreateCopies) else node


def _script(text: str, keyword: str) -> Script:
    read = [each for each in read_abilities(f"{{0}}: {text}") if isinstance(each, Activated)] if text else []
    if keyword in ("encore", "aura swap"):
        return Script(Mode(effect=Encore() if keyword == "encore" else May(SwapAura())))
    if not read:
        return Script(Mode(effect=UnreadEffect(keyword)))
    return rewrite(read[0].script, _without_cost) if keyword in ("embalm", "eternalize") else read[0].script


def _activated(name: str, cost: Cost, text: str, *limits: Limit, zone: str = "battlefield") -> Activated:
    return Activated(cost, _script(text, name), limits, name, zones=(zone,))


@GRAMMAR.rule("keyword_activation", f"{{{' | '.join(_MEANINGS)}}} <keyword_cost>")
def _plain(name: str, cost: Cost) -> Activated:
    zone, more, slow, text = _MEANINGS[name]
    return _activated(name, cost + more, text, *(SORCERY_SPEED,) * slow, zone=zone)


@GRAMMAR.rule("keyword_activation", "commander ninjutsu <keyword_cost>")
def _commander_ninjutsu(cost: Cost) -> Activated:
    return replace(_plain("ninjutsu", cost), zones=("hand", "command"))


@GRAMMAR.rule("keyword_activation", "equip <description> <keyword_cost>")
def _equip_some(what: Description, cost: Cost) -> Activated | None:
    equip = _plain("equip", cost)
    if not equip.script.main.slots:
        return None
    hosts = BATTLEFIELD if "planeswalker" in what.nouns else CREATURES
    slot = replace(equip.script.main.slots[0], filter=all_of(hosts, what.anywhere, Belonging("controller", You())))
    main = replace(equip.script.main, slots=(replace(slot, text=f"target [{slot.filter}]"),))
    return replace(equip, script=replace(equip.script, main=main))


GRAMMAR.terminal("cycled_type", lambda word: word[:-7] if word.endswith("cycling") and word[:-7] in SUBTYPES else None)
GRAMMAR.table("cycled_type", {"landcycling": "land"})
GRAMMAR.add("cycled_type", "{basic | artifact | snow} landcycling", lambda kind: f"{kind} land")


@GRAMMAR.rule("keyword_activation", "<cycled_type> <keyword_cost>")
def _typecycling(kind: str, cost: Cost) -> Activated:
    text = f"Search your library for a {kind} card, reveal it, put it into your hand, then shuffle."
    return _activated("cycling", cost + _DISCARD, text, zone="hand")


@GRAMMAR.rule("keyword_activation", "reinforce <number> <keyword_cost>")
def _reinforce(number: Amount, cost: Cost) -> Activated:
    return _activated("reinforce", cost + _DISCARD, f"Put {number} +1/+1 counters on target creature.", zone="hand")


@GRAMMAR.rule("keyword_activation", "{crew | saddle} <count>")
def _crewed(name: str, power: int) -> Activated:
    cost = (Spend("tap", _OTHERS, Number(power), total=name),)
    if name == "saddle":
        return Activated(cost, Script(Mode(effect=Designate("saddled", True))), (SORCERY_SPEED,), name)
    crew = _activated(name, cost, "~ becomes an artifact creature until end of turn.")
    return replace(crew, script=Script(Mode(effect=InOrder((crew.script.main.effect, Announce("crewed", This()))))))


@GRAMMAR.rule("keyword_activation", "station")
def _station() -> Activated:
    text = "Put X charge counters on ~, where X is the tapped creature's power."
    ability = _activated("station", (Spend("tap", _OTHERS),), text, SORCERY_SPEED)
    return rewrite(ability, lambda node: StationPower(node) if isinstance(node, SpentStat) else node)


@GRAMMAR.rule("keyword_ability", "<mana> : level <count>")
def _class_level(mana: ManaCost, level: int) -> Abilities:
    limits = (OnlyIf(Compare(ClassLevel(), "=", Number(level - 1))), SORCERY_SPEED)
    return (Activated((mana,), Script(Mode(effect=Designate("level", level))), limits, "class level"),)


GRAMMAR.add("materials", "<description>", lambda what: (_material(what, ONE, False),))
GRAMMAR.add("materials", "<quantity>", lambda some: (_some_materials(some),))
GRAMMAR.add("materials", "<materials> (, | and | , and) <quantity>", lambda most, last: (*most, _some_materials(last)))


GRAMMAR.table(
    "materials",
    {
        "one or more": (
            Spend(
                "exile",
                all_of(any_of(BATTLEFIELD, Tagged(ZONE_GRAVEYARD)), Belonging("controller", You()), Not(This())),
                or_more=True,
            ),
        )
    },
)


def _some_materials(some: Quantity) -> Spend:
    return _material(some.description, some.least, some.most is None)


def _material(what: Description, count: Amount, or_more: bool) -> Spend:
    places: Filter = Tagged(ZONE_GRAVEYARD) if "card" in what.nouns else any_of(BATTLEFIELD, Tagged(ZONE_GRAVEYARD))
    own = Belonging("controller", You())
    return Spend("exile", all_of(places, own, Not(This()), what.anywhere), count, or_more=or_more)


@GRAMMAR.rule("keyword_activation", "craft with <materials> <mana>")
def _craft(materials: Cost, mana: ManaCost) -> Activated:
    text = "Return ~ to the battlefield transformed under its owner's control."
    craft = _activated("craft", (mana, Spend("exile"), *materials), text, SORCERY_SPEED)
    return replace(craft, script=Script(Mode(effect=Crafted(craft.script.main.effect))))


@GRAMMAR.rule("keyword_activation", "<keyword_activation> . <limit>")
def _limited(ability: Activated, limits: tuple[Limit, ...]) -> Activated:
    return replace(ability, limits=ability.limits + limits)


@GRAMMAR.rule("keyword_ability", "<keyword_activation>")
def _with_its_name(ability: Activated) -> Abilities:
    return (Keyword(ability.keyword), ability)


@GRAMMAR.rule("keyword_ability", "reconfigure <keyword_cost>")
def _reconfigure(cost: Cost) -> Abilities:
    attached = Exists(all_of(CREATURES, Named("attached_to", This())))
    return (
        Keyword("reconfigure"),
        _activated("reconfigure", cost, "Attach ~ to another target creature you control.", SORCERY_SPEED),
        _activated("reconfigure", cost, "Unattach ~.", OnlyIf(attached), SORCERY_SPEED),
        Continuous(This(), (ChangeTypes(remove=("creature",)),), condition=attached),
    )
