"""The dependency graph of one play: its choices, the facts they rely on, and the checks that read those facts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from ...model.edits import piece_of
from ...model.errors import InputError, suggestion
from ...model.expressions import TARGETS, USER, X, choices_read, walk
from ...model.filters import Target
from ...model.formats.notation import PlayLike
from ...model.plays import Play
from ...model.position import STACK, Position
from ...model.records import thaw
from ..contract.checks import CheckResult
from ..contract.offers import Offer
from ..legality.api import game_of, legal_validation
from .facts import CONSTANT, UNKNOWN, Fact, facts_read
from .shapes import Shape, shape_graph, slot_choice
from .target_checks import PendingCheck, StackChecks, outcome_of

if TYPE_CHECKING:
    import networkx


class Recheck(Struct, frozen=True):
    """What the checks say after a change. `rechecked` names the check nodes that it reached; no other was asked.

    `outcome` is as for a Resolution, or the game's word ("countered", "negated") if the play itself was stopped.
    """

    outcome: str
    checks: tuple[CheckResult, ...]
    changed_facts: tuple[str, ...] = ()
    rechecked: tuple[str, ...] = ()


class Watch:
    """A play made in thought, with its dependency graph. Ask it about later versions of its `position`."""

    def __init__(self, position: Position, play: PlayLike) -> None:
        self._game = game = game_of(position)
        validation, self.play = legal_validation(position, play)
        self.position = game.commit(position, validation.context, self.play, None)
        self.entry = _new_entry(position, self.position)
        self._facts: dict[str, tuple[Fact, Any]] = {}
        self._facts_about: dict[str | None, list[str]] = defaultdict(list)  # under None, those about everything
        self._results: dict[str, tuple[PendingCheck, CheckResult]] = {}
        stack_checks = self._checks_in(self.position)
        self._frame = stack_checks and _frame(stack_checks)
        self.graph = _choices(self.play, validation.offer, stack_checks)
        for due in stack_checks.due() if stack_checks else ():
            assert stack_checks is not None
            self._add_check(stack_checks, due)

    def _checks_in(self, position: Position) -> StackChecks | None:
        if self.entry not in position.roster.index or self.entry is None:
            return None
        entry = piece_of(position, self.entry)
        stopped = entry.zone != STACK or self._game.is_stopped(entry)
        return None if stopped else StackChecks(self._game, self._game.begin(position, entry, None))

    def _add_check(self, stack_checks: StackChecks, due: PendingCheck) -> None:
        graph, result = self.graph, stack_checks.result(due)
        node = f"{due.name}({due.subject})" + (
            f" in slot {due.slot}" if len(stack_checks.targets) > 1 and due.slot else ""
        )
        self._results[node] = due, result
        graph.add_node(node, kind="check", name=due.name, subject=due.subject, passed=result.passed, label=node)
        role = "" if due.slot else stack_checks.others[due.name].role
        choice = slot_choice(due.slot) if due.slot else role if role in graph else "source"
        for fact in facts_read(stack_checks, due):
            name = str(fact)
            if name not in graph:
                value = fact.read(stack_checks)
                self._facts[name] = fact, value
                for id in (None,) if fact.subjects is None else fact.subjects:
                    self._facts_about[id].append(name)
                shown = _shown(fact, value)
                label = name if shown is None else f"{name} = {_words(shown)}"
                graph.add_node(name, kind="fact", subjects=list(fact.subjects or ()), value=shown, label=label)
            graph.add_edges_from([(choice, name), (name, node)])

    def checks_affected_by(self, choice: str) -> list[str]:
        """Return the check nodes that a choice node leads to, such as "modes" or "targets 1"."""
        import networkx

        choices = nodes_of(self.graph, "choice")
        if choice not in choices:
            raise InputError(
                f"this play's choices are {', '.join(choices)}, not {choice!r}{suggestion(choice, choices)}"
            )
        reached = networkx.descendants(self.graph, choice)
        return [node for node in self._results if node in reached]

    def choices_at_risk(self, changed: Position) -> list[str]:
        """Return the choice nodes that rely on a fact which differs in a later position."""
        facts = self.recheck(changed).changed_facts
        relying = {choice for fact in facts for choice in self.graph.predecessors(fact)}
        return [node for node in self.graph if node in relying]

    def recheck(self, changed: Position | None = None) -> Recheck:
        """Return what the checks say in a later position. Read only the facts and checks that a change reaches."""
        if self.entry is None:
            return Recheck("resolved", ())
        stack_checks = self._checks_in(changed or self.position)
        if stack_checks is None:
            return Recheck(self._game.stopped_word, ())
        same_frame = _frame(stack_checks) == self._frame
        exposed = self._facts_reached(stack_checks) if same_frame else self._facts
        facts = tuple(name for name in exposed if self._facts[name][0].read(stack_checks) != self._facts[name][1])
        if not same_frame:
            results = [(due, stack_checks.result(due)) for due in stack_checks.due()]
            outcome = stack_checks.final(outcome_of(results)[0])
            return Recheck(outcome, tuple(r for _, r in results), facts, tuple(self._results))
        reached = {check for fact in facts for check in self.graph.successors(fact)}
        results = [
            (due, stack_checks.result(due) if node in reached else result)
            for node, (due, result) in self._results.items()
        ]
        rechecked = tuple(node for node in self._results if node in reached)
        outcome = stack_checks.final(outcome_of(results)[0])
        return Recheck(outcome, tuple(result for _, result in results), facts, rechecked)

    def _facts_reached(self, later: StackChecks) -> Iterable[str]:
        """Return the facts that the differences in a later position could have changed, in the graph's order."""
        before, after = self.position, later.run.position
        if after is before:
            return ()
        if before.board.uncertainties or after.board.uncertainties or _differs(before, after, later.run.entry.id):
            return self._facts
        reached = {
            fact
            for id, facts in self._facts_about.items()
            if id is None or _differs(before, after, id)
            for fact in facts
        }
        # What may be targeted also depends on the play's source, and on any effect that is in force.
        declarers = (later.subject("source"), later.subject("user"), *before.players)
        if (
            before.state != after.state
            or any(_differs(before, after, id) for id in declarers)
            or any(self._game.hints.interacting_objects(position.board) for position in (before, after))
        ):
            reached.update(name for name, (fact, _) in self._facts.items() if fact.kind == "targetable")
        return [name for name in self._facts if name in reached]

    def subjects(self) -> frozenset[str] | None:
        """Return the ids that the facts are about, or None if some fact is about everything."""
        return None if None in self._facts_about else frozenset(filter(None, self._facts_about))

    def weaknesses(self) -> list[tuple[str, str]]:
        """Return each change that would break a check that now holds, as the check's name and a sentence."""
        found = [
            (due.name, sentence)
            for node, (due, result) in self._results.items()
            for fact in self.graph.predecessors(node)
            if result.passed
            for sentence in self._changes(*self._facts[fact])
        ]
        return list(dict.fromkeys(found))

    def _changes(self, fact: Fact, value: Any) -> Iterator[str]:
        game = self._game
        if value == UNKNOWN or fact.kind == "position":
            yield "the board changes in a way that this check reads"
        elif fact.kind == "tag" and (fact.subjects is None or len(fact.subjects) > 1):
            yield f"there is a change in which objects are {game.tag_words(fact.attribute)}"
        elif fact.subjects and fact.kind != CONSTANT:
            id = fact.subjects[0]
            if fact.kind == "tag":
                yield f"{id} is {'no longer' if value else 'made'} {game.tag_words(fact.attribute)}"
            elif fact.kind == "value":
                yield f"the {game.attribute_words(fact.attribute)} of {id} changes from {_words(_shown(fact, value))}"
            elif fact.kind == "targetable":
                yield f"{id} {game.shielded_words}"
            elif id not in self.position.players:
                yield f"{id} leaves, even if it comes back"


def nodes_of(graph: "networkx.DiGraph[str]", kind: str) -> list[str]:
    return [node for node in graph if graph.nodes[node]["kind"] == kind]


def _new_entry(before: Position, after: Position) -> str | None:
    waiting = {piece.id for piece in before.pieces if piece.zone == STACK}
    added = [piece for piece in after.pieces if piece.zone == STACK and piece.id not in waiting]
    return min(added, key=lambda piece: piece.order).id if added else None


def _differs(before: Position, after: Position, id: str) -> bool:
    """Say whether an object is not the same in two positions, as it is stored or with every effect applied."""
    was, now = before.roster.index.get(id), after.roster.index.get(id)
    if was is None or now is None:
        return was != now
    old, new = before.board.characteristics[was], after.board.characteristics[now]
    return before.pieces[was] != after.pieces[now] or (
        old is not new and (old.tags, old.values) != (new.tags, new.values)
    )


def _frame(stack_checks: StackChecks) -> object:
    """What the checks take for granted. Few effects change it, and then every check is asked again."""
    run = stack_checks.run
    return run.entry.controller, run.source < 0, stack_checks.targets, stack_checks.slots, stack_checks.shape()


def _shown(fact: Fact, value: Any) -> Any:
    if fact.kind == "position":
        return None
    if fact.kind == "tag" and value != UNKNOWN and fact.subjects and len(fact.subjects) == 1:
        return bool(value)
    return sorted(value) if isinstance(value, frozenset) else thaw(value)


def _choices(play: Play, offer: Offer, stack_checks: StackChecks | None) -> "networkx.DiGraph[str]":
    """Return the choices of the play's shape, with the edges that its own text adds between them."""
    shape = stack_checks.shape() if stack_checks else Shape(0, (), False, False, False)
    template = shape_graph(shape)
    graph = template.copy()
    graph.remove_nodes_from(nodes_of(template, "check"))
    keys = play.to_dict()
    slots = [slot_choice(number) for number in range(1, shape.slots + 1)]
    last = "distribution" if shape.distribution else "cost"
    graph.add_edges_from((choice, last) for choice in slots)
    graph.add_edges_from((key, "cost") for key in ("user", "modes", "distribution") if key in graph)
    for key in ("alternative", "additional", "replaces"):
        if key in keys:
            graph.add_edges_from([("source", key), (key, "cost")])
    placed = stack_checks.slots if stack_checks else []
    if "x" in keys:
        set_by_targets = offer.x is not None and choices_read(offer.x.defined) & TARGETS
        graph.add_edges_from([*[(before, "x") for before in (slots if set_by_targets else ["source"])], ("x", last)])
    for choice, (slot, first), printed in zip(slots, placed, _printed_slots(play, offer), strict=False):
        parts = (slot.filter, slot.least, slot.most, slot.couplings)
        earlier = {node.slot for node in walk(parts) if isinstance(node, Target)}.union(slot.other_than)
        read = [key for key, flag in (("user", USER), ("x", X)) if choices_read(parts) & flag]
        read += ["alternative", "additional"] if printed.instead else []
        graph.add_edges_from((key, choice) for key in read if key in graph)
        graph.add_edges_from((slots[first + other], choice) for other in sorted(earlier))
    values = keys | dict(zip(slots, keys.get("targets", ()), strict=False))
    for node, attributes in graph.nodes(data=True):
        value = values.get(node)
        attributes.update(kind="choice", value=value, label=node if value is None else f"{node}: {_words(value)}")
    return graph


def _printed_slots(play: Play, offer: Offer) -> Sequence[Any]:
    return [slot for mode, _ in offer.script.parts(play.modes) for slot in mode.slots]


def _words(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        value = [f"{key} {number}" for key, number in value.items()]
    return (", ".join(map(str, value)) or "none") if isinstance(value, list) else str(value)


def dependencies(position: Position, play: PlayLike) -> "networkx.DiGraph[str]":
    """Return the graph of a legal play that is not yet made. Each node has a `kind`: choice, fact or check."""
    return Watch(position, play).graph
