"""Frames into memory, through the Python module. All is timed inside its process."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from harness import FLOORS, FRAMES, Bench, heading, row
from PIL import Image


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def python(bench: Bench) -> None:
    heading("`floors`", "`render_batch`, frames a second", "All four channels against colour",
            "Into a new array against `out=`", "`render` against a frame of a batch", "Two threads against one")
    for width, height, frames in (64, 64, 10_000), (320, 240, 1_000):
        scene = bench.module().Scene.load(FLOORS, {"resolution": [width, height]})
        poses = [(4.3, 16.4, 360 * n / frames) for n in range(frames)]
        batch = partial(scene.render_batch, np.array(poses))
        four = partial(batch, channels=("color", "depth", "labels", "ids"))

        def one_by_one() -> None:
            for pose in poses:
                scene.render(pose=pose)

        works: list[Callable[[], object]] = [
            partial(batch, threads=1, out=batch()), partial(four, threads=1, out=four()), partial(batch, threads=1),
            one_by_one, partial(batch, threads=2, out=batch())]
        one, *slower, two = map(statistics.median, zip(*([seconds(work) for work in works] for _ in range(15))))
        row(f"{width} x {height}", f"{frames / one:,.0f}", *(f"{each / one:.2f}" for each in slower),
            f"{one / two:.2f}")


def against_llvmpipe(bench: Bench, size: tuple[int, int], name: str) -> float:
    file = bench.scene("opengl", FLOORS, resolution=size, filter=name)
    scene = bench.module().Scene.load(file)
    shots = [scene.shot(frame) for frame in range(FRAMES)]
    out = bench.module().render_shots(shots[:1])

    def theirs() -> float:
        return float(subprocess.run([bench.build / "tests" / "gridcast_opengl", file, bench.work / "last.ppm"],
                                    env=os.environ | {"LP_NUM_THREADS": "0"}, capture_output=True, check=True).stdout)

    def ours() -> float:
        start = time.process_time()
        for shot in shots:
            bench.module().render_shots([shot], threads=1, out=out)
        return 1000 * (time.process_time() - start) / FRAMES

    ratio = statistics.median(theirs() / ours() for _ in range(3))
    # The race is fair only if both draw the same view. Their filters differ in detail.
    difference = np.abs(np.asarray(Image.open(bench.work / "last.ppm"), int) - out["color"][0]).mean()
    if difference > 5:
        raise SystemExit(f"OpenGL drew another picture: it is {difference:.1f} levels off on average")
    return ratio


def opengl(bench: Bench) -> None:
    filters = ("nearest", "smooth", "anisotropic")
    heading("Times as fast as llvmpipe", *(f"`{name}`" for name in filters))
    for size in (64, 64), (320, 240), (1920, 1080):
        row(f"{size[0]} x {size[1]}", *(f"{against_llvmpipe(bench, size, name):.1f}" for name in filters))
