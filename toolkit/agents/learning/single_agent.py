"""Whole games against a bot, as a Gymnasium environment. Import it only once the extra is known to be installed."""

import copy
import random
from typing import Any, Self

import gymnasium

from ...model.errors import InputError
from ..matches import Player, decision_of, player_for
from ..referee import Game
from ..tree import Node
from .encoder import Encoder
from .environment import RENDER_MODES, Deals, Observation, observation_space, rendered, reward_of
from .episode import ACTION_NAMES, ACTIONS, Episode, Settings

_AGENT = "A"


class SingleAgentEnvironment(gymnasium.Env[Observation, Any]):
    """The agent is A. `action_masks()` is what masked learners ask for; an action outside it loses the game."""

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(self, deals: Deals, settings: Settings, opponent: str | Player, render_mode: str | None) -> None:
        self.render_mode, self._deals, self._settings, self._given = render_mode, deals, settings, opponent
        self._encoder, self._opponent = Encoder(deals.decks[0].game), player_for(opponent, 0)
        self._episode: Episode | None = None
        self.action_names, self.columns, self.context = ACTION_NAMES, self._encoder.columns, self._encoder.context
        self.action_space, self.observation_space = gymnasium.spaces.Discrete(ACTIONS), observation_space(self._encoder)

    @property
    def _current(self) -> Episode:
        if self._episode is None:
            raise InputError("call reset() first")
        return self._episode

    @property
    def node(self) -> Node:
        return self._current.game.node

    def clone(self) -> Self:
        other = copy.copy(self)
        other._opponent, other.np_random = copy.deepcopy((self._opponent, self.np_random))
        return other

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        rng = random.Random(int(self.np_random.integers(2**63)))
        self._opponent = player_for(self._given, rng.getrandbits(64))
        self._episode = Episode(self._deals.game(rng), self._settings, self._answered)
        return self._encoder.observe(self._episode, _AGENT), {}

    def _answered(self, game: Game) -> Game:
        while not game.ending and game.node.player != _AGENT:
            game = game.after(*decision_of(self._opponent, game.node))
        return game

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode = self._current
        if episode.player is None:
            raise InputError("the episode is over; call reset()")
        if self.action_space.contains(action) and int(action) not in episode.actions:
            return self._encoder.observe(episode, _AGENT), -1.0, True, False, {"ending": "illegal action"}
        self._episode = episode = episode.after(action, self._answered)
        ending = episode.game.ending
        info = {"ending": ending, "unknown": episode.game.node.unknown} if ending else {}
        if self.render_mode == "human":
            self.render()
        ended = ending in ("won", "draw")
        return (
            self._encoder.observe(episode, _AGENT),
            reward_of(episode.game, _AGENT),
            ended,
            bool(ending) and not ended,
            info,
        )

    def action_masks(self) -> list[bool]:
        return [action in self._current.actions for action in range(ACTIONS)]

    def render(self) -> Any:
        return rendered(self._current, _AGENT, self.render_mode)
