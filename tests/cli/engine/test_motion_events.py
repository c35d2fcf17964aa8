"""The keys `events` and `follow_ground` of a path."""

import math

import numpy as np
import pytest
from support import manifest, refused, run, same, write

HALL = {"map": ["###########", "#....D....#", "#.........#", "###########"], "legend": {"D": {"door": 2}},
        "sprites": [{"name": "ghost", "texture": 3, "x": 8, "y": 1.5}], "resolution": [32, 24],
        "lights": [{"name": "lamp", "x": 2, "y": 2, "radius": 9}]}
ALONG = {"via": [[1.5, 2.5], [9.5, 2.5]], "speed": 2}
SECRET = {"map": ["########", "#..P...#", "###.####", "########"], "legend": {"P": 2}, "player": {"x": 1.5, "y": 1.5}}
OPENING = [{"time": 1, "pushes": {"3,1": [0, 0]}}, {"time": 2, "pushes": {"3,1": [0, 1]}}]


def film(world, **path):
    return write("film.json", {**world, "path": path})


@pytest.mark.parametrize("kind", [
    {"route": ALONG}, {"route": ALONG, "ease": True}, {"walk": {"frames": 5}},
    {"route": {"via": [[1.5, 2.5], {"x": 3.5, "y": 2.5, "pause": 1}, [9.5, 2.5]], "duration": 4}},
], ids=str)
def test_events_run_from_the_scenes_values_in_the_time_of_the_frames(kind):
    events = [{"time": 1, "sprites": {"ghost": {"x": 8}}}, {"time": 2, "doors": {"5,1": 1}},
              {"time": 3, "sprites": {"ghost": {"x": 7, "visible": False}}, "lights": {"lamp": {"intensity": 4}}}]
    lines = manifest(film(HALL, fps=1, events=events, **kind))
    assert [line["doors"]["5,1"] for line in lines] == [0, 0.5, 1, 1, 1]
    assert [line["sprites"]["0"]["x"] for line in lines] == [8, 8, 7.5, 7, 7]
    assert [line["sprites"]["0"]["visible"] for line in lines] == [True, True, True, False, False]
    assert [line["lights"]["0"]["intensity"] for line in lines] == [1, 2, 3, 4, 4]


@pytest.mark.parametrize("kind", [{"route": ALONG}, {"walk": {"frames": 80}}], ids=str)
def test_events_that_move_nothing_solid_leave_the_camera_alone(kind):
    plain = manifest(film(HALL, **kind))
    lines = manifest(film(HALL, events=[{"time": 1, "sprites": {"ghost": {"x": 2}}}], **kind))
    assert [{key: line[key] for key in plain[0]} for line in lines] == plain


def test_on_a_loop_the_events_are_undone_by_its_end():
    events = [{"time": 1, "lights": {"lamp": {"intensity": 4}}}]
    lines = manifest(film(HALL, fps=1, loop=True, route={**ALONG, "speed": None, "duration": 4}, events=events))
    assert [line["lights"]["0"]["intensity"] for line in lines] == [1, 4, 3, 2]


def test_smooth_events_come_to_rest():
    events = [{"time": 1, "doors": {"5,1": 0}}, {"time": 2, "doors": {"5,1": 1}}]
    lines = manifest(film(HALL, fps=4, interpolation="smooth", route=ALONG, events=events))
    assert [line["doors"]["5,1"] for line in lines[4:9]] == [3 * t**2 - 2 * t**3 for t in (0, 0.25, 0.5, 0.75, 1)]


def test_events_take_a_door_over_from_the_route():
    through = {"via": [[1.5, 1.5], [9.5, 1.5]]}
    file = film({**HALL, "map": ["###########", "#....D....#", "###########"], "lights": None}, route=through,
                events=[{"time": 1, "doors": {"5,1": 0.25}}])
    assert max(line["doors"]["5,1"] for line in manifest(file)) == 0.25
    assert "through the closed door in cell (5, 1)" in run("check", file).stderr


def test_a_route_takes_the_way_that_an_event_opens():
    route = {"via": [[1.5, 1.5], [6.5, 1.5]], "speed": 0.5}
    assert "unreachable" in refused("check", film(SECRET, route=route))
    lines = manifest(film(SECRET, fps=1, route=route, events=OPENING))
    assert [(line["x"], line["y"]) for line in lines] == [(1.5 + second / 2, 1.5) for second in range(11)]


def test_a_route_that_gets_there_too_early_is_refused():
    file = film(SECRET, route={"via": [[1.5, 1.5], [6.5, 1.5]], "speed": 3}, events=OPENING)
    assert "at frame 15 (time 0.5 s) the camera at (3, 1.5) is inside the wall" in refused("check", file)


def test_a_walk_waits_for_the_way_to_its_goal_to_open():
    lines = manifest(film(SECRET, walk={"goal": [6.5, 1.5]}, events=OPENING))
    assert {line["x"] for line in lines if line["time"] <= 1} == {1.5}
    assert lines[-1]["x"] == pytest.approx(6.5, abs=0.19)


def test_a_walk_explores_behind_a_door_that_an_event_opens():
    world = {**SECRET, "map": ["#######", "#.D...#", "#######"], "legend": {"D": {"door": 2}}}
    lines = manifest(film(world, walk={"frames": 200}, events=[{"time": 1, "doors": {"2,1": 0}},
                                                               {"time": 2, "doors": {"2,1": 1}}]))
    assert max(line["x"] for line in lines if line["time"] <= 1) < 2.3
    assert max(line["x"] for line in lines) > 4


def test_a_walk_goes_round_a_sprite_that_appears_in_its_way():
    barrel = {"texture": 1, "x": 5.5, "y": 2.5, "width": 0.6, "solid": True, "visible": False}
    world = {"map": ["." * 9] * 5, "sprites": [barrel], "player": {"x": 1.5, "y": 2.5}}
    events = [{"time": 0.2, "sprites": {"0": {"visible": True}}}]
    lines = manifest(film(world, walk={"goal": [7.5, 2.5]}, events=events))
    assert [line["action"] for line in lines[:6]] == ["forward"] * 6
    assert min(math.hypot(line["x"] - 5.5, line["y"] - 2.5) for line in lines) > 0.499
    assert lines[-1]["x"] == pytest.approx(7.5, abs=0.19)


def test_a_manifest_with_events_replays():
    file = film({**SECRET, "resolution": [32, 24]}, fps=5, walk={"frames": 60}, events=OPENING)
    run("path", file, "-o", "a.npy", "--manifest", "frames.jsonl")
    run("path", file, "-o", "b.npy", "--poses", "frames.jsonl")
    assert same(np.load("a.npy"), np.load("b.npy"))


def test_a_change_of_an_event_makes_only_its_frames_stale():
    events = [{"time": 2, "lights": {"lamp": {"intensity": 1}}}, {"time": 4, "lights": {"lamp": {"intensity": 2}}}]
    run("path", film(HALL, fps=1, route=ALONG, events=events), "-o", "frames")
    said = run("path", "film.json", "-o", "frames", "--resume", "--set", "path.events.1.lights.lamp.intensity=3").stderr
    assert "rendered 2 frames" in said


def test_a_failed_golden_names_the_event_that_changed():
    scene = {**HALL, "test": {"frames": [1]},
             "path": {"fps": 1, "route": ALONG, "events": [{"time": 1, "lights": {"lamp": {"intensity": 2}}}]}}
    write("scenes/film.json", scene)
    run("test", "--update")
    scene["path"]["events"][0]["lights"]["lamp"]["intensity"] = 3
    write("scenes/film.json", scene)
    assert "path.events.0.lights.lamp.intensity" in run("test", status=1).stdout


def test_another_kind_of_path_in_a_patch_drops_the_keys_that_do_not_suit_it():
    film(HALL, route=ALONG, events=[{"time": 1, "doors": {"5,1": 1}}])
    keyed = {"follow_ground": True, "keyframes": [{"time": 0, "x": 1.5, "y": 1.5}]}
    assert "doors" not in manifest(write("keyed.json", {"extends": "film.json", "path": keyed}))[0]
    assert len(manifest(write("walked.json", {"extends": "keyed.json", "path": {"walk": {"frames": 3}}}))) == 3


@pytest.mark.parametrize("path, place, cause", [
    ({"route": ALONG, "events": [{"time": 1, "x": 2}]}, "/path/events/0/x", "unknown key"),
    ({"route": ALONG, "events": [{"time": -1}]}, "/path/events/0/time", "from 0"),
    ({"route": ALONG, "events": [{"time": 1}, {"time": 1}]}, "/path/events/1/time", "the event before"),
    ({"route": ALONG, "events": [{"time": 1, "pushes": {"1,0": [1, 0]}}]}, "/path/events/0/pushes/1,0", "not open"),
    ({"keyframes": [{"time": 0}], "events": [{"time": 1}]}, "/path/events", '"route" or "walk"'),
    ({"route": ALONG, "follow_ground": True}, "/path/follow_ground", '"keyframes"'),
    ({"keyframes": [{"time": 0, "x": 2, "y": 2, "z": 0.4}], "follow_ground": True}, "/path/keyframes/0/z", '"player"'),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_misplaced_key_is_refused_with_its_place(path, place, cause):
    message = refused("check", film(HALL, **path))
    assert f"{place}:" in message
    assert cause in message


STEP = {"map": ["#########", "#...uuuu#", "#########"], "sky": 1, "legend": {"u": {"floor_height": 0.25}}}


def gliding(world, *keys, fps=32):
    keyframes = [{"time": 0, "x": 1.5, "y": 1.5}, *(keys or [{"time": 6, "x": 7.5}])]
    return manifest(film(world, fps=fps, follow_ground=True, keyframes=keyframes))


def test_an_eye_that_follows_the_ground_is_its_mean_over_half_a_cell_and_then_a_quarter_each_way():
    lines = gliding(STEP)
    eyes = np.array([0.5 + 0.25 * (line["x"] >= 4) for line in lines])
    for reach in (16, 8):
        eyes = np.convolve(np.pad(eyes, reach, "edge"), np.ones(2 * reach + 1) / (2 * reach + 1), "valid")
    assert [line["z"] for line in lines] == pytest.approx(eyes, abs=1e-9)


@pytest.mark.parametrize("player", [None, {"z": 0.3}], ids=str)
@pytest.mark.parametrize("fps", [2, 32])
def test_it_has_the_heights_of_a_route_on_the_same_line(player, fps):
    stairs = {"solids": [{"top": 0.25}, {"box": [0.5, 0, 1, 1], "top": 0.5}]}
    world = {**STEP, "map": ["#########", "#..Suuuu#", "#########"], "player": player,
             "legend": {"S": stairs, "u": {"floor_height": 0.5}}}
    route = manifest(film(world, fps=fps, route={"via": [[1.5, 1.5], [7.5, 1.5]], "speed": 1}))
    assert [line["z"] for line in gliding(world, fps=fps)] == pytest.approx([line["z"] for line in route], abs=1e-9)


def test_it_holds_still_while_the_camera_does():
    lines = gliding(STEP, {"time": 1, "x": 3.9}, {"time": 2, "x": 3.9}, {"time": 3, "x": 7})
    (eye,) = {line["z"] for line in lines[32:65]}
    assert 0.55 < eye < 0.625


def test_it_stays_under_a_bridge_and_climbs_what_it_would_be_inside():
    assert {line["z"] for line in gliding({**STEP, "legend": {"u": {"solids": [{"base": 0.7}]}}})} == {0.5}
    assert gliding({**STEP, "legend": {"u": {"solids": [{"top": 0.6}]}}})[-1]["z"] == 1.1
