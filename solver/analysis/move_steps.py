"""Make any move in small steps, so that a billion moves need only a few options at a time. No step is a dead end."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from msgspec import Struct

from ...model.position import Position
from ..contract.execution import Options
from ..legality.space import PlaySpace, blocks_of
from ..space.subsets import Subsets
from .builder import Chosen, Declaration, begin, spelt
from .symmetry import Twins

ANSWER = "answer"  # the step at which a resolution's question is answered
Rank = Callable[[str], int]


class Pick(NamedTuple):
    """One small step. Its kind is "object", "word", "option" (an index in a list), a kind of number, or "sign"."""

    kind: str
    value: Any


SIGNS = PASSING, DONE, YES, NO = tuple(Pick("sign", name) for name in ("pass", "done", "yes", "no"))
_NUMBERED_STEPS = {"ability": "ability", "modes": "mode", "alternative": "alternative"}
_OBJECT_STEPS = ("source", "user", "replaces", "targets")


class Whole(NamedTuple):
    move: Any


class Stage(NamedTuple):
    """A move that is partly made. `picks` maps each step that `after` takes to what it stands for."""

    step: str
    subject: int | str | None
    chosen: tuple[Chosen, ...]
    picks: Mapping[Pick, Any]
    after: Callable[[Pick], "Stage | Whole"]


class AmongPlays(Struct, frozen=True):
    """The move is a play or, to pass, the one item of `passes`."""

    position: Position
    space: PlaySpace
    passes: tuple[Any, ...]
    words: Collection[str]

    def needs(self) -> Iterator[Pick]:
        """Yield every object that a move names, and the largest numbers."""
        blocks = blocks_of(self.space)
        for head in {block.head: None for block in blocks}:
            yield from (self._pick(step, value, head.source) for step, value in spelt(head) if value is not None)
        yield Pick("number", max((block.total for block in blocks if block.divided is not None), default=0))
        yield from (Pick("object", id) for id in sorted(self.space.targets))

    def first(self, rank: Rank) -> Stage:
        root = self._stage(begin(self.position, self.space, Twins(), rank))
        picks = {**dict(zip((PASSING,), self.passes, strict=False)), **root.picks}
        return root._replace(
            picks=picks, after=lambda pick: Whole(picks[pick]) if pick == PASSING else root.after(pick)
        )

    def _stage(self, declaration: Declaration) -> Stage:
        def after(pick: Pick) -> Stage | Whole:
            following = declaration.choose(picks[pick])
            return self._stage(following) if following.play is None else Whole(following.play)

        step, chosen = declaration.step or "", declaration.chosen
        values = [option.value for option in declaration.options]
        keys = _numbered(self._pick(step, value, chosen[0].value if chosen else "") for value in values)
        picks = dict(zip(keys, values, strict=True))
        return Stage(step, declaration.subject, chosen, picks, after)

    def _pick(self, step: str, value: Any, source: str) -> Pick:
        if value is None:
            return DONE
        if step in _OBJECT_STEPS:
            return Pick("object", value)
        if step == "face":
            card = self.position.pieces[self.position.roster.index[source]].card
            names = [face.name for face in card.faces] if card else []
            return Pick("face", names.index(value) + 1) if value in names else Pick("option", 0)
        if isinstance(value, int):
            return Pick(_NUMBERED_STEPS.get(step, "number"), value)
        return Pick("word", value) if value in self.words else Pick("option", 0)


def _numbered(picks: Iterable[Pick]) -> Iterator[Pick]:
    """Number in turn the values that have no pick of their own."""
    numbers = count()
    return (Pick("option", next(numbers)) if pick.kind == "option" else pick for pick in picks)


class AmongSets(Struct, frozen=True):
    """The answer is a tuple of different ids that has one of some sizes. Unless `ordered`, its order means nothing."""

    ids: tuple[str, ...]
    sizes: tuple[int, ...]
    ordered: bool = False

    def needs(self) -> Iterator[Pick]:
        return (Pick("object", id) for id in self.ids)

    def first(self, rank: Rank) -> Stage:
        return self._stage((), sorted(self.ids, key=rank))

    def _stage(self, held: tuple[str, ...], left: Sequence[str]) -> Stage:
        def after(pick: Pick) -> Stage | Whole:
            if pick == DONE:
                return Whole(held if self.ordered else tuple(sorted(held)))
            place = left.index(pick.value)
            return _unforced(self._stage((*held, pick.value), [*left[: place * self.ordered], *left[place + 1 :]]))

        wanted = min((size - len(held) for size in self.sizes if size > len(held)), default=len(left) + 1)
        possible = left if self.ordered and wanted <= len(left) else left[: max(len(left) - wanted + 1, 0)]
        picks: dict[Pick, str | None] = {Pick("object", id): id for id in possible}
        if len(held) in self.sizes:
            picks[DONE] = None
        return Stage(ANSWER, None, tuple(Chosen(ANSWER, None, id) for id in held), picks, after)


class AmongListed(Struct, frozen=True):
    """The answer is one of a few, each spelt as picks. No spelling begins another."""

    answers: Mapping[tuple[Pick, ...], Any]

    def needs(self) -> Iterator[Pick]:
        return (pick for spelling in self.answers for pick in spelling)

    def first(self, rank: Rank) -> Stage:
        return self._stage(self.answers, ())

    def _stage(self, answers: Mapping[tuple[Pick, ...], Any], begun: tuple[Pick, ...]) -> Stage:
        depth = len(begun)

        def after(pick: Pick) -> Stage | Whole:
            left = {spelling: answer for spelling, answer in answers.items() if spelling[depth] == pick}
            return Whole(*left.values()) if len(left) == 1 else _unforced(self._stage(left, (*begun, pick)))

        picks = {key[depth]: answer if len(key) == 1 else key[depth].value for key, answer in answers.items()}
        return Stage(ANSWER, None, tuple(Chosen(ANSWER, None, pick.value) for pick in begun), picks, after)


def _unforced(stage: Stage) -> Stage | Whole:
    return stage.after(*stage.picks) if len(stage.picks) == 1 else stage


Answering = AmongPlays | AmongSets | AmongListed


def answering(position: Position, options: Options, words: Collection[str]) -> Answering:
    """Break up the answers to a resolution's question. Each of the `words` has a pick of its own."""
    if isinstance(options, PlaySpace):
        return AmongPlays(position, options, (), words)
    if isinstance(options, Subsets):
        return AmongSets(options.ids, options.sizes)
    listed = list(options)
    texts = [part for option in listed for part in _parts(option) if isinstance(part, str)]
    are_ids = all(text in position.roster.index for text in texts) and not all(text in words for text in texts)
    return AmongListed({_spelling(option, index, are_ids, words): option for index, option in enumerate(listed)})


def _parts(option: Any) -> Sequence[Any]:
    return option if type(option) is tuple else (option,)


def _spelling(option: Any, index: int, are_ids: bool, words: Collection[str]) -> tuple[Pick, ...]:
    if option is None:
        return (DONE,)
    if isinstance(option, bool):
        return (YES if option else NO,)
    if isinstance(option, int):
        return (Pick("number", option),)
    if are_ids and all(isinstance(part, str) for part in _parts(option)):
        return (*[Pick("object", id) for id in _parts(option)], *[DONE] * (type(option) is tuple))
    return (Pick("word", option) if isinstance(option, str) and option in words else Pick("option", index),)
