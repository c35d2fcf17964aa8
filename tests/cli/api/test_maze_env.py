"""The Gymnasium task of the examples."""

import importlib
import sys
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, WITHOUT_MODULE, run, same

if WITHOUT_MODULE:
    pytest.skip("GRIDCAST_BUILD_PYTHON is OFF", allow_module_level=True)
gymnasium = pytest.importorskip("gymnasium", "1.1")
checker = importlib.import_module("gymnasium.utils.env_checker")
sys.path.append(str(ROOT / "examples"))
maze_env = importlib.import_module("maze_env")

NAME = "gridcast/Maze-v0"


class FirstOfMany(gymnasium.Env):
    """The first maze of a vector environment as a single one, which is all that the checker takes."""

    metadata = maze_env.MazeEnv.metadata

    def __init__(self):
        self.many = maze_env.MazeVectorEnv(3, render_mode="rgb_array")
        self.render_mode = self.many.render_mode
        self.observation_space, self.action_space = self.many.single_observation_space, self.many.single_action_space

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        frames, info = self.many.reset(seed=seed, options=options)
        return frames[0], {"has_key": info["has_key"][0]}

    def step(self, action):
        frames, *outcome, info = self.many.step(np.full(3, action))
        return frames[0], *(values[0].item() for values in outcome), {"has_key": info["has_key"][0]}

    def render(self):
        return self.many.render()[0]


@pytest.mark.filterwarnings("error")
def test_the_environment_passes_the_checker():
    checker.check_env(gymnasium.make(NAME, render_mode="rgb_array").unwrapped)


@pytest.mark.filterwarnings("ignore:.*not having a spec")
@pytest.mark.filterwarnings("error")
def test_the_vector_environment_passes_the_checker():
    checker.check_env(FirstOfMany())


def test_the_vector_environment_is_native_and_gives_what_separate_ones_give():
    native, separate = (gymnasium.make_vec(NAME, 4, mode, side=7, max_episode_steps=70) for mode in (None, "sync"))
    assert isinstance(native, maze_env.MazeVectorEnv)
    assert (native.observation_space, native.action_space) == (separate.observation_space, separate.action_space)
    assert checker.data_equivalence(native.reset(seed=5), separate.reset(seed=5), exact=True)
    endings = set()
    for _ in range(250):
        actions = np.array([*map(maze_env.scripted_policy, native.episodes[:3]), maze_env.LEFT])
        _, rewards, terminated, truncated, _ = outcome = native.step(actions)
        assert checker.data_equivalence(outcome, separate.step(actions), exact=True)
        endings.update(rewards[terminated | truncated])
    assert endings == {-1, 0, 1}


def rewards_of(env, policy, seed):
    """Those of one episode that are not 0."""
    env.reset(seed=seed)
    rewards, terminated, truncated = [], False, False
    while not terminated and not truncated:
        _, reward, terminated, truncated, _ = env.step(policy(env.unwrapped.episode))
        rewards += [reward] if reward else []
    return rewards


@pytest.mark.parametrize("side", [7, 9, 15])
def test_the_scripted_policy_fetches_the_key_and_gets_out(side):
    env = gymnasium.make(NAME, side=side)
    assert [seed for seed in range(8) if rewards_of(env, maze_env.scripted_policy, seed) != [1, 1]] == []


def test_the_scripted_policy_solves_the_vector_environment():
    envs = gymnasium.make_vec(NAME, 8)
    envs.reset(seed=100)
    last_rewards = []
    while len(last_rewards) < 16:
        _, rewards, terminated, truncated, _ = envs.step(np.array([*map(maze_env.scripted_policy, envs.episodes)]))
        last_rewards += rewards[terminated | truncated].tolist()
    assert set(last_rewards) == {1}


def test_the_monster_catches_an_agent_that_stays():
    assert rewards_of(gymnasium.make(NAME), lambda episode: maze_env.LEFT, 1) == [-1]


def test_the_door_stays_shut_without_the_key_and_the_monster_follows_to_it():
    def straight_to_the_door(episode):
        if episode.steps == 0:
            episode.shot.pose = (*episode.corner, 0)
        return maze_env.FORWARD

    env = gymnasium.make(NAME)
    assert rewards_of(env, straight_to_the_door, 1) == [-1]
    assert env.unwrapped.episode.shot.pose[0] == pytest.approx(8.3)


def test_each_episode_has_a_new_maze():
    env = maze_env.MazeEnv(side=15)
    env.reset(seed=1)
    assert len({env.reset() and env.episode.shot.scene.grid.tobytes() for _ in range(10)}) == 10


def test_a_recorded_episode_replays_on_the_command_line():
    frames = maze_env.record(Path("episode"), seed=3)
    run("path", "episode/scene.json", "--poses", "episode/poses.jsonl", "-o", "replay.npy")
    assert same(np.load("replay.npy"), frames)
