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
    # As spreadsheets and pandas save it.
    "1,0;1,0;1,0;1,0\n2,0;0,0;;12,0\n1,00;1;1;1\n", "1,0\t1,0\t1,0\t1,0\n2,0\t0,0\t\t12,0\n1\t1\t1\t1\n",
    '"1,0","1,0","1,0","1,0"\n"2,0","","0,0","12,0"\n1,1,1,1\n', "TRUE,TRUE,1,1\n2,FALSE,_,12\n1,1,1,1",
    ",0,1,2,3\n0,1,1,1,1\n1,2,,,12.0\n2,1,1,1,1\n", '"","1","2","3","4"\n"1",1,1,1,1\n"2",2,0,0,12\n"3",1,1,1,1\n',
    ",,,,,,\n,1,1,1,1,,\n,2,,,12,,\n,1,1,1,1,,\n,,,,,,\n,,,,,,\n", "1,1,1,1\r2,0,0,12\r1,1,1,1\r",
    "1,1,1,1;\n2,0,0,12;\n1,1,1,1;\n", "# made by savetxt\n1 1 1 1\n2 0 0 12  # a door\n1 1 1 1\n",
    # As it is copied out of a program or a page.
    "import pygame as pg\n\n_ = False\nRES = (800, 600)\nmini_map = [\n [1, 1, 1, 1],\n [2, _, False, 12],#x\n"
    " [1, 1, 1, True],\n]\n\nclass Map:\n    def __init__(self, game): print('#', game[0])\n",
    "int mapX=4, mapY=3;\nint map[]=   //the map\n{\n 1,1,1,1,\n 2,0,0,12,\n 1,1,1,1,\n};\nvoid draw() { f(1, 2); }",
    "int map[3][4] {1,1,1,1,\n 2,0,0,12,\n 1,1,1,1};", "A = [1 1 1 1; 2 0 0 12; 1 1 1 1];",
    "m = np.array([\n 1,1,1,1,\n 2,0,0,12,\n 1,1,1,1], dtype=np.uint8).reshape(3, 4)",
    "let data = {\n screen: {width: 640}, size: [4, 3],\n map: [[1,1,1,1],[2,0,null,12],[1,1,1,1]],\n}",
    "int[][] m = new int[][] {new int[] {1,1,1,1}, new int[] {2,0,0,12}, new int[] {1,1,1,1}};",
    "const M: [[u8; 4]; 3] = [[1,1,1,1],[2,0,0,12],[1,1,1,1]];", "var m = [3][4]int{{1,1,1,1},{2,0,0,12},{1,1,1,1}}",
    "std::array<std::array<int, 4>, 3> m{{{1,1,1,1},{2,0,0,12},{1,1,1,1}}};",
    "```lua\nlocal m = { -- it's 4 wide\n\u00a0 {1,1,1,1},\n\u00a0 {2,nil,0,12},\n\u00a0 {1,1,1,1}}\n```",
    "m = [[1,1,1,1], # (top)\n[2,0,0,12],[1,1,1,1]]\nat = (W // 2, H // 2)\nfor (i = 9; i > 0; i--) f(#m);",
    "int m[3][4] = {1,1,1,1,2,0,\n0,12,1,1,1,1};", "int m[3][4] = {1,1,1,1, 2,0,0,12, 1,1,1,1};",
    "m := [][]int{[]int{1,1,1,1}, []int{2,0,0,12}, []int{1,1,1,1}}", ",4,5,6,7\n5,1,1,1,1\n6,2,0,0,12\n7,1,1,1,1\n",
    "{1,1,1,1},\n{2,0,0,12},\n{1,1,1,1},", "[[ 1.  1.  1.  1.]\n [ 2.  0.  0. 12.]\n [ 1.  1.  1.  1.]]",
])
def test_a_grid_is_read_in_any_notation(text):
    scene = imported(write("level.txt", text))
    assert scene["map"] == GRID
    assert scene["player"] == {"x": 1.5, "y": 1.5, "heading": 0}


@pytest.mark.parametrize("text, words", [
    ("a,b\n1,0", 'line 1, column 1: found "a"'), ("1,0\n1,0.5", "line 2, column 3"), ("[[1,0],[1", "ends before"),
    ("1,0]", "closes nothing"), ("#REF!,1\n1,0", 'found "#REF!"'), ("1,1\n1,=0", 'found "=0"'), ("", "no numbers"),
    ("1,1", "every cell is a wall"), ("0," * 5000, "limit of 4096"), ("111\n101\n111", "one character a cell"),
    ("{{1,1,1},{},{1,0,1}}", 'found "{"'), ("[[1; 3],[1,0,1]]", "write out its cells"), ("###,1\n1,0", '"###"'),
    ("[[1,1,1],[1]+[0]+[1]]", 'found "+"'),
    ("m = [[1,1,1],[1,P,1],[1,1,1]]\nt = [[0,1,0,1],[1,0,1,0],[0,1,0,1]]", "may be the map"),
    ("V1,V2\n1,0", "without headings"), ("0,1,2\n1,1,1\n1,0,1\n", "first row counts"),
    ("0,1,1\n1,1,0\n2,1,1\n", "first column counts"), ("NaN,1\n1,0", '"NaN"; expected a whole number\n'),
    ("1,0 1,0\n0,0 1,0", '"0 1"'),
    ("1,#,1\n1,0,1", 'found "#"'), ("1,1,#\n1,0,1", 'found "#"'), ("int m[] = {1,1,1, 1,0,1, 1,1,1};", "on one line"),
    ("m = [1,1,1,1,\n0,1,1,1,\n1]", "4 numbers in its first line and 1 in its line 3"),
    ("m = [[1] * 3,\n[1,0,1]]", 'found "*"'), ("[[1,1,1],\n[1,P,1]]", 'line 2, column 4: found "P"'),
    ("[[1,1,1],[1,,1]]", 'found ","'), ("[[1,1,1],[1,f(0),1]]", 'found "("'), ("[[1,1,1], 0, [1,0,1]]", "outside"),
    ('m = [\n"111",\n"101",\n"111"]', "one character a cell"), ("[" * 100, "limit of 64"),
    ("a = [[1,1,1],[1,0,1],[1,1,1]]\nb = [[2,2,2],[2,0,2],[2,2,2]]", "line 2, column 5: this array may be the map"),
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


def test_only_what_was_left_out_or_guessed_gets_a_warning():
    def notes(text):
        return run("import", write("level.csv", text), "-o", "out.json", "--force").stderr
    assert "number the others" in notes(",0,1\n0,1,1\n1,1,0\n")
    assert "empty rows and columns" in notes("1,0,,\n1,1,,\n")
    assert "first column counts 1, 2, 3" in notes('"1",1,1\n"2",1,0\n"3",1,1\n')
    assert "array, at line 2, column 5" in notes('m = ["###", "#.#", "###"]\nd = [(0, 1), (1, 0)]')
    assert "warning" not in notes("size = (8, 8)\nint m[2][2] = [[1, 1], [1, 0]]")
    assert "warning" not in notes("1,2,4,\n2,0,1,\n1,1,1,\n")
    assert "warning" not in notes("1,1,1\n1,0,\n1,1,1\n")


def test_a_long_row_of_hashes_is_one_comment():
    assert imported(write("level.csv", "#" * 2_000_000 + ",\n1,0\n"))["map"] == [[1, 0]]


def test_a_source_file_is_told_why_it_holds_no_grid():
    assert 'found "P"' in refused("import", write("map.py", "m = [[1, 1], [0, P]]"), "-o", "out.json")
