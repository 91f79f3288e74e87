"""The resolution cases of one legal play: for each check in its dependency graph, what makes it fail alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..games.common.fixtures.builder import FixtureBuilder
from ..games.common.fixtures.fixture import DECK, FODDER, Fixture
from ..games.common.fixtures.preconditions import Disruption, Step, UnreachableError
from ..model.edits import stack_of
from ..model.errors import LegalplayError
from ..model.position import Position
from ..solver.contract.execution import Choice
from ..solver.legality.api import apply, game_of, plays
from ..solver.resolution.facts import CONSTANT
from ..solver.resolution.graph import Watch, nodes_of
from ..solver.resolution.resolver import Resolution, resolve
from ..solver.resolution.shapes import MATCHES, STAYED
from ..solver.search.variants import SlotInMode
from .cases import NOT_FOUND, UNREACHABLE
from .collector import CaseCollector
from .search import Found, search

TRIES = 10
LONGEST_PRELUDE = 12
ALONE = "fails alone"


class Ending(NamedTuple):
    """A disruption, played through."""

    disruption: Disruption
    document: dict[str, Any]
    resolution: Resolution

    @property
    def failing(self) -> set[tuple[str, str]]:
        return {(check.name, check.subject) for check in self.resolution.checks if not check.passed}


class ResolutionCases:
    def __init__(
        self,
        builder: FixtureBuilder,
        collector: CaseCollector,
        fixture: Fixture,
        slots: Sequence[SlotInMode],
        words: str,
    ) -> None:
        self.builder, self.collector, self.slots = builder, collector, slots
        stocked = search(builder, [replace(builder.with_decks(fixture), claims=())], "")
        self.fixture = stocked.fixture if isinstance(stocked, Found) else fixture
        self.suffix = f" ({words})" if words else ""
        self.targets: Sequence[Sequence[str]] = fixture.play.get("targets", ())
        self.citations: dict[str, str] = {}
        self.entry = ""

    def run(self) -> None:
        goal = f"resolves: undisturbed{self.suffix}"
        try:
            watch = Watch(self.builder.load(self.builder.document(self.fixture)), self.fixture.play)
        except LegalplayError as error:
            self.collector.file(goal, NOT_FOUND, str(error))
            return
        if watch.entry is None:
            return
        game = game_of(watch.position)
        self.entry = watch.entry
        run = game.begin(watch.position, watch.position.pieces[watch.position.roster.index[watch.entry]], None)
        self.citations = {**game.citations, **{check.name: check.citation for check in game.checks(run)}}
        self._attempt(goal, [Disruption("Nothing responds", self.fixture, ())], set())
        for node in nodes_of(watch.graph, "check"):
            self._check(watch, node)
        self._departures(watch.position)
        for scare in self.builder.harmless_disruptions(self.fixture):
            self._attempt(f"resolves: {scare.words}", [scare], set(), optional=True)

    def _role(self, id: str) -> str | None:
        """Name the slot that an object is the first target of."""
        slots = (slot for (slot, _), ids in zip(self.slots, self.targets, strict=True) if id in ids[:1])
        return next((f'"{slot.text or slot.filter}"' for slot in slots), None)

    def _check(self, watch: Watch, node: str) -> None:
        graph = watch.graph
        name, subject = graph.nodes[node]["name"], graph.nodes[node]["subject"]
        role = self._role(subject) if name.startswith("target.") else f"the {subject.partition('-')[0]}"
        if role is None:
            return
        goal = f"{name}: {ALONE} for {role}"
        facts = [
            (fact.rpartition("(")[0], id, graph.nodes[fact]["value"])
            for fact in graph.predecessors(node)
            for id in graph.nodes[fact]["subjects"]
            if not fact.startswith((f"{CONSTANT}(", "stayed("))
        ]
        if subject in watch.position.players and name in (STAYED, MATCHES):
            self.collector.file(goal, UNREACHABLE, "the target is a player")
        else:
            self._attempt(goal, self.builder.disruptions(self.fixture, name, subject, facts), {(name, subject)})

    def _departures(self, position: Position) -> None:
        everyone = list(dict.fromkeys(id for ids in self.targets for id in ids))
        leaving = {id: self.builder.departure(self.fixture, id) for id in everyone if id not in position.players}
        partly = len(everyone) > 1
        for id, disruption in leaving.items():
            if role := self._role(id):
                goal = f"partial: one target leaves for {role}" if partly else f"{STAYED}: the target leaves for {role}"
                self._attempt(goal + self.suffix, [disruption], {(STAYED, id)}, alone=False)
        if partly and len(leaving) == len(everyone):
            steps = tuple(step for disruption in leaving.values() for step in disruption.steps)
            disruption = Disruption("Every target leaves", self.fixture, steps)
            failing = {(STAYED, id) for id in everyone}
            self._attempt(f"{STAYED}: every target leaves{self.suffix}", [disruption], failing, alone=False)

    def _attempt(
        self,
        goal: str,
        disruptions: Iterable[Disruption],
        failing: set[tuple[str, str]],
        alone: bool = True,
        optional: bool = False,
    ) -> None:
        """File the first disruption that fails just these checks or, unless they must fail `alone`, at least these."""
        if self.collector.is_covered(goal):
            return
        status, note, nearest = NOT_FOUND, "no change that breaks it is known", None
        try:
            for ending in map(self._played, islice(disruptions, TRIES)):
                if isinstance(ending, str):
                    note = ending
                elif ending.failing == failing or (not alone and failing < ending.failing):
                    self._add(goal, ending)
                    return
                elif not failing:
                    note = "paying for the play already breaks a check"
                elif failing < ending.failing:
                    nearest = nearest or ending
        except UnreachableError as error:
            status, note = UNREACHABLE, str(error)
        if nearest is not None:
            others = " and ".join(sorted({name for name, _ in nearest.failing - failing}))
            if not self.collector.is_covered(jointly := goal.replace(ALONE, f"fails with {others}")):
                self._add(jointly, nearest)
            note = f"each try that broke it also broke {others}" if status == NOT_FOUND else note
        if not optional:
            self.collector.file(goal, status, note)

    def _played(self, disruption: Disruption) -> Ending | str:
        document = self.builder.document(disruption.fixture)
        try:
            position, prelude = self._cleared(apply(self.builder.load(document), disruption.fixture.play))
            for step in disruption.steps:
                if "move" in step:
                    position = position.move(step["move"], step["to"], step.get("controller"))
                else:
                    position = position.update(step["update"], **step["with"])
            resolution = resolve(position, _first_option)
        except LegalplayError as error:
            return str(error)
        if resolution.outcome == "unknown" or any(check.passed is None for check in resolution.checks):
            return f"not understood: {resolution.unknown or 'one of its checks'}"
        return Ending(replace(disruption, steps=(*prelude, *disruption.steps)), document, resolution)

    def _cleared(self, position: Position) -> tuple[Position, list[Step]]:
        """Declare and resolve what the play set off, until it is next to resolve. Return the steps taken."""
        game, steps = game_of(position), list[Step]()
        while len(steps) < LONGEST_PRELUDE:
            if game.triggers_wait(position):
                space = plays(position)
                if not space:
                    break
                steps.append({"play": space[0].to_dict()})
                position = apply(position, space[0])
            elif [entry.id for entry in stack_of(position)][-1:] == [self.entry]:
                return position, steps
            else:
                resolution = resolve(position, _first_option)
                if resolution.outcome == "unknown" or resolution.choices:
                    break
                steps.append({"resolve": resolution.outcome})
                position = resolution.position
        raise LegalplayError("the play sets off a trigger whose result is unknown or depends on a choice")

    def _add(self, goal: str, ending: Ending) -> None:
        disruption, resolution = ending.disruption, ending.resolution
        failed = [check for check in resolution.checks if not check.passed]
        names = sorted({check.name for check in failed})
        verdict = {"resolve": resolution.outcome} | ({"failing": names} if names else {})
        steps = [{"play": disruption.fixture.play}, *disruption.steps, verdict, *_aftermath(self.builder, ending)]
        causes = "; ".join(dict.fromkeys(check.message for check in failed)) or "every check holds"
        why = f"{disruption.words[0].upper()}{disruption.words[1:]}. {resolution.outcome.title()}: {causes}."
        rules = dict.fromkeys([self.citations[name] for name in names] or [self.builder.resolving_rule])
        self.collector.add(goal, "resolution", why, ending.document, steps, rules)


def _first_option(choice: Choice) -> Any:
    return choice.options[0]


def _aftermath(builder: FixtureBuilder, ending: Ending) -> Iterator[Step]:
    """Yield steps that say how things stand afterwards, unless that depends on a player's choice or on chance."""
    if ending.resolution.choices:
        return
    after, fixture = ending.resolution.position, ending.disruption.fixture
    named = [p for p in after.pieces if p.id in fixture.specs and p.card and not p.id.startswith((FODDER, DECK))]
    if named:
        yield {"zones": {piece.id: piece.zone for piece in named}}
    targets = {id for ids in fixture.play.get("targets", ()) for id in ids}
    objects = {
        piece.id: {key: piece.state.get(key, blank) for key, blank in builder.object_status.items()}
        for piece in named
        if piece.id in targets and piece.zone in builder.play_zones
    }
    if objects:
        yield {"objects": objects}
    players = {}
    for player in after.pieces[: len(after.players)]:
        hand = sum(piece.zone == "hand" and piece.controller == player.id for piece in after.pieces)
        players[player.id] = {key: player.state.get(key, 0) for key in after.rulebook.schema.player_defaults}
        players[player.id]["hand"] = hand
    yield {"players": players}
