"""Whole games as a PettingZoo environment. Import it only once the extra is known to be installed."""

import copy
import operator
import random
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ...cards.decks import Deck
from ...model.errors import InputError
from ...terminal import echo
from ..referee import Game
from ..tree import Node, new_game
from .encoder import Encoder
from .episode import ACTION_NAMES, ACTIONS, Episode, Settings

Observation = dict[str, Any]
RENDER_MODES = ["ansi", "human"]


class Deals(NamedTuple):
    decks: Sequence[Deck]
    turn_limit: int

    def game(self, rng: random.Random) -> Game:
        """Two decks keep their seats. Of more, two are drawn, and one plays against itself."""
        decks = rng.sample(self.decks, 2) if len(self.decks) > 2 else [self.decks[0], self.decks[-1]]
        node = new_game(decks, rng.getrandbits(64), first=rng.choice("AB"), skip=True)
        return Game(node, self.turn_limit, rng.getrandbits(64)).settled()


def observation_space(encoder: Encoder) -> spaces.Dict:
    return spaces.Dict({
        "observation": spaces.Box(-1, 1, (ACTIONS, len(encoder.columns)), np.float32),
        "context": spaces.Box(-1, 1, (len(encoder.context),), np.float32),
        "action_mask": spaces.Box(0, 1, (ACTIONS,), np.int8),
    })  # fmt: skip


def reward_of(game: Game, player: str) -> float:
    return 0.0 if game.ending != "won" else 1.0 if game.node.winner == player else -1.0


def rendered(episode: Episode, player: str, mode: str | None) -> str | None:
    if mode != "human":
        return episode.text(player)
    echo(episode.text(player))
    return None


class GameEnvironment(AECEnv[str, Observation, Any]):
    """A whole game is an episode. `player_0` is A. `node` is the true state, hidden cards and all."""

    metadata: dict[str, Any] = {"name": "legalplay_v1", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, deals: Deals, settings: Settings, render_mode: str | None) -> None:
        self.render_mode, self._deals, self._settings = render_mode, deals, settings
        self._encoder, self._rng = Encoder(deals.decks[0].game), random.Random()
        self._episode: Episode | None = None
        self.action_names, self.columns, self.context = ACTION_NAMES, self._encoder.columns, self._encoder.context
        self._players = {"player_0": "A", "player_1": "B"}
        self.possible_agents = list(self._players)
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self._players}
        self.observation_spaces = {agent: observation_space(self._encoder) for agent in self._players}

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def _current(self) -> Episode:
        if self._episode is None:
            raise InputError("call reset() first")
        return self._episode

    @property
    def node(self) -> Node:
        return self._current.game.node

    def clone(self) -> Self:
        """Return an environment that goes on from here by itself. The game is shared, since it never changes."""
        other = copy.copy(self)
        vars(other).update({key: copy.copy(value) for key, value in vars(self).items() if type(value) in (list, dict)})
        other._rng = copy.copy(self._rng)
        return other

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = random.Random(operator.index(seed))
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._enter(Episode(self._deals.game(self._rng), self._settings))

    def step(self, action: Any) -> None:
        episode = self._current
        if not self.agents:
            raise InputError("the episode is over; call reset()")
        if episode.player is None:
            self._was_dead_step(action)
            return
        self._enter(episode.after(action))
        if self.render_mode == "human":
            self.render()

    def _enter(self, episode: Episode) -> None:
        self._episode, game = episode, episode.game
        if episode.player is not None:
            self.agent_selection = self.possible_agents[episode.player == "B"]
            return
        (self.terminations if game.ending in ("won", "draw") else self.truncations).update(
            dict.fromkeys(self.agents, True)
        )
        self.rewards = {agent: reward_of(game, player) for agent, player in self._players.items()}
        self.infos = {agent: {"ending": game.ending, "unknown": game.node.unknown} for agent in self.agents}
        self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        return self._encoder.observe(self._current, self._players[agent])

    def render(self) -> str | None:
        """Describe what the agent to act can see and do. The mode "human" prints it."""
        return rendered(self._current, self._players[self.agent_selection], self.render_mode)

    def close(self) -> None:
        """An environment holds nothing that needs to be released."""
