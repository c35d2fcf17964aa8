"""What report.html holds. tests/browser looks at it."""

import json
import re
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import png16, result, run, save, write

PAGE = Path("results/report.html")
MOST_BYTES = 32_000_000


def held():
    """The ids of the pictures in the page."""
    return re.findall(r'<script type="text/plain" id="(.*?)">', PAGE.read_text())


def known():
    return json.loads(re.search('id="results">(.*?)</script>', PAGE.read_text())[1])


def compare_folders(widths):
    """A picture's new width decides its group."""
    for name, width in widths.items():
        save(f"golden/{name}.png", np.zeros((2, 2, 3)))
        save(f"shots/{name}.png", np.full((2, width, 3), 200))
    run("diff", "golden", "shots", "--out", "results", status=1)
    return json.loads(Path("results/results.json").read_text())


def inflate(name, megabytes):
    """Makes a picture's file larger, without the time that encoding so much would take."""
    file = Path(f"results/{name}.golden.png")
    bytes_, chunk = file.read_bytes(), b"paDd" + bytes(megabytes * 1_000_000)
    padding = (len(chunk) - 4).to_bytes(4, "big") + chunk + zlib.crc32(chunk).to_bytes(4, "big")
    file.write_bytes(bytes_[:33] + padding + bytes_[33:])


def test_the_page_holds_the_first_cases_of_every_group_and_a_standalone_one_all():
    compare_folders({"a0": 2, "a1": 2, "a2": 2, "a3": 2, "b0": 3, "b1": 3})
    for name in ("a0", "a1", "a2", "a3", "b0", "b1"):
        inflate(name, 5)
    run("report", "results", status=1)
    assert PAGE.stat().st_size < MOST_BYTES
    assert [name for name in held() if "golden" in name] == ["golden-0", "golden-4", "golden-1", "golden-5"]
    run("report", "results", "--standalone", status=1)
    assert sorted(held()) == [f"{role}-{n}" for role in ("actual", "diff", "golden") for n in range(6)]


def test_one_huge_case_leaves_room_for_the_other_groups():
    compare_folders({"a": 3, "b": 4, "c": 5})
    for name, megabytes in [("a", 22), ("b", 2), ("c", 2)]:
        inflate(name, megabytes)
    run("report", "results", status=1)
    assert [name for name in held() if "golden" in name] == ["golden-1", "golden-2"]


@pytest.mark.parametrize("many", ["passes", "errors", "failures", "groups", "orphans"])
def test_the_page_stays_small_when_the_text_alone_would_not(many):
    results = compare_folders({"a": 2})
    (failure,) = results["cases"]
    long = "<" * 15_000  # In the page, each takes six bytes.
    for n in range(400):
        name = f"{n}{long}"
        if many == "orphans":
            results["orphans"].append(name)
        elif many in ("passes", "errors"):
            results["cases"].append({"name": name, "status": "pass" if many == "passes" else "error", "pixels": 0,
                                     "scene": "", "limits": "exact", "message": ""})
        else:
            topic = str(n) if many == "groups" else "one"
            results["cases"].append({**failure, "name": name, "findings": [topic], "topics": [topic]})
    write("results/results.json", results)
    run("report", "results", status=2 if many == "errors" else 1)
    assert PAGE.stat().st_size < MOST_BYTES
    assert sum(known()["counts"].values()) == 401
    assert ["a"] in [[case["name"] for case in group["cases"]] for group in known()["groups"]]


def test_the_results_keep_all_16_bits_and_accept_keeps_the_file():
    samples = np.random.default_rng(1).integers(0, 65536, (9, 7, 3))
    write("golden/a.png", png16(samples ^ 1))
    write("shots/a.png", png16(samples))
    pictures = result("diff", "golden", "shots", "--out", "results", status=1)["cases"][0]["pictures"]
    run("diff", "golden/a.png", pictures["golden"])
    run("diff", "shots/a.png", pictures["actual"])
    with Image.open(pictures["actual"]) as image:
        assert np.array_equal(np.asarray(image)[..., :3], samples >> 8)
    run("accept", "results", "--all")
    assert Path("golden/a.png").read_bytes() == png16(samples)
