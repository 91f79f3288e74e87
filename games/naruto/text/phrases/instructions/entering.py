"""Putting cards in play on special terms, Ninja coins, and cards that stand in a Team as Ninjas."""

import re
from typing import Any

from msgspec.structs import replace

from ......model.amounts import ONE, Amount, Number
from ......model.effects import NOTHING, Effect
from ......model.expressions import walk
from ......model.filters import Filter, Tagged, all_of
from ......model.records import EMPTY, Record
from ....effects.cards import JoinTeam, Look, Move
from ....effects.entering import NEW_NINJAS, BecomeNinja, CreateNinjaCoins, OnTerms, TokenFace
from ....effects.flow import in_order, steps_of
from ....effects.lasting import Modify
from ....effects.playing import PlayNow
from ....language.abilities import Grant
from ....language.continuous import Change, CostChange, Permission, Replacement
from ....language.filters import ACTOR, IN_PLAY, PLAYERS, THIS, USER, Noted, Noting, TeamOf
from ....language.vocabulary import ATTRIBUTES, FOR_GOOD, canonical
from ...amending.riders import Rider
from ...binding.placeholders import (
    Continuous,
    Delayed,
    EntryTerms,
    Event,
    Hole,
    It,
    Mention,
    NewTarget,
    Quoted,
    TheTarget,
    has,
    located,
    replaced,
    zone_of,
)
from ...grammar import grammar
from ..templates import Pair, filled, on_terms
from ..things.numbers import times

_DEPLOYED = ("deployed", "with entrance", "with hand_cost")
_SIZE, _WORDS = r"(\d{1,3})/(\d{1,3})", r'((?:[ ,]*"[^"]*")+|[\w -]+)'
_FIELDS = {
    "power": rf"(?:power:? ?)?{_SIZE}(?: \((?:both )?healthy (?:and|&) injured(?: status)?\)"
    rf"| \(healthy(?: status)?\)(?:,| and| /)? {_SIZE} \(injured(?: status)?\))?",
    "entrance": r"entrance cost: ?(\d{1,2})",
    "hand_cost": r"hand cost: ?(\d)",
    "mental": r"mental power: ?(\d{1,2})",
    "names": rf"name: ?{_WORDS}",
    "symbols": rf"symbols?: ?{_WORDS}",
    "attributes": rf"(?:combat )?attributes?: ?{_WORDS}",
    "characteristics": rf'characteristics?: ?{_WORDS}|("[^"]{{1,30}}"|non-unique)',
}
Description = tuple[Record, tuple[str, ...]]  # the keys of a token face, and the texts that go with it

# Terms

grammar.table(
    "terms",
    {
        "even if (you | they | that player) [already] have (a | 1 or more | another) ninja with "
        "the same name [in play]": ("any name",),
        "(ignoring | regardless of | without pay) [the | its | their] sacrifice [cost]": ("no sacrifice",),
        "(ignoring | regardless of) [the | its | their] entrance (requirement | cost)": ("without entrance",),
        "(ignoring | regardless of | without pay) [the | its | their] hand cost": ("without hand_cost",),
        "(ignoring | regardless of | without pay) [the | its | their] (entrance [requirement | cost] (and | or) "
        "hand cost | cost)": (
            "without entrance",
            "without hand_cost",
        ),
        "[by] pay (its | their | the) hand cost": ("with hand_cost",),
    },
)


@grammar.rule("action", "<action> [,] <terms>")
def with_terms(effect: Effect, terms: tuple[str, ...]) -> Effect | None:
    """Only a deployment has costs to waive."""
    waived = {term.replace("without", "with") for term in terms if term.startswith("without")}
    effect = replaced(effect, OnTerms, lambda one: replace(one, terms=tuple(t for t in one.terms if t not in waived)))
    return on_terms(effect, tuple(term for term in terms if not term.startswith("without")))


grammar.add("destination", "<destination> (in injured status | injured)", lambda to: on_terms(to, ("injured",)))
grammar.add("destination", "<destination> in healthy status", lambda to: on_terms(to, ()))
grammar.add("destination", "in any position (in | into | of) <team>", lambda team: JoinTeam(Hole(), team))
grammar.add(
    "sentence",
    "<earlier> can be put (in | into) play <terms>",
    lambda _, terms: Rider(lambda before: with_terms(before, terms)),
)
grammar.table(
    "sentence",
    {
        "[the] entrance cost [of (the | that | this) ninja] "
        "((must | need to | have to) [still] be met | have to be equal [to] or less than your turn marker)": EntryTerms(
            ("with entrance",)
        ),
        "[the] hand cost [of (the | that) ninja] must [still] be paid": EntryTerms(("with hand_cost",)),
        "[the] entrance [cost] and hand cost must [still] be (met | paid)": EntryTerms(_DEPLOYED[1:]),
    },
)


def _from_areas(objects: Filter) -> bool:
    return any(isinstance(node, Tagged) and node.tag in ("zone:discard", "zone:chakra") for node in walk(objects))


@grammar.rule(
    "action", "deploy <objects> [<where>] [<destination>] [[,] {without pay its hand cost | ignoring its hand cost}]"
)
def deploy(objects: Filter, origin: Filter | None, destination: Effect | None, free: str | None) -> Effect | None:
    objects = located(objects, origin) if origin else objects
    if not zone_of(objects) and not has(objects, It, Noted, TheTarget) and not _from_areas(objects):
        return None
    return on_terms(filled(destination or Move(Hole(), "village", ACTOR), objects), _DEPLOYED[: 2 if free else 3])


# What a Ninja without a Ninja card has


def _power(healthy: tuple[int, ...], injured: tuple[int, ...]) -> dict[str, object]:
    return dict(zip(("combat", "support", "injured_combat", "injured_support"), (*healthy, *injured), strict=True))


def _printed(text: str) -> dict[str, Any] | None:
    """Read a list of what a card would have printed on it, such as `Power: 1/1 / Entrance cost: 0 / "Animal"`."""
    keys: dict[str, Any] = {}
    text += '"' * (text.count('"') % 2)
    while text := text.strip(" /,."):
        fields = ((key, re.match(pattern, text, re.IGNORECASE)) for key, pattern in _FIELDS.items())
        key, found = next(((key, found) for key, found in fields if found), ("", None))
        if found is None:
            return None
        values, text = [group for group in found.groups() if group], text[found.end() :]
        if key == "power":
            keys |= _power(tuple(map(int, values[:2])), tuple(map(int, values[-2:])))
        elif values[0].isdecimal():
            keys[key] = int(values[0])
        else:
            for word in map(canonical, re.findall('"([^"]*)"', values[0]) or values):
                kind = "attributes" if key == "characteristics" and word in ATTRIBUTES else key
                keys[kind] = (*keys.get(kind, ()), word)
    return keys


def _together(one: Description, other: Description) -> Description:
    words = {key: one[0][key] + value for key, value in other[0].items() if isinstance(value, tuple) and key in one[0]}
    keys: dict[str, Any] = dict(one[0]) | dict(other[0]) | words
    return Record(keys), one[1] + other[1]


@grammar.rule("token_face", "with the following [effect] [text] <given_text>")
def listed(text: str) -> Description | None:
    """Read "[Power: 1/1] [Non-Unique] [Valid: ...]"."""
    whole: Description = EMPTY, ()
    for part in filter(
        None, (one.strip(" ,") for one in re.split(r'\][ ,"]*\[', re.sub(r'^[ "]*\[|\][ ".]*$', "", text)))
    ):
        if (keys := _printed(part)) is not None:
            whole = _together(whole, (Record(keys), ()))
        elif len(part.split()) > 3 and not part.lower().startswith(("power", "name:")):
            whole = _together(whole, (Record(has_text=True), (part.strip(' "') if part[0] == '"' else part,)))
        else:
            return None
    return whole


grammar.add(
    "token_face",
    "with <name>",
    lambda word: listed(word.replace(" // ", "/")) if word.startswith(("power", "non-", "name:")) else None,
)
grammar.add("token_face", "with [a] power [: | of] <power>", lambda sizes: listed("/".join(map(str, sizes))))
grammar.add("token_face", "with non unique", lambda: listed("non-unique"))
grammar.add("token_face", "with <power> power", lambda sizes: listed("/".join(map(str, sizes))))
grammar.add(
    "token_face",
    "with [a] [power [: | of]] <status_powers>",
    lambda powers: listed("{}/{} (healthy) {}/{} (injured)".format(*powers[0], *powers[1])),
)
grammar.add("token_word", "[a | the] <name> [combat] attribute", lambda name: f'attribute: "{name}"')
grammar.add("token_word", "[a | the] <any_symbol> symbol", lambda symbol: f"symbol: {symbol}")
grammar.add("token_word", "(the name | named) <name>", lambda name: f'name: "{name}"')
grammar.add(
    "token_word",
    "[the] <name> [characteristic]",
    lambda name: name.replace(" // ", "/") if ":" in name else f'"{name}"',
)
grammar.add("token_face", "with <token_word>", listed)
grammar.add(
    "token_word",
    "[a] {entrance cost | hand cost | mental power} (of | :) <figure>",
    lambda what, size: f"{what}: {size}",
)
grammar.table("token_word", {"non unique": "non-unique"})
grammar.add(
    "token_face",
    "<token_face> (and | ,) (<token_word> | the following [effect] [text] <given_text>)",
    lambda face, word, text: (more := listed(word or text)) and _together(face, more),
)
grammar.add("token_face", "<token_face> and no effect text", lambda face: None if face[1] else face)


grammar.same(
    "ninja_coin",
    "coin symbolizing [a] <name> ninja coin",
    "<name> [ninja] coin",
    "coin symbolizing [a] <name> [ninja] [coin]",
)


grammar.add(
    "non_unique",
    "non unique | <name>",
    lambda name: listed("non-unique") if name in (None, "non unique", "non-unique") else None,
)


def _given(texts: tuple[str, ...], ninjas: Filter) -> Effect:
    return Continuous(Grant(ninjas, tuple(Quoted(text=text) for text in texts)), FOR_GOOD) if texts else NOTHING


def _token_face(keys: Record, name: str | None, power: Pair | None) -> TokenFace | None:
    sizes = tuple(size.value for size in power or () if isinstance(size, Number))
    if "combat" not in keys and len(sizes) < 2:
        return None
    keys = EMPTY.merged(keys).merged(_power(sizes, sizes) if sizes else {})
    return TokenFace(keys.merged({"names": (name,)}) if name else keys)


@grammar.rule(
    "action",
    "(place | put) <number> [<non_unique>] [<power>] <ninja_coin> [<token_face>] <destination> "
    "[[,] where <definition> ,] [<token_face>]",
)
def create_ninja_coins(
    count: Amount,
    plural: Description | None,
    power: Pair | None,
    name: str | None,
    early: Description | None,
    destination: Effect,
    definition: Effect | None,
    late: Description | None,
) -> Effect | None:
    keys, texts = _together(early or late or (EMPTY, ()), plural or (EMPTY, ()))
    if (count != ONE or not name) and "non-unique" not in keys.get("characteristics", ()):
        # Several could never enter together otherwise, and one that has no name is nobody's namesake.
        keys, _ = _together((keys, ()), (Record(characteristics=("non-unique",)), ()))
    name = name or next(iter(keys.get("names", ())), "coin")
    token_face, ninjas = _token_face(keys, name, power), Noted(NEW_NINJAS)
    if token_face is None or (early and late) or on_terms(destination, ()) is None:
        return None
    return in_order(
        CreateNinjaCoins(count, token_face), filled(destination, ninjas), _given(texts, ninjas), definition or NOTHING
    )


@grammar.rule("action", "(place | put) <number> <status_powers> <ninja_coin> <destination> [<token_face>]")
def coins_of_two_powers(
    count: Amount, powers: tuple[Pair, Pair], name: str, destination: Effect, more: Description | None
) -> Effect | None:
    sizes = listed("{}/{} (healthy) {}/{} (injured)".format(*powers[0], *powers[1]))
    return sizes and create_ninja_coins(count, sizes, None, name, more, destination, None, None)


@grammar.rule("action", "(place | put) <number> coin <destination> as [a] [<power>] [<name>] ninja [<token_face>]")
def coins_as_ninjas(
    count: Amount, destination: Effect, power: Pair | None, name: str | None, face: Description | None
) -> Effect | None:
    return create_ninja_coins(count, None, power, name, face, destination, None, None)


grammar.add(
    "action",
    "(place | put) <number> <ninja_coin> <destination> as [a] [<power>] ninja [<token_face>]",
    lambda count, name, destination, power, face: coins_as_ninjas(count, destination, power, name, face),
)


@grammar.rule("action", "<action> for each <counted>", fallback=True)
def ninja_coins_for_each(action: Effect, count: Amount) -> Effect | None:
    first, *rest = steps_of(action)
    return (
        in_order(replace(first, count=times(first.count, count)), *rest)
        if isinstance(first, CreateNinjaCoins)
        else None
    )


@grammar.rule(
    "action",
    "(place | put | move) this (card | (jutsu | mission) [card]) [<destination>] as a [<power>] [<name>] ninja [card] "
    "[<token_face>] [<destination>]",
)
def stand_in(
    first: Effect | None,
    power: Pair | None,
    name: str | None,
    description: Description | None,
    last: Effect | None = None,
) -> Effect | None:
    destination = last or first or NOTHING
    keys, texts = description or (EMPTY, ())
    token_face = _token_face(keys, name, power)
    if token_face is None or on_terms(destination, ()) is None:
        return None
    return in_order(BecomeNinja(THIS, token_face), filled(destination, Mention(THIS)), _given(texts, THIS))


grammar.add(
    "clause",
    "this (card | (jutsu | mission) [card]) become a [<power>] [<name>] ninja [card] [<token_face>] and is (placed "
    "| put | moved) <destination>",
    lambda power, name, description, destination: stand_in(destination, power, name, description, None),
)


@grammar.rule(
    "clause",
    "(send | move | return) this (jutsu | mission) ninja card <destination> (when | if) it receive [any] damage or "
    "at the end of (the | this) turn",
    "(send | move | return) this (jutsu | mission) ninja card <destination> at the end of (the | this) turn or "
    "(when | if) it receive [any] damage",
)
def until_damaged(destination: Effect) -> Effect:
    """Damage that would discard it sends it there too."""
    instead = Continuous(Replacement(THIS, "damaged", filled(destination, THIS)))
    return in_order(instead, Delayed(Event(("ends a turn",), PLAYERS), filled(destination, all_of(THIS, IN_PLAY))))


grammar.table("reference", {"(the | that) copy": Noted(NEW_NINJAS)})
grammar.add(
    "clause",
    "this [jutsu] card become a copy of <reference> (but have no | with no | without [its]) effect text",
    lambda model: BecomeNinja(model, TokenFace(EMPTY)),
)


@grammar.rule(
    "action",
    "(place | put) <number> [ninja] coin <destination> as [a] copy of <reference> "
    "[[but] {with no | without | without its} effect text]",
)
def copy_coins(count: Amount, destination: Effect, model: Filter, blank: str | None) -> Effect | None:
    ninjas = Noted(NEW_NINJAS)
    if on_terms(destination, ()) is None:
        return None
    text = Modify(ninjas, (Change("gain", "text", "borrowed"), Change("gain", "borrows", model)), FOR_GOOD)
    coins = CreateNinjaCoins(count, TokenFace(EMPTY if blank else Record(has_text=True)), model)
    return in_order(coins, filled(destination, ninjas), NOTHING if blank else text)


@grammar.rule(
    "action",
    "(place | put) <number> duplicate of <things> <destination> [[but] {with no | without | without its} effect text]",
)
def copies_of(count: Amount, model: Filter, destination: Effect, blank: str | None) -> Effect | None:
    if model not in (THIS, USER, TheTarget()) and not isinstance(model, NewTarget):
        return None
    coins = copy_coins(count, destination, Noted("original"), blank)
    return coins and in_order(Look(Noting("original", model), "selected"), coins)


grammar.add(
    "destination",
    "[(in | into) play] in the same (position | place) (as <reference> [was [in]] | [that] <reference> was in)",
    lambda one, other: (
        JoinTeam(Hole(), TeamOf(one or other), "same") if (one or other) in (THIS, USER, TheTarget()) else None
    ),
)


def _costs_stand(before: Effect, terms: tuple[str, ...]) -> Effect | None:
    """A card that is played pays anyway. One that is put in play has to be told."""
    if any(isinstance(node, PlayNow | Permission) for node in walk(before)) and not has(before, CostChange):
        return before
    return on_terms(before, terms) if terms else None


grammar.add(
    "sentence",
    "you must [still] pay (its | their | the) [jutsu | {hand}] cost | (its | their | the) [jutsu] cost must "
    "[still] be paid",
    lambda hand: Rider(lambda before: _costs_stand(before, ("with hand_cost",) * bool(hand))),
)
