"""What Python takes as a picture and as a limit, and what a single check leaves behind."""

import importlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import WITHOUT_MODULE, contents, pixels, png16, result, run, same, save, write

if WITHOUT_MODULE:
    pytest.skip("GRIDCAST_BUILD_PYTHON is OFF", allow_module_level=True)
gridcast = importlib.import_module("gridcast")
check = gridcast.assert_matches_golden

NOISE = np.random.default_rng(1).integers(0, 256, (24, 32, 3), np.uint8)


def passes(picture, golden="golden/a.png", **limits):
    try:
        check(picture, golden, **limits)
    except AssertionError:
        return False
    return True


@pytest.fixture
def update(monkeypatch):
    def make_golden(picture, golden="golden/a.png"):
        with monkeypatch.context() as patch:
            patch.setenv("GRIDCAST_UPDATE", "1")
            check(picture, golden)
    return make_golden


def in_mode(mode, level):
    """Two pixels, of which the second has this level in its first band."""
    image, bands = Image.new(mode, (2, 1)), Image.getmodebands(mode)
    if mode[0] == "P":
        image.putpalette([value for value in range(256) for _ in range(3)])
    image.putpixel((1, 0), level if bands == 1 else (level, *[0 if mode == "CMYK" else 255] * (bands - 1)))
    return image


@pytest.mark.parametrize("mode", ["1", "L", "LA", "La", "P", "PA", "RGB", "RGBA", "RGBa", "RGBX", "CMYK", "YCbCr",
                                  "HSV", "LAB", "I", "I;16", "I;16B", "F"])
def test_a_pillow_image_of_any_mode_matches_itself_and_no_other(update, mode):
    update(in_mode(mode, 0))
    assert passes(in_mode(mode, 0))
    assert not passes(in_mode(mode, 100))


def test_a_palette_gives_its_colours_and_its_transparency(update):
    image = Image.fromarray(np.array([[0, 1]], np.uint8), "P")
    image.putpalette([10, 20, 30, 40, 50, 60])
    image.info["transparency"] = 1
    update(image)
    assert gridcast.read_image("golden/a.png").tolist() == [[[10, 20, 30, 255], [40, 50, 60, 0]]]


@pytest.mark.parametrize("first, second", [
    (Image.new("I;16", (2, 2), 1000), Image.new("I;16", (2, 2), 1001)),
    (Image.new("F", (2, 2), 0.25), Image.new("F", (2, 2), 0.26)),
])
def test_wide_samples_are_not_cut_to_8_bits(update, first, second):
    update(first)
    assert not passes(second)
    run("accept", "--all")
    assert passes(second)


def test_values_that_no_png_can_hold_are_refused():
    with pytest.raises(gridcast.Error, match="0 to 65535"):
        check(Image.new("I", (1, 1), 70000), "golden/a.png")


@pytest.mark.parametrize("shape, expected", [((1, 1), [5, 5, 5]), ((1, 1, 1), [5, 5, 5]), ((1, 1, 2), [5, 5, 5, 5])])
def test_an_array_may_be_grey(update, shape, expected):
    update(np.full(shape, 5, np.uint8))
    assert gridcast.read_image("golden/a.png").tolist() == [[expected]]


def test_a_picture_may_be_a_files_name(update):
    update(save("shot.bmp", NOISE))
    assert same(pixels("golden/a.png"), NOISE)
    assert passes(Path("shot.bmp"))
    update(write("deep.png", png16(NOISE.astype(int) * 256)))
    assert not passes(write("deep.png", png16(NOISE.astype(int) * 256 + 1)))
    with pytest.raises(gridcast.Error, match="nowhere.png"):
        check("nowhere.png", "golden/a.png")


@pytest.mark.parametrize("limits, flags", [
    ({"tolerance": 1}, "--tolerance 1"), ({"max_pixels": "1%"}, "--max-pixels 1%"), ({"shift": 1}, "--shift 1"),
    ({"ignore": [(0, 0, 9, 9)]}, "--ignore 0,0,9,9"), ({"perceptual": 0.1}, "--perceptual 0.1"),
    ({"ssim": 0.9}, "--ssim 0.9"), ({"ignore_antialiasing": True}, "--ignore-antialiasing"),
])
def test_each_limit_gives_the_verdict_of_diff(limits, flags):
    changed = NOISE.copy()
    changed[3, 3:6] ^= 1
    expected = result("diff", save("golden/a.png", NOISE), save("b.png", changed), *flags.split(), status=(0, 1))
    assert passes(changed, **limits) == (expected["result"] == "same")
    assert gridcast.compare(NOISE, changed, **limits).same == (expected["result"] == "same")
    assert result("report", status=(0, 1))["cases"][0]["limits"] == expected["limits"]


def test_a_keyword_wins_over_the_limits_of_the_list():
    save("golden/ui/a.png", NOISE)
    write("golden/gridcast.json", {"limits": {"ui/*": {"tolerance": 1}}})
    assert passes(NOISE ^ 1, "golden/ui/a.png")
    assert not passes(NOISE ^ 1, "golden/ui/a.png", tolerance=0)


def test_a_misspelt_limit_is_refused():
    with pytest.raises(gridcast.Error, match="tolerence"):
        check(NOISE, "golden/a.png", tolerence=1)


def test_a_case_that_passes_later_leaves_no_failure():
    save("golden/a.png", NOISE)
    assert not passes(~NOISE)
    run("report", status=1)
    assert passes(NOISE)
    assert [name for name in contents("gridcast-results") if not name.startswith(".")] == []
    run("report")


def test_an_accepted_case_stays_so_when_another_is_recorded():
    assert not passes(NOISE)
    run("accept", "--all")
    assert not passes(NOISE, "golden/b.png")
    assert [case["status"] for case in result("report", status=1)["cases"]] == ["updated", "missing"]


def test_goldens_in_several_folders_are_accepted_where_they_belong():
    for golden in ("golden/a.png", "tests/snapshots/a.png"):
        assert not passes(NOISE, golden)
    run("accept", "--all", "--golden", ".")
    assert passes(NOISE)
    assert passes(NOISE, "tests/snapshots/a.png")


def test_results_that_cannot_be_written_change_no_verdict():
    save("golden/a.png", NOISE)
    write("gridcast-results/results.json", "mine")
    with pytest.warns(UserWarning, match="not saved"):
        assert [passes(NOISE), passes(~NOISE)] == [True, False]
    assert Path("gridcast-results/results.json").read_text() == "mine"
