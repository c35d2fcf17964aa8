"""windows.py [RUNS]: gridcast.exe under Wine against the Linux build. scripts/windows_test.sh sets up both."""

import os
import sys
import tempfile
from pathlib import Path

from harness import FRAMES, Bench, heading, row


def main(runs: int) -> None:
    programs = [os.environ["GRIDCAST_ON_LINUX"], os.environ["GRIDCAST"]]
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(Path(programs[0]).parent, Path(work))
        jobs = {"`--version`": ["--version"]} | {
            f"`{name}`, {FRAMES} PNGs, `--threads {threads}`":
                bench.path(bench.scenes[name], "--frames", f"0:{FRAMES - 1}", threads=threads)[1:]
            for name in ("floors", "crypt") for threads in (1, 2)}
        heading(f"The least of {runs} runs", "Linux, ms", "Wine, ms", "Ratio")
        for label, words in jobs.items():
            rounds = [[bench.once([program, *words]) for program in programs] for _ in range(runs)]
            linux, wine = (min(times) for times in zip(*rounds))
            row(label, f"{linux:.0f}", f"{wine:.0f}", f"{wine / linux:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 9)
