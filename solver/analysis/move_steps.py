"""Make any move in small steps, so that a billion moves need only a few options at a time. No step is a dead end."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from msgspec import Struct

from ...model.position import Position
from ..contract.execution import Options
from ..legality.space import PlaySpace, blocks_of
from ..space.subsets import Subsets
from .builder import Chosen, Declaration, begin, head_choices
from .symmetry import Symmetry

ANSWER = "answer"  # the step at which a resolution's question is answered
Rank = Callable[[str], int]


class SubAction(NamedTuple):
    """One small step. Its kind is "object", "word", "option" (an index in a list), a kind of number, or "sign"."""

    kind: str
    value: Any


SIGNS = PASSING, DONE, YES, NO = tuple(SubAction("sign", name) for name in ("pass", "done", "yes", "no"))
_NUMBERED_STEPS = {"ability": "ability", "modes": "mode", "alternative": "alternative"}
_OBJECT_STEPS = ("source", "user", "replaces", "targets")


class CompleteMove(NamedTuple):
    move: Any


class PartialMove(NamedTuple):
    """A move that is partly made. `picks` maps each step that `after` takes to what it stands for."""

    step: str
    subject: int | str | None
    chosen: tuple[Chosen, ...]
    picks: Mapping[SubAction, Any]
    after: Callable[[SubAction], "PartialMove | CompleteMove"]


class PlaySteps(Struct, frozen=True):
    """The move is a play or, to pass, the one item of `passes`."""

    position: Position
    space: PlaySpace
    passes: tuple[Any, ...]
    words: Collection[str]

    def needs(self) -> Iterator[SubAction]:
        """Yield every object that a move names, and the largest numbers."""
        blocks = blocks_of(self.space)
        for head in {block.head: None for block in blocks}:
            yield from (
                self._sub_action(step, value, head.source) for step, value in head_choices(head) if value is not None
            )
        yield SubAction("number", max((block.total for block in blocks if block.divided is not None), default=0))
        yield from (SubAction("object", id) for id in sorted(self.space.targets))

    def first(self, rank: Rank) -> PartialMove:
        root = self._partial_move(begin(self.position, self.space, Symmetry(), rank))
        picks = {**dict(zip((PASSING,), self.passes, strict=False)), **root.picks}
        return root._replace(
            picks=picks,
            after=lambda sub_action: (
                CompleteMove(picks[sub_action]) if sub_action == PASSING else root.after(sub_action)
            ),
        )

    def _partial_move(self, declaration: Declaration) -> PartialMove:
        def after(sub_action: SubAction) -> PartialMove | CompleteMove:
            following = declaration.choose(picks[sub_action])
            return self._partial_move(following) if following.play is None else CompleteMove(following.play)

        step, chosen = declaration.step or "", declaration.chosen
        values = [option.value for option in declaration.options]
        keys = _numbered(self._sub_action(step, value, chosen[0].value if chosen else "") for value in values)
        picks = dict(zip(keys, values, strict=True))
        return PartialMove(step, declaration.subject, chosen, picks, after)

    def _sub_action(self, step: str, value: Any, source: str) -> SubAction:
        if value is None:
            return DONE
        if step in _OBJECT_STEPS:
            return SubAction("object", value)
        if step == "face":
            card = self.position.pieces[self.position.roster.index[source]].card
            names = [face.name for face in card.faces] if card else []
            return SubAction("face", names.index(value) + 1) if value in names else SubAction("option", 0)
        if isinstance(value, int):
            return SubAction(_NUMBERED_STEPS.get(step, "number"), value)
        return SubAction("word", value) if value in self.words else SubAction("option", 0)


def _numbered(picks: Iterable[SubAction]) -> Iterator[SubAction]:
    """Number in turn the values that have no sub-action of their own."""
    numbers = count()
    return (SubAction("option", next(numbers)) if sub_action.kind == "option" else sub_action for sub_action in picks)


class SubsetSteps(Struct, frozen=True):
    """The answer is a tuple of different ids that has one of some sizes. Unless `ordered`, its order means nothing."""

    ids: tuple[str, ...]
    sizes: tuple[int, ...]
    ordered: bool = False

    def needs(self) -> Iterator[SubAction]:
        return (SubAction("object", id) for id in self.ids)

    def first(self, rank: Rank) -> PartialMove:
        return self._partial_move((), sorted(self.ids, key=rank))

    def _partial_move(self, held: tuple[str, ...], left: Sequence[str]) -> PartialMove:
        def after(sub_action: SubAction) -> PartialMove | CompleteMove:
            if sub_action == DONE:
                return CompleteMove(held if self.ordered else tuple(sorted(held)))
            place = left.index(sub_action.value)
            return _unforced(
                self._partial_move((*held, sub_action.value), [*left[: place * self.ordered], *left[place + 1 :]])
            )

        wanted = min((size - len(held) for size in self.sizes if size > len(held)), default=len(left) + 1)
        possible = left if self.ordered and wanted <= len(left) else left[: max(len(left) - wanted + 1, 0)]
        picks: dict[SubAction, str | None] = {SubAction("object", id): id for id in possible}
        if len(held) in self.sizes:
            picks[DONE] = None
        return PartialMove(ANSWER, None, tuple(Chosen(ANSWER, None, id) for id in held), picks, after)


class ListSteps(Struct, frozen=True):
    """The answer is one of a few, each encoded as sub-actions. No encoding begins another."""

    answers: Mapping[tuple[SubAction, ...], Any]

    def needs(self) -> Iterator[SubAction]:
        return (sub_action for encoding in self.answers for sub_action in encoding)

    def first(self, rank: Rank) -> PartialMove:
        return self._partial_move(self.answers, ())

    def _partial_move(self, answers: Mapping[tuple[SubAction, ...], Any], begun: tuple[SubAction, ...]) -> PartialMove:
        depth = len(begun)

        def after(sub_action: SubAction) -> PartialMove | CompleteMove:
            left = {encoding: answer for encoding, answer in answers.items() if encoding[depth] == sub_action}
            return (
                CompleteMove(*left.values())
                if len(left) == 1
                else _unforced(self._partial_move(left, (*begun, sub_action)))
            )

        picks = {key[depth]: answer if len(key) == 1 else key[depth].value for key, answer in answers.items()}
        return PartialMove(
            ANSWER, None, tuple(Chosen(ANSWER, None, sub_action.value) for sub_action in begun), picks, after
        )


def _unforced(move: PartialMove) -> PartialMove | CompleteMove:
    return move.after(*move.picks) if len(move.picks) == 1 else move


MoveSteps = PlaySteps | SubsetSteps | ListSteps


def answer_steps(position: Position, options: Options, words: Collection[str]) -> MoveSteps:
    """Break up the answers to a resolution's question. Each of the `words` has a sub-action of its own."""
    if isinstance(options, PlaySpace):
        return PlaySteps(position, options, (), words)
    if isinstance(options, Subsets):
        return SubsetSteps(options.ids, options.sizes)
    listed = list(options)
    texts = [part for option in listed for part in _parts(option) if isinstance(part, str)]
    are_ids = all(text in position.roster.index for text in texts) and not all(text in words for text in texts)
    return ListSteps({_encoding(option, index, are_ids, words): option for index, option in enumerate(listed)})


def _parts(option: Any) -> Sequence[Any]:
    return option if type(option) is tuple else (option,)


def _encoding(option: Any, index: int, are_ids: bool, words: Collection[str]) -> tuple[SubAction, ...]:
    if option is None:
        return (DONE,)
    if isinstance(option, bool):
        return (YES if option else NO,)
    if isinstance(option, int):
        return (SubAction("number", option),)
    if are_ids and all(isinstance(part, str) for part in _parts(option)):
        return (*[SubAction("object", id) for id in _parts(option)], *[DONE] * (type(option) is tuple))
    return (SubAction("word", option) if isinstance(option, str) and option in words else SubAction("option", index),)
