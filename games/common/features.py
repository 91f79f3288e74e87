"""An object as numbers between -1 and 1, for policies that should carry over to cards which they have not seen."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping

from ...model.abilities import Slot
from ...model.board import Characteristics
from ...model.expressions import Expression, walk
from ...model.filters import Tagged


def squashed(number: float, scale: float = 4) -> float:
    """Return a number between -1 and 1, which is one half at `scale`."""
    return number / (abs(number) + scale)


class Features(ABC):
    """Trained agents rely on the order of `status`, `effects`, `targets` and `details`, so add only at the end."""

    status: tuple[str, ...]  # of the observer's features
    scales: Mapping[str, float]  # for the numbers among those that are not of the usual size
    effects: Mapping[str, tuple[type, ...]]  # the families of parsed node that text can hold
    targets: tuple[str, ...]  # the tags that a target can be asked to have
    details: tuple[str, ...]  # whatever `detail` yields
    steps: tuple[str, ...]  # of the game's own moves, such as "attackers"
    questions: tuple[str, ...]  # the commonest kinds of choice

    @abstractmethod
    def text_of(self, characteristics: Characteristics) -> tuple[Expression, ...]:
        """Return an object's parsed abilities."""

    @abstractmethod
    def detail(self, node: Expression) -> Iterable[tuple[str, float]]:
        """Yield some of the `details` of one parsed node, such as how much damage it deals."""

    @abstractmethod
    def worth(self, characteristics: Characteristics) -> float:
        """Return what the game's rules of thumb make of an object, going by its text alone."""

    @property
    def text_names(self) -> tuple[str, ...]:
        return (*[f"does:{name}" for name in self.effects], *[f"targets:{tag}" for tag in self.targets], *self.details)

    def of_text(self, text: object) -> Iterator[tuple[str, float]]:
        """Yield those of the `text_names` that some parsed text has. A name may come twice."""
        for node in walk(text):
            yield from ((f"does:{name}", 1.0) for name, kinds in self.effects.items() if isinstance(node, kinds))
            if isinstance(node, Slot):
                tags = {each.tag for each in walk(node.filter) if isinstance(each, Tagged)}
                yield from ((f"targets:{tag}", 1.0) for tag in self.targets if tag in tags)
            yield from self.detail(node)
