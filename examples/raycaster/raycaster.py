"""A small raycaster with one bug in it, for the manual. raycaster.py LEVEL.cub OUT.png draws the first frame."""

import math
import sys
from pathlib import Path

from PIL import Image

WIDTH, HEIGHT, FOV = 400, 300, math.radians(72)


def cast(rows: list[str], x: float, y: float, angle: float) -> tuple[float, str, float]:
    """The length of the ray, the texture that it hits, and how far across that."""
    dx, dy = math.cos(angle) or 1e-30, math.sin(angle) or 1e-30
    column, row = int(x), int(y)
    while True:
        to_x, to_y = (column + (dx > 0) - x) / dx, (row + (dy > 0) - y) / dy
        if to_x < to_y:
            column += 1 if dx > 0 else -1
            hit = (to_x, "EA", (y + to_x * dy) % 1) if dx > 0 else (to_x, "WE", -(y + to_x * dy) % 1)
        else:
            row += 1 if dy > 0 else -1
            hit = (to_y, "SO", -(x + to_y * dx) % 1) if dy > 0 else (to_y, "NO", (x + to_y * dx) % 1)
        if rows[row][column] == "1":
            return hit


def draw(level: Path) -> Image.Image:
    head, body = level.read_text().split("\n\n")
    settings, rows = dict(line.split() for line in head.splitlines()), body.splitlines()
    textures = {key: Image.open(level.parent / settings[key]).convert("RGB") for key in ("NO", "SO", "WE", "EA")}
    x, y, start = next((x, y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell in "ESWN")

    frame = Image.new("RGB", (WIDTH, HEIGHT), f"rgb({settings['C']})")
    frame.paste(f"rgb({settings['F']})", (0, HEIGHT // 2, WIDTH, HEIGHT))
    for column in range(WIDTH):
        turn = math.atan((2 * column / WIDTH - 1) * math.tan(FOV / 2))
        length, key, u = cast(rows, x + 0.5, y + 0.5, "ESWN".index(start) * math.pi / 2 + turn)
        height = HEIGHT / length
        top, texture, light = (HEIGHT - height) / 2, textures[key], 0.7 if key in ("NO", "SO") else 1
        for row in range(max(0, math.ceil(top)), min(HEIGHT, math.ceil(top + height))):
            v = (row - top) / height
            texel = texture.getpixel((int(u * texture.width) % texture.width, int(v * texture.height) % texture.height))
            red, green, blue = (int(channel * light) for channel in texel)
            frame.putpixel((column, row), (red, green, blue))
    return frame


if __name__ == "__main__":
    draw(Path(sys.argv[1])).save(sys.argv[2])
