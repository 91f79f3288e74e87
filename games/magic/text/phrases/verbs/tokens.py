"""Instructions that create tokens and emblems."""

from msgspec.structs import replace

from ......model.amounts import Number
from ......model.conditions import Where
from ......model.effects import Effect, InOrder
from ......model.filters import ANYTHING, This, all_of
from .....common.parser import Tokens
from ....effects.flow import Either
from ....effects.modifiers import SAME_TOKEN
from ....effects.procedures import Together
from ....effects.tokens import CreateCopies, CreatedWithThis, CreateTokens, Design, GetEmblem, TokenMaking
from ....effects.verbs import in_order
from ....language.nouns import Pronoun
from ....language.vocabulary import BASIC_LAND_TYPES, CARD_TYPES, COLORS
from ....state.abilities.copying import Costless, EntersWithCounters, Rename, is_copiable
from ....state.abilities.modifications import Grant, SetBase, SetName
from ....state.objects.queries import Fits
from ...grammar import GRAMMAR
from ..statics.modifications import Changes, Size
from .instructions import action, acts

_USED_UP = "{T}, Sacrifice ~: "
_SORCERY = " Activate only as a sorcery."
_FETCH = "Search your library for a basic land card, put it onto the battlefield tapped, then shuffle."
_LAST_WISH = "When ~ is put into a graveyard from the battlefield, each opponent loses 1 life."
_GROWING_UP = "Whenever ~ attacks, if its toughness is 3 or less, put a +1/+1 counter on it."
_ARTIFACTS = {  # 111.10
    "treasure": _USED_UP + "Add one mana of any color.",
    "food": "{2}, " + _USED_UP + "You gain 3 life.",
    "gold": "Sacrifice ~: Add one mana of any color.",
    "clue": "{2}, Sacrifice ~: Draw a card.",
    "blood": "{1}, {T}, Discard a card, Sacrifice ~: Draw a card.",
    "powerstone": "{T}: Add {C}. This mana can't be spent to cast a nonartifact spell.",
    "map": "{1}, " + _USED_UP + "Target creature you control explores." + _SORCERY,
    "junk": _USED_UP + "Exile the top card of your library. You may play it this turn." + _SORCERY,
    "lander": "{2}, " + _USED_UP + _FETCH,
    "mutagen": "{1}, " + _USED_UP + "Put a +1/+1 counter on target creature." + _SORCERY,
}
_ROLES = {
    "cursed": "Enchanted creature has base power and toughness 1/1.",
    "monster": "Enchanted creature gets +1/+1 and has trample.",
    "royal": "Enchanted creature gets +1/+1 and has ward {1}.",
    "sorcerer": 'Enchanted creature gets +1/+1 and has "Whenever ~ attacks, scry 1."',
    "virtuous": "Enchanted creature gets +1/+1 for each enchantment you control.",
    "wicked": "Enchanted creature gets +1/+1.\n" + _LAST_WISH,
    "young hero": f'Enchanted creature has "{_GROWING_UP}"',
}
PREDEFINED = {
    **{name: Design(("artifact", name), texts=(text,)) for name, text in _ARTIFACTS.items()},
    **{
        f"{name} role": Design(
            ("enchantment", "aura", "role"), texts=("Enchant creature", *text.splitlines()), name=name.title()
        )
        for name, text in _ROLES.items()
    },
    "vibranium": Design(("artifact", "vibranium"), texts=("indestructible", _ARTIFACTS["powerstone"])),
    "shard": Design(("enchantment", "shard"), texts=("{2}, Sacrifice ~: Scry 1, then draw a card.",)),
    "walker": Design(("creature", "zombie"), ("B",), (Number(2), Number(2)), name="Walker"),
}

GRAMMAR.table("token_kind", PREDEFINED)
GRAMMAR.add("token_words", "<type_word>", lambda word: (word,))
GRAMMAR.add("token_words", "<token_words> <type_word>", lambda before, word: (*before, word))


@GRAMMAR.rule("token_kind", "[<supertype>] [<printed_size>] [<color_words>] <token_words>")
def _design(supertype: str | None, size: Size | None, colors: Tokens | None, words: Tokens) -> Design | None:
    if set(CARD_TYPES).isdisjoint(words) or not set(colors or ()) <= set(COLORS.values()):
        return None
    return Design((supertype, *words) if supertype else words, colors or (), size)


GRAMMAR.add(
    "tokens",
    "[{tapped | tapped and attacking}] <token_kind> (token | tokens)",
    lambda how, design: CreateTokens(design, tapped=bool(how), attacking=how == "tapped and attacking"),
)
GRAMMAR.add(
    "tokens",
    "[{tapped | tapped and attacking}] (token that's a copy | tokens that are copies) of <pick>",
    lambda how, originals: CreateCopies(originals, tapped=bool(how), attacking=how == "tapped and attacking"),
)
GRAMMAR.table("tokens", {"of those tokens": CreateTokens(SAME_TOKEN)})


@GRAMMAR.rule("tokens", "<tokens> (with | and) <things_had>")
def _with_abilities(tokens: TokenMaking, things: Changes) -> TokenMaking | None:
    if not isinstance(tokens, CreateTokens) or len(things) > 1 or not isinstance(things[0], Grant):
        return None
    return replace(tokens, design=replace(tokens.design, texts=tokens.design.texts + things[0].texts))


@GRAMMAR.rule("tokens", "<tokens> named <card_name>")
def _named(tokens: TokenMaking, name: str) -> TokenMaking | None:
    return replace(tokens, design=replace(tokens.design, name=name)) if isinstance(tokens, CreateTokens) else None


GRAMMAR.add(
    "tokens",
    "<tokens> (that's | that are) {tapped and attacking | attacking}",
    lambda tokens, how: replace(tokens, tapped=tokens.tapped or how != "attacking", attacking=True),
)


@GRAMMAR.rule("tokens", "<tokens> (that's | that are) <color_words>")
def _colored(tokens: TokenMaking, colors: Tokens) -> TokenMaking | None:
    known = set(colors) <= set(COLORS.values())
    return (
        replace(tokens, design=replace(tokens.design, colors=colors))
        if isinstance(tokens, CreateTokens) and known
        else None
    )


GRAMMAR.add(
    "tokens",
    "<tokens> [,] with no mana cost",
    lambda tokens: (
        replace(tokens, exceptions=(*tokens.exceptions, Costless())) if isinstance(tokens, CreateCopies) else None
    ),
)
GRAMMAR.add("tokens", "<tokens> attached to <pick>", lambda tokens, host: replace(tokens, attached_to=host))


@GRAMMAR.rule("tokens", "<tokens> (that's | that is | that are) {every basic land type | every creature type}")
def _of_every_type(tokens: TokenMaking, words: str) -> TokenMaking | None:
    if not isinstance(tokens, CreateTokens):
        return None
    types = tuple(BASIC_LAND_TYPES) if "land" in words else ()
    texts = tokens.design.texts + ("changeling",) * (not types)
    return replace(tokens, design=replace(tokens.design, words=tokens.design.words + types, texts=texts))


@GRAMMAR.rule("tokens", "<tokens> with <base_size>")
def _with_size(tokens: TokenMaking, size: SetBase) -> TokenMaking | None:
    if not isinstance(tokens, CreateTokens) or size.power is None or size.toughness is None:
        return None
    return replace(tokens, design=replace(tokens.design, size=(size.power, size.toughness)))


@GRAMMAR.rule("tokens", "<tokens> [,] except <exception>")
def _except(tokens: TokenMaking, changes: Changes) -> TokenMaking | None:
    changes = tuple([Rename(each.name) if isinstance(each, SetName) else each for each in changes])
    if isinstance(last := changes[-1], EntersWithCounters) and last == EntersWithCounters(last.counters, ANYTHING):
        tokens, changes = replace(tokens, counters=tokens.counters + last.counters), changes[:-1]
    copiable = all(is_copiable(change) and not isinstance(change, EntersWithCounters) for change in changes)
    return (
        replace(tokens, exceptions=changes)
        if isinstance(tokens, CreateCopies) and copiable and not tokens.exceptions
        else None
    )


GRAMMAR.add("token_lot", "<many> <tokens>", lambda amount, tokens: replace(tokens, amount=amount))
GRAMMAR.add(
    "token_lot", "a number of <tokens> equal to <amount>", lambda tokens, amount: replace(tokens, amount=amount)
)
GRAMMAR.add("token_lots", "<token_lot>", lambda lot: lot)
GRAMMAR.add("token_lots", "<token_lots> (, | and | , and) <token_lot>", in_order)
action("create* <token_lots>", lambda lots: Together(lots) if isinstance(lots, InOrder) else lots)
action(
    "create* [your choice of] <token_lot> [, <token_lot> ,] or <token_lot>",
    lambda *lots: Either(tuple(filter(None, lots))),
)


@acts("create* <some_words> , a <tokens>")
def _legend(name: Tokens, tokens: TokenMaking) -> Effect | None:
    is_legend = isinstance(tokens, CreateTokens) and "legendary" in tokens.design.words
    return (
        _named(tokens, " ".join(name).replace(" ,", ",").title().replace(" 'S", "'s"))
        if is_legend and len(name) < 6 and not {"~", "a", "token"} & {*name}
        else None
    )


action(
    "get* an emblem with <quoted_text> [[,] and <quoted_text>]", lambda *texts: GetEmblem(tuple(filter(None, texts)))
)


GRAMMAR.add(
    "tokens",
    "<tokens> (that's | that are) [{tapped and}] attacking <defender>",
    lambda tokens, tapped, whom: replace(tokens, tapped=tokens.tapped or bool(tapped), attacking=True, defender=whom),
)


GRAMMAR.add(
    "tokens",
    "<tokens> and (that's | that are) tapped and attacking",
    lambda tokens: replace(tokens, tapped=True, attacking=True),
)
GRAMMAR.add(
    "tokens",
    "<tokens> [{tapped and}] attacking <defender>",
    lambda tokens, tapped, whom: replace(tokens, tapped=tokens.tapped or bool(tapped), attacking=True, defender=whom),
)


@GRAMMAR.rule("tokens", "<printed_size> creature token of the chosen color and type")
def _of_chosen_kind(size: Size) -> TokenMaking:
    return CreateTokens(Design(("creature", "the chosen type"), ("the chosen color",), size))


GRAMMAR.add("base_size", "power equal to <amount> and toughness equal to <amount>", lambda *size: SetBase(*size))


GRAMMAR.add("quality", "created with ~", CreatedWithThis)
GRAMMAR.add("quality", "created with <here> it", lambda at: all_of(CreatedWithThis(), Where(Fits(Pronoun(at), This()))))
