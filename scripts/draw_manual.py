#!/usr/bin/python3
"""draw_manual.py GRIDCAST: renders each picture of the manual that is named for a scene on its page."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"


def draw(gridcast: str, page: Path, folder: Path) -> None:
    text = page.read_text()
    for name, body in re.findall(r"^```json (\S+)\n(.*?)^```", text, re.M | re.S):
        (folder / Path(name).name).write_text(body)
    for picture in re.findall(r"\]\((images/[^)]+)\)", text):
        scene = folder / f"{Path(picture).stem}.json"
        if scene.exists():
            subprocess.run([gridcast, "render", scene, "-o", DOCS / picture, "--set", "supersample=3"], check=True)


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        with tempfile.TemporaryDirectory() as folder:
            draw(sys.argv[1], page, Path(folder))
