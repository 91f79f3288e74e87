"""Read a whole card: sort its blocks into keywords, Requirements, targets, its own effect and its abilities."""

import re

from msgspec.structs import replace

from ....model.abilities import Slot
from ....model.amounts import ZERO, Count
from ....model.cards import Card
from ....model.conditions import Compare, Conjunction
from ....model.costs import CostPart
from ....model.effects import Effect, UnreadEffect
from ....model.expressions import walk
from ....model.filters import ANYTHING, AnyOf, Filter, Not, Tagged, all_of
from ....model.pool import MISSING_TEXT
from ....model.records import EMPTY
from ..effects.cards import Attach, Move
from ..effects.choosing import CHOICES, Pick, PickTeam
from ..effects.flow import If
from ..effects.ninjas import PlaceCoins
from ..effects.players import NAMED_WORDS, Name
from ..language.abilities import Ability, Activated, Alternative, Spell, Static
from ..language.compiled import Reading
from ..language.costs import ActionCost, Entrance, HandCost
from ..language.faces import Printed, printed
from ..language.facts import Is
from ..language.filters import IN_PLAY, ON_CHAIN, USER, YOURS, Called, TeamOf
from ..language.tags import TEXT_NONE, TRAIT_DESPERATION, TRAIT_NON_UNIQUE, TRAIT_PERMANENT
from ..language.vocabulary import DURATION_COIN, EVERYWHERE, FOR_GOOD, LABELS, canonical
from .abilities import LEAVES_IF, TAGGED, paragraphs, read_abilities, read_paragraph
from .agreement import each_listed, one_team, takes_and_for_or
from .binding.antecedents import Scope
from .binding.binder import Binder
from .binding.placeholders import (
    AboutCost,
    Continuous,
    Delayed,
    Hole,
    Letter,
    NewTarget,
    SameTeam,
    UnreadableError,
    anywhere,
    has,
    replaced,
    settled,
)
from .composing import Composer
from .doubts import with_doubts
from .finishing import coupled, refuse_placeholders
from .keywords import DESPERATE_USES, KEYWORD_ABILITIES
from .normalize import NAMES_A_DURATION, Sentence, while_in_play
from .parsing import parse, parse_requirements
from .phrases.instructions.costs import cost_of
from .phrases.templates import lasting
from .phrases.things.nouns import ONE_PLAYER
from .phrases.things.qualities import target_line_tag
from .phrases.things.references import slot_for
from .quotations import with_given_text
from .sentences import parse_block, parse_effect, parse_retold
from .statics import split_off_statics, unread_statics
from .tokens import cleaned
from .unread import unread_about_playing, unread_continuous

_LABEL = re.compile(r"(requirements?|targets?|effects?|sacrifice)\s*:\s*(.*)", re.IGNORECASE)
_BONUS = re.compile(r"(expert|combination)\s*[\[(](.*?)[\])]\s*:\s*(.*)", re.IGNORECASE)
_KEYWORD = re.compile(rf"({'|'.join(KEYWORD_ABILITIES)})\b(?: *\(([\dX+ ]{{1,7}})\))?[ ,./|]*", re.IGNORECASE)
# A closing sentence about playing the card itself is no part of the trigger or the last mode before it.
_OWN_BLOCK = re.compile(
    r"(?<=\.) (?=(?:This Ninja can only be (?:put in play|deployed)|If the user [^,.]*, this Jutsu (?:card )?cannot"
    r"|(?:While [^,.]*, t|T)his (?:Jutsu|Mission) (?:card )?can(?:not| only)? be (?:played|used))"
    r"(?:[^.\"]|\"[^\"]*\")*\.?$)"
)
_NON_UNIQUE = re.compile(
    r"(?:Valid: )?This (?:Ninja|Client|card)(?: card)? can be (?:put in(?:to)? play|deployed)"
    r"(?: or moved into a Village or Battlefield)?,? even if "
    r"(?:(?:you|that player) (?:already )?ha(?:ve|s)|there (?:is|are)(?: already)?) (?:an?|another|(?:1|one) "
    r"or more)(?: other)? "
    r"(?:in-play )?(?:Ninja|Client|card)(?:s|\(s\))? with the same name(?: already)?(?: in play)?\.?"
)
_CONTINUATION = re.compile(r"\(?\d\d? ?\+? ?\)\s|[A-Z][a-z]+\)\s|(?:Even|Odd|Earth|Fire|Lightning|Water|Wind):")
_BULLET = re.compile(r"^[•·・*-] ?(?=[A-Z])")
_ADDENDUM = re.compile(
    r"(?:Val\w+: )?((?:This effect|Any of the above|Additionally|In addition|In that case|Then,|Otherwise).*)"
)
_ELSEWHERE = re.compile(
    r"[^.]*\bthis (?:\w+ )?(?:card|jutsu|mission) is (?:in your|discarded|played,|negated|charged|moved)", re.I
)
_ON_RESOLVING = re.compile(
    r"When this (?:\w+ )?\w+(?:'s effect is (?:applied|resolved)| is attached), (.*)|(If you attach .*)"
)
_SELECTED_EARLIER = re.compile(r"^((?:Your opponent s|S)elects? [^.]*\. (?:Each time|When|Whenever) )that Ninja")
_THIS_NINJA = re.compile(r'(«[^»]*»|"[^"]*")|\b[Tt]his [Nn](?:inja|[aijn]{3,5})\b')  # or a misprint
_NINJA_MEANT = {"jutsu": "the user", "mission": "that Ninja"}
_BECOMES_A_NINJA = re.compile(r"\bthis (?:\w+ )?card\b[^.]*\b(?:as an?|becomes an?) ", re.IGNORECASE)
_RECURRING = re.compile(
    r"(?![^.]*\b(?:this turn|next)\b)[^.]* (?:at the \w+ of (?:each|every|your|their|the turn \w)|(?:each|every) "
    r"time|when)"
)
_COIN_RULE = re.compile(
    r"(?:(?:When |Each time )?(?:[Aa]|[Aa]ny) Ninja|Ninjas) with [^,]*\bcoin(?!.*\b(?:this|the|that|next) turn)"
)
_INSTRUCTION = re.compile(
    r"(?:attach|designate|draw|discard|move|place|put|search|select|choose|name|look|reveal|remove|return|give|heal|"
    r"injure|flip|shuffle|negate)\b",
    re.I,
)


def compile_card(card: Card) -> Reading:
    face = printed(card)
    reader = _Reader(card, face)
    spell = with_given_text(reader.spell())
    abilities = with_given_text(tuple(reader.abilities))
    if has((spell, abilities), *NAMED_WORDS) and not has((spell, abilities), Name):
        # "That symbol" then means something other than one that a player named.
        spell = replace(spell, unread=spell.unread or spell.text) if has(spell, *NAMED_WORDS) else spell
        abilities = tuple(
            part
            for one in abilities
            for part in (unread_statics(one.text, Scope(face.kind)) if has(one, *NAMED_WORDS) else [one])
        )
    abilities = with_doubts(spell, abilities, Scope(face.kind, kept=True), stays=TRAIT_PERMANENT in reader.tags)
    return Reading.of(face, spell, abilities, reader.tags, reader.coins, bool(reader.lines["sacrifice"]))


def _blocks(text: str) -> list[str]:
    """Return the printed blocks, with the lines that only continue one joined to it."""
    blocks: list[str] = []
    bullets = 0
    for printed_line in filter(None, map(str.strip, text.splitlines())):
        bullets = bullets + 1 if _BULLET.match(printed_line) else 0
        line = _BULLET.sub(f"{bullets}) ", printed_line)
        if blocks and (blocks[-1].endswith(":") or _CONTINUATION.match(line)):
            blocks[-1] += f" {line}"
        elif blocks and (addendum := _ADDENDUM.fullmatch(line)):
            blocks[-1] = f"{blocks[-1].removesuffix('.')}. {addendum[1]}"
        elif blocks and line[0] == blocks[-1][-1] == '"' and "following" in blocks[-1]:
            blocks[-1] = f"{blocks[-1][:-1]} {line[1:]}"
        else:
            blocks.append(line)
    parts = (cleaned(part) for block in blocks for part in _OWN_BLOCK.split(block))
    return [part for block in parts for part in _OWN_BLOCK.split(block) if part.strip(". ")]


class _Reader:
    def __init__(self, card: Card, face: Printed) -> None:
        self.face = face
        self.text = card.faces[0].text
        self.tags: set[str] = set()
        self.coins = EMPTY
        self.abilities: list[Ability] = []
        self.unread: list[str] = []
        self.lines: dict[str, list[str]] = {"requirement": [], "target": [], "sacrifice": []}
        self.body: list[str] = []
        self.unread += [
            f"its {key}" for key in ("entranceCost", "handCost") if isinstance(card.faces[0].fields.get(key), str)
        ]
        blocks = _blocks(self.text)
        if blocks and (title := re.fullmatch(r"\[([^]]*)\]", blocks[0])) and not TAGGED.match(blocks[0]):
            self.tags.add(f"title:{canonical(title[1])}")
            del blocks[0]
            if not blocks:
                # A title with nothing under it means that the file has lost the text.
                blocks = [MISSING_TEXT]
        if not blocks:
            self.tags.add(TEXT_NONE)
        for block in blocks:
            self._sort(block)

    def _sort(self, block: str) -> None:
        self.tags |= {f"label:{word}" for word in LABELS if re.match(rf"{word} ?[:[(]", block, re.IGNORECASE)}
        label = _LABEL.fullmatch(block)
        if label and (name := label[1].lower().removesuffix("s")) in self.lines:
            self.lines[name].append(label[2].rstrip(". "))
        elif _NON_UNIQUE.fullmatch(block):
            self.tags.add(TRAIT_NON_UNIQUE)
        elif re.fullmatch(
            r"(?:[A-Z][a-z]+(?: ?\| ?[A-Z][a-z]+){0,4})?", strange := _KEYWORD.sub("", block).strip(" |")
        ):
            # A keyword that is not known may change how its card is played, and what it is.
            continuous_effects = unread_continuous(strange, own=True) if strange else []
            self.abilities += [
                Static(text=strange, continuous=continuous, zones=EVERYWHERE, valid=True)
                for continuous in continuous_effects
            ]
            for word, count in _KEYWORD.findall(block):
                self.tags.add(f"trait:{word.lower()}")
                self.abilities += KEYWORD_ABILITIES[word.lower()]
                if count.isdecimal():
                    self.tags.add(f"trait:{word.lower()} (x)")
                    self.coins = self.coins.merged({DURATION_COIN: int(count)})
                elif count:
                    self.body.append(f"Place {count} coins")
        else:
            self.body.append(block)

    def spell(self) -> Spell:
        """Read the card, gathering its abilities, and return what playing it takes and does."""
        face = self.face
        totals = [price.total(1) for price in face.prices]
        higher = totals.index(max(totals)) if len(set(totals)) > 1 else None
        scope = Scope(face.kind, self._targets(), higher=higher)
        steps = [step for block in self.body for step in self._steps(block, scope)]
        costs = [Alternative((price,)) for price in face.prices] or [
            Alternative((Entrance(), HandCost(), *self._sacrifices()))
        ]
        composer = Composer(scope, costs)
        script = composer.script(steps)
        if has(script, UnreadEffect) and (told := parse_retold(". ".join(line for line, _ in steps))):
            again = Composer(scope, costs)
            if not has(retried := again.script([(self.text, told)]), UnreadEffect):
                composer, script = again, retried
        if TRAIT_DESPERATION in self.tags:
            self.abilities = [
                replace(a, uses=DESPERATE_USES) if isinstance(a, Activated) and a.uses else a for a in self.abilities
            ]
        requirements, wanted = self._requirements()
        if face.kind in ("jutsu", "mission") and not steps and not self.abilities and self.text != MISSING_TEXT:
            self.unread.append(MISSING_TEXT)
        own_text = face.kind in ("jutsu", "mission")
        spell = Spell(
            text=self.text
            if own_text
            else ". ".join([*(f"Sacrifice: {line}" for line in self.lines["sacrifice"]), *(text for text, _ in steps)]),
            script=script,
            costs=tuple(composer.costs),
            requirements=requirements,
            requirements_text=wanted,
            unread="; ".join(self.unread + composer.unread + [MISSING_TEXT] * (self.text == MISSING_TEXT)),
        )
        return composer.limited(spell)

    def _bound(self, objects: Filter | None, text: str, scope: Scope) -> Filter | None:
        try:
            if objects is not None:
                bound = Binder(scope).bind(objects)
                refuse_placeholders(replaced(replaced(bound, Letter, lambda _: ZERO), SameTeam, lambda _: ANYTHING))
                return bound
        except UnreadableError:
            pass
        self.unread.append(text)
        return None

    def _requirements(self) -> tuple[Filter | None, str]:
        text = " + ".join(self.lines["requirement"])
        if not text:
            return None, ""
        found = parse_requirements(text) or parse_requirements(text.replace('"', ""))
        unclear = found is not None and takes_and_for_or(text, Pick(found))  # a user with both, or two users
        requirements = self._bound(None if unclear else found, f"Requirements: {text}", Scope("jutsu"))
        if self.face.kind != "jutsu" or has(requirements, Letter, SameTeam) or TeamOf(USER, True) in walk(requirements):
            self.unread.append(f"Requirements: {text}")
            return None, text
        self.tags.add("label:requirements")
        for node in walk(requirements):
            if isinstance(node, Called) or (isinstance(node, Tagged) and node.tag.startswith("attribute:")):
                self.tags.add(f"requires:{node.word if isinstance(node, Called) else node.tag.partition(':')[2]}")
        return requirements, text

    def _targets(self) -> tuple[Slot, ...]:
        slots: list[Slot] = []
        phrases = [
            part.strip(" ,.") for line in self.lines["target"] for part in re.split(r"(?<![Tt]arget )\(\d\)", line)
        ]
        for phrase in filter(None, phrases):
            phrase = one_team(phrase)
            single = not re.search(
                r"\b(?:every|all|each|ninjas|cards|jutsus|missions|rewards|chakras|clients|team)\b|\(s\)",
                phrase,
                re.IGNORECASE,
            )
            found = parse(
                "target_line", re.sub(r"\b[Tt]his Ninja\b", "the user", phrase) if self.face.kind == "jutsu" else phrase
            )
            parts = [found and found.part]
            if found and isinstance(found.part, AnyOf) and has(found, Pick):
                parts = list(found.part.parts)
            elif found and single and not has(found, Pick) and takes_and_for_or(phrase, Pick(found.part)):
                parts = each_listed(found.part)
            for part in parts:
                on_chain = any(
                    re.search(r"\b(?:negate|copy)\b(?!.*effect text)", block, re.IGNORECASE) for block in self.body
                )
                part = part and settled(part, {"mission": ON_CHAIN if on_chain else None, "card": IN_PLAY}.get)
                objects = self._bound(part, f"Target: {phrase}", Scope(self.face.kind, tuple(slots)))
                if objects is None:
                    return ()
                slot = slot_for(Pick(objects) if single and not has(objects, Pick, PickTeam) else objects, phrase)
                if (
                    has(slot, Hole, *CHOICES)
                    or takes_and_for_or(phrase, slot)
                    or phrase.lower().count("up to") > 1
                    or (slot.every and ONE_PLAYER in walk(slot))
                ):
                    self.unread.append(f"Target: {phrase}")
                    return ()
                slots.append(coupled(slot))
        self.tags |= {target_line_tag(line) for line in self.lines["target"]}
        return tuple(slots)

    def _sacrifices(self) -> list[CostPart]:
        action_costs: list[CostPart] = []
        # Names in a list with no "or" are all needed.
        lines = [
            line if re.search(r"\bor\b|^\d", line) else re.sub(",? and |,", "&", line)
            for line in self.lines["sacrifice"]
        ]
        for phrase in (part.strip() for line in lines for part in line.split("&")):
            if re.search(r"\bcoins?$", phrase) and (coins := parse("cost", f"remove {phrase}")):
                action_costs += cost_of(coins)
                continue
            found = parse("objects", phrase)
            wanted = found.part if found and isinstance(found.part, Pick) else parse_requirements(phrase)
            if wanted is None:
                self.unread.append(f"Sacrifice: {phrase}")
                continue
            pick = wanted if isinstance(wanted, Pick) else Pick(wanted)
            among = all_of(IN_PLAY, YOURS, anywhere(pick.among))
            action_costs.append(ActionCost(Move(replace(pick, among=among), "discard"), f"Sacrifice: {phrase}"))
        return action_costs

    def _steps(self, block: str, scope: Scope) -> list[Sentence]:
        """Return the sentences of a block that belong to playing the card, and keep the rest as abilities."""
        in_play = replace(scope, kept=True)
        if self.face.kind in ("ninja", "client"):
            steps = parse_block(block.removeprefix("Valid: "))
            if all(isinstance(effect, AboutCost) for _, effect in steps):
                return steps
            self.abilities += read_abilities(block, in_play, self.face.x_stats)
            return []
        if not _BECOMES_A_NINJA.search(self.text):
            block = _THIS_NINJA.sub(lambda found: found[1] or _NINJA_MEANT.get(self.face.kind, found[0]), block)
        if bonus := _BONUS.fullmatch(block):
            return [(block, _bonus(bonus[1].lower(), bonus[2], bonus[3]) or UnreadEffect(block))]
        label = _LABEL.fullmatch(block)
        text = label[2] if label else block
        if TRAIT_PERMANENT not in self.tags and not TAGGED.match(text):
            text = re.sub("this effect(?= is on the chain)|This effect(?= cannot be negated)", "this card", text)
        if TRAIT_PERMANENT in self.tags or TAGGED.match(text):
            text = _SELECTED_EARLIER.sub(r"\1the selected Ninja", text)
            return [step for paragraph in paragraphs(text) for step in self._standing(paragraph, in_play)]
        steps = []
        lines = parse_block(text)
        for number, (sentence, effect) in enumerate(lines):
            if _ELSEWHERE.match(sentence) and not split_off_statics(effect, scope, sentence)[1]:
                self.abilities += read_abilities(". ".join(line for line, _ in lines[number:]), in_play)
                break
            if _COIN_RULE.match(sentence) and any(has(earlier, PlaceCoins) for _, earlier in steps):
                effect = _for_as_long_as_the_coin(sentence, effect)
            steps.append((sentence, self._without_statics(sentence, effect, scope, labelled=bool(label))))
            if has(effect, Attach):
                rest = ". ".join(line for line, _ in lines[number + 1 :])
                steps += [step for paragraph in paragraphs(rest) for step in self._standing(paragraph, in_play)]
                break
        return steps

    def _standing(self, paragraph: str, scope: Scope) -> list[Sentence]:
        """Keep a paragraph of a card that stays in play as an ability, unless it is something done at once."""
        if applied := _ON_RESOLVING.fullmatch(paragraph):
            return self._while_it_stays(parse_block(applied[1] or applied[2]))
        at_once = _INSTRUCTION.match(paragraph) and not (_RECURRING.match(paragraph) or LEAVES_IF.match(paragraph))
        steps = parse_block(paragraph)
        first = steps[0][1]
        waits = (
            isinstance(first, Delayed)
            and not first.during
            and not re.search(r"\b(?:turn|[Aa]t the|[Aa]fter)\b", steps[0][0])
        )
        abilities = (
            None if at_once and not waits and not paragraph.startswith("Negate") else read_paragraph(paragraph, scope)
        )
        if abilities is None and (at_once or not has(steps[0][1], UnreadEffect, Continuous, Delayed)):
            return self._while_it_stays(steps)
        self.abilities += abilities or read_abilities(paragraph, scope)
        return []

    def _while_it_stays(self, steps: list[Sentence]) -> list[Sentence]:
        """On a Permanent Mission, a change that names no duration lasts as long as the Mission does."""
        if TRAIT_PERMANENT not in self.tags or any(NAMES_A_DURATION.search(line) for line, _ in steps):
            return steps
        return [(line, while_in_play(effect)) for line, effect in steps]

    def _without_statics(self, sentence: str, effect: Effect, scope: Scope, labelled: bool) -> Effect:
        if isinstance(effect, UnreadEffect):
            continuous_effects = unread_about_playing(sentence) if labelled else unread_continuous(sentence, own=True)
            self.abilities += [
                Static(text=sentence, continuous=continuous, zones=EVERYWHERE)
                for continuous in continuous_effects
                if continuous.facts
            ]
            if not labelled and self.face.kind == "mission":
                # It may be what keeps the card in play, to do there what the rest of it says.
                self.abilities += [
                    Static(text=sentence, continuous=replace(one, text=sentence)) for one in unread_continuous("")
                ]
        rest, statics = split_off_statics(effect, scope, sentence)
        self.abilities += statics
        return rest


def _for_as_long_as_the_coin(sentence: str, effect: Effect) -> Effect:
    """What a coin does outlasts the turn. Only a ban does no more when a second copy of the card states it again."""
    bans = " cannot " in sentence and not re.search(r" (?:and|gets?) ", sentence.partition("coin")[2])
    return (bans and not has(effect, Delayed) and lasting(effect, FOR_GOOD)) or UnreadEffect(sentence)


def _bonus(keyword: str, wanted: str, text: str) -> Effect | None:
    """Read an effect that is added if the user, for Expert, or its teammates, for Combination, fit a description."""
    who = USER if keyword == "expert" else all_of(TeamOf(USER), Not(USER))
    descriptions = [parse_requirements(part) for part in (wanted.split(",") if keyword == "combination" else [wanted])]
    effect = parse_effect(text)
    if None in descriptions:
        return None
    tests = tuple(Is(who, description) for description in descriptions if description)
    test = Conjunction(tests) if tests[1:] else tests[0]

    def only_then(target: NewTarget) -> NewTarget:
        """A bonus never restricts play, so its target is declared only if it applies and there is one."""
        slot = target.slot
        needed = Conjunction((test, Compare(Count(slot.filter), ">=", slot.least)))
        return NewTarget(Slot(slot.filter, ZERO, ZERO, instead=(needed, slot), text=slot.text))

    return If(test, replaced(effect, NewTarget, only_then))
