"""The goldens of two revisions, where nothing can be accepted."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from support import run, save

OLD, NEW = "<b>main", "the working tree"


@pytest.fixture(autouse=True)
def revisions(page):
    """Made from the page of two folders, by changing its results."""
    for name, grey in [("old/changed", 0), ("new/changed", 9), ("old/removed", 0), ("new/added", 0),
                       ("old/same", 0), ("new/same", 0)]:
        save(f"{name}.png", np.full((2, 2, 3), grey))
    run("diff", "old", "new", "--out", "results", status=1)
    page.file = Path("results/report.html")
    text = page.file.read_text()
    stored = re.search('id="results">(.*?)</script>', text)[1]
    results = {**json.loads(stored), "kind": "revisions", "revisions": [OLD, NEW],
               "renamed": [{"from": "here.png", "to": "there.png"}]}
    page.file.write_text(text.replace(stored, json.dumps(results)))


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
