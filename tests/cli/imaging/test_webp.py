"""WebP is read wherever a picture is, and written without loss where the user names it."""

import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import contents, imported, pixels, refused, rendered, run, same, save, scene, spin, write

NOISE = np.random.default_rng(8).integers(0, 256, (12, 20, 4), np.uint8)


def lossless(name, array=NOISE, **options):
    return save(name, array, lossless=True, **options)


def animation(name, second):
    frames = [Image.fromarray(frame[..., :3]) for frame in (NOISE, second)]
    frames[0].save(name, save_all=True, append_images=frames[1:], lossless=True)
    return name


@pytest.mark.parametrize("channels", [3, 4])
@pytest.mark.parametrize("options", [{"lossless": True}, {"quality": 60}, {"icc_profile": bytes(9000)}])
def test_a_webp_has_the_pixels_that_pillow_sees(channels, options):
    with Image.open(save("a.webp", NOISE[..., :channels], **options)) as image:
        image.save("a.png", icc_profile=None)
    run("diff", "a.webp", "a.png")
    run("diff", "a.webp", save("b.png", NOISE[::-1, :, :channels]), status=1)
    assert same(rendered(scene(textures=["a.webp", "#808080"])), rendered(scene(textures=["a.png", "#808080"])))


def test_a_webp_that_is_cut_short_or_damaged_is_an_error():
    data = Path(lossless("a.webp")).read_bytes()
    for length in (14, 30, len(data) - 1):
        assert "truncated" in refused("diff", write("b.webp", data[:length]), "b.webp")
    assert "damaged" in refused("diff", write("b.webp", data[:20] + bytes(len(data) - 20)), "b.webp")


def test_a_canvas_past_the_limit_is_refused():
    data = Path(animation("a.webp", NOISE[::-1])).read_bytes()
    write("b.webp", data[:24] + struct.pack("<I", 16384)[:3] + data[27:])
    assert "16385 x 12; the limit" in refused("diff", "b.webp", "b.webp")


def test_animations_that_begin_alike_pass_only_with_equal_bytes():
    run("diff", animation("a.webp", NOISE[::-1]), "a.webp")
    assert "frames of an animation" in refused("diff", "a.webp", animation("b.webp", NOISE[:, ::-1]))
    still = Path(lossless("c.webp")).read_bytes()
    assert "frames of an animation" in refused("diff", "c.webp", write("d.webp", still * 2))


def test_a_texture_takes_the_first_frame_with_a_warning():
    first = rendered(scene(textures=[save("a.png", NOISE[..., :3]), "#808080"]))
    assert same(rendered(scene(textures=[animation("a.webp", NOISE[::-1]), "#808080"])), first)
    assert "first frame" in run("check", "room.json").stderr


@pytest.mark.parametrize("orientation, warns", [(1, False), (6, True)])
def test_exif_data_that_turns_a_webp_gets_a_warning(orientation, warns):
    exif = Image.Exif()
    exif[0x112] = orientation
    assert ("EXIF" in run("diff", lossless("a.webp", exif=exif), "a.webp").stderr) == warns


def test_a_folder_of_webp_goldens_is_compared_by_pixels_and_accepted_as_it_is():
    lossless("golden/same.webp", method=0)
    lossless("shots/same.webp", method=6)
    lossless("golden/changed.webp")
    save("shots/changed.webp", NOISE, quality=50)
    lossless("shots/new.webp")
    kept = Path("golden/same.webp").read_bytes()
    assert kept != Path("shots/same.webp").read_bytes()
    run("diff", "golden", "shots", "--out", "results", status=1)
    run("accept", "results", "--all")
    assert contents("golden") == {**contents("shots"), "same.webp": kept}


def test_a_picture_grid_may_be_a_webp():
    scene, _ = imported(lossless("level.webp", np.pad([[[255] * 3] * 2], [(1, 1), (1, 1), (0, 0)])))
    assert scene["map"] == [[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 1, 1]]
    assert "lossy" in refused("import", save("lossy.webp", NOISE), "-o", "other.json")


def test_frames_in_webp_have_the_pixels_of_png_and_are_resumed():
    run("path", scene(path=spin(2)), "-o", "png/%d.png")
    run("path", "room.json", "-o", "webp/%d.webp")
    assert same(pixels("webp/1.webp"), pixels("png/1.png"))
    ffmpeg = ["ffmpeg", "-v", "error", "-i", "webp/%d.webp", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    assert subprocess.check_output(ffmpeg) == pixels("png/0.png").tobytes() + pixels("png/1.png").tobytes()
    written = Path("webp/1.webp").stat().st_mtime_ns
    run("path", "room.json", "-o", "webp/%d.webp", "--resume")
    assert Path("webp/1.webp").stat().st_mtime_ns == written


def test_a_path_is_not_written_as_one_webp_unless_it_is_a_sheet():
    assert "no animated WebP" in refused("path", scene(path=spin(2)), "-o", "film.webp")
    run("path", "room.json", "-o", "sheet.webp", "--sheet", "2x1")


def test_a_frame_that_is_too_wide_for_webp_is_refused():
    run("render", scene(), "--size", "16383x1", "-o", "a.webp")
    assert "b.webp: the picture is 16384 x 1" in refused("render", "room.json", "--size", "16384x1", "-o", "b.webp")
    assert not Path("b.webp").exists()
