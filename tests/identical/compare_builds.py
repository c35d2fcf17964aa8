"""compare_builds.py WRITE_SCENES GRIDCAST...: all must give the same pixels on every SIMD target."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
RANDOM_SCENES = 300
THREADS = ["1", "2", "7"]


def hashes(folder):
    """Decoded by Pillow, so that gridcast is not its own judge."""
    images = {str(file.relative_to(folder)): Image.open(file) for file in sorted(folder.rglob("*.png"))}
    return {name: (image.size, hashlib.sha256(image.tobytes()).hexdigest()) for name, image in images.items()}


def render_all(command, options, work):
    out = work / "out"
    shutil.rmtree(out, ignore_errors=True)
    for words in (
        ["test", "--update", "--golden", out],
        # `test` gives each case one thread. These share out the rows of a frame, and the frames of a path.
        ["render", ROOT / "examples/dungeon.json", "--size", "1000x560", "-o", out / "large.png", "--depth", out / "depth.png"],
        ["path", ROOT / "examples/maze.json", "--size", "96x54", "--shard", "1/100", "-o", out / "path"],
    ):
        subprocess.run([*command, *words, *options], cwd=work, check=True, capture_output=True)
    return hashes(out)


def main(write_scenes, programs, work):
    shutil.copytree(ROOT / "scenes", work / "scenes")
    subprocess.run([write_scenes, work / "scenes/random", str(RANDOM_SCENES)], check=True)
    example = {"extends": str(ROOT / "examples/courtyard.json"), "resolution": [320, 180], "test": {"frames": [70]}}
    (work / "scenes/courtyard.json").write_text(json.dumps(example))

    expected = hashes(ROOT / "golden")
    passed = failed = 0
    for number, program in enumerate(programs):
        name = Path(program).parent.name
        command = ["qemu-aarch64", program] if name == "aarch64" else [program]
        version = subprocess.run([*command, "--version"], check=True, capture_output=True, text=True).stdout
        for turn, target in enumerate(version.split("targets: ")[1].strip().split(", ")):
            # The first build tries every thread count on every target; the others take them in turn.
            for threads in THREADS if number == 0 else [THREADS[(turn + 1) % 3]]:
                found = render_all(command, ["--simd", target, "--threads", threads], work)
                if passed + failed == 0:
                    assert len(found) > len(expected) + RANDOM_SCENES
                    expected = {**found, **expected}
                wrong = sorted(name for name in expected.keys() | found.keys() if expected.get(name) != found.get(name))
                print(f"{name}, {target}, {threads} threads: {len(found)} pictures, {len(wrong)} differ", *wrong[:5], flush=True)
                passed, failed = passed + (not wrong), failed + bool(wrong)
    print(f"identical: {passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(sys.argv[1], sys.argv[2:], Path(folder)))
