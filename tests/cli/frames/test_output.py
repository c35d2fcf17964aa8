"""What the name of an output means, and what other programs make of the file."""

import json
import os
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import GRIDCAST, contents, pixels, refused, rendered, run, same, save, scene, spin, write


@pytest.mark.parametrize("fps, poses, frames", [(120, 1, 1), (120, 12, 5), (50, 3, 3)])
def test_a_fast_gif_keeps_its_first_frame_and_its_length(fps, poses, frames):
    run("path", scene(path={"fps": fps, "poses": [{"turn": 9}] * poses}), "-o", "a.gif")
    assert Image.open("a.gif").n_frames == frames


def test_an_empty_video_replaces_nothing():
    write("bin/ffmpeg", "#!/bin/sh\ncat >/dev/null\n").chmod(0o755)
    write("a.gif", "GIF89a")
    env = {**os.environ, "PATH": f"bin:{os.environ['PATH']}"}
    assert "wrote nothing" in refused("path", scene(path=spin(2)), "-o", "a.gif", env=env)
    assert Path("a.gif").read_text() == "GIF89a"


@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
def test_a_video_is_tagged_with_its_colours(name):
    run("path", scene(path=spin(2)), "-o", name)
    (stream,) = json.loads(
        subprocess.check_output(["ffprobe", "-v", "error", "-show_streams", "-of", "json", name]))["streams"]
    tags = [stream[f"color_{key}"] for key in ("space", "primaries", "transfer", "range")]
    assert tags == ["bt709", "bt709", "iec61966-2-1", "tv"]


@pytest.mark.parametrize("ending, options", [
    ("mp4", []), ("gif", []), ("webm", []), ("webm", ["--quality", "lossless"]),
])
def test_a_video_has_the_same_bytes_in_each_run(ending, options):
    for name in "ab":
        run("path", scene(path=spin(2)), "-o", f"{name}.{ending}", *options)
    assert Path(f"a.{ending}").read_bytes() == Path(f"b.{ending}").read_bytes()


def test_a_stamped_bmp_has_its_true_size_in_its_header_and_resumes():
    run("path", scene(path=spin(2)), "-o", "f_%02d.bmp")
    data = Path("f_00.bmp").read_bytes()
    assert struct.unpack_from("<I", data, 2) == (len(data),)
    assert same(pixels("f_00.bmp"), rendered("room.json"))
    assert "kept 2" in run("path", "room.json", "-o", "f_%02d.bmp", "--resume").stderr


@pytest.mark.parametrize("typed", ["job%2Fmain", "job%%2Fmain", "100%"])
@pytest.mark.parametrize("name, file", [
    ("frames", "frames/frame_00001.png"), ("all.npy", "all.npy"), ("%d.png", "1.png"),
])
def test_a_percent_sign_in_a_folders_name_is_no_pattern(typed, name, file):
    run("path", scene(path=spin(2)), "-o", f"{typed}/{name}")
    assert Path(typed.replace("%%", "%"), file).exists()


def test_a_folder_that_exists_may_look_like_a_pattern():
    os.mkdir("a%20draft")
    run("path", scene(path=spin(2)), "-o", "a%20draft/%d.png", "--depth", "a%20draft/depth.npy")
    assert sorted(contents("a%20draft")) == ["0.png", "1.png", "depth.npy"]


@pytest.mark.parametrize("ending", [".avif", ".m4v", ".npz", ".MKV"])
def test_a_format_that_we_cannot_write_is_named(ending):
    assert ending.lower() in refused("path", scene(path=spin(2)), "-o", f"walk{ending}")
    assert os.listdir() == ["room.json"]
    run("path", "room.json", "-o", f"walk{ending}/")


def test_an_unknown_ending_becomes_a_folder_with_a_warning():
    assert ".flc" in run("path", scene(path=spin(2)), "-o", "walk.flc").stderr.split("rendered")[0]
    assert Path("walk.flc/frame_00001.png").exists()
    assert "warning" not in run("path", "room.json", "-o", "take.12").stderr


@pytest.mark.parametrize("command", ["render", "path", "fisheye", "map"])
@pytest.mark.linux_only("devices")
def test_dev_stdout_is_standard_output(command):
    scene(path=spin(2))
    by_name, by_dash = (run(command, "room.json", "-o", name, text=False).stdout for name in ("/dev/stdout", "-"))
    assert by_name.startswith(b"YUV4MPEG2" if command == "path" else b"\x89PNG")
    assert by_name == by_dash


def test_numbers_that_outgrow_their_digits_get_a_warning():
    scene(path=spin(100_001))
    assert "%06d" in run("path", "room.json", "-o", "f", "--frames", "99999:100000").stderr
    assert sorted(contents("f")) == ["frame_100000.png", "frame_99999.png"]
    assert "warning" not in run("path", "room.json", "-o", "g/%06d.png", "--frames", "99999:100000").stderr


def test_outputs_with_long_and_nearly_equal_names_do_not_mix():
    names = ["n" * 245 + f"{number}.npy" for number in range(2)]
    run("path", scene(path=spin(2)), "-o", names[0], "--depth", names[1])
    assert [np.load(name).shape for name in names] == [(2, 48, 64, 3), (2, 48, 64)]


@pytest.mark.parametrize("output", ["t.png", "new/../t.png", "link.png", "here/t.png", "hard.png", "new/../link.png"])
@pytest.mark.parametrize("words", [
    ["render", "t.json", "-o"], ["render", "t.json", "-o", "a.png", "--depth"], ["map", "t.json", "-o"],
    ["fisheye", "t.json", "-o"], ["path", "t.json", "-o", "f", "--manifest"], ["diff", "t.png", "t.png", "-o"],
    ["import", "t.png", "--force", "-o"],
])
def test_no_output_of_any_command_may_be_an_input(words, output):
    save("t.png", np.pad([[255]], 1))
    scene("t.json", textures=["t.png"] * 2, path=spin(2))
    os.symlink("t.png", "link.png")
    os.symlink(".", "here")
    os.link("t.png", "hard.png")
    before = Path("t.png").read_bytes()
    assert "also an input" in refused(*words, output)
    assert Path("t.png").read_bytes() == before


@pytest.mark.linux_only("streams")
def test_a_scene_on_standard_input_is_an_input_too():
    with open(scene(path=spin(2))) as file:
        assert "also an input" in refused("path", "-", "-o", "f", "--manifest", "room.json", stdin=file)


def test_a_manifest_does_not_outlive_its_frames():
    run("path", scene(path=spin(3)), "-o", "f", "--manifest", "m.jsonl")
    os.remove("f/frame_00001.png")
    os.mkdir("f/frame_00001.png")
    refused("path", "room.json", "-o", "f", "--manifest", "m.jsonl", "--fov", 50)
    assert not Path("m.jsonl").exists()


def test_ffmpeg_is_waited_for_though_the_parent_ignores_children():
    subprocess.run([shutil.which("env"), "--ignore-signal=CHLD", GRIDCAST, "path", scene(path=spin(2)), "-o", "a.mp4"],
                   check=True)


@pytest.mark.parametrize("width, height", [(1, 1), (2, 1), (1, 5), (5, 1), (1500, 1100)])
def test_the_smallest_and_the_least_compressible_frames_are_whole(width, height):
    side = 2 ** width.bit_length()  # No fewer texels than pixels.
    save("noise.png", np.random.default_rng(1).integers(0, 256, (side, side, 3)))
    scene(textures=["noise.png"] * 2, resolution=[width, height], side_shade=1,
          player={"x": 1.5, "y": 1.5, "heading": 180})
    for name in ("a.png", "a.bmp"):
        run("render", "room.json", "-o", name)
    assert same(pixels("a.png"), pixels("a.bmp"))
    run("diff", "a.png", "a.bmp")
