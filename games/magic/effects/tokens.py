"""Tokens and emblems."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar

from msgspec.structs import replace

from ....model.amounts import ONE, Amount, Number
from ....model.bits import mask_of, members
from ....model.cards import Card, Face
from ....model.context import Context
from ....model.edits import fresh_id
from ....model.errors import NotUnderstoodError
from ....model.expressions import Expression
from ....model.filters import Bound, Filter
from ....model.position import Piece
from ....model.records import EMPTY, Record
from ..events import actions
from ..events.entering import mask_of_arrivals
from ..events.execution import update
from ..language.compiled import read
from ..language.nouns import Mention
from ..language.vocabulary import COLORS
from ..state.abilities.copying import as_lines, copiable, type_line
from ..state.abilities.modifications import Modification
from ..state.objects.board import board_of
from ..state.objects.chosen_words import COLOR_NAMES, with_choices_made
from ..state.schema.keys import ATTACHED_TO, BROUGHT_BY, CREATED, FACE
from ..state.timeline import zones
from .execution import MagicExecution
from .moving import Counters, counter_words, defender, evaluated
from .selections import Selection, pick
from .verbs import Verb

_DEFINES_SIZE = re.compile("power and toughness are each equal|power is equal to .* and its toughness is equal")
_MOST_ASKED_ABOUT = 100  # more attacking tokens than this are sent together


class Design(Expression, frozen=True):
    """What the text says a token is. `words` are its types. With a `back`, it is double-faced."""

    words: tuple[str, ...]
    colors: tuple[str, ...] = ()
    size: tuple[Amount, Amount] | None = None
    texts: tuple[str, ...] = ()
    name: str = ""
    back: "Design | None" = None

    @property
    def is_complete(self) -> bool:
        """A creature needs a size, or an ability that defines one."""
        defined = any(_DEFINES_SIZE.search(text) and "on ~" not in text for text in self.texts)
        return "creature" not in self.words or self.size is not None or defined

    def card(self, run: MagicExecution) -> Card:
        size = self.size and (self.size[0].evaluate(run), self.size[1].evaluate(run))
        words = tuple([with_choices_made(word, run) for word in self.words])
        colors = tuple([COLORS.get(with_choices_made(color, run), color) for color in self.colors])
        return _designed(replace(self, words=words, colors=colors, size=size and (Number(size[0]), Number(size[1]))))

    def face(self) -> Face:
        line = type_line(self.words)
        fields: dict[str, object] = {"colors": tuple(sorted(self.colors, key="WUBRG".index))}
        if "creature" in self.words and not self.size:
            fields |= {"power": "*", "toughness": "*"}
        elif self.size:
            fields |= {"power": str(self.size[0]), "toughness": str(self.size[1])}
        name = self.name or f"{line.partition(' — ')[2]} Token".strip()  # 111.4
        return Face(name, "", line, as_lines(self.texts), Record(fields))

    def __str__(self) -> str:
        size = f"{self.size[0]}/{self.size[1]}" if self.size else ""
        abilities = " and ".join(f'"{text}"' for text in self.texts)
        parts = (
            self.name,
            size,
            " and ".join(COLOR_NAMES.get(color, color) for color in self.colors),
            *self.words,
            abilities and f"with {abilities}",
        )
        return " ".join(filter(None, parts))


@lru_cache(maxsize=512)
def _designed(design: Design) -> Card:
    if design.back is None:
        return _token_of(design.face())
    faces = (design.face(), design.back.face())
    return Card("magic", " // ".join(face.name for face in faces), faces, "transform", inline=True)


@lru_cache(maxsize=512)
def _token_of(face: Face) -> Card:
    return Card("magic", face.name, (face,), "token", inline=True)


class TokenMaking(Verb, frozen=True, kw_only=True):
    participle: ClassVar[str] = "created"
    amount: Amount = ONE
    tapped: bool = False
    attacking: bool = False
    counters: Counters = ()
    attached_to: Filter | None = None
    defender: Filter | None = None  # what they may be attacking

    def cards(self, run: MagicExecution) -> list[tuple[Card, int]]:
        """Return what each kind of token is, and which of its faces shows."""
        raise NotImplementedError

    def perform(self, run: MagicExecution) -> None:
        states = [EMPTY]
        if self.attached_to is not None:
            hosts = run.position.roster.names(pick(run, self.attached_to, run.zone("battlefield"), "attach"))
            states = [EMPTY.merged({ATTACHED_TO: host}) for host in hosts]
        count, counters, made = self.amount.evaluate(run), evaluated(run, self.counters), 0
        with run.entering_together():
            for card, face in self.cards(run):
                for keys in states:
                    keys = keys.merged({FACE: face and card.faces[face].name})
                    for attack, number in self._attacks(run, count).items():
                        made |= actions.create_tokens(
                            run,
                            card,
                            run.actor,
                            number,
                            tapped=self.tapped,
                            counters=counters,
                            state=keys.merged(attack),
                        )
        # One instruction may make several kinds of token, and "they" are then all of them.
        run.bound["made"] = made | (run.bound.get("made", 0) & mask_of_arrivals(run.arrivals or ()))
        run.record("created", made)
        if made and run.source >= 0 and (run.zone("battlefield") & ~run.stale) >> run.source & 1:
            _link_to_their_maker(run, made)

    def _attacks(self, run: MagicExecution, count: int) -> Mapping[Record, int]:
        """Return how many tokens attack whom. Each may have a defender of its own (508.4)."""
        if not self.attacking or count > _MOST_ASKED_ABOUT:
            return {defender(run, self.defender) if self.attacking else EMPTY: count}
        return Counter(defender(run, self.defender) for _ in range(count))

    def _manner(self) -> str:
        host = "" if self.attached_to is None else f", attached to [{self.attached_to}]"
        host += "" if self.defender is None else f" against [{self.defender}]"
        return ", tapped" * self.tapped + ", attacking" * self.attacking + counter_words(self.counters) + host


def _link_to_their_maker(run: MagicExecution, tokens: int) -> None:
    maker = run.position.pieces[run.source]
    if not any("created with" in ability.text for ability in board_of(run).characteristics[run.source].abilities):
        return
    earlier = CreatedWithThis().select(run, run.zone("battlefield"))
    update(run, run.source, {CREATED: run.position.roster.names(earlier | tokens)})
    for index in members(tokens):
        update(run, index, {BROUGHT_BY: maker.id})


class CreatedWithThis(Filter, frozen=True):
    """The maker and the token must each name the other, since either's id may pass to a new object."""

    def select(self, context: Context, within: int) -> int:
        roster = context.board.roster
        listed = members(within & roster.mask(tuple(context.value(CREATED, context.source) or ())))
        return mask_of(index for index in listed if context.value(BROUGHT_BY, index) == roster.ids[context.source])

    def __str__(self) -> str:
        return "created with this card"


class CreateTokens(TokenMaking, frozen=True):
    design: Design

    def cards(self, run: MagicExecution) -> list[tuple[Card, int]]:
        return [(self.design.card(run), 0)]

    def mentions(self) -> tuple[Mention, ...]:
        return (Mention(Bound("made"), ("token", "permanent", *self.design.words), None),)

    def __str__(self) -> str:
        return f"create {self.amount} of the token [{self.design}]{self._manner()}"


class CreateCopies(TokenMaking, frozen=True):
    """Tokens that copy objects, except for some modifications that become part of the copy (707.9)."""

    originals: Filter
    exceptions: tuple[Modification, ...] = ()

    def cards(self, run: MagicExecution) -> list[tuple[Card, int]]:
        roster = run.position.roster
        chosen = isinstance(self.originals, Selection)
        originals = pick(run, self.originals, run.board.everything, "copy") if chosen else self.originals.find(run)
        originals &= ~run.bound.get("parts", 0)  # a merged permanent is copied as the one object that it was
        copies = [copiable(run, roster.index[id], self.exceptions) for id in roster.names(originals)]
        return [
            (_token_of(card.faces[0]) if len(card.faces) == 1 else card, face)
            for card, face in copies
            if not _is_spell_face(card.faces[face])
        ]

    def mentions(self) -> tuple[Mention, ...]:
        return (Mention(Bound("made"), ("token", "copy", "permanent", "creature"), None),)

    def __str__(self) -> str:
        exceptions = "".join(f", except it {each}" for each in self.exceptions)
        return f"create {self.amount} token copies of [{self.originals}]{exceptions}{self._manner()}"


def _is_spell_face(face: Face) -> bool:
    return "Instant" in face.type_line or "Sorcery" in face.type_line  # 111.5


class GetEmblem(Verb, frozen=True):
    texts: tuple[str, ...]

    def perform(self, run: MagicExecution) -> None:
        card = Card(
            "magic", "Emblem", (Face("Emblem", "", "Emblem", as_lines(self.texts), Record(colors=())),), inline=True
        )
        if any("command" not in ability.zones for ability in read(card).faces[0].abilities):
            raise NotUnderstoodError(str(self))
        player = run.position.roster.ids[run.actor]
        run.position = zones.create(
            run.position, Piece(fresh_id(run.position, "emblem"), card, "command", player, player)
        )
        run.report("emblem", "gets an emblem")

    def __str__(self) -> str:
        return "get an emblem with " + " and ".join(f'"{text}"' for text in self.texts)
