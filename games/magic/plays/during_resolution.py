"""Effects that let a player play a card: while they resolve (608.2g), or for some time after."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ....model.bits import members
from ....model.context import Context
from ....model.edits import change, change_state, piece_of, put, stack_of
from ....model.effects import Effect
from ....model.errors import NotUnderstoodError
from ....model.filters import ANYTHING, Belonging, Filter, Tagged, This, You, all_of
from ....model.plays import Play
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution
from ....solver.legality.api import legal_validation, plays
from ....solver.legality.space import PlaySpace
from ..events.execution import YES_OR_NO, RuleExecution, update
from ..events.linked_exile import WHILE_THE_SOURCE_STAYS, ExiledWithThis
from ..events.triggers.announcements import announce
from ..events.zone_changes import enter
from ..language.nouns import NOT_EXILED
from ..language.tags import STATE_GRANTED_PLAY, TYPE_LAND, ZONE_BATTLEFIELD, ZONE_STACK
from ..state.declaring.offer_details import FREE_OF_COST, PERMITTED
from ..state.declaring.proposal import spell_characteristics
from ..state.objects.board import MagicCharacteristics, board_of
from ..state.schema.keys import CASTING_NOW, FACE, GRANTED_PLAY, LANDS_PLAYED, PLAYABLE, THEN_EXILED, WAITING
from .committing import make
from .spells import face_name, playable_faces

UNTIL_ANOTHER_IS_EXILED = "source_exiles_another"
_THEN_EXILED = "; it goes to exile in place of a graveyard"


class PlaysOrNone:
    """Some plays, and last of all None, for declining."""

    def __init__(self, space: PlaySpace) -> None:
        self.space = space
        self.count = space.count + 1

    def __getitem__(self, index: int) -> Play | None:
        return None if index in (-1, self.space.count) else self.space[index]

    def __iter__(self) -> Iterator[Play | None]:
        yield from self.space
        yield None

    def __contains__(self, option: object) -> bool:
        return option is None or option in self.space


def _unfitting(run: Execution, among: int, player: int, spells: Filter, free: bool) -> tuple[int, tuple[str, ...]]:
    """Return the cards of which no face would be one of some spells (601.3e), and the faces of the others."""
    board, cards, faces = board_of(run), 0, list[str]()
    for index in members(among):
        card = board.pieces[index].card
        if card is None or ("{X}" in card.faces[0].cost and not free and "mana value" in str(spells)):
            raise NotUnderstoodError(f"which ways of casting {board.label(index)} fit [{spells}]")
        if len(card.faces) == 1:
            cards |= 1 << index & ~spells.select(run, 1 << index)
            continue
        for name in [face_name(card, face) for face in playable_faces(card)] + [card.name] * (card.layout == "split"):
            spell = spell_characteristics(board, index, player, Record(face=name))
            if not spells.select(_AsSpell(run, index, spell), 1 << index):
                faces.append(f"{board.roster.ids[index]}: {name}")
    return cards, tuple(sorted(faces))


class _AsSpell(Context):
    """A resolution's standpoint, from which one card is the spell that it would become."""

    def __init__(self, run: Execution, index: int, spell: MagicCharacteristics) -> None:
        self.__dict__.update(run.__dict__, board=run.board)
        self._run, self._index, self._spell = run, index, spell

    def having(self, tag: str, within: int) -> int:
        return self._run.having(tag, within & ~(1 << self._index)) | within & (tag in self._spell.tags) << self._index

    def value(self, attribute: str, index: int) -> Any:
        return self._spell.values.get(attribute) if index == self._index else self._run.value(attribute, index)


def cast_during(
    run: Execution,
    among: int,
    player: int,
    free: bool,
    optional: bool,
    alternative: str = "",
    spells: Filter = ANYTHING,
    price: str = "",
    any_mana: str = "",
) -> bool:
    """Have a player cast one of some cards now, whatever its timing, and say whether they did."""
    unfit, barred = (0, ()) if spells == ANYTHING else _unfitting(run, among, player, spells, free)
    if not (among := among & ~unfit):
        return False
    before = run.position
    now = Record(cards=before.roster.names(among), alternative=FREE_OF_COST if free else alternative, barred=barred)
    now = now.merged({"any_mana": any_mana}) if any_mana else now
    now = now.merged({"alternative": PERMITTED, "price": price}) if price else now
    asked = change_state(before, {CASTING_NOW: now, "priority": before.roster.ids[player]})
    space = plays(asked)
    if space.unknown:
        raise NotUnderstoodError(next(iter(space.unknown.values())))
    if not space:
        return False
    answer = run.choose(player, "cast", "Choose a spell to cast", PlaysOrNone(space) if optional else space)
    if answer is None:
        return False
    validation, play = legal_validation(asked, answer)
    execution = RuleExecution(before, validation.context.source, player, run.chooser)
    execution.events = run.events
    run.tell("cast", play.source, f"{before.roster.ids[player]} casts {before.board.label(execution.source)}.")
    validation.context.chooser = run.chooser
    make(execution, validation.context, play)
    run.position = execution.position
    return True


def play_land_during(run: Execution, among: int, player: int) -> int:
    """A land, or a land face, can be played in its player's turn, if they have a land play left (305.2b, 305.3)."""
    before, name = run.position, run.position.roster.ids[player]
    for id in before.roster.names(among) if before.active == name else ():
        index = before.roster.index[id]
        faces = card.faces if (card := before.pieces[index].card) else ()
        if not (run.having(TYPE_LAND, 1 << index) or any("Land" in face.type_line for face in faces[1:])):
            continue
        # Whether it can be played is asked of a main phase in which the card is in the hand.
        trial = before.move(id, "hand")
        for entry in stack_of(trial):
            trial = trial.move(entry.id, "exile")
        trial = change_state(trial, {"phase": "main1", "priority": name, WAITING: None})
        space = plays(put(trial, replace(piece_of(trial, id), controller=name, owner=name)), source=id)
        if space.unknown:
            raise NotUnderstoodError(next(iter(space.unknown.values())))
        for face in dict.fromkeys(play.face for play in space if play.action == "land"):
            if run.choose(player, "may", f"Play {face or id}?", YES_OR_NO):
                update(run, player, {LANDS_PLAYED: before.pieces[player].state.get(LANDS_PLAYED, 0) + 1})
                enter(run, 1 << index, player, state=EMPTY.merged({FACE: face != faces[0].name and face}))
                announce(run, "play_land", index, player=player)
                return 1 << index
    return 0


class CastNow(Effect, frozen=True):
    """The controller may cast some cards: `most` of them, or with None any number. The spells must fit `spells`.

    With `by_actor`, it is the player of whom the sentence speaks who may.
    """

    cards: Filter
    free: bool
    most: int | None = None
    spells: Filter = ANYTHING
    then_exiled: bool = False
    by_actor: bool = False
    lands: bool = False  # it says "play"
    optional: bool = True
    price: str = ""  # in words, what is done in place of paying the mana cost
    any_mana: str = ""
    exiles_only: Filter = ANYTHING  # the spells of which `then_exiled` is said

    def perform(self, run: Any) -> None:
        among, cast = run.affected(self.cards), 0
        player = run.actor if self.by_actor else run.controller
        played = 0
        while (
            self.lands and played.bit_count() != self.most and (land := play_land_during(run, among & ~played, player))
        ):
            played |= land
        among &= ~played
        while among and (cast | played).bit_count() != self.most:
            if not cast_during(
                run,
                among,
                player,
                self.free,
                self.optional,
                spells=self.spells,
                price=self.price,
                any_mana=self.any_mana,
            ):
                break
            cast |= among & run.board.tags[ZONE_STACK]
            among &= ~cast
        run.record("cast", cast)
        for index in members(self.exiles_only.select(run, cast) if self.then_exiled else 0):
            run.position = change(run.position, run.position.pieces[index], {THEN_EXILED: True})
        # A card that was cast is a new object, and no longer among "the rest".
        run.stale |= cast
        run.bind("taken", run.bound.get("taken", 0) | cast)
        run.bind("did", int(bool(cast | played)))

    def __str__(self) -> str:
        cards = all_of(self.cards, self.spells)
        terms = " at no mana cost" * self.free + _THEN_EXILED * self.then_exiled
        terms += f" if it is [{self.exiles_only}]" * (self.exiles_only != ANYTHING)
        terms += self.price and f" by {self.price}"
        verb = f"{'may' if self.optional else 'must'} {'play' if self.lands else 'cast'}"
        return f"{'you ' * (not self.by_actor)}{verb} {self.most or 'any'} of [{cards}]{terms}"


class AllowPlay(Effect, frozen=True):
    """The controller, or else the acting player, may play some cards, from where they are, until some time."""

    cards: Filter
    until: str
    free: bool = False
    spells_only: bool = False
    any_mana: str = ""
    then_exiled: bool = False
    by_actor: bool = False
    price: str = ""
    most: int = 0  # of the cards, if not all
    more: int = 0
    during: str = ""
    lands_only: bool = False
    exiles_only: Filter = ANYTHING  # the cards of which `then_exiled` is said

    def perform(self, run: Any) -> None:
        player = run.position.roster.ids[run.actor if self.by_actor else run.controller]
        grant = Record(player=player, until=self.until).merged(
            {
                "free": self.free,
                "spells_only": self.spells_only,
                "any_mana": self.any_mana,
                "price": self.price,
                "lands_only": self.lands_only,
                "more": self.more,
                "during": self.during,
                "left": self.most,
                "among": self.most and run.position.roster.names(run.affected(self.cards)),
            }
        )
        if self.until in WHILE_THE_SOURCE_STAYS:
            yours = Belonging("controller", You()) if self.until == "source_changes_control" else None
            if not all_of(Tagged(ZONE_BATTLEFIELD), yours).select(run, run.affected(This())):
                return  # 611.2b
            grant = grant.merged({"source": run.position.roster.ids[run.source]})
        if self.until == UNTIL_ANOTHER_IS_EXILED:
            self._end_earlier(run)
        stayed = run.bound.get(NOT_EXILED, 0) & ~run.zone("exile")
        for index in members(run.affected(self.cards) & ~stayed):
            piece = run.position.pieces[index]
            if piece.zone not in ("exile", "graveyard")[: 1 if "source" in grant else 2]:
                raise NotUnderstoodError(f"leave to play a card in the {piece.zone}")
            own = grant.merged({"then_exiled": self.then_exiled and bool(self.exiles_only.select(run, 1 << index))})
            grants = dict.fromkeys((*piece.state.get(PLAYABLE, ()), own))
            run.position = change(run.position, piece, {PLAYABLE: tuple(grants), GRANTED_PLAY: True})
            run.tell("permission", piece.id, f"{player} may play {run.board.label(index)}.")

    def _end_earlier(self, run: Any) -> None:
        if not run.affected(self.cards):
            return
        for index in members(ExiledWithThis().select(run, run.board.tags.get(STATE_GRANTED_PLAY, 0))):
            left = tuple([each for each in run.value(PLAYABLE, index) if each["until"] != self.until])
            update(run, index, {PLAYABLE: left, GRANTED_PLAY: bool(left)})

    def __str__(self) -> str:
        verb, cost = "cast" if self.spells_only else "play", " at no mana cost" * self.free
        cost += self.price and f" by {self.price}"
        cost += self.any_mana and f" with mana of any {self.any_mana}"
        cost += f" for {{{self.more}}} more" * bool(self.more) + (self.during and f", if {self.during},")
        terms = f"{cost} until {self.until.replace('_', ' ')}{_THEN_EXILED * self.then_exiled}"
        terms += f" if it is [{self.exiles_only}]" * (self.exiles_only != ANYTHING)
        which = f" {self.most} of" * bool(self.most) + " lands among" * self.lands_only
        return f"{'you ' * (not self.by_actor)}may {verb}{which} [{self.cards}]{terms}"
