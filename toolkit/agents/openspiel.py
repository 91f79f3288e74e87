"""Both games for OpenSpiel. Importing this registers `legalplay_magic` and `legalplay_naruto`.

The first chance nodes draw a seed, byte by byte, which decides every later shuffle and coin.
"""

import random
from hashlib import blake2s
from typing import Any

import numpy as np

from ..cards.decks import load_deck, starter_decks
from ..cards.loading import cards_for
from ..extras import require
from ..model.errors import InputError
from .learning.encoder import Encoder
from .learning.episode import ACTION_NAMES, ACTIONS, Episode, Settings, resumed
from .referee import TURN_LIMIT, Game, playable_decks
from .seats.seat import Seat
from .tree import new_game

pyspiel = require("pyspiel", "openspiel")

MOST_ACTIONS = 20_000  # after which a game is a draw
_SEED_BYTES, _BYTE = 4, 256
_PLAYERS = ("A", "B")
_DEFAULTS = {
    "deck_a": "",
    "deck_b": "",
    "cards": "",
    "turn_limit": TURN_LIMIT,
    "payments": False,
    "allow_unread": False,
}


def _game_type(game: str) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=f"legalplay_{game}", long_name=f"legalplay: {game}", dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC, information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM, reward_model=kinds.RewardModel.TERMINAL, max_num_players=2, min_num_players=2,
        provides_information_state_string=True, provides_information_state_tensor=False,
        provides_observation_string=True, provides_observation_tensor=True, parameter_specification=_DEFAULTS,
    )  # fmt: skip


class _Game(pyspiel.Game):  # type: ignore[name-defined,misc]
    name: str

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        info = pyspiel.GameInfo(
            num_distinct_actions=ACTIONS, max_chance_outcomes=_BYTE, num_players=2, min_utility=-1.0, max_utility=1.0,
            utility_sum=0.0, max_game_length=MOST_ACTIONS,
        )  # fmt: skip
        super().__init__(_game_type(self.name), info, params or {})
        given: dict[str, Any] = _DEFAULTS | (params or {})
        starters = [name for name in starter_decks() if load_deck(name).game == self.name]
        names = [given["deck_a"] or starters[0], given["deck_b"] or given["deck_a"] or starters[-1]]
        self.decks = playable_decks(names, cards_for([given["cards"]] if given["cards"] else ()), given["allow_unread"])
        if self.decks[0].game != self.name:
            raise InputError(f"deck_a: expected a {self.name} deck")
        self.turn_limit, self.settings = given["turn_limit"], Settings(given["payments"], canonical=True)
        self.encoder = Encoder(self.name)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        if params:
            raise InputError("the observer takes no parameters")
        return _Observer(self.encoder, bool(iig_obs_type and iig_obs_type.perfect_recall))


class _State(pyspiel.State):  # type: ignore[name-defined,misc]
    """`recall` has, for each player, a digest of all that they saw at their earlier actions, and of those actions."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.seed, self.length = b"", 0
        self.episode: Episode | None = None
        self.recall = _Recall(), _Recall()

    def current_player(self) -> Any:
        if self.episode is None:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else _PLAYERS.index(self.episode.player or "")

    def is_terminal(self) -> bool:
        return self.episode is not None and (self.episode.player is None or self.length >= MOST_ACTIONS)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(byte, 1 / _BYTE) for byte in range(_BYTE)]

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.episode.actions) if self.episode else []

    def _apply_action(self, action: int) -> None:
        if self.episode is not None:
            own, episode = self.current_player(), self.episode
            first, second = (
                _Recall(each, episode, action) if player == own else each for player, each in enumerate(self.recall)
            )
            self.episode, self.length, self.recall = episode.after(action), self.length + 1, (first, second)
            return
        self.seed += bytes([action])
        if len(self.seed) == _SEED_BYTES:
            game, rng = self.get_game(), random.Random(self.seed)
            node = new_game(game.decks, rng.getrandbits(64), first=rng.choice(_PLAYERS), skip=True)
            self.episode = Episode(Game(node, game.turn_limit, rng.getrandbits(64)).settled(), game.settings)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"seed byte {action}"
        legal = self.episode is not None and action in self.episode.actions
        return ACTION_NAMES[action] + (f": {self.episode.describe(action)}" if legal and self.episode else "")

    def returns(self) -> list[float]:
        game = self.episode and self.episode.game
        if not game or game.ending != "won":
            return [0.0, 0.0]
        return [1.0 if player == game.node.winner else -1.0 for player in _PLAYERS]

    def resample_from_infostate(self, player: int, sampler: Any) -> "_State":
        """Return a state that the player cannot tell from this one, with the unseen cards dealt anew."""
        other: _State = self.clone()
        if (episode := self.episode) is not None and not self.is_terminal():
            rng = random.Random(sampler())
            node = Seat(episode.game.node, _PLAYERS[player]).sample(rng.getrandbits(64))
            game = episode.game._replace(node=node, seed=rng.getrandbits(64))
            other.episode = resumed(game, episode.settings, episode.taken if episode.player == _PLAYERS[player] else ())
            other.recall = (self.recall[0], _Recall()) if player == 0 else (_Recall(), self.recall[1])
        return other

    def __str__(self) -> str:
        return f"seed {self.seed.hex()}" if self.episode is None else "\n\n".join(map(self.episode.text, _PLAYERS))


class _Recall:
    """The digest is worked out only when it is asked for, since a rollout never asks."""

    def __init__(
        self, earlier: "_Recall | None" = None, episode: Episode | None = None, action: int = 0, digest: str = ""
    ) -> None:
        self._link = None if earlier is None or episode is None else (earlier, episode, action)
        self._digest = digest

    def digest(self) -> str:
        chain, each = [], self
        while each._link is not None:
            chain.append((each, *each._link))
            each = each._link[0]
        for each, earlier, episode, action in reversed(chain):
            seen = f"{earlier._digest} {_seen(episode, episode.player or '')} {action}"
            each._digest, each._link = blake2s(seen.encode(errors="replace"), digest_size=12).hexdigest(), None
        return self._digest

    def __deepcopy__(self, memo: Any) -> "_Recall":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _Recall, (None, None, 0, self.digest())


def _seen(episode: Episode, player: str) -> str:
    return "\n".join([*map(str, Seat(episode.game.node, player).events), episode.text(player)])


class _Observer:
    def __init__(self, encoder: Encoder, perfect_recall: bool) -> None:
        self._encoder, self._recalls = encoder, perfect_recall
        size = ACTIONS * len(encoder.columns)
        self.tensor = np.zeros(0 if perfect_recall else size + len(encoder.context), np.float32)
        self.dict = (
            {}
            if perfect_recall
            else {"observation": self.tensor[:size].reshape(ACTIONS, -1), "context": self.tensor[size:]}
        )

    def set_from(self, state: _State, player: int) -> None:
        self.tensor.fill(0)
        if state.episode is not None and self.dict:
            seen = self._encoder.observe(state.episode, _PLAYERS[player])
            for name, part in self.dict.items():
                part[:] = seen[name]

    def string_from(self, state: _State, player: int) -> str:
        if state.episode is None:
            return f"{_PLAYERS[player]} waits for the deal"
        if not self._recalls:
            return state.episode.text(_PLAYERS[player])
        return f"{state.recall[player].digest()}\n{_seen(state.episode, _PLAYERS[player])}"


class MagicGame(_Game):
    name = "magic"


class NarutoGame(_Game):
    name = "naruto"


for _kind in (MagicGame, NarutoGame):
    pyspiel.register_game(_game_type(_kind.name), _kind)
