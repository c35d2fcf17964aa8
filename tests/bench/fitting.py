"""How often `fit` is right, on pictures from the tests' own raycaster."""

import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace

from harness import ROOT, Bench, heading, row
from PIL import Image

sys.path.append(str(ROOT / "tests" / "cli"))
from student import Program  # noqa: E402

FIRST_SEED = 20_000  # Far from the seeds that the tests use and that `fit` was tuned on.
SCREENSHOTS = 180
LEAST_SHOWN = 400


def fitting(bench: Bench) -> None:
    """A planted fault counts if taking it away changes more than LEAST_SHOWN pixels."""
    counts: Counter[tuple[int, str]] = Counter()
    seconds = []
    for seed in range(FIRST_SEED, FIRST_SEED + SCREENSHOTS):
        program = Program.random(seed).plant(seed % 3)
        level, picture = program.save(bench.work / "level"), program.draw()
        Image.fromarray(picture).save(bench.work / "shot.png")
        start = time.perf_counter()
        report = json.loads(
            subprocess.run(
                [bench.gridcast, "fit", level, "shot.png", "--json"], cwd=bench.work, capture_output=True, check=False
            ).stdout
        )
        seconds.append(time.perf_counter() - start)
        named = {fault["id"] for fault in report["faults"]}
        shown = {
            fault
            for fault in program.faults
            if (replace(program, faults=list({*program.faults} - {fault})).draw() != picture).any(axis=2).sum()
            > LEAST_SHOWN
        }
        for name, count in {
            "screenshots": 1,
            "unexplained": not report["explained"],
            "shown": len(shown),
            "missed": len(shown - named),
            "invented": len(named - {*program.faults}),
            "passed": bool(shown) and report["explained"] and not named,
        }.items():
            counts[seed % 3, name] += count
    heading(
        "Faults planted",
        "Screenshots",
        "Not explained",
        "Faults that show",
        "Missed",
        "Invented",
        "Passed with a fault",
    )
    for planted in range(3):
        row(
            str(planted),
            *(
                str(counts[planted, name])
                for name in ("screenshots", "unexplained", "shown", "missed", "invented", "passed")
            ),
        )
    print(f"\nA fit took {statistics.median(seconds):.1f} s in the median, and {max(seconds):.1f} s at most.")
