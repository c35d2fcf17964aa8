"""The goldens of two revisions, where nothing can be accepted."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import run, save

OLD, NEW = "<b>main", "the working tree"


@pytest.fixture(autouse=True)
def revisions(page):
    def git(*words):
        subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *words], check=True)

    for grey, name in enumerate(["changed", "removed", "same", "here"]):
        save(f"golden/{name}.png", np.full((2, 2, 3), grey))
    for words in (["init", "-qb", OLD], ["add", "golden"], ["commit", "-qm", "goldens"]):
        git(*words)
    for name in ("changed", "added"):
        save(f"golden/{name}.png", np.full((2, 2, 3), 99))
    os.remove("golden/removed.png")
    os.rename("golden/here.png", "golden/there.png")
    run("diff", "--git", OLD, "--out", "results", status=1)
    page.file = Path("results/report.html")


def test_the_overview_speaks_of_changed_added_removed_and_renamed_pictures(page):
    page.open()
    page.screenshot("revisions")
    assert page.text("#tally") == f"From {OLD} to {NEW}: 1 changed, 1 added, 1 removed, 1 renamed, 1 unchanged"
    assert {"1 picture: added", "1 picture: removed", "1 picture: renamed"} <= set(page.texts(".card h3"))
    assert page.texts(".card .lines p") == ["here.png → there.png"]


def test_the_labels_take_the_place_of_golden_and_actual(page):
    page.open(case="changed")
    assert page.texts("figcaption") == [f"{OLD}, 2 x 2", f"{NEW}, 2 x 2", "difference"]
    page.open(case="added")
    assert page.text("#message") == f"This picture is in {NEW}, and not in {OLD}."
    page.open(orphan="removed.png")
    assert page.text("#message") == f"This picture is in {OLD}, and not in {NEW}."


@pytest.mark.parametrize("address", [{}, {"case": "changed"}, {"orphan": "removed.png"}])
def test_nothing_can_be_marked_or_accepted(page, address):
    page.open(**address)
    page.press("a", "R", "c")
    assert re.findall("accept|reject|delete|undo|decide", page.find("body").text.lower()) == []
    assert page.value("localStorage.length") == 0
