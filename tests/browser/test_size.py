"""Runs that do not fit into the page, and what the page keeps in memory."""

import io
import json
import shutil
from pathlib import Path

import numpy as np
from page import ACTUAL, GOLDEN
from support import contents, follow, pixels, run, save, write

HELD, LINKED = "noise #01", "noise #15"
VALUES = "(300, 100) golden 200, 1, 2 actual 16, 32, 48"


def on_screen(page, pane=0):
    """The colour in the middle of a pane. A script cannot read it once a file has been drawn there."""
    x, y = page.centre_of(f"#panes figure:nth-child({pane + 1}) canvas")
    return pixels(io.BytesIO(page.driver.get_screenshot_as_png()))[round(y), round(x)].tolist()


def test_a_page_that_fits_asks_for_no_other_file(page, project, serve):
    page.file, requests = serve(project / "gridcast-results")
    page.open()
    page.until(lambda: page.value("document.images[0]?.naturalWidth"))
    page.open(case="view.0898")
    assert requests == ["/report.html"]


def test_a_linked_case_opens_in_every_view_and_says_what_it_cannot_do(page, large_results):
    page.file = f"{large_results}/report.html"
    page.open(case=LINKED)
    page.press("z")
    page.screenshot("linked")
    assert [on_screen(page, pane) for pane in range(3)] == [GOLDEN, ACTUAL, [255, 0, 0]]
    page.press("2")
    assert on_screen(page) == ACTUAL
    page.press("3")
    page.until(lambda: on_screen(page) == GOLDEN)
    assert "does not let it read their pixels" in page.text("#picture-note")
    assert "gridcast report --standalone" in page.text("#picture-note")


def test_a_page_without_its_files_shows_the_first_cases_and_says_what_is_missing(page, large_results):
    page.file = shutil.copy(f"{large_results}/report.html", ".")
    for name in ("small", HELD):
        page.open(case=name)
        assert page.texts("#picture-note") == [""]
    page.press("z")
    assert page.text("#readout") == VALUES
    page.open(case=LINKED)
    assert "are missing or damaged: noise #15.actual.png" in page.text("#picture-note")
    page.press("o")
    page.find("#cause-list a").click()
    page.until(lambda: "The file is missing" in page.texts(".thumbnail:last-child .pictures span"))


def test_a_served_page_reads_the_pixels_of_linked_files(page, large_results, serve):
    page.file, _ = serve(large_results)
    page.open(case=LINKED)
    page.press("z")
    assert page.text("#readout") == VALUES


def test_a_standalone_page_needs_no_file(page, large_results):
    run("report", shutil.copytree(large_results, "results"), "--standalone", status=1)
    page.file = shutil.copy("results/report.html", ".")
    page.open(case=LINKED)
    page.press("z")
    assert page.text("#readout") == VALUES


def test_what_is_not_listed_is_counted_and_can_be_accepted_with_its_group(page):
    for n in range(20):
        save(f"golden/{n:02}.png", np.zeros((2, 2, 3)))
        save(f"shots/{n:02}.png", np.full((2, 2, 3), 200))
    run("diff", "golden", "shots", "--out", "results", status=1)
    results = json.loads(Path("results/results.json").read_text())
    for case in results["cases"]:
        case["reproduce"] = " " * (15_000_000 if case["name"] == "12" else 1)
    write("results/results.json", results)
    run("report", "results", status=1)
    page.file = "results/report.html"
    page.open(case="03")
    assert page.texts("#cases .label")[-2:] == ["11", "and 8 more"]
    page.press("r", "A")
    assert page.text("#progress") == "19 accepted, 1 rejected, 0 undecided"
    follow(page.command())
    assert [name for name, file in contents("golden").items() if file != contents("shots")[name]] == ["03.png"]


def test_orphans_that_are_not_listed_are_deleted_only_if_they_are_marked(page):
    for name in ("golden/a", "golden/b", "golden/x", "golden/y", "golden/same", "shots/same"):
        save(f"{name}.png", np.zeros((2, 2, 3)))
    run("diff", "golden", "shots", "--out", "results", status=1)
    results = json.loads(Path("results/results.json").read_text())
    results["orphans"].insert(2, "<" * 600_000)  # It does not fit, and `accept` says that it cannot delete it.
    write("results/results.json", results)
    run("report", "results", status=1)
    page.file = "results/report.html"
    page.open(orphan="a.png")
    page.press("a", "j", "a")
    assert " --filter=a.png --filter=b.png --prune " in page.command()
    page.press("a", "j", "a")
    assert page.text("#name") == "and 3 more"
    follow(page.command(), status=2)
    assert sorted(contents("golden")) == ["b.png", "same.png"]


def test_the_page_has_few_elements_however_many_cases_there_are(page):
    page.open()
    assert page.value("document.querySelectorAll('body :not(script)').length") < 2500


def test_stepping_leaves_no_elements_or_decoded_pictures_behind(page):
    page.open(case="view.0000")
    page.driver.execute_script("""
        const create = createImageBitmap;
        window.bitmaps = [];
        window.createImageBitmap = async (source) => {
          const bitmap = await create(source);
          bitmaps.push(bitmap);
          return bitmap;
        };""")
    elements = "document.querySelectorAll('body :not(#changes *)').length"
    before = page.value(elements)
    for n in range(1, 11):
        page.press("j")
        page.shows(f"view.{n:04}")
    page.press("j" * 30)
    page.shows("view.0040")
    assert page.value(elements) == before
    assert page.value("bitmaps.filter((bitmap) => bitmap.width > 0).length") == 4
