"""Cameras, walks, sprites and pushed walls agree about what is solid."""

import json
import resource

import numpy as np
import pytest
from support import manifest, pixels, refused, rendered, run, same, write

STAIRS = {"map": ["######", "#.Suu#", "######"], "sky": "#8888ff", "player": {"x": 1.5, "y": 1.5},
          "legend": {"S": {"solids": [{"top": 0.25}, {"box": [0.5, 0, 1, 1], "top": 0.5}]},
                     "u": {"floor_height": 0.5}}}
BARREL = {"texture": "#ff0000", "solid": True, "width": 0.4, "height": 0.6}


def corridor(thing, path, **members):
    return write("corridor.json", {"map": ["#######", "#..?..#", "#######"], "legend": {"?": thing}, "path": path,
                                   "player": {"x": 1.5, "y": 1.5}, "resolution": [32, 24], **members})


def warnings(file):
    return [line for line in run("check", file).stderr.splitlines() if "warning" in line]


def keyframes(*keys, **members):
    return {"keyframes": [{"time": time, **key} for time, key in enumerate(keys)], **members}


@pytest.mark.parametrize("thing, words", [
    ({"solids": [{"panel": [[0.5, 0], [0.5, 1]]}]}, "something solid in cell (3, 1)"),
    ({"solids": [{"panel": [[0, 0], [1, 1]], "see_through": True}]}, "something solid in cell (3, 1)"),
    ({"solids": [{"box": [0.61, 0, 0.611, 1]}]}, "something solid in cell (3, 1)"),
    ({"solids": [{"circle": [0.61, 0.5, 0.001]}]}, "something solid in cell (3, 1)"),
    ({"door": 1}, "the closed door in cell (3, 1)"),
], ids=str)
@pytest.mark.parametrize("fps", [1, 2, 7, 30])
def test_a_camera_that_goes_through_a_thin_thing_gets_a_warning(thing, words, fps):
    (warning,) = warnings(corridor(thing, keyframes({}, {"x": 5.5}, fps=fps)))
    assert f"the camera goes through {words}" in warning


@pytest.mark.parametrize("thing", [1, {"floor_height": 0.6}, {"ceiling_height": 0.4}, {"solids": [{}]}], ids=str)
def test_so_does_one_whose_frames_fall_on_both_sides_of_a_thick_thing(thing):
    (warning,) = warnings(corridor(thing, keyframes({}, {"x": 5.5}, fps=1)))
    assert "between frames 0 and 1 the camera goes through" in warning


def test_so_does_one_that_comes_up_on_top_of_a_pillar():
    (warning,) = warnings(corridor({"solids": [{"circle": [0.5, 0.5, 0.3]}]}, keyframes({}, {"x": 5.5}), sky=1))
    assert "something solid in cell (3, 1)" in warning


@pytest.mark.parametrize("solid", [
    {"panel": [[0.5, 0], [0.5, 1]], "top": 0.4}, {"panel": [[0.5, 0], [0.5, 1]], "base": 0.6},
    {"panel": [[0.5, 0], [0.5, 0.4]]},
], ids=str)
def test_a_camera_that_passes_over_under_or_beside_it_gets_none(solid):
    assert warnings(corridor({"solids": [solid]}, keyframes({}, {"x": 5.5}))) == []


def test_a_cut_crosses_nothing():
    cut = {"keyframes": [{"time": 0}, {"time": 1, "x": 1.5}, {"time": 1.001, "x": 5.5}, {"time": 2}]}
    assert warnings(corridor(1, cut)) == []


def test_a_camera_that_rounds_a_corner_between_two_frames_crosses_nothing():
    path = keyframes({}, {"x": 2.5, "y": 1.5}, {"y": 2.5}, fps=0.5)
    assert warnings(corridor({}, path, map=["####", "#..#", "##.#", "####"], player={"x": 1.1, "y": 1.5})) == []


@pytest.mark.parametrize("first, second, turn", [
    ({"heading": 0}, {"heading": 360}, 360), ({}, {"heading": -720}, -720), ({"bearing": 90}, {"heading": 450}, 450),
    ({"heading": -180}, {"heading": 180}, 360),
])
def test_a_heading_a_whole_turn_on_gets_a_warning_that_names_turn(first, second, turn):
    (warning,) = warnings(corridor({}, keyframes(first, second)))
    assert "/path/keyframes/1/heading:" in warning
    assert f'"turn": {turn}' in warning


@pytest.mark.parametrize("headings", [(0, 120, 240, 360), (350, 10), (-90, -90), (None, -90)])
def test_headings_that_turn_as_written_get_none(headings):
    path = keyframes(*({"heading": heading} for heading in headings))
    assert warnings(corridor({}, path, player={"x": 1.5, "y": 1.5, "heading": -90})) == []


def test_a_sprites_heading_a_whole_turn_on_gets_a_warning():
    path = keyframes({}, {"sprites": {"0": {"heading": 360}}})
    (warning,) = warnings(corridor({"sprite": {"views": [1, 2]}}, path))
    assert "/sprites/0/heading: this is 360 degrees" in warning


@pytest.mark.parametrize("path", [keyframes({}, {"x": 4.5}, fps=12),
                                  {"poses": [{"x": 1.5 + n / 4} for n in range(13)]}], ids=["keyframes", "poses"])
def test_an_eye_with_no_z_stands_on_the_solid_that_it_would_be_inside(path):
    file = write("stairs.json", {**STAIRS, "path": path})
    assert [line["z"] for line in manifest(file)] == [0.5] * 4 + [1] * 9
    assert warnings(file) == []


def test_so_does_a_player():
    on_stairs = {**STAIRS, "resolution": [32, 24], "player": {"x": 2.75, "y": 1.5}}
    assert same(rendered(write("a.json", on_stairs)), rendered("a.json", "--set", "player.z=1"))


def moving_sprite(path, **sprite):
    return corridor({"floor_height": 0.3}, path, sprites=[{"texture": "#ff0000", "x": 2.5, "y": 1.5, **sprite}])


def heights_of_sprite(file):
    return [line["sprites"]["0"]["z"] for line in manifest(file)]


def test_a_sprite_with_no_z_stands_on_the_floor_that_it_is_moved_to():
    move = [{"time": 0}, {"time": 2, "sprites": {"0": {"x": 4.5}}}]
    assert heights_of_sprite(moving_sprite({"fps": 1, "keyframes": move})) == [0, 0.3, 0]
    assert same(rendered("corridor.json", "--frame", 1), rendered(moving_sprite(None, x=3.5)))
    beside_a_walk = {"fps": 1, "walk": {"frames": 3}, "events": move}
    assert heights_of_sprite(moving_sprite(beside_a_walk)) == [0, 0.3, 0]


def test_a_sprite_keeps_a_z_from_the_scene_or_from_an_earlier_pose():
    poses = [{"sprites": {"0": move}} for move in ({"x": 3.5}, {"z": 0}, {"x": 3.6})]
    assert heights_of_sprite(moving_sprite({"poses": poses})) == [0.3, 0, 0]
    assert heights_of_sprite(moving_sprite({"poses": poses[:1]}, z=0.1)) == [0.1]


def pushing(thing, *keys, **members):
    return write("push.json", {"map": ["#######", "#.P?..#", "#.....#", "#######"], "player": {"x": 1.5, "y": 2.5},
                               "legend": {"P": 1, "?": thing}, "path": keyframes({}, *keys), **members})


@pytest.mark.parametrize("thing, cause", [
    ({"solids": [{"circle": [0.5, 0.5, 0.2]}]}, "cell (3, 1), which has a solid in its way"),
    ({"solids": [{"panel": [[0.5, 0], [0.5, 1]], "see_through": True}]}, "has a solid in its way"),
    ({"floor_height": 0.2}, "has a higher floor"), ({"ceiling_height": 0.7}, "has a lower ceiling"),
    ({"door": 1}, "is not open"), ({"sprite": BARREL}, "the solid sprite 0"),
], ids=str)
def test_a_push_through_anything_solid_is_refused(thing, cause):
    assert cause in refused("check", pushing(thing, {"pushes": {"2,1": [2, 0]}}))


@pytest.mark.parametrize("thing, slide", [
    ({"solids": [{"circle": [0.5, 0.5, 0.2]}]}, 0.3), ({"floor_height": -0.2, "solids": [{"top": 0}]}, 2),
    ({"sprite": {**BARREL, "solid": False}}, 2), ({"sprite": {**BARREL, "visible": False}}, 2),
], ids=str)
def test_a_push_may_end_against_a_solid_and_pass_what_is_not_in_its_way(thing, slide):
    assert manifest(pushing(thing, {"pushes": {"2,1": [slide, 0]}}))[-1]["pushes"] == {"2,1": [slide, 0]}


def test_a_wall_may_take_the_place_of_another_only_once_that_has_left():
    one, other = {"pushes": {"2,1": [1, 0]}}, {"pushes": {"3,1": [0, 1]}}
    assert len(manifest(pushing(1, {"pushes": {"2,1": [0, 0], "3,1": [0, 1]}}, one))) == 61
    assert "into the pushed wall of cell" in refused("check", pushing(1, other, one))


@pytest.mark.parametrize("legend", [
    {"p": {"floor_height": -1}, "s": {"solids": [{"top": 0.1}]}},
    {"p": {"floor_height": 0.9, "ceiling_height": 2}, "s": {"solids": [{"top": 0.1}]}},
    {"p": {"solids": [{"panel": side} for side in ([[0, 0], [1, 0]], [[0, 0], [0, 1]], [[1, 0], [1, 1]])]}, "s": {}},
], ids=["pit", "ledge", "pen"])
@pytest.mark.parametrize("goal", [None, [1.5, 1.5]])
def test_no_walk_starts_where_it_cannot_get_out(legend, goal):
    file = write("pit.json", {"map": ["#####", "#...#", "#.s.#", "#.p.#", "#####"], "legend": legend,
                              "path": {"walk": {"frames": 1, "goal": goal}}})
    starts = {(line["x"], line["y"]) for seed in range(30) for line in manifest(file, "--set", f"seed={seed}")}
    assert (2.5, 3.5) not in starts
    assert len(starts) >= 6


def test_a_walk_climbs_the_stairs_that_a_route_climbs():
    for path in ({"walk": {"goal": [4.5, 1.5]}}, {"route": {"via": [[1.5, 1.5], [4.5, 1.5]]}}):
        assert manifest(write("stairs.json", {**STAIRS, "path": path}))[-1]["z"] == 1


def between_pits(*rows):
    return write("pits.json", {"map": rows, "legend": {"p": {"floor_height": -1}},
                               "path": {"route": {"via": [[2.5, 1.5], [1.5, 2.5]]}}})


def test_a_route_does_not_pass_the_corner_between_two_pits_where_no_agent_can():
    lines = manifest(between_pits("....", ".p..", "..p.", "...."))
    assert min(np.hypot(line["x"] - 2, line["y"] - 2) for line in lines) > 0.7
    assert "unreachable" in refused("check", between_pits("###", "#p.", "#.p"))


def test_an_invisible_sprite_is_not_drawn():
    without = rendered(corridor({}, None, minimap=True))
    assert same(rendered(corridor({"sprite": {**BARREL, "visible": False}}, None, minimap=True)), without)
    assert not same(rendered(corridor({"sprite": BARREL}, None, minimap=True)), without)


@pytest.mark.parametrize("path", [{"route": {"via": [[1.3, 1.4], [5.5, 1.6]]}}, {"walk": {"goal": [5.5, 1.5]}}],
                         ids=["route", "walk"])
def test_an_invisible_sprite_is_in_nobodys_way(path):
    without = manifest(corridor({}, path))
    assert manifest(corridor({"sprite": {**BARREL, "width": 1, "visible": False}}, path)) == without


@pytest.mark.parametrize("interpolation", ["linear", "smooth"])
def test_visible_changes_in_the_frame_of_its_keyframe_and_replays(interpolation):
    keys = [{"time": 0.1}, {"time": 0.8, "sprites": {"0": {"visible": False}}},
            {"time": 1, "sprites": {"0": {"visible": True}}}]
    file = corridor({"sprite": BARREL}, {"fps": 10, "interpolation": interpolation, "keyframes": keys})
    run("path", file, "-o", "a.npy", "--labels", "labels.npy", "--manifest", "frames.jsonl")
    assert (np.load("labels.npy") == 5).any(axis=(1, 2)).tolist() == [True] * 7 + [False] * 2 + [True]
    run("path", file, "-o", "b.npy", "--poses", "frames.jsonl")
    assert same(np.load("a.npy"), np.load("b.npy"))


@pytest.mark.parametrize("setting", ["legend.?.sprite.visible=false", "path.poses.0.sprites.0.visible=false"])
def test_a_change_of_visible_makes_a_stored_frame_stale(setting):
    file = corridor({"sprite": BARREL}, {"poses": [{"sprites": {"0": {}}}]})
    run("path", file, "-o", "frames")
    assert "rendered 1 frame" in run("path", file, "-o", "frames", "--resume", "--set", setting).stderr


def drawn_map(file, *options):
    """With 100 pixels a cell."""
    done = run("map", file, "-o", "map.png", "--map-size", "700x300", *options)
    return pixels("map.png"), done.stderr


def test_a_map_without_rays_shows_the_camera_and_where_it_looks():
    picture, _ = drawn_map(corridor({}, None), "--no-rays")
    assert picture[150, 150].tolist() == [255] * 3
    assert picture[150, 180].tolist() == [255] * 3
    assert picture[150, 120].max() < 100


@pytest.mark.parametrize("path, mark", [
    (keyframes({}, {"x": 5.5}, fps=2), (350, 150)), ({"poses": [{}, {"x": 2.5}, {"x": -9}]}, (0, 150)),
    ({"route": {"via": [[1.5, 1.5], [2.7, 1.5], [5.5, 1.5]]}}, (550, 150)),
    (keyframes({}, {"x": 2.7, "pushes": {"3,1": [0, 1]}}), (350, 150)),
    ({"route": {"via": [[1.5, 1.5], [2.7, 1.5], [5.5, 1.5]]}, "events": [{"time": 1, "pushes": {"3,1": [0, 1]}}]},
     (350, 150)),
], ids=["wall", "off the map", "route", "push", "push of an event"])
def test_a_map_draws_a_refused_path_and_marks_the_place(path, mark):
    file = corridor(1, path)
    picture, said = drawn_map(file, "--no-rays")
    assert said == refused("path", file, "-o", "f").replace("error", "warning")
    assert picture[mark[::-1]].tolist() == [255, 0, 0]
    assert picture[150, 220].tolist() == [80, 200, 255]


@pytest.mark.parametrize("path", [
    {"poses": [{"x": 3.5, "y": 1.5}]}, {"route": {"via": [[3.5, 1.5], [1.5, 1.5]]}}, {"walk": {"goal": [3.5, 1.5]}},
], ids=str)
def test_a_map_marks_a_path_that_is_blocked_from_its_start(path):
    picture, _ = drawn_map(corridor(1, path, player=None), "--times")
    assert picture[160, 340].tolist() == [255, 0, 0]


def many_doors(count):
    return write("doors.json", {
        "map": ["#" * (2 * count + 3), "#." + "D." * count + "#", "#" * (2 * count + 3)], "resolution": [16, 12],
        "legend": {"D": {"door": 2}}, "path": {"fps": 6, "route": {"via": [[1.5, 1.5], [2 * count + 1.5, 1.5]]}}})


def many_pushes(count):
    keys = [{"pushes": {f"2,{n + 2}": [0, 0], f"2,{n + 1}": [1, 0] if n else None}} for n in range(count)]
    del keys[0]["pushes"]["2,1"]
    return write("pushes.json", {"map": ["#####", "#...#", *["#.2.#"] * count, "#####"], "resolution": [16, 12],
                                 "player": {"x": 1.5, "y": 1.5, "heading": 80}, "path": keyframes(*keys, fps=4)})


def cost_of(*words):
    """The processor seconds of a run, and the size of its output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    size = len(run(*words).stdout)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, size


@pytest.mark.parametrize("make", [many_doors, many_pushes])
def test_a_manifest_grows_with_the_path_and_no_faster(make):
    (few, small), (many, large) = (cost_of("path", make(count), "--manifest", "-") for count in (200, 2000))
    assert large < 11 * small
    assert many < 35 * few


@pytest.mark.parametrize("make", [many_doors, many_pushes])
@pytest.mark.parametrize("part", [[], ["--frames", "9:70"], ["--shard", "2/7"]], ids=str)
def test_a_manifest_of_changes_replays(make, part):
    file = make(20)
    name = "a{shard}" if "--shard" in part else "a2"
    run("path", file, "-o", f"{name}.npy", "--manifest", f"{name}.jsonl", *part)
    run("path", file, "-o", "b.npy", "--poses", "a2.jsonl")
    assert same(np.load("a2.npy"), np.load("b.npy"))


def test_every_line_lists_up_to_sixteen_things_and_the_first_line_any_number():
    assert {len(line["doors"]) for line in manifest(many_doors(16))} == {16}
    first, *others = manifest(many_doors(17))
    assert len(first["doors"]) == 17
    assert max(len(line.get("doors", {})) for line in others) <= 2


def test_a_stream_writes_the_manifest_of_a_whole_run():
    lines = run("path", many_doors(20), "--manifest", "-").stdout
    again = run("path", "doors.json", "--poses", "-", "--stream", "--manifest", "-", input=lines).stdout
    assert list(map(json.loads, again.splitlines())) == list(map(json.loads, lines.splitlines()))
