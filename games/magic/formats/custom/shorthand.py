"""Write out the abbreviations and loose wordings that designers type. A printed wording is left as it is."""

import re

from ...language.vocabulary import CARD_TYPES, COLORS, KEYWORDS

_COLOR = "|".join(COLORS)
_KEYWORD = "|".join(KEYWORDS)
_TYPE = "|".join((*CARD_TYPES, "player"))
_COUNT = r"(?:an?|X|\d+|two|three|four|five|six|seven|eight|nine|ten)"
_BOOST = r"[-+−][\dX]+/[-+−][\dX]+"
_PERMANENTS = r"creatures|artifacts|lands|enchantments|permanents|tokens|[A-Z‹][\w›]+"
_TARGET = r"((?:another )?target [^.,]{1,80})(?=$|\.)"
_BACK = "to the battlefield under its owner's control"
_OPENS = r'(?:^|(?<=[.:,•—] )|(?<=")|(?<=\bthen ))'
_ENDS = r'(?=$|[.,;"]| and | then | for each )'
_BODY = rf"(?i:creates?) {_COUNT} (?:tapped )?[\dX]+/[\dX]+ (?:(?:{_COLOR}|colorless|and) )*"
_TYPES = r"(?!Vehicle)(?:[A-Z‹][\w›-]* )*[A-Z‹][\w›-]*?"

# Each rule has a cue, in lower case, without which its pattern is neither compiled nor tried.
_RULES = (
    # Abbreviations
    ("etb", r"(?i)^(?:on )?ETB ?[:,—] *", "When ~ enters, "),
    ("etb", r"(?i)\b(one or more [^,.]{1,60}|creatures|artifacts|lands|permanents) ETBs?\b", r"\1 enter"),
    ("etb", r"(?i)\bETB'?s?\b", "enters"),
    ("ltb", r"(?i)\bLTB'?s?\b", "leaves the battlefield"),
    ("cmc", r"(?i)\bCMC\b", "mana value"),
    ("mv", r"\bMV\b", "mana value"),
    ("eot", r"(?i)\bat EOT\b", "at end of turn"),
    ("eot", r"(?i)\b(?:until |till? )?U?EOT\b", "until end of turn"),
    ("til", r"\b'?till? (?:the )?end of (?:the )?turn\b", "until end of turn"),
    ("until the end", r"\buntil the end of (?:the )?turn\b", "until end of turn"),
    ("sac", r"\b([Ss])ac(s?)\b(?= [a-z~\dX])", r"\1acrifice\2"),
    ("dmg", r"(?i)\bdmg\b", "damage"),
    ("gy", r"\b(?:GY|gy)(s?)\b", r"graveyard\1"),
    ("opp", r"\b([Oo])pp(s?)\b", r"\1pponent\2"),
    ("pw", r"\b(?:PW|pw)(s?)\b", r"planeswalker\1"),
    ("w/o ", r" w/o ", " without "),
    ("w/ ", r" w/ ", " with "),
    ("&", rf"(?i)^({_KEYWORD}) (?:&|and) (?=(?:{_KEYWORD})\.?$)", r"\1, "),
    ("&", r" & (?![A-Z])", " and "),
    ("<=", r" ?<= ?(\d+|X)\b", r" \1 or less"),
    ("≤", r" ?≤ ?(\d+|X)\b", r" \1 or less"),
    (">=", r" ?>= ?(\d+|X)\b", r" \1 or greater"),
    ("≥", r" ?≥ ?(\d+|X)\b", r" \1 or greater"),
    ("+", r"\b(power|toughness|mana value) (\d+)\+(?!\d)", r"\1 \2 or greater"),
    ("pro", rf"\b([Pp])ro[- ]({_COLOR})\b", r"\1rotection from \2"),
    ("/", rf"(?i)^({_KEYWORD}) ?/ ?(?=(?:{_KEYWORD})\.?$)", r"\1, "),
    ("strike", r"(?i)\b(first|double)-?strike\b(?! and regular)", r"\1 strike"),
    ("tap", r"^Tap(?=:|, [^.:]{1,100}:)|(?<=\}, )[Tt]ap(?=[:,])", "{T}"),
    ("colour", r"([Cc])olour", r"\1olor"),
    ("/", rf"\b({_TYPE})/({_TYPE})/({_TYPE})\b", r"\1, \2, or \3"),
    ("/", rf"\b({_TYPE})/({_TYPE})\b", r"\1 or \2"),
    # Words that are left out
    ("this ", r"\b[Tt]his(?= (?:enters|dies|attacks|blocks|deals|gets|gains|leaves|can't)\b)", "~"),
    ("on ", r"(?i)^on attack ?[:,—] *", "Whenever ~ attacks, "),
    ("on ", r"(?i)^on death ?[:,—] *", "When ~ dies, "),
    ("upkeep", r"^Upkeep: *", "At the beginning of your upkeep, "),
    (
        "if able",
        r"^(?:~ )?(?:[Mm]ust attack|Attacks) (?:each|every) (?:turn|combat) if able",
        "~ attacks each combat if able",
    ),
    ("enters with", r"(enters with \w+ [-+]1/[-+]1 counters?)(?=\.?$)", r"\1 on it"),
    ("put ", r"\b([Pp]ut an? [-+]1/[-+]1) on\b", r"\1 counter on"),
    ("draw", rf"{_OPENS}([Dd]raw)(?=$|[.,])", r"\1 a card"),
    ("gain", rf"\b((?:[Yy]ou |player |opponent )(?:gain|lose)s? \d+){_ENDS}", r"\1 life"),
    ("lose", rf"\b((?:[Yy]ou |player |opponent )loses? \d+){_ENDS}", r"\1 life"),
    ("cannot", r"\bcannot\b", "can't"),
    ("unblockable", r"(?i)^unblockable\.?$", "~ can't be blocked."),
    ("can't ", r"^Can't (?=block|attack|be )", "~ can't "),
    ("enters", r"^[Ee]nters (?=tapped|with |the battlefield )", "~ enters "),
    (". ", rf"(?i)(?:^|(?<=, ))({_KEYWORD})\. (?=(?:(?:{_KEYWORD})[.,]? ?){{1,9}}$)", r"\1, "),
    (". ", rf"(?i)^((?:(?:{_KEYWORD}), ){{0,9}}(?:{_KEYWORD}))\. (?=When|At the |~ |\{{)", r"\1\n"),
    (": ", r"(?m)^(When(?:ever)? ~ (?:enters|dies|attacks|blocks)): ", r"\1, "),
    ("additional cost", r"^As an additional cost,", "As an additional cost to cast this spell,"),
    (": ", rf"(?<=: )(?:[Gg]ets? )?(?={_BOOST}[^.]* until )", "~ gets "),
    (": gain", rf"(?<=: )[Gg]ains? (?=(?:{_KEYWORD})\b[^.]* until )", "~ gains "),
    ("deal", r"\b([Dd]eals?) (\d+|X) to\b", r"\1 \2 damage to"),
    ("deal ", r"\b([Yy]ou may) deal (?=(?:\d+|X) damage|damage equal)", r"\1 have ~ deal "),
    ("deal ", rf"{_OPENS}[Dd]eal (?=(?:\d+|X|that much) damage|damage equal)", "~ deals "),
    ("deals ", r"(?:^|(?<=[:•] ))Deals (?=(?:\d+|X) damage|damage equal)", "~ deals "),
    ("and deal ", r"(?<!\bhave )\band deal (?=(?:\d+|X) damage to)", "and ~ deals "),
    ("draw", rf"\b([Dd]raws?) 1{_ENDS}", r"\1 a card"),
    ("draw", rf"\b([Dd]raws?) ({_COUNT}){_ENDS}", r"\1 \2 cards"),
    ("discard", rf"\b([Dd]iscards?) 1{_ENDS}", r"\1 a card"),
    ("discard", rf"\b([Dd]iscards?) (\d+){_ENDS}", r"\1 \2 cards"),
    ("mill", rf"\b([Mm]ills?) 1{_ENDS}", r"\1 a card"),
    ("mill", rf"\b([Mm]ills?) ({_COUNT}){_ENDS}", r"\1 \2 cards"),
    ("make ", rf"{_OPENS}[Mm]ake (?={_COUNT} (?:[\dX]+/|Treasure|Food|Clue))", "create "),
    ("create", rf"({_BODY}{_TYPES})s?(?=$|[.,]| with )", r"\1 token"),
    ("create", rf"({_BODY}{_TYPES}(?: artifact| enchantment)?) (tokens?)\b", r"\1 creature \2"),
    ("create", rf"({_BODY}{_TYPES}(?: artifact| enchantment)? creature)s?(?=$|[.,]| with )", r"\1 token"),
    ("create", rf"\b((?i:creates?) {_COUNT} (?:Treasure|Food|Clue|Blood|Map))(s?){_ENDS}", r"\1 token\2"),
    ("hand", r"\b([Rr]eturn target (?:(?!card|from)[\w -]){1,60}) to hand\b", r"\1 to its owner's hand"),
    ("owner", r"\bit'?s owner'?s\b", "its owner's"),
    ("graveyard", rf"(?<=arget )({'|'.join(CARD_TYPES)})(?= (?:from|in) (?:your|a) graveyard)", r"\1 card"),
    # Other words for the same thing
    ("start of", r"\b([Aa]t the) start of\b", r"\1 beginning of"),
    ("beginning of", r"^(At the beginning of (?:your|each)) turn,", r"\1 upkeep,"),
    ("end of", r"^At (?:the )?end of (your|each) turn,", r"At the beginning of \1 end step,"),
    ("at end of turn", r"^At end of turn,", "At the beginning of the end step,"),
    ("at end of turn", r"\b([Aa]t) end of turn\b", r"\1 the beginning of the next end step"),
    ("once ", r"(?i)\b(?:only )?once (?:per|a) turn\b", "only once each turn"),
    ("only once each turn", r"(?:(?<=\. )|(?<=\())[Oo]nly once each turn", "Activate only once each turn"),
    ("sorcery speed", r"(?i)(?:activate (?:only )?at )?sorcery speed(?: only)?", "Activate only as a sorcery"),
    ("give ", rf"{_OPENS}[Gg]ive (target [\w ]{{1,60}}?|~) (?={_BOOST})", r"\1 gets "),
    ("give ", rf"{_OPENS}[Gg]ive (target [\w ]{{1,60}}?|~) (?={_KEYWORD})", r"\1 gains "),
    ("gain", rf"\bgain(s?) (?={_BOOST})", r"get\1 "),
    ("get", rf"\bget(s?) (?=(?:{_KEYWORD})\b[^.]*until)", r"gain\1 "),
    ("get", rf"\b(get(s?) {_BOOST} and) (?=(?:{_KEYWORD})\b[^.]*until)", r"\1 gain\2 "),
    ("bounce ", rf"{_OPENS}[Bb]ounce (target [^.,]{{1,80}}?|~){_ENDS}", r"return \1 to its owner's hand"),
    ("bury ", rf"{_OPENS}[Bb]ury (target [^.,]{{1,80}})(?:\.|$)", r"destroy \1. It can't be regenerated."),
    ("loot", rf"{_OPENS}[Ll]oot(?=$|\.)", "draw a card, then discard a card"),
    (" deck", r"\b(your|their|owner's) deck\b(?! (?:can|must|contains|construction|has))", r"\1 library"),
    ("the field", r"\b(enters?|leaves?|onto|on) the field\b", r"\1 the battlefield"),
    ("kill ", rf"{_OPENS}[Kk]ill (?=target |all |up to )", "destroy "),
    ("if it dies this", r"\bIf it dies this turn, exile it instead\b", "If it would die this turn, exile it instead"),
    ("flicker ", rf"{_OPENS}[Ff]licker {_TARGET}", rf"exile \1, then return it {_BACK}"),
    ("blink ", rf"{_OPENS}[Bb]link {_TARGET}", rf"exile \1, then return it {_BACK}"),
    ("each of your ", r"\beach of your (creature|artifact|land|permanent)s\b", r"each \1 you control"),
    (
        "reanimate ",
        rf"{_OPENS}[Rr]eanimate (target [^.,]{{1,80}} graveyard)",
        r"put \1 onto the battlefield under your control",
    ),
    ("your ", rf"{_OPENS}[Yy]our ((?:other )?)({_PERMANENTS}) (?=get |gain |have )", r"\1\2 you control "),
    ("enemy ", r"\benemy (creature|permanent)\b", r"\1 an opponent controls"),
    ("enemy ", r"\benemy (creatures|permanents)\b", r"\1 your opponents control"),
    ("friendly ", r"\bfriendly ((?:creature|permanent)s?)\b", r"\1 you control"),
    ("choose ", r"\b([Cc]hoose (?:one|two|three)(?: or (?:both|more))?):(?= |$)", r"\1 —"),
)
_INLINE_MODES = r"(.*\b[Cc]hoose (?:one|two|three)(?: or (?:both|more))? —) (\S.*; or .*)"


def written_out(line: str) -> str:
    """Return one line of rules text in printed wording. Modes that shared the line get lines of their own."""
    typed, lower = line, line.lower()
    for cue, pattern, wording in _RULES:
        if cue in lower:
            line = re.sub(pattern, wording, line)
            lower = line.lower()
    if "; or " in line and (modal := re.fullmatch(_INLINE_MODES, line)):
        modes = [f"• {mode.rstrip('.')}." for mode in re.split(r"; (?:or )?", modal[2])]
        line = "\n".join([modal[1], *modes])
    return typed if line == typed else with_capitals(line)


def with_capitals(text: str) -> str:
    return re.sub(r"(?m)(?:^|(?<=[.:•] ))[a-z]", lambda letter: letter[0].upper(), text)
