"""Read the text that works while a card is in play: activated, triggered and continuous effects."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ....model.conditions import ALWAYS, Negation
from ....model.effects import unread_effects
from ..effects.flow import If, in_order
from ..effects.players import Repeated
from ..language.abilities import Ability, Activated, Playable, Static, Triggered
from ..language.continuous import Protection
from ..language.facts import Done
from ..language.filters import THIS
from .binding.antecedents import Scope
from .binding.binder import Binder
from .binding.other_players import is_for_opponent, read_for_opponent
from .binding.placeholders import UnreadableError
from .chain_effects import read_activated, read_early_activated
from .finishing import refuse_placeholders
from .parsing import parse
from .recovery import QUOTED, VERBS
from .statics import both, read_continuous, unread_statics
from .tokens import sentences
from .triggers.triggered import read_state_trigger, read_triggered
from .unread import is_replacement

_TAG = r"(?:valid|attacker|blocker|mission|eoj)"
TAGGED = re.compile(rf"((?:\[\s*{_TAG}(?:\s*[|,/]\s*{_TAG})*\s*\]\s*)+)(.*)", re.IGNORECASE)
_TRIGGER = re.compile(
    r"((?:while|if|as long as|during) [^,]*, )?(?:when(?:ever)?|at the|(?:each|every) time)\b", re.IGNORECASE
)
_BATTLE_RESULT = re.compile(
    r"If [^,]*\b(?:Victory|Defeat(?:ed)?|is sent out to|Team is blocked by)\b[^,]*, (?![^.]*\b(?:gets|cannot"
    r"|becomes)\b)"
)
_CLOSING_SENTENCE = re.compile(
    r"(.*)\. (?:However, )?(?:This effect|(?:Any of the above|These) effects) (?:cannot be (negate"
    r"|duplicate)d?|is negated (?:while|if|when) ([^.]*))\.?",
    re.IGNORECASE,
)
_OPTIONAL = re.compile(
    r"(?:(?:during|once|while|if) [^,]*, )*(?:you|this ninja) (?:can|may)\b(?! only)|during [^,]*(?:phase|jutsu),",
    re.IGNORECASE,
)
_ORDER_IN_A_PHASE = re.compile(rf"During [^,]*(?:Mission Phase|Exchange of Jutsu), (?:if [^,]*, )?(?:{VERBS}) ")
_REPLACING = r"instead|(?:reduce|negate) th\w+ damage|prevent|\b(?:its|that \w+'s|the) jutsu cost"
_CONTINUES = re.compile(
    r"(?:in that case|then|otherwise|additionally|in addition|[xy] =|if (?:it|you do|they do|heads|tails|you "
    r"g[eo]t|the result|not|so)|the same is|the (?:entrance|hand) cost (?:of \w+ ninja )?(?:must|has to|needs "
    r"to)|this effect|however|if a ninja card has 2 or more symbols)\b|[xy] =",
    re.IGNORECASE,
)
_STANDS_ALONE = re.compile(
    r"during [^,]*(?:phase|jutsu),|(?:a ninja|ninjas) with [^,]*\bcoins?\b(?!.*\bturn\b)"
    r"|this (?:mission|client)(?: card)? cannot (?!.*\bturn\b)|if you attach"
    r"|if the (?:target|attached Ninja) (?:is removed from|leaves) play, \w+ this (?:card|mission)"
    r"|if [^,]* at the (?:end|beginning|start) of (?:your|each|your opponent's) turn,"
    r"|if this ninja is (?:put in play|deployed|sent out)|if this ninja's team is (?:blocked|opposed) by"
    r"|for (?:each|every) [^,]*coin on this ninja, this ninja gets(?!.*\bturn\b)",
    re.IGNORECASE,
)
# A statement that gives no duration, and refers to nothing before it, is no part of an effect that resolves.
_STANDING_RULE = re.compile(
    r"(?!.*\b(?:turn|during|until|those|it|its|they|them|(?:selected|chosen)(?! [Ss]ymbol| name| "
    r"Combat)|target|user|X|also|this effect"
    r"|that (?:Ninja|card|player|Team|\"))\b)"
    r'(?:Your|Players|Only|Other|None|Both|Neither|Ninjas|Teams|Every|All|Each|While|Effect|The effect|This Ninja|")'
    r"[^«]*\b(?:gets? [+-]|cannot|can only|can be sent|are negated|are unaffected"
    r"|costs? \S+ (?:more|less)|costs? (?:\w+ )*(?:is|are) (?:reduced|increased))"
)
_REMOVED_EARLIER = re.compile(
    r"(\bremove [^.]* from (?:the )?game\. When this \w+ (?:is removed from|leaves) play, \w+ )that (Ninja|card)"
)
_REMOVES = re.compile(r"\b[Rr]emoves? [^.]* from (?:the )?game")
_ON_ARRIVAL = re.compile(r"When [^,]*\bthis [^,]*(?:in(?:to)? play|deployed|is applied|is played),")
_ABOUT_THE_SELECTED = re.compile(r"(?:While this \w+ is in play, t|T)he selected Ninja (?:gets|cannot)(?!.*\bturn\b)")
LEAVES_IF = re.compile(r"(?:(?:Discard|Move|Remove|Send|Return) this|This \w+(?: card)? is \w+ed) [^.,]*\b(?:if|when) ")
_ON_LEAVING = re.compile(r"When this \w+(?: card)? (?:is removed from|leaves) play, [^.]*\bth(?:at|ose) Ninja")
_BRINGS = re.compile(
    r", (?:you (?:can|may) )?(?:put|place|deploy|take control|gain control)(?!.*\b(?:[Ss]elect|[Rr]emove))"
)
_LEANS_BACK = re.compile(
    r"^(?:It|Its|They|Their|If (?:it|they|there|the))\b|\b(?:(?<!each )(?<!per )(?<!your )turn|until|th[eo]se"
    r"|selected|chosen|target|user|X|heads|tails|this (?:effect|way)|also (?!considered)|same|any (?:other|more)"
    r"|that (?:Ninja|card|player|Team|Jutsu|Mission|Symbol|\")|[Tt]he (?:Ninja|card)s?\b(?! in)"
    r"|\w+ed (?:card|Ninja)(?<!injured Ninja))"
)
_OWN_OPENING = re.compile(
    r"While [^,]*, (?:when|each time|at the)\b|The first time "
    r"|You (?:can|may) [^.]* during (?:the|your) [\w ]*(?:Phase|Jutsu) to "
)
_ABOUT_THAT_CARD = re.compile(
    r"(?:When|Each time) (?:that Ninja|its Team)"
    r"|At the \w+ of your turn, (?:\w+ th(?:at|ose) (?:Ninja|card)|put it (?:back )?in(?:to)? play)"
)
_LOOKING_BACK = re.compile(
    r"^((?:When|Each time|If|While) |(?:When this [^,]*|At the \w+ of your turn), (?:you (?:can|may) )?\w+ (?:\d of )?)"
    r"th(?:at|ose) (Ninja|card)"
)
_DELAYED = re.compile(
    r"at the end of (?:the|this|that)(?: same)? turn(?! this Ninja)|at the \w+ of [\w' ]*\bnext\b|.*\bthis turn,",
    re.IGNORECASE,
)


def paragraphs(text: str) -> list[str]:
    """Split a block where a new ability begins."""
    if TAGGED.match(text) or re.search(r"\bfollowing\b[^«]*[:.] *\(?\w+\+?[):] ", text):
        return [text]
    found: list[str] = []
    for sentence in sentences(text):
        acts = bool(
            found and (_TRIGGER.match(found[-1]) or _BATTLE_RESULT.match(found[-1]) or _OPTIONAL.match(found[-1]))
        )
        trigger = _TRIGGER.match(sentence)
        opens: object = (trigger and not trigger[1] and not _DELAYED.match(sentence)) or _STANDS_ALONE.match(sentence)
        if found and not acts and is_for_opponent(sentence):
            found.append(sentence)
            continue
        opens = opens or _STANDING_RULE.match(re.sub('"[^"]*"', '"name"', sentence))
        opens = opens or (
            _ABOUT_THE_SELECTED.match(sentence) and _ON_ARRIVAL.search(text) and ". When that Ninja" in text
        )
        if acts and not opens and (own := _own_ability(found[-1], sentence)):
            found.append(own)
            continue
        if acts and opens and _is_left_behind(found[-1], sentence):
            opens = False
        if found and _ON_LEAVING.match(sentence) and _ON_ARRIVAL.match(found[-1]) and _BRINGS.search(found[-1]):
            opens, acts = False, True  # it is left behind by the first, which alone knows "that Ninja"
        if found and (_CONTINUES.match(sentence) or (acts and not opens)):
            found[-1] += f". {sentence}"
        else:
            found.append(sentence)
    return [_linked(". ".join(found[:number]), paragraph) for number, paragraph in enumerate(found)]


def _own_ability(before: str, sentence: str) -> str:
    """Return a sentence as an ability of its own, if it names no turn and leans on nothing before it."""
    plain = re.sub(
        r"^(?:Additionally|In addition|Also), (?=when|each time|at the \w+ of (?:your|each) turn)", "", sentence
    )
    plain = plain[0].upper() + plain[1:]
    if _LEANS_BACK.search(re.sub('"[^"]*"', '"name"', plain)) or _CONTINUES.match(plain) or "«" in plain:
        return ""
    if plain != sentence:
        return (
            plain
            if _TRIGGER.match(before) and (_ON_ARRIVAL.match(before) or " this Ninja " in plain.partition(",")[0])
            else ""
        )
    if _OWN_OPENING.match(plain) or (
        _ON_ARRIVAL.match(before)
        and re.match("If this Ninja", plain)
        and parse("event", plain[3:].partition(",")[0])
        and not parse("condition", plain[3:].partition(",")[0])
    ):
        return plain
    return plain if read_continuous(plain, Scope("ninja"), ()) else ""


def _is_left_behind(before: str, sentence: str) -> bool:
    """A trigger about a card that only the effect before it knows is part of that effect."""
    if _ON_ARRIVAL.match(before) or not _TRIGGER.match(sentence):
        return False
    ends_the_battle = _OPTIONAL.match(before) and re.match(
        "At the end of the (?:Showdown|Battle Phase),(?! if)", sentence
    )
    return bool(ends_the_battle or _ABOUT_THAT_CARD.match(sentence))


def _linked(earlier: str, paragraph: str) -> str:
    """An ability that opens with "that Ninja" or "those cards" means what an earlier one selected or removed."""
    removes, selects = _REMOVES.search(earlier), re.search(r"\b(?:[Ss]elect|[Cc]hoose)s? ", earlier)
    if not (removes or selects) or not (_ON_ARRIVAL.search(earlier) or re.match("(?:Select|Choose|Remove) ", earlier)):
        return paragraph
    if not removes:
        paragraph = re.sub("^That (?=Ninja )", "The selected ", paragraph)
    return _LOOKING_BACK.sub(rf"\1the {'removed' if removes else 'selected'} \2", paragraph)


def read_abilities(text: str, scope: Scope, x_stats: tuple[str, ...] = ()) -> Iterator[Ability]:
    """Yield the abilities in one cleaned block."""
    text, valid = re.subn(r"^(?:valid:|\[valid\](?! *[\[(]))\s*", "", text, flags=re.IGNORECASE)
    text = _REMOVED_EARLIER.sub(r"\1the removed \2", text)
    for paragraph in paragraphs(re.sub(r"^effects?:\s*", "", text, flags=re.IGNORECASE)):
        abilities = read_paragraph(paragraph, scope, x_stats) or _read_apart(paragraph, scope)
        for ability in abilities or unread_statics(paragraph, scope):
            yield replace(ability, valid=True) if valid else ability


def _read_apart(paragraph: str, scope: Scope) -> list[Ability]:
    """After continuous text, "Additionally" may begin another ability."""
    first, *rest = re.split(r"\. (?:Additionally|In addition|Also), ", paragraph, maxsplit=1)
    if (
        not rest
        or re.search(r"^(?:it|they|th(?:at|ose))\b", rest[0])
        or not (statics := read_continuous(first, scope, ()))
    ):
        return []
    others = read_paragraph(rest[0][0].upper() + rest[0][1:], scope)
    # A condition on the first sentence may cover the second too, unless that has its own.
    covered = any(one.condition != ALWAYS for one in statics) and not re.match("if|when|while", rest[0])
    return [*statics, *others] if others and not covered else []


def read_paragraph(text: str, scope: Scope, x_stats: tuple[str, ...] = ()) -> Sequence[Ability] | None:
    """Return the abilities that a paragraph is, or None if it is not recognisably any."""
    if (closing := _CLOSING_SENTENCE.fullmatch(text)) and (abilities := read_paragraph(closing[1], scope, x_stats)):
        amended = [_amended(ability, closing[2], closing[3], scope) for ability in abilities]
        if None not in amended:
            return [replace(ability, text=text) for ability in amended if ability]
    if tagged := TAGGED.match(text):
        return [read_activated(text, tagged[1].lower(), tagged[2], scope)]
    if opened := read_for_opponent(text, scope):
        return [opened]
    statics = read_continuous(text, scope, x_stats)
    if statics or is_replacement(text):
        return statics
    if re.match(r"if [^,]*, during [^,]*(?:phase|jutsu)[^,]*, you (?:can|may)\b", text, re.IGNORECASE):
        return [read_early_activated(text, scope)]
    opening = _TRIGGER.match(text) or _BATTLE_RESULT.match(text)
    is_state = LEAVES_IF.match(text) or (re.match("If |When", text) and not parse("trigger", text.partition(", ")[0]))
    if (
        is_state
        and (scope.kind != "mission" or re.search(r"\bthis\b|^When the target", text))
        and (state := read_state_trigger(text, scope))
    ):
        return [state]
    if trigger := read_triggered(text, scope, guess=bool(opening)):
        # Some early text words a replacement as a trigger, and what it replaces must not be taken to happen.
        replaces = any(
            re.search(_REPLACING, one, re.IGNORECASE)
            for one in (unread_effects(trigger) if trigger.certain else [text])
        )
        return None if replaces else [trigger]
    first = QUOTED.sub("name", sentences(text)[0])
    permits = re.search(
        r"\b(?:can|may) (?:also )?(?:play|deploy|use|be|become|block|attack|have|send out|organize a"
        r"|charge chakra|squad|platoon)\b",
        first,
        re.I,
    )
    is_permission = permits and not re.search(r"\b(?:can|may) (?:play|use) (?:1|one) [^.]* from ", first)
    optional = (_OPTIONAL.match(text) and re.search(r"\b(?:can|may)\b", text)) or re.search(
        r", you (?:can|may)\b(?! only)", first
    )
    ordered = scope.kind in ("ninja", "client") and _ORDER_IN_A_PHASE.match(text)
    return [read_early_activated(text, scope)] if (optional or ordered) and not is_permission else None


def _amended(ability: Ability, barred: str | None, unless: str | None, scope: Scope) -> Ability | None:
    """Apply a closing sentence that is about the effect itself."""
    if unless:
        try:
            condition = Binder(scope, static=True).bind(parse("condition", unless))
            refuse_placeholders(condition)
        except UnreadableError:
            return None
        return condition and replace(ability, condition=both(ability.condition, Negation(condition)))
    if isinstance(ability, Static):
        return replace(ability, firm=True) if barred == "negate" else replace(ability, stacks=False)
    if isinstance(ability, Playable) and barred == "negate":
        protection_effect = Static(text="This effect cannot be negated", continuous=Protection(THIS, "negated"))
        return replace(ability, firm=True, pending=(*ability.pending, protection_effect))
    if isinstance(ability, Activated) and not ability.unread:
        main = ability.script.main
        once = replace(main, effect=in_order(Repeated(), If(Negation(Done()), main.effect)))
        return replace(ability, script=replace(ability.script, main=once))
    return replace(ability, stacks=False) if isinstance(ability, Triggered) else None
