#!/usr/bin/python3
"""draw_overview.py GRIDCAST PICTURE: reddens 300 cases for two reasons, and photographs the report."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def write_scene(project: Path, name: str, cases: int, **members: object) -> None:
    views = {f"{n:03}": {"player": {"heading": (n * 7) % 50 - 40}} for n in range(cases)}
    scene: dict[str, object] = {"extends": f"../art/{name}.json", "resolution": [320, 240],
                                "test": {"variants": views}, **members}
    (project / "scenes" / f"{name}.json").write_text(json.dumps(scene))


def redden(gridcast: Path, project: Path) -> None:
    subprocess.run([gridcast, "init", project], check=True, capture_output=True)
    shutil.copytree(EXAMPLES, project / "art")
    write_scene(project, "courtyard", 180)
    write_scene(project, "dungeon", 120)
    subprocess.run([gridcast, "test", "--update"], cwd=project, check=True, capture_output=True)

    tree = project / "art" / "sprites" / "tree.png"
    red, green, blue, alpha = Image.open(tree).convert("RGBA").split()
    Image.merge("RGBA", (green, red, blue, alpha)).save(tree)
    write_scene(project, "dungeon", 120, side_shade=0.4)
    subprocess.run([gridcast, "test"], cwd=project, check=False, capture_output=True)


def main() -> None:
    gridcast, picture = (Path(word).resolve() for word in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        redden(gridcast, Path(folder))
        page = Path(folder, "gridcast-results", "report.html").as_uri()
        subprocess.run(["chromium", "--headless", "--no-sandbox", "--disable-background-networking",
                        "--hide-scrollbars", "--window-size=1340,980", "--virtual-time-budget=5000",
                        f"--screenshot={picture}", page], check=True, capture_output=True)


if __name__ == "__main__":
    main()
