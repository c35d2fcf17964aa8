"""Renders the pinned scenes with some build, and hashes all that comes out.

Pillow and numpy decode the files, so that gridcast is not its own judge.
"""

import hashlib
import json
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

RELEASE = Path(__file__).resolve().parent / "release-1"
RELEASE_1_1 = RELEASE.parent / "release-1.1"
CORPORA = sorted(file.parent for file in RELEASE.parent.glob("*/hashes.jsonl"))
PLANES = ["depth", "labels", "ids"]

# JSON output may gain keys, so only these count.
HIT_KEYS = "column angle hit cell face point distance depth u height kind see_through sprite".split()
POSE_KEYS = "frame time x y z heading pitch fov doors sprites intrinsics".split()


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def entries(corpus):
    return json_lines((corpus / "scenes.jsonl").read_text("utf-8"))


def digest(*parts):
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def hash_of_file(file):
    array = np.load(file) if file.suffix == ".npy" else np.asarray(Image.open(file))
    return digest(f"{array.dtype} {array.shape}".encode(), array.tobytes())


def hash_of_values(values):
    return digest(json.dumps(values).encode())


def probed(hit):
    return [[hit.get(key) for key in HIT_KEYS],
            *([probed(it) for it in hit.get(key, [])] for key in ("behind", "sprites"))]


def hashes_of(entry, program, options):
    """By output: the still and its planes, the same for every frame of a path, and what `also` asks for."""
    scene, also, hashes = entry["scene"], entry.get("also", []), {}
    with tempfile.TemporaryDirectory() as name:
        out = Path(name)

        def run(command, *words):
            done = subprocess.run([*program, command, "-", *words, *options], input=json.dumps(scene), text=True,
                                  cwd=RELEASE / "files", capture_output=True)
            assert done.returncode == 0, f"{entry['name']}: {done.stderr}"
            return done.stdout

        def planes(prefix, ending):
            return [word for plane in PLANES for word in (f"--{plane}", out / f"{prefix}{plane}.{ending}")]

        run("render", "-o", out / "colour.png", *planes("", "npy"))
        if scene.get("path", "extends" in scene):  # The base has one.
            manifest = run("path", "-o", out / "path-colour.npy", *planes("path-", "npy"), "--manifest", "-")
            hashes["manifest"] = hash_of_values([[pose.get(key) for key in POSE_KEYS] for pose in json_lines(manifest)])
            if "walk" in scene.get("path", {}):
                hashes["actions"] = hash_of_values([pose["action"] for pose in json_lines(manifest)])
        if "pictures" in also:
            run("render", "-o", out / "small.png", "--png", "small", *planes("picture-", "png"))
        if "probe" in also:
            hashes["probe"] = hash_of_values([probed(column) for column in json_lines(run("probe"))])
        for command in {"map", "fisheye"}.intersection(also):
            run(command, "-o", out / f"{command}.png")
        return {**hashes, **{file.stem: hash_of_file(file) for file in sorted(out.iterdir())}}


def all_hashes(corpus, program, options=()):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda entry: {"name": entry["name"], **hashes_of(entry, program, options)},
                             entries(corpus)))


def differences(program, options=()):
    """Such as "mix-041 depth", for each output that is not what was pinned."""
    return [
        f"{expected['name']} {output}"
        for corpus in CORPORA
        for expected, found in zip(json_lines((corpus / "hashes.jsonl").read_text()),
                                   all_hashes(corpus, program, options), strict=True)
        for output in sorted(expected.keys() | found.keys())
        if expected.get(output) != found.get(output)
    ]
