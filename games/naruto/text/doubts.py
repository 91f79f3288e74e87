"""A cautious guess, from its words alone, at what text that was not understood could change."""

import re

from ....model.filters import ANYTHING, Filter
from ..language.filters import IN_PLAY, THIS
from ..language.laws import Unread

_PLAYING = r"\b(?:play(?:ed|s)?|use[dsr]?|deploy\w*|activat\w+|charg\w+|put)\b"
_LEAVE = r"\b(?:can|may|ignor\w+|regardless|as though|as if|count\w*|without)\b"

# Facts about cards, and the words that could change them.
_CARD_FACTS = {
    r"[+-]\w+/[+-]|\w/\w|(?<!team )(?<!mental )\bpower\b|\bcombat\b(?! attribute)|\bsupport\b|\bx =": (
        "combat",
        "support",
        "power",
    ),
    r"(?<!team )mental power(?! battle)": ("mental",),
    r"(?:entrance|turn) cost": ("entrance",),
    r"hand cost": ("hand_cost",),
    r"(?:considered|treated|gets?|gains?|loses?|becomes?|ha(?:ve|s) (?:no|all|every)).*symbol": ("symbol", "symbols"),
    r"considered|treated|characteristic|(?:gains?|gets?|loses?) (?:an? )?\"|becomes? a copy|\brank\b": (
        "trait",
        "attribute",
    ),
    r"(?:considered|treated|changed?|becomes?|gains?|gets?)\b.*\b(?:name|copy)\b|"
    r"\bname\b.*\b(?:considered|treated|changed|becomes)": ("name",),
    r"\btexts?\b.*negated|negate.*\btexts?\b|effects?\b.*\b(?:is|are) (?:negated|changed)|lose.*effect": ("text",),
    r"(?:cannot|must|only|change).*target|target.*(?:changed|instead)": ("targeted",),
    r"affect|immune": ("affected",),
    r"cannot be negated": ("negated", "silenced"),
    r"cannot.*(?:stand-?by|from (?:its|their|the) team)": ("withdrawn",),
    r"damage(?!.*showdown)": ("damaged",),
    r"(?:would|cannot|instead).*(?:injur|heal)": ("status",),
    r"(?:would|cannot).*(?:remov|discard|moved|leave|return)|(?:remov|discard|moved).*instead": ("removed", "moving"),
    r"(?:cannot|only|instead|would).*put in(?:to)? play|put in(?:to)? play.*(?:instead|injured)": ("entering",),
}
_PLAY_FACTS = {
    r"\bcosts?\b|\bpa(?:y|id|ying)\b|\bfree\b|considered.*chakra": ("{} price",),
    rf"\b(?:cannot|only|must)\b.*{_PLAYING}": ("forbidding {}",),
    rf"{_LEAVE}.*{_PLAYING}.*\b(?:from|as though|as if)\b|considered.*\bhand\b": ("leave: area",),
    rf"{_LEAVE}.*{_PLAYING}.*\b(?:during|any time|phase)\b": ("leave: timing", "leave: charge in battle"),
    rf"{_LEAVE}.*(?:{_PLAYING}.*\b(?:additional|another|more|extra|up to|\d)\b|per turn|deployment)": (
        "leave: turn limit",
    ),
    r"\b(?:not|n't|without) (?:be )?(?:count|consider|us)\w*\b.*\bdeploy|in addition to.*\bdeploy": (
        "leave: uncounted",
    ),
    r"requirement|\b(?:can|may) (?:use|become the user)": ("leave: requirements", "leave: standing by"),
    rf"{_LEAVE}.*same name": ("leave: same name",),
    r"\btwice\b|\btimes\b": ("leave: use limit", "leave: surging"),
    r"ignor\w+ sacrifice": ("leave: sacrifice",),
    r"(?:cannot|would|instead|additional).*\bdraw|\bdraw.*instead": ("drawing",),
    r"(?:cannot|would|instead|additional).*reward|reward.*instead": ("rewards",),
    r"\bflip": ("flipping",),
    r"\bresolv|\bappl(?:y|ied)\b|jutsu.* gets? the following|combination|expert|duplicated|(?:jutsu"
    r"|mission).* negated": ("resolving",),
}
_ACTION_WORDS = {
    "jutsu": "jutsu",
    "mission": "mission",
    "deploy": "ninja|client|deploy",
    "activate": "effect|abilit",
    "charge": "charg",
}
_ONLY_BATTLES = r"battl|attack|block|showdown|victory|\bteams?\b|hand ?size|reveal|face[- ]up|copies|organiz|tracked"
_BATTLE_RESULTS = re.compile(r"team power|showdown|victory|defeat")
_DESCRIPTIONS = re.compile(
    r"^(?:while|if|as long as) [^,]*,|"
    r"with(?:out)? (?:an? )?(?:printed )?(?:entrance cost|combat|support)\b|in play|in-play"
)

RESOLUTION_FACTS = frozenset(
    (
        "affected",
        "negated",
        "silenced",
        "withdrawn",
        "damaged",
        "status",
        "removed",
        "moving",
        "entering",
        "drawing",
        "rewards",
        "flipping",
        "resolving",
    )
)

_EVENT_WORDS = {
    r"in(?:to)? play": ("is put in play",),
    r"deploy": ("is deployed",),
    r"removed|leaves|discard|sacrific|moved|sent to|return|placed": ("leaves play", "moves", "is charged"),
    r"damage": ("receives damage",),
    r"injur": ("is injured",),
    r"heal": ("is healed",),
    r"negat": ("is negated",),
    r"\bplay(?:s|ed)\b|you play|\buse[sdr]?\b|activat": ("is played",),
    r"resol|appli": ("resolves a jutsu",),
    r"target": ("is targeted",),
    r"charg": ("is charged",),
    r"surge": ("is surged",),
    r"stand-?by": ("stands by",),
    r"\bwins?\b.*reward|reward area": ("wins rewards",),
    r"draw": ("draws",),
    r"turn marker": ("turn marker moves",),
    r"growth|burst|ambush|platoon|squad": ("is put in play",),
    r"coin(?<!flip a coin)": ("gets coins", "loses coins"),
    r"\bflip": ("flips",),
    r"face.up": ("is turned face up",),
}


def _facts(table: dict[str, tuple[str, ...]], words: str) -> list[str]:
    return [fact for pattern, facts in table.items() if re.search(pattern, words) for fact in facts]


def _every(table: dict[str, tuple[str, ...]]) -> list[str]:
    return [fact for facts in table.values() for fact in facts]


def _for_actions(facts: list[str], words: str) -> tuple[str, ...]:
    named = [action for action, pattern in _ACTION_WORDS.items() if re.search(pattern, words.replace("this ninja", ""))]
    return tuple(dict.fromkeys(fact.format(action) for fact in facts for action in named or _ACTION_WORDS))


def unread_laws(text: str, own: bool = False, sweeping: bool = True) -> list[Unread]:
    """Return the doubts that continuous text raises. With `own`, it is about its own card.

    If `sweeping`, text with no telling word in it may change anything.
    """
    words = _DESCRIPTIONS.sub("", text.lower().replace("put in play", "put into play")).strip()
    if _BATTLE_RESULTS.search(words) and not re.search(
        r"\b(?:gets?|gains?|costs?|targets?|affected|negated|play(?:ed)?|jutsus?)\b", words
    ):
        return [Unread(IN_PLAY, text, ())]
    card_facts = _facts(_CARD_FACTS, words)
    play_facts = _facts(_PLAY_FACTS, re.sub(r"(?:entrance|hand|turn) costs?", "", words))
    if not card_facts and not play_facts and sweeping and not re.search(_ONLY_BATTLES, words):
        card_facts, play_facts, words = _every(_CARD_FACTS), _every(_PLAY_FACTS), ""
    own = own or "duplicated" in words
    itself = own or bool(re.match(r"(?:this \w+|it|x =)\b(?!.*\b(?:other|ninjas|team|opposing)\b)", words))
    cards: Filter = (
        THIS
        if itself
        else ANYTHING
        if not words or re.search("card|hand|chakra|pile|deck|jutsu|mission", words)
        else IN_PLAY
    )
    plays: Filter = THIS if own or (itself and not re.search("jutsu|you|card", words[16:])) else ANYTHING
    laws = [
        Unread(cards, text, tuple(card_facts)),
        Unread(plays, text, _for_actions(play_facts, "" if plays == THIS else words)),
    ]
    return [law for law in laws if law.facts] or laws[:1]


def guessed_events(text: str) -> tuple[str, ...]:
    """Return the events on which an unread trigger might fire."""
    words = text.lower()
    if re.search(r"^at |showdown", words):
        return ()
    events = _facts(_EVENT_WORDS, words)
    if re.search(
        r"victory|sent (?:out|to (?:attack|block|battle))|attack|block|defeat|oppos(?:ed|es)|battl(?:es|ing)", words
    ):
        # Words for a state, as in "attacks in injured status", name no event of their own.
        return tuple(
            dict.fromkeys(
                _facts(_EVENT_WORDS, re.sub(r"injured status|sent to \w+|battle rewards?|in.play", "", words))
            )
        )
    return tuple(dict.fromkeys(events or _every(_EVENT_WORDS)))


def bears_on_declaring(text: str, has_target_line: bool) -> bool:
    """Say whether an unread instruction might hold targets, modes or a distribution, or define the cost."""
    words = re.sub(r'«[^»]*»|"[^"]*"', "", text.lower())
    old_targets = (
        r"\b(?:the|each|that|both|its|their|other|new|a|same) targets?\b|\btarget(?:ed|'s| \(\d\))|\bthat targets?\b"
    )
    words = re.sub(old_targets + r"|^targets?\b" * has_target_line, "", words)
    chooses = re.search(r"\bof the following\b", words) and not re.search(
        "according to|based on|opponent (?:choose|select)", words
    )
    about_x = re.search(r"for x\b|\bx\b.*\b(?:paid|maximum|cannot be|must be)|(?:maximum|minimum).*\bx\b", words)
    return bool(chooses or about_x or re.search(r"\btargets?\b|\bdistribute \d|any way you like", words))
