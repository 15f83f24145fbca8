"""The steps a second of the VectorEnv beside Gymnasium's CartPole, on one core.

python speed.py LEVEL...
"""

import sys
import time
from typing import Any

import gymnasium
import tilehit  # noqa: F401 (it registers the environment)
from gymnasium.vector import VectorEnv

ENVS, STEPS, ROUNDS = 256, 200, 7


def steps_a_second(envs: VectorEnv[Any, Any, Any]) -> float:
    envs.action_space.seed(0)
    actions = [envs.action_space.sample() for _ in range(STEPS)]
    start = time.perf_counter()
    for action in actions:
        envs.step(action)
    return ENVS * STEPS / (time.perf_counter() - start)


def main() -> None:
    contestants = {"CartPole": gymnasium.make_vec("CartPole-v1", ENVS, vectorization_mode="sync")}
    for path in sys.argv[1:]:
        contestants[path] = gymnasium.make_vec("tilehit/Race-v0", ENVS, level=path)
    for envs in contestants.values():
        envs.reset(seed=0)
    rounds = [[steps_a_second(envs) for envs in contestants.values()] for _ in range(ROUNDS)]
    best = [max(speeds) for speeds in zip(*rounds, strict=True)]
    for name, speed in zip(contestants, best, strict=True):
        print(f"{name}: {speed:,.0f} steps a second, {speed / best[0]:.1f} times CartPole")


if __name__ == "__main__":
    main()
