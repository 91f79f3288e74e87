"""The game tree as a PettingZoo environment. Import it only once the extra is known to be installed."""

import operator
import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..model.errors import InputError, TooLargeError
from ..model.position import Position
from ..terminal import echo
from .decisions import Decision
from .layout import Layout, Table
from .observing import ObservationEncoder
from .rendering import rendered
from .starts import Dealer
from .tree import Node, start

Reward = Callable[[Node, Node, str], float]
Observation = dict[str, Any]

_DEALS = 20  # before concluding that no deal leaves anything to decide
_LARGEST = np.finfo(np.float32).max


class Environment(AECEnv[str, Observation, Any]):
    """One phase of a game is an episode. `player_0` has the position's first seat.

    `node` is the true state, hidden cards and all. `action_names`, `header` and `columns` say what the numbers mean.
    """

    metadata: dict[str, Any] = {"name": "legalplay_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        dealer: Dealer,
        examples: Sequence[Position],
        reward: Reward,
        room: Mapping[str, int],
        max_steps: int,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode: expected ansi, human or None, got {render_mode!r}")
        self.render_mode, self._dealer, self._reward, self._max_steps = render_mode, dealer, reward, max_steps
        first = examples[0] if examples else dealer(random.Random(0))
        self._layout = Layout(first.game, len(first.players), room)
        for position in examples:
            self._first_decision(position, 0)
        self._encoder = ObservationEncoder(self._layout)
        self._rng = random.Random()
        self._node: Node | None = None
        self._decision: Decision | None = None
        self.action_names = tuple(self._layout.names)
        self.header, self.columns = self._encoder.header, self._encoder.columns
        self.possible_agents = [f"player_{seat}" for seat in range(self._layout.seats)]
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}

    def _observation_space(self) -> spaces.Dict:
        numbers = spaces.Box(-_LARGEST, _LARGEST, (self._encoder.size,), np.float32)
        return spaces.Dict(
            {"observation": numbers, "action_mask": spaces.Box(0, 1, (len(self.action_names),), np.int8)}
        )

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def node(self) -> Node:
        if self._node is None:
            raise InputError("call reset() first")
        return self._node

    def _first_decision(self, position: Position, seed: int) -> tuple[Node, Decision]:
        """Return how an episode would begin, or raise InputError if this environment cannot play the position."""
        layout = self._layout
        if (position.game, len(position.players)) != (layout.game, layout.seats):
            given = f"{position.game} for {len(position.players)}"
            raise InputError(f"this environment plays {layout.game} for {layout.seats}, but a position is {given}")
        node = start(position, seed)
        if node.player is None:
            cause = f"not understood: {node.unknown}" if node.unknown else f"{', '.join(node.losers)} has lost"
            raise _NothingToDecideError(f"the position leaves nothing to decide; {cause}")
        return node, self._decide(node, node.player)

    def _decide(self, node: Node, player: str) -> Decision:
        for other in node.position.players:
            if other != player:
                Table(self._layout, node.position, other, (), ())  # their views have to fit too
        return Decision(self._layout, node, player)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin an episode. `options={"position": position}` chooses where."""
        if seed is not None:
            self._rng = random.Random(operator.index(seed))
        given = (options or {}).get("position")
        if not isinstance(given, Position | None):
            raise InputError(f"options: expected a position from load_position, got {type(given).__name__}")
        for tries_left in reversed(range(1 if given else _DEALS)):
            try:
                node, decision = self._first_decision(given or self._dealer(self._rng), self._rng.getrandbits(64))
                break
            except _NothingToDecideError:
                if not tries_left:
                    raise
        self.agents = list(self.possible_agents)
        self._player_of = dict(zip(self.agents, node.position.players, strict=True))
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._steps = 0
        self._await(node, decision)

    def _await(self, node: Node, decision: Decision) -> None:
        self._node, self._decision = node, decision
        self.agent_selection = self.possible_agents[node.position.players.index(decision.table.viewer)]
        self.infos = {agent: {} for agent in self.agents}
        if node.plays.unknown:
            self.infos[self.agent_selection]["unknown"] = dict(node.plays.unknown)

    def step(self, action: Any) -> None:
        before = self.node
        if not self.agents:
            raise InputError("the episode is over; call reset()")
        if self._decision is None:
            self._was_dead_step(action)
            return
        number = self._checked(action, self._decision)
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._steps += 1
        try:
            if (whole := self._decision.take(number)) is not None:
                self._advance(before.after(whole.move))
        except TooLargeError as error:
            self._end(self.truncations, f"too large: {error}")
        if self._decision is not None and self._steps >= self._max_steps:
            self._end(self.truncations, f"the limit of {self._max_steps:,} steps was reached")
        for agent, player in self._player_of.items():
            self.rewards[agent] = 0.0 if self.node is before else float(self._reward(before, self.node, player))
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _checked(self, action: Any, decision: Decision) -> int:
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if number not in decision.actions:
            allowed = ", ".join(f"{each} ({self.action_names[each]})" for each in decision.actions)
            raise InputError(f"{self.agent_selection} cannot take the action {action!r}; the mask allows {allowed}")
        return number

    def _advance(self, node: Node) -> None:
        while node.kind == "chance":
            node = node.after(node.random_move(self._rng))
        self._node = node
        if node.player is not None:
            self._await(node, self._decide(node, node.player))
        elif node.unknown:
            self._end(self.truncations, f"not understood: {node.unknown}")
        else:
            self._end(self.terminations, f"{', '.join(node.losers)} lost" if node.losers else "everyone passed")

    def _end(self, flags: dict[str, bool], reason: str) -> None:
        self._decision = None
        flags.update(dict.fromkeys(self.agents, True))
        self.infos = {agent: {"reason": reason} for agent in self.agents}

    def _own_decision(self, agent: str) -> Decision | None:
        return self._decision if agent == self.agent_selection else None

    def _table(self, agent: str) -> Table | None:
        """Return None where the position has outgrown the rows."""
        node, decision = self.node, self._own_decision(agent)
        try:
            return decision.table if decision else Table(self._layout, node.position, self._player_of[agent], (), ())
        except TooLargeError:
            return None

    def observe(self, agent: str) -> Observation:
        table, decision = self._table(agent), self._own_decision(agent)
        mask = np.zeros(len(self.action_names), np.int8)
        mask[list(decision.actions if decision else ())] = 1
        numbers = self._encoder.observe(self.node, table, decision.stage if decision else None)
        return {"observation": numbers, "action_mask": mask}

    def render(self) -> str | None:
        """Describe what the agent to act can see and do. The mode "human" prints it."""
        node = self.node
        table = self._table(self.agent_selection)
        text = rendered(self._layout, node, table, self._decision) if table else "the position is too large to show"
        if self.render_mode != "human":
            return text
        echo(text)
        return None

    def close(self) -> None:
        """An environment holds nothing that needs to be released."""


class _NothingToDecideError(InputError):
    pass
