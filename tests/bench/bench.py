"""The benchmark. Whatever is compared is timed in this one run."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from fitting import fitting
from frames import features, frames, single_frames, textbook
from growth import growth, scaling
from harness import Bench
from light import light
from python_module import opengl, python
from runners import runners
from shots import shots
from verdicts import comparing, explaining, revisions


def main() -> None:
    parts = {part.__name__: part for part in (frames, textbook, single_frames, features, light, python, opengl, shots,
                                              comparing, explaining, revisions, runners, fitting, scaling, growth)}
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
