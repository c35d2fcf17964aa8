from pathlib import Path

import numpy as np
import pytest
from support import contents, imported, pixels, public, refused, rendered, run, save, write


def xpm(name, color):
    write(name, '/* XPM */\nstatic char *t[] = {\n/* "w h" */\n"2 1 2 2",\n'
                f'"   s left c {color}",\n".. c gray50",\n"  .."}};\n')


CUB = "C 1, 2,3\n\n  EA  ./t/e.xpm \nNO t/n.xpm\nF 255,0,7\nSO t/s.xpm\nWE t/w.png\n\n 111\n11W1\n 111\n\n"


def cub(text=CUB):
    xpm("maps/t/n.xpm", "#F00")
    xpm("t/n.xpm", "black")
    xpm("t/e.xpm", "#0000ffff0000")
    xpm("t/s.xpm", "Dark Slate Grey")
    save("t/w.png", [[[9, 9, 9], [127, 127, 127]]])
    return write("maps/level.cub", text)


@pytest.mark.parametrize("text", [CUB, "\ufeff" + CUB.replace("\n", "\r\n")])
def test_a_level_keeps_its_map_colours_start_and_faces(text):
    scene, _ = imported(cub(text))
    assert (scene["map"], scene["floor"], scene["ceiling"]) == ([" ###", "##.#", " ###"], "#ff0007", "#010203")
    assert scene["player"] == {"x": 2.5, "y": 1.5, "heading": 180}
    # Looking south shows north faces.
    for heading, color in [(90, [255, 0, 0]), (180, [0, 255, 0]), (270, [47, 79, 79]), (0, [9, 9, 9])]:
        picture = rendered("out/scene.json", "--size", "2x1", "--pose", f"2.5,1.5,{heading}")
        assert picture.tolist() == [[color, [127] * 3]]


@pytest.mark.parametrize("old, new, words", [
    ("F 255", "F 256", "line 5"), ("W1", "01", "start"), ("W1", "WN", "second start"),
    ("NO t/n", "NO t/gone", "line 4"), ("11W", "1\tW", "tab"), ("F ", "C ", "second C"),
])
def test_a_bad_level_is_refused_with_its_cause(old, new, words):
    assert words in refused("import", cub(CUB.replace(old, new)), "-o", "out/scene.json")
    assert not Path("out").exists()


def test_a_line_that_the_level_lacks_gets_a_stand_in_and_a_warning():
    scene, notes = imported(cub(CUB.replace("C 1, 2,3", "").replace("NO t/n.xpm", "")))
    assert "ceiling" not in scene
    assert scene["textures"]["north"]["text"] == "NO"
    assert "there is no C line" in notes
    assert "there is no NO line" in notes
    assert notes.count("warning") == 2


def test_nothing_is_overwritten_without_force():
    write("out/scene_textures/south.png", "mine")
    assert "--force" in refused("import", cub(), "-o", "out/scene.json")
    assert contents("out") == {"scene_textures/south.png": b"mine"}


def with_map(*rows, settings=""):
    return cub(settings + CUB[:CUB.index(" 111")] + "\n".join(rows))


def middle(*options):
    return rendered("out/scene.json", "--size", "9x9", *options)[4, 4].tolist()


def test_the_older_dialect_gives_a_resolution_and_sprites():
    save("t/barrel.png", [[[0, 0, 0]] * 3, [[200, 100, 0]] * 3, [[200, 100, 0]] * 3])
    scene, notes = imported(with_map("11111", "1E021", "11111", settings="R 320  200\nS t/barrel.png\n"))
    assert scene["resolution"] == [320, 200]
    assert middle() == [200, 100, 0]
    assert notes.count("warning") == 1
    assert "black" in notes
    assert [0, 0, 0] not in rendered("out/scene.json").reshape(-1, 3).tolist()


def test_unusable_lines_of_the_older_dialect_are_left_out():
    scene, notes = imported(with_map("111", "1E1", "111", settings="R 99999 1\nS gone.xpm\n"))
    assert "resolution" not in scene
    assert "line 1: left out the resolution" in notes
    assert "left out line 2" in notes


def test_a_door_takes_the_texture_that_the_level_gives():
    save("t/door.png", [[[1, 2, 200]]])
    _, notes = imported(with_map("111111", "1E0D01", "111111", settings="DO t/door.png\n"))
    assert middle() == [1, 2, 200]
    assert "warning" not in notes


def test_a_door_in_the_border_is_named_but_closes_the_map():
    scene, notes = imported(with_map("111111", "DE0D01", "111111"))
    assert "door" in scene["legend"]["D"]
    assert scene["map"][1] == "D..D.#"
    assert "line 10, column 1" in notes
    assert "not closed" not in notes


def test_other_symbols_are_marked_until_they_are_explained():
    level = with_map("1111111", "1W.#Ex3", "1111111")
    assert "--symbol" in refused("import", level, "-o", "out/scene.json")
    scene, notes = imported(level, "--symbol", "E=open")
    assert scene["map"][1] == "#.·§Ex3"
    kinds = [next(iter(scene["legend"][symbol]), None) for symbol in "·§Ex3"]
    assert kinds == ["sprite", "sprite", None, "sprite", "wall"]
    assert scene["textures"][scene["legend"]["3"]["wall"]]["text"] == "3"
    assert 'line 10, column 7: "3" became a wall' in notes
    save("mine.png", [[[5, 6, 7]]])
    meanings = [".=open", "#=open", "E=open", "x=wall:mine.png", "3=door", "q=open"]
    _, notes = imported(level, *(f"--symbol={meaning}" for meaning in meanings))
    assert middle("--pose", "1.5,1.5,0") == [5, 6, 7]
    assert notes.count("warning") == 1
    assert 'no "q"' in notes
    for bad in "x", "x=", "1=door", "xy=wall", "x=lava", "x=wall:", "x=open:mine.png":
        assert "--symbol" in refused("import", level, "-o", "other.json", "--symbol", bad)


@pytest.mark.parametrize("line", ["F t/w.png", "FT t/w.png", "F 1,2,3\nFT t/w.png", "F t/w.png\nFT gone.png"])
def test_a_floor_may_be_a_picture(line):
    imported(cub(CUB.replace("F 255,0,7", line)))
    # The floor's picture is dark on the left and light on the right. The camera looks north along the line between.
    picture = rendered("out/scene.json", "--size", "2x40", "--set", "wall_scale=4", "--pose", "2.5,1.5,270")
    assert picture[-1].tolist() == [[9] * 3, [127] * 3]


@pytest.mark.parametrize("rows, expected", [
    (["1 1 1 1", "1 N 0 1", "1 1 1 1"], ["####", "#..#", "####"]),
    (["  1 1 1", "1 1 N 1", "1 1 1 1"], [" ###", "##.#", "####"]),
    ([" 1  1 1", "1\tN\t1", "1 1 1 "], ["###", "#.#", "###"]),
    (["\t111", "    1N1", "\t111"], ["    ###", "    #.#", "    ###"]),
    (["111 1", "1N1 1", "111 1"], ["### #", "#.# #", "### #"]),
])
def test_spaces_between_cells_are_dropped_with_a_warning_and_others_kept(rows, expected):
    scene, notes = imported(with_map(*rows))
    assert scene["map"] == expected
    assert ("warning" in notes) == (len(expected[0]) != len(rows[0]))


@pytest.mark.parametrize("rows, place", [
    (["111", "1N0", "111"], "line 10, column 3"), (["1111", "1N01", "11 1"], "line 10, column 3"),
    (["1 0 1", "1 N 1", "1 1 1"], "line 9, column 3"), ([" 1", "1N1", " 1"], None),
])
def test_an_unclosed_map_is_named_with_its_place(rows, place):
    _, notes = imported(with_map(*rows))
    assert f"{place}: the map is not closed" in notes if place else "not closed" not in notes


def test_faces_may_be_named_for_the_direction_of_view():
    imported(cub(), "--face-names", "view")
    assert rendered("out/scene.json", "--size", "2x1", "--pose", "2.5,1.5,270")[0, 0].tolist() == [255, 0, 0]


def test_textures_are_found_above_the_level():
    Path("elsewhere").mkdir()
    run("import", Path(cub()).resolve(), "-o", "scene.json", cwd="elsewhere")
    assert rendered("elsewhere/scene.json", "--size", "2x1")[0, 0].tolist() == [0, 255, 0]


@pytest.mark.skipif(not Path("/usr/share/X11/rgb.txt").exists(), reason="this system has no X11 colour database")
def test_every_x11_colour_name_is_known():
    lines = [line.split(None, 3)
             for line in Path("/usr/share/X11/rgb.txt").read_text().splitlines() if not line.startswith("!")]
    lines = [line for line in lines if line[3] != "DebianRed"]
    assert len(lines) >= 752
    level = cub()
    palette = "".join(f'"{n:03} c {line[3]}",\n' for n, line in enumerate(lines))
    write("t/e.xpm", f'"{len(lines)} 1 {len(lines)} 3",\n{palette}"{"".join(f"{n:03}" for n in range(len(lines)))}"')
    imported(level)
    assert pixels("out/scene_textures/east.png")[0, :, :3].tolist() == [
        [int(level) for level in line[:3]] for line in lines]


@pytest.mark.parametrize("name", ["red5", "gray101", "black1", "red01x"])
def test_a_name_that_only_resembles_an_x11_colour_is_refused(name):
    level = cub()
    xpm("t/e.xpm", name)
    assert "unknown colour" in refused("import", level, "-o", "other.json")


@pytest.mark.public
def test_public_cub_maps_import_and_render():
    levels = sorted(public("cub/maps").glob("*.cub"))
    assert len(levels) == 22
    for level in levels:
        run("import", level, "-o", Path(f"{level.stem}.json").resolve(), cwd=public("cub"))
        assert len(np.unique(rendered(f"{level.stem}.json", "--size", "160x120"))) > 10
