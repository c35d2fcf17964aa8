"""record.py GRIDCAST LIBRARY: writes the pins anew, from a build of the release that they pin.

Never run it with a later build: pins that follow the code pin nothing.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from corpus import RELEASE, all_hashes
from interface import json_shapes, public_symbols


def write_lines(name, lines):
    (RELEASE / name).write_text("".join(f"{line}\n" for line in lines))


def record_project(program):
    project = RELEASE / "project"
    for folder in ("golden", "frames", "whole"):
        shutil.rmtree(project / folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as results:
        for words in (
            ["test", "--update", "--out", results],
            ["path", "scenes/walk.json", "-o", "whole/colour.npy", "--manifest", "whole/manifest.jsonl"],
            ["path", "scenes/walk.json", "-o", "frames", "--depth", "frames/depth_%d.npy", "--frames", "0:2"],
            ["path", "scenes/walk.json", "-o", "frames/%d.tga", "--frames", "0:2"],
        ):
            subprocess.run([program, *words], cwd=project, check=True)


def main(program, library):
    write_lines("hashes.jsonl", (json.dumps(hashes, separators=(",", ":")) for hashes in all_hashes([program])))
    record_project(program)
    with tempfile.TemporaryDirectory() as folder:
        write_lines("json_keys.txt", sorted(json_shapes(program, Path(folder))))
    write_lines("symbols.txt", sorted(public_symbols(library)))


if __name__ == "__main__":
    main(*(Path(word).resolve() for word in sys.argv[1:]))
