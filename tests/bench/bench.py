"""The benchmark. Every figure is a whole process, timed beside its yardstick in this one run."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

Command = list[str | Path]
ROOT = Path(__file__).resolve().parents[2]
SCENES = ROOT / "tests" / "bench" / "scenes"
FRAMES = 120


def heading(*columns: str) -> None:
    print()
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.iterdir())


class Bench:
    def __init__(self, build: Path, work: Path) -> None:
        self.build = build
        self.work = work
        self.gridcast = build / "gridcast"
        self.out = work / "out"

    def once(self, command: Command, statuses: tuple[int, ...] = (0,)) -> float:
        """Milliseconds for one run into an empty folder."""
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, cwd=self.work, check=False)
        elapsed = time.perf_counter() - start
        if done.returncode not in statuses:
            raise SystemExit(f"{command} failed: {done.stderr.decode()}")
        return 1000 * elapsed

    def race(self, *commands: Command, runs: int = 5, statuses: tuple[int, ...] = (0,)) -> list[float]:
        """The median time of each. They take turns, so that a drifting machine hits all alike."""
        os.sync()
        rounds = [[self.once(command, statuses) for command in commands] for _ in range(runs)]
        return [statistics.median(times) for times in zip(*rounds)]

    def path(self, scene: Path, *options: str, threads: int = 1, out: str = "out") -> Command:
        return [self.gridcast, "path", scene, "-o", out, "--threads", str(threads), *options]

    def render(self, scene: Path, *options: str) -> Command:
        return [self.gridcast, "render", scene, "-o", "out/frame.png", *options]

    def baseline_frames(self, name: str) -> Path:
        folder = self.work / f"baseline-{name}"
        if not folder.exists():
            self.once([self.build / "tests" / "gridcast_baseline", SCENES / f"{name}.json", folder])
        return folder

    def frames(self) -> None:
        heading("Scene", "Baseline, ms a frame", "gridcast", "Times as fast", "File size",
                "Direct deflate against hooked stb", "Two threads against one")
        for name in ("walls", "floors", "detail"):
            scene, theirs = SCENES / f"{name}.json", self.baseline_frames(name)
            textbook: Command = [self.build / "tests" / "gridcast_baseline", scene, "out"]
            hooked: Command = [self.build / "tests" / "gridcast_through_stb", scene, "out"]
            baseline, through_stb, two, one = self.race(textbook, hooked, self.path(scene, threads=2), self.path(scene))
            size = bytes_in(self.out) / bytes_in(theirs)
            # The race is fair only if both draw the same pictures, but for rounding at texel edges.
            subprocess.run([self.gridcast, "diff", self.out, theirs, "--max-pixels", "0.1%"],
                           check=True, capture_output=True)
            row(f"`{name}`", f"{baseline / FRAMES:.1f}", f"{one / FRAMES:.2f}", f"{baseline / one:.1f}",
                f"{size:.2f}", f"{through_stb / one:.2f}", f"{one / two:.2f}")

    def comparing(self) -> None:
        odiff = shutil.which(os.environ.get("ODIFF", "odiff"))
        if not odiff:
            print("\nSkipped the comparison with odiff: set ODIFF to its native binary.")
            return
        heading("Work", "odiff, ms", "gridcast", "Times as fast")
        pair: Command = [self.baseline_frames("floors") / f"frame_{n:05}.png" for n in (60, 61)]
        for label, picture in (("`diff`", []), ("`diff` with a picture", ["out/diff.png"])):
            ours: Command = [self.gridcast, "diff", *pair, *(["-o", *picture] if picture else [])]
            theirs, mine = self.race([odiff, *pair, *picture, "-t", "0"], ours, runs=31, statuses=(1, 22))
            row(label, f"{theirs:.1f}", f"{mine:.1f}", f"{theirs / mine:.2f}")

        scenes = self.work / "scenes"
        scenes.mkdir()
        for frame in range(0, FRAMES, 3):
            case = {"extends": str(SCENES / "floors.json"), "test": {"frames": [frame]}}
            (scenes / f"{frame}.json").write_text(json.dumps(case))
        test: Command = [self.gridcast, "test", "--out", "out"]
        self.once([*test, "--update"])
        shutil.copytree(self.work / "golden", self.work / "again")
        loop = 'for f in golden/*.png; do "$0" "$f" "again/${f#*/}" -t 0 || exit; done'
        theirs, mine, alone = self.race(["sh", "-c", loop, odiff], test, [*test, "--threads", "1"])
        row("`test` of 40 cases", f"{theirs:.0f}", f"{mine:.0f}", f"{theirs / mine:.2f}")
        row("The same on one thread", f"{theirs:.0f}", f"{alone:.0f}", f"{theirs / alone:.2f}")

    def explaining(self) -> None:
        heading("300 cases", "Rendering, ms", "Passing", "Failing", "What failing adds, in renderings")
        courtyard = ROOT / "examples" / "courtyard.json"
        for base, x, y, size in ((SCENES / "floors.json", 1.5, 1.5, "320x240"), (SCENES / "floors.json", 1.5, 1.5, "1280x720"),
                                 (courtyard, 3.1, 7.6, "640x480")):
            poses = [{"x": x, "y": y, "heading": n} for n in range(300)]
            scene = self.work / f"explain-{size}" / "views.json"
            scene.parent.mkdir()
            scene.write_text(json.dumps({"extends": str(base), "path": None, "player": poses[0]}))
            cases = scene.with_name("cases.json")
            cases.write_text(json.dumps({"extends": scene.name, "path": {"poses": poses}, "test": {"frames": list(range(300))}}))
            test: Command = [self.gridcast, "test", cases, "--golden", size, "--out", "out", "--size", size]
            self.once([*test, "--update"])
            rendering, passing, failing = self.race(self.path(cases, "--size", size, threads=2), test, [*test, "--fov", "70"],
                                                    runs=3, statuses=(0, 1))
            row(f"`{base.stem}` at {size.replace('x', ' x ')}", f"{rendering:.0f}", f"{passing:.0f}", f"{failing:.0f}",
                f"{(failing - passing) / rendering:.1f}")

    def versus(self, label: str, first: Command, second: Command, runs: int = 5) -> None:
        before, after = self.race(first, second, runs=runs)
        row(label, f"{before:.1f}", f"{after:.1f}", f"{after / before:.2f}")

    def scaling(self) -> None:
        heading("First, then second", "First, ms", "Second, ms", "Ratio")
        floors = SCENES / "floors.json"
        large = self.render(floors, "--size", "7680x4320", "--threads")
        self.versus("`render` at 7680 x 4320: two threads, one", [*large, "2"], [*large, "1"], runs=51)
        # Two cores that share a cache, or a host, give less than twice the work of one.
        twice: Command = ["sh", "-c", '"$@" out/a.png & "$@" out/b.png; wait', "sh"]
        alone: Command = [self.gridcast, "render", floors, "--size", "7680x4320", "--threads", "1", "-o"]
        self.versus("That on one thread: alone, twice at once", [*alone, "out/a.png"], [*twice, *alone], runs=51)
        few = ("--frames", "0:23")
        self.versus("24 frames: 1080p, ten times the pixels",
                    self.path(floors, *few), self.path(floors, *few, "--size", "6072x3415"))
        self.versus("120 frames, 1,191 frames", self.path(floors), self.path(floors, "--set", "path.fps=10"), runs=3)

        rows = json.loads(floors.read_text())["map"]
        wide = [line.ljust(4096, ".") for line in rows] + ["." * 4096] * (4096 - len(rows))
        huge = self.work / "huge.json"
        huge.write_text(json.dumps({"extends": str(floors), "map": wide}))
        self.versus("120 frames: a 32 x 32 map, 4,096 x 4,096", self.path(floors), self.path(huge))
        self.versus("Loading those two (`check`)", [self.gridcast, "check", floors], [self.gridcast, "check", huge])
        self.versus("`/bin/true`, `render` at 640 x 480", ["/bin/true"], self.render(floors, "--size", "640x480"), runs=101)

    def features(self) -> None:
        heading("One thread into `.npy`", "Frames a second")
        floors = SCENES / "floors.json"
        for size in ("64x64", "160x120"):
            (time_ms,) = self.race(self.path(floors, "--size", size, "--set", "path.fps=50", out="out/all.npy"))
            row(size.replace("x", " x "), f"{(119 * 50 + 1) / time_ms * 1000:,.0f}")

        crowd = [{"texture": 1, "x": 1.5 + n % 29, "y": 1.3 + n // 29 * 0.85, "width": 0.3, "height": 0.5} for n in range(1000)]
        crowded = self.work / "crowd.json"
        crowded.write_text(json.dumps({"extends": str(floors), "sprites": crowd}))
        cases = {
            "`floors`": self.path(floors),
            "with `smooth`": self.path(floors, "--set", "filter=smooth"),
            "with `supersample` 2": self.path(floors, "--set", "supersample=2"),
            "with 1,000 sprites": self.path(crowded),
            "The courtyard example": self.path(ROOT / "examples" / "courtyard.json", "--size", "1920x1080"),
        }
        heading("1080p to PNG, one thread", "ms a frame", "Against `floors`", "Against the reference painter")
        plain = 0.0
        for label, command in cases.items():
            (fast,) = self.race([*command, "--frames", f"0:{FRAMES - 1}"], runs=3)
            sample = self.race([*command, "--shard", "1/10"], [*command, "--shard", "1/10", "--simd", "reference"], runs=1)
            plain = plain or fast
            row(label, f"{fast / FRAMES:.1f}", f"{fast / plain:.2f}", f"{sample[1] / sample[0]:.1f} times as fast")


def main() -> None:
    parts: dict[str, Callable[[Bench], None]] = {
        part.__name__: part for part in (Bench.frames, Bench.comparing, Bench.explaining, Bench.scaling, Bench.features)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--only", choices=parts, action="append")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(arguments.build.resolve(), Path(work))
        subprocess.run([bench.gridcast, "--version"], check=True)
        for name in arguments.only or parts:
            parts[name](bench)


if __name__ == "__main__":
    main()
