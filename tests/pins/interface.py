"""What programs see of a build: the keys of its JSON output, and its library's symbols."""

import json
import re
import shutil
import subprocess

from corpus import RELEASE, RELEASE_1_1, json_lines
from PIL import Image


def shapes(value, place):
    """Such as "test.cases[].pixels number", for every value at any depth."""
    if isinstance(value, dict):
        yield f"{place} object"
        for key, member in value.items():
            yield from shapes(member, f"{place}.{key}")
    elif isinstance(value, list):
        yield f"{place} list"
        for item in value:
            yield from shapes(item, f"{place}[]")
    else:
        yield f"{place} " + {str: "text", bool: "boolean", type(None): "null"}.get(type(value), "number")


def shapes_of_run(program, folder, name, words):
    done = subprocess.run([program, *words], cwd=folder, capture_output=True, text=True)
    return {f"{name} status {done.returncode}", *(it for line in json_lines(done.stdout) for it in shapes(line, name))}


def json_shapes(program, folder):
    """Brings about every kind of JSON output in a copy of the stored project, with its exit status."""
    shutil.copytree(RELEASE / "project", folder, dirs_exist_ok=True)
    found = set()

    def note(name, *words):
        found.update(shapes_of_run(program, folder, name, words))

    note("probe", "probe", "scenes/walk.json")
    note("fisheye", "fisheye", "scenes/walk.json", "--json")
    note("manifest", "path", "scenes/walk.json", "-o", "new", "--manifest", "-")
    note("manifest-angular", "path", "scenes/walk.json", "-o", "new", "--manifest", "-", "--projection", "angular")
    note("diff-same", "diff", "golden/still.png", "golden/still.png", "--json")
    note("diff-different", "diff", "golden/walk.00000.png", "golden/walk.00003.png", "--json")
    note("diff-sizes", "diff", "golden/still.png", "golden/walk.00003.png", "--json")
    note("test-passing", "test", "--json")
    note("test-failing", "test", "--json", "--set", "seed=9")
    note("test-sizes", "test", "--json", "--size", "9x9")
    note("test-missing", "test", "--json", "--golden", "other")
    note("test-errors", "test", "--json", "--fov", "400")
    (folder / "other").mkdir()
    shutil.copy(folder / "golden/still.png", folder / "other/orphan.png")
    note("test-updated", "test", "--json", "--update", "--golden", "other", "--fov", "50", "--filter", "walk*")
    note("diff-folders", "diff", "golden", "other", "--json")
    (folder / "other/still.png").write_text(json.dumps("no picture"))
    note("diff-folders-errors", "diff", "golden", "other", "--json")
    return found


def edit_project_1_1(folder):
    """Makes the edits that the stored results `red`, `shard-1` and `shard-2` come from."""
    shutil.copytree(RELEASE_1_1 / "files/edits", folder, dirs_exist_ok=True)
    (folder / "scenes/cellar/gone.json").unlink()


def recipe_of(golden):
    with Image.open(golden) as image:
        return json.loads(image.text["gridcast recipe"])


def json_shapes_1_1(program, folder):
    """As `json_shapes`, for what release 1.1 prints and stores."""
    shutil.copytree(RELEASE_1_1 / "project", folder, dirs_exist_ok=True)
    found = set()

    def note(name, *words):
        found.update(shapes_of_run(program, folder, name, words))

    def note_status(name, *words):
        found.add(f"{name} status {subprocess.run([program, *words], cwd=folder, capture_output=True).returncode}")

    def note_results(name, results):
        found.update(shapes(json.loads((folder / results / "results.json").read_text()), name))

    note("manifest-walk", "path", "episode.json", "-o", "new", "--manifest", "-")
    small = ["scenes/still.json", "--size", "96x64"]
    note_status("render", "render", *small, "-o", "right.png")
    note_status("render", "render", *small, "-o", "bulging.png", "--fisheye", "none")
    note("fit-right", "fit", "scenes/still.json", "right.png", "--json")
    note("fit-faulty", "fit", "scenes/still.json", "bulging.png", "--json")
    note("diff-ssim", "diff", "right.png", "bulging.png", "--json", "--ssim", "0.999")
    note("diff-out", "diff", "before", "after", "--json", "--out", "out")
    note_results("results-of-diff", "out")
    note("test-passing", "test", "--json", "--ssim", "0.9")
    note("test-sizes", "test", "--json", "--size", "9x9")
    note("test-errors", "test", "--json", "--fov", "400")

    edit_project_1_1(folder)
    note("test-red", "test", "--json")
    note_results("results-red", "gridcast-results")
    for number in "12":
        note("test-shard", "test", "--json", "--shard", f"{number}/2", "--out", f"part-{number}")
    note("merge", "merge", "part-1", "part-2", "-o", "merged", "--json")
    note_results("results-merged", "merged")
    note_status("merge-incomplete", "merge", "part-1", "-o", "incomplete")
    note_status("accept-unknown-group", "accept", "--group", "0123456789")
    note_status("accept", "accept", "--all")
    found.update(shapes(recipe_of(folder / "golden/sign.png"), "recipe"))
    shutil.copy(folder / "before/same.png", folder / "golden/stranger.png")
    note("test-pruning", "test", "--json", "--update", "--prune", "--fov", "50")

    # The keys within these depend on the scene or on the search, and the manual names none of them.
    unnamed = re.compile(r"(fit-\w+\.settings|recipe\.\w+)[.\[]")
    return {shape for shape in found if not unnamed.match(shape)}


def public_symbols(library):
    """Mangled, so that they hold the types of the parameters."""
    table = subprocess.run(["nm", "--dynamic", "--defined-only", library], check=True,
                           capture_output=True, text=True).stdout
    return set(re.findall(r" (_Z(?:T[ISV])?NK?8gridcast2v1\w+)$", table, re.M))
