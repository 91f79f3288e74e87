"""Putting cards in play on special terms, Ninja coins, and cards that stand in a Team as Ninjas."""

import re

from msgspec.structs import replace

from ......model.amounts import Amount, Number
from ......model.effects import NOTHING, Effect
from ......model.expressions import walk
from ......model.filters import Filter, Tagged
from ......model.records import EMPTY, Record
from ....effects.cards import JoinTeam, Move
from ....effects.entering import NEW_NINJAS, BecomeNinja, CreateNinjaCoins, TokenFace
from ....effects.flow import in_order, steps_of
from ....effects.lasting import Modify
from ....language.abilities import Grant
from ....language.continuous import Change
from ....language.filters import ACTOR, THIS, USER, Noted, TeamOf
from ....language.vocabulary import FOR_GOOD, canonical
from ...binding.placeholders import Continuous, EntryTerms, Hole, It, Mention, Quoted, TheTarget, has, located, zone_of
from ...grammar import grammar
from ..templates import Pair, filled, on_terms
from ..things.numbers import times

_DEPLOYED = ("deployed", "with entrance", "with hand_cost")
_PRINTED = re.compile(
    r"(?:power: ?)?(\d{1,3})/(\d{1,3})(?: \(healthy (?:and|&) injured(?: status)?\)"
    r"| \(healthy\),? (\d{1,3})/(\d{1,3}) \(injured\))?"
    r"(?: ?[/,] ?entrance cost: ?(\d{1,2}))?\.?",
    re.IGNORECASE,
)

Description = tuple[Record, tuple[str, ...]]  # the keys of a token face, and the texts that go with it

# Terms

grammar.table(
    "terms",
    {
        "even if (you | they | that player) [already] have (a | 1 or more | another) ninja with "
        "the same name [in play]": ("any name",),
        "(ignoring | regardless of | without pay) [the | its | their] sacrifice [cost]": ("no sacrifice",),
        "(ignoring | regardless of) [the | its | their] entrance (requirement | cost) [(and | or) hand cost]": (),
        "(ignoring | regardless of | without pay) [the | its | their] hand cost": (),
        "[by] pay (its | their | the) hand cost": ("with hand_cost",),
    },
)
grammar.add("action", "<action> [,] <terms>", on_terms)
grammar.add("destination", "<destination> (in injured status | injured)", lambda to: on_terms(to, ("injured",)))
grammar.add("destination", "<destination> in healthy status", lambda to: on_terms(to, ()))
grammar.add("destination", "in any position (in | into | of) <team>", lambda team: JoinTeam(Hole(), team))
grammar.add("sentence", "<earlier> can be put (in | into) play <terms>", lambda _, terms: EntryTerms(terms))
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


def _printed(text: str) -> dict[str, object] | None:
    if not (found := _PRINTED.fullmatch(text)):
        return None
    numbers = [int(found[group] or found[group - 2]) for group in range(1, 5)]
    return _power(tuple(numbers[:2]), tuple(numbers[2:])) | {"entrance": int(found[5] or 0)}


@grammar.rule("token_face", "with the following [effect] [text] <given_text>")
def listed(text: str) -> Description | None:
    """Read "[Power: 1/1] [Non-Unique] [Valid: ...]"."""
    keys: dict[str, object] = {}
    characteristics, texts = [], []
    text = re.sub(r'[/,] ?non-unique ?((?:/ ?"[^"]*")+)', r"\1][non-unique", text, flags=re.IGNORECASE)
    text = re.sub(r" ?[/,] ?(non-unique)\b", r"][\1", text, flags=re.IGNORECASE)
    for part in filter(None, (one.strip(' ",') for one in re.split(r"\][ ,]*\[", text.strip(' ".[]')))):
        # Characteristics may follow the numbers: [Power: 1/1 / "Animal"].
        if part.lower().startswith("power"):
            part, *words = re.split(r' ?/ ?"', part)
            characteristics += [canonical(word.strip(' "')) for word in words]
        if numbers := _printed(part):
            keys |= numbers
        elif part.lower() == "non-unique":
            characteristics.append("non-unique")
        elif len(part.split()) > 3 and not part.lower().startswith("power"):
            texts.append(part)
        else:
            return None
    return Record({**keys, "characteristics": tuple(characteristics), "has_text": bool(texts)}), tuple(texts)


grammar.add(
    "token_face",
    "with <name>",
    lambda word: listed(word.replace(" // ", "/")) if word.startswith(("power", "non-")) else None,
)
grammar.add("token_face", "with [a] power [: | of] <power>", lambda sizes: listed("/".join(map(str, sizes))))
grammar.add("token_face", "with non unique", lambda: listed("non-unique"))


grammar.same("ninja_coin", "<name> [ninja] coin", "coin symbolizing [a] <name> [ninja] [coin]")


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
    "(place | put) <number> [<power>] <ninja_coin> [<token_face>] <destination> "
    "[[,] where <definition> ,] [<token_face>]",
)
def create_ninja_coins(
    count: Amount,
    power: Pair | None,
    name: str,
    early: Description | None,
    destination: Effect,
    definition: Effect | None,
    late: Description | None,
) -> Effect | None:
    keys, texts = early or late or (EMPTY, ())
    token_face, ninjas = _token_face(keys, name, power), Noted(NEW_NINJAS)
    if token_face is None or (early and late) or on_terms(destination, ()) is None:
        return None
    return in_order(
        CreateNinjaCoins(count, token_face), filled(destination, ninjas), _given(texts, ninjas), definition or NOTHING
    )


@grammar.rule("action", "<action> for each <counted>", fallback=True)
def ninja_coins_for_each(action: Effect, count: Amount) -> Effect | None:
    first, *rest = steps_of(action)
    return (
        in_order(replace(first, count=times(first.count, count)), *rest)
        if isinstance(first, CreateNinjaCoins)
        else None
    )


@grammar.rule("action", "(place | put) this [jutsu] card <destination> as a [<power>] [<name>] ninja [<token_face>]")
def stand_in(
    destination: Effect, power: Pair | None, name: str | None, description: Description | None
) -> Effect | None:
    keys, texts = description or (EMPTY, ())
    token_face = _token_face(keys, name, power)
    if token_face is None or on_terms(destination, ()) is None:
        return None
    return in_order(BecomeNinja(THIS, token_face), filled(destination, Mention(THIS)), _given(texts, THIS))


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


grammar.add(
    "destination",
    "[(in | into) play] in the same (position | place) (as <reference> [was [in]] | [that] <reference> was in)",
    lambda one, other: (
        JoinTeam(Hole(), TeamOf(one or other), "same") if (one or other) in (THIS, USER, TheTarget()) else None
    ),
)
