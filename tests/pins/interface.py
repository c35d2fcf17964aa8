"""What programs see of a build: the keys of its JSON output, and its library's symbols."""

import json
import re
import shutil
import subprocess

from corpus import RELEASE, json_lines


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


def json_shapes(program, folder):
    """Brings about every kind of JSON output in a copy of the stored project, with its exit status."""
    shutil.copytree(RELEASE / "project", folder, dirs_exist_ok=True)
    found = set()

    def note(name, *words):
        done = subprocess.run([program, *words], cwd=folder, capture_output=True, text=True)
        found.add(f"{name} status {done.returncode}")
        for line in json_lines(done.stdout):
            found.update(shapes(line, name))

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


def public_symbols(library):
    """Mangled, so that they hold the types of the parameters."""
    table = subprocess.run(["nm", "--dynamic", "--defined-only", library], check=True, capture_output=True, text=True).stdout
    return set(re.findall(r" (_Z(?:T[ISV])?NK?8gridcast2v1\w+)$", table, re.M))
