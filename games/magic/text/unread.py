"""Say cautiously what a clause that was not understood might change, so that it leaves the rest answerable."""

import re

from ....model.expressions import walk
from ....model.filters import Filter, This, any_of
from ...parsing import Tokens
from ..abilities import Unread
from .nouns import Placeholder
from .sentences import Sentence, split
from .tokens import QUOTED

EVERYWHERE = ("battlefield", "stack", "hand", "graveyard", "exile", "library", "command")
_ANYTHING = frozenset({"costs", "mana", "targeting", "permission", "characteristics", "replacement", "trigger"})
EVERYTHING = _ANYTHING | {"own_casting", "abilities"}

_DECLARATION = re.compile(
    r"\bactivat(e|ed)\b.*\b(only|this ability|~ 's abilit)|\bthis ability costs|\bspend only\b|~ can't be cast\b"
    r"|^x (is|can't|must)\b|\bx can't\b|\bcast ~|^~ costs|\badditional cost to cast ~|\brather than pay ~|\bto activate this ability"
    r"|\bas you (cast ~|activate this)\b.*\btarget|\bsame mode\b|\bmode must\b|\bthis ability can't|^this (effect|ability) .* (reduce|cost)"
    r"|\bcan't (choose|target) .* (as|with) ~|~ can't target|\bany player may activate|\bmay activate this"
)
_ONLY_LOOKS_BACK = re.compile(
    r"\b(spent to|as you|you|you didn't) cast ~|\bas you activate this ability$|\bspent to activate this ability|this ability has (been activated|resolved)"
)

# Text that is about casting or activating its own card.
_OWN_CASTING = re.compile(
    r"\b(cast|play) ~|(^|, |\band )~ (costs|can't be (cast|played))|\bto cast (~|it)\b|~ 's (mana )?cost|\bspend only\b|^x\b"
    r"|^(as long as|if|during)\b.*\b(~|it) has flash|^~ has flash|^enchant\b|\bas you cast ~|\bit costs\b.*\bto cast"
)
_FACTS = {
    "costs": r"\bcosts?\b(?! (is|was) paid)|\brather than pay|\bwithout paying|\bcan't pay|\bspells?\b.*\b(has|have|gains?)\b",
    "mana": r"\bmana\b(?! (value|cost|symbol))(?! (was|were) spent)(?! spent)|\badds? (\{|an additional)|\bproduces?\b",
    "targeting": r"\b(hexproof|shroud|protection)\b|\bbe the targets?\b|\b(can't|must) (be )?target|choosing targets",
    "permission": r"\b(may|can't|can|must)( also| each| only)? (cast|play|activate|be (cast|played|activated)|plot|foretell)\b"
    r"|\b(may|can't)\b[^,]* (or|and) (cast|play|activate)\b|\bflash\b|as though .* haste|\bcan be (cast|activated)|\bcan't (pay|sacrifice)",
    "replacement": r"\bwould\b|\binstead\b|\bprevent|\benters?\b(?! this turn)|\bescapes with|^as\b(?! long)"
    r"|\bcan't (be (countered|sacrificed|destroyed|regenerated|copied|exiled|dealt|put|enchanted|equipped|attached|turned)|gain|lose|draw|have|get"
    r"|search|become|cause|change|win|transform|phase)|\bdon't (cause|lose the game)|legend rule|\bdamage (is|isn't|can't)|\bskips?\b|\bremains? on\b|lethal damage",
    "trigger": r"\btriggers?\b|\bwhen(ever)?\b",
}
_CHARACTERISTICS = re.compile(
    r"\bgets? ([+-]|an additional)|(?<!as long as )\b(has|have|gains?|loses?)\b(?! (no maximum|life|\d|the game|unspent|control|summoning))"
    r"|\b(is|are|it's|they're|isn't|aren't|becomes?)\b(?! (goaded|dealt|put|declared|blocked|attacking|tapped|untapped|removed))|^you control\b"
)
_CONDITIONS = re.compile(
    r"^(as long as|if|during|for each|while)\b[^,]*,|\b(as long as|unless|if|for each|where x|except by|as though|that (is|are|has|have|isn't|aren't))\b((?! , ).)*"
)
_HARMLESS = re.compile(
    r"\b(attacks?|attacking|blocks?|blocked|blocking|combat damage|untaps?|goaded|hand size|revealed|look at|deck|ante|draft|drafted"
    r"|opening hand|commander|vote|mulligan|starting player|unspent|planar|skips?|crews?|saddles?|stations?|reveal)\b"
)
_COMBAT_KEYWORDS = re.compile(
    r"\w+walk$|(bands with|banding|bushido|rampage|flanking|melee|provoke|myriad|exalted|annihilator|afflict|frenzy|battle cry"
    r"|dethrone|mentor|training|enlist|renown|ingest|poisonous|decayed|mobilize|firebending|double team|cumulative upkeep|echo"
    r"|partner|companion|hidden agenda|double agenda|phasing)\b"
)
_AFTER_CASTING_KEYWORDS = re.compile(
    r"(storm|gravestorm|cascade|rebound|cipher|epic|haunt|ripple|demonstrate|paradigm|dredge|recover|ascend|storied|start your engines"
    r"|daybound|nightbound|amplify|devour|sunburst|tribute|champion|hideaway|soulbond|backup|read ahead|ravenous|for mirrodin|job select"
    r"|living weapon|fabricate|modular|graft|riot|unleash|bloodthirst|fading|vanishing|evolve|exploit|extort|persist|undying|afterlife"
    r"|soulshift|prowess|ward|umbra armor|totem armor|absorb|increment|compleated|miracle|madness)\b"
)


def _words(tokens: Tokens) -> str:
    return " ".join(['"' if token.startswith(QUOTED) else token for token in tokens])


def bears_on_declaration(sentence: Sentence) -> bool:
    """Say whether an unread sentence of a spell or ability might say when, or for what, it can be played."""
    return bool(_DECLARATION.search(_ONLY_LOOKS_BACK.sub("", _words(sentence.tokens))))


def is_about_own_casting(tokens: Tokens) -> bool:
    return bool(_OWN_CASTING.search(_ONLY_LOOKS_BACK.sub("", _words(tokens))))


def unread_keyword(tokens: Tokens, text: str) -> Unread:
    """Classify a keyword. One that is not known at all might be a way to cast the card, or an ability of it."""
    words = _words(tokens)
    if _COMBAT_KEYWORDS.match(words):
        return Unread(frozenset(), text=text)
    if _AFTER_CASTING_KEYWORDS.match(words):
        zones = {"dredge": ("graveyard",), "recover": ("graveyard",), "miracle": ("hand",), "madness": ("hand",)}
        return Unread(
            frozenset({"trigger", "replacement"}),
            This(),
            text=text,
            zones=zones.get(tokens[0], ("battlefield", "stack")),
        )
    if tokens[0] in ("protection", "hexproof"):
        return Unread(frozenset({"targeting", "replacement"}), This(), text=text)
    if tokens[0] in ("equip", "crew", "saddle", "fortify", "reconfigure", "outlast", "level", "station"):
        return Unread(frozenset({"abilities"}), This(), text=text)
    if tokens[0] in ("enchant", "kicker", "affinity", "buyback", "entwine", "escalate", "gift", "evoke", "emerge"):
        return Unread(frozenset({"own_casting"}), This(), text=text, zones=("hand",))
    return Unread(frozenset({"own_casting", "abilities", "trigger"}), This(), text=text, zones=EVERYWHERE[:5])


def unread_clause(tokens: Tokens, text: str) -> Unread:
    """Classify a paragraph of static abilities."""
    sentences = split(tokens)
    words = _words(tokens)
    if is_about_own_casting(tokens):
        zones = [
            zone
            for zone in ("graveyard", "exile", "library")
            if re.search(rf"\b(cast|play) (~|it)\b[^.]* from [^.]*{zone}", words)
        ]
        later = {"replacement"} if re.search(r"\benters\b", words) else set()
        return Unread(frozenset({"own_casting", *later}), This(), text=text, zones=("hand", "stack", *zones))
    touches = frozenset[str]().union(*map(_facts, sentences))
    granted = " ".join(token.lower() for token in tokens if token.startswith(QUOTED))
    if granted:
        touches |= {"characteristics"} | ({"trigger"} if re.search(r"\bwhen", granted) else set())
        touches |= {
            fact
            for fact in ("costs", "permission", "targeting")
            if ":" not in granted and re.search(_FACTS[fact], granted)
        }
    return Unread(touches, _about(sentences, touches), text=text, zones=_zones(words))


def _facts(sentence: Sentence) -> set[str]:
    words = _words(sentence.tokens)
    main = _CONDITIONS.sub("", words).strip(" ,")
    if re.match(r"as\b(?! long)|(if .*, )?(~|it) (enters|escapes)\b|you may have ~ enter", words):
        return {"replacement"}
    facts = {fact for fact, pattern in _FACTS.items() if re.search(pattern, main if fact != "replacement" else words)}
    if "would" in sentence.tokens or words.startswith(("prevent ", "all damage")):
        return {"replacement"} | (facts & {"mana"}) | ({"mana"} if " mana" in words else set())
    if re.search(r"\b(as though|tapped for mana)\b", words):
        facts |= {fact for fact in ("mana", "targeting", "permission") if re.search(_FACTS[fact], words)}
    if _CHARACTERISTICS.search(main) and not (facts & {"costs", "permission"} and re.search(r"\b(may|costs?)\b", main)):
        facts.add("characteristics")
    return (
        facts
        if facts or _HARMLESS.search(words)
        else set(_ANYTHING)
        if len(sentence.tokens) > 2 and sentence.origin <= 1000
        else set()
    )


def _zones(words: str) -> tuple[str, ...]:
    if re.search(r"~ (can't be (countered|copied)|is on the stack)", words):
        return ("stack",)
    if re.search(r"~ 's (power|toughness)[^.]* equal to|from anywhere|~ isn't on the battlefield", words) and re.match(
        r"(if |as long as )?~", words
    ):
        return EVERYWHERE
    if found := re.search(r"~ is in (?:your|a|the) (graveyard|hand|library|command)|~ is (exile)d", words):
        return (found[1] or found[2], *(("battlefield",) if "battlefield" in words else ()))
    if re.search(r"\b(discard|reveal) ~", words):
        return ("hand",)
    return ("battlefield", "stack") if re.search(r"~ (enters?|would enter|escapes)\b", words) else ("battlefield",)


def _about(sentences: list[Sentence], touches: frozenset[str]) -> Filter | None:
    """Return the only objects that a paragraph could affect, if each of its sentences begins by naming them."""
    subjects = [_subject(sentence) for sentence in sentences]
    if not subjects or subjects[0] is None:
        return None
    if any(
        subject is None and sentence.tokens[0] not in ("it", "it's", "they", "they're", "this", "otherwise")
        for subject, sentence in zip(subjects, sentences, strict=True)
    ):
        return None
    words = _words(sum((sentence.tokens for sentence in sentences), ()))
    if re.search(
        r"\band (you|other|all|each|creatures|spells|players|your|equipped|enchanted|~)\b", _CONDITIONS.sub("", words)
    ):
        return None
    if touches & {"costs", "permission"} and '"' in words:
        return None
    return any_of(*[subject for subject in subjects if subject is not None])


_VERBS = frozenset(
    {
        "get",
        "gets",
        "has",
        "have",
        "is",
        "are",
        "isn't",
        "aren't",
        "can't",
        "can",
        "cost",
        "costs",
        "lose",
        "loses",
        "gain",
        "gains",
    }
    | {"enters", "enter", "doesn't", "don't", "attacks", "assigns", "escapes", "also", "each"}
)


def _subject(sentence: Sentence) -> Filter | None:
    tokens = sentence.tokens
    start = 0
    if tokens[0] in ("if", "during", "for", "while") or tokens[:3] == ("as", "long", "as"):
        if "," not in tokens or "would" in tokens:
            return None
        start = tokens.index(",") + 1
        if tokens[start : start + 1] in (("it",), ("it's",), ("he",), ("she",)):
            start = 3 if tokens[0] == "as" else 1
    start += tokens[start : start + 1] == ("as",) or 3 * (tokens[start : start + 3] == ("you", "may", "have"))
    if tokens[start : start + 2] == ("~", "'s") and "controller" not in tokens and "owner" not in tokens:
        return This()
    for end, found in reversed(sentence.matches("objects", start)):
        if (
            tokens[end : end + 1]
            and tokens[end] in _VERBS
            and not any(isinstance(node, Placeholder) for node in walk(found))
        ):
            return found  # type: ignore[no-any-return]
    # The words after a description can only narrow it, unless they add to it.
    verb = next((at for at in range(start, len(tokens)) if tokens[at] in _VERBS), None)
    for end, found in reversed(
        sentence.matches("description", start + (tokens[start : start + 1] in (("each",), ("all",))))
    ):
        narrows = (
            verb is not None
            and end < verb
            and tokens[end] in ("with", "that", "that's", "you", "of", "without", "named", "from")
        )
        if (
            narrows
            and not {"and", "or", ","}.intersection(tokens[end:verb])
            and not any(isinstance(node, Placeholder) for node in walk(found))
        ):
            return found.filter  # type: ignore[no-any-return]
    return None
