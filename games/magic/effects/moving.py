"""Effects that move objects between zones."""

from ....model.amounts import ONE, Amount
from ....model.bits import mask_of, members
from ....model.expressions import walk
from ....model.filters import Belonging, Filter, This
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Listed
from ..events import actions
from ..events.libraries import choose_order, restack, shuffle
from ..events.replacements import exempt, is_spared_sacrifice
from ..language.compiled import read
from ..language.nouns import NOT_EXILED
from ..language.tags import KIND_ABILITY, STATE_TOKEN, SUBTYPE_AURA
from ..state.declaring.targeting import may_attach
from ..state.objects import combatants
from ..state.objects.board import board_of
from ..state.schema.keys import ATTACHED_TO, BROUGHT_BY, EXILED_UNTIL, FACE, LAST_KNOWN, RETURNS_TO
from .execution import MagicExecution
from .selections import REST, Whole, pick
from .verbs import ZoneChange

Counters = tuple[tuple[str, Amount], ...]


class Destroy(ZoneChange, frozen=True):
    verb = "destroy"
    participle = "destroyed"
    regenerable: bool = True

    def reach(self, run: MagicExecution) -> int:
        return run.zone("battlefield")

    def act(self, run: MagicExecution, objects: int) -> int:
        return actions.destroy(run, objects, regenerable=self.regenerable)

    def __str__(self) -> str:
        return f"destroy [{self.objects}]" + ("" if self.regenerable else ", with no regeneration")


class Sacrifice(ZoneChange, frozen=True):
    verb = "sacrifice"
    participle = "sacrificed"

    def reach(self, run: MagicExecution) -> int:
        own = 0 if is_spared_sacrifice(run, run.actor) else run.zone_of(run.actor, "battlefield")
        return own & ~exempt(board_of(run), "sacrificing", own)

    def act(self, run: MagicExecution, objects: int) -> int:
        return actions.sacrifice(run, objects)


class Discard(ZoneChange, frozen=True):
    verb = "discard"
    participle = "discarded"

    def reach(self, run: MagicExecution) -> int:
        return run.zone_of(run.actor, "hand")

    def act(self, run: MagicExecution, objects: int) -> int:
        return actions.discard(run, objects)


class Exile(ZoneChange, frozen=True):
    verb = "exile"
    participle = "exiled"
    counters: Counters = ()
    face_down: bool = False
    until_source_leaves: bool = False

    def act(self, run: MagicExecution, objects: int) -> int:
        state = EMPTY.merged({"counters": evaluated(run, self.counters), "hidden": self.face_down})
        if self.until_source_leaves:
            if not run.affected(This()) & run.zone("battlefield") or LAST_KNOWN in run.entry.state:
                run.record(NOT_EXILED, objects)
                return 0  # 610.3a-b
            state = state.merged({EXILED_UNTIL: run.position.roster.ids[run.source]})
        held = objects & run.zone("hand")
        exiled = 0
        for zone in ("hand", "graveyard") if self.until_source_leaves else ():  # each returns to where it was (610.3)
            exiled |= send(run, objects & run.zone(zone), "exile", state=state.merged({RETURNS_TO: zone}))
        exiled |= send(run, objects & ~exiled, "exile", state=state)
        run.record(NOT_EXILED, objects & ~exiled)
        run.record("exiled from a hand", exiled & held)
        return exiled

    def __str__(self) -> str:
        how = " face down" * self.face_down + " until this card leaves" * self.until_source_leaves
        return f"exile [{self.objects}]{how}{counter_words(self.counters)}"


class Put(ZoneChange, frozen=True):
    """Into the owner's hand or graveyard."""

    verb = "put"
    participle = "returned"
    zone: str

    def act(self, run: MagicExecution, objects: int) -> int:
        return send(run, objects & ~run.zone(self.zone), self.zone)

    def __str__(self) -> str:
        return f"put [{self.objects}] into the owner's {self.zone}"


class PutInLibrary(ZoneChange, frozen=True):
    """`place` is "top", "bottom", "either" or "shuffled". `depth` counts from the top, which is 1.

    Cards that come from elsewhere are arranged by their owner (401.4), unless the text says `any_order`.
    """

    verb = "put"
    participle = "returned"
    at_once = False
    place: str = "top"
    at_random: bool = False
    depth: Amount = ONE
    any_order: bool = False

    def perform(self, run: MagicExecution) -> None:
        objects = self.pick(run)
        if not objects and self.place == "shuffled":
            for player in run.in_turn_order(self._owners_meant(run)):
                shuffle(run, player)  # even with nothing to shuffle in (701.24d)
        self.note(run, self.act(run, objects))

    def _owners_meant(self, run: MagicExecution) -> int:
        """Return the players whose cards the words speak of, where there turn out to be none."""
        if self.objects == REST and (pool := run.bound.get("pool", 0)):
            return mask_of(run.player("owner", card) for card in members(pool))
        owners = 0
        for node in walk(self.objects):
            if isinstance(node, Whole) or (isinstance(node, Belonging) and node.relation == "owner"):
                owners |= node.players.find(run)
        if self.objects == REST or run.bound.get("searched", 0) >> run.actor & 1:
            return 1 << run.actor
        return owners

    def act(self, run: MagicExecution, objects: int) -> int:
        there = objects & run.zone("library")
        arrived = there | send(run, objects & ~there, "library")
        for owner in run.in_turn_order(-1):
            owned = run.board.tags.get(f"owner:{run.position.roster.ids[owner]}", 0)
            if objects & owned and self.place == "shuffled":
                shuffle(run, owner)
            elif arrived & owned:
                self._arrange(run, owner, arrived & owned, run.actor if there or self.any_order else owner)
        return arrived

    def _arrange(self, run: MagicExecution, owner: int, cards: int, chooser: int) -> None:
        place = self.place
        if place == "either":
            place = run.choose(run.actor, "place", f"Where does {run.labels(cards)} go?", Listed(("top", "bottom")))
        rest = [card for card in run.library(owner) if not cards >> card & 1]
        depth = len(rest) if place == "bottom" else max(self.depth.evaluate(run) - 1, 0)
        ordered = choose_order(run, chooser, cards, "shuffle" if self.at_random else "order")
        restack(run, [*rest[:depth], *ordered, *rest[depth:]])
        run.report("arranged", f"puts {run.labels(cards)} {'on the bottom' if place == 'bottom' else 'on top'}")

    def __str__(self) -> str:
        place = self.place if self.depth == ONE else f"place {self.depth}"
        return f"put [{self.objects}] into the owner's library ({place}{', in a random order' * self.at_random})"


class PutOntoBattlefield(ZoneChange, frozen=True):
    """Under the control of the acting player (110.2a), unless `owners` or a `controller` is given."""

    verb = "put"
    participle = "returned"
    at_once = False
    controller: Filter | None = None
    owners: bool = False
    tapped: bool = False
    attacking: bool = False
    transformed: bool = False
    face_down: bool = False
    manifested: bool = False
    disguised: bool = False
    counters: Counters = ()
    attached_to: Filter | None = None
    defender: Filter | None = None  # what it may be attacking

    def reach(self, run: MagicExecution) -> int:
        # A token that has left the battlefield cannot come back (111.8).
        return super().reach(run) & ~run.zone("battlefield") & ~run.board.tags.get(STATE_TOKEN, 0)

    def act(self, run: MagicExecution, objects: int) -> int:
        controllers = [run.actor] if self.controller is None else run.in_turn_order(self.controller.find(run))
        state = EMPTY.merged(
            {key: getattr(self, key) for key in ("face_down", "manifested", "disguised")}
            | (defender(run, self.defender) if self.attacking else EMPTY)
        )
        if self.attached_to is not None:
            hosts = run.position.roster.names(
                pick(run, self.attached_to, run.zone("battlefield") | run.zone("player"), "attach")
            )
            if hosts:
                state, host = state.merged({ATTACHED_TO: hosts[0]}), run.position.roster.index[hosts[0]]
                auras = members(run.board.having(SUBTYPE_AURA, objects) * (not self.transformed))
                objects &= ~mask_of(aura for aura in auras if not may_attach(board_of(run), aura, host))
            else:
                objects &= ~run.board.having(SUBTYPE_AURA, objects)  # 303.4i
        if not controllers:
            return 0
        asks = run.source >= 0 and "put onto the battlefield with" in "".join(
            ability.text for ability in board_of(run).characteristics[run.source].abilities
        )
        state = state.merged({BROUGHT_BY: asks and run.position.roster.ids[run.source]})
        controller, faces = None if self.owners else controllers[0], self._faces(run, objects)
        run.about_to_enter = {
            index: (
                run.position.pieces[index].owner if controller is None else run.position.roster.ids[controller],
                state.merged({FACE: face}),
            )
            for group, face in (faces if self.counters else ())
            for index in members(group)
        }
        counters, entered = evaluated(run, self.counters), 0
        with run.entering_together():
            for group, face in faces:
                keys = state.merged({FACE: face})
                entered |= actions.enter(run, group, controller, tapped=self.tapped, counters=counters, state=keys)
        return entered

    def _faces(self, run: MagicExecution, objects: int) -> list[tuple[int, str]]:
        """Group the cards by the face that they show. One with no back face cannot enter transformed (712.14a)."""
        if self.transformed:
            return [(1 << index, face) for index in members(objects) if (face := back_face(run, index))]
        return [(objects, "")]

    def __str__(self) -> str:
        flags = [name for name in ("tapped", "attacking", "transformed", "face_down") if getattr(self, name)]
        control = " under their owners" if self.owners else f" under [{self.controller}]" if self.controller else ""
        host = "" if self.attached_to is None else f" attached to [{self.attached_to}]"
        how = "".join(f", {flag.replace('_', ' ')}" for flag in flags) + counter_words(self.counters)
        how += "" if self.defender is None else f" against [{self.defender}]"
        return f"put [{self.objects}] onto the battlefield{control}{how}{host}"


def back_face(run: MagicExecution, index: int) -> str:
    """Return the name of the back face of a double-faced card, if that is a permanent (712.9, 712.14)."""
    card = run.position.pieces[index].card
    if card is None or card.layout not in ("transform", "modal_dfc"):
        return ""
    back = read(card).faces[1]
    return "" if {"instant", "sorcery"}.intersection(back.types) else card.faces[1].name


def defender(run: MagicExecution, among: Filter | None = None) -> Record:
    """Ask whom a creature that enters attacking attacks. Only the active player's can, and only in combat (508.4)."""
    position, board = run.position, run.board
    if run.actor != position.roster.index[position.active] or position.phase not in _AFTER_ATTACKERS:
        return EMPTY
    if (relieved := combatants.in_place_of_returned(board, run.entry)) is not None:
        return relieved
    attackable = combatants.attackable(board, position.active)
    if among is not None and not (attackable := among.select(run, attackable)):
        return EMPTY
    players = attackable & run.zone("player")
    options = Listed([*position.roster.names(players), *position.roster.names(attackable & ~players)])
    chosen = run.choose(run.actor, "defender", "Whom does it attack?", options)
    return combatants.attacking_keys(board, position.roster.index[chosen])


_AFTER_ATTACKERS = ("declare_attackers", "declare_blockers", "combat_damage", "end_combat")


def evaluated(run: MagicExecution, counters: Counters) -> Record:
    totals: dict[str, int] = {}
    for kind, amount in counters:
        totals[kind] = totals.get(kind, 0) + max(amount.evaluate(run), 0)
    return EMPTY.merged(totals)


def counter_words(counters: Counters) -> str:
    return "".join(f", with {amount} {kind} counters" for kind, amount in counters)


def send(run: MagicExecution, objects: int, zone: str, state: Record = EMPTY) -> int:
    """Move objects to a zone of their owners. An ability on the stack ceases to exist instead."""
    abilities = objects & run.zone("stack") & run.board.tags.get(KIND_ABILITY, 0)
    run.ceasing |= abilities
    return actions.move(run, objects & ~abilities, zone, state=state) if objects & ~abilities else 0
