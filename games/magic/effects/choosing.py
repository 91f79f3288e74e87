"""Effects that choose objects, piles, words and players for later text."""

from typing import ClassVar

from ....model.bits import members
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import Bound, Filter, Tagged, any_of
from ....solver.contract.execution import Listed
from ....solver.space.subsets import Subsets
from ..events import actions
from ..events.entering import card_names
from ..language.nouns import Mention
from ..language.vocabulary import BASIC_LAND_TYPES, CARD_TYPES, COLORS, CREATURE_TYPES, LAND_TYPES, PERMANENT_TYPES
from ..state.objects.board import board_of
from .cards import Look, trust_no_mention
from .execution import MagicExecution
from .selections import POOL, Some
from .verbs import Verb

PILE = Bound("pile")
_NAMED = "someone chose "
WORD_CHOICES = {
    "color": tuple(COLORS.values()),
    "creature type": tuple(sorted(CREATURE_TYPES)),
    "basic land type": tuple(BASIC_LAND_TYPES),
    "land type": tuple(sorted(LAND_TYPES)),
    "card type": CARD_TYPES,
    "permanent type": tuple(sorted(PERMANENT_TYPES)),
}


class Choose(Look, frozen=True):
    """Singles objects out for later text. Those passed over become "the rest"."""

    verb = "choose"
    participle = "chosen"

    def act(self, run: MagicExecution, objects: int) -> int:
        run.report("choose", f"chooses {run.labels(objects)}")
        return objects

    def pick(self, run: MagicExecution) -> int:
        chosen = super().pick(run)
        if chosen & run.zone("player"):
            run.bound["chosen player"] = chosen
        if not isinstance(self.objects, Some):
            run.set_aside(chosen)
            return chosen
        if not any(isinstance(node, Bound) and node.name != "that player" for node in walk(self.objects)):
            run.set_aside(self.objects.among.find(run))
        run.bound |= {"intact": 0, "taken": run.bound.get("taken", 0) | chosen}
        return chosen


class Separate(Verb, frozen=True):
    """Divides the cards that are set aside into two piles. An answer is the first pile."""

    shows_one: bool = False  # the second pile is face up

    def perform(self, run: MagicExecution) -> None:
        cards = POOL.find(run)
        sizes = sorted(range(cards.bit_count() + 1), key=lambda size: abs(2 * size - cards.bit_count()))
        first = run.choose(
            run.actor, "piles", "Choose the first pile", Subsets(run.position.roster.names(cards), sizes)
        )
        run.bound["pile"] = run.position.roster.mask(first)
        if self.shows_one:
            run.show(cards & ~run.bound["pile"])

    def __str__(self) -> str:
        return "separate them into two piles" + ", the second face up" * self.shows_one


class ChoosePile(Verb, frozen=True):
    """An answer is the ids in one pile. The other becomes "the rest"."""

    def perform(self, run: MagicExecution) -> None:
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
    but: str = ""

    def perform(self, run: MagicExecution) -> None:
        options = [word for word in self.options or WORD_CHOICES[self.what] if word != self.but]
        word = run.choose(run.actor, self.what.replace(" ", "_"), str(self), Listed(options))
        run.bound[f"chosen {self.what}"] = word
        run.bound[_NAMED + word] = 1
        run.report("choose", f"chooses {word}")

    def __str__(self) -> str:
        among = f" among {', '.join(self.options)}" if self.options else ""
        return f"choose a {self.what}{among}{self.but and f' other than {self.but}'}"


class ChooseName(Verb, frozen=True):
    """A card name, perhaps only of cards that have one type, or that lack some."""

    what: ClassVar[str] = "name"
    without_types: tuple[str, ...] = ()
    with_type: str = ""

    def perform(self, run: MagicExecution) -> None:
        names = Listed(card_names(board_of(run), *self.without_types, having=self.with_type))
        run.bound["chosen name"] = run.choose(run.actor, "name", str(self), names)
        run.report("choose", f"names {run.bound['chosen name']}")

    def __str__(self) -> str:
        return " ".join(
            filter(None, ["choose a", *[f"non{it}" for it in self.without_types], self.with_type, "card name"])
        ).lower()


class JustChosen(Filter, frozen=True):
    """Objects of the color, type or name that was chosen earlier in this resolution."""

    what: str

    def select(self, context: Context, within: int) -> int:
        word = context.bound.get(f"chosen {self.what}")
        if word is None:
            raise NotUnderstoodError(f"which {self.what} was chosen")
        if self.what == "color":
            return context.having(f"color:{word}", within)
        attribute = "name" if self.what == "name" else "type" if word in CARD_TYPES else "subtype"
        return context.having(f"{attribute}:{word.lower()}", within)

    def __str__(self) -> str:
        return f"of the chosen {self.what}"


class OfAnyChosenType(Filter, frozen=True):
    """Objects of a creature type that any player has chosen in this resolution."""

    def select(self, context: Context, within: int) -> int:
        words = [name.removeprefix(_NAMED) for name in context.bound if name.startswith(_NAMED)]
        if not words or not CREATURE_TYPES.issuperset(words):
            raise NotUnderstoodError("which types were chosen")
        return any_of(*[Tagged(f"subtype:{word}") for word in words]).select(context, within)

    def __str__(self) -> str:
        return "of a type that was chosen"


class Vote(Verb, frozen=True):
    """Each player votes, starting with the acting one (701.38). Later text reads each word's votes and its lead."""

    words: tuple[str, ...]
    secret: bool = False  # no vote is told until all are cast

    def perform(self, run: MagicExecution) -> None:
        trust_no_mention(run, "vote", "voting")
        outer, seats, votes = run.actor, len(run.position.players), dict.fromkeys(self.words, 0)
        untold: list[tuple[int, str]] = []
        for voter in sorted(members(run.zone("player")), key=lambda player: (player - outer) % seats):
            run.actor = voter
            word = run.choose(run.actor, "vote", str(self), Listed(self.words))
            votes[word] += 1
            if self.secret:
                untold.append((voter, word))
            else:
                run.report("vote", f"votes for {word}")
        for run.actor, word in untold:
            run.report("vote", f"votes for {word}")
        run.actor = outer
        for word, count in votes.items():
            run.bound[f"the votes for {word}"] = count
            run.bound[f"the lead of {word}"] = count - max(votes[other] for other in votes if other != word)
        actions.announce(run, "vote", player=outer)

    def __str__(self) -> str:
        return f"each player {'secretly ' * self.secret}votes for {' or '.join(self.words)}"


class SetAside(Verb, frozen=True):
    """Names the objects from among which later steps choose."""

    objects: Filter

    def perform(self, run: MagicExecution) -> None:
        run.set_aside(self.objects.find(run))

    def __str__(self) -> str:
        return f"consider [{self.objects}]"


class Call(Verb, frozen=True):
    """Gives players or objects the name by which later text knows them."""

    objects: Filter
    name: str

    def perform(self, run: MagicExecution) -> None:
        run.bind(self.name, self.objects.find(run))

    def __str__(self) -> str:
        return f"call {self.objects} {self.name}"


class ChoosePlayer(Verb, frozen=True):
    players: Filter
    at_random: bool = False

    def perform(self, run: MagicExecution) -> None:
        kind = "chance" if self.at_random else "player"
        player = run.choose_objects(run.actor, kind, str(self), self.players.find(run), 1, 1)
        run.bound["chosen player"] = player

    def mentions(self) -> tuple[Mention, ...]:
        return (Mention(Bound("chosen player"), ("player", "opponent")),)

    def __str__(self) -> str:
        return f"choose one of [{self.players}]{' at random' * self.at_random}"


class ChooseNumber(Verb, frozen=True):
    least: int
    most: int

    def perform(self, run: MagicExecution) -> None:
        number = run.choose(run.actor, "number", str(self), Listed(range(self.least, self.most + 1)))
        run.bound["chosen number"] = str(number)  # as a word, which a permanent keeps if it was chosen on entering
        run.count(number)
        run.report("choose", f"chooses {number}")

    def __str__(self) -> str:
        return f"choose a number from {self.least} to {self.most}"
