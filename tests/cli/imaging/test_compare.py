import csv
import math
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from skimage.metrics import structural_similarity
from support import interlaced, pixels, png, png16, public, refused, result, run, save, suite, write

NOISE = np.random.default_rng(2).integers(0, 4, (16, 16, 3), np.uint8) * 60


def changed(*spots, by=10):
    array = NOISE.copy()
    for x, y in spots:
        array[y, x, 1] += by
    return save("a.png", NOISE), save("b.png", array)


@pytest.mark.parametrize("width, height", [(17, 16), (8, 32)])
def test_pictures_of_two_sizes_fail_under_any_limit(width, height):
    files = save("a.png", np.zeros((16, 16, 3))), save("b.png", np.zeros((height, width, 3)))
    text = run("diff", *files, "--max-pixels", "100%", "-o", "d.png", status=1).stdout
    assert "16 x 16" in text
    assert f"{width} x {height}" in text
    assert pixels("d.png")[-1, -1].tolist() == [255, 0, 0]
    assert result("diff", *files, status=1)["result"] == "size-mismatch"


@pytest.mark.parametrize("options", [[], ["--perceptual", "0.1"]])
def test_alpha_counts_but_not_the_colour_under_none(options):
    white, clear = (save(f"{n}.png", np.full((4, 4, 4), c)) for n, c in enumerate([255, [255, 255, 255, 0]]))
    assert result("diff", white, clear, *options, "-o", "d.png", status=1)["pixels"] == 16
    assert Image.open("d.png").mode == "RGB"
    clear, dark = (save(f"{level}.png", [[[level, level, level, 0], [9, 9, 9, 1]]]) for level in (255, 0))
    assert result("diff", clear, dark, *options)["max_delta"] == 0


def test_a_lighter_picture_gives_the_figures_of_arithmetic():
    found = result("diff", save("a.png", NOISE), save("b.png", NOISE + 20), status=1)
    assert (found["pixels"], found["max_delta"], found["bounds"]) == (256, 20, [0, 0, 16, 16])
    assert found["psnr"] == pytest.approx(20 * math.log10(255 / 20))


def test_the_same_pixels_are_the_same_in_any_encoding():
    save("rgb.png", NOISE)
    save("rgba.png", np.dstack([NOISE, np.full((16, 16), 255)]))
    save("plain.bmp", NOISE)
    Image.fromarray(NOISE).quantize(64).save("palette.png")
    write("deep.png", png16(NOISE.astype(int) * 257))
    write("interlaced.png", interlaced(NOISE))
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in NOISE))
    write("gamma.png", png(16, 16, rows, extra=[(b"gAMA", struct.pack(">I", 100000))]))
    for file in Path().iterdir():
        found = result("diff", "rgb.png", file)
        assert (found["result"], found["pixels"], found["bounds"], found["psnr"]) == ("same", 0, None, None)


def test_sixteen_bits_keep_their_low_bytes():
    deep = NOISE.astype(int) * 257
    files = write("a.png", png16(deep)), write("b.png", png16(deep ^ 1))
    assert result("diff", *files, "-o", "d.png", status=1)["pixels"] == 256


def flipped(data):
    return data[:60] + bytes([data[60] ^ 4]) + data[61:]


@pytest.mark.parametrize("damage, words", [
    (flipped, ["CRC"]),
    (lambda data: data[:-20], ["truncated"]),
    (lambda data: png(1, 1, zlib.compress(b"\0abc", 0).replace(b"abc", b"abd")), ["Adler"]),
    (lambda data: b"version https://git-lfs.github.com/spec/v1\n", ["Git LFS", "git lfs pull"]),
    (lambda data: data.replace(b"\r\n", b"\n"), ["line endings", ".gitattributes"]),
    (lambda data: data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"), ["line endings"]),
    (lambda data: b"", ["empty"]),
])
def test_a_damaged_file_is_an_error_even_against_itself(damage, words):
    write("bad.png", damage(Path(save("good.png", NOISE)).read_bytes()))
    message = refused("diff", "bad.png", "bad.png")
    assert all(word in message for word in ["bad.png", *words]), message


@pytest.mark.parametrize("ending", ["bmp", "tga", "jpg"])
def test_other_formats_cut_short_are_errors(ending):
    whole = Path(save(f"whole.{ending}", NOISE))
    run("diff", whole, whole)
    cut = write(f"cut.{ending}", whole.read_bytes()[:-60])
    assert "truncated" in refused("diff", cut, cut)


@pytest.mark.parametrize("options, status", [
    (["--tolerance", 10], 0), (["--tolerance", 9], 1), (["--max-pixels", 4], 0), (["--max-pixels", 3], 1),
    (["--max-pixels", "1.5625%"], 0), (["--max-pixels", "1.56%"], 1),
    (["--ignore", "2,3,2,1", "--ignore", "8,9,99,99"], 0), (["--ignore", "2,3,13,12"], 1),
])
def test_limits_are_inclusive(options, status):
    run("diff", *changed((2, 3), (3, 3), (8, 9), (15, 15)), *options, status=status)


def test_the_picture_marks_exactly_the_changed_pixels():
    assert result("diff", *changed((2, 3), (8, 9)), "-o", "d.png", status=1)["bounds"] == [2, 3, 7, 7]
    assert np.argwhere((pixels("d.png") == [255, 0, 0]).all(2)).tolist() == [[3, 2], [9, 8]]


def test_shift_looks_both_ways():
    def dot(name, *columns):
        array = np.zeros((9, 9, 3))
        array[4, columns] = 255
        return save(name, array)

    run("diff", dot("a.png", 2), dot("b.png", 4), "--shift", 2)
    run("diff", "a.png", "b.png", "--shift", 1, status=1)
    run("diff", "a.png", dot("none.png"), "--shift", 3, status=1)
    run("diff", "none.png", "a.png", "--shift", 3, status=1)


@pytest.mark.public
def test_pixelmatch_pairs_give_their_counts():
    folder = public("pixelmatch")
    with open(folder / "expected.tsv") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert len(rows) == 11
    for row in rows:
        pair = folder / row["a"], folder / row["b"]
        status = int(row["exact_pixels"] != "0")
        found = result("diff", *pair, status=status)
        assert (found["pixels"], found["max_delta"]) == (int(row["exact_pixels"]), int(row["max_delta"]))
        if row["perceptual"]:
            found = result("diff", *pair, "--perceptual", row["perceptual"], status=status)
            assert found["pixels"] == int(row["perceptual_pixels"])


def test_folders_are_compared_file_by_file():
    for name in ("a/same.png", "b/same.png", "a/deep/changed.png", "a/left.png", "b/right.png"):
        save(name, NOISE)
    save("b/deep/changed.png", NOISE + 1)
    found = result("diff", "a", "b", "-o", "d", status=1)
    results = [(file["name"], file["result"]) for file in found["files"]]
    assert results == [("deep/changed.png", "different"), ("same.png", "same")]
    assert (found["only_in_a"], found["only_in_b"]) == (["left.png"], ["right.png"])
    assert [str(file) for file in Path("d").rglob("*.png")] == ["d/deep/changed.png"]
    run("diff", "a", "b", "--tolerance", 1, status=1)
    run("diff", "a", "a")
    write("b/same.png", "broken")
    assert "changed.png" in run("diff", "a", "b", status=2).stdout


def test_empty_folders_do_not_pass():
    Path("a").mkdir()
    assert "neither" in refused("diff", "a", "a")


@pytest.mark.parametrize("data", [
    b"P6 2 2 255 " + bytes(11),
    bytes([0, 0, 2, *[0] * 9, 32, 0, 2, 0, 32, 8]) + bytes(250),  # TGA rows as long as stb's buffer.
    b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 90 +X 90\n\2\2\0\x5a" + b"\1\7" * 40,
])
def test_short_files_that_stb_would_take_as_whole_are_errors(data):
    assert "truncated" in refused("diff", write("cut", data), "cut")


def test_an_index_beyond_the_palette_is_black():
    write("a.png", png(256, 1, zlib.compress(b"\0" + bytes(range(256))), color_type=3, extra=[(b"PLTE", b"\0\0\0")]))
    run("diff", "a.png", save("black.png", np.zeros((1, 256, 3))))


def test_pictures_cannot_go_into_a_folder_that_is_compared():
    assert "also an input" in refused("diff", Path(save("a/x.png", NOISE)).parent, "a", "-o", "a/d")


@pytest.mark.parametrize("text", [
    "P3\n2 1\n255\n1 2 3\n250 5 6\n", "P3 # by hand\r\n2 1 255\r\n  1   2   3 # one\r\n250 5 6",
])
def test_a_ppm_in_text_is_read_and_checked(text):
    run("diff", write("a.ppm", text), save("a.png", [[[1, 2, 3], [250, 5, 6]]]))
    assert "truncated" in refused("diff", write("b.ppm", text.rstrip()[:-2]), "a.png")
    assert "256" in refused("diff", write("b.ppm", text.replace("250", "256")), "a.png")


def test_a_bad_field_of_a_bmp_is_named():
    data = Path(save("a.bmp", NOISE)).read_bytes()
    message = refused("diff", write("b.bmp", data[:26] + b"\0\1" + data[28:]), "a.bmp")
    assert "BMP" in message
    assert "planes field is 256" in message


def test_trns_means_nothing_beside_an_alpha_channel():
    write("a.png", png(1, 1, zlib.compress(b"\0\1\2\3\4"), color_type=6, extra=[(b"tRNS", b"\0\1\0\2\0\3")]))
    run("diff", "a.png", save("b.png", [[[1, 2, 3, 4]]]))


@pytest.mark.parametrize("shape, noise", [((11, 11, 3), 60), ((40, 67, 3), 9), ((67, 30, 3), 120)])
def test_ssim_is_that_of_scikit_image(shape, noise):
    rng = np.random.default_rng(noise)
    a = rng.integers(0, 130, shape).cumsum(1) % 256
    b = np.clip(a + rng.integers(-noise, noise, shape), 0, 255)
    expected = structural_similarity(a, b, gaussian_weights=True, sigma=1.5, use_sample_covariance=False,
                                     data_range=255, channel_axis=2)
    found = result("diff", save("a.png", a), save("b.png", b), "--ssim", expected - 1e-7)
    assert found["ssim"] == pytest.approx(expected, abs=1e-9)
    run("diff", "a.png", "b.png", "--ssim", expected + 1e-7, status=1)


def test_ssim_passes_nothing_that_it_did_not_measure():
    too_low = save("a.png", NOISE[:10]), save("b.png", NOISE[:10] + 1)
    assert result("diff", *too_low, "--ssim", 0.1, status=1)["ssim"] is None
    run("diff", save("a.png", NOISE), "b.png", "--ssim", 0.1, status=1)
    run("diff", "a.png", save("b.png", np.dstack([NOISE, NOISE[..., 0] + 1])), "--ssim", 0.9, status=1)


def test_ssim_and_a_budget_of_pixels_must_both_hold():
    files = changed((7, 7))
    run("diff", *files, "--ssim", 0.5, "--max-pixels", 1)
    for limits in ([0.5, "--max-pixels", 0], [1, "--max-pixels", 1], [1, "--tolerance", 10]):
        run("diff", *files, "--ssim", *limits, status=1)


def test_a_suite_is_held_to_ssim_as_well_as_to_its_tolerance():
    suite("a")
    assert result("test", "--set", "floor=#717171", "--tolerance", 1, "--ssim", 1, status=1)["cases"][0]["ssim"] < 1


def test_antialiasing_is_a_slope_between_flat_areas():
    sharp = np.zeros((9, 9, 3))
    sharp[:, 5:] = 255
    soft, speck = sharp.copy(), sharp.copy()
    soft[:, 4] = speck[4, 1] = 128
    run("diff", save("sharp.png", sharp), save("soft.png", soft), "--ignore-antialiasing")
    assert result("diff", "sharp.png", save("speck.png", speck), "--ignore-antialiasing", status=1)["pixels"] == 1


@pytest.mark.public
@pytest.mark.parametrize("pair, threshold, count", [
    (1, 0.05, 143), (1, 0.1, 106), (2, 0.05, 12437), (3, 0.05, 212), (4, 0.05, 36049), (6, 0.05, 51), (7, 0.1, 2448),
])
def test_pixelmatch_pairs_without_antialiasing_give_the_counts_that_pixelmatch_7_publishes(pair, threshold, count):
    files = [public("pixelmatch") / f"{pair}{side}.png" for side in "ab"]
    assert result("diff", *files, "--perceptual", threshold, "--ignore-antialiasing", status=1)["pixels"] == count


def noisy_pair(shape, seed):
    """Blocks of few greys, so that a shift and the test for anti-aliasing have something to find."""
    rng = np.random.default_rng(seed)
    a = rng.integers(0, 4, (shape[0] // 3, shape[1] // 3)).repeat(3, 0).repeat(3, 1) * 80
    b = np.where(rng.random(shape) < 0.2, rng.integers(0, 7, shape) * 40, np.roll(a, 1, 1))
    return np.dstack([a] * 3), np.dstack([b] * 3)


def ignoring(*areas):
    return [word for area in areas for word in ("--ignore", ",".join(map(str, area)))]


@pytest.mark.parametrize("width", [6, 11, 24])
@pytest.mark.parametrize("limits", [
    [], ["--max-pixels", "20%"], ["--max-pixels", "60%"], ["--ssim", 0.9], ["--ssim", 0.1], ["--shift", 1],
    ["--shift", 4], ["--shift", 3, "--perceptual", 0.1], ["--ignore-antialiasing"],
], ids=str)
def test_ignoring_all_but_a_rectangle_is_cutting_it_out(limits, width):
    a, b = noisy_pair((45, 60), width)
    frame = ignoring((0, 0, 60, 7), (0, 0, 13, 45), (13 + width, 3, 999, 999), (5, 37, 50, 8))
    whole = result("diff", save("a.png", a), save("b.png", b), *frame, *limits, status=[0, 1])
    kept = np.s_[7:37, 13:13 + width]
    cut = result("diff", save("a.png", a[kept]), save("b.png", b[kept]), *limits, status=[0, 1])
    for key in "result", "pixels", "max_delta", "psnr":
        assert whole[key] == cut[key], key
    assert whole.get("ssim") == cut.get("ssim")


def test_figures_count_the_pixels_that_are_compared():
    words = ["diff", *changed((0, 0), (1, 0), (15, 15)), *ignoring((4, 0, 12, 16), (2, 10, 9, 9), (0, 10, 3, 6))]
    assert "2 of 40 pixels differ" in run(*words, "--max-pixels", "5%").stdout
    found = result(*words, "--max-pixels", "4.9%", status=1)
    assert found["psnr"] == pytest.approx(10 * math.log10(255**2 / (2 * 10**2 / (3 * 40))))


def test_only_a_hundred_per_cent_lets_every_compared_pixel_differ():
    words = ["diff", *changed((0, 0)), "--ignore", "0,4,16,12", "--max-pixels"]
    assert run(*words, "99%").stderr == ""
    assert "would pass" in run(*words, "100%").stderr


def test_a_shift_finds_no_match_in_an_ignored_area():
    a, b = np.zeros((2, 1, 8, 3))
    a[0, 3] = b[0, 4] = 255
    files = save("a.png", a), save("b.png", b)
    for shift in 1, 3:
        run("diff", *files, "--shift", shift)
        assert result("diff", *files, "--shift", shift, "--ignore", "4,0,1,1", status=1)["pixels"] == 1


def test_ssim_is_the_mean_of_the_windows_without_an_ignored_pixel():
    a, b = noisy_pair((45, 60), 1)
    _, local = structural_similarity(
        a, b, gaussian_weights=True, sigma=1.5, use_sample_covariance=False, data_range=255, channel_axis=2, full=True)
    ignored = np.zeros((45, 60), bool)
    ignored[15:22, 20:33] = ignored[40:, 50:] = True
    is_clear = ~np.lib.stride_tricks.sliding_window_view(ignored, (11, 11)).any((2, 3))
    areas = ignoring((20, 15, 13, 7), (50, 40, 99, 99), (70, 0, 5, 5))
    found = result("diff", save("a.png", a), save("b.png", b), *areas, "--ssim", 0.1)
    assert found["ssim"] == pytest.approx(local[5:-5, 5:-5][is_clear].mean(), abs=1e-9)


def test_the_other_limits_judge_when_no_window_of_ssim_fits():
    words = ["diff", *changed((0, 0)), "--ignore", "8,8,1,1", "--ssim", 0.1]
    assert result(*words, status=1)["ssim"] is None
    run(*words, "--tolerance", 10)
    run(*words, "--max-pixels", 1)


@pytest.mark.parametrize("axes", [(0, 1, 2), (1, 0, 2)])
@pytest.mark.parametrize("place, status", [(0, 1), (9, 1), (12, 0), (22, 0), (25, 1)])
def test_the_other_limits_judge_a_pixel_that_lies_in_no_window_of_ssim(place, status, axes):
    a, b = np.zeros((2, 26, 26, 3))
    b[5, place] = 1
    bars = [(at, 0, 2, 26) if axes[0] == 0 else (0, at, 26, 2) for at in (10, 23)]
    files = save("a.png", a.transpose(axes)), save("b.png", b.transpose(axes))
    words = ["diff", *files, *ignoring(*bars), "--ssim", 0.9]
    assert ("without 1 changed pixel" in run(*words, status=status).stdout) == bool(status)
    run(*words, "--tolerance", 1)
    run(*words, "--max-pixels", 1)


def with_alpha(name, colours, alpha, depth=8):
    samples = np.dstack([colours, np.broadcast_to(alpha, colours.shape[:2])])
    if depth == 8:
        return save(name, samples)
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in samples)
    return write(name, png(samples.shape[1], samples.shape[0], zlib.compress(rows), depth=16, color_type=6))


@pytest.mark.parametrize("depths", [(8, 8), (16, 16), (8, 16)], ids=str)
@pytest.mark.parametrize("limits", [
    [], ["--tolerance", 80], ["--max-pixels", "5%"], ["--shift", 1], ["--shift", 3], ["--perceptual", 0.2],
    ["--ignore-antialiasing"], ["--ssim", 0.9], ["--ignore", "0,0,9,9"],
], ids=str)
def test_two_wholly_transparent_pictures_are_compared_as_opaque_ones(limits, depths):
    a, b = noisy_pair((24, 30), 3)
    expected = result("diff", save("a.png", a), save("b.png", b), *limits, "-o", "opaque.png", status=1)
    for name, colours, depth in zip(["a.png", "b.png"], [a, b], depths):
        with_alpha(name, colours * (257 if depth == 16 else 1), 0, depth)
    assert result("diff", "a.png", "b.png", *limits, "-o", "clear.png", status=1) == expected
    assert np.array_equal(pixels("clear.png"), pixels("opaque.png"))


def test_wholly_transparent_pictures_keep_their_low_bytes():
    deep = NOISE.astype(int) * 257
    text = run("diff", with_alpha("a.png", deep, 0, 16), with_alpha("b.png", deep ^ 1, 0, 16), status=1).stdout
    assert "256 of 256 pixels differ" in text
    assert "wholly transparent" in text
    run("diff", "a.png", with_alpha("b.png", NOISE, 0))


@pytest.mark.parametrize("depth, least", [(8, 1), (16, 1), (16, 256)])
def test_one_compared_pixel_with_alpha_hides_the_colours_under_none(depth, least):
    alpha = np.zeros((16, 16), int)
    alpha[15, 15] = least
    other = NOISE.copy()
    other[0, :3] += 1
    files = with_alpha("a.png", NOISE, alpha, depth), with_alpha("b.png", other, alpha, depth)
    run("diff", *files)
    assert result("diff", *files, "--ignore", "15,15,1,1", status=1)["pixels"] == 3
    with_alpha("b.png", other, 0, depth)
    assert result("diff", *files, status=1)["pixels"] == 1
    assert result("diff", *reversed(files), status=1)["pixels"] == 1
