"""Other ways to say what the grammar knows. They are tried only on a phrase that does not parse as it is printed.

A pattern is matched against the tokens, each with a space before and after it. It must keep the meaning.
"""

import re
from collections.abc import Iterator

from ..grammar import grammar

_GAP = "\0"  # stands for a space inside a token
_PARTS = {
    "NAME": r'"\S+',
    "WHOSE": "(?:your opponent|your|their|its (?:original )?owner|the)",
    "AREA": "(?:hand|deck|chakra area|discard pile|village)",
    "STAT": "(?:printed )?(?:combat|support|mental power|power|(?:entrance|hand|jutsu) cost|effect text)(?: value)?",
    "TURN": "(?:(?:during|for|until the end of) )?(?:this|the|that) turn",
    "DEED": "(?:play|use|deploy|put|send|activate|charge|draw|search|move|discard|win|heal|negate|attack|block)",
    "TEST": "(?!.* (?:if|while|unless|that|which|who|when) )",
}
_PLAIN_VERBS = {
    **{
        f"{verb.removesuffix('e')}{end}": verb
        for verb in (
            "move",
            "return",
            "discard",
            "use",
            "play",
            "draw",
            "attack",
            "block",
            "receive",
            "deploy",
            "search",
            "become",
        )
        for end in ("ed", "ing")
    },
    "winning": "win",
    "being": "be",
}
_PARAPHRASES = (
    # Words that add nothing
    ("(?:immediately|currently|simultaneously|normally|automatically|in total|at the same time|as well|directly)", ""),
    ("(?:of your choice|(?<!order )(?<!way )(?:as )?you (?:like|want|wish))", ""),
    ("when (?:this effect|this card effect|the effect|damage) (?:is applied|is resolved|resolve)", ""),
    ("(?:if able|when possible|if (?:you|they) can|if it is possible)", "if possible"),
    ("(?:, )?if (?:there is|you have|they have) (?:1|any)(?= $| ,)", ""),
    ("(?:of|in) (?:this|that|the current) turn(?= $| ,)", "this turn"),
    ("a (?:single|maximum of)", lambda found: " 1" if "single" in found[0] else " up to"),
    ("(up to|at least|exactly) a", r"\1 1"),
    ("a (?:additional|extra) (?=[a-z])(?!cost)(\\w+)", r"1 additional \1"),
    (r"(\d|x) (?:additional|more|extra) (card|chakra)(?= from | in | of )", r"\1 \2"),
    (r"(?:a additional|another) (\d)(?= \S+ from | of )", r"\1"),
    ("(?:, )?in addition to (?:its|their) own(?: effect(?: text)?)?(?: ,)?", ""),
    ("(?:after|once) (?:the |that )?damage is (?:applied|given|dealt)", ""),
    ("either (NAME ,)", r"\1"),
    ("(?:selected|chosen) (at random|randomly)", "at random"),
    ("(original) printed", "printed"),
    ("or both(?= ,)", ""),
    ("(negated) (?:, )?including (?:its |their )?valid effect(?: ,)?", r"\1"),
    ("(in(?:to)? play) healthy", r"\1 in healthy status"),
    ("must play with", "play with"),
    ("(if (?:\\S+ ){1,4})was (injured|healthy)(?= , .* instead)", r"\1is \2"),
    (
        "((?:use|become the user of) (?:\\S+ ){1,8}?)((?:TURN )?, .*) after (?:its|the|that jutsu(?: card)?) "
        "effect is applied",
        r"\1and its effect is applied \2",
    ),
    (
        "to be (removed from (?:the )?game|discarded)",
        lambda found: " and discard it" if "dis" in found[1] else " and remove it from the game",
    ),
    ("(?:,|that is) (with|in) ([^,]*) ,(?= (?:in|from|to) )", r"\1 \2"),
    ("as if", "as though"),
    ("as though they (?:was|is)", "as though it was"),
    ("((?:by|due to) (?:\\S+ ){1,7}?)and (?:its|the) effect is applied", lambda found: f" {found[1].strip()}"),
    ("(heal|injure|discard|select) (\\d) (?:additional|more) (ninja)", r"\1 \2 \3"),
    ("(draw (?:\\S+ ){1,4}card) from (?:the top of )?(?:your|their) deck", r"\1"),
    (
        "(as long as|while) this (?:mission card|mission|card) is attached(?: to it)?(?= $)",
        r"while this card is attached",
    ),
    # Words that stand for one another
    ("(can|must|to|and|then) (injure|heal|discard|remove|move|negate|place)e?d", r"\1 \2"),
    ("in the chain", "on the chain"),
    ("(the|your|opponent|their) following turn", r"\1 next turn"),
    ("(?:the|that) same turn", "the turn"),
    ("(?:card|ninja card) text", "effect text"),
    ("get (healed|injured|discarded|removed|blocked|opposed|negated|damaged)", r"is \1"),
    ("after (?:the draw|drawing)(?= $)", ""),
    ("(?:show|reveal) (it|them) to (?:the other player|their opponent|each other|both player)", r"reveal \1"),
    ("shuffle (?:both|each|both player|each player) deck", "each player shuffle their deck"),
    ("(?:play (?:,|or) use|use (?:,|or) play)", "play"),
    ("cannot (play|deploy) or (put in play) (.*)(?= $)", r"cannot \1 \3 or \2 \3"),
    ("can (win|use|play|deploy|draw) only", r"can only \1"),
    ("(only \\w+) up to", r"\1"),
    ("(battle reward|card|ninja) in (?:a|1|a single|each) turn(?= $)", r"\1 per turn"),
    ("and have ((?:its|their) effect(?: text)?) negated", r"and negate \1"),
    ("(?:with|that have|that include) the word (NAME)", r"with \1"),
    ("the same number of card as (the number of)", r"card equal to \1"),
    ("(number of) all", r"\1"),
    ('(by|due to) (the effect of )?"growth', r"\1 \2growth"),
    ("(WHOSE (?:in play )?ninja) total (STAT)", r"the total \2 of \1"),
    ("^(you can .*) (at the (?:beginning|start|end) of WHOSE turn) (to .*)(?= $)", r"\2 , \1 \3"),
    ("(team that include|team with) ninja with different symbol", r"\1 2 or more different symbol"),
    ("(place (?:it|them|the target)) (the (?:\\S+ )?team)", r"\1 in \2"),
    (
        "the (jutsu|mission)(?: card)? (?:that )?(?:your opponent|you|they) (?:played|used)(?! this turn| during)",
        r"that \1",
    ),
    ("(?:they|your opponent|that player) (?:get|got) (heads|tails)", r"you get \1"),
    ("turn (.+?) to (injured|healthy) status", r"change \1 to \2 status"),
    ("(?:a|1) additional ((?:\\S+ )coin) on top(?= $)", r"1 \1 on it"),
    ("(?:must )?play (?:the game )?showing (?:you )?(?:all )?the card in their hand", "play with their hand revealed"),
    (
        "the same number of card ((?:in|from) WHOSE AREA) as (WHOSE (?:\\S+ ){0,2}?(?:ninja|chakra|battle reward))",
        r"card equal to the number of \2 \1",
    ),
    ("you have (this (?:\\S+ )?card) (in your AREA)", r"\1 is \2"),
    ("(?:that|the) turn and (?:the )?next turn", "this turn and the next turn"),
    ("(\\d) copy of the (designated|named) card", r"\1 card with the \2 name"),
    ("they both", "each player"),
    ("(chakra) of (?:their|your) choice", r"\1"),
    ("(blocked|opposed) by another team", r"\1 by a team"),
    ("(coin) among (WHOSE ninja)", r"\1 on \2"),
    (
        "when (?:calculating|determining) (?:the |its )?team power(?: during the showdown)?",
        "in calculating the team power",
    ),
    ("repeat (?:the following|this)(?: effect| process)?", "apply the following effect"),
    ("another of", "another 1 of"),
    ("that removed from card", "that removed card"),
    ("(your|their|your opponent) removed from (?:the )?game ((?:\\S+ )?card)", r"\2 in \1 removed area"),
    (
        "(?:is )?(?:won|taken) as a battle reward by (you|your opponent)",
        lambda found: f" is moved to {'your' if found[1] == 'you' else found[1]} battle reward area",
    ),
    ("is (?:won|taken) as a battle reward", "is moved to a battle reward area"),
    ("(is (?:discarded|moved)) from the top of", r"\1 from"),
    ("(?:remove|take) (.* coin(?: from| on) .*?) and (?:place|put|move) (?:them|it) (?:on|to)", r"move \1 to"),
    (
        "to the same (?:number|value) as (your opponent|yours)(?= $)",
        lambda found: f" to {'your' if found[1] == 'yours' else found[1]} turn marker",
    ),
    ("(between your opponent (.*) and) yours", r"\1 your \2"),
    ("(between your (?!opponent)(.*) and your opponent)(?= $)", r"\1 \2"),
    ("between (WHOSE (?:battle reward|chakra|ninja)) and", r"between the number of \1 and the number of"),
    ("(?:in|for|during) the calculation of (?:the |its )?team power(?= $)", "in calculating the team power"),
    ("equal to or (lower|higher) (?:STAT) of that of", r"equal to or \1 than that of"),
    ("(?:as long as|so long as|for as long as)", "while"),
    ("(?:any time|anytime|every time)", "when"),
    ("(?:in this case|in which case|if you did|by doing so|when you do)", "in that case"),
    ("(?:because of|through|as the result of|caused by|via)", "due to"),
    ("deal", "give"),
    ("dealt", "given"),
    ("(is|was|be|or) (?:dealt|given) (?:any )?damage", r"\1 damaged"),
    ("(?:pick|choose)", "select"),
    ("(?:picked|chose)", "selected"),
    ("(?:obtain|acquire|gain|earn|receive) ((?:\\S+ ){1,3}battle reward)", r"win \1"),
    ("receive ([+-]\\S+)", r"get \1"),
    ("(?:add|give) (\\S+ \\S+ coin) to", r"place \1 on"),
    ("(coin) (?:onto|upon|to)", r"\1 on"),
    ("(?:onto|on to)", "on"),
    ("(?:off of|off|out of) (?=this|the|it|your|their|1|a)(\\w+)", r"from \1"),
    ("the same amount of", "the same number of"),
    ("(?:total amount|amount|quantity) of", "number of"),
    ("the (?:number|value) of (WHOSE turn marker)", r"\1"),
    ("(?:discard|send|move) (.* from (?:the )?game)", r"remove \1"),
    ("(?:remove|send) (.*) from (WHOSE AREA) (?:and|to) (?:discard (?:it|them))", r"discard \1 from \2"),
    ("(higher|lower|more|less|greater) that", r"\1 than"),
    ("(equal|less|more|lower|higher|greater) or (equal|less|more|lower|higher|greater) (?:than|to)", r"\1 or \2 than"),
    ("(less|more|lower|higher|greater) or equal than", r"\1 than or equal to"),
    ("(?:equivalent|identical) to", "equal to"),
    ("(?:fighting|facing|(?:battling|in battle) with|in battle against)", "battling against"),
    ("(?:which|that|who) (?:oppose|is opposed to)", "opposing"),
    ("(?:which|who)", "that"),
    ("(?:that|which) contain", "that include"),
    ("(?:containing|including) (NAME|a|\\d)", r"that include \1"),
    ("on (\\S+ ){0,3}?team", lambda found: found[0].replace(" on ", " in ", 1)),
    ("(?:under (your opponent|your) control)", lambda found: f" {found[1]} control".replace("your c", "you c")),
    ("(?:the|your) opposing player", "your opponent"),
    ("(?:both )?(?:you and your opponent|your opponent and you)(?: each)?", "each player"),
    ("only (have|control|include)", r"\1 only"),
    ("(?:is|is being) (?:considered|treated) (?:as|to be)", "is considered to be"),
    ("is (?:unable|not able|not allowed) to", "cannot"),
    ("(?:is able|is allowed) to", "can"),
    ("(?:can no longer|can never)", "cannot"),
    ("(?:have|need) to", "must"),
    ("will", ""),
    ("^TEST(.+?) (?:do|will) not (receive|give|deal|win|draw|get|skip)", r"\1 cannot \2"),
    ("neither (.+?) nor (.+?) can", r"\1 and \2 cannot"),
    ("no ((?:\\S+ ){1,9}?)can be", r"\1cannot be"),
    ("no player can", "player cannot"),
    ("(?:without|with no) (?:any|a)", "without"),
    ("at the (?:beginning|start) of (your|their|your opponent) start phase", r"at the start of \1 turn"),
    ("(?:in|on|at) (WHOSE (?:mission|battle|organization|end) phase|the exchange of jutsu)", r"during \1"),
    ("(?:in|at|as a result of|due to) (?:the )?showdown", "during the showdown"),
    ("at (?:the )?end of turn", "at the end of the turn"),
    ("would (win (?:a|any) (?:outstanding )?victory)", r"\1"),
    ("(your|your opponent|their) turn (\\w+ phase)", r"\1 \2"),
    ("with that (entrance cost|hand cost)", r"with a \1 of the named number"),
    ("(?:and cannot be reduced further|on a single occasion)", ""),
    ("receive 1 or more damage", "receive any damage"),
    ("when (attacking|blocking|battling|opposed|injured|healthy)(?= $)", r"while \1"),
    ("(did not (?:attack|deploy a ninja|play a \\w+(?: card)?|win (?:a|any) battle reward))(?= ,| $)", r"\1 this turn"),
    ("(the same (?:number|amount) of .*?) (?:as|that) (?:you|they|was) (?:discarded|moved|removed|returned)", r"\1"),
    ("(turn marker) value", r"\1"),
    ("(turn marker) (?:up|down|back) to", r"\1 to"),
    ("(requirement) of (?:the|that) jutsu(?: card)?", r"\1"),
    ("that include (?:the )?requirement", "with requirement"),
    ("(the blocker) (?:for|of) (?:the|that) turn", r"\1"),
    (
        "in addition to (?:the|its) jutsu cost(?: ,)? (you|your opponent|they|that player) must (?:discard|pay) (\\d)",
        r"\1 must pay \2 additional",
    ),
    # Words in another order
    ("(?:to|on) either the top or", "to the top or"),
    ("(.+?) have (?:its|their) (STAT) (reduced|increased|changed|switched|doubled|set)", r"\1 \2 is \3"),
    ("(TURN) ((?:by|from|to|for each|due to|with|without|as|instead|regardless) .*)(?= $)", r"\2 \1"),
    ("(can|must|cannot) (TURN) (.*)(?= $)", r"\1 \3 \2"),
    ("(at random|randomly) ((?:from|in|among|of) (?:(?!and |then |, ).)*)(?= $| and | then | ,)", r"\2 at random"),
    ("(\\d|x|a) (?:randomly selected|randomly chosen)", r"\1 random"),
    ("(?:select|choose) at random", "randomly select"),
    ("(NAME) combat attribute (ninja(?: card)?)", r"\2 with \1 combat attribute"),
    ("(\\S+) symbol (ninja|card|chakra|jutsu|mission)", r"\1 \2"),
    ("the (designated|named|selected|chosen) number (STAT)", r"a \2 of the \1 number"),
    ("coin (in play|into play) symbolizing a (NAME) ninja", r"\2 ninja coin \1"),
    ("(?:that|which) (?:is|was) (used|played) that (target .*)(?= $)", r"that \2 is \1"),
    ("(as (?:a|the) (?:head|back) ninja) (?:to|into)", r"\1 in"),
    # Words that are left out
    ("((?:look at|reveal|search) (WHOSE AREA) .*? from) (?:it|there)", r"\1 \2"),
    ("(card|ninja) (a STAT (?:of|equal|less|lower|higher|greater))", r"\1 with \2"),
    ("the same (?:amount|number) from", "that many card from"),
    ("((?:move|return) (?:it|them|the target)|moved|returned) (WHOSE AREA)", r"\1 to \2"),
    ("(coin) (it|them|the target|the user|this ninja)(?= $)", r"\1 on \2"),
    ("and (put|place) (in play)(?= $)", r"and \1 it \2"),
    (
        "(if (?:(?!, ).)*(?:did not|have not|played|used|deployed|put in play) (?:(?!, | turn).)*?)(?<! turn)(?= ,)",
        r"\1 this turn",
    ),
    ("^(at the end of (?:the|a|any|each) turn (?:that|in which) .*)(?= $)", r"\1 this turn"),
    ("(top|bottom) (WHOSE deck)", r"\1 of \2"),
    ("(\\d|x|any|all) (?=your |their )(\\w+)", r"\1 of \2"),
    ("(to|from|in|of|into) (deck|hand|discard pile|chakra area)(?! cost)", r"\1 the \2"),
    ("(?:battling|opposing) (?:against )?user", "opposing the user"),
    (
        "^(.*(?:player|opponent|you)) cannot (DEED (?:(?! by | due to ).)*) or (DEED (?!them)(?:(?! due to "
        "|(?<!except) by ).)*)(?= $)",
        r"\1 cannot \2 and \1 cannot \3",
    ),
    (
        "^(.*(?:player|opponent|you)) cannot (put|deploy|play) (?:any )?(.*?)( in play)? or (DEED) them",
        r"\1 cannot \2 \3\4 and \1 cannot \5 \3",
    ),
    ("and (defeated|completely defeated|injured|discarded)", r"and is \1"),
    (
        "^(when|each time|whenever) (.+?) is ((?:discarded|removed|injured|put) .*) or (removed|discarded|injured)",
        r"\1 \2 is \3 or when \2 is \4",
    ),
    # Whole constructions
    (
        r"prevent (.+?) from (\w+ing|move|pay|send|discard|deploy)",
        lambda found: f" {'they' if found[1] == 'them' else found[1]} cannot {_PLAIN_VERBS.get(found[2], found[2])}",
    ),
    ("give ([+-]\\S+/\\S+) to (.+?)( TURN)?(?= $)", r"give \2 \1\3"),
    (
        "^(?!.* (?:if|when|while|,|\\d (?:of|ninja|NAME)|target (?:NAME )?ninja|a ninja) "
        ")(.*?)(power|combat|support) and (mental power)"
        "( .*?)(?: (is|become)( .*))?(?= $)",
        lambda found: (
            " "
            + " and ".join(
                f"{found[1]}{stat}{found[4]}{f' {found[5]}{found[6]}' if found[5] else ''}"
                for stat in found.group(2, 3)
            )
        ),
    ),
    (
        "^each player (can .*|must .*|\\w+ .*) (at the (?:beginning|start|end) of) their ((?:\\w+ "
        ")?(?:turn|phase))(?= $)",
        r"\2 each player \3 , that player \1",
    ),
    (
        "the first time (.*?)( (?:each|per|in a|during a|during each) turn)?( ,| $)",
        lambda found: f" when {found[1]} for the first time{found[2] or ''}{found[3]}".rstrip(),
    ),
    (
        "(?:the |all |any )?jutsu card used by (the target|the user|that ninja) is negated and "
        "(moved|returned|discarded)",
        lambda found: f" when {found[1]} use a jutsu card , negate that jutsu and {_PLAIN_VERBS[found[2]]} it",
    ),
    (
        "^(your opponent|player|each player) cannot (.*) during (?:the|a|any) turn (?:that |in which )?they "
        "(deploy .*|play .*)(?= $)",
        lambda found: (
            f" when {'a player' if 'player' in found[1] else found[1]} {found[3]} , they cannot {found[2]} this turn"
        ),
    ),
    (
        "^(?:any |each |every )?(.*?ninja) that (is sent .*?) ((?:receive|is) .* at the end of (?:the|that) turn)",
        r"when a \1 \2 , it \3",
    ),
    (
        "(?:any|all) damage (?:that )?(.+?) (?:would )?receive( TURN)? is (?:given|dealt|redirected) to (.+) instead",
        r"when \1 would receive damage\2 , give that damage to \3 instead",
    ),
    (
        "(?:negate|prevent) (?:any|all) (?:the )?damage (?:that )?(.+?) (?:would )?receive(?= TURN | $)",
        r"\1 cannot receive damage",
    ),
    (
        "(?:negate|prevent) (?:any|all) (?:the )?damage (?:that would be )?(?:given |dealt )?to (.+?)(?= TURN | $)",
        r"\1 cannot receive damage",
    ),
    (
        "^(?:the|any|each|every|a) (.*?ninja) that (?:received|receive) (.*?damage.*?) is (discarded|removed .*)",
        r"when a \1 receive \2 , it is \3",
    ),
    (
        "^(?:additionally , )?(you win .*|draw .*) for each (?:of )?(your team) that (win .*?) (?:during )?this "
        "turn(?= $)",
        r"when 1 of \2 \3 this turn , \1",
    ),
    ("(give \\d damage)(?= for each| $)", r"\1 to the target"),
    ("^while (.+?) and (receive|is discarded|win|become the user)", r"while \1 , when it \2"),
)


def _compiled(pattern: str) -> re.Pattern[str]:
    pattern = re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], pattern)
    return re.compile(f"^ {pattern[1:]}(?= )" if pattern[0] == "^" else f" {pattern}(?= )")


_COMPILED = [(_compiled(pattern), f" {words}" if isinstance(words, str) else words) for pattern, words in _PARAPHRASES]


def joined(tokens: list[str]) -> str:
    return f" {' '.join(token.replace(' ', _GAP) for token in tokens)} "


def parted(text: str) -> list[str]:
    return [token.replace(_GAP, " ") for token in text.split()]


def single_paraphrases(tokens: list[str]) -> list[list[str]]:
    printed = joined(tokens)
    return [parted(pattern.sub(words, printed)) for pattern, words in _COMPILED if pattern.search(printed)]


def paraphrases(tokens: list[str]) -> Iterator[list[str]]:
    """Yield the tokens with each paraphrase that fits, then with each pair of those, then with them all."""
    printed = whole = joined(tokens)
    fitting = [(pattern, words) for pattern, words in _COMPILED if pattern.search(printed)]
    singles = [pattern.sub(words, printed) for pattern, words in fitting]
    pairs = [pattern.sub(words, one) for at, one in enumerate(singles[:6]) for pattern, words in fitting[at + 1 : 6]]
    for pattern, words in _COMPILED:
        whole = pattern.sub(words, whole).replace("  ", " ")
    return (parted(text) for text in dict.fromkeys((*singles, *pairs, whole)) if text != printed)


# Their plurals and capitals are then brought back to them, like those of the grammar's own words.
grammar.words.update(
    ("pick", "obtain", "acquire", "earn", "fighting", "facing", "oppose", "contain", "exceed", "repeat")
)
