"""Rewordings of a whole block, before it is parted into sentences. Each must keep the meaning."""

import re

from .amending.rewordings import REWORDINGS
from .amending.timing import TIMING_REWORDINGS
from .team_wording import TEAM_REWORDINGS


def _playable_from(found: re.Match[str]) -> str:
    areas = [f"from your {zone}" for zone in found.group(2, 3) if zone]
    rules = [f"You can play {found[1].lower()} {where}" for where in areas]
    afterwards = (
        [f"If this card was played {' or played '.join(areas)}, {re.sub(r'^move it', 'move this card', found[5])}"]
        if found[5]
        else []
    )
    return ". ".join(rules + afterwards)


_WITH = r"(?:same Team as|(?:Team|Battle|[Aa]ttacks?|[Bb]locks?) with|opposed by|Battling against)"
_TIDYINGS = [
    (re.compile(pattern), words)
    for pattern, words in (
        *REWORDINGS,
        (r" \.|\.\.(?!\.)", "."),
        (
            r"(different [Ss]ymbols.*)\. If (?:a Ninja(?: card)?|any of the Chakra) ha[sd] (?:2 or more|more than "
            r"1) (?:different )?"
            r"[Ss]ymbols?, "
            r"(?:you |that player |they )?(?:can |may |must )?(?:only )?(?:select|choose)s? (?:1|one) of them",
            r"\1",
        ),
        (
            r"(effect of [^.]*)\. (?:You (?:can|may) )?(?:[Ss]elect|[Cc]hoose) new (?:legal )?targets?(?:, if any)?",
            r"\1 with new targets",
        ),
        (r"(for (?:every|each) \d [^.(]*)\.? \(rounded down\)", r"\1"),
        (r"\. (\(round(?:ed)? (?:up|down)\))", r" \1"),
        (r"\bwould win (?=(?:a|an|any) (?:Outstanding )?Victory(?![^.]*instead))", "wins "),
        (r'(?<=", )"[^"]*"(?: "[^"]*")+', lambda found: found[0].replace('" "', '", "')),
        (
            # What follows something that may be given up is what it buys.
            r"(\b[Yy]ou (?:can|may) (?:(?:discard|pay) (?:\d|this)|move \d of your Battle Rewards)(?![^.]* to "
            r"give)[^.]*)"
            r"\. Then, (?![Ss]huffle|if )",
            r"\1. In that case, ",
        ),
        (
            r"(?:^|(?<=: ))(?:If ([^,.]*), )?[Yy]ou ((?:can|may) [^.,]*?) at (the \w+ of your turn) (to [^.]*)",
            lambda found: f"At {found[3]}, {f'if {found[1]}, ' * bool(found[1])}you {found[2]} {found[4]}",
        ),
        (r"\. (?:Additionally|In addition), (?=each time this Ninja (?![^.]*\bturn\b))each", ". Each"),
        (r"(?<=\d) \)|^(Effect|Target|Requirements?) :", lambda found: f"{found[1]}:" if found[1] else ")"),
        (
            r"Compare the (?:current )?(Combat|Support|Mental Power|Entrance cost)(?: values?)? of "
            r"(?:the targets|target \(1\) and (?:target )?\(2\))\. ([^.]*the )Ninja( with the (?:lower|higher) "
            r")(?:value|\1)",
            r"\2target\3\1",
        ),
        (r'"(Mental Power|Combat|Support|Team Power)" ([+-][\dX])', r"\2 \1"),
        (
            r'\b((?:your )?"[^"]+") is in the same Team as this Ninja, (?=they\b|both\b)',
            r"this Ninja is in the same Team as \1, ",
        ),
        (rf'({_WITH} (?:your )?"[^"]+", )(?:they(?! both)|each of them)\b', r"\1both"),
        (
            rf"({_WITH} [^,.]*, (?:(?!they)\w+ )?)(?:they )?both(?: of them)?"
            r"(?= get| gain| can| receive| become| are| at |[.,])",
            r"\1both Ninjas",
        ),
        (
            r"\bIf ([^,.]* (?:is|are) still in play), ([^,.]*) at (the end of (?:the|this) turn)",
            r"At \3, if \1, \2",
        ),
        (
            r"\bif (?:they|those (?:\"[^\"]*\" )?(?:Ninjas|cards)) (?:are still|still remain|remain) in play, (\w+ "
            r"them\b[^.]*)",
            r"\1 if they are still in play",
        ),
        (r"(\b(?:can|may) [^.]*), then (?=shuffle the rest\b)", r"\1. Then, "),
        (r"(\b[Yy]ou (?:can|may) [^.]*\.) After this effect is applied, (?=you (?:can|may) )", r"\1 In that case, "),
        (r"\b(?:(?<=in )|(?<=of )|(?<=from ))each (?=Discard Pile|Deck|Chakra [Aa]rea|hand)", "each player's "),
        (
            r"\b([Ii]f|[Ww]hile) (?:both (?:of )?(?:the )?(targets)"
            r'|(the targets|(?<=[Ii]f )they(?= are [A-Z"])|those \w+|the \w+ed cards)) '
            r"(are|were|have) (?!all|both|not|no|the same|in the same|different|\d|more|less|fewer)",
            lambda found: (
                f"{found[1]} all of {'them' if found[3] == 'they' else found[3] or 'the targets'} {found[4]} "
            ),
        ),
        (r'\b(an?|1) ("[^"]+") and (?=(?:an?|1) "[^"]+" Ninja\b(?! card))', r"\1 \2 Ninja and "),
        (r'\b(is an? "[^"]+") and (?="[^"]+" Ninja)', r"\1 "),
        (r'\b(is "[^"]+" and) (?="[^"]+",)', r"\1 is "),
        (r'\b(have|has|controls?) ("[^"]+") and ("[^"]+") Ninjas\b', r"\1 a \2 Ninja and a \3 Ninja"),
        (r'(Requirements: "[^"]+",?) and (?=Requirements: )', r"\1 or "),
        (
            r"^(Target: .*) in the same Team$",
            lambda found: found[0] + " as the user" * found[1].startswith("Target: 1 "),
        ),
        (r"(?<=in )this Team\b(?=.*\b[Tt]his Ninja\b)", "this Ninja's Team"),
        (r'"(\w+)" Clan\b', r'"\1 Clan"'),
        (r'"(Male|Female|Genin|Chunin|Jonin|Leaf|Sand|Mist|Akatsuki|Animal|Puppet) (Ninjas?)"', r'"\1" \2'),
        (r"(^Target: |(?<=[a-z]) )([1-3])\) (?=\d |Every|All|User|The user|Up to)", r"\1(\2) "),
        (r"(?:[Tt]he )?# of\b", "the number of"),
        (
            r"^((?:Valid: |Effect: )?)(?:Only )?Once (?:per|a|each) (game|turn(?=, (?:when|each time|if)\b)), "
            r"(\w.*?)\.?$",
            lambda found: (
                f"{found[1]}{found[3][0].upper()}{found[3][1:]}. This effect can only be used once per {found[2]}."
            ),
        ),
        (
            r"\b(Ninja Blade coins?)( in(?:to)? play[^.]*)\. (?:While (?:that|the|those) (?:Ninja Blade )?coins? "
            r"(?:is|are) in play, "
            r"(?:it|they)|(?:That|The|Those) (?:Ninja Blade )?coins?) (?:is|are) (?:considered to be|treated as) "
            r"(?:(?:a )?Ninja(?:s| cards?)? that (?:is|are) )?(?:a copy|copies) of ([^.]*)",
            r"\1\2 as a copy of \3",
        ),
        (
            r"^((?:Valid: )?While [^,]*), if (?=(?:it|this Ninja) is sent out to[^,]*, "
            r"(?![^.]*\b(?:gets|cannot|becomes)\b))",
            r"\1, when ",
        ),
        (
            r"^((?:Valid: )?)During the turn (?:that|in which|when) (this Ninja is "
            r"(?:moved|discarded|removed)[^,]*), ([^.]* gets? [^.]*)",
            r"\1When \2, \3 during this turn",
        ),
        (
            r"^((?:Valid: )?)(\w+ this Ninja and [^.,]*) at (the end of the turn) (?:that |in which )?it (is [^.]*)",
            r"\1At \3 this Ninja \4, \2",
        ),
        (
            r"(\b(?:can|may) (\w+)\b(?:(?! or )[^.])*\. If (?:you|they)) (?:choose|decide) to (?:\2|do so)[^,]*,",
            r"\1 do,",
        ),
        (r"\bIf (you|they) (?:choose|decide) not to(?: do so)?,", r"If \1 do not,"),
        (
            r"(?:Neither player can|Players cannot) ([^.]*) (while|unless) they (have [^.]*)",
            lambda found: (
                f"{found[2].title()} you {found[3]}, you cannot {found[1]}. ".replace("their", "your")
                + f"{found[2].title()} your opponent {found[3]}, your opponent cannot {found[1]}"
            ),
        ),
        (r"(Attach this [\w ]*? to the target) to give (?:it|the target) (?=[+-])", r"\1. The target gets "),
        (
            r"(Attach this [\w ]*? to the target) to give ([+-][^.]*?) to ([^.]*)",
            r"\1. While this card is attached, \3 gets \2",
        ),
        (
            r"^((?:Valid: |Effect: )?)(?:When|Each time) (you|your opponent|a player) flips? a (?:Ninja Blade "
            r")?coin( due to [^,]*)?, "
            r"if (?:the result is |it's )?(heads|tails), ([^.]*)(?:\. If (?:the result is |it's )?(heads|tails), "
            r"([^.]*))?\.?$",
            lambda found: (
                found[1]
                + " ".join(
                    f"When {found[2]} gets {found[n]}{found[3] or ''}, {found[n + 1]}." for n in (4, 6) if found[n]
                )
            ),
        ),
        (
            r"If (you|your opponent|either player) flips? (?:1|one) or more (?:Ninja Blade )?coin\S* during a turn "
            r"and any result is (heads|tails), "
            r"([^.]*) at the end of (?:that|the) turn",
            r"At the end of each turn, if \1 got \2 this turn, \3",
        ),
        (
            r"(This (?:Jutsu|Mission) card) can be (?:used|played) even (?:when|if|while) it is in your "
            r"(Discard Pile|Chakra area)(?: or (?:your )?(Discard Pile|Chakra area))?(\. In that case, (?:after this "
            r"effect is applied, )?(.*?)(?: instead)?(?=\.?$))?",
            _playable_from,
        ),
        (
            r"^((?:Valid: )?)(?:If|When) this Ninja is (in (?:the same Team|\w+ "
            r"status)[^,]*?|injured|healthy|(?:the|a) \w+ Ninja) "
            r"and (is sent out|receives|attacks|blocks|becomes the)\b",
            r"\1While this Ninja is \2, when it \3",
        ),
        (
            r"^((?:Valid: )?)If ([^,.]*) when (this Ninja (?:is sent out to \w+|[Aa]ttacks|[Bb]locks|is opposed)),",
            r"\1When \3, if \2,",
        ),
        (r"([Aa]t the end of \w+ turn, if [^,.]*?) is (sent out to \w+),", r"\1 was \2 this turn,"),
        (
            r"^((?:Valid: )?During [^,]*(?:Phase|Jutsu), )(?=discard [^.,]* to (?:give|draw|heal|make) )",
            r"\1you can ",
        ),
        (r"(your opponent's (?:turn|\w+ Phase) to prevent) them\b", r"\1 your opponent"),
        (r"\(each (symbolizing)", r"(\1"),
        (r"(?<=[+-]\d) OR (?=[+-]\d)", " or "),
        (r"\b(If you attach this) to\b", r"\1 card to"),
        (r"\bBatting\b", "Battling"),
        (r"<<([^<>]*)>>", r"[\1]"),
        (r"\ban? (\w+)\(s\)(?= with the (?:highest|lowest))", r"every \1"),
        (r"\bPetrifaction\b", "Petrification"),
        (r"(\d) ?\+ \)", r"\1+)"),
        (r"^((?:Valid: )?During [^,]*? (?:Phase|Jutsu)) (?=if |while |you )", r"\1, "),
        (r"\. OR,? ", " OR "),
        (r"^Va(?:ld|ild|lid ):", "Valid:"),
        (r"\bfollowings\b", "following"),
        (r"^Target ?(\(\d\)) ?:", r"Target: \1"),
        (r"\bPermanent: \(", "Permanent ("),
        (r"(?i) \((?:(?:in )?both healthy and injured(?: status)?|any symbol)\)", ""),
        (
            r"^(Ambush): During your Mission Phase, (?:if|while) this [\w ]*card is in your Chakra area, you "
            r"can deploy it\.?$",
            r"\1",
        ),
        (r"\bIf (this \w+ is (?:put in play|deployed)) (?:when|while) ", r"When \1, if "),
        (r"\bIf ([^,.]*) when (this \w+ is (?:put in play|deployed)),", r"When \2, if \1,"),
        (r"^(\[(?:(?:Valid|Attacker|Blocker|Mission|EOJ)[ |]*)+?) (?=\([^]]*$)", r"\1] "),
        (r"""\"Target: ([^"]*)\"""", r'Target: "\1"'),
        (r"\bX \((?:the|in the) (?:Jutsu )?cost\)", "X"),
        (r"(coin|twice|times): (?=[Ii]f )", r"\1. "),
        (r'"(\w+) ([Ss]ymbol|Combat Attribute)"', r'"\1" \2'),
        (r'^([^"]*(?:"[^"]*"[^"]*)*)"$', r"\1"),
        *TIMING_REWORDINGS,
        *TEAM_REWORDINGS,
    )
]


# A kind of coin may be called by any of the game's own words.
_COIN_KIND = re.compile(
    r"(?:(?<=symbolizing a )|(?<=symbolizing an )|(?<=more )|(?<=with a ))((?:Mission|Jutsu|Chakra|Damage|Ninja(?= "
    r"coins?\)))(?: [A-Z]\w+)?)(?= coins?\b)"
)


def tidied(text: str) -> str:
    text = _COIN_KIND.sub(r'"\1"', text)
    for pattern, words in _TIDYINGS:
        text = pattern.sub(words, text)
    return text
