"""The two builds side by side, and what the tests here share."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
from support import GRIDCAST, save


def program(path):
    def run(*words, status=0):
        done = subprocess.run([path, *map(str, words)], capture_output=True, text=True, timeout=200)
        assert done.returncode == status, done.stderr + done.stdout
        return done.stdout

    return run


linux = program(os.environ["GRIDCAST_ON_LINUX"])
windows = program(GRIDCAST)


def paint(name, level):
    save(name, np.full((8, 8, 3), level))


def stored(folder="gridcast-results"):
    return json.loads(Path(folder, "results.json").read_text())
