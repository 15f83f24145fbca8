"""Learns a race with Stable-Baselines3's PPO, and prints how often it finishes as it goes.

python train.py LEVEL
"""

import sys
from collections import deque
from typing import Any

import tilehit
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from tilehit.envs import RaceEnv

ROUNDS, STEPS_PER_ROUND = 10, 32_768


def main() -> None:
    course = tilehit.Course(tilehit.Level(sys.argv[1]))
    envs = make_vec_env(lambda: RaceEnv(course, max_steps=200), n_envs=16, seed=0)
    model = PPO(
        "MlpPolicy", envs, n_steps=128, batch_size=512, n_epochs=5, learning_rate=1e-3, seed=0
    )
    latest: deque[dict[str, Any]] = deque(maxlen=100)

    def note_ends(local: dict[str, Any], _global: dict[str, Any]) -> bool:
        latest.extend(info for info in local["infos"] if "episode" in info)
        return True

    for _ in range(ROUNDS):
        model.learn(STEPS_PER_ROUND, callback=note_ends, reset_num_timesteps=False)
        finished = sum(info["finished"] for info in latest) / len(latest)
        reward = sum(info["episode"]["r"] for info in latest) / len(latest)
        print(f"{model.num_timesteps:>7} steps: reward {reward:5.1f}, {finished:4.0%} finish")


if __name__ == "__main__":
    main()
