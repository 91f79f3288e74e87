"""A cautious guess, from its words alone, at what text that was not understood could change."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ....model.filters import ANYTHING, Filter
from ..effects.changing import POWER_EVENTS
from ..language.continuous import UnreadContinuous
from ..language.filters import IN_PLAY, THIS
from ..language.vocabulary import PERIODS, RESULT_EVENTS, SENDING_EVENTS

_PLAYING = r"\b(?:play(?:ed|s)?|use(?:d|r?s?)|deploy\w*|activat\w+|charg\w+|put)\b"
_WAIVER = r"\b(?:can|may|ignor\w+|regardless|as though|as if|count\w*|without)\b"

# Facts about cards, and the words that could change them.
_CARD_FACTS = {
    r"[+-]\w+/[+-]|\w/\w|(?<!team )(?<!mental )\bpower\b|\bcombat\b(?! attribute)|\bsupport\b|\bx =": (
        "combat",
        "support",
        "power",
    ),
    r"(?<!team )mental power(?! battle)": ("mental",),
    r"\bentrance\b|turn cost": ("entrance",),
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
    r"cannot be (?!(?:\w+ )?(?:sent|the|target|negated|duplicated|played|used|deployed|put|blocked|opposed))": (
        "affected",
    ),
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
    rf"{_WAIVER}.*{_PLAYING}.*\b(?:from|as though|as if)\b|considered.*\bhand\b": ("leave: area",),
    rf"{_WAIVER}.*{_PLAYING}.*\b(?:during|any time|phase)\b": ("leave: timing", "leave: charge in battle"),
    rf"{_WAIVER}.*(?:{_PLAYING}.*\b(?:additional|another|more|extra|up to|\d)\b|per turn|deployment)": (
        "leave: turn limit",
    ),
    r"\b(?:not|n't|without) (?:be )?(?:count|consider|us)\w*\b.*\bdeploy|in addition to.*\bdeploy": (
        "leave: uncounted",
    ),
    r"requirement|\b(?:can|may) (?:use|become the user)": ("leave: requirements", "leave: standing by"),
    rf"{_WAIVER}.*same name": ("leave: same name",),
    r"\btwice\b|\btimes\b": ("leave: use limit", "leave: surging"),
    rf"{_WAIVER}.*\bgrowth\b.*\beven\b": ("leave: growth", "leave: growth coin"),
    r"cannot (?:search|(?:\w+ )+turn marker)": ("resolving",),
    r"ignor\w+ sacrifice": ("leave: sacrifice",),
    r"(?:cannot|would|instead|additional).*\bdraw|\bdraw.*instead": ("drawing",),
    r"(?:cannot|would|instead|additional).*reward|reward.*instead": ("rewards",),
    r"\bflip": ("flipping",),
    r"\bresolv|\bappl(?:y|ied)\b|jutsu.* gets? the following|combination|expert|duplicated|(?:jutsu"
    r"|mission).* negated": ("resolving",),
}
# Facts about the whole game, which Teams, battles and the turn depend on.
_SENDING = r"\bbattle\b(?! reward)|\bsen[dt]\b(?! \w+ \w+ to your)|(?:head|back) ninja"
_TURN_FACTS = {
    r"organiz|\b(?:in|into|join|form|leave) (?:\w+ ){0,3}teams?\b|\bteams? (?:of|size)\b": ("organize",),
    rf"attack|{_SENDING}": ("attack",),
    rf"block|oppose[ds]?\b|{_SENDING}": ("block",),
    r"showdown|victor|defeat|team (?:mental )?power|damage|reward|\ba draw|battles?\b": ("showdown",),
    r"hand ?size|hand limit|marker|phase|skip|the game\.?$(?<!from the game)|permanent": ("turn",),
    r"\b(?:extra|additional|another|take a) turn": ("turn",),
}
TURN_FACTS = ("organize", "attack", "block", "showdown", "turn")
_ACTION_WORDS = {
    "jutsu": "jutsu",
    "mission": "mission",
    "deploy": r"ninja|client|deploy|\bput\b",
    "activate": "effect|abilit",
    "charge": "charg",
}
_ANY_CARD = re.compile(r"(?<!jutsu )(?<!mission )(?<!ninja )(?<!client )(?<!this )\bcards?\b")
_NO_COPIES = re.compile(r"[.,]? ?(?:however, )?this effect (?:\w+ ){1,4}duplicated")
_MODAL = re.compile(r"\b(?:cannot|can|may|must)\b.*")
_ONLY_BATTLES = r"battl|attack|block|showdown|victory|\bteams?\b|hand ?size|reveal|face[- ]up|copies|organiz|tracked"
_ONLY_ITSELF = (
    r"(?:this \w+|it|x =)\b(?!.*(?:\b(?:other|ninjas|team|opposing|players?|and (?:your|the|every|all|each))\b|and \"))"
)
_GIVES_TEXT = re.compile(r"«|\bfollowing\b|\b(?:gets?|gains?|ha(?:s|ve))\b.*(?:\btexts?\b(?!.*negated)|\bsurge\b)")
_OR_ELSE = (
    r"\bor (?:by|due|as a|from|the (?:effect|showdown)|showdown)|showdown,? or\b|\b(?:except|other than|outside)\b"
)
_BATTLE_RESULTS = re.compile(r"team power|showdown|victory|defeat")
_BEYOND_BATTLES = re.compile(
    r"\b(?:gets?|gains?|costs?|targets?|affected|negated|play(?:ed)?|jutsus?|except|other than|effects)\b"
)
_REPLACEMENT = re.compile(
    r"(?:(?:while|if|during|as long as) [^,]*, )*(?:when(?:ever)?|if|(?:each|every|the \w+) time) "
    r"(?:([^,.]*(?:, including [^,.]*,?)? would [^,.]*)"
    r"|([^.]*?),(?=[^«]*(?:instead|(?:reduce|negate|prevent) th\w+ damage)))",
    re.IGNORECASE,
)
_REPLACED_EVENTS = {
    r"damage": ("damaged",),
    r"injured(?! (?:status )?ninja)|healed": ("status",),
    r"remov|discard|moved|leave|return|\bsent to (?:\w+'?s? )+(?:area|pile|hand|deck)|placed": ("removed", "moving"),
    r"put (?:\w+ )*?in(?:to)? play": ("entering",),
    r"\bdraws? (?:\w+ ){0,3}cards?": ("drawing",),
    r"reward": ("rewards",),
    r"\bflip|heads|tails": ("flipping",),
    r"negated": ("negated", "silenced"),
    r"affected|change|increase|decrease": ("affected",),
    r"stand-?by": ("withdrawn",),
}
# What a card's own text can change about it before it resolves.
_WHILE_PLAYED = ("targeted", "affected", "negated", "silenced", "entrance", "hand_cost")
_ABOUT_PLAYING = re.compile(
    r"\bthis (?:card|jutsu|mission)(?: card)?(?:'s (?:\w+ )?costs?\b| (?:can|may|must|cost|is un|is not|does not|gets))"
    r"|\b(?:costs? of|play|playing|use|using|pay for|negate|target) this (?:card|jutsu|mission)\b(?! (?:card )?from)"
)
_ITSELF = r"(?:this\b(?! (?:turn|effect|way|one)\b|(?: \w+)?'?s team)|\bit\b)"
_OUTSIDE_PLAY = r"(?:hand|deck|chakra|discard|reward|removed)"
_FROM_ELSEWHERE = re.compile(
    rf"this (?:\w+ )?card\b|{_ITSELF}(?: [\w'-]+){{0,6}}? (?:in|from|among) (?:[\w']+ ){{1,3}}{_OUTSIDE_PLAY}"
    rf"|\b(?:deploy\w*|put|place|play(?:ing)?|reveal|show|charge)(?: [\w-]+){{0,3}}? this\b(?! (?:turn|effect|\w+'s))"
    rf"|\bthis (?:\w+ ){{0,3}}(?:can|may|must|do|is)\w*(?: \w+){{0,4}} (?:deploy|put\b|played|charged|count)"
    rf"|{_OUTSIDE_PLAY}[^.]*\b(?:deploy|put|play) (?:\w+ )?it\b|\bthis\b[^.]*\b(?:entrance|hand|turn) "
    rf"cost\b(?! of| equal)"
    r"|(?:entrance|hand|turn) cost of (?:\w+ )?this\b",
    re.IGNORECASE,
)
# Where another statement begins, within a sentence or after it.
_NEXT_STATEMENT = re.compile(
    r"[.;] (?!in that case|then|[xy] =|this effect|if (?:not|so|you do))"
    r"|,? (?:and|but) "
    r"(?=(?:cannot|can|must|gets?|gains?|is|are|you|your opponent|players?)\b)"
)
_DESCRIPTIONS = re.compile(
    r"^(?:while|if|as long as) [^,]*,|"
    r"with(?:out)? (?:an? )?(?:printed )?(?:entrance cost|combat|support)\b|in play|in-play|"
    r"during the turn (?:that|in which|they|it) .*|that (?:are|is|were|was) (?:not )?(?:deployed|put into play)\b"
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
        *TURN_FACTS,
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
    r"\bplay(?:s|ed)\b|you play|\buse[sdr]?\b|activat": ("is played", "uses a jutsu"),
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
    r"\bflip|heads|tails": ("flips",),
    r"organiz": ("organizes",),
    r"search": ("searches",),
    r"shuffl": ("shuffles",),
    r"attach": ("is attached",),
    r"(?:additional|gets?|gains?|loses?) (?:\w+ "
    r")?(?:[+-]|combat|support|power|mental)|creased|reduced|raised|lowered": (POWER_EVENTS),
    r"face.up": ("is turned face up",),
}
_BATTLE_EVENT_WORDS = {
    r"\bsen[dt]s? (?:\w+ )*out\b|sent to battle|attack|block|oppos(?:ed|es)|battl(?:es|ing)": SENDING_EVENTS,
    r"victory|defeat|\bwins?\b|\bloses? (?:a|the) battle|\ba draw\b": RESULT_EVENTS,
}
_EDGES = ("starts", "ends")


def _facts(table: Mapping[str, tuple[str, ...]], words: str) -> list[str]:
    return [fact for pattern, facts in table.items() if re.search(pattern, words) for fact in facts]


def _every(table: dict[str, tuple[str, ...]]) -> list[str]:
    return [fact for facts in table.values() for fact in facts]


CARD_FACTS = frozenset((*_every(_CARD_FACTS), *TURN_FACTS))


def _for_actions(facts: list[str], words: str) -> tuple[str, ...]:
    words = re.sub("this ninja|mission phase|exchange of jutsu", "", words)
    named = [action for action, pattern in _ACTION_WORDS.items() if re.search(pattern, words)]
    actions = _ACTION_WORDS if not named or _ANY_CARD.search(words) else named
    found = dict.fromkeys(fact.format(action) for fact in facts for action in actions)
    return tuple(fact for fact in found if fact != "charge price" or "charge" in named)


ALL_OF_A_PLAY = (*_WHILE_PLAYED, *_for_actions(_every(_PLAY_FACTS), ""))


def unread_continuous(text: str, own: bool = False) -> list[UnreadContinuous]:
    """Return the uncertainties that continuous text raises. With `own`, it is about its own card.

    It may change anything, unless each statement in it has words that tell what that one is about.
    """
    if replacing := _unread_replacement(text):
        return [replacing]
    words = _DESCRIPTIONS.sub("", text.lower().replace("put in play", "put into play")).strip()
    own = own or bool(_NO_COPIES.match(words))
    words = _NO_COPIES.sub("", words) or words
    if _GIVES_TEXT.search(words) or not all(map(_is_telling, _NEXT_STATEMENT.split(words))):
        everything = (*_every(_CARD_FACTS), *_for_actions(_every(_PLAY_FACTS), ""), *TURN_FACTS, "abilities")
        return [UnreadContinuous(THIS if own else ANYTHING, text, everything)]
    if _BATTLE_RESULTS.search(words) and not _BEYOND_BATTLES.search(words):
        return [UnreadContinuous(IN_PLAY, text, ("showdown", *_facts(_TURN_FACTS, words)))]
    card_facts, play_facts, turn_facts = _facts(_CARD_FACTS, words), _play_facts(words), _facts(_TURN_FACTS, words)
    if not (card_facts or play_facts or turn_facts) and re.search(r"\bteams?\b", words):
        turn_facts = [*TURN_FACTS]
    (play_facts if play_facts else card_facts).extend(turn_facts)
    itself = own or bool(re.match(_ONLY_ITSELF, words))
    elsewhere = re.search("card|hand|chakra|pile|deck|jutsu|mission|player|opponent|you", words)
    cards: Filter = THIS if itself else ANYTHING if elsewhere else IN_PLAY
    plays: Filter = THIS if own or (itself and not re.search("jutsu|you|card", words[16:])) else ANYTHING
    continuous_effects = [
        UnreadContinuous(cards, text, tuple(card_facts)),
        UnreadContinuous(plays, text, _for_actions(play_facts, "" if plays == THIS else words)),
    ]
    return [continuous for continuous in continuous_effects if continuous.facts] or continuous_effects[:1]


def _play_facts(words: str) -> list[str]:
    return _facts(_PLAY_FACTS, re.sub(r"(?:entrance|hand|turn) costs?", "", words))


def _is_telling(words: str) -> bool:
    """In a ban or a permission, only what is banned or permitted tells."""
    words = found[0] if (found := _MODAL.search(words)) else words
    return bool(_facts(_CARD_FACTS, words) or _play_facts(words) or re.search(_ONLY_BATTLES, words))


def is_about_anything(text: str) -> bool:
    return any(len(one.facts) > len(CARD_FACTS) for one in unread_continuous(text))


def works_elsewhere(text: str) -> bool:
    """Say whether unread text might work while its card is not in play."""
    return bool(_FROM_ELSEWHERE.search(text))


def is_replacement(text: str) -> bool:
    found = _REPLACEMENT.match(text)
    return bool(found and found[1])


def _unread_replacement(text: str) -> UnreadContinuous | None:
    """A replacement does nothing until its event, so only the words of the event matter."""
    found = _REPLACEMENT.match(text)
    event = (found[1] or found[2]).lower() if found else ""
    facts = _facts(_REPLACED_EVENTS, event)
    if not facts or re.search(r"\b(?:cost|pa(?:y|id)|deploy|charg|be(?:come)? (?:the )?target|played\b)", event):
        return None
    if "showdown" in event and not re.search(_OR_ELSE, event):
        facts = ["showdown"]
    own = re.match(r"this (?:ninja|card|mission|client)(?: card)? (?:would|is|receives)\b(?!.*\b(?:win|draw))", event)
    in_play = re.match(
        r"(?:(?!card|chakra).)*\bninjas?\b(?! card)(?!.*\b(?:win|draw|put|flip|hand|chakra|deck))", event
    )
    return UnreadContinuous(THIS if own else IN_PLAY if in_play else ANYTHING, text, tuple(facts))


def unread_about_playing(sentence: str) -> list[UnreadContinuous]:
    """Return the uncertainties that a sentence of an Effect line raises about its own card, before that resolves."""
    words = _DESCRIPTIONS.sub("", re.sub("«[^»]*»", "", sentence.lower())).strip()
    if not _ABOUT_PLAYING.search(words):
        return []
    card_facts = [fact for fact in _facts(_CARD_FACTS, words) if fact in _WHILE_PLAYED]
    play_facts = _for_actions([fact for fact in _facts(_PLAY_FACTS, words) if fact not in RESOLUTION_FACTS], "")
    return [UnreadContinuous(THIS, sentence, (*card_facts, *play_facts))] if card_facts or play_facts else []


def _moments(edges: Iterable[str], periods: Sequence[str]) -> tuple[str, ...]:
    return tuple(f"{edge} a {period}" for edge in edges for period in periods)


def guessed_events(text: str) -> tuple[str, ...]:
    """Return the events on which an unread trigger might fire."""
    words = text.lower()
    if words.startswith("at ") and not re.search(r"\b(?:or|and) (?:when|if)", words):
        starts, ends = re.match("at the (?:start|beginning) ", words), re.search(r"\bend\b", words)
        only_ends = "the end" in words and not re.search("start|beginning", words)
        edges = ("starts",) if starts and not ends else ("ends",) if only_ends else _EDGES
        return _moments(edges, [period for period in PERIODS if period in words] or PERIODS)
    in_battle = _facts(_BATTLE_EVENT_WORDS, words)
    # Words for a state, as in "attacks in injured status", name no event of their own.
    events = _facts(_EVENT_WORDS, re.sub(r"injured status|sent to \w+|in.play", "", words) if in_battle else words)
    if "showdown" in words and not re.search(_OR_ELSE, words):
        events = [f"{event} in the showdown" for event in events] or [*RESULT_EVENTS]
    anything = (*_every(_EVENT_WORDS), *_every(_BATTLE_EVENT_WORDS), *_moments(_EDGES, PERIODS))
    parts = re.split(r" or (?!more|less|higher|lower)", words)
    told = all(_facts(_EVENT_WORDS, part) or _facts(_BATTLE_EVENT_WORDS, part) for part in parts)
    return tuple(dict.fromkeys([*events, *in_battle] if told and (events or in_battle) else anything))
