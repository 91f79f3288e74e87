"""Names, characteristics, symbols and text that a card takes from another, or is considered to have."""

from typing import cast

from ......model.amounts import Stat
from ......model.effects import NOTHING, Effect
from ......model.expressions import walk
from ......model.filters import AnyOf, Belonging, Filter, Tagged, all_of
from ....effects.cards import Look
from ....effects.changing import NameAmong
from ....effects.choosing import Pick
from ....effects.flow import in_order
from ....effects.players import Name
from ....language.continuous import NEGATED_TEXT, Change, NamedWord, WordsOf
from ....language.filters import IN_PLAY, THIS, USER, Called, Noted, Noting
from ....language.ninja_tokens import NINJA_COIN
from ....language.tags import TRAIT_NON_UNIQUE
from ....language.vocabulary import ATTRIBUTES, RANKS
from ...binding.placeholders import It, Mention, NewTarget, TheTarget, anywhere, has
from ...grammar import grammar
from ..standing.predicates import NEGATED, becomes
from ..standing.statements import Aspect, setting, stats_of, word_becomes
from ..templates import ABILITY_KEYWORDS, alter, filled, gaining
from ..things.nouns import NINJAS

_MODEL = "cards that are copied"

grammar.table(
    "lent",
    {
        "[printed] name": ("name",),
        "[printed] combat attribute": ("attribute",),
        "[printed] characteristic": ("trait",),
        "[printed] symbol": ("symbol",),
        "[printed] effect [text]": ("text",),
    },
)
grammar.add("lent", "<lent> (and | ,) [the] <lent>", lambda one, other: one + other)


def _taken(kinds: tuple[str, ...], model: Filter, instead: bool = False) -> Effect:
    """A model that must be chosen is chosen once, before anything changes."""
    model = model.part if isinstance(model, Mention) else model
    chosen = has(model, Pick) or (has(model, NewTarget) and bool(kinds[1:]))
    lender = Noted(_MODEL) if chosen else model
    changes = []
    for what in kinds:
        if what == "text":
            changes += [Change("gain", "text", "replaced")] * instead
            changes += [Change("gain", "text", "borrowed"), Change("gain", "borrows", lender)]
        else:
            changes += [*[Change("clear", what)] * instead, Change("gain", what, WordsOf(lender))]
    return in_order(Look(Noting(_MODEL, model), "selected") if chosen else NOTHING, alter(*changes))


def _one_of(kinds: tuple[str, ...], model: Filter) -> NameAmong | None:
    if kinds[1:] or kinds == ("text",):
        return None
    model = model.part if isinstance(model, Mention) else model
    return NameAmong(kinds[0], cards=model)


grammar.table(
    "gain",
    {"(all | every) combat attribute": alter(*(Change("gain", "attribute", word) for word in sorted(ATTRIBUTES)))},
)
grammar.add(
    "gain", "<gain> in addition to (its | their) (original | own | other | printed) <lent>", lambda gain, _: gain
)
grammar.add(
    "loan",
    "(all [of] [the] | the) [same] <lent> (of | as | on) [that of] <things>",
    lambda kinds, model: (kinds, model),
)
grammar.add(
    "loan",
    "[all [of]] <things> <lent>",
    lambda model, kinds: (
        None if isinstance(model, Pick) and isinstance(model.among, It | TheTarget) else (kinds, model)
    ),
)
grammar.add("loan", "[all [of]] (its | their) <lent>", lambda kinds: (kinds, It("card", other=True)))
grammar.add("gain", "<loan> [[,] in addition to (its | their) own]", lambda loan: _taken(*loan))
grammar.add(
    "gain",
    "(1 of <loan> | (a | 1) <lent> (of | on | from) <things>) [of your choice]",
    lambda loan, kinds, model: (
        (choice := _one_of(*(loan or (kinds, model))))
        and in_order(choice, alter(Change("gain", choice.what, NamedWord())))
    ),
)
grammar.add(
    "action",
    "(select | choose | name | designate) (1 of <loan> | (a | 1) <lent> (of | on | from) <things>)",
    lambda loan, kinds, model: _one_of(*(loan or (kinds, model))),
)
grammar.table(
    "replaced_by", {"<becomes> [the same [1] as]": True, "is replaced (with | by)": True, "is the same as": True}
)


def _copied(
    aspect: Aspect, loan: tuple[tuple[str, ...], Filter] | None, model: Filter | None, also: str | None = None
) -> Effect | None:
    kinds, model = loan or ((aspect[0],), cast(Filter, model))
    # A bare name is the new name itself.
    if kinds != (aspect[0],) or aspect[0] not in ("name", "attribute", "trait", "symbol", "text") or _is_a_name(model):
        return None
    return filled(_taken(kinds, model, instead=not also), aspect[1])


def _is_a_name(model: Filter) -> bool:
    return isinstance(anywhere(model), Called | AnyOf) and has(model, Called)


grammar.add(
    "claim",
    "<aspect_of> <replaced_by> (<loan> | [that of] <things>)",
    lambda aspect, _, loan, model: _copied(aspect, loan, model),
)
grammar.add(
    "claim",
    "<aspect_of> is also (considered [to be] | treated as) [the same as] (<loan> | [that of] <things>)",
    lambda aspect, loan, model: _copied(aspect, loan, model, "also"),
)
grammar.add(
    "claim",
    "(change <aspect_of> to [the same [1] as] | replace <aspect_of> with) (<loan> | [that of] <things>)",
    lambda one, other, loan, model: _copied(one or other, loan, model),
)
grammar.add("claim", "<aspect_of> <replaced_by> <names>", lambda aspect, _, names: word_becomes(aspect, names))
grammar.add("claim", "change <aspect_of> to <names>", word_becomes)
grammar.add(
    "action",
    "(designate | name | select | choose) (a | 1) <group> name",
    lambda cards: NameAmong("name", cards=cards) if IN_PLAY in walk(cards) or has(cards, Belonging) else None,
)
grammar.add(
    "action",
    "(designate | name | select | choose | declare) (a | 1) {ninja | jutsu | mission | client} [card] name",
    lambda kind: Name("name", kind),
)
grammar.add(
    "claim",
    "<aspect_of> <replaced_by> the (designated | named) (ninja | card | name)",
    lambda aspect, _: (
        filled(alter(Change("clear", "name"), Change("gain", "name", NamedWord())), aspect[1])
        if aspect[0] == "name"
        else None
    ),
)
grammar.add(
    "predicate",
    "is [also] (considered to [also] be | treated as [being]) (named | called) <name> [as well]",
    lambda name: alter(Change("gain", "name", name)),
)
grammar.same(
    "predicate",
    "is [also] (treated as [also] having | considered [as] having | treated as (though | if) (it | they) have) <gains>",
    "is also considered to have <gains>",
)
grammar.add(
    "predicate",
    "(is [also] (considered [to [also] be] | treated as) | [also] count as) [both] [a] <name> [ninja] [and [a] "
    "<name>] [ninja | rank | card]",
    lambda one, other: in_order(gaining(one), gaining(other) if other else NOTHING),
)
grammar.add(
    "predicate",
    "(is (not | no longer) [considered [to be] | treated as] | do not count as) [a] <name> [ninja]",
    lambda name: None if name in ABILITY_KEYWORDS else alter(Change("lose", "trait", name)),
    fallback=True,
)
grammar.add(
    "claim",
    "(<objects> rank | the rank of <objects>) <becomes> <name> [rank]",
    lambda one, other, _, rank: filled(becomes(rank) or NOTHING, one or other) if rank in RANKS else None,
)
grammar.add(
    "predicate",
    "lose [all [of]] [its | their] <lent>",
    lambda kinds: (
        None
        if "name" in kinds
        else alter(*(Change(*NEGATED_TEXT) if what == "text" else Change("clear", what) for what in kinds))
    ),
)
grammar.add(
    "predicate", "lose [the | its | their] <name> characteristic", lambda name: alter(Change("lose", "trait", name))
)
grammar.add(
    "predicate", "lose [the | its | their] <any_symbol> symbol", lambda symbol: alter(Change("lose", "symbol", symbol))
)
grammar.add(
    "predicate",
    "lose [both] <name> [, <name>] and <name>",
    lambda *names: _losing(tuple(filter(None, names))),
)


def _losing(words: tuple[str, ...]) -> Effect | None:
    changes = (Change("lose", what, word) for word in words for what in ("trait", "attribute"))
    return alter(*changes) if {*words}.isdisjoint(ABILITY_KEYWORDS) else None


grammar.add(
    "claim",
    "[the] <name> [and <name>] [characteristic | combat attribute] of <objects> [if (it | they) have it] is negated",
    lambda one, other, cards: (loss := _losing((one, other) if other else (one,))) and filled(loss, cards),
)
grammar.table(
    "predicate",
    {
        "([is considered to] have no | lose [its | their | all]) rank": alter(
            *(Change("lose", "trait", rank) for rank in RANKS)
        )
    },
)

# Copies
_WHOLE_NINJA = (
    "printed healthy power",
    "printed injured power",
    "printed_mental",
    "name",
    "trait",
    "attribute",
    "symbol",
    "text",
)


def _like(kinds: tuple[str, ...], model: Filter) -> Effect | None:
    """Give a card what another has, in place of its own."""
    if has(model, Pick, NewTarget):
        return None
    words = tuple(what for what in kinds if not stats_of(what))
    stats = [stat for what in kinds for stat in stats_of(what)]
    numbers = alter(*(setting(stat, Stat(stat, model)) for stat in stats)) if stats else NOTHING
    return in_order(numbers, _taken(words, model, instead=True) if words else NOTHING)


grammar.same("features", "<lent>")
grammar.add("features", "<aspect>", lambda what: (what,) if stats_of(what) else None)
grammar.add("features", "<features> (and | ,) <features>", lambda one, other: one + other)
grammar.add(
    "claim",
    "(<reference> <features> | the <features> of <reference>) <replaced_by> [(that | those) of] <reference>",
    lambda one, kinds, others, other, _, model: (like := _like(kinds or others, model)) and filled(like, one or other),
    fallback=True,
)
grammar.add(
    "claim",
    "{the user | the target | this ninja} (become | is (considered to be | treated as)) (a copy of | the same "
    "ninja as) <reference>",
    lambda words, model: (
        (like := _like(_WHOLE_NINJA, model))
        and filled(like, {"the user": USER, "the target": TheTarget(), "this ninja": THIS}[words])
    ),
    fallback=True,
)
grammar.add(
    "group",
    "<whose> [<name>] ninja coin",
    lambda players, name: all_of(
        NINJAS, Tagged(NINJA_COIN), Belonging("controller", players), Called(name) if name else None
    ),
)
grammar.add(
    "predicate",
    "is [also] (considered [to [also] be] | treated as) a <name> rank ninja",
    gaining,
)
grammar.table("predicate", {"have (its | their) effect [text] made valid": alter(Change("gain", "text", "valid"))})
grammar.table("called", {"non unique": Tagged(TRAIT_NON_UNIQUE)})
grammar.add(
    "claim",
    "(change <aspect_of> to | <aspect_of> <becomes>) (a | 1 | any | the | another) <nameable> of your choice",
    lambda one, other, _, what: (
        filled(in_order(Name(what), alter(Change("clear", what), Change("gain", what, NamedWord()))), (one or other)[1])
        if what == (one or other)[0]
        else None
    ),
)
grammar.add(
    "claim",
    "<reference> is (considered to be | treated as) the same ninja",
    lambda ninja: (like := _like(_WHOLE_NINJA, Noted("selected cards"))) and filled(like, ninja),
)
grammar.add(
    "action",
    "(designate | name | select | choose | declare) (a | 1) {ninja | jutsu | mission} or [a] {jutsu | mission | "
    "client} [card] name",
    lambda one, other: Name("name", f"{one} or {other}"),
)
grammar.add(
    "gain",
    "the name <name> [, <name>] and <name>",
    lambda *names: alter(*(Change("gain", "name", name) for name in names if name)),
)
grammar.table("predicate", {"is (treated as | considered to be) a ninja (with no | without) effect text": NEGATED})
grammar.add(
    "things",
    "(every | all | each) [<name>] ninja coin [in play]",
    lambda name: all_of(NINJAS, Tagged(NINJA_COIN), Called(name) if name else None),
)
