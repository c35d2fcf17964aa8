"""Light against its formula, and in the places where it could leak."""

import json

import numpy as np
import pytest
from support import rendered, result, run, same, write

GREY = "#c8c8c8"
LENSES = [{}, {"fisheye": "none"}, {"fisheye": "calibrated"}, {"projection": "angular"}, {"rays": 7},
          {"rays": 7, "strips": "flat"}, {"supersample": 2}]
LAMP = {"x": 2.5, "y": 2.5, "radius": 4}


def hall(**members):
    """The east wall is 3 ahead.

    A point d ahead, s to the right and at height h is at (32 + 32 s / d, 32 - 32 (h - 0.5) / d).
    """
    return write("hall.json", {
        "map": ["#####", "#...#", "#...#", "#...#", "#####"], "textures": [GREY], "floor": 1, "ceiling": 1,
        "side_shade": 1, "player": {"x": 1, "y": 2.5}, "fov": 90, "resolution": [64, 64], **members})


def test_a_coloured_light_follows_the_formula_on_a_wall_and_a_floor():
    picture = rendered(hall(lights=[{"x": 3, "y": 2.2, "z": 0.7, "radius": 3, "color": "#ff8040", "intensity": 1.2}],
                            ambient=0.1))
    for column, row, ahead, normal in [(32, 32, 3, (-1, 0, 0)), (20, 28, 3, (-1, 0, 0)), (30, 40, 16 / 8.5, (0, 0, 1)),
                                       (40, 20, 16 / 11.5, (0, 0, -1))]:
        point = [1 + ahead, 2.5 + ahead * (column - 31.5) / 32, 0.5 - ahead * (row - 31.5) / 32]
        to_light = np.array([3, 2.2, 0.7]) - point
        distance = np.linalg.norm(to_light)
        falloff = (1 - (distance / 3) ** 2) ** 2
        light = 0.1 + np.array([255, 128, 64]) / 255 * 1.2 * (to_light @ normal) / distance * falloff
        assert picture[row, column] == pytest.approx(200 * light, abs=1)


@pytest.mark.parametrize("members, color", [
    ({}, (200, 200, 200)), ({"ambient": 0.5}, (100, 100, 100)), ({"ambient": "#ff0033"}, (200, 0, 40)),
    ({"ambient": 3}, (255, 255, 255)), ({"lights": [{**LAMP, "intensity": 0}]}, (30, 30, 30)),
    ({"lights": []}, (200, 200, 200)), ({"ambient": 0, "fog": {"color": "#0000ff", "end": 3}}, (0, 0, 255)),
])
def test_ambient_light_comes_before_fog(members, color):
    assert tuple(rendered(hall(**members))[32, 32]) == color


def test_the_sun_casts_a_shadow_as_long_as_its_elevation_says():
    scene = hall(map=["....#"] * 5, sky="#0000ff", ambient=0, sun={"bearing": 90, "elevation": 30})
    line = rendered(scene)[:, 32]
    ahead = 16 / (np.arange(38, 64) - 31.5)
    assert same(line[38:, 0], np.where(ahead < 3 - np.sqrt(3), 100, 0))
    assert tuple(line[0]) == (0, 0, 255)


def test_a_sprite_is_lit_as_its_middle_is_unless_it_glows():
    def seen(**keys):
        return rendered(hall(lights=[LAMP], ambient=0, sprites=[{"texture": 1, "x": 3.5, "y": 2.5, **keys}]))[32, 32, 0]

    assert (seen(), seen(glow=True)) == (round(200 * (1 - 1 / 16) ** 2), 200)


FLAT_SURFACES = {
    "wall": ({"wall": 1}, 0), "door": ({"door": 1}, 0.5), "riser": ({"floor_height": 0.8}, 0),
    "box": ({"solids": [{"box": [0.3, 0, 1, 1]}]}, 0.3), "panel": ({"solids": [{"panel": [[0.7, 0], [0.7, 1]]}]}, 0.7),
    "slanted panel": ({"solids": [{"panel": [[0.2, 0], [0.8, 1]]}]}, 0.5),
    "pillar": ({"solids": [{"circle": [0.5, 0.5, 0.3]}]}, 0.2),
}


def gain_of_sprite(**members):
    """The level of a white sprite, where any of it is seen."""
    picture = rendered(hall(ambient=0, **members), "--labels", "labels.npy")
    return set(picture[np.load("labels.npy") == 5, 0])


def poster(x, y):
    return [{"texture": "#ffffff", "x": x, "y": y, "z": 0.35, "width": 0.3, "height": 0.3}]


@pytest.mark.parametrize("heading", [0, 90, 180, 270])
def test_a_sprite_on_any_side_of_a_room_is_lit(heading):
    way = np.round([np.cos(np.radians(heading)), np.sin(np.radians(heading))])
    seen = gain_of_sprite(lights=[LAMP], sprites=poster(*(2.5 + 1.5 * way)),
                          player={"x": 2.5, "y": 2.5, "heading": heading + 10})
    assert seen == {round(255 * (1 - 1.5**2 / 16) ** 2)}


@pytest.mark.parametrize("surface", FLAT_SURFACES)
@pytest.mark.parametrize("light_x, level", [(-1, round(255 * (1 - 1 / 16) ** 2)), (1, 0)], ids=["before", "behind"])
def test_a_sprite_on_a_surface_is_lit_from_the_side_that_is_seen(surface, light_x, level):
    entry, x = FLAT_SURFACES[surface]
    seen = gain_of_sprite(map=["######", "#.#..#", "#.?..#", "#.#..#", "######"], legend={"?": entry},
                          lights=[{**LAMP, "x": 2 + x + light_x * 0.9999}], sprites=poster(2 + x, 2.5),
                          player={"x": 1.2, "y": 2.5, "heading": 10})
    assert seen == {level}


def test_a_sprite_whose_middle_is_inside_a_wall_stays_dark():
    sprites = [{**poster(4.01, 2.5)[0], "width": 1}]
    assert gain_of_sprite(lights=[LAMP], sprites=sprites, player={"x": 2.5, "y": 1.5, "heading": 40}) == {0}


def platform(floor, **members):
    level = {"floor_height": floor, "ceiling_height": floor + 1.5}
    legend = {"u": level, "L": {**level, "light": members.pop("light", None)},
              "T": {"wall": 1, "light": members.pop("torch", None)}}
    return rendered(hall(map=["#####", "#uuu#", "#uLuT", "#uuu#", "#####"], legend=legend, **members))


@pytest.mark.parametrize("floor, z", [(-0.25, 0.5), (0.25, 0.5), (0.5, 1), (2, 2.5)])
def test_a_light_that_would_be_in_or_under_its_floor_counts_from_there(floor, z):
    expected = platform(floor, lights=[{**LAMP, "z": z}])
    assert same(platform(floor, lights=[LAMP]), expected)
    assert same(platform(floor, light={"radius": 4}), expected)


def test_a_light_on_a_wall_counts_from_the_floor_before_it():
    expected = platform(0.5, lights=[{**LAMP, "x": 4, "z": 1}])
    assert same(platform(0.5, lights=[{**LAMP, "x": 4}]), expected)
    assert same(platform(0.5, torch={"x": 0, "radius": 4}), expected)


@pytest.mark.parametrize("interpolation", ["linear", "smooth"])
def test_a_light_that_is_moved_onto_a_raised_floor_rises_and_its_manifest_replays(interpolation):
    stage = {"map": ["#####", "#.uu#", "#.uu#", "#.uu#", "#####"], "wall_height": 0.9,
             "legend": {"u": {"floor_height": 0.45, "ceiling_height": 2}}, "player": {"x": 1, "y": 2.5, "z": 0.8}}
    expected = rendered(hall(**stage, lights=[{**LAMP, "z": 0.9}]))
    keyframes = [{"time": 0}, {"time": 2, "lights": {"0": {"x": 3.5}}}]
    scene = hall(**stage, lights=[{**LAMP, "x": 1.5}],
                 path={"fps": 7, "interpolation": interpolation, "keyframes": keyframes})
    assert "warning" not in run("path", scene, "-o", "all.npy", "--manifest", "poses.jsonl").stderr
    assert same(np.load("all.npy")[7], expected)
    run("path", scene, "--poses", "poses.jsonl", "-o", "again.npy")
    assert same(np.load("again.npy"), np.load("all.npy"))


def warnings_of(end, light=None, **members):
    """Four frames after the first, in a corridor with a wall in cell (3, 1)."""
    return run("check", write("tunnel.json", {
        "map": ["#######", "#..#..#", "#######"], "player": {"x": 1, "y": 1.5},
        "lights": [{"x": 2.4, "y": 1.5, "radius": 4, **(light or {})}],
        "path": {"fps": 4, "keyframes": [{"time": 0}, {"time": 1, **end}]}, **members})).stderr.splitlines()[:-1]


@pytest.mark.parametrize("end, light, frame, x, cell", [
    ({"pushes": {"3,1": [-1, 0]}}, {}, 3, 2.4, 2),
    ({"pushes": {"3,1": [2, 0]}}, {"x": 5.2}, 3, 5.2, 5),
    ({"lights": {"0": {"x": 4.4}}}, {}, 2, 3.4, 3),
    ({"lights": {"0": {"x": 4.4}}, "pushes": {"3,1": [1, 0]}}, {}, 3, 3.9, 3)])
def test_a_light_that_a_path_buries_gets_one_warning(end, light, frame, x, cell):
    assert warnings_of(end, light) == [
        f"gridcast: warning: tunnel.json: /lights/0: at frame {frame} (time {frame / 4} s) the light at ({x}, 1.5) and "
        f"z = 0.5 is inside something solid in cell ({cell}, 1), and lights nothing from there"]


@pytest.mark.parametrize("end, light, members", [
    ({"pushes": {"3,1": [-1, 0]}}, {"x": 2}, {}),
    ({"pushes": {"3,1": [-1, 0]}}, {"intensity": 0}, {}),
    ({"pushes": {"3,1": [-1, 0]}}, {}, {"legend": {"#": {"height": 0.3}}}),
    ({"pushes": {"3,1": [-1, 0]}}, {}, {"legend": {"#": {"see_through": True}}}),
    ({"pushes": {"3,1": [2, 0]}, "lights": {"0": {"x": 3.5}}}, {}, {})],
    ids=["on its face", "off", "above it", "in glass", "where it was"])
def test_a_light_that_a_wall_does_not_put_out_gets_no_warning(end, light, members):
    assert warnings_of(end, light, **members) == []


def test_a_light_that_starts_in_a_wall_gets_no_second_warning():
    assert len(warnings_of({"lights": {"0": {"intensity": 2}}}, {"x": 3.5})) == 1


def test_a_file_of_poses_that_buries_a_light_gets_the_warning():
    write("poses.jsonl", '{}\n{"lights": {"0": {"x": 4.5}}}\n')
    assert "at frame 1 " in run("path", hall(lights=[LAMP]), "--poses", "poses.jsonl", "-o", "all.npy").stderr


def test_a_light_on_a_riser_stays_there():
    stage = {"map": ["#####", "#..u#", "#..u#", "#..u#", "#####"], "legend": {"u": {"floor_height": 0.7}}}
    assert same(rendered(hall(**stage, lights=[{**LAMP, "x": 3}])),
                rendered(hall(**stage, lights=[{**LAMP, "x": 3, "z": 0.5}])))


def test_a_lamp_on_the_camera_and_one_by_symbol_are_lights_at_those_places():
    assert same(rendered(hall(lights=[{"follow": True, "radius": 4}], player={"x": 2.5, "y": 2.5})),
                rendered(hall(lights=[LAMP], player={"x": 2.5, "y": 2.5})))
    by_symbol = hall(map=["#####", "#...#", "#.*.#", "#...#", "#####"], legend={"*": {"light": {"radius": 4}}})
    assert same(rendered(by_symbol), rendered(hall(lights=[LAMP])))


BARRIERS = {
    "corners": (["#####", "#..##", "#.#*#", "##..#", "#####"], {}),
    "door": (["#####", "#.#.#", "#.?*#", "#.#.#", "#####"], {"door": 1}),
    "panels": (["#####", "#.?.#", "#.?*#", "#.?.#", "#####"], {"solids": [{"panel": [[0.3, 0], [0.3, 1]]}]}),
    "diagonal panels": (["#####", "#..?#", "#.?*#", "#?..#", "#####"], {"solids": [{"panel": [[0, 1], [1, 0]]}]}),
    "stacked boxes": (["#####", "#.?.#", "#.?*#", "#.?.#", "#####"],
                      {"solids": [{"box": [0.2, 0, 0.5, 1], "top": 0.5}, {"box": [0.5, 0, 0.8, 1], "base": 0.5}]}),
}


@pytest.mark.parametrize("barrier", BARRIERS)
def test_no_light_leaks(barrier):
    rows, entry = BARRIERS[barrier]
    spin = {"fps": 1, "keyframes": [{"time": 0}, {"time": 23, "turn": 345, "x": 1.9, "y": 1.9, "z": 0.9}]}
    for lens in LENSES:
        for place in ({}, {"x": 0, "y": 0, "z": 0.5}, {"x": 0.001, "y": 0.999, "z": 0.001}):
            legend = {"?": entry, "*": {"light": {"radius": 20, "intensity": 1000, **place}}}
            run("path", hall(map=rows, legend=legend, ambient=0, player={"x": 1.5, "y": 1.5}, path=spin, **lens),
                "-o", "all.npy")
            assert not np.load("all.npy").any(), (lens, place)
    assert rendered("hall.json", "--pose", "3.5,3.5,-90").any()


def test_an_opening_door_lets_through_a_beam_as_wide_as_the_gap():
    rows = ["########", "#...#..#", "#...D..#", "#...#..#", "########"]
    path = {"fps": 4, "keyframes": [{"time": 0}, {"time": 1, "doors": {"4,2": 1}}]}
    scene = hall(map=rows, legend={"D": {"door": 1}}, ambient=0, lights=[{"x": 6.5, "y": 2.5, "radius": 20}],
                 player={"x": 3, "y": 2.5, "heading": 180}, path=path)
    run("path", scene, "-o", "all.npy")
    y = 2.5 - 2 * (np.arange(64) - 31.5) / 32  # On the west wall.
    at_door, at_jambs = (2.5 + (y - 2.5) * run_to / 5.5 for run_to in (2, 2.5))
    for frame, picture in enumerate(np.load("all.npy")):
        assert same(picture[32, :, 0] > 0, (abs(at_jambs - 2.5) < 0.5) & (at_door < 2 + frame / 4)), frame


def test_glass_and_sprites_cast_no_shadow():
    lit = {"lights": [{"x": 1.2, "y": 2.5, "radius": 6}], "player": {"x": 3.2, "y": 2.5}}
    rows = ["#####", "#.g.#", "#.p.#", "#...#", "#####"]
    legend = {"g": {"wall": 1, "see_through": True},
              "p": {"solids": [{"circle": [0.5, 0.5, 0.4], "see_through": True}]}}
    assert same(rendered(hall(map=rows, legend=legend, sprites=[{"texture": 1, "x": 2.5, "y": 3.5}], **lit)),
                rendered(hall(**lit)))


def busy_path():
    return hall(
        map=["#####", "#..P#", "#.o.#", "#...#", "#####"],
        lights=[{"x": 1.5, "y": 1.5, "radius": 5, "name": "torch"}, {"follow": True, "radius": 3}],
        legend={"P": {"frames": [1, "#ff8080"], "fps": 3}, "o": {"solids": [{"circle": [0.5, 0.5, 0.2]}]}},
        sprites=[{"views": ["#ff0000", "#00ff00", "#0000ff"], "x": 3.5, "y": 3.5}],
        path={"fps": 7, "keyframes": [
            {"time": 0}, {"time": 2, "lights": {"torch": {"y": 3.5, "intensity": 2}, "1": {"intensity": 0}},
                          "pushes": {"3,1": [0, 1]}, "sprites": {"0": {"heading": 170}}}]})


def test_a_light_moves_and_dims_along_a_path():
    path = {"fps": 1, "keyframes": [{"time": 0}, {"time": 2, "lights": {"0": {"x": 3.5, "intensity": 0}}}]}
    assert same(rendered(hall(lights=[LAMP], path=path), "--frame", 1),
                rendered(hall(lights=[{**LAMP, "x": 3, "intensity": 0.5}])))


def test_a_frame_does_not_depend_on_those_before_and_its_manifest_replays_it():
    scene = busy_path()
    run("path", scene, "-o", "all.npy", "--manifest", "poses.jsonl")
    frames = np.load("all.npy")
    assert all(same(rendered(scene, "--frame", n), frames[n]) for n in (3, 9, 14))
    run("path", scene, "--poses", "poses.jsonl", "-o", "again.npy")
    assert same(np.load("again.npy"), frames)


CHANGES = ["lights.0.color=#ff0000", "lights.0.radius=2", "ambient=0.4", "legend.o.solids.0.circle.2=0.3",
           "legend.o.floor_height=0.1", "legend.P.frames.0=#0000ff", "sprites.0.glow=true", "filter=anisotropic"]


@pytest.mark.parametrize("change", CHANGES)
def test_resume_notices_a_change(change):
    run("path", busy_path(), "-o", "frames")
    assert "rendered 0 frames" in run("path", "hall.json", "-o", "frames", "--resume").stderr
    assert "rendered 15 frames" in run("path", "hall.json", "-o", "frames", "--resume", "--set", change).stderr


@pytest.mark.parametrize("change", CHANGES[:-1])
def test_a_change_is_named_as_the_cause_and_an_idle_one_is_not(change):
    write("scenes/hall.json", {**json.loads(busy_path().read_text()), "path": None})
    run("test", "--update")
    (case,) = result("test", "--set", change, "--set", "lights.0.name=other", status=1)["cases"]
    (cause,) = case["causes"]
    assert cause["kind"] == "setting", cause
    assert change.startswith(cause["key"]), cause
