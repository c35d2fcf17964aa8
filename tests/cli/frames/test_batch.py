import json
import os
import pty
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import (
    GRIDCAST,
    ROOT,
    SANITIZED,
    contents,
    linux_only,
    pixels,
    refused,
    rendered,
    run,
    same,
    save,
    scene,
    spin,
    write,
)


def lines_of(file):
    return [json.loads(line) for line in Path(file).read_text().splitlines()]


def decoded(source, width, height, **options):
    command = ["ffmpeg", "-v", "error", "-i", source, "-fps_mode", "passthrough", "-f", "rawvideo",
               "-pix_fmt", "rgb24", "-"]
    raw = subprocess.run(command, capture_output=True, check=True, **options).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, height, width, 3).astype(int)


def test_folder_pattern_stack_and_single_frames_agree():
    scene(path=spin(5))
    assert run("path", "room.json", "-o", "f").stderr.count("\n") == 1
    run("path", "room.json", "-o", "100%%/shot_%03d.bmp", "--frames", "1:3")
    run("path", "room.json", "-o", "all.npy", "--threads", 3)
    stack = np.load("all.npy", mmap_mode="r")
    assert stack.shape == (5, 48, 64, 3)
    assert len(os.listdir("f")) == 5
    assert sorted(os.listdir("100%")) == ["shot_001.bmp", "shot_002.bmp", "shot_003.bmp"]
    assert same(pixels("100%/shot_002.bmp"), stack[2])
    assert not same(stack[1], stack[2])
    for n in range(5):
        assert same(pixels(f"f/frame_{n:05}.png"), stack[n])
        assert same(rendered("room.json", "--frame", n), stack[n])


@pytest.mark.parametrize("options", [
    ["-o", "a.png"], ["-o", "%s%n.png"], ["-o", "%d_%d.png"], ["-o", "%999999999d.png"], ["-o", "a.mkv"],
    ["-o", "f", "--frames", "2:5"], ["-o", "f", "--frames", "3:1"], ["-o", "f", "--shard", "0/2"],
    ["-o", "a.npy", "--shard", "1/2"], ["-o", "f", "--shard", "1/2", "--manifest", "m.jsonl"],
    ["-o", "f", "--manifest", "./f/frame_00001.png"], ["-o", "a.npy", "--depth", "k/%d.npy", "--ids", "k/3.npy"],
    ["-o", "a.y4m", "--resume"], ["-o", "a.npy", "--depth", "./a.npy"],
])
def test_bad_outputs_are_refused_before_any_is_written(options):
    refused("path", scene(path=spin(5)), *options)
    assert os.listdir() == ["room.json"]


@pytest.mark.parametrize("path, words", [
    ({"fps": 10, "keyframes": [{"time": 0, "y": 2.5}, {"time": 2, "x": 3.5}]},
     ["frame 15", "time 1.5", "wall", "(3, 2)"]),
    ({"poses": [{}, {"x": -1}]}, ["frame 1", "off the map", "(-1, 1)"]),
    ({"route": {"via": [[1.5, 1.5], [0.5, 0.5]]}}, ["/via/1", "wall"]),
    ({"route": {"via": [[1.5, 1.5], [1.5, 4.5]]}}, ["/via/1", "(1.5, 4.5)", "unreachable"]),
])
def test_a_path_through_a_wall_is_refused_before_rendering(path, words):
    message = refused("path", scene(map=["#####", "#...#", "#..##", "#####", "#...#"], path=path), "-o", "f")
    assert all(word in message for word in words), message
    assert not Path("f").exists(), message


@pytest.mark.parametrize("name, size, error", [
    ("a.y4m", (65, 49), 0.6), ("-a b;.mp4", (66, 50), 8), ("a.gif", (65, 49), 3),
    linux_only("names", "a:b.webm", (66, 50), 8),
])
def test_videos_decode_to_the_frames(name, size, error):
    scene(path={**spin(2), "fps": 10}, resolution=[65, 49])
    run("path", "room.json", "-o", "all.npy")
    run("path", "room.json", f"--output={name}")
    frames = decoded(f"file:{name}", *size)
    assert len(frames) == 11
    assert abs(frames[:, :49, :65] - np.load("all.npy")).mean() < error
    assert sorted(os.listdir()) == sorted([name, "all.npy", "room.json"])


def test_standard_output_gets_y4m():
    stream = run("path", scene(path={**spin(2), "fps": 29.97}), "-o", "-", text=False).stdout
    assert stream.startswith(b"YUV4MPEG2 W64 H48 F2997:100 ")
    assert abs(decoded("-", 64, 48, input=stream)[0] - rendered("room.json")).max() <= 2


@pytest.mark.linux_only("programs")
def test_a_missing_or_failing_ffmpeg_is_named_and_leaves_the_old_video():
    scene(path=spin(50))
    write("a.mp4", "    ftypisom")
    env = {**os.environ, "PATH": str(Path("bin").resolve())}
    assert "need ffmpeg" in refused("path", "room.json", "-o", "a.mp4", env=env)
    write("bin/ffmpeg", "#!/bin/sh\necho no such encoder >&2; exit 3").chmod(0o755)
    assert "status 3: no such encoder" in refused("path", "room.json", "-o", "a.mp4", env=env)
    assert Path("a.mp4").read_text() == "    ftypisom"
    assert sorted(os.listdir()) == ["a.mp4", "bin", "room.json"]


def test_a_manifest_replays_to_the_same_files():
    source = ROOT / "scenes/paths/keyframes.json"
    run("path", source, "-o", "data/f", "--manifest", "data/m.jsonl")
    lines = lines_of("data/m.jsonl")
    assert (lines[3]["frame"], lines[3]["time"], lines[3]["file"]) == (3, 0.3, "f/frame_00003.png")
    run("path", source, "-o", "again", "--poses", "data/m.jsonl")
    assert contents("again") == contents("data/f")
    run("path", source, "-o", "some", "--poses", "-", input="\n".join(json.dumps(lines[n]) for n in (7, 2)))
    assert contents("some") == {name: contents("again")[name] for name in ("frame_00002.png", "frame_00007.png")}


def test_a_bad_pose_names_its_line():
    poses = write("poses.jsonl", '{}\n\n{"heading": "east"}')
    assert "poses.jsonl: line 3 /heading" in refused("path", scene(), "-o", "f", "--poses", poses)


@pytest.mark.parametrize("options", [[], ["--fisheye", "cosine", "--set", "wall_scale=70"], ["--set", "supersample=3"]])
def test_depth_and_intrinsics_put_pixels_back_on_their_surfaces(options):
    scene(path={"fps": 1, "keyframes": [{"time": 0, "pitch": 12, "z": 0.3},
                                        {"time": 6, "turn": 300, "x": 2.4, "fov": 100, "pitch": -9}]})
    run("path", "room.json", "-o", "f", "--depth", "d/%d.npy", "--labels", "labels.npy",
        "--manifest", "m.jsonl", *options)
    rows, columns = np.mgrid[0:48, 0:64] + 0.5
    assert len(lines_of("m.jsonl")) == 7
    assert set(np.unique(np.load("labels.npy"))) == {1, 2, 3}  # Floors, ceilings and walls.
    for line, labels in zip(lines_of("m.jsonl"), np.load("labels.npy"), strict=True):
        camera, depth, heading = line["intrinsics"], np.load(f"d/{line['frame']}.npy"), np.radians(line["heading"])
        right = depth * (columns - camera["cx"]) / camera["fx"]
        x = line["x"] + depth * np.cos(heading) - right * np.sin(heading)
        y = line["y"] + depth * np.sin(heading) + right * np.cos(heading)
        z = line["z"] - depth * (rows - camera["cy"]) / camera["fy"]
        assert np.minimum(abs(x - x.round()), abs(y - y.round()))[labels == 3].max() < 1e-6
        assert np.allclose(z[labels == 1], 0, atol=1e-6)
        assert np.allclose(z[labels == 2], 1, atol=1e-6)


def test_no_intrinsics_without_a_pinhole():
    run("path", scene(path=spin(2)), "-o", "f", "--manifest", "m.jsonl", "--projection", "angular")
    assert lines_of("m.jsonl")[0]["intrinsics"] is None


def test_shards_under_gnu_parallel_make_the_frames_of_one_run():
    run("path", scene(path=spin(23)), "-o", "whole")
    command = [GRIDCAST, "path", "room.json", "-o", "parts", "--resume", "--shard", "{}/4",
               "--manifest", "m{shard}.jsonl"]
    subprocess.run(["parallel", "--will-cite", "-q", "-j4", *command, ":::", "1", "2", "3", "4"], check=True)
    assert contents("parts") == contents("whole")
    assert [line["frame"] for line in lines_of("m2.jsonl")] == [1, 5, 9, 13, 17, 21]


def test_resume_renders_only_what_is_missing_or_damaged():
    words = "path", scene(path=spin(8)), "-o", "f", "--depth", "f/%d.npy", "--resume"
    run(*words)
    whole = contents("f")
    os.remove("f/frame_00001.png")
    os.remove("f/2.npy")
    write("f/frame_00003.png", whole["frame_00003.png"][:-1])
    shutil.copy("f/frame_00000.png", "f/frame_00004.png")
    shutil.copy("f/0.npy", "f/5.npy")
    assert "rendered 5 frames" in run(*words).stderr
    assert contents("f") == whole


@pytest.mark.parametrize("out", ["f", "f/%d.jpg"])
@pytest.mark.parametrize("change", [
    "texture", "map", ["--fov", 50], ["--fisheye", "none"], ["--png", "small"], ["--set", "fog.end=5"],
])
def test_resume_keeps_nothing_from_another_scene(out, change):
    scene(path=spin(3), textures=[save("t.png", np.zeros((2, 2, 3)))] * 2, map=str(write("map.txt", "###\n#..2")))
    run("path", "room.json", "-o", out)
    assert "kept 3" in run("path", "room.json", "-o", out, "--resume").stderr
    if change == "texture":
        save("t.png", np.ones((2, 2, 3)))
    if change == "map":
        write("map.txt", "###\n#...2")
    options = change if isinstance(change, list) else []
    assert "kept 0" in run("path", "room.json", "-o", out, "--resume", *options).stderr


def peak_kilobytes(*words):
    done = subprocess.run(["time", "-f", "%M", GRIDCAST, *map(str, words)], capture_output=True, text=True, check=True)
    return int(done.stderr.split()[-1])


measures_memory = pytest.mark.skipif(SANITIZED, reason="the sanitizers hold on to freed memory")


@measures_memory
def test_memory_does_not_grow_with_frames():
    few, many = (peak_kilobytes("path", scene(path=spin(n)), "-o", "all.npy", "--manifest", "m.jsonl")
                 for n in (1000, 10000))
    assert many < few + 1500  # The extra frames are 83,000 KB.


@measures_memory
def test_memory_does_not_grow_with_supersampling():
    low, high = (peak_kilobytes("render", scene(resolution=[256, 256], supersample=n)) for n in (2, 32))
    assert high < low + 10_000  # The extra samples are 260,000 KB.


def test_a_terminal_gets_a_progress_bar():
    screen, terminal = pty.openpty()
    subprocess.run([GRIDCAST, "path", scene(path=spin(4)), "-o", "f"], stderr=terminal, check=True,
                   env={**os.environ, "TERM": "xterm"})
    shown = os.read(screen, 10000)
    assert b"1/4" in shown
    assert b"frames/s" in shown
    assert b"left" in shown


def test_a_fast_gif_keeps_its_length():
    run("path", scene(path={**spin(2), "fps": 100}), "-o", "a.gif")
    assert len(decoded("a.gif", 64, 48)) in (50, 51)
