"""Keywords that are simply had: evergreen and combat ones, protection, hexproof and enchant."""

from functools import lru_cache
from typing import Any

from ......model.amounts import Number, Stat
from ......model.conditions import Compare, Where
from ......model.filters import ANYTHING, Belonging, Candidate, Filter, Opponents, Tagged, This, all_of, any_of
from .....common.parser import Tokens
from ....events.linked_exile import ExiledWithThis
from ....language.abilities import BANDS_WITH_OTHER, Keyword
from ....language.nouns import Description
from ....language.tags import SUBTYPE_ARCANE
from ....language.tokens import NAMED, QUOTED
from ....language.vocabulary import CARD_TYPES, COLORS, CREATURE_TYPES
from ....state.objects.queries import Chosen, Sharing
from ...grammar import GRAMMAR
from ...sentences import spell_out

_LONGEST_RUN = 24
_PLAIN = (
    "flying", "trample", "vigilance", "haste", "flash", "reach", "menace", "first strike", "double strike", "lifelink",
    "deathtouch", "defender", "indestructible", "hexproof", "shroud", "infect", "wither", "changeling", "devoid",
    "fear", "intimidate", "shadow", "horsemanship", "skulk", "banding", "phasing",
)  # fmt: skip
# These matter only while a deck is built.
_OF_THE_DECK = ("partner", "choose a background", "friends forever", "doctor 's companion")
WALKS = ("plainswalk", "islandwalk", "swampwalk", "mountainwalk", "forestwalk", "desertwalk", "landwalk")
_CHOICES = (
    "the chosen color",
    "the color of your choice",
    "the chosen type",
    "the chosen card type",
    "the chosen card name",
    "the card type of your choice",
)


def _plain_word(token: str) -> Tokens | None:
    return None if token in (".", ":", ";", "—") or token.startswith((QUOTED, NAMED)) else (token,)


@lru_cache(maxsize=4096)
def read_as(symbol: str, words: Tokens) -> Any:
    """Read a run of words on its own, for rules that must keep the words as well as their meaning."""
    return GRAMMAR.parse(symbol, words)


GRAMMAR.terminal("one_word", _plain_word)
GRAMMAR.add("some_words", "<one_word>", lambda word: word)
GRAMMAR.add("some_words", "<some_words> <one_word>", lambda run, word: run + word if len(run) < _LONGEST_RUN else None)

GRAMMAR.table("keyword", {name: Keyword(name, text=name) for name in (*_PLAIN, *WALKS)})
GRAMMAR.table("keyword_ability", {name: (Keyword(name.replace(" '", "'"), text=name),) for name in _OF_THE_DECK})
GRAMMAR.add("keyword_ability", "partner — <some_words>", lambda _: (Keyword("partner"),))
GRAMMAR.add("keyword", "toxic <count>", lambda number: Keyword("toxic", number, text=f"toxic {number}"))
GRAMMAR.add("keyword_ability", "<keyword>", lambda keyword: (keyword,))


@GRAMMAR.rule("keyword", f"{{snow | legendary | non basic | artifact}} {{{' | '.join(WALKS)}}}")
def _narrow_walk(kind: str, walk: str) -> Keyword:
    return Keyword(walk, text=f"{kind.replace(' ', '')} {walk}")


@GRAMMAR.rule("keyword_ability", "bands with other <description>")
def _bands_with_other(kind: Description) -> tuple[Keyword] | None:
    return (Keyword(BANDS_WITH_OTHER, quality=kind.filter),) if kind.plural and kind.zone == "battlefield" else None


@GRAMMAR.rule("keyword", "{protection | hexproof} from <some_words>")
def _guarded_from(kind: str, words: Tokens) -> Keyword | None:
    quality = read_as("source_qualities", words)
    name = "protection" if kind == "protection" else "hexproof from"
    return None if quality is None else Keyword(name, quality=quality, text=f"{kind} from {spell_out(words)}")


GRAMMAR.add(
    "keyword",
    "protection from cards named <card_name>",
    lambda name: Keyword(
        "protection", quality=Tagged(f"name:{name.lower()}"), text=f"protection from cards named {name}"
    ),
)

# A choice is put into the words before they are read as a keyword, so these are only ever granted.
GRAMMAR.add("ability_text", f"{{protection | hexproof}} from {{{' | '.join(_CHOICES)}}}", "{} from {}".format)

GRAMMAR.add("source_qualities", "<source_quality>", lambda quality: quality)
GRAMMAR.add("source_qualities", "<source_qualities> (and | , | , and) from <source_quality>", any_of)
GRAMMAR.add("source_quality", "<adjective>", lambda adjective: adjective)
GRAMMAR.table(
    "source_quality",
    {
        "everything": ANYTHING,
        "each color | all colors": any_of(*[Tagged(f"color:{color}") for color in COLORS.values()]),
        "[each of] your opponents": Belonging("controller", Opponents()),
        "[each of] its colors": Sharing("colors", This()),
        "the chosen player": Belonging("controller", Chosen("player")),
        "each of the exiled card 's card types": Sharing("types", ExiledWithThis()),
        "arcane": Tagged(SUBTYPE_ARCANE),
    },
)


@GRAMMAR.rule("source_quality", "mana value <comparison>")
def _of_mana_value(comparison: tuple[str, Number]) -> Filter | None:
    return Where(Compare(Stat("mana_value", Candidate()), *comparison)) if type(comparison[1]) is Number else None


@GRAMMAR.rule("source_quality", "<description>")
def _of_a_kind(kind: Description) -> Filter | None:
    """A card type means sources of that type in any zone (702.16a). Only "spells" and "permanents" name one."""
    is_type = kind.bare and len(kind.nouns) == 1 and kind.nouns[0] in (*CARD_TYPES, *CREATURE_TYPES)
    if not (kind.plural or is_type) or kind.other or "ability" in kind.nouns:
        return None
    return all_of(kind.place if {"spell", "permanent"}.intersection(kind.nouns) else None, kind.qualities)


@GRAMMAR.rule("keyword_ability", "enchant <anyone>")
def _enchant(host: Description) -> tuple[Keyword] | None:
    return None if host.plural else (Keyword("enchant", quality=host.filter),)


GRAMMAR.add("keywords", "<keyword>", lambda keyword: (keyword,))
GRAMMAR.add("keywords", "<keywords> (, | and | , and) <keyword>", lambda before, keyword: (*before, keyword))
GRAMMAR.add("ability_text", "<keyword>", lambda keyword: keyword.text or None)
GRAMMAR.add("ability_text", "<quoted_text>", lambda text: text)


@GRAMMAR.rule("ability_text", "<some_words>")
def _other_keyword(words: Tokens) -> str | None:
    """Any other keyword is granted by its words, unless they hold an X that the granting text would define."""
    if len(words) > 6 or {"x", "{x}", ",", "and"}.intersection(words):
        return None
    return spell_out(words) if read_as("keyword_ability", words) or read_as("keyword", words) else None
