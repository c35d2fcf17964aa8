"""Stored values, the difference that the page draws, and the way to the strongest change."""

import base64
import io
import zlib

import numpy as np
import pytest
from PIL import Image
from support import pixels, png, png16, run, save, write

BOX = [0, 255, 255]


def compare(page, *limits):
    """Opens the case b. It is the second of its group, so the page need not hold its difference."""
    for folder in ("golden", "shots"):
        with open(f"{folder}/b.png", "rb") as file:
            write(f"{folder}/a.png", file.read())
    run("diff", "golden", "shots", "--out", "results", *limits, status=1)
    page.file = "results/report.html"
    page.open(case="b")


def rgba16(array):
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in array)
    return png(array.shape[1], array.shape[0], zlib.compress(rows), depth=16, color_type=6)


def test_a_half_transparent_pixel_reads_as_it_is_stored(page):
    save("golden/b.png", np.full((1, 1, 4), [200, 100, 7, 26]))
    save("shots/b.png", np.full((1, 1, 4), [203, 100, 7, 26]))
    compare(page)
    page.act().move_to_element(page.find("canvas")).perform()
    assert page.text("#readout") == "(0, 0) golden 200, 100, 7, 26 actual 203, 100, 7, 26"


def test_a_16_bit_pixel_reads_as_it_is_stored(page):
    golden = np.random.default_rng(1).integers(0, 65536, (5, 5, 4))
    actual = golden.copy()
    golden[2, 2], actual[2, 2] = [51400, 2, 65535, 65535], [51401, 2, 65535, 300]
    write("golden/b.png", rgba16(golden))
    write("shots/b.png", rgba16(actual))
    compare(page)
    page.act().move_to_element(page.find("canvas")).perform()
    assert page.text("#readout") == "(2, 2) golden 51400, 2, 65535 (16-bit) actual 51401, 2, 65535, 300 (16-bit)"


def test_the_page_undoes_each_filter_of_a_png(page):
    page.open()
    rng = np.random.default_rng(2)
    rows = b"".join(bytes([y % 5]) + rng.bytes(3 * 7) for y in range(10))
    file = png(7, 10, zlib.compress(rows))
    # Firefox runs a test's script in a scope that lacks the page's classes.
    values = page.value(f"window.eval('Samples.decode(new Uint8Array({list(file)})).then((png) => [...png.values])')")
    assert values == pixels(io.BytesIO(file)).ravel().tolist()


def write_pair(kind):
    rng = np.random.default_rng(3)
    golden = rng.integers(4, 250, (24, 32, 4))
    actual = golden + rng.integers(-4, 5, golden.shape) * (rng.random((24, 32, 1)) < 0.5)
    actual[:, :8] = golden[:, 1:9]
    hidden = {"alpha": slice(0, 6), "no alpha at all": slice(None)}.get(kind, slice(0))
    golden[hidden, :, 3] = actual[hidden, :, 3] = 0
    channels = 4 if "alpha" in kind else 3
    save("golden/b.png", golden[..., :channels])
    save("shots/b.png", actual[..., :channels])
    if kind == "16 bits against 8":
        write("golden/b.png", png16(golden[..., :3] * 257 + (rng.random((24, 32, 1)) < 0.2)))


@pytest.mark.parametrize("kind, limits, is_held", [
    ("rgb", [], False), ("alpha", [], False), ("no alpha at all", [], False), ("16 bits against 8", [], False),
    ("16 bits against 8", ["--tolerance", 2, "--max-pixels", 1], False),
    ("rgb", ["--shift", 1], True), ("rgb", ["--perceptual", 0.1], True), ("rgb", ["--ignore", "2,2,9,9"], True),
])
def test_the_difference_is_that_of_the_run(page, kind, limits, is_held):
    write_pair(kind)
    compare(page, *limits)
    assert page.value("document.getElementById('diff-1') !== null") == is_held
    address = page.value("document.querySelectorAll('#panes canvas')[2].toDataURL()")
    pane = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1])))
    shown = pane.crop(pane.getbbox()).resize((32, 24), Image.NEAREST).convert("RGB")
    assert np.array_equal(shown, pixels("results/b.diff.png"))


def write_faint_and_strong_changes():
    """A faint one comes first and is the largest. The strongest lies in a patch of 3 x 3 around (151, 91)."""
    picture = np.full((120, 200, 3), 100)
    save("golden/b.png", picture)
    picture[:60] += 2
    picture[100, 20] = 160
    picture[90:93, 150:153] = 200
    picture[91, 151] = 220
    save("shots/b.png", picture)


def test_go_to_change_finds_the_strongest_and_boxes_it(page):
    write_faint_and_strong_changes()
    compare(page)
    page.find("#zoom-change").click()
    assert page.text("#readout") == "(151, 91) golden 100, 100, 100 actual 220, 220, 220"
    assert [page.middle_of_pane(1, right) for right in (-31, -20, 0, 20, 31)] == [
        BOX, [200] * 3, [220] * 3, [200] * 3, BOX]


def test_go_to_change_passes_over_what_the_limits_forgive(page):
    write_faint_and_strong_changes()
    compare(page, "--ignore", "140,80,30,30")
    page.press("z")
    assert page.text("#readout").startswith("(20, 100)")


def test_go_to_change_keeps_it_clear_of_the_divider_and_in_the_window(page):
    write_faint_and_strong_changes()
    page.resize(1366, 400)
    compare(page)
    page.press("2", "z")
    assert page.centre_of("#divider")[0] < page.centre_of("#panes canvas")[0] - 50
    assert page.is_in_view("#panes canvas")
