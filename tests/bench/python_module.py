"""The Python module against a C++ loop over the release's `renderFrom`. Both are timed inside their process."""

import importlib
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from harness import FLOORS, ROOT, Bench, heading, row


def released_loop(bench: Bench) -> Path:
    library, program = next(bench.release.parent.rglob("libgridcast.so")), bench.work / "render_from"
    source, headers = ROOT / "tests/bench/render_from.cpp", bench.release.parents[1] / "include"
    subprocess.run(["c++", "-O2", "-std=c++20", "-I", headers, source, library, f"-Wl,-rpath,{library.parent}",
                    "-o", program], check=True)
    return program


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def python(bench: Bench) -> None:
    sys.path.append(str(bench.build / "python"))
    gridcast, loop = importlib.import_module("gridcast"), released_loop(bench)
    heading("`floors`", "The release's loop, frames a second", "`render_batch`", "Times as fast",
            "The same with `out=`", "Two threads against one", "`render` against a frame of a batch")
    for width, height, frames in (64, 64, 10_000), (320, 240, 1_000):
        scene = gridcast.Scene.load(FLOORS, {"resolution": [width, height]})
        poses = [(4.3, 16.4, 0.37 * n) for n in range(frames)]
        table = np.array(poses)
        used = scene.render_batch(table)

        def one_by_one() -> None:
            for pose in poses:
                scene.render(pose=pose)

        rounds = [(float(subprocess.run([loop, FLOORS, str(width), str(height), str(frames)],
                                        capture_output=True, check=True).stdout),
                   seconds(lambda: scene.render_batch(table, threads=1)),
                   seconds(lambda: scene.render_batch(table, threads=2)), seconds(one_by_one),
                   seconds(lambda: scene.render_batch(table, threads=1, out=used)))
                  for _ in range(15)]
        release, batch, both, single, again = (statistics.median(times) for times in zip(*rounds))
        row(f"{width} x {height}", f"{frames / release:,.0f}", f"{frames / batch:,.0f}", f"{release / batch:.2f}",
            f"{release / again:.2f}", f"{batch / both:.2f}", f"{single / batch:.2f}")
