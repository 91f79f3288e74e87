"""Changes to the shape of a sentence that keep its meaning. Where a phrase ends is left for the grammar to tell."""

import re
from collections.abc import Iterator
from typing import cast

from .paraphrases import joined, parted

_RELATIVE = re.compile(
    r"((?: (?:additionally|in addition|in that case|then|during this turn|while [^,]*) ,)*) (?:each|any|every|all|a) "
    r"((?:\S+ ){0,6}?)(?:that|which|who) (?=(?:is \w+ed|is put|is sent|receive|win|attack|block|use|become|leave) )"
)
_MAIN_VERB = re.compile(r"(?<! and| or )(?= (?:is (?:\w+ed|put|sent)|receive|become) )")
_WOULD = re.compile(r"( (?:when|whenever|if|time))((?: (?!(?:when|if|,) )\S+)+? would(?: [^ ,]+)+)")
_EVENT_VERBS = (
    "is|become|receive|win|attack|block|use|leave|play|deploy|put|draw|discard|charge|heal|move|search|remove"
)
_SUBJECT = re.compile(rf" (?:when|whenever|each time)((?: [^ ,]+){{1,9}}?)(?<! in)(?= (?:{_EVENT_VERBS}) )")
_MAY_REDUCE = re.compile(
    r"((?: .* ,)?) you can (reduce|decrease|negate|prevent) (?:the|any|all) damage (?:that )?"
    r"(?!(?:that )?the head ninja (?:would|receive))(.+?) (?:would )?receive((?: (?!turn )\S+)*?)( by \d| to \d)? "
)
_WOULD_DRAW = re.compile(
    r"((?: .* ,)?) (you|your opponent) (\w+) (?:all|any) card (?:they|you) would draw (.*)instead (.*)"
)
_NEITHER = re.compile(
    rf"( (?:you|your opponent|this ninja|the target|it) did not)((?: [^ ,]+)+?) or( (?:{_EVENT_VERBS})(?: [^ ,]+)*?)"
    r"((?: during)? (?:this|that|the) turn)"
)
_EITHER = re.compile(
    r"( (?:you|your opponent|this ninja|the target))( \w+ed(?: [^ ,]+)+?) or( (?:\w+ed|put|won|drew)(?: [^ ,]+)*?)"
    r"((?: during)? (?:this|that|the) turn)"
)
_SO_MANY = re.compile(
    r"( when [^,]*(?:use|play|deploy|charge|user of)) ([2-5]) or more ([^,]*?)"
    r"(?:in|during) (?:a|1|a single|the same) turn ,"
)
_DAMAGE_FROM = re.compile(
    r"((?: .* ,)?) (?:the |any |all )?damage (?:given |dealt )?(?:by|from) (.+?)(?: to (.+?))?"
    r"( is (?:increased|reduced|decreased) by \d .*)"
)
_RECEIVES_LESS = re.compile(
    r"((?: .* ,)?) ((?:[^ ,]+ )+?)receive (\d) (less|additional|more) damage ((?:from|by|due to) .*)"
)
_AS_WELL = re.compile(
    r"((?: .* ,)?) (.+?) receive any damage (?:that )?(.+?) receive((?: during)? this turn|) as well "
)
_ORDER_ON_ANY = re.compile(
    r"((?: during this turn ,)?) (discard|injure|heal|negate) (?:any|each|every) ((?:\S+ ){1,5}?)that "
    r"((?:become|receive|use|is put|is deployed|is healed)(?: (?!during this turn)[^ ,]+)*)( during this turn|) "
)
_OPENING = re.compile(r"((?: (?:additionally|in addition|in that case|then|during [^,]*|while [^,]*) ,)*)(.*)")
_INSTEAD_OF_BEING = re.compile(
    r"(?! (?:it|they|that|those) )((?: [^ ,]+)+?)( is (?:\w+ed|put|sent)(?: [^ ,]+)*) instead of being (.*)"
)
_HAPPENING = re.compile(
    r"(?<! is)(?<! be)(?<! that)(?: (?:that|which|who) (?:is|would be))?(?= (?:discarded|removed|moved|sent) )"
)
_TAKING = r"(?: (?:draw|discard|move|place|put|remove|give|win|receive|reveal|return|heal|injure|select|at|flip))"
_SAME_NUMBER = re.compile(rf"({_TAKING}) (?:the same|a equal) (?:number|amount) of ((?:\S+ ){{1,9}}?)(?:as|that) ")
_EQUAL = re.compile(
    rf"({_TAKING}) (?:a (?:number|amount) of )?"
    r"((?:\S+ ){0,3}?(?:card|coin|damage|chakra|ninja|reward) (?:\S+ )*?)equal to "
)
_ENDS_AN_AMOUNT = re.compile(r"(?= (?:and|then|,|to|from|on|during|this turn|instead) | $)")
_DAMAGE = re.compile(
    r"((?: .* ,)?) (?:(the next)|the|any|all(?: the)?|each)? ?damage (?:(?:that )?(.+?) (?:would "
    r")?receive|(?:given |dealt )?to (.+?))"
    r"((?: (?:by|due to|from|during|in|this turn)\b.*?)?) (is "
    r"(?:reduced|increased|decreased|negated|prevented|doubled|also given|given|redirected|transferred)|become)\b(.*)"
)
_REDUCING = re.compile(r" (reduce|increase|decrease) ((?:the next|the|any|all) damage .* receive.*?) (by|to) (\d|x) ")
_ORDINALS = "first|second|third|fourth|fifth"
_NTH = re.compile(
    rf' (?:your|their|its|a|the) "?({_ORDINALS}|1st|2nd|3rd|4th|5th) ((?:\S+ ){{1,8}}?)'
    r"((?:in|during) (?:a|1|the same|a single|each) turn|each turn|this turn) "
)


def transformed(tokens: list[str]) -> Iterator[list[str]]:
    text = joined(tokens)
    yield from map(
        parted,
        (
            *_as_trigger(text),
            *_with_a_letter(text),
            *_as_replacement(text),
            *_without_would(text),
            *_as_fate(text),
            *_subject_repeated(text),
            *_denied_twice(text),
        ),
    )
    if many := _SO_MANY.search(text):
        nth = _ORDINALS.split("|")[int(many[2]) - 1]
        yield parted(_SO_MANY.sub(rf"\1 a \3for the {nth} time each turn ,", text))
    if _NTH.search(text):
        yield parted(_NTH.sub(r" a \2for the \1 time each turn ", text))


def _as_replacement(text: str) -> Iterator[str]:
    """ "Damage that A receives is reduced" is "When A would receive Damage, the Damage is reduced"."""
    if (may := _MAY_REDUCE.fullmatch(text)) and " during " not in may[1]:
        yield may.expand(r"\1 when \3 would receive damage\4 , you can \2 the damage\5 ")
    if drawing := _WOULD_DRAW.fullmatch(text):
        yield drawing.expand(r"\1 when \2 would draw any card \5, \2 \3 those card \4instead ")
    if less := _RECEIVES_LESS.fullmatch(text):
        verb = "reduce" if less[4] == "less" else "increase"
        yield less.expand(rf"\1 when \2would receive damage \5, {verb} the damage by \3 ")
    if (given := _DAMAGE_FROM.fullmatch(text)) and re.search("jutsu|mission|effect", given[2]):
        change, _, lasts = given[4].rpartition(" during ") if " during " in given[4] else (given[4], "", "")
        cause = f"due to {given[2]} {'during ' * bool(lasts)}{lasts}"
        yield f"{given[1]} when {given[3] or 'a ninja'} would receive damage {cause} , the damage{change} "
    if shared := _AS_WELL.fullmatch(text):
        yield shared.expand(r"\1 when \3 receive damage\4 , give that much damage to \2 ")
    text = _REDUCING.sub(r" \2 is \1d \3 \4 ", text)
    if found := _DAMAGE.fullmatch(text):
        opening, once, ninjas, also, cause, verb, rest = found.groups()
        change = f"double the damage{rest}" if "doubled" in verb else f"the damage {verb}{rest}"
        change = change.replace("the damage is also given", "give that much damage")
        if lasting := re.search(r" (?:during )?(?:this|the|that) turn $", change):
            cause, change = f"{cause} this turn", f"{change[: lasting.start()]} "
        yield f"{opening} {'the next time' if once else 'when'} {ninjas or also} would receive damage{cause} , {change}"


def _without_would(text: str) -> Iterator[str]:
    """ "When A would be healed" is the event "A is healed", with a mark before it."""
    if found := _WOULD.search(text):
        event = (
            re.sub(r" (?:would )?be(?= )", " is", found[2]).replace(" would ", " ").replace('"sacrifice', "sacrifice")
        )
        yield f"{text[: found.start()]}{found[1]} would-be{event}{text[found.end() :]}"


def _subject_repeated(text: str) -> Iterator[str]:
    """ "When you play A or use B" is "When you play A or you use B"."""
    if found := _SUBJECT.search(text):
        end = text.find(" , ", found.end()) % (len(text) + 1)
        verbs = re.sub(rf" or(?= (?:{_EVENT_VERBS}) )", f" or{found[1]}", text[found.end() : end])
        yield f"{text[: found.end()]}{verbs}{text[end:]}"


def _denied_twice(text: str) -> Iterator[str]:
    """ "You did not A or B this turn" denies each, and "you did A or B this turn" asks about each."""
    if _EITHER.search(text):
        yield _EITHER.sub(r"\1\2\4 or\1\3\4", text)
    if _NEITHER.search(text):
        yield _NEITHER.sub(r"\1\2\4 and\1\3\4", text)


def _as_fate(text: str) -> Iterator[str]:
    """ "Ninjas discarded due to A are removed instead" is "When a Ninja would be discarded due to A, it is removed"."""
    opening, rest = cast(re.Match[str], _OPENING.fullmatch(text)).groups()
    if found := _INSTEAD_OF_BEING.fullmatch(rest):
        yield f"{opening} when{found[1]} is {found[3]}, it{found[2]} instead "
    elif " instead " in rest:
        rest = re.sub(r" instead of (?:the|your|their|its owner|your opponent) discard pile", " instead", rest)
        for happening in _HAPPENING.finditer(rest):
            for verb in _MAIN_VERB.finditer(rest, happening.end()):
                cards, event = rest[: happening.start()], rest[happening.end() : verb.start()]
                yield f"{opening} when{cards} is{event} , it{rest[verb.start() :]}"


def _as_trigger(text: str) -> Iterator[str]:
    """ "Any Ninja that receives Damage is discarded" is "When a Ninja receives Damage, it is discarded"."""
    if order := _ORDER_ON_ANY.fullmatch(text):
        yield order.expand(r"\1 when a \3\4\5 , \2 it ")
    if found := _RELATIVE.match(text):
        for verb in _MAIN_VERB.finditer(text, found.end() + 1):
            yield f"{found[1]} when a {found[2]}{text[found.end() : verb.start()]} , it{text[verb.start() :]}"


def _with_a_letter(text: str) -> Iterator[str]:
    """ "Discard cards equal to A" is "Discard Z cards, where Z = A"."""
    for found in (*_SAME_NUMBER.finditer(text), *_EQUAL.finditer(text)):
        if re.search(r"cost|combat|support|power", found[2]):
            continue
        for end in _ENDS_AN_AMOUNT.finditer(text, found.end()):
            amount, rest = text[found.end() : end.start()], text[end.start() :]
            for number in ("", "the number of ", "the number of card "):
                yield f"{text[: found.end(1)]} z {found[2]}{rest} where z = {number}{amount} "
