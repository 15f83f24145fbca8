"""A race of several tees as a PettingZoo environment. Needs `tilehit[pettingzoo]`."""

from typing import Any, Unpack

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike
from pettingzoo import ParallelEnv

from ._course import AnyLevel
from .envs import Info, Observation, RaceOptions, _as_actions, _races_on, _spaces_of

__all__ = ["RaceParallelEnv"]


class RaceParallelEnv(ParallelEnv[str, Observation, ArrayLike]):  # type: ignore[misc]  # It has no types.
    """Tees in one world, where they block and hook each other. One that is done leaves it."""

    metadata = {"name": "tilehit_race_v0", "render_modes": []}  # noqa: RUF012 (PettingZoo's own way)
    render_mode = None

    def __init__(
        self,
        level: AnyLevel,
        players: int = 2,
        *,
        render_mode: str | None = None,
        **options: Unpack[RaceOptions],
    ) -> None:
        self._races = _races_on(level, 1, players, render_mode, options)
        self._ids = {f"tee_{number}": number for number in range(players)}
        self._spaces = {agent: _spaces_of(self._races) for agent in self._ids}
        self._random = np.random.default_rng()
        self.possible_agents = list(self._ids)
        self.agents: list[str] = []

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._spaces[agent][0]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._spaces[agent][1]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.agents = list(self._ids)
        observed = self._races.reset(int(self._random.integers(2**63)))
        return self._by_agent(observed), {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, ArrayLike]
    ) -> tuple[
        dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
    ]:
        if not self.agents:
            return {}, {}, {}, {}, {}
        if lacking := [agent for agent in self.agents if agent not in actions]:
            raise KeyError(f"there is no action for {', '.join(lacking)}")
        unused = [0] * len(self._races.choices)
        rows: list[Any] = [
            actions[agent] if agent in self.agents else unused for agent in self._ids
        ]
        observed, rewards, terminated, truncated, finished = self._races.step(_as_actions(rows))
        result = (
            self._by_agent(observed),
            self._by_agent(rewards.tolist()),
            self._by_agent(terminated.tolist()),
            self._by_agent(truncated.tolist()),
            self._by_agent([{"finished": has} for has in finished.tolist()]),
        )
        is_over = self._by_agent(terminated | truncated)
        self.agents = [agent for agent in self.agents if not is_over[agent]]
        return result

    def _by_agent(self, values: Any) -> dict[str, Any]:
        return {agent: values[self._ids[agent]] for agent in self.agents}
