"""Effects that choose objects, piles, words and players for later text."""

from ....model.expressions import walk
from ....model.filters import Bound, Filter
from ....solver.running import Listed
from ....solver.subsets import Subsets
from ..text.nouns import Mention
from ..vocabulary import BASIC_LAND_TYPES, CARD_TYPES, COLORS, CREATURE_TYPES, LAND_TYPES
from .cards import Look
from .run import MagicRun
from .selections import POOL, Some
from .verbs import Verb

PILE = Bound("pile")
WORD_CHOICES = {
    "color": tuple(COLORS.values()),
    "creature type": tuple(sorted(CREATURE_TYPES)),
    "basic land type": tuple(BASIC_LAND_TYPES),
    "land type": tuple(sorted(LAND_TYPES)),
    "card type": CARD_TYPES,
}


class Choose(Look, frozen=True):
    """Singles objects out for later text. Those passed over become "the rest"."""

    verb = "choose"
    participle = "chosen"

    def act(self, run: MagicRun, objects: int) -> int:
        run.report("choose", f"chooses {run.labels(objects)}")
        return objects

    def pick(self, run: MagicRun) -> int:
        chosen = super().pick(run)
        if not isinstance(self.objects, Some):
            run.set_aside(chosen)
            return chosen
        if not any(isinstance(node, Bound) and node.name != "that player" for node in walk(self.objects)):
            run.set_aside(self.objects.among.find(run))
        run.bound |= {"intact": 0, "taken": run.bound.get("taken", 0) | chosen}
        return chosen


class Separate(Verb, frozen=True):
    """Divides the cards that are set aside into two piles. An answer is the first pile."""

    def perform(self, run: MagicRun) -> None:
        cards = POOL.find(run)
        sizes = sorted(range(cards.bit_count() + 1), key=lambda size: abs(2 * size - cards.bit_count()))
        first = run.choose(
            run.actor, "piles", "Choose the first pile", Subsets(run.position.roster.names(cards), sizes)
        )
        run.bound["pile"] = run.position.roster.mask(first)

    def __str__(self) -> str:
        return "separate them into two piles"


class ChoosePile(Verb, frozen=True):
    """An answer is the ids in one pile. The other becomes "the rest"."""

    def perform(self, run: MagicRun) -> None:
        roster, first = run.position.roster, PILE.find(run)
        piles = sorted({roster.names(first), roster.names(POOL.find(run) & ~first)}, key=lambda ids: (-len(ids), ids))
        pile = roster.mask(run.choose(run.actor, "pile", "Choose a pile", Listed(piles)))
        run.bound |= {"pile": pile, "taken": pile, "intact": 0}

    def __str__(self) -> str:
        return "choose a pile"


class ChooseWord(Verb, frozen=True):
    """A colour or a type, which later text calls "the chosen" one. `options` narrows the usual range."""

    what: str
    options: tuple[str, ...] = ()

    def perform(self, run: MagicRun) -> None:
        word = run.choose(run.actor, self.what, str(self), Listed(self.options or WORD_CHOICES[self.what]))
        run.bound[f"chosen {self.what}"] = word
        run.report("choose", f"chooses {word}")

    def __str__(self) -> str:
        return f"choose a {self.what}" + (f" among {', '.join(self.options)}" if self.options else "")


class ChoosePlayer(Verb, frozen=True):
    players: Filter

    def perform(self, run: MagicRun) -> None:
        player = run.choose_objects(run.actor, "player", str(self), self.players.find(run), 1, 1)
        run.bound["chosen player"] = player

    def mentions(self) -> tuple[Mention, ...]:
        return (Mention(Bound("chosen player"), ("player", "opponent")),)

    def __str__(self) -> str:
        return f"choose one of [{self.players}]"
