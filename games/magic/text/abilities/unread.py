"""Say cautiously what a clause that was not understood might change, so that it leaves the rest answerable."""

import re

from .....model.filters import Tagged, This, any_of
from ....common.parser import Tokens
from ...language.abilities import Unread
from ...language.tokens import QUOTED, tokenize
from ...language.vocabulary import KEYWORDS, words
from ...state.abilities.keywords import MEANINGS
from ..sentences import Sentence, split
from .subjects import affected

EVERYWHERE = ("battlefield", "stack", "hand", "graveyard", "exile", "library", "command")
_OF_OTHERS = words("costs mana targeting permission characteristics replacement trigger")


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_ONLY_LOOKS_BACK = _any(
    r"\b(spent to|as you|you|you didn't) cast ~|\bspent to cast it|\bcast ~ for as long as",
    r"\b(spent to activate this ability|as you activate this ability$)",
    r"this ability has (been activated|resolved)",
)
_DECLARATION = _any(
    r"\bactivated?\b.*\b(only|this ability|~ 's abilit)",
    r"\bthis ability (costs|can't)|\b(to|may) activate this",
    r"\bspend only\b|\bcast ~|^~ costs|~ can't (be cast|target)\b|\brather than pay ~",
    r"^x (is|must)\b|\bx can't\b|\bsame mode\b|\bmode must\b",
    r"^this (effect|ability) .* (reduce .* mana|cost)",
    r"\bcan't (choose|target) .* (as|with) ~",
)
_OWN_CASTING = _any(
    r"\b(cast|play) ~|^(?!.*\b(a|that|those) (spell|card)|.*\bspells\b).*(\bto cast it\b|\bit costs\b.*\bto cast)",
    r"(^|, |\band )~ (costs|can't be (cast|played))|~ 's (mana cost|cost|target)",
    r"^if ~ (is|isn't) [^,]*, you may (cast|play) it\b",
    r"^~ has flash|^(as long as|if|during)\b.*\b(~|it) has flash",
    r"\bspend only\b|^x (is|can't|must)\b|^enchant\b",
)
_FACTS = {
    "costs": _any(r"\bcosts?\b|\brather than pay|\bwithout paying|\bcan't pay", r"\bspells?\b.*\b(has|have|gains?)\b"),
    "mana": _any(r"\bmana\b(?! (value|cost|symbol|was|were|spent))", r"\badds? (\{|an additional)|\bproduces?\b"),
    "targeting": _any(
        r"\b(hexproof|shroud|protection)\b", r"\bbe the targets?\b|\b(can't|must) (be )?target|choosing targets"
    ),
    "permission": _any(
        r"\b(may|can't|can|must)( also| each| only)? (cast|play|activate|be (cast|played|activated)|plot|foretell)\b",
        r"\b(may|can't)\b[^,]* (or|and) (cast|play|activate)\b",
        r"\bflash\b|any player 's turn|as though .* haste|\bcan't (pay|sacrifice|cycle|be turned face up)",
    ),
    "replacement": _any(
        r"\bwould\b|\binstead\b|\bprevent|\benters?\b|\bescapes with|\brather than the\b",
        r"\bcan't be (countered|sacrificed|destroyed|regenerated|copied|exiled|dealt|put)",
        r"\bcan't be (enchanted|equipped|attached|turned)|\bcan be attached",
        r"\bcan't (gain|lose|draw|have|get|search|become|cause|change|win|transform|phase)",
        r"\bdon't (cause|lose the game)|legend rule|\bdamage (is|isn't|can't)|\bremains? on\b|lethal damage",
    ),
    "trigger": _any(r"\btriggers?\b|\bwhen(ever)?\b|\bat the beginning\b"),
}
_CHARACTERISTICS = _any(
    r"\bgets? (an additional )?[+-]|^you control\b",
    r"(?<!may )(?<!can't )\b(has|have|gains?|loses?)\b"
    r"(?! (no maximum|life|\d|the game|unspent|control|summoning|already))",
    r"(?<!hand size )(?<!can't )\b(is|are|it's|s?he's|they're|isn't|aren't|becomes?)\b"
    r"(?! (true|goaded|dealt|put|declared|blocked|attacking|tapped|untapped|removed))",
)
# These change an object whatever else their sentence does.
_PLAINLY_CHARACTERISTICS = _any(rf"\bgets? [+-]|(?<!didn't )\b(has|have) (?!flash\b)({'|'.join(KEYWORDS)})\b")
_SIZED_ON_ENTERING = _any(r"\bbecomes your choice\b|\benters as an? \d|\b(power|toughness) becomes\b")
_CREWING = _any(r"\b(crews?|saddles?|stations?)\b")
_CREWED = any_of(*[Tagged(f"subtype:{subtype}") for subtype in ("vehicle", "mount", "spacecraft", "planet")])
_CONDITIONS = _any(
    r"^(as long as|if|during|for each|while)\b[^,]*,",
    r"\b(as long as|unless|if|for each|where x|except by|as though)\b((?! , ).)*",
    r"\bthat (is|are|has|have|isn't|aren't)\b((?! (,|has|have|gets?|gains?|costs?|enters?|can't|is|are) ).)*",
)
_ON_ENTERING = _any(
    r"as\b(?! long| an additional| you draft| you create your deck)",
    r"(if .*, )?(~|it|he|she) (enters|escapes)\b",
    r"you may have ~ enter",
)
_HARMLESS = _any(
    r"\b(attacks?|attacking|blocks?|blocked|blocking|combat damage|untaps?|goaded|skips?)\b",
    r"\b(hand size|reveal|revealed|look at|deck|ante|draft|drafted|opening hand|commander)\b",
    r"\b(vote|voting|mulligan|unspent)\b",
)
# Keywords by what they could touch. Those of deck building and of blocking change no play or resolution.
_OF_THE_TURN = words("banding bands companion hidden partner phasing to")
_TRIGGERING = frozenset(name.split()[0] for name in MEANINGS) - words(
    "casualty conspire evoke offspring replicate squad double"
)
_AFTER_CASTING = words("""
    absorb afterlife amplify ascend backup bloodthirst cascade champion cipher compleated daybound demonstrate devour
    epic evolve exploit extort fabricate fading graft gravestorm haunt hideaway increment modular nightbound paradigm
    persist prowess ravenous read rebound riot ripple soulbond soulshift start storied storm sunburst tribute undying
    unleash vanishing ward
""")
_ZONES_OF_KEYWORDS = {"dredge": ("graveyard",), "recover": ("graveyard",), "miracle": ("hand",), "madness": ("hand",)}
_ACTIVATED = words("crew equip fortify level outlast reconfigure saddle station")
_OF_CASTING = words("affinity buyback emerge enchant entwine escalate evoke gift kicker")


def _joined(tokens: Tokens) -> str:
    return " ".join(['"' if token.startswith(QUOTED) else token for token in tokens])


def bears_on_declaration(sentence: Sentence) -> bool:
    """Say whether an unread sentence of a spell or ability might say when, or for what, it can be played."""
    return bool(_DECLARATION.search(_ONLY_LOOKS_BACK.sub("", _joined(sentence.tokens))))


def is_about_own_casting(tokens: Tokens) -> bool:
    return bool(_OWN_CASTING.search(_ONLY_LOOKS_BACK.sub("", _joined(tokens))))


def wholly_unknown(text: str) -> tuple[Unread, ...]:
    """Stand for text of which nothing is known. Off the battlefield, it is taken to concern only its own card."""
    return Unread(_OF_OTHERS, text=text), Unread(words("own_casting abilities"), This(), text=text, zones=EVERYWHERE)


def unread_keyword(tokens: Tokens, text: str) -> Unread:
    """Classify a keyword. One that is not known at all might be a way to cast the card, or an ability of it."""
    word = tokens[0]
    zones: tuple[str, ...] = ("battlefield",)
    if tokens[:2] == ("partner", "with"):
        touches = "trigger"
    elif word in _OF_THE_TURN or tokens[-1].endswith("walk"):
        touches = ""
    elif word in _AFTER_CASTING or word in _ZONES_OF_KEYWORDS:
        touches, zones = "trigger replacement", _ZONES_OF_KEYWORDS.get(word, ("battlefield", "stack"))
    elif word in _TRIGGERING:
        touches, zones = "trigger replacement", ("battlefield", "stack")
    elif word in ("protection", "hexproof"):
        touches = "targeting replacement"
    elif word in _ACTIVATED:
        touches = "abilities"
    elif word in _OF_CASTING:
        touches, zones = "own_casting", ("hand",)
    else:
        touches = "own_casting abilities trigger replacement targeting characteristics"
        zones = ("battlefield", "stack", "hand", "graveyard", "exile")
    return Unread(words(touches), This(), text=text, zones=zones)


def unread_clause(tokens: Tokens, text: str) -> Unread:
    """Classify a paragraph of static abilities."""
    sentences, joined = split(tokens), _joined(tokens)
    if begins_with_a_keyword(sentences):
        return unread_keyword(tokens, text)
    if is_about_own_casting(tokens):
        origins = re.findall(r"\b(?:cast|play) (?:~|it)[^.]* from ([^.]*)", joined)
        zones = [zone for zone in ("graveyard", "exile", "library") if any(zone in origin for origin in origins)]
        touches = words("own_casting replacement" if "enters" in tokens else "own_casting")
        return Unread(touches, This(), text=text, zones=("hand", "stack", *zones))
    if not sentences or "~ from your opening hand" in joined:
        return Unread(frozenset(), text=text)
    touches = frozenset[str]().union(*map(_facts, sentences))
    if _CREWING.search(joined):
        about = None if touches else _CREWED
        return Unread(touches | {"costs", "permission"}, about, text=text)
    if not touches and not _HARMLESS.search(joined):
        touches = _OF_OTHERS
    about = affected(sentences, _CONDITIONS.sub("", joined))
    if not _ON_ENTERING.match(joined):
        for quoted in [tokenize(token.removeprefix(QUOTED)) for token in tokens if token.startswith(QUOTED)]:
            granted = _granted(quoted)
            touches |= granted.touches | {"characteristics"}
            about = about if granted.about == This() or not granted.touches else None
    return Unread(touches, about, text=text, zones=_zones(joined))


def begins_with_a_keyword(sentences: list[Sentence]) -> bool:
    """The sentences after a keyword qualify it, so they leave it unread too."""
    if len(sentences) < 2 or sentences[0].parse("effect") is not None:
        return False
    return sentences[0].word(0) in _ACTIVATED | _OF_CASTING or sentences[0].parse("keyword_ability") is not None


def _granted(quoted: Tokens) -> Unread:
    if ":" in quoted or not quoted:
        return Unread(frozenset())
    if quoted[0] in ("when", "whenever", "at"):
        return Unread(words("trigger"), This())
    return unread_clause(quoted, "")


def _facts(sentence: Sentence) -> set[str]:
    joined = _joined(sentence.tokens)
    if _ON_ENTERING.match(joined):
        return {"replacement", "characteristics"} if _SIZED_ON_ENTERING.search(joined) else {"replacement"}
    main = _CONDITIONS.sub("", joined).strip(" ,")
    plainly = {"characteristics"} if _PLAINLY_CHARACTERISTICS.search(main) else set()
    if "would" in sentence.tokens or joined.startswith(("prevent ", "all damage")):
        return plainly | ({"replacement", "mana"} if _FACTS["mana"].search(joined) else {"replacement"})
    searched = joined if re.search(r"\b(as though|for mana|instead)\b", joined) else main
    facts = {fact for fact, pattern in _FACTS.items() if pattern.search(searched)}
    is_permission_or_price = facts & {"costs", "permission"} and re.search(r"\b(may|costs?)\b", main)
    if _CHARACTERISTICS.search(main) and not is_permission_or_price and "you may have" not in main:
        facts.add("characteristics")
    return facts | plainly


def _zones(joined: str) -> tuple[str, ...]:
    """Return where a static ability works (113.6)."""
    if re.search(r"~ (can't be (countered|copied)|is on the stack)", joined):
        return ("stack",)
    if re.match(
        r"(if |as long as )?~( 's (power|toughness)[^.]* equal to|.* from anywhere| isn't on the battlefield)", joined
    ):
        return EVERYWHERE
    if found := re.search(r"~ is in (?:your|a|the) (graveyard|hand|library|command)|~ is (exile)d", joined):
        return (found[1] or found[2], *(["battlefield"] if "battlefield" in joined else []))
    if re.search(r"\b(discard|reveal) ~", joined):
        return ("hand",)
    return ("battlefield", "stack") if re.search(r"~ (enters?|would enter|escapes)\b", joined) else ("battlefield",)
