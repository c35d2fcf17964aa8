#!/usr/bin/python3
"""draw_manual.py GRIDCAST: makes the pictures of the manual from the pages themselves.

A picture is drawn from the scene of its name on its page, or else it is the file of its name that a command of the
page writes.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def draw(gridcast: Path, page: Path, folder: Path) -> None:
    text = page.read_text()
    shutil.copytree(ROOT / "examples", folder / "examples")
    scenes = {}
    for name, body in re.findall(r"^```json (\S+)\n(.*?)^```", text, re.M | re.S):
        scenes[Path(name).stem] = file = folder / Path(name).name
        file.write_text(body)
    for name in re.findall(r"\]\(images/([^)]+)\)", text):
        picture = page.parent / "images" / name
        if picture.stem in scenes:
            subprocess.run([gridcast, "render", scenes[picture.stem], "-o", picture, "--set", "supersample=3"],
                           check=True)
        elif command := re.search(rf"^gridcast .* -o {re.escape(name)}.*", text, re.M):
            subprocess.run(command.group(), shell=True, cwd=folder,
                           env={**os.environ, "PATH": f"{gridcast.parent}:{os.environ['PATH']}"}, check=True)
            shutil.copy(folder / name, picture)


if __name__ == "__main__":
    for page in ROOT.glob("docs/*.md"):
        with tempfile.TemporaryDirectory() as folder:
            draw(Path(sys.argv[1]).resolve(), page, Path(folder))
