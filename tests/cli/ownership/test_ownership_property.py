"""Random sequences of all commands that write change no file outside the rule.

The judge is a ledger of who wrote each file and why. It reads none of gridcast's marks.
"""

import json
import os
import random
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest
from support import GRIDCAST, ROOM, SANITIZED, save, spin, write

SEEDS = int(os.environ.get("GRIDCAST_SEEDS", 3 if SANITIZED else 10))
SUITES = {"scenes": ["room", "twin", "sub/hall", "sub/-it's [odd] é", "old"], "more": ["m", "sub/n"]}
PICTURES = [
    "room.png", "level.png", "m.fisheye.png", "room.fit.png", "art/wall.png", "art/logo.png", "golden/logo.png",
    "golden/sub/sketch.png", "frames/frame_00001.png", "frames/frame_00009.png", "d/room.png", "out/room.diff.png",
    "scenes/hall.png", "levels/level_textures/north.png", "shots/extra.png",
]
TEXTS = ["notes.txt", "notes.png", "notes.xml", "notes.jsonl", "notes.npy", "out/summary.md", "golden/README.md"]
LINKS = {"golden/twin.png": "room.png", "link.png": "art/logo.png", "gold": "golden", "golden/art": "../art"}
FOLDERS = [".", ".", ".", "scenes", "scenes/sub", "art", "golden"]
OUTPUTS = PICTURES + TEXTS + ["link.png", "new.png", "j.xml", "m.jsonl", "a.npy", "scenes/room.json", "golden/room.png"]


def snapshot(root):
    files = (Path(folder, name) for folder, folders, names in os.walk(root) for name in folders + names)
    return {
        file: os.readlink(file) if file.is_symlink() else file.read_bytes()
        for file in files if file.is_symlink() or file.is_file()
    }


def kind_of(content):
    starts = {b"\x89PNG": "picture", b"\x93NUMPY": "array", b'{"frame"': "manifest", b"<?xml": "junit", b"{": "scene"}
    return next((kind for start, kind in starts.items() if content.startswith(start)), "other")


@dataclass
class Command:
    words: list
    named: dict = field(default_factory=dict)  # The kind to be written, by file.
    chosen: dict = field(default_factory=dict)  # The purpose, by the file or folder that it is written to.
    goldens: set = field(default_factory=set)  # Those that it is asked to write.
    prunable: set = field(default_factory=set)  # Whoever wrote them.
    prunes: bool = False
    purpose_of_goldens: str = "golden"
    inputs: set = field(default_factory=set)


class Project:
    def __init__(self, root, seed):
        self.root, self.random = root, random.Random(seed)
        self.cwd = root
        self.ledger = {}  # Files that are not in it are strangers'.
        self.runs = {}  # For each results folder, what an accept of it may do.
        (root / ".git").mkdir()
        for name in self.random.sample(PICTURES, 9) + ["art/wall.png", "art/logo.png", "level.png", "shots/extra.png"]:
            self.draw(name)
        for name in self.random.sample(TEXTS, 4):
            write(name, "mine")
        for suite, names in SUITES.items():
            for name in names:
                self.write_scene(root / suite / f"{name}.json")
        write("t.xpm", '/* XPM */\nstatic char *x[] = {"1 1 1 1", "a c #102030", "a"};\n')
        write("level.cub", "NO t.xpm\nSO t.xpm\nWE t.xpm\nEA t.xpm\nF 1,2,3\nC 4,5,6\n\n111\n1N1\n111\n")
        (root / "golden").mkdir(exist_ok=True)
        for link, target in LINKS.items():
            os.symlink(target, link)

    def draw(self, name):
        picture = np.full((32, 32, 3), self.random.randrange(128))
        picture[1:-1, 1:-1] = 255
        self.ledger.pop(Path(save(self.root / name, picture)).resolve(), None)

    def write_scene(self, file):
        wall = os.path.relpath(self.root / "art/wall.png", file.parent)
        members = {"resolution": [32, 32], "fov": self.random.randrange(40, 44), "textures": [wall] * 2}
        write(file, {**ROOM, **members, "path": spin(self.random.randrange(2, 5))})

    def scenes(self, folder):
        return sorted((self.root / folder).rglob("*.json"))

    def goldens_of(self, suite):
        names = (file.relative_to(self.root / suite) for file in self.scenes(suite))
        return {self.root / "golden" / name.with_suffix(".png") for name in names}

    def spell(self, name):
        path = self.root / name
        relative = os.path.relpath(path, self.cwd)
        spellings = [relative, f"./{relative}", str(path), f"{self.root}/art/../{path.relative_to(self.root)}"]
        if path.is_relative_to(self.root / "golden"):
            spellings.append(str(self.root / "gold" / path.relative_to(self.root / "golden")))
        return self.random.choice(spellings)

    def name(self, command, option, kind, ending=""):
        file = self.random.choice([name for name in OUTPUTS if name.endswith(ending)])
        command.words += [option, self.spell(file)]
        command.named[(self.root / file).resolve()] = kind

    def maybe(self):
        return self.random.random() < 0.5

    def on_scene(self, verb):
        scene = self.random.choice(self.scenes("scenes") + self.scenes("more") + self.scenes("levels"))
        wall = {self.root / "art/wall.png"} if scene.parent.name != "levels" else set()
        return scene, Command([verb, self.spell(scene)], inputs={scene} | wall)

    def reporting(self, command, option):
        out = self.random.choice(["gridcast-results", "out", "other"])
        command.words += [option, self.spell(out)]
        command.chosen[self.root / out] = "results"
        if self.maybe():
            self.name(command, "--junit", "junit")
        return out

    def picture(self):
        verb, ending = self.random.choice([("render", ".png"), ("fisheye", ".fisheye.png"), ("map", None)])
        scene, command = self.on_scene(verb)
        if ending and self.maybe():
            command.chosen[self.cwd / f"{scene.stem}{ending}"] = "default"
        else:
            self.name(command, "-o", "picture", ".png")
        if verb == "render" and self.maybe():
            self.name(command, "--depth", "array", ".npy")
        return command

    def path(self):
        _, command = self.on_scene("path")
        folder, resumes = self.random.choice(["frames", "art"]), self.maybe()
        command.words += ["-o", self.spell(folder)] + ["--resume"] * resumes
        command.chosen[self.root / folder] = "frame"
        if resumes:
            command.named = {self.root / folder / f"frame_{number:05}.png": "picture" for number in range(4)}
        if self.maybe():
            self.name(command, "--manifest", "manifest")
        return command

    def test(self):
        suite = self.random.choice(list(SUITES))
        part = self.random.choice([suite, suite, f"{suite}/sub", self.random.choice(self.scenes(suite))])
        command = Command(["test", self.spell(part), "--golden", self.spell("golden")])
        if suite == "more":
            command.words += ["--suite", self.spell(suite)] * (part != suite)
        elif self.maybe():
            command.words = ["test"]
        out = self.reporting(command, "--out")
        self.runs[out] = Command([], goldens=self.goldens_of(suite))
        if self.maybe():
            command.goldens, command.prunes = self.goldens_of(suite), self.maybe()
            command.words += ["--update"] + ["--prune"] * command.prunes
        return command

    def diff(self):
        command = Command(["diff", self.spell("golden"), self.spell("shots")])
        if self.maybe():
            command.words += ["-o", self.spell("d")]
            command.chosen[self.root / "d"] = "difference"
            return command
        out = self.reporting(command, "--out")
        shots = {self.root / "golden" / file.relative_to(self.root / "shots") for file in snapshot(self.root / "shots")}
        gone = {file for file in snapshot(self.root / "golden") if file.suffix == ".png"} - shots
        self.runs[out] = Command([], goldens=shots, prunable=gone, purpose_of_goldens="screenshot")
        return command

    def accept(self):
        out = self.random.choice(sorted(self.runs) or ["out"])
        run, prunes = self.runs.get(out, Command([])), self.maybe()
        words = ["accept", self.spell(out), "--all"] + ["--prune"] * prunes
        words += ["--golden", self.spell("golden")] * self.maybe()
        return Command(words, {}, {self.root / out: "results"}, run.goldens, run.prunable if prunes else set(), prunes,
                       run.purpose_of_goldens)

    def merge(self):
        shard = self.random.choice(sorted(self.runs) or ["out"])
        command = Command(["merge", self.spell(shard)])
        out = self.reporting(command, "-o")
        self.runs[out] = self.runs.get(shard, Command([]))
        return command

    def import_level(self):
        level, forces = self.random.choice(["level.png", "level.cub"]), self.maybe()
        scene = self.random.choice(["levels/level.json", "levels/level.json", "notes.txt", "room.png"])
        words = ["import", self.spell(level), "-o", self.spell(scene)] + ["--force"] * forces
        textures = self.root / f"{Path(scene).with_suffix('')}_textures"
        return Command(words, {self.root / scene: "scene"} if forces else {}, {textures: "texture"})

    def rarely_used(self):
        if self.maybe():
            return Command(["init", self.spell(self.random.choice([".", "art"]))])
        scene, command = self.on_scene("fit")
        command.words.append(self.spell("golden/room.png"))
        command.chosen[self.cwd / "room.fit.png"] = "default"
        return command

    def edit(self):
        """What a user does between two commands."""
        scene = self.random.choice(self.scenes("scenes") + self.scenes("more"))
        self.write_scene(scene)
        if scene.stem in ("old", "twin", "n"):
            scene.unlink()
        self.draw(self.random.choice([name for name in PICTURES if not name.startswith("out/")] + ["shots/twin.png"]))
        shutil.rmtree(self.root / "art/golden", ignore_errors=True)  # From init, and it would make art a project.
        shutil.rmtree(self.root / "art/scenes", ignore_errors=True)

    def purpose_of(self, file, command):
        if file in command.goldens:
            return command.purpose_of_goldens
        return next((why for place, why in command.chosen.items() if file.is_relative_to(place)), None)

    def allows(self, command, file, old, new):
        if file in command.inputs:
            return False
        if file in command.named and isinstance(old, bytes) and kind_of(old) == command.named[file]:
            return True
        if file.name == "gridcast.json" and new:
            return set(json.loads(old)["scenes"]) < set(json.loads(new)["scenes"])
        if file in command.goldens:
            return new is not None
        if new is None and command.prunes and self.ledger.get(file) == "golden":
            return file in command.prunable or file not in self.goldens_of("scenes") | self.goldens_of("more")
        if new is None and file in command.prunable:
            return True
        return file in self.ledger and self.ledger[file] == self.purpose_of(file, command)

    def step(self):
        self.cwd = self.root / self.random.choice(FOLDERS)
        makers = [self.picture, self.path, self.test, self.diff, self.accept, self.merge, self.import_level]
        weights = [3, 2, 6, 2, 4, 1, 1, 0.3]
        command = self.random.choices(makers + [self.rarely_used], weights)[0]()
        before = snapshot(self.root)
        done = subprocess.run([GRIDCAST, *command.words], cwd=self.cwd, capture_output=True, text=True)
        assert done.returncode in (0, 1, 2), done.stderr
        after = snapshot(self.root)
        changed = [file for file in before.keys() | after.keys() if before.get(file) != after.get(file)]
        for file in changed:
            if file in before:
                assert self.allows(command, file, before[file], after.get(file)), f"{command.words[0]} harmed {file}"
            self.ledger.pop(file, None)
            if file in after and (purpose := self.purpose_of(file, command)):
                self.ledger[file] = purpose
        return sum(file in before for file in changed)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.linux_only("links")
def test_no_file_changes_outside_the_rule(seed, tmp_path):
    project = Project(tmp_path.resolve(), seed)
    replaced = 0
    for _ in range(20):
        replaced += sum(project.step() for _ in range(3))
        project.edit()
    assert replaced > 0, "a program that refuses everything would pass too"
