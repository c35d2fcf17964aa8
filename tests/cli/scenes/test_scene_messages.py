"""Ordinary slips get a message that names their cause, and sound scenes get none."""

import numpy as np
import pytest
from support import advice, follow, refused, rendered, run, same, save, scene, write

PLAYER = {"x": 1.5, "y": 1.5}
HALL = {"map": ["#######", "#...D.#", "#######"], "legend": {"D": {"door": 2}}, "player": PLAYER}


def warnings(**members):
    return run("render", scene(**members)).stderr


def test_a_spaced_map_keeps_its_pixels_and_names_import():
    write("map.txt", "1 1 1\n1 0 1\n1 1 1\n")
    (command,) = advice(warnings(map="map.txt"))
    assert same(rendered("room.json"), rendered(scene("gaps.json", map=["1.1.1", "1...1", "1.1.1"])))
    follow(command)
    assert same(rendered("map.json"), rendered(write("meant.json", {"map": ["111", "101", "111"], "player": PLAYER})))
    assert "twice as wide" in warnings(map=["# # #", "# . #", "# # #"])


@pytest.mark.parametrize("rows", [
    ["#####", "# # #", "#####"], ["1   1", "1   1"], ["1 1", "1 1"], ["111 111", "100 001"],
])
def test_spaces_as_open_cells_get_no_warning(rows):
    assert warnings(map=rows) == ""


@pytest.mark.parametrize("name, content, kind", [
    ("m.csv", "1,1,1\n1,0,1\n1,1,1\n", "CSV"), ("m.map", "\ufeff1;1;1\r\n1;0;1\r\n1;1;1\r\n", "CSV"),
    ("m.tsv", "1\t1\t1\n1\t0\t1\n1\t1\t1", "TSV"), ("m.json", "[[1, 1, 1], [1, 0, 1], [1, 1, 1]]", "array"),
    ("m.png", None, "PNG"), ("m.bmp", None, "BMP"),
])
def test_another_kind_of_map_is_named_with_the_command_that_imports_it(name, content, kind):
    write(name, content) if content else save(name, np.pad([[255]], 1))
    message = refused("render", scene(map=name))
    assert name in message
    assert kind in message
    follow(advice(message)[0])
    run("render", advice(message)[0].split()[-1], "-o", "imported.png")


def test_a_text_map_with_a_slip_is_not_called_something_else():
    write("m.txt", "1111\n10,1\n1111\n")
    assert 'line 2: cell (2, 1): found the unknown symbol ","' in refused("render", scene(map="m.txt"))


@pytest.mark.parametrize("text", [
    '{"map": ["."],}', '{"map": [".",]}', '{"map": [".", /* end */\n]}', '{"map": ["."]},',
])
def test_a_trailing_comma_is_named(text):
    assert "trailing comma" in refused("check", write("a.json", text))


@pytest.mark.parametrize("members, near", [
    ({"player": {**PLAYER, "lights": []}}, None), ({"shadows": []}, None), ({"player": {**PLAYER, "action": 1}}, None),
    ({"path": {"route": {"duration": 1}}}, None), ({"resolutoin": 1}, "resolution"), ({"FOV": 1}, "fov"),
    ({"wallHeight": 1}, "wall_height"), ({"sprite": []}, "sprites"),
    ({"textures": [{"name": "brick", "color": "#ff0000"}] * 1, "floor": "water"}, None),
    ({"textures": [{"name": "brick", "color": "#ff0000"}] * 1, "floor": "brik"}, "brick"),
])
def test_a_suggestion_is_made_only_when_it_is_near(members, near):
    message = refused("check", scene(**members))
    assert f'did you mean "{near}"' in message if near else "did you mean" not in message


@pytest.mark.parametrize("symbol, place", [("~", "/legend/~:"), ("/", '(the key "/")'), (" ", '(the key " ")')])
def test_a_legend_symbol_is_shown_as_typed(symbol, place):
    assert place in refused("check", scene(legend={symbol: 99}))


@pytest.mark.parametrize("last", ['{"x": 0.5}', '{"x": 99}', '{"frame": 0}', '{"x": "a"}', '{"x": 1.5},'])
def test_a_bad_pose_is_found_by_its_line(last):
    write("poses.jsonl", '{}\n\n# a comment\n{"frame": 9}\n' + last)
    assert "poses.jsonl: line 5" in refused("path", scene(), "--poses", "poses.jsonl", "-o", "f")


@pytest.mark.parametrize("members, last, warns", [
    ({}, {}, True), ({}, {"x": 4.4}, False), ({}, {"doors": {"4,1": 1}}, False), ({}, {"doors": {"4,1": 0.2}}, True),
    ({"legend": {"D": {"door": 2, "open": 0.6}}}, {}, False),
    ({"legend": {"D": {"door": 2, "height": 0.2}}}, {}, False),
    ({"map": ["###", "#.#", "#.#", "#D#", "#.#"]}, {"x": 1.5, "y": 4.5}, True),
])
def test_a_camera_that_goes_through_a_closed_door_gets_a_warning(members, last, warns):
    for fps in (1, 8):
        path = {"fps": fps, "keyframes": [{"time": 0}, {"time": 1, "x": 5.5, **last}]}
        assert ("through the closed door" in warnings(**{**HALL, **members}, path=path)) == warns


def test_poses_far_apart_cross_no_door():
    assert warnings(**HALL, path={"poses": [{}, {"x": 5.5}]}) == ""
    assert "/path/poses/1" in warnings(**HALL, path={"poses": [{"x": 4.4}, {"x": 4.6}]})


@pytest.mark.parametrize("start, warns", [(3.5, True), (2, False)])
def test_a_route_that_starts_beside_a_closed_door_gets_a_warning(start, warns):
    assert ("door in cell (4, 1)" in warnings(**HALL, path={"route": {"via": [[start, 1.5], [5.5, 1.5]]}})) == warns


def test_every_command_gives_a_scenes_warning_once():
    file = scene("scenes/a.json", map=["1 1 1", "1 0 1"], path={"poses": [{}, {}]}, test={"frames": [0, 1]})
    for words in (["check", file], ["probe", file], ["map", file, "-o", "m.png"], ["fisheye", file],
                  ["path", file, "-o", "f"], ["test", "--update"]):
        assert run(*words).stderr.count("twice as wide") == 1


def test_check_refuses_what_render_would():
    file = scene(fov=True, test={"variants": {"only": {"fov": 60}}})
    assert refused("check", file) == refused("render", file)


def cell(**entry):
    return {"legend": {"a": entry}}


def pushed(*slides):
    return {"path": {"keyframes": [{"time": time, "pushes": {"3,2": slide}} for time, slide in enumerate(slides)]}}


@pytest.mark.parametrize("members, place, cause", [
    (cell(floor_height=1), "/legend/a/floor_height", "not above its floor"),
    (cell(frame=1), "/legend/a/frame", 'without "door"'),
    (cell(solids=[{"box": [0, 0, 2, 1]}]), "/solids/0/box/2", "from 0 to 1"),
    (cell(solids=[{"box": [0.5, 0, 0.5, 1]}]), "/solids/0/box", 'use "panel"'),
    (cell(solids=[{"circle": [0.1, 0.5, 0.2]}]), "/solids/0/circle", "outside its cell"),
    (cell(solids=[{"circle": [0.5, 0.5, 0.2], "box": [0, 0, 1, 1]}]), "/solids/0/circle", "only one of"),
    (cell(solids=[{"polygon": [[0, 0], [1, 0], [0.3, 0.3], [0, 1]]}]), "/polygon/2", "not convex"),
    (cell(solids=[{"polygon": [[0, 0], [0.5, 0.5], [1, 1]]}]), "/polygon", "no area"),
    (cell(solids=[{"panel": [[0, 0], [0, 0]]}]), "/panel/1", "same as the one before"),
    (cell(solids=[{"base": 0.5, "top": 0.4}]), "/solids/0/top", "not above its base"),
    (cell(solids=[{}] * 65), "/legend/a/solids", "up to 64"),
    (cell(light={"radius": 1, "name": "x"}), "/light/name", "no name"),
    ({"lights": [{"x": 1, "y": 1}]}, "/lights/0/radius", "number"),
    ({"lights": [{"follow": True, "x": 1, "radius": 1}]}, "/lights/0/x", '"follow"'),
    ({"lights": [{"follow": True, "radius": 1}] * 100_001}, "/lights", "100,000"),
    ({"sun": {"bearing": 0, "elevation": -5}}, "/sun/elevation", "90"),
    ({"ambient": "dark"}, "/ambient", "#rrggbb"),
    ({"floor": {"frames": [], "fps": 1}}, "/floor/frames", "1 to"),
    ({"textures": [{"name": "a", "frames": ["a"], "fps": 1}]}, "/textures/0/frames/0", "animation"),
    ({"sprites": [{"texture": 1, "x": 1, "y": 1, "heading": 0}]}, "/sprites/0/heading", '"views"'),
    (pushed([1, 1]), "/pushes/3,2", "one axis"),
    (pushed([-1, 0], [0, -1]), "/keyframes/1/pushes/3,2", "other axis"),
    (pushed([-2.5, 0]), "/pushes/3,2", "(0, 2), which is not open"),
    ({"path": {"poses": [{"lights": {"sun": {}}}]}}, "/lights/sun", "no light has"),
    ({"legend": {".": {"solids": [{"circle": [0.5, 0.5, 0.1]}]}}}, "/player", "inside something solid"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_bad_solids_and_lights_are_located(members, place, cause):
    message = refused("check", scene(**members))
    assert "room.json" in message
    assert f"{place}:" in message
    assert cause in message


@pytest.mark.parametrize("members, warning", [
    ({"lights": [{"x": 0.5, "y": 0.5, "radius": 3}]}, "inside something solid"),
    ({"lights": [{"x": 1, "y": 1.5, "z": 1, "radius": 3}]}, None),
    ({"sun": {"bearing": 0, "elevation": 9}}, 'no "sky"'),
    ({"sun": {"bearing": 0, "elevation": 9}, "sky": "#0000ff"}, None),
])
def test_a_light_that_cannot_shine_gets_a_warning(members, warning):
    said = run("check", scene(**members)).stderr
    assert warning in said if warning else "warning" not in said
