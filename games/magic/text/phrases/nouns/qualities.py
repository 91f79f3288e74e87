"""What follows a noun to narrow it: "you control", "with flying", "that's attacking you"."""

from collections.abc import Callable

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, ChosenX, Count, Number, Stat
from ......model.conditions import Compare, Exists, Negation, Where
from ......model.expressions import Expression, rewrite
from ......model.filters import (
    ANYTHING,
    Belonging,
    Bound,
    Candidate,
    Filter,
    Named,
    Not,
    Opponents,
    Tagged,
    This,
    You,
    all_of,
    any_of,
)
from ....language.nouns import CARDS, PLAYERS, SPELLS, Description, Each, Other, Pronoun, Targeted
from ....language.tags import ZONE_BATTLEFIELD, ZONE_EXILE
from ....language.vocabulary import BASIC_LAND_TYPES, KEYWORDS, LAND_TYPES, PERMANENT_TYPES
from ....state.objects.chosen_words import WasChosen
from ....state.objects.measures import ManaSymbols, TargetCount, Variety
from ....state.objects.queries import (
    CameFrom,
    Chosen,
    DoubleFaced,
    Fits,
    FromSource,
    Linked,
    Sharing,
    Valued,
    WithoutAbilities,
)
from ...grammar import GRAMMAR
from .descriptions import color_count, measuring, tagged

Comparison = tuple[str, Amount]
_PARTICIPLES = (
    "sacrificed", "exiled", "destroyed", "discarded", "revealed", "milled", "drawn", "returned", "countered", "tapped",
    "chosen", "created", "dealt damage",
)  # fmt: skip
_SIZES = frozenset({"power", "toughness", "base_power", "base_toughness"})
_ATTACKING = tagged("state", "attacking")


def _quality(pattern: str, build: Callable[..., Filter | None]) -> None:
    GRAMMAR.add("quality", pattern, build)


def _relation(verb: str) -> str:
    return "owner" if verb.startswith("own") else "controller"


def _same(value: Filter) -> Filter:
    return value


# Control and ownership

GRAMMAR.table("some_player", {"a player | any player": PLAYERS, "an opponent | one of your opponents": Opponents()})
GRAMMAR.table("some_player", {"another player": all_of(PLAYERS, Not(You()))})
GRAMMAR.add("holder", "<players> | <some_player>", lambda players, someone: players or someone)
_quality("<holder> {control | controls | own | owns}", lambda who, verb: Belonging(_relation(verb), who))
_quality("<holder> (don't | doesn't) {control | own}", lambda who, verb: Not(Belonging(_relation(verb), who)))
_quality("{controlled | owned} by <holder>", lambda verb, who: Belonging(_relation(verb), who))
_OWNED, _CONTROLLED = Belonging("owner", You()), Belonging("controller", You())
GRAMMAR.table(
    "quality",
    {
        "you [both] own and control": all_of(_OWNED, _CONTROLLED),
        "you own or control": any_of(_OWNED, _CONTROLLED),
        "you own but don't control": all_of(_OWNED, Not(_CONTROLLED)),
        "you control but don't own": all_of(_CONTROLLED, Not(_OWNED)),
        "you neither own nor control": Not(any_of(_OWNED, _CONTROLLED)),
    },
)

# Numbers

GRAMMAR.table("statistic", {"power": "power", "toughness": "toughness", "mana value": "mana_value"})
GRAMMAR.table("statistic", {"base power": "base_power", "base toughness": "base_toughness", "loyalty": "loyalty"})
GRAMMAR.table(
    "relation",
    {
        "(less | fewer) than": "<",
        "(greater | more) than": ">",
        "less than or equal to | equal to or less than | at most | no more than": "<=",
        "greater than or equal to | equal to or greater than | at least": ">=",
        "equal to | exactly": "=",
    },
)
GRAMMAR.add("comparison", "<number> or (less | fewer)", lambda number: ("<=", number))
GRAMMAR.add("comparison", "<number> or (greater | more)", lambda number: (">=", number))
GRAMMAR.add("comparison", "<relation> <amount>", lambda relation, amount: (relation, amount))
GRAMMAR.add("comparison", "<count>", lambda count: ("=", Number(count)))
GRAMMAR.add(
    "comparison",
    "{x} [plus <count>]",
    lambda _, more: ("=", Arithmetic("sum", (ChosenX(), Number(more))) if more else ChosenX()),
)


def compared(attribute: str, comparison: Comparison) -> Filter:
    relation, amount = comparison
    # "With toughness greater than its power" compares two numbers of one object.
    if isinstance(amount, Stat) and isinstance(amount.of, Pronoun) and not amount.of.noun:
        is_its_own = attribute != amount.attribute and {attribute, amount.attribute} <= _SIZES
        amount = replace(amount, of=Candidate()) if is_its_own else amount
    return Where(Compare(Stat(attribute, Candidate()), relation, rewrite(amount, _own_controller)))


def _own_controller(node: Expression) -> Expression:
    """In a number that an object is measured against, "its controller" is that object's."""
    match node:
        case Named("controller", Pronoun(_, "")):
            return Named("controller", Candidate())
    return node


def _feature(pattern: str, build: Callable[..., Filter | None]) -> None:
    """Add something that an object can be "with", "without" or said to have."""
    GRAMMAR.add("feature", pattern, build)


def _both_compared(first: str, second: str, comparison: Comparison) -> list[Filter]:
    """In "base power or toughness", both are base."""
    second = f"base_{second}" if first.startswith("base_") and second in _SIZES else second
    return [compared(first, comparison), compared(second, comparison)]


_feature("[a] <statistic> [of] <comparison>", compared)
_feature("<statistic> or <statistic> <comparison>", lambda *parts: any_of(*_both_compared(*parts)))
_feature("<statistic> and <statistic> [each] <comparison>", lambda *parts: all_of(*_both_compared(*parts)))
_feature("<statistic> <count> or <count>", lambda what, a, b: any_of(measuring(what, "=", a), measuring(what, "=", b)))
_feature("<statistic> <relation> <whose>", lambda what, relation, whose: compared(what, (relation, Stat(what, whose))))
_feature("the same <statistic> as <object>", lambda what, other: compared(what, ("=", Stat(what, other))))
_feature(
    "total power and toughness <comparison>",
    lambda how: Where(Compare(Arithmetic("sum", (Stat("power", Candidate()), Stat("toughness", Candidate()))), *how)),
)
_feature("the same name as <object>", lambda other: Sharing("names", other))
_feature("the same name as (a | an) <description>", lambda other: Sharing("names", other.filter))
_feature("an adventure", lambda: tagged("has", "an Adventure"))
_feature("no abilities", WithoutAbilities)
_feature("one or more targets", lambda: Where(Compare(TargetCount(Candidate()), ">=", ONE)))
_feature("another <described> attached to it", lambda found: Named("attached_to", all_of(found.filter, Not(This()))))
_feature("the chosen name", lambda: Chosen("name"))
_feature("a single target", lambda: Where(Compare(TargetCount(Candidate()), "=", ONE)))
_feature(
    "<x_symbol> in (its | their) mana (cost | costs)",
    lambda _: Where(Compare(ManaSymbols("X", Candidate()), ">", ZERO)),
)
GRAMMAR.terminal("x_symbol", {"{x}": "X"}.get)


@GRAMMAR.rule("feature", "<here> {lesser | greater | equal or lesser} <statistic>")
def _relative(place: int, word: str, attribute: str) -> Filter:
    relation = {"lesser": "<", "greater": ">"}.get(word, "<=")
    return compared(attribute, (relation, Stat(attribute, Pronoun(place, "standard"))))


@GRAMMAR.rule("feature", "<here> the same total power and toughness")
def _as_large(place: int) -> Filter:
    sizes = [
        Arithmetic("sum", (Stat("power", of), Stat("toughness", of)))
        for of in (Candidate(), Pronoun(place, "standard"))
    ]
    return Where(Compare(sizes[0], "=", sizes[1]))


_feature("mana cost <mana> [or <mana>]", lambda *costs: any_of(*[Valued("cost", str(each)) for each in costs if each]))


@GRAMMAR.rule("feature", "an {even | odd} <statistic>", "{even | odd} <statistic>")
def _parity(word: str, attribute: str) -> Filter:
    halves = [
        Arithmetic(f"quotient rounded {way}", (Stat(attribute, Candidate()), Number(2))) for way in ("up", "down")
    ]
    return Where(Compare(halves[0], "=" if word == "even" else "!=", halves[1]))


@GRAMMAR.rule("feature", "the {greatest | highest | least | lowest} <statistic> among <object>")
def _extreme_among(word: str, attribute: str, among: Filter) -> Filter:
    """An object outside the group does not qualify by having the same number."""
    member = among
    if isinstance(among, Each):
        group = among.description
        member = group.anywhere if group.zone == "battlefield" else group.filter
    return all_of(member, _extreme(word, attribute, among))


def _extreme(word: str, attribute: str, among: Filter) -> Filter:
    return compared(
        attribute, ("=", Stat(attribute, among, "greatest" if word in ("greatest", "highest") else "least"))
    )


@GRAMMAR.rule("described", "<described> with the {greatest | highest | least | lowest} <statistic>")
def _extreme_of_its_kind(described: Description, word: str, attribute: str) -> Description:
    return described.narrowed(_extreme(word, attribute, described.filter))


# Counters and abilities

GRAMMAR.add("how_much", "<number>", lambda number: (">=", number))
GRAMMAR.add("how_much", "<comparison>", lambda comparison: None if comparison[0] == "=" else comparison)
GRAMMAR.add("how_much", "exactly <number>", lambda number: ("=", number))
GRAMMAR.table("how_much", {"any": (">=", ONE), "no": ("=", ZERO)})


@GRAMMAR.rule("feature", "[<how_much>] [<counter_kind>] (counter | counters) on (it | them | him | her)")
def _with_counters(how: Comparison | None, kind: str | None) -> Filter:
    return compared(f"counter:{kind}" if kind else "counter_total", how or (">=", ONE))


GRAMMAR.table("keyword_name", {name: tagged("keyword", name) for name in KEYWORDS})
_RARELY_NAMED = ("disguise", "freerunning", "level up", "rampage", "soulbond", "vanishing")
GRAMMAR.table("keyword_name", {name: tagged("keyword", name) for name in _RARELY_NAMED})
_feature("<keyword_name>", _same)
_feature("[a | an] <keyword_name> (ability | abilities)", _same)
GRAMMAR.add("feature_list", "<feature> [, <feature_list>]", lambda first, rest: (first, *(rest or ())))
GRAMMAR.add("features", "<feature>", _same)
GRAMMAR.add("features", "<feature_list> [,] (or | and/or) <feature>", lambda before, last: any_of(*before, last))
GRAMMAR.add("features", "<feature> and <feature>", all_of)
_quality("[each] with <features> | that [each] (has | have) <features>", lambda a, b: a or b)
_quality("without <features> | that (doesn't | don't) have <features>", lambda a, b: Not(a or b))

# What it is

GRAMMAR.add("kind", "<adjectives>", _same)
GRAMMAR.add("kind", "<adjective> and <adjective>", all_of)
GRAMMAR.add("kind", "<participle>", _same)
GRAMMAR.table(
    "kind",
    {
        "one or more colors": color_count(">", 0),
        "all colors": color_count("=", 5),
        "the chosen color": Chosen("color"),
        "[of] the chosen [creature] type": Chosen("creature_type"),
    },
)
GRAMMAR.add("kind", "exactly <count> colors", lambda count: color_count("=", count))
GRAMMAR.add("kind", "<kind> or <kind>", any_of)


@GRAMMAR.rule("kind", "<kind> , (a | an) <core> , or (a | an) <description>")
def _one_of_three_kinds(first: Filter, second: Description, last: Description) -> Filter | None:
    """A mere "a card" would be no alternative, so the words after it are its own. Otherwise they are said of all."""
    is_whole = last.qualities != ANYTHING and (last.bare or (last.nouns == ("card",) and last.place == CARDS))
    return any_of(first, second.anywhere, last.anywhere) if is_whole else None


@GRAMMAR.rule("kind", "[a | an] <description>")
def _being(description: Description) -> Filter | None:
    """Of a card or spell that has since moved, "it's a creature card" asks only what it is."""
    if description.place == SPELLS or (description.nouns == ("permanent",) and description.qualities == ANYTHING):
        return description.anywhere if description.qualities != ANYTHING else description.filter
    return description.anywhere if description.zone in ("", "battlefield") else description.filter


def _neither(*both: Filter) -> Filter | None:
    """A target or a group after the "or" would begin a phrase of its own."""
    return None if any(isinstance(each, Targeted | Each) for each in both) else all_of(*map(Not, both))


_quality("(that's | that is | that are) <kind>", _same)
_quality("(that isn't | that aren't | that's not | that are not) <kind>", Not)
_quality("other than (a | an) <description>", lambda kind: None if kind.zone == "graveyard" else Not(kind.anywhere))
_quality("other than <object>", Not)
_quality("other than <object> or <object>", _neither)
_quality("named <card_name>", lambda name: tagged("name", name.lower()))
_quality("not named <card_name>", lambda name: Not(tagged("name", name.lower())))
_quality("of the chosen color", lambda: Chosen("color"))
_quality("of the chosen [creature] type", lambda: Chosen("creature_type"))
GRAMMAR.table(
    "shareable", {"color": "colors", "creature type": "creature_types", "card type": "types", "name": "names"}
)


@GRAMMAR.rule("quality", "that (shares | share) a <shareable> with <something>")
def _sharing(attribute: str, others: Filter) -> Filter:
    if isinstance(others, Each) and not others.description.plural:  # "with each" is with every one of them
        return Where(Negation(Exists(all_of(others, Not(Sharing(attribute, Candidate()))))))
    return Sharing(attribute, others)


_quality("that (doesn't | don't) share a <shareable> with <something>", lambda what, other: Not(Sharing(what, other)))

# What it is doing

GRAMMAR.add("something", "<object> | <holder>", lambda found, players: found or players)
GRAMMAR.add("something", "<one_of>", lambda description: description.filter)
GRAMMAR.add("something", "<something> or <something>", any_of)


@GRAMMAR.rule("something", "your opponents (or | and/or) <core> they control")
def _opponents_or_theirs(kind: Description) -> Filter:
    return any_of(Opponents(), all_of(kind.filter, Belonging("controller", Opponents())))


GRAMMAR.add("one_of", "(a | an | one or more) <anyone>", lambda description: description)
GRAMMAR.add("one_of", "<here> another <described>", lambda at, described: replace(described, other=Other(at)))
_quality("<participle>", _same)
_quality("that (was | were) attached to <object>", lambda host: Linked("attached_to", host))
GRAMMAR.add("participle", "attached to <here> them", lambda at: Linked("attached_to", Pronoun(at, "they", None)))
GRAMMAR.add("participle", "attached to <something>", lambda host: Linked("attached_to", host))
GRAMMAR.add("participle", "attacking <something>", lambda defender: Linked("attacking", defender))
GRAMMAR.add("participle", "blocking <something>", lambda attacker: Linked("blocking", attacker))
GRAMMAR.add("participle", "blocked by <something>", lambda blocker: Named("blocking", blocker))
GRAMMAR.add(
    "participle", "blocking or blocked by <object>", lambda it: any_of(Linked("blocking", it), Named("blocking", it))
)
GRAMMAR.add("participle", "attacking alone", lambda: all_of(_ATTACKING, Where(Compare(Count(_ATTACKING), "=", ONE))))
_BLOCKING = tagged("state", "blocking")
GRAMMAR.add("participle", "blocking alone", lambda: all_of(_BLOCKING, Where(Compare(Count(_BLOCKING), "=", ONE))))
GRAMMAR.add(
    "participle",
    "attacking or blocking alone",
    lambda: any_of(*[all_of(side, Where(Compare(Count(side), "=", ONE))) for side in (_ATTACKING, _BLOCKING)]),
)
_quality("you controlled", lambda: _CONTROLLED)
_quality("you didn't control", lambda: Not(_CONTROLLED))
_quality("that's both <color> and <color>", lambda *colors: all_of(*[tagged("color", color) for color in colors]))
GRAMMAR.add("quality", "not on the battlefield", lambda: Not(Tagged(ZONE_BATTLEFIELD)))
_feature("a basic land type", lambda: tagged("subtype", *BASIC_LAND_TYPES))
_feature("a mana cost that contains <x_symbol>", lambda _: Where(Compare(ManaSymbols("X", Candidate()), ">", ZERO)))
_feature("<whose> <statistic>", lambda whose, what: compared(what, ("=", Stat(what, whose))))
_quality(
    "that had [a | an] [<counter_kind>] (counter | counters) put on (it | them) this way",
    lambda _: Bound("given counters"),
)
_quality("<object> is blocking", lambda blocker: Named("blocking", blocker))
_quality("<here> it's blocking", lambda place: Named("blocking", Pronoun(place)))
_quality("that (targets | target) <something>", lambda target: Linked("targets", target))
_quality(
    "that (targets | target) only <something>",
    lambda it: all_of(Linked("targets", it), Not(Linked("targets", Not(it)))),
)


@GRAMMAR.rule("quality", "that (targets | target) only a single <described>")
def _targets_only_one(kind: Description) -> Filter:
    return all_of(Linked("targets", kind.filter), Where(Compare(Variety("targets", Candidate()), "=", ONE)))


@GRAMMAR.rule("described", "<described> [that was] cast from {a graveyard | exile}")
def _cast_from(spells: Description, zone: str) -> Description | None:
    is_one_spell = spells.place == SPELLS and not spells.plural
    return spells.narrowed(CameFrom("cast_from", (zone.removeprefix("a "),))) if is_one_spell else None


@GRAMMAR.rule("described", "<described> that wasn't cast from its owner 's hand")
def _not_from_hand(spells: Description) -> Description | None:
    otherwise = any_of(CameFrom("cast_from"), tagged("state", "copy", "token"))
    return spells.narrowed(otherwise) if spells.place == SPELLS else None


@GRAMMAR.rule("described", "<described> from (a | an) <description>")
def _from_a_source(described: Description, source: Description) -> Description | None:
    kind = source.anywhere if "source" in source.nouns else source.filter  # "an artifact" is a permanent (109.2)
    return described.narrowed(FromSource(kind)) if described.nouns == ("ability",) else None


GRAMMAR.table(
    "done",
    {word: word for word in _PARTICIPLES},
)


@GRAMMAR.rule("described", "<described> [that was | that were] <done> this way")
def _this_way(described: Description, verb: str) -> Description | None:
    says_where = described.zone not in ("", "battlefield", "stack", "player")
    return None if says_where else replace(described, zone="", place=Bound(verb), bare=False)


_quality("whose controller <predicate>", lambda said: Belonging("controller", Where(said(Candidate()))))

# Players

GRAMMAR.add("player_quality", "other than <players>", Not)
GRAMMAR.table("player_quality", {"you're attacking": Named("attacking", all_of(_ATTACKING, _CONTROLLED))})
GRAMMAR.add("player_quality", "you have", lambda: Opponents())

# Lists of numbers and of statistics

_feature(
    "<statistic> <count> , <count> , or <count>",
    lambda what, *numbers: any_of(*[measuring(what, "=", number) for number in numbers]),
)
_feature(
    "<statistic> , <statistic> , or <statistic> <comparison>",
    lambda *parts: any_of(*[compared(what, parts[-1]) for what in parts[:-1]]),
)
_feature(
    "base power and toughness <printed_size>",
    lambda size: all_of(compared("base_power", ("=", size[0])), compared("base_toughness", ("=", size[1]))),
)
_feature("<how_much> card types", lambda how: Where(Compare(Variety("types", Candidate()), *how)))
_feature("(a | an) <description> attached to it", lambda found: Named("attached_to", found.filter))
_feature("a non basic land type", lambda: tagged("subtype", *sorted(LAND_TYPES.difference(BASIC_LAND_TYPES))))


@GRAMMAR.rule("feature", "{lesser | greater | equal or lesser} <statistic> [or <statistic>] than <object>")
def _than(word: str, first: str, second: str | None, standard: Filter) -> Filter:
    relation = {"lesser": "<", "greater": ">"}.get(word, "<=")
    sizes = [(Stat(what, Candidate()), Stat(what, standard)) for what in (first, second) if what]
    return any_of(*[Where(Compare(own, relation, theirs)) for own, theirs in sizes])


@GRAMMAR.rule("participle", "enchanted by [a | an] <description>")
def _enchanted_by(auras: Description) -> Filter | None:
    return Named("attached_to", auras.filter) if "aura" in auras.nouns else None


GRAMMAR.add("adjective", "double-faced", DoubleFaced)
GRAMMAR.table("quality", {"you already control": _CONTROLLED, "that (are | is) still exiled": Tagged(ZONE_EXILE)})
_quality("but don't own", lambda: Not(_OWNED))
_quality("named <card_name> or <card_name>", lambda *names: tagged("name", *map(str.lower, names)))
_quality("whose power and toughness aren't equal", lambda: compared("power", ("!=", Stat("toughness", Candidate()))))
_quality("that (shares | share) a permanent type with <object>", lambda other: _sharing_a_permanent_type(other))


def _sharing_a_permanent_type(other: Filter) -> Filter:
    return any_of(*[all_of(kind, Where(Fits(other, kind))) for kind in (tagged("type", it) for it in PERMANENT_TYPES)])


_feature(
    "[a] <statistic> of (the chosen | that) quality",
    lambda what: any_of(*[all_of(Where(WasChosen("parity", it)), _parity(it, what)) for it in ("odd", "even")]),
)


@GRAMMAR.rule("player_quality", "attacking <player>")
def _attacking_player(defender: Filter) -> Filter:
    return Named("controller", all_of(_ATTACKING, Linked("attacking", defender)))
