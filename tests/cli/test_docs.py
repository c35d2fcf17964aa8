"""The manual, the schema, the manual page and the completion are held to the program."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from support import GRIDCAST, ROOM, ROOT, refused, run, scene, write

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
SCHEMA = json.loads((ROOT / "share/scene.schema.json").read_text())
COMMANDS = re.findall(r"^  ([a-z]+)  ", run("--help").stdout, re.M)

# How to get an object of each kind into a scene.
PLACES = {
    "legendEntry": lambda it: {"legend": {"a": it}},
    "solid": lambda it: {"legend": {"a": {"solids": [it]}}},
    "animation": lambda it: {"floor": {"frames": [1], "fps": 1, **it}},
    "faces": lambda it: {"legend": {"a": {"wall": it}}},
    "faceGain": lambda it: {"face_gain": it},
    "texture": lambda it: {"textures": [it]},
    "player": lambda it: {"player": it},
    "fog": lambda it: {"fog": it},
    "sprite": lambda it: {"sprites": [it]},
    "light": lambda it: {"lights": [it]},
    "sun": lambda it: {"sun": it},
    "lightChange": lambda it: {"lights": [{"follow": True, "radius": 1}], "path": {"poses": [{"lights": {"0": it}}]}},
    "path": lambda it: {"path": it},
    "keyframe": lambda it: {"path": {"keyframes": [it]}},
    "pose": lambda it: {"path": {"poses": [it]}},
    "spriteMove": lambda it: {"sprites": [{"texture": 1, "x": 1, "y": 1}], "path": {"poses": [{"sprites": {"0": it}}]}},
    "route": lambda it: {"path": {"route": it}},
    "stop": lambda it: {"path": {"route": {"via": [it, it]}}},
    "walk": lambda it: {"path": {"walk": it}},
    "generatedMap": lambda it: {"map": it},
    "test": lambda it: {"test": it},
}


def without_comments(text):
    return json.loads(re.sub(r"^\s*//.*", "", text, flags=re.M))


def listed_after(words, message):
    return set(re.split(", | or ", message.split(words)[1].strip()))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_and_scenes_of_a_page_work(page):
    """Each `sh` block runs. A block with a file name is saved; any other `json` block holds keys of a scene."""
    for folder in ("examples", "scenes/classic"):
        shutil.copytree(ROOT / folder, folder.replace("scenes/", ""))
    shutil.copytree(ROOT / "tests/fuzz/seeds/files", "art")
    env = {**os.environ, "PATH": f"{Path(GRIDCAST).parent}:{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for language, name, body in re.findall(r"^```(\w+) ?(.*)\n((?s:.*?))^```", page.read_text(), re.M):
        if name:
            write(name, body)
        if language == "json":
            members = without_comments(body if name else f"{{{body}}}")
            jsonschema.validate(members, SCHEMA)
            run("check", name or scene("part.json", **members))
        elif language in ("sh", "python"):
            command = ["bash", "-eo", "pipefail"] if language == "sh" else ["python3"]
            done = subprocess.run([*command, "-c", body], env=env, capture_output=True, text=True, stdin=subprocess.DEVNULL)
            assert done.returncode == 0, body + done.stderr
    for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
        assert (page.parent / link).exists(), link


@pytest.mark.parametrize("kind", ["", *(name for name, part in SCHEMA["$defs"].items() if "properties" in part)])
def test_schema_and_manual_have_the_keys_of_the_parser(kind):
    members = PLACES[kind]({"?": 1}) if kind else {"?": 1}
    allowed = listed_after("Allowed here:", refused("check", scene(**members)))
    assert allowed == set((SCHEMA["$defs"][kind] if kind else SCHEMA)["properties"])
    manual = "".join(page.read_text() for page in PAGES)
    assert [key for key in allowed if f"`{key}`" not in manual] == []


def test_schema_has_the_names_and_bounds_of_the_parser():
    validator = jsonschema.Draft202012Validator(SCHEMA)
    validator.check_schema(SCHEMA)
    places = {key: (rule, lambda it: it) for key, rule in SCHEMA["properties"].items()}
    for kind, key in [("texture", "gradient"), ("texture", "pattern"), ("test", "tolerance"), ("test", "shift"), ("test", "perceptual"), ("test", "ssim")]:
        places[key] = SCHEMA["$defs"][kind]["properties"][key], PLACES[kind]
    for key, (rule, place) in places.items():
        if names := rule.get("anyOf", [{}])[0].get("enum"):
            assert listed_after("expected", refused("check", scene(**place({key: "?"})))) == set(names) - {None}
        elif "maximum" in rule:
            for value in (rule["minimum"] - 1, rule["maximum"] + 1):
                assert not validator.is_valid({**ROOM, **place({key: value})}) and key in refused("check", scene(**place({key: value})))


def test_every_scene_of_the_project_fits_the_schema():
    files = [file for folder in ("scenes", "examples", "tests", "apps") for file in (ROOT / folder).rglob("*.json")]
    assert len(files) > 25
    for file in files:
        jsonschema.validate(without_comments(file.read_text()), SCHEMA)


def completions(*words):
    script = f'source "$0"; COMP_WORDS=("$@"); COMP_CWORD={len(words)}; _gridcast "$1"; echo "${{COMPREPLY[@]}}"'
    return subprocess.run(["bash", "-c", script, ROOT / "share/completion.bash", GRIDCAST, *words], capture_output=True, text=True).stdout.split()


def test_manual_page_and_completion_know_every_option():
    manual_page = (ROOT / "share/gridcast.1").read_text().replace("\\-", "-")
    assert len(COMMANDS) == 13 and completions("")[2:] == COMMANDS
    for command in COMMANDS:
        options = re.findall(r"^  (?:-.,)?(--[a-z-]+)", run(command, "--help").stdout, re.M)
        assert completions(command, "--") == options
        assert [word for word in [f"\\fB{command}\\fR", *options] if word not in manual_page] == []
    assert completions("render", "--fisheye", "c") == ["cosine", "calibrated"]
