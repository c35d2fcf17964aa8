"""Runs and times commands, and prints tables."""

import importlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageFilter, ImageOps

Command = list[str | Path]
ROOT = Path(__file__).resolve().parents[2]
SCENES = ROOT / "tests" / "bench" / "scenes"
FLOORS = SCENES / "floors.json"
COURTYARD = ROOT / "examples" / "courtyard.json"
FRAMES = 120


def heading(*columns: str) -> None:
    print()
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


class Bench:
    def __init__(self, build: Path, work: Path) -> None:
        self.build = build
        self.work = work
        self.gridcast = build / "gridcast"
        self.out = work / "out"
        self.scenes = {name: SCENES / f"{name}.json" for name in ("walls", "floors", "detail")} | {
            "smooth": self.scene("smooth", FLOORS, filter="smooth"),
            "anisotropic": self.scene("anisotropic", FLOORS, filter="anisotropic"),
            "photo": self.scene("photo", FLOORS, textures=self.photographs()),
        } | {name: self.scene(name, ROOT / "examples" / f"{name}.json", resolution=[1920, 1080])
             for name in ("courtyard", "crypt", "temple")}

    def scene(self, name: str, base: Path | None, **keys: object) -> Path:
        file = self.work / f"{name}.json"
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps(({"extends": str(base)} if base else {}) | keys))
        return file

    def photographs(self) -> list[str]:
        """Blurred colour noise, in which hardly a colour repeats."""
        random = np.random.default_rng(1)
        names = [f"photo{n}.png" for n in range(8)]
        for name in names:
            noise = Image.fromarray(random.integers(0, 256, (512, 512, 3), dtype=np.uint8))
            ImageOps.autocontrast(noise.filter(ImageFilter.GaussianBlur(2.4))).save(self.work / name)
        return names

    def once(self, command: Command, statuses: tuple[int, ...] = (0,)) -> float:
        """Milliseconds for one run into an empty folder."""
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, cwd=self.work, check=False)
        elapsed = time.perf_counter() - start
        if done.returncode not in statuses:
            raise SystemExit(f"{command} failed: {done.stderr.decode()}")
        return 1000 * elapsed

    def race(self, *commands: Command, runs: int = 5, statuses: tuple[int, ...] = (0,)) -> list[float]:
        """The median time of each. They take turns, so that a drifting machine hits all alike."""
        os.sync()
        rounds = [[self.once(command, statuses) for command in commands] for _ in range(runs)]
        return [statistics.median(times) for times in zip(*rounds)]

    def path(self, scene: Path, *options: str, threads: int = 1, out: str = "out") -> Command:
        return [self.gridcast, "path", scene, "-o", out, "--threads", str(threads), *options]

    def render(self, scene: Path, *options: str) -> Command:
        return [self.gridcast, "render", scene, "-o", "out/frame.png", *options]

    def module(self) -> Any:
        """The build's Python module."""
        if "gridcast" not in sys.modules:
            sys.path.append(str(self.build / "python"))
        return importlib.import_module("gridcast")

    def megabytes(self, command: Command) -> float:
        """The peak of resident memory."""
        self.once(["/usr/bin/time", "-f", "%M", "-o", "peak", *command])
        return int((self.work / "peak").read_text()) / 1024

    def versus(self, label: str, first: Command, second: Command, runs: int = 5) -> None:
        before, after = self.race(first, second, runs=runs)
        row(label, f"{before:.1f}", f"{after:.1f}", f"{after / before:.2f}")
