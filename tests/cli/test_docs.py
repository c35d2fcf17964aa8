"""The manual, the schema, the manual page and the completion are held to the program."""

import importlib.util
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from support import GRIDCAST, ROOM, ROOT, WITHOUT_MODULE, refused, run, scene, write

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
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
    "event": lambda it: {"path": {"walk": {"frames": 1}, "events": [it]}},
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


def blocks_of(page):
    """The language, the name and the text of each."""
    text = page.read_text()
    blocks = re.findall(r"^```(\w+) ?(.*)\n((?s:.*?))^```", text, re.M)
    assert 2 * len(blocks) == len(re.findall(r"^ *```", text, re.M)), f"{page.name} has a block that would not be run"
    return blocks


def listed_after(words, message):
    return set(re.split(", | or ", message.split(words)[1].strip()))


@pytest.mark.usefixtures("plain_git")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_and_scenes_of_a_page_work(page):
    """Each `sh` and `python` block runs.

    A block with a file name is saved, and any other `json` block holds keys of a scene.
    """
    if page.name in ("python.md", "runners.md") and WITHOUT_MODULE:
        pytest.skip("GRIDCAST_BUILD_PYTHON is OFF")
    shutil.copytree(ROOT / "examples", "examples")
    env = {**os.environ, "PATH": f"{Path(GRIDCAST).parent}:{Path(sys.executable).parent}:{os.environ['PATH']}",
           "PYTEST_ADDOPTS": "-p gridcast.pytest_plugin --ignore examples"}
    scripts = "".join(script.read_text() for script in ROOT.glob("scripts/*.sh"))
    for language, name, body in blocks_of(page):
        if "." in name:
            write(name, body)
        if language == "json":
            members = without_comments(body if name else f"{{{body}}}")
            jsonschema.validate(members, SCHEMA)
            run("check", name or scene("part.json", **members))
        elif re.search(r"import gymnasium|maze_env\.py", body) and not importlib.util.find_spec("gymnasium"):
            pytest.skip("the rest of the page needs Gymnasium")
        elif language in ("sh", "python") and not name:
            command = ["bash", "-eo", "pipefail"] if language == "sh" else ["python3"]
            done = subprocess.run([*command, "-c", body], env=env, capture_output=True, text=True,
                                  stdin=subprocess.DEVNULL)
            assert done.returncode == 0, body + done.stderr
        elif name == "output":
            assert body in done.stdout
        elif language == "console":  # These build or install, so a script runs them.
            assert f"commands_of {page.relative_to(ROOT)} {name})" in scripts


def test_the_workflows_of_the_manual_work(tmp_path, plain_git):
    """Their `run` lines are run in order, once for each entry of a matrix. Artifacts are moved by hand."""
    write("pack/gridcast/bin/gridcast", f'#!/bin/sh\nexec {shlex.quote(GRIDCAST)} "$@"\n')
    os.chmod("pack/gridcast/bin/gridcast", 0o755)
    archive = Path(shutil.make_archive("gridcast", "gztar", "pack", "gridcast")).resolve()
    run("init")
    write("bin/gh", '#!/bin/sh\nuntil [ "$1" = --body-file ]; do shift; done\ncp "$2" comment.md\n').chmod(0o755)
    subprocess.run("git init -q && git commit -qm A --allow-empty && git add golden && git commit -qm B", shell=True,
                   check=True)
    env = {**os.environ, "RUNNER_TEMP": str(tmp_path), "PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    workflows = [body for page in PAGES for language, _, body in blocks_of(page) if language == "yaml"]
    assert len(workflows) == 3
    jobs = [job for text in workflows for job in re.split(r"^  \w+:\n", text.split("jobs:\n")[1], flags=re.M)[1:]]
    assert len(jobs) == 4
    for job in jobs:
        lines = re.findall(r"- run: '?(.*?)'?$", job, re.M)
        assert lines, job
        for number in re.findall(r"\d+", "".join(re.findall(r"matrix: (.*)", job))) or [""]:
            for line in lines:
                line = line.replace("${{ vars.GRIDCAST_ARCHIVE }}", archive.as_uri())
                line = line.replace("${{ matrix.number }}", number)
                subprocess.run(["bash", "-eo", "pipefail", "-c", line], env=env, check=True)
            if number:
                os.rename("gridcast-results", f"shard-{number}")
    cases = json.loads(Path("gridcast-results/results.json").read_text())["cases"]
    assert [case["status"] for case in cases] == ["pass"]
    assert "1 added" in Path("comment.md").read_text()


def broken_links(folder):
    def anchors(page):
        prose = re.sub(r"^```(?s:.*?)^```", "", page.read_text(), flags=re.M)
        return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-")
                for title in re.findall(r"^#+ (.*)", prose, re.M)}

    pages = [*folder.glob("*.md"), *folder.glob("docs/*.md")]
    assert len(pages) == len(PAGES)
    links = [(page, *link) for page in pages for link in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text())]
    assert len(links) > len(pages)
    for page, link, anchor in links:
        target = (page.parent / link).resolve() if link else page
        if not target.exists() or not target.is_relative_to(folder) or anchor and anchor not in anchors(target):
            yield f"{page.name}: {link}#{anchor}"


def test_no_link_is_broken_in_the_repository():
    assert list(broken_links(ROOT)) == []


@pytest.mark.linux_only("library")
def test_no_link_is_broken_as_installed(tmp_path):
    subprocess.run(["cmake", "--install", Path(GRIDCAST).parent, "--prefix", tmp_path], check=True, capture_output=True)
    assert list(broken_links(tmp_path.resolve() / "share/doc/gridcast")) == []


def test_every_picture_is_shown_on_some_page():
    manual = "".join(page.read_text() for page in PAGES)
    pictures = os.listdir(ROOT / "docs/images")
    assert pictures
    assert [name for name in pictures if f"images/{name})" not in manual] == []


@pytest.mark.parametrize("kind", [
    "", *(name for name, part in SCHEMA["$defs"].items() if part.get("additionalProperties") is False),
])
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
    for kind, key in [("texture", "gradient"), ("texture", "pattern"), ("test", "tolerance"), ("test", "shift"),
                      ("test", "perceptual"), ("test", "ssim")]:
        places[key] = SCHEMA["$defs"][kind]["properties"][key], PLACES[kind]
    checked = set()
    for key, (rule, place) in places.items():
        if names := rule.get("anyOf", [{}])[0].get("enum"):
            assert listed_after("expected", refused("check", scene(**place({key: "?"})))) == set(names) - {None}
            checked.add(key)
        elif "maximum" in rule:
            for value in (rule["minimum"] - 1, rule["maximum"] + 1):
                assert not validator.is_valid({**ROOM, **place({key: value})})
                assert key in refused("check", scene(**place({key: value})))
            checked.add(key)
    assert checked >= {"fisheye", "supersample", "gradient", "pattern", "tolerance", "shift", "perceptual", "ssim"}


def test_every_scene_of_the_project_fits_the_schema():
    files = [file for folder in ("scenes", "examples", "tests", "apps") for file in (ROOT / folder).rglob("*.json")]
    files = [file for file in files if file.name not in ("results.json", "orphans.json")]  # The pins store results.
    assert len(files) > 25
    for file in files:
        jsonschema.validate(without_comments(file.read_text()), SCHEMA)


def completions(*words):
    script = f'source "$0"; COMP_WORDS=("$@"); COMP_CWORD={len(words)}; _gridcast "$1"; echo "${{COMPREPLY[@]}}"'
    command = ["bash", "-c", script, ROOT / "share/completion.bash", GRIDCAST, *words]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def test_manual_page_and_completion_know_every_option():
    manual_page = (ROOT / "share/gridcast.1").read_text().replace("\\-", "-")
    assert len(COMMANDS) == 16
    assert completions("")[2:] == COMMANDS
    for command in COMMANDS:
        options = re.findall(r"^ {2,10}(?:-., *)?(--[a-z-]+)", run(command, "--help").stdout, re.M)
        assert "--help" in options, command
        assert completions(command, "--") == options
        assert [word for word in [f"\\fB{command}\\fR", *options] if word not in manual_page] == []
    assert completions("render", "--fisheye", "c") == ["cosine", "calibrated"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_ends_with_an_example(command):
    assert re.search(rf"Example:\n  gridcast {command}.*\s*(gridcast .*\s*)?$", run(command, "--help").stdout)
