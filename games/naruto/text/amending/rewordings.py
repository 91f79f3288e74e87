"""Rewordings of text that gives other text, or sets the terms of a play or a flip. Each must keep the meaning."""

import re

OPTIONALLY = "Optionally: "
_BLOCK = r"^((?:Valid: |Effect: )?)"
_PLAYERS = {"Each player's": "each player uses", "Your opponent's": "your opponent uses", "Your": "you use"}


def _stand_in(found: re.Match[str]) -> str:
    """Whatever follows the description of a card that becomes a Ninja is that Ninja's own text."""
    text = re.sub(r"([Tt]his) \w+ \(Ninja\) card", r"\1 Ninja", found[2].strip())
    return f"as a Ninja with the following «[{found[1]}]{f'[{text}]' * bool(text)}»."


REWORDINGS = (
    (
        r"You (?:can|may) add the following (?:effects?|text|effect texts?) to (?:your |the )?([^:]*): "
        r"\"(?:Effect: )?(.*?)\"?\.?\"?\.?$",
        rf"Your \1 gets the following effect «{OPTIONALLY}\2».",
    ),
    (
        r"Add the following (?:effects?|text|effect texts?) to ([^:]*): \"(?:Effect: )?(.*?)\"?\.?\"?\.?$",
        r"\1 gets the following effect «\2».",
    ),
    (r"as (?:a|the) following Ninja(?: card)?: \(((?:[^()]|\([^()]*\))*)\)\.?(.*)", _stand_in),
    (
        _BLOCK + r"You (?:can|may) put (this (?:Ninja|Client)(?: card)?) in(?:to)? play,? (even (?:if|when) [^.]*\.?)$",
        lambda found: f"{found[1]}T{found[2][1:]} can be put in play {found[3].replace('even when', 'even if')}",
    ),
    # With no area to take it from, a copy of a Ninja in play is a new one.
    (
        r"\b((?:[Pp]lace|[Pp]ut) (?:a|\d|X)) cop(?:y|ies) (?=of (?:the user|the target|this Ninja|target) "
        r"(?![^.]*\b(?:from|Deck|hand|Pile|Chakra)\b))",
        r"\1 duplicate ",
    ),
    (r"\b((?:Combat|Support|Power|cost)(?: value)? of) (?:1|one) of them(?: of your choice)?", r"\1 whichever of them"),
    (
        r"\bThe (Power|Combat|Support)(?: values?)? of (?:every|each) ([^.,]*) cannot be (\w+ by [^.,]*the opponent)",
        r"Every \2 cannot have its \1 \3",
    ),
    (
        r"(Mission(?: cards?)?(?: in your hand)?) (?:gets?|gains?) \"Counter\"",
        r'\1 can be played as a "Counter" Mission',
    ),
    (
        r"(\b(?:[Rr]educe[ds]?|less)\b[^.]*)\. (?:However, )?(?:[Tt]o a minimum of|(?:The|Its|Their) (?:\w+ "
        r")?costs? cannot "
        r"(?:be|be reduced|go|become) (?:below|(?:to )?(?:less|lower) than)|This effect cannot reduce \w+ (?:\w+ "
        r")?cost "
        r"(?:below|to less than)) (\d)",
        r"\1, to a minimum of \2",
    ),
    # One play of a turn is the next that fits.
    (
        r"(^|\. |, )((?=[^.]*\b(?:this|the|that) turn\b)[^.]*? can use) (?:a|1|one) "
        r"(?=[^.]*Jutsu[^.]*\b(?:without paying|for free|ignoring|regardless))",
        r"\1\2 the next ",
    ),
    (
        r"\bcan (?=use (?!th)[^.]*\b(?:in|from) your (?:Discard Pile|Chakra area)[^.]* (?:without paying|for free))",
        "can also ",
    ),
    (
        r"\. (?:Any )?(?:\w+ )?(?:cards?|Jutsus?|Missions?) (?:that are )?(?:played|used) (?:in )?this way "
        r"(?:is|are) (?=removed|discarded|moved)",
        ". In that case, that played card is ",
    ),
    (
        r"(\b(?:can|may) (?:also )?(?:use|play|become the user of) (?!this|th\w+ Jutsu|1|a )[^.]*\b(?:in|from) "
        r"your [^.]*)\. "
        r"(?:In that case|If you do), remove (?:it|them|th(?:at|ose) \w+(?: cards?)?) from (?:the )?game[^.]*",
        r"\1. In that case, that played card is removed from the game",
    ),
    (
        r"((?:This (?:Jutsu|Mission)(?: card)? can be (?:used|played)|You (?:can|may) (?:use|play) this "
        r"(?:Jutsu|Mission|card)(?: card)?) "
        r"(from your (?:Discard Pile|Chakra area)))\. (?:If you do|In that case), (\w+) (?:it|this (?:\w+ )?card)\b",
        r"\1. If this card was played \2, \3 this card",
    ),
    (
        r"(This Ninja(?: card)? can(?: only|not) be put in play (?:except )?by) the following(?: effect)?[:.] ?",
        r"\1 its own effect. ",
    ),
    (
        r'(effect texts?\b[^.]*?) (?:gets?|gains?|becomes?|(?:is|are) (?:considered|treated as)(?: to be)?) "Valid"',
        r"\1 are Valid",
    ),
    (r'\b(?:gets?|gains?) "Valid"(?!:)', "have their effect text made Valid"),
    (r'\bloses? "Valid"', "have their effect text negated while they are injured"),
    (r"(?:^|(?<=\. )|(?<=: ))(Heads|Tails)[:)] (\w)", lambda found: f"If {found[1].lower()}, {found[2].lower()}"),
    (
        r",? and apply (?:1 of )?the following(?: effects?)? "
        r"(?:according to|based on|depending on) the result: "
        r"(?=If (?:heads|tails))",
        ". ",
    ),
    (
        r"(\bcoins?\b[^.]*\b(?:play|Village|Team)\b[^.]*)\. (?:While [^.,]* in play, "
        r")?(?:[Ii]t|[Tt]hey|(?:That|The|Th[eo]se|Each) [^.,]*coins?) "
        r"(?:is|are) (?:considered to be|treated as) (?:a )?Ninja(?:s| cards?)? (?=with (?:a "
        r")?\"?(?:Power|Name|the following|\d))",
        r"\1 as Ninjas ",
    ),
    (r"\b([Ff]lip a (?:Ninja Blade )?coin),? and (call|guess) heads or tails", r"\2 heads or tails and \1"),
    (
        r"\bcan (?=use (?:that \w+|the target|it)\b[^.]* (?:ignoring|regardless of) (?:its|the) [Rr]equirements)",
        "can also ",
    ),
    (r"\b([Ff]lips? a Ninja Blade) (?!coin)", r"\1 coin "),
    (
        r"This Ninja can be Growthed (even if it (?:already )?has)",
        r"Your Ninja cards with the same name as this Ninja can be put in play by Growth \1",
    ),
    (r'(Requirements: )"((?:Special )?\w+) (or (?:higher|lower))(?: Rank)?"', r'\1"\2" \3 Rank'),
    (r"(\bnegated),? (?:\(including|including) (?:its |their )?\"?Valid\"? effects?(?: texts?)?[,)]?", r"\1"),
    (
        r"((?:\breduce[^.]* cost|cost[^.]* reduced|without paying (?:its|their|the) (?:Jutsu )?cost)[^.]*\. "
        r"This effect can (?:only )?be) applied(?= (?:only )?once per turn)",
        r"\1 used",
    ),
    (r"(\bwith an? (?:Jutsu )?cost of) \((\d)\)(?= or (?:less|more))", r"\1 \2"),
    # As it stands, the name would describe a new target.
    (r'([Tt]he target\'s) ("[^"]+") (effect(?: text)?s?)\b', r"\1 \3 with \2"),
    (r"(the top card of your Deck is) (?:a revealed|revealed and is an?) ", r"\1 turned up as a "),
    (r"(This effect can [^.]*) and (cannot be duplicated)", r"\1. This effect \2"),
)
