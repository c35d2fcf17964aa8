"""Each limit of the manual takes input that is just on it, and refuses the next."""

import json
import os
import re

import pytest
from support import ROOT, refused, run, write

BASE = {"map": ["..."], "player": {"x": 0.5, "y": 0.5}}


def chain(files):
    write("1.json", BASE)
    for number in range(2, files):
        write(f"{number}.json", {"extends": f"{number - 1}.json"})
    return {"extends": f"{files - 1}.json"}


def kinds(count):
    cells = list(range(count))
    return {"map": [cells[at:at + 256] for at in range(0, count, 256)],
            "legend": {str(number): {} for number in cells}}


def legend(**entry):
    return {"map": [".?"], "legend": {"?": entry}}


def corners(count):
    return [[0.5 + 0.4 * z.real, 0.5 + 0.4 * z.imag] for z in (1j ** (4 * k / count) for k in range(count))]


def placed(count):
    return {"map": ["."] + [("?" * min(1000, count - at)) for at in range(0, count, 1000)],
            "legend": {"?": {"sprite": {"texture": 1}}}}


def to_and_fro(cells):
    """Whole lengths of a corridor of 1,000 cells, and then the rest."""
    ends = [1000 * (leg % 2) for leg in range(cells // 1000 + 1)]
    ends.append(abs(ends[-1] - cells % 1000))
    keyframes = [{"time": time, "x": 0.5 + end} for time, end in enumerate(ends)]
    return {"map": ["." * 1001 + "?"], "legend": {"?": {"floor_height": 0.1}},
            "path": {"fps": 1, "follow_ground": True, "keyframes": keyframes}}


SPRITE = {"x": 1.5, "y": 0.5}
LIMITS = [
    ("An image, or a frame", 0, lambda n: {"resolution": [n, 1]}),
    ("An image, or a frame", 0, lambda n: {"textures": [{"color": "#ff0000", "size": [1, n]}]}),
    ("`supersample`", 0, lambda n: {"supersample": n, "resolution": [2, 2]}),
    ("A map", 0, lambda n: {"map": ["." * n]}),
    ("A map", 0, lambda n: {"map": ["."] * n}),
    ("A map", 1, kinds),
    ("Textures and tiles", 0, lambda n: {"textures": ["#ff0000"] * n}),
    ("Lights", 0, lambda n: {"lights": [{**SPRITE, "radius": 1}] * n}),
    ("Sprites that symbols place", 0, placed),
    ("Solids in a cell", 0, lambda n: legend(solids=[{}] * n)),
    ("Solids in a cell", 0, lambda n: legend(solids=[{"polygon": corners(n)}])),
    ("Frames of an animation", 0, lambda n: {"floor": {"frames": [1] * n, "fps": 1}}),
    ("Frames of an animation", 0, lambda n: {"sprites": [{**SPRITE, "views": [1] * n}]}),
    ("A chain of `extends`", 0, chain),
    ("A path", 0, lambda n: {"path": {"fps": 1, "keyframes": [{"time": 0}, {"time": n - 1}]}}),
    ("The way of keyframes", 0, to_and_fro),
]


def stated(row, index=0):
    table = (ROOT / "docs/scenes.md").read_text().split("## Limits")[1]
    [cell] = re.findall(rf"^\| {re.escape(row)}[^|]*\| (.*) \|$", table, re.M)
    return int(re.findall(r"\d[\d,]*", cell)[index].replace(",", ""))


@pytest.mark.parametrize("row, index, make", LIMITS, ids=[limit[0] for limit in LIMITS])
def test_a_limit_is_what_the_manual_says(row, index, make):
    limit = stated(row, index)
    run("check", write("on.json", {**BASE, **make(limit)}))
    assert str(limit) in refused("check", write("past.json", {**BASE, **make(limit + 1)})).replace(",", "")


def test_the_size_of_a_file_is_limited_as_the_manual_says():
    mebibytes = stated("A scene, map or level file")
    text = json.dumps(BASE).ljust(mebibytes << 20)
    run("check", write("large.json", text))
    assert f"{mebibytes} MiB" in refused("check", write("large.json", text + " "))
    os.remove("large.json")


def test_nesting_is_limited_as_the_manual_says():
    """No scene is so deep, so on the limit only the message differs."""
    levels = stated("Nesting of JSON")
    assert "limit" not in refused("check", write("on.json", "[" * levels + "]" * levels))
    assert f"limit of {levels} levels" in refused("check", write("past.json", "[" * (levels + 1) + "]" * (levels + 1)))
