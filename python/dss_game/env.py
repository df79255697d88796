"""DSS as a PettingZoo parallel environment. Install it with `pip install "./python[pettingzoo]"`."""

from typing import Any, cast

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import ParallelEnv
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(f"{missing}; dss_game.env needs the extra: dss-game[pettingzoo]") from missing

from ._native import Game, Rules, Stepper, observation

__all__ = ["DSSEnv", "observation", "parallel_env"]

_ByAgent = dict[str, Any]


class DSSEnv(ParallelEnv[str, dict[str, Any], Any]):
    """One step is one round. An action is an index into `env.rules.pairs`; the last reward is the share.

    An illegal action lays the lowest legal pair and sets `illegal_action` in that agent's info.
    With `strict=True` it raises `ValueError` instead, and the game stays as it was.
    """

    # A change that would affect what an agent learns needs a new class, with the next version.
    metadata = {"name": "dss_v0", "render_modes": ["ansi", "human"], "is_parallelizable": True}

    def __init__(
        self,
        players: int = 2,
        rules: Any = "standard",
        *,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f'render_mode is {render_mode!r}, but must be "ansi", "human" or None')
        game = Game(players, rules)
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.agents = []
        self._stepper = Stepper(game, self.possible_agents, strict)

        features, actions = (len(array) for array in observation(game.view(0)).values())
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(0, 1, (features,), np.float32)

    @property
    def game(self) -> Game:
        """A copy of the game so far."""
        return self._stepper.game

    @property
    def rules(self) -> Rules:
        return self.game.rules

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return cast("spaces.Discrete[Any]", self.action_spaces[agent])

    def reset(self, seed: int | None = None, options: _ByAgent | None = None) -> tuple[_ByAgent, _ByAgent]:
        """Starts a game. The game has no chance in it, so `seed` changes nothing."""
        self.agents = self.possible_agents.copy()
        return self._stepper.reset()

    def step(self, actions: dict[str, int]) -> tuple[_ByAgent, _ByAgent, _ByAgent, _ByAgent, _ByAgent]:
        if not self.agents:
            raise ValueError("no game is running; call reset() first")
        result = self._stepper.step(actions)
        if result[2]["player_0"]:
            self.agents = []
        if self.render_mode == "human":
            self.render()
        return result

    def state(self) -> Any:
        """Nothing is hidden between rounds, so the whole state is what the first seat sees."""
        return observation(self.game.view(0))["observation"]

    def render(self) -> str | None:
        game = self.game
        seats = zip(self.possible_agents, game.scores, game.hands, strict=True)
        text = "\n".join(f"{agent}: {score} points, holds {hand}" for agent, score, hand in seats)
        if self.render_mode == "ansi":
            return text
        print(text)
        return None


parallel_env = DSSEnv
