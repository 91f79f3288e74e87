"""Turn a filter back into an English noun phrase. Every part of the filter shows in the words."""

from collections.abc import Callable
from typing import NamedTuple

from ....model.amounts import Number, Stat
from ....model.conditions import Compare, Where
from ....model.filters import (
    ANYTHING,
    AllOf,
    AnyOf,
    Belonging,
    Bound,
    Candidate,
    Filter,
    Named,
    Not,
    Opponents,
    Tagged,
    You,
    all_of,
)
from ..effects.tokens import CreatedWithThis
from ..events.linked_exile import ExiledWithThis
from ..language.nouns import BATTLEFIELD, PLAYERS
from ..language.tags import ZONE_STACK
from ..language.vocabulary import PERMANENT_TYPES, plural
from ..state.abilities.watching import Underwent
from ..state.declaring.targeting import Declarer
from ..state.facts.of_objects import Quality
from ..state.objects.blocks import Banded, MetInBlock
from ..state.objects.chosen_words import COLOR_NAMES
from ..state.objects.history import ATTACKED, ENTERED, WAS_DAMAGED
from ..state.objects.queries import CameFrom, Chosen, DoubleFaced, FromSource, Linked, Sharing, WithoutAbilities
from .phrases.nouns.descriptions import ADJECTIVES, NOUNS

Say = Callable[[object], str]  # words any other expression

BOUNDS = {
    "=": "{}",
    "!=": "other than {}",
    "<=": "{} or less",
    ">=": "{} or more",
    "<": "less than {}",
    ">": "more than {}",
}
RELATIONS = BOUNDS | {"=": "equal to {}", "<=": "at most {}", ">=": "at least {}"}
POSSESSIVES = {"you": "your", "it": "its", "an opponent": "an opponent's", "that player": "that player's"}
_QUALITIES = (
    Tagged,
    Belonging,
    Where,
    Sharing,
    Linked,
    FromSource,
    Chosen,
    ExiledWithThis,
    CameFrom,
    WithoutAbilities,
    Quality,
    DoubleFaced,
    Underwent,
    Banded,
    MetInBlock,
    CreatedWithThis,
    Declarer,
    Not,
    AllOf,
    AnyOf,
)
_WHOLE_ADJECTIVES = {meaning: word for word, meaning in ADJECTIVES.items() if not isinstance(meaning, AllOf)}
_WHOLE_NOUNS = {NOUNS[word]: word for word in ("outlaw", "permanent")}
_HEADS: dict[Filter, str] = {
    PLAYERS: "player",
    **{Tagged(f"kind:{kind}"): kind for kind in ("spell", "ability", "card", "permanent")},
    BATTLEFIELD: "permanent",
    Tagged(ZONE_STACK): "spell or ability",
}
_ZONES = {
    "battlefield": "on the battlefield",
    "stack": "on the stack",
    "exile": "in exile",
    "command": "in the command zone",
    "sideboard": "outside the game",
}
_PAST = {ENTERED: "that entered", WAS_DAMAGED: "that was dealt damage", ATTACKED: "that attacked"}
_NAMES = {
    "attached_to": "what {} is attached to",
    "attacking": "what {} is attacking",
    "blocking": "what {} is blocking",
    "damaged": "what {} has damaged this turn",
    "paired_with": "what {} is paired with",
}
_EARLIER = {
    "it": "the same objects",
    "made": "what was made",
    "copies": "the copies",
    "pool": "those cards",
    "taken": "those already taken",
    "doers": "the players who did",
    "the subject": "the object that set it off",
}


class Phrase(NamedTuple):
    """A phrase without its article. One that is `definite` needs none."""

    singular: str
    plural: str
    definite: bool = False

    def after(self, article: str) -> str:
        if self.definite:
            return self.plural if article == "each" else self.singular
        return f"{'an' if article == 'a' and self.singular[0].lower() in 'aeiou' else article} {self.singular}"


def noun_phrase(found: Filter, say: Say) -> Phrase:
    parts = _parts(found)
    if not parts:
        return Phrase("anything", "anything", definite=True)
    if reference := next(filter(_is_reference, parts), None):
        rest = [part for part in parts if part not in (reference, PLAYERS)]
        words = _reference(reference, say)
        if Not(Bound("taken")) in rest:
            rest.remove(Not(Bound("taken")))
            words = f"the rest of {words}"
        words += f" (where it is {quality(AllOf(tuple(rest)), say)})" if rest else ""
        return Phrase(words, words, definite=True)
    if choices := _choices(parts):
        phrases = [noun_phrase(choice, say) for choice in choices]
        if any(phrase.definite for phrase in phrases):
            one, every = ([phrase.after(article) for phrase in phrases] for article in ("a", "each"))
            return Phrase(" or ".join(one), " and ".join(every), definite=True)
        joint = " or " if all(" " not in phrase.singular for phrase in phrases) else ", or "
        return Phrase(joint.join(each.singular for each in phrases), joint.join(each.plural for each in phrases))
    return _described(parts, say)


def quality(found: Filter, say: Say) -> str:
    """Return words that can follow "is"."""
    parts = _parts(found)
    if any(_is_reference(part) or part in _HEADS or _noun(part) for part in parts if part != BATTLEFIELD):
        return noun_phrase(found, say).after("a")
    words = [_adjective(part) or _trailing(part, say) for part in parts]
    return (
        " and ".join(f"one {each}" if each.startswith(("with", "that ", "for ")) else each for each in words)
        or "anything"
    )


def _parts(found: Filter) -> list[Filter]:
    return [part for part in dict.fromkeys(found.parts) if part != ANYTHING] if isinstance(found, AllOf) else [found]


def _is_reference(part: Filter) -> bool:
    if isinstance(part, Chosen):
        return part.what == "player"
    return not isinstance(part, (*_QUALITIES, Opponents)) and part not in _WHOLE_ADJECTIVES


def _reference(part: Filter, say: Say) -> str:
    if isinstance(part, Named):
        of = noun_phrase(part.of, say).after("a")
        if part.attribute in _NAMES:
            return _NAMES[part.attribute].format(of)
        return f"{POSSESSIVES[of]} {part.attribute}" if of in POSSESSIVES else f"the {part.attribute} of {of}"
    if isinstance(part, Bound):
        return _EARLIER.get(part.name, f"what was {part.name}" if part.name.endswith(("ed", "wn")) else part.name)
    return "the chosen player" if isinstance(part, Chosen) else say(part)


def _choices(parts: list[Filter]) -> list[Filter]:
    """Return the alternatives of a filter that no one noun phrase can hold, as when they are in different zones."""
    either = [part for part in parts if isinstance(part, AnyOf) and not _noun(part) and not _adjective(part)]
    if len(parts) == 1 and either and either[0] not in _PAST:
        return list(either[0].parts)
    places = next((part for part in either if all(map(_home, part.parts))), None)
    if places is None:
        return []
    # Alternatives that name their own zones, or that are types of permanent, say all that the list of zones does.
    kinds = next((part for part in either if part is not places and any(map(_home, part.parts))), places)
    rest = [part for part in parts if part not in (places, kinds)]
    return [all_of(None if _home(kind) else BATTLEFIELD, kind, *rest) for kind in kinds.parts]


def _home(found: Filter) -> bool:
    return any(part in _HEADS or _value(part, "zone") for part in _parts(found))


def _described(parts: list[Filter], say: Say) -> Phrase:
    adjectives, nouns, trailing = [], [], []
    head = next((_HEADS[part] for part in parts if part in _HEADS), "")
    zone = next(filter(None, [_value(part, "zone") for part in parts if part not in _HEADS]), "")
    owner = next((part for part in parts if zone and isinstance(part, Belonging) and part.relation == "owner"), None)
    for part in parts:
        if part == Opponents():
            head = "opponent"
        elif word := _adjective(part):
            adjectives.append(word)
        elif word := _noun(part):
            nouns.append(word)
        elif _HEADS.get(part) not in (head, "player") and part not in (owner, Tagged(f"zone:{zone}")):
            trailing.append(_trailing(part, say))
    if zone:
        trailing.insert(0, _place(zone, owner and owner.players, say))
    head = head or ("card" if zone else "" if nouns else "object")
    nouns += [] if not head or (head == "permanent" and nouns) else [head]
    last = " or ".join(map(_plural, nouns[-1].split(" or ")))
    one, many = (" ".join([*adjectives, *nouns[:-1], noun, *trailing]) for noun in (nouns[-1], last))
    return Phrase(one, many)


def _plural(words: str) -> str:
    *before, noun = words.split()
    many = plural(noun.lower())
    return " ".join([*before, many.capitalize() if noun[0].isupper() else many])


def _value(part: Filter, attribute: str) -> str:
    kind, _, value = part.tag.partition(":") if isinstance(part, Tagged) else ("", "", "")
    return value if kind == attribute else ""


def _adjective(part: Filter) -> str:
    if part in _WHOLE_ADJECTIVES:
        return _WHOLE_ADJECTIVES[part]
    if isinstance(part, AnyOf) and part not in _PAST:
        words = [_adjective(each) for each in part.parts]
        return " or ".join(words) if all(words) else ""
    if isinstance(part, Not):
        word = _adjective(part.part) or _noun(part.part)
        return f"non{'-' * (not word.islower())}{word}" if word and " " not in word else ""
    kind = _value(part, "kind")
    state = "" if _noun(part) else _value(part, "state").replace("_", " ")
    return COLOR_NAMES.get(_value(part, "color")) or (kind if kind in ("activated", "triggered") else state)


def _noun(part: Filter) -> str:
    if part in _WHOLE_NOUNS:
        return _WHOLE_NOUNS[part]
    if isinstance(part, AnyOf) and part not in _WHOLE_ADJECTIVES:
        if {_value(each, "type") for each in part.parts}.issuperset(PERMANENT_TYPES):
            rest = [each for each in part.parts if _value(each, "type") not in PERMANENT_TYPES]
            part = AnyOf((NOUNS["permanent"], *rest))
        words = [_compound(_parts(each)) for each in part.parts]
        return " or ".join(words) if all(words) else ""
    state = _value(part, "state")
    return _value(part, "type") or _value(part, "subtype").title() or (state if state in ("token", "commander") else "")


def _compound(parts: list[Filter]) -> str:
    words = [_adjective(part) or _noun(part) for part in parts]
    return " ".join(words) if words and all(words) and any(map(_noun, parts)) else ""


def _place(zone: str, whose: Filter | None, say: Say) -> str:
    if whose is None:
        return _ZONES.get(zone, f"in a {zone}")
    who = noun_phrase(whose, say).after("a")
    if zone in _ZONES:
        return f"{_ZONES[zone]} owned by {who}"
    possessive = POSSESSIVES.get(who)
    return f"in {possessive} {zone}" if possessive else f"in the {zone} of {who}"


def _trailing(part: Filter, say: Say) -> str:
    if part in _PAST:
        return f"{_PAST[part]} this turn"
    match part:
        case Belonging("controller", You()):
            return "under your control"
        case Belonging(relation, players):
            return f"{'owned' if relation == 'owner' else 'controlled'} by {noun_phrase(players, say).after('a')}"
        case Where(Compare(Stat(attribute, Candidate()), comparison, amount)):
            return _measured(
                attribute, (BOUNDS if isinstance(amount, Number) else RELATIONS)[comparison].format(say(amount))
            )
        case Where(condition):
            return f"for which {say(condition)}"
        case Not(inner):
            return _denied(inner, say)
        case AnyOf(parts):
            return f"(either {', or '.join(quality(each, say) for each in parts)})"
        case Tagged(tag):
            kind, _, value = tag.partition(":")
            words = {
                "keyword": f"with {value}",
                "has": f"with {value}",
                "counter": f"with a {value} counter",
                "name": f"named {value.title()}",
            }
            return _place(value, None, say) if kind == "zone" else words.get(kind, f"that is a {value}")
    return f"that is {quality(part, say)}" if isinstance(part, AllOf) or _is_reference(part) else say(part)


def _measured(attribute: str, how_much: str) -> str:
    if attribute.startswith("counter"):
        return f"with {how_much} {attribute.partition(':')[2]} counters".replace("  ", " ")
    return f"with {attribute.replace('_', ' ')} {how_much}"


def _denied(part: Filter, say: Say) -> str:
    if _is_reference(part):
        return f"other than {_reference(part, say)}"
    if isinstance(part, Where) and (words := _trailing(part, say)).startswith("with "):
        return f"without{words.removeprefix('with')}"
    if keyword := _value(part, "keyword"):
        return f"without {keyword}"
    words = quality(part, say)
    return f"not ({words})" if " and " in words or " or " in words else f"not {words}"
