import json
from pathlib import Path

import numpy as np
import pytest
from support import refused, rendered, run, save, write

GRID = [[1, 1, 1, 1], [2, 0, 0, 12], [1, 1, 1, 1]]


def imported(file):
    run("import", file, "-o", "out.json")
    run("check", "out.json")
    return json.loads(Path("out.json").read_text())


@pytest.mark.parametrize("text", [
    "1,1,1,1\n2,0,0,12\n1,1,1,1", "\ufeffsep=;\r\n1;1;1;1\r\n2;;;12\r\n1;1;1;1\r\n\r\n",
    '"1","1","1","1"\n"2","0","0","12"\n"1","1","1","1"\n', "1\t1\t1\t1\n2\t\t0\t12\n1\t1\t1\t1\n",
    " 1  1  1  1\n 2  0  0 12\n 1  1  1  1\n", "1,\t1,\t1,\t1,\n2,\t0,\t0,\t12,\n1,\t1,\t1,\t1,\n",
    "1.0e+00 1.0 1.0 1.0\n2.0 0.0 0.000e+00 1.2e+01\n1 1 1 1", "0,0,0,0\n1,-1,-1,11\n0,0,0,0\n",
    "#define W 4\nint map[3][W] = /* walls */\n{\n  {1,1,1,1}, // x=0\n  {2,0,\n   0,12},\n  {1,1,1,1},\n};\n",
    "const map = [\n 1,1,1,1,\n 2,0,0,12,\n 1,1,1,1\n];", "# level\nMAP = ((1, 1, 1, 1), (2, 0, 0, 12), (1, 1, 1, 1))",
])
def test_a_grid_is_read_in_any_notation(text):
    scene = imported(write("level.txt", text))
    assert scene["map"] == GRID
    assert scene["player"] == {"x": 1.5, "y": 1.5, "heading": 0}


@pytest.mark.parametrize("text, words", [
    ("a,b\n1,0", 'line 1, column 1: found "a"'), ("1,0\n1,0.5", "line 2, column 3"), ("[[1,0],[1", "ends before"),
    ("1,0]", "closes nothing"), ("#REF!,1\n1,0", 'found "#REF!"'), ("1,1\n1,=0", 'found "=0"'), ("", "no numbers"),
    ("1,1", "every cell is a wall"), ("0," * 5000, "limit of 4096"), ("111\n101\n111", "one character a cell"),
])
def test_a_bad_grid_is_refused_with_its_place(text, words):
    assert words in refused("import", write("level.csv", text), "-o", "out.json")


@pytest.mark.parametrize("wall, floor", [
    ([0, 0, 0, 255], [255] * 4), ([255] * 4, [0, 0, 0, 255]), ([9, 9, 9, 255], [1, 2, 3, 0]),
])
def test_a_picture_gives_walls_of_its_colours(wall, floor):
    scene = imported(save("level.png", [[wall] * 5, [wall, floor, floor, floor, [200, 30, 40, 255]], [wall] * 5]))
    assert (np.array(scene["map"]) == 0).tolist() == [[False] * 5, [False, True, True, True, False], [False] * 5]
    assert rendered("out.json")[240, 320].tolist() == [200, 30, 40]


def test_flipped_tiles_in_a_csv_file_from_tiled_are_still_walls():
    rows = "0,0,0,{}\n0,-1,-1,{}\n0,0,0,{}\n"
    run("import", write("plain.csv", rows.format(0, 1, 2)), "-o", "plain.json")
    done = run("import", write("flipped.csv", rows.format(-2**31, 1 + 0xa0000000 - 2**32, 2 + 0x40000000)),
               "-o", "flipped.json")
    assert "flips" in done.stderr
    assert Path("flipped.json").read_text() == Path("plain.json").read_text()
