"""A world that changes against a still one, and the making of a new maze. All is timed inside the process."""

import itertools
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from harness import SCENES, Bench, heading, row

SHOTS = 256
FILES = [SCENES / "textures" / f"brick64_{number}.png" for number in range(1, 9)]
ROOM = ["#########", "#...#...#", "#...D...#", "#...#...#", "#########"]


def microseconds(*works: Callable[[], object], calls: int, rounds: int = 31) -> list[float]:
    """The median processor time of a call of each. They take turns."""
    def once(work: Callable[[], object]) -> float:
        start = time.process_time()
        for _ in range(calls):
            work()
        return 1e6 * (time.process_time() - start) / calls

    return [statistics.median(times) for times in zip(*([once(work) for work in works] for _ in range(rounds)))]


def level(side: int, **keys: object) -> dict[str, object]:
    """Two rooms with a door between them, in a corner of a map that is otherwise full of walls and doors."""
    filling = ("#.D." * side)[:side]
    return {"map": [start + filling[len(start):] for start in ROOM + [""] * (side - len(ROOM))],
            "legend": {"D": {"door": 2}}, "textures": FILES,
            "sprites": [{"name": "monster", "texture": 3, "x": 3.5, "y": 1.5, "width": 0.5, "solid": True}],
            "player": {"x": 1.5, "y": 2.5}, "resolution": [64, 64], **keys}


def changing_world(gridcast: Any, scene: Any) -> list[Callable[[], object]]:
    """Rendering the still scene, a whole step, and then a copy and each part of a step."""
    random = np.random.default_rng(1)
    many = [scene.shot() for _ in range(SHOTS)]
    steps = random.uniform([0, 0, -30], [0.25, 0, 30], (SHOTS, 3))
    values = random.random((SHOTS, 2)).tolist()
    gridcast.move_shots(many, random.uniform([0, -1, 0], [1, 1, 360], (SHOTS, 3)))
    out = gridcast.render_shots(many)

    def update() -> None:
        for shot, (share, place) in zip(many, values):
            shot.update({"doors": {"4,2": share}, "sprites": {"monster": {"x": 3.5, "y": 1.5 + 2 * place}}})

    def move() -> None:
        gridcast.move_shots(many, steps)

    def step() -> None:
        update()
        move()
        gridcast.render_shots(many, threads=1, out=out)

    for _ in range(20):  # They spread over the rooms, so that both sides render the same kind of view.
        step()
    poses = np.array([shot.pose for shot in many])
    return [lambda: scene.render_batch(poses, threads=1, out=out), step, lambda: [shot.copy() for shot in many], update,
            move, lambda: gridcast.render_shots(many, threads=1, out=out)]


def new_maze(gridcast: Any, label: str, **keys: object) -> None:
    seeds = itertools.count()
    maze = {"map": {"generate": "maze", "size": [15, 15]}, "player": {"x": 1.5, "y": 1.5}, "resolution": [64, 64]}
    [ready] = microseconds(lambda: gridcast.Scene({**maze, **keys, "seed": next(seeds)}).shot().render(), calls=20)
    row(label, f"{ready / 1000:.2f}")


def shots(bench: Bench) -> None:
    gridcast = bench.module()
    heading("256 shots at 64 x 64, one thread", "Still `render_batch`, frames a second", "Update, move and render",
            "Ratio", "Copy, µs a shot", "Update", "Move", "Render")
    levels = {"16 x 16 cells, flat floor": level(16),
              **{f"{side:,} x {side:,} cells": level(side, floor=7, ceiling=8) for side in (16, 4096)}}
    works = [work for keys in levels.values() for work in changing_world(gridcast, gridcast.Scene(keys))]
    times = np.reshape(microseconds(*works, calls=4), (len(levels), -1)) / SHOTS
    for label, (still, changing, *parts) in zip(levels, times):
        row(label, f"{1e6 / still:,.0f}", f"{1e6 / changing:,.0f}", f"{still / changing:.2f}",
            *(f"{part:.1f}" for part in parts))

    heading("A new 15 x 15 maze and its first frame", "ms")
    arrays = [gridcast.read_image(file) for file in FILES]
    new_maze(gridcast, "Eight files of 64 x 64", textures=FILES)
    new_maze(gridcast, "Eight arrays of 64 x 64", textures=arrays)
    new_maze(gridcast, "The same with `smooth`", textures=arrays, filter="smooth")
    new_maze(gridcast, "The eight default textures, new for each seed")
    new_maze(gridcast, "A `brick` pattern, new for each seed", textures=[{"pattern": "brick"}])
