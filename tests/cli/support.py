import json
import os
import re
import resource
import signal
import struct
import subprocess
import time
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

GRIDCAST = os.environ["GRIDCAST"]
ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 60  # Seconds. Only a test that fails waits for so long.
SANITIZED = "-fsanitize" in os.environ.get("GRIDCAST_CXX_FLAGS", "")
# Only the build may declare that there is no module, so that one that failed to build fails its tests.
WITHOUT_MODULE = os.environ.get("GRIDCAST_BUILD_PYTHON") == "OFF"
# GRIDCAST then starts gridcast.exe under Wine, as scripts/windows_test.sh sets it up.
ON_WINDOWS = os.environ.get("GRIDCAST_SYSTEM") == "Windows"

REPORT_NAMES = ["report.html", "results.json", "summary.md"]

ROOM = {
    "map": ["#####", "#...2", "#..##", "#####"],
    "player": {"x": 1.5, "y": 1.5, "heading": 30},
    "resolution": [64, 48],
}

# Arguments of `render` for frames that the PNG encoder treats in different ways.
FLOORS = ROOT / "tests/bench/scenes/floors.json"
FRAME_KINDS = {
    "few colours": [FLOORS, "--size", "701x400"],
    "shaded": [FLOORS, "--size", "701x400", "--set", "filter=smooth"],
    "wider than the window": [FLOORS, "--size", "12000x40"],
    "one pixel": [FLOORS, "--size", "1x1"],
}


def spin(frames):
    return {"fps": 1, "keyframes": [{"time": 0}, {"time": frames - 1, "turn": 300, "x": 2.5}]}


def public(name):
    if "GRIDCAST_PUBLIC_DATA" not in os.environ:
        pytest.skip("GRIDCAST_PUBLIC_DATA is not set")
    return Path(os.environ["GRIDCAST_PUBLIC_DATA"]) / name


def run(*words, status=0, text=True, **options):
    done = subprocess.run([GRIDCAST, *map(str, words)], capture_output=True, text=text, timeout=200, **options)
    assert done.returncode in np.atleast_1d(status), done.stderr + done.stdout[:2000]
    return done


def result(*words, status=0):
    return json.loads(run(*words, "--json", status=status).stdout)


def refused(*words, **options):
    """The one line of a run that must end with status 2."""
    message = run(*words, status=2, **options).stderr
    assert message.count("\n") == 1, message
    return message


def status_after(interrupt):
    """How a run ends that a signal has stopped. Of Windows' status for Ctrl-C, Wine passes on the last byte."""
    return 0xC000013A & 0xFF if ON_WINDOWS and interrupt == signal.SIGINT else -interrupt


def whole_path(name=""):
    """As gridcast writes it. To Wine, all of Linux is one drive."""
    return ("Z:" if ON_WINDOWS else "") + os.path.abspath(name)


def linux_only(need, *values):
    """One row of a parametrized test, with that marker."""
    return pytest.param(*values, marks=pytest.mark.linux_only(need))


def limit(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(content, (str, bytes)):
        content = json.dumps(content)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def scene(name="room.json", **members):
    return write(name, {**ROOM, **members})


def pixels(path):
    with Image.open(path) as image:
        return np.array(image.convert("RGB"))


def save(name, array, **options):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.asarray(array, np.uint8)).save(name, **options)
    return name


def rendered(path, *options):
    run("render", path, "-o", "rendered.png", *options)
    return pixels("rendered.png")


def same(a, b):
    return np.array_equal(a, b)


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


def png(width, height, rows, depth=8, color_type=2, extra=()):
    """A PNG whose deflated image data is `rows`, with right chunk checksums."""
    header = struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, 0)
    chunks = [(b"IHDR", header), *extra, (b"IDAT", rows), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks
    )


def png16(array):
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in array)
    return png(array.shape[1], array.shape[0], zlib.compress(rows), depth=16)


def interlaced(array):
    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    rows = b"".join(b"\0" + row.tobytes() for x, y, dx, dy in passes for row in array[y::dy, x::dx] if row.size)
    plain = png(array.shape[1], array.shape[0], zlib.compress(rows))
    header = plain[12:28] + b"\1"
    return plain[:12] + header + struct.pack(">I", zlib.crc32(header)) + plain[33:]


def touch_pixel(path, x=5, y=24):
    array = pixels(path)
    array[y, x, 0] ^= 1
    save(path, array)


def statuses(*options, status=0):
    return {case["name"]: case["status"] for case in result("test", *options, status=status)["cases"]}


def suite(*names, **members):
    for name in names:
        scene(f"scenes/{name}.json", **members)
    run("test", "--update")


def advice(text):
    """The commands that a message gives, each to the end of its line or up to two spaces."""
    return re.findall(r": (gridcast (?:test|import|accept) .*?)(?=  |$)", text, re.M)


def follow(command, status=0):
    env = {**os.environ, "PATH": f"{Path(GRIDCAST).parent}:{os.environ['PATH']}"}
    shell = ["neighbour", "cmd"] if ON_WINDOWS else ["sh", "-c"]
    done = subprocess.run([*shell, command], capture_output=True, text=True, env=env)
    assert done.returncode in np.atleast_1d(status), command + done.stderr
    return done


def unmark(path):
    """Makes a golden like one from version 1.0.0."""
    save(path, pixels(path))


def imported(level, *options):
    """The scene that a level becomes, and the warnings."""
    notes = run("import", level, "-o", "out/scene.json", "--force", *options).stderr
    return json.loads(Path("out/scene.json").read_text()), notes


def generated_walls(kind, size, seed):
    """Which cells of a generated map are walls, from the picture that `map` draws."""
    flat = {"textures": ["#0000ff"], "floor": "#000000", "fov": 0.001, "resolution": [1, 1],
            "player": {"x": 1.5, "y": 1.5}}
    write("generated.json", {"map": {"generate": kind, "size": size}, "seed": seed, **flat})
    run("map", "generated.json", "-o", "generated.png", "--map-size", f"{8 * size[0]}x{8 * size[1]}")
    return (pixels("generated.png")[1::8, 1::8] == (0, 0, 255)).all(axis=2)


def manifest(path, *options):
    return [json.loads(line) for line in run("path", path, "--manifest", "-", *options).stdout.splitlines()]


def wait_until(condition):
    end = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.005)
