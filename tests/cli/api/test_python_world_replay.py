"""A changing world gives the same shots in the library, in a path and in that path's manifest."""

import importlib
import json

import numpy as np
import pytest
from support import WITHOUT_MODULE, manifest, refused, run, same, scene, write

if WITHOUT_MODULE:
    pytest.skip("GRIDCAST_BUILD_PYTHON is OFF", allow_module_level=True)
gridcast = importlib.import_module("gridcast")

RAISED = {"map": ["######", "#..uu#", "######"], "legend": {"u": {"floor_height": 0.6, "ceiling_height": 2}},
          "player": {"x": 4.8, "y": 1.5, "heading": 180}, "lights": [{"x": 2.5, "y": 1.5, "radius": 4}]}


@pytest.mark.parametrize("move, height", [({"x": 3.5}, 1.1), ({"x": 3.5, "z": 0.5}, 0.5)])
def test_only_a_light_with_no_z_rises_over_a_floor(move, height):
    pose = {"lights": {"0": move}}
    (line,) = manifest(scene(**RAISED, path={"poses": [pose]}))
    shot = gridcast.Scene(RAISED).shot()
    shot.update(pose)
    assert line["lights"]["0"]["z"] == shot.to_dict()["lights"]["0"]["z"] == pytest.approx(height)


@pytest.mark.parametrize("slide", [1, 3])
def test_a_door_cannot_close_on_the_way_of_a_pushed_wall(slide):
    level = {"map": ["########", "#.PD...#", "########"], "legend": {"P": 2, "D": {"door": 2, "open": 1}}}
    pushed = [{"time": 0}, {"time": 1, "pushes": {"2,1": [slide, 0]}, "doors": {"3,1": 1}}]
    closed = {"time": 3, "doors": {"3,1": 0}}
    assert "would close on the way" in refused("check", scene(**level, path={"keyframes": [*pushed, closed]}))
    back = {"time": 2, "pushes": {"2,1": [0, 0]}, "doors": {"3,1": 1}}
    run("check", scene(**level, path={"keyframes": [*pushed, back, closed]}))


def test_the_manifest_of_a_recorded_episode_replays():
    file = scene(map=["########", "#.P....#", "########"], legend={"P": 2},
                 sprites=[{"texture": 1, "x": 5.5, "y": 1.5, "width": 0.5, "solid": True}])
    shot = gridcast.Scene.load(file).shot()
    lines = [shot.to_dict()]
    shot.update({"pushes": {"2,1": [1, 0]}})
    shot.update({"sprites": {"0": {"x": 3.5}}})
    write("poses.jsonl", "".join(json.dumps(line) + "\n" for line in [*lines, shot.to_dict()]))
    run("path", file, "--poses", "poses.jsonl", "--manifest", "manifest.jsonl")
    run("path", file, "--poses", "manifest.jsonl", "-o", "again.npy")
    assert same(np.load("again.npy")[1], shot.render())


def test_an_agent_follows_a_route_over_the_corner_of_a_step_beside_a_drop():
    level = gridcast.Scene({"map": ["######", "#.w#u#", "#.uu.#", "#uu..#", "######"], "player": {"x": 1.5, "y": 1.5},
                            "legend": {"w": {"floor_height": -0.3}, "u": {"floor_height": 0.3, "ceiling_height": 1.5}}})
    shot = level.shot()
    for corner in level.route((1.5, 1.5), (4.5, 3.5))[1:]:
        for _ in range(100):
            way = corner - shot.pose[:2]
            gridcast.move_shots([shot], [(*way * min(1, 0.05 / max(np.linalg.norm(way), 1e-9)), 0)])
    assert shot.pose[:2] == pytest.approx((4.5, 3.5))


def test_an_update_and_a_pose_put_the_eye_at_one_height():
    level = gridcast.Scene({"map": ["####", "#.S#", "####"], "legend": {"S": {"solids": [{"top": 0.25}]}},
                            "sky": "#8888ff", "player": {"x": 1.5, "y": 1.5}})
    updated, placed = level.shot(), level.shot()
    updated.update({"x": 2.5})
    placed.pose = (2.5, 1.5, 0)
    assert updated.pose[3] == placed.pose[3] == 0.75


@pytest.mark.parametrize("opened, furthest_south", [(0, 3), (1, 1)])
def test_a_route_goes_round_a_door_that_events_keep_shut(opened, furthest_south):
    path = {"route": {"via": [[1.5, 1.5], [6.5, 1.5]]}, "events": [{"time": 0.1, "doors": {"3,1": opened}}]}
    file = scene(map=["########", "#..D...#", "#.###..#", "#......#", "########"], legend={"D": {"door": 2}}, path=path)
    assert int(max(line["y"] for line in manifest(file))) == furthest_south
    assert "warning" not in run("check", file).stderr
