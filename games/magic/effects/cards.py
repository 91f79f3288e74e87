"""Effects on libraries and hidden cards: drawing, milling, looking, searching and choosing."""

from typing import ClassVar

from ....model.amounts import ONE, Amount
from ....model.bits import mask_of, members
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import Belonging, Bound, Filter
from ....solver.running import Listed
from ....solver.subsets import Subsets
from ..abilities import Unread
from ..board.board import board_of
from ..happenings import actions
from ..text.nouns import Mention
from ..vocabulary import BASIC_LAND_TYPES, CARD_TYPES, COLORS, CREATURE_TYPES, LAND_TYPES
from .libraries import choose_order, restack, shuffle
from .run import MagicRun
from .selections import POOL, Some, pick
from .verbs import OnObjects, Verb

PILE = Bound("pile")
WORD_CHOICES = {
    "color": tuple(COLORS.values()),
    "creature type": tuple(sorted(CREATURE_TYPES)),
    "basic land type": tuple(BASIC_LAND_TYPES),
    "land type": tuple(sorted(LAND_TYPES)),
    "card type": CARD_TYPES,
}


class Draw(Verb, frozen=True):
    """With `up_to`, the player chooses how many."""

    participle: ClassVar[str] = "drawn"
    amount: Amount = ONE
    up_to: bool = False

    def perform(self, run: MagicRun) -> None:
        count = max(self.amount.evaluate(run), 0)
        if self.up_to:
            count = run.choose(run.actor, "number", "Draw how many cards?", Listed(range(count, -1, -1)))
        run.record("drawn", actions.draw(run, run.actor, count))
        run.bound.setdefault("that much", count)

    def __str__(self) -> str:
        return f"draw {'up to ' * self.up_to}{self.amount}"


class Mill(Verb, frozen=True):
    participle: ClassVar[str] = "milled"
    amount: Amount = ONE

    def possible(self, run: MagicRun) -> bool:
        return run.zone_of(run.actor, "library").bit_count() >= self.amount.evaluate(run)  # 701.17b

    def perform(self, run: MagicRun) -> None:
        milled = actions.mill(run, run.actor, max(self.amount.evaluate(run), 0))
        run.record("milled", milled)
        run.record("buried", milled & run.zone("graveyard"))
        run.set_aside(milled)

    def mentions(self) -> tuple[Mention, ...]:
        return (Mention(POOL, ("card",), False if self.amount == ONE else None),)

    def __str__(self) -> str:
        return f"mill {self.amount}"


class Scry(Verb, frozen=True):
    """The player chooses the cards that leave the top: for the bottom, or to `surveil` for the graveyard."""

    amount: Amount
    surveil: bool = False

    def perform(self, run: MagicRun) -> None:
        count, kind = self.amount.evaluate(run), "surveil" if self.surveil else "scry"
        if count <= 0:
            return
        roster, library = run.position.roster, run.library(run.actor)
        seen = mask_of(library[:count])
        options = Subsets(roster.names(seen), range(seen.bit_count() + 1))
        away = roster.mask(run.choose(run.actor, kind, f"{kind} {count}: which cards leave the top?", options))
        kept = choose_order(run, run.actor, seen & ~away, "order")
        run.report(kind, f"looks at {run.labels(seen)} and keeps {len(kept)} on top")
        if self.surveil:
            restack(run, kept)
            if away:
                actions.move(run, away, "graveyard")
        else:
            restack(run, [*kept, *library[count:], *choose_order(run, run.actor, away, "order")])
        actions.announce(run, kind, player=run.actor, amount=count)

    def __str__(self) -> str:
        return f"{'surveil' if self.surveil else 'scry'} {self.amount}"


class Look(OnObjects, frozen=True):
    verb = "look at"

    def reach(self, run: MagicRun) -> int:
        return run.board.everything

    def act(self, run: MagicRun, objects: int) -> int:
        run.report("look", f"looks at {run.labels(objects)}")
        return objects


class Reveal(Look, frozen=True):
    verb = "reveal"
    participle = "revealed"

    def act(self, run: MagicRun, objects: int) -> int:
        if "pool" not in run.bound:
            run.set_aside(objects)
        run.report("reveal", f"reveals {run.labels(objects)}")
        return objects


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


class Search(Verb, frozen=True):
    """Finds cards in zones of some players. They stay there until a later instruction moves them."""

    participle: ClassVar[str] = "searched"
    players: Filter
    cards: Filter
    zones: tuple[str, ...] = ("library",)

    def perform(self, run: MagicRun) -> None:
        trust_no_mention(run, "search librar", "would search", "to search", "searching")
        zones = sum(map(run.zone, self.zones)) & Belonging("owner", self.players).find(run)
        found = pick(run, self.cards, zones, "search")
        run.set_aside(found)
        run.bound["searched"] = self.players.find(run) if "library" in self.zones else 0
        run.report("search", f"searches and finds {run.labels(found)}")
        if run.bound["searched"]:
            actions.announce(run, "search", player=run.actor)

    def mentions(self) -> tuple[Mention, ...]:
        some = self.cards if isinstance(self.cards, Some) else Some(self.cards, most=None)
        return (Mention(POOL, some.nouns, False if some.most == ONE else None),)

    def __str__(self) -> str:
        return f"search the {' and '.join(self.zones)} of [{self.players}] for {self.cards}"


def trust_no_mention(run: MagicRun, *phrases: str) -> None:
    """Raise NotUnderstoodError if some unread static ability in force speaks of what is about to be done."""
    board = board_of(run)
    for index in members(board.tags.get("ability:unread", 0)):
        for ability in board.traits[index].abilities:
            in_force = isinstance(ability, Unread) and board.pieces[index].zone in ability.zones
            if in_force and any(phrase in ability.text.lower().replace("’", "'") for phrase in phrases):
                raise NotUnderstoodError(ability.text)


class Shuffle(Verb, frozen=True):
    """Shuffles libraries: by default the one just searched, else the acting player's."""

    players: Filter | None = None

    def perform(self, run: MagicRun) -> None:
        searched = run.bound.get("searched", 0)
        default = searched if searched.bit_count() == 1 else 1 << run.actor
        for player in run.in_turn_order(default if self.players is None else self.players.find(run)):
            shuffle(run, player)

    def __str__(self) -> str:
        return "shuffle" if self.players is None else f"shuffle the library of [{self.players}]"


class Clash(Verb, frozen=True):
    """701.30."""

    def perform(self, run: MagicRun) -> None:
        you = run.actor
        rival = run.choose_objects(you, "player", "Clash with whom?", run.zone("player") & ~(1 << you), 1, 1)
        tops = {player: run.library(player)[:1] for player in run.in_turn_order(rival | 1 << you)}
        values = {player: run.value("mana_value", top[0]) if top else -1 for player, top in tops.items()}
        for player, top in tops.items():
            prompt = f"Where does {run.labels(mask_of(top))} go?"
            if top and run.choose(player, "place", prompt, Listed(("top", "bottom"))) == "bottom":
                restack(run, [*run.library(player)[1:], *top])
        run.bound["won"] = values.pop(you) > max(values.values())
        run.report("clash", f"{'wins' if run.bound['won'] else 'does not win'} a clash")
        for player in tops:
            actions.announce(run, "clash", player=player)

    def __str__(self) -> str:
        return "clash with an opponent"
