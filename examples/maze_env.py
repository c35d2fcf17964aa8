"""A Gymnasium environment: find the glowing ball in the far corner of a maze that is new in each episode."""

from typing import Any

import gridcast
import gymnasium
import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]
STEPS = np.array([[0.25, 0, 0], [0, 0, -15], [0, 0, 15]])  # In the order of gridcast.ACTIONS.


class MazeEnv(gymnasium.Env[Frame, np.int64]):
    metadata = {"render_modes": ["rgb_array"], "render_fps": 30}

    def __init__(self, side: int = 9, render_mode: str | None = None) -> None:
        self.side, self.render_mode = side, render_mode
        self.goal = np.array([side - 1.5, side - 1.5])
        self.observation_space = gymnasium.spaces.Box(0, 255, (64, 64, 3), np.uint8)
        self.action_space = gymnasium.spaces.Discrete(len(STEPS))

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Frame, dict[str, Any]]:
        super().reset(seed=seed)
        self.scene = gridcast.Scene({
            "map": {"generate": "maze", "size": [self.side, self.side]},
            "seed": self.np_random.integers(2**32),
            "resolution": [64, 64],
            "player": {"x": 1.5, "y": 1.5},
            "textures": [{"pattern": "brick"}, {"gradient": "radial", "colors": ["#ffff80", "#ff800000"]}],
            "random_walls": [1],
            "sprites": [{"texture": 2, "x": self.goal[0], "y": self.goal[1], "width": 0.6, "height": 0.6}],
        })
        self.pose = self.scene.pose
        return self.scene.render(pose=self.pose), {}

    def step(self, action: np.int64) -> tuple[Frame, float, bool, bool, dict[str, Any]]:
        self.pose = self.scene.move([self.pose], [STEPS[action]])[0]
        arrived = bool(np.linalg.norm(self.pose[:2] - self.goal) < 0.5)
        return self.scene.render(pose=self.pose), float(arrived), arrived, False, {}

    def render(self) -> Any:
        return self.scene.render(pose=self.pose) if self.render_mode else None
