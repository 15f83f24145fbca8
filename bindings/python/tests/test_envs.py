"""The environments, by their libraries' own checks and ours."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test
from tilehit.envs import RaceVectorEnv
from tilehit.parallel import RaceParallelEnv

RIGHT = [2, 0, 0, 0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options", [{}, {"weapons": True, "crop": 2, "hook_probes": True, "render_mode": None}]
)
def test_the_libraries_accept_them(race, options):
    check_env(gymnasium.make("tilehit/Race-v0", level=race, **options).unwrapped)
    parallel_api_test(RaceParallelEnv(race, players=3, max_steps=50, **options), 200)
    parallel_seed_test(lambda: RaceParallelEnv(race, **options))


@pytest.mark.parametrize(
    "path", ["crates/studio/assets/meadow.tmx", "crates/studio/assets/cellar.aseprite"]
)
def test_a_level_from_an_editor_is_a_race(root, path):
    envs = gymnasium.make_vec("tilehit/Race-v0", 4, level=root / path)
    assert isinstance(envs, RaceVectorEnv)
    envs.reset(seed=0)
    for _ in range(100):
        assert envs.step(envs.action_space.sample())[0] in envs.observation_space


def test_the_batch_is_gymnasiums_own_vector_of_single_ones(corridor):
    both = [
        gymnasium.make_vec("tilehit/Race-v0", 3, mode, level=corridor, max_steps=30)
        for mode in ("vector_entry_point", "sync")
    ]
    native, theirs = (gymnasium.wrappers.vector.RecordEpisodeStatistics(envs) for envs in both)
    assert np.array_equal(native.reset(seed=1)[0], theirs.reset(seed=1)[0])
    native.action_space.seed(0)
    for _ in range(200):
        actions = native.action_space.sample()
        actions[0] = RIGHT
        for ours, expected in zip(native.step(actions)[:4], theirs.step(actions)[:4], strict=True):
            assert np.array_equal(ours, expected)
    assert native.episode_count > 10


def test_a_batch_goes_back_to_a_saved_state(race):
    envs = RaceVectorEnv(race, 8)
    envs.reset(seed=0)
    actions = [envs.action_space.sample() for _ in range(40)]
    envs.step(actions[0])
    state, ends = envs.save_state(), []
    for each in state, state, pickle.loads(pickle.dumps(state)):
        envs.restore_state(each)
        ends.append([envs.step(action)[0].tobytes() for action in actions])
        ends[-1].append(envs.np_random.random())
    assert ends[0] == ends[1] == ends[2]
    with pytest.raises(ValueError, match="same level"):
        RaceVectorEnv(race, 2).restore_state(state)


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([RIGHT], ValueError, "2 actions, not 1"),
        ([[3, 0, 0, 0]] * 2, ValueError, "direction must be from 0 to 2"),
        ([[0, 0, 0]] * 2, ValueError, "shape"),
        ([[np.nan, 0, 0, 0]] * 2, TypeError, "float64"),
    ],
)
def test_bad_actions_are_named(corridor, actions, error, words):
    with pytest.raises(error, match=words):
        RaceVectorEnv(corridor, 2).step(actions)
