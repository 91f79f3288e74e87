"""The past tense. A clause about earlier in the turn is put in the present, so that any event's words will do for it.

"You played 2 or more Missions this turn" becomes "you play 1 or more mission so-far 2 or more times". In a relative
clause, `gap` marks the place of the noun that it describes. `timing/past.py` has the rules for both.
"""

import re
from collections.abc import Iterator
from typing import cast

from ..grammar import grammar
from .paraphrases import joined, parted

_IRREGULAR = {
    "became": "become",
    "become": "become",
    "drawn": "draw",
    "drew": "draw",
    "dealt": "give",
    "gave": "give",
    "given": "give",
    "got": "get",
    "left": "leave",
    "lost": "lose",
    "put": "put",
    "sent": "send",
    "won": "win",
    "flipped": "flip",
}
_TURN = re.compile(
    r" (?:earlier )?(?:(?:during|in) )?(?:(this turn or (?:during )?)?(?:(the|your|their|your opponent) )?"
    r"(last|previous)|this(?! turn or (?:during )?(?:\S+ ){0,2}(?:last|previous) )|that|the(?: current)?) turn(?= )"
)
_WHOSE_LAST = {"your": " own-last-turn", "their": " their-last-turn", "your opponent": " their-last-turn"}
_DID_NONE = re.compile(r" (\w+ed|drew|put|sent) no ")
_NO_TURN_NAMED = re.compile(r"( if (?:(?!, )\S+ )*(?:did|have) not(?: (?!turn )[^ ,]+)+)(?= , )")
_TURN_NAMED_FIRST = re.compile(r"( (?:of|during) (?:the|a|any|each) turn)(?: that| in which| when)?((?: [^ ,]+)+)")
_VERB = re.compile(rf" (was|have|did)(?: (not))?( been)? (?=\w)| ()()()(?=(?:\w+ed|{'|'.join(_IRREGULAR)}) )")
_COUNT = re.compile(r" (?:([2-9]|\d\d) or more|at least (\d+))(?= )")
_STILL_TO_COME = re.compile(
    r"(?: during this turn ,)?(?: additionally ,)? if((?: [^ ,]+)+?) "
    r"(?:(?:during|in) )?(this|the|a|1|your|your opponent) turn ,(.* (?:at the end of|after the showdown) .*)"
)
_SUBJECT_FIRST = re.compile(r"( you(?= )| your opponent(?= )|.*?(?= is )|)(.*)")
_ONE_DOER = re.compile(r"\b(?:you|opponent|they|target|user|(?:this|that) \w+) (?:\w+|(?:is|become) the user of)$")
grammar.words.update(_IRREGULAR)


def in_the_present(tokens: list[str]) -> Iterator[list[str]]:
    yield from looking_ahead(tokens)
    text = _DID_NONE.sub(lambda found: f" did not {_present(found[1]) or found[1]} a ", joined(tokens))
    text = _TURN_NAMED_FIRST.sub(_turn_named_last, _NO_TURN_NAMED.sub(r"\1 this turn", text))
    for turn in _TURN.finditer(text):
        start = text.rfind(" , ", 0, turn.start()) + 1
        for verb in _VERB.finditer(text, start, turn.start() + 1):
            before, after = text[: verb.start()], text[turn.end() :]
            if turn[2] == "their" and " opponent " not in text[start : turn.start()]:
                continue
            marker = _WHOSE_LAST.get(turn[2], " last-turn") * bool(turn[3]) + " or-this-turn" * bool(turn[1])
            marker += " never-so-far" if verb[2] else " so-far"
            for subject, rest in _clauses(before, verb[1] or "", bool(verb[3]), text[verb.end() : turn.start()]):
                yield parted(_counted(subject, rest, marker) + after)


def looking_ahead(tokens: list[str], plainly: bool = False) -> Iterator[list[str]]:
    """In "if you do not attack this turn, A at the end of the turn", the present is what will then be past.

    With `plainly`, the clause must deny or count: one that does neither may wait for each such event.
    """
    if found := _STILL_TO_COME.fullmatch(joined(tokens)):
        clause, turn, rest = found.groups()
        if "your" in turn:
            clause = re.sub(" (?:have not been|was not) ", " is not ", clause).replace(" did not ", " do not ")
        plain = clause.replace(" do not ", " ")
        plain = re.sub(
            r"^ (?:none of|no) ", " 1 or more of " if "none" in clause else " a ", plain.replace(" is not ", " is ")
        )
        marker = " so-far" if plain.split() == clause.split() else " never-so-far"
        subject, verb = cast(re.Match[str], _SUBJECT_FIRST.fullmatch(plain)).groups()
        past = _counted(subject, verb.strip(), marker)
        if not (plainly and (past.endswith(" so-far") or "or more battle reward" in clause)) and not re.search(
            "at once|single occasion|same time|not (?:blocked|opposed)", clause
        ):
            yield parted(f" by-the-end{past}{f' and it is {turn} turn' * ('your' in turn)} ,{rest}")


def _turn_named_last(found: re.Match[str]) -> str:
    past = _VERB.search(f"{found[2]} ") and not _TURN.search(f"{found[2]} ")
    return f"{found[1]} in which{found[2]} this turn" if past else found[0]


def _clauses(before: str, auxiliary: str, been: bool, rest: str) -> Iterator[tuple[str, str]]:
    """Yield what comes before the verb, and the verb in the present with what follows it."""
    word, _, others = rest.partition(" ")
    last = before.rpartition(" ")[2]
    passive = auxiliary == "was" or been
    plain = word if auxiliary == "did" else _present(word)
    if last in ("is", "be", "was", "been", "have", "did", "not") or not (passive or plain):
        return
    verb = re.sub("^is(?= the (?:user|target) of)", "become", f"is {rest}") if passive else f"{plain} {others}"
    if last in ("that", "which", "who") and not before.endswith("in which"):
        yield f"{before} gap", verb
        return
    yield before, verb
    if not passive:
        yield before, f"{plain} gap {others}"
    if not auxiliary:
        yield f"{before} that gap", f"is {rest}"


def _present(word: str) -> str:
    stems = (word[:-1], word[:-2]) if word.endswith("ed") else ()
    return _IRREGULAR.get(word) or next((stem for stem in stems if stem in grammar.words), "")


def _counted(subject: str, verb: str, marker: str) -> str:
    """An event is of one thing at a time, so a number in the clause goes after it."""
    start = subject.rfind(" , ") + 1
    if (count := _COUNT.search(f"{subject} ", start)) and "gap" not in subject + verb:
        one = f"{subject[: count.start()]} 1 or more{subject[count.end() :]}"
        return f"{one} {verb}{marker} {count[1] or count[2]} or more of them"
    if (count := _COUNT.search(f"{verb} ")) and _ONE_DOER.search(f"{subject} {verb[: count.start()]}"):
        one = f"{verb[: count.start()]} 1 or more{verb[count.end() :]}"
        return f"{subject} {one}{marker} {count[1] or count[2]} or more times"
    return f"{subject} {verb}{marker}"
