"""A Gymnasium task: fetch the key and leave by the door, before the monster that follows you catches up.

Each episode has a new maze. Importing this file registers "gridcast/Maze-v0" for `gymnasium.make` and `make_vec`.
`python maze_env.py FOLDER [SEED]` records an episode of the scripted policy.
"""

import json
import math
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gridcast
import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Info = dict[str, Any]

FORWARD, LEFT, RIGHT = range(3)
STEPS = np.array([[0.25, 0, 0], [0, 0, -15], [0, 0, 15]])
WALL, DOOR, SPRITE = (gridcast.LABELS.index(name) for name in ("wall", "door", "sprite"))
KEY_ID = 0
LAIR = (1.5, 1.5)
MONSTER_SPEED = 0.05
MONSTER_REACH = 0.5
PIXELS = 64
LONGEST_EPISODE = 2000


def pixel_art(*rows: str) -> Array:
    colours = {".": (0, 0, 0, 0), "y": (255, 210, 40, 255), "g": (70, 210, 90, 255), "w": (255, 255, 255, 255),
               "k": (10, 10, 20, 255)}
    return np.array([[colours[letter] for letter in row] for row in rows], np.uint8)


SPRITES = {
    "key": pixel_art("yyy.....", "y.yyyyyy", "yyy..y.y"),
    "monster": pixel_art("..gggg..", ".gggggg.", "gwwggwwg", "gwkggkwg", "gggggggg", "gkwkkwkg", "ggkkkkgg",
                         "gggggggg", "g.g..g.g"),
}


class Episode:
    """One maze. The monster starts in its north-west corner, and the door is in its south-east corner."""

    def __init__(self, side: int, random: np.random.Generator) -> None:
        # Routes are asked of the bare maze, since in the level they would have to go round the key and the monster.
        self.maze = gridcast.Scene({"map": {"generate": "maze", "size": [side, side]}, "seed": random.integers(2**32),
                                    "textures": ["#000000"], "player": {"x": LAIR[0], "y": LAIR[1]}})
        self.corner, self.door = np.array([side - 1.5, side - 1.5]), np.array([side - 0.5, side - 1.5])
        self.key = self._hide_key(random)
        self.monster = self.monster_goal = complex(*LAIR)
        self.has_key, self.door_open, self.steps = False, 0.0, 0

        cells = np.where(self.maze.grid == WALL, "#", ".")
        cells[side - 2, side - 1] = "D"
        first_leg = self.way(LAIR, self.corner)[1] - LAIR
        x, y = (3.5, 1.5) if first_leg[0] > first_leg[1] else (1.5, 3.5)
        # It has no "seed", so its patterns are drawn once and then come from the cache.
        self.level: dict[str, Any] = {
            "map": ["".join(row) for row in cells.tolist()],
            "legend": {"#": "brick", "D": {"door": "planks"}},
            "textures": {"brick": {"pattern": "brick"}, "tiles": {"pattern": "tiles"},
                         "planks": {"pattern": "planks", "colors": ["#3870d0", "#102040"]}, **SPRITES},
            "floor": "tiles",
            "sprites": [
                {"name": "key", "texture": "key", "x": self.key[0], "y": self.key[1], "z": 0.3, "width": 0.4,
                 "height": 0.15, "solid": True},
                {"name": "monster", "texture": "monster", "x": LAIR[0], "y": LAIR[1], "width": 0.5, "height": 0.7,
                 "solid": True},
            ],
            "player": {"x": x, "y": y, "heading": 90 * int(random.integers(4))},
            "resolution": [PIXELS, PIXELS],
        }
        self.shot = gridcast.Scene(self.level).shot()

    def way(self, start: ArrayLike, goal: ArrayLike) -> Array:
        """Its corners. A point in the doorway counts as the nearest one in the maze."""
        ends = (np.minimum(np.asarray(end)[:2], self.corner + 0.4) for end in (start, goal))
        corners = self.maze.route(*ends)
        assert corners is not None, "a generated maze joins all its cells"
        return corners

    def _hide_key(self, random: np.random.Generator) -> Array:
        """In a cell from which the agent can be back on the way to the door before the monster cuts it off."""
        def distance(start: ArrayLike, goal: ArrayLike) -> float:
            return float(np.hypot(*np.diff(self.way(start, goal), axis=0).T).sum())

        direct = distance(LAIR, self.corner)
        places: Array = np.argwhere(self.maze.grid != WALL)[:, ::-1] + 0.5
        for index in random.permutation(len(places)):
            place: Array = places[index]
            from_lair = distance(LAIR, place)
            detour = (from_lair + distance(place, self.corner) - direct) / 2
            if 2 * detour + 4 < from_lair:
                return place
        return self.corner

    def react(self, label: int, touched: int) -> tuple[float, bool]:
        """Lets the world answer a step that ran into that. Returns the reward, and whether the episode is over."""
        self.steps += 1
        reward = 0.0
        changes: dict[str, dict[str, object]] = {"sprites": {}, "doors": {}}
        if label == SPRITE and touched == KEY_ID:
            reward, self.has_key = 1.0, True
            changes["sprites"]["key"] = {"visible": False}
        if self.has_key and label == DOOR or 0 < self.door_open < 1:
            self.door_open = min(1.0, self.door_open + 0.125)
            changes["doors"][f"{int(self.door[0])},{int(self.door[1])}"] = self.door_open
        agent = complex(*self.shot.pose[:2].tolist())
        self._follow(agent)
        changes["sprites"]["monster"] = {"x": self.monster.real, "y": self.monster.imag}
        self.shot.update(changes)
        if agent.real > self.door[0]:
            return reward + 1, True
        is_caught = abs(agent - self.monster) < MONSTER_REACH
        return reward - is_caught, is_caught

    def _follow(self, agent: complex) -> None:
        """The monster goes to the next corner of its way to the agent, and looks for the way again from there."""
        if self.monster == self.monster_goal:
            way = self.way((self.monster.real, self.monster.imag), (agent.real, agent.imag))
            self.monster_goal = complex(*way[min(1, len(way) - 1)])
        leg = self.monster_goal - self.monster
        self.monster = self.monster_goal if abs(leg) <= MONSTER_SPEED else self.monster + leg / abs(leg) * MONSTER_SPEED


def advance(episodes: Sequence[Episode], actions: ArrayLike) -> list[tuple[float, bool]]:
    contacts = gridcast.move_shots([episode.shot for episode in episodes], STEPS[np.asarray(actions)])
    return [episode.react(label, touched)
            for episode, label, touched in zip(episodes, contacts["labels"].tolist(), contacts["ids"].tolist())]


class MazeEnv(gymnasium.Env[Array, np.int64]):
    """The actions are those of `gridcast.ACTIONS`. The key and the way out are each worth 1, and being caught -1."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 30}

    def __init__(self, side: int = 9, render_mode: str | None = None) -> None:
        self.side, self.render_mode = side, render_mode
        self.observation_space = gymnasium.spaces.Box(0, 255, (PIXELS, PIXELS, 3), np.uint8)
        self.action_space = gymnasium.spaces.Discrete(len(STEPS))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self.episode = Episode(self.side, self.np_random)
        return self.episode.shot.render(), {"has_key": False}

    def step(self, action: np.int64 | int) -> tuple[Array, float, bool, bool, Info]:
        [(reward, is_over)] = advance([self.episode], [int(action)])
        return self.episode.shot.render(), reward, is_over, False, {"has_key": self.episode.has_key}

    def render(self) -> Any:
        return self.episode.shot.render() if self.render_mode else None


class MazeVectorEnv(gymnasium.vector.VectorEnv[Array, Array, Array]):
    """Many mazes, moved in one call and rendered in another. It gives what a `SyncVectorEnv` of `MazeEnv` would."""

    metadata = {**MazeEnv.metadata, "autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int, side: int = 9, render_mode: str | None = None,
                 max_episode_steps: int = LONGEST_EPISODE, threads: int | None = None) -> None:
        self.num_envs, self.side, self.render_mode = num_envs, side, render_mode
        self.max_episode_steps, self.threads = max_episode_steps, threads
        single = MazeEnv(side)
        self.single_observation_space, self.single_action_space = single.observation_space, single.action_space
        self.observation_space = gymnasium.vector.utils.batch_space(single.observation_space, num_envs)
        self.action_space = gymnasium.vector.utils.batch_space(single.action_space, num_envs)
        self.randoms = [np.random.default_rng() for _ in range(num_envs)]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        if seed is not None:
            self.randoms = [np.random.default_rng(seed + index) for index in range(self.num_envs)]
        self.episodes = [Episode(self.side, random) for random in self.randoms]
        self.ended = np.zeros(self.num_envs, bool)
        return self._frames(), self._info()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        rewards, terminated = np.zeros(self.num_envs), np.zeros(self.num_envs, bool)
        running = np.flatnonzero(~self.ended)
        outcomes = advance([self.episodes[index] for index in running], np.asarray(actions)[running])
        rewards[running], terminated[running] = np.reshape(outcomes, (-1, 2)).T
        for index in np.flatnonzero(self.ended):
            self.episodes[index] = Episode(self.side, self.randoms[index])
        truncated = np.array([episode.steps >= self.max_episode_steps for episode in self.episodes])
        self.ended = terminated | truncated
        return self._frames(), rewards, terminated, truncated, self._info()

    def render(self) -> Any:
        return tuple(self._frames()) if self.render_mode else None

    def _frames(self) -> Array:
        return gridcast.render_shots([episode.shot for episode in self.episodes], threads=self.threads)["color"]

    def _info(self) -> Info:
        return {"has_key": np.array([episode.has_key for episode in self.episodes]),
                "_has_key": np.ones(self.num_envs, bool)}


gymnasium.register("gridcast/Maze-v0", f"{__name__}:MazeEnv", max_episode_steps=LONGEST_EPISODE,
                   vector_entry_point=f"{__name__}:MazeVectorEnv")


def scripted_policy(episode: Episode) -> int:
    """Follows the route to the key, and then that to the door. It knows the map, and does not look at the frame."""
    pose = episode.shot.pose
    goal = episode.door + (0.5, 0) if episode.has_key else episode.key
    corners = episode.way(pose, goal)[1:-1]
    east, south = next((corner for corner in corners if math.dist(corner, pose[:2]) > 0.3), goal) - pose[:2]
    turn = (math.degrees(math.atan2(south, east)) - pose[2] + 180) % 360 - 180
    return FORWARD if abs(turn) < 10 else RIGHT if turn > 0 else LEFT


def record(folder: Path, seed: int | None = None) -> Array:
    """Plays an episode, saves it for `gridcast path scene.json --poses poses.jsonl`, and returns its frames."""
    env = MazeEnv()
    frames, is_over = [env.reset(seed=seed)[0]], False
    lines = [env.episode.shot.to_dict()]
    while not is_over:
        action = scripted_policy(env.episode)
        frame, reward, is_over, *_ = env.step(action)
        frames.append(frame)
        lines.append({**env.episode.shot.to_dict(), "data": {"action": action, "reward": reward}})

    for name, picture in SPRITES.items():
        gridcast.write_image(folder / f"{name}.png", picture)
    level = {**env.episode.level}
    level["textures"] = level["textures"] | {name: f"{name}.png" for name in SPRITES}
    (folder / "scene.json").write_text(json.dumps(level, indent=1))
    (folder / "poses.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return np.array(frames)


if __name__ == "__main__":
    print(len(record(Path(sys.argv[1]), *map(int, sys.argv[2:3]))), "frames")
