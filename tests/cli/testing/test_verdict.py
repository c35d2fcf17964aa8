"""Two files are the same only if everything in both was compared."""

import os
import shutil
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import contents, pixels, refused, result, run, save, scene, spin, suite, unmark, write

NOISE = np.random.default_rng(3).integers(0, 4, (8, 8, 3), np.uint8) * 60


def animation(name, *frames):
    first, *rest = (Image.fromarray(frame) for frame in frames)
    first.save(name, save_all=True, append_images=rest)
    return name


def hdr(name, exponent):
    return write(name, b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 4\n" + bytes([200, 200, 200, exponent]) * 16)


def bmp32(name, colours, spare):
    samples = np.dstack([colours[..., ::-1], np.asarray(spare, np.uint8)])[::-1].tobytes()
    return write(name, b"BM" + struct.pack("<IIIIiiHHI20x", 54 + len(samples), 0, 54, 40, 8, 8, 1, 32, 0) + samples)


@pytest.mark.parametrize("ending", ["gif", "png"])
def test_animations_are_the_same_only_if_their_bytes_are(ending):
    a, b = animation(f"a.{ending}", NOISE, NOISE + 1), animation(f"b.{ending}", NOISE, NOISE + 2)
    assert "frames of an animation" in refused("diff", a, b)
    assert "frames of an animation" in refused("diff", save(f"still.{ending}", NOISE), b)
    run("diff", a, shutil.copy(a, f"copy.{ending}"))
    run("diff", a, animation(f"c.{ending}", NOISE + 9, NOISE + 1), status=1)
    run("diff", f"still.{ending}", save("still.bmp", NOISE))


def test_gifs_of_two_paths_with_one_start_do_not_pass():
    for name, frames in (("a.gif", 3), ("b.gif", 4)):
        run("path", scene(path=spin(frames)), "-o", name)
    assert "frames of an animation" in refused("diff", "a.gif", "b.gif")


def test_an_animated_golden_does_not_pass_on_its_first_frame():
    suite("a")
    animation("golden/a.png", pixels("golden/a.png"), pixels("golden/a.png") + 1)
    assert "frames of an animation" in refused("test")


def test_hdr_pictures_that_differ_beyond_white_do_not_pass():
    assert "HDR" in refused("diff", hdr("a.hdr", 130), hdr("b.hdr", 140))
    run("diff", "a.hdr", hdr("c.hdr", 130))


def test_pnm_files_that_differ_in_a_second_picture_do_not_pass():
    assert "frames" in refused("diff", write("a.ppm", b"P6 1 1 255 abcP6 1 1 255 abc"),
                               write("b.ppm", b"P6 1 1 255 abcP6 1 1 255 xyz"))


@pytest.mark.parametrize("name", ["x.avif", "x.TIF", "x.npy", "x.mp4", "x.pdf"])
def test_pictures_that_cannot_be_read_pass_only_with_equal_bytes(name):
    for side in "ab":
        save(f"{side}/same.png", NOISE)
        write(f"{side}/{name}", "one")
    assert f"{name}: same: not decoded" in run("diff", "a", "b").stdout
    write(f"b/{name}", "two")
    done = run("diff", "a", "b", status=2)
    assert name in done.stderr
    assert "1 same" in done.stdout
    assert "1 not compared" in done.stdout
    os.remove(f"b/{name}")
    assert result("diff", "a", "b", status=1)["only_in_a"] == [name]


def test_folders_compare_pictures_by_any_name_and_say_what_they_pass_over():
    for side in "ab":
        save(f"{side}/shot", NOISE, format="png")
    write("a/notes.txt", "mine")
    write("a/._shot.png", b"\0\5\x16\7")
    done = run("diff", "a", "b")
    assert "notes.txt" in done.stderr
    assert "._" not in done.stderr + done.stdout
    save("b/shot", NOISE + 1, format="png")
    run("diff", "a", "b", status=1)


@pytest.mark.linux_only("links")
def test_broken_links_in_both_folders_do_not_pass():
    for side in "ab":
        save(f"{side}/same.png", NOISE)
        os.symlink("nowhere", f"{side}/more")
    assert "more" in run("diff", "a", "b", status=2).stderr


def test_the_picture_of_a_pair_that_now_matches_is_gone():
    for name in ("x.png", "deep/y.bmp", "deep/y.bmp.png", "gone.png"):
        save(f"a/{name}", NOISE)
        save(f"b/{name}", NOISE + 1)
    save("d/mine.png", NOISE)
    run("diff", "a", "b", "-o", "d", status=1)
    assert len(contents("d")) == 5
    unmark("d/x.png")
    for side in "ab":
        save(f"{side}/mine.png", NOISE)
    os.remove("a/gone.png")
    shutil.rmtree("b")
    run("diff", "a", shutil.copytree("a", "b"), "-o", "d")
    assert sorted(contents("d")) == ["mine.png", "x.png"]


@pytest.mark.parametrize("blind, seeing", [
    ("--ignore 0,0,8,8", "--ignore 0,0,8,7"),
    ("--ignore 0,0,4,99 --ignore 4,0,9,3 --ignore 2,3,6,5", "--ignore 0,0,4,99 --ignore 5,0,9,9"),
    ("--max-pixels 100%", "--max-pixels 63"), ("--ignore 0,0,8,7 --max-pixels 8", "--ignore 0,0,8,7 --max-pixels 7"),
    ("--tolerance 255", "--tolerance 254"),
])
def test_limits_that_let_everything_pass_get_a_warning(blind, seeing):
    suite("a", resolution=[8, 8])
    for command in (["test"], ["diff", "golden/a.png", "golden/a.png"], ["diff", "golden", "golden"]):
        assert "any two pictures of 8 x 8 would pass" in run(*command, *blind.split()).stderr
        assert run(*command, *seeing.split()).stderr == ""


def test_the_unused_byte_of_a_bmp_hides_nothing_and_fails_no_screenshot():
    stray = np.zeros((8, 8))
    stray[0, 0] = 1
    screenshot = bmp32("a.bmp", NOISE, stray)
    assert "no alpha" in run("diff", screenshot, save("a.png", NOISE)).stderr
    assert result("diff", screenshot, bmp32("b.bmp", NOISE + 1, stray), status=1)["pixels"] == 64
    assert "only alpha differs" in run("diff", screenshot, bmp32("c.bmp", NOISE, stray * 9), status=1).stderr
    assert run("diff", screenshot, save("alpha.png", np.dstack([NOISE, stray]))).stderr == ""


@pytest.mark.parametrize("orientation, warns", [(1, False), (6, True)])
def test_exif_rotation_keeps_the_stored_pixels_and_warns(orientation, warns):
    exif = Image.Exif()
    exif[0x112] = orientation
    save("plain.jpg", NOISE)
    save("turned.jpg", NOISE, exif=exif)
    assert ("turned.jpg: its EXIF" in run("diff", "plain.jpg", "turned.jpg").stderr) == warns
    said = run("render", scene(textures=["turned.jpg"] * 2), "-o", "turned.png").stderr
    assert ("turned.jpg: its EXIF" in said) == warns
    run("render", scene(textures=["plain.jpg"] * 2), "-o", "plain.png")
    assert Path("plain.png").read_bytes() == Path("turned.png").read_bytes()


def test_an_ssim_of_nothing_gets_a_warning():
    suite("a")
    assert "nearly any two pictures would pass" in run("test", "--ssim", "0").stderr
    assert run("test", "--ssim", "0.5").stderr == run("test", "--ssim", "0", "--max-pixels", "3").stderr == ""
