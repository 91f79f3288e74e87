"""Effects that change permanents and players where they are."""

import re

from ....model.amounts import Amount, ChosenX
from ....model.bits import mask_of, members
from ....model.edits import change, stack_of
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import ANYTHING, Bound, Filter, Named, Not, Target, all_of
from ....model.position import Piece
from ....solver.contract.execution import Listed
from ..events import actions
from ..events.entering import finish_turning_up
from ..events.execution import by_id, update
from ..events.replacements import exempt
from ..events.triggers.triggering import emit, has_listeners
from ..language.compiled import read
from ..language.cost_parts import Among
from ..language.nouns import Mention
from ..language.tags import KEYWORD_DAYBOUND, KEYWORD_NIGHTBOUND, STATE_FACE_DOWN, STATE_TAPPED
from ..language.tokens import NAMED, tokenize
from ..state.abilities.modifications import Control, Modification
from ..state.abilities.trigger_conditions import GameEvent
from ..state.declaring.targeting import may_attach
from ..state.objects import combatants
from ..state.objects.board import board_of
from ..state.objects.history import count
from ..state.objects.queries import Sharing
from ..state.schema.keys import ATTACHED_TO, DEFENDING, FACE, FACE_DOWN, HIDDEN, MUTATIONS, SOURCE_TURNED
from ..state.timeline import durations, zones
from .cards import trust_no_mention
from .execution import MagicExecution
from .moving import back_face
from .selections import Actor, pick
from .verbs import OnObjects, Verb


class Tap(OnObjects, frozen=True):
    verb = "tap"
    participle = "tapped"

    def reach(self, run: MagicExecution) -> int:
        return run.zone("battlefield") & ~run.board.tags.get(STATE_TAPPED, 0)

    def act(self, run: MagicExecution, objects: int) -> int:
        return actions.tap(run, objects)


class Untap(OnObjects, frozen=True):
    verb = "untap"
    participle = "untapped"

    def reach(self, run: MagicExecution) -> int:
        return run.zone("battlefield") & run.board.tags.get(STATE_TAPPED, 0)

    def act(self, run: MagicExecution, objects: int) -> int:
        return actions.untap(run, objects)


class Modify(OnObjects, frozen=True):
    """A continuous effect on the objects that fit now (611.2c). An empty `until` is no stated end."""

    verb = "modify"
    modifications: tuple[Modification, ...]
    until: str = ""

    def reach(self, run: MagicExecution) -> int:
        buried: int = run.bound.get("buried", 0) & run.zone("graveyard")
        return run.board.everything & ~run.zone("library") & ~run.zone("phased_out") & ~buried

    def pick(self, run: MagicExecution) -> int:
        objects = super().pick(run)
        return objects & ~run.departed(objects & ~(run.bound.get("exiled", 0) & run.zone("exile")))

    def act(self, run: MagicExecution, objects: int) -> int:
        before, modifications = run.position, self.modifications
        if objects & objects - 1 and any(isinstance(node, Bound | Target) for node in walk(modifications)):
            self._one_by_one(run, objects, [each.decided(run) for each in modifications])
        else:
            run.position = durations.add(before, run, objects, modifications, self.until or "forever")
        run.tell("modified", run.position.roster.names(objects)[0], f"{run.labels(objects)}: {self._changes()}.")
        if any(isinstance(each, Control) for each in modifications):
            for index in members(objects):
                if before.pieces[index].controller != run.position.pieces[index].controller:
                    actions.announce(run, "gain_control", index, player=run.player("controller", index))
        return objects

    def _one_by_one(self, run: MagicExecution, objects: int, modifications: list[Modification]) -> None:
        """Let "its" in an amount mean each object, and read every amount before any object changes."""
        groups: dict[tuple[Modification, ...], int] = {}
        for index in members(objects):
            with run.singling_out(self.objects, index):
                fixed = tuple([each.fixed(run) for each in modifications])
            groups[fixed] = groups.get(fixed, 0) | 1 << index
        for fixed, group in sorted(groups.items(), key=lambda item: run.position.roster.names(item[1])):
            run.position = durations.add(run.position, run, group, fixed, self.until or "forever")

    def _changes(self) -> str:
        return " and ".join(map(str, self.modifications)) + until_words(self.until)

    def __str__(self) -> str:
        return f"[{self.objects}] {self._changes()}"


class Goad(Modify, frozen=True):
    def note(self, run: MagicExecution, done: int) -> None:
        run.record("goaded", done)


def until_words(until: str) -> str:
    if until.startswith(durations.WHILE):
        return f" while {until.removeprefix(durations.WHILE).replace('~', 'it')}"
    return f" until {until.replace('_', ' ')}" if until else ""


class ImposeRule(Verb, frozen=True):
    """A static ability for a while. In its `text`, "you" is the acting player and ~ each of any `objects`.

    Any X in it is fixed as the number `x`.
    """

    text: str
    until: str = ""
    objects: Filter | None = None
    x: Amount | None = None
    leads: bool = False  # its duration opens the sentence, and so covers the clauses after it

    def perform(self, run: MagicExecution) -> None:
        objects = 0 if self.objects is None else run.affected(self.objects)
        objects &= ~run.departed(objects)
        if objects or self.objects is None:
            text = self.text if self.x is None else with_number(self.text, self.x.evaluate(run))
            if name := run.bound.get("chosen name"):
                text = text.replace("with the chosen name", _named(name)) if "the chosen name" in text else text
            run.position = durations.add_rule(run.position, run, text, self.until or "forever", objects, run.actor)
            run.tell("rule", run.entry.id, f"From now on: {self}.")

    def __str__(self) -> str:
        x = "" if self.x in (None, ChosenX()) else f" with {self.x} as X"
        return f'"{self.text}"{x}{"" if self.objects is None else f" for [{self.objects}]"}{until_words(self.until)}'


def _named(name: str) -> str:
    name = name.strip("()").title() if name.startswith("(") else name  # it stands for those not in the game
    if tokenize(f"named {name}") != ("named", NAMED + name):
        raise NotUnderstoodError(f"a rule about spells named {name}")
    return f"named {name}"


def with_number(text: str, x: int) -> str:
    return re.sub(r"\b[xX]\b", str(max(x, 0)), text)


class LimitSpells(Verb, frozen=True):
    """The acting player may cast only so many `more` spells this turn."""

    more: int

    def perform(self, run: MagicExecution) -> None:
        most = count(run.board, run.actor, "spells_cast") + self.more
        ImposeRule(f"You can't cast more than {most} spells each turn.", "end_of_turn").perform(run)

    def __str__(self) -> str:
        return f"can cast only {self.more} more this turn"


class BarNamesakes(Verb, frozen=True):
    """The acting player can't cast spells that have the name which an object has, or last had."""

    objects: Filter
    until: str

    def perform(self, run: MagicExecution) -> None:
        for name in filter(None, [run.value("name", index) for index in members(self.objects.find(run))]):
            ImposeRule(f"You can't cast spells {_named(name)}.", self.until).perform(run)

    def __str__(self) -> str:
        return f"can't cast spells with the name of {self.objects}{until_words(self.until)}"


class ExchangeControl(Verb, frozen=True):
    """Nothing happens unless both permanents are there (701.12a)."""

    objects: Filter
    until: str = ""

    def perform(self, run: MagicExecution) -> None:
        pair = members(run.affected(self.objects) & run.zone("battlefield"))
        if len(pair) != 2:
            return
        outer, controllers = run.actor, [run.player("controller", index) for index in pair]
        for index, run.actor in zip(pair, reversed(controllers), strict=True):
            Modify(self.objects, (Control(Actor()),), self.until).act(run, 1 << index)
        run.actor = outer

    def __str__(self) -> str:
        return f"exchange control of [{self.objects}]{until_words(self.until)}"


class SwapControl(Verb, frozen=True):
    """The acting player and an `other` each gain control of the other's permanents of some `kind`."""

    other: Filter
    kind: Filter
    until: str

    def perform(self, run: MagicExecution) -> None:
        outer, fitting, run.bound["swapped"] = run.actor, self.kind.find(run), 0
        for other in members(self.other.find(run)):
            shares = {to: fitting & run.zone_of(of, "battlefield") for to, of in ((outer, other), (other, outer))}
            for run.actor, share in shares.items():
                run.record("swapped", share and Modify(self.kind, (Control(Actor()),), self.until).act(run, share))
        run.actor = outer

    def mentions(self) -> tuple[Mention, ...]:
        return (Mention(Bound("swapped"), (), True),)

    def __str__(self) -> str:
        return f"exchange control of [{self.kind}] with {self.other}{until_words(self.until)}"


class Attach(OnObjects, frozen=True):
    """With no `host`, they become unattached. What cannot be attached stays where it is (701.3b)."""

    verb = "attach"
    host: Filter | None = None

    def act(self, run: MagicExecution, objects: int) -> int:
        places = run.zone("battlefield") | run.zone("player")
        hosts = [] if self.host is None else members(pick(run, self.host, places, self.verb))
        for index in members(objects):
            piece = run.position.pieces[index]
            if self.host is None:
                actions.attach(run, index, None)
            elif hosts and may_attach(board_of(run), index, hosts[0]):
                host = run.position.roster.ids[hosts[0]]
                if piece.state.get(ATTACHED_TO) != host:
                    actions.attach(run, index, host)
                    run.tell(
                        "attached", piece.id, f"{run.labels(1 << index)} is attached to {run.labels(1 << hosts[0])}."
                    )
                    if has_listeners(board_of(run), "attach"):
                        emit(run, [GameEvent("attach", index, run.actor, hosts[0])])
        return objects

    def __str__(self) -> str:
        return f"unattach [{self.objects}]" if self.host is None else f"attach [{self.objects}] to [{self.host}]"


class MoveAuras(OnObjects, frozen=True):
    """Attaches Auras that are on one permanent to another of some `kind`, which all of them can enchant."""

    verb = "attach"
    kind: Filter
    same_controller: bool = False

    def act(self, run: MagicExecution, objects: int) -> int:
        board, host = board_of(run), Named("attached_to", Among(objects))
        kind = all_of(self.kind, Not(host), Sharing("controller", host) if self.same_controller else None)
        able = [it for it in members(kind.find(run)) if all(may_attach(board, aura, it) for aura in members(objects))]
        new = run.choose_objects(run.actor, "attach", f"Attach {run.labels(objects)} to what?", mask_of(able), 1, 1)
        return Attach(self.objects, Among(new)).act(run, objects)

    def __str__(self) -> str:
        alike = " with the same controller" * self.same_controller
        return f"move [{self.objects}] from what it enchants to one of [{self.kind}]{alike}"


class Transform(OnObjects, frozen=True):
    verb = "transform"

    def act(self, run: MagicExecution, objects: int) -> int:
        trust_no_mention(run, "can't transform", "or transform", "transforms into")
        for index in members(objects & ~exempt(board_of(run), "transforming", objects)):
            piece, back = run.position.pieces[index], back_face(run, index)
            is_bound = not run.board.characteristics[index].tags.isdisjoint((KEYWORD_DAYBOUND, KEYWORD_NIGHTBOUND))
            if index == run.source and SOURCE_TURNED in run.entry.state:
                continue
            if MUTATIONS in piece.state:
                raise NotUnderstoodError(f"transforming {run.labels(1 << index)}, which is merged")
            is_stuck = FACE_DOWN in piece.state or (FACE in piece.state and _has_a_spell_in_front(piece))
            if back and not is_stuck and not is_bound:
                for entry in stack_of(run.position):
                    if entry.state.get("source") == piece.id and entry.id != run.entry.id:
                        run.position = change(run.position, entry, {SOURCE_TURNED: True})
                face = None if piece.state.get(FACE) == back else back
                run.position = zones.turn_over(run.position, piece, {FACE: face})
                run.tell("transformed", piece.id, f"{run.labels(1 << index)} transforms.")
                actions.announce(run, "transform", index)
        return objects


def _has_a_spell_in_front(piece: Piece) -> bool:
    return piece.card is not None and not read(piece.card).faces[0].types.isdisjoint(("instant", "sorcery"))


class Flip(OnObjects, frozen=True):
    """710.2."""

    verb = "flip"

    def act(self, run: MagicExecution, objects: int) -> int:
        for index in members(objects):
            piece, card = run.position.pieces[index], board_of(run).characteristics[index].form.card
            if card is None or card.layout != "flip":
                raise NotUnderstoodError(f"flipping {run.labels(1 << index)}, which is not a flip card")
            run.position = zones.turn_over(run.position, piece, {FACE: card.faces[1].name})
            run.tell("flipped", piece.id, f"{piece.id} flips.")
        return objects


class TurnFaceDown(OnObjects, frozen=True):
    verb = "turn face down"

    def act(self, run: MagicExecution, objects: int) -> int:
        for index in members(objects):
            piece = run.position.pieces[index]
            if piece.card is not None and piece.card.layout not in ("transform", "modal_dfc", "meld"):  # 712.16
                run.position = zones.turn_over(run.position, piece, {FACE_DOWN: True})
        return objects


class TurnFaceUp(OnObjects, frozen=True):
    """An instant or sorcery card stays face down (701.40g)."""

    verb = "turn face up"

    def reach(self, run: MagicExecution) -> int:
        return run.zone("battlefield") & run.board.tags.get(STATE_FACE_DOWN, 0) | run.zone("exile")

    def act(self, run: MagicExecution, objects: int) -> int:
        trust_no_mention(run, "turned face up")
        for index in members(objects):
            piece = run.position.pieces[index]
            if piece.zone == "exile":
                update(run, index, {HIDDEN: False})
                run.show(1 << index)
            elif piece.card is not None and not _has_a_spell_in_front(piece):
                face_up = dict.fromkeys(("face_down", "disguised", "manifested"), False)
                run.position = zones.turn_over(run.position, piece, face_up)
                finish_turning_up(run, index)
                run.tell("turned", piece.id, f"{run.labels(1 << index)} is turned face up.")
                actions.announce(run, "turn_face_up", index)
        return objects


class RemoveFromCombat(OnObjects, frozen=True):
    verb = "remove from combat"

    def act(self, run: MagicExecution, objects: int) -> int:
        for index in members(objects):
            run.position = zones.leave_combat(run.position, index)
        return objects


class Reselect(OnObjects, frozen=True):
    """Changes what attacking creatures are attacking, to one of `among` (508.7)."""

    verb = "reselect the defender of"

    among: Filter = ANYTHING

    def reach(self, run: MagicExecution) -> int:
        return combatants.attackers(run.board)

    def act(self, run: MagicExecution, objects: int) -> int:
        attackable = self.among.select(run, combatants.attackable(run.board, run.position.active))
        for index in by_id(run.position, objects if attackable else 0):
            prompt = f"Whom does {run.labels(1 << index)} attack?"
            id = run.choose(run.actor, "defender", prompt, Listed(run.position.roster.names(attackable)))
            keys = combatants.attacking_keys(run.board, run.position.roster.index[id])
            update(run, index, {DEFENDING: None, **keys})
        return objects
