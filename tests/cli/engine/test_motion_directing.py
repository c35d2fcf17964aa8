import math

import numpy as np
import pytest
from support import manifest, refused, run, scene

HALL = ["#########"] + ["#.......#"] * 7 + ["#########"]


def film(**path):
    """The frames as rows of time, x, y and heading."""
    return np.array([[line[key] for key in ("time", "x", "y", "heading")]
                     for line in manifest(scene(map=HALL, path=path))])


def turn(a, b):
    return (b - a + 180) % 360 - 180


def facing(frames, point):
    return np.degrees(np.arctan2(point[1] - frames[..., 2], point[0] - frames[..., 1]))


def speeds(frames):
    """From each frame to the next, along x, along y, and round."""
    return np.column_stack([np.diff(frames[:, 1:3], axis=0), turn(frames[:-1, 3], frames[1:, 3])])


def jerks(frames):
    return np.abs(np.diff(speeds(frames), axis=0)).max(axis=0)


def ring(count, seconds):
    return [{"time": seconds * n / count, "x": 4.5 + 2 * math.cos(2 * math.pi * n / count),
             "y": 4.5 + 2 * math.sin(2 * math.pi * n / count)} for n in range(count)]


@pytest.mark.parametrize("interpolation", ["linear", "smooth"])
def test_track_faces_its_point_until_the_next_direction(interpolation):
    frames = film(fps=10, interpolation=interpolation, keyframes=[
        {"time": 0, "heading": 10}, {"time": 1, "x": 2, "track": [4, 4]}, {"time": 2, "x": 7},
        {"time": 3, "y": 7, "turn": 0}, {"time": 4, "x": 5, "turn": 90}])
    assert np.allclose(turn(frames[10:31, 3], facing(frames[10:31], [4, 4])), 0)
    assert frames[0, 3] == 10
    assert turn(frames[30, 3], frames[40, 3]) == pytest.approx(90)
    assert abs(turn(frames[35, 3], facing(frames[35], [4, 4]))) > 5


def test_the_point_moves_between_two_tracks():
    frames = film(fps=4,
                  keyframes=[{"time": 0, "track": [6, 1.5]}, {"time": 1, "track": [6, 7.5]}, {"time": 2, "x": 3}])
    assert np.allclose(turn(frames[:, 3], facing(frames, [6, 1.5 + 6 * frames[:, 0].clip(0, 1)])), 0)


@pytest.mark.parametrize("before, after", [(0, 60), (120, -60), (0, 0)], ids=["onwards", "back", "still"])
def test_a_smooth_path_goes_into_a_track_and_out_of_it_without_a_jerk(before, after):
    keyframes = [{"time": 0, "heading": before}, {"time": 2, "x": 3, "track": [4.5, 4.5]},
                 {"time": 4, "x": 6, "turn": 0}, {"time": 6, "x": 7.5, "turn": after}]
    assert jerks(film(fps=100, interpolation="smooth", keyframes=keyframes))[2] < 0.01


def test_a_jump_at_the_end_of_a_track_gets_a_warning():
    def warnings(last):
        keyframes = [{"time": 0, "track": [7, 1.5]}, {"time": 1, "x": 2, **last}]
        return run("check", scene(map=HALL, path={"keyframes": keyframes})).stderr
    assert "jumps by 90 degrees at 1 s" in warnings({"heading": 90})
    assert "jumps" not in warnings({"heading": 0}) + warnings({"turn": 0}) + warnings({})


def test_ease_is_a_smoothstep_over_one_gap():
    frames = film(fps=10, ease=True, keyframes=[{"time": 0}, {"time": 2, "x": 5.5}])
    share = frames[:, 0] / 2
    assert len(frames) == 21
    assert np.allclose(frames[:, 1], 1.5 + 4 * share**2 * (3 - 2 * share))


def test_ease_keeps_keyframes_on_time_and_rests_gently():
    frames = film(fps=100, ease=True, keyframes=[{"time": 0}, {"time": 1, "x": 3.5}, {"time": 2, "x": 5.5},
                                                 {"time": 3, "x": 5.5}, {"time": 4, "x": 7.5}])
    assert np.allclose(frames[::100, 1], [1.5, 3.5, 5.5, 5.5, 7.5])
    assert jerks(frames)[0] < 0.0013
    assert speeds(frames)[[0, -1], 0].max() < 0.001


@pytest.mark.parametrize("ending", [
    [], [{"time": 8}], [{**ring(8, 8)[0], "time": 8}],
], ids=["added", "bare", "repeated"])
@pytest.mark.parametrize("aim", [{"track": [4.5, 4.5]}, {"heading": 30}], ids=["track", "heading"])
def test_a_loop_of_keyframes_has_no_seam(ending, aim):
    keyframes = ring(8, 8)
    keyframes[0] |= aim
    keyframes[4] |= {"heading": 200} if "heading" in aim else {}
    frames = film(fps=30, loop=True, interpolation="smooth", keyframes=keyframes + ending)
    assert len(frames) == 240
    assert (jerks(np.roll(frames, 120, axis=0)) <= 1.1 * jerks(frames) + 1e-9).all()
    assert np.linalg.norm(frames[-1, 1:3] - frames[0, 1:3]) > 0.03


def test_a_loop_brings_back_all_that_moves_and_lasts_whole_frames():
    path = {"fps": 10, "loop": True, "keyframes": [
        {"time": 0}, {"time": 0.5, "fov": 90, "sprites": {"0": {"x": 4}}, "turn": 200}, {"time": 1.03, "turn": 160}]}
    lines = manifest(scene(map=HALL, sprites=[{"texture": 1, "x": 2, "y": 2}], path=path))
    rest = 0.103 / 0.53
    assert len(lines) == 10
    last = lines[-1]["fov"], lines[-1]["sprites"]["0"]["x"], lines[-1]["heading"]
    assert last == pytest.approx((66 + 24 * rest, 2 + 2 * rest, 390 - 160 * rest))


LINE = [[1.5, 4.5], [7.5, 4.5]]
SQUARE = [[2, 2], [7, 2], [7, 7], [2, 7]]


def test_duration_takes_the_place_of_speed():
    frames = film(fps=10, route={"via": LINE, "duration": 3})
    assert len(frames) == 31
    assert np.allclose(frames[:, 1], 1.5 + 2 * frames[:, 0])
    with_speed = scene(map=HALL, path={"fps": 10, "route": {"via": LINE, "speed": 1}})
    assert len(manifest(with_speed, "--set", "path.route.duration=2")) == 21


def test_an_eased_route_takes_the_same_time():
    frames = film(fps=100, ease=True, route={"via": LINE, "speed": 2})
    assert len(frames) == 301
    assert frames[-1, 1] == pytest.approx(7.5)
    assert speeds(frames)[[0, -1], 0].max() < 0.001
    assert jerks(frames)[0] < 0.001


def test_a_pause_stands_and_looks():
    frames = film(fps=50,
                  route={"via": [LINE[0], {"x": 4.5, "y": 4.5, "pause": 2, "look_at": [4.5, 0]}, LINE[1]], "speed": 1})
    assert len(frames) == 401
    assert np.allclose(frames[150:251, 1:], [4.5, 4.5, 270])
    assert frames[145, 1] < 4.5 < frames[255, 1]
    assert np.allclose(turn(frames[[0, -1], 3], 0), 0)
    assert (jerks(frames) < [0.001, 1e-9, 0.1]).all()


def test_a_look_without_a_pause_does_not_slow_down():
    frames = film(fps=10, route={"via": [LINE[0], {"x": 4.5, "y": 4.5, "look_at": [4.5, 9]}, LINE[1]], "speed": 1})
    assert np.allclose(speeds(frames)[:, 0], 0.1)
    assert frames[30, 3] == pytest.approx(90)


@pytest.mark.parametrize("place", [None, 0, 1, 3])
def test_a_looping_route_has_no_seam(place):
    via = [{"x": x, "y": y, "pause": 1, "look_at": [4.5, 4.5]} if n == place else [x, y]
           for n, (x, y) in enumerate(SQUARE)]
    frames = film(fps=30, loop=True, route={"via": via, "duration": 20})
    assert len(frames) == 600
    assert frames[0, 1:3].tolist() == pytest.approx([2, 2])
    assert (jerks(np.roll(frames, 300, axis=0)) <= 1.3 * jerks(frames)).all()
    assert (jerks(frames) < [0.02, 0.02, 1]).all()
    assert all(np.linalg.norm(frames[:, 1:3] - point, axis=1).min() < 0.03 for point in SQUARE)


def test_a_door_near_the_seam_of_a_loop_does_not_jump():
    level = scene(map=["#######", "#..D..#", "#.###.#", "#.....#", "#######"], legend={"D": {"door": 2}},
                  path={"loop": True, "route": {"via": [[4.5, 1.5], [5.5, 3.5], [1.5, 3.5], [1.5, 1.5]]}})
    opening = np.array([line["doors"]["3,1"] for line in manifest(level)])
    assert (opening.min(), opening.max()) == (0, 1)
    assert np.abs(opening - np.roll(opening, 1)).max() < 0.05


@pytest.mark.parametrize("via", [
    [[2, 2], [2, 2]],
    [{"x": 2, "y": 2, "pause": 1, "look_at": [3, 2]}, {"x": 2, "y": 2, "pause": 1, "look_at": [2, 3]}],
], ids=["bare", "pauses"])
@pytest.mark.parametrize("keys", [{}, {"loop": True}, {"ease": True}], ids=str)
def test_a_route_that_goes_nowhere_stands_still_and_turns_gently(via, keys):
    frames = film(fps=10, route={"via": via}, **keys)
    assert (frames[:, 1:3] == 2).all()
    assert np.isfinite(frames).all()
    assert np.abs(speeds(frames)[:, 2]).max(initial=0) < 30


@pytest.mark.parametrize("path, words", [
    ({"route": {"via": LINE, "speed": 1, "duration": 1}}, "only one"),
    ({"route": {"via": [LINE[0], {"x": 2, "y": 2, "pause": 3}], "duration": 3}}, "more than the 3 seconds"),
    ({"route": {"via": [LINE[0], {"x": 2, "y": 2, "pause": -1}]}}, "/via/1/pause"),
    ({"route": {"via": [LINE[0], {"x": 2, "y": 2, "look_at": [2, 2]}]}}, "where the camera stands"),
    ({"route": {"via": [LINE[0], {"x": 2, "y": 2, "pause": 1e9}]}}, "limit"),
    ({"keyframes": [{"time": 0, "track": [2, 2], "heading": 0}]}, "only one"),
    ({"keyframes": [{"time": 0}], "loop": True}, "two keyframes"),
    ({"poses": [{}], "ease": True}, "/path/ease"),
    ({"walk": {"frames": 2}, "loop": True}, "/path/loop"),
])
def test_bad_directions_are_refused_with_their_cause(path, words):
    assert words in refused("check", scene(map=HALL, path=path))
