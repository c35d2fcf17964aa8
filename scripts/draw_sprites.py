#!/usr/bin/python3
"""Draws the sprites of the example scenes into examples/sprites."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]
Rgb = tuple[float, float, float]
OVERSAMPLING = 3


class Canvas:
    """A picture one unit high, with x = 0 down its middle and y = 0 at its foot."""

    def __init__(self, width: int, height: int) -> None:
        rows, columns = np.mgrid[0:height * OVERSAMPLING, 0:width * OVERSAMPLING] + 0.5
        self.x: Field = (columns / OVERSAMPLING - width / 2) / height
        self.y: Field = 1 - rows / OVERSAMPLING / height
        self.premultiplied: Field = np.zeros((*self.x.shape, 4))
        self.random = np.random.default_rng(7)

    def noise(self, across: int, down: int) -> Field:
        coarse = Image.fromarray(self.random.random((down, across)).astype(np.float32))
        return np.asarray(coarse.resize((self.x.shape[1], self.x.shape[0]), Image.BICUBIC)) - 0.5

    def paint(self, alpha: Field | NDArray[np.bool_], color: Rgb, light: Field | float = 1.0) -> None:
        lit = np.clip(np.multiply.outer(np.broadcast_to(light, self.x.shape), color), 0, 255)
        cover = np.clip(alpha * 1.0, 0, 1)[..., None]
        layer = np.dstack([lit, np.full(self.x.shape, 255.0)])
        self.premultiplied = layer * cover + self.premultiplied * (1 - cover)

    def turned(
        self, foot: float, top: float, radius: Field | float, color: Rgb, grain: Field | float = 0.0
    ) -> None:
        """A round upright body, lit from the left."""
        side = np.clip(self.x / np.maximum(radius, 1e-6), -1, 1)
        light = 0.3 + 0.7 * np.sqrt(1 - side**2) - 0.25 * side + grain
        self.paint((abs(side) < 1) & (self.y >= foot) & (self.y < top), color, light)

    def ball(self, x: float, y: float, radius: float, color: Rgb, rough: Field | float = 0) -> None:
        right, up = (self.x - x) / radius, (self.y - y) / radius
        reach = np.hypot(right, up)
        light = 0.8 - 0.22 * right + 0.32 * up - 0.15 * reach**2 + 1.1 * rough
        self.paint(reach < 1 + 0.5 * rough, color, light)

    def glow(self, y: float, radius: float, color: Rgb, strength: float) -> None:
        fade = np.clip(1 - np.hypot(self.x, self.y - y) / radius, 0, 1)
        self.paint(strength * fade**2, color)

    def save(self, path: Path) -> None:
        rows, columns = (side // OVERSAMPLING for side in self.x.shape)
        mean = self.premultiplied.reshape(rows, OVERSAMPLING, columns, OVERSAMPLING, 4).mean((1, 3))
        mean[..., :3] *= 255 / np.maximum(mean[..., 3:], 1e-6)
        Image.fromarray(mean.round().astype(np.uint8)).save(path, optimize=True)


def barrel() -> Canvas:
    c = Canvas(128, 160)
    radius = 0.39 - 0.36 * (c.y - 0.5) ** 2
    stave = np.arcsin(np.clip(c.x / radius, -1, 1)) * 3.2 % 1
    c.turned(0, 1, radius, (158, 102, 54), 0.3 * c.noise(60, 5) - 0.35 * (stave < 0.09))
    for hoop in (0.04, 0.27, 0.66, 0.89):
        c.turned(hoop, hoop + 0.07, radius + 0.008, (84, 82, 86), 0.3 * c.noise(20, 30))
    return c


def brazier() -> Canvas:
    c = Canvas(192, 256)
    iron = (92, 76, 64)
    c.glow(0.63, 0.37, (255, 150, 50), 0.85)
    height = np.clip((c.y - 0.5) / 0.36, 0, 1)
    width = 0.125 * (1 - height) ** 0.8 * (0.75 + 1.3 * height * (1 - height))
    heat = 1 - abs(c.x + 0.1 * height * c.noise(9, 10)) / (width + 1e-6) + 0.9 * c.noise(26, 9)
    for least, color in ((0.0, (235, 80, 20)), (0.3, (255, 170, 40)), (0.75, (255, 245, 190))):
        c.paint(np.clip((heat - least - 0.5 * least * height) * 4, 0, 1) * (c.y > 0.49), color)
    c.turned(0, 0.42, 0.016 + 0.09 * np.exp(-c.y * 30), iron)
    c.turned(0.2, 0.23, 0.03, iron)
    c.turned(0.4, 0.5, 0.13 * np.sqrt(np.clip((c.y - 0.4) / 0.1, 0, 1)), iron, 0.3 * c.noise(30, 40))
    c.turned(0.495, 0.512, 0.138, (200, 124, 60))
    return c


def torch(frame: int, frames: int) -> Canvas:
    """The flame's waves move up by a whole turn in all the frames, so that they loop."""
    c = Canvas(96, 192)
    turn = 2 * np.pi * frame / frames
    c.glow(0.62, 0.25, (255, 150, 50), 0.75 + 0.08 * np.sin(turn))
    height = np.clip((c.y - 0.48) / (0.46 + 0.03 * np.sin(2 * turn)), 0, 1)
    sway = height * (0.035 * np.sin(8 * height - turn) + 0.015 * np.sin(17 * height - 2 * turn))
    ripple = 1 + 0.12 * np.sin(14 * height - 3 * turn)
    width = 0.1 * (1 - height) ** 0.9 * (0.6 + 2.2 * height * (1 - height)) * ripple
    heat = 1 - abs(c.x - sway) / (width + 1e-6)
    for least, color in ((0.0, (240, 90, 20)), (0.3, (255, 175, 45)), (0.62, (255, 246, 200))):
        c.paint(np.clip((heat - least - least * height) * 4, 0, 1) * (c.y > 0.47), color)
    c.turned(0.02, 0.42, 0.012 + 0.04 * c.y, (84, 54, 30), 0.4 * c.noise(30, 10))
    c.turned(0.38, 0.49, 0.03 + 0.33 * (c.y - 0.38), (58, 46, 40), 0.3 * c.noise(30, 40))
    return c


def save_torch(path: Path, frames: int = 8) -> None:
    """An atlas, with the frames side by side."""
    atlas = Canvas(96 * frames, 192)
    atlas.premultiplied = np.hstack([torch(frame, frames).premultiplied for frame in range(frames)])
    atlas.save(path)


def pillar() -> Canvas:
    c = Canvas(96, 320)
    stone, grain = (150, 138, 122), 0.16 * c.noise(24, 80) + 0.16 * c.noise(5, 14)
    flutes = 0.09 * np.cos(np.arcsin(np.clip(c.x / 0.095, -1, 1)) * 14)
    c.turned(0, 1, 0.095, stone, grain + flutes - 0.3 * np.exp(-abs(c.y - 0.91) * 40))
    for foot, top, radius in ((0, 0.05, 0.145), (0.05, 0.08, 0.12), (0.92, 0.95, 0.12), (0.95, 1, 0.145)):
        c.turned(foot, top, radius, stone, grain + 3 * (c.y - top))
    return c


def tree() -> Canvas:
    c = Canvas(256, 320)
    c.turned(0, 0.5, 0.026 + 0.035 * np.exp(-c.y * 22), (104, 76, 52), 0.5 * c.noise(110, 14))
    for clump in range(46):
        angle, reach = c.random.uniform(0, 2 * np.pi), np.sqrt(1 - clump / 46)
        x, y = 0.27 * reach * np.cos(angle), 0.63 + 0.24 * reach * np.sin(angle)
        sun = 0.82 + 0.9 * (y - 0.63) - 0.5 * x + 0.2 * (1 - reach)
        c.ball(x, y, 0.095, (92 * sun, 150 * sun, 52 * sun), 0.6 * c.noise(64, 80))
    return c


def fountain() -> Canvas:
    c = Canvas(224, 256)
    stone, grain = (226, 218, 200), 0.14 * c.noise(40, 46)
    for spread, top in ((0.37, 0.99), (0.28, 0.96), (0.17, 0.98)):
        arc = top - (top - 0.55 * (spread < 0.3)) * (abs(c.x) / spread * 1.3 - 0.3) ** 2
        nearness = abs(c.y - arc) / (1 + 14 * abs(c.x))
        c.paint(np.clip(1 - nearness / 0.012, 0, 1) * (0.65 + c.noise(70, 60)), (225, 242, 255))
    c.turned(0, 0.8, 0.035 + 0.018 * np.sin(c.y * 24) + 0.1 * np.exp(-c.y * 16), stone, grain)
    c.turned(0.4, 0.54, 0.29 * np.sqrt(np.clip((c.y - 0.4) / 0.14, 0, 1)), stone, grain - 0.15)
    c.turned(0.53, 0.56, 0.3, stone, grain)
    c.ball(0, 0.83, 0.05, stone)
    return c


def orb() -> Canvas:
    c = Canvas(128, 128)
    c.glow(0.5, 0.5, (255, 225, 120), 1.5)
    c.ball(0, 0.5, 0.2, (300, 250, 110))
    return c


if __name__ == "__main__":
    folder = Path(__file__).resolve().parent.parent / "examples" / "sprites"
    for draw in (barrel, brazier, pillar, tree, fountain, orb):
        draw().save(folder / f"{draw.__name__}.png")
    save_torch(folder / "torch.png")
