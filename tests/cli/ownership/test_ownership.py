"""Each row of the rule for which files gridcast may touch, for each command that writes."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from support import contents, pixels, refused, rendered, run, same, save, scene, spin, suite, write

ART = np.full((8, 8, 3), 99)
XPM = '/* XPM */\nstatic char *x[] = {"1 1 1 1", "a c #102030", "a"};\n'
CUB = "NO t.xpm\nSO t.xpm\nWE t.xpm\nEA t.xpm\nF 1,2,3\nC 4,5,6\n\n111\n1N1\n111\n"


@pytest.fixture
def project():
    suite("room", path=spin(3))
    run("render", "scenes/room.json", "-o", "shots/room.png", "--fov", 50)
    write("t.xpm", XPM)
    write("level.cub", CUB)


CHOSEN_NAMES = {
    "room.png": "render scenes/room.json",
    "room.fisheye.png": "fisheye scenes/room.json",
    "room.fit.png": "fit scenes/room.json golden/room.png",
    "frames/frame_00001.png": "path scenes/room.json -o frames",
    "d/room.png": "diff golden shots -o d",
    "out/level_textures/north.png": "import level.cub -o out/level.json --force",
    "gridcast-results/report.html": "test",
    "gridcast-results/summary.md": "test",
    "out/results.json": "diff golden shots --out out",
}


@pytest.mark.parametrize("file", CHOSEN_NAMES)
def test_a_name_that_gridcast_chooses_replaces_only_its_own_file(project, file):
    words = CHOSEN_NAMES[file].split()
    for _ in range(2):
        run(*words, status=(0, 1))
    save(file, ART, format="png")
    mine = Path(file).read_bytes()
    message = run(*words, status=2).stderr
    assert f"{file}: this file is not marked" in message
    assert "move or delete it" in message
    assert Path(file).read_bytes() == mine


def test_a_drawing_survives_the_render_of_the_level_that_it_became():
    drawing = np.zeros((8, 8, 3))
    drawing[1:7, 1:7] = 255
    run("import", save("level.png", drawing), "-o", "levels/level.json")
    assert "not marked" in refused("render", "levels/level.json")
    assert same(pixels("level.png"), drawing)


def test_a_mark_holds_for_one_name_and_one_purpose(project):
    run("render", "scenes/room.json")
    assert same(pixels("room.png"), rendered("scenes/room.json"))
    shutil.copy("room.png", "hall.png")
    assert "not marked" in refused("render", scene("hall.json"))
    assert "not marked" in refused("render", "../scenes/room.json", cwd="golden")


NAMED_OUTPUTS = {
    "picture": ("x.png", "render scenes/room.json -o"),
    "tga": ("x.tga", "map scenes/room.json -o"),
    "sheet": ("x.jpg", "path scenes/room.json --sheet 2x1 -o"),
    "difference": ("x.bmp", "diff golden/room.png golden/room.png -o"),
    "array": ("x.npy", "render scenes/room.json -o y.png --depth"),
    "stream": ("x.y4m", "path scenes/room.json -o"),
    "mp4": ("x.mp4", "path scenes/room.json -o"),
    "webm": ("x.webm", "path scenes/room.json -o"),
    "gif": ("x.gif", "path scenes/room.json -o"),
    "manifest": ("x.jsonl", "path scenes/room.json --manifest"),
    "junit": ("x.xml", "test --junit"),
    "junit of folders": ("x.xml", "diff golden golden --junit"),
    "junit of shards": ("x.xml", "merge gridcast-results -o merged --junit"),
    "scene": ("x", "import level.cub --force -o"),
}


@pytest.mark.parametrize("kind", NAMED_OUTPUTS)
def test_a_named_output_replaces_only_its_own_kind_or_an_empty_file(project, kind):
    file, command = NAMED_OUTPUTS[kind]
    words = [*command.split(), file]
    write(file, "")
    for _ in range(2):
        run(*words)
    others = [b"BMW notes\n", b"<svg/>"] + [Path("scenes/room.json").read_bytes(), b'{"x": 1.5}\n'] * (kind != "scene")
    for other in others:
        write(file, other)
        assert f"{file}: this file is not a" in refused(*words)
        assert Path(file).read_bytes() == other


def test_a_named_output_replaces_another_programs_file_of_its_kind(project):
    write("j.xml", '<?xml version="1.0"?>\n<!-- pytest -->\n<testsuite name="pytest"/>')
    run("test", "--junit", "j.xml")
    run("render", "scenes/room.json", "-o", save("mine.png", ART))
    assert "gridcast" in Path("j.xml").read_text()
    assert pixels("mine.png").shape == (48, 64, 3)


@pytest.mark.parametrize("words", [["-o", "f/frame_%05d.png"], ["-o", "f", "--resume"]])
def test_a_pattern_and_resume_name_their_frames(words):
    save("f/frame_00001.png", ART)
    run("path", scene(path=spin(3)), *words)
    assert pixels("f/frame_00001.png").shape == (48, 64, 3)
    write("f/frame_00002.png", "notes")
    before = contents("f")
    assert "not a picture" in refused("path", "room.json", *words, "--fov", 50)
    assert contents("f") == before


@pytest.mark.parametrize("out", [["f"], ["f/%d.tga"], ["f", "--depth", "f/depth%d.png"]])
def test_a_whole_path_removes_its_own_frames_past_the_end(out):
    run("path", scene(path=spin(4)), "-o", *out)
    expected = contents("f")
    run("path", scene(path=spin(7)), "-o", *out)
    message = run("path", scene(path=spin(4)), "-o", *out).stderr
    assert f"removed {3 if len(out) == 1 else 6} past the end" in message
    assert "warning" not in message
    assert contents("f") == expected


def test_frames_of_another_film_are_not_past_the_end():
    run("path", scene(path=spin(3)), "-o", "f/take2%03d.png")
    other = contents("f")
    run("path", "room.json", "-o", "f/take%03d.png")
    assert other.items() <= contents("f").items()


def test_other_files_past_the_end_stay_with_a_warning():
    run("path", scene(path=spin(5)), "-o", "f")
    save("f/frame_00003.png", ART)
    message = run("path", scene(path=spin(2), textures=["f/frame_00004.png"] * 2), "-o", "f").stderr
    assert "2 files left over" in message
    assert sorted(contents("f")) == [f"frame_0000{number}.png" for number in (0, 1, 3, 4)]


@pytest.mark.parametrize("part", [["--frames", "0:1"], ["--shard", "1/2"], ["--poses", "poses.jsonl"]])
def test_a_part_of_a_path_removes_no_frame(part):
    run("path", scene(path=spin(6)), "-o", "f")
    write("poses.jsonl", '{"frame": 0}\n{"frame": 2}\n')
    assert "left over" in run("path", scene(path=spin(4)), "-o", "f", *part).stderr
    assert len(os.listdir("f")) == 6
