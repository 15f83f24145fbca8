"""Races as Gymnasium environments. Needs `tilehit[gymnasium]`."""

from copy import copy, deepcopy
from typing import Any, TypedDict, Unpack

import numpy as np
from gymnasium import Env, spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._course import AnyLevel, course_of
from ._native import Races

__all__ = ["RaceEnv", "RaceOptions", "RaceVectorEnv"]

Observation = NDArray[np.float32]
Info = dict[str, Any]


class RaceOptions(TypedDict, total=False):
    """The keywords of all the environments."""

    ticks_per_step: int
    max_steps: int
    weapons: bool
    rays: int
    hook_probes: bool
    crop: int


def _races_on(
    level: AnyLevel, count: int, players: int, render_mode: str | None, options: RaceOptions
) -> Races:
    if render_mode is not None:
        raise ValueError("a race has no render modes; draw it with Level.picture")
    if unknown := options.keys() - RaceOptions.__annotations__.keys():
        raise TypeError(
            f"unknown keywords {sorted(unknown)}; use {', '.join(RaceOptions.__annotations__)}"
        )
    return Races(course_of(level), count, players, **options)


def _spaces_of(races: Races) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
    observations = spaces.Box(-1.0, 1.0, (races.observation_size,), np.float32)
    return observations, spaces.MultiDiscrete(races.choices)


def _as_actions(actions: ArrayLike) -> NDArray[np.int64]:
    return np.asarray(actions).astype(np.int64, order="C", casting="same_kind", copy=False)


class RaceEnv(Env[Observation, NDArray[np.int64]]):
    """One tee's race. A step after its end starts the next, as a reset does."""

    def __init__(
        self, level: AnyLevel, *, render_mode: str | None = None, **options: Unpack[RaceOptions]
    ) -> None:
        self._races = _races_on(level, 1, 1, render_mode, options)
        self.observation_space, self.action_space = _spaces_of(self._races)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        return self._races.reset(int(self.np_random.integers(2**63)))[0], {}

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, Info]:
        observed, reward, terminated, truncated, finished = self._races.step(
            _as_actions(action)[None]
        )
        info = {"finished": bool(finished[0])}
        return observed[0], float(reward[0]), bool(terminated[0]), bool(truncated[0]), info


class RaceVectorEnv(VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """Many races in one call, without the GIL. One that is over starts again in its next step."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012 (Gymnasium's own way)

    def __init__(
        self,
        level: AnyLevel,
        num_envs: int = 1,
        *,
        render_mode: str | None = None,
        **options: Unpack[RaceOptions],
    ) -> None:
        self._races = _races_on(level, num_envs, 1, render_mode, options)
        self.num_envs = num_envs
        self.single_observation_space, self.single_action_space = _spaces_of(self._races)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        if options:
            raise ValueError(f"reset takes no options, but got {list(options)}")
        super().reset(seed=seed)
        return self._races.reset(int(self.np_random.integers(2**63))), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]:
        observed, rewards, terminated, truncated, finished = self._races.step(_as_actions(actions))
        return (
            observed,
            rewards,
            terminated,
            truncated,
            {"finished": finished, "_finished": terminated | truncated},
        )

    def positions(self) -> NDArray[np.float32]:
        """Where each tee is, on 32 px tiles. NaN for one that has died."""
        return self._races.positions()

    def save_state(self) -> object:
        """All the races as they are now. It pickles."""
        return copy(self._races), deepcopy(self.np_random)

    def restore_state(self, state: object) -> None:
        """Goes back to what `save_state` gave, which can be used again."""
        match state:
            case (Races() as races, np.random.Generator() as random) if races.is_like(self._races):
                self._races, self.np_random = copy(races), deepcopy(random)
            case _:
                raise ValueError(
                    "this state is not from an environment with the same level and keywords"
                )
