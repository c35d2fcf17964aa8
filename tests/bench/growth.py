"""Whether time and memory grow faster than the job."""

import json
import math

from harness import FLOORS, Bench, Command, heading, row
from PIL import Image


def scaling(bench: Bench) -> None:
    heading("First, then second", "First, ms", "Second, ms", "Ratio")
    few = ("--frames", "0:23")
    bench.versus("24 frames: 1080p, ten times the pixels",
                 bench.path(FLOORS, *few), bench.path(FLOORS, *few, "--size", "6072x3415"))
    bench.versus("120 frames, 1,191 frames", bench.path(FLOORS), bench.path(FLOORS, "--set", "path.fps=10"), runs=3)

    rows = json.loads(FLOORS.read_text())["map"]
    wide = [line.ljust(4096, ".") for line in rows] + ["." * 4096] * (4096 - len(rows))
    huge = bench.scene("huge", FLOORS, map=wide)
    bench.versus("120 frames: a 32 x 32 map, 4,096 x 4,096", bench.path(FLOORS), bench.path(huge))
    bench.versus("Loading those two (`check`)", [bench.gridcast, "check", FLOORS], [bench.gridcast, "check", huge])


def suite_of(bench: Bench, name: str, size: str, **keys: object) -> Command:
    """The command that tests one scene, whose goldens have been made."""
    scene = bench.scene(name, FLOORS, resolution=[int(side) for side in size.split("x")], **keys)
    test: Command = [bench.gridcast, "test", scene, "--golden", f"golden-{name}", "--out", "out/results"]
    bench.once([*test, "--update"])
    return test


def turning(count: int) -> dict[str, object]:
    poses = [{"x": 4.3, "y": 16.4, "heading": n / 8} for n in range(count)]
    return {"path": {"keyframes": None, "poses": poses}, "test": {"frames": list(range(count))}}


def suites(bench: Bench, times: int) -> dict[str, str]:
    large = suite_of(bench, f"large{times}", "640x480", **turning(300 * times))
    poses = suite_of(bench, f"poses{times}", "64x48", **turning(3000 * times))
    variants = {f"v{n}": {"player": {"heading": n / 8}} for n in range(2000 * times)}
    varied = suite_of(bench, f"variants{times}", "64x48", path=None, test={"variants": variants})
    posed, walked, tested = bench.race(poses, bench.path(bench.work / f"poses{times}.json", threads=2), varied, runs=3)
    return {
        "Memory of `test` with 300 cases at 640 x 480": f"{bench.megabytes(large):.0f} MB",
        "`test` of 3,000 poses at 64 x 48, and `path` of them": f"{posed:,.0f} and {walked:,.0f} ms",
        "`test` of 2,000 variants at 64 x 48": f"{tested:,.0f} ms",
    }


def many_spans(bench: Bench, times: int) -> dict[str, str]:
    found = {}
    side = round(400 * math.sqrt(times))
    legend = {"a": {"wall": 1, "height": 0.2}, "b": {"wall": 2, "height": 0.2}}
    for label, symbols in (("400 x 400 low walls", "aaaa"), ("The same with gaps", "a..b")):
        cells = ["".join(symbols[x % 2 + y % 2 * 2] for x in range(side)) for y in range(side)]
        scene = bench.scene("low", None, map=cells, legend=legend, sky=3, floor=4, resolution=[3840, 2160],
                            player={"x": 1.5, "y": 1.5, "z": 10, "heading": 40})
        ours = bench.render(scene, "--threads", "1")
        plain = [*ours, "--simd", "reference"]
        fast, slow = bench.race(ours, plain, runs=3)
        memory = bench.megabytes(ours) / bench.megabytes(plain)
        found[f"{label} at 4K against the reference painter: time, memory"] = f"{fast / slow:.2f}, {memory:.2f}"

    side = round(40 * math.sqrt(times))
    walks = []
    for symbols in ("..", ".,"):
        inside = ["1" + "".join(symbols[(x + y) % 2] for x in range(side - 2)) + "1" for y in range(side - 2)]
        scene = bench.scene(f"board{symbols}", FLOORS, map=["1" * side, *inside, "1" * side],
                            legend={",": {"floor": 2, "ceiling": 3}} if "," in symbols else {})
        walks.append(bench.path(scene, "--shard", "1/3"))
    uniform, checked = bench.race(*walks)
    found["A chessboard of 40 x 40 floors and ceilings against a uniform one"] = f"{checked / uniform:.2f}"
    return found


def small_jobs(bench: Bench, times: int) -> dict[str, str]:
    for name, color in (("red.png", (200, 30, 30)), ("blue.png", (30, 30, 200))):
        Image.new("RGB", (round(640 * math.sqrt(times)), round(480 * math.sqrt(times))), color).save(bench.work / name)
    (shifted,) = bench.race([bench.gridcast, "diff", "red.png", "blue.png", "--shift", "32", "--perceptual", "0.1"],
                            statuses=(1,))
    return {"`--shift 32 --perceptual 0.1` on two flat 640 x 480 pictures": f"{shifted:,.0f} ms"}


def growth(bench: Bench) -> None:
    heading("Job", "At that size", "With ten times the cases, cells or pixels")
    for jobs in (suites, many_spans, small_jobs):
        usual, tenfold = jobs(bench, 1), jobs(bench, 10)
        for label in usual:
            row(label, usual[label], tenfold[label])
