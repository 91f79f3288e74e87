"""Singular and plural. The grammar sees only base forms, so the words are looked at where their number matters."""

import re
from collections.abc import Sequence

from ....model.abilities import Slot
from ....model.amounts import ONE
from ....model.effects import Effect
from ....model.expressions import Expression, walk
from ....model.filters import AllOf, AnyOf, Belonging, Filter, Named, Tagged, Target, This, User, all_of
from ..effects.cards import Look, Move
from ..effects.choosing import Pick
from ..effects.flow import By, If, Instruction, May, steps_of
from ..effects.ninjas import PlaceCoins, RemoveCoins
from ..language.continuous import Modification
from ..language.facts import Done
from ..language.filters import PLAYERS, Called, DeckEnd, Fought, Happened, Noted, Noting, TeamOf
from ..language.history import Watched
from ..language.tags import PLACE_HEAD
from .binding.placeholders import It, Mention, UnreadableError, has, replaced, swapped, zone_of
from .lasting import left_by
from .phrases.templates import PILES

_ALL = r"\b(?:all|every|each|both|any|entire|as many)\b(?! (?:time|turn|order|position|player ))"
_SEVERAL = re.compile(
    rf"{_ALL}|(?<!\d )(?<!more )\b(?:ninja|mission|jutsu|client|card|chakra|reward|team|other)(?:s\b|\(s\))"
    r"|(?:chakra|reward) area|\bthat ninja\b",
    re.IGNORECASE,
)
_SEVERAL_COPIES = re.compile(rf'{_ALL}|"(?: \w+)? (?:card|ninja|jutsu|mission)(?:s\b|\(s)|"s\b', re.IGNORECASE)
_THEY_AFTER_TWO = re.compile(
    r"\b(?:is (?:in (?:the same|a) team (?:as|with)|(?:battling|opposed) (?:with|against|by)|opposing)"
    r"|(?:is sent out [^,]*|attacks|blocks) with)\b(?:(?!opponent|player)[^,.])*, they\b",
    re.IGNORECASE,
)
_IT_AFTER_TWO = re.compile(
    r"\b(?:uses|becomes the user of) [^,]*Jutsu(?: card)?, (?:you (?:can|may) )?"
    r"(?:(?:discard|remove|return|move) it\b(?! instead)|it cannot be negated)"
    r"|\b[Tt]his Ninja\b.*\bopponent (?:has|controls) (?:an?|1) [^,]*Ninja[^,]*, (?:you (?:can|may) )?"
    r"(?:discard|injure|remove|return|move|give) it\b"
)
_THE_HANDLED_CARD = re.compile(r"\b[Tt]he (discarded|removed|revealed|selected) (?:card|Ninja(?! cards))\b")
_DEEDS = "draw|discard|give|move|place|put|heal|injure|win|search|look|return|remove"
_CHANGE_OF_SUBJECT = re.compile(
    rf"\bopponent (?:{_DEEDS}|reveal|select|shuffle|flip)e?s (?:(?!\b(?:you|can|must|to \w+ and)\b)[^.])*"
    rf"\b(?:and|then) (?:{_DEEDS})\b",
    re.IGNORECASE,
)
_BARE_NOUN = re.compile(
    r'\b(?:discards?|moves?|put|place|remove|return|for|reveals?) (?:"[^"]+" |Ninja |Jutsu |Mission )*'
    r"(?:card|Ninja|Chakra|Jutsu|Mission)s?\b",
    re.IGNORECASE,
)
_ANY_AT_ALL = re.compile(
    r"\bany (?!of|number|amount)(?:[\w\"-]+ ){0,3}(?:Ninja|card|Mission|Client|Jutsu|Chakra)s\b"
    r"|\bany of [^,.]* (?:get|gain|receive|become)\b",
    re.IGNORECASE,
)
_A_TEAM = re.compile(
    r"(?:1 |the )?((?:your )?opponent's|your) ((?:\w+ )?)Team((?: (?!.*\b(?:user|this Ninja)\b).*)?)", re.IGNORECASE
)
_KINDS = ("type:", "zone:chakra", "zone:rewards")


def with_one_copy(text: str, effect: Effect) -> Effect:
    """In 'search your Deck for "Haku"', one card of that name is meant."""

    def one(instruction: Move | Look) -> Effect:
        cards = instruction.objects.part if isinstance(instruction.objects, Mention) else instruction.objects
        named = isinstance(cards, AllOf) and has(cards, Called) and not has(cards, It, Pick, This)
        if not named or zone_of(cards) not in PILES:
            return instruction
        if re.search(r'" and "|", "', text) and has(cards, AnyOf):
            raise UnreadableError  # one of each
        return swapped(instruction, cards, Pick(cards))

    return effect if _SEVERAL_COPIES.search(text) else replaced(replaced(effect, Move, one), Look, one)


def refuse_wrong_number(text: str, reading: Effect) -> None:
    refuse_unclear_pronoun(text)
    if takes_and_for_or(text, reading):
        raise UnreadableError
    on_all = [(act, part) for act in _acts(reading) for part in _listed(getattr(act, "objects", None))]
    if not _SEVERAL.search(text) and any(_is_several(part) for _, part in on_all):
        raise UnreadableError  # "the injured Ninja" is some one of them, and never all
    if not re.search(_ALL, text, re.IGNORECASE):
        if any(isinstance(act, PlaceCoins | RemoveCoins) and _is_several(part) for act, part in on_all):
            raise UnreadableError  # "2 coins on your Ninjas" may be on each, or among them
        if _BARE_NOUN.search(text) and any(zone_of(part) in PILES and not _is_chosen(part) for _, part in on_all):
            raise UnreadableError  # "discard cards from your hand" does not say how many
    if (
        _ANY_AT_ALL.search(text)
        and not re.search(r"(?<![+-])\b(?:\d|a|an|one) (?!Damage)", text)
        and any(isinstance(part, Pick) and part.most == ONE for _, part in on_all)
    ):
        raise UnreadableError  # "any Missions" are not one
    in_a_row = any(steps_of(one.effect)[1:] for one in walk(reading) if isinstance(one, By))
    if in_a_row and _CHANGE_OF_SUBJECT.search(text):
        raise UnreadableError  # in "your opponent discards 1 card, then draw 1 card", either may draw


def refuse_unclear_result(text: str, reading: Effect, earlier: Sequence[Effect]) -> None:
    """Some words are about one earlier instruction, where several were carried out."""
    first = steps_of(reading)[0] if steps_of(reading) else reading
    by_both = any(isinstance(step, By) and step.players == PLAYERS and has(step, May) for step in earlier[-1:])
    if by_both and isinstance(first, If) and has(first.condition, Done):
        raise UnreadableError  # one player may have done it and the other not
    for note in (f"{word} cards" for word in _THE_HANDLED_CARD.findall(text)):
        makers = [
            step for step in earlier if any(note in left_by(one) for one in walk(step) if isinstance(one, Effect))
        ]
        if makers[1:] and Noted(note) in walk(reading) and not has(tuple(makers), If):
            raise UnreadableError  # the note holds the cards of them all


def refuse_unclear_pronoun(text: str) -> None:
    if _THEY_AFTER_TWO.search(text) or _IT_AFTER_TWO.search(text):
        raise UnreadableError  # either card may be meant


def takes_and_for_or(text: str, reading: object) -> bool:
    """ "A Ninja and a Client" are two cards, though "Ninjas and Clients" are cards of either kind."""
    if re.search(r"\bor\b|/", text, re.IGNORECASE) or not re.search(r"\band\b", text):
        return False
    picked = [node.among for node in walk(reading) if isinstance(node, Pick) and node.most == ONE]
    aimed = [node.filter for node in walk(reading) if isinstance(node, Slot) and node.most == ONE and not node.every]
    parts = (part for one in picked + aimed for part in (one.parts if isinstance(one, AllOf) else (one,)))
    return any(isinstance(part, AnyOf) and _are_kinds(part) for part in parts)


def one_team(phrase: str) -> str:
    """Reword a Target line such as "your opponent's Team", which is one of them."""
    found = _A_TEAM.fullmatch(phrase)
    side = "your opponent's" if found and "opponent" in found[1] else "your"
    return f"1 of {side} {found[2]}Teams{found[3]}" if found else phrase


def each_listed(cards: Filter) -> list[Filter]:
    """Split 'your "Haku" and "Zabuza"' into a phrase for each."""
    parts = cards.parts if isinstance(cards, AllOf) else (cards,)
    listed = next(part for part in parts if isinstance(part, AnyOf) and _are_kinds(part))
    return [all_of(*(one if part is listed else part for part in parts)) for one in listed.parts]


def _are_kinds(either: AnyOf) -> bool:
    """Say whether alternatives stand for several phrases, and not for the meanings of one word."""
    return not has(either, Noted, Target, Watched, Happened) and not re.fullmatch(
        r'\(?"(\w+)" or \1\)?', str(either), re.IGNORECASE
    )


def _listed(objects: Filter | None) -> list[Filter]:
    objects = objects.part if isinstance(objects, Noting) else objects
    if isinstance(objects, AnyOf):
        return [one for part in objects.parts for one in _listed(part)]
    return [] if objects is None else [objects]


def _is_chosen(objects: Filter) -> bool:
    return has(objects, Pick, Noted, Target, This, User, Named, DeckEnd)


def _acts(reading: Effect) -> list[Expression]:
    """Return the instructions and the gains. A ban on "a Ninja with a coin" is on any."""
    acts = [node for node in walk(reading) if isinstance(node, Instruction | Modification)]
    return [act for act in acts if not any(change.what == "mark" for change in getattr(act, "changes", ()))]


def _is_several(objects: Filter) -> bool:
    """Say whether some words stand for whatever fits them, of which there may well be two."""
    parts = objects.parts if isinstance(objects, AllOf) else ()
    if any(isinstance(part, Noted | Target | This | User | Named | DeckEnd) for part in parts):
        return False
    one_head = Tagged(PLACE_HEAD) in parts and has(objects, TeamOf, Belonging, Fought)
    return not one_head and any(isinstance(part, Tagged) and part.tag.startswith(_KINDS) for part in parts)
