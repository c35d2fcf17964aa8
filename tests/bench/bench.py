"""The benchmark. Every figure is a whole process, timed beside its yardstick in this one run."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from fitting import fitting
from frames import features, frames, portable, single_frames
from growth import growth, scaling
from harness import Bench
from light import light
from python_module import python
from runners import runners
from shots import shots
from verdicts import comparing, explaining, revisions


def main() -> None:
    parts = {part.__name__: part for part in (frames, portable, single_frames, features, light, python, shots,
                                              comparing, explaining, revisions, runners, fitting, scaling, growth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("release", type=Path, help="the program of the first release")
    parser.add_argument("--only", choices=parts, action="append")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(arguments.build.resolve(), arguments.release.resolve(), Path(work))
        subprocess.run([bench.gridcast, "--version"], check=True)
        for name in arguments.only or parts:
            parts[name](bench)


if __name__ == "__main__":
    main()
