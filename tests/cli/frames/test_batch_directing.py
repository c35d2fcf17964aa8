"""Streams, sheets, bare manifests and the quality of videos."""

import json
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from support import (
    GRIDCAST,
    ON_WINDOWS,
    contents,
    manifest,
    pixels,
    refused,
    rendered,
    run,
    same,
    scene,
    spin,
    status_after,
    write,
)

POSES = [{"x": 1.5, "y": 1.5, "data": {"reward": 1}}, {"heading": 80, "fov": 90},
         {"turn": 30, "frame": 7, "data": ["<b>", None]}]
LINES = "".join(json.dumps(pose) + "\n" for pose in POSES)


def streaming(*options):
    return subprocess.Popen([GRIDCAST, "path", scene(), "--poses", "-", "--stream", *options], stdin=subprocess.PIPE,
                            stdout=subprocess.PIPE, bufsize=0)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def decoded(video):
    raw = subprocess.run(["ffmpeg", "-v", "error", "-i", video, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"],
                         capture_output=True, check=True).stdout
    return np.frombuffer(raw, np.uint8)


def test_data_is_copied_to_the_manifest_and_replays():
    lines = manifest(scene(path={"poses": POSES}))
    assert [line.get("data", "none") for line in lines] == [{"reward": 1}, "none", ["<b>", None]]
    assert manifest(scene(), "--poses", write("again.jsonl", "\n".join(map(json.dumps, lines)))) == lines


def test_a_stream_answers_each_line_before_the_next():
    with streaming("-o", "frames", "--manifest", "-") as process:
        for line in LINES.splitlines(keepends=True):
            process.stdin.write(line.encode())
            assert pixels(json.loads(process.stdout.readline())["file"]).shape == (48, 64, 3)
    assert process.returncode == 0
    run("path", scene(), "--poses", "-", "-o", "whole", input=LINES)
    assert contents("frames") == contents("whole")


def test_single_files_grow_as_the_stream_goes_on():
    run("path", scene(), "--poses", "-", "-o", "whole.y4m", input=LINES)
    with streaming("-o", "live.y4m", "--manifest", "live.jsonl") as process:
        process.stdin.write(LINES.encode())
        wait_for(lambda: Path("live.jsonl").exists() and Path("live.jsonl").read_text().count("\n") == 3)
        assert Path("live.y4m").read_bytes() == Path("whole.y4m").read_bytes()
        process.send_signal(signal.SIGINT)
    assert process.returncode == status_after(signal.SIGINT)


@pytest.mark.parametrize("bad, words", [
    ('{"x": 0.5}', "inside the wall"), ('{"frame": 7}', "above 7"), ("oops", "JSON Lines"),
])
def test_a_bad_line_ends_a_stream_and_keeps_its_frames(bad, words):
    message = refused("path", scene(), "--poses", "-", "--stream", "-o", "a.mp4", input=LINES + bad + "\n")
    assert "line 4" in message
    assert words in message
    assert len(decoded("a.mp4")) == 3 * 64 * 48 * 3


def test_a_bad_first_line_leaves_the_old_video():
    run("path", scene(path=spin(2)), "-o", "old.y4m")
    before = Path("old.y4m").read_bytes()
    message = refused("path", scene(), "--poses", "-", "--stream", "-o", "old.y4m", input='{"x": 0.5}\n')
    assert "inside the wall" in message
    assert Path("old.y4m").read_bytes() == before


@pytest.mark.parametrize("ending, closes", [("mp4", False), ("mp4", True), ("gif", False), ("y4m", False)])
def test_a_signal_ends_a_stream_and_keeps_its_frames(ending, closes):
    command = [GRIDCAST, "path", scene(), "--poses", "-", "--stream", "-o", f"a.{ending}", "--manifest", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True) as process:
        process.stdin.write(LINES)
        process.stdin.flush()
        assert [json.loads(process.stdout.readline())["frame"] for _ in range(3)] == [0, 1, 7]
        stop = signal.SIGINT if ON_WINDOWS else signal.SIGTERM
        process.send_signal(stop)
        if closes:  # As when Ctrl-C also ends the program that makes the poses.
            process.stdin.close()
        assert process.wait(60) == status_after(stop)
        assert "cannot" not in process.stderr.read()
    assert len(decoded(f"a.{ending}")) >= 3 * 64 * 48 * 3


def test_a_sheet_has_evenly_spaced_frames():
    level = scene(path=spin(23))
    run("path", level, "-o", "all.npy")
    frames = np.load("all.npy")
    for options, numbers in [(["4x3"], range(0, 23, 2)), (["3x1", "--frames", "4:8"], [4, 6, 8]), (["1x1"], [0]),
                             (["5x5"], range(23))]:
        listed = manifest(level, "-o", "sheet.png", "--sheet", *options)
        columns, rows = map(int, options[0].split("x"))
        tiles = pixels("sheet.png").reshape(rows, 48, columns, 64, 3).swapaxes(1, 2).reshape(-1, 48, 64, 3)
        assert [line["frame"] for line in listed] == list(numbers)
        assert same(tiles[:len(numbers)], frames[list(numbers)])
        assert not tiles[len(numbers):].any()


def test_a_manifest_alone_renders_nothing():
    done = run("path", scene(path=spin(5), resolution=[16384, 16384]), "--manifest", "m.jsonl")
    assert sorted(contents(".")) == ["m.jsonl", "room.json"]
    assert "listed 5 frames" in done.stderr
    assert [json.loads(line)["file"] for line in Path("m.jsonl").read_text().splitlines()] == [None] * 5


def test_render_writes_an_array():
    run("render", scene(), "-o", "a.npy")
    assert same(np.load("a.npy"), rendered(scene()))
    assert np.load("a.npy").dtype == np.uint8


def test_quiet_keeps_only_warnings():
    assert run("path", scene(path=spin(3)), "-o", "frames", "--quiet").stderr == ""
    assert "left over" in run("path", scene(path=spin(2)), "-o", "frames", "--frames", "0:0", "--quiet").stderr


@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
def test_a_lossless_video_has_the_very_pixels(name):
    level = scene(path=spin(4), floor=2, resolution=[65, 47])
    run("path", level, "-o", "all.npy")
    run("path", level, "-o", name, "--quality", "lossless")
    assert same(decoded(name), np.load("all.npy").ravel())


@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
def test_a_higher_quality_gives_a_larger_video(name):
    level = scene(path=spin(4), floor=2, resolution=[65, 47])
    sizes = []
    for quality in "low", "normal", "high":
        run("path", level, "-o", name, "--quality", quality)
        sizes.append(Path(name).stat().st_size)
    assert sizes[0] < sizes[1] < sizes[2]


def mapped(*options):
    run("map", scene(path=spin(3)), "-o", "map.png", *options)
    return pixels("map.png")


def test_the_coordinates_of_a_map_go_into_a_margin():
    picture = mapped("--coordinates")
    assert same(picture[32:, 32:], mapped())
    assert [(picture[:26, 32 + 64 * n:][:, 20:44] == 255).any() for n in range(5)] == [True] * 5


def test_a_map_without_rays_does_not_depend_on_the_fov():
    wide = mapped("--no-rays", "--fov", 120)
    assert same(mapped("--no-rays", "--fov", 30), wide)
    assert not same(wide, mapped())


def test_times_are_marked_on_a_map_and_need_a_path():
    assert mapped("--times")[96, 160].tolist() == [255, 220, 60]
    assert mapped()[96, 160].tolist() != [255, 220, 60]
    assert "--times" in refused("map", scene(), "-o", "map.png", "--times")


@pytest.mark.parametrize("options, shape", [([], (80, 100)), (["--coordinates"], (86, 100))])
def test_a_map_fits_into_its_size_with_square_cells(options, shape):
    assert mapped("--map-size", "100x500", *options).shape[:2] == shape


def test_the_fisheye_diagram_goes_under_the_frames():
    run("fisheye", scene(), "-o", "plain.png")
    run("fisheye", scene(), "-o", "more.png", "--diagram", "--fov", 66)
    plain, more = pixels("plain.png"), pixels("more.png")
    assert same(more[:len(plain)], plain)
    rows, columns = np.nonzero((more[len(plain):] == (255, 110, 90)).all(axis=2))
    eye, wall, edge = rows.max() + 5, rows[columns == (columns.min() + columns.max()) // 2].min(), rows.min()
    assert (eye - edge) / (eye - wall) == pytest.approx(1 / np.cos(np.radians(33)), abs=0.03)


@pytest.mark.parametrize("options, words", [
    ([], "--output is required"), (["--depth", "d.npy", "--manifest", "m.jsonl"], "--output is required"),
    (["--manifest", "room.json"], "also an input"), (["-o", "f", "--stream"], "needs --poses"),
    (["-o", "a.npy", "--stream", "--poses", "-"], "cannot write"),
    (["-o", "f", "--stream", "--poses", "-"], "no poses"),
    (["-o", "f", "--stream", "--poses", "-", "--resume"], "does not go with"),
    (["-o", "s.png", "--sheet", "4"], "COLUMNSxROWS"), (["-o", "s.mp4", "--sheet", "2x2"], "unknown image format"),
    (["-o", "s.png", "--sheet", "300x1"], "limit"),
    (["-o", "s.png", "--sheet", "2x2", "--ids", "i.npy"], "one picture"),
    (["-o", "a.gif", "--quality", "high"], ".mp4 or .webm"), (["-o", "a.mp4", "--quality", "best"], "lossless"),
    (["-o", "f%d.npy"], "leave out the number"),
])
def test_odd_options_write_nothing(options, words):
    assert words in refused("path", scene(path=spin(3)), *options, input="")
    assert list(contents(".")) == ["room.json"]
