"""A raycaster such as a student writes, which shares nothing with gridcast.

It has conventions, and any faults that are asked for.
student.py LEVEL OUT [FAULT...] draws a level that `Program.save` wrote.
"""

import json
import math
import random
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

FACES = ["north", "east", "south", "west"]
FAULTS = [
    "no-fisheye-fix",
    "fisheye-twice",
    "mirrored",
    "upside-down",
    "faces-swapped",
    "unclipped-texture",
    "axes-swapped",
    "integer-distance",
    "unpainted-edge",
]
DARKENINGS = {
    "none": lambda d: 1,
    "linear": lambda d: max(0.2, 1 - d / 14),
    "inverse": lambda d: 1 / (1 + 0.15 * d),
    "square": lambda d: 1 / (1 + 0.03 * d * d),
    "exponential": lambda d: math.exp(-0.11 * d),
}
CEILING, FLOOR = (0x78, 0xA0, 0xDC), (0x5A, 0x46, 0x32)


def texture(seed):
    """Blotches or bricks in two colours, with some noise and a mark that tells left from right."""
    rng = np.random.default_rng(seed)
    size = int(rng.choice([32, 64, 64, 128]))
    y, x = np.indices((size, size)) * 64 // size
    bricks = (y % 16 < 2) | ((x + y // 16 % 2 * 16) % 32 < 2)
    share = bricks if seed % 2 else rng.random((8, 8))[y // 8, x // 8]
    first, second = rng.integers(30, 230, (2, 3))
    picture = first + (second - first) * share[..., None] + rng.integers(-12, 13, (size, size, 1)) * (seed % 3 > 0)
    picture[(x > 8) & (y > 8) & (((x < 16) & (y < 44)) | ((y < 16) & (x < 36)))] = rng.integers(0, 255, 3)
    return picture.clip(0, 255).astype(np.uint8)


@dataclass
class Program:
    seed: int
    rows: list
    pose: list
    stated_pose: list
    size: list
    fov: float
    angular: bool
    scale: float
    sample: float
    whole_heights: bool
    names_by_view: bool
    gains: list
    truncates: bool
    darkening: str
    floor_turns: int | None
    faults: list = field(default_factory=list)
    by_length: bool = False  # It darkens by the length of the ray.
    lantern: float | None = None  # Beyond this depth all but sprites is dimmed, to half at twice the depth.
    centred: bool = False  # With whole heights, an odd one begins its texture on half a row.
    texels: int | None = None  # Its textures have this side, and no two neighbours are alike.
    sprite: list | None = None  # Where one stands, which is drawn as many pixels wide as tall.

    @staticmethod
    def random(seed, size=(640, 480)):
        rng = random.Random(seed)
        side = rng.randint(7, 14)
        rows = [
            ["#" if 0 in (x % (side - 1), y % (side - 1)) or rng.random() < 0.14 else "." for x in range(side)]
            for y in range(side)
        ]
        x, y = rng.randint(1, side - 2), rng.randint(1, side - 2)
        rows[y][x] = rows[x][y] = "."
        stated = [x + 0.5, y + 0.5, rng.choice([0, 90, 180, 270, *(rng.uniform(0, 360) for _ in range(4))])]
        off = rng.random() < 0.4
        fov, angular = (
            rng.choice([60, 66, 2 * math.degrees(math.atan(0.66)), 90, rng.uniform(50, 100)]),
            rng.random() < 0.35,
        )
        square = size[0] / math.radians(fov) if angular else size[0] / 2 / math.tan(math.radians(fov / 2))
        shade = rng.choice([1, 0.5, 0.7, 0.75])
        return Program(
            seed,
            ["".join(row) for row in rows],
            [value + off * rng.uniform(-most, most) for value, most in zip(stated, (0.35, 0.35, 4))],
            stated,
            list(size),
            fov,
            angular,
            rng.choice([square, size[1], size[1] * rng.uniform(0.6, 1.4)]),
            rng.choice([0, 0.5]),
            rng.random() < 0.5,
            rng.random() < 0.5,
            rng.choice([[shade, 1, shade, 1], [1, shade, 1, shade], [rng.uniform(0.4, 1) for _ in FACES]]),
            rng.random() < 0.5,
            rng.choice(["none"] * 6 + list(DARKENINGS)),
            rng.choice([None] * 12 + list(range(4))),
        )

    def plant(self, count):
        rng = random.Random(-self.seed)
        self.faults = rng.sample(FAULTS, count)
        while set(self.faults) == set(FAULTS[:2]):
            self.faults = rng.sample(FAULTS, count)
        return self

    def texture(self, number):
        texels = texture(5 * self.seed + number)
        if self.texels is None:
            return texels
        steps = np.arange(self.texels) * len(texels) // self.texels
        noise = np.random.default_rng(number).integers(-40, 41, (self.texels, self.texels, 1))
        return (texels[steps][:, steps] + noise).clip(0, 255).astype(np.uint8)

    def save(self, folder):
        """Writes the level as a scene, with the pose that the student believes it has."""
        folder.mkdir(exist_ok=True)
        for n, name in enumerate([*FACES, "floor"]):
            Image.fromarray(self.texture(n)).save(folder / f"{name}.png")
        (folder / "program.txt").write_text(json.dumps(asdict(self)))
        (folder / "level.json").write_text(
            json.dumps(
                {
                    "map": self.rows,
                    "textures": {name: f"{name}.png" for name in [*FACES, "floor"]},
                    "legend": {"#": {"wall": dict(zip(FACES, FACES))}},
                    "floor": "#5a4632" if self.floor_turns is None else "floor",
                    "ceiling": "#78a0dc",
                    "player": dict(zip(("x", "y", "heading"), self.stated_pose)),
                    "sprites": [{"texture": "floor", "x": x, "y": y} for x, y in filter(None, [self.sprite])],
                }
            )
        )
        return folder / "level.json"

    def cast(self, x, y, angle):
        """The length of the ray, the face, and how far along it from the left."""
        dx, dy = math.cos(angle) or 1e-30, math.sin(angle) or 1e-30
        column, row = int(x), int(y)
        while True:
            to_x, to_y = (column + (dx > 0) - x) / dx, (row + (dy > 0) - y) / dy
            if to_x < to_y:
                column += 1 if dx > 0 else -1
                hit = (to_x, 3, (y + to_x * dy) % 1) if dx > 0 else (to_x, 1, 1 - (y + to_x * dy) % 1)
            else:
                row += 1 if dy > 0 else -1
                hit = (to_y, 0, 1 - (x + to_y * dx) % 1) if dy > 0 else (to_y, 2, (x + to_y * dx) % 1)
            transposed = "axes-swapped" in self.faults and self.seed % 2
            if (self.rows[column][row] if transposed else self.rows[row][column]) == "#":
                return hit

    def wall(self, texels, depth, u):
        """Which rows the wall covers, and their colours."""
        height, y = self.scale / depth, np.arange(self.size[1]) + self.sample
        top = self.size[1] / 2 - height / 2
        if self.whole_heights:
            height = max(1, int(height))
            top, y = self.size[1] // 2 - (height / 2 if self.centred else height // 2), np.arange(self.size[1])
        if "unclipped-texture" in self.faults and height > self.size[1]:
            top, height = 0, self.size[1]
        v = (y - top) / height
        covered = (v >= 0) & (v < 1)
        return covered, texels[(v[covered] * len(texels)).astype(int), min(int(u * len(texels)), len(texels) - 1)]

    def textures(self):
        walls = [self.texture((n + 2 * self.names_by_view) % 4) for n in range(4)]
        pair = (self.seed // 2 % 2, self.seed // 2 % 2 + 2)
        if "faces-swapped" in self.faults:
            walls[pair[0]], walls[pair[1]] = walls[pair[1]], walls[pair[0]]
        if "mirrored" in self.faults:
            walls = [
                wall[:, ::-1] if face in ((0, 1), (2, 3), range(4))[self.seed % 3] else wall
                for face, wall in enumerate(walls)
            ]
        if "texture-off-by-one" in self.faults:
            walls[:2] = [np.roll(wall.reshape(-1, 3), -1, 0).reshape(wall.shape) for wall in walls[:2]]
        return [wall[::-1] for wall in walls] if "upside-down" in self.faults else walls

    def draw_sprite(self, picture):
        """It must be wholly in view, and in front of every wall."""
        (width, height), texels = self.size, self.texture(4)
        east, south = self.sprite[0] - self.pose[0], self.sprite[1] - self.pose[1]
        turn = math.atan2(south, east) - math.radians(self.pose[2])
        side = int(self.scale / (math.hypot(east, south) * math.cos(turn)))
        middle = int(width / 2 * (1 + math.tan(turn) / math.tan(math.radians(self.fov / 2))))
        left, top, steps = middle - side // 2, height // 2 - side // 2, np.arange(side) * len(texels) // side
        picture[top : top + side, left : left + side] = texels[steps][:, steps]

    def draw(self):
        (width, height), walls = self.size, self.textures()
        x, y, heading = self.pose
        if "axes-swapped" in self.faults and self.seed % 2 == 0:
            x, y = y, x
        picture = np.empty((height, width, 3), np.uint8)
        picture[: height // 2], picture[height // 2 :] = CEILING, FLOOR
        if self.lantern:
            rows_from_horizon = abs(np.arange(height) + self.sample - height / 2)
            picture[:] = picture * np.minimum(1, self.lantern * 2 * rows_from_horizon / self.scale)[:, None, None]
        if "unpainted-ceiling-row" in self.faults:
            picture[0] = 0
        floor = np.rot90(self.texture(4), self.floor_turns or 0)
        ahead = (
            self.scale
            / 2
            / np.maximum(np.arange(height // 2, height) + (0 if self.whole_heights else self.sample) - height / 2, 1e-3)
        )
        for column in range(width):
            aside, half = 2 * (column + self.sample) / width - 1, math.radians(self.fov / 2)
            turn = aside * half if self.angular else math.atan(aside * math.tan(half))
            angle = math.radians(heading) + turn
            if self.floor_turns is not None:
                along = ahead if "curved-floor" in self.faults else ahead / math.cos(turn)
                u, v = (
                    (start + along * way) % 1 * len(floor)
                    for start, way in ((x, math.cos(angle)), (y, math.sin(angle)))
                )
                picture[height // 2 :, column] = floor[v.astype(int) % len(floor), u.astype(int) % len(floor)]
            length, face, u = self.cast(x, y, angle)
            depth = length * math.cos(turn) ** (
                1 - ("no-fisheye-fix" in self.faults) + ("fisheye-twice" in self.faults)
            )
            depth = max(1, int(depth + 1e-9)) if "integer-distance" in self.faults else depth
            covered, colors = self.wall(walls[face], depth, u)
            light = DARKENINGS[self.darkening](length if self.by_length else depth)
            light *= min(1, (self.lantern or depth) / depth)
            picture[covered, column] = colors * (self.gains[face] * light) + (0 if self.truncates else 0.5)
            if "wall-seam" in self.faults and not covered[-1]:
                picture[np.flatnonzero(covered)[-1], column] = 0
        if self.sprite:
            self.draw_sprite(picture)
        if "unpainted-edge" in self.faults:
            picture[[np.s_[-1], np.s_[0], np.s_[:, -1], np.s_[:, 0]][self.seed % 4]] = 0
        return picture


if __name__ == "__main__":
    program = Program(**{**json.loads((Path(sys.argv[1]).parent / "program.txt").read_text()), "faults": sys.argv[3:]})
    Image.fromarray(program.draw()).save(sys.argv[2])
